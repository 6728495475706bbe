// The objects of a world, by key. Every instance of a type has the same keys.
#pragma once

#include "base/array.h"
#include "base/index.h"

#include <tenon/object.h>

typedef struct tn_counted {
    uint64_t key;
    tn_object object;
    uint32_t next; // Of the same key, plus one.
    bool is_first;
} tn_counted;

// All zeros is an empty one.
typedef struct tn_census {
    tn_array(tn_counted) objects;
    tn_index firsts;
    uint32_t last_found;
} tn_census;

// False when out of memory.
bool tn_take_census(const tn_allocator *allocator, tn_census *census, const tn_world *world);
void tn_census_free(const tn_allocator *allocator, tn_census *census);
// NULL if there is none.
const tn_counted *tn_census_first(tn_census *census, uint64_t key);

#define tn_each_counted(counted, census, key)                                 \
    for (const tn_counted *counted = tn_census_first(census, key); (counted); \
         (counted) = (counted)->next ? &(census)->objects.items[(counted)->next - 1] : NULL)
