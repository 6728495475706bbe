// The inside of a tn_content.
#pragma once

#include "content/load.h"
#include "content/paths.h"

#include <pthread.h>

typedef struct tn_cache_slot {
    tn_product product; // Its asset is NULL while the slot is free.
    const char *path;   // NULL for a private copy.
    uint32_t generation;
    uint32_t next_free; // Plus one.
} tn_cache_slot;

// A file that was read, or an asset that was asked for, while another was loaded.
typedef struct tn_ingredient {
    const char *whole, *part;
} tn_ingredient;

typedef struct tn_retired {
    tn_loaded asset;
    const char *path;
} tn_retired;

// See renewal.h.
typedef struct tn_renewal {
    tn_array(const char *) paths; // Of all that is out of date.
    tn_array(tn_retired) retired;
    tn_array(tn_search_path) search; // Those that came after the first `kept_paths`.
    uint32_t kept_paths;
} tn_renewal;

struct tn_content {
    const tn_allocator *allocator;
    tn_diagnostics *diagnostics;
    pthread_mutex_t lock;
    tn_paths paths;
    tn_array(tn_loader) loaders;
    tn_array(tn_cache_slot) slots;
    tn_index shared;     // The slots that have a path.
    uint32_t first_free; // Plus one.
    bool preserve;
    tn_array(tn_ingredient) ingredients;
    tn_index ingredient_index;
    tn_renewal renewal;
};

void tn_content_note_ingredient(tn_content *content, const char *whole, const char *part);
