// Terrain: a quadtree of chunks that all have the same number of cells, each a piece.
//
// A draw shows the coarsest chunks that are off by no more than a pixel or so. Along an edge where
// its neighbour is coarser, a chunk's vertices are moved onto the neighbour's, so that there are no
// cracks. Only the chunks that are drawn have vertices.
#pragma once

#include "render/scenery.h"

typedef enum tn_side { TN_WEST, TN_EAST, TN_NORTH, TN_SOUTH, TN_SIDE_COUNT } tn_side;

typedef struct tn_chunk {
    int column, row;      // Of its first sample.
    int step;             // Samples from one of its vertices to the next.
    uint32_t children[4]; // TN_NONE for each that would lie off the grid, and all at step 1.
    uint32_t slot;
    tn_box box;
    float error; // The most that it is above or below the grid.
    bool split, was_split;
    int edge_steps[TN_SIDE_COUNT];
    bool stale; // `vertices` do not show the above.
    tn_vertex_span vertices;
} tn_chunk;

// What terrain.frag reads.
typedef struct tn_terrain_paint {
    tn_terrain_finish finish;
    uint32_t features;
    uint64_t layers;
    uint32_t pictures[TN_TERRAIN_SAMPLERS];
    bool repeats[TN_TERRAIN_SAMPLERS];
} tn_terrain_paint;

struct tn_terrain {
    uint32_t users;
    const uint16_t *samples;
    int columns, rows;
    tn_vec3 size;
    int cells;                 // Along a side of each chunk.
    tn_array(tn_chunk) chunks; // The first is the root, and children come after their parents.
    tn_array(tn_model_vertex) scratch;
    tn_buffer indices;
    tn_terrain_paint paint;
};

static inline float tn_terrain_sample(const tn_terrain *terrain, int column, int row)
{
    return (float)terrain->samples[(size_t)row * (size_t)terrain->columns + (size_t)column] /
           65535 * terrain->size.y;
}

// Where a sample is, relative to the terrain's object.
static inline tn_vec3 tn_terrain_point(const tn_terrain *terrain, int column, int row)
{
    return (tn_vec3){((float)column / (float)(terrain->columns - 1) - 0.5f) * terrain->size.x,
                     tn_terrain_sample(terrain, column, row),
                     ((float)row / (float)(terrain->rows - 1) - 0.5f) * terrain->size.z};
}

// terrain.c
void tn_terrain_release(tn_scenery *scenery, tn_terrain *terrain);
void tn_terrain_destroy(tn_scenery *scenery, tn_terrain *terrain);
void tn_terrain_evict(tn_scenery *scenery, tn_terrain *terrain);
// Works out the box and the error of each chunk.
void tn_terrain_measure(tn_terrain *terrain);

// terrain_paint.c. On failure the paint holds no pictures.
bool tn_terrain_paint_mix(tn_scenery *scenery, const tn_terrain_def *def, tn_terrain_paint *paint);
void tn_terrain_paint_release(tn_scenery *scenery, tn_terrain_paint *paint);

// terrain_chunks.c. Shows the chunks that are fine enough for all of the views.
void tn_terrain_choose_chunks(tn_scenery *scenery, tn_terrain *terrain, const tn_view *views,
                              const tn_size *sizes, int count);
bool tn_chunk_upload(tn_scenery *scenery, tn_terrain *terrain, uint32_t chunk);
