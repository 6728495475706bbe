#include "components/physics/path.h"
#include "components/physics/walk.h"

#include <tenon/change.h>
#include <tenon/components/logic.h>
#include <tenon/event.h>
#include <tenon/strings.h>

// Once it has spotted something, it loses it only this much farther out.
#define PERSISTENCE 1.25f
// Metres: how far it runs if its sight has no limit, how far it looks ahead, and the drop it fears.
#define SAFE_DISTANCE 20.0f
#define LOOK_AHEAD 1.5f
#define PRECIPICE 4.0f

static tn_vec3 way_to(const tn_tick *tick, tn_object object)
{
    return tn_vec3_sub(tn_world_position(tick->world, object),
                       tn_world_position(tick->world, tick->object));
}

// An object's origin is often at its feet, on the very ground that a ray would hit.
static tn_vec3 middle_of(tn_world *world, tn_object object)
{
    tn_ref body = tn_find_component(world, object, TN_TYPE(PhysicsObject), NULL);
    const PhysicsObject *physics = tn_interface(world, body, PhysicsObject);
    tn_body_motion motion;
    return physics && physics->motion && physics->motion(world, body, &motion)
               ? motion.center
               : tn_vec3_add(tn_world_position(world, object), (tn_vec3){0, 0.1f, 0});
}

static bool notices(const AI *self, const tn_tick *tick, tn_object object)
{
    tn_world *world = tick->world;
    const Health *health = tn_get(world, object, Health);
    if (!tn_object_enabled(world, object) || tn_same_object(object, tick->object) ||
        (health && health->current <= 0))
        return false;
    bool known = tn_same_object(object, self->quarry);
    if (self->sight > 0 &&
        tn_vec3_length(way_to(tick, object)) > self->sight * (known ? PERSISTENCE : 1))
        return false;
    if (known || !self->line_of_sight)
        return true;
    tn_hit hit;
    tn_ray ray = {middle_of(world, tick->object), middle_of(world, object), tick->object,
                  .fixed_only = true};
    return !tn_cast_ray(world, ray, &hit) || tn_same_object(hit.object, object);
}

static tn_object choose_quarry(const AI *self, const tn_tick *tick)
{
    if (notices(self, tick, self->target))
        return self->target;
    const char *tag = tn_string_text(tick->world, self->tag);
    int count = 0;
    const tn_object *tagged = *tag ? tn_tagged(tick->world, tag, &count) : NULL;
    tn_object best = TN_NO_OBJECT;
    float nearest = INFINITY;
    for (int i = 0; i < count; i++) {
        float distance = tn_vec3_length(way_to(tick, tagged[i]));
        if (tn_same_object(tagged[i], self->quarry))
            distance /= PERSISTENCE;
        if (distance < nearest && notices(self, tick, tagged[i]))
            best = tagged[i], nearest = distance;
    }
    return best;
}

static void set_quarry(AI *self, const tn_tick *tick, tn_object quarry)
{
    if (tn_same_object(quarry, self->quarry))
        return;
    if (!TN_IS_NULL(self->quarry))
        tn_raise(tick->world, tick->self, "lost", self->quarry, TN_NO_VALUE);
    if (!TN_IS_NULL(quarry))
        tn_raise(tick->world, tick->self, "spotted", quarry, TN_NO_VALUE);
    self->quarry = quarry;
    self->arrived = false;
    tn_mark(tick->world, tick->self, AI, quarry);
}

static void set_state(AI *self, const tn_tick *tick, tn_ai_state state)
{
    if (state == self->state)
        return;
    if (state == TN_AI_FLEE)
        tn_raise(tick->world, tick->self, "fled", self->quarry, TN_NO_VALUE);
    if (state == TN_AI_IDLE && self->wander > 0)
        self->patience = tn_lerp(1, 4, tn_random(tick->world));
    self->state = state;
    tn_mark(tick->world, tick->self, AI, state);
}

static bool is_clear(const AI *self, const tn_tick *tick, tn_vec3 from, tn_vec3 way)
{
    tn_hit hit;
    tn_ray ray = {from, tn_vec3_add(from, way), tick->object, .fixed_only = true};
    if (tn_cast_ray(tick->world, ray, &hit))
        return tn_same_object(hit.object, self->quarry) || hit.distance == 0 ||
               hit.normal.y >= cosf(tn_radians(self->max_slope));
    ray = (tn_ray){ray.to, {ray.to.x, ray.to.y - PRECIPICE, ray.to.z}, .ignore = tick->object};
    return !self->walker.grounded || tn_cast_ray(tick->world, ray, NULL);
}

// The direction nearest to `way` in which there is no wall and no precipice. It keeps to one side,
// so that it follows a wall to its end.
static tn_vec3 steer(AI *self, const tn_tick *tick, tn_vec3 way)
{
    tn_vec3 from = middle_of(tick->world, tick->object);
    tn_vec3 ahead = tn_vec3_scale(tn_vec3_normalize(way), fminf(tn_vec3_length(way), LOOK_AHEAD));
    for (int side = 0; side < 2; side++) {
        for (int turn = side; turn <= 5; turn++) {
            float degrees = (float)(self->keeps_left ? 30 * turn : -30 * turn);
            tn_vec3 tried = tn_quat_rotate(tn_quat_from_axis((tn_vec3){0, 1, 0}, degrees), ahead);
            if (is_clear(self, tick, from, tried))
                return tn_vec3_normalize(tried);
        }
        self->keeps_left = !self->keeps_left;
    }
    return (tn_vec3){0};
}

static tn_vec3 wander(AI *self, const tn_tick *tick)
{
    float speed = self->speed * self->wander_pace;
    if (!(self->wander > 0 && speed > 0) || self->state > TN_AI_WANDER) {
        set_state(self, tick, TN_AI_IDLE);
        return (tn_vec3){0};
    }
    tn_vec3 position = tn_world_position(tick->world, tick->object);
    self->patience -= tick->dt;
    if (self->state == TN_AI_IDLE && self->patience <= 0) {
        float angle = 2 * TN_PI * tn_random(tick->world);
        float radius = self->wander * sqrtf(tn_random(tick->world));
        self->goal =
            tn_vec3_add(self->home, (tn_vec3){radius * cosf(angle), 0, radius * sinf(angle)});
        self->patience =
            1 + 1.5f * tn_vec3_length(tn_level(tn_vec3_sub(self->goal, position))) / speed;
        set_state(self, tick, TN_AI_WANDER);
    }
    tn_vec3 way = tn_level(tn_vec3_sub(self->goal, position));
    if (self->patience <= 0 || tn_vec3_length(way) < 0.1f + speed * tick->dt)
        set_state(self, tick, TN_AI_IDLE);
    return self->state == TN_AI_WANDER ? tn_vec3_scale(steer(self, tick, way), speed)
                                       : (tn_vec3){0};
}

// With no path to follow it wanders round where that left it.
static tn_vec3 patrol(AI *self, const tn_tick *tick)
{
    bool goes;
    const tn_path_follower *guide = tn_guide_of(tick->world, tick->object, &goes);
    if (!guide || !(goes || guide->waiting > 0))
        return wander(self, tick);
    self->home = self->goal = tn_world_position(tick->world, tick->object);
    set_state(self, tick, goes ? TN_AI_WANDER : TN_AI_IDLE);
    return goes ? tn_vec3_scale(steer(self, tick, tn_level(way_to(tick, guide->leg.next))),
                                guide->speed)
                : (tn_vec3){0};
}

static tn_vec3 chase(AI *self, const tn_tick *tick, tn_vec3 way)
{
    // Once there it allows some slack, so that it does not arrive again at each jostle.
    bool was_there = self->arrived;
    self->arrived = tn_vec3_length(tn_level(way)) <= self->reach + (was_there ? 0.25f : 0.05f);
    if (self->arrived && !was_there)
        tn_raise(tick->world, tick->self, "reached", self->quarry, TN_NO_VALUE);
    bool attacks = self->arrived && self->attack_interval > 0 && fabsf(way.y) <= self->reach + 1;
    set_state(self, tick, attacks ? TN_AI_ATTACK : TN_AI_CHASE);
    if (attacks && self->cooldown < tick->dt / 2) {
        self->cooldown = self->attack_interval;
        tn_raise(tick->world, tick->self, "attacked", self->quarry, TN_NO_VALUE);
    }
    return self->arrived ? (tn_vec3){0}
                         : tn_vec3_scale(steer(self, tick, tn_level(way)), self->speed);
}

static tn_vec3 flee(AI *self, const tn_tick *tick, tn_vec3 way)
{
    self->arrived = false;
    set_state(self, tick, TN_AI_FLEE);
    if (self->sight == 0 && tn_vec3_length(way) > SAFE_DISTANCE)
        return (tn_vec3){0};
    tn_vec3 away = tn_vec3_scale(tn_vec3_normalize(tn_level(way)), -LOOK_AHEAD);
    return tn_vec3_scale(steer(self, tick, away), self->speed);
}

static void update(AI *self, const tn_tick *tick)
{
    const Health *health = tn_deref(tick->world, self->health, Health);
    tn_stride stride = {.acceleration = TN_WALK_ACCELERATION,
                        .air_acceleration = TN_WALK_AIR_ACCELERATION,
                        .turn = self->turn,
                        .step_height = self->step_height,
                        .max_slope = self->max_slope};
    self->cooldown = fmaxf(0, self->cooldown - tick->dt);
    set_quarry(self, tick, health->current > 0 ? choose_quarry(self, tick) : TN_NO_OBJECT);
    tn_vec3 way = way_to(tick, self->quarry);
    if (health->current <= 0)
        set_state(self, tick, TN_AI_DEAD);
    else if (TN_IS_NULL(self->quarry))
        stride.velocity = patrol(self, tick);
    else if (health->current < self->flee_below * health->max)
        stride.velocity = flee(self, tick, way);
    else
        stride.velocity = chase(self, tick, way);
    stride.facing = self->state == TN_AI_ATTACK ? tn_level(way) : stride.velocity;
    tn_walk(tick, self->body, &self->walker, stride);
}

static void attach(AI *self, const tn_tick *tick)
{
    self->home = self->goal = tn_world_position(tick->world, tick->object);
}

static void disable(AI *self, const tn_tick *tick)
{
    tn_stop_walking(tick, self->body, &self->walker);
}

TN_COMPONENT(AI, "Wanders until it sees its target, then chases and attacks it, or flees when its Health is low. It steers round walls and precipices, but plans no path.",
    TN_FIELD(speed, "How fast it chases and flees.", .initial = 2, .min = 0, .max = 500, .unit = "m/s"),
    TN_FIELD(target, "The object that it chases, unless that is disabled or dead."),
    TN_FIELD(tag, "Failing a target, it chases the nearest object with this tag."),
    TN_FIELD(reach, "It stops this far from the target, centre to centre, and attacks.", .initial = 1, .min = 0, .unit = "m"),
    TN_FIELD(sight, "It spots a target within this distance, and loses it a quarter farther out. 0: no limit.", .min = 0, .unit = "m"),
    TN_FIELD(line_of_sight, "It does not spot a target through walls."),
    TN_FIELD(wander, "How far it strolls from where it started, while it has nothing to chase. With 0 it stands.", .min = 0, .max = 1e6, .unit = "m"),
    TN_FIELD(wander_pace, "The share of its speed at which it strolls.", .initial = 0.5, .min = 0, .max = 1),
    TN_FIELD(attack_interval, "The time between attacks. 0: it never attacks.", .initial = 1, .min = 0, .unit = "s"),
    TN_FIELD(flee_below, "With less than this share of its Health it runs from its target. 0: never.", .initial = 0.25, .min = 0, .max = 2),
    TN_FIELD(turn, "How fast it turns to face the way it walks. With 0 it keeps its heading.", .initial = 360, .min = 0, .unit = "degrees/s"),
    TN_WALKER_MEMBERS,
    TN_ENUM(state, "idle wander chase attack flee dead", "What it is doing.", .storage = TN_RUNTIME),
    TN_FIELD(quarry, "What it is chasing or fleeing from.", .storage = TN_RUNTIME),
    TN_FIELD(home, "What it wanders round.", .storage = TN_RUNTIME, .min = -1e9, .max = 1e9, .unit = "m"),
    TN_FIELD(goal, "Where it is strolling to.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(patience, "How much longer it rests or strolls.", .storage = TN_RUNTIME, .unit = "s"),
    TN_FIELD(cooldown, "The time until it can attack again.", .storage = TN_RUNTIME, .unit = "s"),
    TN_FIELD(arrived, "The target is within reach.", .storage = TN_RUNTIME),
    TN_FIELD(keeps_left, "It turns left at an obstacle, not right.", .storage = TN_RUNTIME),
    TN_NEEDS(health, Health),
    TN_NEEDS(body, PhysicsObject),
    TN_EVENT(spotted, "It noticed a target."),
    TN_EVENT(lost, "It lost its target."),
    TN_EVENT(reached, "The target came within reach."),
    TN_EVENT(attacked, "It struck at the target. This does no harm until it is wired to some."),
    TN_EVENT(fled, "It began to run away."),
    TN_ATTACH(attach),
    TN_UPDATE(update),
    TN_DISABLE(disable));
