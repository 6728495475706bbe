// Heap memory through a tn_allocator. NULL means the C library's.
#pragma once

#include <tenon/memory.h>

// These return NULL when out of memory. A size of 0 is allowed only where something is freed.
void *tn_alloc(const tn_allocator *allocator, size_t size);
void *tn_alloc_zero(const tn_allocator *allocator, size_t size);
void *tn_realloc(const tn_allocator *allocator, void *memory, size_t old_size, size_t new_size);
char *tn_copy_text(const tn_allocator *allocator, const char *text);

// These accept NULL.
void tn_free(const tn_allocator *allocator, void *memory, size_t size);
void tn_free_text(const tn_allocator *allocator, char *text);

#define tn_new(allocator, T) ((T *)tn_alloc_zero(allocator, sizeof(T)))
#define tn_delete(allocator, pointer) tn_free(allocator, pointer, sizeof *(pointer))

#define TN_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TN_MAX(a, b) ((a) > (b) ? (a) : (b))
#define TN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
