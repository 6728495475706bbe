#include "components/physics/path.h"
#include "components/physics/walk.h"

#include <tenon/change.h>
#include <tenon/components/visual.h>
#include <tenon/debug_draw.h>
#include <tenon/event.h>

// Waypoints that all lie in one place would otherwise be passed for ever.
enum { MOST_ARRIVALS_IN_A_TICK = 64 };

static const tn_vec3 zero;

static bool is_waypoint(const tn_world *world, const tn_path_follower *self, tn_object object)
{
    return tn_exists(world, object) && tn_same_object(tn_parent(world, object), self->path);
}

static tn_object neighbour(const tn_world *world, tn_object waypoint, bool earlier)
{
    if (!earlier)
        return tn_next_sibling(world, waypoint);
    tn_object before = TN_NO_OBJECT;
    for (tn_object at = tn_first_child(world, tn_parent(world, waypoint));
         !TN_IS_NULL(at) && !tn_same_object(at, waypoint); at = tn_next_sibling(world, at))
        before = at;
    return before;
}

tn_path_leg tn_next_leg(const tn_world *world, const tn_path_follower *self, tn_path_leg leg)
{
    tn_object here = leg.next, first = tn_first_child(world, self->path);
    bool returning = leg.returning && self->repeat == TN_PATH_BOUNCE;
    tn_path_leg after = {here, neighbour(world, here, returning), returning};
    if (!TN_IS_NULL(after.next) || self->repeat == TN_PATH_ONCE)
        return after;
    if (self->repeat == TN_PATH_BOUNCE)
        return (tn_path_leg){here, neighbour(world, here, !returning), !returning};
    return (tn_path_leg){here, tn_same_object(first, here) ? TN_NO_OBJECT : first, false};
}

bool tn_halts_after(const tn_world *world, const tn_path_follower *self, tn_path_leg leg)
{
    return self->wait > 0 || TN_IS_NULL(tn_next_leg(world, self, leg).next);
}

static bool has_way(const tn_world *world, const tn_path_follower *self)
{
    return tn_exists(world, self->path) && is_waypoint(world, self, self->leg.next);
}

tn_path_follower *tn_guide_of(const tn_world *world, tn_object object, bool *goes)
{
    tn_path_follower *self = tn_get(world, object, tn_path_follower);
    if (!self || !self->steers)
        return NULL;
    *goes = has_way(world, self) && self->waiting == 0 && self->speed > 0 &&
            tn_enabled(world, tn_find_component(world, object, TN_TYPE(tn_path_follower), NULL));
    return self;
}

// Takes up the path from where the object is, if that is new or its next waypoint has gone.
static void find_way(tn_path_follower *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_path_leg *leg = &self->leg;
    bool has_last = is_waypoint(world, self, leg->last);
    if (!tn_exists(world, self->path) || (has_last && TN_IS_NULL(leg->next)))
        return;
    bool has_next = is_waypoint(world, self, leg->next);
    if (has_next && (has_last || TN_IS_NULL(leg->last)))
        return;
    if (has_next)
        leg->last = TN_NO_OBJECT;
    else if (has_last)
        *leg =
            tn_next_leg(world, self, (tn_path_leg){.next = leg->last, .returning = leg->returning});
    else
        *leg = (tn_path_leg){.next = tn_first_child(world, self->path)};
    self->origin = tn_world_position(world, tick->object);
}

static void arrive(tn_path_follower *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_object waypoint = self->leg.next;
    tn_raise(world, tick->self, "arrived", waypoint, TN_NO_VALUE);
    if (self->repeat != TN_PATH_ONCE && !TN_IS_NULL(self->leg.last) &&
        tn_same_object(waypoint, tn_first_child(world, self->path))) {
        self->laps += self->laps < INT32_MAX;
        tn_raise(world, tick->self, "lapped", TN_NO_OBJECT, TN_NO_VALUE);
    }
    self->leg = tn_next_leg(world, self, self->leg);
    self->origin = tn_world_position(world, waypoint);
    self->distance = self->mark;
    if (TN_IS_NULL(self->leg.next)) {
        tn_raise(world, tick->self, "finished", TN_NO_OBJECT, TN_NO_VALUE);
    } else {
        self->mark +=
            tn_vec3_length(tn_vec3_sub(tn_world_position(world, self->leg.next), self->origin));
        self->waiting = self->wait;
    }
    tn_mark_all(world, tick->self);
}

// Lets the wait run down, and gives what is left of the time.
static float wait_out(tn_path_follower *self, float time)
{
    float waited = fminf(self->waiting, time);
    self->waiting -= waited;
    return time - waited;
}

static void report_velocity(const tn_tick *tick, tn_vec3 velocity)
{
    if (!tn_vec3_equal(tn_velocity(tick->world, tick->object), velocity))
        tn_set_velocity(tick->world, tick->object, velocity);
}

// Time that is left over at a waypoint is spent on the next leg, so a round takes no longer for
// having many. Gives where the object has got to in the world.
static tn_vec3 glide(tn_path_follower *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_vec3 start = tn_world_position(world, tick->object), place = start, heading = zero;
    const OnGround *grounded = tn_get(world, tick->object, OnGround);
    float time = tick->dt;
    for (int i = 0; i < MOST_ARRIVALS_IN_A_TICK && self->speed > 0 && has_way(world, self) &&
                    (time = wait_out(self, time)) > 0;
         i++) {
        tn_vec3 goal = tn_world_position(world, self->leg.next);
        // The ground would take back each step up or down, and it would never get there.
        if (grounded && grounded->follow)
            goal.y = place.y;
        heading = tn_vec3_sub(goal, place);
        float needed = tn_vec3_length(heading) / self->speed;
        if (needed > time) {
            place = tn_vec3_lerp(place, goal, time / needed);
            break;
        }
        place = goal;
        time -= needed;
        arrive(self, tick);
    }
    tn_vec3 velocity = zero;
    if (!tn_vec3_equal(place, start)) {
        tn_affine into_parent =
            tn_affine_inverse(tn_world_transform(world, tn_parent(world, tick->object)));
        tn_vec3 step = tn_affine_direction(into_parent, tn_vec3_sub(place, start));
        tn_translate(world, tick->object, step);
        velocity = tn_vec3_scale(step, 1 / tick->dt);
    }
    report_velocity(tick, velocity);
    if (self->turn > 0 && tn_vec3_length(tn_level(heading)) > 1e-4f)
        tn_turn_to_face(tick, heading, self->turn);
    return place;
}

// A vehicle takes a waypoint as a gate, which stands across the bend.
static bool has_passed(const tn_path_follower *self, const tn_world *world, tn_vec3 place)
{
    tn_vec3 gate = tn_world_position(world, self->leg.next);
    tn_vec3 beyond = tn_level(tn_vec3_sub(place, gate));
    tn_vec3 in = tn_vec3_normalize(tn_level(tn_vec3_sub(gate, self->origin)));
    bool near = tn_vec3_length(beyond) <= self->reach, overshot = tn_vec3_dot(beyond, in) >= 0;
    if (self->steers && (overshot || (near && tn_halts_after(world, self, self->leg))))
        return true;
    tn_object after = tn_next_leg(world, self, self->leg).next;
    tn_vec3 out =
        TN_IS_NULL(after)
            ? in
            : tn_vec3_normalize(tn_level(tn_vec3_sub(tn_world_position(world, after), gate)));
    // The gate of a hairpin would lie along the road.
    if (tn_vec3_dot(in, out) < TN_HAIRPIN)
        return near;
    // A driver cuts corners, and is not sent back for it.
    float cut = tn_vec3_length(tn_level(tn_vec3_sub(gate, self->origin))) / 2;
    return tn_vec3_dot(beyond, tn_vec3_add(in, out)) >= 0 &&
           (near || (self->steers && tn_vec3_length(beyond) <= cut));
}

static void watch(tn_path_follower *self, const tn_tick *tick, tn_vec3 place)
{
    tn_world *world = tick->world;
    if (wait_out(self, tick->dt) == 0 || !has_way(world, self))
        return;
    tn_vec3 way = tn_level(tn_vec3_sub(tn_world_position(world, self->leg.next), place));
    if (tn_get(world, tick->object, VehicleController)
            ? has_passed(self, world, place)
            : tn_vec3_length(way) <= fmaxf(self->reach, self->speed * tick->dt))
        arrive(self, tick);
}

static bool is_dynamic(const tn_tick *tick)
{
    return tn_enabled(tick->world,
                      tn_find_component(tick->world, tick->object, TN_TYPE(PhysicsObject), NULL));
}

static bool glides(const tn_path_follower *self, const tn_tick *tick)
{
    return self->steers && !is_dynamic(tick) && !tn_get(tick->world, tick->object, AI);
}

static void update(tn_path_follower *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_vec3 place = tn_world_position(world, tick->object);
    find_way(self, tick);
    if (glides(self, tick))
        place = glide(self, tick);
    else
        watch(self, tick, place);
    if (!has_way(world, self))
        return;
    tn_vec3 goal = tn_world_position(world, self->leg.next);
    float distance = self->mark - tn_vec3_dot(tn_vec3_sub(goal, place),
                                              tn_vec3_normalize(tn_vec3_sub(goal, self->origin)));
    if (distance != self->distance)
        tn_mark(world, tick->self, tn_path_follower, distance);
    self->distance = distance;
}

static void check_path(const tn_path_follower *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    const char *name = tn_name(world, self->path);
    for (tn_object above = self->path; !TN_IS_NULL(above); above = tn_parent(world, above)) {
        if (tn_same_object(above, tick->object)) {
            tn_fail(world, tick->self, "its path, '%s', would move along with it", name);
            return;
        }
    }
    if (TN_IS_NULL(tn_first_child(world, self->path)))
        tn_fail(world, tick->self,
                "its path, '%s', has no waypoints; give that a child object for each", name);
    else if (!TN_IS_NULL(self->leg.next) && !is_waypoint(world, self, self->leg.next))
        tn_fail(world, tick->self, "its next waypoint, '%s', is no child of its path, '%s'",
                tn_name(world, self->leg.next), name);
}

static void attach(tn_path_follower *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    if (tn_world_is_restoring(world))
        return;
    self->origin = tn_world_position(world, tick->object);
    if (tn_exists(world, self->path))
        check_path(self, tick);
    if (self->steers && is_dynamic(tick) && !tn_get(world, tick->object, AI) &&
        !tn_get(world, tick->object, VehicleController))
        tn_fail(world, tick->self,
                "it steers a dynamic body only through an AI or a VehicleController; add one, or "
                "use Physics in place of DynamicPhysics");
}

static void disable(tn_path_follower *self, const tn_tick *tick)
{
    if (glides(self, tick))
        report_velocity(tick, zero);
}

static void restart(tn_path_follower *self, tn_call *call)
{
    self->leg = (tn_path_leg){0};
    self->laps = 0;
    self->distance = self->mark = self->waiting = 0;
    tn_mark_all(call->world, call->self);
}

static void draw_path(tn_world *world, tn_ref ref, tn_affine place, const tn_pen *pen)
{
    const tn_path_follower *self = tn_deref(world, ref, tn_path_follower);
    if (!has_way(world, self))
        return;
    tn_draw_arrow(world, pen, place.origin, tn_world_position(world, self->leg.next));
    for (tn_object at = tn_first_child(world, self->path); !TN_IS_NULL(at);
         at = tn_next_sibling(world, at)) {
        tn_object after = tn_next_leg(world, self, (tn_path_leg){.next = at}).next;
        if (!TN_IS_NULL(after))
            tn_draw_line(world, pen, tn_world_position(world, at), tn_world_position(world, after));
    }
}

static const Outline as_outline = {TN_DEBUG_TRIGGERS, draw_path};

TN_COMPONENT_NAMED(tn_path_follower, "PathFollower", "Takes its object along a path of waypoints. An AI walks the path while it has nothing to chase, a VehicleController drives it, and any other object glides along it through anything.",
    TN_FIELD(path, "The object whose children, in order, are the waypoints."),
    TN_FIELD(speed, "How fast it goes. A vehicle slows for bends.", .initial = 2, .min = 0, .max = 500, .unit = "m/s"),
    TN_ENUM(repeat, "once loop bounce", "At the last waypoint it stops, goes on to the first, or goes back."),
    TN_FIELD(wait, "How long it stands at each waypoint.", .min = 0, .max = 1e5, .unit = "s"),
    TN_FIELD(turn, "How fast an object that glides turns to face its way. With 0 it keeps its heading.", .min = 0, .unit = "degrees/s"),
    TN_FIELD(reach, "How near to a waypoint, across the ground, counts as there for an object that does not glide.", .initial = 1, .min = 0, .max = 1e6, .unit = "m"),
    TN_FIELD(steers, "When false it only keeps count, as for the laps of a player's car.", .initial = 1),
    TN_FIELD(leg.next, "The waypoint that it makes for. At the start, the first unless another is given.", .name = "next"),
    TN_FIELD(leg.last, "The waypoint that it came to last.", .name = "last", .storage = TN_RUNTIME),
    TN_FIELD(leg.returning, "It is on its way back.", .name = "returning", .storage = TN_RUNTIME),
    TN_FIELD(laps, "How often it has come round, or back, to the first waypoint.", .storage = TN_RUNTIME, .min = 0),
    TN_FIELD(distance, "How far it has come along the path, laps and all. Below 0 until its first waypoint.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(mark, "What that will be at the next waypoint.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(origin, "Where it set out from for that one.", .storage = TN_RUNTIME, .min = -1e9, .max = 1e9, .unit = "m"),
    TN_FIELD(waiting, "How much longer it stands.", .storage = TN_RUNTIME, .min = 0, .unit = "s"),
    TN_FIELD(stuck, "How long its vehicle has got nowhere, or backed out.", .storage = TN_RUNTIME, .min = 0, .unit = "s"),
    TN_METHOD(restart, restart, "Makes for the first waypoint from where it is, with no laps counted."),
    TN_EVENT(arrived, "It came to a waypoint, which is the other object."),
    TN_EVENT(lapped, "It came round, or back, to the first waypoint."),
    TN_EVENT(finished, "It came to the last waypoint, and does not repeat."),
    TN_PROVIDES(Outline, &as_outline),
    TN_ATTACH(attach),
    TN_UPDATE(update),
    TN_DISABLE(disable));
