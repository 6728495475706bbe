#include <tenon/components/physics.h>

static bool describe(tn_world *world, tn_ref ref, tn_shape *shape)
{
    const Collider *self = tn_deref(world, ref, Collider);
    if (!self)
        return false;
    *shape = (tn_shape){.kind = TN_IS_NULL(self->model.name) ? self->shape : TN_SHAPE_MODEL,
                        .size = self->size,
                        .rotation = self->rotation,
                        .offset = self->offset,
                        .model = self->model};
    return true;
}

static const Shape shape_functions = {describe};

TN_COMPONENT(Collider, "The shape that its object collides with, in place of the Visual's. It does nothing without Physics or DynamicPhysics.",
    TN_ENUM(shape, "box sphere capsule cylinder cone plane", "The solid, unless there is a model."),
    TN_FIELD(model, "A model to take the shape from.", .asset = "model"),
    TN_FIELD(size, "The box that the solid fills, such as 1 2 1 for a capsule. For a model, its scale.", .initial = 1, .uniform = true, .unit = "m"),
    TN_FIELD(offset, "Where its centre is on the object.", .unit = "m"),
    TN_FIELD(rotation, "How it is turned on the object.", .unit = "degrees"),
    TN_PROVIDES(Shape, &shape_functions));
