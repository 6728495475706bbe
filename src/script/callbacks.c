// Where the world calls into scripts. One C function serves all types, and finds the Lua function
// through the component's type.
#include "script/program.h"

#include <tenon/event.h>

typedef struct entry {
    const tn_lua_call *call;
    const tn_type_info *info; // NULL inside another call.
    void *data;
    tn_phase phase;
    const tn_event *event;
    tn_call *method;
} entry;

static const tn_lua_type *type_of(const tn_type_info *info)
{
    return (const tn_lua_type *)info->type;
}

const tn_lua_type *tn_lua_type_of(const tn_program *program, const tn_type *type)
{
    tn_each (own, &program->declared)
        if (&(*own)->type == type)
            return *own;
    return NULL;
}

const tn_lua_function *tn_lua_find_function(const tn_lua_functions *functions, const char *name)
{
    tn_each (function, functions)
        if (tn_name_equal(function->name, name))
            return function;
    return NULL;
}

// Pushes the function and its `self`.
static const entry *begin(lua_State *L)
{
    const entry *e = lua_touserdata(L, 1);
    if (e->call->function)
        tn_lua_push_ref(L, e->call->function);
    if (!e->info)
        tn_lua_push_component(L, e->call->tick->world, e->call->self);
    else
        tn_lua_push_self(L, e->call->tick->world, e->call->self, e->info, e->data);
    return e;
}

static int run_phase(lua_State *L)
{
    const entry *e = begin(L);
    bool updates = e->phase == TN_PHASE_UPDATE;
    if (updates && e->call->type->timers.count)
        tn_lua_run_timers(L, e->call->type, e->call->tick->dt);
    if (e->call->function) {
        if (updates)
            lua_pushnumber(L, (double)e->call->tick->dt);
        lua_call(L, 1 + updates, 0);
    }
    return 0;
}

static tn_lua_failure failure_of(const tn_lua_type *type, const tn_tick *tick, tn_phase phase)
{
    return (tn_lua_failure){type, tick->world, tick->number, tick->object.index, phase};
}

// After one component has failed, the later ones of that pass would mostly say the same, and each
// endless loop would take its time to.
static bool follows_failure(tn_program *program, const tn_lua_type *type, const tn_tick *tick,
                            tn_phase phase)
{
    if (program->failed.type != type || program->failed.phase != phase)
        return false;
    if (program->failed.world == tick->world && program->failed.tick == tick->number &&
        program->failed.index < tick->object.index)
        return true;
    program->failed.type = NULL;
    return false;
}

static void call_native(const tn_callback *callback, void *self, const tn_tick *tick)
{
    if (callback->function && callback->takes_run)
        ((void (*)(void *, int, const tn_tick *))callback->function)(self, 1, tick);
    else if (callback->function)
        ((void (*)(void *, const tn_tick *))callback->function)(self, tick);
}

static void call_phase(void *self, const tn_tick *tick, tn_phase phase)
{
    const tn_type_info *info = tn_component_type(tick->world, tick->self);
    const tn_lua_type *type = type_of(info);
    tn_program *program = type->program;
    if (type->native)
        call_native(&type->native->callbacks[phase], self, tick);
    // A restore calls these to rebuild what is derived, and scripts have nothing of the sort.
    if (tn_world_is_restoring(tick->world) || follows_failure(program, type, tick, phase))
        return;
    if (!type->callbacks[phase] && !tn_lua_has_running_timer(type, self))
        return;
    tn_lua_call call = {type, tick, tick->self, type->callbacks[phase],
                        phase == TN_PHASE_PRE_RENDER};
    entry e = {&call, info, self, .phase = phase};
    if (!tn_lua_protect(program, &call, TN_NOWHERE, run_phase, &e) &&
        (phase == TN_PHASE_UPDATE || program->fault.exhausted))
        program->failed = failure_of(type, tick, phase);
}

#define CALLBACK(name, phase)                         \
    static void name(void *self, const tn_tick *tick) \
    {                                                 \
        call_phase(self, tick, TN_PHASE_##phase);     \
    }
CALLBACK(attach, ATTACH)
CALLBACK(detach, DETACH)
CALLBACK(enable, ENABLE)
CALLBACK(disable, DISABLE)
CALLBACK(update, UPDATE)
CALLBACK(moved, MOVED)
CALLBACK(changed, CHANGED)
CALLBACK(commit, COMMIT)
CALLBACK(pre_render, PRE_RENDER)

tn_function tn_lua_callback(tn_phase phase)
{
    static void (*const callbacks[TN_PHASE_COUNT])(void *, const tn_tick *) = {
        attach, detach, enable, disable, update, moved, changed, commit, pre_render};
    return (tn_function)callbacks[phase];
}

void tn_lua_update_run(void *run, int count, const tn_tick *tick)
{
    const tn_lua_type *type = type_of(tn_component_type(tick->world, tick->self));
    if (follows_failure(type->program, type, tick, TN_PHASE_UPDATE))
        return;
    for (int i = tn_lua_run_kernel(type, run, count, tick); i < count; i++) {
        tn_tick one = *tick;
        one.self = tn_tick_ref(tick, i);
        one.object = one.self.object;
        update((char *)run + (size_t)i * type->type.size, &one);
    }
}

static void push_any(lua_State *L, tn_world *world, const tn_value *value)
{
    tn_lua_push_value(L, world, &(tn_field){0}, value->kind, &value->as);
}

static int run_handler(lua_State *L)
{
    const entry *e = begin(L);
    tn_world *world = e->call->tick->world;
    lua_createtable(L, 0, 3);
    tn_lua_push_component(L, world, e->event->source);
    lua_setfield(L, -2, "source");
    tn_lua_push_object(L, world, e->event->other);
    lua_setfield(L, -2, "other");
    push_any(L, world, &e->event->value);
    lua_setfield(L, -2, "value");
    lua_call(L, 2, 0);
    return 0;
}

void tn_lua_call_handler(void *self, const tn_tick *tick, const tn_event *event)
{
    const tn_type_info *info = tn_component_type(tick->world, tick->self);
    const tn_lua_type *type = type_of(info);
    for (int i = 0; type->native && i < type->native->handler_count; i++)
        if (tn_name_equal(type->native->handlers[i].event, event->name))
            ((void (*)(void *, const tn_tick *, const tn_event *))type->native->handlers[i]
                 .function)(self, tick, event);
    tn_lua_call call = {type, tick, tick->self,
                        .function = tn_lua_find_function(&type->handlers, event->name)->function};
    // A million events may be waiting, and each would take its time to pass the same limit.
    tn_program *program = type->program;
    if (program->stuck.type == type && program->stuck.world == tick->world &&
        program->stuck.tick == tick->number)
        return;
    if (!tn_lua_protect(program, &call, TN_NOWHERE, run_handler,
                        &(entry){&call, info, self, .event = event}) &&
        program->fault.exhausted)
        program->stuck = failure_of(type, tick, TN_PHASE_COUNT);
}

static int run_method(lua_State *L)
{
    tn_call *call = begin(L)->method;
    const tn_method *method = call->method;
    int count = 0;
    for (; count < TN_MAX_ARGUMENTS && method->parameters[count].kind; count++)
        push_any(L, call->world, &call->arguments[count]);
    lua_call(L, 1 + count, 1);
    if (method->returns)
        call->result = tn_lua_check_value(L, lua_gettop(L), call->world, method->name,
                                          &(tn_field){.name = "result"}, method->returns);
    return 0;
}

void tn_lua_call_method(void *self, tn_call *method)
{
    const tn_type_info *info = tn_component_type(method->world, method->self);
    const tn_lua_type *type = type_of(info);
    tn_lua_call call = {type, method->tick, method->self,
                        tn_lua_find_function(&type->methods, method->method->name)->function,
                        method->tick->frame};
    // A script further out still holds its handles.
    entry e = {&call, type->program->call ? NULL : info, self, .method = method};
    tn_lua_protect(type->program, &call, TN_NOWHERE, run_method, &e);
}
