// The camera hangs from a point that trails its target, so following never turns it, and what
// "forward" means to a Controller stays steady.
#include "components/visual/group.h"

#include <tenon/change.h>
#include <tenon/components/physics.h>
#include <tenon/input.h>
#include <tenon/query.h>

#define MAX_PITCH 85.f
#define GROUND_CLEARANCE 0.6f

// An object that is nothing but a camera follows whatever its player controls.
static tn_object target_of(const PlayerCamera *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    if (tn_exists(world, self->target))
        return self->target;
    int cameras = 1 + tn_list_components(world, tick->object, TN_TYPE(Camera), NULL, 0);
    if (tn_list_components(world, tick->object, NULL, NULL, 0) > cameras ||
        !TN_IS_NULL(tn_parent(world, tick->object)))
        return tick->object;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Controller)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            if (((const Controller *)run.all[0])[i].player == self->player)
                return tn_run_object(&run, i);
        }
    }
    return tick->object;
}

// Where it would look if the player had not turned it. From straight above, the top is -Z.
static tn_euler resting_aim(const PlayerCamera *self)
{
    tn_vec3 arm = tn_vec3_sub(self->offset, self->look_at);
    float level = sqrtf(arm.x * arm.x + arm.z * arm.z);
    return (tn_euler){-tn_degrees(atan2f(arm.y, level)),
                      level > 0 ? tn_degrees(atan2f(arm.x, arm.z)) : 0, 0};
}

static void place(const PlayerCamera *self, tn_world *world, bool jump)
{
    tn_euler aim = resting_aim(self);
    aim.x = tn_clamp(aim.x + self->pitch, -90, 90);
    aim.y += self->yaw;
    float length = tn_vec3_length(tn_vec3_sub(self->offset, self->look_at));
    tn_vec3 pivot =
        tn_vec3_add(self->focus,
                    tn_quat_rotate(tn_quat_from_euler((tn_euler){0, self->yaw, 0}), self->look_at));
    tn_vec3 arm = tn_quat_rotate(tn_quat_from_euler(aim), (tn_vec3){0, 0, length});
    tn_vec3 eye = tn_vec3_add(pivot, arm);

    float ground;
    if (length > 0 && tn_terrain_height(world, eye, &ground) && eye.y < ground + GROUND_CLEARANCE) {
        eye.y = ground + GROUND_CLEARANCE;
        aim.x = -tn_degrees(atan2f(eye.y - pivot.y, sqrtf(arm.x * arm.x + arm.z * arm.z)));
    }
    tn_camera_place(world, self->camera_, eye, tn_quat_from_euler(aim), jump);
}

static void describe(PlayerCamera *self, const tn_tick *tick)
{
    const Camera *sibling = tn_get(tick->world, tick->object, Camera);
    tn_camera_def def = {
        .object = tick->object,
        .lens = sibling ? TN_LENS_OF(sibling) : TN_LENS_OF(self),
        .player = self->player,
        .priority = self->priority,
        .floats = true,
    };
    tn_camera_set(tick->world, &self->camera_, &def);
}

static void enable(PlayerCamera *self, const tn_tick *tick)
{
    describe(self, tick);
    self->focus = self->goal = tn_world_position(tick->world, target_of(self, tick));
    place(self, tick->world, true);
}

static void disable(PlayerCamera *self, const tn_tick *tick)
{
    tn_camera_remove(tick->world, self->camera_);
    self->camera_ = (tn_camera_id){0};
}

static void changed(PlayerCamera *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        describe(self, tick);
}

static float look_value(const tn_input *input, int player, const char *action)
{
    return input && tn_actions_find(input->actions, action) >= 0
               ? tn_action_value(input, player, action)
               : 0;
}

static void turn(PlayerCamera *self, const tn_tick *tick)
{
    const tn_input *input = tick->input;
    float step = self->turn_speed * tick->dt;
    float left = look_value(input, self->player, "look_left") -
                 look_value(input, self->player, "look_right");
    float up =
        look_value(input, self->player, "look_up") - look_value(input, self->player, "look_down");
    if (left != 0)
        self->yaw = remainderf(self->yaw + left * step, 360);
    if (up != 0) {
        float rest = resting_aim(self).x;
        self->pitch = tn_clamp(rest + self->pitch + up * step, -MAX_PITCH, MAX_PITCH) - rest;
    }
}

static void commit(PlayerCamera *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_ref sibling = tn_find_component(world, tick->object, TN_TYPE(Camera), NULL);
    if (!TN_IS_NULL(sibling.object) && tn_is_changed(world, sibling))
        describe(self, tick);

    tn_object target = target_of(self, tick);
    tn_vec3 goal = tn_world_position(world, target);
    // A teleport, or a new target, shows as a move that did not start where the last one ended.
    tn_vec3 came_from = tn_interpolated(world, target, 0).origin;
    bool jump = tn_vec3_length(tn_vec3_sub(came_from, self->goal)) > 1e-2f;
    bool has_arrived = tn_vec3_length(tn_vec3_sub(goal, self->focus)) < 1e-3f;
    if (jump || has_arrived || !(self->smoothing > 0))
        self->focus = goal;
    else
        self->focus = tn_vec3_lerp(self->focus, goal, tick->dt / (tick->dt + self->smoothing));
    self->goal = goal;
    place(self, world, jump);
}

TN_COMPONENT(PlayerCamera, "A camera that follows its object smoothly and stays above Terrain. The actions look_left, "
    "look_right, look_up and look_down turn it, if the game declares them. Beside a Camera it uses that one's lens.",
    TN_FIELD(offset, "Where it is, from what it follows, along the world's axes.", .initial_text = "0 2.5 6", .unit = "m"),
    TN_FIELD(look_at, "The point that it looks at, from what it follows. Equal to the offset, it looks along -Z.", .unit = "m"),
    TN_FIELD(player, "Whose camera it is. Two or more players' cameras split the picture.", .initial = 1, .min = 1, .max = TN_MAX_PLAYERS),
    TN_FIELD(target, "What it follows. By default its own object or, if that is only a camera, its player's Controller."),
    TN_FIELD(smoothing, "How far it lags behind.", .initial = 0.12, .min = 0, .unit = "s"),
    TN_FIELD(turn_speed, "How fast the look actions turn it.", .initial = 120, .min = 0, .unit = "degrees/s"),
    TN_FIELD(yaw, "How far it is turned to the left, round what it follows.", .unit = "degrees"),
    TN_FIELD(pitch, "How far it is turned up.", .min = -180, .max = 180, .unit = "degrees"),
    TN_LENS_FIELDS,
    TN_FIELD(goal, "Where it last saw what it follows.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(focus, "The point that trails that, and that it hangs from.", .storage = TN_RUNTIME, .unit = "m"),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed),
    TN_UPDATE(turn),
    TN_COMMIT(commit));
