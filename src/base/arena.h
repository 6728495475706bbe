// Memory that is freed all at once. Start one as `tn_arena arena = {.allocator = allocator};`.
#pragma once

#include <tenon/memory.h>

typedef struct tn_arena {
    const tn_allocator *allocator;
    struct tn_arena_page *pages;
    char *next, *end;
} tn_arena;

// These return NULL when out of memory. Memory is zeroed and aligned to 16 bytes; text is neither.
void *tn_arena_alloc(tn_arena *arena, size_t size);
void *tn_arena_copy(tn_arena *arena, const void *bytes, size_t size);
char *tn_arena_text(tn_arena *arena, const char *text);
char *tn_arena_span(tn_arena *arena, const char *text, size_t length);
// Frees what was allocated, and keeps one page for what comes next.
void tn_arena_clear(tn_arena *arena);
void tn_arena_free(tn_arena *arena);
