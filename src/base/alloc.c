#include "base/alloc.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 * 1024 * 1024 };

// On small pages, a large block spends much of its time on page faults and TLB misses. The advice
// covers every page of the block: a mapping that is split in two can no longer grow in place.
static void *prefer_huge_pages(void *memory, size_t size)
{
    if (TN_UNLIKELY(memory && size >= HUGE_PAGE)) {
        size_t offset = (uintptr_t)memory % (size_t)getpagesize();
        madvise((char *)memory - offset, offset + malloc_usable_size(memory), MADV_HUGEPAGE);
    }
    return memory;
}

void *tn_alloc(const tn_allocator *allocator, size_t size)
{
    if (allocator)
        return allocator->resize(allocator->context, NULL, 0, size);
    return prefer_huge_pages(malloc(size), size);
}

void *tn_alloc_zero(const tn_allocator *allocator, size_t size)
{
    // calloc leaves large blocks untouched until they are used.
    if (!allocator)
        return prefer_huge_pages(calloc(1, size), size);
    void *memory = tn_alloc(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *tn_realloc(const tn_allocator *allocator, void *memory, size_t old_size, size_t new_size)
{
    if (new_size == 0) {
        tn_free(allocator, memory, old_size);
        return NULL;
    }
    if (allocator)
        return allocator->resize(allocator->context, memory, old_size, new_size);
    return prefer_huge_pages(realloc(memory, new_size), new_size);
}

char *tn_copy_text(const tn_allocator *allocator, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = tn_alloc(allocator, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void tn_free(const tn_allocator *allocator, void *memory, size_t size)
{
    if (!allocator)
        free(memory);
    else if (memory)
        allocator->resize(allocator->context, memory, size, 0);
}

void tn_free_text(const tn_allocator *allocator, char *text)
{
    if (text)
        tn_free(allocator, text, strlen(text) + 1);
}
