// Where objects are. One that was never placed or moved has no rows, and is where its parent is.
//
// Position is stored apart from rotation and scale, which only an object that was rotated or scaled
// has. A move that turns nothing reads and writes a quarter of the bytes, and multiplies no
// matrices.
#pragma once

#include "world/family.h"

typedef struct tn_place {
    tn_vec3 pending, committed; // Relative to the parent.
    tn_vec3 origin;             // In the world.
    tn_vec3 former;             // Before the last commit, if that moved the object.
} tn_place;

typedef struct tn_stance {
    tn_quat rotation;
    tn_vec3 scale;
} tn_stance;

typedef struct tn_axes {
    tn_vec3 x, y, z;
} tn_axes;

// An object that has a bearing also has a row in the world's `axes`, and one in `former_axes` for
// what they were before the last commit, if that turned it. Drawing reads no more than it needs.
typedef struct tn_bearing {
    tn_stance pending, committed; // Relative to the parent.
} tn_bearing;

typedef struct tn_motion {
    tn_vec3 pending[2], committed[2]; // Linear, then angular.
} tn_motion;

#define TN_UPRIGHT ((tn_stance){{0, 0, 0, 1}, {1, 1, 1}})

static inline tn_affine tn_affine_from(const tn_axes *axes, tn_vec3 origin)
{
    return (tn_affine){axes->x, axes->y, axes->z, origin};
}

static inline bool tn_same_axes(const tn_axes *a, const tn_axes *b)
{
    return tn_vec3_equal(a->x, b->x) && tn_vec3_equal(a->y, b->y) && tn_vec3_equal(a->z, b->z);
}

// The nearest object, from this one upward, that has a row there. TN_NONE if there is none.
static inline uint32_t tn_anchor(const tn_world *world, const tn_rows *rows, uint32_t index)
{
    while (index != TN_NONE && TN_UNLIKELY(!tn_rows_has(rows, index)))
        index = tn_family_of(world, index).parent;
    return index;
}

// These give the committed world transform. `index` may be TN_NONE.
static inline const tn_axes *tn_axes_above(const tn_world *world, uint32_t index)
{
    static const tn_axes upright = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    index = tn_anchor(world, &world->axes, index);
    return index == TN_NONE ? &upright : tn_rows_at(&world->axes, index);
}

static inline const tn_place *tn_place_above(const tn_world *world, uint32_t index)
{
    static const tn_place origin;
    index = tn_anchor(world, &world->places, index);
    return index == TN_NONE ? &origin : tn_rows_at(&world->places, index);
}

static inline tn_affine tn_placement(const tn_world *world, uint32_t index)
{
    return tn_affine_from(tn_axes_above(world, index), tn_place_above(world, index)->origin);
}

static inline void tn_set_moving(tn_world *world, uint32_t block, uint64_t mask)
{
    uint64_t before = world->blocks.items[block].moving;
    world->blocks.items[block].moving = before | mask;
    if (TN_UNLIKELY(!before))
        tn_wake_block(world, &world->moving_blocks, block);
}

// Makes all of the object's rows. False has been reported.
bool tn_give_transform(tn_world *world, uint32_t index);
// True if the definition leaves the object where its parent is.
bool tn_is_unplaced(const tn_object_def *def);
// For a new object. False has been reported.
bool tn_check_pose(tn_diagnostics *diagnostics, const tn_object_def *def);
bool tn_place_new(tn_world *world, uint32_t index, const tn_object_def *def);
// After an object that has rows got a new parent.
void tn_rehang_transform(tn_world *world, uint32_t index, uint32_t old_parent, tn_keep keep);

// Makes the pending values the committed ones, and finds what moved.
void tn_commit_transforms(tn_world *world);
void tn_commit_motions(tn_world *world);
