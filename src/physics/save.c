// Writes a simulation. restore.h describes the bytes.
#include "physics/restore.h"

#include <string.h>

static void append(void *out, const void *bytes, size_t size)
{
    tn_write_bytes(out, bytes, size);
}

// Leaves room for the size of what follows.
static size_t open_span(tn_writer *out)
{
    tn_write_space(out, sizeof(uint32_t));
    return out->size;
}

static void close_span(tn_writer *out, size_t start)
{
    uint32_t size = (uint32_t)(out->size - start);
    if (!out->failed)
        memcpy(out->bytes + start - sizeof size, &size, sizeof size);
}

static unsigned flag(bool set, unsigned bit)
{
    return set ? bit : 0;
}

static void save_body(tn_simulation *simulation, const tn_body_record *body, tn_writer *out)
{
    const tn_body_def *def = &body->def;
    tn_jolt_state state =
        body->jolt ? tn_jolt_read(body->jolt) : (tn_jolt_state){.pose.rotation.w = 1};
    bool kinematic = body->jolt && tn_jolt_role_of(body->jolt) == TN_ROLE_KINEMATIC;
    unsigned flags =
        TN_SAVED_LIVE | flag(def->dynamic, TN_SAVED_DYNAMIC) | flag(def->sensor, TN_SAVED_SENSOR) |
        flag(kinematic, TN_SAVED_KINEMATIC) | flag(state.awake, TN_SAVED_AWAKE) |
        flag(body->rides, TN_SAVED_RIDES) | flag(body->stale, TN_SAVED_STALE) |
        flag(body->steered, TN_SAVED_STEERED) | flag(def->fixed_rotation, TN_SAVED_FIXED_ROTATION) |
        flag(def->continuous, TN_SAVED_CONTINUOUS) |
        flag(def->triangle_accurate, TN_SAVED_TRIANGLES) | flag(body->jolt, TN_SAVED_HELD);
    tn_saved_slot slot = {(uint16_t)flags, body->life, body->generation};
    tn_saved_body saved = {.owner = def->owner,
                           .last_awake = body->last_awake,
                           .settled_for = body->settled_for,
                           .pose = state.pose,
                           .velocity = state.velocity,
                           .spin = state.spin,
                           .stretch = {body->stretch.x, body->stretch.y, body->stretch.z},
                           .friction = def->friction,
                           .restitution = def->restitution,
                           .mass = def->mass,
                           .gravity_scale = def->gravity_scale,
                           .damping = def->damping,
                           .angular_damping = def->angular_damping,
                           .max_slope = body->max_slope,
                           .shape = body->shape,
                           .company = body->company,
                           .plane = def->plane,
                           .stance = body->stance};
    tn_write_value(out, slot);
    tn_write_value(out, saved);
    size_t start = open_span(out);
    if (body->jolt)
        tn_jolt_save_body(simulation->jolt, body->jolt, append, out);
    close_span(out, start);
}

static void save_joint(const tn_joint_record *joint, tn_writer *out)
{
    const tn_joint_def *def = &joint->def;
    unsigned flags = TN_SAVED_LIVE | flag(joint->jolt, TN_SAVED_HELD) |
                     flag(joint->framed, TN_SAVED_FRAMED) | flag(joint->broken, TN_SAVED_BROKEN) |
                     flag(def->collide, TN_SAVED_COLLIDE);
    tn_saved_slot slot = {(uint16_t)flags, 0, joint->generation};
    tn_saved_joint saved = {.owner = def->owner,
                            .other = def->other,
                            .kind = def->kind,
                            .body = {joint->body[0], joint->body[1]},
                            .frames = {joint->frames[0], joint->frames[1]},
                            .anchor = def->anchor,
                            .axis = def->axis,
                            .other_anchor = def->other_anchor,
                            .length = joint->length,
                            .min = def->min,
                            .max = def->max,
                            .motor_speed = def->motor_speed,
                            .motor_force = def->motor_force,
                            .spring = def->spring,
                            .damping = def->damping,
                            .rest = def->rest,
                            .break_force = def->break_force};
    tn_write_value(out, slot);
    tn_write_value(out, saved);
    size_t start = open_span(out);
    if (joint->jolt)
        tn_jolt_save_joint(joint->jolt, append, out);
    close_span(out, start);
}

void tn_save_simulation(void *state, tn_writer *out)
{
    tn_simulation *simulation = state;
    if (!simulation->body_count && !simulation->joint_count)
        return;
    tn_jolt_admit(simulation->jolt);
    tn_saved_header header = {.format = TN_PHYSICS_FORMAT,
                              .jolt_version = tn_jolt_version(),
                              .steps = simulation->steps,
                              .commits = simulation->commits,
                              .gravity = tn_jolt_gravity(simulation->jolt),
                              .dt = simulation->dt,
                              .shapes = simulation->shapes.count,
                              .bodies = simulation->bodies.count,
                              .joints = simulation->joints.count,
                              .free_body = simulation->free_body};
    tn_each (pair, &simulation->pairs)
        header.pairs += pair->body[0] != 0;
    tn_write_value(out, header);

    for (uint32_t i = 1; i < header.shapes; i++) {
        const tn_shared_shape *shape = &simulation->shapes.items[i];
        size_t start = open_span(out);
        tn_write_bytes(out, shape->parts, shape->part_count * sizeof(tn_geometry));
        close_span(out, start);
    }
    for (uint32_t i = 1; i < header.bodies; i++) {
        const tn_body_record *body = &simulation->bodies.items[i];
        if (body->live)
            save_body(simulation, body, out);
        else
            tn_write_value(out, ((tn_saved_slot){0, body->life, body->next}));
    }
    tn_each (pair, &simulation->pairs)
        if (pair->body[0])
            tn_write_value(out, ((tn_saved_pair){pair->began, pair->body[0], pair->body[1]}));
    for (uint32_t i = 1; i < header.joints; i++) {
        if (simulation->joints.items[i].generation)
            save_joint(&simulation->joints.items[i], out);
        else
            tn_write_value(out, (tn_saved_slot){0});
    }
    size_t start = open_span(out);
    tn_jolt_save_contacts(simulation->jolt, append, out);
    close_span(out, start);
}
