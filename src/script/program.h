// What a game's scripts compile to, and what the files of this layer share.
//
// Once its files have run, everything that a function can reach is frozen, so no Lua value outlives
// the callback that made it. That is why snapshots, saves and reloads know nothing of Lua, and why
// an object can be a mere index into a table that each callback starts afresh.
//
// A function that takes a lua_State may raise an error, and so must own no C memory.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"
#include "base/name.h"
#include "script/script.h"

#include <tenon/component.h>

#include <lauxlib.h>
#include <locale.h>
#include <string.h>

_Static_assert(LUA_VERSION_NUM == 505, "Tenon needs Lua 5.5");

typedef struct tn_lua_kernel tn_lua_kernel;

// A Lua function under a name. `function` is a reference in Lua's registry.
typedef struct tn_lua_function {
    const char *name;
    int function;
    uint32_t offset; // A timer's two fields.
    bool typed;      // A method whose declaration gives kinds.
} tn_lua_function;

typedef tn_array(tn_lua_function) tn_lua_functions;

// A component type. Its functions include those that it inherits.
typedef struct tn_lua_type {
    tn_type type;
    tn_program *program;
    const tn_type_info *info;   // In the program's own registry.
    const tn_type_info *native; // The nearest base that is written in C, if any.
    tn_array(tn_member) members;
    int order;
    int migrate; // A reference, or 0.
    bool has_body;
    int callbacks[TN_PHASE_COUNT]; // References, or 0.
    tn_lua_functions methods, handlers, timers;
    tn_lua_kernel *kernel; // Runs `update`, if that is only arithmetic on its own fields.
} tn_lua_type;

// The callback or method that is running.
typedef struct tn_lua_call {
    const tn_lua_type *type;
    const tn_tick *tick;
    tn_ref self;
    int function; // A reference.
    bool drawing;
} tn_lua_call;

typedef enum tn_lua_sort { TN_LUA_OBJECT, TN_LUA_COMPONENT, TN_LUA_VIEW } tn_lua_sort;

// What a light userdata stands for. A view is a component's list or flags.
typedef struct tn_lua_handle {
    tn_lua_sort sort;
    tn_world *world;
    tn_ref ref;
    const tn_type_info *info; // NULL for an object, and for a component that is gone.
    char *data;
    const tn_field *field;
} tn_lua_handle;

// A member that every object or every component has. Each function finds the handle at index 1,
// and `set` the value at 3.
typedef struct tn_lua_builtin {
    const char *name;
    lua_CFunction get, set, call;
} tn_lua_builtin;

typedef enum tn_lua_role {
    TN_LUA_FIELD,
    TN_LUA_NEED,
    TN_LUA_METHOD,
    TN_LUA_FUNCTION, // A script's method with no kinds, which scripts call directly.
    TN_LUA_BUILTIN,
    TN_LUA_CLASS,
} tn_lua_role;

// What a name means on a type, or with a NULL type on an object.
typedef struct tn_lua_member {
    const tn_type *type;
    const char *name; // Lua's own copy, which is the same for equal names.
    tn_lua_role role;
    int index; // Into the type's fields or needs, or a reference to a function.
    const void *target;
} tn_lua_member;

enum { TN_LUA_CACHED_MEMBERS = 512, TN_LUA_FAULT_DEPTH = 8 };

// An error on its way out.
typedef struct tn_lua_fault {
    char message[1024];
    tn_location places[TN_LUA_FAULT_DEPTH]; // Where it was raised, then the callers.
    int place_count;
    bool fatal;     // pcall does not catch it.
    bool exhausted; // It is about a limit.
} tn_lua_fault;

typedef struct tn_lua_failure {
    const tn_lua_type *type;
    const tn_world *world;
    uint64_t tick;
    uint32_t index;
    tn_phase phase;
} tn_lua_failure;

struct tn_program {
    lua_State *lua;
    tn_game *game;
    const tn_allocator *allocator;
    tn_arena arena;
    locale_t locale;
    tn_registry *registry; // Checks and flattens the types before the game has them.
    tn_array(const tn_type *) types;
    tn_array(tn_lua_type *) declared; // Also the faulty ones.
    tn_array(const char *) files;
    tn_array(tn_script_mention) mentions;

    bool frozen;
    bool has_open_metatables;
    tn_diagnostics *diagnostics; // The compiler's, and then the game's.
    tn_diagnostics *attempt;     // For engine calls whose errors become Lua's.
    tn_text text;

    const tn_lua_call *call; // NULL while it compiles or migrates.
    tn_array(tn_lua_handle) handles;
    tn_index handle_index;
    tn_lua_member members[TN_LUA_CACHED_MEMBERS];

    size_t memory, borrowed;
    uint64_t births, steps, next_clock_check;
    int64_t deadline;
    tn_lua_fault fault;
    tn_lua_failure failed, stuck; // The last of a phase, and of a handler that passed a limit.
};

// Tables in Lua's registry.
typedef enum tn_lua_store {
    TN_LUA_MODULES = LUA_RIDX_LAST + 1, // By path: what the file returned.
    TN_LUA_CONTENTS,                    // By frozen table: the table that holds its contents.
    TN_LUA_FRONTS,                      // By real metatable: the one that scripts see, or false.
    TN_LUA_NAMES,                       // Keeps the names of cached members alive.
    TN_LUA_METHODS,                     // By name: the closure that calls it.
    TN_LUA_VECTORS,                     // The metatable of vectors and colours.
    TN_LUA_OPEN,                        // By metatable that can still change: true.
    TN_LUA_STORE_END,
} tn_lua_store;

static inline tn_program *tn_lua_program(lua_State *L)
{
    return *(tn_program **)lua_getextraspace(L);
}

static inline void tn_lua_push_ref(lua_State *L, int reference)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
}

// program.c

int tn_lua_require(lua_State *L);
// The path of a file that the running script names. None is an error.
const char *tn_lua_find_file(lua_State *L, const char *kind, const char *name);
// Passes on the warnings in `attempt`, and unless `ok`, raises its error.
void tn_lua_settle_attempt(lua_State *L, bool ok);

// errors.c

_Noreturn void tn_lua_error(lua_State *L, const char *format, ...) TN_PRINTF(2, 3);
// The same, but pcall cannot catch it.
_Noreturn void tn_lua_abort(lua_State *L, const char *format, ...) TN_PRINTF(2, 3);
// Unless `ok`, aborts for an engine call that has reported why it failed.
void tn_lua_insist(lua_State *L, bool ok, const char *what);
// The line of the innermost script.
tn_location tn_lua_here(lua_State *L);
// Runs `body` with `context` as a light userdata, and reports its error. `call` is NULL while
// compiling; `fallback` is the place of an error that has none.
bool tn_lua_protect(tn_program *program, const tn_lua_call *call, tn_location fallback,
                    lua_CFunction body, void *context);
int tn_lua_pcall(lua_State *L);
int tn_lua_xpcall(lua_State *L);
// The running call. While compiling that is an error, and for the second, while drawing too.
const tn_lua_call *tn_lua_running(lua_State *L);
const tn_lua_call *tn_lua_changing(lua_State *L);

// hints.c

// What to add to one of Lua's own messages, where a common slip causes it. Otherwise "".
const char *tn_lua_hint(const char *message);

// limits.c

lua_State *tn_lua_new_state(tn_program *program);
// Gives the next callback its full allowance.
static inline void tn_lua_start_meter(tn_program *program)
{
    program->steps = program->next_clock_check = 0;
    program->borrowed = 0;
}
void tn_lua_count_steps(lua_State *L, bool on);
// These count work done, and memory taken, outside Lua's interpreter.
void tn_lua_spend(lua_State *L, double steps);
void tn_lua_borrow(lua_State *L, size_t bytes);
void tn_lua_require_room(lua_State *L, double bytes);
// As lua_geti, for a long loop whose steps are paid for: it also minds the time.
void tn_lua_push_item(lua_State *L, int list, lua_Integer place);
// Aborts for a limit that has been passed.
_Noreturn void tn_lua_exhaust(lua_State *L, const char *message);
_Noreturn void tn_lua_out_of_memory(lua_State *L);
// Counts up as tables and Lua functions are made.
uint64_t tn_lua_birth(lua_State *L, int index);

// library.c, order.c, tables.c and patterns.c

// Makes the globals.
void tn_lua_open_library(lua_State *L);
// As luaL_tolstring, but never with an address.
const char *tn_lua_push_text(lua_State *L, int index);
// The `..` of vectors, objects and components.
int tn_lua_concatenate(lua_State *L);
// Pushes a list of a table's keys, in their order, and returns its length.
int tn_lua_push_keys(lua_State *L, int table);
int tn_lua_next(lua_State *L);
int tn_lua_pairs(lua_State *L);
extern const luaL_Reg tn_lua_table[]; // Up to one that has no name.
// Spends what matching the pattern at index 2 in the string at 1 will cost: once, or throughout.
// With `anchors`, a leading '^' holds it to the start.
void tn_lua_spend_match(lua_State *L, lua_Integer start, bool throughout, bool anchors);

// freeze.c

// Makes the table at the top read-only. `refuse` is its __newindex.
void tn_lua_freeze_table(lua_State *L, lua_CFunction refuse);
// Freezes and inspects all that the types' functions can reach.
void tn_lua_freeze_program(lua_State *L);
// Pushes the table that really holds a table's contents, and tells whether that is frozen.
bool tn_lua_push_contents(lua_State *L, int table);
int tn_lua_refuse_change(lua_State *L);
int tn_lua_get_metatable(lua_State *L);
int tn_lua_set_metatable(lua_State *L);
// Refuses what has been added to a metatable since it was set, and forgets them all.
int tn_lua_review_metatables(lua_State *L);

// inspect.c

// Reports what the function at the top would do wrong. Its first parameter is a component of
// `self`, unless that is NULL.
void tn_lua_inspect(lua_State *L, const tn_lua_type *self);
// Offers each global's name.
void tn_lua_suggest_global(lua_State *L, tn_suggestion *suggestion);

// kernel.c

void tn_lua_build_kernel(lua_State *L, tn_lua_type *type);
// Returns how many it updated. It stops short of a fault, for the usual way to report.
int tn_lua_run_kernel(const tn_lua_type *type, char *run, int count, const tn_tick *tick);

// declare.c and declare_field.c

int tn_lua_declare(lua_State *L);
// Once all types are declared: reports a missing table, and handlers of unknown events.
void tn_lua_check_declaration(const tn_lua_type *type);
// Reads the declaration at the top. `what` names it in errors. The offset is left to the caller.
tn_field tn_lua_read_field(lua_State *L, const char *name, const char *what);
tn_kind tn_lua_read_kind(lua_State *L, int index, const char *what);
// For the table at the top: refuses keys that are not among `words`, and reads one of its options.
// One that is absent gives NULL or false. The program owns the text.
void tn_lua_check_keys(lua_State *L, const char *words, const char *what);
const char *tn_lua_text_option(lua_State *L, const char *key, const char *what);
bool tn_lua_flag_option(lua_State *L, const char *key, const char *what);
double tn_lua_number_option(lua_State *L, const char *key, double otherwise, const char *what);
// Names between spaces, which may also be given as a list.
const char *tn_lua_words_option(lua_State *L, const char *key, const char *what);
// A copy that the program owns.
const char *tn_lua_keep_text(lua_State *L, const char *text);

// callbacks.c, migrate.c and timers.c

void tn_lua_migrate(void *self, tn_migration *old);
// The C function of every script's callback for that phase.
tn_function tn_lua_callback(tn_phase phase);
// Takes the place of that for an update that has a kernel.
void tn_lua_update_run(void *run, int count, const tn_tick *tick);
void tn_lua_call_method(void *self, tn_call *method);
void tn_lua_call_handler(void *self, const tn_tick *tick, const tn_event *event);
const tn_lua_function *tn_lua_find_function(const tn_lua_functions *functions, const char *name);
// NULL for a type that is not this program's.
const tn_lua_type *tn_lua_type_of(const tn_program *program, const tn_type *type);
bool tn_lua_has_running_timer(const tn_lua_type *type, const char *data);
// Counts a tick on the timers of the component at the top, and calls those that are due.
void tn_lua_run_timers(lua_State *L, const tn_lua_type *type, float dt);
int tn_lua_after(lua_State *L);
int tn_lua_every(lua_State *L);
int tn_lua_cancel(lua_State *L);
int tn_lua_time_left(lua_State *L);

// handles.c

void tn_lua_open_handles(lua_State *L);
// Forgets all handles, and pushes the first of the next callback.
void tn_lua_push_self(lua_State *L, tn_world *world, tn_ref ref, const tn_type_info *info,
                      void *data);
// These push nil for the null handle.
void tn_lua_push_object(lua_State *L, tn_world *world, tn_object object);
void tn_lua_push_component(lua_State *L, tn_world *world, tn_ref ref);
void tn_lua_push_view(lua_State *L, const tn_lua_handle *component, const tn_field *field);
// NULL for any other value. The result holds until the next handle is pushed.
const tn_lua_handle *tn_lua_to_handle(lua_State *L, int index);
// A live handle of that sort, or an error.
tn_lua_handle tn_lua_check_handle(lua_State *L, int index, tn_lua_sort sort);
// An object of `world` that exists, or for nil the null one.
tn_object tn_lua_check_object(lua_State *L, int index, const tn_world *world);
// Writes "object 'door'" or "Health on object 'door'".
void tn_lua_describe(const tn_lua_handle *handle, char *text, size_t size);
const tn_lua_builtin *tn_lua_find_builtin(const tn_lua_builtin *builtins, const char *name);
// "a number", "a vec3", "an object" and so on, for messages.
const char *tn_lua_what_is(lua_State *L, int index);

// object.c, component.c and view.c. The arrays end with one that has no name.

extern const tn_lua_builtin tn_lua_object_builtins[], tn_lua_component_builtins[];
// The class that the string at `index` names. None is an error.
const tn_type *tn_lua_check_class(lua_State *L, int index);
// A script's name for a member must be exact. False if the type has none such.
bool tn_lua_find_member(const tn_program *program, const tn_type_info *info, const char *name,
                        tn_lua_member *member);
void tn_lua_suggest_member(const tn_program *program, const tn_type_info *info,
                           tn_suggestion *suggestion);
void tn_lua_push_need(lua_State *L, const tn_lua_handle *component, const tn_need *need);
// Calls the method that its upvalue names.
int tn_lua_invoke(lua_State *L);
int tn_lua_view_index(lua_State *L, const tn_lua_handle *view);
int tn_lua_view_assign(lua_State *L, const tn_lua_handle *view);
int tn_lua_view_length(const tn_lua_handle *view);
// Pushes a plain table with the view's items, or with the names of the flags that are set.
void tn_lua_push_view_copy(lua_State *L, const tn_lua_handle *handle);

// values.c

// `field` gives the choices and the range; `kind` is its own or its items'.
void tn_lua_push_value(lua_State *L, tn_world *world, const tn_field *field, tn_kind kind,
                       const void *bytes);
// Converts and checks a value. Errors call it "owner.name", with the field's name.
tn_value tn_lua_check_value(lua_State *L, int index, tn_world *world, const char *owner,
                            const tn_field *field, tn_kind kind);
void tn_lua_push_field(lua_State *L, const tn_lua_handle *component, const tn_field *field);
void tn_lua_store_field(lua_State *L, const tn_lua_handle *component, const tn_field *field,
                        int index);
// Writes bytes that have been checked, and marks the field if they differ.
void tn_lua_store_bytes(lua_State *L, const tn_lua_handle *component, const tn_field *field,
                        const void *bytes);
// A string that holds no zero byte.
const char *tn_lua_check_text(lua_State *L, int index);

// vectors.c

// A vec2, a vec3 or a colour. It never changes.
typedef struct tn_lua_vector {
    tn_kind kind;
    float at[4];
} tn_lua_vector;

// Adds `vec2`, `vec3` and `color` to the table at the top.
void tn_lua_open_vectors(lua_State *L);
void tn_lua_push_vector(lua_State *L, tn_kind kind, const void *numbers);
void tn_lua_push_vec3(lua_State *L, tn_vec3 vector);
// NULL for any other value.
const tn_lua_vector *tn_lua_to_vector(lua_State *L, int index);
// A finite vec3, or a vec2 with z taken as 0.
tn_vec3 tn_lua_check_vec3(lua_State *L, int index);

// pixels.c

int tn_lua_pixel_ray(lua_State *L);
int tn_lua_to_pixel(lua_State *L);

// world.c, input.c and game.c. The arrays end with one that has no name.

extern const luaL_Reg tn_lua_world[], tn_lua_input[], tn_lua_screens[], tn_lua_game[];
// The name of a screen that is declared. Any other is an error.
const char *tn_lua_check_screen(lua_State *L, int index);
