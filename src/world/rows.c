#include "world/rows.h"

#include <string.h>

enum { MAX_SPARE_PAGES = 64, SMALL = 1024 };

static size_t page_size(const tn_rows *rows)
{
    return (size_t)64 * rows->stride;
}

static char *row_at(const tn_rows *rows, uint32_t place)
{
    return rows->data + (size_t)place * rows->stride;
}

static char *spill_of(const tn_row_block *block)
{
    return block->stored == UINT64_MAX ? NULL : block->page;
}

// For a block that has no spill page.
static void store_at(const tn_rows *rows, tn_row_block *block, uint64_t stored, uint32_t first)
{
    block->stored = stored;
    block->first = first;
    block->paged = stored == UINT64_MAX;
    block->page = block->paged ? row_at(rows, first) : NULL;
}

static char *take_page(const tn_allocator *allocator, tn_rows *rows)
{
    char *page = rows->spare;
    if (!page)
        return tn_alloc(allocator, page_size(rows));
    memcpy(&rows->spare, page, sizeof(char *));
    rows->spare_count--;
    return page;
}

static void return_page(const tn_allocator *allocator, tn_rows *rows, char *page)
{
    if (rows->spare_count == MAX_SPARE_PAGES) {
        tn_free(allocator, page, page_size(rows));
        return;
    }
    memcpy(page, &rows->spare, sizeof(char *));
    rows->spare = page;
    rows->spare_count++;
}

bool tn_rows_open(const tn_allocator *allocator, tn_rows *rows, uint32_t block, uint64_t mask)
{
    if (!tn_array_extend(allocator, &rows->blocks, block + 1))
        return false;
    if (tn_rows_is_open(rows, block, mask))
        return true;

    tn_row_block *opened = &rows->blocks.items[block];
    uint32_t used = rows->used;
    if (block >= rows->tail && used + 64 <= rows->capacity) {
        store_at(rows, opened, UINT64_MAX, used);

        rows->used += 64;
        rows->tail = block + 1;
        return true;
    }
    if (!(opened->page = take_page(allocator, rows)))
        return false;
    opened->paged = !opened->stored;
    rows->spill_count++;
    return true;
}

bool tn_rows_reserve(const tn_allocator *allocator, tn_rows *rows, uint32_t count)
{
    size_t places = ((size_t)count + 63) & ~(size_t)63;

    if (places <= rows->capacity)
        return true;
    if (!tn_array_grow(allocator, &rows->data, &rows->capacity, rows->stride, places))
        return false;
    tn_each (block, &rows->blocks)
        if (block->stored == UINT64_MAX)
            block->page = row_at(rows, block->first);
    return true;
}

static void close_holes(tn_rows *rows)
{
    uint32_t to = 0;
    for (uint32_t b = 0; b < rows->tail; b++) {
        tn_row_block *block = &rows->blocks.items[b];
        uint64_t kept = block->stored & block->live;
        if (kept != block->stored) {
            uint32_t place = to;
            tn_each_bit (index, b, kept)
                memmove(row_at(rows, place++), tn_rows_at(rows, index), rows->stride);
        } else if (kept && block->first != to) {
            memmove(row_at(rows, to), row_at(rows, block->first),
                    (size_t)tn_popcount(kept) * rows->stride);
        }
        char *spill = spill_of(block);
        store_at(rows, block, kept, to);
        if (spill)
            block->page = spill;
        to += tn_popcount(kept);
    }
}

// Works from the back, so that no row is overwritten before it has moved.
static void merge_spills(const tn_allocator *allocator, tn_rows *rows)
{
    uint32_t to = rows->live;
    rows->tail = 0;
    for (uint32_t b = rows->blocks.count; b-- > 0;) {
        tn_row_block *block = &rows->blocks.items[b];
        uint32_t count = tn_popcount(block->live);
        to -= count;
        if (block->live == block->stored) {
            if (count && block->first != to)
                memmove(row_at(rows, to), row_at(rows, block->first), (size_t)count * rows->stride);
        } else if (count == 64 && !block->stored) {
            memcpy(row_at(rows, to), block->page, page_size(rows));
        } else {
            uint32_t place = to + count;
            for (uint64_t left = block->live; left; left ^= tn_bit(tn_highest(left)))
                memmove(row_at(rows, --place), tn_rows_at(rows, b * 64 + tn_highest(left)),
                        rows->stride);
        }
        if (spill_of(block))
            return_page(allocator, rows, block->page);
        store_at(rows, block, block->live, to);
        if (count)
            rows->tail = TN_MAX(rows->tail, b + 1);
        if (rows->lists_owners && count < 64) {
            uint32_t place = to;
            tn_each_bit (index, b, block->live)
                rows->owners[place++] = index;
        }
    }
    rows->used = rows->live;
    rows->spill_count = 0;
}

static uint32_t unused_end(const tn_rows *rows)
{
    const tn_row_block *last = rows->tail ? &rows->blocks.items[rows->tail - 1] : NULL;
    return last && last->paged && last->live ? 63 - tn_highest(last->live) : 0;
}

static bool tidying_pays(const tn_rows *rows)
{
    uint64_t spilled = (uint64_t)rows->spill_count * 64, used = rows->used;
    uint64_t cost = (uint64_t)rows->live + rows->blocks.count + 64;
    if (spilled && (cost < SMALL || spilled > used + rows->blocks.count))
        return true;
    return rows->debt * 4 > cost || used + spilled - rows->live > cost + SMALL;
}

static bool reserve_owners(const tn_allocator *allocator, tn_rows *rows, uint32_t count)
{
    return !rows->lists_owners || count <= rows->owner_capacity ||
           tn_array_grow(allocator, &rows->owners, &rows->owner_capacity, sizeof *rows->owners,
                         rows->capacity);
}

void tn_rows_tidy(const tn_allocator *allocator, tn_rows *rows)
{
    // The unused end of the last page is not worth closing.
    if (!rows->spill_count && rows->used - rows->live == unused_end(rows)) {
        rows->debt = 0;
        return;
    }
    // Growing at once keeps the heap out of whichever later tick tidies. Untidy rows still work.
    if (!tn_rows_reserve(allocator, rows, rows->live) ||
        !reserve_owners(allocator, rows, rows->live) || !tidying_pays(rows))
        return;
    close_holes(rows);
    merge_spills(allocator, rows);
    rows->debt = 0;
}

bool tn_rows_lay_out(const tn_allocator *allocator, tn_rows *rows, const void *masks,
                     uint32_t count, uint32_t live)
{
    if (!tn_array_extend(allocator, &rows->blocks, count) ||
        !tn_rows_reserve(allocator, rows, live) || !reserve_owners(allocator, rows, live))
        return false;
    uint32_t to = 0, tail = 0, spill_count = rows->spill_count;
    tn_row_block *blocks = rows->blocks.items;
    for (uint32_t b = 0, end = rows->blocks.count; b < end; b++) {
        uint64_t mask = 0;
        if (b < count)
            memcpy(&mask, (const char *)masks + b * sizeof mask, sizeof mask);
        if (spill_count && spill_of(&blocks[b]))
            return_page(allocator, rows, blocks[b].page);
        blocks[b].live = mask;
        store_at(rows, &blocks[b], mask, to);
        tail = mask ? b + 1 : tail;
        if (mask == UINT64_MAX || !rows->lists_owners)
            to += tn_popcount(mask);
        else
            tn_each_bit (index, b, mask)
                rows->owners[to++] = index;
    }
    rows->live = rows->used = live;
    rows->tail = tail;
    rows->spill_count = 0;
    rows->debt = 0;
    return true;
}

void tn_rows_free(const tn_allocator *allocator, tn_rows *rows)
{
    tn_each (block, &rows->blocks)
        tn_free(allocator, spill_of(block), page_size(rows));
    while (rows->spare)
        tn_free(allocator, take_page(allocator, rows), page_size(rows));
    tn_free(allocator, rows->data, (size_t)rows->capacity * rows->stride);
    tn_array_free(allocator, &rows->blocks);
    tn_free(allocator, rows->owners, rows->owner_capacity * sizeof *rows->owners);
}
