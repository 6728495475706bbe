// The stock components that collide, fall and walk. `tenon components` describes their fields.
// After writing a field from C, mark it: see change.h.
#pragma once

#include <tenon/physics.h>

TN_API_BEGIN

typedef struct Collider {
    tn_shape_kind shape;
    tn_asset model;
    tn_vec3 size, offset;
    tn_euler rotation;
    uint32_t layer, ignores;
    bool sensor, sensing;
    tn_body body; // If it is a sensor.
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

typedef struct Joint {
    tn_joint_kind kind;
    tn_object other;
    tn_vec3 anchor, axis, other_anchor;
    float min, max;
    float motor_speed, motor_force;
    float spring, damping, rest;
    float break_force;
    bool collide;
    float travel;
    tn_ref body;
    tn_joint joint;
} Joint;
TN_DECLARE(Joint);

// How a Controller or an AI is getting on.
typedef struct tn_walker {
    bool grounded, jumping, stepping, walking;
    float pace, airtime;
    tn_vec3 carried;
} tn_walker;

typedef struct Controller {
    float speed, jump;
    int32_t player;
    float acceleration, air_acceleration, turn;
    float step_height, max_slope, short_jump;
    float jump_wish;
    tn_walker walker;
    tn_ref body;
} Controller;
TN_DECLARE(Controller);

// The level direction in which the action `forward` takes a player's Controller: -Z with no camera.
tn_vec3 tn_player_forward(const tn_world *world, int player);

typedef enum tn_ai_state {
    TN_AI_IDLE,
    TN_AI_WANDER,
    TN_AI_CHASE,
    TN_AI_ATTACK,
    TN_AI_FLEE,
    TN_AI_DEAD,
} tn_ai_state;

typedef struct AI {
    float speed;
    tn_object target;
    tn_string tag;
    float reach, sight;
    bool line_of_sight;
    float wander, wander_pace, attack_interval, flee_below;
    float turn, step_height, max_slope;
    tn_ai_state state;
    tn_object quarry;
    tn_vec3 home, goal;
    float patience, cooldown;
    bool arrived, keeps_left;
    tn_walker walker;
    tn_ref health, body;
} AI;
TN_DECLARE(AI);

typedef struct VehicleController {
    int32_t player;
    float speed, acceleration, braking, steering;
    bool needs_driver;
    float use_range;
    tn_vec3 seat, exit;
    tn_object driver;
    float throttle, steer, pace;
    bool brake;
    tn_ref body;
} VehicleController;
TN_DECLARE(VehicleController);

typedef struct Wheel {
    float radius;
    bool steers;
    float travel, spring, damping, grip;
    tn_vec3 rest;
    tn_euler rest_rotation;
    float lift, roll, steer, pace;
    bool grounded;
    tn_ref body, vehicle;
} Wheel;
TN_DECLARE(Wheel);

typedef enum tn_path_repeat { TN_PATH_ONCE, TN_PATH_LOOP, TN_PATH_BOUNCE } tn_path_repeat;

// Where a follower is among the waypoints. `last` is null at the start, and `next` at the end.
typedef struct tn_path_leg {
    tn_object last, next;
    bool returning;
} tn_path_leg;

// The class PathFollower. It has the prefix because a program may have a type of that name.
typedef struct tn_path_follower {
    tn_object path;
    tn_path_repeat repeat;
    float speed, wait, turn, reach;
    bool steers;
    tn_path_leg leg;
    int32_t laps;
    float distance;
    float mark;     // What `distance` will be at the next waypoint.
    tn_vec3 origin; // Where the leg began.
    float waiting, stuck;
} tn_path_follower;
TN_DECLARE(tn_path_follower);

TN_API_END
