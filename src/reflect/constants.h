// A registry's strings and lists: each distinct content is kept once, and never moves.
#pragma once

#include "base/arena.h"
#include "base/index.h"

#include <tenon/registry.h>

#include <pthread.h>
#include <stdatomic.h>

typedef struct tn_constant {
    const void *bytes;
    uint32_t count; // Of items, or of a string's characters.
    tn_kind kind;   // Of a list's items. TN_KIND_NONE for a string.
} tn_constant;

// Each page is twice the size of the one before, so readers need no lock while the table grows.
typedef struct tn_constants {
    tn_constant *pages[24];
    atomic_uint_least32_t count;
    pthread_mutex_t lock; // For writers.
    tn_arena arena;
    tn_index index;
} tn_constants;

void tn_constants_init(tn_constants *constants, const tn_allocator *allocator);
void tn_constants_free(tn_constants *constants);
// NULL unless the handle is one of the registry's constants.
const tn_constant *tn_constant_at(const tn_registry *registry, uint32_t index, uint32_t generation);
