// Rigid bodies, and the interfaces through which components give them a shape or push them.
//
// Each world has its own simulation, which starts with its first body. Nothing here may be called
// in a parallel update. Vectors are in world space unless a comment says otherwise.
#pragma once

#include <tenon/component.h>

TN_API_BEGIN

// A service. Without one, a world uses the defaults.
typedef struct tn_physics_settings {
    tn_vec3 gravity;  // Read on every tick. The rest is read when a simulation starts.
    int max_bodies;   // Going past either limit is an error.
    int max_contacts; // Pairs of bodies that touch at one time.
} tn_physics_settings;

// 9.81 m/s² down, 250,000 bodies and 125,000 contacts.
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

// Two bodies collide unless one ignores a layer that the other is on.
enum {
    TN_LAYER_DEFAULT = 1,
    TN_LAYER_PLAYER = 2,
    TN_LAYER_ENEMY = 4,
    TN_LAYER_ITEM = 8,
    TN_LAYER_PROJECTILE = 16,
    TN_LAYER_VEHICLE = 32,
    TN_LAYER_DEBRIS = 64,
    TN_LAYER_CAMERA = 128, // A PlayerCamera passes through what ignores this.
    TN_LAYER_USER = 256,   // The first of a game's own eight.
};
// For TN_FLAGS.
#define TN_LAYER_NAMES                                            \
    "default player enemy item projectile vehicle debris camera " \
    "user1 user2 user3 user4 user5 user6 user7 user8"

// A solid in its object's space: sized, then rotated, then offset.
typedef struct tn_shape {
    tn_shape_kind kind;
    tn_vec3 size; // The centred box that it fills. For a model, the scale of each axis.
    tn_euler rotation;
    tn_vec3 offset;
    tn_asset model;
    uint32_t layers, ignores; // A body has those of all its shapes. No layers: the default one.
    bool sensor;              // It is no part of its object's solid body.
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
    tn_vec3 spin;     // Of the ground, in degrees a second.
} tn_ground;

// How a dynamic body moves, and how it answers to a torque.
typedef struct tn_body_motion {
    tn_vec3 center, velocity; // Of its mass.
    tn_vec3 spin;             // Degrees a second.
    tn_affine agility;        // Its inverse inertia: takes a torque to radians a second squared.
    bool asleep;
} tn_body_motion;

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
    // The rest may be NULL. They work as tn_body_ground and so on do.
    bool (*ground)(tn_world *world, tn_ref self, tn_ground *ground);
    void (*set_stance)(tn_world *world, tn_ref self, tn_stance stance);
    void (*set_max_slope)(tn_world *world, tn_ref self, float degrees);
    bool (*find_step)(tn_world *world, tn_ref self, tn_vec3 way, float height, float *rise);
    bool (*motion)(tn_world *world, tn_ref self, tn_body_motion *motion);
    void (*add_support)(tn_world *world, tn_ref self, tn_vec3 newtons, tn_vec3 point);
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
    // The object's other components that provide Shape join the source, while they are enabled.
    // Those that provide it as a fallback count only where there is no other.
    bool compound;
    // It stops nothing, and raises "entered" and "left" in place of those events. Not if dynamic.
    bool sensor;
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

// Fixed, with a friction of 0.5. Once dynamic, it weighs 1 kg and is continuous.
tn_body_def tn_default_body_def(void);

// A component makes its body in TN_ENABLE, calls tn_body_follow in TN_MOVED, and destroys it in
// TN_DISABLE. That also carries it through snapshots and saves. Errors are reported at its owner.
tn_body tn_body_create(tn_world *world, const tn_body_def *def);
// For a null or stale body, the functions below do nothing and give zero or false.
// Gives a body a new definition, with the same `owner`, `dynamic` and `sensor`. It keeps its
// motion.
bool tn_body_change(tn_world *world, tn_body body, const tn_body_def *def);
// Takes it out of the simulation at once.
void tn_body_destroy(tn_world *world, tn_body body);
// Brings the body to its object's place and scale, unless the body itself moved the object.
void tn_body_follow(tn_world *world, tn_body body);
// Has the object's bodies ask for their shapes again at the next commit. For a provider that comes
// or goes: a change mark has the same effect.
void tn_refresh_shapes(tn_world *world, tn_object object);

// For dynamic bodies. A number that is not finite is an error. The object's own velocities are the
// body's too: see tn_set_velocity.
tn_vec3 tn_body_velocity(tn_world *world, tn_body body);
void tn_body_add_force(tn_world *world, tn_body body, tn_vec3 newtons);
void tn_body_add_torque(tn_world *world, tn_body body, tn_vec3 newton_metres);
void tn_body_add_impulse(tn_world *world, tn_body body, tn_vec3 newton_seconds);
// A force at a point that, unlike the others, lets the body fall asleep and does not wake it.
void tn_body_add_support(tn_world *world, tn_body body, tn_vec3 newtons, tn_vec3 point);
// False, and all zeros, unless it is a dynamic body.
bool tn_body_get_motion(tn_world *world, tn_body body, tn_body_motion *motion);

// For bodies that walk. Up is +Y, whatever the gravity.
void tn_body_set_stance(tn_world *world, tn_body body, tn_stance stance);
// The steepest surface that counts as ground: from 0 to 75 degrees, and 50 at first.
void tn_body_set_max_slope(tn_world *world, tn_body body, float degrees);
// True if the body rests on ground. `slope` is set either way.
bool tn_body_ground(tn_world *world, tn_body body, tn_ground *ground);
// Looks for ground within `height` above or below the body's feet, were it moved along the level
// vector `way`. `rise` is how far it must go up to stand there. False if there is none, or if it is
// only more of the surface that the body is on.
bool tn_body_find_step(tn_world *world, tn_body body, tn_vec3 way, float height, float *rise);

typedef struct tn_ray {
    tn_vec3 from, to;
    tn_object ignore;       // Its bodies are not hit, nor those of its descendants.
    uint32_t ignore_layers; // Nor are bodies on any of these layers,
    uint32_t layers;        // or bodies that ignore any of these.
    bool sensors;           // Sensors are hit too.
    bool fixed_only;        // Dynamic bodies and what rides on them are not.
} tn_ray;

typedef struct tn_hit {
    tn_object object;
    tn_vec3 point, normal;
    float distance;   // From the start. 0 for what is already there.
    tn_vec3 velocity; // Of what was hit, at that point.
} tn_hit;

// Queries see bodies where the last step or commit left them. `hit` may be NULL.
// Finds the first body on the ray. False if there is none.
bool tn_cast_ray(tn_world *world, tn_ray ray, tn_hit *hit);
// The same for a shape that travels along the ray. A model counts as its convex hull.
bool tn_cast_shape(tn_world *world, const tn_shape *shape, tn_ray ray, tn_hit *hit);
// Finds the objects whose bodies overlap a shape at `at.from`. It writes the first `capacity`, in
// the order of their indices, and returns how many there are.
int tn_overlap(tn_world *world, const tn_shape *shape, tn_ray at, tn_object *objects, int capacity);

typedef struct tn_joint {
    uint32_t index, generation;
} tn_joint;

typedef enum tn_joint_kind {
    TN_JOINT_FIXED,
    TN_JOINT_HINGE, // Turns about the axis. Its position is in degrees, and its forces are torques.
    TN_JOINT_SLIDER, // Moves along the axis.
    TN_JOINT_BALL,   // Turns about the anchor. The axis strays by at most `max` degrees, unless 0.
    TN_JOINT_ROPE,   // Keeps the anchors from `min` to `max` apart. For a `max` of 0, as at first.
} tn_joint_kind;

// A joint takes hold when both objects have bodies, and its position is 0 as they stand then.
typedef struct tn_joint_def {
    tn_ref owner;    // It holds the dynamic body of this component's object,
    tn_object other; // to this object's body, or to the world for null.
    tn_joint_kind kind;
    tn_vec3 anchor, axis;           // In the space of the owner's object.
    tn_vec3 other_anchor;           // For a rope: in the space of `other`.
    float min, max;                 // For a hinge or a slider, min <= 0 <= max. Both 0: no limits.
    float motor_speed, motor_force; // The force is the most that it uses. 0: no motor.
    // A spring pulls a hinge or a slider to `rest` in place of the motor, and makes a rope stretch.
    float spring, damping, rest; // Swings a second, with 0 for none; a ratio; a position.
    float break_force; // Past this many newtons it lets go for good, and raises "broke". 0: never.
    bool collide;      // The two bodies still collide.
} tn_joint_def;

// A component makes its joint in TN_ENABLE and destroys it in TN_DISABLE. As with a body, errors
// are reported at its owner, and a null or stale one does nothing.
tn_joint tn_joint_create(tn_world *world, const tn_joint_def *def);
// Gives it a new definition with the same `owner`. With another kind, anchor, axis or `other`, it
// takes hold afresh.
bool tn_joint_change(tn_world *world, tn_joint joint, const tn_joint_def *def);
// Lets go at once.
void tn_joint_destroy(tn_world *world, tn_joint joint);
// A hinge's angle, a slider's travel or a rope's length. Otherwise 0.
float tn_joint_position(tn_world *world, tn_joint joint);

typedef enum tn_outline_kind {
    TN_OUTLINE_FIXED,
    TN_OUTLINE_AWAKE,
    TN_OUTLINE_ASLEEP,
    TN_OUTLINE_SENSOR,
    TN_OUTLINE_JOINT,
} tn_outline_kind;

typedef void tn_outline_line(void *context, tn_vec3 from, tn_vec3 to, tn_outline_kind kind);
// Calls `line`, before it returns, with lines that show the joints and the bodies' true shapes
// within `range` of `center`.
void tn_physics_outline(tn_world *world, tn_vec3 center, float range, tn_outline_line *line,
                        void *context);

TN_API_END
