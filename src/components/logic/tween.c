#include "base/array.h"
#include "components/logic/stopwatch.h"

#include <tenon/address.h>
#include <tenon/change.h>
#include <tenon/components/logic.h>
#include <tenon/event.h>
#include <tenon/rules.h>
#include <tenon/strings.h>

#define TOO_FEW "it needs two values or more, with ';' between them"

static float eased(tn_ease ease, float t)
{
    switch (ease) {
    case TN_EASE_SMOOTH: return t * t * (3 - 2 * t);
    case TN_EASE_IN: return t * t;
    case TN_EASE_OUT: return t * (2 - t);
    default: return t;
    }
}

// `progress` goes from 0 at the first value to 1 at the last. False after an error.
static bool show(const Tween *self, const tn_tick *tick, double progress)
{
    tn_world *world = tick->world;
    const char *target = tn_string_text(world, self->target);
    int count;
    const tn_string *values = tn_list_items(world, self->values, &count);
    if (count < 2)
        return tn_fail(world, tick->self, TOO_FEW);
    double place = progress * (count - 1);
    int first = TN_MIN((int)place, count - 2);
    tn_value from, to;
    if (!tn_parse_at(world, target, tn_string_text(world, values[first]), &from) ||
        !tn_parse_at(world, target, tn_string_text(world, values[first + 1]), &to))
        return false;
    tn_write_at(world, tick->object, target,
                tn_value_mix(from, to, eased(self->ease, (float)(place - first))));
    return true;
}

static void set_playing(Tween *self, tn_world *world, tn_ref ref, bool playing)
{
    self->playing = playing;
    tn_mark(world, ref, Tween, playing);
}

static void update(Tween *self, const tn_tick *tick)
{
    if (!self->playing)
        return;
    int64_t length = TN_MAX(tn_parts_of(self->seconds), 1),
            time = tn_count_time(&self->elapsed, &self->elapsed_parts, tick->dt) -
                   tn_parts_of(self->delay);
    if (time <= 0)
        return;
    bool ends = self->repeat == TN_TWEEN_ONCE && time >= length;
    bool returns = self->repeat == TN_TWEEN_BOUNCE && time / length % 2;
    double progress = ends ? 1 : (double)(time % length) / (double)length;
    if (!show(self, tick, returns ? 1 - progress : progress) || ends)
        set_playing(self, tick->world, tick->self, false);
    if (ends)
        tn_raise(tick->world, tick->self, "finished", TN_NO_OBJECT, TN_NO_VALUE);
}

static void play(Tween *self, tn_call *call)
{
    self->elapsed = self->elapsed_parts = 0;
    set_playing(self, call->world, call->self, true);
}

// One that waits may be given its values when it is told to play.
static void check(const void *values, tn_checker *checker)
{
    const Tween *self = values;
    int count;
    tn_constant_items(tn_checker_registry(checker), self->values, &count);
    if (count == 1 || (!count && self->playing))
        tn_checker_fail(checker, TOO_FEW);
}

static const Rules rules = {check};

TN_COMPONENT(Tween, "Takes a number, vector, rotation or colour through a list of values, as for a bobbing coin or a sunset. Its time stands still while it is disabled.",
    TN_FIELD(target, "What it writes, such as self.position.y.", .asset = "writable address"),
    TN_LIST(values, TN_KIND_STRING, "Two or more, evenly spaced in time.", .asset = "value"),
    TN_FIELD(seconds, "From the first value to the last.", .initial = 1, .min = 0, .max = TN_LONGEST_TIME, .unit = "s"),
    TN_FIELD(delay, "How long it waits before it first writes.", .min = 0, .max = TN_LONGEST_TIME, .unit = "s"),
    TN_ENUM(repeat, "once loop bounce", "At the last value it stops, starts again, or goes back."),
    TN_ENUM(ease, "linear smooth in out", "The pace from each value to the next: steady, or slow at both ends, at the start, or at the end."),
    TN_FIELD(playing, "Its time runs.", .initial = 1),
    STOPWATCH_FIELDS,
    TN_METHOD(play, play, "Starts again from the delay."),
    TN_EVENT(finished, "It came to its last value, and does not repeat."),
    TN_PROVIDES(Rules, &rules),
    TN_UPDATE(update));
