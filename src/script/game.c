// The globals `screens` and `game`.
#include "script/program.h"

#include <tenon/slots.h>

static tn_game *game_to_change(lua_State *L)
{
    tn_lua_changing(L);
    return tn_lua_program(L)->game;
}

const char *tn_lua_check_screen(lua_State *L, int index)
{
    const tn_game *game = tn_lua_program(L)->game;
    tn_suggestion suggestion = {.wrong = tn_lua_check_text(L, index)};
    const tn_screen_def *def = tn_find_screen_def(game, suggestion.wrong);
    if (def)
        return suggestion.wrong;
    for (int i = 0; (def = tn_screen_def_at(game, i)); i++)
        tn_suggest(&suggestion, def->name);
    tn_lua_error(L, "unknown screen '%s'%s", suggestion.wrong, suggestion.text);
}

// NULL for a screen that is still being made, which will be the top one.
static const char *own_screen(lua_State *L)
{
    const tn_game *game = tn_lua_program(L)->game;
    for (int i = 1; i < tn_screen_count(game); i++)
        if (tn_screen_world(tn_screen_at(game, i)) == tn_lua_running(L)->tick->world)
            return tn_screen_name(tn_screen_at(game, i));
    return NULL;
}

static int change(lua_State *L, tn_screen_verb verb)
{
    tn_game *game = game_to_change(L);
    bool has_default = verb == TN_SCREEN_POP || verb == TN_SCREEN_RESTART;
    tn_screen_change request = {
        .verb = verb,
        .name = has_default && lua_isnoneornil(L, 1) ? own_screen(L) : tn_lua_check_screen(L, 1),
        .from = verb == TN_SCREEN_SWITCH ? own_screen(L) : NULL,
        .loading_screen = lua_isnoneornil(L, 2) ? NULL : tn_lua_check_screen(L, 2),
        .at = tn_lua_here(L),
    };
    tn_lua_borrow(L, 256);
    tn_lua_insist(L, tn_change_screen(game, &request), "changing screens");
    return 0;
}

static int push(lua_State *L)
{
    return change(L, TN_SCREEN_PUSH);
}

static int pop(lua_State *L)
{
    return change(L, TN_SCREEN_POP);
}

static int switch_one(lua_State *L)
{
    return change(L, TN_SCREEN_SWITCH);
}

static int switch_all(lua_State *L)
{
    return change(L, TN_SCREEN_SWITCH_ALL);
}

static int restart(lua_State *L)
{
    return change(L, TN_SCREEN_RESTART);
}

static int is_active(lua_State *L)
{
    tn_lua_running(L);
    lua_pushboolean(L, tn_find_screen(tn_lua_program(L)->game, tn_lua_check_screen(L, 1)) != NULL);
    return 1;
}

static int quit(lua_State *L)
{
    tn_game_exit(game_to_change(L));
    return 0;
}

static int time_scale(lua_State *L)
{
    tn_lua_running(L);
    lua_pushnumber(L, tn_game_clock(tn_lua_program(L)->game)->scale);
    return 1;
}

// At 0 no tick would come in which to undo it.
static int set_time_scale(lua_State *L)
{
    tn_game *game = game_to_change(L);
    double scale = luaL_checknumber(L, 1);
    if (!(scale >= 0.01 && scale <= 100))
        tn_lua_error(L, "the time scale goes from 0.01 to 100; to pause, push a screen");
    tn_clock_set_scale(tn_game_clock(game), scale);
    return 0;
}

// Each of these takes a file's time.
static tn_game *game_with_slots(lua_State *L)
{
    tn_lua_spend(L, 100000);
    return game_to_change(L);
}

// A question that gives false may have failed, or only have been answered.
static int ask_slot(lua_State *L, bool (*question)(tn_game *, const char *), const char *what)
{
    tn_game *game = game_with_slots(L);
    uint64_t errors = tn_diagnostics_errors(tn_game_diagnostics(game));
    lua_pushboolean(L, question(game, tn_lua_check_text(L, 1)));
    tn_lua_insist(L, errors == tn_diagnostics_errors(tn_game_diagnostics(game)), what);
    return 1;
}

static int save(lua_State *L)
{
    return ask_slot(L, tn_save_slot, "game.save");
}

// The load itself waits for the end of the tick, too late to tell that the slot is empty.
static bool load_if_held(tn_game *game, const char *slot)
{
    return tn_load_slot(game, slot) && tn_has_slot(game, slot);
}

static int load(lua_State *L)
{
    return ask_slot(L, load_if_held, "game.load");
}

static int has_save(lua_State *L)
{
    return ask_slot(L, tn_has_slot, "game.has_save");
}

static int delete_save(lua_State *L)
{
    return ask_slot(L, tn_delete_slot, "game.delete_save");
}

// No Lua error may pass through the service, so the names are gathered first.
static void note_slot(void *names, const char *slot)
{
    tn_text_add_bytes(names, slot, strlen(slot) + 1);
}

static int list_saves(lua_State *L)
{
    tn_text *names = &tn_lua_program(L)->text;
    tn_text_clear(names);
    tn_lua_insist(L, tn_list_slots(game_with_slots(L), note_slot, names) && !names->failed,
                  "game.saves");
    lua_newtable(L);
    int count = 0;
    for (size_t at = 0; at < names->length; at += strlen(names->bytes + at) + 1) {
        lua_pushstring(L, names->bytes + at);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

const luaL_Reg tn_lua_screens[] = {
    {"push", push},
    {"pop", pop},
    {"switch", switch_one},
    {"switch_all", switch_all},
    {"restart", restart},
    {"is_active", is_active},
    {0},
};

const luaL_Reg tn_lua_game[] = {
    {"quit", quit},
    {"time_scale", time_scale},
    {"set_time_scale", set_time_scale},
    {"save", save},
    {"load", load},
    {"has_save", has_save},
    {"delete_save", delete_save},
    {"saves", list_saves},
    {0},
};
