// A wheel as a ray on a spring, for Wheel and VehicleController. It works on a PhysicsObject that
// has `motion` and `add_support`, and keeps no state.
#pragma once

#include <tenon/components/physics.h>

#define TN_TYRE_TRAVEL 0.2
#define TN_TYRE_SPRING 1.8
#define TN_TYRE_DAMPING 0.6
#define TN_TYRE_GRIP 1.5

typedef struct tn_chassis {
    tn_ref body;
    const PhysicsObject *physics;
    const VehicleController *controls; // NULL: it rolls freely.
    tn_body_motion motion;
    tn_quat rotation;
    float mass;
    int wheels; // Its Wheel components.
    float grip; // The least of theirs.
} tn_chassis;

typedef struct tn_tyre {
    tn_vec3 hub; // In the world, with the spring at rest.
    float radius, travel, spring, damping, grip;
    float steer; // Degrees to the left.
} tn_tyre;

typedef struct tn_tread {
    bool grounded;
    float lift; // Of the hub, from rest.
    float pace; // Forward, over the ground.
    tn_hit hit;
} tn_tread;

// False while the object has no body.
bool tn_find_chassis(tn_world *world, tn_ref body, const VehicleController *controls,
                     tn_chassis *chassis);
void tn_wake_chassis(tn_world *world, const tn_chassis *chassis);
// About an axis of the world. 0 if it cannot turn that way.
float tn_inertia_about(const tn_chassis *chassis, tn_vec3 axis);
// Of the box that has the same inertia.
tn_vec3 tn_chassis_half_size(const tn_chassis *chassis);
// The degrees that this share of the steering gives at its present pace, and the fastest pace at
// which all of it gives so many.
float tn_lock_at(const VehicleController *controls, float share);
float tn_fastest_at_lock(const VehicleController *controls, float degrees);
// How far a wheel there turns to the left, if it is one that steers.
float tn_steer_at(const tn_chassis *chassis, tn_vec3 hub);
tn_tread tn_feel_ground(tn_world *world, const tn_chassis *chassis, const tn_tyre *tyre);
// Carries, grips and drives its share of the chassis through the next step.
void tn_press_tyre(const tn_tick *tick, const tn_chassis *chassis, const tn_tyre *tyre,
                   const tn_tread *tread);
