// One row of bytes for each object that has one, side by side in the order of the objects' indices.
//
// Objects are grouped in blocks of 64. A row is found by counting the bits below the object's in
// its block, so there is no table from objects to rows. Two stores that hold the same objects are
// parallel arrays, in whatever order they were filled.
//
// Nothing moves until tn_rows_tidy. A removal leaves a hole that the same index can use again, and
// a row that has no place in the order goes to a spill page of its block.
#pragma once

#include "base/bitset.h"

#include <tenon/lookup.h>

// Start one as `tn_rows rows = {.stride = size};`.
typedef struct tn_rows {
    char *data;
    tn_array(tn_row_block) blocks;
    uint32_t stride, capacity;
    uint32_t live;
    uint32_t used; // Places in `data`.
    // With `lists_owners`: the object's index for each place, unless its whole block is stored.
    uint32_t *owners;
    uint32_t owner_capacity;
    bool lists_owners;
    uint32_t tail; // No block from here on has a place in `data`.
    uint32_t spill_count, spare_count;
    char *spare;   // Pages to use again, each holding the address of the next.
    uint64_t debt; // Runs handed out since the last tidying.
} tn_rows;

// The object must have a place: see tn_rows_open.
static inline void *tn_rows_at(const tn_rows *rows, uint32_t index)
{
    const tn_row_block *block = &rows->blocks.items[index >> 6];
    if (TN_LIKELY(block->paged) || !(block->stored & tn_bit(index)))
        return block->page + (size_t)(index & 63) * rows->stride;
    return rows->data +
           (size_t)(block->first + tn_popcount(block->stored & tn_below(index))) * rows->stride;
}

static inline uint64_t tn_rows_live(const tn_rows *rows, uint32_t block)
{
    return block < rows->blocks.count ? rows->blocks.items[block].live : 0;
}

static inline bool tn_rows_has(const tn_rows *rows, uint32_t index)
{
    return TN_LIKELY(index >> 6 < rows->blocks.count) &&
           (rows->blocks.items[index >> 6].live >> (index & 63) & 1);
}

static inline void *tn_rows_find(const tn_rows *rows, uint32_t index)
{
    return TN_LIKELY(tn_rows_has(rows, index)) ? tn_rows_at(rows, index) : NULL;
}

static inline bool tn_rows_is_open(const tn_rows *rows, uint32_t block, uint64_t mask)
{
    return block < rows->blocks.count && (TN_LIKELY(rows->blocks.items[block].page) ||
                                          !(mask & ~rows->blocks.items[block].stored));
}

// Gives a place to the objects of `mask`. False when out of memory.
bool tn_rows_open(const tn_allocator *allocator, tn_rows *rows, uint32_t block, uint64_t mask);

// Makes the object's place its row, and returns it with whatever bytes it holds.
static inline void *tn_rows_take(tn_rows *rows, uint32_t index)
{
    void *row = tn_rows_at(rows, index);
    rows->blocks.items[index >> 6].live |= tn_bit(index);
    rows->live++;
    return row;
}

// Opens and takes a row for an object that has none. NULL when out of memory.
static inline void *tn_rows_add(const tn_allocator *allocator, tn_rows *rows, uint32_t index)
{
    if (!tn_rows_is_open(rows, index >> 6, tn_bit(index)) &&
        !tn_rows_open(allocator, rows, index >> 6, tn_bit(index)))
        return NULL;
    return tn_rows_take(rows, index);
}

// Objects of `mask` that have no row are passed over.
static inline void tn_rows_remove(tn_rows *rows, uint32_t block, uint64_t mask)
{
    if ((mask &= tn_rows_live(rows, block))) {
        rows->blocks.items[block].live &= ~mask;
        rows->live -= tn_popcount(mask);
    }
}

// Replaces all rows by `live` new ones, side by side in `data`, for the objects of `count` masks of
// 64 bits, which need not be aligned. With no rows it cannot fail.
bool tn_rows_lay_out(const tn_allocator *allocator, tn_rows *rows, const void *masks,
                     uint32_t count, uint32_t live);
// These two move rows.
bool tn_rows_reserve(const tn_allocator *allocator, tn_rows *rows, uint32_t count);
// Closes the holes and merges the spill pages, once they have cost about as much as that will.
void tn_rows_tidy(const tn_allocator *allocator, tn_rows *rows);
void tn_rows_free(const tn_allocator *allocator, tn_rows *rows);
