#include "base/array.h"

#include <string.h>

bool tn_array_grow(const tn_allocator *allocator, void *items_pointer, uint32_t *capacity,
                   size_t item_size, size_t wanted)
{
    if (wanted > UINT32_MAX)
        return false;
    size_t doubled = TN_MIN(TN_MAX((size_t)*capacity * 2, 4), UINT32_MAX);
    size_t grown = TN_MAX(doubled, wanted);
    if (grown > SIZE_MAX / item_size)
        return false;
    // The pointer is copied because its real type is unknown here.
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = tn_realloc(allocator, items, *capacity * item_size, grown * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}

void tn_array_zero(void *items, uint32_t *count, size_t item_size, size_t wanted)
{
    memset((char *)items + *count * item_size, 0, (wanted - *count) * item_size);
    *count = (uint32_t)wanted;
}

void tn_array_open(void *items, uint32_t *count, size_t item_size, size_t at)
{
    char *item = (char *)items + at * item_size;
    memmove(item + item_size, item, (*count - at) * item_size);
    ++*count;
}

void tn_array_close(void *items, uint32_t *count, size_t item_size, size_t at)
{
    char *item = (char *)items + at * item_size;
    --*count;
    memmove(item, item + item_size, (*count - at) * item_size);
}
