// Reading Tiled's maps from bytes.
#pragma once

#include <tenon/tilemap.h>

#define TN_MAP_MAX_CELLS (1 << 24) // Of all layers together.
#define TN_MAP_MAX_TILES (1 << 18)
#define TN_MAP_MAX_TILE_SETS 256

typedef struct tn_tilemap_def {
    const void *bytes;
    size_t size;
    const char *path; // For messages, and for finding the files that it names.
    // NULL reads no other file: an image then has the size that the map states, and an external
    // tile set is an error.
    tn_content *content;
    tn_diagnostics *diagnostics;
    const tn_allocator *allocator;
} tn_tilemap_def;

// NULL after reporting why not, with file and line. Any thread.
tn_tilemap *tn_tilemap_parse(const tn_tilemap_def *given);
// Accepts NULL.
void tn_tilemap_free(tn_tilemap *map);
