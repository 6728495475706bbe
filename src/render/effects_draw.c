// Culls, sorts and draws lines and billboards.
#include "render/effects.h"

#include <string.h>

// effect.vert
typedef struct facing {
    tn_vec3 right;
    float half_width; // Pixels.
    tn_vec3 up;
    float half_height;
} facing;

static void evict(void *state)
{
    tn_effects *effects = state;
    tn_buffer_release(effects->graphics, &effects->buffer);
    effects->graphics = NULL;
}

void tn_effects_leave_device(tn_effects *effects)
{
    if (effects->graphics) {
        tn_remove_tenant(effects->graphics, effects);
        evict(effects);
    }
}

static bool move_to(tn_effects *effects, tn_graphics *graphics)
{
    if (effects->graphics == graphics)
        return true;
    tn_effects_leave_device(effects);
    if (tn_add_tenant(graphics, (tn_tenant){evict, effects}))
        effects->graphics = graphics;
    return effects->graphics;
}

// The instances have room for it. One that needs no texture can join any run.
static bool add_instance(tn_effects *effects, const tn_effect *effect, tn_texture texture)
{
    tn_effect_shot *shot = &effects->shots[effects->shot_count];
    uint32_t runs = effects->runs.count;
    bool joins = runs > shot->first_run &&
                 (TN_IS_NULL(texture) ||
                  memcmp(&texture, &effects->runs.items[runs - 1].texture, sizeof texture) == 0);
    if (joins)
        effects->runs.items[runs - 1].count++;
    else if (!tn_array_push(effects->allocator, &effects->runs,
                            (tn_effect_run){texture, effects->instances.count, 1}))
        return tn_gpu_out_of_memory(effects->graphics);
    shot->end_run = effects->runs.count;
    effects->instances.items[effects->instances.count++] = *effect;
    return true;
}

// The farthest first.
static const tn_sort_item *order_motes(tn_effects *effects, const tn_view *view,
                                       const tn_frustum *frustum)
{
    tn_vec3 forward = tn_quat_rotate(view->rotation, (tn_vec3){0, 0, -1});
    effects->order.count = 0;
    for (uint32_t i = 0; i < effects->motes.count; i++) {
        const tn_effect *effect = &effects->motes.items[i].effect;
        float reach = effect->size * 0.75f + tn_vec3_length(effect->streak);
        if (!tn_frustum_touches(frustum, (tn_box){effect->position, {reach, reach, reach}}))
            continue;
        float depth = tn_vec3_dot(tn_vec3_sub(effect->position, view->position), forward);
        uint32_t bits;
        memcpy(&bits, &depth, sizeof bits);
        bits = bits >> 31 ? bits : bits ^ 0x7fffffff;
        effects->order.items[effects->order.count++] = (tn_sort_item){bits, i};
    }
    return tn_sort_by_key(effects->order.items, effects->order.items + effects->order.count,
                          effects->order.count);
}

bool tn_effects_add_shot(tn_effects *effects, tn_graphics *graphics, const tn_view *view,
                         SDL_Rect area)
{
    if (!effects)
        return true;
    if (effects->shot_count == 0)
        effects->instances.count = effects->runs.count = 0;
    if (!move_to(effects, graphics))
        return false;
    if (!tn_array_reserve(effects->allocator, &effects->order,
                          (size_t)effects->motes.count * 2 + 1) ||
        !tn_array_reserve(effects->allocator, &effects->instances,
                          effects->instances.count + effects->lines.count + effects->motes.count))
        return tn_gpu_out_of_memory(graphics);
    tn_effect_shot *shot = &effects->shots[effects->shot_count];
    *shot = (tn_effect_shot){area, tn_view_to_clip(view, (tn_size){area.w, area.h}), view->rotation,
                             effects->runs.count, effects->runs.count};
    bool added = true;
    tn_each (line, &effects->lines) {
        if (line->through < 1)
            added = added && add_instance(effects, &line->effect, TN_NO_TEXTURE);
    }
    tn_frustum frustum = tn_frustum_of(&shot->to_clip, true);
    const tn_sort_item *order = order_motes(effects, view, &frustum);
    for (uint32_t i = 0; i < effects->order.count; i++) {
        const tn_mote *mote = &effects->motes.items[order[i].index];
        tn_texture texture = TN_IS_NULL(mote->texture) || !added
                                 ? TN_NO_TEXTURE
                                 : tn_texture_of(graphics, mote->texture);
        added = added && TN_IS_NULL(texture) == TN_IS_NULL(mote->texture) &&
                add_instance(effects, &mote->effect, texture);
    }
    effects->shot_count++;
    return added;
}

bool tn_effects_upload(tn_effects *effects)
{
    return !effects || !effects->instances.count ||
           (tn_buffer_fit(effects->graphics, &effects->buffer, SDL_GPU_BUFFERUSAGE_VERTEX,
                          effects->instances.capacity * sizeof(tn_effect)) &&
            tn_upload_bytes(effects->graphics, &effects->buffer, 0, effects->instances.items,
                            effects->instances.count * sizeof(tn_effect)));
}

static bool draw_run(tn_effects *effects, tn_pass *within, const facing *camera,
                     const tn_effect_run *run)
{
    tn_graphics *graphics = effects->graphics;
    const tn_texture_entry *entry =
        tn_texture_find(graphics, TN_IS_NULL(run->texture) ? graphics->white : run->texture);
    tn_sampling sampling = {.wrap_u = TN_MODEL_CLAMP, .wrap_v = TN_MODEL_CLAMP};
    SDL_GPUTextureSamplerBinding image = {entry->surface.texture,
                                          tn_sampler_for(graphics, sampling)};
    SDL_GPURenderPass *pass = tn_pass_next_draw(
        within, tn_pipeline(graphics, TN_PROGRAM_EFFECT, TN_BLEND_ALPHA, TN_SIDES_BOTH));
    if (!pass || !image.sampler)
        return false;
    SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){effects->buffer.buffer, 0}, 1);
    SDL_BindGPUFragmentSamplers(pass, 0, &image, 1);
    SDL_PushGPUVertexUniformData(graphics->commands, 1, camera, sizeof *camera);
    SDL_DrawGPUPrimitives(pass, 6, run->count, 0, run->first);
    graphics->stats.quads += run->count;
    graphics->stats.triangles += 2 * (uint64_t)run->count;
    return true;
}

bool tn_effects_draw(tn_effects *effects, tn_pass *pass, int index)
{
    if (!effects)
        return true;
    const tn_effect_shot *shot = &effects->shots[index];
    facing camera = {tn_quat_rotate(shot->rotation, (tn_vec3){1, 0, 0}), (float)shot->area.w / 2,
                     tn_quat_rotate(shot->rotation, (tn_vec3){0, 1, 0}), (float)shot->area.h / 2};
    bool drawn = true;
    for (uint32_t i = shot->first_run; drawn && i < shot->end_run; i++)
        drawn = draw_run(effects, pass, &camera, &effects->runs.items[i]);
    return drawn;
}
