#include "components/physics/tyre.h"

static void attach(Wheel *self, const tn_tick *tick)
{
    self->rest = tn_position(tick->world, tick->object);
    self->rest_rotation = tn_quat_to_euler(tn_rotation(tick->world, tick->object));
}

// Where its object is in its parent's space, whose scale the lift must not take on.
static tn_vec3 position_of(const Wheel *self, tn_affine parent)
{
    float scale = tn_vec3_length(parent.y);
    return tn_vec3_add(self->rest, (tn_vec3){0, scale > 0 ? self->lift / scale : 0, 0});
}

static void show(const Wheel *self, const tn_tick *tick, tn_affine parent)
{
    tn_quat turned = tn_quat_from_euler((tn_euler){-self->roll, self->steer, 0});
    tn_set_position(tick->world, tick->object, position_of(self, parent));
    tn_set_rotation(tick->world, tick->object,
                    tn_quat_mul(turned, tn_quat_from_euler(self->rest_rotation)));
}

static void update(Wheel *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    bool is_driven = tn_same_object(self->vehicle.object, self->body.object);
    tn_chassis chassis;
    if (!tn_find_chassis(world, self->body,
                         is_driven ? tn_deref(world, self->vehicle, VehicleController) : NULL,
                         &chassis))
        return;
    tn_affine parent = tn_world_transform(world, tn_parent(world, tick->object));
    // Something else has moved it.
    if (tn_vec3_length(tn_vec3_sub(tn_position(world, tick->object), position_of(self, parent))) >
        1e-3f)
        self->rest = tn_position(world, tick->object);

    tn_tyre tyre = {tn_affine_point(parent, self->rest),
                    self->radius,
                    self->travel,
                    self->spring,
                    self->damping,
                    self->grip,
                    .steer = 0};
    if (self->steers)
        tyre.steer = tn_steer_at(&chassis, tyre.hub);
    tn_tread tread = tn_feel_ground(world, &chassis, &tyre);
    if (chassis.motion.asleep) {
        if (fabsf(tread.lift - self->lift) > 5e-3f || tn_vec3_length(tread.hit.velocity) > 0)
            tn_wake_chassis(world, &chassis);
        else if (tyre.steer == self->steer)
            return;
    }
    tn_press_tyre(tick, &chassis, &tyre, &tread);

    self->grounded = tread.grounded;
    self->pace = tread.grounded ? tread.pace : self->pace / (1 + tick->dt);
    self->roll = remainderf(self->roll + tn_degrees(self->pace * tick->dt / self->radius), 360);
    self->lift = tread.lift;
    self->steer = tyre.steer;
    show(self, tick, parent);
}

TN_COMPONENT(Wheel, "Makes its object a wheel of the dynamic body above it, with its axle along X. It carries the body on a spring, and spins, steers and rises with the ground. It needs no Collider.",
    TN_FIELD(radius, "From the object's origin to the tread, whatever the object's scale.", .initial = 0.4, .min = 0.001, .max = 1000, .unit = "m"),
    TN_FIELD(steers, "The VehicleController turns it."),
    TN_FIELD(travel, "How far it can rise or drop.", .initial = TN_TYRE_TRAVEL, .min = 0.001, .max = 1000, .unit = "m"),
    TN_FIELD(spring, "How stiffly it carries the body.", .initial = TN_TYRE_SPRING, .min = 0.1, .max = 100, .unit = "Hz"),
    TN_FIELD(damping, "How soon it stops bouncing: with 0 never, and with 1 at once.", .initial = TN_TYRE_DAMPING, .min = 0, .max = 100),
    TN_FIELD(grip, "The most that it pushes along the ground, as a share of its load.", .initial = TN_TYRE_GRIP, .min = 0, .max = 1000),
    TN_FIELD(grounded, "It touches the ground.", .storage = TN_RUNTIME),
    TN_FIELD(pace, "How fast it rolls forward.", .storage = TN_RUNTIME, .unit = "m/s"),
    TN_FIELD(lift, "How far it is above its place at rest.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(roll, "How far it has rolled.", .storage = TN_RUNTIME, .unit = "degrees"),
    TN_FIELD(steer, "How far it is turned to the left.", .storage = TN_RUNTIME, .unit = "degrees"),
    TN_FIELD(rest, "Its object's position at rest.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(rest_rotation, "Its object's rotation at rest.", .storage = TN_RUNTIME, .unit = "degrees"),
    TN_NEEDS_ANCESTOR(body, PhysicsObject),
    TN_NEEDS_ANCESTOR(vehicle, VehicleController, .optional = true),
    TN_ATTACH(attach),
    TN_UPDATE(update));
