// Where the time of ticks and frames goes: sums for --stats and the overlay, and a trace.
#pragma once

#include "base/profiler.h"
#include "base/text.h"

#include <tenon/engine.h>

// A trace keeps this many of the latest zones.
#define TN_TRACE_CAPACITY (1u << 20)

typedef struct tn_profile tn_profile;

// The loop's two outermost zones.
typedef enum tn_activity { TN_TICKING, TN_DRAWING, TN_ACTIVITIES } tn_activity;

// Starts to profile the game, unless that has been done. False when out of memory.
bool tn_engine_profile(tn_engine *engine, bool trace);
void tn_profile_destroy(tn_profile *profile);
// These accept NULL.
void tn_profile_begin(tn_profile *profile, tn_activity activity);
void tn_profile_end(tn_profile *profile);

typedef struct tn_cost {
    const char *kind, *name;
    double milliseconds; // For each tick or frame, without the zones inside it.
    double share;        // From 0 to 1.
} tn_cost;

// The costliest parts of an activity, most costly first.
typedef struct tn_costs {
    double milliseconds; // Of all parts, also those that are not listed.
    int count;
    tn_cost parts[16];
} tn_costs;

// Since the profile began, or over its last half second.
tn_costs tn_profile_costs(const tn_profile *profile, tn_activity activity, bool recent);

// Writes the Trace Event Format's JSON, which Perfetto opens.
bool tn_engine_write_trace(tn_engine *engine, const char *path);

// Adds the feature that shows the recent costs over the game, and hides them, on F2.
bool tn_engine_add_overlay(tn_engine *engine, bool shown);
