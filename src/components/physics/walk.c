#include "components/physics/walk.h"

// Below this speed, in m/s, friction finishes a stop, and the body can fall asleep.
#define RESTING_SPEED 0.05f

static const tn_vec3 up = {0, 1, 0};

static tn_vec3 without(tn_vec3 v, tn_vec3 direction)
{
    return tn_vec3_sub(v, tn_vec3_scale(direction, tn_vec3_dot(v, direction)));
}

static tn_vec3 at_most(tn_vec3 v, float length)
{
    return tn_vec3_length(v) > length ? tn_vec3_scale(tn_vec3_normalize(v), length) : v;
}

// Pushing at a steep slope would climb it, since a walker slips.
static tn_vec3 along_slope(tn_vec3 wish, tn_vec3 slope)
{
    tn_vec3 outward = tn_vec3_normalize(without(slope, up));
    return tn_vec3_dot(wish, outward) < 0 ? without(wish, outward) : wish;
}

static tn_vec3 change_on_ground(const tn_tick *tick, const tn_stride *stride, tn_vec3 velocity,
                                tn_vec3 normal)
{
    // The same heading and speed, along the surface.
    float speed = tn_vec3_length(stride->velocity);
    tn_vec3 goal = stride->velocity;
    goal.y = -tn_vec3_dot(goal, normal) / normal.y;
    goal = tn_vec3_scale(tn_vec3_normalize(goal), speed);
    if (speed > 0)
        goal = tn_vec3_sub(goal, tn_vec3_scale(tn_gravity(tick->world), tick->dt));
    tn_vec3 change =
        at_most(without(tn_vec3_sub(goal, velocity), normal), stride->acceleration * tick->dt);
    if (speed == 0)
        return tn_vec3_length(change) < RESTING_SPEED ? (tn_vec3){0} : change;
    // It hugs the ground over a crest. What leaves faster than that was thrown.
    float lift = tn_vec3_dot(velocity, normal);
    return lift > 0 && lift < speed * 0.75f ? tn_vec3_sub(change, tn_vec3_scale(normal, lift))
                                            : change;
}

static void face(const tn_tick *tick, const tn_stride *stride)
{
    tn_quat rotation = tn_rotation(tick->world, tick->object);
    bool tilted = fabsf(rotation.x) + fabsf(rotation.z) > 1e-4f;
    bool turns = stride->turn > 0 && tn_vec3_length(stride->velocity) > 0;
    if (!tilted && !turns)
        return;
    float yaw = tn_quat_to_euler(rotation).y, step = 0;
    if (turns) {
        tn_affine parent = tn_world_transform(tick->world, tn_parent(tick->world, tick->object));
        tn_vec3 heading = tn_affine_direction(tn_affine_inverse(parent), stride->velocity);
        float most = stride->turn * tick->dt;
        step = tn_clamp(remainderf(tn_degrees(atan2f(-heading.x, -heading.z)) - yaw, 360), -most,
                        most);
    }
    if (tilted || fabsf(step) > 0.01f)
        tn_set_rotation(tick->world, tick->object, tn_quat_from_axis(up, yaw + step));
}

tn_footing tn_walk(const tn_tick *tick, tn_ref body, tn_stride stride)
{
    tn_world *world = tick->world;
    const PhysicsObject *physics = tn_interface(world, body, PhysicsObject);
    tn_ground ground = {0};
    bool touches = physics->ground && physics->ground(world, body, &ground);
    tn_vec3 velocity = tn_vec3_sub(physics->velocity(world, body), ground.velocity);

    tn_footing footing = {.jumping = stride.jumping &&
                                     tn_vec3_dot(velocity, touches ? ground.normal : up) > 0.01f};
    footing.grounded = touches && !footing.jumping;
    face(tick, &stride);
    stride.velocity = along_slope(stride.velocity, ground.slope);

    tn_vec3 change;
    if (footing.grounded) {
        change = change_on_ground(tick, &stride, velocity, ground.normal);
    } else {
        change = without(tn_vec3_sub(stride.velocity, velocity), up);
        change = along_slope(at_most(change, stride.air_acceleration * tick->dt), ground.slope);
        if (tn_vec3_length(change) < 1e-3f)
            change = (tn_vec3){0};
    }
    if (footing.grounded && stride.jump > 0) {
        change.y = fmaxf(velocity.y + change.y, 0) + stride.jump - velocity.y;
        footing.jumping = true;
    }

    if (physics->set_stance)
        physics->set_stance(world, body,
                            tn_vec3_length(stride.velocity) > 0 ? TN_STANCE_WALKING
                                                                : TN_STANCE_STANDING);
    physics->add_impulse(world, body, tn_vec3_scale(change, physics->mass(world, body)));
    return footing;
}

void tn_stop_walking(const tn_tick *tick, tn_ref body)
{
    const PhysicsObject *physics = tn_interface(tick->world, body, PhysicsObject);
    if (physics && physics->set_stance)
        physics->set_stance(tick->world, body, TN_STANCE_FREE);
}
