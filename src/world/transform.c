#include "world/transform.h"

#include "world/errors.h"

// Zero times a number is zero only if the number is finite.
static inline bool is_finite(tn_vec3 v)
{
    return v.x * 0 + v.y * 0 + v.z * 0 == 0;
}

static inline bool is_finite_rotation(tn_quat q)
{
    return is_finite((tn_vec3){q.x, q.y, q.z}) && q.w * 0 == 0;
}

// Keeps the very bits of a rotation that is already of unit length.
static inline tn_quat unit(tn_quat q)
{
    return fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-6f ? q
                                                                            : tn_quat_normalize(q);
}

static bool moved_smoothly(const tn_world *world, uint32_t index)
{
    const tn_object_block *block = tn_block_of(world, index);
    return block->moved & ~block->jumped & tn_bit(index);
}

// The world transform before the last commit, of an object that has a row.
static const tn_affine *former_placement(const tn_world *world, uint32_t index)
{
    const tn_transform *transform = tn_rows_at(&world->transforms, index);
    return &transform->world[tn_newer(world, index) ^ moved_smoothly(world, index)];
}

__attribute__((noinline)) static tn_transform *add_transform(tn_world *world, uint32_t index)
{
    tn_lock(world);
    uint32_t anchor = tn_anchor(world, index);
    tn_transform *transform = tn_rows_add(world->allocator, &world->transforms, index);
    if (transform) {
        int newer = tn_newer(world, index);
        transform->pending = transform->committed = TN_POSE_IDENTITY;
        transform->world[newer] = *tn_placement(world, anchor);
        transform->world[!newer] =
            anchor == TN_NONE ? TN_AFFINE_IDENTITY : *former_placement(world, anchor);
    }
    tn_unlock(world);
    return transform ? transform : (tn_out_of_memory(world), NULL);
}

tn_transform *tn_transform_to_write(tn_world *world, uint32_t index)
{
    return TN_LIKELY(tn_rows_has(&world->transforms, index)) ? tn_rows_at(&world->transforms, index)
                                                             : add_transform(world, index);
}

// An object that has not come to life is placed at once, and so are its descendants.
__attribute__((noinline)) static void place_at_once(tn_world *world, uint32_t root)
{
    for (uint32_t index = root; index != TN_NONE; index = tn_next_in_tree(world, index, root)) {
        tn_transform *transform = tn_rows_find(&world->transforms, index);
        if (!transform)
            continue;
        if (index == root)
            transform->committed = transform->pending;
        tn_affine placement = tn_pose_affine(&transform->committed);
        uint32_t parent = tn_family_of(world, index).parent;
        if (parent != TN_NONE)
            placement = tn_affine_mul(*tn_placement(world, parent), placement);
        transform->world[0] = transform->world[1] = placement;
    }
}

TN_COLD static tn_pose *refuse(tn_world *world, tn_object object)
{
    if (!tn_record_of(world, object))
        tn_stale(world, "move an object");
    else
        tn_error(world->def.diagnostics, tn_object_location(world, object), "not-finite",
                 "cannot move %s: a number is not finite",
                 tn_object_phrase(tn_name(world, object)).text);
    return NULL;
}

static inline tn_pose *begin_write(tn_world *world, tn_object object, bool finite)
{
    if (TN_UNLIKELY(!tn_record_of(world, object) || !finite))
        return refuse(world, object);
    tn_transform *transform = tn_transform_to_write(world, object.index);
    return transform ? &transform->pending : NULL;
}

static inline bool end_write(tn_world *world, uint32_t index)
{
    if (TN_UNLIKELY(tn_block_of(world, index)->fresh & tn_bit(index)))
        place_at_once(world, index);
    else
        tn_make_dirty(world, index);
    return true;
}

bool tn_set_position(tn_world *world, tn_object object, tn_vec3 position)
{
    tn_pose *pose = begin_write(world, object, is_finite(position));
    if (!pose)
        return false;
    pose->position = position;
    return end_write(world, object.index);
}

bool tn_set_rotation(tn_world *world, tn_object object, tn_quat rotation)
{
    tn_pose *pose = begin_write(world, object, is_finite_rotation(rotation));
    if (!pose)
        return false;
    pose->rotation = unit(rotation);
    return end_write(world, object.index);
}

bool tn_set_scale(tn_world *world, tn_object object, tn_vec3 scale)
{
    tn_pose *pose = begin_write(world, object, is_finite(scale));
    if (!pose)
        return false;
    pose->scale = scale;
    return end_write(world, object.index);
}

bool tn_translate(tn_world *world, tn_object object, tn_vec3 offset)
{
    tn_pose *pose = begin_write(world, object, is_finite(offset));
    if (!pose)
        return false;
    tn_vec3 position = tn_vec3_add(pose->position, offset);
    if (!is_finite(position))
        return refuse(world, object);
    pose->position = position;
    return end_write(world, object.index);
}

bool tn_rotate(tn_world *world, tn_object object, tn_quat rotation)
{
    tn_pose *pose = begin_write(world, object, is_finite_rotation(rotation));
    if (!pose)
        return false;
    pose->rotation = unit(tn_quat_mul(unit(rotation), pose->rotation));
    return end_write(world, object.index);
}

bool tn_teleport(tn_world *world, tn_object object, tn_vec3 position)
{
    if (!tn_set_position(world, object, position))
        return false;
    tn_object_block *block = tn_block_of(world, object.index);
    block->jumping |= block->dirty & tn_bit(object.index);
    return true;
}

static tn_affine pending_placement(const tn_world *world, uint32_t index)
{
    if ((index = tn_anchor(world, index)) == TN_NONE)
        return TN_AFFINE_IDENTITY;
    const tn_transform *transform = tn_rows_at(&world->transforms, index);
    tn_affine local = tn_pose_affine(&transform->pending);
    uint32_t parent = tn_family_of(world, index).parent;
    return parent == TN_NONE ? local : tn_affine_mul(pending_placement(world, parent), local);
}

bool tn_set_world_pose(tn_world *world, tn_object object, tn_vec3 position, tn_quat rotation)
{
    tn_pose *pose = begin_write(world, object, is_finite(position) && is_finite_rotation(rotation));
    if (!pose)
        return false;
    if (tn_block_of(world, object.index)->child & tn_bit(object.index)) {
        tn_affine above = pending_placement(world, tn_family_of(world, object.index).parent);
        position = tn_affine_point(tn_affine_inverse(above), position);
        rotation = tn_quat_mul(tn_quat_inverse(tn_affine_rotation(above)), rotation);
        if (!is_finite(position) || !is_finite_rotation(rotation))
            return refuse(world, object);
    }
    pose->position = position;
    pose->rotation = unit(rotation);
    return end_write(world, object.index);
}

bool tn_check_pose(tn_diagnostics *diagnostics, const tn_object_def *def)
{
    return (is_finite(def->position) && is_finite_rotation(def->rotation) &&
            is_finite(def->scale)) ||
           tn_error(diagnostics, def->at, "not-finite", "cannot place %s: a number is not finite",
                    tn_object_phrase(def->name).text);
}

bool tn_is_unplaced(const tn_object_def *def)
{
    tn_vec3 zero = {0, 0, 0}, axis = {def->rotation.x, def->rotation.y, def->rotation.z};
    return tn_vec3_equal(def->position, zero) && tn_vec3_equal(axis, zero) &&
           tn_vec3_equal(def->scale, (tn_vec3){1, 1, 1});
}

bool tn_place_new(tn_world *world, uint32_t index, const tn_object_def *def)
{
    if (tn_is_unplaced(def))
        return true;
    tn_transform *transform = tn_rows_add(world->allocator, &world->transforms, index);
    if (!transform)
        return tn_out_of_memory(world);
    transform->pending = (tn_pose){unit(def->rotation), def->position, def->scale};
    place_at_once(world, index);
    return true;
}

static void convert(tn_pose *pose, tn_affine conversion)
{
    tn_affine local = tn_affine_mul(conversion, tn_pose_affine(pose));
    *pose = (tn_pose){tn_affine_rotation(local), local.origin, tn_affine_scale(local)};
}

// As pending_placement, but from the committed values: a new parent counts before its commit.
static tn_affine committed_placement(const tn_world *world, uint32_t index)
{
    if ((index = tn_anchor(world, index)) == TN_NONE)
        return TN_AFFINE_IDENTITY;
    const tn_transform *transform = tn_rows_at(&world->transforms, index);
    return tn_affine_mul(committed_placement(world, tn_family_of(world, index).parent),
                         tn_pose_affine(&transform->committed));
}

void tn_rehang_transform(tn_world *world, uint32_t index, uint32_t old_parent, tn_keep keep)
{
    uint32_t parent = tn_family_of(world, index).parent;
    tn_affine before = committed_placement(world, old_parent),
              after = committed_placement(world, parent);
    if (keep == TN_KEEP_WORLD) {
        tn_transform *transform = tn_rows_at(&world->transforms, index);
        tn_affine conversion = tn_affine_mul(tn_affine_inverse(after), before);
        convert(&transform->committed, conversion);
        convert(&transform->pending, conversion);
        // Its cached placement is right only if its old ancestors' was.
        if (tn_same_placement(&before, tn_placement(world, old_parent)))
            return;
    }
    tn_make_dirty(world, index);
    tn_block_of(world, index)->jumping |= tn_bit(index);
}

static tn_pose committed_pose(const tn_world *world, tn_object object)
{
    const tn_transform *transform =
        tn_record_of(world, object) ? tn_rows_find(&world->transforms, object.index) : NULL;
    return transform ? transform->committed : TN_POSE_IDENTITY;
}

tn_vec3 tn_position(const tn_world *world, tn_object object)
{
    return committed_pose(world, object).position;
}

tn_quat tn_rotation(const tn_world *world, tn_object object)
{
    return committed_pose(world, object).rotation;
}

tn_vec3 tn_scale(const tn_world *world, tn_object object)
{
    return committed_pose(world, object).scale;
}

tn_affine tn_world_transform(const tn_world *world, tn_object object)
{
    return *tn_placement(world, tn_record_of(world, object) ? object.index : TN_NONE);
}

tn_vec3 tn_world_position(const tn_world *world, tn_object object)
{
    return tn_world_transform(world, object).origin;
}

tn_affine tn_pending_world_transform(const tn_world *world, tn_object object)
{
    return pending_placement(world, tn_record_of(world, object) ? object.index : TN_NONE);
}

// Blends the length apart from the direction, so that a turning object does not shrink.
static tn_vec3 blend_axis(tn_vec3 from, tn_vec3 to, float alpha)
{
    float length = tn_lerp(tn_vec3_length(from), tn_vec3_length(to), alpha);
    return tn_vec3_scale(tn_vec3_normalize(tn_vec3_lerp(from, to, alpha)), length);
}

tn_affine tn_interpolated(const tn_world *world, tn_object object, float alpha)
{
    uint32_t anchor = tn_record_of(world, object) ? tn_anchor(world, object.index) : TN_NONE;
    const tn_affine *to = tn_placement(world, anchor);
    if (anchor == TN_NONE || !(alpha < 1) || !moved_smoothly(world, anchor))
        return *to;
    const tn_affine *from = former_placement(world, anchor);
    return (tn_affine){blend_axis(from->x, to->x, alpha), blend_axis(from->y, to->y, alpha),
                       blend_axis(from->z, to->z, alpha),
                       tn_vec3_lerp(from->origin, to->origin, alpha)};
}

bool tn_moved(const tn_world *world, tn_object object)
{
    return tn_record_of(world, object) &&
           (tn_block_of(world, object.index)->moved & tn_bit(object.index));
}

bool tn_teleported(const tn_world *world, tn_object object)
{
    return tn_moved(world, object) && !moved_smoothly(world, object.index);
}
