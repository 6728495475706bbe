#include "components/visual/gait.h"

#include <tenon/physics.h>
#include <tenon/strings.h>

#include <string.h>

// A body leaves the ground for a moment at each bump. It is in the air only after this many
// seconds, or when it rises at this many metres a second.
#define BUMP_TIME 0.15f
#define LEAP_SPEED 1.5f

static bool has(const tn_world *world, tn_string clip)
{
    return *tn_string_text(world, clip);
}

static bool is(const tn_world *world, tn_string clip, tn_string gait)
{
    return has(world, gait) && !strcmp(tn_string_text(world, clip), tn_string_text(world, gait));
}

bool tn_is_stride(const Animator *self, const tn_world *world, tn_string clip)
{
    return is(world, clip, self->walk) || is(world, clip, self->run);
}

// A body is measured against what it stands on. Anything else never leaves the ground.
static tn_vec3 measure(Animator *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_ref ref = TN_IS_NULL(self->body.object) ? self->carrier : self->body;
    const PhysicsObject *body =
        TN_IS_NULL(ref.object) ? NULL : tn_interface(world, ref, PhysicsObject);
    tn_vec3 position = tn_world_position(world, tick->object);
    tn_vec3 way = tn_vec3_sub(position, self->last_position);
    self->last_position = position;
    if (!body)
        return tn_vec3_scale(way, tick->dt > 0 && !tn_teleported(world, tick->object) ? 1 / tick->dt
                                                                                      : 0);
    tn_ground ground = {0};
    bool stands = !body->ground || body->ground(world, ref, &ground);
    tn_vec3 velocity =
        tn_vec3_sub(body->velocity(world, ref), stands ? ground.velocity : (tn_vec3){0});
    self->air_time = stands ? 0 : self->air_time + tick->dt;
    if (!stands && velocity.y > LEAP_SPEED)
        self->air_time = fmaxf(self->air_time, BUMP_TIME);
    return velocity;
}

static tn_cue stride(tn_string clip, float pace, float made_for)
{
    return (tn_cue){clip, tn_clamp(pace / made_for, 0.4f, 2.5f), true};
}

tn_cue tn_follow_gait(Animator *self, const tn_tick *tick)
{
    const tn_world *world = tick->world;
    bool walks = has(world, self->walk), runs = has(world, self->run);
    bool jumps = has(world, self->jump), falls = has(world, self->fall);
    if (!walks && !runs && !jumps && !falls)
        return (tn_cue){self->idle, 1, true};
    tn_vec3 velocity = measure(self, tick);
    self->pace = sqrtf(velocity.x * velocity.x + velocity.z * velocity.z);

    if (self->air_time >= BUMP_TIME && falls && (velocity.y < 0 || !jumps))
        return (tn_cue){self->fall, 1, true};
    if (self->air_time >= BUMP_TIME && jumps)
        return (tn_cue){self->jump, 1, false};
    // Each threshold is lower on the way down, so that a pace near it does not flicker.
    float to_walk = self->walk_speed * (tn_is_stride(self, world, self->playing) ? 0.08f : 0.15f);
    float to_run = tn_lerp(self->walk_speed, self->run_speed,
                           is(world, self->playing, self->run) ? 0.4f : 0.55f);
    if (self->pace < to_walk || (!walks && !runs))
        return (tn_cue){self->idle, 1, true};
    return runs && (!walks || self->pace > to_run)
               ? stride(self->run, self->pace, self->run_speed)
               : stride(self->walk, self->pace, self->walk_speed);
}
