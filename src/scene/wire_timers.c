// What `after` and `over` have yet to do. Each is an object of its own, so that it is part of the
// world's state, and outlives the object whose wire began it.
#include "scene/wiring.h"

#include "base/report.h"
#include "base/stopwatch.h"

#include <tenon/address.h>
#include <tenon/query.h>

#include <stdlib.h>

typedef struct WireDelay {
    tn_string wire;
    tn_object self, other;
    int32_t elapsed, elapsed_parts, turn;
} WireDelay;

typedef struct WireEase {
    tn_string wire;
    tn_object self, other;
    int32_t elapsed, elapsed_parts;
    tn_list ends; // Four axes of the first value, then four of the last.
} WireEase;

// clang-format off
#define TIMER_FIELDS                                                                              \
    TN_FIELD(wire, "The <on>. Empty once it is done.", .storage = TN_RUNTIME),                    \
    TN_FIELD(self, "The object that holds it.", .storage = TN_RUNTIME),                           \
    TN_FIELD(other, "The event's other party.", .storage = TN_RUNTIME),                           \
    TN_FIELD(elapsed, "The whole seconds since it began.", .storage = TN_RUNTIME, .min = 0),      \
    TN_FIELD(elapsed_parts, "The rest of that time.", .storage = TN_RUNTIME, .min = 0)
// clang-format on

// What began since the last step. Queries do not see it yet.
typedef struct newcomers {
    const tn_allocator *allocator;
    tn_array(tn_object) timers;
} newcomers;

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    newcomers *fresh = tn_new(allocator, newcomers);
    if (fresh)
        fresh->allocator = allocator;
    else
        tn_report_no_memory(tn_world_diagnostics(world));
    return fresh;
}

static void destroy(void *state)
{
    newcomers *fresh = state;
    tn_array_free(fresh->allocator, &fresh->timers);
    tn_delete(fresh->allocator, fresh);
}

static void step(void *state, const tn_tick *tick);

// It steps before the wires that hear actions.
static const tn_subsystem subsystem = {"wire timers", create, destroy, .step = step,
                                       .order = -1001};

static void attach_delay(WireDelay *self, const tn_tick *tick)
{
    (void)self;
    tn_world_subsystem(tick->world, &subsystem);
}

static void attach_ease(WireEase *self, const tn_tick *tick)
{
    (void)self;
    tn_world_subsystem(tick->world, &subsystem);
}

TN_COMPONENT(WireDelay, "An <on after> that has yet to act. The engine adds it, on an object of its own.",
    TIMER_FIELDS,
    TN_FIELD(turn, "Its place among those that began in the same tick.", .storage = TN_RUNTIME),
    TN_ATTACH(attach_delay));

TN_COMPONENT(WireEase, "An <on over> that is on its way. The engine adds it, on an object of its own.",
    TIMER_FIELDS,
    TN_LIST(ends, TN_KIND_FLOAT, "The axes of its first and last values.", .storage = TN_RUNTIME),
    TN_ATTACH(attach_ease));

static void *add_timer(tn_world *world, const tn_type *type, int32_t *turn)
{
    newcomers *fresh = tn_world_subsystem(world, &subsystem);
    tn_object object = fresh ? tn_create(world, NULL) : TN_NO_OBJECT;
    if (TN_IS_NULL(object))
        return NULL;
    *turn = (int32_t)fresh->timers.count;
    if (!tn_array_push(fresh->allocator, &fresh->timers, object))
        tn_report_no_memory(tn_world_diagnostics(world));
    return tn_add_type(world, object, type);
}

void tn_delay_wire(const tn_known_wire *known, const tn_vantage *from)
{
    int32_t turn;
    WireDelay *delay = add_timer(from->world, TN_TYPE(WireDelay), &turn);
    if (delay)
        *delay = (WireDelay){known->text, from->self, from->other, .turn = turn};
}

void tn_ease_wire(const tn_known_wire *known, const tn_vantage *from, tn_value start, tn_value end)
{
    float ends[2][4] = {{0}};
    for (int i = 0; i < 2; i++) {
        tn_value value = i ? end : start;
        if (tn_is_number(value.kind))
            ends[i][0] = (float)tn_number_of(value);
        else
            memcpy(ends[i], &value.as, tn_kind_size(value.kind));
    }
    WireEase *ease = add_timer(from->world, TN_TYPE(WireEase), &(int32_t){0});
    if (ease)
        *ease = (WireEase){known->text, from->self, from->other,
                           .ends = tn_list_make(from->world, TN_KIND_FLOAT, ends, 8)};
}

static const tn_wire *wire_of(tn_scene *scene, const tn_world *world, tn_string text)
{
    return TN_IS_NULL(text) ? NULL : tn_find_wire(scene, tn_string_text(world, text)).wire;
}

static void finish(tn_world *world, tn_object timer, tn_string *wire)
{
    *wire = (tn_string){0, 0};
    tn_destroy(world, timer);
}

static void stop_if_at(tn_scene *scene, tn_world *world, tn_object timer, const tn_address *address,
                       tn_target target)
{
    WireEase *ease = tn_get(world, timer, WireEase);
    const tn_wire *wire = ease ? wire_of(scene, world, ease->wire) : NULL;
    const tn_address *eased = wire ? wire->set : NULL;
    tn_target found;
    if (eased && eased->field == address->field &&
        (eased->axis == address->axis || eased->axis == TN_WHOLE || address->axis == TN_WHOLE) &&
        tn_see_address(&(tn_vantage){world, ease->self, .other = ease->other}, eased, &found) &&
        found.world == target.world && tn_same_object(found.object, target.object) &&
        tn_same_ref(found.component, target.component))
        finish(world, timer, &ease->wire);
}

void tn_stop_easing(tn_scene *scene, tn_world *world, const tn_address *address, tn_target target)
{
    const newcomers *fresh = tn_world_find_subsystem(world, &subsystem);
    if (!fresh || !tn_is_quantity(address->field->kind))
        return;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(WireEase)}}); tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            stop_if_at(scene, world, tn_run_object(&run, i), address, target);
    tn_each (timer, &fresh->timers)
        stop_if_at(scene, world, *timer, address, target);
}

// False when it has ended.
static bool advance_ease(tn_scene *scene, const tn_tick *tick, WireEase *ease)
{
    const tn_wire *wire = wire_of(scene, tick->world, ease->wire);
    int count;
    const float *axes = tn_list_items(tick->world, ease->ends, &count);
    tn_target target;
    if (!wire || !wire->set || !(wire->over > 0) || count != 8 ||
        !tn_see_address(&(tn_vantage){tick->world, ease->self, .other = ease->other}, wire->set,
                        &target))
        return false;
    int64_t elapsed = tn_count_time(&ease->elapsed, &ease->elapsed_parts, tick->dt),
            length = tn_parts_of(wire->over);
    float t = elapsed < length ? (float)((double)elapsed / (double)length) : 1;
    tn_kind kind = tn_addressed_field(wire->set).kind;
    tn_value start = {.kind = tn_is_number(kind) ? TN_KIND_FLOAT : kind}, end = start;
    memcpy(&start.as, axes, 4 * sizeof *axes);
    memcpy(&end.as, axes + 4, 4 * sizeof *axes);
    return tn_write_computed(wire->set, target, tn_value_mix(start, end, t * t * (3 - 2 * t)),
                             true) &&
           elapsed < length;
}

typedef struct due {
    WireDelay delay;
    tn_known_wire known;
} due;

// The one that began first comes first.
static int compare_due(const void *left, const void *right)
{
    const WireDelay *a = left, *b = right;
    if (a->elapsed != b->elapsed)
        return a->elapsed > b->elapsed ? -1 : 1;
    if (a->elapsed_parts != b->elapsed_parts)
        return a->elapsed_parts > b->elapsed_parts ? -1 : 1;
    return (a->turn > b->turn) - (a->turn < b->turn);
}

static void run_delays(tn_scene *scene, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_array(due) list = {0};
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(WireDelay)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            WireDelay *delay = (WireDelay *)run.all[0] + i;
            const tn_wire *wire = wire_of(scene, world, delay->wire);
            if (wire && tn_count_time(&delay->elapsed, &delay->elapsed_parts, tick->dt) <
                            tn_parts_of(wire->after))
                continue;
            if (wire && !tn_array_push(
                            scene->allocator, &list,
                            (due){*delay, tn_find_wire(scene, tn_string_text(world, delay->wire))}))
                tn_fail(world, tn_run_ref(&run, 0, i), "out of memory");
            finish(world, tn_run_object(&run, i), &delay->wire);
        }
    }
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, compare_due);
    tn_each (one, &list)
        tn_run_wire(&one->known, &(tn_vantage){world, one->delay.self, .other = one->delay.other});
    tn_array_free(scene->allocator, &list);
}

static void step(void *state, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_scene *scene = tn_scene_of(world);
    ((newcomers *)state)->timers.count = 0;
    if (!scene)
        return;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(WireEase)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            WireEase *ease = (WireEase *)run.all[0] + i;
            if (!advance_ease(scene, tick, ease))
                finish(world, tn_run_object(&run, i), &ease->wire);
        }
    }
    run_delays(scene, tick);
}
