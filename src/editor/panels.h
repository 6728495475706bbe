// What the panels share. They read the document and not the world, so they work through errors.
#pragma once

#include "base/index.h"
#include "editor/editor.h"
#include "editor/gui.h"

#define TN_SEARCH_SIZE 96
#define TN_TYPE_COLOR 0x6fb1ffffu
#define TN_MODEL_COLOR 0x7fd6c2ffu

// A line of the tree: a screen, an object or a type, or with no element, the heading of the types.
typedef struct tn_tree_row {
    tn_element *element;
    const char *path; // From `element`, as in a subject. NULL for a screen or the heading.
    int depth; // At 1 with no path, the row is for the included file that starts with `element`.
} tn_tree_row;

typedef struct tn_tree_panel {
    tn_array(tn_tree_row) rows;
    tn_arena paths;
    tn_array(tn_subject) open;
    tn_index open_index;
    char search[TN_SEARCH_SIZE];
    bool shows_types, is_stale, starts_renaming;
    uint64_t version, selection_version; // That the rows were made for.
    const tn_element *screen;
    tn_subject renamed; // No root: none.
} tn_tree_panel;

typedef struct tn_option {
    const char *text, *note;
} tn_option;

// The list that is open. There is one at a time.
typedef struct tn_picker {
    tn_array(tn_option) options;
    tn_array(uint32_t) matches;
    tn_arena texts;
    char search[TN_SEARCH_SIZE], matched[TN_SEARCH_SIZE];
} tn_picker;

typedef enum tn_dialog {
    TN_DIALOG_NONE,
    TN_DIALOG_NEW_SCREEN,
    TN_DIALOG_NEW_TYPE,
    TN_DIALOG_MAKE_TYPE,
    TN_DIALOG_KEYS,
} tn_dialog;

typedef struct tn_panels {
    tn_editor *editor;
    tn_document *document;
    tn_arena frame; // For text that lasts one frame.
    float left, right, bottom, problems_width;

    tn_tree_panel tree;
    tn_picker picker;
    tn_array(const char *) files; // Of the game's folder, as last seen.
    tn_arena file_names;
    bool palette_shows_models;
    char palette_search[TN_SEARCH_SIZE];
    int new_part; // The component that the inspector is to scroll to, or -1.
    tn_dialog dialog;
    char answer[TN_SEARCH_SIZE], arguments[256];
    uint64_t seen_version, seen_errors;
} tn_panels;

// What the inspector is showing. An edit ends all views, so each use looks its own up.
typedef struct tn_sheet {
    tn_panels *panels;
    tn_subject subject; // No root: the screen.
    int part;
} tn_sheet;

// panels.c

// These last until the next frame, and are never NULL.
const char *tn_say(tn_panels *panels, const char *format, ...) TN_PRINTF(2, 3);
const char *tn_keep_said(tn_panels *panels, tn_text *text); // Frees `text`.
const char *tn_value_or(const tn_element *element, const char *attribute, const char *otherwise);
// Its name, or for one that has none, its type or first class in brackets.
const char *tn_title_of(tn_panels *panels, const tn_resolved *view);
// True if each word of `search` is somewhere in `text`, in any case.
bool tn_search_finds(const char *search, const char *text);

// commands.c. Each is one step of the history.

// With a NULL `parent` it goes on the screen.
void tn_add_object_command(tn_panels *panels, const tn_subject *parent);
void tn_duplicate_command(tn_panels *panels);
void tn_delete_command(tn_panels *panels);
// Moves the selection, which stays where it is in the world.
void tn_reparent_command(tn_panels *panels, tn_spot spot);
void tn_rename_command(tn_panels *panels, const tn_subject *subject, const char *name);
bool tn_add_screen_command(tn_panels *panels, const char *name);
bool tn_add_type_command(tn_panels *panels, const char *name);
// Selects it, and shows the screen that it is on.
void tn_go_to(tn_panels *panels, const tn_subject *subject);

// tree_rows.c

uint32_t tn_tree_hash(const tn_element *root, const char *path);
void tn_tree_set_open(tn_tree_panel *tree, const tn_subject *subject, bool is_open);
tn_subject tn_tree_fold_of(tn_element *screen, const tn_element *included);
void tn_tree_make_rows(tn_panels *panels);
tn_subject tn_tree_subject(const tn_tree_row *row);
int tn_tree_row_of(const tn_tree_panel *tree, const tn_subject *subject); // Or -1.
void tn_tree_open_way_to(tn_panels *panels, const tn_subject *subject);
bool tn_tree_is_open(const tn_tree_panel *tree, const tn_subject *subject);

// options.c and picker.c

// What a list offers: "class", "provider", "type", "object", "screen", "action", "event",
// "trigger", "method", "condition", "clip", "step", "word", an address's kind, or an asset's.
typedef struct tn_question {
    const char *kind;
    const char *detail; // The choices for "word", and the class or interface for "provider".
    bool is_wire;       // There is an `other`.
    const tn_element *wire;
} tn_question;

void tn_look_at_files(tn_panels *panels);
bool tn_is_file_of_kind(const char *path, const char *kind);
void tn_list_options(const tn_sheet *sheet, const tn_question *question);
// Shows the popup of that name while it is open. Gives what was chosen, or NULL.
const char *tn_pick(const tn_sheet *sheet, const char *name, tn_question question);

// fields.c

typedef struct tn_field_edit {
    const char *text;             // The whole new value. NULL if there is none.
    const char *axis, *axis_text; // Set if only that axis changed.
    bool joins;
} tn_field_edit;

// The widgets for a value of any kind, after its label. They leave `margin` free at the right.
tn_field_edit tn_edit_field(const tn_sheet *sheet, const tn_field *field, const char *text,
                            float margin);
// Starts its row.
void tn_field_label(tn_panels *panels, const tn_field *field, bool is_marked, const char *origin);
// The row of an element's attribute. With `is_removable` it ends in a button that removes it.
void tn_attribute_row(const tn_sheet *sheet, tn_element *element, const tn_field *field,
                      const char *kind, bool is_removable);

// members.c

const tn_resolved *tn_sheet_view(const tn_sheet *sheet);
const char *tn_sheet_value(const tn_sheet *sheet, const char *member, tn_written *written);
// The row of an object's or a component's field, with its override mark and its menu.
void tn_member_row(const tn_sheet *sheet, const tn_field *field);
// The first need of the component that nothing meets, or NULL.
const tn_need *tn_unmet_need(const tn_sheet *sheet);
void tn_show_needs(const tn_sheet *sheet);

// The parts of the window.

void tn_show_menus(tn_panels *panels);
void tn_show_object_menu(tn_panels *panels);
void tn_show_toolbar(tn_panels *panels);
void tn_show_tree(tn_panels *panels);
void tn_start_renaming(tn_panels *panels);
void tn_show_inspector(tn_panels *panels);
void tn_show_wires(const tn_sheet *sheet);
void tn_show_live(const tn_sheet *sheet); // A component's methods, and its state during play.
void tn_show_palette(tn_panels *panels);
void tn_show_problems(tn_panels *panels);
void tn_show_status(tn_panels *panels);
void tn_show_dialogs(tn_panels *panels);
void tn_open_dialog(tn_panels *panels, tn_dialog dialog, const char *answer);
