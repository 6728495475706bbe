// What a reload does to a world that a game cannot. All of it belongs between ticks.
// A function that gives false has reported why.
#pragma once

#include "reflect/shelf.h"

#include <tenon/component.h>

// amend.c

// Gives an object the name, tags, key and location of `def`. The name must be free.
bool tn_identify(tn_world *world, tn_object object, const tn_object_def *def);
void tn_make_last_child(tn_world *world, tn_object object);
// A safe point, after which the changes so far can be seen as if a tick had committed them.
// No time passes, and the next tick still hears of every move and mark.
bool tn_world_settle(tn_world *world);
// Marks each field that holds an asset which passes the test.
typedef bool tn_asset_test(void *context, const tn_field *field, tn_asset asset);
void tn_mark_assets(tn_world *world, tn_asset_test *test, void *context);

// recompose.c

// One component of an object as it is to be: one that it has, or else a new one.
typedef struct tn_slot {
    tn_ref kept;
    tn_component_def def; // `data` and `disabled` are for a new one only.
} tn_slot;

// Writes the object's present components, at most TN_MAX_COMPONENTS, and returns their number.
int tn_read_composition(const tn_world *world, tn_object object, tn_slot *slots);
// Gives an object these components, in this order, and sets each slot's `kept`. The others are
// detached at once. So is one whose need comes to be met by another sibling, to be attached again
// with the new ones at the next safe point.
bool tn_recompose(tn_world *world, tn_object object, tn_slot *slots, int count);
// Detaches a component now. The next safe point attaches it again.
bool tn_restart_component(tn_world *world, tn_ref ref);
// Fills in the needs of the object's attached components, and its descendants' for ancestors.
void tn_inject_again(tn_world *world, tn_object object);

// retype.c

// Moves the components of shelved types to their successors, field by field and with no callback.
// Their handles stay valid. Those of a type that has no successor stay for now. Each value
// that has no place is a warning in `losses`.
bool tn_world_retype(tn_world *world, const tn_shelf *shelf, tn_diagnostics *losses);
// Removes those too, injects the needs of the others, and lets go of all that only earlier
// versions used. Afterwards the shelf can be freed.
bool tn_world_finish_retyping(tn_world *world, const tn_shelf *shelf);
