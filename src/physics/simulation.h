// A world's physics: its bodies, the shapes that they share, and which of them touch.
#pragma once

#include "base/array.h"
#include "base/index.h"
#include "physics/jolt.h"

#include <tenon/content.h>
#include <tenon/physics.h>

// Bodies, joints, shared shapes and pairs are numbered from 1, so that 0 is none.

// All that decides a shape, in a body's rigid frame. It has no padding: equal bytes, equal shape.
typedef struct tn_geometry {
    tn_shape_kind kind;
    uint32_t triangle_accurate;
    tn_loaded model;
    uint64_t heights;    // For a height field, a hash of its grid. Otherwise 0.
    tn_affine placement; // Of the unit shape, or of the model.
} tn_geometry;

typedef struct tn_shared_shape {
    tn_geometry *parts;
    uint32_t part_count, hash;
    tn_jolt_shape *shape;
    uint32_t users, next_free;
} tn_shared_shape;

// What a body's providers say that it looks like.
typedef struct tn_description {
    tn_array(tn_geometry) parts;
    tn_heights heights; // If its one part is a height field.
    uint32_t layers, ignores;
} tn_description;

// Two bodies that touch. It is in a list of each.
typedef struct tn_pair {
    uint32_t body[2], next[2], previous[2];
    uint64_t began; // The step. With `body`, it gives the pairs their order.
} tn_pair;

typedef struct tn_body_record {
    tn_jolt_body *jolt; // NULL while it has no shape.
    uint32_t generation;
    uint32_t next; // Of the same object, or in the free list.
    uint32_t first_pair, first_joint;
    uint64_t last_awake;  // The last step that it began awake.
    uint64_t settled_for; // It already agrees with its object as of this commit.
    bool live, reports_collided, reports_separated;
    bool rides;   // It is not dynamic, but an ancestor is.
    bool steered; // The last step pushed it after its object.
    bool stale;   // It asks for its shape again at the next commit.
    uint8_t life; // Counts the slot's bodies in Jolt.
    tn_stance stance;
    float max_slope;
    tn_jolt_company company;
    uint32_t shape;
    tn_affine stretch; // What is left of its object's world transform without the pose.
    tn_body_def def;
    tn_shape *shapes; // Its own copy of those in `def`.
} tn_body_record;

typedef struct tn_joint_record {
    tn_jolt_joint *jolt;       // NULL while it does not hold.
    uint32_t generation;       // 0 while the slot is free.
    uint32_t body[2], next[2]; // While it holds: the other's body or 0, then its own.
    bool framed, broken;
    tn_pose frames[2]; // On those bodies, from when it first took hold.
    float length;      // Between its anchors then.
    tn_joint_def def;
} tn_joint_record;

typedef struct tn_restoration tn_restoration;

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
    uint32_t generation;                // The last that a body or a joint was given.
    tn_array(uint32_t) stale, steered;  // Slots that have, or had, those flags.
    tn_array(tn_ordered_body) children; // Scratch: moved bodies whose objects have parents.

    tn_array(tn_shared_shape) shapes;
    tn_index shape_index;
    uint32_t free_shape;
    uint32_t query_shape; // The last query's, which the next is likely to want.

    tn_array(tn_pair) pairs;
    uint32_t free_pair;

    tn_array(tn_joint_record) joints;
    uint32_t joint_count;
    uint32_t joints_full_below; // No slot under this is free.
    bool joints_may_take_hold;

    tn_restoration *restoration; // While a snapshot is being restored.
} tn_simulation;

extern const tn_subsystem tn_physics_subsystem;

// NULL for a null or stale body. Otherwise `*simulation` is set too.
tn_body_record *tn_find_body(const tn_world *world, tn_body body, tn_simulation **simulation);
// The first of an object's bodies.
uint32_t tn_first_body(const tn_simulation *simulation, tn_object object);

// Starts afresh, as if there had never been a body.
void tn_clear_simulation(tn_simulation *simulation);
uint32_t tn_next_generation(tn_simulation *simulation);

// False after reporting what is wrong.
bool tn_check_body_def(tn_world *world, const tn_body_def *def);
// Gives Jolt a body for a record that has a shape and a life.
bool tn_realize_body(tn_simulation *simulation, uint32_t slot, tn_pose pose, tn_jolt_role role);
// Asks for a body's geometry again. A body that had none appears where its object is.
bool tn_reshape(tn_simulation *simulation, uint32_t slot);
// Has that done at the next commit.
void tn_make_stale(tn_simulation *simulation, uint32_t slot);
// Keeps a body that rides on a dynamic ancestor from colliding with it.
void tn_find_carrier(const tn_simulation *simulation, tn_body_record *body);
// Takes a body's stretch from its object.
bool tn_measure(tn_simulation *simulation, tn_body_record *body);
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

// These give false after reporting an error. The caller frees the description's parts either way.
bool tn_describe_body(tn_simulation *simulation, uint32_t slot, tn_description *description);
bool tn_describe_shape(tn_simulation *simulation, const tn_body_def *def, tn_affine stretch,
                       tn_shape shape, tn_description *description);
// Checks a primitive or a model that came from elsewhere, and reports nothing.
bool tn_is_buildable(const tn_simulation *simulation, const tn_geometry *geometry);
// Gives a shared shape, to be given back to tn_drop_shape. 0 for no parts, or after an error.
uint32_t tn_hold_shape(tn_simulation *simulation, tn_ref owner, const tn_description *description);
void tn_drop_shape(tn_simulation *simulation, uint32_t shape);
// NULL if it is not loaded.
const tn_model *tn_model_of(const tn_simulation *simulation, const tn_geometry *geometry);
// Builds a primitive, and says where it lies. NULL if it cannot be built.
tn_jolt_shape *tn_build_primitive(tn_shape_kind kind, tn_affine placement, tn_pose *pose);

// Raises "collided" and "separated" for a step.
void tn_update_pairs(tn_simulation *simulation, const tn_jolt_result *result);
// Notes that two bodies touch, and raises nothing. `a` is the lower slot.
bool tn_link_pair(tn_simulation *simulation, uint32_t a, uint32_t b, uint64_t began);
// Parts a body from all that it touches, and wakes those.
void tn_end_pairs(tn_simulation *simulation, uint32_t slot);

// Before and after a step.
void tn_hold_joints(tn_simulation *simulation);
void tn_tend_joints(tn_simulation *simulation);
// Gives Jolt a joint between two bodies, and wakes nothing.
bool tn_realize_joint(tn_simulation *simulation, uint32_t slot, const uint32_t bodies[2]);
// For a body that goes or changes its shape. Its joints take hold again when they can.
void tn_release_joints(tn_simulation *simulation, uint32_t body);
void tn_wake_joined(tn_simulation *simulation, uint32_t body);
// Gives a joint a definition that has been checked.
void tn_redefine_joint(tn_simulation *simulation, uint32_t slot, const tn_joint_def *def);
// What is wrong with the numbers of a definition, or NULL.
const char *tn_joint_fault(const tn_joint_def *def);
// Where the ends of a joint that holds are in the world.
tn_vec3 tn_joint_end(const tn_simulation *simulation, const tn_joint_record *joint, int side);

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

// Degrees.
#define TN_STEEPEST_GROUND 75

// Metres. Jolt squares distances, in single precision.
#define TN_FARTHEST 1e9f

static inline bool tn_is_near(tn_vec3 v)
{
    return fabsf(v.x) <= TN_FARTHEST && fabsf(v.y) <= TN_FARTHEST && fabsf(v.z) <= TN_FARTHEST;
}
