// Raising errors, catching them, and turning those that nobody caught into diagnostics.
#include "script/program.h"

#include <stdlib.h>

// False for a function that is not a script's.
static bool place_of(const tn_program *program, const lua_Debug *frame, int line, tn_location *at)
{
    tn_each (file, &program->files) {
        if (frame->source[0] == '@' && strcmp(*file, frame->source + 1) == 0) {
            *at = (tn_location){.file = *file, .line = line > 0 ? (uint32_t)line : 0};
            return true;
        }
    }
    return false;
}

// Steps outward to the next frame of a script.
static bool next_frame(lua_State *L, int *level, lua_Debug *frame, tn_location *at)
{
    while (lua_getstack(L, (*level)++, frame)) {
        lua_getinfo(L, "Sl", frame);
        if (place_of(tn_lua_program(L), frame, frame->currentline, at))
            return true;
    }
    return false;
}

tn_location tn_lua_here(lua_State *L)
{
    lua_Debug frame;
    tn_location at = TN_NOWHERE;
    next_frame(L, &(int){0}, &frame, &at);
    return at;
}

// A message that starts with the place of one of the callers blames that one.
static void record(lua_State *L, const char *message)
{
    tn_lua_fault *fault = &tn_lua_program(L)->fault;
    fault->place_count = 0;
    lua_Debug frame;
    tn_location at;
    bool blamed = false;
    for (int level = 0;
         fault->place_count < TN_LUA_FAULT_DEPTH && next_frame(L, &level, &frame, &at);) {
        char prefix[LUA_IDSIZE + 16];
        size_t length =
            (size_t)snprintf(prefix, sizeof prefix, "%s:%d: ", frame.short_src, frame.currentline);
        if (!blamed && strncmp(message, prefix, length) == 0) {
            blamed = true;
            message += length;
            fault->place_count = 0;
        }
        fault->places[fault->place_count++] = at;
    }
    snprintf(fault->message, sizeof fault->message, "%s%s", message, tn_lua_hint(message));
}

static _Noreturn void throw(lua_State *L)
{
    lua_error(L);
    abort();
}

void tn_lua_error(lua_State *L, const char *format, ...)
{
    char message[sizeof(tn_lua_fault){0}.message];
    va_list arguments;
    va_start(arguments, format);
    tn_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_checkstack(L, 2, NULL);
    lua_Debug frame;
    if (next_frame(L, &(int){0}, &frame, &(tn_location){0}))
        lua_pushfstring(L, "%s:%d: %s", frame.short_src, frame.currentline, message);
    else
        lua_pushstring(L, message);
    throw(L);
}

void tn_lua_abort(lua_State *L, const char *format, ...)
{
    tn_lua_fault *fault = &tn_lua_program(L)->fault;
    if (!fault->fatal) {
        char message[sizeof fault->message];
        va_list arguments;
        va_start(arguments, format);
        tn_vformat(message, sizeof message, format, arguments);
        va_end(arguments);
        record(L, message);
        fault->fatal = true;
    }
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, false);
    throw(L);
}

void tn_lua_insist(lua_State *L, bool ok, const char *what)
{
    if (!ok)
        tn_lua_abort(L, "%s failed", what);
}

static int handle_error(lua_State *L)
{
    if (!tn_lua_program(L)->fault.fatal)
        record(L, tn_lua_push_text(L, 1));
    return 1;
}

static tn_location defined_at(tn_program *program, int function, tn_location fallback)
{
    lua_Debug frame;
    if (lua_rawgeti(program->lua, LUA_REGISTRYINDEX, function) != LUA_TFUNCTION)
        lua_pop(program->lua, 1);
    else if (lua_getinfo(program->lua, ">S", &frame))
        place_of(program, &frame, frame.linedefined, &fallback);
    return fallback;
}

static void report(tn_program *program, const tn_lua_call *call, tn_location fallback)
{
    const tn_lua_fault *fault = &program->fault;
    tn_location at = fault->place_count ? fault->places[0]
                     : call             ? defined_at(program, call->function, fallback)
                                        : fallback;
    tn_world *world = call ? call->tick->world : NULL;
    tn_diagnostics *diagnostics = call ? tn_world_diagnostics(world) : program->diagnostics;
    char who[256] = "";
    if (call)
        tn_lua_describe(
            &(tn_lua_handle){TN_LUA_COMPONENT, world, call->self, .info = call->type->info}, who,
            sizeof who);
    tn_error(diagnostics, at, "script", "%s%s%s", who, call ? ": " : "", fault->message);
    for (int i = 1; i < fault->place_count; i++)
        if (fault->places[i].line != fault->places[i - 1].line ||
            fault->places[i].file != fault->places[i - 1].file)
            tn_note(diagnostics, fault->places[i], "called from here");
    if (call && tn_component_location(world, call->self).file)
        tn_note(diagnostics, tn_component_location(world, call->self), "this is the %s",
                call->type->type.name);
}

// After a failure it runs only to forget them, and the first error stands.
static int review_metatables(tn_program *program, int status, int handler)
{
    lua_State *L = program->lua;
    lua_settop(L, handler);
    lua_pushcfunction(L, tn_lua_review_metatables);
    int reviewed = lua_pcall(L, 0, 0, status == LUA_OK ? handler : 0);
    return status == LUA_OK ? reviewed : status;
}

bool tn_lua_protect(tn_program *program, const tn_lua_call *call, tn_location fallback,
                    lua_CFunction body, void *context)
{
    lua_State *L = program->lua;
    const tn_lua_call *outer = program->call;
    tn_lua_fault *fault = &program->fault;
    if (!outer) {
        tn_lua_start_meter(program);
        fault->fatal = fault->exhausted = false;
    }
    // Lua writes numbers and compares strings as the thread's locale says.
    locale_t locale = uselocale(program->locale);
    program->call = call;
    int top = lua_gettop(L), status = LUA_ERRMEM;
    if (lua_checkstack(L, 4)) {
        lua_pushcfunction(L, handle_error);
        lua_pushcfunction(L, body);
        lua_pushlightuserdata(L, context);
        status = lua_pcall(L, 1, 0, top + 1);
        if (program->has_open_metatables && !outer)
            status = review_metatables(program, status, top + 1);
    }
    lua_settop(L, top);
    program->call = outer;
    uselocale(locale);
    if (status == LUA_OK)
        return true;

    if (status != LUA_ERRRUN && !fault->fatal) {
        *fault = (tn_lua_fault){.exhausted = true};
        snprintf(fault->message, sizeof fault->message, "%s",
                 status == LUA_ERRMEM ? "out of memory" : "stack overflow");
    }
    report(program, call, fallback);
    // A script further out gets an error of its own, for the call that failed.
    fault->fatal = false;
    tn_lua_count_steps(L, true);
    return false;
}

static int finish_pcall(lua_State *L, int status, int first_result)
{
    if (status == LUA_ERRMEM)
        tn_lua_out_of_memory(L);
    if (tn_lua_program(L)->fault.fatal)
        tn_lua_abort(L, "aborted");
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, status == LUA_OK);
    lua_insert(L, first_result);
    return lua_gettop(L) - first_result + 1;
}

int tn_lua_pcall(lua_State *L)
{
    luaL_checkany(L, 1);
    return finish_pcall(L, lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0), 1);
}

// Steps are not counted in a handler that runs inside the hook, so none runs for a fatal error.
static int guard_handler(lua_State *L)
{
    if (!tn_lua_program(L)->fault.fatal) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, 1, 1);
    }
    return 1;
}

int tn_lua_xpcall(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, guard_handler, 1);
    lua_copy(L, 1, 2);
    lua_replace(L, 1);
    return finish_pcall(L, lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 1), 2);
}

const tn_lua_call *tn_lua_running(lua_State *L)
{
    const tn_lua_call *call = tn_lua_program(L)->call;
    if (!call)
        tn_lua_error(
            L,
            "there is no world while a script loads or migrates; do this in a component's function");
    return call;
}

const tn_lua_call *tn_lua_changing(lua_State *L)
{
    const tn_lua_call *call = tn_lua_running(L);
    if (call->drawing)
        tn_lua_error(L, "drawing cannot change the game; do this in 'update'");
    return call;
}
