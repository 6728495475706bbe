// The sun's shadow: cascades side by side in one map, each fitted round a slice of the view.
//
// A cascade's size does not depend on where the camera looks, and it moves in steps of many whole
// texels. So edges never crawl, and between steps only patches where casters moved are redrawn.
#include "render/scenery.h"

#include <limits.h>

enum { FILTER_TEXELS = 6 };

// The parts of a cascade that are to be drawn anew, in texels. They may overlap.
typedef struct patches {
    SDL_Rect areas[TN_MAX_PATCHES];
    int count;
} patches;

// Rounding its direction lets the map be kept while the sun creeps across the sky.
static tn_affine light_space(tn_vec3 to_sun, float step)
{
    tn_vec3 z = tn_vec3_normalize(
        (tn_vec3){roundf(to_sun.x / step), roundf(to_sun.y / step), roundf(to_sun.z / step)});
    tn_vec3 x = tn_vec3_normalize(
        tn_vec3_cross(fabsf(z.y) < 0.99f ? (tn_vec3){0, 1, 0} : (tn_vec3){0, 0, -1}, z));
    tn_vec3 y = tn_vec3_cross(z, x);
    return (tn_affine){{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
}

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

// Fills in a cascade of `lighting`, and gives the transform from the world to its clip space.
static tn_affine fit_cascade(const tn_effort *effort, const tn_view *view, tn_size size,
                             tn_affine to_light, int index, tn_lighting *lighting)
{
    float from = index ? lighting->cascade_ends[index - 1] : fminf(view->lens.near, 0), depth;
    float radius = enclose_slice(view, size, from, lighting->cascade_ends[index], &depth);
    float side = (float)effort->shadow_side, step = side / (float)effort->shadow_steps;
    float per_metre = (side - step - 2 * FILTER_TEXELS) / (2 * radius);
    tn_vec3 center = tn_vec3_scale(
        tn_affine_point(to_light,
                        tn_vec3_add(view->position, tn_vec3_scale(lighting->forward, depth))),
        per_metre / step);
    center = tn_vec3_scale((tn_vec3){roundf(center.x), roundf(center.y), roundf(center.z)}, step);

    // Rows count downward, and a surface counts as half a texel nearer the sun than it is.
    lighting->cascades[index].texels_per_metre = per_metre;
    lighting->cascades[index].offset = (tn_vec3){side * ((float)index + 0.5f) - center.x,
                                                 side / 2 + center.y, side / 2 + 0.5f - center.z};
    float scale = 2 * per_metre / side;
    tn_vec3 shift = {-2 * center.x / side, -2 * center.y / side, 0.5f - center.z / side};
    return tn_affine_mul((tn_affine){{scale, 0, 0}, {0, scale, 0}, {0, 0, scale / 2}, shift},
                         to_light);
}

// Joins the area to the patch that grows least by it, unless one of its own costs less.
static void add_patch(patches *self, SDL_Rect area)
{
    enum { COST_OF_A_PATCH = 96 * 96 };
    int least = self->count < TN_MAX_PATCHES ? area.w * area.h + COST_OF_A_PATCH : INT_MAX;
    int best = self->count;
    SDL_Rect result = area;
    for (int i = 0; i < self->count; i++) {
        SDL_Rect joined;
        SDL_GetRectUnion(&self->areas[i], &area, &joined);
        int growth = joined.w * joined.h - self->areas[i].w * self->areas[i].h;
        if (growth < least)
            least = growth, best = i, result = joined;
    }
    self->areas[best] = result;
    self->count += best == self->count;
}

// The texels under the casters that came or went since the last draw.
static patches damaged_patches(const tn_scenery *scenery, tn_affine to_clip, int side)
{
    patches found = {0};
    const float whole = (float)side, half = whole / 2;
    for (uint32_t i = 0; i < scenery->damage_count; i++) {
        tn_box box = tn_box_transform(scenery->damage[i], to_clip);
        if (!(fabsf(box.center.x) - box.extent.x < 1 && fabsf(box.center.y) - box.extent.y < 1))
            continue;
        int left = (int)tn_clamp(half + (box.center.x - box.extent.x) * half - 1, 0, whole);
        int right = (int)tn_clamp(half + (box.center.x + box.extent.x) * half + 2, 0, whole);
        int top = (int)tn_clamp(half - (box.center.y + box.extent.y) * half - 1, 0, whole);
        int bottom = (int)tn_clamp(half - (box.center.y - box.extent.y) * half + 2, 0, whole);
        add_patch(&found, (SDL_Rect){left, top, right - left, bottom - top});
    }
    int covered = 0;
    for (int i = 0; i < found.count; i++)
        covered += found.areas[i].w * found.areas[i].h;
    return covered < side * side ? found : (patches){{{0, 0, side, side}}, 1};
}

static bool list_casters(tn_scenery *scenery, tn_cascade *cascade, const patches *todo, int side)
{
    for (int i = 0; i < todo->count; i++) {
        SDL_Rect area = todo->areas[i];
        float width = (float)area.w, height = (float)area.h;
        tn_affine zoom = {
            {(float)side / width, 0, 0},
            {0, (float)side / height, 0},
            {0, 0, 1},
            {(float)(side - 2 * area.x - area.w) / width,
             (float)(2 * area.y + area.h - side) / height, 0},
        };
        tn_affine to_area = tn_affine_mul(zoom, cascade->to_clip);
        // With no forward, the order is by batch alone, and so stays the same from frame to frame.
        tn_list_query query = {.frustum = tn_prism_of(to_area), .casters_only = true};
        if (!tn_list_pieces(scenery, &cascade->lists[i], &query))
            return false;
    }
    return true;
}

static bool draw_cascades(tn_scenery *scenery, tn_viewport *viewport,
                          const patches todo[TN_MAX_CASCADES], bool all)
{
    tn_graphics *graphics = scenery->graphics;
    int side = graphics->effort.shadow_side;
    tn_pass pass;
    bool drawn = tn_pass_begin(&pass, graphics, NULL, viewport->shadow_map.texture, !all);
    for (int i = 0; i < graphics->effort.cascades; i++) {
        const tn_cascade *cascade = &viewport->cascades[i];
        tn_mat4 to_clip = tn_mat4_from_affine(cascade->to_clip);
        for (int patch = 0; patch < todo[i].count && drawn; patch++) {
            const tn_draw_list *list = &cascade->lists[patch];
            SDL_Rect whole = {i * side, 0, side, side}, area = todo[i].areas[patch];
            area.x += whole.x;
            tn_pass_aim(&pass, whole, area, &to_clip, NULL);
            drawn = (all || tn_pass_cover(&pass, TN_PROGRAM_SHADOW_ERASER, NULL)) &&
                    tn_draw_runs(scenery, &pass, list, 0, list->runs.count, TN_OUTPUT_SHADOW, NULL);
        }
    }
    tn_pass_end(&pass);
    return drawn;
}

static bool fit_map(tn_graphics *graphics, tn_viewport *viewport, tn_size size)
{
    SDL_GPUTextureCreateInfo info = {
        .format = TN_SHADOW_FORMAT,
        .usage = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = (uint32_t)size.width,
        .height = (uint32_t)size.height,
    };
    if (viewport->shadow_map.size.width != size.width)
        viewport->shadowed_draw = 0;
    return tn_surface_fit(graphics, &viewport->shadow_map, info);
}

static void describe_map(const tn_effort *effort, tn_affine to_light, float start, float end,
                         tn_lighting *lighting)
{
    static const float shares[2][TN_MAX_CASCADES] = {{0.25f, 1}, {0.08f, 0.2f, 0.45f, 1}};
    for (int i = 0; i < effort->cascades; i++)
        lighting->cascade_ends[i] = tn_lerp(start, end, shares[effort->cascades > 2][i]);
    lighting->shadow_end = end;
    lighting->shadow_texel = (tn_vec2){1 / (float)(effort->shadow_side * effort->cascades),
                                       1 / (float)effort->shadow_side};
    const tn_vec3 axes[] = {to_light.x, to_light.y, to_light.z};
    for (int i = 0; i < 3; i++)
        lighting->to_light[i].value = (tn_vec3){axes[i].x, -axes[i].y, axes[i].z};
}

bool tn_shadow_view(tn_scenery *scenery, tn_viewport *viewport, const tn_view *view, tn_size size,
                    float distance, tn_lighting *lighting)
{
    const tn_effort *effort = &scenery->graphics->effort;
    int side = effort->shadow_side;
    float start = fminf(view->lens.near, 0), end = fminf(distance, view->lens.far);
    if (!(end > 0) || scenery->piece_slots.used == 0) // Shaders still need a map to be bound.
        return viewport->shadow_map.texture ||
               fit_map(scenery->graphics, viewport, (tn_size){1, 1});
    if (!fit_map(scenery->graphics, viewport, (tn_size){side * effort->cascades, side}))
        return false;
    tn_affine to_light = light_space(lighting->to_sun, effort->sun_step);
    describe_map(effort, to_light, start, end, lighting);

    bool is_kept = viewport->shadowed_draw != 0 && viewport->shadowed_draw + 1 == scenery->draws &&
                   scenery->damage_count <= TN_MAX_DAMAGE;
    patches todo[TN_MAX_CASCADES];
    bool all = true, any = false;
    for (int i = 0; i < effort->cascades; i++) {
        tn_cascade *cascade = &viewport->cascades[i];
        tn_affine to_clip = fit_cascade(effort, view, size, to_light, i, lighting);
        bool stays = is_kept && tn_same_affine(cascade->to_clip, to_clip);
        todo[i] =
            stays ? damaged_patches(scenery, to_clip, side) : (patches){{{0, 0, side, side}}, 1};
        cascade->to_clip = to_clip;
        if (!list_casters(scenery, cascade, &todo[i], side))
            return false;
        all &= !stays;
        any |= todo[i].count > 0;
    }
    if (any && !draw_cascades(scenery, viewport, todo, all))
        return false;
    viewport->shadowed_draw = scenery->draws;
    return true;
}
