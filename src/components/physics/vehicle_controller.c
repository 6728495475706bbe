#include "components/physics/driver.h"
#include "components/physics/seat.h"

#include <tenon/input.h>

// Seconds to turn the wheels from straight to full lock.
#define STEERING_TIME 0.2f
// It rights itself when it leans more than this many degrees.
#define MOST_LEAN 40.0f
// Metres between a vehicle with no Wheels and the ground.
#define CLEARANCE 0.08f

static void obey(VehicleController *self, tn_driving driving, float dt)
{
    float most = self->steering * dt / STEERING_TIME;
    self->throttle = driving.throttle;
    self->brake = driving.brake;
    self->steer += tn_clamp(driving.steer - self->steer, -most, most);
}

// `chassis` is NULL while it has no body.
static tn_driving read_controls(const VehicleController *self, const tn_tick *tick,
                                const tn_chassis *chassis)
{
    const tn_driving parked = {.brake = true};
    if (self->needs_driver && TN_IS_NULL(self->driver))
        return parked;
    bool goes;
    tn_path_follower *guide = tn_guide_of(tick->world, tick->object, &goes);
    if (guide)
        return goes && chassis ? tn_drive_along(guide, tick, chassis) : parked;
    int player = tn_player_in_seat(tick->world, self);
    return (tn_driving){tn_axis(tick->input, player, "back", "forward"),
                        tn_lock_at(self, tn_axis(tick->input, player, "right", "left")),
                        tn_held(tick->input, player, "jump")};
}

static void stay_upright(const tn_tick *tick, const tn_chassis *chassis)
{
    tn_vec3 up = tn_quat_rotate(chassis->rotation, (tn_vec3){0, 1, 0});
    float excess = tn_degrees(acosf(tn_clamp(up.y, -1, 1))) - MOST_LEAN;
    if (excess <= 0)
        return;
    tn_vec3 axis = up.y > -0.9f ? tn_vec3_normalize((tn_vec3){-up.z, 0, up.x})
                                : tn_quat_rotate(chassis->rotation, (tn_vec3){0, 0, 1});
    float wanted = fminf(excess / 10, 4),
          spin = tn_radians(tn_vec3_dot(chassis->motion.spin, axis));
    if (spin < wanted && tick->dt > 0)
        chassis->physics->add_torque(
            tick->world, chassis->body,
            tn_vec3_scale(axis,
                          0.5f * (wanted - spin) * tn_inertia_about(chassis, axis) / tick->dt));
}

// Its wheels are at its corners.
static void roll_without_wheels(const tn_tick *tick, const tn_chassis *chassis)
{
    tn_vec3 half = tn_chassis_half_size(chassis);
    for (int i = 0; i < 4; i++) {
        tn_vec3 corner = {i & 1 ? half.x : -half.x, 0, i & 2 ? half.z : -half.z};
        tn_tyre tyre = {
            tn_vec3_add(chassis->motion.center, tn_quat_rotate(chassis->rotation, corner)),
            half.y + CLEARANCE,
            (float)TN_TYRE_TRAVEL,
            2 * (float)TN_TYRE_SPRING,
            (float)TN_TYRE_DAMPING,
            (float)TN_TYRE_GRIP,
            i & 2 ? 0 : chassis->controls->steer};
        tn_tread tread = tn_feel_ground(tick->world, chassis, &tyre);
        if (chassis->motion.asleep && (!tread.grounded || tn_vec3_length(tread.hit.velocity) > 0))
            tn_wake_chassis(tick->world, chassis);
        tn_press_tyre(tick, chassis, &tyre, &tread);
    }
}

static void update(VehicleController *self, const tn_tick *tick)
{
    tn_tend_seat(self, tick);
    tn_chassis chassis;
    bool has_body = tn_find_chassis(tick->world, self->body, self, &chassis);
    obey(self, read_controls(self, tick, has_body ? &chassis : NULL), tick->dt);
    if (!has_body)
        return;
    self->pace =
        tn_vec3_dot(chassis.motion.velocity, tn_quat_rotate(chassis.rotation, (tn_vec3){0, 0, -1}));
    if (self->throttle != 0)
        tn_wake_chassis(tick->world, &chassis);
    stay_upright(tick, &chassis);
    if (!chassis.wheels)
        roll_without_wheels(tick, &chassis);
}

static void disable(VehicleController *self, const tn_tick *tick)
{
    if (!tn_world_is_restoring(tick->world))
        tn_leave_seat(tick->world, tick->self);
    self->throttle = self->steer = self->pace = 0;
    self->brake = true;
}

static void enter(VehicleController *self, tn_call *call)
{
    (void)self;
    if (tn_enabled(call->world, call->self))
        tn_take_seat(call->world, call->self, call->arguments[0].as.object);
}

static void leave(VehicleController *self, tn_call *call)
{
    (void)self;
    tn_leave_seat(call->world, call->self);
}

static void toggle(VehicleController *self, tn_call *call)
{
    (tn_same_object(self->driver, call->arguments[0].as.object) ? leave : enter)(self, call);
}

TN_COMPONENT(VehicleController, "Lets a player drive its object towards -Z with forward, back, left and right, and brake with jump. It runs on the Wheels below it, or on four unseen ones, and rights itself when it tips.",
    TN_FIELD(player, "Whose input it follows, unless its driver has a Controller.", .initial = 1, .min = 1, .max = TN_MAX_PLAYERS),
    TN_FIELD(speed, "Its top speed. Backwards it reaches 0.4 of this.", .initial = 12, .min = 0, .max = 500, .unit = "m/s"),
    TN_FIELD(acceleration, "How quickly it gathers speed. 7 climbs a slope of about 40 degrees.", .initial = 7, .min = 0, .max = 1e6, .unit = "m/s^2"),
    TN_FIELD(braking, "How quickly it stops.", .initial = 14, .min = 0, .max = 1e6, .unit = "m/s^2"),
    TN_FIELD(steering, "How far its wheels turn. At speed they turn less.", .initial = 35, .min = 0, .max = 80, .unit = "degrees"),
    TN_FIELD(needs_driver, "It stays parked until someone gets in."),
    TN_FIELD(use_range, "A Controller this near gets in with the action use, and out again likewise. 0: only the methods do that.", .min = 0, .unit = "m"),
    TN_FIELD(seat, "Where the driver's object rides, on its own object.", .initial_text = "0 1 0", .min = -1e6, .max = 1e6, .unit = "m"),
    TN_FIELD(exit, "Where the driver gets out. If a wall is in the way it tries the other sides.", .initial_text = "-2 1 0", .min = -1e6, .max = 1e6, .unit = "m"),
    TN_FIELD(driver, "Who is in it.", .storage = TN_RUNTIME),
    TN_FIELD(pace, "How fast it goes forward.", .storage = TN_RUNTIME, .unit = "m/s"),
    TN_FIELD(throttle, "From -1, full reverse, to 1.", .storage = TN_RUNTIME, .min = -1, .max = 1),
    TN_FIELD(steer, "How far its wheels are turned to the left.", .storage = TN_RUNTIME, .unit = "degrees"),
    TN_FIELD(brake, "Its brake is on.", .storage = TN_RUNTIME, .initial = 1),
    TN_NEEDS(body, PhysicsObject),
    TN_METHOD(enter, enter, "Seats a driver, unless the seat is taken. The driver's body, Controller and AI stop meanwhile.", .parameters = {{"driver", TN_KIND_OBJECT}}),
    TN_METHOD(leave, leave, "Puts the driver out at the exit."),
    TN_METHOD(toggle, toggle, "Lets that object in, or out if it is the driver.", .parameters = {{"driver", TN_KIND_OBJECT}}),
    TN_EVENT(boarded, "A driver got in."),
    TN_EVENT(alighted, "The driver got out."),
    TN_UPDATE(update),
    TN_DISABLE(disable));
