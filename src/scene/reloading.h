// What the ways of reloading share.
//
//   reload.c        works out the files' new text, and chooses a way
//   reload_part.c   reads one object or one type again
//   reload_whole.c  loads a second version of everything beside the first
//   reload_worlds.c brings the active screens from one version to the next
#pragma once

#include "scene/plan.h"
#include "scene/reload.h"

typedef tn_array(tn_plan) tn_plans;

// A span of a file's present text, and what replaces it.
typedef struct tn_span_edit {
    tn_source *source;
    size_t offset, length;
    const char *text;
    size_t size;
} tn_span_edit;

// TN_RELOAD_REFUSED, with no report, for whatever it cannot do or finds fault with.
tn_reload_result tn_reload_part(tn_scene *scene, const tn_span_edit *edit);
// `reading` has the text of every file that is not to be read from the disk.
bool tn_reload_whole(tn_scene *scene, const tn_reload_def *def, const tn_reading *reading);

// The version of the scene that is being replaced, as far as the worlds go.
typedef struct tn_former_scene {
    // The form that a screen or a type had, with the type's head. Its form is NULL if it had none.
    tn_node (*node_of)(void *context, bool is_screen, const char *name);
    void *context;
} tn_former_scene;

// Plans the way from `before` to the scene for every active screen. False after an error.
bool tn_plan_worlds(tn_scene *scene, const tn_former_scene *before, tn_plans *plans);
// With a `shelf`, classes and assets have been replaced too, and `losses` hears what that drops.
void tn_run_plans(tn_plans *plans, const tn_shelf *shelf, tn_diagnostics *losses);
void tn_free_plans(const tn_scene *scene, tn_plans *plans);
// Gives the active screens their new flags and systems, and closes those that have gone.
void tn_revise_screens(tn_scene *scene, const tn_scene *before);
