// Draw lists: culling the pieces, sorting them into runs, and drawing those.
#include "render/scenery.h"

#include <stdlib.h>
#include <string.h>

// A solid piece's key is its batch, whether it is mirrored, then this many bits of its depth.
enum { DEPTH_BITS = 12 };

// The bits of a positive float sort as it does, and grow as its logarithm.
static uint32_t depth_bits(const tn_list_query *query, tn_vec3 point)
{
    float depth =
        tn_clamp(tn_vec3_dot(tn_vec3_sub(point, query->eye), query->forward), 0, 60000) + 1;
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return (bits - (127u << 23)) << 5;
}

static bool cull(tn_scenery *scenery, const tn_list_query *query)
{
    scenery->solid.count = scenery->blended.count = 0;
    for (uint32_t block = 0; block < scenery->blocks.count; block++) {
        if (!tn_frustum_touches(&query->frustum, scenery->blocks.items[block].box))
            continue;
        uint32_t end = TN_MIN((block + 1) * TN_BLOCK, scenery->piece_slots.all.count);
        for (uint32_t slot = block * TN_BLOCK; slot < end; slot++) {
            tn_piece piece = scenery->pieces.items[slot];
            tn_box box = scenery->boxes.items[slot];
            if (box.extent.x < 0 || (query->casters_only && !piece.casts_shadow) ||
                !tn_frustum_touches(&query->frustum, box))
                continue;
            uint32_t depth = depth_bits(query, box.center);
            uint32_t key =
                (piece.batch * 2 + piece.mirrored) << DEPTH_BITS | depth >> (32 - DEPTH_BITS);
            bool pushed =
                scenery->batches.items[piece.batch].finish.blended
                    ? tn_array_push(scenery->allocator, &scenery->blended,
                                    (tn_sort_item){~depth, slot})
                    : tn_array_push(scenery->allocator, &scenery->solid, (tn_sort_item){key, slot});
            if (!pushed)
                return false;
        }
    }
    return true;
}

// A stable radix sort. Returns whichever of the two arrays holds the result.
static const tn_sort_item *sort(tn_sort_item *items, tn_sort_item *spare, uint32_t count)
{
    for (int shift = 0; shift < 32 && count > 1; shift += 8) {
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[(items[i].key >> shift & 255) + 1]++;
        if (starts[(items[0].key >> shift & 255) + 1] == count)
            continue;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            spare[starts[items[i].key >> shift & 255]++] = items[i];
        tn_sort_item *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

// Puts sorted items in the list from `at`. Clears `*same` if that changes what was there.
static bool add_runs(tn_scenery *scenery, tn_draw_list *list, uint32_t at,
                     const tn_sort_item *items, uint32_t count, bool *same)
{
    tn_run_of_slots *run = NULL;
    for (uint32_t i = 0; i < count; i++, at++) {
        tn_piece piece = scenery->pieces.items[items[i].slot];
        if (!run || run->batch != piece.batch || run->mirrored != piece.mirrored) {
            uint32_t order = items[i].key & ((1 << DEPTH_BITS) - 1);
            if (!tn_array_push(scenery->allocator, &list->runs,
                               (tn_run_of_slots){piece.batch, at, 0, order, piece.mirrored}))
                return false;
            run = &list->runs.items[list->runs.count - 1];
        }
        run->count++;
        *same = *same && list->slots.items[at] == items[i].slot;
        list->slots.items[at] = items[i].slot;
    }
    return true;
}

static int nearer_first(const void *a, const void *b)
{
    const tn_run_of_slots *left = a, *right = b;
    if (left->order != right->order)
        return left->order < right->order ? -1 : 1;
    return left->first < right->first ? -1 : 1;
}

static bool arrange(tn_scenery *scenery, tn_draw_list *list, bool *same)
{
    uint32_t solid = scenery->solid.count, blended = scenery->blended.count;
    *same = list->slots.count == solid + blended;
    if (!tn_array_reserve(scenery->allocator, &scenery->spare, TN_MAX(solid, blended)) ||
        !tn_array_reserve(scenery->allocator, &list->slots, solid + blended))
        return false;
    list->slots.count = solid + blended;
    list->runs.count = 0;
    if (!add_runs(scenery, list, 0, sort(scenery->solid.items, scenery->spare.items, solid), solid,
                  same))
        return false;
    list->solid_runs = list->runs.count;
    if (list->solid_runs > 1)
        qsort(list->runs.items, list->solid_runs, sizeof *list->runs.items, nearer_first);
    return add_runs(scenery, list, solid,
                    sort(scenery->blended.items, scenery->spare.items, blended), blended, same);
}

static bool upload(tn_scenery *scenery, tn_draw_list *list, bool same)
{
    tn_each (run, &list->runs) {
        if (!tn_batch_upload(scenery, &scenery->batches.items[run->batch]))
            return false;
    }
    return same || (tn_buffer_fit(scenery->graphics, &list->buffer, SDL_GPU_BUFFERUSAGE_VERTEX,
                                  list->slots.capacity * sizeof(uint32_t)) &&
                    tn_upload_bytes(scenery->graphics, &list->buffer, 0, list->slots.items,
                                    list->slots.count * sizeof(uint32_t)));
}

bool tn_list_pieces(tn_scenery *scenery, tn_draw_list *list, const tn_list_query *query)
{
    bool same = false;
    if (((cull(scenery, query) && arrange(scenery, list, &same)) ||
         tn_scenery_out_of_memory(scenery)) &&
        upload(scenery, list, same))
        return true;
    list->slots.count = list->runs.count = list->solid_runs = 0;
    return false;
}

static SDL_GPUTexture *texture_of(const tn_scenery *scenery, const tn_batch *batch)
{
    if (batch->skin != TN_NONE)
        return scenery->skins.items[batch->skin].texture.texture;
    const tn_mesh_part *parts = scenery->meshes.items[batch->key.mesh].parts.items;
    uint32_t owner = parts[batch->key.part].texture_part;
    return owner == TN_NONE ? NULL : parts[owner].texture.texture;
}

static bool draw_run(tn_scenery *scenery, tn_pass *within, const tn_draw_list *list,
                     const tn_run_of_slots *run, SDL_GPUTexture *shadow_map)
{
    tn_graphics *graphics = scenery->graphics;
    const tn_batch *batch = &scenery->batches.items[run->batch];
    const tn_mesh *mesh = &scenery->meshes.items[batch->key.mesh];
    const tn_model_part *part = &mesh->parts.items[batch->key.part].source;
    if (!mesh->uploaded)
        return true;

    SDL_GPUTexture *texture = shadow_map || batch->cut_out ? texture_of(scenery, batch) : NULL;
    tn_program program = !texture         ? TN_PROGRAM_PLAIN
                         : batch->cut_out ? TN_PROGRAM_CUTOUT
                                          : TN_PROGRAM_TEXTURED;
    if (!shadow_map)
        program = texture ? TN_PROGRAM_SHADOW_CUTOUT : TN_PROGRAM_SHADOW;
    tn_sides sides = (part->material.double_sided ? TN_SIDES_BOTH : TN_SIDES_FRONT) + run->mirrored;
    SDL_GPUGraphicsPipeline *pipeline = tn_pipeline(
        graphics, program, batch->finish.blended ? TN_BLEND_ALPHA : TN_BLEND_OPAQUE, sides);
    SDL_GPUTextureSamplerBinding textures[] = {
        {shadow_map, tn_shadow_sampler(graphics)},
        {texture,
         tn_sampler_for(graphics, (tn_sampling){true, part->material.nearest, part->material.wrap_u,
                                                part->material.wrap_v})},
    };
    SDL_GPURenderPass *pass = tn_pass_next_draw(within, pipeline);
    if (!pass || !textures[0].sampler || !textures[1].sampler)
        return false;

    SDL_BindGPUVertexStorageBuffers(pass, 0, &scenery->instance_buffer.buffer, 1);
    SDL_BindGPUVertexBuffers(
        pass, 0, (SDL_GPUBufferBinding[]){{mesh->vertices.buffer, 0}, {list->buffer.buffer, 0}}, 2);
    SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){mesh->indices.buffer, 0},
                           SDL_GPU_INDEXELEMENTSIZE_32BIT);
    if (shadow_map || texture) {
        SDL_BindGPUFragmentSamplers(pass, 0, shadow_map ? textures : textures + 1,
                                    shadow_map && texture ? 2 : 1);
        SDL_PushGPUFragmentUniformData(graphics->commands, shadow_map ? 1 : 0, &batch->finish,
                                       sizeof batch->finish);
    }
    SDL_DrawGPUIndexedPrimitives(pass, part->index_count, run->count, part->first_index, 0,
                                 run->first);

    graphics->stats.triangles += (uint64_t)(part->index_count / 3) * run->count;
    *(shadow_map ? &graphics->stats.instances : &graphics->stats.shadow_instances) += run->count;
    return true;
}

bool tn_draw_runs(tn_scenery *scenery, tn_pass *pass, const tn_draw_list *list, uint32_t first,
                  uint32_t count, SDL_GPUTexture *shadow_map)
{
    for (uint32_t i = first; i < first + count; i++) {
        if (!draw_run(scenery, pass, list, &list->runs.items[i], shadow_map))
            return false;
    }
    return true;
}
