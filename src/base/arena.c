#include "base/arena.h"

#include "base/alloc.h"

#include <stdint.h>
#include <string.h>

enum { ALIGNMENT = 16, FIRST_PAGE = 1024, LARGEST_PAGE = 16 * 1024 * 1024 };

typedef struct tn_arena_page {
    _Alignas(ALIGNMENT) struct tn_arena_page *older;
    size_t size; // This header included.
} tn_arena_page;

static void fill_page(tn_arena *arena, tn_arena_page *page)
{
    arena->pages = page;
    arena->next = (char *)(page + 1);
    arena->end = (char *)page + page->size;
}

static void *take_from_new_page(tn_arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t usual = arena->pages ? TN_MIN(arena->pages->size * 2, LARGEST_PAGE) : FIRST_PAGE;
    size_t page_size = TN_MAX(usual, sizeof(tn_arena_page) + size);
    tn_arena_page *page = tn_alloc(arena->allocator, page_size);
    if (!page)
        return NULL;
    page->size = page_size;
    if (arena->pages && page_size > usual) {
        // A large block has a page to itself, so that the rest of the current one is not lost.
        page->older = arena->pages->older;
        arena->pages->older = page;
    } else {
        page->older = arena->pages;
        fill_page(arena, page);
        arena->next += size;
    }
    return page + 1;
}

static void *take(tn_arena *arena, size_t size, size_t alignment)
{
    if (!arena->pages)
        return take_from_new_page(arena, size);
    size_t padding = -(uintptr_t)arena->next & (alignment - 1);
    size_t left = (size_t)(arena->end - arena->next);
    if (padding > left || size > left - padding)
        return take_from_new_page(arena, size);
    char *memory = arena->next + padding;
    arena->next = memory + size;
    return memory;
}

void *tn_arena_alloc(tn_arena *arena, size_t size)
{
    void *memory = take(arena, size, ALIGNMENT);
    return memory ? memset(memory, 0, size) : NULL;
}

void *tn_arena_copy(tn_arena *arena, const void *bytes, size_t size)
{
    void *memory = take(arena, size, ALIGNMENT);
    return memory && size ? memcpy(memory, bytes, size) : memory;
}

char *tn_arena_text(tn_arena *arena, const char *text)
{
    return tn_arena_span(arena, text, strlen(text));
}

char *tn_arena_span(tn_arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1, 1);
    if (!copy)
        return NULL;
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

static void free_pages(const tn_allocator *allocator, tn_arena_page *page)
{
    while (page) {
        tn_arena_page *older = page->older;
        tn_free(allocator, page, page->size);
        page = older;
    }
}

void tn_arena_clear(tn_arena *arena)
{
    if (!arena->pages)
        return;
    free_pages(arena->allocator, arena->pages->older);
    arena->pages->older = NULL;
    fill_page(arena, arena->pages);
}

void tn_arena_free(tn_arena *arena)
{
    free_pages(arena->allocator, arena->pages);
    *arena = (tn_arena){.allocator = arena->allocator};
}
