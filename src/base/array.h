// Arrays that grow. All zeros is an empty one. The macros evaluate `array` more than once.
#pragma once

#include "base/alloc.h"

#include <stdbool.h>
#include <stdint.h>

// clang-format off
#define tn_array(T) struct { T *items; uint32_t count, capacity; }

// Those that grow give false when out of memory, and then change nothing.
#define tn_array_reserve(allocator, array, wanted)                                            \
    ((size_t)(wanted) <= (array)->capacity ||                                                 \
     tn_array_grow(allocator, &(array)->items, &(array)->capacity, sizeof *(array)->items, wanted))
#define tn_array_push(allocator, array, ...)                                                  \
    (tn_array_reserve(allocator, array, (size_t)(array)->count + 1) &&                        \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count += 1, true))
// Grows to at least `wanted` items. The new ones are all zeros.
#define tn_array_extend(allocator, array, wanted)                                             \
    ((size_t)(wanted) <= (array)->count ||                                                    \
     (tn_array_reserve(allocator, array, wanted) &&                                           \
      (tn_array_zero((array)->items, &(array)->count, sizeof *(array)->items, wanted), true)))
#define tn_array_insert(allocator, array, at, ...)                                            \
    (tn_array_reserve(allocator, array, (size_t)(array)->count + 1) &&                        \
     (tn_array_open((array)->items, &(array)->count, sizeof *(array)->items, at),             \
      (array)->items[at] = (__VA_ARGS__), true))
// Keeps the order of the rest.
#define tn_array_remove(array, at)                                                            \
    tn_array_close((array)->items, &(array)->count, sizeof *(array)->items, at)
#define tn_array_free(allocator, array)                                                       \
    (tn_free(allocator, (array)->items, (array)->capacity * sizeof *(array)->items),          \
     (void)((array)->items = NULL), (void)((array)->count = (array)->capacity = 0))

// Points `item` at each in turn. The array must not grow inside the loop.
#define tn_each(item, array)                                                                  \
    for (__typeof__(*(array)->items) *item = (array)->items;                                  \
         item && item != (array)->items + (array)->count; item++)
// clang-format on

// These serve the macros. `items_pointer` is the address of the array's `items`.
bool tn_array_grow(const tn_allocator *allocator, void *items_pointer, uint32_t *capacity,
                   size_t item_size, size_t wanted);
void tn_array_zero(void *items, uint32_t *count, size_t item_size, size_t wanted);
void tn_array_open(void *items, uint32_t *count, size_t item_size, size_t at);
void tn_array_close(void *items, uint32_t *count, size_t item_size, size_t at);
