// `component "Name" { ... }`: turns a declaration into a tn_type.
#include "script/program.h"

// In the order of tn_phase. Lines are given before the world is drawn, so `draw` is a pre-render.
static const char *const phase_names[TN_PHASE_DRAW] = {
    "attach", "detach", "enable", "disable", "update", "moved", "changed", "commit", "draw"};

// Reads one entry of a section, whose value is at the top. `what` is "Class.name".
typedef void entry_reader(lua_State *L, tn_lua_type *type, const char *name, const char *what);

static void add_member(lua_State *L, tn_lua_type *type, tn_member member)
{
    if (!tn_array_push(type->program->allocator, &type->members, member))
        tn_lua_out_of_memory(L);
}

// Every kind is aligned to 4 bytes or fewer.
static uint32_t reserve(tn_lua_type *type, uint32_t size)
{
    uint32_t offset = size == 1 ? type->type.size : (type->type.size + 3) & ~3u;
    type->type.size = offset + size;
    return offset;
}

// Takes the function at the top. It replaces an inherited one of that name.
static tn_lua_function *set_function(lua_State *L, tn_lua_type *type, tn_lua_functions *functions,
                                     const char *name, const char *what)
{
    if (!lua_isfunction(L, -1))
        tn_lua_error(L, "%s must be a function, not %s", what, tn_lua_what_is(L, -1));
    const tn_lua_function *old = tn_lua_find_function(functions, name);
    if (!old &&
        !tn_array_push(type->program->allocator, functions, (tn_lua_function){.name = name}))
        tn_lua_out_of_memory(L);
    tn_lua_function *function =
        &functions->items[old ? old - functions->items : functions->count - 1];
    lua_pushvalue(L, -1);
    function->function = luaL_ref(L, LUA_REGISTRYINDEX);
    return function;
}

// Fields, needs and methods are all reached as `self.name`.
static void claim_name(lua_State *L, const tn_lua_type *type, const char *name, const char *what)
{
    if (tn_word_place("object name enabled", name, strlen(name)) >= 0)
        tn_lua_error(L, "%s: every component has a member of that name", what);
    tn_each (member, &type->members)
        if (member->kind >= TN_MEMBER_FIELD && member->kind <= TN_MEMBER_METHOD &&
            strcmp(member->as.field.name, name) == 0)
            tn_lua_error(L, "%s is declared twice", what);
}

static void add_field(lua_State *L, tn_lua_type *type, tn_field field)
{
    field.offset = reserve(type, tn_kind_size(field.kind));
    add_member(L, type, (tn_member){TN_MEMBER_FIELD, {.field = field}});
}

static void read_field(lua_State *L, tn_lua_type *type, const char *name, const char *what)
{
    claim_name(L, type, name, what);
    add_field(L, type, tn_lua_read_field(L, name, what));
}

static void read_need(lua_State *L, tn_lua_type *type, const char *name, const char *what)
{
    static const char *const keys[] = {"class", "ancestor", "object"}; // As in tn_need_kind.
    claim_name(L, type, name, what);
    tn_need need = {.name = name};
    int targets = 0;
    if (lua_type(L, -1) == LUA_TSTRING) {
        need.target = tn_lua_keep_text(L, tn_lua_check_text(L, -1));
        targets++;
    } else if (lua_istable(L, -1)) {
        tn_lua_check_keys(L, "class ancestor object named optional", what);
        for (int kind = 0; kind < 3; kind++) {
            const char *target = tn_lua_text_option(L, keys[kind], what);
            if (target)
                need = (tn_need){name, .kind = (tn_need_kind)kind, .target = target};
            targets += target != NULL;
        }
        need.named = tn_lua_text_option(L, "named", what);
        need.optional = tn_lua_flag_option(L, "optional", what);
    }
    if (targets != 1)
        tn_lua_error(
            L, "%s must be a class's name, or a table with one of 'class', 'ancestor' and 'object'",
            what);
    need.offset = reserve(type, need.kind == TN_NEED_OBJECT ? sizeof(tn_object) : sizeof(tn_ref));
    add_member(L, type, (tn_member){TN_MEMBER_NEED, {.need = need}});
}

// Only a field can say what its choices or its items are.
static tn_kind read_plain_kind(lua_State *L, const char *what)
{
    tn_kind kind = lua_isnil(L, -1) ? TN_KIND_NONE : tn_lua_read_kind(L, -1, what);
    if (kind == TN_KIND_ENUM || kind == TN_KIND_FLAGS || kind == TN_KIND_LIST)
        tn_lua_error(L, "%s: only a field can be of kind %s", what, tn_kind_name(kind));
    lua_pop(L, 1);
    return kind;
}

// The function at the top names them, and the list at `takes`, unless that is 0, has their kinds.
static void read_parameters(lua_State *L, int takes, tn_method *method, const char *what)
{
    int count = 0;
    for (const char *name; (name = lua_getlocal(L, NULL, count + 2)); count++) {
        if (count == TN_MAX_ARGUMENTS)
            tn_lua_error(L, "%s: a method has at most %d parameters after self", what,
                         TN_MAX_ARGUMENTS);
        tn_parameter *parameter = &method->parameters[count];
        *parameter = (tn_parameter){strcmp(name, "_") == 0 ? "unused" : tn_lua_keep_text(L, name),
                                    TN_KIND_FLOAT};
        if (takes) {
            lua_geti(L, takes, count + 1);
            parameter->kind = read_plain_kind(L, what);
        }
    }
    if (takes && luaL_len(L, takes) != count)
        tn_lua_error(L, "%s: its function has %d parameters after self, and 'takes' gives %d kinds",
                     what, count, (int)luaL_len(L, takes));
}

static void read_method(lua_State *L, tn_lua_type *type, const char *name, const char *what)
{
    claim_name(L, type, name, what);
    tn_method method = {.name = name, .function = (tn_function)tn_lua_call_method};
    int spec = lua_gettop(L), takes = 0;
    if (lua_istable(L, spec)) {
        tn_lua_check_keys(L, "call takes returns help", what);
        method.help = tn_lua_text_option(L, "help", what);
        lua_getfield(L, spec, "returns");
        method.returns = read_plain_kind(L, what);
        if (lua_getfield(L, spec, "takes") != LUA_TNIL)
            takes = lua_gettop(L);
        if (takes && !lua_istable(L, takes))
            tn_lua_error(L, "%s: 'takes' must be a list of kinds, as in { 'float' }", what);
        if (lua_getfield(L, spec, "call") == LUA_TNIL)
            tn_lua_error(L, "%s needs its function, as 'call'", what);
    }
    set_function(L, type, &type->methods, name, what)->typed = takes || method.returns;
    read_parameters(L, takes, &method, what);
    add_member(L, type, (tn_member){TN_MEMBER_METHOD, {.method = method}});
}

static void read_event(lua_State *L, tn_lua_type *type, const char *name, const char *what)
{
    tn_event_def event = {.name = name};
    if (lua_istable(L, -1)) {
        tn_lua_check_keys(L, "carries help", what);
        event.help = tn_lua_text_option(L, "help", what);
        lua_getfield(L, -1, "carries");
        event.carries = read_plain_kind(L, what);
    } else if (lua_type(L, -1) == LUA_TSTRING) {
        event.help = tn_lua_keep_text(L, tn_lua_check_text(L, -1));
    } else {
        tn_lua_error(L, "%s must be a help text or a table, not %s", what, tn_lua_what_is(L, -1));
    }
    add_member(L, type, (tn_member){TN_MEMBER_EVENT, {.event = event}});
}

static void read_handler(lua_State *L, tn_lua_type *type, const char *name, const char *what)
{
    if (tn_name_equal(name, "moved"))
        tn_lua_error(L, "%s: 'moved' is a callback, and goes beside 'update'", what);
    set_function(L, type, &type->handlers, name, what);
    add_member(
        L, type,
        (tn_member){TN_MEMBER_HANDLER, {.handler = {name, (tn_function)tn_lua_call_handler}}});
}

static void read_timer(lua_State *L, tn_lua_type *type, const char *name, const char *what)
{
    static const char *const parts[][2] = {
        {"left", "The time until that timer fires, in 36,000ths of a second."},
        {"period", "The time after which it fires again, likewise."}};
    bool inherited = tn_lua_find_function(&type->timers, name);
    tn_lua_function *timer = set_function(L, type, &type->timers, name, what);
    for (int i = 0; i < 2 && !inherited; i++) {
        const char *field = tn_lua_keep_text(L, lua_pushfstring(L, "%s_%s", name, parts[i][0]));
        add_field(L, type,
                  (tn_field){field, parts[i][1], .kind = TN_KIND_INT, .storage = TN_RUNTIME,
                             .max = HUGE_VAL});
        timer->offset = type->type.size - 2 * tn_kind_size(TN_KIND_INT);
    }
}

// Lua's tables have no order, so a section's entries are in that of their names.
static void read_section(lua_State *L, tn_lua_type *type, const char *section, entry_reader *read)
{
    int top = lua_gettop(L), table = top + 1, keys = top + 2;
    if (lua_getfield(L, top, section) != LUA_TNIL && !lua_istable(L, table))
        tn_lua_error(L, "%s: '%s' must be a table, not %s", type->type.name, section,
                     tn_lua_what_is(L, table));
    for (int count = lua_isnil(L, table) ? 0 : tn_lua_push_keys(L, table), i = 1; i <= count; i++) {
        if (lua_rawgeti(L, keys, i) != LUA_TSTRING)
            tn_lua_error(L, "%s: each entry of '%s' needs a name, as in { name = ... }",
                         type->type.name, section);
        const char *name = tn_lua_keep_text(L, tn_lua_check_text(L, -1));
        const char *what = lua_pushfstring(L, "%s.%s", type->type.name, name);
        lua_getfield(L, table, name);
        read(L, type, name, what);
        lua_settop(L, keys);
    }
    lua_settop(L, top);
}

static void inherit_functions(lua_State *L, tn_lua_functions *own, const tn_lua_functions *base)
{
    tn_each (function, base)
        if (!tn_array_push(tn_lua_program(L)->allocator, own, *function))
            tn_lua_out_of_memory(L);
}

static void read_base(lua_State *L, tn_lua_type *type)
{
    tn_program *program = type->program;
    const char *name = tn_lua_text_option(L, "extends", type->type.name);
    if (!name)
        return;
    const tn_type_info *info = tn_registry_find(program->registry, name);
    if (!info && !(info = tn_registry_find(tn_game_registry(program->game), name)))
        tn_lua_error(L, "%s extends '%s', which has not been declared before it", type->type.name,
                     name);
    tn_lua_settle_attempt(L, tn_register(program->registry, info->type, program->attempt));
    add_member(L, type, (tn_member){TN_MEMBER_BASE, {.base = info->type}});
    type->type.size = info->type->size;
    type->type.alignment = TN_MAX(type->type.alignment, info->type->alignment);
    const tn_lua_type *base = tn_lua_type_of(program, info->type);
    type->native = base ? base->native : tn_registry_info(program->registry, info->type);
    type->order = base ? base->order : info->callbacks[TN_PHASE_UPDATE].order;
    if (base) {
        memcpy(type->callbacks, base->callbacks, sizeof type->callbacks);
        inherit_functions(L, &type->methods, &base->methods);
        inherit_functions(L, &type->handlers, &base->handlers);
        inherit_functions(L, &type->timers, &base->timers);
    }
}

static int32_t whole_option(lua_State *L, const char *key, int32_t otherwise, const char *what)
{
    double number = tn_lua_number_option(L, key, otherwise, what);
    if (number != floor(number) || number < INT32_MIN || number > INT32_MAX)
        tn_lua_error(L, "%s: '%s' must be a whole number", what, key);
    return (int32_t)number;
}

static void read_callbacks(lua_State *L, tn_lua_type *type)
{
    type->order = whole_option(L, "order", type->order, type->type.name);
    for (tn_phase phase = 0; phase < TN_PHASE_DRAW; phase++) {
        int found = lua_getfield(L, -1, phase_names[phase]);
        if (found == LUA_TFUNCTION)
            type->callbacks[phase] = luaL_ref(L, LUA_REGISTRYINDEX);
        else if (found == LUA_TNIL)
            lua_pop(L, 1);
        else
            tn_lua_error(L, "%s.%s must be a function, not %s", type->type.name, phase_names[phase],
                         tn_lua_what_is(L, -1));
        if (!type->callbacks[phase] && (phase != TN_PHASE_UPDATE || !type->timers.count))
            continue;
        tn_callback callback = {.phase = phase, .function = tn_lua_callback(phase)};
        if (type->native)
            callback.order = type->native->callbacks[phase].order;
        if (phase == TN_PHASE_UPDATE)
            callback.order = type->order;
        add_member(L, type, (tn_member){TN_MEMBER_CALLBACK, {.callback = callback}});
    }
}

static void read_version(lua_State *L, tn_lua_type *type)
{
    const char *name = type->type.name;
    int32_t number = whole_option(L, "version", 0, name);
    tn_version version = {(uint32_t)number, .was = tn_lua_words_option(L, "was", name)};
    int found = lua_getfield(L, -1, "migrate");
    if (number < 0 || (found != LUA_TNIL && (found != LUA_TFUNCTION || !number)))
        tn_lua_error(L, "%s: 'version' counts from 1, and 'migrate' is a function that needs one",
                     name);
    if (found == LUA_TFUNCTION) {
        type->migrate = luaL_ref(L, LUA_REGISTRYINDEX);
        version.migrate = (tn_function)tn_lua_migrate;
    } else {
        lua_pop(L, 1);
    }
    if (number || version.was)
        add_member(L, type, (tn_member){TN_MEMBER_VERSION, {.version = version}});
}

static tn_lua_type *start_type(lua_State *L, const char *name)
{
    tn_program *program = tn_lua_program(L);
    tn_lua_type *type = tn_arena_alloc(&program->arena, sizeof *type);
    if (!type || !tn_array_push(program->allocator, &program->declared, type))
        tn_lua_out_of_memory(L);
    tn_lua_borrow(L, 4096);
    tn_location at = tn_lua_here(L);
    type->program = program;
    type->type =
        (tn_type){tn_lua_keep_text(L, name), .alignment = 4, .file = at.file, .line = at.line};
    return type;
}

static void finish_type(lua_State *L, tn_lua_type *type)
{
    tn_program *program = type->program;
    add_member(L, type, (tn_member){0});
    uint32_t alignment = type->type.alignment;
    type->type.size = (TN_MAX(type->type.size, 1) + alignment - 1) / alignment * alignment;
    type->type.members = type->members.items;
    if (!tn_array_reserve(program->allocator, &program->types, program->types.count + 2))
        tn_lua_out_of_memory(L);
    if (!tn_register(program->registry, &type->type, program->diagnostics))
        return;
    type->info = tn_registry_info(program->registry, &type->type);
    program->types.items[program->types.count++] = &type->type;
    program->types.items[program->types.count] = NULL;
}

static void require_loading(lua_State *L)
{
    if (tn_lua_program(L)->frozen)
        tn_lua_error(L, "components are declared only while scripts load");
}

// Its upvalue is the type.
static int declare_body(lua_State *L)
{
    require_loading(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    tn_lua_type *type = lua_touserdata(L, lua_upvalueindex(1));
    const char *name = type->type.name;
    if (type->has_body)
        tn_lua_error(L, "%s is declared twice", name);
    type->has_body = true;
    tn_lua_check_keys(
        L,
        "help extends was version migrate order fields needs methods events on timers attach detach "
        "enable disable update moved changed commit draw",
        name);
    type->type.help = tn_lua_text_option(L, "help", name);
    type->type.help = type->type.help ? type->type.help : "";
    read_base(L, type);
    read_section(L, type, "fields", read_field);
    read_section(L, type, "timers", read_timer);
    read_section(L, type, "needs", read_need);
    read_section(L, type, "methods", read_method);
    read_section(L, type, "events", read_event);
    read_section(L, type, "on", read_handler);
    read_callbacks(L, type);
    read_version(L, type);
    finish_type(L, type);
    return 0;
}

int tn_lua_declare(lua_State *L)
{
    require_loading(L);
    bool has_body = lua_gettop(L) > 1;
    lua_pushlightuserdata(L, start_type(L, tn_lua_check_text(L, 1)));
    lua_pushcclosure(L, declare_body, 1);
    if (has_body) {
        lua_pushvalue(L, 2);
        lua_call(L, 1, 0);
    }
    return !has_body;
}

static bool offer_events(const tn_registry *registry, tn_suggestion *suggestion)
{
    for (int id = 0; id < tn_registry_count(registry); id++) {
        const tn_type_info *info = tn_registry_at(registry, id);
        if (tn_type_event(info, suggestion->wrong))
            return true;
        for (int i = 0; i < info->event_count; i++)
            tn_suggest(suggestion, info->events[i].name);
    }
    return false;
}

void tn_lua_check_declaration(const tn_lua_type *type)
{
    const tn_program *program = type->program;
    tn_location at = {type->type.file, .line = type->type.line};
    if (!type->has_body)
        tn_error(program->diagnostics, at, "script",
                 "%s has no table; write component '%s' { ... }", type->type.name, type->type.name);
    tn_each (member, &type->members) {
        if (member->kind != TN_MEMBER_HANDLER)
            continue;
        tn_suggestion suggestion = {.wrong = member->as.handler.event};
        if (!offer_events(program->registry, &suggestion) &&
            !offer_events(tn_game_registry(program->game), &suggestion))
            tn_error(program->diagnostics, at, "script",
                     "%s handles '%s', which no component raises%s", type->type.name,
                     suggestion.wrong, suggestion.text);
    }
}
