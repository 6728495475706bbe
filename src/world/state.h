// What a world is made of. Only this layer looks inside.
//
// Whatever is true or false of each object is a bit in a word for its block of 64, so that a safe
// point, a commit or a query handles 64 objects at once. Any callback can grow these arrays: look
// an item up again after one has run.
#pragma once

#include "base/arena.h"
#include "base/index.h"
#include "base/profiler.h"
#include "reflect/blobs.h"
#include "world/rows.h"

#include <tenon/component.h>
#include <tenon/event.h>

#include <pthread.h>
#include <stdatomic.h>

typedef struct tn_lane tn_lane;
typedef struct tn_makeup tn_makeup;

typedef struct tn_object_block {
    uint64_t alive;
    uint64_t free;     // Slots to hand out.
    uint64_t born;     // Through its first attach.
    uint64_t doomed;   // A destroy is in the log.
    uint64_t vacated;  // Destroyed. The slot is free once no entry of the log can mean it.
    uint64_t disabled; // By its own flag.
    uint64_t child;    // It has a parent.
    uint64_t tagged;

    // What the next commit has to do.
    uint64_t moving;  // The transform has pending values, or the parent moved.
    uint64_t turning; // And not in position alone.
    uint64_t jumping; // And that is not to be interpolated.
    uint64_t pushed;  // The velocity has a pending value.
    uint64_t spun;    // The angular velocity has one.

    // What the last commit did.
    uint64_t moved, turned, jumped;
} tn_object_block;

typedef enum tn_request_kind {
    TN_REQUEST_ATTACH = 1, // Whatever the objects have that is not attached.
    TN_REQUEST_DESTROY,
    TN_REQUEST_REMOVE,       // `detail` is the lane.
    TN_REQUEST_REFRESH,      // A component's flag changed.
    TN_REQUEST_REFRESH_TREE, // An object's flag changed.
    TN_REQUEST_REPARENT,     // `detail` indexes the world's `moves`.
} tn_request_kind;

// An entry of the log: one deferred change to some objects of a block, lowest first.
typedef struct tn_request {
    uint64_t mask;
    uint32_t block;
    uint32_t what; // The kind in the low 3 bits, and its detail above.
} tn_request;

typedef struct tn_move {
    tn_object parent;
    tn_keep keep;
} tn_move;

typedef struct tn_pending_link {
    tn_ref ref;
    const tn_field *field;
    tn_string names;
} tn_pending_link;

// Listeners of one object form a chain, as do those of any object.
typedef struct tn_ear {
    tn_listener_def def; // `function` is NULL once it has ended.
    uint64_t serial;
    uint32_t next;
    uint32_t last; // In a chain's first.
    tn_ref owner;  // Whose attach or enable added it, and will again in a restore.
    bool founding; // It is from before the first safe point, and a restore may bring its objects
                   // back.
} tn_ear;

// The place that an owner's listener had in the order of all.
typedef struct tn_former_ear {
    tn_ref owner;
    uint64_t serial;
} tn_former_ear;

// See sections.h.
typedef struct tn_section {
    const char *name;
    tn_reader contents;
    bool delivered;
} tn_section;

typedef struct tn_subsystem_state {
    const tn_subsystem *subsystem;
    void *state;
    struct tn_subsystem_state *next;
    bool awaits_section;
} tn_subsystem_state;

// The lanes that match a type: its own, and those of what derives from it or provides it.
typedef struct tn_kin {
    tn_array(tn_lane *) lanes;
    tn_lane *first; // Of the type itself.
    tn_lookup lookup;
    struct tn_kin *next_spare;
} tn_kin;

typedef struct tn_kin_cell {
    const tn_type *type;
    tn_lane *sole; // The type's own lane, while no other matches.
    tn_kin *kin;
} tn_kin_cell;

typedef struct tn_tag_list {
    const char *tag;
    uint64_t tag_changes; // The world's, when `objects` were found.
    tn_array(tn_object) objects;
} tn_tag_list;

// Objects are mostly made in batches that are alike. These short cuts remember where the last one
// went, so that the next need not follow a chain of pointers there. They hold until rows move.

enum { TN_ADDITIONS = 16, TN_STAMP_LANES = 8 };

// The last addition of a type.
typedef struct tn_addition {
    const tn_type *type;
    uint32_t block;         // Plus one.
    uint32_t before, after; // Make-ups.
    uint32_t size;
    char *page;
    uint64_t *live;
    uint32_t *live_count;
    const void *defaults;
} tn_addition;

// A template that is spawned again and again is written to all of a block's free slots at once.
typedef struct tn_stamp {
    uint64_t serial; // Of the template. 0: there is no stamp.
    uint32_t block, makeup;
    int count;
    uint64_t *live[TN_STAMP_LANES];
    uint32_t *live_count[TN_STAMP_LANES];
    uint64_t last_serial; // Of the template last spawned, and how often in a row.
    uint32_t repeats;
} tn_stamp;

typedef struct tn_known_template {
    uint64_t serial;
    const tn_makeup *makeup;
} tn_known_template;

struct tn_world {
    // For each slot, 64 to a block: a generation that is odd while the object exists, and a
    // make-up.
    tn_array(uint32_t) generations, makeup_ids;
    tn_array(tn_object_block) blocks;
    tn_array(tn_makeup *) makeups;
    tn_array(tn_request) log;
    uint64_t log_key;       // Says what the last entry is for, or 0 if nothing may join it.
    uint64_t log_mask;      // That entry's mask, until tn_log_seal writes it back.
    tn_kin_cell *kin_cells; // A hash table by the type's address, at most half full.
    uint32_t kin_mask, kin_count;
    tn_kin *spare_kin;     // Of types that a reload dropped.
    uint32_t open_block;   // No block below this has a free slot.
    uint32_t first_reused; // No block below this has had two objects in one slot.
    uint32_t object_count, disabled_count;
    bool parallel; // A parallel update is running, on however many threads.
    bool redraw;   // The threads of a parallel update set it too.

    // How far the tick has come, to tell which marks are late. See tn_turn.
    uint64_t turn;
    uint32_t turn_index;
    const tn_lane *acting; // Whose callback is running.
    int depth;             // Of callbacks and subsystem calls.
    tn_tick tick;          // What every callback is given, apart from its own component.
    uint64_t safe_points;

    const tn_allocator *allocator;
    tn_world_def def;
    tn_diagnostics *own_diagnostics;
    tn_profiler *profiler; // May be NULL.
    pthread_mutex_t lock;  // What a parallel update shares.
    uint64_t random;
    bool frozen, restoring;
    int first_muted; // See tn_world_mute_types. 0: none is.

    tn_array(tn_lane *) lanes;
    tn_array(tn_lane *) schedule[TN_PHASE_COUNT]; // The lanes that have each callback, in order.
    uint32_t scheduled;                           // How many lanes it knows.
    bool has_ancestor_needs, has_outside_needs, hears_moved;

    tn_index makeup_index;
    tn_known_template templates[256]; // A cache, by serial number.
    tn_stamp stamp;
    tn_addition additions[TN_ADDITIONS];
    tn_array(struct tn_entry) draft; // The make-up being put together.
    tn_arena arena, lane_memory, makeup_memory;

    tn_rows identities, families, places, bearings, axes, former_axes, motions;
    tn_index names;
    bool names_changed;
    tn_array(tn_tag_list) tag_lists;
    uint64_t tag_changes;
    tn_bitset free_blocks, vacated_blocks, moving_blocks, moved_blocks, pushed_blocks;

    tn_array(tn_move) moves;
    tn_array(tn_pending_link) links;
    tn_array(tn_event) events;
    tn_array(tn_ear) ears;
    tn_index ear_chains;
    uint64_t ear_serial;
    uint32_t ears_after_sweep;

    tn_blobs blobs;
    size_t bytes_after_sweep;
    tn_object value_origin; // See tn_world_value_home.
    tn_subsystem_state *subsystems;
    void (*keeper)(tn_world *world); // See tn_set_keeper.

    tn_ref builder;                      // Whose attach, enable, disable or detach is running.
    tn_array(tn_former_ear) former_ears; // During a restore, sorted by their objects.
    tn_array(tn_section) sections;
    tn_arena section_memory;
    bool refused; // A subsystem would not take its section.
};

// clang-format off
// Initialisers for arrays of all of a world's stores, and all of its sets.
#define TN_STORES_OF(world) {&(world)->identities, &(world)->families, &(world)->places,           \
                             &(world)->bearings, &(world)->axes, &(world)->former_axes,            \
                             &(world)->motions}
#define TN_SETS_OF(world) {&(world)->free_blocks, &(world)->vacated_blocks,                        \
                           &(world)->moving_blocks, &(world)->moved_blocks, &(world)->pushed_blocks}
// clang-format on

// False for a NULL world too.
static inline bool tn_is_alive(const tn_world *world, tn_object object)
{
    return TN_LIKELY(world) && TN_LIKELY(object.index < world->generations.count) &&
           TN_LIKELY(world->generations.items[object.index] == object.generation) &&
           TN_LIKELY(object.generation & 1);
}

static inline tn_object tn_object_at(const tn_world *world, uint32_t index)
{
    return (tn_object){index, world->generations.items[index]};
}

// The same, but null for TN_NONE.
static inline tn_object tn_object_or_null(const tn_world *world, uint32_t index)
{
    return index == TN_NONE ? TN_NO_OBJECT : tn_object_at(world, index);
}

static inline tn_object_block *tn_block_of(const tn_world *world, uint32_t index)
{
    return &world->blocks.items[index >> 6];
}

static inline tn_makeup *tn_makeup_of(const tn_world *world, uint32_t index)
{
    return world->makeups.items[world->makeup_ids.items[index]];
}

static inline void tn_forget_short_cuts(tn_world *world)
{
    world->stamp.serial = 0;
    for (int i = 0; i < TN_ADDITIONS; i++)
        world->additions[i].block = 0;
}

static inline void tn_touch(tn_world *world)
{
    if (!__atomic_load_n(&world->redraw, __ATOMIC_RELAXED))
        __atomic_store_n(&world->redraw, true, __ATOMIC_RELAXED);
}

// Adds a block to a set that the threads of a parallel update share.
static inline void tn_wake_block(const tn_world *world, tn_bitset *set, uint32_t block)
{
    if (TN_UNLIKELY(world->parallel))
        tn_bitset_add_shared(set, block);
    else
        tn_bitset_add(set, block);
}

static inline void tn_lock(tn_world *world)
{
    if (TN_UNLIKELY(world->parallel))
        pthread_mutex_lock(&world->lock);
}

static inline void tn_unlock(tn_world *world)
{
    if (TN_UNLIKELY(world->parallel))
        pthread_mutex_unlock(&world->lock);
}
