// The contents of a world's strings and lists, freed by mark and sweep.
//
// Handles of constants have TN_CONSTANT set in their index, and belong to the registry.
#pragma once

#include "base/array.h"

#include <tenon/registry.h>

#define TN_CONSTANT 0x80000000u

// True for the kinds that a list can hold.
static inline bool tn_kind_is_item(tn_kind kind)
{
    return kind > TN_KIND_NONE && kind < TN_KIND_LIST;
}

typedef struct tn_blob {
    void *bytes;    // NULL while the slot is free.
    uint32_t count; // Of items, or of a string's characters.
    uint32_t generation;
    uint32_t next_free;
    uint8_t kind; // Of a list's items. TN_KIND_NONE for a string.
    bool marked;
} tn_blob;

// Start one as `tn_blobs blobs = {.allocator = allocator, .registry = registry};`.
typedef struct tn_blobs {
    const tn_allocator *allocator;
    tn_registry *registry;
    tn_array(tn_blob) slots;
    uint32_t first_free; // Plus one.
    size_t bytes;        // What the live ones take, their slots included.
} tn_blobs;

// The bytes that a slot in use points at.
static inline size_t tn_blob_size(const tn_blob *blob)
{
    return blob->kind ? (size_t)blob->count * tn_kind_size((tn_kind)blob->kind) : blob->count + 1;
}

// Empty input gives the null handle. False when out of memory.
bool tn_blobs_add_string(tn_blobs *blobs, const char *text, tn_string *string);
bool tn_blobs_add_list(tn_blobs *blobs, tn_kind kind, const void *items, int count, tn_list *list);
// These read constants too. A null or stale handle gives "", NULL and 0, or TN_KIND_NONE.
const char *tn_blobs_text(const tn_blobs *blobs, tn_string string);
const void *tn_blobs_items(const tn_blobs *blobs, tn_list list, int *count);
tn_kind tn_blobs_item_kind(const tn_blobs *blobs, tn_list list);

// Keeps whatever the value of that kind at `value` holds, a list's items included.
void tn_blobs_mark(tn_blobs *blobs, tn_kind kind, const void *value);
// Frees all that was not marked since the last sweep. It never allocates.
void tn_blobs_sweep(tn_blobs *blobs);
void tn_blobs_free(tn_blobs *blobs);
