// What scripts can do with a component: what reflection says of it, and what all of them have.
#include "script/program.h"

#include <tenon/change.h>
#include <tenon/event.h>

static tn_lua_handle self_of(lua_State *L)
{
    return tn_lua_check_handle(L, 1, TN_LUA_COMPONENT);
}

static tn_lua_handle self_to_change(lua_State *L)
{
    tn_lua_changing(L);
    return self_of(L);
}

const tn_type *tn_lua_check_class(lua_State *L, int index)
{
    const tn_registry *registry = tn_game_registry(tn_lua_program(L)->game);
    const char *name = tn_lua_check_text(L, index);
    const tn_type_info *info = tn_registry_find(registry, name);
    if (info)
        return info->type;
    tn_suggestion suggestion = {.wrong = name};
    for (int id = 0; id < tn_registry_count(registry); id++)
        tn_suggest(&suggestion, tn_registry_at(registry, id)->type->name);
    tn_lua_error(L, "there is no component '%s'%s", name, suggestion.text);
}

static bool is_visible(const tn_need *need)
{
    return need->kind != TN_NEED_SERVICE && need->kind != TN_NEED_WITH;
}

// What a type declares comes first, so that a new built-in can break no game.
bool tn_lua_find_member(const tn_program *program, const tn_type_info *info, const char *name,
                        tn_lua_member *member)
{
    const tn_field *field = tn_type_field(info, name);
    const tn_need *need = tn_type_need(info, name);
    const tn_method *method = tn_type_method(info, name);
    const tn_lua_builtin *builtin = tn_lua_find_builtin(tn_lua_component_builtins, name);
    if (field && strcmp(field->name, name) == 0) {
        *member = (tn_lua_member){.role = TN_LUA_FIELD, .index = (int)(field - info->fields)};
    } else if (need && is_visible(need) && strcmp(need->name, name) == 0) {
        *member = (tn_lua_member){.role = TN_LUA_NEED, .index = (int)(need - info->needs)};
    } else if (method && strcmp(method->name, name) == 0) {
        const tn_lua_type *type = tn_lua_type_of(program, info->type);
        const tn_lua_function *own = type ? tn_lua_find_function(&type->methods, name) : NULL;
        *member = own && !own->typed
                      ? (tn_lua_member){.role = TN_LUA_FUNCTION, .index = own->function}
                      : (tn_lua_member){.role = TN_LUA_METHOD};
    } else if (builtin) {
        *member = (tn_lua_member){.role = TN_LUA_BUILTIN, .target = builtin};
    } else {
        return false;
    }
    return true;
}

void tn_lua_suggest_member(const tn_program *program, const tn_type_info *info,
                           tn_suggestion *suggestion)
{
    const tn_field *renamed = tn_type_field(info, suggestion->wrong);
    if (renamed) {
        snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", renamed->name);
        return;
    }
    for (int i = 0; i < info->field_count; i++)
        tn_suggest(suggestion, info->fields[i].name);
    for (int i = 0; i < info->need_count; i++)
        if (is_visible(&info->needs[i]))
            tn_suggest(suggestion, info->needs[i].name);
    for (int i = 0; i < info->method_count; i++)
        tn_suggest(suggestion, info->methods[i].name);
    for (const tn_lua_builtin *builtin = tn_lua_component_builtins; builtin->name; builtin++)
        tn_suggest(suggestion, builtin->name);
    const char *name = suggestion->wrong;
    const tn_type_info *class = tn_registry_find(program->registry, name);
    class = class ? class : tn_registry_find(tn_game_registry(program->game), name);
    if (tn_lua_find_builtin(tn_lua_object_builtins, name) || (class && !*suggestion->text))
        snprintf(suggestion->text, sizeof suggestion->text, "; did you mean 'object.%s'?",
                 class ? class->type->name : name);
}

void tn_lua_push_need(lua_State *L, const tn_lua_handle *component, const tn_need *need)
{
    const void *bytes = component->data + need->offset;
    if (need->kind == TN_NEED_OBJECT)
        tn_lua_push_object(L, component->world, *(const tn_object *)bytes);
    else
        tn_lua_push_component(L, component->world, *(const tn_ref *)bytes);
    if (!need->optional && lua_isnil(L, -1))
        tn_lua_error(L, "%s is not attached until the next tick, and so has no '%s' yet",
                     component->info->type->name, need->name);
}

int tn_lua_invoke(lua_State *L)
{
    const char *name = lua_tostring(L, lua_upvalueindex(1));
    tn_lua_handle self = self_to_change(L);
    const tn_method *method = tn_type_method(self.info, name);
    if (!method)
        tn_lua_error(L, "%s has no method '%s'", self.info->type->name, name);
    int count = 0, given = lua_gettop(L) - 1;
    while (count < TN_MAX_ARGUMENTS && method->parameters[count].kind)
        count++;
    if (given != count)
        tn_lua_error(L, "%s.%s takes %d argument%s, not %d", self.info->type->name, name, count,
                     count == 1 ? "" : "s", given);
    tn_value arguments[TN_MAX_ARGUMENTS], result;
    for (int i = 0; i < count; i++)
        arguments[i] = tn_lua_check_value(L, i + 2, self.world, name,
                                          &(tn_field){.name = method->parameters[i].name},
                                          method->parameters[i].kind);
    tn_lua_borrow(L, sizeof(tn_event));
    if (!tn_call_method(self.world, self.ref, name, arguments, count, &result))
        tn_lua_abort(L, "%s.%s failed", self.info->type->name, name);
    tn_lua_push_value(L, self.world, &(tn_field){0}, result.kind, &result.as);
    return result.kind != TN_KIND_NONE;
}

static int get_object(lua_State *L)
{
    const tn_lua_handle *self = tn_lua_to_handle(L, 1);
    tn_lua_push_object(L, self->world, self->ref.object);
    return 1;
}

static int get_name(lua_State *L)
{
    tn_lua_handle self = self_of(L);
    lua_pushstring(L, tn_component_name(self.world, self.ref));
    return 1;
}

static int get_class(lua_State *L)
{
    lua_pushstring(L, self_of(L).info->type->name);
    return 1;
}

static int get_exists(lua_State *L)
{
    lua_pushboolean(L, true);
    return 1;
}

static int get_enabled(lua_State *L)
{
    tn_lua_handle self = self_of(L);
    lua_pushboolean(L, tn_enabled(self.world, self.ref));
    return 1;
}

static bool check_flag(lua_State *L, int index, const tn_lua_handle *self)
{
    tn_lua_borrow(L, 32);
    return tn_lua_check_value(L, index, self->world, self->info->type->name,
                              &(tn_field){.name = "enabled"}, TN_KIND_BOOL)
        .as.boolean;
}

static int set_enabled(lua_State *L)
{
    tn_lua_handle self = self_of(L);
    tn_lua_insist(L, tn_set_enabled(self.world, self.ref, check_flag(L, 3, &self)), "enabling");
    return 0;
}

static int enable_children(lua_State *L)
{
    tn_lua_handle self = self_to_change(L);
    tn_lua_insist(L, tn_set_children_enabled(self.world, self.ref, check_flag(L, 2, &self)),
                  "enabling");
    return 0;
}

static int remove_self(lua_State *L)
{
    tn_lua_handle self = self_to_change(L);
    tn_lua_borrow(L, 32);
    tn_lua_insist(L, tn_remove_component(self.world, self.ref), "remove");
    return 0;
}

static int is_changed(lua_State *L)
{
    tn_lua_handle self = self_of(L);
    if (lua_isnoneornil(L, 2)) {
        lua_pushboolean(L, tn_is_changed(self.world, self.ref));
        return 1;
    }
    const char *name = tn_lua_check_text(L, 2);
    const tn_field *field = tn_type_field(self.info, name);
    if (!field)
        tn_lua_error(L, "%s has no field '%s'", self.info->type->name, name);
    lua_pushboolean(L, tn_is_marked_at(self.world, self.ref, self.info->type, field->offset));
    return 1;
}

static int raise_event(lua_State *L)
{
    tn_lua_handle self = self_to_change(L);
    tn_suggestion suggestion = {.wrong = tn_lua_check_text(L, 2)};
    const tn_event_def *event = tn_type_event(self.info, suggestion.wrong);
    if (!event) {
        for (int i = 0; i < self.info->event_count; i++)
            tn_suggest(&suggestion, self.info->events[i].name);
        tn_lua_error(L, "%s declares no event '%s'%s", self.info->type->name, suggestion.wrong,
                     suggestion.text);
    }
    tn_value value = tn_lua_check_value(L, 3, self.world, event->name, &(tn_field){.name = "value"},
                                        event->carries);
    tn_object other = tn_lua_check_object(L, 4, self.world);
    tn_lua_borrow(L, sizeof(tn_event));
    tn_lua_insist(L, tn_raise(self.world, self.ref, event->name, other, value), "raise");
    return 0;
}

const tn_lua_builtin tn_lua_component_builtins[] = {
    {"object", .get = get_object},
    {"name", .get = get_name},
    {"class", .get = get_class},
    {"exists", .get = get_exists},
    {"enabled", .get = get_enabled, .set = set_enabled},
    {"enable_children", .call = enable_children},
    {"remove", .call = remove_self},
    {"is_changed", .call = is_changed},
    {"raise", .call = raise_event},
    {"after", .call = tn_lua_after},
    {"every", .call = tn_lua_every},
    {"cancel", .call = tn_lua_cancel},
    {"time_left", .call = tn_lua_time_left},
    {0},
};
