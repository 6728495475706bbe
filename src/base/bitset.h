// A set of small numbers that finds its members without reading the gaps. All zeros is empty.
#pragma once

#include "base/array.h"

#define TN_NONE UINT32_MAX

typedef struct tn_bitset {
    tn_array(uint64_t) words;
    tn_array(uint64_t) summary; // A bit for each word that is not zero.
} tn_bitset;

static inline uint64_t tn_bit(uint32_t number)
{
    return (uint64_t)1 << (number & 63);
}

// The bits below that of `number`.
static inline uint64_t tn_below(uint32_t number)
{
    return tn_bit(number) - 1;
}

// These two need a word that is not zero.
static inline uint32_t tn_lowest(uint64_t word)
{
    return (uint32_t)__builtin_ctzll(word);
}

static inline uint32_t tn_highest(uint64_t word)
{
    return 63 - (uint32_t)__builtin_clzll(word);
}

static inline uint32_t tn_popcount(uint64_t word)
{
    return (uint32_t)__builtin_popcountll(word);
}

// Makes room for the numbers below `count`. Only those may be added or removed.
bool tn_bitset_cover(const tn_allocator *allocator, tn_bitset *set, uint32_t count);
void tn_bitset_free(const tn_allocator *allocator, tn_bitset *set);
void tn_bitset_clear(tn_bitset *set);
// The first member that is at least 64 * `word`, or TN_NONE.
uint32_t tn_bitset_next_word(const tn_bitset *set, uint32_t word);
// As tn_bitset_add, for several threads at once.
void tn_bitset_add_shared(tn_bitset *set, uint32_t number);

// The first member that is at least `from`, or TN_NONE.
static inline uint32_t tn_bitset_next(const tn_bitset *set, uint32_t from)
{
    if (from >> 6 >= set->words.count)
        return TN_NONE;
    uint64_t near = set->words.items[from >> 6] >> (from & 63);
    return TN_LIKELY(near) ? from + tn_lowest(near) : tn_bitset_next_word(set, (from >> 6) + 1);
}

static inline void tn_bitset_add(tn_bitset *set, uint32_t number)
{
    set->words.items[number >> 6] |= tn_bit(number);
    set->summary.items[number >> 12] |= tn_bit(number >> 6);
}

static inline void tn_bitset_remove(tn_bitset *set, uint32_t number)
{
    if (!(set->words.items[number >> 6] &= ~tn_bit(number)))
        set->summary.items[number >> 12] &= ~tn_bit(number >> 6);
}

static inline void tn_bitset_put(tn_bitset *set, uint32_t number, bool member)
{
    if (member)
        tn_bitset_add(set, number);
    else
        tn_bitset_remove(set, number);
}

// clang-format off
// Declares `number` and sets it to each member in turn. The set may change inside the loop.
#define tn_each_set(number, set)                                                              \
    for (uint32_t number = tn_bitset_next(set, 0); number != TN_NONE;                         \
         number = tn_bitset_next(set, number + 1))

// Declares `index` and sets it to 64 * `block` plus each bit of `mask`, which is read once.
// `break` does not leave this loop.
#define tn_each_bit(index, block, mask)                                                       \
    for (uint64_t index##_left = (mask); index##_left; index##_left &= index##_left - 1)      \
        for (uint32_t index = (block) * 64 + tn_lowest(index##_left), index##_once = 1;       \
             index##_once; index##_once = 0)
// clang-format on
