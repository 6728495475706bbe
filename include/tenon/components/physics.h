// The stock components that collide, fall and walk. `tenon components` describes their fields.
// After writing a field from C, mark it: see change.h.
#pragma once

#include <tenon/physics.h>

typedef struct Collider {
    tn_shape_kind shape;
    tn_asset model;
    tn_vec3 size, offset;
    tn_euler rotation;
} Collider;
TN_DECLARE(Collider);

typedef struct Physics {
    bool triangle_accurate;
    float friction, restitution;
    tn_ref shape;
    tn_body body;
} Physics;
TN_DECLARE(Physics);

typedef struct DynamicPhysics {
    float mass, friction, restitution;
    float gravity_scale, damping, angular_damping;
    tn_plane plane;
    bool fixed_rotation, continuous;
    tn_vec3 position, velocity, spin; // At the start. The object has the present ones.
    tn_ref shape;
    tn_body body;
} DynamicPhysics;
TN_DECLARE(DynamicPhysics);

typedef struct TerrainPhysics {
    float friction, restitution;
    tn_ref terrain;
    tn_body body;
} TerrainPhysics;
TN_DECLARE(TerrainPhysics);

typedef struct Controller {
    float speed, jump;
    int32_t player;
    float acceleration, air_acceleration, turn;
    bool grounded, jumping;
    float jump_wish;
    tn_ref body;
} Controller;
TN_DECLARE(Controller);

typedef struct AI {
    float speed;
    tn_object target;
    float reach, sight, turn;
    bool arrived;
    tn_ref health, body;
} AI;
TN_DECLARE(AI);
