#include <tenon/pool.h>

#include "base/bitset.h"

#include <string.h>

struct tn_pool {
    const tn_type_info *info;
    const tn_allocator *allocator;
    char *data;
    uint32_t stride, capacity, count;
    tn_array(uint32_t) generations; // Odd while the slot is live.
    tn_array(uint32_t) free;
    tn_bitset live;
};

tn_pool *tn_pool_create(const tn_type_info *info, const tn_allocator *allocator)
{
    tn_pool *pool = info && !info->type->is_interface ? tn_new(allocator, tn_pool) : NULL;
    if (pool)
        *pool =
            (tn_pool){.info = info, .allocator = allocator, .stride = TN_MAX(info->type->size, 1)};
    return pool;
}

void tn_pool_destroy(tn_pool *pool)
{
    if (!pool)
        return;
    tn_free(pool->allocator, pool->data, (size_t)pool->capacity * pool->stride);
    tn_array_free(pool->allocator, &pool->generations);
    tn_array_free(pool->allocator, &pool->free);
    tn_bitset_free(pool->allocator, &pool->live);
    tn_delete(pool->allocator, pool);
}

bool tn_pool_reserve(tn_pool *pool, uint32_t count)
{
    return pool && tn_array_reserve(pool->allocator, &pool->generations, count) &&
           tn_array_reserve(pool->allocator, &pool->free, count) &&
           tn_bitset_cover(pool->allocator, &pool->live, count) &&
           (count <= pool->capacity ||
            tn_array_grow(pool->allocator, &pool->data, &pool->capacity, pool->stride, count));
}

static void *slot_at(const tn_pool *pool, uint32_t index)
{
    return pool->data + (size_t)index * pool->stride;
}

tn_handle tn_pool_alloc(tn_pool *pool)
{
    uint32_t index;
    if (pool && pool->free.count) {
        index = pool->free.items[--pool->free.count];
    } else if (pool && pool->generations.count < INT32_MAX &&
               tn_pool_reserve(pool, pool->generations.count + 1)) {
        index = pool->generations.count++;
        pool->generations.items[index] = 0;
    } else {
        return (tn_handle){0, 0};
    }
    if (pool->info->type->size)
        memcpy(slot_at(pool, index), pool->info->defaults, pool->stride);
    tn_bitset_add(&pool->live, index);
    pool->count++;
    return (tn_handle){index, ++pool->generations.items[index]};
}

void *tn_pool_get(const tn_pool *pool, tn_handle handle)
{
    bool live = pool && handle.index < pool->generations.count && (handle.generation & 1) &&
                pool->generations.items[handle.index] == handle.generation;
    return live ? slot_at(pool, handle.index) : NULL;
}

bool tn_pool_free(tn_pool *pool, tn_handle handle)
{
    if (!tn_pool_get(pool, handle))
        return false;
    // Once its generations have run out a slot is never used again, so no handle comes back.
    if (++pool->generations.items[handle.index])
        pool->free.items[pool->free.count++] = handle.index;
    tn_bitset_remove(&pool->live, handle.index);
    pool->count--;
    return true;
}

uint32_t tn_pool_count(const tn_pool *pool)
{
    return pool ? pool->count : 0;
}

bool tn_pool_next(const tn_pool *pool, tn_pool_run *run)
{
    uint32_t first = pool && run ? tn_bitset_next(&pool->live, run->first + run->count) : TN_NONE;
    if (first == TN_NONE)
        return false;
    // The set covers one number more than there are slots, so there is always a gap to stop at.
    uint32_t word = first >> 6;
    uint64_t gaps = ~pool->live.words.items[word] & ~tn_below(first);
    while (!gaps)
        gaps = ~pool->live.words.items[++word];
    *run = (tn_pool_run){slot_at(pool, first), first, word * 64 + tn_lowest(gaps) - first};
    return true;
}

tn_handle tn_pool_handle(const tn_pool *pool, const tn_pool_run *run, uint32_t i)
{
    if (!pool || !run || i >= run->count || run->first + i >= pool->generations.count)
        return (tn_handle){0, 0};
    uint32_t generation = pool->generations.items[run->first + i];
    return generation & 1 ? (tn_handle){run->first + i, generation} : (tn_handle){0, 0};
}
