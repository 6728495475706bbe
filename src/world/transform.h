// Where objects are. One that was never placed or moved has no row, and is where its parent is.
#pragma once

#include "world/family.h"

typedef struct tn_pose {
    tn_quat rotation;
    tn_vec3 position, scale;
} tn_pose;

typedef struct tn_transform {
    tn_pose pending, committed;
    tn_affine world[2]; // The object's `flipped` bit picks the newer, so a commit copies neither.
} tn_transform;

typedef struct tn_motion {
    tn_vec3 pending[2], committed[2]; // Linear, then angular.
} tn_motion;

#define TN_POSE_IDENTITY ((tn_pose){{0, 0, 0, 1}, {0, 0, 0}, {1, 1, 1}})

static inline tn_affine tn_pose_affine(const tn_pose *pose)
{
    return tn_affine_compose(pose->position, pose->rotation, pose->scale);
}

static inline bool tn_same_placement(const tn_affine *a, const tn_affine *b)
{
    return tn_vec3_equal(a->origin, b->origin) && tn_vec3_equal(a->x, b->x) &&
           tn_vec3_equal(a->y, b->y) && tn_vec3_equal(a->z, b->z);
}

static inline int tn_newer(const tn_world *world, uint32_t index)
{
    return (tn_block_of(world, index)->flipped >> (index & 63)) & 1;
}

// The nearest object, from this one upward, that has a row. TN_NONE if there is none.
static inline uint32_t tn_anchor(const tn_world *world, uint32_t index)
{
    while (index != TN_NONE && !tn_rows_has(&world->transforms, index))
        index = tn_family_of(world, index).parent;
    return index;
}

// The committed world transform. `index` may be TN_NONE.
static inline const tn_affine *tn_placement(const tn_world *world, uint32_t index)
{
    static const tn_affine identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    if ((index = tn_anchor(world, index)) == TN_NONE)
        return &identity;
    return &((const tn_transform *)tn_rows_at(&world->transforms, index))
                ->world[tn_newer(world, index)];
}

static inline void tn_make_dirty(tn_world *world, uint32_t index)
{
    tn_object_block *block = tn_block_of(world, index);
    if (!block->dirty)
        tn_wake_block(world, &world->dirty_blocks, index >> 6);
    block->dirty |= tn_bit(index);
}

// The object's row, which is made if need be. NULL has been reported.
tn_transform *tn_transform_to_write(tn_world *world, uint32_t index);
// True if the definition leaves the object where its parent is.
bool tn_is_unplaced(const tn_object_def *def);
// For a new object. False has been reported.
bool tn_check_pose(tn_diagnostics *diagnostics, const tn_object_def *def);
bool tn_place_new(tn_world *world, uint32_t index, const tn_object_def *def);
// After an object that has a row got a new parent.
void tn_rehang_transform(tn_world *world, uint32_t index, uint32_t old_parent, tn_keep keep);

// Makes the pending values the committed ones, and finds what moved.
void tn_commit_transforms(tn_world *world);
void tn_commit_motions(tn_world *world);
