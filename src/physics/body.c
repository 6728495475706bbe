// The life of a body, and pushing it.
#include "physics/simulation.h"

#include <string.h>

// How far below a body its ground may be, so that small bumps do not count as flight.
#define GROUND_REACH 0.06f

tn_body_def tn_default_body_def(void)
{
    return (tn_body_def){.friction = 0.5f,
                         .mass = 1,
                         .gravity_scale = 1,
                         .angular_damping = 0.1f,
                         .continuous = true};
}

tn_body_record *tn_find_body(const tn_world *world, tn_body body, tn_simulation **simulation)
{
    *simulation = tn_world_find_subsystem(world, &tn_physics_subsystem);
    if (!*simulation || body.index >= (*simulation)->bodies.count)
        return NULL;
    tn_body_record *record = &(*simulation)->bodies.items[body.index];
    return record->live && record->generation == body.generation ? record : NULL;
}

uint32_t tn_first_body(const tn_simulation *simulation, tn_object object)
{
    return object.index < simulation->first_body.count ? simulation->first_body.items[object.index]
                                                       : 0;
}

static bool check_def(tn_world *world, const tn_body_def *def)
{
    if (!def || !tn_component_type(world, def->owner))
        return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "bad-argument",
                        "a body needs a definition whose owner is a component");
    const struct {
        const char *name;
        float value, low, high;
    } ranges[] = {
        {"friction", def->friction, 0, 1000},
        {"restitution", def->restitution, 0, 1},
        {"mass", def->mass, 0.001f, 1e9f},
        {"gravity_scale", def->gravity_scale, -1000, 1000},
        {"damping", def->damping, 0, 1000},
        {"angular_damping", def->angular_damping, 0, 1000},
        {"plane", (float)def->plane, TN_PLANE_NONE, TN_PLANE_YZ},
        {"shape_count", (float)def->shape_count, 0, def->shapes ? 16e6f : 0},
    };
    for (size_t i = 0; i < TN_COUNT_OF(ranges); i++)
        if (!(ranges[i].value >= ranges[i].low && ranges[i].value <= ranges[i].high))
            return tn_fail(world, def->owner, "%s is %g, but must be from %g to %g", ranges[i].name,
                           (double)ranges[i].value, (double)ranges[i].low, (double)ranges[i].high);
    if (!TN_IS_NULL(def->source.object) && !tn_same_object(def->source.object, def->owner.object))
        return tn_fail(world, def->owner, "a body's source must be on its own object");
    if (def->dynamic && def->triangle_accurate)
        return tn_fail(world, def->owner, "a dynamic body cannot be triangle_accurate");
    return true;
}

static bool copy_def(tn_simulation *simulation, tn_body_record *body, const tn_body_def *def)
{
    size_t size = (size_t)def->shape_count * sizeof(tn_shape);
    tn_shape *shapes = size ? tn_alloc(simulation->allocator, size) : NULL;
    if (size && !shapes)
        return tn_fail(simulation->world, def->owner, "out of memory");
    if (size)
        memcpy(shapes, def->shapes, size);
    tn_free(simulation->allocator, body->shapes, (size_t)body->def.shape_count * sizeof(tn_shape));
    body->def = *def;
    body->def.shapes = body->shapes = shapes;
    return true;
}

static tn_jolt_traits traits_of(const tn_body_record *body)
{
    static const uint32_t planes[] = {
        [TN_PLANE_NONE] = TN_MOVE_X | TN_MOVE_Y | TN_MOVE_Z | TN_TURN_X | TN_TURN_Y | TN_TURN_Z,
        [TN_PLANE_XY] = TN_MOVE_X | TN_MOVE_Y | TN_TURN_Z,
        [TN_PLANE_XZ] = TN_MOVE_X | TN_MOVE_Z | TN_TURN_Y,
        [TN_PLANE_YZ] = TN_MOVE_Y | TN_MOVE_Z | TN_TURN_X,
    };
    const tn_body_def *def = &body->def;
    uint32_t freedoms = planes[def->plane];
    if (def->fixed_rotation || body->stance != TN_STANCE_FREE)
        freedoms &= TN_MOVE_X | TN_MOVE_Y | TN_MOVE_Z;
    return (tn_jolt_traits){def->friction, def->restitution,     def->mass, def->gravity_scale,
                            def->damping,  def->angular_damping, freedoms,  def->continuous};
}

static void apply_grip(const tn_body_record *body)
{
    static const tn_jolt_grip grips[] = {[TN_STANCE_FREE] = TN_GRIP_ALL,
                                         [TN_STANCE_STANDING] = TN_GRIP_GROUND,
                                         [TN_STANCE_WALKING] = TN_GRIP_NONE};
    tn_jolt_set_grip(body->jolt, grips[body->stance]);
}

static void apply_traits(tn_simulation *simulation, const tn_body_record *body)
{
    tn_jolt_traits traits = traits_of(body);
    tn_jolt_set_traits(simulation->jolt, body->jolt, &traits);
    apply_grip(body);
}

static void take_out(tn_simulation *simulation, uint32_t slot)
{
    tn_body_record *body = &simulation->bodies.items[slot];
    if (!body->jolt)
        return;
    tn_end_pairs(simulation, slot);
    tn_jolt_remove(simulation->jolt, body->jolt);
    tn_drop_shape(simulation, body->held);
    body->jolt = NULL;
    body->held = (tn_held_shape){0};
}

static bool put_in(tn_simulation *simulation, uint32_t slot, tn_pose pose)
{
    tn_body_record *body = &simulation->bodies.items[slot];
    body->jolt = tn_jolt_add(simulation->jolt, slot, body->held.shape, pose, body->def.dynamic);
    if (!body->jolt)
        return tn_fail(simulation->world, body->def.owner, "no room for another body");
    apply_traits(simulation, body);
    tn_find_carrier(simulation, body);
    tn_object object = body->def.owner.object;
    tn_take_velocity(simulation, body, tn_velocity(simulation->world, object));
    tn_take_spin(simulation, body, tn_angular_velocity(simulation->world, object));
    return true;
}

bool tn_reshape(tn_simulation *simulation, uint32_t slot, tn_affine transform)
{
    tn_pose pose;
    tn_held_shape held = {0};
    tn_body_record *body = &simulation->bodies.items[slot];
    if (!tn_split_transform(simulation, body, transform, &pose, &body->stretch))
        return false;
    bool ok = tn_hold_shape(simulation, body, &held);
    body = &simulation->bodies.items[slot]; // A provider may have made bodies of its own.
    if (!held.shape) {
        take_out(simulation, slot);
        return ok;
    }
    tn_held_shape old = body->held;
    body->held = held;
    if (!body->jolt) {
        ok = put_in(simulation, slot, pose);
    } else if (held.shape != old.shape) {
        tn_jolt_set_shape(simulation->jolt, body->jolt, held.shape);
        apply_traits(simulation, body);
    }
    tn_drop_shape(simulation, old);
    return ok;
}

static uint32_t claim_slot(tn_simulation *simulation, tn_ref owner)
{
    if (simulation->body_count >= (uint32_t)simulation->limits.max_bodies)
        return tn_fail(simulation->world, owner,
                       "more than %d bodies on one screen; raise the game's max_bodies",
                       simulation->limits.max_bodies);
    uint32_t slot = simulation->free_body ? simulation->free_body : simulation->bodies.count;
    const tn_allocator *allocator = simulation->allocator;
    if (!tn_array_extend(allocator, &simulation->first_body, (size_t)owner.object.index + 1) ||
        !tn_array_reserve(allocator, &simulation->children, (size_t)slot + 1) ||
        !tn_array_extend(allocator, &simulation->bodies, (size_t)slot + 1))
        return tn_fail(simulation->world, owner, "out of memory");
    tn_body_record *body = &simulation->bodies.items[slot];
    uint32_t *first = &simulation->first_body.items[owner.object.index];
    simulation->free_body = body->next;
    simulation->body_count++;
    const tn_type_info *type = tn_component_type(simulation->world, owner);
    *body =
        (tn_body_record){.generation = body->generation == UINT32_MAX ? 1 : body->generation + 1,
                         .next = *first,
                         .live = true,
                         .reports_collided = tn_type_event(type, "collided") != NULL,
                         .reports_separated = tn_type_event(type, "separated") != NULL,
                         .def.owner = owner};
    *first = slot;
    return slot;
}

tn_body tn_body_create(tn_world *world, const tn_body_def *def)
{
    tn_simulation *simulation =
        check_def(world, def) ? tn_world_subsystem(world, &tn_physics_subsystem) : NULL;
    uint32_t slot = simulation ? claim_slot(simulation, def->owner) : 0;
    if (!slot)
        return (tn_body){0};
    tn_body body = {slot, simulation->bodies.items[slot].generation};
    if (copy_def(simulation, &simulation->bodies.items[slot], def) &&
        tn_reshape(simulation, slot, tn_world_transform(world, def->owner.object)))
        return body;
    tn_body_destroy(world, body);
    return (tn_body){0};
}

static bool same_traits(tn_jolt_traits a, tn_jolt_traits b)
{
    return a.friction == b.friction && a.restitution == b.restitution && a.mass == b.mass &&
           a.gravity_scale == b.gravity_scale && a.damping == b.damping &&
           a.angular_damping == b.angular_damping && a.freedoms == b.freedoms &&
           a.continuous == b.continuous;
}

bool tn_body_change(tn_world *world, tn_body body, const tn_body_def *def)
{
    tn_simulation *simulation;
    tn_body_record *record = tn_find_body(world, body, &simulation);
    if (!record || !check_def(world, def))
        return false;
    if (!tn_same_ref(def->owner, record->def.owner) || def->dynamic != record->def.dynamic)
        return tn_fail(world, def->owner,
                       "a body cannot change its owner or whether it is dynamic");
    tn_jolt_traits before = traits_of(record);
    bool same_geometry = tn_same_ref(def->source, record->def.source) && !def->shape_count &&
                         !record->def.shape_count &&
                         def->triangle_accurate == record->def.triangle_accurate;
    if (!copy_def(simulation, record, def))
        return false;
    if (record->jolt && !same_traits(before, traits_of(record)))
        apply_traits(simulation, record);
    return same_geometry ||
           tn_reshape(simulation, body.index, tn_world_transform(world, def->owner.object));
}

void tn_body_destroy(tn_world *world, tn_body body)
{
    tn_simulation *simulation;
    tn_body_record *record = tn_find_body(world, body, &simulation);
    if (!record)
        return;
    take_out(simulation, body.index);
    tn_drop_shape(simulation, record->held);
    tn_free(simulation->allocator, record->shapes,
            (size_t)record->def.shape_count * sizeof(tn_shape));
    uint32_t *link = &simulation->first_body.items[record->def.owner.object.index];
    while (*link != body.index)
        link = &simulation->bodies.items[*link].next;
    *link = record->next;
    *record = (tn_body_record){.generation = body.generation, .next = simulation->free_body};
    simulation->free_body = body.index;
    simulation->body_count--;
}

// NULL unless the body is dynamic and `amount` would move it.
static const tn_body_record *pushable(tn_world *world, tn_body body, tn_vec3 amount,
                                      tn_simulation **simulation)
{
    const tn_body_record *record = tn_find_body(world, body, simulation);
    if (record && !tn_is_finite(amount))
        tn_fail(world, record->def.owner, "a force, torque or impulse is not a finite vector");
    else if (record && record->jolt && record->def.dynamic && !tn_vec3_equal(amount, (tn_vec3){0}))
        return record;
    return NULL;
}

tn_vec3 tn_body_velocity(tn_world *world, tn_body body)
{
    tn_simulation *simulation;
    const tn_body_record *record = tn_find_body(world, body, &simulation);
    return record && record->jolt ? tn_jolt_read(record->jolt).velocity : (tn_vec3){0};
}

// The limits below are far past what reaches Jolt's top speed, and keep its arithmetic finite.

void tn_body_add_force(tn_world *world, tn_body body, tn_vec3 newtons)
{
    tn_simulation *simulation;
    const tn_body_record *record = pushable(world, body, newtons, &simulation);
    if (record)
        tn_jolt_push(simulation->jolt, record->jolt, tn_within(newtons, record->def.mass * 1e9f),
                     (tn_vec3){0});
}

void tn_body_add_torque(tn_world *world, tn_body body, tn_vec3 newton_metres)
{
    tn_simulation *simulation;
    const tn_body_record *record = pushable(world, body, newton_metres, &simulation);
    if (record)
        tn_jolt_push(simulation->jolt, record->jolt, (tn_vec3){0},
                     tn_within(newton_metres, record->def.mass * 1e12f));
}

void tn_body_add_impulse(tn_world *world, tn_body body, tn_vec3 newton_seconds)
{
    tn_simulation *simulation;
    const tn_body_record *record = pushable(world, body, newton_seconds, &simulation);
    if (!record)
        return;
    float mass = record->def.mass;
    tn_vec3 change = tn_vec3_scale(tn_within(newton_seconds, mass * 1e9f), 1 / mass);
    tn_jolt_set_velocity(simulation->jolt, record->jolt,
                         tn_vec3_add(tn_jolt_read(record->jolt).velocity, change));
}

void tn_body_set_stance(tn_world *world, tn_body body, tn_stance stance)
{
    tn_simulation *simulation;
    tn_body_record *record = tn_find_body(world, body, &simulation);
    if (!record || record->stance == stance)
        return;
    if ((unsigned)stance > TN_STANCE_WALKING) {
        tn_fail(world, record->def.owner, "%d is not a stance", (int)stance);
        return;
    }
    bool frees_or_locks = stance == TN_STANCE_FREE || record->stance == TN_STANCE_FREE;
    record->stance = stance;
    if (record->jolt && frees_or_locks)
        apply_traits(simulation, record);
    else if (record->jolt)
        apply_grip(record);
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
    if (stands)
        found = (tn_ground){simulation->bodies.items[hit.slot].def.owner.object, hit.normal,
                            hit.velocity, found.slope};
    if (ground)
        *ground = found;
    return stands;
}
