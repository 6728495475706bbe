// A pool of one type's components, with no world around it.
//
// Components lie side by side in one block. A pointer to one holds until the pool next grows; a
// handle holds until its component is freed. A pool reports no error.
#pragma once

#include <tenon/registry.h>

TN_API_BEGIN

typedef struct tn_pool tn_pool;

typedef struct tn_handle {
    uint32_t index, generation;
} tn_handle;

// New components start as `info->defaults`, so its registry must outlive the pool. NULL for an
// interface, or when out of memory.
tn_pool *tn_pool_create(const tn_type_info *info, const tn_allocator *allocator);
void tn_pool_destroy(tn_pool *pool);
// After this the pool makes no heap call while it holds at most `count` components.
bool tn_pool_reserve(tn_pool *pool, uint32_t count);

// Takes constant time. Returns the null handle when out of memory.
tn_handle tn_pool_alloc(tn_pool *pool);
// False for a stale handle.
bool tn_pool_free(tn_pool *pool, tn_handle handle);
// NULL for a stale handle, however often its slot was used again.
void *tn_pool_get(const tn_pool *pool, tn_handle handle);
// The live components.
uint32_t tn_pool_count(const tn_pool *pool);

// Live components that lie next to each other.
typedef struct tn_pool_run {
    void *data;
    uint32_t first, count;
} tn_pool_run;

// Steps to the next run: `for (tn_pool_run run = {0}; tn_pool_next(pool, &run);)`.
bool tn_pool_next(const tn_pool *pool, tn_pool_run *run);
// The handle of a run's `i`th component.
tn_handle tn_pool_handle(const tn_pool *pool, const tn_pool_run *run, uint32_t i);

TN_API_END
