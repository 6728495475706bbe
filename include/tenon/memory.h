// Where the engine gets its memory.
#pragma once

#include <tenon/linkage.h>

#include <stddef.h>

TN_API_BEGIN

// Wherever a function or a definition takes an allocator, NULL means the C library's.
// An allocator must outlive what it allocates, and may be called from several threads at once.
typedef struct tn_allocator {
    // Works as realloc does, and is told the old size. `new_size` 0 frees. Memory is aligned to
    // 16 bytes. On failure it returns NULL and leaves `memory` as it was.
    void *(*resize)(void *context, void *memory, size_t old_size, size_t new_size);
    void *context;
} tn_allocator;

TN_API_END
