// The world transforms of many objects at once, for drawing.
#pragma once

#include <tenon/object.h>

// A tn_affine with each column padded, so that it can be moved and multiplied as a whole. The
// fourth number of each means nothing.
typedef float tn_column __attribute__((vector_size(16)));
typedef struct tn_columns {
    tn_column x, y, z, origin;
} tn_columns;

// Writes tn_interpolated of each of at most 64 objects. Gives a bit for each that is not at rest:
// the last commit moved it, or it has yet to come to life, and so can be moved with no commit.
uint64_t tn_interpolated_many(const tn_world *world, const tn_object *objects, uint32_t count,
                              float alpha, tn_columns *placements);

// The first block of 64 objects, from `from` on, in which the last commit may have moved some.
// Writes those as bits. UINT32_MAX when there is none.
uint32_t tn_next_moved_block(const tn_world *world, uint32_t from, uint64_t *moved);

// A reload commits moves outside a tick, where no subsystem's `commit` hears of them. `hear` is
// called then, while tn_next_moved_block has them. A world has one listener.
bool tn_hear_settled_moves(tn_world *world, void (*hear)(void *context), void *context);
