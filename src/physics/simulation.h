// A world's physics: its bodies, the shapes that they share, and which of them touch.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "physics/jolt.h"

#include <tenon/content.h>
#include <tenon/physics.h>

// Bodies, shared shapes and pairs are numbered from 1, so that 0 is none.

// All that decides a shape, in a body's rigid frame. It has no padding: equal bytes, equal shape.
typedef struct tn_geometry {
    tn_shape_kind kind;
    uint32_t triangle_accurate;
    tn_loaded model;
    uint64_t heights;    // For a height field, a hash of its grid. Otherwise 0.
    tn_affine placement; // Of the unit shape, or of the model.
} tn_geometry;

typedef struct tn_shared_shape {
    tn_geometry geometry;
    tn_jolt_shape *shape;
    uint32_t users, next_free;
} tn_shared_shape;

// A body's shape, which it must give back to tn_drop_shape. Both are zero for no shape.
typedef struct tn_held_shape {
    tn_jolt_shape *shape;
    uint32_t shared;
} tn_held_shape;

// Two bodies that touch. It is in a list of each.
typedef struct tn_pair {
    uint32_t body[2], next[2], previous[2];
} tn_pair;

typedef struct tn_body_record {
    tn_jolt_body *jolt; // NULL while it has no shape.
    uint32_t generation;
    uint32_t next; // Of the same object, or in the free list.
    uint32_t first_pair;
    uint64_t last_awake;  // The last step that it began awake.
    uint64_t settled_for; // It already agrees with its object as of this commit.
    bool live, reports_collided, reports_separated;
    bool rides; // It is not dynamic, but an ancestor is.
    tn_stance stance;
    tn_held_shape held;
    tn_affine stretch; // What is left of its object's world transform without the pose.
    tn_body_def def;
    tn_shape *shapes; // Its own copy of those in `def`.
} tn_body_record;

typedef struct tn_ordered_body {
    uint32_t depth, slot;
} tn_ordered_body;

typedef struct tn_simulation {
    tn_world *world;
    const tn_allocator *allocator;
    tn_jolt *jolt;
    tn_physics_settings limits;
    uint64_t steps, commits; // Begun, and finished.
    float dt;                // Of the last step.

    tn_array(tn_body_record) bodies;
    tn_array(uint32_t) first_body; // By object index.
    uint32_t free_body, body_count;
    tn_array(tn_body) steered;          // Bodies that the last step pushed after their objects.
    tn_array(tn_ordered_body) children; // Scratch: moved bodies whose objects have parents.

    tn_array(tn_shared_shape) shapes;
    tn_index shape_index;
    uint32_t free_shape;

    tn_array(tn_pair) pairs;
    uint32_t free_pair;
} tn_simulation;

extern const tn_subsystem tn_physics_subsystem;

// NULL for a null or stale body. Otherwise `*simulation` is set too.
tn_body_record *tn_find_body(const tn_world *world, tn_body body, tn_simulation **simulation);
// The first of an object's bodies.
uint32_t tn_first_body(const tn_simulation *simulation, tn_object object);

// Asks for a body's geometry again, at the scale of `transform`. A body that had none appears
// there.
bool tn_reshape(tn_simulation *simulation, uint32_t slot, tn_affine transform);
// Keeps a body that rides on a dynamic ancestor from colliding with it.
void tn_find_carrier(const tn_simulation *simulation, tn_body_record *body);
// Gives a body its object's velocities, which are relative to the object's parent.
void tn_take_velocity(tn_simulation *simulation, const tn_body_record *body, tn_vec3 velocity);
void tn_take_spin(tn_simulation *simulation, const tn_body_record *body, tn_vec3 degrees);

// Splits a world transform. False, with an error, if it is too far out to simulate.
bool tn_split_transform(tn_simulation *simulation, const tn_body_record *body, tn_affine transform,
                        tn_pose *pose, tn_affine *stretch);
// These carry what was written to objects since the last commit to their bodies, and the results of
// a step back to the objects.
void tn_follow_objects(tn_simulation *simulation);
void tn_move_objects(tn_simulation *simulation, const tn_jolt_result *result);

// False after reporting an error. With nothing to collide with, `held` stays all zeros.
bool tn_hold_shape(tn_simulation *simulation, const tn_body_record *body, tn_held_shape *held);
void tn_drop_shape(tn_simulation *simulation, tn_held_shape held);
// Builds a primitive, and says where it lies. NULL if it cannot be built.
tn_jolt_shape *tn_build_primitive(tn_shape_kind kind, tn_affine placement, tn_pose *pose);

// Raises "collided" and "separated" for a step.
void tn_update_pairs(tn_simulation *simulation, const tn_jolt_result *result);
// Parts a body from all that it touches, and wakes those.
void tn_end_pairs(tn_simulation *simulation, uint32_t slot);

static inline uint64_t tn_mix(uint64_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static inline bool tn_is_finite(tn_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// Shortens `v` until no axis is beyond `limit`.
static inline tn_vec3 tn_within(tn_vec3 v, float limit)
{
    float most = fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z)));
    return most > limit ? tn_vec3_scale(v, limit / most) : v;
}

// Metres. Jolt squares distances, in single precision.
#define TN_FARTHEST 1e9f

static inline bool tn_is_near(tn_vec3 v)
{
    return fabsf(v.x) <= TN_FARTHEST && fabsf(v.y) <= TN_FARTHEST && fabsf(v.z) <= TN_FARTHEST;
}
