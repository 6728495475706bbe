// Objects: their life, names, hierarchy and transforms.
//
// A function that reads gives a neutral value for a stale object. One that writes reports an
// error and returns false.
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

#define TN_MAX_DEPTH 128

typedef struct tn_object_def {
    const char *name; // Optional. Unique among siblings, and without '.', '/' or ':'.
    const char *tags; // Words between spaces.
    tn_object parent;
    tn_vec3 position;
    tn_quat rotation;
    tn_vec3 scale;
    bool enabled;
    tn_location at; // For messages.
    uint64_t key;   // Tells which declaration it came from, so that a reload finds it. 0: none.
} tn_object_def;

// Enabled, at the origin, unturned and of scale 1. All zeros would be disabled, and of no size.
tn_object_def tn_default_object_def(void);

// Makes an object with no components; `def` may be NULL. The handle works at once, and the object
// comes to life at the next safe point. Returns the null handle on failure.
tn_object tn_create(tn_world *world, const tn_object_def *def);
// Makes `count` objects, each with one component of each of `types`. `values` may be NULL, and so
// may each of its entries; otherwise an entry is an array of `count` initial values for that type.
// The handles go to `objects` unless that is NULL. On failure nothing is made.
bool tn_create_many(tn_world *world, int count, const tn_type *const *types, int type_count,
                    const void *const *values, tn_object *objects);
// Destroys the object and its descendants at the next safe point. Twice is harmless: for an object
// that is already gone it returns false, with no error.
bool tn_destroy(tn_world *world, tn_object object);
// True from creation until the safe point that destroys it.
bool tn_exists(const tn_world *world, tn_object object);
// How many exist.
uint32_t tn_object_count(const tn_world *world);

// The text holds until the next safe point. "" when there is none.
const char *tn_name(const tn_world *world, tn_object object);
const char *tn_tags(const tn_world *world, tn_object object);
// True if it is one of those words, exactly.
bool tn_has_tag(const tn_world *world, tn_object object, const char *tag);
// The objects that have the tag, in the order of their indices. The world owns an array for each
// tag. It holds until that tag is asked for again after any tagged object came or went, or after a
// restore. Only then are the objects looked for again.
const tn_object *tn_tagged(tn_world *world, const char *tag, int *count);
// The `at` of its definition.
tn_location tn_object_location(const tn_world *world, tn_object object);
// Finds "name" or "cart/wheel" among the children of `from`, then its siblings, then outward.
// With a null `from` it looks among the objects that have no parent.
tn_object tn_find(const tn_world *world, tn_object from, const char *path);
// The child of that name alone. A null `parent` means the objects that have no parent.
tn_object tn_find_child(const tn_world *world, tn_object parent, const char *name);

// A disabled object stops its components and its descendants from the next safe point.
bool tn_set_object_enabled(tn_world *world, tn_object object, bool enabled);
// False also when an ancestor is disabled.
bool tn_object_enabled(const tn_world *world, tn_object object);

// Children are in the order added. Objects with no parent are the children of the null object, in
// the order of their indices.
tn_object tn_parent(const tn_world *world, tn_object object);
tn_object tn_first_child(const tn_world *world, tn_object parent);
tn_object tn_next_sibling(const tn_world *world, tn_object object);

typedef enum tn_keep { TN_KEEP_LOCAL, TN_KEEP_WORLD } tn_keep;
// Moves the object under `parent`, or to the top for null, at the next safe point. A cycle, a
// clash of names or a required need that would go unmet is an error there, and nothing changes.
bool tn_set_parent(tn_world *world, tn_object object, tn_object parent, tn_keep keep);

// The committed values, relative to the parent. Angular velocity is in degrees a second.
// Velocities move nothing by themselves: whatever moves the object reports them.
tn_vec3 tn_position(const tn_world *world, tn_object object);
tn_quat tn_rotation(const tn_world *world, tn_object object);
tn_vec3 tn_scale(const tn_world *world, tn_object object);
tn_vec3 tn_velocity(const tn_world *world, tn_object object);
tn_vec3 tn_angular_velocity(const tn_world *world, tn_object object);
tn_affine tn_world_transform(const tn_world *world, tn_object object);
tn_vec3 tn_world_position(const tn_world *world, tn_object object);
// The world transform between the commit before last (0) and the last (1), for drawing.
tn_affine tn_interpolated(const tn_world *world, tn_object object, float alpha);
// True if the last commit changed the world transform.
bool tn_moved(const tn_world *world, tn_object object);

// These write pending values, which the next commit makes visible. Before an object's first safe
// point they write the committed values too. A number that is not finite is an error.
bool tn_set_position(tn_world *world, tn_object object, tn_vec3 position);
bool tn_set_rotation(tn_world *world, tn_object object, tn_quat rotation);
bool tn_set_scale(tn_world *world, tn_object object, tn_vec3 scale);
bool tn_set_velocity(tn_world *world, tn_object object, tn_vec3 velocity);
bool tn_set_angular_velocity(tn_world *world, tn_object object, tn_vec3 velocity);
// These add to the pending value, so that several components can move one object.
bool tn_translate(tn_world *world, tn_object object, tn_vec3 offset);
bool tn_rotate(tn_world *world, tn_object object, tn_quat rotation);
// Sets a position that drawing jumps to, with no interpolation.
bool tn_teleport(tn_world *world, tn_object object, tn_vec3 position);
// Sets the position and rotation that put the object there in the world, given where its
// ancestors' pending values put them.
bool tn_set_world_pose(tn_world *world, tn_object object, tn_vec3 position, tn_quat rotation);

// For code that simulates objects, and must hear what others did to them in this tick.
enum {
    TN_WROTE_TRANSFORM = 1,
    TN_WROTE_VELOCITY = 2,
    TN_WROTE_ANGULAR_VELOCITY = 4,
    TN_WROTE_TELEPORT = 8
};
// Calls `visit` for each object with pending values, in the order of their indices.
void tn_visit_pending(tn_world *world,
                      void (*visit)(void *context, tn_object object, uint32_t wrote),
                      void *context);
// What the next commit would give.
tn_affine tn_pending_world_transform(const tn_world *world, tn_object object);
tn_vec3 tn_pending_position(const tn_world *world, tn_object object);
tn_quat tn_pending_rotation(const tn_world *world, tn_object object);
tn_vec3 tn_pending_scale(const tn_world *world, tn_object object);
tn_vec3 tn_pending_velocity(const tn_world *world, tn_object object);
tn_vec3 tn_pending_angular_velocity(const tn_world *world, tn_object object);
// True if the last commit moved the object by a teleport, its own or an ancestor's.
bool tn_teleported(const tn_world *world, tn_object object);

TN_API_END
