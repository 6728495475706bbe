// The editor's state. The panels and the viewport both work on it, and neither knows the other.
//
// Every edit goes to the document, also while the game plays: it then reaches the running game as a
// reload does, and Stop takes it back unless it was kept.
#pragma once

#include "document/document.h"
#include "editor/gui.h"
#include "engine/engine.h"

typedef enum tn_editor_mode { TN_EDITING, TN_PLAYING, TN_PAUSED } tn_editor_mode;
typedef enum tn_tool { TN_TOOL_MOVE, TN_TOOL_ROTATE, TN_TOOL_SCALE } tn_tool;

// What the toolbar shows and sets.
typedef struct tn_tool_options {
    tn_tool tool;
    bool snaps, is_local; // Local: the handles follow the object's axes, and not the world's.
    bool shows_grid, shows_colliders;
    bool is_flat;         // The screen is shown in 2D, as the game shows it.
    bool uses_own_camera; // While it plays, look through the editor's camera, and pick.
    float move_step, turn_step, scale_step;
} tn_tool_options;

typedef struct tn_editor {
    tn_engine *engine;
    tn_document *document;
    // What was refused, or failed while the game played. The panels show it, and may clear it.
    tn_diagnostics *diagnostics;
    tn_window *window;
    tn_graphics *graphics;

    tn_element *screen;             // The one that is shown, or NULL. See tn_editor_show_screen.
    tn_array(tn_subject) selection; // The last is the one that the inspector shows.
    uint64_t selection_version;     // Grows whenever the selection changes.
    tn_editor_mode mode;
    tn_tool_options options;

    // The loop raises these. The panels ask the user, act, and lower them.
    bool wants_to_close; // With unsaved edits. To close, set `is_done`.
    bool offers_draft;   // tn_document_recover_draft, or tn_document_drop_draft.
    char clash[256];     // Unless empty, the file for tn_document_settle.
    bool is_done;

    int frames_owed; // While it is 0, and nothing plays, the editor sleeps.
    uint64_t frames;
    void (*put_off)(struct tn_editor *editor); // Unless NULL, what the panels do after some frames.
    int put_off_frames;

    struct tn_panels *panels;
    struct tn_viewport *viewport;
    struct tn_backend *backend;
    struct tn_session *session;
} tn_editor;

// editor.c

// `def` gives the path, and may give an app, a screen and a size. A game with errors opens too.
// NULL on failure. `diagnostics` must outlive it.
tn_editor *tn_editor_open(const tn_engine_def *def, tn_diagnostics *diagnostics);
void tn_editor_close(tn_editor *editor);
// Handles the events that come within `wait` nanoseconds, runs the ticks that are due, and draws if
// anything changed. False once the editor is done.
bool tn_editor_turn(tn_editor *editor, int64_t wait);
// Asks for a few more frames. Input, edits and play do so by themselves.
void tn_editor_redraw(tn_editor *editor);
void tn_editor_save(tn_editor *editor);
void tn_editor_undo(tn_editor *editor);
// Closes, or raises `wants_to_close`.
void tn_editor_ask_to_close(tn_editor *editor);

// selection.c. Subjects that have gone are dropped before each frame.

bool tn_editor_is_selected(const tn_editor *editor, const tn_subject *subject);
// Makes it the whole selection. NULL selects nothing.
void tn_editor_select(tn_editor *editor, const tn_subject *subject);
void tn_editor_toggle(tn_editor *editor, const tn_subject *subject);
const tn_subject *tn_editor_selected(const tn_editor *editor); // The last, or NULL.
void tn_editor_prune_selection(tn_editor *editor);

// placing.c

void tn_add_vector(tn_text *text, tn_vec3 value);
// What the files say, where one number stands for all three, or `value` if that cannot be read.
tn_vec3 tn_read_vector(tn_editor *editor, const tn_subject *subject, const char *member,
                       tn_vec3 value);
bool tn_write_vector(tn_editor *editor, const tn_subject *subject, const char *member,
                     tn_vec3 value);
// In the world, by what the files say of it and of the objects above it. NULL is the screen.
tn_affine tn_written_place(tn_editor *editor, const tn_resolved *view);
// Writes only those of the position, rotation and scale that must change.
void tn_write_place(tn_editor *editor, const tn_subject *subject, tn_affine place);

// session.c

void tn_editor_show_screen(tn_editor *editor, tn_element *screen); // It stops a game that plays.
// Of the screen that is shown. NULL if there is none, or the game has left it.
tn_world *tn_editor_world(const tn_editor *editor);
void tn_editor_play(tn_editor *editor); // Starts, or goes on after a pause.
void tn_editor_pause(tn_editor *editor);
void tn_editor_step(tn_editor *editor); // Starts or pauses, and runs one tick.
void tn_editor_stop(tn_editor *editor);
// For the rewind slider, whose ticks count from the start of play. Seeking pauses.
typedef struct tn_timeline {
    int first, now, last;
} tn_timeline;
tn_timeline tn_editor_timeline(const tn_editor *editor);
void tn_editor_seek(tn_editor *editor, int tick);
// The steps of the history that were made during play, and that Stop would undo.
int tn_editor_tweaks(const tn_editor *editor);
void tn_editor_keep_tweaks(tn_editor *editor);

// viewport.c

// Fills the panel that is open, which lies at `rect`. It handles its own keys while hovered, and
// takes drops of the kinds "type" and "model", whose payload is a name.
void tn_viewport_show(tn_editor *editor, tn_gui_rect rect);
void tn_viewport_frame_selection(tn_editor *editor); // With none, everything.
// Adds it in the middle of the view, and selects it.
void tn_viewport_place(tn_editor *editor, const char *kind, const char *name);

// panels.c

// Makes the ImGui context too. NULL on failure.
struct tn_panels *tn_panels_create(tn_editor *editor);
void tn_panels_destroy(struct tn_panels *panels);
// Lays out the whole window, between ImGui's NewFrame and Render, and calls tn_viewport_show.
void tn_panels_show(tn_editor *editor);
