#include "base/array.h"
#include "components/logic/stopwatch.h"

#include <tenon/change.h>
#include <tenon/components/logic.h>
#include <tenon/event.h>
#include <tenon/rules.h>
#include <tenon/scene.h>
#include <tenon/strings.h>

enum { MOST_AT_ONCE = 100000 };

#define NO_TYPE "it needs a 'type' to make"

static bool has_made_all(const Spawner *self)
{
    return self->total && self->made >= self->total;
}

static tn_object make_one(const Spawner *self, tn_world *world, tn_object owner)
{
    const char *type = tn_string_text(world, self->type.name);
    tn_object_def def;
    if (!tn_type_object(world, type, &def))
        return TN_NO_OBJECT;
    tn_vec3 place = self->offset;
    place.x += self->area.x * (tn_random(world) - 0.5f);
    place.y += self->area.y * (tn_random(world) - 0.5f);
    place.z += self->area.z * (tn_random(world) - 0.5f);
    tn_affine frame = tn_world_transform(world, owner);
    tn_quat facing = tn_affine_rotation(frame);
    def.position = tn_affine_point(frame, place);
    def.rotation = tn_quat_mul(facing, def.rotation);
    tn_object made = tn_spawn_type(world, type, &def);
    if (!TN_IS_NULL(made) && tn_vec3_length(self->velocity) > 0)
        tn_set_velocity(world, made, tn_quat_rotate(facing, self->velocity));
    return made;
}

// Forgets the objects that have gone, and makes up to `wanted` more.
static void refill(Spawner *self, tn_world *world, tn_ref ref, int wanted)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    tn_array(tn_object) alive = {0};
    int count;
    const tn_object *before = tn_list_items(world, self->alive, &count);
    if (!tn_array_reserve(allocator, &alive, (uint32_t)(count + wanted)) || !alive.items) {
        tn_fail(world, ref, "out of memory");
        return;
    }
    for (int i = 0; i < count; i++)
        if (tn_exists(world, before[i]))
            alive.items[alive.count++] = before[i];
    for (; wanted > 0 && !has_made_all(self) && (!self->limit || (int)alive.count < self->limit);
         wanted--) {
        tn_object made = make_one(self, world, ref.object);
        if (TN_IS_NULL(made))
            break;
        self->made += self->made < INT32_MAX;
        // With no bound there is no need to remember, and the list would grow for ever.
        if (self->limit || self->total)
            alive.items[alive.count++] = made;
        tn_raise(world, ref, "spawned", made, TN_NO_VALUE);
        if (has_made_all(self))
            tn_raise(world, ref, "finished", TN_NO_OBJECT, TN_NO_VALUE);
    }
    if (count && !alive.count && has_made_all(self))
        tn_raise(world, ref, "cleared", TN_NO_OBJECT, TN_NO_VALUE);
    self->alive = tn_list_make(world, TN_KIND_OBJECT, alive.items, (int)alive.count);
    tn_mark(world, ref, Spawner, alive);
    tn_array_free(allocator, &alive);
}

static bool has_lost_one(const Spawner *self, const tn_world *world)
{
    int count;
    const tn_object *alive = tn_list_items(world, self->alive, &count);
    for (int i = 0; i < count; i++)
        if (!tn_exists(world, alive[i]))
            return true;
    return false;
}

// The stopwatch runs from the last round, so that a new interval counts from there.
static int rounds_due(Spawner *self, float dt)
{
    if (self->interval == 0 || has_made_all(self))
        return 0;
    int64_t time = tn_count_time(&self->elapsed, &self->elapsed_parts, dt),
            interval = TN_MAX(tn_parts_of(self->interval), 1),
            wait = self->rounds ? interval : tn_parts_of(self->delay);
    if (time < wait)
        return 0;
    int64_t due = 1 + (time - wait) / interval, spare = (time - wait) % interval;
    self->elapsed = (int32_t)(spare / TN_PARTS_A_SECOND);
    self->elapsed_parts = (int32_t)(spare % TN_PARTS_A_SECOND);
    self->rounds = (int32_t)TN_MIN(self->rounds + due, INT32_MAX);
    return (int)TN_MIN(due, MOST_AT_ONCE);
}

static void update(Spawner *self, const tn_tick *tick)
{
    int64_t wanted = (int64_t)rounds_due(self, tick->dt) * self->count;
    if (wanted || has_lost_one(self, tick->world))
        refill(self, tick->world, tick->self, (int)TN_MIN(wanted, MOST_AT_ONCE));
}

static void attach(Spawner *self, const tn_tick *tick)
{
    if (!*tn_string_text(tick->world, self->type.name))
        tn_fail(tick->world, tick->self, NO_TYPE);
}

static void check(const void *values, tn_checker *checker)
{
    const Spawner *self = values;
    if (!*tn_constant_text(tn_checker_registry(checker), self->type.name))
        tn_checker_fail(checker, NO_TYPE);
}

static const Rules rules = {check};

static void spawn(Spawner *self, tn_call *call)
{
    refill(self, call->world, call->self, self->count);
}

static void restart(Spawner *self, tn_call *call)
{
    self->made = self->rounds = self->elapsed = self->elapsed_parts = 0;
    tn_mark(call->world, call->self, Spawner, made);
}

TN_COMPONENT(Spawner, "Makes objects of a type, on a timer or when asked. They face as it does, and have no parent. Its time stands still while it is disabled.",
    TN_FIELD(type, "What it makes."),
    TN_FIELD(interval, "The time between rounds. With 0 it waits for a call of spawn.", .initial = 1, .min = 0, .max = TN_LONGEST_TIME, .unit = "s"),
    TN_FIELD(delay, "The time before the first round.", .min = 0, .max = TN_LONGEST_TIME, .unit = "s"),
    TN_FIELD(count, "How many it makes in a round.", .initial = 1, .min = 1, .max = MOST_AT_ONCE),
    TN_FIELD(limit, "The most of its objects that exist at once. 0 for any number.", .min = 0),
    TN_FIELD(total, "How many it makes in all. 0 for no end.", .min = 0),
    TN_FIELD(offset, "Where they appear, from its object.", .min = -1e9, .max = 1e9, .unit = "m"),
    TN_FIELD(area, "The size of a box about that point, in which each gets a random place.", .min = 0, .max = 1e9, .unit = "m"),
    TN_FIELD(velocity, "What a dynamic body starts with, along its object's axes.", .min = -1e9, .max = 1e9, .unit = "m/s"),
    TN_FIELD(made, "How many it has made.", .storage = TN_RUNTIME, .min = 0),
    TN_FIELD(rounds, "How many rounds have come due.", .storage = TN_RUNTIME, .min = 0),
    TN_LIST(alive, TN_KIND_OBJECT, "Those that still exist, if it has a limit or a total.", .storage = TN_RUNTIME),
    STOPWATCH_FIELDS,
    TN_METHOD(spawn, spawn, "Makes a round now, within the limit and the total."),
    TN_METHOD(restart, restart, "Starts again from the delay, with none made."),
    TN_EVENT(spawned, "It made the other object."),
    TN_EVENT(finished, "It made the last of its total."),
    TN_EVENT(cleared, "It has made its total, and all are gone."),
    TN_PROVIDES(Rules, &rules),
    TN_ATTACH(attach),
    TN_UPDATE(update));
