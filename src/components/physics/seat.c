#include "components/physics/seat.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/input.h>
#include <tenon/query.h>

// The width, in metres, of the gap that a driver needs to get out by.
#define DOORWAY 0.6f

// It runs after physics, so that a driver is in the seat in the same tick.
static void carry_drivers(void *state, const tn_tick *tick)
{
    (void)state;
    tn_world *world = tick->world;
    for (tn_run run = tn_select(
             world, &(tn_query){.all = {TN_TYPE(VehicleController)}, .include_disabled = true});
         tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            const VehicleController *self = (const VehicleController *)run.all[0] + i;
            if (!tn_exists(world, self->driver))
                continue;
            tn_object vehicle = tn_run_object(&run, i);
            tn_affine place = tn_pending_world_transform(world, vehicle);
            tn_set_world_pose(world, self->driver, tn_affine_point(place, self->seat),
                              tn_affine_rotation(place));
            tn_set_velocity(world, self->driver, tn_pending_velocity(world, vehicle));
        }
    }
}

static void *create(tn_world *world)
{
    return world;
}

static const tn_subsystem seats = {
    .name = "seats", .create = create, .step = carry_drivers, .order = 100};

static void set_on_foot(tn_world *world, tn_object driver, bool on_foot)
{
    const tn_type *const movers[] = {TN_TYPE(Controller), TN_TYPE(AI), TN_TYPE(PhysicsObject)};
    for (size_t i = 0; i < sizeof movers / sizeof(const tn_type *); i++) {
        tn_ref mover = tn_find_component(world, driver, movers[i], NULL);
        if (!TN_IS_NULL(mover.object))
            tn_set_enabled(world, mover, on_foot);
    }
}

static tn_ref vehicle_of(tn_world *world, tn_object driver)
{
    for (tn_run run = tn_select(
             world, &(tn_query){.all = {TN_TYPE(VehicleController)}, .include_disabled = true});
         tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            if (tn_same_object(((const VehicleController *)run.all[0])[i].driver, driver))
                return tn_run_ref(&run, 0, i);
    return TN_NO_REF;
}

void tn_take_seat(tn_world *world, tn_ref vehicle, tn_object driver)
{
    VehicleController *self = tn_deref(world, vehicle, VehicleController);
    if (!TN_IS_NULL(self->driver) || !tn_exists(world, driver) ||
        !TN_IS_NULL(vehicle_of(world, driver).object))
        return;
    for (tn_object above = vehicle.object; !TN_IS_NULL(above); above = tn_parent(world, above)) {
        if (tn_same_object(above, driver)) {
            tn_fail(world, vehicle,
                    "its driver cannot be the vehicle itself, or an object that holds it");
            return;
        }
    }
    tn_world_subsystem(world, &seats);
    self->driver = driver;
    set_on_foot(world, driver, false);
    tn_mark(world, vehicle, VehicleController, driver);
    tn_raise(world, vehicle, "boarded", driver, TN_NO_VALUE);
}

// The exit if it is clear, or else the other side, the back or the front. At worst, on top.
static tn_vec3 find_exit(tn_world *world, const VehicleController *self, tn_object vehicle)
{
    tn_affine place = tn_world_transform(world, vehicle);
    tn_vec3 seat = tn_affine_point(place, self->seat), exit = self->exit;
    // It counts as upright, however it lies.
    tn_quat heading =
        tn_quat_from_euler((tn_euler){0, tn_quat_to_euler(tn_affine_rotation(place)).y, 0});
    tn_vec3 scale = {tn_vec3_length(place.x), tn_vec3_length(place.y), tn_vec3_length(place.z)};
    const tn_vec3 tries[] = {exit,
                             {-exit.x, exit.y, exit.z},
                             {0, exit.y, 1.5f * fabsf(exit.x)},
                             {0, exit.y, -1.5f * fabsf(exit.x)}};
    tn_shape ball = {.kind = TN_SHAPE_SPHERE, .size = {DOORWAY, DOORWAY, DOORWAY}};
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
        tn_vec3 at =
            tn_vec3_add(place.origin, tn_quat_rotate(heading, tn_vec3_mul(tries[i], scale)));
        tn_ray way = {{place.origin.x, at.y + DOORWAY, place.origin.z},
                      {at.x, at.y + DOORWAY, at.z},
                      vehicle,
                      .fixed_only = true};
        if (!tn_cast_shape(world, &ball, way, NULL))
            return at;
    }
    return (tn_vec3){seat.x, fmaxf(seat.y, place.origin.y) + 1, seat.z};
}

void tn_leave_seat(tn_world *world, tn_ref vehicle)
{
    VehicleController *self = tn_deref(world, vehicle, VehicleController);
    tn_object driver = self->driver;
    if (TN_IS_NULL(driver))
        return;
    self->driver = TN_NO_OBJECT;
    tn_mark(world, vehicle, VehicleController, driver);
    tn_raise(world, vehicle, "alighted", driver, TN_NO_VALUE);
    if (!tn_exists(world, driver))
        return;
    float yaw = tn_quat_to_euler(tn_affine_rotation(tn_world_transform(world, vehicle.object))).y;
    tn_set_world_pose(world, driver, find_exit(world, self, vehicle.object),
                      tn_quat_from_euler((tn_euler){0, yaw, 0}));
    tn_set_velocity(world, driver, (tn_vec3){0});
    set_on_foot(world, driver, true);
}

int tn_player_in_seat(const tn_world *world, const VehicleController *self)
{
    const Controller *controller = tn_get(world, self->driver, Controller);
    return controller ? controller->player : self->player;
}

static tn_object who_wants_in(const VehicleController *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_vec3 here = tn_world_position(world, tick->object);
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Controller)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            tn_object object = tn_run_object(&run, i);
            // One who has got out of another vehicle in this tick has not yet been on foot.
            if (tn_pressed(tick->input, ((const Controller *)run.all[0])[i].player, "use") &&
                tn_vec3_equal(tn_pending_position(world, object), tn_position(world, object)) &&
                tn_vec3_length(tn_vec3_sub(tn_world_position(world, object), here)) <=
                    self->use_range)
                return object;
        }
    }
    return TN_NO_OBJECT;
}

void tn_tend_seat(VehicleController *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    bool used = self->use_range > 0 && tn_pressed(tick->input, TN_ANY_PLAYER, "use");
    if (TN_IS_NULL(self->driver)) {
        if (used)
            tn_take_seat(world, tick->self, who_wants_in(self, tick));
    } else if (!tn_exists(world, self->driver) ||
               (used && tn_pressed(tick->input, tn_player_in_seat(world, self), "use"))) {
        tn_leave_seat(world, tick->self);
    } else {
        tn_world_subsystem(world, &seats); // A loaded game has not yet made it.
    }
}
