#include "render/radix.h"

const tn_sort_item *tn_sort_by_key(tn_sort_item *items, tn_sort_item *spare, uint32_t count)
{
    for (int shift = 0; shift < 32 && count > 1; shift += 8) {
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[(items[i].key >> shift & 255) + 1]++;
        if (starts[(items[0].key >> shift & 255) + 1] == count)
            continue;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            spare[starts[items[i].key >> shift & 255]++] = items[i];
        tn_sort_item *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
