// Flat triangles with a colour at each corner, which quads cannot have.
#pragma once

#include <tenon/graphics.h>

typedef struct tn_corner {
    tn_vec2 position, uv; // In pixels, and from 0 to 1.
    uint8_t tint[4];
} tn_corner;

// Triangles that share a texture and a scissor.
typedef struct tn_triangle_run {
    tn_texture texture;
    tn_rect scissor;
    uint32_t first_corner; // Is added to each index.
    uint32_t first_index, index_count;
} tn_triangle_run;

typedef struct tn_triangles {
    const tn_corner *corners;
    const uint16_t *indices;
    const tn_triangle_run *runs;
    uint32_t corner_count, index_count, run_count;
} tn_triangles;

// Blends them over the target, in order. Inside a frame.
bool tn_draw_triangles(tn_graphics *graphics, const tn_triangles *triangles);
