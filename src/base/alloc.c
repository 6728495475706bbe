#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

void *tn_alloc(const tn_allocator *allocator, size_t size)
{
    return allocator ? allocator->resize(allocator->context, NULL, 0, size) : malloc(size);
}

void *tn_alloc_zero(const tn_allocator *allocator, size_t size)
{
    // calloc leaves large blocks untouched until they are used.
    if (!allocator)
        return calloc(1, size);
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
    return realloc(memory, new_size);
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
