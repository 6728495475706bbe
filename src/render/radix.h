// Sorting what is to be drawn by a key of 32 bits.
#pragma once

#include "base/array.h"

typedef struct tn_sort_item {
    uint32_t key, index;
} tn_sort_item;

typedef tn_array(tn_sort_item) tn_sort_items;

// Equal keys keep their order. Returns whichever of the two arrays holds the result.
const tn_sort_item *tn_sort_by_key(tn_sort_item *items, tn_sort_item *spare, uint32_t count);
