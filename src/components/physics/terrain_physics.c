#include "components/physics/surface.h"

#include <tenon/components/physics.h>

static tn_body_def body_def(const TerrainPhysics *self, const tn_tick *tick)
{
    tn_body_def def = tn_default_body_def();
    def.owner = tick->self;
    def.source = self->terrain;
    def.friction = self->friction;
    def.restitution = self->restitution;
    return def;
}

static void enable(TerrainPhysics *self, const tn_tick *tick)
{
    tn_body_def def = body_def(self, tick);
    self->body = tn_body_create(tick->world, &def);
}

static void disable(TerrainPhysics *self, const tn_tick *tick)
{
    tn_body_destroy(tick->world, self->body);
}

static void moved(TerrainPhysics *run, int count, const tn_tick *tick)
{
    for (int i = 0; i < count; i++)
        tn_body_follow(tick->world, run[i].body);
}

static void changed(TerrainPhysics *self, const tn_tick *tick)
{
    tn_body_def def = body_def(self, tick);
    tn_body_change(tick->world, self->body, &def);
}

TN_COMPONENT(TerrainPhysics, "Makes its object's Terrain solid.",
    SURFACE_FIELDS,
    TN_NEEDS(terrain, HeightField),
    CONTACT_EVENTS,
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_MOVED(moved),
    TN_CHANGED(changed));
