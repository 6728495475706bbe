// Rigid bodies, and the interfaces through which components give them a shape or push them.
//
// Each world has its own simulation, which starts with its first body. Everything here belongs to
// the thread that ticks the world. Vectors are in world space unless a comment says otherwise.
#pragma once

#include <tenon/component.h>

// A service. Without one, a world uses the defaults.
typedef struct tn_physics_settings {
    tn_vec3 gravity;  // Read on every tick. The rest is read when a simulation starts.
    int max_bodies;   // Going past either limit is an error.
    int max_contacts; // Pairs of bodies that touch at one time.
} tn_physics_settings;

tn_physics_settings tn_default_physics_settings(void);
// The gravity in force.
tn_vec3 tn_gravity(const tn_world *world);

typedef enum tn_shape_kind {
    TN_SHAPE_BOX,
    TN_SHAPE_SPHERE,
    TN_SHAPE_CAPSULE,  // Along Y. Its size includes its caps.
    TN_SHAPE_CYLINDER, // Along Y.
    TN_SHAPE_CONE,     // With its tip at +Y.
    TN_SHAPE_PLANE,    // A rectangle that faces +Y.
    TN_SHAPE_MODEL,
} tn_shape_kind;

// A solid in its object's space: sized, then rotated, then offset.
typedef struct tn_shape {
    tn_shape_kind kind;
    tn_vec3 size; // The centred box that it fills. For a model, the scale of each axis.
    tn_euler rotation;
    tn_vec3 offset;
    tn_asset model;
} tn_shape;

// What a component provides to give its object a shape. Bodies ask again whenever the component is
// marked changed.
typedef struct Shape {
    // Fills in `shape`, which starts as all zeros. False if there is nothing to collide with.
    bool (*describe)(tn_world *world, tn_ref self, tn_shape *shape);
} Shape;
TN_DECLARE(Shape);

// A grid of heights in its object's space, centred in x and z. The first column is at -size.x / 2
// and the last at +size.x / 2; the first row is at -size.z / 2 and the last at +size.z / 2. Each
// cell is two triangles, split from its (-X, -Z) corner to its (+X, +Z) corner.
typedef struct tn_heights {
    const uint16_t *samples; // Row by row. 0 is at y = 0, and 65535 at y = size.y.
    int columns, rows;       // At least 2 of each.
    tn_vec3 size;
} tn_heights;

// What a component provides to be walked on. Bodies ask again whenever it is marked changed.
typedef struct HeightField {
    // The samples stay the provider's, and are read before it is next called or changed.
    // It may be asked before the provider is attached. False after reporting an error.
    bool (*describe)(tn_world *world, tn_ref self, tn_heights *heights);
} HeightField;
TN_DECLARE(HeightField);

// What a body stands on.
typedef struct tn_ground {
    tn_object object;
    tn_vec3 normal;
    tn_vec3 velocity; // Of the ground, where the body touches it.
    tn_vec3 slope;    // The normal of something too steep to stand on that it touches, or zero.
} tn_ground;

typedef enum tn_stance {
    TN_STANCE_FREE,     // Tumbles, and rubs on all that it touches.
    TN_STANCE_STANDING, // Stays upright, grips the ground, and slips along walls.
    TN_STANCE_WALKING,  // Stays upright, and slips along everything.
} tn_stance;

// What a component provides so that others can push its object. Forces and torques act through
// the next step; impulses change the velocity at once.
typedef struct PhysicsObject {
    float (*mass)(tn_world *world, tn_ref self);
    tn_vec3 (*velocity)(tn_world *world, tn_ref self);
    void (*add_force)(tn_world *world, tn_ref self, tn_vec3 newtons);
    void (*add_torque)(tn_world *world, tn_ref self, tn_vec3 newton_metres);
    void (*add_impulse)(tn_world *world, tn_ref self, tn_vec3 newton_seconds);
    // The rest may be NULL. They work as tn_body_ground and tn_body_set_stance do.
    bool (*ground)(tn_world *world, tn_ref self, tn_ground *ground);
    void (*set_stance)(tn_world *world, tn_ref self, tn_stance stance);
} PhysicsObject;
TN_DECLARE(PhysicsObject);

typedef struct tn_body {
    uint32_t index, generation;
} tn_body;

// The plane that a dynamic body stays in. It turns only about that plane's normal.
typedef enum tn_plane { TN_PLANE_NONE, TN_PLANE_XY, TN_PLANE_XZ, TN_PLANE_YZ } tn_plane;

typedef struct tn_body_def {
    // The body is where this component's object is, and errors name it. If its type declares the
    // events "collided" or "separated", they are raised on it.
    tn_ref owner;
    // The geometry: a component of that object that provides Shape or HeightField, or else an
    // array of shapes, such as the solid boxes of a tile map.
    tn_ref source;
    const tn_shape *shapes;
    int shape_count;
    bool triangle_accurate; // A model's own triangles instead of its convex hull. Not if dynamic.
    float friction, restitution;

    // A dynamic body moves its object. Any other stays put, or pushes as its object moves.
    bool dynamic;
    float mass, gravity_scale;
    float damping, angular_damping; // The share of its speed that it loses each second.
    tn_plane plane;
    bool fixed_rotation;
    bool continuous; // Sweeps its path, so that it cannot pass through thin walls.
} tn_body_def;

tn_body_def tn_default_body_def(void);

// A component makes its body in TN_ENABLE, calls tn_body_follow in TN_MOVED, and destroys it in
// TN_DISABLE. The definition is copied. Returns the null handle on failure.
tn_body tn_body_create(tn_world *world, const tn_body_def *def);
// For a null or stale body, the functions below do nothing and give zero or false.
// Gives a body a new definition, with the same `owner` and `dynamic`. It keeps its motion.
bool tn_body_change(tn_world *world, tn_body body, const tn_body_def *def);
void tn_body_destroy(tn_world *world, tn_body body);
// Brings the body to its object's place and scale, unless the body itself moved the object.
void tn_body_follow(tn_world *world, tn_body body);

// For dynamic bodies. A number that is not finite is an error. The object's own velocities are the
// body's too: see tn_set_velocity.
tn_vec3 tn_body_velocity(tn_world *world, tn_body body);
void tn_body_add_force(tn_world *world, tn_body body, tn_vec3 newtons);
void tn_body_add_torque(tn_world *world, tn_body body, tn_vec3 newton_metres);
void tn_body_add_impulse(tn_world *world, tn_body body, tn_vec3 newton_seconds);
void tn_body_set_stance(tn_world *world, tn_body body, tn_stance stance);
// True if the body rests on a surface that is no steeper than 50 degrees. `slope` is set
// either way. Up is +Y, whatever the gravity.
bool tn_body_ground(tn_world *world, tn_body body, tn_ground *ground);

typedef struct tn_ray {
    tn_vec3 from, to;
    tn_object ignore; // Its bodies are not hit.
} tn_ray;

typedef struct tn_hit {
    tn_object object;
    tn_vec3 point, normal;
    float distance;
} tn_hit;

// Finds the first body on the ray. False if there is none.
bool tn_cast_ray(tn_world *world, tn_ray ray, tn_hit *hit);

// A hash of each body's place, velocities and sleep. 0 for a world that never had a body.
uint64_t tn_physics_hash(const tn_world *world);
