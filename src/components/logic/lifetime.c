#include "components/logic/stopwatch.h"

#include <tenon/components/logic.h>
#include <tenon/event.h>

static void update(Lifetime *self, const tn_tick *tick)
{
    if (tn_count_time(&self->elapsed, &self->elapsed_parts, tick->dt) < tn_parts_of(self->seconds))
        return;
    tn_raise(tick->world, tick->self, "expired", TN_NO_OBJECT, TN_NO_VALUE);
    tn_destroy(tick->world, tick->object);
}

TN_COMPONENT(Lifetime, "Destroys its object after a time. Its time stands still while it is disabled.",
    TN_FIELD(seconds, "How long the object lasts.", .initial = 1, .min = 0, .max = TN_LONGEST_TIME, .unit = "s"),
    STOPWATCH_FIELDS,
    TN_EVENT(expired, "Its time is up. The object goes before the next tick."),
    TN_UPDATE(update));
