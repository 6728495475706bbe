// The indices of objects. The lowest free one is used first, which keeps the blocks full.
#pragma once

#include "world/state.h"

// Moves `open_block` to a block that has a free slot. False has been reported.
bool tn_find_free_slot(tn_world *world);
bool tn_reserve_slots(tn_world *world, uint32_t count);
// Ends the objects of `mask`. Their slots stay unused until tn_release_slots.
void tn_vacate_slots(tn_world *world, uint32_t block, uint64_t mask);
void tn_release_slots(tn_world *world);

// Starts objects in free slots, whose attach is in the log. The caller counts their generations up.
static inline void tn_occupy_slots(tn_world *world, uint32_t block, uint64_t mask)
{
    tn_object_block *state = &world->blocks.items[block];
    state->free &= ~mask;
    state->alive |= mask;

    world->object_count += tn_popcount(mask);
}
