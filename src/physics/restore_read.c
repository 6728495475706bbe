// The first half of a restore: reads and checks the bytes, and lets components claim their slots.
#include "physics/restore.h"

#include "base/report.h"

#include <stdlib.h>

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static bool is_pose(tn_pose pose)
{
    tn_quat q = pose.rotation;
    return tn_is_near(pose.position) &&
           is_within(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 0.999f, 1.001f);
}

static bool is_body(const tn_restoration *self, const tn_kept *kept)
{
    const tn_saved_body *body = &kept->body;
    return is_pose(body->pose) && tn_is_finite(body->velocity) && tn_is_finite(body->spin) &&
           tn_is_near(body->stretch[0]) && tn_is_near(body->stretch[1]) &&
           tn_is_near(body->stretch[2]) && is_within(body->max_slope, 0, TN_STEEPEST_GROUND) &&
           body->shape < self->header.shapes && body->stance <= TN_STANCE_WALKING &&
           body->plane <= TN_PLANE_YZ;
}

tn_joint_def tn_saved_joint_def(const tn_kept *kept)
{
    const tn_saved_joint *saved = &kept->joint;
    return (tn_joint_def){.owner = saved->owner,
                          .other = saved->other,
                          .kind = (tn_joint_kind)saved->kind,
                          .anchor = saved->anchor,
                          .axis = saved->axis,
                          .other_anchor = saved->other_anchor,
                          .min = saved->min,
                          .max = saved->max,
                          .motor_speed = saved->motor_speed,
                          .motor_force = saved->motor_force,
                          .spring = saved->spring,
                          .damping = saved->damping,
                          .rest = saved->rest,
                          .break_force = saved->break_force,
                          .collide = kept->slot.flags & TN_SAVED_COLLIDE};
}

static bool is_joint(const tn_restoration *self, const tn_kept *kept)
{
    const tn_saved_joint *joint = &kept->joint;
    tn_joint_def def = tn_saved_joint_def(kept);
    if (tn_joint_fault(&def))
        return false;
    if (!(kept->slot.flags & TN_SAVED_FRAMED))
        return !(kept->slot.flags & TN_SAVED_HELD);
    return is_pose(joint->frames[0]) && is_pose(joint->frames[1]) &&
           is_within(joint->length, 0, 4 * TN_FARTHEST) && joint->body[0] < self->header.bodies &&
           joint->body[1] < self->header.bodies;
}

static tn_span read_span(tn_reader *in)
{
    tn_span span = {0};
    tn_read_value(in, span.size);
    span.bytes = tn_read_space(in, span.size);
    return span;
}

static uint32_t hash_of(tn_ref owner)
{
    return tn_hash_bytes(&owner, sizeof owner);
}

// The arrays grow as the bytes are read, so a false count can take no memory.
static bool read_slots(tn_simulation *simulation, tn_reader *in, uint32_t count, bool are_bodies)
{
    tn_restoration *self = simulation->restoration;
    tn_kept_slots *slots = are_bodies ? &self->bodies : &self->joints;
    if (!tn_array_extend(simulation->allocator, &slots->all, 1))
        return false;
    for (uint32_t slot = 1; slot < count && !in->failed; slot++) {
        tn_kept kept = {0};
        tn_read_value(in, kept.slot);
        if (kept.slot.flags & TN_SAVED_LIVE) {
            tn_read_bytes(in, &kept.body, are_bodies ? sizeof kept.body : sizeof kept.joint);
            kept.jolt = read_span(in);
            in->failed |= !(are_bodies ? is_body(self, &kept) : is_joint(self, &kept));
            if (!tn_index_add(simulation->allocator, &slots->by_owner, hash_of(kept.owner), slot))
                return false;
        }
        if (!tn_array_push(simulation->allocator, &slots->all, kept))
            return false;
    }
    return true;
}

static int by_age(const void *first, const void *second)
{
    const tn_saved_pair *x = first, *y = second;
    if (x->began != y->began)
        return x->began < y->began ? -1 : 1;
    return x->a != y->a ? (x->a < y->a ? -1 : 1) : (x->b > y->b) - (x->b < y->b);
}

static bool read_pairs(tn_simulation *simulation, tn_reader *in)
{
    tn_restoration *self = simulation->restoration;
    for (uint32_t i = 0; i < self->header.pairs && !in->failed; i++) {
        tn_saved_pair pair;
        tn_read_value(in, pair);
        in->failed |= !pair.a || pair.a >= pair.b || pair.b >= self->header.bodies;
        if (!tn_array_push(simulation->allocator, &self->pairs, pair))
            return false;
    }
    if (self->pairs.count > 1)
        qsort(self->pairs.items, self->pairs.count, sizeof(tn_saved_pair), by_age);
    return true;
}

// False when out of memory. Damage sets the reader's `failed`.
static bool read_tables(tn_simulation *simulation, tn_reader *in)
{
    tn_restoration *self = simulation->restoration;
    const tn_saved_header *header = &self->header;
    const tn_allocator *allocator = simulation->allocator;
    in->failed |= !tn_is_finite(header->gravity) || !is_within(header->dt, 0, 1) || !header->bodies;
    if (!tn_array_extend(allocator, &self->shapes, 1))
        return false;
    for (uint32_t i = 1; i < header->shapes && !in->failed; i++)
        if (!tn_array_push(allocator, &self->shapes, read_span(in)))
            return false;
    if (!read_slots(simulation, in, header->bodies, true) || !read_pairs(simulation, in) ||
        !read_slots(simulation, in, header->joints, false))
        return false;
    self->contacts = read_span(in);
    in->failed |= in->size != 0;
    return tn_array_extend(allocator, &simulation->bodies, self->bodies.all.count) &&
           tn_array_extend(allocator, &simulation->joints, self->joints.all.count);
}

static bool read_all(tn_simulation *simulation, tn_reader *in)
{
    tn_diagnostics *diagnostics = tn_world_diagnostics(simulation->world);
    tn_saved_header *header = &simulation->restoration->header;
    tn_read_value(in, *header);
    if (header->format > TN_PHYSICS_FORMAT)
        return tn_error(diagnostics, TN_NOWHERE, "bad-save",
                        "the save's physics is in format %llu, and this build reads up to %d",
                        (unsigned long long)header->format, TN_PHYSICS_FORMAT);
    if (!read_tables(simulation, in))
        return tn_report_no_memory(diagnostics);
    if (in->failed)
        return tn_error(diagnostics, TN_NOWHERE, "bad-save", "the save's physics is damaged");
    if (header->bodies - 1 > (uint32_t)simulation->limits.max_bodies)
        return tn_error(diagnostics, TN_NOWHERE, "physics-limit",
                        "the save needs room for %u bodies; raise the game's max_bodies",
                        header->bodies - 1);
    return true;
}

static bool keep_old_shapes(tn_simulation *simulation)
{
    for (uint32_t i = 1; i < simulation->shapes.count; i++) {
        if (!simulation->shapes.items[i].users)
            continue;
        if (!tn_array_push(simulation->allocator, &simulation->restoration->old_shapes, i))
            return false;
        simulation->shapes.items[i].users++;
    }
    return true;
}

bool tn_begin_restoration(void *state, tn_reader *in)
{
    tn_simulation *simulation = state;
    tn_end_restoration(simulation);
    simulation->restoration = tn_new(simulation->allocator, tn_restoration);
    bool ok = (simulation->restoration && keep_old_shapes(simulation)) ||
              tn_report_no_memory(tn_world_diagnostics(simulation->world));
    tn_clear_simulation(simulation);
    if (ok && in->size) {
        simulation->restoration->lasting = in->lasting;
        if (read_all(simulation, in))
            return true;
        ok = false;
        tn_clear_simulation(simulation);
    }
    tn_end_restoration(simulation);
    return ok;
}

void tn_end_restoration(tn_simulation *simulation)
{
    tn_restoration *self = simulation->restoration;
    const tn_allocator *allocator = simulation->allocator;
    if (!self)
        return;
    tn_each (shape, &self->old_shapes)
        tn_drop_shape(simulation, *shape);
    tn_array_free(allocator, &self->old_shapes);
    tn_array_free(allocator, &self->shapes);
    tn_array_free(allocator, &self->pairs);
    tn_array_free(allocator, &self->bodies.all);
    tn_array_free(allocator, &self->joints.all);
    tn_index_free(allocator, &self->bodies.by_owner);
    tn_index_free(allocator, &self->joints.by_owner);
    tn_delete(allocator, self);
    simulation->restoration = NULL;
}

// An owner of several gets them back in the order in which it made them.
static uint32_t find_unclaimed(const tn_simulation *simulation, const tn_kept_slots *slots,
                               tn_ref owner, unsigned kind)
{
    bool are_bodies = slots == &simulation->restoration->bodies;
    const tn_kept *all = slots->all.items;
    uint32_t best = 0, hash = hash_of(owner);
    tn_each_candidate (at, &slots->by_owner, hash) {
        bool claimed = are_bodies ? simulation->bodies.items[at].live
                                  : simulation->joints.items[at].generation;
        if (!claimed && tn_same_ref(all[at].owner, owner) &&
            (all[at].slot.flags & (TN_SAVED_DYNAMIC | TN_SAVED_SENSOR)) == kind &&
            (!best || all[at].slot.order < all[best].slot.order))
            best = at;
    }
    return best;
}

uint32_t tn_claim_body(tn_simulation *simulation, const tn_body_def *def)
{
    unsigned kind = def->dynamic ? TN_SAVED_DYNAMIC : def->sensor ? TN_SAVED_SENSOR : 0;
    uint32_t slot = find_unclaimed(simulation, &simulation->restoration->bodies, def->owner, kind);
    if (!slot && tn_array_push(simulation->allocator, &simulation->bodies, (tn_body_record){0}))
        slot = simulation->bodies.count - 1;
    return slot;
}

uint32_t tn_claim_joint(tn_simulation *simulation, const tn_joint_def *def)
{
    uint32_t slot = find_unclaimed(simulation, &simulation->restoration->joints, def->owner, 0);
    if (!slot && tn_array_push(simulation->allocator, &simulation->joints, (tn_joint_record){0}))
        slot = simulation->joints.count - 1;
    return slot;
}
