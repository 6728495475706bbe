// The world transforms of many objects at once, for drawing.
#pragma once

#include <tenon/object.h>

// Where up to 64 objects are. It points into the world's own rows where it can, and so is good only
// until the world changes.
typedef struct tn_placements {
    const char *axes, *origins;
    size_t axes_step, origin_step;
    // The last commit moved it, or it has yet to come to life, and so can be moved with no commit.
    uint64_t restless;
    tn_affine copies[64 + 1]; // The last is there to be read past.
} tn_placements;

// Finds tn_interpolated of the first few objects, or all, and gives how many.
uint32_t tn_find_placements(const tn_world *world, const tn_object *objects, uint32_t count,
                            float alpha, tn_placements *found);

// The first block of 64 objects, from `from` on, in which the last commit may have moved some.
// Writes those as bits. UINT32_MAX when there is none.
uint32_t tn_next_moved_block(const tn_world *world, uint32_t from, uint64_t *moved);

// A reload commits moves outside a tick, where no subsystem's `commit` hears of them. `hear` is
// called then, while tn_next_moved_block has them. A world has one listener.
bool tn_hear_settled_moves(tn_world *world, void (*hear)(void *context), void *context);
