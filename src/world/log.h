// The log of deferred changes, and the safe point that applies it.
#pragma once

#include "world/state.h"

static inline uint32_t tn_request_what(tn_request_kind kind, uint32_t detail)
{
    return detail << 3 | kind;
}

// Appends an entry. False when out of memory, which it reports.
bool tn_log_append(tn_world *world, uint32_t what, uint32_t block, uint64_t mask);

// Joins the last entry if that keeps the order. In a parallel update it never does.
static inline bool tn_log_extend(tn_world *world, uint32_t what, uint32_t index)
{
    if (TN_UNLIKELY(world->log_key != ((uint64_t)what << 32 | index >> 6)) ||
        TN_UNLIKELY(world->log_mask >> (index & 63) > 1))
        return false;
    // What is added to a new object finds it there already, and need not wait on a store.
    if (!(world->log_mask & tn_bit(index)))
        world->log_mask |= tn_bit(index);
    return true;
}

// Comes before anything reads the log or adds to it.
static inline void tn_log_seal(tn_world *world)
{
    if (!world->log_key)
        return;
    world->log.items[world->log.count - 1].mask = world->log_mask;
    world->log_key = 0;
}

static inline bool tn_log(tn_world *world, tn_request_kind kind, uint32_t detail, uint32_t index)
{
    uint32_t what = tn_request_what(kind, detail);
    return tn_log_extend(world, what, index) ||
           tn_log_append(world, what, index >> 6, tn_bit(index));
}

void tn_safe_point(tn_world *world);
