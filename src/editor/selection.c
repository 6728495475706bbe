#include "editor/editor.h"

static uint32_t place_of(const tn_editor *editor, const tn_subject *subject)
{
    uint32_t place = 0;
    while (place < editor->selection.count &&
           !tn_same_subject(&editor->selection.items[place], subject))
        place++;
    return place;
}

static void note_change(tn_editor *editor)
{
    editor->selection_version++;
    tn_editor_redraw(editor);
}

bool tn_editor_is_selected(const tn_editor *editor, const tn_subject *subject)
{
    return place_of(editor, subject) < editor->selection.count;
}

void tn_editor_toggle(tn_editor *editor, const tn_subject *subject)
{
    tn_subject copy = *subject; // It may lie in the selection.
    uint32_t place = place_of(editor, &copy);
    if (place < editor->selection.count)
        tn_array_remove(&editor->selection, place);
    else if (!tn_array_push(NULL, &editor->selection, copy))
        tn_engine_out_of_memory(editor->engine);
    note_change(editor);
}

void tn_editor_select(tn_editor *editor, const tn_subject *subject)
{
    editor->selection.count = 0;
    if (subject)
        tn_editor_toggle(editor, subject);
    note_change(editor);
}

const tn_subject *tn_editor_selected(const tn_editor *editor)
{
    return editor->selection.count ? &editor->selection.items[editor->selection.count - 1] : NULL;
}

void tn_editor_prune_selection(tn_editor *editor)
{
    uint32_t kept = 0;
    tn_each (subject, &editor->selection)
        if (tn_document_view(editor->document, subject))
            editor->selection.items[kept++] = *subject;
    if (kept != editor->selection.count)
        note_change(editor);
    editor->selection.count = kept;
}
