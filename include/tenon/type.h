// How a component is described. Files, the checker, the dump and the reference all read this.
//
//     typedef struct {
//         float rate;
//         tn_ref health;
//     } Poison;
//
//     static void poison_update(Poison *self, const tn_tick *tick) { ... }
//
//     TN_COMPONENT(Poison, "Drains its object's health.",
//         TN_FIELD(rate, "Points lost each second.", .initial = 2, .min = 0),
//         TN_NEEDS(health, Health),
//         TN_UPDATE(poison_update));
//
// Each macro expands to one of the plain structs below, which can also be filled in by hand or at
// run time. Arguments after the help text are designated initialisers of that struct.
#pragma once

#include <tenon/value.h>

#include <stddef.h>

TN_API_BEGIN

typedef struct tn_type tn_type;
typedef struct tn_tick tn_tick;
typedef struct tn_event tn_event;
typedef struct tn_call tn_call;
typedef struct tn_migration tn_migration;

#define TN_MAX_FIELDS 128
#define TN_MAX_ARGUMENTS 4
#define TN_MAX_WITH 4

typedef enum tn_storage {
    TN_SAVED,   // Written in game files.
    TN_RUNTIME, // Part of the game's state, but never written in game files.
    TN_DERIVED, // Rebuilt on attach. A struct member that is not described is the same, but hidden.
} tn_storage;

typedef struct tn_field {
    const char *name, *help;
    uint32_t offset;
    tn_kind kind;
    tn_kind item; // The kind of a list's items.
    tn_storage storage;
    double initial; // The default of a number, a bool, an enum, or every axis of a vector.
    const char *initial_text; // The default of any kind, as a game file would write it.
    // A float that starts as this other float field, unless it is written.
    const char *initial_from;
    double min, max;     // The range of a number or of each axis. Both 0: no range.
    const char *unit;    // Such as "m/s".
    const char *was;     // Former names, between spaces.
    const char *choices; // The names of an enum's values or of flags, in order, between spaces.
    const char *asset;   // What an asset is: "model", "texture", "audio" and so on.
    bool uniform;        // One number sets all axes, as for a scale.
    bool places_object;  // In a game file this vec3 sets the object's own position instead.
    // For a stock field that came after its class's release: what it is called in a derived class
    // that has a member of its name.
    const char *spare_name_;
} tn_field;

typedef enum tn_need_kind {
    TN_NEED_SIBLING,  // tn_ref: a component of the same object.
    TN_NEED_ANCESTOR, // tn_ref: a component of the nearest object above that has one.
    TN_NEED_OBJECT,   // tn_object: the object that tn_find gives for `target`.
    TN_NEED_SERVICE,  // tn_service
    TN_NEED_WITH,     // No member: a sibling whose data comes with each run. See tn_with.
} tn_need_kind;

typedef struct tn_need {
    const char *name; // The member that receives it.
    uint32_t offset;
    tn_need_kind kind;
    const char *target; // The name of a type or an interface, an object, or a service.
    const char *named;  // Only a component of this name will do.
    bool optional;      // The member is null while there is none.
    bool several; // It uses all that match, so they are no ambiguity. The member is the first.
} tn_need;

// Callbacks are stored as this type, and called as the type that their macro checks.
typedef void (*tn_function)(void);

typedef struct tn_parameter {
    const char *name;
    tn_kind kind;
} tn_parameter;

typedef struct tn_method {
    const char *name, *help;
    tn_function function; // void (T *self, tn_call *call)
    tn_parameter parameters[TN_MAX_ARGUMENTS];
    tn_kind returns;
} tn_method;

typedef struct tn_event_def {
    const char *name, *help;
    tn_kind carries; // The kind of the event's value.
} tn_event_def;

typedef struct tn_handler {
    const char *event;
    tn_function function; // void (T *self, const tn_tick *tick, const tn_event *event)
} tn_handler;

typedef enum tn_phase {
    TN_PHASE_ATTACH,
    TN_PHASE_DETACH,
    TN_PHASE_ENABLE,
    TN_PHASE_DISABLE,
    TN_PHASE_UPDATE,
    TN_PHASE_MOVED,   // At commit, for components whose object moved in the world.
    TN_PHASE_CHANGED, // At commit, for components that are marked changed, enabled or not.
    TN_PHASE_COMMIT,
    TN_PHASE_PRE_RENDER,
    TN_PHASE_DRAW,
    TN_PHASE_COUNT,
} tn_phase;

// What a draw pass draws. A game's own render types start at TN_RENDER_USER.
enum { TN_RENDER_3D = 1, TN_RENDER_2D = 2, TN_RENDER_UI = 4, TN_RENDER_USER = 0x100 };
#define TN_RENDER_ALL UINT32_MAX

typedef struct tn_callback {
    tn_phase phase;
    // void (T *self, const tn_tick *tick), or if `takes_run`,
    // void (T *run, int count, const tn_tick *tick)
    tn_function function;
    bool takes_run;
    int order; // Lower runs first. Equal orders run as their types were registered.
    // An update that touches only its own object, and so may use threads. It may move, mark, raise,
    // enable, remove and destroy. Creating, adding, reparenting and random numbers are errors.
    bool parallel;
    uint32_t render_types; // A draw runs in passes that share a bit with this. 0: in every pass.
} tn_callback;

typedef struct tn_provision {
    const tn_type *interface;
    const void *functions; // A constant struct of the interface's functions.
    bool fallback;         // Meets a need only where no other component does.
} tn_provision;

// How a type's saves outlive changes that field names alone do not cover. See save.h.
typedef struct tn_version {
    uint32_t number;     // A type that gives none is at 0.
    tn_function migrate; // void (T *self, tn_migration *old), for a save of a lower number.
    const char *was;     // Former names of the type, between spaces.
} tn_version;

typedef enum tn_member_kind {
    TN_MEMBER_END,
    TN_MEMBER_FIELD,
    TN_MEMBER_NEED,
    TN_MEMBER_METHOD,
    TN_MEMBER_EVENT,
    TN_MEMBER_HANDLER,
    TN_MEMBER_CALLBACK,
    TN_MEMBER_PROVISION,
    TN_MEMBER_BASE,
    TN_MEMBER_VERSION,
} tn_member_kind;

typedef struct tn_member {
    tn_member_kind kind;
    union {
        tn_field field;
        tn_need need;
        tn_method method;
        tn_event_def event;
        tn_handler handler;
        tn_callback callback;
        tn_provision provision;
        const tn_type *base;
        tn_version version;
    } as;
} tn_member;

// A component type or an interface. Its address is its identity, so it must outlive its registry.
struct tn_type {
    const char *name, *help;
    uint32_t size, alignment;
    bool is_interface;
    // The members, up to a TN_MEMBER_END: either an array, or a function that returns one.
    const tn_member *members;
    const tn_member *(*describe)(void);
    const char *file; // Where it is declared, for messages.
    uint32_t line;
};

// The description of struct T, and its declaration for a header.
#define TN_TYPE(T) (&tn_type_of_##T)
#define TN_DECLARE(T) extern const tn_type tn_type_of_##T

// Describes struct T: its help text, then its members. The members are listed inside a function
// so that they can refer to the struct as tn_self.
#define TN_COMPONENT(T, ...) TN_COMPONENT_NAMED(T, #T, __VA_ARGS__)
#define TN_COMPONENT_NAMED(T, class_name, ...) TN_COMPONENT_(T, class_name, __VA_ARGS__, {0})

// Describes an interface whose functions are struct T.
#define TN_INTERFACE(T, class_name, help_text)            \
    const tn_type tn_type_of_##T = {.name = class_name,   \
                                    .help = help_text,    \
                                    .is_interface = true, \
                                    .file = __FILE__,     \
                                    .line = __LINE__}

// A field: its member, its help text, then options of tn_field. The kind follows from the member.
#define TN_FIELD(member, ...) \
    TN_FIELD_(member, TN_KIND_OF_(TN_MEMBER_(member)), .help = __VA_ARGS__)
#define TN_ENUM(member, names, ...) \
    TN_FIELD_(member, TN_SIZED_(member, TN_KIND_ENUM), .choices = names, .help = __VA_ARGS__)
#define TN_FLAGS(member, names, ...) \
    TN_FIELD_(member, TN_SIZED_(member, TN_KIND_FLAGS), .choices = names, .help = __VA_ARGS__)
#define TN_LIST(member, item_kind, ...)                                                       \
    TN_FIELD_(member, _Generic(TN_MEMBER_(member), tn_list: TN_KIND_LIST), .item = item_kind, \
              .help = __VA_ARGS__)

// A need: its member, the class that it asks for, then options of tn_need.
#define TN_NEEDS(member, ...) TN_NEED_(member, tn_ref, TN_NEED_SIBLING, __VA_ARGS__, )
#define TN_NEEDS_ANCESTOR(member, ...) TN_NEED_(member, tn_ref, TN_NEED_ANCESTOR, __VA_ARGS__, )
#define TN_NEEDS_OBJECT(member, ...) TN_NEED_(member, tn_object, TN_NEED_OBJECT, __VA_ARGS__, )
#define TN_NEEDS_SERVICE(member, ...) TN_NEED_(member, tn_service, TN_NEED_SERVICE, __VA_ARGS__, )
#define TN_WITH(class_name)                                                             \
    {                                                                                   \
        TN_MEMBER_NEED,                                                                 \
        {                                                                               \
            .need = {.name = #class_name, .kind = TN_NEED_WITH, .target = #class_name } \
        }                                                                               \
    }

// The struct's first member must be a Base. Its fields, needs, methods, events, interfaces and
// callbacks are inherited; a method or a callback of the derived type replaces the base's.
#define TN_EXTENDS(Base)          \
    {                             \
        TN_MEMBER_BASE,           \
        {                         \
            .base = TN_TYPE(Base) \
        }                         \
    }
// An interface, a pointer to its functions, then options of tn_provision.
#define TN_PROVIDES(...) TN_PROVISION_(__VA_ARGS__, )

// The type's version number, then TN_MIGRATE(function) or options of tn_version. It is not
// inherited.
#define TN_VERSION(...)                         \
    {                                           \
        TN_MEMBER_VERSION,                      \
        {                                       \
            .version = {.number = __VA_ARGS__ } \
        }                                       \
    }
#define TN_MIGRATE(fn) .migrate = _Generic(fn, void (*)(tn_self *, tn_migration *): (tn_function)fn)

#define TN_METHOD(method_name, fn, ...)                                                    \
    {                                                                                      \
        TN_MEMBER_METHOD,                                                                  \
        {                                                                                  \
            .method = {                                                                    \
                .name = #method_name,                                                      \
                .function = _Generic(fn, void (*)(tn_self *, tn_call *): (tn_function)fn), \
                .help = __VA_ARGS__                                                        \
            }                                                                              \
        }                                                                                  \
    }
#define TN_EVENT(event_name, ...)                                \
    {                                                            \
        TN_MEMBER_EVENT,                                         \
        {                                                        \
            .event = {.name = #event_name, .help = __VA_ARGS__ } \
        }                                                        \
    }
// Calls `fn` when a component of the same object raises that event.
#define TN_ON(event_name, fn)                                                                \
    {                                                                                        \
        TN_MEMBER_HANDLER,                                                                   \
        {                                                                                    \
            .handler = {                                                                     \
                #event_name,                                                                 \
                _Generic(fn,                                                                 \
                    void (*)(tn_self *, const tn_tick *, const tn_event *): (tn_function)fn) \
            }                                                                                \
        }                                                                                    \
    }

// A callback: its function in either form, then options of tn_callback.
#define TN_ATTACH(...) TN_CALLBACK_(TN_PHASE_ATTACH, __VA_ARGS__, )
#define TN_DETACH(...) TN_CALLBACK_(TN_PHASE_DETACH, __VA_ARGS__, )
#define TN_ENABLE(...) TN_CALLBACK_(TN_PHASE_ENABLE, __VA_ARGS__, )
#define TN_DISABLE(...) TN_CALLBACK_(TN_PHASE_DISABLE, __VA_ARGS__, )
#define TN_UPDATE(...) TN_CALLBACK_(TN_PHASE_UPDATE, __VA_ARGS__, )
#define TN_MOVED(...) TN_CALLBACK_(TN_PHASE_MOVED, __VA_ARGS__, )
#define TN_CHANGED(...) TN_CALLBACK_(TN_PHASE_CHANGED, __VA_ARGS__, )
#define TN_COMMIT(...) TN_CALLBACK_(TN_PHASE_COMMIT, __VA_ARGS__, )
#define TN_PRE_RENDER(...) TN_CALLBACK_(TN_PHASE_PRE_RENDER, __VA_ARGS__, )
#define TN_DRAW(...) TN_CALLBACK_(TN_PHASE_DRAW, __VA_ARGS__, )

// The rest serves the macros above.

// clang-format off
#define TN_COMPONENT_(T, class_name, help_text, ...)                                          \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Woverride-init\"")      \
    static const tn_member *T##_describe(void)                                                \
    {                                                                                         \
        typedef T tn_self;                                                                    \
        static const tn_member members[] = {__VA_ARGS__};                                     \
        return (void)sizeof(tn_self), members;                                                \
    }                                                                                         \
    _Pragma("GCC diagnostic pop")                                                             \
    const tn_type tn_type_of_##T = {.name = class_name, .help = help_text, .size = sizeof(T),       \
        .alignment = _Alignof(T), .describe = T##_describe, .file = __FILE__, .line = __LINE__}

#define TN_MEMBER_(member) (((tn_self *)0)->member)
#define TN_SIZED_(member, kind) (sizeof TN_MEMBER_(member) == 4 ? kind : TN_KIND_NONE)
#define TN_KIND_OF_(value) _Generic(value,                                                    \
    bool: TN_KIND_BOOL, int32_t: TN_KIND_INT, float: TN_KIND_FLOAT, tn_vec2: TN_KIND_VEC2,    \
    tn_vec3: TN_KIND_VEC3, tn_euler: TN_KIND_ROTATION, tn_color: TN_KIND_COLOR,               \
    tn_string: TN_KIND_STRING, tn_asset: TN_KIND_ASSET, tn_type_name: TN_KIND_TYPE_NAME,      \
    tn_object: TN_KIND_OBJECT)
#define TN_FIELD_(member, field_kind, ...)                                                    \
    {TN_MEMBER_FIELD, {.field = {.name = #member, .offset = offsetof(tn_self, member),        \
        .kind = field_kind, .min = -HUGE_VAL, .max = HUGE_VAL, __VA_ARGS__}}}
#define TN_NEED_(member, Handle, need_kind, target_name, ...)                                 \
    {TN_MEMBER_NEED, {.need = {.name = #member, .offset = offsetof(tn_self, member),          \
        .kind = _Generic(TN_MEMBER_(member), Handle: need_kind), .target = #target_name,      \
        __VA_ARGS__}}}
#define TN_PROVISION_(Interface, table, ...)                                                  \
    {TN_MEMBER_PROVISION, {.provision = {.interface = TN_TYPE(Interface),                     \
        .functions = _Generic(table, const Interface *: table), __VA_ARGS__}}}
#define TN_CALLBACK_(callback_phase, fn, ...)                                                 \
    {TN_MEMBER_CALLBACK, {.callback = {.phase = callback_phase, .function = (tn_function)fn,  \
        .takes_run = _Generic(fn, void (*)(tn_self *, const tn_tick *): false,                \
                                  void (*)(tn_self *, int, const tn_tick *): true),           \
        __VA_ARGS__}}}
// clang-format on

TN_API_END
