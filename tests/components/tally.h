// Counts the events of one name that a stage's object raises.
#pragma once

#include "stage.h"

#include <tenon/event.h>

typedef struct tally {
    int count;
    tn_event last;
} tally;

// `counts` must last as long as the stage ticks.
void tally_events(tally *counts, stage *s, const char *object, const char *event);
