// A world's containers as bytes and back, at about the speed of a copy.
//
// The bytes never leave the process, so they are not checked. Those that read give false when out
// of memory, and leave the container fit to be emptied or freed.
#pragma once

#include "world/state.h"

// Items that equal the one before them take no room.
void tn_pack_runs(tn_writer *out, const void *items, size_t count, size_t size);
void tn_unpack_runs(tn_reader *in, void *items, size_t count, size_t size);

// clang-format off
#define tn_pack_array(out, array)                                                             \
    (tn_write_value(out, (array)->count),                                                     \
     tn_write_bytes(out, (array)->items, (array)->count * sizeof *(array)->items))
#define tn_unpack_array(in, allocator, array)                                                 \
    tn_unpack_items(in, allocator, &(array)->items, &(array)->count, &(array)->capacity,      \
                    sizeof *(array)->items)
// clang-format on
bool tn_unpack_items(tn_reader *in, const tn_allocator *allocator, void *items_pointer,
                     uint32_t *count, uint32_t *capacity, size_t size);

// The set must already cover what it covered when it was packed.
void tn_pack_bitset(tn_writer *out, const tn_bitset *set);
void tn_unpack_bitset(tn_reader *in, tn_bitset *set);

// Rows come back tidy, with no hole and no spill page.
void tn_pack_rows(tn_writer *out, const tn_rows *rows);
bool tn_unpack_rows(tn_reader *in, const tn_allocator *allocator, tn_rows *rows);

void tn_pack_index(tn_writer *out, const tn_index *index);
bool tn_unpack_index(tn_reader *in, const tn_allocator *allocator, tn_index *index);

void tn_pack_blobs(tn_writer *out, const tn_blobs *blobs);
bool tn_unpack_blobs(tn_reader *in, tn_blobs *blobs);
