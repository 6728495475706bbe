// A pass joins lanes: it finds the objects that are in all of them, and hands them out as runs in
// which every lane's components lie side by side. Queries and callbacks are both made of passes.
#pragma once

#include "world/lane.h"

#include <tenon/query.h>

enum { TN_MAX_LANES = 2 * TN_MAX_TERMS };

typedef struct tn_pass {
    tn_world *world;
    tn_lane *lanes[TN_MAX_LANES];
    const tn_kin *without[TN_MAX_LANES];
    uint8_t lane_count, without_count;
    uint16_t even_disabled; // A bit for each lane, and TN_EVEN_DISABLED_WITHOUT.
    bool changed, moved;
    bool singly; // Hand out runs of one.

    const tn_bitset *blocks; // Those worth looking at.
    uint32_t block, next_block, end_block;
    uint64_t left; // What `block` has still to give.
} tn_pass;

enum { TN_EVEN_DISABLED_WITHOUT = 1 << TN_MAX_LANES };

typedef struct tn_span {
    uint32_t count;
    uint32_t first;         // The first object's index.
    const uint32_t *owners; // The objects' indices, or NULL if they count up from `first`.
    void *data[TN_MAX_LANES];
} tn_span;

// Starts a pass, whose lanes and filters are filled in, over a range of blocks.
void tn_pass_start(tn_pass *pass, uint32_t first_block, uint32_t end_block);
bool tn_pass_next(tn_pass *pass, tn_span *span);

// Steps through a pass that is for the changed components of one lane, with no other condition.
static inline bool tn_pass_next_changed(tn_pass *pass, uint32_t *index)
{
    const tn_lane *lane = pass->lanes[0];
    while (!pass->left) {
        uint32_t block = tn_bitset_next(pass->blocks, pass->next_block);
        if (block == TN_NONE)
            return false;
        const tn_lane_block *state = &lane->blocks.items[block];
        pass->block = block;
        pass->next_block = block + 1;
        pass->left = tn_mark_words(lane, &lane->marks, block)[TN_MARK_ANY];
        if (!(lane->full_blocks.words.items[block >> 6] & tn_bit(block)))
            pass->left &= pass->even_disabled ? state->attached : state->running;
    }
    *index = pass->block * 64 + tn_lowest(pass->left);
    pass->left &= pass->left - 1;
    return true;
}

static inline uint32_t tn_owner(const uint32_t *owners, uint32_t first, uint32_t i)
{
    return owners ? owners[i] : first + i;
}
