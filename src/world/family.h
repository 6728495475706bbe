// The hierarchy. Only an object that has had a parent or a child has a row of links.
#pragma once

#include "world/state.h"

// Indices, or TN_NONE.
typedef struct tn_family {
    uint32_t parent, first_child, last_child, next, previous;
    bool scattered; // Otherwise the children are all the indices from the first to the last.
} tn_family;

#define TN_NO_FAMILY ((tn_family){TN_NONE, TN_NONE, TN_NONE, TN_NONE, TN_NONE, false})

static inline tn_family tn_family_of(const tn_world *world, uint32_t index)
{
    const tn_family *family = tn_rows_find(&world->families, index);
    return family ? *family : TN_NO_FAMILY;
}

// The object after `index` in the tree of `root`, parents before children. TN_NONE at the end.
uint32_t tn_next_in_tree(const tn_world *world, uint32_t index, uint32_t root);
// How many objects lead from the top down to this one, itself included.
int tn_depth_of(const tn_world *world, uint32_t index);
// Makes an object with no parent the last child of `parent`. False has been reported.
bool tn_join_family(tn_world *world, uint32_t index, uint32_t parent);
void tn_leave_family(tn_world *world, uint32_t index);
// What tn_set_parent asked for.
void tn_apply_move(tn_world *world, uint32_t index, tn_move move);
