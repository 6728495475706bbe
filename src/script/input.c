// The global `input`: this tick's frame of actions.
#include "script/program.h"

#include "scene/widgets.h"

static const tn_input *frame_of(lua_State *L)
{
    return tn_lua_running(L)->tick->input;
}

static const char *check_action(lua_State *L, int index)
{
    tn_actions *actions = tn_game_actions(tn_lua_program(L)->game);
    const char *name = tn_lua_check_text(L, index);
    if (tn_actions_find(actions, name) >= 0)
        return name;
    tn_suggestion suggestion = {.wrong = name};
    for (int i = 0; i < tn_actions_count(actions); i++)
        tn_suggest(&suggestion, tn_actions_name(actions, i));
    tn_lua_error(L, "unknown action '%s'%s", name, suggestion.text);
}

static int check_player(lua_State *L, int index)
{
    lua_Integer player = luaL_optinteger(L, index, 1);
    if (player < TN_ANY_PLAYER || player > TN_MAX_PLAYERS)
        tn_lua_error(L, "there is no player %lld: they go from 1 to %d, and 0 is any", player,
                     TN_MAX_PLAYERS);
    return (int)player;
}

static int ask(lua_State *L, bool (*question)(const tn_input *, int, const char *))
{
    const tn_input *frame = frame_of(L);
    const char *action = check_action(L, 1);
    lua_pushboolean(L, question(frame, check_player(L, 2), action));
    return 1;
}

static int held(lua_State *L)
{
    return ask(L, tn_held);
}

static int pressed(lua_State *L)
{
    return ask(L, tn_pressed);
}

static int released(lua_State *L)
{
    return ask(L, tn_released);
}

static int value(lua_State *L)
{
    const tn_input *frame = frame_of(L);
    const char *action = check_action(L, 1);
    lua_pushnumber(L, (double)tn_action_value(frame, check_player(L, 2), action));
    return 1;
}

static int axis(lua_State *L)
{
    const tn_input *frame = frame_of(L);
    const char *negative = check_action(L, 1), *positive = check_action(L, 2);
    lua_pushnumber(L, (double)tn_axis(frame, check_player(L, 3), negative, positive));
    return 1;
}

static int pointer(lua_State *L)
{
    const tn_input *frame = frame_of(L), idle = {0};
    frame = frame ? frame : &idle;
    lua_createtable(L, 0, 5);
    tn_lua_push_vector(L, TN_KIND_VEC2, &frame->pointer.position);
    lua_setfield(L, -2, "position");
    tn_lua_push_vector(L, TN_KIND_VEC2, &frame->pointer.motion);
    lua_setfield(L, -2, "motion");
    tn_lua_push_vector(L, TN_KIND_VEC2, &frame->view_size);
    lua_setfield(L, -2, "view_size");
    lua_pushnumber(L, (double)frame->pointer.wheel);
    lua_setfield(L, -2, "wheel");
    lua_pushboolean(L, frame->pointer.present);
    lua_setfield(L, -2, "present");
    return 1;
}

static int over_widget(lua_State *L)
{
    const tn_tick *tick = tn_lua_running(L)->tick;
    tn_lua_spend(L, 1000);
    lua_pushboolean(L, tn_ask_over_widget(tick->world, tick->input));
    return 1;
}

const luaL_Reg tn_lua_input[] = {
    {"held", held}, {"pressed", pressed}, {"released", released},       {"value", value},
    {"axis", axis}, {"pointer", pointer}, {"over_widget", over_widget}, {0},
};
