#include "components/physics/walk.h"

#include <tenon/components/logic.h>
#include <tenon/components/physics.h>
#include <tenon/event.h>

static tn_vec3 chase(AI *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    bool was_there = self->arrived;
    self->arrived = false;
    if (!tn_exists(world, self->target) || !tn_object_enabled(world, self->target))
        return (tn_vec3){0};
    tn_vec3 way =
        tn_vec3_sub(tn_world_position(world, self->target), tn_world_position(world, tick->object));
    if (self->sight > 0 && tn_vec3_length(way) > self->sight)
        return (tn_vec3){0};
    way.y = 0;
    // Once there it allows some slack, so that it does not arrive again at each jostle.
    self->arrived = tn_vec3_length(way) <= self->reach + (was_there ? 0.25f : 0.05f);
    if (self->arrived && !was_there)
        tn_raise(world, tick->self, "reached", self->target, TN_NO_VALUE);
    return tn_vec3_scale(tn_vec3_normalize(way), self->arrived ? 0 : self->speed);
}

static void update(AI *self, const tn_tick *tick)
{
    bool alive = tn_deref(tick->world, self->health, Health)->current > 0;
    tn_stride stride = {.velocity = alive ? chase(self, tick) : (tn_vec3){0},
                        .acceleration = TN_WALK_ACCELERATION,
                        .air_acceleration = TN_WALK_AIR_ACCELERATION,
                        .turn = self->turn};
    tn_walk(tick, self->body, stride);
}

static void disable(AI *self, const tn_tick *tick)
{
    tn_stop_walking(tick, self->body);
}

TN_COMPONENT(AI, "Walks straight towards a target for as long as it has health.",
    TN_FIELD(speed, "How fast it walks.", .initial = 2, .min = 0, .max = 500, .unit = "m/s"),
    TN_FIELD(target, "The object that it chases. With none it stands."),
    TN_FIELD(reach, "It stops this far from the target, centre to centre, whatever their heights.", .initial = 1, .min = 0, .unit = "m"),
    TN_FIELD(sight, "It ignores a target that is farther away than this. 0: no limit.", .min = 0, .unit = "m"),
    TN_FIELD(turn, "How fast it turns to face the way it walks. With 0 it keeps its heading.", .min = 0, .unit = "degrees/s"),
    TN_FIELD(arrived, "The target is within reach.", .storage = TN_RUNTIME),
    TN_NEEDS(health, Health),
    TN_NEEDS(body, PhysicsObject),
    TN_EVENT(reached, "The target came within reach."),
    TN_UPDATE(update),
    TN_DISABLE(disable));
