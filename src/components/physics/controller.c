#include "components/physics/walk.h"

#include <tenon/components/visual.h>
#include <tenon/event.h>
#include <tenon/input.h>
#include <tenon/render.h>

// A jump that is pressed this many seconds before landing still counts.
#define JUMP_PATIENCE 0.1f

tn_vec3 tn_player_forward(const tn_world *world, int player)
{
    tn_view view;
    if (!tn_active_view(world, player, &view))
        return (tn_vec3){0, 0, -1};
    tn_vec3 forward = tn_quat_rotate(view.rotation, (tn_vec3){0, 0, -1});
    if (fabsf(forward.y) > 0.999f) // From straight above, forward is up the picture.
        forward = tn_quat_rotate(view.rotation, (tn_vec3){0, -forward.y, 0});
    return tn_vec3_normalize((tn_vec3){forward.x, 0, forward.z});
}

static tn_vec3 wished_velocity(const Controller *self, const tn_tick *tick)
{
    float ahead = tn_axis(tick->input, self->player, "back", "forward");
    float aside = tn_axis(tick->input, self->player, "left", "right");
    if (ahead == 0 && aside == 0)
        return (tn_vec3){0};
    tn_vec3 forward = tn_player_forward(tick->world, self->player),
            right = {-forward.z, 0, forward.x};
    tn_vec3 wish = tn_vec3_add(tn_vec3_scale(forward, ahead), tn_vec3_scale(right, aside));
    return tn_vec3_scale(wish, self->speed / fmaxf(1, tn_vec3_length(wish)));
}

static bool carries_camera(const tn_world *world, tn_object object)
{
    if (tn_get(world, object, Camera) && !tn_get(world, object, PlayerCamera))
        return true;
    for (tn_object child = tn_first_child(world, object); !TN_IS_NULL(child);
         child = tn_next_sibling(world, child))
        if (carries_camera(world, child))
            return true;
    return false;
}

static void update(Controller *self, const tn_tick *tick)
{
    bool pressed = tn_pressed(tick->input, self->player, "jump");
    bool cut_short = self->short_jump < 1 && !tn_held(tick->input, self->player, "jump");
    self->jump_wish = pressed ? JUMP_PATIENCE : fmaxf(0, self->jump_wish - tick->dt);
    tn_vec3 wish = wished_velocity(self, tick);
    // Turning a camera that is fixed to it would change what forward means, and so on for ever.
    bool turns = tn_vec3_length(wish) > 0 && !carries_camera(tick->world, tick->object);
    tn_stride stride = {.velocity = wish,
                        .facing = turns ? wish : (tn_vec3){0},
                        .acceleration = self->acceleration,
                        .air_acceleration = self->air_acceleration,
                        .turn = self->turn,
                        .step_height = self->step_height,
                        .max_slope = self->max_slope,
                        .jump = self->jump_wish > 0 ? self->jump : 0,
                        .jump_cap = cut_short ? self->jump * self->short_jump : INFINITY};
    if (tn_walk(tick, self->body, &self->walker, stride)) {
        self->jump_wish = 0;
        tn_raise(tick->world, tick->self, "jumped", TN_NO_OBJECT, TN_NO_VALUE);
    }
}

static void disable(Controller *self, const tn_tick *tick)
{
    tn_stop_walking(tick, self->body, &self->walker);
}

TN_COMPONENT(Controller, "Lets a player walk and jump with forward, back, left, right and jump. It keeps its body upright, takes slopes and steps, and turns to face its way. Forward is that of its player's camera, or else -Z.",
    TN_FIELD(speed, "How fast it walks.", .initial = 5, .min = 0, .max = 500, .unit = "m/s"),
    TN_FIELD(jump, "How fast it leaves the ground. 5 reaches about 1.25 m.", .initial = 5, .min = 0, .max = 500, .unit = "m/s"),
    TN_FIELD(player, "Whose input it follows.", .initial = 1, .min = 1, .max = TN_MAX_PLAYERS),
    TN_FIELD(acceleration, "How quickly it starts and stops. Times its mass, this is how hard it pushes.", .initial = TN_WALK_ACCELERATION, .min = 0, .max = 1e6, .unit = "m/s^2"),
    TN_FIELD(air_acceleration, "The same, off the ground.", .initial = TN_WALK_AIR_ACCELERATION, .min = 0, .max = 1e6, .unit = "m/s^2"),
    TN_FIELD(turn, "How fast it turns to face the way it walks. With 0, or with a Camera fixed to it, it keeps its heading.", .initial = 720, .min = 0, .unit = "degrees/s"),
    TN_FIELD(short_jump, "Letting go of jump cuts the rise to this share of its first speed. 1: all jumps are alike.", .initial = 1, .min = 0, .max = 1),
    TN_WALKER_MEMBERS,
    TN_FIELD(jump_wish, "How much longer a press of jump waits for the ground.", .storage = TN_RUNTIME, .unit = "s"),
    TN_NEEDS(body, PhysicsObject),
    TN_EVENT(jumped, "It jumped."),
    TN_UPDATE(update),
    TN_DISABLE(disable));
