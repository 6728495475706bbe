// The library `table`. Lua's own loops cannot be stopped, and a metatable can make a list as long,
// and each item as slow, as it likes. These ask for the length once, and pay before they start.
#include "script/program.h"

#include <limits.h>

enum { LIST = 1 };

static bool is_view(lua_State *L, int index)
{
    const tn_lua_handle *handle = tn_lua_to_handle(L, index);
    return handle && handle->sort == TN_LUA_VIEW;
}

static void check_list(lua_State *L, int index)
{
    if (!is_view(L, index))
        luaL_checktype(L, index, LUA_TTABLE);
}

// Pays for the items from `first` to `last`, after which their number fits any integer.
static lua_Integer pay_for(lua_State *L, lua_Integer first, lua_Integer last)
{
    if (last < first)
        return 0;
    tn_lua_spend(L, (double)((lua_Unsigned)last - (lua_Unsigned)first) + 1);
    return last - first + 1;
}

// Within a list, the order is such that no item is overwritten before it is read.
static void copy_items(lua_State *L, lua_Integer first, lua_Integer count, int into, lua_Integer to)
{
    bool backwards = to > first && (lua_Unsigned)to - (lua_Unsigned)first < (lua_Unsigned)count &&
                     (into == LIST || lua_compare(L, LIST, into, LUA_OPEQ));
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer i = backwards ? count - 1 - done : done;
        tn_lua_push_item(L, LIST, first + i);
        lua_seti(L, into, to + i);
    }
}

static int insert_item(lua_State *L)
{
    check_list(L, LIST);
    lua_Integer length = luaL_len(L, LIST), end = luaL_intop(+, length, 1), place = end;
    if (lua_gettop(L) == 3) {
        place = luaL_checkinteger(L, 2);
        luaL_argcheck(L, (lua_Unsigned)place - 1 < (lua_Unsigned)end, 2, "position out of bounds");
        if (place < end)
            copy_items(L, place, pay_for(L, place, length), LIST, place + 1);
    } else if (lua_gettop(L) != 2) {
        return luaL_error(L, "wrong number of arguments to 'insert'");
    }
    lua_seti(L, LIST, place);
    return 0;
}

static int remove_item(lua_State *L)
{
    check_list(L, LIST);
    lua_Integer length = luaL_len(L, LIST), place = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, place == length || (lua_Unsigned)place - 1 <= (lua_Unsigned)length, 2,
                  "position out of bounds");
    lua_geti(L, LIST, place);
    if (place < length)
        copy_items(L, place + 1, pay_for(L, place + 1, length), LIST, place);
    lua_pushnil(L);
    lua_seti(L, LIST, TN_MAX(place, length));
    return 1;
}

static int move(lua_State *L)
{
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3),
                to = luaL_checkinteger(L, 4);
    int into = lua_isnoneornil(L, 5) ? LIST : 5;
    check_list(L, LIST);
    check_list(L, into);
    lua_Integer count = pay_for(L, first, last);
    luaL_argcheck(L, !count || to <= LUA_MAXINTEGER - count + 1, 4, "destination wrap around");
    copy_items(L, first, count, into, to);
    lua_pushvalue(L, into);
    return 1;
}

static int concat(lua_State *L)
{
    check_list(L, LIST);
    size_t size;
    const char *between = luaL_optlstring(L, 2, "", &size);
    lua_Integer first = luaL_optinteger(L, 3, 1);
    lua_Integer count = pay_for(L, first, luaL_opt(L, luaL_checkinteger, 4, luaL_len(L, LIST)));
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (lua_Integer i = 0; i < count; i++) {
        luaL_addlstring(&text, between, i ? size : 0);
        tn_lua_push_item(L, LIST, first + i);
        if (!lua_isstring(L, -1))
            return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'",
                              luaL_typename(L, -1), first + i);
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    return 1;
}

static int unpack(lua_State *L)
{
    lua_Integer first = luaL_optinteger(L, 2, 1);
    lua_Integer last = luaL_opt(L, luaL_checkinteger, 3, luaL_len(L, LIST));
    if (last < first)
        return 0;
    lua_Unsigned more = (lua_Unsigned)last - (lua_Unsigned)first;
    if (more >= INT_MAX || !lua_checkstack(L, (int)more + 1))
        return luaL_error(L, "too many results to unpack");
    lua_Integer count = pay_for(L, first, last);
    for (lua_Integer i = 0; i < count; i++)
        tn_lua_push_item(L, LIST, first + i);
    return (int)count;
}

enum { LESS = LIST + 1, FROM, TO };

// Compares the two values at the top: is the upper one less?
static bool comes_first(lua_State *L)
{
    if (lua_isnil(L, LESS))
        return lua_compare(L, -1, -2, LUA_OPLT);
    lua_pushvalue(L, LESS);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    bool less = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return less;
}

static void merge(lua_State *L, lua_Integer first, lua_Integer middle, lua_Integer end)
{
    for (lua_Integer left = first, right = middle, to = first; to < end; to++) {
        lua_rawgeti(L, FROM, left);
        lua_rawgeti(L, FROM, right);
        bool from_right = left == middle || (right < end && comes_first(L));
        lua_remove(L, from_right ? -2 : -1);
        lua_rawseti(L, TO, to);
        *(from_right ? &right : &left) += 1;
    }
}

// A merge sort, so equal items keep their order. Lua's own picks its pivots by the clock.
static int sort_items(lua_State *L)
{
    luaL_checktype(L, LIST, LUA_TTABLE);
    lua_settop(L, LESS);
    if (!lua_isnil(L, LESS))
        luaL_checktype(L, LESS, LUA_TFUNCTION);
    lua_Integer count = luaL_len(L, LIST);
    if (count < 2)
        return 0;
    tn_lua_require_room(L, 18.0 * (double)count);
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        tn_lua_push_item(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        tn_lua_spend(L, (double)count);
        for (lua_Integer first = 1; first <= count; first += 2 * width)
            merge(L, first, TN_MIN(first + width, count + 1), TN_MIN(first + 2 * width, count + 1));
        lua_rotate(L, FROM, 1);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        tn_lua_push_item(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

// A list field never changes, so it is copied, edited and stored again.
static int edit_list(lua_State *L, lua_CFunction edit)
{
    if (!is_view(L, LIST))
        return edit(L);
    tn_lua_handle view = *tn_lua_to_handle(L, LIST);
    tn_lua_push_view_copy(L, &view);
    lua_replace(L, LIST);
    int results = edit(L);
    tn_lua_store_field(L, &view, view.field, LIST);
    return results;
}

static int insert(lua_State *L)
{
    return edit_list(L, insert_item);
}

static int take_out(lua_State *L)
{
    return edit_list(L, remove_item);
}

static int sort(lua_State *L)
{
    return edit_list(L, sort_items);
}

const luaL_Reg tn_lua_table[] = {
    {"concat", concat},
    {"insert", insert},
    {"move", move},
    {"remove", take_out},
    {"sort", sort},
    {"unpack", unpack},
    {0},
};
