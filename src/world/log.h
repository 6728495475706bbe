// The log of deferred changes, and the safe point that applies it.
#pragma once

#include "world/state.h"

static inline uint32_t tn_request_what(tn_request_kind kind, uint32_t detail)
{
    return detail << 3 | kind;
}

// Appends an entry. False when out of memory, which it reports.
bool tn_log_append(tn_world *world, uint32_t what, uint32_t block, uint64_t mask);

// Extends the last entry if that keeps the order. Not in a parallel update.
static inline bool tn_log_extend(tn_world *world, uint32_t what, uint32_t index)
{
    if (!world->log.count)
        return false;
    tn_request *last = &world->log.items[world->log.count - 1];
    if (last->what != what || last->block != index >> 6 || last->mask >= tn_bit(index))
        return false;
    last->mask |= tn_bit(index);
    return true;
}

static inline bool tn_log(tn_world *world, tn_request_kind kind, uint32_t detail, uint32_t index)
{
    uint32_t what = tn_request_what(kind, detail);
    return (!world->parallel && tn_log_extend(world, what, index)) ||
           tn_log_append(world, what, index >> 6, tn_bit(index));
}

// Makes sure that the object's new components will be attached.
static inline bool tn_log_attach(tn_world *world, uint32_t index)
{
    if (tn_block_of(world, index)->queued & tn_bit(index))
        return true;
    if (!tn_log(world, TN_REQUEST_ATTACH, 0, index))
        return false;
    tn_block_of(world, index)->queued |= tn_bit(index);
    return true;
}

void tn_safe_point(tn_world *world);
