// The model is centred and scaled to a radius of 1, so that one lens, one light and one pace of the
// controls suit a coin and a city.
#include "cli/viewer.h"

#include <tenon/change.h>
#include <tenon/components/animation.h>
#include <tenon/components/visual.h>
#include <tenon/input.h>
#include <tenon/strings.h>

#include <stdio.h>

enum { POSES_FRAMED = 24 };

static const tn_model *model_of(const Viewer *self, tn_world *world)
{
    const Visual *visual = tn_get(world, self->model, Visual);
    return tn_content_model(tn_services_get(tn_world_setup(world)->services, tn_content),
                            tn_load_asset(world, TN_NO_REF, "model", visual->model));
}

static int clip_of(const Viewer *self, tn_world *world)
{
    const Animator *animator = tn_get(world, self->model, Animator);
    return tn_clip_find(model_of(self, world), tn_string_text(world, animator->clip));
}

// The box that holds the model all through its clip.
static void measure(const tn_model *model, int clip, tn_vec3 *low, tn_vec3 *high)
{
    tn_puppet *puppet = clip < 0 ? NULL : tn_puppet_create(model, NULL);
    *low = model->low;
    *high = model->high;
    for (int i = 0; puppet && i <= POSES_FRAMED; i++) {
        float time = tn_clip_duration(model, clip) * (float)i / POSES_FRAMED;
        tn_puppet_pose(puppet, &(tn_pose){{{clip, time, 1}}});
        tn_vec3 a = tn_puppet_model(puppet)->low, b = tn_puppet_model(puppet)->high;
        *low = i ? (tn_vec3){fminf(low->x, a.x), fminf(low->y, a.y), fminf(low->z, a.z)} : a;
        *high = i ? (tn_vec3){fmaxf(high->x, b.x), fmaxf(high->y, b.y), fmaxf(high->z, b.z)} : b;
    }
    tn_puppet_destroy(puppet);
}

static tn_quat rotation_of(const Viewer *self)
{
    return tn_quat_from_euler((tn_euler){self->pitch, self->yaw, 0});
}

// Backs away until every corner of the box is in the picture.
static void frame(Viewer *self, tn_world *world)
{
    tn_vec3 low, high;
    measure(model_of(self, world), clip_of(self, world), &low, &high);
    tn_vec3 half = tn_vec3_scale(tn_vec3_sub(high, low), 0.5f);
    float radius = hypotf(hypotf(half.x, half.y), half.z);
    float scale = radius > 1e-12f && radius < 1e12f ? 1 / radius : 1;
    tn_set_scale(world, self->model, (tn_vec3){scale, scale, scale});
    tn_teleport(world, self->model, tn_vec3_scale(tn_vec3_add(low, half), -scale));
    self->floor_ = -half.y * scale;

    tn_graphics *graphics = tn_services_get(tn_world_setup(world)->services, tn_graphics);
    tn_size size = graphics ? tn_graphics_size(graphics) : (tn_size){1, 1};
    float up = tanf(tn_radians(TN_VIEWER_FOV) / 2),
          across = up * (float)size.width / (float)size.height;
    self->focus = (tn_vec3){0, 0, 0};
    self->distance = 1.5f;
    for (int corner = 0; corner < 8; corner++) {
        tn_vec3 sign = {corner & 1 ? scale : -scale, corner & 2 ? scale : -scale,
                        corner & 4 ? scale : -scale};
        tn_vec3 seen = tn_quat_rotate(tn_quat_inverse(rotation_of(self)), tn_vec3_mul(half, sign));
        self->distance = fmaxf(self->distance,
                               seen.z + 1.12f * fmaxf(fabsf(seen.x) / across, fabsf(seen.y) / up));
    }
}

static void aim(const Viewer *self, const tn_tick *tick)
{
    tn_quat rotation = rotation_of(self);
    tn_vec3 back = tn_quat_rotate(rotation, (tn_vec3){0, 0, self->distance});
    tn_set_world_pose(tick->world, tick->object, tn_vec3_add(self->focus, back), rotation);
}

static void name_clip(const Viewer *self, tn_world *world)
{
    const tn_model *model = model_of(self, world);
    int clip = clip_of(self, world);
    char text[256] = "";
    if (clip >= 0)
        snprintf(text, sizeof text, "%.160s  (%d of %d)", tn_clip_name(model, clip), clip + 1,
                 tn_clip_count(model));
    else if (tn_clip_count(model))
        snprintf(text, sizeof text, "at rest");
    if (tn_exists(world, self->caption))
        tn_set_field_text(world, tn_find_component(world, self->caption, NULL, NULL), "text", text);
}

// The model at rest comes after its last clip.
static void next_clip(const Viewer *self, tn_world *world, int step)
{
    const tn_model *model = model_of(self, world);
    int choices = tn_clip_count(model) + 1,
        clip = (clip_of(self, world) + choices + step) % choices;
    tn_edit(world, self->model, Animator, clip)->clip =
        tn_string_make(world, tn_clip_name(model, clip));
    name_clip(self, world);
}

static void steer(Viewer *self, const tn_tick *tick)
{
    const tn_input *input = tick->input;
    tn_vec2 drag = {input->pointer.motion.x / input->view_size.y,
                    input->pointer.motion.y / input->view_size.y};
    float turn = tn_held(input, 1, "click") ? 240 : 0;
    self->yaw += 120 * tick->dt * tn_axis(input, 1, "left", "right") - turn * drag.x;
    self->pitch += 90 * tick->dt * tn_axis(input, 1, "forward", "back") - turn * drag.y;
    self->pitch = tn_clamp(self->pitch, -90, 90);
    float closer =
        0.15f * input->pointer.wheel + 1.5f * tick->dt * tn_axis(input, 1, "zoom_out", "zoom_in");
    self->distance = tn_clamp(self->distance * expf(-closer), 0.02f, 50);
    if (tn_held(input, 1, "pan")) {
        float height = 2 * self->distance * tanf(tn_radians(TN_VIEWER_FOV) / 2);
        tn_vec3 way = {-drag.x * height, drag.y * height, 0};
        self->focus = tn_vec3_add(self->focus, tn_quat_rotate(rotation_of(self), way));
    }
}

static void update(Viewer *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    steer(self, tick);
    int step =
        tn_pressed(tick->input, 1, "next_clip") - tn_pressed(tick->input, 1, "previous_clip");
    if (step)
        next_clip(self, world, step);
    if (tn_pressed(tick->input, 1, "jump")) {
        Animator *animator = tn_edit(world, self->model, Animator, speed);
        animator->speed = 1 - animator->speed;
    }
    if (tn_pressed(tick->input, 1, "grid")) {
        self->grid = !self->grid;
        tn_world_request_redraw(world);
    }
    if (tn_pressed(tick->input, 1, "frame"))
        frame(self, world);
    aim(self, tick);
}

static void attach(Viewer *self, const tn_tick *tick)
{
    frame(self, tick->world);
    aim(self, tick);
    name_clip(self, tick->world);
}

// Squares of the power of ten metres that suits the model, and arrows along its own axes.
static void draw_grid(Viewer *self, const tn_tick *tick)
{
    if (!self->grid)
        return;
    tn_affine place = tn_world_transform(tick->world, self->model);
    float cell = place.x.x * powf(10, floorf(log10f(1.5f / place.x.x)));
    tn_pen pen = {.color = {1, 1, 1, 0.25f}, .width = 1};
    tn_vec3 floor = {0, self->floor_, 0};
    tn_draw_grid(tick->world, &pen,
                 tn_affine_compose(floor, TN_QUAT_IDENTITY, (tn_vec3){cell, cell, cell}),
                 (int)ceilf(1.5f / cell));
    for (int axis = 0; axis < 3; axis++) {
        tn_vec3 way = {axis == 0, axis == 1, axis == 2};
        pen = (tn_pen){{0.25f + 0.75f * way.x, 0.35f + 0.6f * way.y, 0.3f + 0.7f * way.z, 1},
                       2,
                       .through = 0.4f};
        tn_draw_arrow(tick->world, &pen, place.origin,
                      tn_vec3_add(place.origin, tn_vec3_scale(way, 0.6f)));
    }
}

TN_COMPONENT(Viewer, "Orbits a model, and steps through its clips.",
    TN_FIELD(model, "The object that shows it."),
    TN_FIELD(caption, "An object whose label names the clip."),
    TN_FIELD(yaw, "Where the camera is, round from the front.", .unit = "degrees"),
    TN_FIELD(pitch, "How far up it looks.", .initial = -18, .unit = "degrees"),
    TN_FIELD(distance, "How far it is from its focus.", .storage = TN_RUNTIME),
    TN_FIELD(focus, "What it looks at.", .storage = TN_RUNTIME),
    TN_FIELD(grid, "A grid and the model's axes show."),
    TN_ATTACH(attach),
    TN_UPDATE(update),
    TN_PRE_RENDER(draw_grid));
