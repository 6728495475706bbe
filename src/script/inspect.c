// Finds, without running a function, where it would keep state outside fields or use a name that
// does not exist. It follows values along straight stretches of code, and so reports only what is
// certain; the rest is caught when it happens.
#include "script/bytecode.h"

#include <assert.h>

enum { REGISTERS = 256 };

// What a register or an upvalue is known to hold.
typedef struct known {
    // An editor changes a table. A function is a library's, and a method is one of `self`.
    enum { UNKNOWN, SELF, GLOBALS, LIBRARY, KEPT, EDITOR, FUNCTION, METHOD, TEXT } sort;
    bool outlives; // An upvalue that was made while scripts loaded.
    const char *name, *library;
} known;

typedef struct inspection {
    lua_State *lua;
    const char *file;
    const tn_lua_type *self;
    const tn_lua_code *code;
    const known *upvalues;
    known registers[REGISTERS];
    int line;
} inspection;

static void complain(const inspection *in, const char *format, ...) TN_PRINTF(2, 3);
static void complain(const inspection *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(tn_lua_program(in->lua)->diagnostics, TN_ERROR,
              (tn_location){.file = in->file, .line = (uint32_t)in->line}, "script", format,
              arguments);
    va_end(arguments);
}

static bool is_among(const char *words, const char *name)
{
    return tn_word_place(words, name, strlen(name)) >= 0;
}

// Pushes the contents of the globals, or of the library of that name.
static void push_names(lua_State *L, const char *library)
{
    lua_pushglobaltable(L);
    if (library)
        lua_getfield(L, -1, library);
    tn_lua_push_contents(L, -1);
    lua_replace(L, library ? -3 : -2);
    lua_pop(L, library ? 1 : 0);
}

static void suggest_names(lua_State *L, const char *library, tn_suggestion *suggestion)
{
    push_names(L, library);
    for (int count = tn_lua_push_keys(L, -1), i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        tn_suggest(suggestion, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
}

void tn_lua_suggest_global(lua_State *L, tn_suggestion *suggestion)
{
    static const char withheld[] =
        "io os package debug coroutine load loadfile dofile collectgarbage warn";
    if (is_among(withheld, suggestion->wrong))
        snprintf(suggestion->text, sizeof suggestion->text, "; a game's scripts do not get it");
    else
        suggest_names(L, NULL, suggestion);
}

// The usual cause is a `self.` or a parameter that was left out.
static void suggest_for_global(const inspection *in, tn_suggestion *suggestion)
{
    const char *name = suggestion->wrong;
    if (is_among("self dt", name))
        snprintf(suggestion->text, sizeof suggestion->text,
                 "; name it as a parameter, as in update = function(self, dt)");
    else if (in->self &&
             tn_lua_find_member(tn_lua_program(in->lua), in->self->info, name, &(tn_lua_member){0}))
        snprintf(suggestion->text, sizeof suggestion->text, "; did you mean 'self.%s'?", name);
    else
        tn_lua_suggest_global(in->lua, suggestion);
}

static known read_name(const inspection *in, const char *library, const char *name)
{
    lua_State *L = in->lua;
    push_names(L, library);
    lua_pushstring(L, name);
    int type = lua_rawget(L, -2);
    lua_pop(L, 2);
    tn_suggestion suggestion = {.wrong = name};
    if (type == LUA_TNIL && library) {
        suggest_names(L, library, &suggestion);
        complain(in, "there is no '%s.%s'%s", library, name, suggestion.text);
    } else if (type == LUA_TNIL) {
        suggest_for_global(in, &suggestion);
        complain(in, "there is no global '%s'%s", name, suggestion.text);
    }
    if (type == LUA_TTABLE)
        return (known){strcmp(name, "_G") == 0 ? GLOBALS : LIBRARY, .name = name};
    bool edits = library ? strcmp(library, "table") == 0 && is_among("insert remove sort", name)
                         : is_among("rawset setmetatable", name);
    return (known){edits ? EDITOR : library ? FUNCTION : UNKNOWN, .name = name, .library = library};
}

// A base's function may use what only a derived type declares.
static void check_member(const inspection *in, const char *name)
{
    const tn_program *program = tn_lua_program(in->lua);
    assert(in->self);
    tn_each (type, &program->declared)
        if (tn_type_is((*type)->info, &in->self->type) &&
            tn_lua_find_member(program, (*type)->info, name, &(tn_lua_member){0}))
            return;
    tn_suggestion suggestion = {.wrong = name};
    tn_lua_suggest_member(program, in->self->info, &suggestion);
    complain(in, "%s has no field '%s'%s", in->self->type.name, name, suggestion.text);
}

static known read_key(const inspection *in, known table, const char *key)
{
    if (key && table.sort == SELF)
        check_member(in, key);
    else if (key && (table.sort == GLOBALS || table.sort == LIBRARY))
        return read_name(in, table.sort == LIBRARY ? table.name : NULL, key);
    return (known){0};
}

static void write_key(const inspection *in, known table, const char *key)
{
    if (table.sort == SELF && key)
        check_member(in, key);
    else if (table.sort == GLOBALS && key && in->self && tn_type_field(in->self->info, key))
        complain(in, "cannot set the global '%s'; did you mean 'self.%s'?", key, key);
    else if (table.sort == GLOBALS)
        complain(in, "cannot set the global '%s'; use 'local', or keep state in a field",
                 key ? key : "?");
    else if (table.sort == KEPT || table.sort == LIBRARY)
        complain(
            in,
            "the table '%s' was made while scripts loaded, and cannot change; keep state in a field",
            table.name);
}

static known read_method(const inspection *in, known table, const char *key)
{
    if (key && table.sort == LIBRARY)
        complain(in, "'%s' is a table of plain functions; write %s.%s, with '.'", table.name,
                 table.name, key);
    read_key(in, table, key);
    return (known){key && table.sort == SELF ? METHOD : UNKNOWN, .name = key};
}

// NULL unless that argument, counted from 1, is a string that is spelt out.
static const char *text_argument(const inspection *in, tn_lua_instruction call, int place)
{
    bool given = (call.b == 0 || place < call.b) && call.a + place < REGISTERS;
    return given && in->registers[call.a + place].sort == TEXT ? in->registers[call.a + place].name
                                                               : NULL;
}

// The scene checks these, once it has read what the game's other files declare.
static void note_mentions(const inspection *in, tn_lua_instruction call)
{
    static const struct {
        const char *library, *functions;
        int place;
        const char *kind;
    } uses[] = {
        {"world", "spawn type_field", 1, "type"},
        {"world", "type_field", 2, "field"},
        {"world", "play", 1, "audio"},
        {"world", "find tagged with", 2, "screen"},
        {"input", "held pressed released value axis", 1, "action"},
        {"input", "axis", 2, "action"},
        {"screens", "push pop switch switch_all restart is_active", 1, "screen"},
        {"screens", "push switch switch_all restart", 2, "screen"},
    };
    lua_State *L = in->lua;
    tn_program *program = tn_lua_program(L);
    known function = in->registers[call.a];
    for (size_t i = 0; i < TN_COUNT_OF(uses); i++) {
        const char *name = text_argument(in, call, uses[i].place);
        if (!name || strcmp(function.library, uses[i].library) != 0 ||
            !is_among(uses[i].functions, function.name))
            continue;
        tn_script_mention mention = {uses[i].kind,
                                     tn_lua_keep_text(L, name),
                                     {tn_lua_keep_text(L, in->file), .line = (uint32_t)in->line}};
        if (!tn_array_reserve(program->allocator, &program->mentions, program->mentions.count + 1))
            tn_lua_out_of_memory(L);
        program->mentions.items[program->mentions.count++] = mention;
    }
}

// Offers the names of a type's events or timers. True if one of them is the one sought.
static bool offer_declared(const tn_lua_type *type, bool events, tn_suggestion *suggestion)
{
    for (int i = 0; events && i < type->info->event_count; i++)
        tn_suggest(suggestion, type->info->events[i].name);
    for (uint32_t i = 0; !events && i < type->timers.count; i++)
        tn_suggest(suggestion, type->timers.items[i].name);
    return events ? tn_type_event(type->info, suggestion->wrong) != NULL
                  : tn_lua_find_function(&type->timers, suggestion->wrong) != NULL;
}

// A derived type may declare the timer or the event, or a method that hides the built-in one.
static void check_method_call(const inspection *in, tn_lua_instruction call)
{
    const char *method = in->registers[call.a].name;
    bool raises = strcmp(method, "raise") == 0;
    tn_suggestion suggestion = {0};
    if (is_among("after every", method))
        suggestion.wrong = text_argument(in, call, 3);
    else if (raises || is_among("cancel time_left", method))
        suggestion.wrong = text_argument(in, call, 2);
    if (!suggestion.wrong)
        return;
    assert(in->self);
    tn_each (type, &tn_lua_program(in->lua)->declared)
        if (tn_type_is((*type)->info, &in->self->type) &&
            (tn_type_method((*type)->info, method) || offer_declared(*type, raises, &suggestion)))
            return;
    complain(in, "%s %s '%s'%s", in->self->type.name, raises ? "declares no event" : "has no timer",
             suggestion.wrong, suggestion.text);
}

static void inspect_code(inspection *in);

static void inspect_nested(const inspection *in, const tn_lua_code *code)
{
    lua_State *L = in->lua;
    luaL_checkstack(L, 8, NULL);
    inspection *inner = lua_newuserdatauv(L, sizeof *inner, 0);
    known *upvalues = lua_newuserdatauv(L, (size_t)code->upvalue_count * sizeof *upvalues, 0);
    for (int i = 0; i < code->upvalue_count; i++)
        upvalues[i] =
            code->upvalues[i].is_local ? (known){0} : in->upvalues[code->upvalues[i].index];
    *inner = (inspection){L, in->file, NULL, code, .upvalues = upvalues};
    inspect_code(inner);
    lua_pop(L, 2);
}

// Returns what it leaves in its register `a`.
static known inspect_instruction(const inspection *in, tn_lua_instruction i)
{
    const known *registers = in->registers;
    const char *const *constants = in->code->constants;
    switch (i.op) {
    // A closure may have changed a local since.
    case OP_MOVE: return registers[i.b].sort == TEXT ? (known){0} : registers[i.b];
    case OP_GETUPVAL: return in->upvalues[i.b];
    case OP_GETTABUP: return read_key(in, in->upvalues[i.b], constants[i.c]);
    case OP_LOADK: return (known){constants[i.b] ? TEXT : UNKNOWN, .name = constants[i.b]};
    case OP_GETFIELD: return read_key(in, registers[i.b], constants[i.c]);
    case OP_SELF: return read_method(in, registers[i.b], constants[i.c]);
    case OP_SETTABUP: write_key(in, in->upvalues[i.a], constants[i.b]); break;
    case OP_SETFIELD: write_key(in, registers[i.a], constants[i.b]); break;
    case OP_SETTABLE:
    case OP_SETI: write_key(in, registers[i.a], NULL); break;
    case OP_SETUPVAL:
        if (in->upvalues[i.b].outlives)
            complain(in,
                     "'%s' lives outside the function, so it cannot change; keep state in a field",
                     in->code->upvalues[i.b].name);
        break;
    case OP_CALL:
    case OP_TAILCALL:
        if (registers[i.a].sort == EDITOR && i.b != 1)
            write_key(in, registers[i.a + 1], NULL);
        else if (registers[i.a].sort == FUNCTION)
            note_mentions(in, i);
        else if (registers[i.a].sort == METHOD)
            check_method_call(in, i);
        break;
    default: break;
    }
    return (known){0};
}

static void inspect_code(inspection *in)
{
    const tn_lua_code *code = in->code;
    bool *is_target = lua_newuserdatauv(in->lua, (size_t)code->instruction_count, 0);
    memset(is_target, 0, (size_t)code->instruction_count);
    bool has_self = in->self && code->parameter_count > 0;
    for (int at = 0; at < code->instruction_count; at++) {
        tn_lua_instruction i = code->instructions[at];
        if (i.jump >= 0)
            is_target[i.jump] = true;
        has_self &= i.a != 0 || !tn_lua_writes_register(i.op);
    }
    for (int at = 0; at < code->instruction_count; at++) {
        tn_lua_instruction i = code->instructions[at];
        if (is_target[at])
            memset(in->registers, 0, sizeof in->registers);
        if (has_self)
            in->registers[0].sort = SELF;
        in->line = i.line;
        known result = inspect_instruction(in, i);
        if (tn_lua_writes_register(i.op)) {
            memset(&in->registers[i.a], 0, (size_t)(REGISTERS - i.a) * sizeof(known));
            in->registers[i.a] = result;
        }
    }
    lua_pop(in->lua, 1);
    for (int i = 0; i < code->nested_count; i++)
        inspect_nested(in, &code->nested[i]);
}

void tn_lua_inspect(lua_State *L, const tn_lua_type *self)
{
    if (lua_iscfunction(L, -1))
        return;
    luaL_checkstack(L, 16, NULL);
    int function = lua_gettop(L);
    const tn_lua_code *code = tn_lua_push_code(L);
    lua_pushglobaltable(L);
    known upvalues[REGISTERS] = {0};
    for (int i = 0; i < code->upvalue_count; i++) {
        const char *name = lua_getupvalue(L, function, i + 1);
        upvalues[i] = (known){lua_rawequal(L, -1, -2) ? GLOBALS
                              : lua_istable(L, -1)    ? KEPT
                                                      : UNKNOWN,
                              true, .name = name};
        lua_pop(L, 1);
    }
    lua_Debug source;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">S", &source);
    inspect_code(&(inspection){L, source.source + 1, self, code, .upvalues = upvalues});
    lua_settop(L, function);
}
