// Systems: game-wide logic that belongs to no object, and the collections that run them.
//
// Any callback or listener may add, remove, reorder or destroy any system, its own included. One
// that is removed or switched off stops at once; additions and new orders count from the next pass.
//
// A loading thread may create systems, set them up, and then add them. Their `added` event and
// their initialisation run on that thread, and the screen must stay meanwhile. Everything else
// belongs to the game's thread. Errors go to the game's diagnostics.
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

typedef struct tn_game tn_game;
typedef struct tn_system tn_system;
// Each screen has one. See tn_screen_systems and tn_game_systems.
typedef struct tn_systems tn_systems;

typedef enum tn_system_event {
    TN_SYSTEM_ADDED,
    TN_SYSTEM_REMOVED,
    TN_SYSTEM_ENABLED_CHANGED,
    TN_SYSTEM_VISIBLE_CHANGED,
    TN_SYSTEM_UPDATE_ORDER_CHANGED,
    TN_SYSTEM_DRAW_ORDER_CHANGED,
    TN_SYSTEM_DISPOSED,
} tn_system_event;

// Only `name` is needed. The type must outlive the game. A callback that gives false reports why.
typedef struct tn_system_type {
    const char *name, *help;
    size_t size; // Of each system's state, which starts as zeros.
    bool (*initialize)(tn_system *system);
    // After `initialize`, with or without a graphics device, and again when a device comes.
    bool (*load_content)(tn_system *system);
    void (*unload_content)(tn_system *system);
    // Before its screen's components update, and after they draw. `tick->world` is that screen's.
    void (*update)(tn_system *system, const tn_tick *tick);
    void (*draw)(tn_system *system, const tn_tick *tick);
    // After a setter has changed a value and raised its event.
    void (*changed)(tn_system *system, tn_system_event event);
    // Frees what the state holds. The system has been disposed, and its screen may be gone.
    void (*destroy)(tn_system *system);
    int update_order, draw_order; // The first values.
    uint32_t render_types; // It draws in passes that share a bit with this. 0: in every pass.
    // Describes the state's first bytes, as TN_COMPONENT does, with no need to register it. Its
    // fields are then in snapshots, saves, the hash and the dump. Their `initial` is not used.
    const tn_type *state;
} tn_system_type;

// Registers a type, so that a game file can put it on a screen. Again does nothing, and a clash of
// names is an error. Names match ignoring case, '_' and '-'.
bool tn_register_system(tn_game *game, const tn_system_type *type);
// NULL when there is none.
const tn_system_type *tn_find_system_type(const tn_game *game, const char *name);
// In the order registered, then NULL.
const tn_system_type *tn_system_type_at(const tn_game *game, int index);

// Makes a system that is enabled, visible and in no collection. Its type need not be registered.
// NULL on failure.
tn_system *tn_system_create(tn_game *game, const tn_system_type *type);
// Disposes it. Its memory goes at the start of the next tick, so a callback may destroy its own.
// Systems that are left go with their game.
void tn_system_destroy(tn_system *system);
// Runs `initialize`, then loads content. It does nothing more until the system has been disposed.
bool tn_system_initialize(tn_system *system);
// Unloads content, leaves its collection, then raises `disposed`. Twice is harmless.
void tn_system_dispose(tn_system *system);

#define TN_SYSTEM_STATE_OFFSET_ 16

// The system owns its state, which never moves.
static inline void *tn_system_state(tn_system *system)
{
    return system ? (char *)system + TN_SYSTEM_STATE_OFFSET_ : NULL;
}

// What it was created with.
tn_game *tn_system_game(const tn_system *system);
const tn_system_type *tn_system_type_of(const tn_system *system);
// NULL while it is in no collection.
tn_systems *tn_system_collection(const tn_system *system);
tn_world *tn_system_world(const tn_system *system);
// True if it was added to its collection as TN_OWNED.
bool tn_system_is_owned(const tn_system *system);

// A setter changes the value, raises its event, then calls `changed`. The same value does nothing.
// Lower orders run first, and equal ones in the order in which they joined the collection.
bool tn_system_enabled(const tn_system *system);
bool tn_system_visible(const tn_system *system);
int tn_system_update_order(const tn_system *system);
int tn_system_draw_order(const tn_system *system);
void tn_system_set_enabled(tn_system *system, bool enabled);
void tn_system_set_visible(tn_system *system, bool visible);
void tn_system_set_update_order(tn_system *system, int order);
void tn_system_set_draw_order(tn_system *system, int order);

// An owned system is destroyed when it has left its collection, unless a listener adds it again.
typedef enum tn_ownership { TN_BORROWED, TN_OWNED } tn_ownership;

// NULL, a system that is in a collection, or an index out of range is an error that changes
// nothing. Once the game has started the system is initialised, and removed again if that fails.
bool tn_systems_add(tn_systems *systems, tn_system *system, tn_ownership ownership);
bool tn_systems_insert(tn_systems *systems, int index, tn_system *system, tn_ownership ownership);
// Creates a system and adds it as owned. NULL on failure.
tn_system *tn_systems_add_new(tn_systems *systems, const tn_system_type *type);
// Erases, then raises `removed`. For a system that is absent it gives false, with no error.
bool tn_systems_remove(tn_systems *systems, tn_system *system);
// The same by index. One out of range is an error.
bool tn_systems_remove_at(tn_systems *systems, int index);
// Raises `removed` for every system while all are still present, then erases them.
void tn_systems_clear(tn_systems *systems);

// The members, in the order added or inserted. An index out of range is an error, and gives NULL.
int tn_systems_count(const tn_systems *systems);
tn_system *tn_systems_get(const tn_systems *systems, int index);
// -1 and false when it is absent.
int tn_systems_index_of(const tn_systems *systems, const tn_system *system);
bool tn_systems_contains(const tn_systems *systems, const tn_system *system);
// The first of that type, or NULL.
tn_system *tn_systems_find(const tn_systems *systems, const tn_system_type *type);

// A system's listeners hear its changes and its disposal. A collection's hear `added` and
// `removed`. They are called in the order added. Unlisten gives false if that pair is absent.
typedef void tn_system_listener(void *context, tn_system *system, tn_system_event event);
bool tn_system_listen(tn_system *system, tn_system_listener *listener, void *context);
bool tn_system_unlisten(tn_system *system, tn_system_listener *listener, void *context);
bool tn_systems_listen(tn_systems *systems, tn_system_listener *listener, void *context);
bool tn_systems_unlisten(tn_systems *systems, tn_system_listener *listener, void *context);

// The state of the stock system "FrameCounter", which every game has registered. The rates are
// those of the last whole second of real time, and 0 until one has passed.
typedef struct tn_frame_counter {
    uint64_t frames, ticks;
    float frames_per_second, ticks_per_second;
    float slowest_frame; // Seconds.
} tn_frame_counter;

extern const tn_system_type tn_frame_counter_system;

TN_API_END
