// Lists and flags in Lua. They are views of their field, so that `self.items[1] = 5` is not lost.
#include "script/program.h"

#include <tenon/strings.h>

static const char *items_of(const tn_lua_handle *view, int *count)
{
    return tn_list_items(view->world, *(const tn_list *)(view->data + view->field->offset), count);
}

static uint32_t flags_of(const tn_lua_handle *view)
{
    return *(const uint32_t *)(view->data + view->field->offset);
}

int tn_lua_view_length(const tn_lua_handle *view)
{
    int count;
    items_of(view, &count);
    return count;
}

static void push_item(lua_State *L, const tn_lua_handle *view, const char *items, lua_Integer place)
{
    tn_kind kind = view->field->item;
    tn_lua_push_value(L, view->world, view->field, kind,
                      items + (size_t)(place - 1) * tn_kind_size(kind));
}

void tn_lua_push_view_copy(lua_State *L, const tn_lua_handle *handle)
{
    tn_lua_handle view = *handle;
    int count = 0;
    if (view.field->kind == TN_KIND_LIST) {
        const char *items = items_of(&view, &count);
        tn_lua_spend(L, count);
        lua_createtable(L, count, 0);
        for (int place = 1; place <= count; place++) {
            push_item(L, &view, items, place);
            lua_rawseti(L, -2, place);
        }
        return;
    }
    lua_newtable(L);
    for (int bit = 0; bit < 32; bit++) {
        if (flags_of(&view) >> bit & 1) {
            tn_lua_push_value(L, view.world, view.field, TN_KIND_ENUM, &bit);
            lua_rawseti(L, -2, ++count);
        }
    }
}

static uint32_t check_flag(lua_State *L, const tn_lua_handle *view)
{
    const char *name = tn_lua_push_text(L, 2);
    int place = tn_word_place(view->field->choices, name, strlen(name));
    if (place < 0)
        tn_lua_error(L, "%s.%s has no flag '%s'; it has: %s", view->info->type->name,
                     view->field->name, name, view->field->choices);
    return 1u << place;
}

static lua_Integer check_place(lua_State *L, const tn_lua_handle *view)
{
    int whole = 0;
    lua_Integer place = lua_type(L, 2) == LUA_TNUMBER ? lua_tointegerx(L, 2, &whole) : 0;
    if (!whole)
        tn_lua_error(L, "%s.%s is a list, so its keys are whole numbers, not '%s'",
                     view->info->type->name, view->field->name, tn_lua_push_text(L, 2));
    return place;
}

int tn_lua_view_index(lua_State *L, const tn_lua_handle *view)
{
    if (view->field->kind == TN_KIND_FLAGS) {
        lua_pushboolean(L, (flags_of(view) & check_flag(L, view)) != 0);
        return 1;
    }
    int count;
    const char *items = items_of(view, &count);
    lua_Integer place = check_place(L, view);
    if (place >= 1 && place <= count)
        push_item(L, view, items, place);
    else
        lua_pushnil(L);
    return 1;
}

int tn_lua_view_assign(lua_State *L, const tn_lua_handle *view)
{
    if (view->field->kind == TN_KIND_FLAGS) {
        uint32_t bit = check_flag(L, view);
        uint32_t flags = (flags_of(view) & ~bit) | (lua_toboolean(L, 3) ? bit : 0);
        tn_lua_store_bytes(L, view, view->field, &flags);
        return 0;
    }
    int count = tn_lua_view_length(view);
    lua_Integer place = check_place(L, view);
    if (place < 1 || place > count + 1 || (lua_isnil(L, 3) && place < count))
        tn_lua_error(L, "%s.%s has %d items, so writing number %lld would leave a gap",
                     view->info->type->name, view->field->name, count, place);
    tn_lua_push_view_copy(L, view);
    lua_pushvalue(L, 3);
    lua_rawseti(L, -2, place);
    tn_lua_store_field(L, view, view->field, lua_gettop(L));
    return 0;
}
