// The game's picture, through the editor's camera, with the grid.
#include "editor/viewport.h"

#include "base/index.h"
#include "editor/session.h"

#include <tenon/debug_draw.h>

#include <limits.h>

enum { GRID_CELLS = 30, GRID_PIECES = 12, LEAST_CELL_PIXELS = 12 };

void tn_viewport_fit(tn_viewport *viewport)
{
    tn_graphics *graphics = viewport->editor->graphics;
    tn_size size = viewport->size, old = tn_texture_size(graphics, viewport->picture);
    tn_texture *textures[] = {&viewport->picture, &viewport->mask, &viewport->outline};
    if (size.width == old.width && size.height == old.height)
        return;
    for (size_t i = 0; i < TN_COUNT_OF(textures); i++) {
        tn_texture_destroy(graphics, *textures[i]);
        *textures[i] =
            tn_texture_create(graphics, &(tn_texture_def){size.width, size.height, NULL, true});
    }
}

static float cell_for(float least)
{
    return powf(10, ceilf(log10f(least)));
}

// `along` is the axis that the line runs along, and `index` counts cells from the origin.
static tn_color line_color(int along, long index, float strength)
{
    static const tn_color axes[] = {
        {0.93f, 0.36f, 0.36f, 0.8f}, {0.53f, 0.81f, 0.32f, 0.8f}, {0.31f, 0.61f, 0.96f, 0.8f}};
    tn_color color =
        index ? (tn_color){0.9f, 0.92f, 0.95f, index % 10 ? 0.22f : 0.5f} : axes[along];
    color.a *= strength;
    return color;
}

// It lies about the focus and fades outward. It floats a little, so that a floor does not hide it.
static void draw_ground_grid(tn_world *world, const tn_orbit *orbit)
{
    float cell = cell_for(orbit->distance / 50), reach = GRID_CELLS * cell;
    tn_vec3 middle = {orbit->focus.x, orbit->distance / 2000, orbit->focus.z};
    for (int along = 0; along < 3; along += 2) {
        long nearest = lroundf(*tn_axis_of(&middle, 2 - along) / cell);
        for (long index = nearest - GRID_CELLS; index <= nearest + GRID_CELLS; index++) {
            tn_vec3 to = middle;
            *tn_axis_of(&to, 2 - along) = (float)index * cell;
            *tn_axis_of(&to, along) -= reach;
            for (int piece = 0; piece < GRID_PIECES; piece++) {
                tn_vec3 from = to;
                *tn_axis_of(&to, along) += 2 * reach / GRID_PIECES;
                float out = tn_vec3_length(tn_vec3_sub(tn_vec3_lerp(from, to, 0.5f), middle));
                if (out < reach)
                    tn_draw_line(world,
                                 &(tn_pen){line_color(along, index, 1 - out / reach),
                                           .width = index ? 1 : 1.5f},
                                 from, to);
            }
        }
    }
}

static void draw_flat_grid(const tn_viewport *viewport)
{
    tn_graphics *graphics = viewport->editor->graphics;
    tn_affine_2d to_pixels = tn_view_to_pixels(&viewport->view, viewport->size);
    float spacing = cell_for(LEAST_CELL_PIXELS / to_pixels.x.x) * to_pixels.x.x;
    tn_vec2 size = {viewport->rect.width, viewport->rect.height};
    for (int along = 0; along < 2; along++) {
        float origin = along ? to_pixels.origin.x : to_pixels.origin.y;
        int count = (int)((along ? size.x : size.y) / spacing) + 1;
        long first = lroundf(ceilf(-origin / spacing));
        tn_quad *quads = tn_graphics_reserve_quads(graphics, count, NULL);
        for (int i = 0; quads && i < count; i++) {
            float at = floorf(origin + (float)(first + i) * spacing);
            tn_color color = line_color(along, first + i, 0.5f);
            quads[i] = (tn_quad){along ? (tn_vec2){at, 0} : (tn_vec2){0, at},
                                 {along ? 1 : size.x, 0},
                                 {0, along ? size.y : 1},
                                 .tint = {(uint8_t)(color.r * 255), (uint8_t)(color.g * 255),
                                          (uint8_t)(color.b * 255), (uint8_t)(color.a * 255)}};
        }
        tn_graphics_draw_quads(graphics, &(tn_quad_state){0}, quads ? count : 0);
    }
}

static uint32_t hash_sources(const tn_viewport *viewport)
{
    const tn_editor *editor = viewport->editor;
    const tn_tool_options *options = &editor->options;
    const uint64_t counts[] = {
        editor->session->pictures, editor->selection_version, TN_BACKEND_TEXTURE(viewport->picture),
        options->shows_grid,       options->shows_colliders,  viewport->is_own_view};
    const tn_view *view = &viewport->view;
    const float pose[] = {view->position.x, view->position.y, view->position.z, view->rotation.x,
                          view->rotation.y, view->rotation.z, view->lens.height};
    return tn_hash_with(tn_hash_bytes(counts, sizeof counts), tn_hash_bytes(pose, sizeof pose));
}

// The camera is in the world only while it draws, so the game never sees it.
static void draw_game(tn_viewport *viewport, tn_world *world)
{
    const tn_editor *editor = viewport->editor;
    const tn_tool_options *options = &editor->options;
    bool has_camera = world && viewport->is_own_view;
    tn_camera_id camera = {0};
    if (has_camera) {
        tn_camera_set(
            world, &camera,
            &(tn_camera_def){.lens = viewport->view.lens, .priority = INT_MAX, .floats = true});
        tn_camera_place(world, camera, viewport->view.position, viewport->view.rotation, true);
    }
    if (world)
        tn_set_debug_layers(world, options->shows_colliders ? TN_DEBUG_ALL : 0);
    if (has_camera && options->shows_grid && !options->is_flat)
        draw_ground_grid(world, tn_viewport_orbit(viewport));
    tn_game_draw(editor->engine->game, TN_RENDER_ALL);
    if (has_camera && options->shows_grid && options->is_flat)
        draw_flat_grid(viewport);
    if (has_camera)
        tn_camera_remove(world, camera);
}

void tn_viewport_paint(tn_viewport *viewport)
{
    tn_editor *editor = viewport->editor;
    tn_viewport_aim(viewport);
    uint32_t sources = hash_sources(viewport);
    if (sources == viewport->painted || TN_IS_NULL(viewport->picture) ||
        !tn_graphics_set_target(editor->graphics, viewport->picture))
        return;
    viewport->painted = sources;
    tn_world *world = tn_editor_world(editor);
    tn_color clear = tn_game_configure(editor->engine->game)->clear_color;
    if (!world && editor->mode == TN_EDITING)
        clear = (tn_color){0.13f, 0.14f, 0.16f, 1};
    clear.a = 1;
    tn_graphics_clear(editor->graphics, clear);
    draw_game(viewport, world);
    if (viewport->has_tools)
        tn_outline_selection(viewport);
    tn_graphics_set_target(editor->graphics, TN_NO_TEXTURE);
}
