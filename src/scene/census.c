#include "scene/census.h"

#include "world/names.h"

enum { LOOK_AHEAD = 16, NEARBY = 4 };

static tn_counted *find(const tn_census *census, uint64_t key)
{
    tn_each_candidate (i, &census->firsts, (uint32_t)key)
        if (census->objects.items[i].key == key)
            return &census->objects.items[i];
    return NULL;
}

// Objects are mostly asked for in the order in which they were made.
const tn_counted *tn_census_first(tn_census *census, uint64_t key)
{
    const tn_counted *objects = census->objects.items, *found = NULL;
    uint32_t end = TN_MIN(census->last_found + NEARBY, census->objects.count);
    for (uint32_t i = census->last_found; i < end && !found; i++)
        if (objects[i].key == key && objects[i].is_first)
            found = &objects[i];
    if (found || (found = find(census, key)))
        census->last_found = (uint32_t)(found - objects);
    return found;
}

static void index_objects(const tn_allocator *allocator, tn_census *census)
{
    tn_counted *objects = census->objects.items;
    for (uint32_t i = 0, count = census->objects.count; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            __builtin_prefetch(
                &census->firsts.cells[objects[i + LOOK_AHEAD].key & (census->firsts.capacity - 1)]);
        tn_counted *first = find(census, objects[i].key);
        if ((objects[i].is_first = !first)) {
            tn_index_add(allocator, &census->firsts, (uint32_t)objects[i].key, i);
        } else {
            objects[i].next = first->next;
            first->next = i + 1;
        }
    }
}

bool tn_take_census(const tn_allocator *allocator, tn_census *census, const tn_world *world)
{
    const tn_rows *identities = &world->identities;
    census->objects.count = 0;
    tn_index_clear(&census->firsts);
    if (!tn_array_reserve(allocator, &census->objects, identities->live) ||
        !tn_index_reserve(allocator, &census->firsts, identities->live))
        return false;
    for (uint32_t block = 0; block < identities->blocks.count; block++) {
        tn_each_bit (index, block, tn_rows_live(identities, block)) {
            const tn_identity *identity = tn_rows_at(identities, index);
            if (identity->key)
                census->objects.items[census->objects.count++] =
                    (tn_counted){identity->key, .object = tn_object_at(world, index)};
        }
    }
    index_objects(allocator, census);
    return true;
}

void tn_census_free(const tn_allocator *allocator, tn_census *census)
{
    tn_array_free(allocator, &census->objects);
    tn_index_free(allocator, &census->firsts);
}
