#include "components/logic/stopwatch.h"

#include <tenon/change.h>
#include <tenon/components/logic.h>
#include <tenon/event.h>

static bool is_on_at(const TemporalTrigger *self, int64_t time)
{
    int64_t on = tn_parts_of(self->on), period = on + tn_parts_of(self->off);
    time -= tn_parts_of(self->delay);
    return time >= 0 && (self->repeat && period ? time % period : time) < on;
}

// The children follow at the next safe point, so this settles the tick that begins after `dt`.
static void advance(tn_world *world, tn_ref ref, TemporalTrigger *self, float dt)
{
    if (self->active == is_on_at(self, tn_count_time(&self->elapsed, &self->elapsed_parts, dt)))
        return;
    self->active = !self->active;
    tn_mark(world, ref, TemporalTrigger, active);
    tn_set_children_enabled(world, ref, self->active);
    tn_raise(world, ref, self->active ? "started" : "stopped", TN_NO_OBJECT, TN_NO_VALUE);
}

static void attach(TemporalTrigger *self, const tn_tick *tick)
{
    advance(tick->world, tick->self, self, 0);
    tn_set_children_enabled(tick->world, tick->self, self->active);
}

static void update(TemporalTrigger *self, const tn_tick *tick)
{
    advance(tick->world, tick->self, self, tick->dt);
}

static void restart(TemporalTrigger *self, tn_call *call)
{
    self->elapsed = self->elapsed_parts = 0;
    advance(call->world, call->self, self, 0);
}

TN_COMPONENT(TemporalTrigger, "Runs its child components on a timetable: not for the delay, then on, then off, and so on if it repeats. Its time stands still while it is disabled.",
    TN_FIELD(delay, "How long it waits before they first run.", .min = 0, .max = TN_LONGEST_TIME, .unit = "s"),
    TN_FIELD(on, "How long they run. The default is as good as for ever.", .initial = TN_LONGEST_TIME, .min = 0, .max = TN_LONGEST_TIME, .unit = "s"),
    TN_FIELD(off, "How long they rest before a repeat.", .min = 0, .max = TN_LONGEST_TIME, .unit = "s"),
    TN_FIELD(repeat, "After resting, they run again."),
    TN_FIELD(active, "They run in the next tick.", .storage = TN_RUNTIME),
    STOPWATCH_FIELDS,
    TN_METHOD(restart, restart, "Starts again from the delay."),
    TN_EVENT(started, "It switched on."),
    TN_EVENT(stopped, "It switched off."),
    TN_ATTACH(attach),
    TN_UPDATE(update));
