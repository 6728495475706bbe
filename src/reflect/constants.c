#include "reflect/blobs.h"
#include "reflect/registry.h"

#include <tenon/strings.h>

#include <string.h>

enum { FIRST_PAGE_BITS = 6, FIRST_PAGE = 1 << FIRST_PAGE_BITS, MOST_CONSTANTS = 1 << 29 };

void tn_constants_init(tn_constants *constants, const tn_allocator *allocator)
{
    constants->arena.allocator = allocator;
    pthread_mutex_init(&constants->lock, NULL);
}

void tn_constants_free(tn_constants *constants)
{
    pthread_mutex_destroy(&constants->lock);
    tn_index_free(constants->arena.allocator, &constants->index);
    tn_arena_free(&constants->arena);
}

static int page_of(uint32_t number)
{
    return 31 - __builtin_clz(number + FIRST_PAGE) - FIRST_PAGE_BITS;
}

static tn_constant *entry(const tn_constants *constants, uint32_t number)
{
    int page = page_of(number);
    return &constants->pages[page][number + FIRST_PAGE - ((uint32_t)FIRST_PAGE << page)];
}

static bool append(tn_constants *constants, tn_constant wanted, size_t size, uint32_t hash)
{
    uint32_t number = constants->count;
    if (number == MOST_CONSTANTS)
        return false;
    tn_arena *arena = &constants->arena;
    int page = page_of(number);
    if (!constants->pages[page])
        constants->pages[page] = tn_arena_alloc(arena, sizeof(tn_constant) * FIRST_PAGE << page);
    wanted.bytes = wanted.kind ? tn_arena_copy(arena, wanted.bytes, size)
                               : tn_arena_span(arena, wanted.bytes, size);
    if (!constants->pages[page] || !wanted.bytes ||
        !tn_index_add(arena->allocator, &constants->index, hash, number))
        return false;
    *entry(constants, number) = wanted;
    constants->count = number + 1; // Last, for it is what lets readers in.
    return true;
}

// The index for a handle, or 0 when out of memory.
static uint32_t find_or_append(tn_constants *constants, tn_constant wanted, size_t size,
                               uint32_t hash)
{
    tn_each_candidate (number, &constants->index, hash) {
        const tn_constant *held = entry(constants, number);
        if (held->kind == wanted.kind && held->count == wanted.count &&
            memcmp(held->bytes, wanted.bytes, size) == 0)
            return TN_CONSTANT | number;
    }
    return append(constants, wanted, size, hash) ? TN_CONSTANT | (constants->index.count - 1) : 0;
}

static uint32_t intern(tn_constants *constants, tn_constant wanted, size_t size)
{
    uint32_t hash = tn_hash_bytes(wanted.bytes, size);
    pthread_mutex_lock(&constants->lock);
    uint32_t index = find_or_append(constants, wanted, size, hash);
    pthread_mutex_unlock(&constants->lock);
    return index;
}

tn_string tn_constant_string(tn_registry *registry, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    if (!registry || length == 0 || length > INT32_MAX)
        return (tn_string){0, 0};
    uint32_t index =
        intern(&registry->constants, (tn_constant){text, (uint32_t)length, TN_KIND_NONE}, length);
    return (tn_string){index, index != 0};
}

tn_list tn_constant_list(tn_registry *registry, tn_kind kind, const void *items, int count)
{
    if (!registry || !items || count <= 0 || !tn_kind_is_item(kind))
        return (tn_list){0, 0};
    uint32_t index = intern(&registry->constants, (tn_constant){items, (uint32_t)count, kind},
                            (size_t)count * tn_kind_size(kind));
    return (tn_list){index, index != 0};
}

const tn_constant *tn_constant_at(const tn_registry *registry, uint32_t index, uint32_t generation)
{
    uint32_t number = index ^ TN_CONSTANT;
    if (!registry || generation != 1 || number >= registry->constants.count)
        return NULL;
    return entry(&registry->constants, number);
}

const char *tn_constant_text(const tn_registry *registry, tn_string string)
{
    const tn_constant *constant = tn_constant_at(registry, string.index, string.generation);
    return constant && !constant->kind ? constant->bytes : "";
}

const void *tn_constant_items(const tn_registry *registry, tn_list list, int *count)
{
    const tn_constant *constant = tn_constant_at(registry, list.index, list.generation);
    bool is_list = constant && constant->kind;
    if (count)
        *count = is_list ? (int)constant->count : 0;
    return is_list ? constant->bytes : NULL;
}
