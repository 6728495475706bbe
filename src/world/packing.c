#include "world/packing.h"

#include <string.h>

// How many of the items equal the first. Long runs are compared in growing strides.
static size_t run_length(const char *items, size_t count, size_t size)
{
    size_t length = 1;
    for (size_t stride = 1; length < count;) {
        stride = TN_MIN(stride, count - length);
        if (memcmp(items + (length - 1) * size, items + length * size, stride * size) == 0) {
            length += stride;
            stride = TN_MIN(stride * 2, 256);
        } else if (stride > 1) {
            stride = 1;
        } else {
            break;
        }
    }
    return length;
}

void tn_pack_runs(tn_writer *out, const void *items, size_t count, size_t size)
{
    for (size_t at = 0, length; at < count; at += length) {
        const char *item = (const char *)items + at * size;
        length = run_length(item, count - at, size);
        tn_write_varint(out, length);
        tn_write_bytes(out, item, size);
    }
}

void tn_unpack_runs(tn_reader *in, void *items, size_t count, size_t size)
{
    for (size_t at = 0, length; at < count; at += length) {
        char *item = (char *)items + at * size;
        length = tn_read_varint(in, count - at);
        tn_read_bytes(in, item, size);
        // Most of a world is already as it was, and reading costs less than writing.
        for (size_t done = run_length(item, length, size); done < length;) {
            size_t more = TN_MIN(TN_MIN(done, 64), length - done);
            memcpy(item + done * size, item, more * size);
            done += more;
        }
    }
}

bool tn_unpack_items(tn_reader *in, const tn_allocator *allocator, void *items_pointer,
                     uint32_t *count, uint32_t *capacity, size_t size)
{
    uint32_t wanted;
    tn_read_value(in, wanted);
    if (wanted > *capacity && !tn_array_grow(allocator, items_pointer, capacity, size, wanted))
        return false;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    tn_read_bytes(in, items, wanted * size);
    *count = wanted;
    return true;
}

void tn_pack_bitset(tn_writer *out, const tn_bitset *set)
{
    for (uint32_t top = 0; top < set->summary.count; top++) {
        tn_each_bit (word, top, set->summary.items[top]) {
            tn_write_varint(out, (uint64_t)word + 1);
            tn_write_value(out, set->words.items[word]);
        }
    }
    tn_write_varint(out, 0);
}

void tn_unpack_bitset(tn_reader *in, tn_bitset *set)
{
    tn_bitset_clear(set);
    for (uint32_t word; (word = (uint32_t)tn_read_varint(in, UINT32_MAX)) && word--;) {
        tn_read_value(in, set->words.items[word]);
        set->summary.items[word >> 6] |= tn_bit(word);
    }
}

// Rows that lie side by side are copied together.
typedef struct gatherer {
    char *to;
    const char *from;
    size_t size;
} gatherer;

static void gather(gatherer *g, const char *from, size_t size)
{
    if (g->size && from == g->from + g->size) {
        g->size += size;
        return;
    }
    if (g->size)
        memcpy(g->to, g->from, g->size);
    *g = (gatherer){g->to + g->size, from, size};
}

void tn_pack_rows(tn_writer *out, const tn_rows *rows)
{
    uint32_t count = rows->live ? rows->blocks.count : 0;
    tn_write_value(out, rows->live);
    tn_write_value(out, count);
    char *masks = tn_write_space(out, count * sizeof(uint64_t) + (size_t)rows->live * rows->stride);
    if (!masks)
        return;
    gatherer g = {.to = masks + count * sizeof(uint64_t)};
    for (uint32_t b = 0; b < count; b++) {
        const tn_row_block *block = &rows->blocks.items[b];
        memcpy(masks + b * sizeof(uint64_t), &block->live, sizeof(uint64_t));
        if (block->live && block->live == block->stored)
            gather(&g, rows->data + (size_t)block->first * rows->stride,
                   (size_t)tn_popcount(block->live) * rows->stride);
        else
            tn_each_bit (index, b, block->live)
                gather(&g, tn_rows_at(rows, index), rows->stride);
    }
    gather(&g, NULL, 0);
}

bool tn_unpack_rows(tn_reader *in, const tn_allocator *allocator, tn_rows *rows)
{
    uint32_t live, count;
    tn_read_value(in, live);
    tn_read_value(in, count);
    if (!tn_rows_lay_out(allocator, rows, tn_read_space(in, count * sizeof(uint64_t)), count, live))
        return false;
    tn_read_bytes(in, rows->data, (size_t)live * rows->stride);
    return true;
}

void tn_pack_index(tn_writer *out, const tn_index *index)
{
    tn_write_value(out, index->count);
    if (!index->count)
        return;
    tn_write_value(out, index->capacity);
    tn_write_bytes(out, index->cells, index->capacity * sizeof *index->cells);
}

bool tn_unpack_index(tn_reader *in, const tn_allocator *allocator, tn_index *index)
{
    uint32_t count, capacity;
    tn_read_value(in, count);
    if (!count) {
        tn_index_clear(index);
        return true;
    }
    tn_read_value(in, capacity);
    if (capacity != index->capacity)
        tn_index_free(allocator, index);
    if (!tn_index_reserve(allocator, index, capacity / 2))
        return false;
    tn_read_bytes(in, index->cells, capacity * sizeof *index->cells);
    index->count = count;
    return true;
}

static size_t size_of(const tn_blob *blob)
{
    return blob->bytes ? tn_blob_size(blob) : 0;
}

void tn_pack_blobs(tn_writer *out, const tn_blobs *blobs)
{
    tn_write_value(out, blobs->first_free);
    tn_write_value(out, blobs->bytes);
    tn_pack_array(out, &blobs->slots);
    tn_each (blob, &blobs->slots)
        tn_write_bytes(out, blob->bytes, size_of(blob));
}

bool tn_unpack_blobs(tn_reader *in, tn_blobs *blobs)
{
    uint32_t count;
    tn_read_value(in, blobs->first_free);
    tn_read_value(in, blobs->bytes);
    tn_read_value(in, count);
    const char *slots = tn_read_space(in, count * sizeof(tn_blob));
    if (!tn_array_extend(blobs->allocator, &blobs->slots, count))
        return false;
    for (; blobs->slots.count > count; blobs->slots.count--) {
        tn_blob *extra = &blobs->slots.items[blobs->slots.count - 1];
        tn_free(blobs->allocator, extra->bytes, size_of(extra));
    }
    tn_each (blob, &blobs->slots) {
        tn_blob wanted;
        memcpy(&wanted, slots + (size_t)(blob - blobs->slots.items) * sizeof wanted, sizeof wanted);
        size_t size = size_of(&wanted);
        if (size != size_of(blob)) {
            tn_free(blobs->allocator, blob->bytes, size_of(blob));
            blob->bytes = size ? tn_alloc(blobs->allocator, size) : NULL;
            if (size && !blob->bytes)
                return false;
        }
        wanted.bytes = blob->bytes;
        *blob = wanted;
        tn_read_bytes(in, blob->bytes, size);
    }
    return true;
}
