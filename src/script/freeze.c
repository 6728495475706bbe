// Makes what a script built while it loaded read-only.
//
// Lua lets nobody hear of a write to a key that exists. So a frozen table is emptied, and reads
// fall through its metatable to a hidden table of its contents.
#include "script/program.h"

// Pushes store[value at index].
static int look_up(lua_State *L, tn_lua_store store, int index)
{
    index = lua_absindex(L, index);
    tn_lua_push_ref(L, (int)store);
    lua_pushvalue(L, index);
    int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

static void remember(lua_State *L, tn_lua_store store, int key, int value)
{
    tn_lua_push_ref(L, (int)store);
    lua_pushvalue(L, key);
    lua_pushvalue(L, value);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

bool tn_lua_push_contents(lua_State *L, int table)
{
    table = lua_absindex(L, table);
    if (look_up(L, TN_LUA_CONTENTS, table) != LUA_TNIL)
        return true;
    lua_copy(L, table, -1);
    return false;
}

// Pushes a table's metatable as scripts see it, or nil.
static bool push_metatable(lua_State *L, int table)
{
    if (!lua_getmetatable(L, table)) {
        lua_pushnil(L);
        return false;
    }
    int type = look_up(L, TN_LUA_FRONTS, -1);
    if (type == LUA_TBOOLEAN) {
        lua_pop(L, 2);
        lua_pushnil(L);
        return false;
    }
    lua_remove(L, type == LUA_TNIL ? -1 : -2);
    return true;
}

int tn_lua_refuse_change(lua_State *L)
{
    tn_lua_error(L,
                 "a table that was made while scripts loaded cannot change; keep state in a field");
}

int tn_lua_get_metatable(lua_State *L)
{
    luaL_checkany(L, 1);
    if (!lua_istable(L, 1))
        lua_pushnil(L);
    else if (luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL)
        push_metatable(L, 1);
    return 1;
}

static bool has_key(lua_State *L, int table, const char *key)
{
    lua_pushstring(L, key);
    bool has = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

static void refuse_collector_hooks(lua_State *L, int metatable)
{
    if (has_key(L, metatable, "__gc") || has_key(L, metatable, "__mode"))
        tn_lua_error(L, "__gc and __mode are not allowed, as they differ from run to run");
}

int tn_lua_set_metatable(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
    if (tn_lua_push_contents(L, 1))
        tn_lua_refuse_change(L);
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        tn_lua_error(L, "cannot change a protected metatable");
    lua_settop(L, 2);
    if (lua_istable(L, 2)) {
        bool frozen = tn_lua_push_contents(L, 2);
        refuse_collector_hooks(L, 3);
        if (!frozen) {
            lua_pushboolean(L, true);
            remember(L, TN_LUA_OPEN, 3, 4);
            lua_pop(L, 1);
            tn_lua_program(L)->has_open_metatables = true;
        }
    }
    lua_setmetatable(L, 1);
    lua_settop(L, 1);
    return 1;
}

// Lua lets nobody hear of a write to a metatable, and its collector obeys a late __mode.
int tn_lua_review_metatables(lua_State *L)
{
    tn_lua_push_ref(L, TN_LUA_OPEN);
    int open = lua_gettop(L);
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, TN_LUA_OPEN);
    tn_lua_program(L)->has_open_metatables = false;
    for (lua_pushnil(L); lua_next(L, open); lua_pop(L, 1))
        refuse_collector_hooks(L, open + 1);
    return 0;
}

// Its upvalues are the contents, and the __index that the table had.
static int index_further(lua_State *L)
{
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    lua_settop(L, 2);
    if (lua_isfunction(L, lua_upvalueindex(2))) {
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_insert(L, 1);
        lua_call(L, 2, 1);
    } else {
        lua_gettable(L, lua_upvalueindex(2));
    }
    return 1;
}

static int give_upvalue(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    return 1;
}

static void copy_table(lua_State *L, int from, int to, bool erase)
{
    for (lua_pushnil(L); lua_next(L, from);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, to);
        if (erase) {
            lua_pushvalue(L, -1);
            lua_pushnil(L);
            lua_rawset(L, from);
        }
    }
}

void tn_lua_freeze_table(lua_State *L, lua_CFunction refuse)
{
    luaL_checkstack(L, 12, NULL);
    int table = lua_gettop(L), contents = table + 1, shell = table + 2, own = table + 3;
    lua_Integer length = (lua_Integer)lua_rawlen(L, table);
    lua_createtable(L, (int)TN_MIN(length, 1 << 16), 0);
    lua_createtable(L, 0, 3);
    if (push_metatable(L, table)) {
        tn_lua_push_contents(L, own);
        copy_table(L, own + 1, shell, false);
        refuse_collector_hooks(L, shell);
    } else {
        lua_pushboolean(L, false);
        lua_replace(L, own);
    }
    copy_table(L, table, contents, true);
    remember(L, TN_LUA_CONTENTS, table, contents);
    remember(L, TN_LUA_FRONTS, contents, table);
    remember(L, TN_LUA_FRONTS, shell, own);

    lua_pushvalue(L, contents);
    if (lua_getfield(L, shell, "__index") != LUA_TNIL)
        lua_pushcclosure(L, index_further, 2);
    else
        lua_pop(L, 1);
    lua_setfield(L, shell, "__index");
    lua_pushcfunction(L, refuse);
    lua_setfield(L, shell, "__newindex");
    if (length && !has_key(L, shell, "__len")) {
        lua_pushinteger(L, length);
        lua_pushcclosure(L, give_upvalue, 1);
        lua_setfield(L, shell, "__len");
    }
    lua_settop(L, shell);
    lua_setmetatable(L, table);
    lua_settop(L, table);
}

typedef struct walk {
    int seen, queue;
    lua_Integer count;
} walk;

// Takes the value at the top.
static void reach(lua_State *L, walk *w)
{
    if (lua_istable(L, -1) || lua_isfunction(L, -1)) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, w->seen) == LUA_TNIL) {
            lua_pushvalue(L, -2);
            lua_rawseti(L, w->queue, ++w->count);
            lua_pop(L, 1);
            lua_pushboolean(L, true);
            lua_rawset(L, w->seen);
            return;
        }
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void visit_table(lua_State *L, walk *w)
{
    int table = lua_gettop(L);
    if (tn_lua_push_contents(L, table))
        return;
    lua_settop(L, table);
    for (lua_pushnil(L); lua_next(L, table);) {
        reach(L, w);
        lua_pushvalue(L, -1);
        reach(L, w);
    }
    push_metatable(L, table);
    reach(L, w);
    tn_lua_freeze_table(L, tn_lua_refuse_change);
}

static void visit_function(lua_State *L, walk *w)
{
    if (!lua_iscfunction(L, -1)) {
        for (int i = 1; lua_getupvalue(L, -1, i); i++)
            reach(L, w);
    } else if (lua_getupvalue(L, -1, 3)) {
        // Of the functions that scripts can get, only those of pairs and gmatch have so many.
        tn_lua_error(L, "a script keeps an iterator that it made while loading, whose place in its "
                        "loop is state; make it where it is used");
    }
}

// Pushes a list of all the type's functions, and returns its length.
static int push_functions(lua_State *L, const tn_lua_type *type)
{
    const tn_lua_functions *lists[] = {&type->methods, &type->handlers, &type->timers};
    int count = 0;
    lua_newtable(L);
    for (int phase = 0; phase < TN_PHASE_COUNT; phase++) {
        if (type->callbacks[phase]) {
            tn_lua_push_ref(L, type->callbacks[phase]);
            lua_rawseti(L, -2, ++count);
        }
    }
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++) {
        tn_each (entry, lists[i]) {
            tn_lua_push_ref(L, entry->function);
            lua_rawseti(L, -2, ++count);
        }
    }
    return count;
}

// Inspects the functions among the first `count` items of the list at the top. One that is in the
// set `done` has been inspected as a type's, which tells more than to do so without one.
static void inspect_list(lua_State *L, lua_Integer count, const tn_lua_type *self, int done)
{
    for (lua_Integer i = 1; i <= count; i++) {
        bool is_function = lua_rawgeti(L, -1, i) == LUA_TFUNCTION;
        lua_pushvalue(L, -1);
        bool is_new = lua_rawget(L, done) == LUA_TNIL;
        lua_pop(L, 1);
        if (is_function && (self || is_new))
            tn_lua_inspect(L, self);
        lua_pushboolean(L, true);
        lua_rawset(L, done);
    }
}

void tn_lua_freeze_program(lua_State *L)
{
    lua_newtable(L);
    int done = lua_gettop(L);
    lua_newtable(L);
    lua_newtable(L);
    walk w = {lua_gettop(L) - 1, lua_gettop(L), 0};
    tn_each (type, &tn_lua_program(L)->declared) {
        if ((*type)->info) {
            inspect_list(L, push_functions(L, *type), *type, done);
            reach(L, &w);
        }
        if ((*type)->info && (*type)->migrate) {
            tn_lua_push_ref(L, (*type)->migrate);
            reach(L, &w);
        }
    }
    for (lua_Integer i = 1; i <= w.count; i++) {
        if (lua_rawgeti(L, w.queue, i) == LUA_TTABLE)
            visit_table(L, &w);
        else
            visit_function(L, &w);
        lua_settop(L, w.queue);
    }
    inspect_list(L, w.count, NULL, done);
    lua_pop(L, 3);
}
