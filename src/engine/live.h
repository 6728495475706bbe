// Live reload in a running engine: when to reload, and what to show while something is wrong.
#pragma once

#include "content/watcher.h"
#include "engine/engine.h"
#include "scene/reload.h"

#include <tenon/font.h>

typedef struct tn_live {
    tn_watcher watcher;
    struct tn_saved_bindings *bindings;
    tn_diagnostics *report; // Of the last reload.
    bool is_refused;        // The files have changes that the game has not taken.
    bool is_halted;         // By an error, which is in the engine's diagnostics
    int first_fault;        // from here on.
    int examined;           // Entries of the engine's diagnostics.
    uint64_t errors;        // Their count, when they were last examined.
    int64_t next_look, next_try, reloaded_at;
    bool is_stirring; // The last look found a change, which may not be complete.

    // For whoever tells the user. `news` counts up whenever `summary` and `report` are worth that.
    uint64_t news;
    uint32_t report_hash;
    uint64_t clearings; // Of the engine's diagnostics.
    char summary[160];
    tn_font *font; // To measure notices with. NULL until there is one.
} tn_live;

// Before the game's files are read. Sets the engine's `live`.
bool tn_engine_add_live(tn_engine *engine);
// The first error, from that entry on, past which a game is not worth ticking: a script's, or
// events that raise each other without end. -1 if there is none.
int tn_find_halting_error(const tn_diagnostics *list, int from);

// rebind.c

// A tn_action_binder for an engine.
void tn_engine_bind_action(void *context, const tn_scene_action *action,
                           tn_diagnostics *diagnostics);
// tn_scene_reload for an engine, whose bindings follow too.
tn_reload_result tn_engine_take_changes(void *engine, const tn_file_change *changes, int count,
                                        tn_diagnostics *report);

// Call the first before the files are read, and the second after.
struct tn_saved_bindings *tn_save_bindings(tn_engine *engine);
bool tn_note_declared_bindings(tn_engine *engine);
void tn_free_saved_bindings(const tn_engine *engine, struct tn_saved_bindings *saved);

// notice.c

void tn_draw_notice(tn_engine *engine, void *context); // A tn_live.
bool tn_notice_is_fading(const tn_live *live);
