// Jolt, as C. It knows nothing of worlds or objects, and trusts its arguments to be in range.
// Whatever it hands back is in an order that does not depend on its threads.
#pragma once

// Its compound literals are an extension in C++.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#include <tenon/math.h>
#pragma GCC diagnostic pop

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_jolt tn_jolt;
typedef struct tn_jolt_shape tn_jolt_shape;
typedef struct tn_jolt_body tn_jolt_body;

typedef struct tn_pose {
    tn_vec3 position;
    tn_quat rotation;
} tn_pose;

// The cosine of 50 degrees: the least that a normal's y can be for its surface to be ground.
#define TN_GROUND_COSINE 0.6427f
// How far a body may sink into another. Jolt's own 2 cm shows in the picture.
#define TN_PENETRATION_SLOP 0.005f

// Shapes can be made while any simulation exists. These return NULL when no solid can be made.
tn_jolt_shape *tn_jolt_box(tn_vec3 size);
tn_jolt_shape *tn_jolt_sphere(float radius);
tn_jolt_shape *tn_jolt_capsule(float radius, float height);
tn_jolt_shape *tn_jolt_cylinder(float radius, float height);
tn_jolt_shape *tn_jolt_hull(const tn_vec3 *points, uint32_t count);
tn_jolt_shape *tn_jolt_mesh(const tn_vec3 *points, uint32_t count, const uint32_t *indices,
                            uint32_t index_count, bool mirrored);
// The first sample is at `corner`, and `step` is what one column, one unit and one row add.
tn_jolt_shape *tn_jolt_heights(const uint16_t *samples, int columns, int rows, tn_vec3 corner,
                               tn_vec3 step);

typedef struct tn_jolt_part {
    tn_jolt_shape *shape;
    tn_pose pose;
} tn_jolt_part;

// Compounds and bodies keep their shapes alive, so the caller may release those at once.
tn_jolt_shape *tn_jolt_compound(const tn_jolt_part *parts, uint32_t count);
void tn_jolt_release(tn_jolt_shape *shape);

// `threads` counts the caller's.
tn_jolt *tn_jolt_create(uint32_t max_bodies, uint32_t max_contacts, int threads);
void tn_jolt_destroy(tn_jolt *jolt);
// A change wakes every body.
void tn_jolt_set_gravity(tn_jolt *jolt, tn_vec3 gravity);

// Bits for the axes that a body may move along, then those that it may turn about.
enum { TN_MOVE_X = 1, TN_MOVE_Y = 2, TN_MOVE_Z = 4, TN_TURN_X = 8, TN_TURN_Y = 16, TN_TURN_Z = 32 };

typedef struct tn_jolt_traits {
    float friction, restitution, mass, gravity_scale, damping, angular_damping;
    uint32_t freedoms;
    bool continuous;
} tn_jolt_traits;

typedef enum tn_jolt_grip { TN_GRIP_ALL, TN_GRIP_GROUND, TN_GRIP_NONE } tn_jolt_grip;

// `slot` is the caller's number for the body. Its traits must be set before the next step.
tn_jolt_body *tn_jolt_add(tn_jolt *jolt, uint32_t slot, tn_jolt_shape *shape, tn_pose pose,
                          bool dynamic);
void tn_jolt_remove(tn_jolt *jolt, tn_jolt_body *body);
void tn_jolt_set_traits(tn_jolt *jolt, tn_jolt_body *body, const tn_jolt_traits *traits);
// The traits must be set again afterwards.
void tn_jolt_set_shape(tn_jolt *jolt, tn_jolt_body *body, tn_jolt_shape *shape);
void tn_jolt_set_grip(tn_jolt_body *body, tn_jolt_grip grip);
// Bodies of one family do not collide. Each body needs one before the next step.
void tn_jolt_set_family(tn_jolt_body *body, uint32_t family);
void tn_jolt_wake(tn_jolt *jolt, tn_jolt_body *body);
// Puts a body somewhere at once.
void tn_jolt_place(tn_jolt *jolt, tn_jolt_body *body, tn_pose pose);
// Makes a body kinematic, with the velocities that take it to `pose` in `dt`.
void tn_jolt_steer(tn_jolt *jolt, tn_jolt_body *body, tn_pose pose, float dt);
// Stops a body without waking it.
void tn_jolt_halt(tn_jolt_body *body);
// These are not for static bodies. Angles are in radians.
void tn_jolt_set_velocity(tn_jolt *jolt, tn_jolt_body *body, tn_vec3 velocity);
void tn_jolt_set_spin(tn_jolt *jolt, tn_jolt_body *body, tn_vec3 spin);
void tn_jolt_push(tn_jolt *jolt, tn_jolt_body *body, tn_vec3 force, tn_vec3 torque);

typedef struct tn_jolt_state {
    tn_pose pose;
    tn_vec3 velocity, spin;
    bool awake;
} tn_jolt_state;

tn_jolt_state tn_jolt_read(const tn_jolt_body *body);
// Starts to load what tn_jolt_read will need.
void tn_jolt_prefetch(const tn_jolt_body *body);

// Two bodies that began to touch, or that may have stopped. `a` is the lower slot.
typedef struct tn_jolt_touch {
    uint32_t a, b;
    bool began;
    float speed; // At which they closed.
} tn_jolt_touch;

// The lists are sorted by slot, and hold until the next step.
typedef struct tn_jolt_result {
    const uint32_t *awake; // When the step began.
    const uint32_t *moved; // Awake at any time in it.
    const tn_jolt_touch *touches;
    uint32_t awake_count, moved_count, touch_count;
    bool overflowed; // There were too many contacts, and some were dropped.
} tn_jolt_result;

tn_jolt_result tn_jolt_step(tn_jolt *jolt, float dt);
// As of the last step. It is false for bodies that both slept through it.
bool tn_jolt_touching(const tn_jolt *jolt, const tn_jolt_body *a, const tn_jolt_body *b);

typedef struct tn_jolt_hit {
    uint32_t slot;
    tn_vec3 point, normal, velocity;
} tn_jolt_hit;

typedef bool tn_jolt_filter(const void *context, uint32_t slot);

bool tn_jolt_cast_ray(tn_jolt *jolt, tn_vec3 from, tn_vec3 to, tn_jolt_filter *accepts,
                      const void *context, tn_jolt_hit *hit);
// Finds the most level ground within `reach` of the body, and the normal of a slope that it touches
// and that is too steep to be ground. That is zero if there is none.
bool tn_jolt_find_ground(tn_jolt *jolt, const tn_jolt_body *body, float reach, tn_jolt_hit *ground,
                         tn_vec3 *slope);

#ifdef __cplusplus
}
#endif
