// Small masks, such as glyphs and rounded corners, packed into textures as they are first needed.
#pragma once

#include "base/array.h"
#include "base/index.h"

#include <tenon/graphics.h>

typedef enum tn_mask_kind {
    TN_MASK_GLYPH,
    TN_MASK_BOLD_GLYPH,
    TN_MASK_CORNER,
    TN_MASK_SOFT_DISC
} tn_mask_kind;

// It has no padding, and is compared as bytes.
typedef struct tn_mask_key {
    uint64_t font;
    uint32_t kind, number, size, variant;
} tn_mask_key;

// Coverage, a byte for each pixel. `left` and `top` lead from its anchor to the first, with y down.
typedef struct tn_coverage {
    const uint8_t *bytes;
    int width, height, pitch, left, top;
    bool solid_edges; // It meets other quads edge to edge, so filtering must not fade its sides.
} tn_coverage;

// A mask with no width has nothing to draw.
typedef struct tn_mask {
    tn_mask_key key;
    tn_texture texture;
    tn_vec2 uv_from, uv_to;
    tn_vec2 offset, size; // In pixels.
} tn_mask;

// Start one with `graphics` and `allocator` set, and the rest zero.
typedef struct tn_atlas {
    tn_graphics *graphics;
    const tn_allocator *allocator;
    tn_array(tn_texture) pages;
    tn_array(tn_mask) masks;
    tn_index index;
    tn_array(uint8_t) pixels;
    int side, x, y, shelf_height; // Of the last page, which fills shelf by shelf.
} tn_atlas;

// The results hold until the next mask is added. NULL when it is absent, or cannot be added.
const tn_mask *tn_atlas_find(const tn_atlas *atlas, const tn_mask_key *key);
const tn_mask *tn_atlas_add(tn_atlas *atlas, const tn_mask_key *key, const tn_coverage *coverage);
// Starts afresh once the atlas has grown large. No quad that uses it may be waiting.
void tn_atlas_trim(tn_atlas *atlas);
// Leaves the textures to go with their device.
void tn_atlas_free(tn_atlas *atlas);
