// The second half of a restore: gives the bodies and joints that were claimed their state.
//
// An edit to a component reaches its body at the next commit. So a body comes back as it was, not
// as its components now describe it, and the change marks that came back with them do the rest.
#include "physics/restore.h"

#include <tenon/change.h>

#include <string.h>

// NULL for a slot that was free, or is new.
static const tn_kept *kept_at(const tn_kept_slots *slots, uint32_t slot)
{
    return slot < slots->all.count && (slots->all.items[slot].slot.flags & TN_SAVED_LIVE)
               ? &slots->all.items[slot]
               : NULL;
}

// A save's handles to models mean nothing now, so it takes the body's present ones in turn.
static bool adopt_models(const tn_simulation *simulation, tn_description *saved,
                         const tn_description *now)
{
    uint32_t next = 0;
    tn_each (part, &saved->parts) {
        if (part->kind == TN_SHAPE_MODEL) {
            while (next < now->parts.count && now->parts.items[next].kind != TN_SHAPE_MODEL)
                next++;
            if (simulation->restoration->lasting || !tn_model_of(simulation, part))
                part->model =
                    next < now->parts.count ? now->parts.items[next].model : (tn_loaded){0};
            next++;
        }
        if (!tn_is_buildable(simulation, part))
            return false;
    }
    return true;
}

static uint32_t hold_saved_shape(tn_simulation *simulation, uint32_t slot, const tn_kept *kept)
{
    tn_span span = simulation->restoration->shapes.items[kept->body.shape];
    tn_description saved = {0}, now = {0};
    uint32_t count = span.size / sizeof(tn_geometry), shape = 0;
    if (!count || !tn_array_extend(simulation->allocator, &saved.parts, count))
        return 0;
    memcpy(saved.parts.items, span.bytes, count * sizeof(tn_geometry));
    bool is_plain = true;
    tn_each (part, &saved.parts) {
        is_plain &= part->kind != TN_SHAPE_MODEL && tn_is_buildable(simulation, part);
        part->triangle_accurate = part->triangle_accurate && !(kept->slot.flags & TN_SAVED_DYNAMIC);
    }
    if (is_plain || tn_describe_body(simulation, slot, &now))
        shape = tn_hold_shape(simulation, kept->owner,
                              adopt_models(simulation, &saved, &now) ? &saved : &now);
    tn_array_free(simulation->allocator, &saved.parts);
    tn_array_free(simulation->allocator, &now.parts);
    return shape;
}

static void take_saved_def(tn_world *world, tn_body_record *body, const tn_kept *kept)
{
    const tn_saved_body *saved = &kept->body;
    tn_body_def def = body->def;
    def.friction = saved->friction, def.restitution = saved->restitution;
    def.mass = saved->mass, def.gravity_scale = saved->gravity_scale;
    def.damping = saved->damping, def.angular_damping = saved->angular_damping;
    def.plane = (tn_plane)saved->plane;
    def.fixed_rotation = kept->slot.flags & TN_SAVED_FIXED_ROTATION;
    def.continuous = kept->slot.flags & TN_SAVED_CONTINUOUS;
    def.triangle_accurate = kept->slot.flags & TN_SAVED_TRIANGLES;
    if (tn_check_body_def(world, &def))
        body->def = def;
}

static void build_body(tn_simulation *simulation, uint32_t slot, const tn_kept *kept)
{
    const tn_saved_body *saved = &kept->body;
    unsigned flags = kept->slot.flags;
    tn_body_record *body = &simulation->bodies.items[slot];
    if (tn_is_changed(simulation->world, kept->owner))
        take_saved_def(simulation->world, body, kept);
    body->last_awake = saved->last_awake;
    body->settled_for = saved->settled_for;
    body->rides = flags & TN_SAVED_RIDES;
    body->stance = (tn_stance)saved->stance;
    body->max_slope = saved->max_slope;
    body->company = saved->company;
    body->stretch = (tn_affine){saved->stretch[0], saved->stretch[1], saved->stretch[2], {0, 0, 0}};
    body->steered = (flags & TN_SAVED_STEERED) && !body->def.dynamic &&
                    tn_array_push(simulation->allocator, &simulation->steered, slot);
    // The game's files may have changed since a save. If they have not, asking changes nothing.
    if ((flags & TN_SAVED_STALE) || simulation->restoration->lasting)
        tn_make_stale(simulation, slot);
    if (!(flags & TN_SAVED_HELD))
        return;
    uint32_t shape = hold_saved_shape(simulation, slot, kept);
    body = &simulation->bodies.items[slot];
    body->shape = shape;
    if (shape)
        tn_realize_body(simulation, slot, saved->pose,
                        body->def.dynamic            ? TN_ROLE_DYNAMIC
                        : flags & TN_SAVED_KINEMATIC ? TN_ROLE_KINEMATIC
                                                     : TN_ROLE_STATIC);
}

static bool is_same_jolt(const tn_restoration *self)
{
    return self->header.jolt_version == tn_jolt_version();
}

// False if Jolt's own state could not be used.
static bool move_body(tn_simulation *simulation, tn_jolt_body *body, const tn_kept *kept)
{
    const tn_saved_body *saved = &kept->body;
    // Jolt keeps the centre of mass, which is elsewhere if a model has changed.
    if (is_same_jolt(simulation->restoration) &&
        tn_jolt_restore_body(simulation->jolt, body, kept->jolt.bytes, kept->jolt.size) &&
        tn_vec3_equal(tn_jolt_read(body).pose.position, saved->pose.position))
        return true;
    tn_pose pose = {saved->pose.position, tn_quat_normalize(saved->pose.rotation)};
    tn_jolt_write(simulation->jolt, body,
                  &(tn_jolt_state){pose, tn_within(saved->velocity, 1e6f),
                                   tn_within(saved->spin, 1e6f),
                                   kept->slot.flags & TN_SAVED_AWAKE});
    return false;
}

// The free slots keep their order. Those that no component claimed come before them.
static void list_free_bodies(tn_simulation *simulation)
{
    const tn_restoration *self = simulation->restoration;
    tn_body_record *bodies = simulation->bodies.items;
    uint32_t *link = &simulation->free_body;
    // Meanwhile a generation marks those that are listed.
    for (uint64_t slot = self->header.free_body;
         slot && slot < self->bodies.all.count && !bodies[slot].generation;
         slot = self->bodies.all.items[slot].slot.order) {
        bodies[slot].generation = 1;
        *link = (uint32_t)slot;
        link = &bodies[slot].next;
    }
    for (uint32_t slot = 1; slot < simulation->bodies.count; slot++) {
        if (bodies[slot].live)
            continue;
        if (!bodies[slot].generation) {
            bodies[slot].next = simulation->free_body;
            simulation->free_body = slot;
        }
        bodies[slot].generation = 0;
    }
}

static bool restore_bodies(tn_simulation *simulation)
{
    const tn_kept_slots *slots = &simulation->restoration->bodies;
    list_free_bodies(simulation);
    for (uint32_t slot = 1; slot < slots->all.count; slot++) {
        simulation->bodies.items[slot].life = (uint8_t)slots->all.items[slot].slot.life;
        if (simulation->bodies.items[slot].live && kept_at(slots, slot))
            build_body(simulation, slot, kept_at(slots, slot));
    }
    tn_jolt_admit(simulation->jolt);
    bool exact = true;
    for (uint32_t slot = 1; slot < slots->all.count; slot++)
        if (simulation->bodies.items[slot].jolt)
            exact &=
                move_body(simulation, simulation->bodies.items[slot].jolt, &slots->all.items[slot]);
    return exact;
}

static bool can_hold(const tn_simulation *simulation, const tn_saved_joint *saved)
{
    const tn_body_record *other = &simulation->bodies.items[saved->body[0]];
    const tn_body_record *own = &simulation->bodies.items[saved->body[1]];
    return own->jolt && own->def.dynamic && other != own && (other->jolt || !saved->body[0]);
}

static bool restore_joint(tn_simulation *simulation, uint32_t slot, const tn_kept *kept)
{
    const tn_saved_joint *saved = &kept->joint;
    tn_joint_record *joint = &simulation->joints.items[slot];
    tn_joint_def now = joint->def;
    *joint = (tn_joint_record){.generation = joint->generation,
                               .framed = kept->slot.flags & TN_SAVED_FRAMED,
                               .broken = kept->slot.flags & TN_SAVED_BROKEN,
                               .frames = {saved->frames[0], saved->frames[1]},
                               .length = saved->length,
                               .def = tn_saved_joint_def(kept)};
    bool exact = true;
    if ((kept->slot.flags & TN_SAVED_HELD) && can_hold(simulation, saved) &&
        tn_realize_joint(simulation, slot, saved->body))
        exact = is_same_jolt(simulation->restoration) &&
                tn_jolt_restore_joint(joint->jolt, kept->jolt.bytes, kept->jolt.size);
    if (!tn_is_changed(simulation->world, now.owner))
        tn_redefine_joint(simulation, slot, &now);
    return exact;
}

static void restore_pairs(tn_simulation *simulation)
{
    tn_each (pair, &simulation->restoration->pairs) {
        tn_jolt_body *a = simulation->bodies.items[pair->a].jolt,
                     *b = simulation->bodies.items[pair->b].jolt;
        if (a && b)
            tn_link_pair(simulation, pair->a, pair->b, pair->began);
        else if (a || b)
            tn_jolt_wake(simulation->jolt, a ? a : b);
    }
}

void tn_finish_restoration(void *state)
{
    tn_simulation *simulation = state;
    const tn_restoration *self = simulation->restoration;
    if (!self)
        return;
    simulation->steps = self->header.steps;
    simulation->commits = self->header.commits;
    simulation->dt = self->header.dt;
    tn_jolt_set_gravity(simulation->jolt, tn_within(self->header.gravity, 1e6f));
    bool exact = restore_bodies(simulation);
    for (uint32_t slot = 1; slot < simulation->joints.count; slot++)
        if (simulation->joints.items[slot].generation && kept_at(&self->joints, slot))
            exact &= restore_joint(simulation, slot, kept_at(&self->joints, slot));
    simulation->joints_may_take_hold = true;
    restore_pairs(simulation);
    exact = exact && is_same_jolt(self) &&
            tn_jolt_restore_contacts(simulation->jolt, self->contacts.bytes, self->contacts.size);
    if (!exact)
        tn_warning(tn_world_diagnostics(simulation->world), TN_NOWHERE, "not-carried-over",
                   "%s, so bodies keep their places and speeds but will not go on bit for bit",
                   is_same_jolt(self) ? "the saved physics does not quite fit this game"
                                      : "the save is from another version of Jolt");

    uint32_t first_new = self->bodies.all.count;
    tn_end_restoration(simulation);
    for (uint32_t slot = first_new; slot < simulation->bodies.count; slot++)
        if (simulation->bodies.items[slot].live &&
            tn_measure(simulation, &simulation->bodies.items[slot]))
            tn_reshape(simulation, slot);
}
