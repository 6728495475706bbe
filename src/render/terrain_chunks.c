// Which chunks of a terrain are drawn, and their vertices.
#include "render/terrain.h"

#include <tenon/object.h>

// A neighbour's step is at most this many times a chunk's own, which must not pass its cells.
enum { MOST_COARSER = 8 };

typedef struct choice {
    tn_scenery *scenery;
    tn_terrain *terrain;
    const tn_view *views;
    float tolerances[TN_MAX_PLAYERS]; // Of a chunk's error; in perspective, for each metre away.
    int view_count;
} choice;

static bool is_too_coarse(const choice *self, const tn_chunk *chunk)
{
    tn_box box = self->scenery->boxes.items[chunk->slot];
    for (int i = 0; i < self->view_count; i++) {
        tn_vec3 gap =
            tn_vec3_sub(tn_vec3_abs(tn_vec3_sub(self->views[i].position, box.center)), box.extent);
        float distance =
            tn_vec3_length((tn_vec3){fmaxf(gap.x, 0), fmaxf(gap.y, 0), fmaxf(gap.z, 0)});
        if (chunk->error > self->tolerances[i] * (self->views[i].lens.orthographic ? 1 : distance))
            return true;
    }
    return false;
}

// The child in one quarter, or NULL.
static tn_chunk *child_of(const tn_terrain *terrain, const tn_chunk *chunk, int quarter)
{
    return chunk->children[quarter] == TN_NONE ? NULL
                                               : &terrain->chunks.items[chunk->children[quarter]];
}

static void split_coarse(const choice *self, tn_chunk *chunk, bool is_reached)
{
    chunk->split = is_reached && is_too_coarse(self, chunk);
    for (int i = 0; i < 4 && (chunk->split || chunk->was_split); i++) {
        tn_chunk *child = child_of(self->terrain, chunk, i);
        if (child)
            split_coarse(self, child, chunk->split);
    }
}

// The unsplit chunk across that side, or NULL at the edge of the terrain.
static tn_chunk *neighbour_of(const tn_terrain *terrain, const tn_chunk *chunk, tn_side side)
{
    int span = chunk->step * terrain->cells;
    int column = chunk->column + (side == TN_WEST ? -1 : side == TN_EAST ? span : 0);
    int row = chunk->row + (side == TN_NORTH ? -1 : side == TN_SOUTH ? span : 0);
    if (column < 0 || row < 0 || column >= terrain->columns - 1 || row >= terrain->rows - 1)
        return NULL;
    tn_chunk *found = terrain->chunks.items;
    while (found && found->split) {
        int half = found->step * terrain->cells / 2;
        found = child_of(terrain, found,
                         (column >= found->column + half) + 2 * (row >= found->row + half));
    }
    return found;
}

// Splits neighbours that are too coarse to be joined to. True if there were any.
static bool balance(const tn_terrain *terrain, const tn_chunk *chunk)
{
    bool changed = false;
    for (int i = 0; i < 4; i++) {
        tn_chunk *other =
            chunk->split ? child_of(terrain, chunk, i) : neighbour_of(terrain, chunk, (tn_side)i);
        if (other && chunk->split)
            changed |= balance(terrain, other);
        else if (other && other->step > chunk->step * MOST_COARSER)
            changed = other->split = true;
    }
    return changed;
}

static void join(const choice *self, tn_chunk *chunk)
{
    for (tn_side side = 0; side < TN_SIDE_COUNT; side++) {
        const tn_chunk *neighbour = neighbour_of(self->terrain, chunk, side);
        int step = TN_MAX(neighbour ? neighbour->step : 0, chunk->step);
        if (chunk->edge_steps[side] == step)
            continue;
        chunk->edge_steps[side] = step;
        chunk->stale = true;
        tn_piece_damage(self->scenery, chunk->slot);
    }
}

static void show(const choice *self, tn_chunk *chunk, bool is_reached)
{
    tn_piece_show(self->scenery, chunk->slot, is_reached && !chunk->split);
    if (!is_reached)
        tn_vertices_release(self->scenery->graphics, &chunk->vertices);
    else if (!chunk->split)
        join(self, chunk);
    for (int i = 0; i < 4 && (chunk->split || chunk->was_split); i++) {
        tn_chunk *child = child_of(self->terrain, chunk, i);
        if (child)
            show(self, child, chunk->split);
    }
    chunk->was_split = chunk->split;
}

void tn_terrain_choose_chunks(tn_scenery *scenery, tn_terrain *terrain, const tn_view *views,
                              const tn_size *sizes, int count)
{
    tn_chunk *root = terrain->chunks.items;
    choice self = {.scenery = scenery, .terrain = terrain, .views = views, .view_count = count};
    float stretch =
        tn_vec3_length(tn_world_transform(scenery->world, scenery->objects.items[root->slot]).y);
    for (int i = 0; i < count; i++)
        self.tolerances[i] = scenery->graphics->effort.terrain_error * 2 *
                             tn_view_half_height(&views[i], sizes[i]) / (float)sizes[i].height /
                             fmaxf(stretch, 1e-9f);
    split_coarse(&self, root, true);
    while (balance(terrain, root))
        continue;
    show(&self, root, true);
}

// Its normal is that of the finest grid, so that chunks of any step agree on it.
static tn_model_vertex vertex_at(const tn_terrain *terrain, int column, int row)
{
    int last_column = terrain->columns - 1, last_row = terrain->rows - 1;
    tn_vec3 point = tn_terrain_point(terrain, column, row);
    tn_vec3 east = tn_vec3_sub(tn_terrain_point(terrain, TN_MIN(column + 1, last_column), row),
                               tn_terrain_point(terrain, TN_MAX(column - 1, 0), row));
    tn_vec3 south = tn_vec3_sub(tn_terrain_point(terrain, column, TN_MIN(row + 1, last_row)),
                                tn_terrain_point(terrain, column, TN_MAX(row - 1, 0)));
    return (tn_model_vertex){
        .position = point,
        .normal = tn_vec3_normalize(tn_vec3_cross(south, east)),
        .uv = {(float)column / (float)last_column, (float)row / (float)last_row},
        .uv2.x = point.y};
}

// The vertex of a grid of that step which is at or before a sample.
static int snap(int sample, int step, int last)
{
    return sample >= last ? last : sample / step * step;
}

static void fill_vertices(tn_terrain *terrain, const tn_chunk *chunk)
{
    tn_model_vertex *vertex = terrain->scratch.items;
    const int *edges = chunk->edge_steps, cells = terrain->cells, step = chunk->step;
    for (int z = 0; z <= cells; z++) {
        int across = z == 0 ? edges[TN_NORTH] : z == cells ? edges[TN_SOUTH] : step;
        for (int x = 0; x <= cells; x++) {
            int down = x == 0 ? edges[TN_WEST] : x == cells ? edges[TN_EAST] : step;
            *vertex++ =
                vertex_at(terrain, snap(chunk->column + x * step, across, terrain->columns - 1),
                          snap(chunk->row + z * step, down, terrain->rows - 1));
        }
    }
}

// Each cell is split from its (-X, -Z) corner to its (+X, +Z) corner, as its collider's is.
static bool upload_indices(tn_scenery *scenery, tn_terrain *terrain)
{
    uint32_t cells = (uint32_t)terrain->cells;
    size_t size = (size_t)cells * cells * 6 * sizeof(uint32_t);
    uint32_t *indices = tn_alloc(scenery->allocator, size), *index = indices;
    if (!indices)
        return tn_scenery_out_of_memory(scenery);
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        uint32_t north = cell + cell / cells, south = north + cells + 1;
        *index++ = north, *index++ = south, *index++ = south + 1;
        *index++ = north, *index++ = south + 1, *index++ = north + 1;
    }
    bool uploaded = tn_buffer_fill(scenery->graphics, &terrain->indices, SDL_GPU_BUFFERUSAGE_INDEX,
                                   indices, size);
    tn_free(scenery->allocator, indices, size);
    return uploaded;
}

bool tn_chunk_upload(tn_scenery *scenery, tn_terrain *terrain, uint32_t chunk)
{
    tn_chunk *self = &terrain->chunks.items[chunk];
    for (int i = 0; i < TN_TERRAIN_SAMPLERS; i++) {
        if (!tn_picture_upload(scenery, terrain->paint.pictures[i]))
            return false;
    }
    if (!terrain->indices.buffer && !upload_indices(scenery, terrain))
        return false;
    if (self->vertices.buffer && !self->stale)
        return true;
    fill_vertices(terrain, self);
    self->stale = false;
    return tn_vertices_fill(scenery->graphics, &self->vertices, terrain->scratch.items,
                            terrain->scratch.count);
}
