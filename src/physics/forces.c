// Pushing a body, and asking how it moves.
#include "physics/simulation.h"

// NULL unless the body is dynamic and `amount` would move it.
static const tn_body_record *pushable(tn_world *world, tn_body body, tn_vec3 amount,
                                      tn_simulation **simulation)
{
    const tn_body_record *record = tn_find_body(world, body, simulation);
    if (record && !tn_is_finite(amount))
        tn_fail(world, record->def.owner, "a force, torque or impulse is not a finite vector");
    else if (record && record->jolt && record->def.dynamic && !tn_vec3_equal(amount, (tn_vec3){0}))
        return record;
    return NULL;
}

tn_vec3 tn_body_velocity(tn_world *world, tn_body body)
{
    tn_simulation *simulation;
    const tn_body_record *record = tn_find_body(world, body, &simulation);
    return record && record->jolt ? tn_jolt_read(record->jolt).velocity : (tn_vec3){0};
}

// The limits below are far past what reaches Jolt's top speed, and keep its arithmetic finite.

void tn_body_add_force(tn_world *world, tn_body body, tn_vec3 newtons)
{
    tn_simulation *simulation;
    const tn_body_record *record = pushable(world, body, newtons, &simulation);
    if (record)
        tn_jolt_push(simulation->jolt, record->jolt, tn_within(newtons, record->def.mass * 1e9f),
                     (tn_vec3){0});
}

void tn_body_add_torque(tn_world *world, tn_body body, tn_vec3 newton_metres)
{
    tn_simulation *simulation;
    const tn_body_record *record = pushable(world, body, newton_metres, &simulation);
    if (record)
        tn_jolt_push(simulation->jolt, record->jolt, (tn_vec3){0},
                     tn_within(newton_metres, record->def.mass * 1e12f));
}

void tn_body_add_impulse(tn_world *world, tn_body body, tn_vec3 newton_seconds)
{
    tn_simulation *simulation;
    const tn_body_record *record = pushable(world, body, newton_seconds, &simulation);
    if (!record)
        return;
    float mass = record->def.mass;
    tn_vec3 change = tn_vec3_scale(tn_within(newton_seconds, mass * 1e9f), 1 / mass);
    tn_jolt_set_velocity(simulation->jolt, record->jolt,
                         tn_vec3_add(tn_jolt_read(record->jolt).velocity, change));
}

void tn_body_add_support(tn_world *world, tn_body body, tn_vec3 newtons, tn_vec3 point)
{
    tn_simulation *simulation;
    const tn_body_record *record = pushable(world, body, newtons, &simulation);
    if (record && !tn_is_near(point))
        tn_fail(world, record->def.owner, "a force must act within %g m of the origin",
                (double)TN_FARTHEST);
    else if (record)
        tn_jolt_support(record->jolt, tn_within(newtons, record->def.mass * 1e6f), point);
}

bool tn_body_get_motion(tn_world *world, tn_body body, tn_body_motion *motion)
{
    tn_simulation *simulation;
    const tn_body_record *record = tn_find_body(world, body, &simulation);
    motion = motion ? motion : &(tn_body_motion){0};
    *motion = (tn_body_motion){0};
    if (!record || !record->jolt || !record->def.dynamic)
        return false;
    tn_jolt_state state = tn_jolt_read(record->jolt);
    tn_affine agility = tn_jolt_agility(record->jolt);
    *motion = (tn_body_motion){agility.origin,
                               state.velocity,
                               tn_vec3_scale(state.spin, tn_degrees(1)),
                               {agility.x, agility.y, agility.z, {0, 0, 0}},
                               !state.awake};
    return true;
}
