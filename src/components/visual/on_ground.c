#include "components/visual/group.h"

// The slope is taken between points this far to each side, so that one small cell does not tip it.
#define FOOTING 0.5f

static float height_beside(tn_world *world, tn_vec3 point, float x, float z)
{
    tn_ground_height(world, tn_vec3_add(point, (tn_vec3){x, 0, z}), &point.y);
    return point.y;
}

static tn_vec3 normal_at(tn_world *world, tn_vec3 point)
{
    return tn_vec3_normalize((tn_vec3){
        height_beside(world, point, -FOOTING, 0) - height_beside(world, point, FOOTING, 0),
        2 * FOOTING,
        height_beside(world, point, 0, -FOOTING) - height_beside(world, point, 0, FOOTING)});
}

// The shortest turn from one direction to another.
static tn_quat turn_between(tn_vec3 from, tn_vec3 to)
{
    tn_vec3 axis = tn_vec3_cross(from, to);
    return tn_quat_normalize((tn_quat){axis.x, axis.y, axis.z, 1 + tn_vec3_dot(from, to)});
}

// False when there is no ground there.
static bool place(const OnGround *self, tn_world *world, tn_object object)
{
    tn_affine now = tn_pending_world_transform(world, object);
    tn_vec3 foot = now.origin;
    if (!tn_ground_height(world, foot, &foot.y))
        return false;
    tn_affine to_parent =
        tn_affine_inverse(tn_pending_world_transform(world, tn_parent(world, object)));
    tn_vec3 goal = {foot.x, foot.y + self->offset, foot.z};
    if (fabsf(goal.y - now.origin.y) > 1e-5f)
        tn_set_position(world, object, tn_affine_point(to_parent, goal));
    if (self->align == 0)
        return true;
    tn_vec3 up = tn_vec3_lerp((tn_vec3){0, 1, 0}, normal_at(world, foot), self->align);
    tn_quat turn = turn_between(tn_vec3_normalize(tn_affine_direction(to_parent, now.y)),
                                tn_vec3_normalize(tn_affine_direction(to_parent, up)));
    if (fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) > 1e-5f)
        tn_rotate(world, object, turn);
    return true;
}

static void attach(OnGround *self, const tn_tick *tick)
{
    if (!tn_world_is_restoring(tick->world) && !place(self, tick->world, tick->object))
        tn_warning(tn_world_diagnostics(tick->world),
                   tn_component_location(tick->world, tick->self), "no-ground",
                   "OnGround finds no Terrain over or under its object, and leaves it be");
}

static void update(OnGround *run, int count, const tn_tick *tick)
{
    for (int i = 0; i < count; i++) {
        if (run[i].follow)
            place(&run[i], tick->world, tn_tick_ref(tick, i).object);
    }
}

TN_COMPONENT(OnGround, "Stands its object on the highest Terrain over or under it when it is made, whatever its y.",
    TN_FIELD(offset, "How far above the ground the object's origin is.", .unit = "m"),
    TN_FIELD(align, "How far it tilts to the slope: 0 leaves its rotation alone, and 1 lays it flat on the ground.", .min = 0, .max = 1),
    TN_FIELD(follow, "It does so in every tick, for an object that moves and has no dynamic body."),
    TN_ATTACH(attach),
    TN_UPDATE(update, .order = 1000));
