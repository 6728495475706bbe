#include "base/index.h"

#include <string.h>

static void place(tn_index *index, tn_index_cell cell)
{
    uint32_t mask = index->capacity - 1, at = cell.hash & mask;
    while (index->cells[at].entry)
        at = (at + 1) & mask;
    index->cells[at] = cell;
    index->count++;
}

bool tn_index_reserve(const tn_allocator *allocator, tn_index *index, uint32_t count)
{
    // At most half full, which keeps probes short and ends every search.
    if (count <= index->capacity / 2)
        return true;
    if (count > 1u << 30)
        return false;
    tn_index grown = {.capacity = 8};
    while (grown.capacity / 2 < count)
        grown.capacity *= 2;
    grown.cells = tn_alloc_zero(allocator, grown.capacity * sizeof *grown.cells);
    if (!grown.cells)
        return false;
    for (uint32_t i = 0; i < index->capacity; i++)
        if (index->cells[i].entry)
            place(&grown, index->cells[i]);
    tn_index_free(allocator, index);
    *index = grown;
    return true;
}

bool tn_index_add(const tn_allocator *allocator, tn_index *index, uint32_t hash, uint32_t entry)
{
    if (!tn_index_reserve(allocator, index, index->count + 1))
        return false;
    place(index, (tn_index_cell){hash, entry + 1});
    return true;
}

bool tn_index_remove(tn_index *index, uint32_t hash, uint32_t entry)
{
    uint32_t probe = 0, found;
    do {
        if (!tn_index_next(index, hash, &probe, &found))
            return false;
    } while (found != entry);

    // Each later cell of the cluster moves into the hole, unless that puts it before its home.
    uint32_t mask = index->capacity - 1, hole = (hash + probe - 1) & mask;
    for (uint32_t at = (hole + 1) & mask; index->cells[at].entry; at = (at + 1) & mask) {
        if (((at - index->cells[at].hash) & mask) >= ((at - hole) & mask)) {
            index->cells[hole] = index->cells[at];
            hole = at;
        }
    }
    index->cells[hole] = (tn_index_cell){0, 0};
    index->count--;
    return true;
}

void tn_index_clear(tn_index *index)
{
    if (index->count)
        memset(index->cells, 0, index->capacity * sizeof *index->cells);
    index->count = 0;
}

void tn_index_free(const tn_allocator *allocator, tn_index *index)
{
    tn_free(allocator, index->cells, index->capacity * sizeof *index->cells);
    *index = (tn_index){0};
}

uint32_t tn_hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    uint64_t state = size * 0xd6e8feb86659fd93u, word;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        state = (state ^ word) * 0x9e3779b97f4a7c15u;
        state ^= state >> 29;
    }
    for (word = 0; size; size--)
        word = word << 8 | *at++;
    return tn_hash_with(0, state ^ word);
}

uint32_t tn_hash_text(const char *text)
{
    return tn_hash_bytes(text, strlen(text));
}
