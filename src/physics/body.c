// The life of a body.
#include "physics/restore.h"

#include <string.h>

#define DEFAULT_MAX_SLOPE 50.0f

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

bool tn_check_body_def(tn_world *world, const tn_body_def *def)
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
    if (def->dynamic && def->sensor)
        return tn_fail(world, def->owner, "a dynamic body cannot be a sensor");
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
    tn_jolt_set_grip(body->jolt, grips[body->stance], cosf(tn_radians(body->max_slope + 0.01f)));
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
    tn_release_joints(simulation, slot);
    tn_jolt_remove(simulation->jolt, body->jolt);
    body->jolt = NULL;
}

bool tn_realize_body(tn_simulation *simulation, uint32_t slot, tn_pose pose, tn_jolt_role role)
{
    tn_body_record *body = &simulation->bodies.items[slot];
    tn_jolt_body_def def = {slot, body->life, simulation->shapes.items[body->shape].shape,
                            pose, role,       body->def.sensor};
    body->jolt = tn_jolt_add(simulation->jolt, &def);
    if (!body->jolt)
        return tn_fail(simulation->world, body->def.owner, "no room for another body");
    apply_traits(simulation, body);
    tn_jolt_set_company(simulation->jolt, body->jolt, body->company);
    return true;
}

static bool put_in(tn_simulation *simulation, uint32_t slot)
{
    tn_world *world = simulation->world;
    tn_body_record *body = &simulation->bodies.items[slot];
    tn_object object = body->def.owner.object;
    tn_pose pose;
    tn_affine stretch;
    body->life++;
    if (!tn_split_transform(simulation, body, tn_world_transform(world, object), &pose, &stretch) ||
        !tn_realize_body(simulation, slot, pose,
                         body->def.dynamic ? TN_ROLE_DYNAMIC : TN_ROLE_STATIC))
        return false;
    tn_find_carrier(simulation, body);
    tn_take_velocity(simulation, body, tn_velocity(world, object));
    tn_take_spin(simulation, body, tn_angular_velocity(world, object));
    simulation->joints_may_take_hold = true;
    return true;
}

bool tn_reshape(tn_simulation *simulation, uint32_t slot)
{
    tn_description description = {0};
    bool ok = tn_describe_body(simulation, slot, &description);
    tn_body_record *body = &simulation->bodies.items[slot];
    uint32_t old = body->shape;
    body->shape = ok ? tn_hold_shape(simulation, body->def.owner, &description) : 0;
    ok = ok && (body->shape || !description.parts.count);
    body->company.layers = (uint16_t)description.layers;
    body->company.ignores = (uint16_t)description.ignores;
    tn_array_free(simulation->allocator, &description.parts);
    if (!body->shape) {
        take_out(simulation, slot);
    } else if (!body->jolt) {
        ok = put_in(simulation, slot);
    } else {
        if (body->shape != old) {
            tn_release_joints(simulation, slot);
            tn_jolt_set_shape(simulation->jolt, body->jolt,
                              simulation->shapes.items[body->shape].shape);
            apply_traits(simulation, body);
        }
        tn_jolt_set_company(simulation->jolt, body->jolt, body->company);
    }
    tn_drop_shape(simulation, old);
    return ok;
}

void tn_make_stale(tn_simulation *simulation, uint32_t slot)
{
    tn_body_record *body = &simulation->bodies.items[slot];
    if (!body->stale)
        body->stale = tn_array_push(simulation->allocator, &simulation->stale, slot) ||
                      tn_fail(simulation->world, body->def.owner, "out of memory");
}

void tn_refresh_shapes(tn_world *world, tn_object object)
{
    tn_simulation *simulation = tn_world_find_subsystem(world, &tn_physics_subsystem);
    if (!simulation || tn_world_is_restoring(world) || !tn_exists(world, object))
        return;
    for (uint32_t slot = tn_first_body(simulation, object); slot;
         slot = simulation->bodies.items[slot].next)
        if (simulation->bodies.items[slot].def.compound)
            tn_make_stale(simulation, slot);
}

// A body that is being restored gets its old slot, and any other a free one.
static uint32_t choose_slot(tn_simulation *simulation, const tn_body_def *def)
{
    if (simulation->restoration)
        return tn_claim_body(simulation, def);
    // Nothing of the bodies that have gone may last, since a snapshot of none holds nothing.
    if (!simulation->body_count && !simulation->joint_count && simulation->bodies.count > 1)
        tn_clear_simulation(simulation);
    uint32_t slot = simulation->free_body ? simulation->free_body : simulation->bodies.count;
    if (!tn_array_extend(simulation->allocator, &simulation->bodies, (size_t)slot + 1))
        return 0;
    simulation->free_body = simulation->bodies.items[slot].next;
    return slot;
}

static uint32_t claim_slot(tn_simulation *simulation, const tn_body_def *def)
{
    tn_ref owner = def->owner;
    if (simulation->body_count >= (uint32_t)simulation->limits.max_bodies)
        return tn_fail(simulation->world, owner,
                       "more than %d bodies on one screen; raise the game's max_bodies",
                       simulation->limits.max_bodies);
    const tn_allocator *allocator = simulation->allocator;
    uint32_t slot = 0;
    if (tn_array_extend(allocator, &simulation->first_body, (size_t)owner.object.index + 1) &&
        tn_array_reserve(allocator, &simulation->children, (size_t)simulation->body_count + 1))
        slot = choose_slot(simulation, def);
    if (!slot)
        return tn_fail(simulation->world, owner, "out of memory");

    // An object's bodies are listed by slot, which a restore does not change.
    uint32_t *link = &simulation->first_body.items[owner.object.index];
    while (*link && *link < slot)
        link = &simulation->bodies.items[*link].next;
    tn_body_record *body = &simulation->bodies.items[slot];
    const tn_type_info *type = tn_component_type(simulation->world, owner);
    *body = (tn_body_record){
        .generation = tn_next_generation(simulation),
        .next = *link,
        .live = true,
        .reports_collided = tn_type_event(type, def->sensor ? "entered" : "collided") != NULL,
        .reports_separated = tn_type_event(type, def->sensor ? "left" : "separated") != NULL,
        .life = body->life,
        .max_slope = DEFAULT_MAX_SLOPE,
        .def.owner = owner};
    *link = slot;
    simulation->body_count++;
    return slot;
}

tn_body tn_body_create(tn_world *world, const tn_body_def *def)
{
    tn_simulation *simulation =
        tn_check_body_def(world, def) ? tn_world_subsystem(world, &tn_physics_subsystem) : NULL;
    uint32_t slot = simulation ? claim_slot(simulation, def) : 0;
    if (!slot)
        return (tn_body){0};
    tn_body_record *record = &simulation->bodies.items[slot];
    tn_body body = {slot, record->generation};
    if (copy_def(simulation, record, def) &&
        (simulation->restoration ||
         (tn_measure(simulation, record) && tn_reshape(simulation, slot))))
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
    if (!record || !tn_check_body_def(world, def))
        return false;
    if (!tn_same_ref(def->owner, record->def.owner) || def->dynamic != record->def.dynamic ||
        def->sensor != record->def.sensor)
        return tn_fail(world, def->owner,
                       "a body cannot change its owner, or whether it is dynamic or a sensor");
    tn_jolt_traits before = traits_of(record);
    bool same_geometry = tn_same_ref(def->source, record->def.source) && !def->shape_count &&
                         !record->def.shape_count && def->compound == record->def.compound &&
                         def->triangle_accurate == record->def.triangle_accurate;
    if (!copy_def(simulation, record, def))
        return false;
    if (record->jolt && !same_traits(before, traits_of(record)))
        apply_traits(simulation, record);
    return same_geometry || simulation->restoration || tn_reshape(simulation, body.index);
}

void tn_body_destroy(tn_world *world, tn_body body)
{
    tn_simulation *simulation;
    tn_body_record *record = tn_find_body(world, body, &simulation);
    if (!record)
        return;
    // A restore removes them all at once, and then wants most of their shapes again.
    if (!tn_world_is_restoring(world)) {
        take_out(simulation, body.index);
        tn_drop_shape(simulation, record->shape);
        record->shape = 0;
    }
    tn_free(simulation->allocator, record->shapes,
            (size_t)record->def.shape_count * sizeof(tn_shape));
    uint32_t *link = &simulation->first_body.items[record->def.owner.object.index];
    while (*link != body.index)
        link = &simulation->bodies.items[*link].next;
    *link = record->next;
    *record = (tn_body_record){.life = record->life, .shape = record->shape};
    if (!tn_world_is_restoring(world)) {
        record->next = simulation->free_body;
        simulation->free_body = body.index;
    }
    simulation->body_count--;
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

void tn_body_set_max_slope(tn_world *world, tn_body body, float degrees)
{
    tn_simulation *simulation;
    tn_body_record *record = tn_find_body(world, body, &simulation);
    if (!record || record->max_slope == degrees)
        return;
    if (!(degrees >= 0 && degrees <= TN_STEEPEST_GROUND)) {
        tn_fail(world, record->def.owner, "a slope of %g degrees is not from 0 to %d",
                (double)degrees, TN_STEEPEST_GROUND);
        return;
    }
    record->max_slope = degrees;
    if (record->jolt) {
        apply_grip(record);
        tn_jolt_wake(simulation->jolt, record->jolt);
    }
}
