// Queries: the objects that have some types of component, handed out as runs of plain arrays.
//
//     tn_query query = {.all = {TN_TYPE(Position), TN_TYPE(Velocity)}};
//     for (tn_run run = tn_select(world, &query); tn_next(&run);) {
//         Position *position = run.all[0];
//         const Velocity *velocity = run.all[1];
//         for (int i = 0; i < run.count; i++)
//             position[i].x += velocity[i].x * dt;
//     }
//
// Only attached components take part. A type also matches what derives from it or provides it;
// such components come in runs of one unless their size is the same. An object that has several
// matches for a type comes once for each. Anything may be created, destroyed, added or removed
// inside the loop, and the loop may be left early. There is nothing to free: a safe point ends
// every query, and its pointers with it.
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

#define TN_MAX_TERMS 6

// Each list ends at its first NULL.
typedef struct tn_query {
    const tn_type *all[TN_MAX_TERMS]; // At least one.
    const tn_type *optional[TN_MAX_TERMS];
    const tn_type *none[TN_MAX_TERMS];
    bool changed;          // Only where all[0] is marked changed.
    bool moved;            // Only objects that the last commit moved.
    bool include_disabled; // Otherwise a disabled component counts as absent.
} tn_query;

typedef struct tn_run {
    int count;
    void *all[TN_MAX_TERMS];
    void *optional[TN_MAX_TERMS]; // NULL where the run's objects have none.
    TN_ALIGNAS(8) unsigned char cursor_[512];
} tn_run;

// Starts a query, which is copied. A faulty one is an error, and yields nothing.
tn_run tn_select(tn_world *world, const tn_query *query);
// Steps to the next run. False at the end.
bool tn_next(tn_run *run);
// The object at index `i` of the run, and its component for all[term]. Null when out of range.
tn_object tn_run_object(const tn_run *run, int i);
tn_ref tn_run_ref(const tn_run *run, int term, int i);

TN_API_END
