// Making objects, for tn_create and for templates.
#pragma once

#include "world/errors.h"
#include "world/log.h"
#include "world/names.h"
#include "world/slots.h"

// These serve tn_new_object. The index is the lowest free one of its block.
tn_object tn_new_object_slowly(tn_world *world);

static inline tn_object tn_start_object(tn_world *world, uint32_t index)
{
    tn_object_block *block = tn_block_of(world, index);
    block->alive |= block->free & -block->free;
    block->free &= block->free - 1;
    world->object_count++;
    return (tn_object){index, ++world->generations.items[index]};
}

// An object with nothing at all. The null handle has been reported.
static inline tn_object tn_new_object(tn_world *world)
{
    uint64_t free = world->blocks.items[world->open_block].free;
    if (TN_UNLIKELY(!free))
        return tn_new_object_slowly(world);
    uint32_t index = world->open_block * 64 + tn_lowest(free);
    if (!tn_log_extend(world, tn_request_what(TN_REQUEST_ATTACH, 0), index))
        return tn_new_object_slowly(world);
    return tn_start_object(world, index);
}

// As tn_create. Where `known` has a name or tags, they are the constants for those of `def`.
tn_object tn_create_known(tn_world *world, const tn_object_def *def, tn_identity known);
// Takes back an object that has not come to life, with its descendants.
void tn_discard(tn_world *world, tn_object object);
