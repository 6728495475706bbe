// What the loop keeps about the game and its files.
#pragma once

#include "editor/editor.h"

#include <tenon/snapshot.h>

typedef struct tn_session {
    char screen_name[256];  // Finds the screen again when its file is read anew.
    uint64_t shown_version; // Of the document, at the last commit.
    uint64_t pictures;      // Grows whenever the game may look different.
    bool is_stand_in;       // The files have never loaded, so the engine has an empty game.

    // Of the play at hand.
    tn_snapshot *before;
    bool is_outdated; // A reload has come since that was taken.
    uint64_t first_tick;
    int kept_steps; // Of the document's history.

    int64_t last_turn, last_frame;
    int64_t next_look, draft_due, afterthought_due;
    uint64_t drafted_version;
} tn_session;

// session.c

// A tn_reloader for an editor.
tn_reload_result tn_session_reload(void *context, const tn_file_change *changes, int count,
                                   tn_diagnostics *report);
// Shows the screen of that name, or for NULL the fullest.
void tn_session_start(tn_editor *editor, const char *name);
// Has the world take the edits made since the last call.
void tn_session_commit(tn_editor *editor);
void tn_session_advance(tn_editor *editor, int64_t elapsed);

// outside.c

// Takes what has changed on disk, and keeps the draft. It looks only now and then.
void tn_session_watch(tn_editor *editor);
void tn_session_keep_draft(tn_editor *editor);
