#include "components/physics/surface.h"

#include <tenon/components/physics.h>

static tn_body_def body_def(const DynamicPhysics *self, const tn_tick *tick)
{
    return (tn_body_def){.owner = tick->self,
                         .source = self->shape,
                         .compound = true,
                         .friction = self->friction,
                         .restitution = self->restitution,
                         .dynamic = true,
                         .mass = self->mass,
                         .gravity_scale = self->gravity_scale,
                         .damping = self->damping,
                         .angular_damping = self->angular_damping,
                         .plane = self->plane,
                         .fixed_rotation = self->fixed_rotation,
                         .continuous = self->continuous};
}

static void attach(DynamicPhysics *self, const tn_tick *tick)
{
    if (!tn_vec3_equal(self->velocity, (tn_vec3){0}))
        tn_set_velocity(tick->world, tick->object, self->velocity);
    if (!tn_vec3_equal(self->spin, (tn_vec3){0}))
        tn_set_angular_velocity(tick->world, tick->object, self->spin);
}

static bool follows_another(const tn_tick *tick)
{
    tn_ref bodies[TN_MAX_COMPONENTS];
    int count = tn_list_components(tick->world, tick->object, TN_TYPE(DynamicPhysics), bodies,
                                   TN_MAX_COMPONENTS);
    for (int i = 0; i < count && bodies[i].pool != tick->self.pool; i++)
        if (tn_enabled(tick->world, bodies[i]))
            return true;
    return false;
}

static void enable(DynamicPhysics *self, const tn_tick *tick)
{
    tn_ref fixed = tn_find_component(tick->world, tick->object, TN_TYPE(Physics), NULL);
    if (!TN_IS_NULL(fixed.object) && tn_enabled(tick->world, fixed)) {
        tn_fail(
            tick->world, tick->self,
            "an object cannot both fall and stay put; to drop an inherited Physics, write <Physics remove=\"true\"/>");
        return;
    }
    if (follows_another(tick)) {
        tn_fail(
            tick->world, tick->self,
            "an object has one body; to change an inherited DynamicPhysics, write it with the same name");
        return;
    }
    tn_body_def def = body_def(self, tick);
    self->body = tn_body_create(tick->world, &def);
}

static void disable(DynamicPhysics *self, const tn_tick *tick)
{
    tn_body_destroy(tick->world, self->body);
}

static void moved(DynamicPhysics *run, int count, const tn_tick *tick)
{
    for (int i = 0; i < count; i++)
        tn_body_follow(tick->world, run[i].body);
}

static void changed(DynamicPhysics *self, const tn_tick *tick)
{
    tn_body_def def = body_def(self, tick);
    tn_body_change(tick->world, self->body, &def);
}

static tn_body body_of(tn_world *world, tn_ref ref)
{
    const DynamicPhysics *self = tn_deref(world, ref, DynamicPhysics);
    return self ? self->body : (tn_body){0};
}

static float mass(tn_world *world, tn_ref ref)
{
    const DynamicPhysics *self = tn_deref(world, ref, DynamicPhysics);
    return self ? self->mass : 0;
}

static tn_vec3 velocity(tn_world *world, tn_ref ref)
{
    return tn_body_velocity(world, body_of(world, ref));
}

static void add_force(tn_world *world, tn_ref ref, tn_vec3 newtons)
{
    tn_body_add_force(world, body_of(world, ref), newtons);
}

static void add_torque(tn_world *world, tn_ref ref, tn_vec3 newton_metres)
{
    tn_body_add_torque(world, body_of(world, ref), newton_metres);
}

static void add_impulse(tn_world *world, tn_ref ref, tn_vec3 newton_seconds)
{
    tn_body_add_impulse(world, body_of(world, ref), newton_seconds);
}

static bool ground(tn_world *world, tn_ref ref, tn_ground *found)
{
    return tn_body_ground(world, body_of(world, ref), found);
}

static void set_stance(tn_world *world, tn_ref ref, tn_stance stance)
{
    tn_body_set_stance(world, body_of(world, ref), stance);
}

static void set_max_slope(tn_world *world, tn_ref ref, float degrees)
{
    tn_body_set_max_slope(world, body_of(world, ref), degrees);
}

static bool find_step(tn_world *world, tn_ref ref, tn_vec3 way, float height, float *rise)
{
    return tn_body_find_step(world, body_of(world, ref), way, height, rise);
}

static bool motion(tn_world *world, tn_ref ref, tn_body_motion *found)
{
    return tn_body_get_motion(world, body_of(world, ref), found);
}

static void add_support(tn_world *world, tn_ref ref, tn_vec3 newtons, tn_vec3 point)
{
    tn_body_add_support(world, body_of(world, ref), newtons, point);
}

static const PhysicsObject physics_object = {mass,        velocity, add_force,  add_torque,
                                             add_impulse, ground,   set_stance, set_max_slope,
                                             find_step,   motion,   add_support};

static void call_add_force(DynamicPhysics *self, tn_call *call)
{
    tn_body_add_force(call->world, self->body, call->arguments[0].as.vec3);
}

static void call_add_torque(DynamicPhysics *self, tn_call *call)
{
    tn_body_add_torque(call->world, self->body, call->arguments[0].as.vec3);
}

static void call_add_impulse(DynamicPhysics *self, tn_call *call)
{
    tn_body_add_impulse(call->world, self->body, call->arguments[0].as.vec3);
}

TN_COMPONENT(DynamicPhysics, "Lets its object fall, tumble and be pushed, in the shape of its Collider or Visual. A model collides as a hull wrapped round it.",
    TN_FIELD(mass, "How hard it is to push.", .initial = 1, .min = 0.001, .max = 1e9, .unit = "kg"),
    SURFACE_FIELDS,
    TN_FIELD(gravity_scale, "How strongly it falls. 0 floats.", .initial = 1, .min = -1000, .max = 1000),
    TN_FIELD(damping, "The share of its speed that it loses each second.", .min = 0, .max = 1000),
    TN_FIELD(angular_damping, "The share of its spin that it loses each second.", .initial = 0.1, .min = 0, .max = 1000),
    TN_ENUM(plane, "none xy xz yz", "The plane that it stays in. A 2D game uses xy."),
    TN_FIELD(fixed_rotation, "Collisions do not turn it."),
    TN_FIELD(continuous, "At speed it sweeps its path, so that it cannot pass through thin walls.", .initial = 1),
    TN_FIELD(position, "Sets the object's position.", .places_object = true, .unit = "m"),
    TN_FIELD(velocity, "The velocity that the object starts with.", .unit = "m/s"),
    TN_FIELD(spin, "The angular velocity that the object starts with.", .unit = "degrees/s"),
    TN_NEEDS(shape, Shape, .several = true),
    TN_PROVIDES(PhysicsObject, &physics_object),
    TN_METHOD(add_force, call_add_force, "Pushes it through the next step, in newtons.", .parameters = {{"force", TN_KIND_VEC3}}),
    TN_METHOD(add_torque, call_add_torque, "Twists it through the next step, in newton metres.", .parameters = {{"torque", TN_KIND_VEC3}}),
    TN_METHOD(add_impulse, call_add_impulse, "Kicks it at once, in newton seconds.", .parameters = {{"impulse", TN_KIND_VEC3}}),
    CONTACT_EVENTS,
    TN_ATTACH(attach),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_MOVED(moved),
    TN_CHANGED(changed));
