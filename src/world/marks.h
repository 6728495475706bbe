// Change marks, as the tick and the safe point use them.
#pragma once

#include "world/lane.h"

// Marks all fields of the components of `mask` for the tick that is starting.
static inline void tn_mark_new(tn_lane *lane, uint32_t block, uint64_t mask)
{
    uint64_t *words = tn_mark_words(lane, &lane->marks, block);
    words[TN_MARK_ANY] |= mask;
    words[TN_MARK_WHOLE] |= mask;
    tn_bitset_add(&lane->marks.blocks, block);
}

// Ends a tick: only the marks that were late or carried remain.
void tn_age_marks(tn_world *world);
