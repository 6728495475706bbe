// The globals that scripts get. Only what is named here is taken from Lua's own libraries.
#include "script/program.h"

#include <lualib.h>

// The wrappers below keep Lua's function as their upvalue, and run it in their own frame.
static int run_original(lua_State *L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

const char *tn_lua_push_text(lua_State *L, int index)
{
    int type = lua_type(L, index);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION)
        return luaL_tolstring(L, index, NULL);
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL)
        return lua_pushstring(L, lua_typename(L, type));
    lua_pop(L, 1);
    return luaL_tolstring(L, index, NULL);
}

int tn_lua_concatenate(lua_State *L)
{
    for (int i = 1; i <= 2; i++)
        if (!lua_isstring(L, i) && !lua_isuserdata(L, i))
            tn_lua_error(L, "attempt to concatenate %s", tn_lua_what_is(L, i));
    tn_lua_push_text(L, 1);
    tn_lua_push_text(L, 2);
    lua_concat(L, 2);
    return 1;
}

static int to_string(lua_State *L)
{
    luaL_checkany(L, 1);
    tn_lua_push_text(L, 1);
    return 1;
}

// Standard output belongs to the command's results.
static int print(lua_State *L)
{
    int count = lua_gettop(L);
    tn_location at = tn_lua_here(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    lua_pushfstring(L, "%s:%d:", at.file ? at.file : "", (int)at.line);
    luaL_addvalue(&line);
    for (int i = 1; i <= count; i++) {
        luaL_addchar(&line, ' ');
        tn_lua_push_text(L, i);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    tn_lua_spend(L, 1000 + (double)luaL_bufflen(&line));
    fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stderr);
    return 0;
}

static int raw_read(lua_State *L)
{
    if (lua_istable(L, 1)) {
        tn_lua_push_contents(L, 1);
        lua_replace(L, 1);
    }
    return run_original(L);
}

static int raw_set(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    if (tn_lua_push_contents(L, 1))
        tn_lua_refuse_change(L);
    lua_pop(L, 1);
    return run_original(L);
}

static int format(lua_State *L)
{
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length), *end = text + length;
    for (const char *at = text; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == 'p')
            tn_lua_error(L, "'%%p' is not allowed, as addresses differ from run to run");
    }
    for (int i = lua_gettop(L); i > 1; i--) {
        if (lua_istable(L, i) || lua_isfunction(L, i)) {
            tn_lua_push_text(L, i);
            lua_replace(L, i);
        }
    }
    return run_original(L);
}

static int repeat(lua_State *L)
{
    size_t length, between;
    luaL_checklstring(L, 1, &length);
    double count = (double)luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &between);
    tn_lua_require_room(L, count * (double)(length + between));
    tn_lua_spend(L, count / 8);
    return run_original(L);
}

static int match(lua_State *L)
{
    tn_lua_spend_match(L, luaL_optinteger(L, 3, 1), false, true);
    return run_original(L);
}

static int find(lua_State *L)
{
    size_t length, wanted;
    luaL_checklstring(L, 1, &length);
    const char *pattern = luaL_checklstring(L, 2, &wanted);
    bool plain = true;
    for (size_t i = 0; i < wanted && plain && !lua_toboolean(L, 4); i++)
        plain = !pattern[i] || !strchr("^$*+?.([%-", pattern[i]);
    if (!plain)
        return match(L);
    tn_lua_spend(L, (double)length * (double)wanted / 1024);
    return run_original(L);
}

static int match_each(lua_State *L)
{
    tn_lua_spend_match(L, luaL_optinteger(L, 3, 1), true, false);
    return run_original(L);
}

static int substitute(lua_State *L)
{
    tn_lua_spend_match(L, 1, true, true);
    return run_original(L);
}

static uint64_t random_bits(tn_world *world)
{
    uint64_t high = tn_random_bits(world);
    return high << 32 | tn_random_bits(world);
}

static int random_number(lua_State *L)
{
    tn_world *world = tn_lua_changing(L)->tick->world;
    int count = lua_gettop(L);
    if (!count) {
        lua_pushnumber(L, (double)tn_random(world));
        return 1;
    }
    luaL_argcheck(L, count <= 2, 3, "it takes at most two numbers");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    luaL_argcheck(L, low <= high, count, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low, drawn;
    uint64_t mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
    do
        drawn = random_bits(world) & mask;
    while (drawn > span);
    drawn += (uint64_t)low;
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static int clamp(lua_State *L)
{
    double x = luaL_checknumber(L, 1), low = luaL_checknumber(L, 2), high = luaL_checknumber(L, 3);
    lua_pushvalue(L, x < low ? 2 : x > high ? 3 : 1);
    return 1;
}

static int lerp(lua_State *L)
{
    double from = luaL_checknumber(L, 1), to = luaL_checknumber(L, 2);
    lua_pushnumber(L, from + (to - from) * luaL_checknumber(L, 3));
    return 1;
}

typedef struct library {
    const char *name;    // NULL for the globals.
    lua_CFunction open;  // Gives Lua's own, if there is one.
    const char *taken;   // As they are.
    const luaL_Reg *own; // Each has Lua's function of its name as an upvalue.
} library;

static const luaL_Reg own_globals[] = {
    {"component", tn_lua_declare},
    {"getmetatable", tn_lua_get_metatable},
    {"next", tn_lua_next},
    {"pairs", tn_lua_pairs},
    {"pcall", tn_lua_pcall},
    {"print", print},
    {"rawget", raw_read},
    {"rawlen", raw_read},
    {"rawset", raw_set},
    {"require", tn_lua_require},
    {"setmetatable", tn_lua_set_metatable},
    {"tostring", to_string},
    {"xpcall", tn_lua_xpcall},
    {0},
};
static const luaL_Reg own_string[] = {
    {"find", find},
    {"format", format},
    {"gmatch", match_each},
    {"gsub", substitute},
    {"match", match},
    {"rep", repeat},
    {0},
};
static const luaL_Reg own_math[] = {
    {"clamp", clamp}, {"lerp", lerp}, {"random", random_number}, {0}};
static const luaL_Reg nothing[] = {{0}};

static const library globals = {
    NULL, luaopen_base, "_VERSION assert error ipairs rawequal select tonumber type", own_globals};
static const library libraries[] = {
    {"string", luaopen_string, "byte char len lower pack packsize reverse sub unpack upper",
     own_string},
    {"table", luaopen_table, "create pack", tn_lua_table},
    {"math", luaopen_math,
     "abs acos asin atan ceil cos deg exp floor fmod frexp huge ldexp log max maxinteger min "
     "mininteger modf pi rad sin sqrt tan tointeger type ult",
     own_math},
    {"utf8", luaopen_utf8, "char charpattern codepoint codes len offset", nothing},
    {"world", NULL, "", tn_lua_world},
    {"input", NULL, "", tn_lua_input},
    {"screens", NULL, "", tn_lua_screens},
    {"game", NULL, "", tn_lua_game},
};

static void push_library(lua_State *L, const library *source)
{
    if (source->open) {
        lua_pushcfunction(L, source->open);
        lua_call(L, 0, 1);
    } else {
        lua_newtable(L);
    }
    lua_newtable(L);
    size_t length;
    for (const char *at = source->taken, *word; (word = tn_next_word(&at, &length));) {
        lua_pushlstring(L, word, length);
        lua_pushvalue(L, -1);
        lua_rawget(L, -4);
        lua_rawset(L, -3);
    }
    for (const luaL_Reg *entry = source->own; entry->name; entry++) {
        lua_getfield(L, -2, entry->name);
        lua_pushcclosure(L, entry->func, 1);
        lua_setfield(L, -2, entry->name);
    }
    lua_remove(L, -2);
}

static int refuse_global_write(lua_State *L)
{
    tn_lua_error(L, "cannot set the global '%s'; use 'local', or keep state in a field",
                 tn_lua_push_text(L, 2));
}

static int refuse_global_read(lua_State *L)
{
    tn_suggestion suggestion = {.wrong = tn_lua_push_text(L, 2)};
    tn_lua_suggest_global(L, &suggestion);
    tn_lua_error(L, "there is no global '%s'%s", suggestion.wrong, suggestion.text);
}

void tn_lua_open_library(lua_State *L)
{
    push_library(L, &globals);
    for (size_t i = 0; i < TN_COUNT_OF(libraries); i++) {
        push_library(L, &libraries[i]);
        tn_lua_freeze_table(L, tn_lua_refuse_change);
        lua_setfield(L, -2, libraries[i].name);
    }
    tn_lua_open_vectors(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "_G");

    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_getfield(L, -3, "string");
    lua_setfield(L, -2, "__index");
    lua_pop(L, 2);

    tn_lua_freeze_table(L, refuse_global_write);
    tn_lua_push_contents(L, -1);
    lua_newtable(L);
    lua_pushcfunction(L, refuse_global_read);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}
