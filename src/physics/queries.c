// Asking what is where: rays, shapes, and the ground under a walker.
#include "physics/simulation.h"

#include "base/report.h"

#include <stdlib.h>

// How far below a body its ground may be, so that small bumps do not count as flight.
#define GROUND_REACH 0.06f

typedef struct query {
    tn_simulation *simulation;
    tn_ray ray;
    tn_jolt_shape *shape;
    tn_array(tn_object) found;
    bool out_of_memory;
} query;

static tn_object object_of(const tn_simulation *simulation, uint32_t slot)
{
    return simulation->bodies.items[slot].def.owner.object;
}

static bool accepts(const void *context, uint32_t slot)
{
    const query *self = context;
    const tn_ray *ray = &self->ray;
    const tn_body_record *body = &self->simulation->bodies.items[slot];
    if ((body->company.layers & ray->ignore_layers) || (body->company.ignores & ray->layers) ||
        (body->def.sensor && !ray->sensors) ||
        (ray->fixed_only && (body->def.dynamic || body->rides)))
        return false;
    for (tn_object at = body->def.owner.object; !TN_IS_NULL(ray->ignore) && !TN_IS_NULL(at);
         at = tn_parent(self->simulation->world, at))
        if (tn_same_object(at, ray->ignore))
            return false;
    return true;
}

static bool check_shape(tn_world *world, const tn_shape *shape)
{
    if (!shape)
        return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "bad-argument",
                        "a query needs a shape");
    tn_vec3 size = shape->size;
    return (size.x > 0 && size.z > 0 && (size.y > 0 || shape->kind == TN_SHAPE_PLANE)) ||
           tn_error(tn_world_diagnostics(world), TN_NOWHERE, "bad-argument",
                    "a query's shape measures %g by %g by %g m, but each side must be above 0",
                    (double)size.x, (double)size.y, (double)size.z);
}

// False if there can be no hit.
static bool prepare(query *self, tn_world *world, const tn_shape *shape, tn_ray ray)
{
    if (!tn_is_near(ray.from) || !tn_is_near(ray.to)) {
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "bad-argument",
                 "a ray's ends must be within %g m of the origin", (double)TN_FARTHEST);
        return false;
    }
    tn_simulation *simulation = tn_world_find_subsystem(world, &tn_physics_subsystem);
    *self = (query){.simulation = simulation, .ray = ray};
    if (!simulation || tn_world_is_restoring(world))
        return false;
    if (!shape)
        return true;
    tn_description description = {0};
    uint32_t held = 0;
    if (tn_describe_shape(simulation, &(tn_body_def){0}, TN_AFFINE_IDENTITY, *shape, &description))
        held = tn_hold_shape(simulation, TN_NO_REF, &description);
    tn_array_free(simulation->allocator, &description.parts);
    tn_drop_shape(simulation, simulation->query_shape);
    simulation->query_shape = held;
    self->shape = simulation->shapes.items[held].shape;
    return held != 0;
}

static bool cast(tn_world *world, const tn_shape *shape, tn_ray ray, tn_hit *hit)
{
    query self = {0};
    tn_jolt_hit found;
    if (!prepare(&self, world, shape, ray) ||
        !tn_jolt_cast(self.simulation->jolt, self.shape, ray.from, ray.to,
                      (tn_jolt_filter){accepts, &self}, &found))
        return false;
    if (hit)
        *hit = (tn_hit){object_of(self.simulation, found.slot), found.point, found.normal,
                        found.fraction * tn_vec3_length(tn_vec3_sub(ray.to, ray.from)),
                        found.velocity};
    return true;
}

bool tn_cast_ray(tn_world *world, tn_ray ray, tn_hit *hit)
{
    return cast(world, NULL, ray, hit);
}

bool tn_cast_shape(tn_world *world, const tn_shape *shape, tn_ray ray, tn_hit *hit)
{
    return check_shape(world, shape) && cast(world, shape, ray, hit);
}

static void note(void *context, uint32_t slot)
{
    query *self = context;
    tn_object object = object_of(self->simulation, slot);
    if (!self->found.count || !tn_same_object(self->found.items[self->found.count - 1], object))
        self->out_of_memory |= !tn_array_push(self->simulation->allocator, &self->found, object);
}

static int by_index(const void *first, const void *second)
{
    const tn_object *a = first, *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

int tn_overlap(tn_world *world, const tn_shape *shape, tn_ray at, tn_object *objects, int capacity)
{
    query self = {0};
    if (!check_shape(world, shape) || !prepare(&self, world, shape, at))
        return 0;
    tn_jolt_overlap(self.simulation->jolt, self.shape, at.from, (tn_jolt_filter){accepts, &self},
                    note, &self);
    if (self.out_of_memory)
        tn_report_no_memory(tn_world_diagnostics(world));
    if (self.found.count > 1)
        qsort(self.found.items, self.found.count, sizeof(tn_object), by_index);
    int count = 0;
    tn_each (object, &self.found) {
        if (object != self.found.items && tn_same_object(*object, object[-1]))
            continue;
        if (objects && count < capacity)
            objects[count] = *object;
        count++;
    }
    tn_array_free(self.simulation->allocator, &self.found);
    return count;
}

bool tn_body_ground(tn_world *world, tn_body body, tn_ground *ground)
{
    tn_simulation *simulation;
    const tn_body_record *record = tn_find_body(world, body, &simulation);
    tn_ground found = {0};
    tn_jolt_hit hit;
    bool stands =
        record && record->jolt && record->def.dynamic &&
        tn_jolt_find_ground(simulation->jolt, record->jolt, GROUND_REACH, &hit, &found.slope);
    if (stands) {
        tn_vec3 spin = tn_jolt_read(simulation->bodies.items[hit.slot].jolt).spin;
        found = (tn_ground){object_of(simulation, hit.slot), hit.normal, hit.velocity, found.slope,
                            tn_vec3_scale(spin, tn_degrees(1))};
    }
    if (ground)
        *ground = found;
    return stands;
}

bool tn_body_find_step(tn_world *world, tn_body body, tn_vec3 way, float height, float *rise)
{
    tn_simulation *simulation;
    const tn_body_record *record = tn_find_body(world, body, &simulation);
    if (record && !(tn_is_near(way) && height >= 0 && height <= TN_FARTHEST))
        return tn_fail(world, record->def.owner, "a step's way or height is out of range");
    return record && record->jolt && record->def.dynamic &&
           tn_jolt_find_step(simulation->jolt, record->jolt, (tn_vec3){way.x, 0, way.z}, height,
                             rise ? rise : &(float){0});
}
