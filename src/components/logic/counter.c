#include <tenon/change.h>
#include <tenon/components/logic.h>
#include <tenon/event.h>
#include <tenon/rules.h>

#define CROSSED "its min is above its max"

static float within_bounds(const Counter *self, float value)
{
    return fmaxf(fminf(value, self->max), self->min);
}

static void attach(Counter *self, const tn_tick *tick)
{
    if (self->min > self->max)
        tn_fail(tick->world, tick->self, CROSSED);
    self->value = self->reported = within_bounds(self, self->value);
}

static void update(Counter *self, const tn_tick *tick)
{
    if (self->rate == 0)
        return;
    // What the sum loses to rounding is kept, or a long countdown would drift.
    double exact =
        (double)self->value + (double)self->remainder + (double)self->rate * (double)tick->dt;
    float value = within_bounds(self, (float)exact);
    self->remainder = value == (float)exact ? (float)(exact - (double)value) : 0;
    if (value != self->value)
        tn_mark(tick->world, tick->self, Counter, value);
    self->value = value;
}

static void changed(Counter *self, const tn_tick *tick)
{
    self->value = within_bounds(self, self->value);
    if (self->value == self->reported)
        return;
    self->reported = self->value;
    tn_raise(tick->world, tick->self, "changed", TN_NO_OBJECT, TN_FLOAT(self->value));
    if (self->value == self->max || self->value == self->min)
        tn_raise(tick->world, tick->self, self->value == self->max ? "filled" : "emptied",
                 TN_NO_OBJECT, TN_NO_VALUE);
}

static void check(const void *values, tn_checker *checker)
{
    const Counter *self = values;
    if (self->min > self->max)
        tn_checker_fail(checker, CROSSED);
}

static const Rules rules = {check};

TN_COMPONENT(Counter, "A number of the game's own, such as a score or a countdown. Change it with <on add> or <on set>.",
    TN_FIELD(value, "The number. It is kept between min and max."),
    TN_FIELD(min, "The least that it can be."),
    TN_FIELD(max, "The most that it can be.", .initial = 1e9),
    TN_FIELD(rate, "What is added each second.", .min = -1e9, .max = 1e9),
    TN_FIELD(reported, "Its value when it last raised an event.", .storage = TN_RUNTIME),
    TN_FIELD(remainder, "What rounding has left out of the value.", .storage = TN_RUNTIME),
    TN_EVENT(changed, "Its value is another. Carries the new one.", .carries = TN_KIND_FLOAT),
    TN_EVENT(filled, "It came to its max."),
    TN_EVENT(emptied, "It came to its min."),
    TN_PROVIDES(Rules, &rules),
    TN_ATTACH(attach),
    TN_UPDATE(update),
    TN_CHANGED(changed));
