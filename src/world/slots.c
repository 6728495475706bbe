#include "world/slots.h"

#include "world/errors.h"
#include "world/lane.h"

// A run's length is an int.
#define MAX_BLOCKS (1u << 24)

static bool add_blocks(tn_world *world, uint32_t count)
{
    if (count > MAX_BLOCKS)
        return tn_misuse(world, "limit", "a world holds at most %u objects", MAX_BLOCKS * 64);
    const tn_allocator *allocator = world->allocator;
    tn_bitset *sets[] = TN_SETS_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(sets); i++)
        if (!tn_bitset_cover(allocator, sets[i], count))
            return tn_out_of_memory(world);
    if (!tn_array_reserve(allocator, &world->blocks, count) ||
        !tn_array_extend(allocator, &world->makeup_ids, (size_t)count * 64) ||
        !tn_array_extend(allocator, &world->generations, (size_t)count * 64))
        return tn_out_of_memory(world);
    tn_refresh_lookups(world);
    while (world->blocks.count < count) {
        tn_bitset_add(&world->free_blocks, world->blocks.count);
        world->blocks.items[world->blocks.count++] = (tn_object_block){.free = UINT64_MAX};
    }
    return true;
}

bool tn_reserve_slots(tn_world *world, uint32_t count)
{
    uint32_t blocks = count / 64 + (count % 64 != 0);
    return blocks <= world->blocks.count || add_blocks(world, blocks);
}

bool tn_find_free_slot(tn_world *world)
{
    for (uint32_t block;
         (block = tn_bitset_next(&world->free_blocks, world->open_block)) != TN_NONE;) {
        world->open_block = block;
        if (world->blocks.items[block].free)
            return true;
        tn_bitset_remove(&world->free_blocks, block);
    }
    uint32_t count = world->blocks.count;
    if (!add_blocks(world, count + 1 + TN_MIN(count / 16, 63)))
        return false;
    world->open_block = count;
    return true;
}

void tn_vacate_slots(tn_world *world, uint32_t block, uint64_t mask)
{
    tn_object_block *state = &world->blocks.items[block];
    uint64_t worn_out = 0;
    tn_each_bit (index, block, mask) {
        world->makeup_ids.items[index] = 0;
        // Once its generations have run out a slot is never used again, so no handle comes back.
        if (TN_UNLIKELY(!++world->generations.items[index]))
            worn_out |= tn_bit(index);
    }
    world->first_reused = TN_MIN(world->first_reused, block);
    world->object_count -= tn_popcount(mask);
    world->disabled_count -= tn_popcount(state->disabled & mask);
    state->alive &= ~mask;
    state->vacated |= mask & ~worn_out;
    state->disabled &= ~mask;
    state->moving &= ~mask;
    state->pushed &= ~mask;
    state->spun &= ~mask;
    state->moved &= ~mask;
    tn_bitset_add(&world->vacated_blocks, block);
}

void tn_release_slots(tn_world *world)
{
    tn_each_set (block, &world->vacated_blocks) {
        tn_object_block *state = &world->blocks.items[block];
        state->free |= state->vacated;
        state->vacated = 0;
        state->born &= state->alive;
        state->doomed &= state->alive;
        state->child &= state->alive;
        state->turning &= state->alive;
        state->jumping &= state->alive;
        state->turned &= state->alive;
        tn_bitset_remove(&world->vacated_blocks, block);
        tn_bitset_add(&world->free_blocks, block);
        world->open_block = TN_MIN(world->open_block, block);
    }
}
