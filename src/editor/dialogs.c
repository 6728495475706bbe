// The questions that must be answered before anything else.
#include "editor/panels.h"

void tn_open_dialog(tn_panels *panels, tn_dialog dialog, const char *answer)
{
    panels->dialog = dialog;
    snprintf(panels->answer, sizeof panels->answer, "%s", answer);
}

// Ends a dialog with its buttons, of which the first is the main one. Gives the one pressed, or -1.
static int end_with(const char *const *labels, int count)
{
    int chosen = -1;
    tn_gui_gap(6);
    for (int i = 0; i < count; i++) {
        if (i)
            tn_gui_same_line();
        if (i ? tn_gui_button(labels[i]) : tn_gui_main_button(labels[i]))
            chosen = i;
    }
    tn_gui_end_popup();
    return chosen;
}

static void ask_about_clash(tn_panels *panels)
{
    tn_editor *editor = panels->editor;
    if (!tn_gui_begin_dialog("Changed outside"))
        return;
    tn_gui_paragraph(TN_GUI_TEXT,
                     tn_say(panels,
                            "Another program has changed %s, and you have unsaved edits in it. If "
                            "you keep yours, the next save replaces what that program wrote.",
                            editor->clash));
    int chosen = end_with((const char *[]){"Keep my edits", "Load the file"}, 2);
    if (chosen >= 0) {
        tn_document_settle(panels->document, editor->clash, chosen == 0);
        *editor->clash = 0;
    }
}

static void ask_about_draft(tn_panels *panels)
{
    if (!tn_gui_begin_dialog("Recover unsaved edits?"))
        return;
    tn_gui_paragraph(TN_GUI_TEXT, "The editor ended last time with edits that were not saved. "
                                  "Recovering them changes no file until you save.");
    int chosen = end_with((const char *[]){"Recover", "Discard"}, 2);
    if (chosen == 0)
        tn_document_recover_draft(panels->document);
    else if (chosen == 1)
        tn_document_drop_draft(panels->document);
    panels->editor->offers_draft = chosen < 0;
}

static void ask_about_closing(tn_panels *panels)
{
    tn_editor *editor = panels->editor;
    if (!tn_gui_begin_dialog("Save before closing?"))
        return;
    tn_gui_paragraph(TN_GUI_TEXT, "There are edits that have not been saved.");
    int chosen = end_with((const char *[]){"Save", "Don't save", "Cancel"}, 3);
    if (chosen == 1)
        tn_document_drop_draft(panels->document);
    editor->is_done = chosen == 1 || (chosen == 0 && tn_document_save(panels->document));
    editor->wants_to_close = chosen < 0 && !tn_gui_escape();
}

static bool make_type(tn_panels *panels, const char *name)
{
    const tn_subject *subject = tn_editor_selected(panels->editor);
    return !subject || tn_document_make_type(panels->document, subject, name);
}

static void ask_for_name(tn_panels *panels, const char *title, const char *help,
                         bool (*make)(tn_panels *panels, const char *name))
{
    tn_diagnostics *report = panels->editor->diagnostics;
    if (!tn_gui_begin_dialog(title))
        return;
    tn_gui_paragraph(TN_GUI_DIM, help);
    if (tn_gui_is_appearing()) {
        tn_diagnostics_clear(report);
        tn_gui_focus_next();
    }
    tn_gui_width(-1);
    bool is_entered = tn_gui_search("name", panels->answer, sizeof panels->answer, "Name");
    if (tn_diagnostics_count(report))
        tn_gui_paragraph(TN_GUI_ERROR, tn_diagnostics_at(report, 0)->message);
    int chosen = end_with((const char *[]){"Create", "Cancel"}, 2);
    if (is_entered || chosen == 0)
        tn_diagnostics_clear(report);
    if (chosen == 1 || tn_gui_escape() ||
        ((is_entered || chosen == 0) && make(panels, panels->answer)))
        panels->dialog = TN_DIALOG_NONE;
}

static void show_keys(tn_panels *panels)
{
    static const char *const keys[][2] = {
        {"Drag, Alt+drag", "Orbit"},
        {"Middle button", "Pan"},
        {"Right button", "Fly, with W A S D Q E"},
        {"W, E, R", "Move, rotate, scale"},
        {"Ctrl+drag", "Turn snapping over"},
        {"F, G", "Frame the selection, grid"},
        {"Ctrl+click, Escape", "Select several, or nothing"},
        {"Ctrl+N, Ctrl+D", "Add an object, duplicate"},
        {"F2, Delete", "Rename, delete"},
        {"Ctrl+F", "Search the tree"},
        {"Ctrl+Z, Ctrl+Y", "Undo, redo"},
        {"Ctrl+P, F6, F7", "Play or stop, pause, step"},
        {"Ctrl+S, Ctrl+Q", "Save, close"},
    };
    if (!tn_gui_begin_dialog("Keys"))
        return;
    for (size_t i = 0; i < TN_COUNT_OF(keys); i++) {
        tn_gui_text(TN_GUI_ACCENT, keys[i][0]);
        tn_gui_same_line_at(170);
        tn_gui_text(TN_GUI_TEXT, keys[i][1]);
    }
    if (end_with((const char *[]){"Close"}, 1) == 0 || tn_gui_escape())
        panels->dialog = TN_DIALOG_NONE;
}

void tn_show_dialogs(tn_panels *panels)
{
    if (panels->editor->offers_draft)
        ask_about_draft(panels);
    else if (*panels->editor->clash)
        ask_about_clash(panels);
    else if (panels->editor->wants_to_close)
        ask_about_closing(panels);
    else if (panels->dialog == TN_DIALOG_NEW_SCREEN)
        ask_for_name(panels, "New screen", "A screen is a level or a menu.", tn_add_screen_command);
    else if (panels->dialog == TN_DIALOG_NEW_TYPE)
        ask_for_name(panels, "New type", "A type is an object that others start from.",
                     tn_add_type_command);
    else if (panels->dialog == TN_DIALOG_MAKE_TYPE)
        ask_for_name(panels, "Make a type",
                     "The type takes all but the object's name, position and rotation.", make_type);
    else if (panels->dialog == TN_DIALOG_KEYS)
        show_keys(panels);
}
