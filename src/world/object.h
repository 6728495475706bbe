// Making objects, for tn_create and for templates.
#pragma once

#include "world/errors.h"
#include "world/log.h"
#include "world/names.h"
#include "world/slots.h"

// An object with nothing at all. The null handle has been reported.
static inline tn_object tn_new_object(tn_world *world)
{
    if (TN_UNLIKELY(world->open_block >= world->blocks.count ||
                    !world->blocks.items[world->open_block].free) &&
        !tn_find_free_slot(world))
        return TN_NO_OBJECT;
    uint32_t block = world->open_block,
             index = block * 64 + tn_lowest(world->blocks.items[block].free);
    if (!tn_log(world, TN_REQUEST_ATTACH, 0, index))
        return TN_NO_OBJECT;
    tn_occupy_slots(world, block, tn_bit(index));
    return (tn_object){index, ++world->records.items[index].generation};
}

// As tn_create. Where `known` has a name or tags, they are the constants for those of `def`.
tn_object tn_create_known(tn_world *world, const tn_object_def *def, tn_identity known);
// Takes back an object that has not come to life, with its descendants.
void tn_discard(tn_world *world, tn_object object);
