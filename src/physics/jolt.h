// Jolt, as C. It knows nothing of worlds or objects, and trusts its arguments to be in range.
// Whatever it hands back is in an order that does not depend on its threads.
#pragma once

// Its compound literals are an extension in C++.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#include <tenon/math.h>
#pragma GCC diagnostic pop

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_jolt tn_jolt;
typedef struct tn_jolt_shape tn_jolt_shape;
typedef struct tn_jolt_body tn_jolt_body;
typedef struct tn_jolt_joint tn_jolt_joint;

typedef struct tn_pose {
    tn_vec3 position;
    tn_quat rotation;
} tn_pose;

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
// Removes every body, and forgets all that has happened. The joints must be gone.
void tn_jolt_clear(tn_jolt *jolt);
// New bodies enter in batches: here, or when something first needs them.
void tn_jolt_admit(tn_jolt *jolt);
tn_vec3 tn_jolt_gravity(const tn_jolt *jolt);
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

typedef enum tn_jolt_role { TN_ROLE_STATIC, TN_ROLE_KINEMATIC, TN_ROLE_DYNAMIC } tn_jolt_role;

// The slot and the life make Jolt's id, on whose order its results depend.
typedef struct tn_jolt_body_def {
    uint32_t slot; // The caller's number for the body.
    uint8_t life;  // Differs from that of the slot's last body.
    tn_jolt_shape *shape;
    tn_pose pose;
    tn_jolt_role role;
    bool sensor;
} tn_jolt_body_def;

// Whom a body collides with: none of its own family, and none where either ignores the other.
typedef struct tn_jolt_company {
    uint32_t family;
    uint16_t layers, ignores;
} tn_jolt_company;

// Its traits, grip and company must be set before the next step.
tn_jolt_body *tn_jolt_add(tn_jolt *jolt, const tn_jolt_body_def *def);
void tn_jolt_remove(tn_jolt *jolt, tn_jolt_body *body);
void tn_jolt_set_traits(tn_jolt *jolt, tn_jolt_body *body, const tn_jolt_traits *traits);
// The traits must be set again afterwards.
void tn_jolt_set_shape(tn_jolt *jolt, tn_jolt_body *body, tn_jolt_shape *shape);
// Ground is what has a normal whose y is at least `ground_cosine`.
void tn_jolt_set_grip(tn_jolt_body *body, tn_jolt_grip grip, float ground_cosine);
void tn_jolt_set_company(tn_jolt *jolt, tn_jolt_body *body, tn_jolt_company company);
// Makes the next step work out the body's contacts afresh, and wakes it and those around it.
void tn_jolt_disturb(tn_jolt *jolt, tn_jolt_body *body);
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
// It does nothing to a body that sleeps, and does not keep one awake.
void tn_jolt_support(tn_jolt_body *body, tn_vec3 force, tn_vec3 point);

typedef struct tn_jolt_state {
    tn_pose pose;
    tn_vec3 velocity, spin;
    bool awake;
} tn_jolt_state;

tn_jolt_state tn_jolt_read(const tn_jolt_body *body);
tn_jolt_role tn_jolt_role_of(const tn_jolt_body *body);
// The axes are the columns of its inverse inertia, and the origin is its centre of mass.
tn_affine tn_jolt_agility(const tn_jolt_body *body);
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
    float fraction; // Of the way.
    tn_vec3 point, normal, velocity;
} tn_jolt_hit;

typedef struct tn_jolt_filter {
    bool (*accepts)(const void *context, uint32_t slot);
    const void *context;
} tn_jolt_filter;

// With a NULL shape it casts a ray.
bool tn_jolt_cast(tn_jolt *jolt, tn_jolt_shape *shape, tn_vec3 from, tn_vec3 to,
                  tn_jolt_filter filter, tn_jolt_hit *hit);
// Calls `found` at least once for each body, in no fixed order.
void tn_jolt_overlap(tn_jolt *jolt, tn_jolt_shape *shape, tn_vec3 at, tn_jolt_filter filter,
                     void (*found)(void *context, uint32_t slot), void *context);
// Finds the most level ground within `reach` of the body, and the normal of a slope that it touches
// and that is too steep to be ground. That is zero if there is none.
bool tn_jolt_find_ground(tn_jolt *jolt, const tn_jolt_body *body, float reach, tn_jolt_hit *ground,
                         tn_vec3 *slope);
// As tn_body_find_step.
bool tn_jolt_find_step(tn_jolt *jolt, const tn_jolt_body *body, tn_vec3 way, float height,
                       float *rise);

typedef void tn_jolt_line(void *context, tn_vec3 from, tn_vec3 to);
void tn_jolt_outline(const tn_jolt_body *body, tn_vec3 center, float range, tn_jolt_line *line,
                     void *context);

// In the order of tn_joint_kind.
typedef enum tn_jolt_joint_kind {
    TN_JOLT_FIXED,
    TN_JOLT_HINGE,
    TN_JOLT_SLIDER,
    TN_JOLT_BALL,
    TN_JOLT_ROPE,
} tn_jolt_joint_kind;

// As tn_joint_def, but with angles in radians.
typedef struct tn_jolt_joint_def {
    uint32_t slot; // Joints are solved in this order.
    tn_jolt_joint_kind kind;
    tn_jolt_body *bodies[2]; // The second moves against the first, which is NULL for the world.
    tn_pose frames[2];       // On each body, with the axis along X.
    float min, max, motor_speed, motor_force, spring, damping, rest;
    bool collide;
} tn_jolt_joint_def;

// Neither wakes a body. A joint must go before its bodies do, or change their shape.
tn_jolt_joint *tn_jolt_join(tn_jolt *jolt, const tn_jolt_joint_def *def);
void tn_jolt_unjoin(tn_jolt *jolt, tn_jolt_joint *joint);
float tn_jolt_joint_position(const tn_jolt_joint *joint);
// The force with which it held its anchors together in the last step.
float tn_jolt_joint_force(const tn_jolt *jolt, const tn_jolt_joint *joint);

// What Jolt remembers from step to step, in its own format. It holds only for one tn_jolt_version.
typedef void tn_jolt_sink(void *context, const void *bytes, size_t size);

uint64_t tn_jolt_version(void);
void tn_jolt_save_body(tn_jolt *jolt, const tn_jolt_body *body, tn_jolt_sink *sink, void *context);
void tn_jolt_save_joint(const tn_jolt_joint *joint, tn_jolt_sink *sink, void *context);
void tn_jolt_save_contacts(tn_jolt *jolt, tn_jolt_sink *sink, void *context);
// Unlike the rest, these trust nothing. False, changing nothing, for bytes that Jolt did not write.
bool tn_jolt_restore_body(tn_jolt *jolt, tn_jolt_body *body, const void *bytes, size_t size);
bool tn_jolt_restore_joint(tn_jolt_joint *joint, const void *bytes, size_t size);
bool tn_jolt_restore_contacts(tn_jolt *jolt, const void *bytes, size_t size);
// Does for a body what it can without those bytes.
void tn_jolt_write(tn_jolt *jolt, tn_jolt_body *body, const tn_jolt_state *state);

#ifdef __cplusplus
}
#endif
