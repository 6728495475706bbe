#include <tenon/components/physics.h>

#include <string.h>

static bool describe(tn_world *world, tn_ref ref, tn_shape *shape)
{
    const Collider *self = tn_deref(world, ref, Collider);
    if (!self)
        return false;
    *shape = (tn_shape){.kind = TN_IS_NULL(self->model.name) ? self->shape : TN_SHAPE_MODEL,
                        .size = self->size,
                        .rotation = self->rotation,
                        .offset = self->offset,
                        .model = self->model,
                        .layers = self->layer,
                        .ignores = self->ignores,
                        .sensor = self->sensor};
    return true;
}

static const Shape shape_functions = {describe};

static void set_sensing(Collider *self, const tn_tick *tick, bool sensing)
{
    tn_body_destroy(tick->world, self->body);
    self->body = (tn_body){0};
    self->sensing = sensing;
    tn_refresh_shapes(tick->world, tick->object);
    if (!sensing)
        return;
    tn_body_def def = tn_default_body_def();
    def.owner = def.source = tick->self;
    def.sensor = true;
    self->body = tn_body_create(tick->world, &def);
}

static bool has_shape_user(const tn_world *world, tn_object object)
{
    tn_ref refs[TN_MAX_COMPONENTS];
    int count = tn_list_components(world, object, NULL, refs, TN_MAX_COMPONENTS);
    for (int i = 0; i < count; i++) {
        const tn_type_info *info = tn_component_type(world, refs[i]);
        for (int k = 0; k < info->need_count; k++)
            if (strcmp(info->needs[k].target, "Shape") == 0)
                return true;
    }
    return false;
}

// Code may add the body later, so only a Collider that a file declared is warned of.
static void attach(Collider *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    if (self->sensor || tn_world_is_restoring(world) || has_shape_user(world, tick->object))
        return;
    tn_location at = tn_component_location(world, tick->self);
    if (at.file)
        tn_warning(tn_world_diagnostics(world), at, "unused",
                   "this Collider does nothing; add Physics or DynamicPhysics to its object, or "
                   "for the event 'entered', write sensor=\"true\"");
}

// A restore brings back the body that it had, even if an edit is about to end it.
static void enable(Collider *self, const tn_tick *tick)
{
    set_sensing(self, tick, tn_world_is_restoring(tick->world) ? self->sensing : self->sensor);
}

static void disable(Collider *self, const tn_tick *tick)
{
    set_sensing(self, tick, false);
}

static void changed(Collider *self, const tn_tick *tick)
{
    if (self->sensor != self->sensing && !tn_world_is_restoring(tick->world) &&
        tn_enabled(tick->world, tick->self))
        set_sensing(self, tick, self->sensor);
}

static void moved(Collider *run, int count, const tn_tick *tick)
{
    for (int i = 0; i < count; i++)
        if (!TN_IS_NULL(run[i].body))
            tn_body_follow(tick->world, run[i].body);
}

TN_COMPONENT(Collider, "The shape that its object collides with, in place of the Visual's. Several make one compound shape. Unless it is a sensor, it does nothing without Physics or DynamicPhysics.",
    TN_ENUM(shape, "box sphere capsule cylinder cone plane", "The solid, unless there is a model."),
    TN_FIELD(model, "A model to take the shape from.", .asset = "model"),
    TN_FIELD(size, "The box that the solid fills, such as 1 2 1 for a capsule. For a model, its scale.", .initial = 1, .uniform = true, .unit = "m"),
    TN_FIELD(offset, "Where its centre is on the object.", .unit = "m"),
    TN_FIELD(rotation, "How it is turned on the object.", .unit = "degrees"),
    TN_FLAGS(layer, TN_LAYER_NAMES, "The layers that it is on.", .initial = TN_LAYER_DEFAULT),
    TN_FLAGS(ignores, TN_LAYER_NAMES, "It passes through whatever is on these layers."),
    TN_FIELD(sensor, "It stops nothing, and only tells when a moving body enters or leaves it."),
    TN_FIELD(sensing, "It is working as a sensor.", .storage = TN_RUNTIME),
    TN_EVENT(entered, "A body came into the sensor."),
    TN_EVENT(left, "A body left the sensor, or went while inside it."),
    TN_PROVIDES(Shape, &shape_functions),
    TN_ATTACH(attach),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_MOVED(moved),
    TN_CHANGED(changed));
