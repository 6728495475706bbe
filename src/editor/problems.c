// The checker's problems, the edits that were refused, and the status bar.
#include "editor/panels.h"

static uint32_t color_of(tn_severity severity)
{
    return severity == TN_ERROR     ? TN_GUI_ERROR
           : severity == TN_WARNING ? TN_GUI_WARNING
                                    : TN_GUI_DIM;
}

static int count_of(const tn_diagnostics *list, tn_severity severity)
{
    int count = 0;
    for (int i = 0; i < tn_diagnostics_count(list); i++)
        count += tn_diagnostics_at(list, i)->severity == severity;
    return count;
}

// A refusal is old news once another edit has been made.
static void forget_refusals(tn_panels *panels)
{
    tn_diagnostics *list = panels->editor->diagnostics;
    uint64_t version = tn_document_version(panels->document);
    if (version != panels->seen_version && tn_diagnostics_errors(list) == panels->seen_errors &&
        panels->editor->mode == TN_EDITING)
        tn_diagnostics_clear(list);
    panels->seen_version = version;
    panels->seen_errors = tn_diagnostics_errors(list);
}

static void show_problem(tn_panels *panels, const tn_diagnostic *problem)
{
    const char *place =
        problem->at.file ? tn_say(panels, "%s:%u", problem->at.file, problem->at.line) : "";
    bool is_note = problem->severity == TN_NOTE;
    tn_gui_click click =
        tn_gui_list_row(&(tn_gui_row){.name = problem->code ? problem->code : "note",
                                      .label = problem->message,
                                      .note = place,
                                      .icon = is_note ? TN_ICON_NONE : TN_ICON_PROBLEM,
                                      .icon_color = color_of(problem->severity),
                                      .depth = is_note ? 2 : 0,
                                      .is_dim = is_note});
    tn_gui_tip(tn_say(panels, "%s%s%s", problem->message, *place ? "\n" : "", place));
    tn_subject subject;
    if (click && tn_document_subject_at(panels->document, problem->at, &subject))
        tn_go_to(panels, &subject);
}

void tn_show_problems(tn_panels *panels)
{
    forget_refusals(panels);
    tn_diagnostics *messages = panels->editor->diagnostics;
    const tn_diagnostics *problems = tn_document_problems(panels->document);
    tn_gui_title("Problems");
    for (tn_severity severity = TN_ERROR; severity < TN_NOTE; severity++) {
        int count = count_of(problems, severity);
        if (!count)
            continue;
        tn_gui_same_line();
        tn_gui_text(color_of(severity),
                    tn_say(panels, "%d %s%s", count, severity == TN_ERROR ? "error" : "warning",
                           count == 1 ? "" : "s"));
    }
    if (tn_diagnostics_count(messages)) {
        tn_gui_same_line_at(-tn_gui_text_size("Clear").x - 22);
        if (tn_gui_button("Clear"))
            tn_diagnostics_clear(messages);
    }
    int own = tn_diagnostics_count(messages), count = own + tn_diagnostics_count(problems), first,
        end;
    if (!count) {
        tn_gui_icon(TN_ICON_CHECK, TN_GUI_GOOD);
        tn_gui_same_line();
        tn_gui_text(TN_GUI_DIM, "The checker finds nothing wrong.");
        return;
    }
    tn_gui_begin_scroll("rows", 0);
    tn_gui_begin_rows(count, &first, &end);
    for (int i = first; i < end; i++) {
        const tn_diagnostic *problem =
            i < own ? tn_diagnostics_at(messages, i) : tn_diagnostics_at(problems, i - own);
        tn_gui_push_index(i);
        if (problem)
            show_problem(panels, problem);
        tn_gui_pop();
    }
    tn_gui_end_rows(count);
    tn_gui_end_scroll();
}

void tn_show_status(tn_panels *panels)
{
    const tn_editor *editor = panels->editor;
    const tn_diagnostic *last = NULL;
    for (int i = 0; i < tn_diagnostics_count(editor->diagnostics); i++)
        if (tn_diagnostics_at(editor->diagnostics, i)->severity == TN_ERROR)
            last = tn_diagnostics_at(editor->diagnostics, i);
    bool is_dirty = tn_document_is_dirty(panels->document);
    tn_gui_text(is_dirty ? TN_GUI_SELECTED : TN_GUI_DIM, is_dirty ? "Unsaved edits" : "Saved");
    tn_gui_same_line_at(130);
    if (last)
        tn_gui_text(TN_GUI_ERROR, last->message);
    else if (!tn_document_is_sound(panels->document))
        tn_gui_text(TN_GUI_WARNING, "The view waits until these errors are mended.");
    else if (editor->mode != TN_EDITING)
        tn_gui_text(TN_GUI_GOOD, tn_say(panels, "%s at tick %d",
                                        editor->mode == TN_PLAYING ? "Playing" : "Paused",
                                        tn_editor_timeline(editor).now));
    else if (editor->selection.count > 1)
        tn_gui_text(TN_GUI_DIM, tn_say(panels, "%u objects selected", editor->selection.count));
    else
        tn_gui_text(TN_GUI_DIM,
                    "Drag to orbit, middle button to pan, right button to fly. F1 lists "
                    "the keys.");
}
