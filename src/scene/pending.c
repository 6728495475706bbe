#include "scene/pending.h"

#include "world/transform.h"

tn_pending tn_pending_of(const tn_world *world, tn_object object)
{
    const tn_place *place = tn_rows_find(&world->places, object.index);
    const tn_bearing *bearing = tn_rows_find(&world->bearings, object.index);
    tn_stance stance = bearing ? bearing->pending : TN_UPRIGHT;
    return (tn_pending){place ? place->pending : (tn_vec3){0, 0, 0}, stance.scale,
                        tn_pending_velocity(world, object),
                        tn_pending_angular_velocity(world, object), stance.rotation};
}
