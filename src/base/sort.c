#include "base/sort.h"

typedef struct sorter {
    char *items;
    size_t size;
    uint64_t (*key)(const void *item);
} sorter;

static uint64_t key_at(const sorter *sort, size_t at)
{
    return sort->key(sort->items + at * sort->size);
}

static void reverse(const sorter *sort, size_t from, size_t to)
{
    for (; from + 1 < to; from++, to--) {
        char *a = sort->items + from * sort->size, *b = sort->items + (to - 1) * sort->size;
        for (size_t i = 0; i < sort->size; i++) {
            char kept = a[i];
            a[i] = b[i];
            b[i] = kept;
        }
    }
}

// The first place whose key is above `key`, or with `or_equal` not below it.
static size_t search(const sorter *sort, size_t from, size_t to, uint64_t key, int or_equal)
{
    while (from < to) {
        size_t middle = from + (to - from) / 2;
        uint64_t found = key_at(sort, middle);
        if (found > key || (or_equal && found == key))
            to = middle;
        else
            from = middle + 1;
    }
    return from;
}

// Halves the longer side, rotates what belongs across the cut, and merges both parts.
static void merge(const sorter *sort, size_t from, size_t middle, size_t to)
{
    if (from == middle || middle == to || key_at(sort, middle - 1) <= key_at(sort, middle))
        return;
    size_t left = from + (middle - from) / 2, right = middle + (to - middle) / 2;
    if (middle - from >= to - middle)
        right = search(sort, middle, to, key_at(sort, left), 1);
    else
        left = search(sort, from, middle, key_at(sort, right), 0);
    reverse(sort, left, middle);
    reverse(sort, middle, right);
    reverse(sort, left, right);
    size_t cut = left + (right - middle);
    merge(sort, from, left, cut);
    merge(sort, cut, right, to);
}

void tn_sort(void *items, size_t count, size_t size, uint64_t (*key)(const void *item))
{
    sorter sort = {items, size, key};
    for (size_t width = 1; width < count; width *= 2)
        for (size_t from = 0; from + width < count; from += 2 * width)
            merge(&sort, from, from + width, from + 2 * width < count ? from + 2 * width : count);
}
