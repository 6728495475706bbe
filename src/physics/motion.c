// Keeps bodies and their objects in the same place, whichever of the two moves.
#include "physics/simulation.h"

#include <stdlib.h>

// A body whose object goes faster than this is put there, not swept through all that lies between.
#define FASTEST_PUSH 100.0f

// Rounds away the noise that a rotation leaves in a scale, so that equal shapes stay equal.
static tn_vec3 denoise(tn_vec3 axis)
{
    int exponent;
    frexpf(tn_vec3_length(axis), &exponent);
    float grain = ldexpf(1, TN_MAX(exponent, -64) - 16);
    return (tn_vec3){rintf(axis.x / grain) * grain + 0, rintf(axis.y / grain) * grain + 0,
                     rintf(axis.z / grain) * grain + 0};
}

static bool nearly_equal(tn_vec3 a, tn_vec3 b)
{
    return tn_vec3_length(tn_vec3_sub(a, b)) <= 1e-4f * tn_vec3_length(a);
}

bool tn_split_transform(tn_simulation *simulation, const tn_body_record *body, tn_affine transform,
                        tn_pose *pose, tn_affine *stretch)
{
    if (!tn_is_near(transform.origin) || !tn_is_near(transform.x) || !tn_is_near(transform.y) ||
        !tn_is_near(transform.z)) {
        tn_fail(simulation->world, body->def.owner, "a body's position and scale must be within %g",
                (double)TN_FARTHEST);
        return false;
    }
    *pose = (tn_pose){transform.origin, tn_quat_normalize(tn_affine_rotation(transform))};
    tn_quat undo = tn_quat_inverse(pose->rotation);
    *stretch = (tn_affine){denoise(tn_quat_rotate(undo, transform.x)),
                           denoise(tn_quat_rotate(undo, transform.y)),
                           denoise(tn_quat_rotate(undo, transform.z)),
                           {0, 0, 0}};
    return true;
}

bool tn_measure(tn_simulation *simulation, tn_body_record *body)
{
    tn_pose pose;
    return tn_split_transform(simulation, body,
                              tn_world_transform(simulation->world, body->def.owner.object), &pose,
                              &body->stretch);
}

static tn_quat world_rotation(const tn_world *world, tn_object object)
{
    return tn_quat_normalize(tn_affine_rotation(tn_world_transform(world, object)));
}

void tn_take_velocity(tn_simulation *simulation, const tn_body_record *body, tn_vec3 velocity)
{
    if (!body->jolt || !body->def.dynamic)
        return;
    tn_object parent = tn_parent(simulation->world, body->def.owner.object);
    velocity = tn_within(velocity, 1e6f);
    if (!TN_IS_NULL(parent))
        velocity = tn_affine_direction(tn_world_transform(simulation->world, parent), velocity);
    if (tn_is_finite(velocity))
        tn_jolt_set_velocity(simulation->jolt, body->jolt, tn_within(velocity, 1e6f));
}

void tn_take_spin(tn_simulation *simulation, const tn_body_record *body, tn_vec3 degrees)
{
    if (!body->jolt || !body->def.dynamic)
        return;
    tn_object parent = tn_parent(simulation->world, body->def.owner.object);
    degrees = tn_within(degrees, 1e6f);
    if (!TN_IS_NULL(parent))
        degrees = tn_quat_rotate(world_rotation(simulation->world, parent), degrees);
    tn_jolt_set_spin(simulation->jolt, body->jolt, tn_vec3_scale(degrees, tn_radians(1)));
}

static bool has_dynamic_body(const tn_simulation *simulation, tn_object object)
{
    uint32_t slot = tn_first_body(simulation, object);
    while (slot && !simulation->bodies.items[slot].def.dynamic)
        slot = simulation->bodies.items[slot].next;
    return slot != 0;
}

void tn_find_carrier(const tn_simulation *simulation, tn_body_record *body)
{
    tn_object head = body->def.owner.object;
    while (!TN_IS_NULL(head) && !has_dynamic_body(simulation, head))
        head = tn_parent(simulation->world, head);
    body->rides = !body->def.dynamic && !TN_IS_NULL(head);
    body->company.family = TN_IS_NULL(head) ? body->def.owner.object.index : head.index;
    tn_jolt_set_company(simulation->jolt, body->jolt, body->company);
}

// With `push`, a body that is not dynamic travels there during the next step.
static void bring_to(tn_simulation *simulation, uint32_t slot, tn_affine transform, bool push)
{
    tn_body_record *body = &simulation->bodies.items[slot];
    tn_pose pose;
    tn_affine stretch;
    body->settled_for = simulation->commits + 1;
    if (!tn_split_transform(simulation, body, transform, &pose, &stretch))
        return;
    if (!nearly_equal(stretch.x, body->stretch.x) || !nearly_equal(stretch.y, body->stretch.y) ||
        !nearly_equal(stretch.z, body->stretch.z)) {
        body->stretch = stretch;
        tn_reshape(simulation, slot);
    }
    body = &simulation->bodies.items[slot];
    if (!body->jolt)
        return;
    tn_find_carrier(simulation, body);
    tn_wake_joined(simulation, slot);
    tn_vec3 way = tn_vec3_sub(pose.position, tn_jolt_read(body->jolt).pose.position);
    if (push && !body->def.dynamic && tn_vec3_length(way) < FASTEST_PUSH * simulation->dt &&
        tn_array_push(simulation->allocator, &simulation->steered, slot)) {
        body->steered = true;
        tn_jolt_steer(simulation->jolt, body->jolt, pose, simulation->dt);
    } else {
        tn_jolt_place(simulation->jolt, body->jolt, pose);
    }
}

// Moves that a step did not see end here: those of edit mode, of reparenting, and of a parent that
// the step itself moved.
void tn_body_follow(tn_world *world, tn_body body)
{
    tn_simulation *simulation;
    const tn_body_record *record = tn_find_body(world, body, &simulation);
    if (record && record->settled_for == simulation->commits + 1 && !record->rides)
        return;
    if (record && !tn_world_is_restoring(world))
        bring_to(simulation, body.index, tn_world_transform(world, record->def.owner.object),
                 false);
}

static void follow_tree(tn_simulation *simulation, tn_object object, bool teleported)
{
    tn_world *world = simulation->world;
    for (uint32_t slot = tn_first_body(simulation, object); slot;
         slot = simulation->bodies.items[slot].next)
        if (teleported || simulation->bodies.items[slot].settled_for != simulation->commits + 1)
            bring_to(simulation, slot, tn_pending_world_transform(world, object), !teleported);
    for (tn_object child = tn_first_child(world, object); !TN_IS_NULL(child);
         child = tn_next_sibling(world, child))
        follow_tree(simulation, child, teleported);
}

static void follow_writes(void *context, tn_object object, uint32_t wrote)
{
    tn_simulation *simulation = context;
    if (wrote & (TN_WROTE_TRANSFORM | TN_WROTE_TELEPORT))
        follow_tree(simulation, object, wrote & TN_WROTE_TELEPORT);
    for (uint32_t slot = tn_first_body(simulation, object); slot;) {
        const tn_body_record *body = &simulation->bodies.items[slot];
        if (wrote & TN_WROTE_VELOCITY)
            tn_take_velocity(simulation, body, tn_pending_velocity(simulation->world, object));
        if (wrote & TN_WROTE_ANGULAR_VELOCITY)
            tn_take_spin(simulation, body, tn_pending_angular_velocity(simulation->world, object));
        slot = body->next;
    }
}

void tn_follow_objects(tn_simulation *simulation)
{
    // A body that was pushed along stops, unless its object moves again.
    tn_each (steered, &simulation->steered) {
        tn_body_record *body = &simulation->bodies.items[*steered];
        if (body->jolt && body->steered)
            tn_jolt_halt(body->jolt);
        body->steered = false;
    }
    simulation->steered.count = 0;
    tn_visit_pending(simulation->world, follow_writes, simulation);
}

static void move_object(tn_simulation *simulation, tn_body_record *body, tn_object parent)
{
    tn_world *world = simulation->world;
    tn_object object = body->def.owner.object;
    tn_jolt_state state = tn_jolt_read(body->jolt);
    if (!TN_IS_NULL(parent)) {
        tn_affine undo = tn_affine_inverse(tn_world_transform(world, parent));
        state.velocity = tn_affine_direction(undo, state.velocity);
        state.spin = tn_quat_rotate(tn_quat_inverse(world_rotation(world, parent)), state.spin);
    }
    tn_set_world_pose(world, object, state.pose.position, state.pose.rotation);
    tn_set_velocity(world, object, state.velocity);
    tn_set_angular_velocity(world, object, tn_vec3_scale(state.spin, tn_degrees(1)));
    body->settled_for = simulation->commits + 1;
}

static int by_depth(const void *first, const void *second)
{
    const tn_ordered_body *a = first, *b = second;
    return a->depth != b->depth ? (a->depth < b->depth ? -1 : 1) : (a->slot < b->slot ? -1 : 1);
}

void tn_move_objects(tn_simulation *simulation, const tn_jolt_result *result)
{
    tn_world *world = simulation->world;
    simulation->children.count = 0;
    for (uint32_t i = 0; i < result->moved_count; i++) {
        tn_body_record *body = &simulation->bodies.items[result->moved[i]];
        if (i + 8 < result->moved_count)
            tn_jolt_prefetch(simulation->bodies.items[result->moved[i + 8]].jolt);
        if (!body->def.dynamic)
            continue;
        uint32_t depth = 0;
        for (tn_object above = tn_parent(world, body->def.owner.object); !TN_IS_NULL(above);
             above = tn_parent(world, above))
            depth++;
        if (depth) // There is room for every body.
            simulation->children.items[simulation->children.count++] =
                (tn_ordered_body){depth, result->moved[i]};
        else
            move_object(simulation, body, TN_NO_OBJECT);
    }
    // A child's place is worked out from its parent's new one, so parents go first.
    if (simulation->children.count > 1)
        qsort(simulation->children.items, simulation->children.count, sizeof(tn_ordered_body),
              by_depth);
    tn_each (child, &simulation->children) {
        tn_body_record *body = &simulation->bodies.items[child->slot];
        move_object(simulation, body, tn_parent(world, body->def.owner.object));
    }
}
