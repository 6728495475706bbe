// Draws the runs of a list, each with one call.
#include "render/terrain.h"

#include <string.h>

// What a run is drawn from.
typedef struct call {
    tn_variant variant;
    SDL_GPUBuffer *indices;
    tn_vertex_span vertices; // Empty if its model was unloaded before it was uploaded.
    uint32_t first_index, index_count;
    SDL_GPUTextureSamplerBinding textures[TN_VIEW_SAMPLERS + TN_TERRAIN_SAMPLERS];
    uint32_t texture_count;
    const void *finish;
    uint32_t finish_size;
} call;

static void add_texture(tn_scenery *scenery, call *self, uint32_t picture, tn_sampling sampling)
{
    self->textures[self->texture_count++] = tn_picture_binding(scenery, picture, sampling);
}

static bool shines(const tn_effort *effort, const tn_batch *batch)
{
    return batch->features & TN_WITH_LIGHT &&
           (batch->features & TN_WITH_METAL_ROUGH_MAP || batch->finish.metallic > 0 ||
            batch->finish.roughness < effort->matte_from);
}

static void describe_part(tn_scenery *scenery, const tn_batch *batch, tn_output output, call *self)
{
    const tn_mesh *mesh = &scenery->meshes.items[batch->key.mesh];
    const tn_mesh_part *part = &mesh->parts.items[batch->key.part];
    const tn_model_material *material = &part->source.material;
    self->vertices = mesh->uploaded ? mesh->vertices : (tn_vertex_span){0};
    self->indices = mesh->indices.buffer;
    self->first_index = part->source.first_index;
    self->index_count = part->source.index_count;
    self->variant.sides += material->double_sided ? TN_SIDES_BOTH : TN_SIDES_FRONT;
    if (output != TN_OUTPUT_COLOR && !(batch->features & TN_WITH_CUTOUT))
        return;

    self->finish = &batch->finish;
    self->finish_size =
        batch->features & TN_WITH_MAPS ? sizeof(tn_finish) : offsetof(tn_finish, placements);
    add_texture(scenery, self, batch->skin == TN_NONE ? part->pictures[0] : batch->skin,
                (tn_sampling){true, material->nearest, material->wrap_u, material->wrap_v});
    if (output != TN_OUTPUT_COLOR) {
        self->variant.program =
            output == TN_OUTPUT_DEPTH ? TN_PROGRAM_DEPTH_CUTOUT : TN_PROGRAM_SHADOW_CUTOUT;
        self->variant.features = TN_WITH_CUTOUT;
        return;
    }
    for (int kind = 0; kind < TN_MAP_COUNT; kind++) {
        const tn_model_map *map = &material->maps[kind];
        add_texture(scenery, self, part->pictures[1 + kind],
                    (tn_sampling){true, map->nearest, map->wrap_u, map->wrap_v});
    }
    self->variant.program = TN_PROGRAM_SURFACE;
    self->variant.blend = batch->features & TN_WITH_BLENDING ? TN_BLEND_ALPHA : TN_BLEND_OPAQUE;
    self->variant.features |=
        batch->features | (shines(&scenery->graphics->effort, batch) ? TN_WITH_SHINE : 0);
}

static void describe_chunk(tn_scenery *scenery, const tn_batch *batch, tn_output output, call *self)
{
    const tn_terrain *terrain = batch->key.terrain;
    const tn_chunk *chunk = &terrain->chunks.items[batch->key.part];
    self->vertices = chunk->vertices;
    self->indices = terrain->indices.buffer;
    self->index_count = (uint32_t)(terrain->cells * terrain->cells * 6);
    if (output != TN_OUTPUT_COLOR)
        return;

    const tn_terrain_paint *paint = &terrain->paint;
    self->finish = &paint->finish;
    self->finish_size = sizeof paint->finish;
    for (int i = 0; i < TN_TERRAIN_SAMPLERS; i++) {
        tn_model_wrap wrap = paint->repeats[i] ? TN_MODEL_REPEAT : TN_MODEL_CLAMP;
        add_texture(scenery, self, paint->pictures[i], (tn_sampling){true, false, wrap, wrap});
    }
    self->variant.program = TN_PROGRAM_TERRAIN;
    self->variant.features |= paint->features;
    self->variant.layers = paint->layers;
}

static void describe_view(tn_scenery *scenery, SDL_GPUTexture *shadow_map, call *self)
{
    self->textures[self->texture_count++] =
        (SDL_GPUTextureSamplerBinding){shadow_map, tn_shadow_sampler(scenery->graphics)};
    add_texture(scenery, self, scenery->panorama,
                (tn_sampling){.mipmaps = true, .wrap_v = TN_MODEL_CLAMP});
    self->variant.features = scenery->graphics->effort.features |
                             (scenery->panorama == TN_NONE ? 0 : TN_WITH_PANORAMA) |
                             (scenery->sky.tone == TN_TONE_FILMIC ? TN_WITH_FILMIC_TONE : 0);
    add_texture(scenery, self, TN_NONE, (tn_sampling){.nearest = true});
    if (tn_has_occlusion(scenery)) {
        self->textures[self->texture_count - 1].texture = scenery->graphics->occlusion.texture;
        self->variant.features |= TN_WITH_AMBIENT_OCCLUSION;
    }
}

static bool draw_run(tn_scenery *scenery, tn_pass *within, const tn_draw_list *list,
                     const tn_run_of_slots *run, tn_output output, SDL_GPUTexture *shadow_map)
{
    tn_graphics *graphics = scenery->graphics;
    const tn_batch *batch = &scenery->batches.items[run->batch];
    call self = {
        .variant = {.program = output == TN_OUTPUT_DEPTH ? TN_PROGRAM_DEPTH : TN_PROGRAM_SHADOW,
                    .blend = TN_BLEND_OPAQUE,
                    .sides = run->mirrored ? TN_SIDES_MIRRORED_FRONT : TN_SIDES_FRONT}};
    if (output == TN_OUTPUT_COLOR)
        describe_view(scenery, shadow_map, &self);
    (batch->key.terrain ? describe_chunk : describe_part)(scenery, batch, output, &self);
    if (!self.vertices.buffer)
        return true;
    for (uint32_t i = 0; i < self.texture_count; i++) {
        if (!self.textures[i].sampler)
            return false;
    }
    SDL_GPURenderPass *pass =
        tn_pass_next_draw(within, tn_variant_pipeline(graphics, self.variant));
    if (!pass)
        return false;

    SDL_BindGPUVertexStorageBuffers(
        pass, 0, (SDL_GPUBuffer *[]){scenery->instance_buffer.buffer, scenery->look_buffer.buffer},
        2);
    SDL_BindGPUVertexBuffers(
        pass, 0, (SDL_GPUBufferBinding[]){{self.vertices.buffer, 0}, {list->buffer.buffer, 0}}, 2);
    SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){self.indices, 0},
                           SDL_GPU_INDEXELEMENTSIZE_32BIT);
    if (self.finish)
        SDL_BindGPUFragmentSamplers(pass, 0, self.textures, self.texture_count);
    // lavapipe maps new memory for each push.
    if (self.finish &&
        !(within->finish && memcmp(within->finish, self.finish, self.finish_size) == 0))
        SDL_PushGPUFragmentUniformData(graphics->commands, output == TN_OUTPUT_COLOR ? 1 : 0,
                                       within->finish = self.finish, self.finish_size);
    SDL_DrawGPUIndexedPrimitives(pass, self.index_count, run->count, self.first_index,
                                 (Sint32)self.vertices.first, run->first);

    graphics->stats.triangles += (uint64_t)(self.index_count / 3) * run->count;
    graphics->stats.instances += output == TN_OUTPUT_COLOR ? run->count : 0;
    graphics->stats.shadow_instances += output == TN_OUTPUT_SHADOW ? run->count : 0;
    return true;
}

bool tn_draw_runs(tn_scenery *scenery, tn_pass *pass, const tn_draw_list *list, uint32_t first,
                  uint32_t count, tn_output output, SDL_GPUTexture *shadow_map)
{
    for (uint32_t i = first; i < first + count; i++) {
        if (!draw_run(scenery, pass, list, &list->runs.items[i], output, shadow_map))
            return false;
    }
    return true;
}
