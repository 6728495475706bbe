#include "components/physics/walk.h"

#include <tenon/change.h>
#include <tenon/components/visual.h>
#include <tenon/event.h>

// Below this speed, in m/s, friction finishes a stop, and the body can fall asleep.
#define RESTING_SPEED 0.05f
// For this many seconds after it runs off an edge, a walker can still jump or find a step.
#define GRACE 0.1f
// What leaves the ground at more than this share of its walking speed was thrown.
#define THROWN 0.75f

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
    // It hugs the ground over a crest.
    float lift = tn_vec3_dot(velocity, normal);
    return lift > 0 && lift < speed * THROWN ? tn_vec3_sub(change, tn_vec3_scale(normal, lift))
                                             : change;
}

static tn_vec3 change_in_air(const tn_tick *tick, const tn_stride *stride, tn_vec3 velocity,
                             tn_vec3 slope)
{
    tn_vec3 change = without(tn_vec3_sub(stride->velocity, velocity), up);
    change = along_slope(at_most(change, stride->air_acceleration * tick->dt), slope);
    return tn_vec3_length(change) < 1e-3f ? (tn_vec3){0} : change;
}

// It goes to the height of the step about as fast as it walks, and holds itself there.
static tn_vec3 change_on_step(const tn_tick *tick, const tn_stride *stride, tn_vec3 velocity,
                              float rise)
{
    tn_vec3 change = at_most(without(tn_vec3_sub(stride->velocity, velocity), up),
                             stride->acceleration * tick->dt);
    float fastest = fmaxf(tn_vec3_length(stride->velocity), 2), clearance = 0.005f;
    change.y = tn_clamp((rise + clearance) / tick->dt, -fastest, fastest) - velocity.y -
               tn_gravity(tick->world).y * tick->dt;
    return change;
}

// A sprite in an upright plane would turn edge on.
static bool is_flat(const tn_world *world, tn_object object)
{
    const DynamicPhysics *body = tn_get(world, object, DynamicPhysics);
    return body && body->plane == TN_PLANE_XY && !tn_get(world, object, Visual);
}

// The degrees that one tick turns it from `yaw`.
static float step_towards(const tn_tick *tick, float yaw, tn_vec3 way, float rate)
{
    tn_affine parent = tn_world_transform(tick->world, tn_parent(tick->world, tick->object));
    tn_vec3 heading = tn_affine_direction(tn_affine_inverse(parent), way);
    float most = rate * tick->dt;
    return tn_clamp(remainderf(tn_degrees(atan2f(-heading.x, -heading.z)) - yaw, 360), -most, most);
}

void tn_turn_to_face(const tn_tick *tick, tn_vec3 way, float rate)
{
    float step =
        step_towards(tick, tn_quat_to_euler(tn_rotation(tick->world, tick->object)).y, way, rate);
    if (fabsf(step) > 0.01f)
        tn_rotate(tick->world, tick->object, tn_quat_from_axis(up, step));
}

// `carried` is how fast the ground turns it, in degrees a second.
static void face(const tn_tick *tick, const tn_stride *stride, float carried)
{
    tn_quat rotation = tn_rotation(tick->world, tick->object);
    bool tilted = fabsf(rotation.x) + fabsf(rotation.z) > 1e-4f;
    bool turns = stride->turn > 0 && tn_vec3_length(stride->facing) > 0;
    if (!tilted && !turns && carried == 0)
        return;
    float yaw = tn_quat_to_euler(rotation).y, step = stride->turn > 0 ? carried * tick->dt : 0;
    if (turns)
        step = step_towards(tick, yaw, stride->facing, stride->turn);
    if (tilted || fabsf(step) > 0.01f)
        tn_set_rotation(tick->world, tick->object, tn_quat_from_axis(up, yaw + step));
}

static void set_walking(const tn_tick *tick, tn_walker *walker, bool walking)
{
    if (walking == walker->walking)
        return;
    walker->walking = walking;
    tn_raise(tick->world, tick->self, walking ? "started" : "stopped", TN_NO_OBJECT, TN_NO_VALUE);
    tn_mark_all(tick->world, tick->self);
}

static void set_grounded(const tn_tick *tick, tn_walker *walker, bool grounded, tn_object ground)
{
    if (grounded && walker->airtime > GRACE)
        tn_raise(tick->world, tick->self, "landed", ground, TN_FLOAT(walker->airtime));
    if (grounded != walker->grounded)
        tn_mark_all(tick->world, tick->self);
    walker->grounded = grounded;
    walker->airtime = grounded ? 0 : walker->airtime + tick->dt;
}

static bool find_step(const tn_tick *tick, tn_ref body, const tn_stride *stride, bool touches,
                      float *rise)
{
    const PhysicsObject *physics = tn_interface(tick->world, body, PhysicsObject);
    float ahead = fmaxf(1.5f * tn_vec3_length(stride->velocity) * tick->dt, 0.05f);
    tn_vec3 way = tn_vec3_scale(tn_vec3_normalize(stride->velocity), ahead);
    // It does not go down a step until it has left the one that it is on.
    return physics->find_step && stride->step_height > 0 &&
           physics->find_step(tick->world, body, way, stride->step_height, rise) &&
           (!touches || *rise > -0.015f);
}

bool tn_walk(const tn_tick *tick, tn_ref body, tn_walker *walker, tn_stride stride)
{
    tn_world *world = tick->world;
    const PhysicsObject *physics = tn_interface(world, body, PhysicsObject);
    if (!(tick->dt > 0))
        return false;
    if (physics->set_max_slope)
        physics->set_max_slope(world, body, stride.max_slope);
    tn_ground ground = {0};
    bool touches = physics->ground && physics->ground(world, body, &ground);
    tn_vec3 actual =
        tn_vec3_sub(physics->velocity(world, body), touches ? ground.velocity : walker->carried);
    // What a step gave it is not momentum.
    tn_vec3 velocity = actual;
    if (walker->stepping && velocity.y > 0 && velocity.y < 2 * fmaxf(walker->pace, 3))
        velocity.y = 0;

    float speed = tn_vec3_length(stride.velocity), rise = 0;
    walker->jumping =
        walker->jumping && tn_vec3_dot(velocity, touches ? ground.normal : up) > 0.01f;
    bool has_footing = !walker->jumping && (touches || walker->airtime < GRACE);
    float lift = tn_vec3_dot(velocity, touches ? ground.normal : up);
    walker->stepping = has_footing && speed > 0 && lift < fmaxf(speed * THROWN, 1) &&
                       find_step(tick, body, &stride, touches, &rise);
    set_grounded(tick, walker, has_footing && (touches || walker->stepping), ground.object);
    set_walking(tick, walker, speed > 0);
    walker->pace = tn_vec3_length(without(velocity, up));
    if (touches)
        walker->carried = without(ground.velocity, up);
    if (is_flat(world, tick->object))
        stride.turn = 0;
    face(tick, &stride, ground.spin.y);

    if (!walker->stepping)
        stride.velocity = along_slope(stride.velocity, ground.slope);
    tn_vec3 goal = tn_vec3_add(
        velocity, walker->stepping   ? change_on_step(tick, &stride, velocity, rise)
                  : walker->grounded ? change_on_ground(tick, &stride, velocity, ground.normal)
                                     : change_in_air(tick, &stride, velocity, ground.slope));
    // Nor does a run carry it up a slope that is too steep.
    if (has_footing && !walker->stepping && !tn_vec3_equal(along_slope(goal, ground.slope), goal)) {
        goal = along_slope(goal, ground.slope);
        goal.y = fminf(goal.y, 0);
    }
    if (walker->jumping)
        goal.y = fminf(goal.y, stride.jump_cap);
    bool jumps = has_footing && stride.jump > 0;
    if (jumps) {
        goal.y = (walker->stepping ? 0 : fmaxf(goal.y, 0)) + stride.jump;
        walker->jumping = true;
        walker->stepping = false;
    }

    if (physics->set_stance)
        physics->set_stance(world, body,
                            tn_vec3_length(stride.velocity) > 0 ? TN_STANCE_WALKING
                                                                : TN_STANCE_STANDING);
    physics->add_impulse(world, body,
                         tn_vec3_scale(tn_vec3_sub(goal, actual), physics->mass(world, body)));
    return jumps;
}

void tn_stop_walking(const tn_tick *tick, tn_ref body, tn_walker *walker)
{
    const PhysicsObject *physics = tn_interface(tick->world, body, PhysicsObject);
    if (physics && physics->set_stance)
        physics->set_stance(tick->world, body, TN_STANCE_FREE);
    set_walking(tick, walker, false);
    *walker = (tn_walker){0};
}
