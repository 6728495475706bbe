#include "components/visual/group.h"

#include "base/alloc.h"
#include "base/report.h"

#include <tenon/debug_draw.h>
#include <tenon/query.h>

// Metres from the camera within which bodies are shown.
#define RANGE 40.0f

TN_INTERFACE(Outline, "Outline", "Shows itself in debug drawing.");

typedef struct debug_view {
    tn_world *world;
    uint32_t layers;
    tn_vec3 eye;
    bool has_depth; // There is a camera, and it sees in perspective.
} debug_view;

static const tn_color trigger_color = {1, 0.85f, 0.1f, 1}, sound_color = {0.2f, 0.9f, 1, 1};

// In 2D the sprites are drawn over the 3D pass, so there the lines must show wholly through.
static tn_pen pen_for(const debug_view *self, tn_color color)
{
    return (tn_pen){color, 2, .through = self->has_depth ? 0.3f : 1};
}

// Fixed bodies have most of the edges. Those that look short fade, or a terrain would be a blot.
static void quieten(const debug_view *self, tn_pen *pen, tn_vec3 from, tn_vec3 to)
{
    float length = tn_vec3_length(tn_vec3_sub(to, from));
    float distance = tn_vec3_length(tn_vec3_sub(from, self->eye));
    pen->width = 1;
    pen->through = 0;
    pen->color.a = tn_clamp(4 * length / fmaxf(distance, 1), 0.15f, 1);
}

static void draw_body_line(void *context, tn_vec3 from, tn_vec3 to, tn_outline_kind kind)
{
    const tn_color colors[] = {[TN_OUTLINE_FIXED] = {0.25f, 1, 0.35f, 1},
                               [TN_OUTLINE_AWAKE] = {1, 0.25f, 0.9f, 1},
                               [TN_OUTLINE_ASLEEP] = {0.4f, 0.3f, 1, 1},
                               [TN_OUTLINE_SENSOR] = trigger_color,
                               [TN_OUTLINE_JOINT] = {1, 0.45f, 0.15f, 1}};
    const debug_view *self = context;
    tn_pen pen = pen_for(self, colors[kind]);
    if (kind == TN_OUTLINE_FIXED && self->has_depth)
        quieten(self, &pen, from, to);
    if (self->layers & (kind == TN_OUTLINE_SENSOR ? TN_DEBUG_TRIGGERS : TN_DEBUG_COLLIDERS))
        tn_draw_line(self->world, &pen, from, to);
}

static void draw_outlines(const debug_view *self, float alpha)
{
    tn_world *world = self->world;
    if (!tn_registry_info(tn_world_setup(world)->registry, TN_TYPE(Outline)))
        return;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Outline)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            tn_ref ref = tn_run_ref(&run, 0, i);
            const Outline *outline = tn_interface(world, ref, Outline);
            tn_pen pen =
                pen_for(self, outline->layer == TN_DEBUG_SOUNDS ? sound_color : trigger_color);
            if (self->layers & outline->layer)
                outline->draw(world, ref, tn_interpolated(world, ref.object, alpha), &pen);
        }
    }
}

static void begin_draw(void *state, const tn_tick *tick)
{
    debug_view *self = state;
    if (!self->layers || !(tick->frame->render_types & TN_RENDER_3D))
        return;
    tn_view view = {0};
    self->has_depth =
        tn_interpolated_view(self->world, 0, tick->frame->alpha, &view) && !view.lens.orthographic;
    self->eye = view.position;
    if (self->layers & (TN_DEBUG_COLLIDERS | TN_DEBUG_TRIGGERS))
        tn_physics_outline(self->world, view.position, self->has_depth ? RANGE : 1e6f,
                           draw_body_line, self);
    draw_outlines(self, tick->frame->alpha);
}

static void *create(tn_world *world)
{
    debug_view *self = tn_new(tn_world_setup(world)->allocator, debug_view);
    if (self)
        self->world = world;
    else
        tn_report_no_memory(tn_world_diagnostics(world));
    return self;
}

static void destroy(void *state)
{
    debug_view *self = state;
    tn_delete(tn_world_setup(self->world)->allocator, self);
}

// It comes before the subsystems that draw its lines.
static const tn_subsystem subsystem = {.name = "debug_draw",
                                       .create = create,
                                       .destroy = destroy,
                                       .begin_draw = begin_draw,
                                       .order = -10};

bool tn_set_debug_layers(tn_world *world, uint32_t layers)
{
    debug_view *self =
        layers ? tn_world_subsystem(world, &subsystem) : tn_world_find_subsystem(world, &subsystem);
    if (self && self->layers != layers) {
        self->layers = layers;
        tn_world_request_redraw(world);
    }
    return self || !layers;
}
