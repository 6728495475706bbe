#include "components/physics/walk.h"

#include <tenon/change.h>
#include <tenon/components/physics.h>
#include <tenon/event.h>
#include <tenon/input.h>
#include <tenon/render.h>

// A jump that is pressed this many seconds before landing still counts.
#define JUMP_PATIENCE 0.1f

static tn_vec3 forward_of(const tn_world *world, int player)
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
    tn_vec3 forward = forward_of(tick->world, self->player), right = {-forward.z, 0, forward.x};
    tn_vec3 wish = tn_vec3_add(tn_vec3_scale(forward, ahead), tn_vec3_scale(right, aside));
    return tn_vec3_scale(wish, self->speed / fmaxf(1, tn_vec3_length(wish)));
}

static void update(Controller *self, const tn_tick *tick)
{
    bool pressed = tn_pressed(tick->input, self->player, "jump");
    self->jump_wish = pressed ? JUMP_PATIENCE : fmaxf(0, self->jump_wish - tick->dt);
    tn_stride stride = {.velocity = wished_velocity(self, tick),
                        .acceleration = self->acceleration,
                        .air_acceleration = self->air_acceleration,
                        .turn = self->turn,
                        .jump = self->jump_wish > 0 ? self->jump : 0,
                        .jumping = self->jumping};
    tn_footing footing = tn_walk(tick, self->body, stride);
    if (footing.grounded && footing.jumping) {
        self->jump_wish = 0;
        tn_raise(tick->world, tick->self, "jumped", TN_NO_OBJECT, TN_NO_VALUE);
    }
    self->jumping = footing.jumping;
    if (self->grounded != footing.grounded) {
        self->grounded = footing.grounded;
        tn_mark(tick->world, tick->self, Controller, grounded);
    }
}

static void disable(Controller *self, const tn_tick *tick)
{
    tn_stop_walking(tick, self->body);
}

TN_COMPONENT(Controller, "Lets a player walk and jump with forward, back, left, right and jump. It keeps its body upright, and climbs slopes of up to 50 degrees. Forward is that of its player's camera, or else -Z.",
    TN_FIELD(speed, "How fast it walks.", .initial = 5, .min = 0, .max = 500, .unit = "m/s"),
    TN_FIELD(jump, "How fast it leaves the ground. 5 reaches about 1.25 m.", .initial = 5, .min = 0, .max = 500, .unit = "m/s"),
    TN_FIELD(player, "Whose input it follows.", .initial = 1, .min = 1, .max = TN_MAX_PLAYERS),
    TN_FIELD(acceleration, "How quickly it starts and stops. Times its mass, this is how hard it pushes.", .initial = TN_WALK_ACCELERATION, .min = 0, .max = 1e6, .unit = "m/s^2"),
    TN_FIELD(air_acceleration, "The same, off the ground.", .initial = TN_WALK_AIR_ACCELERATION, .min = 0, .max = 1e6, .unit = "m/s^2"),
    TN_FIELD(turn, "How fast it turns to face the way it walks. With 0 it keeps its heading.", .min = 0, .unit = "degrees/s"),
    TN_FIELD(grounded, "It is on the ground.", .storage = TN_RUNTIME),
    TN_FIELD(jumping, "It is rising from a jump.", .storage = TN_RUNTIME),
    TN_FIELD(jump_wish, "How much longer a press of jump waits for the ground.", .storage = TN_RUNTIME, .unit = "s"),
    TN_NEEDS(body, PhysicsObject),
    TN_EVENT(jumped, "It jumped."),
    TN_UPDATE(update),
    TN_DISABLE(disable));
