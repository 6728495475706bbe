// The 3D pass: for each view its shadows and its list, then one render pass for all of them.
#include "render/effects.h"
#include "render/terrain.h"

// Shows everything from the front right and above. It frames anew only when something is added, so
// that what moves is seen to move.
static tn_view default_view(tn_scenery *scenery, tn_size size)
{
    if (!scenery->is_framed) {
        tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
        tn_each (box, &scenery->boxes)
            tn_box_enclose(*box, &low, &high);
        scenery->framed = low.x <= high.x ? tn_box_between(low, high) : (tn_box){0};
        scenery->is_framed = true;
    }
    tn_view view = {.rotation = tn_quat_from_euler((tn_euler){-22, 25, 0}),
                    .lens = tn_default_lens()};
    view.lens.fov = 50;
    float up = tn_view_half_height(&view, size),
          across = up * (float)size.width / (float)size.height;
    float radius = fmaxf(tn_vec3_length(scenery->framed.extent), 1e-3f);
    float distance = radius * 1.5f;
    for (int corner = 0; corner < 8; corner++) {
        tn_vec3 sign = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        tn_vec3 seen = tn_quat_rotate(tn_quat_inverse(view.rotation),
                                      tn_vec3_mul(scenery->framed.extent, sign));
        distance =
            fmaxf(distance, seen.z + 1.2f * fmaxf(fabsf(seen.x) / across, fabsf(seen.y) / up));
    }
    view.position = tn_vec3_add(scenery->framed.center,
                                tn_quat_rotate(view.rotation, (tn_vec3){0, 0, distance}));
    view.lens.near = distance / 100;
    view.lens.far = distance * 100;
    return view;
}

static bool same_matrix(const tn_mat4 *a, const tn_mat4 *b)
{
    bool same = true;
    for (int i = 0; i < 16; i++)
        same &= a->columns[i / 4][i % 4] == b->columns[i / 4][i % 4];
    return same;
}

static bool prepare(tn_scenery *scenery, tn_viewport *viewport, const tn_view *view,
                    bool is_default, float alpha, tn_shot *self)
{
    tn_size size = {self->area.w, self->area.h};
    self->to_clip = tn_view_to_clip(view, size);
    float shadow_distance = tn_light_view(scenery, view, size, alpha, &self->lighting);
    tn_describe_occlusion(scenery, view, self->area, &self->lighting);
    if (is_default && shadow_distance > 0)
        shadow_distance =
            2.5f * tn_vec3_length(tn_vec3_sub(view->position, scenery->framed.center));
    if (!tn_shadow_view(scenery, viewport, view, size, shadow_distance, &self->lighting))
        return false;

    if (viewport->listed_revision != scenery->revision ||
        !same_matrix(&viewport->listed_from, &self->to_clip)) {
        tn_list_query query = {tn_frustum_of(&self->to_clip, true), view->position,
                               self->lighting.forward, false};
        viewport->listed_revision = 0;
        if (!tn_list_pieces(scenery, &viewport->list, &query))
            return false;
        viewport->listed_revision = scenery->revision;
        viewport->listed_from = self->to_clip;
    }
    scenery->graphics->stats.culled += scenery->shown_count - viewport->list.slot_count;
    return true;
}

static bool draw_sky(const tn_scenery *scenery, tn_pass *pass)
{
    SDL_GPUTexture *panorama = scenery->panorama == TN_NONE
                                   ? NULL
                                   : scenery->pictures.items[scenery->panorama].texture.texture;
    return !scenery->has_sky ||
           tn_pass_cover(pass, panorama ? TN_PROGRAM_PANORAMA : TN_PROGRAM_SKY, panorama);
}

// The sky comes after what is solid, so that it is shaded only where it shows.
static bool draw_shot(tn_scenery *scenery, tn_pass *pass, const tn_viewport *viewport,
                      const tn_shot *self)
{
    const tn_draw_list *list = &viewport->list;
    SDL_GPUTexture *shadow_map = viewport->shadow_map.texture;
    tn_pass_aim(pass, self->area, self->area, &self->to_clip, &self->lighting);
    return tn_draw_runs(scenery, pass, list, 0, list->solid_runs, TN_OUTPUT_COLOR, shadow_map) &&
           draw_sky(scenery, pass) &&
           tn_draw_runs(scenery, pass, list, list->solid_runs, list->runs.count - list->solid_runs,
                        TN_OUTPUT_COLOR, shadow_map);
}

static bool fit_attachments(tn_graphics *graphics, tn_size size)
{
    SDL_GPUTextureCreateInfo info = {
        .format = graphics->depth_format,
        .usage = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET,
        .width = (uint32_t)size.width,
        .height = (uint32_t)size.height,
        .sample_count = graphics->samples,
    };
    if (!tn_surface_fit(graphics, &graphics->depth, info))
        return false;
    info.format = TN_PICTURE_FORMAT;
    info.usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
    return graphics->samples == SDL_GPU_SAMPLECOUNT_1 ||
           tn_surface_fit(graphics, &graphics->multisampled, info);
}

// With several samples the pass draws to a texture of its own, which must start as the target is.
static bool redirect_to_multisampled(tn_scenery *scenery, SDL_GPUColorTargetInfo *color)
{
    tn_graphics *graphics = scenery->graphics;
    SDL_GPUTexture *target = color->texture;
    bool copied = true;
    color->texture = graphics->multisampled.texture;
    if (color->load_op == SDL_GPU_LOADOP_LOAD && !scenery->has_sky) {
        tn_pass pass;
        copied = tn_pass_begin(&pass, graphics, color, graphics->depth.texture, false) &&
                 tn_pass_cover(&pass, TN_PROGRAM_BACKDROP, target);
        tn_pass_end(&pass);
    }
    color->resolve_texture = target;
    return copied;
}

bool tn_draw_scenery(tn_scenery *scenery, float alpha)
{
    tn_graphics *graphics = scenery->graphics;
    tn_size size = tn_target(graphics).size;
    scenery->draws++;
    if (!tn_quads_flush(graphics) || !tn_commands(graphics) || !fit_attachments(graphics, size) ||
        !tn_pieces_update(scenery, alpha) || !tn_tree_update(scenery) ||
        !tn_picture_upload(scenery, scenery->panorama))
        return false;

    tn_view views[TN_MAX_PLAYERS];
    int count = tn_shown_views(scenery->world, alpha, views);
    bool is_default = count == 0;
    if (is_default)
        views[0] = default_view(scenery, size);
    if (is_default || size.width < 2 || size.height < 2)
        count = 1;
    tn_shot shots[TN_MAX_PLAYERS];
    tn_effects *effects = tn_effects_waiting(scenery->world);
    tn_size sizes[TN_MAX_PLAYERS];
    for (int i = 0; i < count; i++) {
        tn_rect area = tn_split_area(i, count, size);
        shots[i].area = (SDL_Rect){area.x, area.y, area.width, area.height};
        sizes[i] = (tn_size){shots[i].area.w, shots[i].area.h};
    }
    tn_each (terrain, &scenery->terrains)
        tn_terrain_choose_chunks(scenery, *terrain, views, sizes, count);
    for (int i = 0; i < count; i++) {
        if (!prepare(scenery, &scenery->viewports[i], &views[i], is_default, alpha, &shots[i]) ||
            !tn_effects_add_shot(effects, graphics, &views[i], shots[i].area))
            return false;
    }
    if (!tn_effects_upload(effects) || !tn_draw_occlusion(scenery, shots, count))
        return false;
    scenery->damage_count = 0;

    SDL_GPUColorTargetInfo color = tn_take_target(graphics);
    if (graphics->samples != SDL_GPU_SAMPLECOUNT_1 && !redirect_to_multisampled(scenery, &color))
        return false;
    if (scenery->has_sky)
        color.load_op = SDL_GPU_LOADOP_DONT_CARE;
    tn_pass pass;
    bool drawn = tn_pass_begin(&pass, graphics, &color, graphics->depth.texture, false);
    for (int i = 0; i < count && drawn; i++)
        drawn = draw_shot(scenery, &pass, &scenery->viewports[i], &shots[i]) &&
                tn_effects_draw(effects, &pass, i);
    tn_pass_end(&pass);
    return drawn && tn_draw_glow(graphics, scenery->sky.glow);
}
