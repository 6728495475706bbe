#include "tally.h"

#include "support/test.h"

static void count(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)tick;
    tally *counts = context;
    counts->count++;
    counts->last = *event;
}

void tally_events(tally *counts, stage *s, const char *object, const char *event)
{
    *counts = (tally){0};
    tn_listener_def def = {
        .event = event, .object = stage_object(s, object), .function = count, .context = counts};
    assert_false(TN_IS_NULL(tn_listen(stage_world(s), &def)));
}
