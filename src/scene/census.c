#include "scene/census.h"

#include "world/names.h"

tn_counted *tn_census_first(const tn_census *census, uint64_t key)
{
    tn_each_candidate (i, &census->firsts, (uint32_t)key)
        if (census->objects.items[i].key == key)
            return &census->objects.items[i];
    return NULL;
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
            if (!identity->key)
                continue;
            tn_counted *first = tn_census_first(census, identity->key);
            uint32_t place = census->objects.count++;
            census->objects.items[place] =
                (tn_counted){identity->key, tn_object_at(world, index), first ? first->next : 0};
            if (first)
                first->next = place + 1;
            else
                tn_index_add(allocator, &census->firsts, (uint32_t)identity->key, place);
        }
    }
    return true;
}

void tn_census_free(const tn_allocator *allocator, tn_census *census)
{
    tn_array_free(allocator, &census->objects);
    tn_index_free(allocator, &census->firsts);
}
