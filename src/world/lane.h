// A lane holds at most one component of one type for each object. An object's second component of
// a type is in the type's second lane, and so on, so that only those who have several pay for it.
#pragma once

#include "world/state.h"

#include <string.h>

typedef struct tn_lane_block {
    uint64_t attached;
    uint64_t running;      // Between its enable and disable callbacks.
    uint64_t disabled;     // By its own flag.
    uint64_t holding;      // It holds its child components back.
    uint64_t suspended;    // An object or a service that it requires is gone.
    uint64_t leaving;      // A removal is in the log.
    uint64_t spent;        // Detached or refused, and never to be attached.
    uint32_t *generations; // How often each object lost this component. NULL: never.
} tn_lane_block;

// A block's change marks are these two words, then one for each field.
enum { TN_MARK_ANY, TN_MARK_WHOLE, TN_MARK_FIELDS };

typedef struct tn_marks {
    tn_array(uint64_t) words;
    tn_bitset blocks;
} tn_marks;

struct tn_lane {
    tn_rows rows;
    const void *defaults; // `rows.stride` bytes.
    const tn_type *type;
    const tn_type_info *info;
    tn_array(tn_lane_block) blocks;
    uint32_t id;      // From 1. A tn_ref calls it `pool`.
    uint32_t ordinal; // Among the lanes of its type.
    tn_lane *next;    // Of the same type.

    uint64_t turn;
    uint32_t mark_width;
    uint8_t *field_at;     // For each offset: the field that starts there plus one, or 0.
    uint32_t field_room;   // Its size.
    tn_marks marks, later; // This tick's, and those that the next starts with.

    tn_bitset attached_blocks, running_blocks;
    tn_bitset full_blocks; // All 64 are running, and have their places in `rows.data`.
    tn_lookup *lookup;     // Of its type.
    uint32_t dense;        // That many blocks from the first are wholly live, and stored in order.
    uint32_t first_born;   // That many of those hold only objects of the first generation.
    bool worn;             // Some object may have run out of generations.
    bool counts_removals;  // Some block has `generations`.
    uint64_t services;     // Which providers its needs last saw.
};

// Orders the moments of a tick.
typedef enum tn_stage {
    TN_STAGE_START,
    TN_STAGE_UPDATE,
    TN_STAGE_STEP,
    TN_STAGE_CHANGED,
    TN_STAGE_END,
} tn_stage;

static inline uint64_t tn_stage_turn(tn_stage stage)
{
    return (uint64_t)stage << 61;
}

// The moment of a lane's callback within a stage.
uint64_t tn_turn(const tn_lane *lane, tn_stage stage, tn_phase phase);

// The cell of `type`, or an empty one.
static inline tn_kin_cell *tn_kin_cell_of(const tn_world *world, const tn_type *type)
{
    for (uint32_t at = (uint32_t)((uintptr_t)type * 0x9e3779b97f4a7c15u >> 40);; at++) {
        tn_kin_cell *cell = &world->kin_cells[at & world->kin_mask];
        if (TN_LIKELY(cell->type == type) || !cell->type)
            return cell;
    }
}

// kin.c. Those that give false are out of memory, and have reported nothing.
bool tn_kin_start(tn_world *world);
void tn_kin_free(tn_world *world);
// Lets its type, its bases and its interfaces find the lane.
bool tn_join_kin(tn_world *world, tn_lane *lane);
// Leaves every type finding no lane. Look-ups stay valid.
void tn_empty_kin(tn_world *world);
// Hands a type's look-up on to `heir`, or with NULL drops it.
void tn_bequeath_kin(tn_world *world, const tn_type *type, const tn_type *heir);
// After a lane's rows moved, or the world's generations.
void tn_refresh_lookup(const tn_world *world, const tn_lane *lane);
void tn_refresh_lookups(const tn_world *world);

// lane.c
void tn_lanes_free(tn_world *world);
// A type's first lane, or the one after `lane`. They are made on demand; NULL has been reported.
tn_lane *tn_first_lane(tn_world *world, const tn_type *type);
tn_lane *tn_next_lane(tn_world *world, tn_lane *lane);
// One more lane of the type. For tn_vacant_type, it is one that only keeps a number taken.
tn_lane *tn_append_lane(tn_world *world, const tn_type_info *info);
extern const tn_type_info tn_vacant_type;
// Frees all lanes, whatever is in them. Look-ups stay valid.
void tn_forget_lanes(tn_world *world);
// Makes room for the state of that many blocks, or for components of the objects of `mask`.
bool tn_lane_cover(tn_world *world, tn_lane *lane, uint32_t block_count);
bool tn_lane_open(tn_world *world, tn_lane *lane, uint32_t block, uint64_t mask);
// Moves the components.
bool tn_lane_reserve(tn_world *world, tn_lane *lane, uint32_t count);
// Makes sure that the object's component can be told from a later one.
bool tn_lane_prepare_removal(tn_world *world, tn_lane *lane, uint32_t index);
// Forgets the components of `mask`, with no callback.
void tn_lane_erase(tn_lane *lane, uint32_t block, uint64_t mask);
// Brings the sets of blocks up to date after a block's `attached` or `running` changed.
void tn_lane_summarise(tn_lane *lane, uint32_t block);
void tn_lane_tidy(tn_world *world, tn_lane *lane);
// Takes in the lanes that were made since the last call.
void tn_schedule_lanes(tn_world *world);

// These serve retype.c. A lane is described, its rows aside, once it has room for the type.
bool tn_lane_make_room_for(tn_world *world, tn_lane *lane, const tn_type_info *info);
void tn_lane_describe(tn_lane *lane, const tn_type_info *info);
// After that, or tn_bequeath_kin: works out again which lanes each type finds, and when they run.
bool tn_lanes_rejoin(tn_world *world);

// tn_rows_at, without a look at the block where that can be spared.
static inline void *tn_lane_row(const tn_lane *lane, uint32_t index)
{
    return index >> 6 < lane->dense ? lane->rows.data + (size_t)index * lane->rows.stride
                                    : tn_rows_at(&lane->rows, index);
}

static inline tn_lane_block *tn_lane_state(const tn_lane *lane, uint32_t index)
{
    return &lane->blocks.items[index >> 6];
}

static inline uint32_t tn_lane_generation(const tn_lane *lane, uint32_t index)
{
    const uint32_t *generations = tn_lane_state(lane, index)->generations;
    return generations ? generations[index & 63] : 0;
}

static inline tn_ref tn_ref_at(const tn_world *world, const tn_lane *lane, uint32_t index)
{
    return (tn_ref){tn_object_at(world, index), lane->id, tn_lane_generation(lane, index)};
}

// NULL for a stale reference.
static inline tn_lane *tn_lane_of(const tn_world *world, tn_ref ref)
{
    if (!tn_is_alive(world, ref.object) || ref.pool - 1 >= world->lanes.count)
        return NULL;
    tn_lane *lane = world->lanes.items[ref.pool - 1];
    uint32_t index = ref.object.index;
    return tn_rows_has(&lane->rows, index) && tn_lane_generation(lane, index) == ref.generation
               ? lane
               : NULL;
}

static inline uint64_t *tn_mark_words(const tn_lane *lane, const tn_marks *marks, uint32_t block)
{
    return marks->words.items + (size_t)block * lane->mark_width;
}

// Most components are small, and two overlapping moves beat a call.
static inline void *tn_copy_component(void *to, const void *from, size_t size)
{
    char *target = to;
    const char *source = from;
    if (TN_LIKELY(size - 8 <= 8)) {
        memcpy(target, source, 8);
        memcpy(target + size - 8, source + size - 8, 8);
    } else if (size - 16 <= 16) {
        memcpy(target, source, 16);
        memcpy(target + size - 16, source + size - 16, 16);
    } else if (size == 4) {
        memcpy(target, source, 4);
    } else if (size) {
        return memcpy(target, source, size);
    }
    return to;
}
