// Joints. One holds while both of its objects have bodies, and waits while they do not.
#include "physics/restore.h"

#include <tenon/event.h>

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

const char *tn_joint_fault(const tn_joint_def *def)
{
    bool turns = def->kind == TN_JOINT_HINGE || def->kind == TN_JOINT_BALL;
    float most = turns ? 180 : 1e6f;
    if ((unsigned)def->kind > TN_JOINT_ROPE)
        return "its kind is not one of the five";
    if (!tn_is_near(def->anchor) || !tn_is_near(def->other_anchor))
        return "its anchor is too far away";
    if (!tn_is_near(def->axis) || !(tn_vec3_length(def->axis) > 1e-6f))
        return "its axis has no direction";
    if (!is_within(def->min, -most, most) || !is_within(def->max, 0, most) ||
        !is_within(def->rest, -most, most))
        return turns
                   ? "its max must be from 0 to 180 degrees, and its min and rest from -180 to 180"
                   : "its max must be from 0 to 1,000 km, and its min and rest within 1,000 km";
    if (def->kind == TN_JOINT_ROPE && (def->min < 0 || (def->max > 0 && def->min > def->max)))
        return "a rope's min must be from 0 to its max";
    if (def->kind != TN_JOINT_ROPE && def->min > 0)
        return "its min is counted from where it starts, so it must be 0 or less";
    if (!is_within(def->motor_speed, -1e6f, 1e6f) || !is_within(def->motor_force, 0, 1e12f) ||
        !is_within(def->spring, 0, 1000) || !is_within(def->damping, 0, 1000) ||
        !is_within(def->break_force, 0, 1e12f))
        return "its motor, spring or break_force is out of range";
    return NULL;
}

static bool check_def(tn_world *world, const tn_joint_def *def)
{
    if (!def || !tn_component_type(world, def->owner))
        return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "bad-argument",
                        "a joint needs a definition whose owner is a component");
    const char *fault = tn_same_object(def->other, def->owner.object)
                            ? "it cannot join an object to itself"
                            : tn_joint_fault(def);
    return !fault || tn_fail(world, def->owner, "%s", fault);
}

static tn_joint_record *find_joint(tn_world *world, tn_joint joint, tn_simulation **simulation)
{
    *simulation = tn_world_find_subsystem(world, &tn_physics_subsystem);
    if (!*simulation || TN_IS_NULL(joint) || joint.index >= (*simulation)->joints.count)
        return NULL;
    tn_joint_record *record = &(*simulation)->joints.items[joint.index];
    return record->generation == joint.generation ? record : NULL;
}

static tn_pose pose_of(const tn_simulation *simulation, uint32_t body)
{
    return body ? tn_jolt_read(simulation->bodies.items[body].jolt).pose
                : (tn_pose){.rotation = TN_QUAT_IDENTITY};
}

static tn_vec3 to_world(tn_pose pose, tn_vec3 point)
{
    return tn_vec3_add(pose.position, tn_quat_rotate(pose.rotation, point));
}

tn_vec3 tn_joint_end(const tn_simulation *simulation, const tn_joint_record *joint, int side)
{
    return to_world(pose_of(simulation, joint->body[side]), joint->frames[side].position);
}

static uint32_t *next_of(tn_joint_record *joint, uint32_t body)
{
    return &joint->next[joint->body[1] == body];
}

static void disturb(tn_simulation *simulation, const tn_joint_record *joint)
{
    for (int side = 0; side < 2; side++) {
        const tn_body_record *body = &simulation->bodies.items[joint->body[side]];
        // Every pair has a dynamic body, and the other may be a whole landscape.
        if (body->def.dynamic)
            tn_jolt_disturb(simulation->jolt, body->jolt);
    }
}

bool tn_realize_joint(tn_simulation *simulation, uint32_t slot, const uint32_t bodies[2])
{
    tn_joint_record *joint = &simulation->joints.items[slot];
    const tn_joint_def *def = &joint->def;
    float unit = def->kind == TN_JOINT_HINGE || def->kind == TN_JOINT_BALL ? tn_radians(1) : 1;
    bool as_at_first = def->kind == TN_JOINT_ROPE && def->max == 0;
    tn_jolt_joint_def link = {.slot = slot,
                              .kind = (tn_jolt_joint_kind)def->kind,
                              .bodies = {simulation->bodies.items[bodies[0]].jolt,
                                         simulation->bodies.items[bodies[1]].jolt},
                              .frames = {joint->frames[0], joint->frames[1]},
                              .min = def->min * unit,
                              .max = as_at_first ? fmaxf(joint->length, def->min) : def->max * unit,
                              .motor_speed = def->motor_speed * unit,
                              .motor_force = def->motor_force,
                              .spring = def->spring,
                              .damping = def->damping,
                              .rest = def->rest * unit,
                              .collide = def->collide};
    joint->jolt = tn_jolt_join(simulation->jolt, &link);
    if (!joint->jolt)
        return tn_fail(simulation->world, def->owner, "out of memory");
    for (int side = 0; side < 2; side++) {
        tn_body_record *body = &simulation->bodies.items[bodies[side]];
        joint->body[side] = bodies[side];
        joint->next[side] = body->first_joint;
        if (bodies[side])
            body->first_joint = slot;
    }
    return true;
}

static void let_go(tn_simulation *simulation, uint32_t slot)
{
    tn_joint_record *joints = simulation->joints.items, *joint = &joints[slot];
    if (!joint->jolt)
        return;
    disturb(simulation, joint);
    tn_jolt_unjoin(simulation->jolt, joint->jolt);
    joint->jolt = NULL;
    for (int side = !joint->body[0]; side < 2; side++) {
        uint32_t body = joint->body[side], *link = &simulation->bodies.items[body].first_joint;
        while (*link != slot)
            link = next_of(&joints[*link], body);
        *link = joint->next[side];
    }
    simulation->joints_may_take_hold = true;
}

void tn_release_joints(tn_simulation *simulation, uint32_t body)
{
    while (simulation->bodies.items[body].first_joint)
        let_go(simulation, simulation->bodies.items[body].first_joint);
}

void tn_wake_joined(tn_simulation *simulation, uint32_t body)
{
    for (uint32_t at = simulation->bodies.items[body].first_joint; at;) {
        tn_joint_record *joint = &simulation->joints.items[at];
        uint32_t other = joint->body[joint->body[0] == body];
        if (other)
            tn_jolt_wake(simulation->jolt, simulation->bodies.items[other].jolt);
        at = *next_of(joint, body);
    }
}

static uint32_t solid_body_of(const tn_simulation *simulation, tn_object object, bool dynamic)
{
    if (!tn_exists(simulation->world, object))
        return 0;
    uint32_t slot = tn_first_body(simulation, object);
    for (; slot; slot = simulation->bodies.items[slot].next) {
        const tn_body_record *body = &simulation->bodies.items[slot];
        if (body->jolt && !body->def.sensor && (body->def.dynamic || !dynamic))
            break;
    }
    return slot;
}

static void take_frames(const tn_simulation *simulation, tn_joint_record *joint,
                        const uint32_t bodies[2])
{
    const tn_joint_def *def = &joint->def;
    const tn_body_record *records = simulation->bodies.items;
    tn_pose other = pose_of(simulation, bodies[0]), own = pose_of(simulation, bodies[1]);
    tn_vec3 axis = tn_vec3_normalize(def->axis);
    tn_vec3 across = fabsf(axis.y) < 0.9f ? (tn_vec3){0, 1, 0} : (tn_vec3){1, 0, 0};
    tn_vec3 normal = tn_vec3_normalize(tn_vec3_cross(axis, across));
    tn_affine frame = {axis, normal, tn_vec3_cross(axis, normal), {0, 0, 0}};
    joint->frames[1] = (tn_pose){tn_affine_point(records[bodies[1]].stretch, def->anchor),
                                 tn_quat_normalize(tn_affine_rotation(frame))};

    tn_quat undo = tn_quat_inverse(other.rotation);
    tn_vec3 anchor = to_world(own, joint->frames[1].position);
    joint->frames[0] = (tn_pose){
        tn_quat_rotate(undo, tn_vec3_sub(anchor, other.position)),
        tn_quat_normalize(tn_quat_mul(undo, tn_quat_mul(own.rotation, joint->frames[1].rotation)))};
    if (def->kind == TN_JOINT_ROPE)
        joint->frames[0].position =
            bodies[0] ? tn_affine_point(records[bodies[0]].stretch, def->other_anchor)
                      : def->other_anchor;
    joint->length = tn_vec3_length(tn_vec3_sub(to_world(other, joint->frames[0].position), anchor));
    joint->framed = true;
}

void tn_hold_joints(tn_simulation *simulation)
{
    if (!simulation->joints_may_take_hold)
        return;
    simulation->joints_may_take_hold = false;
    for (uint32_t slot = 1; slot < simulation->joints.count; slot++) {
        tn_joint_record *joint = &simulation->joints.items[slot];
        if (!joint->generation || joint->jolt || joint->broken)
            continue;
        uint32_t bodies[2] = {solid_body_of(simulation, joint->def.other, false),
                              solid_body_of(simulation, joint->def.owner.object, true)};
        if (!bodies[1] || (!bodies[0] && !TN_IS_NULL(joint->def.other)))
            continue;
        if (!joint->framed)
            take_frames(simulation, joint, bodies);
        if (tn_realize_joint(simulation, slot, bodies))
            disturb(simulation, joint);
    }
}

// Jolt would put a pendulum to sleep at the end of a small swing.
static void keep_swinging(tn_simulation *simulation, const tn_joint_record *joint)
{
    tn_jolt_body *body = simulation->bodies.items[joint->body[1]].jolt;
    if (tn_vec3_length(tn_jolt_read(body).velocity) > 0.01f)
        tn_jolt_wake(simulation->jolt, body);
}

void tn_tend_joints(tn_simulation *simulation)
{
    for (uint32_t slot = 1; slot < simulation->joints.count; slot++) {
        tn_joint_record *joint = &simulation->joints.items[slot];
        if (joint->jolt)
            keep_swinging(simulation, joint);
        if (!joint->jolt || joint->def.break_force == 0 ||
            tn_jolt_joint_force(simulation->jolt, joint->jolt) <= joint->def.break_force)
            continue;
        let_go(simulation, slot);
        joint->broken = true;
        if (tn_type_event(tn_component_type(simulation->world, joint->def.owner), "broke"))
            tn_raise(simulation->world, joint->def.owner, "broke", joint->def.other, TN_NO_VALUE);
    }
}

// The lowest, so that the order of joints follows from which there are.
static uint32_t free_slot(tn_simulation *simulation)
{
    if (!simulation->body_count && !simulation->joint_count && simulation->bodies.count > 1)
        tn_clear_simulation(simulation);
    uint32_t slot = TN_MAX(simulation->joints_full_below, 1);
    while (slot < simulation->joints.count && simulation->joints.items[slot].generation)
        slot++;
    simulation->joints_full_below = slot;
    return tn_array_extend(simulation->allocator, &simulation->joints, (size_t)slot + 1) ? slot : 0;
}

tn_joint tn_joint_create(tn_world *world, const tn_joint_def *def)
{
    tn_simulation *simulation =
        check_def(world, def) ? tn_world_subsystem(world, &tn_physics_subsystem) : NULL;
    if (!simulation)
        return (tn_joint){0};
    uint32_t slot =
        simulation->restoration ? tn_claim_joint(simulation, def) : free_slot(simulation);
    if (!slot) {
        tn_fail(world, def->owner, "out of memory");
        return (tn_joint){0};
    }
    simulation->joints.items[slot] =
        (tn_joint_record){.generation = tn_next_generation(simulation), .def = *def};
    simulation->joint_count++;
    simulation->joints_may_take_hold = true;
    return (tn_joint){slot, simulation->generation};
}

static bool same_frames(const tn_joint_def *a, const tn_joint_def *b)
{
    return tn_same_object(a->other, b->other) && a->kind == b->kind &&
           tn_vec3_equal(a->anchor, b->anchor) && tn_vec3_equal(a->axis, b->axis) &&
           tn_vec3_equal(a->other_anchor, b->other_anchor);
}

static bool same_behavior(const tn_joint_def *a, const tn_joint_def *b)
{
    return a->min == b->min && a->max == b->max && a->motor_speed == b->motor_speed &&
           a->motor_force == b->motor_force && a->spring == b->spring && a->damping == b->damping &&
           a->rest == b->rest && a->break_force == b->break_force && a->collide == b->collide;
}

void tn_redefine_joint(tn_simulation *simulation, uint32_t slot, const tn_joint_def *def)
{
    tn_joint_record *joint = &simulation->joints.items[slot];
    if (!same_frames(&joint->def, def) || !same_behavior(&joint->def, def))
        let_go(simulation, slot);
    joint->framed &= same_frames(&joint->def, def);
    simulation->joints_may_take_hold |= !joint->jolt;
    joint->def = *def;
}

bool tn_joint_change(tn_world *world, tn_joint joint, const tn_joint_def *def)
{
    tn_simulation *simulation;
    const tn_joint_record *record = find_joint(world, joint, &simulation);
    if (!record || !check_def(world, def))
        return false;
    if (!tn_same_ref(def->owner, record->def.owner))
        return tn_fail(world, def->owner, "a joint cannot change its owner");
    tn_redefine_joint(simulation, joint.index, def);
    return true;
}

void tn_joint_destroy(tn_world *world, tn_joint joint)
{
    tn_simulation *simulation;
    tn_joint_record *record = find_joint(world, joint, &simulation);
    if (!record)
        return;
    if (!tn_world_is_restoring(world)) // A restore removes them all at once.
        let_go(simulation, joint.index);
    record->generation = 0;
    simulation->joint_count--;
    simulation->joints_full_below = TN_MIN(simulation->joints_full_below, joint.index);
}

float tn_joint_position(tn_world *world, tn_joint joint)
{
    tn_simulation *simulation;
    const tn_joint_record *record = find_joint(world, joint, &simulation);
    if (!record || !record->jolt || tn_world_is_restoring(world))
        return 0;
    if (record->def.kind == TN_JOINT_ROPE)
        return tn_vec3_length(
            tn_vec3_sub(tn_joint_end(simulation, record, 0), tn_joint_end(simulation, record, 1)));
    float position = tn_jolt_joint_position(record->jolt);
    return record->def.kind == TN_JOINT_HINGE ? tn_degrees(position) : position;
}
