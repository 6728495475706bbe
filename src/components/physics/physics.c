#include "components/physics/surface.h"

#include <tenon/components/physics.h>

static tn_body_def body_def(const Physics *self, const tn_tick *tick)
{
    tn_body_def def = tn_default_body_def();
    def.owner = tick->self;
    def.source = self->shape;
    def.compound = true;
    def.triangle_accurate = self->triangle_accurate;
    def.friction = self->friction;
    def.restitution = self->restitution;
    return def;
}

static void enable(Physics *self, const tn_tick *tick)
{
    tn_body_def def = body_def(self, tick);
    self->body = tn_body_create(tick->world, &def);
}

static void disable(Physics *self, const tn_tick *tick)
{
    tn_body_destroy(tick->world, self->body);
}

static void moved(Physics *run, int count, const tn_tick *tick)
{
    for (int i = 0; i < count; i++)
        tn_body_follow(tick->world, run[i].body);
}

static void changed(Physics *self, const tn_tick *tick)
{
    tn_body_def def = body_def(self, tick);
    tn_body_change(tick->world, self->body, &def);
}

TN_COMPONENT(Physics, "Makes its object solid, in the shape of its Collider or Visual. Nothing pushes it, but if the object moves it pushes and carries other bodies.",
    TN_FIELD(triangle_accurate, "Collide with a model's own triangles, not with a hull wrapped round it."),
    SURFACE_FIELDS,
    TN_NEEDS(shape, Shape, .several = true),
    CONTACT_EVENTS,
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_MOVED(moved),
    TN_CHANGED(changed));
