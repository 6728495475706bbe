// One run of a loader.
#pragma once

#include "base/arena.h"

#include <tenon/content.h>

// An asset, with what is needed to free it.
typedef struct tn_product {
    const void *asset;
    tn_loader loader;
    tn_arena memory;
} tn_product;

// Reads `load.path` and runs the loader on it. On failure it reports an error, and `asset` is NULL.
tn_product tn_load_run(tn_load load, const tn_loader *loader);
void tn_product_free(tn_product *product);
// Notes that the asset which this thread is loading, if any, is made from that file too.
void tn_load_depends_on(tn_content *content, const char *path);
