// Generations and a free list for the items of an array. All zeros is an empty set.
//
// A slot's generation is odd while it is in use, so the null handle never matches.
#pragma once

#include "base/array.h"

typedef struct tn_slot {
    uint32_t generation;
    uint32_t next_free; // Plus one.
} tn_slot;

typedef struct tn_slots {
    tn_array(tn_slot) all;
    uint32_t first_free; // Plus one.
    uint32_t used;
} tn_slots;

// Takes a slot, writes its index, and makes sure that `array` has an item there.
// False when out of memory.
#define tn_slots_take(allocator, slots, array, index)                \
    (tn_array_extend(allocator, array, (size_t)(slots)->used + 1) && \
     tn_slots_take_index(allocator, slots, index))

static inline bool tn_slots_take_index(const tn_allocator *allocator, tn_slots *slots,
                                       uint32_t *index)
{
    if (!slots->first_free) {
        if (!tn_array_push(allocator, &slots->all, (tn_slot){0}))
            return false;
        slots->first_free = slots->all.count;
    }
    *index = slots->first_free - 1;
    slots->first_free = slots->all.items[*index].next_free;
    slots->all.items[*index].generation++;
    slots->used++;
    return true;
}

static inline void tn_slots_give_back(tn_slots *slots, uint32_t index)
{
    slots->all.items[index].generation++;
    slots->all.items[index].next_free = slots->first_free;
    slots->first_free = index + 1;
    slots->used--;
}

static inline uint32_t tn_slots_generation(const tn_slots *slots, uint32_t index)
{
    return index < slots->all.count ? slots->all.items[index].generation : 0;
}

static inline bool tn_slots_in_use(const tn_slots *slots, uint32_t index)
{
    return tn_slots_generation(slots, index) & 1;
}

// `handle` is any struct of an index and a generation.
#define tn_slots_hold(slots, handle) \
    (((handle).generation & 1) && tn_slots_generation(slots, (handle).index) == (handle).generation)
