// Errors that many of a world's functions report. Each returns false, and accepts a NULL world.
#pragma once

#include "world/state.h"

#define TN_COLD __attribute__((cold, noinline))

TN_COLD bool tn_misuse(const tn_world *world, const char *code, const char *format, ...)
    TN_PRINTF(3, 4);
TN_COLD bool tn_out_of_memory(const tn_world *world);
// `action` completes "cannot ...", as "move an object" does.
TN_COLD bool tn_stale(const tn_world *world, const char *action);

// These are true if the action may go ahead.
bool tn_allow_serial(const tn_world *world, const char *action);
bool tn_allow_outside_callbacks(const tn_world *world, const char *action);

// "object 'name'" or "an unnamed object".
typedef struct tn_phrase {
    char text[160];
} tn_phrase;
tn_phrase tn_object_phrase(const char *name);
