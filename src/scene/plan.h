// What a reload has to do to one world. It is drawn up without touching the world, so that a reload
// can still be refused, and then carried out.
//
//   plan.c       compares two versions of the forms, and finds the objects that each change reaches
//   plan_parts.c matches an object's components to both versions, and checks their needs
//   plan_run.c   changes the world
#pragma once

#include "scene/census.h"
#include "scene/model.h"
#include "world/amend.h"

// An object whose declaration changed.
typedef struct tn_revised {
    tn_object object;
    tn_node before, after;
    uint64_t key;
    // Unless 0, a bit for each part whose values changed, and nothing else did.
    uint64_t only_parts;
    bool is_spawned; // It stands for a type itself, and its spawner named and placed it.
} tn_revised;

// A new child of `parent`, or with no `node.form`, an old one that may have to change its place.
typedef struct tn_seat {
    tn_object parent, object;
    tn_node node;
    uint64_t key;
    uint32_t place;
} tn_seat;

// A field of objects to look up again.
typedef struct tn_relink {
    tn_ref component;
    const tn_field *field;
    const char *names;
} tn_relink;

// Start one with `scene`, which is the new version, `world` and `census`.
typedef struct tn_plan {
    tn_scene *scene;
    tn_world *world;
    tn_census *census;
    bool counted; // The census is known to be current. Otherwise it is taken again if it fails.
    bool failed;  // The scene's diagnostics have the reason.
    uint32_t mark;
    tn_array(tn_revised) revised;
    tn_array(tn_object) doomed, recomposed;
    tn_array(tn_seat) seats;
    tn_array(tn_relink) relinks;
} tn_plan;

#define tn_plan_push(plan, array, ...) \
    ((void)((plan)->failed |= !tn_scene_push((plan)->scene, &(plan)->array, __VA_ARGS__)))

// These add the changes to: the objects of a screen; one of them, which has kept its key; and the
// spawned instances of a type.
void tn_plan_screen(tn_plan *plan, tn_form *before, tn_form *after);
void tn_plan_object(tn_plan *plan, tn_node before, tn_node after, uint64_t key);
void tn_plan_type(tn_plan *plan, tn_node before, tn_unit *after);
// Errors from here on are the world's. Settle the world afterwards, then finish the plan.
void tn_plan_run(tn_plan *plan);
void tn_plan_finish(tn_plan *plan);
void tn_plan_free(tn_plan *plan);

// An object's components as they are to be.
typedef struct tn_lineup {
    tn_slot slots[TN_MAX_COMPONENTS];
    int before[TN_MAX_COMPONENTS], after[TN_MAX_COMPONENTS]; // Places among parts, or -1.
    int count;
    bool differs; // From what it has.
    bool moves;   // If only in their locations.
} tn_lineup;

// False, with an error, if they would be too many.
bool tn_line_up(const tn_plan *plan, const tn_revised *revised, tn_lineup *lineup);
// Checks that the object can take its new components, and notes the references to look up again.
void tn_plan_parts(tn_plan *plan, const tn_revised *revised);
// The checker lets a type that is spawned need an ancestor, and never sees one that only code
// spawns. This checks its needs for one instance, which is `scope`'s outermost object.
bool tn_check_instance(const tn_plan *plan, const tn_scope *scope, tn_object instance);
