// It steers for a point that runs ahead of it along the path, and brakes in time for each bend.
#include "components/physics/driver.h"

#include "components/physics/walk.h"

// That point is a vehicle's length and this many seconds ahead.
#define FORESIGHT 0.35f
// It swerves for a body that it would hit within this many seconds.
#define WARINESS 1.2f
// The share of its grip and of its brakes that it counts on.
#define CAUTION 0.7f
// After this many seconds of getting nowhere it backs out, for as long again.
#define PATIENCE 1.2f
enum { MOST_LEGS_AHEAD = 64 };

typedef struct driver {
    tn_world *world;
    const tn_path_follower *follower;
    const tn_chassis *chassis;
    const VehicleController *vehicle;
    tn_vec3 place, forward; // Level.
    float length, width, wheelbase;
    float grip;  // The most that its tyres can accelerate it.
    float sight; // How far ahead it steers for.
} driver;

static tn_vec3 spot(const driver *self, tn_object waypoint)
{
    return tn_level(tn_world_position(self->world, waypoint));
}

// In radians, to the left.
static float angle_between(tn_vec3 from, tn_vec3 to)
{
    return atan2f(tn_vec3_cross(from, to).y, tn_vec3_dot(from, to));
}

static tn_vec3 point_ahead(const driver *self)
{
    tn_path_leg leg = self->follower->leg;
    tn_vec3 from = tn_level(self->follower->origin), to = spot(self, leg.next);
    float along = self->sight + tn_vec3_dot(tn_vec3_sub(self->place, from),
                                            tn_vec3_normalize(tn_vec3_sub(to, from)));
    for (int i = 0; i < MOST_LEGS_AHEAD; i++) {
        float length = tn_vec3_length(tn_vec3_sub(to, from));
        if (along < length)
            return along > 0 ? tn_vec3_lerp(from, to, along / length) : from;
        if (tn_halts_after(self->world, self->follower, leg))
            break;
        leg = tn_next_leg(self->world, self->follower, leg);
        tn_vec3 after = spot(self, leg.next);
        // Past a hairpin the point would come back towards it.
        if (tn_vec3_dot(tn_vec3_normalize(tn_vec3_sub(to, from)),
                        tn_vec3_normalize(tn_vec3_sub(after, to))) < TN_HAIRPIN)
            break;
        along -= length;
        from = to;
        to = after;
    }
    return to;
}

// The fastest that the tyres and the steering take a bend. Crawling would hardly make its turn any
// tighter than at three quarters of its lock.
static float speed_in_bend(const driver *self, float radius)
{
    float lock =
        fminf(tn_degrees(atan2f(self->wheelbase, radius)), 0.75f * self->vehicle->steering);
    float gripping = sqrtf(CAUTION * self->grip * self->wheelbase / tanf(tn_radians(lock)));
    return fmaxf(fminf(gripping, tn_fastest_at_lock(self->vehicle, lock)), self->length);
}

// The fastest from which it can still slow down for all that lies ahead.
static float safe_speed(const driver *self, float speed)
{
    tn_path_leg leg = self->follower->leg;
    tn_vec3 from = tn_level(self->follower->origin), to = spot(self, leg.next);
    float braking = CAUTION * fminf(self->vehicle->braking, self->grip),
          room = tn_vec3_length(tn_vec3_sub(to, self->place));
    for (int i = 0; i < MOST_LEGS_AHEAD; i++) {
        if (tn_halts_after(self->world, self->follower, leg))
            return fminf(speed, fmaxf(sqrtf(2 * braking * room), 1));
        leg = tn_next_leg(self->world, self->follower, leg);
        tn_vec3 after = spot(self, leg.next), in = tn_vec3_sub(to, from),
                out = tn_vec3_sub(after, to);
        // It rounds a corner over somewhat more than it looks ahead.
        float early = fminf(fminf(tn_vec3_length(in), tn_vec3_length(out)) / 2, 1.5f * self->sight);
        float there = speed_in_bend(
            self, early / fmaxf(tanf(fminf(fabsf(angle_between(in, out)), 3) / 2), 1e-4f));
        speed = fminf(speed, sqrtf(there * there + 2 * braking * fmaxf(room - early, 0)));
        room += tn_vec3_length(out);
        if (2 * braking * (room - 1.5f * self->sight) > speed * speed)
            break;
        from = to;
        to = after;
    }
    return speed;
}

static tn_vec3 right_of(tn_vec3 way)
{
    return tn_vec3_normalize((tn_vec3){-way.z, 0, way.x});
}

// Along a ray from that far from its middle. Ground that rises is no obstacle.
static bool sees_obstacle(const driver *self, tn_vec3 offset, tn_vec3 way, tn_hit *hit)
{
    tn_vec3 from = tn_vec3_add(self->chassis->motion.center, offset);
    tn_ray ray = {from, tn_vec3_add(from, way), self->chassis->body.object,
                  .layers = TN_LAYER_VEHICLE};
    return tn_cast_ray(self->world, ray, hit) && hit->normal.y < 0.7f && hit->distance > 0;
}

// How fast the slowest thing that it would run into that way draws off, or infinity. Fixed things
// count only as far as `way` goes, since the path bends away from those beyond.
static float traffic(const driver *self, tn_vec3 way)
{
    tn_vec3 ahead = tn_vec3_normalize(way);
    float pace = fmaxf(self->vehicle->pace, 1), slowest = INFINITY;
    for (int side = -1; side <= 1; side++) {
        tn_hit hit;
        if (!sees_obstacle(self, tn_vec3_scale(right_of(way), 0.7f * self->width * (float)side),
                           tn_vec3_scale(ahead, self->length + WARINESS * pace), &hit))
            continue;
        float its = tn_vec3_dot(hit.velocity, ahead);
        bool is_loose = tn_get(self->world, hit.object, DynamicPhysics);
        if (its < pace && (hit.distance < tn_vec3_length(way) ||
                           (is_loose && hit.distance < self->length + WARINESS * (pace - its))))
            slowest = fminf(slowest, its);
    }
    return slowest;
}

// Turns `way` to the nearest that is clear, first on the side that it already faces. If none is, it
// gives the speed at which to follow what is there.
static float swerve(const driver *self, tn_vec3 *way)
{
    float step = copysignf(10, angle_between(*way, self->forward));
    for (int i = 0; i < 7; i++) {
        int turns = i % 2 ? (i + 1) / 2 : -i / 2;
        tn_vec3 tried =
            tn_quat_rotate(tn_quat_from_axis((tn_vec3){0, 1, 0}, step * (float)turns), *way);
        if (isinf(traffic(self, tried))) {
            *way = tried;
            return INFINITY;
        }
    }
    return fmaxf(traffic(self, *way), self->length);
}

// How far to move its aim, so as not to close in on what is alongside.
static tn_vec3 elbow_room(const driver *self)
{
    tn_vec3 shift = {0};
    float reach = 1.25f * self->width;
    for (int i = 0; i < 4; i++) {
        tn_vec3 out = tn_vec3_scale(right_of(self->forward), i & 1 ? reach : -reach);
        tn_hit hit;
        if (sees_obstacle(self, tn_vec3_scale(self->forward, (i & 2 ? 0.4f : -0.4f) * self->length),
                          out, &hit))
            shift = tn_vec3_add(shift, tn_vec3_scale(out, 2 * (hit.distance / reach - 1)));
    }
    return shift;
}

static bool backs_out(tn_path_follower *follower, float pace, float speed, float dt)
{
    bool backing = follower->stuck > PATIENCE;
    follower->stuck = backing || pace < fminf(speed / 4, 0.5f) ? follower->stuck + dt : 0;
    if (follower->stuck > 2 * PATIENCE)
        follower->stuck = 0;
    return backing;
}

tn_driving tn_drive_along(tn_path_follower *follower, const tn_tick *tick,
                          const tn_chassis *chassis)
{
    const VehicleController *vehicle = chassis->controls;
    tn_vec3 half = tn_chassis_half_size(chassis);
    driver self = {tick->world,
                   follower,
                   chassis,
                   vehicle,
                   tn_level(tn_world_position(tick->world, tick->object)),
                   tn_level(tn_quat_rotate(chassis->rotation, (tn_vec3){0, 0, -1})),
                   .length = 2 * half.z,
                   .width = 2 * half.x,
                   .wheelbase = (chassis->wheels ? 1.5f : 2) * half.z,
                   .grip = chassis->grip * tn_vec3_length(tn_gravity(tick->world)),
                   .sight = 2 * half.z + FORESIGHT * fabsf(vehicle->pace)};
    tn_vec3 way = tn_vec3_sub(point_ahead(&self), self.place);
    float far = tn_clamp(tn_vec3_length(way), self.length / 2, self.sight);
    way = tn_vec3_add(tn_vec3_scale(tn_vec3_normalize(way), far), elbow_room(&self));
    float speed =
        fminf(swerve(&self, &way), safe_speed(&self, fminf(follower->speed, vehicle->speed)));

    // The arc that takes it there. What lies behind it calls for the tightest.
    float angle = angle_between(self.forward, way);
    float bend = 2 * sinf(tn_clamp(angle, -TN_PI / 2, TN_PI / 2)) / far;
    speed = fminf(speed, speed_in_bend(&self, 1.5f / fmaxf(fabsf(bend), 1e-4f)));
    float lock = tn_lock_at(vehicle, 1);
    if (!(speed > 0))
        return (tn_driving){.brake = true};
    if (backs_out(follower, fabsf(vehicle->pace), speed, tick->dt))
        return (tn_driving){-fminf(speed / vehicle->speed * 2, 1), copysignf(lock, -angle), false};
    return (tn_driving){speed / vehicle->speed,
                        tn_clamp(tn_degrees(atanf(bend * self.wheelbase)), -lock, lock),
                        vehicle->pace > speed + 1};
}
