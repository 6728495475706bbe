// The life of a terrain, and the tree of its chunks.
#include "render/terrain.h"

void tn_terrain_evict(tn_scenery *scenery, tn_terrain *terrain)
{
    tn_each (chunk, &terrain->chunks)
        tn_vertices_release(scenery->graphics, &chunk->vertices);
    tn_buffer_release(scenery->graphics, &terrain->indices);
}

void tn_terrain_destroy(tn_scenery *scenery, tn_terrain *terrain)
{
    for (uint32_t i = scenery->terrains.count; i-- > 0;) {
        if (scenery->terrains.items[i] == terrain)
            tn_array_remove(&scenery->terrains, i);
    }
    tn_terrain_evict(scenery, terrain);
    tn_terrain_paint_release(scenery, &terrain->paint);
    tn_array_free(scenery->allocator, &terrain->chunks);
    tn_array_free(scenery->allocator, &terrain->scratch);
    tn_delete(scenery->allocator, terrain);
}

void tn_terrain_release(tn_scenery *scenery, tn_terrain *terrain)
{
    if (--terrain->users == 0)
        tn_terrain_destroy(scenery, terrain);
}

// How far a sample is from the cell that holds it, which is split as the finest are.
static float deviation(const tn_terrain *terrain, int step, int column, int row)
{
    int left = column / step * step, right = TN_MIN(left + step, terrain->columns - 1);
    int top = row / step * step, bottom = TN_MIN(top + step, terrain->rows - 1);
    float x = (float)(column - left) / (float)TN_MAX(right - left, 1);
    float z = (float)(row - top) / (float)TN_MAX(bottom - top, 1);
    float first = tn_terrain_sample(terrain, left, top);
    float last = tn_terrain_sample(terrain, right, bottom);
    float middle = tn_terrain_sample(terrain, x > z ? right : left, x > z ? top : bottom);
    return fabsf(first + (middle - first) * fmaxf(x, z) + (last - middle) * fminf(x, z) -
                 tn_terrain_sample(terrain, column, row));
}

static void measure_leaf(const tn_terrain *terrain, tn_chunk *chunk)
{
    int right = TN_MIN(chunk->column + terrain->cells, terrain->columns - 1);
    int bottom = TN_MIN(chunk->row + terrain->cells, terrain->rows - 1);
    tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
    for (int row = chunk->row; row <= bottom; row++) {
        for (int column = chunk->column; column <= right; column++)
            tn_box_enclose((tn_box){.center = tn_terrain_point(terrain, column, row)}, &low, &high);
    }
    chunk->box = tn_box_between(low, high);
}

// Its error is at most its children's, plus its own at their vertices.
static void measure_branch(const tn_terrain *terrain, tn_chunk *chunk)
{
    tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
    float inherited = 0, own = 0;
    for (int i = 0; i < 4; i++) {
        if (chunk->children[i] != TN_NONE) {
            tn_box_enclose(terrain->chunks.items[chunk->children[i]].box, &low, &high);
            inherited = fmaxf(inherited, terrain->chunks.items[chunk->children[i]].error);
        }
    }
    for (int z = 0; z <= 2 * terrain->cells; z++) {
        int row = TN_MIN(chunk->row + z * chunk->step / 2, terrain->rows - 1);
        for (int x = 0; x <= 2 * terrain->cells; x++) {
            int column = TN_MIN(chunk->column + x * chunk->step / 2, terrain->columns - 1);
            own = fmaxf(own, deviation(terrain, chunk->step, column, row));
        }
    }
    chunk->box = tn_box_between(low, high);
    chunk->error = inherited + own;
}

void tn_terrain_measure(tn_terrain *terrain)
{
    for (uint32_t i = terrain->chunks.count; i-- > 0;) {
        tn_chunk *chunk = &terrain->chunks.items[i];
        (chunk->step == 1 ? measure_leaf : measure_branch)(terrain, chunk);
        chunk->stale = true;
    }
}

// Small chunks follow the view closely, and large ones keep the number of calls down.
static bool divide(const tn_allocator *allocator, tn_terrain *terrain)
{
    int longest = TN_MAX(terrain->columns, terrain->rows) - 1, step = 1;
    terrain->cells = longest > 4096 ? 128 : longest > 512 ? 32 : TN_MIN(longest, 16);
    while (step * terrain->cells < longest)
        step *= 2;
    if (!tn_array_extend(allocator, &terrain->scratch,
                         (size_t)(terrain->cells + 1) * (size_t)(terrain->cells + 1)) ||
        !tn_array_push(allocator, &terrain->chunks, (tn_chunk){.step = step}))
        return false;
    for (uint32_t parent = 0; parent < terrain->chunks.count; parent++) {
        for (int i = 0; i < 4; i++) {
            tn_chunk *above = &terrain->chunks.items[parent];
            int span = above->step / 2 * terrain->cells;
            tn_chunk child = {.column = above->column + i % 2 * span,
                              .row = above->row + i / 2 * span,
                              .step = above->step / 2};
            bool exists =
                span > 0 && child.column < terrain->columns - 1 && child.row < terrain->rows - 1;
            above->children[i] = exists ? terrain->chunks.count : TN_NONE;
            if (exists && !tn_array_push(allocator, &terrain->chunks, child))
                return false;
        }
    }
    return true;
}

static tn_terrain *create(tn_scenery *scenery, const tn_terrain_def *def)
{
    tn_terrain *terrain = tn_new(scenery->allocator, tn_terrain);
    if (!terrain) {
        tn_scenery_out_of_memory(scenery);
        return NULL;
    }
    *terrain = (tn_terrain){
        .samples = def->samples, .columns = def->columns, .rows = def->rows, .size = def->size};
    for (int i = 0; i < TN_TERRAIN_SAMPLERS; i++)
        terrain->paint.pictures[i] = TN_NONE;
    if (!divide(scenery->allocator, terrain) ||
        !tn_array_push(scenery->allocator, &scenery->terrains, terrain)) {
        tn_terrain_destroy(scenery, terrain);
        tn_scenery_out_of_memory(scenery);
        return NULL;
    }
    tn_terrain_measure(terrain);
    return terrain;
}

// The drawable's own if that has the same grid, or else a new one.
static tn_terrain *terrain_for(tn_scenery *scenery, tn_drawable_id id, const tn_terrain_def *def)
{
    if (!def->samples || TN_MIN(def->columns, def->rows) < 2 ||
        TN_MAX(def->columns, def->rows) > TN_MAX_IMAGE_SIDE) {
        tn_error(tn_world_diagnostics(scenery->world), TN_NOWHERE, "bad-terrain",
                 "cannot draw a terrain: it needs from 2 to %d samples along each side",
                 TN_MAX_IMAGE_SIDE);
        return NULL;
    }
    const tn_batch *batch = tn_first_batch(scenery, id);
    tn_terrain *old = batch ? batch->key.terrain : NULL;
    bool is_same = old && old->samples == def->samples && old->columns == def->columns &&
                   old->rows == def->rows && tn_vec3_equal(old->size, def->size);
    return is_same ? old : create(scenery, def);
}

static bool dress(tn_scenery *scenery, tn_drawable_id *id, tn_terrain *terrain,
                  const tn_terrain_def *def)
{
    tn_terrain_paint_release(scenery, &terrain->paint);
    if (!tn_terrain_paint_mix(scenery, def, &terrain->paint) ||
        !tn_drawable_begin(scenery, id, def->object))
        return false;
    tn_piece_def piece = {.key.terrain = terrain,
                          .local = TN_AFFINE_IDENTITY,
                          .look.tiling = {1, 1},
                          .casts_shadow = def->casts_shadow,
                          .hidden = true};
    uint32_t last = id->index;
    for (; piece.key.part < terrain->chunks.count; piece.key.part++) {
        if (!tn_piece_add(scenery, &last, &piece))
            return false;
        terrain->chunks.items[piece.key.part].slot = last;
    }
    return true;
}

bool tn_terrain_set(tn_world *world, tn_drawable_id *id, const tn_terrain_def *def)
{
    if (!id || !def)
        return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "null",
                        "a terrain needs an id and a definition");
    tn_scenery *scenery = tn_scenery_of(world);
    tn_terrain *terrain = scenery ? terrain_for(scenery, *id, def) : NULL;
    bool whole = false;
    if (terrain) {
        terrain->users++;
        whole = dress(scenery, id, terrain, def);
        tn_terrain_release(scenery, terrain);
    }
    if (!whole) {
        tn_drawable_remove(world, *id);
        *id = (tn_drawable_id){0};
    }
    return whole;
}
