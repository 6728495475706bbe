// Values of every kind, between Lua and a field's bytes.
#include "script/program.h"

#include "reflect/range.h"

#include <tenon/change.h>
#include <tenon/scene.h>
#include <tenon/strings.h>

#include <assert.h>

// What is being converted, for messages.
typedef struct target {
    lua_State *lua;
    tn_world *world;
    const char *owner;
    const tn_field *field;
} target;

const char *tn_lua_check_text(lua_State *L, int index)
{
    size_t length;
    const char *text = luaL_checklstring(L, index, &length);
    if (strlen(text) != length)
        tn_lua_error(L, "the text holds a zero byte");
    return text;
}

static void push_choices(lua_State *L, const char *choices, uint32_t chosen)
{
    luaL_Buffer names;
    luaL_buffinit(L, &names);
    size_t length;
    for (const char *word; chosen && (word = tn_next_word(&choices, &length)); chosen >>= 1) {
        if (chosen & 1) {
            luaL_addstring(&names, luaL_bufflen(&names) ? " " : "");
            luaL_addlstring(&names, word, length);
        }
    }
    luaL_pushresult(&names);
}

static void push_choice(lua_State *L, const char *choices, int32_t choice)
{
    size_t length = 0;
    const char *word = NULL;
    for (int i = 0; i <= choice && (word = tn_next_word(&choices, &length));)
        i++;
    lua_pushlstring(L, word ? word : "", word ? length : 0);
}

// A name means a file only from where it was written, so one that is not its path gives that.
static void push_asset(lua_State *L, const tn_world *world, tn_asset asset)
{
    const char *name = tn_string_text(world, asset.name), *path = tn_string_text(world, asset.path);
    if (*path && strcmp(name, path) != 0)
        lua_pushfstring(L, "/%s", path);
    else
        lua_pushstring(L, name);
}

void tn_lua_push_value(lua_State *L, tn_world *world, const tn_field *field, tn_kind kind,
                       const void *bytes)
{
    switch (kind) {
    case TN_KIND_BOOL: lua_pushboolean(L, *(const bool *)bytes); break;
    case TN_KIND_FLOAT: lua_pushnumber(L, (double)*(const float *)bytes); break;
    case TN_KIND_INT:
    case TN_KIND_ENUM:
        if (field->choices)
            push_choice(L, field->choices, *(const int32_t *)bytes);
        else
            lua_pushinteger(L, *(const int32_t *)bytes);
        break;
    case TN_KIND_FLAGS:
        if (field->choices)
            push_choices(L, field->choices, *(const uint32_t *)bytes);
        else
            lua_pushinteger(L, *(const uint32_t *)bytes);
        break;
    case TN_KIND_ROTATION: tn_lua_push_vector(L, TN_KIND_VEC3, bytes); break;
    case TN_KIND_VEC2:
    case TN_KIND_VEC3:
    case TN_KIND_COLOR: tn_lua_push_vector(L, kind, bytes); break;
    case TN_KIND_STRING:
    case TN_KIND_TYPE_NAME:
        lua_pushstring(L, tn_string_text(world, *(const tn_string *)bytes));
        break;
    case TN_KIND_ASSET: push_asset(L, world, *(const tn_asset *)bytes); break;
    case TN_KIND_OBJECT: tn_lua_push_object(L, world, *(const tn_object *)bytes); break;
    case TN_KIND_LIST: tn_lua_error(L, "a list can reach a script only in a field");
    case TN_KIND_NONE: lua_pushnil(L);
    }
}

void tn_lua_push_field(lua_State *L, const tn_lua_handle *component, const tn_field *field)
{
    if (field->kind == TN_KIND_LIST || field->kind == TN_KIND_FLAGS)
        tn_lua_push_view(L, component, field);
    else
        tn_lua_push_value(L, component->world, field, field->kind, component->data + field->offset);
}

static _Noreturn void refuse(const target *t, const char *reason)
{
    tn_lua_error(t->lua, "%s.%s: %s", t->owner, t->field->name, reason);
}

static void expect(const target *t, int index, bool ok, const char *wanted)
{
    if (!ok)
        refuse(t, lua_pushfstring(t->lua, "expected %s, not %s", wanted,
                                  tn_lua_what_is(t->lua, index)));
}

static const char *read_text(const target *t, int index)
{
    expect(t, index, lua_type(t->lua, index) == LUA_TSTRING, "a string");
    return tn_lua_check_text(t->lua, index);
}

// Reads a value as a game file would spell it.
static void parse(const target *t, tn_kind kind, const char *text, void *bytes)
{
    tn_field field = *t->field;
    field.kind = kind;
    tn_problem problem;
    if (!tn_value_parse(&(tn_value_home){.registry = tn_lua_program(t->lua)->registry}, &field,
                        TN_WHOLE, text, bytes, &problem))
        refuse(t, problem.text);
}

static int32_t read_int(const target *t, int index)
{
    expect(t, index, lua_type(t->lua, index) == LUA_TNUMBER, "a whole number");
    double number = lua_tonumber(t->lua, index);
    tn_problem problem;
    if (number != floor(number))
        refuse(
            t,
            lua_pushfstring(
                t->lua,
                "expected a whole number, not %f; a field is a float if its default has a point, as in 1.0",
                number));
    if (!tn_check_int(t->field, number, &problem))
        refuse(t, problem.text);
    return (int32_t)number;
}

static void read_floats(const target *t, int index, tn_kind kind, float *numbers)
{
    lua_State *L = t->lua;
    int count = (int)(tn_kind_size(kind) / sizeof(float));
    const tn_lua_vector *vector = tn_lua_to_vector(L, index);
    if (lua_type(L, index) == LUA_TNUMBER && (count == 1 || t->field->uniform)) {
        for (int i = 0; i < count; i++)
            numbers[i] = (float)lua_tonumber(L, index);
    } else if (kind == TN_KIND_COLOR && lua_type(L, index) == LUA_TSTRING) {
        parse(t, kind, read_text(t, index), numbers);
    } else {
        tn_kind wanted = kind == TN_KIND_ROTATION ? TN_KIND_VEC3 : kind;
        expect(t, index, vector && vector->kind == wanted,
               count == 1   ? "a number"
               : count == 2 ? "a vec2"
               : count == 3 ? "a vec3"
                            : "a color");
        assert(vector);
        memcpy(numbers, vector->at, tn_kind_size(kind));
    }
    tn_problem problem;
    if (!tn_check_floats(t->field, kind, numbers, count, &problem))
        refuse(t, problem.text);
}

static uint32_t read_flags(const target *t, int index)
{
    lua_State *L = t->lua;
    const tn_lua_handle *view = tn_lua_to_handle(L, index);
    uint32_t flags = 0, more = 0;
    if (lua_istable(L, index)) {
        for (int count = tn_lua_push_keys(L, index), i = 1; i <= count; i++) {
            if (lua_geti(L, index, i) != LUA_TSTRING)
                refuse(t, "expected a list of names, such as { 'a', 'b' }");
            parse(t, TN_KIND_FLAGS, read_text(t, lua_gettop(L)), &more);
            flags |= more;
            lua_pop(L, 1);
        }
        lua_pop(L, 1);
    } else if (view && view->sort == TN_LUA_VIEW) {
        parse(t, TN_KIND_FLAGS, tn_lua_push_text(L, index), &flags);
        lua_pop(L, 1);
    } else {
        parse(t, TN_KIND_FLAGS, read_text(t, index), &flags);
    }
    return flags;
}

static tn_string make_string(const target *t, const char *text)
{
    tn_lua_borrow(t->lua, strlen(text) + 32);
    tn_string string = tn_string_make(t->world, text);
    tn_lua_insist(t->lua, !*text || !TN_IS_NULL(string), "making a string");
    return string;
}

static tn_asset read_asset(const target *t, int index)
{
    const char *name = read_text(t, index);
    const char *path = *name ? tn_lua_find_file(t->lua, t->field->asset, name) : "";
    tn_asset asset = {.name = make_string(t, name)};
    asset.path = make_string(t, path);
    return asset;
}

static tn_string read_type_name(const target *t, int index)
{
    const char *name = read_text(t, index);
    const tn_scene *scene =
        tn_services_get(tn_game_services(tn_lua_program(t->lua)->game), tn_scene);
    if (*name && !(scene && tn_scene_has_type(scene, name)))
        refuse(t, lua_pushfstring(t->lua, "unknown type '%s'", name));
    return make_string(t, name);
}

static void read_value(const target *t, int index, tn_kind kind, void *bytes);

static tn_list read_list(const target *t, int index)
{
    lua_State *L = t->lua;
    const tn_lua_handle *view = tn_lua_to_handle(L, index);
    if (!t->field->item)
        refuse(t, "a script can pass a list only in a field");
    expect(t, index, lua_istable(L, index) || (view && view->sort == TN_LUA_VIEW), "a list");
    lua_Integer count = TN_MAX(luaL_len(L, index), 0);
    size_t size = tn_kind_size(t->field->item);
    tn_lua_require_room(L, 2 * (double)count * (double)size);
    tn_lua_spend(L, (double)count);
    if (!count && !view && tn_lua_push_keys(L, index))
        refuse(t, "expected a list, not a table with other keys");
    char *items = lua_newuserdatauv(L, (size_t)count * size, 0);
    for (lua_Integer i = 0; i < count; i++) {
        tn_lua_push_item(L, index, i + 1);
        // An object that is gone may stay in the list that it is in.
        const tn_lua_handle *item = tn_lua_to_handle(L, -1);
        if (t->field->item == TN_KIND_OBJECT && item && item->sort == TN_LUA_OBJECT &&
            item->world == t->world)
            memcpy(items + (size_t)i * size, &item->ref.object, size);
        else
            read_value(t, lua_gettop(L), t->field->item, items + (size_t)i * size);
        lua_pop(L, 1);
    }
    tn_lua_borrow(L, (size_t)count * size + 32);
    tn_list list = tn_list_make(t->world, t->field->item, items, (int)count);
    tn_lua_insist(L, !count || !TN_IS_NULL(list), "making a list");
    return list;
}

static void read_value(const target *t, int index, tn_kind kind, void *bytes)
{
    lua_State *L = t->lua;
    switch (kind) {
    case TN_KIND_BOOL:
        expect(t, index, lua_isboolean(L, index), "true or false");
        *(bool *)bytes = lua_toboolean(L, index);
        break;
    case TN_KIND_INT:
    case TN_KIND_ENUM:
    case TN_KIND_FLAGS:
        if (!t->field->choices)
            *(int32_t *)bytes = read_int(t, index);
        else if (kind == TN_KIND_FLAGS)
            *(uint32_t *)bytes = read_flags(t, index);
        else
            parse(t, kind, read_text(t, index), bytes);
        break;
    case TN_KIND_STRING: *(tn_string *)bytes = make_string(t, read_text(t, index)); break;
    case TN_KIND_TYPE_NAME: *(tn_string *)bytes = read_type_name(t, index); break;
    case TN_KIND_ASSET: *(tn_asset *)bytes = read_asset(t, index); break;
    case TN_KIND_OBJECT: {
        const tn_lua_handle *handle = tn_lua_to_handle(L, index);
        expect(t, index, handle ? handle->sort == TN_LUA_OBJECT : lua_isnoneornil(L, index),
               "an object or nil");
        *(tn_object *)bytes = tn_lua_check_object(L, index, t->world);
        break;
    }
    case TN_KIND_LIST: *(tn_list *)bytes = read_list(t, index); break;
    case TN_KIND_NONE: expect(t, index, lua_isnoneornil(L, index), "nothing"); break;
    default: read_floats(t, index, kind, bytes);
    }
}

tn_value tn_lua_check_value(lua_State *L, int index, tn_world *world, const char *owner,
                            const tn_field *field, tn_kind kind)
{
    tn_value value;
    memset(&value, 0, sizeof value);
    value.kind = kind;
    int top = lua_gettop(L);
    read_value(&(target){L, world, owner, field}, index, kind, &value.as);
    lua_settop(L, top);
    return value;
}

void tn_lua_store_bytes(lua_State *L, const tn_lua_handle *component, const tn_field *field,
                        const void *bytes)
{
    tn_lua_changing(L);
    char *place = component->data + field->offset;
    if (memcmp(place, bytes, tn_kind_size(field->kind)) != 0) {
        tn_mark_at(component->world, component->ref, component->info->type, field->offset);
        memcpy(place, bytes, tn_kind_size(field->kind));
    }
}

void tn_lua_store_field(lua_State *L, const tn_lua_handle *component, const tn_field *field,
                        int index)
{
    tn_lua_changing(L);
    tn_world *world = component->world;
    bool is_text = field->kind == TN_KIND_STRING || field->kind == TN_KIND_TYPE_NAME ||
                   field->kind == TN_KIND_ASSET;
    // Each of these starts with a string, and scripts often write the same one on every tick.
    if (is_text && lua_type(L, index) == LUA_TSTRING &&
        strcmp(tn_lua_check_text(L, index),
               tn_string_text(world, *(const tn_string *)(component->data + field->offset))) == 0)
        return;
    tn_value value =
        tn_lua_check_value(L, index, world, component->info->type->name, field, field->kind);
    if (field->kind == TN_KIND_LIST)
        tn_lua_insist(L, tn_set_field(world, component->ref, field->name, value), "writing a list");
    else
        tn_lua_store_bytes(L, component, field, &value.as);
}
