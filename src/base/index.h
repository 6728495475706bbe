// A hash index: from a hash to the numbers of the entries that may match. The caller keeps the
// entries and compares the keys. All zeros is an empty one.
#pragma once

#include "base/alloc.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct tn_index_cell {
    uint32_t hash;
    uint32_t entry; // Plus one; 0 is an empty cell.
} tn_index_cell;

// Open addressing with linear probing. `capacity` is 0 or a power of two.
typedef struct tn_index {
    tn_index_cell *cells;
    uint32_t count, capacity;
} tn_index;

bool tn_index_reserve(const tn_allocator *allocator, tn_index *index, uint32_t count);
bool tn_index_add(const tn_allocator *allocator, tn_index *index, uint32_t hash, uint32_t entry);
// Never allocates, and leaves no tombstone. False if that pair is absent.
bool tn_index_remove(tn_index *index, uint32_t hash, uint32_t entry);
void tn_index_clear(tn_index *index);
void tn_index_free(const tn_allocator *allocator, tn_index *index);

// `*probe` starts at 0.
static inline bool tn_index_next(const tn_index *index, uint32_t hash, uint32_t *probe,
                                 uint32_t *entry)
{
    while (index->capacity) {
        tn_index_cell cell = index->cells[(hash + (*probe)++) & (index->capacity - 1)];
        if (!cell.entry)
            break;
        if (cell.hash == hash) {
            *entry = cell.entry - 1;
            return true;
        }
    }
    return false;
}

// Declares `entry`, and sets it to each one that was added with `hash`.
#define tn_each_candidate(entry, index, hash) \
    for (uint32_t entry, entry##_probe = 0; tn_index_next(index, hash, &entry##_probe, &entry);)

uint32_t tn_hash_bytes(const void *bytes, size_t size);
uint32_t tn_hash_text(const char *text);

// Mixes a number into a hash.
static inline uint32_t tn_hash_with(uint32_t hash, uint64_t number)
{
    uint64_t mixed = (number ^ hash) * 0x9e3779b97f4a7c15u;
    return (uint32_t)(((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93u) >> 32);
}
