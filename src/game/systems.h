// Systems and their collections, as the rest of the layer sees them.
//
// The roster's lock guards every system, collection and list of listeners of one game. It is never
// held during a callback. A pass takes no lock: it runs over a sorted copy that only the game's
// thread touches.
#pragma once

#include <tenon/system.h>

#include "base/arena.h"
#include "base/array.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct tn_system_record tn_system_record;

// Every system of a game, in a collection or not.
typedef struct tn_roster {
    pthread_mutex_t lock;
    tn_game *game;
    tn_array(const tn_system_type *) types;
    tn_system *first, *last;
    tn_system *doomed; // Destroyed, and waiting for a sweep.
    tn_arena records;
    tn_system_record *spare_records;
    bool started;
    bool has_device;
    uint64_t device_changes;
    bool content_stale; // Some system's content is from before the last change of device.
} tn_roster;

typedef struct tn_listening {
    tn_system_listener *function; // NULL once removed.
    void *context;
} tn_listening;

typedef struct tn_listeners {
    tn_array(tn_listening) entries;
    int raising; // While it is not 0, entries keep their places.
} tn_listeners;

typedef enum tn_pass_kind { TN_UPDATE_PASS, TN_DRAW_PASS, TN_PASS_KINDS } tn_pass_kind;

// A system's part in one kind of pass.
typedef struct tn_turn {
    bool on; // Enabled, or visible.
    int order;
    uint32_t slot; // Its place among the pass's calls, if the call there is still its own.
} tn_turn;

// What the game knows of a system.
struct tn_system_record {
    tn_roster *roster;
    tn_systems *collection;
    tn_system *previous, *next, *next_doomed;
    tn_listeners listeners;
    tn_turn turns[TN_PASS_KINDS];
    uint64_t joined;         // When it joined its collection. It settles equal orders.
    uint64_t device_changes; // The roster's count when its content was last loaded or unloaded.
    int holds;             // Calls in progress, perhaps on a loading thread, that need its memory.
    bool owned, announced; // `announced`: a clear has raised `removed` for it.
    bool initialized, ready; // Initialisation has begun, and has ended.
    bool loaded, reload_failed;
    bool disposed, doomed;
    tn_system_record *next_spare;
};

// The record lies elsewhere, so that a pass over many small systems reads little but their states.
struct tn_system {
    const tn_system_type *type;
    tn_system_record *record;
    _Alignas(16) unsigned char state[];
};

_Static_assert(offsetof(tn_system, state) == TN_SYSTEM_STATE_OFFSET_, "see tn_system_state");

typedef struct tn_pass_call {
    void (*function)(tn_system *system, const tn_tick *tick);
    tn_system *system; // NULL once it has left.
} tn_pass_call;

typedef struct tn_pass {
    tn_array(tn_pass_call) calls;
    atomic_bool stale;
} tn_pass;

struct tn_systems {
    tn_roster *roster;
    tn_world *world;
    tn_array(tn_system *) members;
    tn_pass passes[TN_PASS_KINDS];
    tn_listeners listeners;
    uint64_t joins, erasures;
    bool closed;
};

static inline void tn_roster_lock(tn_roster *roster)
{
    pthread_mutex_lock(&roster->lock);
}

static inline void tn_roster_unlock(tn_roster *roster)
{
    pthread_mutex_unlock(&roster->lock);
}

// roster.c

void tn_roster_init(tn_roster *roster, tn_game *game);
// Destroys the systems that are left, raising nothing.
void tn_roster_free(tn_roster *roster);
// Frees destroyed systems, and reloads content that missed a change of device. Outside callbacks.
void tn_roster_sweep(tn_roster *roster);
void tn_roster_set_device(tn_roster *roster, bool has_device);

// system.c

// As tn_system_initialize. With a collection, it does nothing before the start, or if the system
// has left it, which the game's thread may bring about while a loading thread is adding it.
bool tn_system_initialize_in(tn_system *system, const tn_systems *collection);
// Unloads content and dooms a system that is in no collection, raising nothing.
void tn_system_discard(tn_system *system);
void tn_system_unload(tn_system *system);

// system_events.c

void tn_listeners_raise(tn_listeners *listeners, tn_system *system, tn_system_event event);

// systems.c

// Initialises the members that were added before the start.
bool tn_systems_start(tn_systems *systems);
// Lets go of all members, raising nothing, and refuses new ones.
void tn_systems_close(tn_systems *systems);
void tn_systems_free(tn_systems *systems);

// system_passes.c. The first two need the lock, and a system that is in a collection.

// Makes a system's call follow its `on`, or drops the call for good.
void tn_pass_refresh(tn_system *system, tn_pass_kind kind);
void tn_pass_drop(tn_system *system, tn_pass_kind kind);
// The next passes will sort the members again.
void tn_systems_invalidate(tn_systems *systems);
// Sorts the pass if it is stale. False if there is nothing to run.
bool tn_systems_prepare(tn_systems *systems, tn_pass_kind kind);
void tn_systems_update(tn_systems *systems, const tn_tick *tick);
void tn_systems_draw(tn_systems *systems, const tn_tick *tick);
