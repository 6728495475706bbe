#include "components/physics/tyre.h"

// The share of its top speed at which a vehicle goes backwards.
#define REVERSE 0.4f
// In m/s^2, how quickly it slows with no throttle, and with no controls at all.
#define COASTING 2.0f
#define ROLLING 0.2f
// A tyre pushes from this share of the way up to the centre of mass, so turns do not tip it over.
#define STEADINESS 0.85f
// At this speed, in m/s, it steers half as sharply as at rest.
#define CAUTIOUS_SPEED 9.0f

static void count_wheels(const tn_world *world, tn_object parent, tn_chassis *chassis)
{
    for (tn_object child = tn_first_child(world, parent); !TN_IS_NULL(child);
         child = tn_next_sibling(world, child)) {
        const Wheel *wheel = tn_get(world, child, Wheel);
        if (wheel && tn_same_ref(wheel->body, chassis->body))
            chassis->grip = chassis->wheels++ ? fminf(chassis->grip, wheel->grip) : wheel->grip;
        count_wheels(world, child, chassis);
    }
}

bool tn_find_chassis(tn_world *world, tn_ref body, const VehicleController *controls,
                     tn_chassis *chassis)
{
    const PhysicsObject *physics = tn_interface(world, body, PhysicsObject);
    *chassis = (tn_chassis){.body = body, .physics = physics, .controls = controls};
    if (!physics->motion || !physics->add_support ||
        !physics->motion(world, body, &chassis->motion))
        return false;
    chassis->rotation = tn_affine_rotation(tn_world_transform(world, body.object));
    chassis->mass = physics->mass(world, body);
    chassis->grip = (float)TN_TYRE_GRIP;
    count_wheels(world, body.object, chassis);
    return true;
}

void tn_wake_chassis(tn_world *world, const tn_chassis *chassis)
{
    chassis->physics->add_force(world, chassis->body, (tn_vec3){0, 1e-6f * chassis->mass, 0});
}

static tn_vec3 axis_of(const tn_chassis *chassis, float x, float y, float z)
{
    return tn_quat_rotate(chassis->rotation, (tn_vec3){x, y, z});
}

float tn_inertia_about(const tn_chassis *chassis, tn_vec3 axis)
{
    float agility = tn_vec3_dot(axis, tn_affine_direction(chassis->motion.agility, axis));
    return agility > 0 ? 1 / agility : 0;
}

tn_vec3 tn_chassis_half_size(const tn_chassis *chassis)
{
    float inertia[3], half[3];
    for (int i = 0; i < 3; i++)
        inertia[i] =
            tn_inertia_about(chassis, axis_of(chassis, i == 0, i == 1, i == 2)) / chassis->mass;
    for (int i = 0; i < 3; i++) {
        float square = 1.5f * (inertia[(i + 1) % 3] + inertia[(i + 2) % 3] - inertia[i]);
        half[i] = square > 0 ? sqrtf(square) : 0.5f;
    }
    return (tn_vec3){half[0], half[1], half[2]};
}

float tn_lock_at(const VehicleController *controls, float share)
{
    float haste = controls->pace / CAUTIOUS_SPEED;
    return share * controls->steering / (1 + haste * haste);
}

float tn_fastest_at_lock(const VehicleController *controls, float degrees)
{
    return CAUTIOUS_SPEED * sqrtf(fmaxf(controls->steering / degrees - 1, 0));
}

float tn_steer_at(const tn_chassis *chassis, tn_vec3 hub)
{
    bool is_behind =
        tn_vec3_dot(tn_vec3_sub(hub, chassis->motion.center), axis_of(chassis, 0, 0, 1)) > 0;
    return !chassis->controls ? 0
           : is_behind        ? -chassis->controls->steer
                              : chassis->controls->steer;
}

// Of the point `arm` from the centre of mass, over the ground.
static tn_vec3 velocity_at(const tn_chassis *chassis, const tn_tread *tread, tn_vec3 arm)
{
    tn_vec3 turning = tn_vec3_cross(tn_vec3_scale(chassis->motion.spin, tn_radians(1)), arm);
    return tn_vec3_sub(tn_vec3_add(chassis->motion.velocity, turning), tread->hit.velocity);
}

// The mass that a push there meets, which is less where it can turn the body.
static float mass_at(const tn_chassis *chassis, tn_vec3 arm, tn_vec3 direction)
{
    tn_vec3 lever = tn_vec3_cross(arm, direction);
    return 1 / (1 / chassis->mass +
                tn_vec3_dot(lever, tn_affine_direction(chassis->motion.agility, lever)));
}

static tn_vec3 heading_of(const tn_chassis *chassis, const tn_tyre *tyre, tn_vec3 normal)
{
    float angle = tn_radians(tyre->steer);
    return tn_vec3_normalize(tn_vec3_cross(normal, axis_of(chassis, cosf(angle), 0, -sinf(angle))));
}

tn_tread tn_feel_ground(tn_world *world, const tn_chassis *chassis, const tn_tyre *tyre)
{
    tn_vec3 up = axis_of(chassis, 0, 1, 0);
    float reach = tyre->travel + tyre->radius;
    tn_ray ray = {tn_vec3_add(tyre->hub, tn_vec3_scale(up, reach)),
                  tn_vec3_sub(tyre->hub, tn_vec3_scale(up, reach)), .ignore = chassis->body.object,
                  .layers = TN_LAYER_VEHICLE};
    tn_tread tread = {.lift = -tyre->travel};
    if (!tn_cast_ray(world, ray, &tread.hit) || tread.hit.distance == 0 ||
        tn_vec3_dot(tread.hit.normal, up) < 0.3f)
        return tread;
    tread.grounded = true;
    tread.lift = fminf(reach + tyre->radius - tread.hit.distance, tyre->travel);
    tread.pace =
        tn_vec3_dot(velocity_at(chassis, &tread, tn_vec3_sub(tyre->hub, chassis->motion.center)),
                    heading_of(chassis, tyre, tread.hit.normal));
    return tread;
}

// The speed that the driver wants, and the acceleration that may be spent on it.
static float wanted_pace(const VehicleController *controls, float pace, float *effort)
{
    *effort = controls ? controls->braking : ROLLING;
    if (!controls || controls->brake)
        return 0;
    float wanted = controls->throttle * controls->speed * (controls->throttle < 0 ? REVERSE : 1);
    if (wanted == 0 && fabsf(pace) > 1)
        *effort = fminf(COASTING, controls->braking);
    else if (wanted != 0 && pace * copysignf(1, wanted) > -0.5f)
        *effort = controls->acceleration;
    return wanted;
}

// Each wheel takes its share of what would stop a slip in one step, so that together they never
// overshoot, whatever the body's shape and the tick rate.
void tn_press_tyre(const tn_tick *tick, const tn_chassis *chassis, const tn_tyre *tyre,
                   const tn_tread *tread)
{
    if (!tread->grounded || !(tick->dt > 0))
        return;
    float part = 1 / (float)(chassis->wheels ? chassis->wheels : 4), share = chassis->mass * part;
    tn_vec3 gravity = tn_gravity(tick->world), normal = tread->hit.normal,
            center = chassis->motion.center;
    tn_vec3 arm = tn_vec3_sub(tread->hit.point, center);
    arm = tn_vec3_sub(arm, tn_vec3_scale(normal, STEADINESS * tn_vec3_dot(arm, normal)));
    tn_vec3 velocity = velocity_at(chassis, tread, arm);

    float swing = 2 * TN_PI * tyre->spring,
          firmest = part * mass_at(chassis, arm, normal) / tick->dt;
    float weight = share * fmaxf(0, -tn_vec3_dot(gravity, normal));
    float load = fmaxf(
        0, weight + fminf(share * swing * swing, 0.5f * firmest / tick->dt) * tread->lift -
               fminf(2 * tyre->damping * share * swing, firmest) * tn_vec3_dot(velocity, normal));

    tn_vec3 ahead = heading_of(chassis, tyre, normal), aside = tn_vec3_cross(ahead, normal);
    float effort, wanted = wanted_pace(chassis->controls, tread->pace, &effort);
    float drive =
        (wanted - tn_vec3_dot(velocity, ahead)) * part * mass_at(chassis, arm, ahead) / tick->dt -
        share * tn_vec3_dot(gravity, ahead);
    float hold = -tn_vec3_dot(velocity, aside) * part * mass_at(chassis, arm, aside) / tick->dt -
                 share * tn_vec3_dot(gravity, aside);
    tn_vec3 grip =
        tn_vec3_add(tn_vec3_scale(ahead, tn_clamp(drive, -share * effort, share * effort)),
                    tn_vec3_scale(aside, hold));
    float most = tyre->grip * fmaxf(load, weight / 2);
    if (tn_vec3_length(grip) > most)
        grip = tn_vec3_scale(tn_vec3_normalize(grip), most);
    chassis->physics->add_support(tick->world, chassis->body,
                                  tn_vec3_add(grip, tn_vec3_scale(normal, load)),
                                  tn_vec3_add(center, arm));
}
