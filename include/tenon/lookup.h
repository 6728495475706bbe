// tn_get for inner loops. The type is looked for once, and the rest is inline.
//
//     const tn_lookup *healths = tn_lookup_of(world, TN_TYPE(Health));
//     for (int i = 0; i < count; i++) {
//         Health *health = tn_lookup_get(healths, targets[i]);
#pragma once

#include <tenon/component.h>

TN_API_BEGIN

// The members of these two are the world's own, and may change in any version.
typedef struct tn_row_block {
    uint64_t live;   // The objects that have a row.
    uint64_t stored; // The objects that have a place in the store's array, live or not.
    char *page; // 64 rows: the block's part of the array if all are stored, else its spill page.
    uint32_t first; // The block's first place in the array.
    bool paged;     // Every object's place is in `page`, so there are no bits to count.
} tn_row_block;

typedef struct tn_lookup {
    const uint32_t *generations;
    const tn_row_block *blocks;
    char *data;
    uint32_t dense;      // Objects below this all have a row, at their own index in `data`.
    uint32_t first_born; // Those below this are also the first objects to have their index.
    uint32_t count, stride;
    const tn_world *world;
    const tn_type *type;
} tn_lookup;

// The world keeps the result up to date for as long as it lives. After an error it is one that
// finds nothing, and never NULL. A type's first lookup cannot be made in a parallel update.
const tn_lookup *tn_lookup_of(tn_world *world, const tn_type *type);

// Gives what tn_get_type gives. `lookup` cannot be NULL.
static inline void *tn_lookup_get(const tn_lookup *lookup, tn_object object)
{
    uint32_t index = object.index;
    if (index < lookup->first_born)
        return object.generation == 1 ? lookup->data + (size_t)index * lookup->stride : NULL;
    if (index < lookup->count && lookup->generations[index] == object.generation) {
        if (index < lookup->dense)
            return lookup->data + (size_t)index * lookup->stride;
        const tn_row_block *block = &lookup->blocks[index >> 6];
        if (!(block->live >> (index & 63) & 1))
            return NULL;
        if (block->paged)
            return block->page + (size_t)(index & 63) * lookup->stride;
    }
    return tn_get_type(lookup->world, object, lookup->type);
}

TN_API_END
