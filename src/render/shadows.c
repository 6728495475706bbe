// The sun's shadow: two cascades side by side in one map, each fitted round a slice of the view.
//
// A cascade's size does not depend on where the camera looks, and it moves in steps of many whole
// texels. So edges never crawl, and between steps only the part where a caster moved is redrawn.
#include "render/scenery.h"

enum { STEP_TEXELS = 64, MARGIN_TEXELS = STEP_TEXELS / 2 + 6 };
#define NEAR_SHARE 0.25f

// The smallest sphere round the view between two depths.
static float enclose_slice(const tn_view *view, tn_size size, float from, float to, float *depth)
{
    float aspect = (float)size.width / (float)size.height;
    float half_diagonal = tn_view_half_height(view, size) * sqrtf(1 + aspect * aspect);
    *depth = (from + to) / 2;
    if (view->lens.orthographic)
        return hypotf(to - *depth, half_diagonal);
    *depth = fminf(*depth * (1 + half_diagonal * half_diagonal), to);
    return hypotf(to - *depth, half_diagonal * to);
}

// From the world to the cascade's clip space. Writes the width of a texel in metres.
static tn_affine fit_cascade(const tn_view *view, tn_size size, const tn_lighting *lighting,
                             float from, float to, float *texel)
{
    float depth;
    float radius = enclose_slice(view, size, from, to, &depth);
    *texel = 2 * radius / (TN_SHADOW_SIDE - 2 * MARGIN_TEXELS);

    tn_vec3 z = lighting->to_sun;
    tn_vec3 x = tn_vec3_normalize(
        tn_vec3_cross(fabsf(z.y) < 0.99f ? (tn_vec3){0, 1, 0} : (tn_vec3){0, 0, -1}, z));
    tn_vec3 y = tn_vec3_cross(z, x);
    tn_affine to_light = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
    tn_vec3 center = tn_affine_point(
        to_light, tn_vec3_add(view->position, tn_vec3_scale(lighting->forward, depth)));

    float step = *texel * STEP_TEXELS, scale = 2 / (*texel * TN_SHADOW_SIDE);
    float clip_step = 2.f * STEP_TEXELS / TN_SHADOW_SIDE;
    tn_vec3 shift = {-roundf(center.x / step) * clip_step, -roundf(center.y / step) * clip_step,
                     0.5f - roundf(center.z / step) * clip_step / 2};
    return tn_affine_mul((tn_affine){{scale, 0, 0}, {0, scale, 0}, {0, 0, scale / 2}, shift},
                         to_light);
}

static bool same_affine(tn_affine a, tn_affine b)
{
    return tn_vec3_equal(a.x, b.x) && tn_vec3_equal(a.y, b.y) && tn_vec3_equal(a.z, b.z) &&
           tn_vec3_equal(a.origin, b.origin);
}

// The texels under the casters that came or went since the last draw.
static SDL_Rect damaged_area(const tn_scenery *scenery, tn_affine to_clip)
{
    tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
    for (uint32_t i = 0; i < scenery->damage_count; i++) {
        tn_box box = tn_box_transform(scenery->damage[i], to_clip);
        if (fabsf(box.center.x) - box.extent.x < 1 && fabsf(box.center.y) - box.extent.y < 1)
            tn_box_enclose(box, &low, &high);
    }
    const float half = TN_SHADOW_SIDE / 2.f;
    int left = (int)tn_clamp(half + low.x * half - 1, 0, TN_SHADOW_SIDE);
    int right = (int)tn_clamp(half + high.x * half + 2, 0, TN_SHADOW_SIDE);
    int top = (int)tn_clamp(half - high.y * half - 1, 0, TN_SHADOW_SIDE);
    int bottom = (int)tn_clamp(half - low.y * half + 2, 0, TN_SHADOW_SIDE);
    return (SDL_Rect){left, top, right - left, bottom - top};
}

static bool list_casters(tn_scenery *scenery, tn_cascade *cascade, SDL_Rect area)
{
    float width = (float)area.w, height = (float)area.h;
    tn_affine zoom = {
        {TN_SHADOW_SIDE / width, 0, 0},
        {0, TN_SHADOW_SIDE / height, 0},
        {0, 0, 1},
        {(float)(TN_SHADOW_SIDE - 2 * area.x - area.w) / width,
         (float)(2 * area.y + area.h - TN_SHADOW_SIDE) / height, 0},
    };
    tn_mat4 to_area = tn_mat4_from_affine(tn_affine_mul(zoom, cascade->to_clip));
    // With no forward, the order is by batch alone, and so stays the same from frame to frame.
    tn_list_query query = {.frustum = tn_frustum_of(&to_area, false), .casters_only = true};
    return tn_list_pieces(scenery, &cascade->list, &query);
}

static bool draw_cascades(tn_scenery *scenery, tn_viewport *viewport,
                          const SDL_Rect areas[TN_CASCADES], bool all)
{
    tn_graphics *graphics = scenery->graphics;
    tn_pass pass;
    bool drawn = tn_pass_begin(&pass, graphics, NULL, viewport->shadow_map.texture, !all);
    for (int i = 0; i < TN_CASCADES && drawn; i++) {
        const tn_cascade *cascade = &viewport->cascades[i];
        if (SDL_RectEmpty(&areas[i]))
            continue;
        SDL_Rect whole = {i * TN_SHADOW_SIDE, 0, TN_SHADOW_SIDE, TN_SHADOW_SIDE};
        tn_mat4 to_clip = tn_mat4_from_affine(cascade->to_clip);
        tn_pass_aim(&pass, whole,
                    (SDL_Rect){whole.x + areas[i].x, areas[i].y, areas[i].w, areas[i].h}, &to_clip,
                    NULL);
        drawn = (all || tn_pass_cover(&pass, TN_PROGRAM_SHADOW_ERASER, NULL)) &&
                tn_draw_runs(scenery, &pass, &cascade->list, 0, cascade->list.runs.count, NULL);
    }
    tn_pass_end(&pass);
    return drawn;
}

static bool fit_map(tn_graphics *graphics, tn_surface *map, uint32_t side)
{
    SDL_GPUTextureCreateInfo info = {
        .format = TN_SHADOW_FORMAT,
        .usage = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = side * TN_CASCADES,
        .height = side,
    };
    return tn_surface_fit(graphics, map, info);
}

bool tn_shadow_view(tn_scenery *scenery, tn_viewport *viewport, const tn_view *view, tn_size size,
                    float distance, tn_lighting *lighting)
{
    float start = fminf(view->lens.near, 0), end = fminf(distance, view->lens.far);
    if (!(distance > 0 && end > start) ||
        scenery->piece_slots.used == 0) // Shaders still need a map to be bound.
        return viewport->shadow_map.texture || fit_map(scenery->graphics, &viewport->shadow_map, 1);
    if (!fit_map(scenery->graphics, &viewport->shadow_map, TN_SHADOW_SIDE))
        return false;
    const float splits[] = {start, tn_lerp(start, end, NEAR_SHARE), end};
    float *texels[] = {&lighting->near_texel, &lighting->far_texel};
    lighting->shadow_split = splits[1];
    lighting->shadow_end = end;

    bool is_kept = viewport->shadowed_draw != 0 && viewport->shadowed_draw + 1 == scenery->draws &&
                   scenery->damage_count <= TN_MAX_DAMAGE;
    SDL_Rect areas[TN_CASCADES];
    bool all = true, any = false;
    for (int i = 0; i < TN_CASCADES; i++) {
        tn_cascade *cascade = &viewport->cascades[i];
        tn_affine to_clip = fit_cascade(view, size, lighting, splits[i], splits[i + 1], texels[i]);
        bool stays = is_kept && same_affine(cascade->to_clip, to_clip);
        areas[i] = stays ? damaged_area(scenery, to_clip)
                         : (SDL_Rect){0, 0, TN_SHADOW_SIDE, TN_SHADOW_SIDE};
        cascade->to_clip = to_clip;
        if (!SDL_RectEmpty(&areas[i]) && !list_casters(scenery, cascade, areas[i]))
            return false;
        all &= !stays;
        any |= !SDL_RectEmpty(&areas[i]);

        // A surface counts as half a texel nearer the sun than it is.
        tn_affine to_map = {{0.5f / TN_CASCADES, 0, 0},
                            {0, -0.5f, 0},
                            {0, 0, 1},
                            {((float)i + 0.5f) / TN_CASCADES, 0.5f, 0.5f / TN_SHADOW_SIDE}};
        lighting->to_shadow[i] = tn_mat4_from_affine(tn_affine_mul(to_map, to_clip));
    }
    if (any && !draw_cascades(scenery, viewport, areas, all))
        return false;
    viewport->shadowed_draw = scenery->draws;
    return true;
}
