// Walking, for Controller and AI. It works on any PhysicsObject.
#pragma once

#include <tenon/physics.h>

#define TN_WALK_ACCELERATION 100.0f
#define TN_WALK_AIR_ACCELERATION 30.0f

// What a walker wants of one tick.
typedef struct tn_stride {
    tn_vec3 velocity; // Level, and relative to the ground.
    float acceleration, air_acceleration;
    float turn;   // Degrees a second, towards `velocity`.
    float jump;   // The speed at which to leave the ground, if it is on it. 0: it stays.
    bool jumping; // As the last tick's result gave it.
} tn_stride;

typedef struct tn_footing {
    bool grounded; // As the tick began.
    bool jumping;  // It is still rising from a jump.
} tn_footing;

// Call these from the walker's update, and from its disable.
tn_footing tn_walk(const tn_tick *tick, tn_ref body, tn_stride stride);
void tn_stop_walking(const tn_tick *tick, tn_ref body);
