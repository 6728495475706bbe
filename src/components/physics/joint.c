#include <tenon/components/physics.h>
#include <tenon/event.h>

static tn_joint_def joint_def(const Joint *self, const tn_tick *tick)
{
    return (tn_joint_def){.owner = tick->self,
                          .other = self->other,
                          .kind = self->kind,
                          .anchor = self->anchor,
                          .axis = self->axis,
                          .other_anchor = self->other_anchor,
                          .min = self->min,
                          .max = self->max,
                          .motor_speed = self->motor_speed,
                          .motor_force = self->motor_force,
                          .spring = self->spring,
                          .damping = self->damping,
                          .rest = self->rest,
                          .break_force = self->break_force,
                          .collide = self->collide};
}

// A component that makes a solid body declares that it can collide.
static bool can_be_solid(const tn_world *world, tn_object object)
{
    tn_ref parts[TN_MAX_COMPONENTS];
    for (int i = tn_list_components(world, object, NULL, parts, TN_MAX_COMPONENTS); i--;)
        if (tn_type_event(tn_component_type(world, parts[i]), "collided"))
            return true;
    return false;
}

// A body that is not dynamic goes wherever the nearest dynamic one above it does.
static bool rides_on(const tn_world *world, tn_object object, tn_object carrier)
{
    while (!TN_IS_NULL(object) &&
           TN_IS_NULL(tn_find_component(world, object, TN_TYPE(PhysicsObject), NULL).object))
        object = tn_parent(world, object);
    return tn_same_object(object, carrier);
}

// These are warnings, since the game may yet put them right.
static void attach(Joint *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    if (tn_world_is_restoring(world))
        return;
    tn_location at = tn_component_location(world, tick->self);
    if (self->motor_speed != 0 && self->motor_force == 0 && at.file)
        tn_warning(tn_world_diagnostics(world), at, "unused",
                   "this Joint's motor_speed does nothing until it has a motor_force");
    if (!tn_exists(world, self->other) || tn_same_object(self->other, tick->object))
        return;
    const char *why = NULL;
    if (!can_be_solid(world, self->other))
        why = tn_enabled(world, tick->self) ? NULL : "has no body";
    else if (rides_on(world, self->other, tick->object))
        why = "moves along with the Joint's own";
    if (why)
        tn_warning(tn_world_diagnostics(world), at, "unused",
                   "this Joint can hold nothing: its other object, '%s', %s",
                   tn_name(world, self->other), why);
}

static void enable(Joint *self, const tn_tick *tick)
{
    if (!tn_world_is_restoring(tick->world) && tn_exists(tick->world, self->other) &&
        !can_be_solid(tick->world, self->other))
        tn_fail(
            tick->world, tick->self,
            "its other object, '%s', has no body; give it Physics, or leave 'other' out to join to the world",
            tn_name(tick->world, self->other));
    tn_joint_def def = joint_def(self, tick);
    self->joint = tn_joint_create(tick->world, &def);
}

static void disable(Joint *self, const tn_tick *tick)
{
    tn_joint_destroy(tick->world, self->joint);
}

static void changed(Joint *self, const tn_tick *tick)
{
    tn_joint_def def = joint_def(self, tick);
    tn_joint_change(tick->world, self->joint, &def);
}

static void moved(Joint *self, const tn_tick *tick)
{
    self->travel = tn_joint_position(tick->world, self->joint);
}

static void broke(Joint *self, const tn_tick *tick, const tn_event *event)
{
    (void)self;
    if (tn_same_ref(event->source, tick->self))
        tn_set_enabled(tick->world, tick->self, false);
}

TN_COMPONENT(Joint, "Holds its object's body to another, or to the world, as they stand when it is enabled. A hinge counts in degrees and newton metres, and the rest in metres and newtons.",
    TN_ENUM(kind, "fixed hinge slider ball rope", "How it lets the body move."),
    TN_FIELD(other, "The object that it holds on to. With none, the world."),
    TN_FIELD(anchor, "Where it is on its own object.", .unit = "m"),
    TN_FIELD(axis, "What a hinge turns about or a slider moves along, on its own object.", .initial_text = "0 1 0"),
    TN_FIELD(other_anchor, "Where a rope's far end is on the other object, or in the world.", .unit = "m"),
    TN_FIELD(min, "How far back a hinge or a slider goes: 0 or less. With max also 0, there is no limit. For a rope, the least length.", .min = -1e6, .max = 1e6),
    TN_FIELD(max, "How far on a hinge or a slider goes, or the degrees that a ball's axis strays. For a rope its length, where 0 is the length at the start.", .min = 0, .max = 1e6),
    TN_FIELD(motor_speed, "How far the motor drives a hinge or a slider each second.", .min = -1e6, .max = 1e6),
    TN_FIELD(motor_force, "The most that the motor or the spring uses. With a motor_speed of 0 it is friction. 0: no motor.", .min = 0, .max = 1e12),
    TN_FIELD(spring, "How stiffly a hinge or a slider is pulled to rest, in place of the motor, or a rope to its length. 0: no spring.", .min = 0, .max = 1000, .unit = "Hz"),
    TN_FIELD(damping, "How soon the spring settles: with 0 it swings on, and with 1 it does not overshoot.", .initial = 0.5, .min = 0, .max = 1000),
    TN_FIELD(rest, "Where the spring pulls to.", .min = -1e6, .max = 1e6),
    TN_FIELD(break_force, "A pull of more than this breaks it, which disables it. 0: it never breaks.", .min = 0, .max = 1e12, .unit = "N"),
    TN_FIELD(collide, "The two bodies still collide."),
    TN_FIELD(travel, "A hinge's angle, how far a slider has gone, or a rope's length.", .storage = TN_RUNTIME),
    TN_NEEDS(body, PhysicsObject),
    TN_EVENT(broke, "It broke."),
    TN_ON(broke, broke),
    TN_ATTACH(attach),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_MOVED(moved),
    TN_CHANGED(changed));
