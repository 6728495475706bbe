#include "world/transform.h"

#include "world/errors.h"

// Zero times a number is zero only if the number is finite.
static inline bool is_finite(tn_vec3 v)
{
    return !isnan(v.x * 0 * v.y * v.z);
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

// The world transform before the last commit.
static tn_affine former_placement(const tn_world *world, uint32_t index)
{
    if (!moved_smoothly(world, index))
        return tn_placement(world, index);
    bool turned = tn_block_of(world, index)->turned & tn_bit(index);
    uint32_t anchor = turned ? tn_anchor(world, &world->former_axes, index) : TN_NONE;
    return tn_affine_from(anchor == TN_NONE ? tn_axes_above(world, index)
                                            : tn_rows_at(&world->former_axes, anchor),
                          tn_place_above(world, index)->former);
}

static tn_axes axes_of(tn_affine affine)
{
    return (tn_axes){affine.x, affine.y, affine.z};
}

// False when out of memory.
static bool add_bearing(tn_world *world, uint32_t index, tn_stance stance, tn_axes axes,
                        tn_axes former)
{
    if (!tn_rows_open(world->allocator, &world->bearings, index >> 6, tn_bit(index)) ||
        !tn_rows_open(world->allocator, &world->axes, index >> 6, tn_bit(index)) ||
        !tn_rows_open(world->allocator, &world->former_axes, index >> 6, tn_bit(index)))
        return false;
    *(tn_bearing *)tn_rows_take(&world->bearings, index) = (tn_bearing){stance, stance};
    *(tn_axes *)tn_rows_take(&world->axes, index) = axes;
    *(tn_axes *)tn_rows_take(&world->former_axes, index) = former;
    return true;
}

// The new rows start as the object was without them.
__attribute__((noinline)) static bool add_rows(tn_world *world, uint32_t index, bool with_bearing)
{
    bool with_place = !tn_rows_has(&world->places, index);
    tn_lock(world);
    tn_affine now = tn_placement(world, index), before = former_placement(world, index);
    tn_place *place = with_place ? tn_rows_add(world->allocator, &world->places, index) : NULL;
    if (place)
        *place = (tn_place){.origin = now.origin, .former = before.origin};
    bool done = place || !with_place;
    if (done && with_bearing)
        done = add_bearing(world, index, TN_UPRIGHT, axes_of(now), axes_of(before));
    tn_unlock(world);
    return done || tn_out_of_memory(world);
}

bool tn_give_transform(tn_world *world, uint32_t index)
{
    return TN_LIKELY(tn_rows_has(&world->bearings, index)) || add_rows(world, index, true);
}

static inline tn_place *place_of(const tn_world *world, uint32_t index)
{
    return tn_rows_at(&world->places, index);
}

static inline tn_bearing *bearing_of(const tn_world *world, uint32_t index)
{
    return tn_rows_at(&world->bearings, index);
}

static tn_affine local_transform(const tn_world *world, uint32_t index, bool pending)
{
    const tn_place *place = place_of(world, index);
    const tn_bearing *bearing = tn_rows_find(&world->bearings, index);
    tn_stance stance = !bearing ? TN_UPRIGHT : pending ? bearing->pending : bearing->committed;
    return tn_affine_compose(pending ? place->pending : place->committed, stance.rotation,
                             stance.scale);
}

// The world transform worked out afresh, from the pending or the committed values.
static tn_affine work_out(const tn_world *world, uint32_t index, bool pending)
{
    if ((index = tn_anchor(world, &world->places, index)) == TN_NONE)
        return TN_AFFINE_IDENTITY;
    tn_affine local = local_transform(world, index, pending);
    uint32_t parent = tn_family_of(world, index).parent;
    return parent == TN_NONE ? local : tn_affine_mul(work_out(world, parent, pending), local);
}

// An object that has not come to life is placed at once, and so are its descendants.
__attribute__((noinline)) static bool place_at_once(tn_world *world, uint32_t root)
{
    place_of(world, root)->committed = place_of(world, root)->pending;
    if (tn_rows_has(&world->bearings, root))
        bearing_of(world, root)->committed = bearing_of(world, root)->pending;
    for (uint32_t index = root; index != TN_NONE; index = tn_next_in_tree(world, index, root)) {
        if (!tn_rows_has(&world->places, index))
            continue;
        tn_affine placement = local_transform(world, index, false);
        uint32_t parent = tn_family_of(world, index).parent;
        if (parent != TN_NONE)
            placement = tn_affine_mul(tn_placement(world, parent), placement);
        place_of(world, index)->origin = placement.origin;
        tn_axes *axes = tn_rows_find(&world->axes, index);
        if (axes)
            *axes = axes_of(placement);
    }
    return true;
}

TN_COLD static bool refuse(tn_world *world, tn_object object)
{
    if (!tn_is_alive(world, object))
        return tn_stale(world, "move an object");
    return tn_error(world->def.diagnostics, tn_object_location(world, object), "not-finite",
                    "cannot move %s: a number is not finite",
                    tn_object_phrase(tn_name(world, object)).text);
}

// For a write to the bearing.
static inline bool begin_write(tn_world *world, tn_object object, bool finite)
{
    if (!tn_is_alive(world, object) || TN_UNLIKELY(!finite))
        return refuse(world, object);
    return tn_give_transform(world, object.index);
}

static inline bool end_write(tn_world *world, uint32_t index, bool turning)
{
    tn_object_block *block = tn_block_of(world, index);
    if (TN_UNLIKELY(!(block->born & tn_bit(index))))
        return place_at_once(world, index);
    if (turning)
        block->turning |= tn_bit(index);
    tn_set_moving(world, index >> 6, tn_bit(index));
    return true;
}

__attribute__((noinline)) static bool set_position_slowly(tn_world *world, tn_object object,
                                                          float x, float y, float z)
{
    tn_vec3 position = {x, y, z};
    if (!tn_is_alive(world, object) || !is_finite(position))
        return refuse(world, object);
    if (!add_rows(world, object.index, false))
        return false;
    place_of(world, object.index)->pending = position;
    return end_write(world, object.index, false);
}

bool tn_set_position(tn_world *world, tn_object object, tn_vec3 position)
{
    uint32_t index = object.index;
    float x = position.x, y = position.y, z = position.z; // Keeps the struct off the stack.
    if (!tn_is_alive(world, object) ||
        TN_UNLIKELY(!isfinite(x + y + z) || !tn_rows_has(&world->places, index)))
        return set_position_slowly(world, object, x, y, z);
    place_of(world, index)->pending = (tn_vec3){x, y, z};
    return end_write(world, index, false);
}

bool tn_set_rotation(tn_world *world, tn_object object, tn_quat rotation)
{
    if (!begin_write(world, object, is_finite_rotation(rotation)))
        return false;
    bearing_of(world, object.index)->pending.rotation = unit(rotation);
    return end_write(world, object.index, true);
}

bool tn_set_scale(tn_world *world, tn_object object, tn_vec3 scale)
{
    if (!begin_write(world, object, is_finite(scale)))
        return false;
    bearing_of(world, object.index)->pending.scale = scale;
    return end_write(world, object.index, true);
}

bool tn_translate(tn_world *world, tn_object object, tn_vec3 offset)
{
    const tn_place *place =
        tn_is_alive(world, object) ? tn_rows_find(&world->places, object.index) : NULL;
    return tn_set_position(world, object, place ? tn_vec3_add(place->pending, offset) : offset);
}

bool tn_rotate(tn_world *world, tn_object object, tn_quat rotation)
{
    if (!begin_write(world, object, is_finite_rotation(rotation)))
        return false;
    tn_quat *pending = &bearing_of(world, object.index)->pending.rotation;
    *pending = unit(tn_quat_mul(unit(rotation), *pending));
    return end_write(world, object.index, true);
}

bool tn_teleport(tn_world *world, tn_object object, tn_vec3 position)
{
    if (!tn_set_position(world, object, position))
        return false;
    tn_object_block *block = tn_block_of(world, object.index);
    block->jumping |= block->moving & tn_bit(object.index);
    return true;
}

bool tn_set_world_pose(tn_world *world, tn_object object, tn_vec3 position, tn_quat rotation)
{
    if (tn_is_alive(world, object) &&
        (tn_block_of(world, object.index)->child & tn_bit(object.index))) {
        tn_affine above = work_out(world, tn_family_of(world, object.index).parent, true);
        position = tn_affine_point(tn_affine_inverse(above), position);
        rotation = tn_quat_mul(tn_quat_inverse(tn_affine_rotation(above)), rotation);
    }
    if (!begin_write(world, object, is_finite(position) && is_finite_rotation(rotation)))
        return false;
    place_of(world, object.index)->pending = position;
    bearing_of(world, object.index)->pending.rotation = unit(rotation);
    return end_write(world, object.index, true);
}

bool tn_check_pose(tn_diagnostics *diagnostics, const tn_object_def *def)
{
    return (is_finite(def->position) && is_finite_rotation(def->rotation) &&
            is_finite(def->scale)) ||
           tn_error(diagnostics, def->at, "not-finite", "cannot place %s: a number is not finite",
                    tn_object_phrase(def->name).text);
}

static bool is_upright(const tn_object_def *def)
{
    tn_vec3 axis = {def->rotation.x, def->rotation.y, def->rotation.z};
    return tn_vec3_equal(axis, (tn_vec3){0, 0, 0}) && tn_vec3_equal(def->scale, (tn_vec3){1, 1, 1});
}

bool tn_is_unplaced(const tn_object_def *def)
{
    return tn_vec3_equal(def->position, (tn_vec3){0, 0, 0}) && is_upright(def);
}

bool tn_place_new(tn_world *world, uint32_t index, const tn_object_def *def)
{
    if (tn_is_unplaced(def))
        return true;
    tn_place *place = tn_rows_add(world->allocator, &world->places, index);
    if (!place)
        return tn_out_of_memory(world);
    *place =
        (tn_place){.pending = def->position, .committed = def->position, .origin = def->position};
    if (!is_upright(def) && !add_bearing(world, index, (tn_stance){unit(def->rotation), def->scale},
                                         (tn_axes){0}, (tn_axes){0}))
        return tn_out_of_memory(world);
    return (is_upright(def) && TN_IS_NULL(def->parent)) || place_at_once(world, index);
}

static void convert(tn_affine conversion, tn_vec3 *position, tn_stance *stance)
{
    tn_affine local =
        tn_affine_mul(conversion, tn_affine_compose(*position, stance->rotation, stance->scale));
    *position = local.origin;
    *stance = (tn_stance){tn_affine_rotation(local), tn_affine_scale(local)};
}

void tn_rehang_transform(tn_world *world, uint32_t index, uint32_t old_parent, tn_keep keep)
{
    if (keep == TN_KEEP_WORLD) {
        tn_affine before = work_out(world, old_parent, false),
                  after = work_out(world, tn_family_of(world, index).parent, false);
        tn_affine conversion = tn_affine_mul(tn_affine_inverse(after), before),
                  cached = tn_placement(world, old_parent);
        convert(conversion, &place_of(world, index)->committed,
                &bearing_of(world, index)->committed);
        convert(conversion, &place_of(world, index)->pending, &bearing_of(world, index)->pending);
        // Its world transform is still right, unless an old ancestor got a new parent too.
        tn_axes axes = axes_of(before), cached_axes = axes_of(cached);
        if (tn_vec3_equal(before.origin, cached.origin) && tn_same_axes(&axes, &cached_axes))
            return;
    }
    tn_set_moving(world, index >> 6, tn_bit(index));
    tn_block_of(world, index)->turning |= tn_bit(index);
    tn_block_of(world, index)->jumping |= tn_bit(index);
}

static uint32_t index_or_none(const tn_world *world, tn_object object)
{
    return tn_is_alive(world, object) ? object.index : TN_NONE;
}

static bool has_row(const tn_world *world, const tn_rows *rows, tn_object object)
{
    return tn_is_alive(world, object) && tn_rows_has(rows, object.index);
}

tn_vec3 tn_position(const tn_world *world, tn_object object)
{
    return world && has_row(world, &world->places, object)
               ? place_of(world, object.index)->committed
               : (tn_vec3){0, 0, 0};
}

tn_quat tn_rotation(const tn_world *world, tn_object object)
{
    return world && has_row(world, &world->bearings, object)
               ? bearing_of(world, object.index)->committed.rotation
               : TN_QUAT_IDENTITY;
}

tn_vec3 tn_scale(const tn_world *world, tn_object object)
{
    return world && has_row(world, &world->bearings, object)
               ? bearing_of(world, object.index)->committed.scale
               : (tn_vec3){1, 1, 1};
}

tn_vec3 tn_pending_position(const tn_world *world, tn_object object)
{
    return world && has_row(world, &world->places, object) ? place_of(world, object.index)->pending
                                                           : (tn_vec3){0, 0, 0};
}

tn_quat tn_pending_rotation(const tn_world *world, tn_object object)
{
    return world && has_row(world, &world->bearings, object)
               ? bearing_of(world, object.index)->pending.rotation
               : TN_QUAT_IDENTITY;
}

tn_vec3 tn_pending_scale(const tn_world *world, tn_object object)
{
    return world && has_row(world, &world->bearings, object)
               ? bearing_of(world, object.index)->pending.scale
               : (tn_vec3){1, 1, 1};
}

tn_affine tn_world_transform(const tn_world *world, tn_object object)
{
    return world ? tn_placement(world, index_or_none(world, object)) : TN_AFFINE_IDENTITY;
}

tn_vec3 tn_world_position(const tn_world *world, tn_object object)
{
    return tn_world_transform(world, object).origin;
}

tn_affine tn_pending_world_transform(const tn_world *world, tn_object object)
{
    return world ? work_out(world, index_or_none(world, object), true) : TN_AFFINE_IDENTITY;
}

// Blends the length apart from the direction, so that a turning object does not shrink.
static tn_vec3 blend_axis(tn_vec3 from, tn_vec3 to, float alpha)
{
    float length = tn_lerp(tn_vec3_length(from), tn_vec3_length(to), alpha);
    return tn_vec3_scale(tn_vec3_normalize(tn_vec3_lerp(from, to, alpha)), length);
}

tn_affine tn_interpolated(const tn_world *world, tn_object object, float alpha)
{
    uint32_t index = index_or_none(world, object);
    tn_affine to = tn_world_transform(world, object);
    if (index == TN_NONE || !(alpha < 1) || !moved_smoothly(world, index))
        return to;
    tn_affine from = former_placement(world, index);
    to.origin = tn_vec3_lerp(from.origin, to.origin, alpha);
    if (!(tn_block_of(world, index)->turned & tn_bit(index)))
        return to;
    return (tn_affine){blend_axis(from.x, to.x, alpha), blend_axis(from.y, to.y, alpha),
                       blend_axis(from.z, to.z, alpha), to.origin};
}

bool tn_moved(const tn_world *world, tn_object object)
{
    return tn_is_alive(world, object) &&
           (tn_block_of(world, object.index)->moved & tn_bit(object.index));
}

bool tn_teleported(const tn_world *world, tn_object object)
{
    return tn_moved(world, object) && !moved_smoothly(world, object.index);
}
