// The camera hangs from a point that trails its target, so following never turns it, and what
// "forward" means to a Controller stays steady.
#include "components/physics/path.h"
#include "components/visual/group.h"
#include "components/visual/pointer_lock.h"

#include <tenon/change.h>
#include <tenon/components/physics.h>
#include <tenon/input.h>
#include <tenon/query.h>

#define MAX_PITCH 85.f
#define GROUND_CLEARANCE 0.6f
// Seconds: to back out again when a wall has passed, and to stay as the player turned it.
#define RECOVERY 0.25f
#define HOLD 1.5f

// The Controller of one who rides in a vehicle is disabled.
static tn_object walker_of(tn_world *world, int player)
{
    tn_object rider = TN_NO_OBJECT;
    tn_query walkers = {.all = {TN_TYPE(Controller)}, .include_disabled = true};
    for (tn_run run = tn_select(world, &walkers); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            tn_object object = tn_run_object(&run, i);
            if (((const Controller *)run.all[0])[i].player != player ||
                !tn_object_enabled(world, object))
                continue;
            if (tn_enabled(world, tn_run_ref(&run, 0, i)))
                return object;
            rider = object;
        }
    }
    return rider;
}

static tn_object vehicle_driven_by(tn_world *world, int player)
{
    bool goes;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(VehicleController)}});
         tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            if (((const VehicleController *)run.all[0])[i].player == player &&
                !tn_guide_of(world, tn_run_object(&run, i), &goes))
                return tn_run_object(&run, i);
    return TN_NO_OBJECT;
}

// An object that is nothing but a camera follows whatever its player controls.
static tn_object target_of(const PlayerCamera *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    if (tn_exists(world, self->target))
        return self->target;
    int cameras = 1 + tn_list_components(world, tick->object, TN_TYPE(Camera), NULL, 0);
    if (tn_list_components(world, tick->object, NULL, NULL, 0) > cameras ||
        !TN_IS_NULL(tn_parent(world, tick->object)))
        return tick->object;
    tn_object found = walker_of(world, self->player);
    if (TN_IS_NULL(found))
        found = vehicle_driven_by(world, self->player);
    return TN_IS_NULL(found) ? tick->object : found;
}

static bool is_orthographic(const PlayerCamera *self, const tn_tick *tick)
{
    const Camera *sibling = tn_get(tick->world, tick->object, Camera);
    return sibling ? sibling->orthographic : self->orthographic;
}

// Where it would look if the player had not turned it. From straight above, the top is -Z.
static tn_euler resting_aim(const PlayerCamera *self)
{
    tn_vec3 arm = tn_vec3_sub(self->offset, self->look_at);
    float level = sqrtf(arm.x * arm.x + arm.z * arm.z);
    return (tn_euler){-tn_degrees(atan2f(arm.y, level)),
                      level > 0 ? tn_degrees(atan2f(arm.x, arm.z)) : 0, 0};
}

// How far the camera can go along a ray. Where it is too wide even to start, its centre will do.
static float room_on(const PlayerCamera *self, tn_world *world, tn_ray ray)
{
    tn_vec3 way = tn_vec3_sub(ray.to, ray.from);
    float width = fmaxf(2 * self->radius, 1e-3f), length = tn_vec3_length(way);
    tn_hit hit;
    if (!tn_cast_shape(world, &(tn_shape){.kind = TN_SHAPE_SPHERE, .size = {width, width, width}},
                       ray, &hit))
        return length;
    if (hit.distance > 0)
        return hit.distance;
    ray.from = tn_vec3_add(ray.from, tn_vec3_scale(tn_vec3_normalize(way), 0.02f));
    return tn_cast_ray(world, ray, &hit) && hit.distance > 0 ? fmaxf(hit.distance - self->radius, 0)
                                                             : length;
}

// It comes in at once, and backs out gently.
static void avoid_walls(PlayerCamera *self, const tn_tick *tick, tn_object target, tn_vec3 pivot,
                        bool jump)
{
    tn_vec3 arm = tn_vec3_sub(self->eye, pivot);
    float length = tn_vec3_length(arm);
    tn_ray ray = {self->goal, pivot, target, .layers = TN_LAYER_CAMERA, .fixed_only = true};
    if (self->radius == 0 || length == 0 || is_orthographic(self, tick) ||
        !(tn_vec3_length(self->eye) < 1e8f) ||
        !(tn_vec3_length(pivot) + tn_vec3_length(self->goal) < 1e8f)) {
        self->pull = 0;
        return;
    }
    // The pivot trails its target, and may be round a corner from it or above a ceiling.
    tn_vec3 slack = tn_vec3_sub(pivot, self->goal);
    if (tn_vec3_length(slack) > 0.05f)
        pivot = tn_vec3_add(
            self->goal, tn_vec3_scale(tn_vec3_normalize(slack), room_on(self, tick->world, ray)));
    ray.from = pivot;
    ray.to = tn_vec3_add(pivot, arm);
    float needed = fmaxf(length - room_on(self, tick->world, ray), 0);
    float eased = jump || self->pull < 1e-3f ? 0 : self->pull * RECOVERY / (RECOVERY + tick->dt);
    self->pull = tn_clamp(eased, needed < 1e-4f ? 0 : needed, length);
    self->eye = tn_vec3_add(pivot, tn_vec3_scale(arm, 1 - self->pull / length));
}

static void place(PlayerCamera *self, const tn_tick *tick, tn_object target, bool jump)
{
    tn_euler aim = resting_aim(self);
    aim.x = tn_clamp(aim.x + self->pitch, -90, 90);
    aim.y += self->yaw;
    float length = tn_vec3_length(tn_vec3_sub(self->offset, self->look_at));
    tn_vec3 pivot =
        tn_vec3_add(self->focus,
                    tn_quat_rotate(tn_quat_from_euler((tn_euler){0, self->yaw, 0}), self->look_at));
    tn_vec3 arm = tn_quat_rotate(tn_quat_from_euler(aim), (tn_vec3){0, 0, length});
    tn_vec3 eye = tn_vec3_add(pivot, arm);

    float ground;
    if (length > 0 && tn_terrain_height(tick->world, eye, &ground) &&
        eye.y < ground + GROUND_CLEARANCE) {
        eye.y = ground + GROUND_CLEARANCE;
        aim.x = -tn_degrees(atan2f(eye.y - pivot.y, sqrtf(arm.x * arm.x + arm.z * arm.z)));
    }
    self->eye = eye;
    self->aim = aim;
    avoid_walls(self, tick, target, pivot, jump);
}

static void show(const PlayerCamera *self, tn_world *world, bool jump)
{
    tn_camera_place(world, self->camera_, self->eye, tn_quat_from_euler(self->aim), jump);
}

static void describe(PlayerCamera *self, const tn_tick *tick)
{
    const Camera *sibling = tn_get(tick->world, tick->object, Camera);
    tn_camera_def def = {
        .object = tick->object,
        .lens = sibling ? TN_LENS_OF(sibling) : TN_LENS_OF(self),
        .player = self->player,
        .priority = self->priority,
        .floats = true,
    };
    tn_camera_set(tick->world, &self->camera_, &def);
}

static void enable(PlayerCamera *self, const tn_tick *tick)
{
    describe(self, tick);
    if (!tn_world_is_restoring(tick->world)) {
        tn_object target = target_of(self, tick);
        self->focus = self->goal = tn_world_position(tick->world, target);
        place(self, tick, target, true);
    }
    show(self, tick->world, true);
}

static void disable(PlayerCamera *self, const tn_tick *tick)
{
    tn_camera_remove(tick->world, self->camera_);
    self->camera_ = (tn_camera_id){0};
}

static void changed(PlayerCamera *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        describe(self, tick);
}

// The vehicle that `target` is or drives, if it is going forward.
static tn_object vehicle_of(tn_world *world, tn_object target)
{
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(VehicleController)}});
         tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            const VehicleController *vehicle = (const VehicleController *)run.all[0] + i;
            tn_object object = tn_run_object(&run, i);
            if (vehicle->pace > 1 &&
                (tn_same_object(vehicle->driver, target) || tn_same_object(object, target)))
                return object;
        }
    }
    return TN_NO_OBJECT;
}

static void swing_behind(PlayerCamera *self, const tn_tick *tick)
{
    tn_object vehicle =
        self->swing > 0 ? vehicle_of(tick->world, target_of(self, tick)) : TN_NO_OBJECT;
    if (TN_IS_NULL(vehicle))
        return;
    tn_vec3 back = tn_world_transform(tick->world, vehicle).z;
    float off =
        remainderf(tn_degrees(atan2f(back.x, back.z)) - resting_aim(self).y - self->yaw, 360);
    self->yaw = remainderf(self->yaw + off * tick->dt / (tick->dt + self->swing), 360);
}

// The mouse is the first player's.
static tn_vec2 mouse_motion(const PlayerCamera *self, const tn_tick *tick)
{
    if (!tick->input || self->player != 1 || self->mouse == TN_MOUSE_OFF)
        return (tn_vec2){0};
    if (self->mouse == TN_MOUSE_MOVE)
        tn_ask_for_pointer(tick);
    else if (!tn_held(tick->input, 1, "click"))
        return (tn_vec2){0};
    return tick->input->pointer.motion;
}

static void turn(PlayerCamera *self, const tn_tick *tick)
{
    if (!self->orbit || is_orthographic(self, tick))
        return;
    tn_vec2 mouse = mouse_motion(self, tick);
    float step = self->turn_speed * tick->dt;
    float left = tn_axis(tick->input, self->player, "look_right", "look_left") * step -
                 mouse.x * self->mouse_speed;
    float up = tn_axis(tick->input, self->player, "look_down", "look_up") * step -
               mouse.y * self->mouse_speed;
    self->held = left != 0 ? HOLD : fmaxf(self->held - tick->dt, 0);
    if (left != 0)
        self->yaw = remainderf(self->yaw + left, 360);
    else if (self->held == 0)
        swing_behind(self, tick);
    if (up != 0) {
        float rest = resting_aim(self).x;
        self->pitch =
            tn_clamp(rest + self->pitch + (self->invert_y ? -up : up), -MAX_PITCH, MAX_PITCH) -
            rest;
    }
}

static void commit(PlayerCamera *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_ref sibling = tn_find_component(world, tick->object, TN_TYPE(Camera), NULL);
    if (!TN_IS_NULL(sibling.object) && tn_is_changed(world, sibling))
        describe(self, tick);

    tn_object target = target_of(self, tick);
    tn_vec3 goal = tn_world_position(world, target);
    // A teleport, or a new target, shows as a move that did not start where the last one ended.
    tn_vec3 came_from = tn_interpolated(world, target, 0).origin;
    bool jump = tn_vec3_length(tn_vec3_sub(came_from, self->goal)) > 1e-2f;
    bool has_arrived = tn_vec3_length(tn_vec3_sub(goal, self->focus)) < 1e-3f;
    if (jump || has_arrived || !(self->smoothing > 0))
        self->focus = goal;
    else
        self->focus = tn_vec3_lerp(self->focus, goal, tick->dt / (tick->dt + self->smoothing));
    self->goal = goal;
    place(self, tick, target, jump);
    show(self, world, jump);
}

TN_COMPONENT(PlayerCamera, "A camera that follows its object smoothly, orbits it with the mouse and the look actions, "
    "and stays out of walls and Terrain. An orthographic one only follows. Beside a Camera it uses that one's lens.",
    TN_FIELD(offset, "Where it is, from what it follows, along the world's axes.", .initial_text = "0 2.5 6", .unit = "m"),
    TN_FIELD(look_at, "The point that it looks at, from what it follows. Equal to the offset, it looks along -Z.", .unit = "m"),
    TN_FIELD(player, "Whose camera it is. Two or more players' cameras split the picture.", .initial = 1, .min = 1, .max = TN_MAX_PLAYERS),
    TN_FIELD(target, "What it follows. By default its own object or, if that is only a camera, its player's Controller or vehicle."),
    TN_FIELD(smoothing, "How far it lags behind.", .initial = 0.12, .min = 0, .unit = "s"),
    TN_FIELD(radius, "How far it keeps from bodies that are not dynamic. With 0 it passes through them.", .initial = 0.3, .min = 0, .max = 1000, .unit = "m"),
    TN_FIELD(orbit, "The player can turn it.", .initial = 1),
    TN_ENUM(mouse, "move drag off", "When the mouse turns it: whenever it moves, which captures the pointer during play, or while its left button is down."),
    TN_FIELD(mouse_speed, "How far the mouse turns it.", .initial = 0.2, .min = 0, .max = 360, .unit = "degrees/pixel"),
    TN_FIELD(invert_y, "Up and down change places."),
    TN_FIELD(swing, "How long it takes to come round behind a vehicle that the player drives. 0: it does not.", .initial = 0.6, .min = 0, .unit = "s"),
    TN_FIELD(turn_speed, "How fast the look actions turn it.", .initial = 120, .min = 0, .unit = "degrees/s"),
    TN_FIELD(yaw, "How far it is turned to the left, round what it follows.", .unit = "degrees"),
    TN_FIELD(pitch, "How far it is turned up.", .min = -180, .max = 180, .unit = "degrees"),
    TN_LENS_FIELDS,
    TN_FIELD(goal, "Where it last saw what it follows.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(focus, "The point that trails that, and that it hangs from.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(eye, "Where it is.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(aim, "Which way it looks.", .storage = TN_RUNTIME, .unit = "degrees"),
    TN_FIELD(pull, "How much nearer a wall has brought it.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(held, "How much longer it stays as the player turned it.", .storage = TN_RUNTIME, .unit = "s"),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed),
    TN_UPDATE(turn),
    TN_COMMIT(commit));
