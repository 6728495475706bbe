// An allocator that counts, checks the sizes that it is told, and fails on request.
//
//     test_allocator heap;
//     const tn_allocator *allocator = test_allocator_init(&heap);
#pragma once

#include <tenon/memory.h>

#include <stdatomic.h>
#include <stdbool.h>

typedef struct test_allocator {
    tn_allocator allocator;
    atomic_long calls;    // Of any sort, frees included.
    atomic_long requests; // Calls that asked for memory.
    atomic_long refused;
    atomic_long blocks, bytes; // Now in use.
    long fail_at;              // The request to refuse, counting from 1. 0: none.
    bool keep_failing;         // Also refuse all later ones.
} test_allocator;

const tn_allocator *test_allocator_init(test_allocator *heap);

#define assert_all_freed(heap) assert_int_equal((heap)->blocks, 0)
