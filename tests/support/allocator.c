#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Stands before each block.
typedef struct header {
    _Alignas(16) size_t size;
} header;

static void *resize(void *context, void *memory, size_t old_size, size_t new_size)
{
    test_allocator *heap = context;
    header *old = memory ? (header *)memory - 1 : NULL;
    if (old_size != (old ? old->size : 0)) {
        // Any thread may be here, so this cannot be one of cmocka's assertions.
        fprintf(stderr, "a block of %zu bytes was said to have %zu\n", old ? old->size : 0,
                old_size);
        abort();
    }
    heap->calls++;
    header *block = NULL;
    if (new_size) {
        long request = ++heap->requests;
        bool refuse = heap->fail_at &&
                      (heap->keep_failing ? request >= heap->fail_at : request == heap->fail_at);
        if (refuse || !(block = malloc(sizeof *block + new_size))) {
            heap->refused++;
            return NULL;
        }
        // A block always moves and starts dirty, which shows up code that relies on luck.
        block->size = new_size;
        memset(block + 1, 0xa5, new_size);
        if (old)
            memcpy(block + 1, memory, old_size < new_size ? old_size : new_size);
    }
    heap->blocks += (block != NULL) - (old != NULL);
    heap->bytes += (long)new_size - (long)old_size;
    free(old);
    return block ? block + 1 : NULL;
}

const tn_allocator *test_allocator_init(test_allocator *heap)
{
    *heap = (test_allocator){.allocator = {resize, heap}};
    return &heap->allocator;
}
