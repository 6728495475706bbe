// The order of a table's keys. Lua's own depends on addresses.
#include "script/program.h"

#include <stdlib.h>

// Keys are ordered by sort, then by `number`, then by what their sort has besides.
typedef enum key_sort { NUMBER, STRING, BOOLEAN, HANDLE, MADE } key_sort;

typedef struct key {
    key_sort sort;
    int place; // In the list that is being sorted.
    double number;
    lua_Integer whole;
    const void *bytes;
    size_t size;
} key;

static key key_at(lua_State *L, int index)
{
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        return (key){NUMBER, .number = lua_tonumber(L, index), .whole = lua_tointeger(L, index)};
    case LUA_TSTRING: {
        key string = {.sort = STRING};
        string.bytes = lua_tolstring(L, index, &string.size);
        return string;
    }
    case LUA_TBOOLEAN: return (key){BOOLEAN, .number = lua_toboolean(L, index)};
    case LUA_TLIGHTUSERDATA: {
        const tn_lua_handle *handle = tn_lua_to_handle(L, index);
        return (key){HANDLE, .number = handle->ref.object.index,
                     .whole = handle - tn_lua_program(L)->handles.items};
    }
    default:
        if (lua_iscfunction(L, index) || lua_isuserdata(L, index))
            tn_lua_error(L, "a table cannot be walked while one of its keys is %s%s",
                         lua_isuserdata(L, index) ? tn_lua_what_is(L, index)
                                                  : "a built-in function",
                         lua_isuserdata(L, index) ? "; use tostring(v) as the key" : "");
        return (key){MADE, .whole = (lua_Integer)tn_lua_birth(L, index)};
    }
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second)
{
    const key *a = first, *b = second;
    if (a->sort != b->sort)
        return COMPARE(a->sort, b->sort);
    if (a->sort == STRING) {
        int order = memcmp(a->bytes, b->bytes, TN_MIN(a->size, b->size));
        return order ? order : COMPARE(a->size, b->size);
    }
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->whole, b->whole);
}

int tn_lua_push_keys(lua_State *L, int table)
{
    luaL_checkstack(L, 8, NULL);
    tn_lua_push_contents(L, table);
    int contents = lua_gettop(L), found = contents + 1, count = 0;
    lua_createtable(L, (int)TN_MIN(lua_rawlen(L, contents), 1024), 0);
    for (lua_pushnil(L); lua_next(L, contents);) {
        lua_copy(L, -2, -1);
        lua_rawseti(L, found, ++count);
    }
    tn_lua_spend(L, 8.0 * count);
    key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    bool sorted = true;
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, found, i + 1);
        keys[i] = key_at(L, -1);
        keys[i].place = i + 1;
        sorted = sorted && (!i || compare_keys(&keys[i - 1], &keys[i]) < 0);
        lua_pop(L, 1);
    }
    if (!sorted) {
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
        lua_createtable(L, count, 0);
        for (int i = 0; i < count; i++) {
            lua_rawgeti(L, found, keys[i].place);
            lua_rawseti(L, -2, i + 1);
        }
    }
    lua_copy(L, sorted ? found : -1, contents);
    lua_settop(L, contents);
    return count;
}

int tn_lua_next(lua_State *L)
{
    enum { TABLE = 1, AFTER, CONTENTS, BEST };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, AFTER);
    tn_lua_push_contents(L, TABLE);
    lua_pushnil(L);
    bool first = lua_isnil(L, AFTER);
    key after = first ? (key){0} : key_at(L, AFTER), best = {0};
    int count = 0;
    for (lua_pushnil(L); lua_next(L, CONTENTS); count++) {
        lua_pop(L, 1);
        key found = key_at(L, -1);
        if ((first || compare_keys(&found, &after) > 0) &&
            (lua_isnil(L, BEST) || compare_keys(&found, &best) < 0)) {
            best = found;
            lua_copy(L, -1, BEST);
        }
    }
    tn_lua_spend(L, count);
    if (lua_isnil(L, BEST))
        return 1;
    lua_pushvalue(L, BEST);
    lua_rawget(L, CONTENTS);
    return 2;
}

// Its upvalues are the contents, the keys and the last place. A key that has gone is skipped.
static int step_pairs(lua_State *L)
{
    for (lua_Integer place = lua_tointeger(L, lua_upvalueindex(3)) + 1;
         lua_rawgeti(L, lua_upvalueindex(2), place) != LUA_TNIL; place++) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(L, place);
            lua_replace(L, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(L, 2);
    }
    return 1;
}

int tn_lua_pairs(lua_State *L)
{
    lua_settop(L, 1);
    const tn_lua_handle *view = tn_lua_to_handle(L, 1);
    if (view && view->sort == TN_LUA_VIEW) {
        tn_lua_push_view_copy(L, view);
        lua_replace(L, 1);
    } else if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_insert(L, 1);
        lua_call(L, 1, 4);
        return 4;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    tn_lua_push_contents(L, 1);
    tn_lua_push_keys(L, 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, step_pairs, 3);
    lua_pushvalue(L, 1);
    return 2;
}
