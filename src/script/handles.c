// Objects and components as Lua sees them: light userdata that number the entries of a table. They
// take no allocation, and equal ones are the same value, so they work as keys.
#include "script/program.h"

// So few are searched in turn. The rest are in the index.
enum { UNINDEXED = 8, LARGEST_KEPT_INDEX = 1024, LONGEST_SHARED_STRING = 40 };

static void push_number(lua_State *L, uint32_t number)
{
    lua_pushlightuserdata(L, (void *)(uintptr_t)number); // NOLINT(performance-no-int-to-ptr)
}

static bool same_handle(const tn_lua_handle *a, const tn_lua_handle *b)
{
    return tn_same_ref(a->ref, b->ref) && a->sort == b->sort && a->world == b->world &&
           a->field == b->field;
}

static void push_handle(lua_State *L, const tn_lua_handle *handle)
{
    tn_program *program = tn_lua_program(L);
    uint32_t count = program->handles.count;
    for (uint32_t i = 0; i < TN_MIN(count, UNINDEXED); i++) {
        if (same_handle(&program->handles.items[i], handle)) {
            push_number(L, i);
            return;
        }
    }
    if (count >= UNINDEXED) {
        uint32_t hash = tn_hash_with(handle->ref.object.index, handle->ref.pool);
        tn_each_candidate (i, &program->handle_index, hash) {
            if (same_handle(&program->handles.items[i], handle)) {
                push_number(L, i);
                return;
            }
        }
        tn_lua_borrow(L, sizeof *handle);
        if (!tn_array_reserve(program->allocator, &program->handles, count + 1) ||
            !tn_index_add(program->allocator, &program->handle_index, hash, count))
            tn_lua_out_of_memory(L);
    }
    program->handles.items[program->handles.count++] = *handle;
    push_number(L, count);
}

void tn_lua_push_self(lua_State *L, tn_world *world, tn_ref ref, const tn_type_info *info,
                      void *data)
{
    tn_program *program = tn_lua_program(L);
    if (program->handle_index.capacity > LARGEST_KEPT_INDEX)
        tn_index_free(program->allocator, &program->handle_index);
    else if (program->handle_index.count)
        tn_index_clear(&program->handle_index);
    program->handles.items[0] = (tn_lua_handle){TN_LUA_COMPONENT, world, ref, info, data, NULL};
    program->handles.count = 1;
    push_number(L, 0);
}

void tn_lua_push_object(lua_State *L, tn_world *world, tn_object object)
{
    if (TN_IS_NULL(object))
        lua_pushnil(L);
    else
        push_handle(L, &(tn_lua_handle){TN_LUA_OBJECT, world, .ref.object = object});
}

// Nothing is removed or moved before the next safe point, so `data` holds for the whole callback.
void tn_lua_push_component(lua_State *L, tn_world *world, tn_ref ref)
{
    if (TN_IS_NULL(ref.object))
        lua_pushnil(L);
    else
        push_handle(L, &(tn_lua_handle){TN_LUA_COMPONENT, world, ref, tn_component_type(world, ref),
                                        tn_deref_type(world, ref, NULL), NULL});
}

void tn_lua_push_view(lua_State *L, const tn_lua_handle *component, const tn_field *field)
{
    tn_lua_handle view = *component;
    view.sort = TN_LUA_VIEW;
    view.field = field;
    push_handle(L, &view);
}

const tn_lua_handle *tn_lua_to_handle(lua_State *L, int index)
{
    if (!lua_islightuserdata(L, index))
        return NULL;
    const tn_program *program = tn_lua_program(L);
    uintptr_t number = (uintptr_t)lua_touserdata(L, index);
    if (number >= program->handles.count)
        tn_lua_error(L, "this object or component was kept from an earlier callback");
    return &program->handles.items[number];
}

const char *tn_lua_what_is(lua_State *L, int index)
{
    const tn_lua_handle *handle = tn_lua_to_handle(L, index);
    const tn_lua_vector *vector = tn_lua_to_vector(L, index);
    if (handle && handle->sort == TN_LUA_VIEW)
        return handle->field->kind == TN_KIND_LIST ? "a list" : "flags";
    if (handle)
        return handle->sort == TN_LUA_OBJECT ? "an object" : "a component";
    if (vector)
        return vector->kind == TN_KIND_VEC2   ? "a vec2"
               : vector->kind == TN_KIND_VEC3 ? "a vec3"
                                              : "a color";
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: return "a boolean";
    case LUA_TNUMBER: return "a number";
    case LUA_TSTRING: return "a string";
    case LUA_TTABLE: return "a table";
    case LUA_TFUNCTION: return "a function";
    default: return "nil";
    }
}

static bool exists(const tn_lua_handle *handle)
{
    return handle->sort == TN_LUA_OBJECT ? tn_exists(handle->world, handle->ref.object)
                                         : handle->info != NULL;
}

static _Noreturn void refuse_stale(lua_State *L, const tn_lua_handle *handle)
{
    tn_lua_error(L, "the %s no longer exists; test its 'exists' first",
                 handle->sort == TN_LUA_OBJECT ? "object" : "component");
}

tn_lua_handle tn_lua_check_handle(lua_State *L, int index, tn_lua_sort sort)
{
    const tn_lua_handle *handle = tn_lua_to_handle(L, index);
    if (!handle || handle->sort != sort)
        tn_lua_error(L, "expected %s, not %s%s",
                     sort == TN_LUA_OBJECT ? "an object" : "a component", tn_lua_what_is(L, index),
                     index == 1 ? "; call a method with ':'" : "");
    if (!exists(handle))
        refuse_stale(L, handle);
    return *handle;
}

tn_object tn_lua_check_object(lua_State *L, int index, const tn_world *world)
{
    if (lua_isnoneornil(L, index))
        return TN_NO_OBJECT;
    tn_lua_handle handle = tn_lua_check_handle(L, index, TN_LUA_OBJECT);
    if (handle.world != world)
        tn_lua_error(L, "that object is on another screen");
    return handle.ref.object;
}

void tn_lua_describe(const tn_lua_handle *handle, char *text, size_t size)
{
    const char *name = tn_name(handle->world, handle->ref.object);
    const char *class = handle->info ? handle->info->type->name : "", *on = *class ? " on " : "";
    if (!exists(handle))
        snprintf(text, size, "%s that is gone",
                 handle->sort == TN_LUA_OBJECT ? "an object" : "a component");
    else if (*name)
        snprintf(text, size, "%s%sobject '%s'", class, on, name);
    else
        snprintf(text, size, "%s%san unnamed object", class, on);
}

const tn_lua_builtin *tn_lua_find_builtin(const tn_lua_builtin *builtins, const char *name)
{
    while (builtins->name && strcmp(builtins->name, name) != 0)
        builtins++;
    return builtins->name ? builtins : NULL;
}

static tn_lua_member find_on_object(lua_State *L, const char *name)
{
    const tn_registry *registry = tn_game_registry(tn_lua_program(L)->game);
    const tn_lua_builtin *builtin = tn_lua_find_builtin(tn_lua_object_builtins, name);
    const tn_type_info *class = tn_registry_find(registry, name);
    if (builtin)
        return (tn_lua_member){.role = TN_LUA_BUILTIN, .target = builtin};
    if (class && strcmp(class->type->name, name) == 0)
        return (tn_lua_member){.role = TN_LUA_CLASS, .target = class->type};
    tn_suggestion suggestion = {.wrong = name};
    for (builtin = tn_lua_object_builtins; builtin->name; builtin++)
        tn_suggest(&suggestion, builtin->name);
    for (int id = 0; id < tn_registry_count(registry); id++)
        tn_suggest(&suggestion, tn_registry_at(registry, id)->type->name);
    tn_lua_error(L, "an object has no member '%s'%s", name, suggestion.text);
}

// A reference to the closure that calls methods of that name.
static int invoker(lua_State *L, const char *name)
{
    tn_lua_push_ref(L, TN_LUA_METHODS);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pushstring(L, name);
        lua_pushcclosure(L, tn_lua_invoke, 1);
        lua_pushinteger(L, luaL_ref(L, LUA_REGISTRYINDEX));
        lua_copy(L, -1, -2);
        lua_setfield(L, -3, name);
    }
    int reference = (int)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return reference;
}

static tn_lua_member find_on_component(lua_State *L, const tn_type_info *info, const char *name)
{
    tn_lua_member member;
    if (!tn_lua_find_member(tn_lua_program(L), info, name, &member)) {
        tn_suggestion suggestion = {.wrong = name};
        tn_lua_suggest_member(tn_lua_program(L), info, &suggestion);
        tn_lua_error(L, "%s has no field '%s'%s", info->type->name, name, suggestion.text);
    }
    if (member.role == TN_LUA_METHOD)
        member.index = invoker(L, name);
    return member;
}

// What the key at index 2 means on the handle. Lua shares short strings, so the cache compares
// their addresses, and keeps them alive for that to stay true.
static tn_lua_member find_member(lua_State *L, const tn_lua_handle *handle)
{
    size_t length;
    const char *name = lua_tolstring(L, 2, &length);
    if (!name)
        tn_lua_error(L, "a member's name is a string, not %s", tn_lua_what_is(L, 2));
    const tn_type *type = handle->info ? handle->info->type : NULL;
    uint64_t place = ((uintptr_t)name + 3 * (uintptr_t)type) * 0x9e3779b97f4a7c15u >> 55;
    tn_lua_member *cached = &tn_lua_program(L)->members[place];
    if (TN_LIKELY(cached->name == name && cached->type == type))
        return *cached;

    tn_lua_check_text(L, 2);
    tn_lua_member member =
        type ? find_on_component(L, handle->info, name) : find_on_object(L, name);
    member.type = type;
    member.name = name;
    if (length <= LONGEST_SHARED_STRING) {
        tn_lua_push_ref(L, TN_LUA_NAMES);
        lua_pushvalue(L, 2);
        lua_rawseti(L, -2, (lua_Integer)place + 1);
        lua_pop(L, 1);
        *cached = member;
    }
    return member;
}
_Static_assert(TN_LUA_CACHED_MEMBERS == 1 << (64 - 55), "the hash must fit the cache");

static int get(lua_State *L)
{
    tn_lua_handle handle = *tn_lua_to_handle(L, 1);
    if (handle.sort == TN_LUA_VIEW)
        return tn_lua_view_index(L, &handle);
    if (!exists(&handle)) {
        if (lua_type(L, 2) != LUA_TSTRING || strcmp(lua_tostring(L, 2), "exists") != 0)
            refuse_stale(L, &handle);
        lua_pushboolean(L, false);
        return 1;
    }
    tn_lua_member member = find_member(L, &handle);
    const tn_lua_builtin *builtin = member.target;
    switch (member.role) {
    case TN_LUA_FIELD: tn_lua_push_field(L, &handle, &handle.info->fields[member.index]); break;
    case TN_LUA_NEED: tn_lua_push_need(L, &handle, &handle.info->needs[member.index]); break;
    case TN_LUA_METHOD:
    case TN_LUA_FUNCTION: tn_lua_push_ref(L, member.index); break;
    case TN_LUA_CLASS:
        tn_lua_push_component(
            L, handle.world,
            tn_find_component(handle.world, handle.ref.object, member.target, NULL));
        break;
    case TN_LUA_BUILTIN:
        if (builtin->get)
            return builtin->get(L);
        lua_pushcfunction(L, builtin->call);
    }
    return 1;
}

static int set(lua_State *L)
{
    tn_lua_handle handle = *tn_lua_to_handle(L, 1);
    tn_lua_changing(L);
    if (handle.sort == TN_LUA_VIEW)
        return tn_lua_view_assign(L, &handle);
    if (!exists(&handle))
        refuse_stale(L, &handle);
    tn_lua_member member = find_member(L, &handle);
    const tn_lua_builtin *builtin = member.target;
    if (member.role == TN_LUA_FIELD)
        tn_lua_store_field(L, &handle, &handle.info->fields[member.index], 3);
    else if (member.role == TN_LUA_BUILTIN && builtin->set)
        builtin->set(L);
    else
        tn_lua_error(L, "'%s' of %s cannot be set", member.name,
                     handle.info ? handle.info->type->name : "an object");
    return 0;
}

static int length(lua_State *L)
{
    const tn_lua_handle *handle = tn_lua_to_handle(L, 1);
    if (handle->sort != TN_LUA_VIEW || handle->field->kind != TN_KIND_LIST)
        tn_lua_error(L, "there is no length of %s", tn_lua_what_is(L, 1));
    lua_pushinteger(L, tn_lua_view_length(handle));
    return 1;
}

static int to_string(lua_State *L)
{
    tn_lua_handle handle = *tn_lua_to_handle(L, 1);
    if (handle.sort != TN_LUA_VIEW) {
        char text[256];
        tn_lua_describe(&handle, text, sizeof text);
        lua_pushstring(L, text);
        return 1;
    }
    tn_lua_push_view_copy(L, &handle);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(L, 2); i <= count; i++) {
        luaL_addstring(&text, i == 1 ? "" : handle.field->kind == TN_KIND_LIST ? "; " : " ");
        lua_rawgeti(L, 2, i);
        tn_lua_push_text(L, -1);
        lua_remove(L, -2);
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    return 1;
}

void tn_lua_open_handles(lua_State *L)
{
    static const luaL_Reg events[] = {{"__index", get},
                                      {"__newindex", set},
                                      {"__len", length},
                                      {"__tostring", to_string},
                                      {"__concat", tn_lua_concatenate},
                                      {0}};
    tn_program *program = tn_lua_program(L);
    if (!tn_array_reserve(program->allocator, &program->handles, UNINDEXED))
        tn_lua_out_of_memory(L);
    push_number(L, 0);
    luaL_newlib(L, events);
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
