#include "base/bitset.h"

bool tn_bitset_cover(const tn_allocator *allocator, tn_bitset *set, uint32_t count)
{
    return tn_array_extend(allocator, &set->summary, (count >> 12) + 1) &&
           tn_array_extend(allocator, &set->words, (count >> 6) + 1);
}

void tn_bitset_free(const tn_allocator *allocator, tn_bitset *set)
{
    tn_array_free(allocator, &set->words);
    tn_array_free(allocator, &set->summary);
}

uint32_t tn_bitset_next_word(const tn_bitset *set, uint32_t word)
{
    uint64_t wanted = ~tn_below(word);
    for (uint32_t top = word >> 6; top < set->summary.count; top++, wanted = UINT64_MAX) {
        uint64_t words = set->summary.items[top] & wanted;
        if (words) {
            word = top * 64 + tn_lowest(words);
            return word * 64 + tn_lowest(set->words.items[word]);
        }
    }
    return TN_NONE;
}

void tn_bitset_clear(tn_bitset *set)
{
    for (uint32_t top = 0; top < set->summary.count; top++) {
        tn_each_bit (word, top, set->summary.items[top])
            set->words.items[word] = 0;
        set->summary.items[top] = 0;
    }
}

void tn_bitset_add_shared(tn_bitset *set, uint32_t number)
{
    __atomic_fetch_or(&set->words.items[number >> 6], tn_bit(number), __ATOMIC_RELAXED);
    __atomic_fetch_or(&set->summary.items[number >> 12], tn_bit(number >> 6), __ATOMIC_RELAXED);
}
