// What the menus and the tree do to objects, screens and types.
#include "editor/panels.h"

#include <stdlib.h>
#include <string.h>

typedef tn_array(tn_subject) subjects;

static bool lies_inside(const tn_subject *inner, const tn_subject *outer)
{
    size_t length = strlen(outer->path);
    return inner->root == outer->root && strncmp(inner->path, outer->path, length) == 0 &&
           (length ? inner->path[length] == '/' : inner->path[0] != 0);
}

static int later_path_first(const void *a, const void *b)
{
    return strverscmp(((const tn_subject *)b)->path, ((const tn_subject *)a)->path);
}

// The selection, less what lies inside the rest. Unnamed children are known by their places, so
// they come from the last to the first: an edit of one then leaves the paths of the others right.
static subjects outermost(const tn_editor *editor)
{
    subjects found = {0};
    bool has_unnamed = false;
    tn_each (subject, &editor->selection) {
        bool is_inner = false;
        for (uint32_t i = 0; *subject->path && !is_inner && i < editor->selection.count; i++)
            is_inner = lies_inside(subject, &editor->selection.items[i]);
        if (!is_inner && tn_array_push(NULL, &found, *subject))
            has_unnamed |= strchr(subject->path, ':') != NULL;
    }
    if (has_unnamed)
        qsort(found.items, found.count, sizeof *found.items, later_path_first);
    return found;
}

// Ends the step, and if it was made, selects `chosen`.
static void finish(tn_panels *panels, subjects *chosen)
{
    if (tn_document_end(panels->document, false)) {
        tn_editor_select(panels->editor, NULL);
        tn_each (subject, chosen)
            tn_editor_toggle(panels->editor, subject);
    }
    tn_array_free(NULL, chosen);
}

void tn_add_object_command(tn_panels *panels, const tn_subject *parent)
{
    tn_spot spot = {.screen = panels->editor->screen};
    if (parent)
        spot.parent = *parent;
    tn_subject made;
    if (tn_document_add_object(panels->document, &spot, "object", NULL, &made)) {
        tn_editor_select(panels->editor, &made);
        tn_start_renaming(panels);
    }
}

void tn_duplicate_command(tn_panels *panels)
{
    subjects chosen = outermost(panels->editor);
    tn_document_begin(panels->document, "Duplicate");
    tn_each (subject, &chosen) {
        tn_subject original = *subject;
        tn_document_duplicate(panels->document, &original, subject);
    }
    finish(panels, &chosen);
}

void tn_delete_command(tn_panels *panels)
{
    subjects chosen = outermost(panels->editor);
    tn_document_begin(panels->document, "Delete");
    tn_each (subject, &chosen)
        tn_document_delete(panels->document, subject);
    chosen.count = 0;
    finish(panels, &chosen);
}

void tn_reparent_command(tn_panels *panels, tn_spot spot)
{
    tn_document *document = panels->document;
    subjects chosen = outermost(panels->editor);
    tn_document_begin(document, "Reparent");
    tn_each (subject, &chosen) {
        tn_affine place = tn_written_place(panels->editor, tn_document_view(document, subject));
        const tn_resolved *moved = tn_document_reparent(document, subject, &spot)
                                       ? tn_document_view(document, subject)
                                       : NULL;
        if (!moved)
            break;
        if (moved->parent) // Its path may have changed, if it has no name.
            spot.parent = moved->parent->subject;
        tn_write_place(panels->editor, subject, place);
    }
    finish(panels, &chosen);
}

void tn_rename_command(tn_panels *panels, const tn_subject *subject, const char *name)
{
    tn_subject renamed = *subject;
    bool was_selected = tn_editor_is_selected(panels->editor, subject);
    if (tn_document_rename(panels->document, &renamed, name) && was_selected)
        tn_editor_select(panels->editor, &renamed);
}

static tn_element *add_unit(tn_panels *panels, const char *tag, const char *name,
                            tn_element *const *others, int count)
{
    tn_diagnostics *report = panels->editor->diagnostics;
    if (!*name || strpbrk(name, " \t,/"))
        return tn_error(report, TN_NOWHERE, "bad-name",
                        "a %s needs a name, with no space, comma or '/'", tag),
               NULL;
    for (int i = 0; i < count; i++)
        if (strcmp(tn_value_or(others[i], "name", ""), name) == 0)
            return tn_error(report, TN_NOWHERE, "bad-name", "there is already a %s named '%s'", tag,
                            name),
                   NULL;
    return tn_document_add_element(panels->document, tn_document_game(panels->document), tag,
                                   (const char *[]){"name", name, NULL});
}

bool tn_add_screen_command(tn_panels *panels, const char *name)
{
    int count;
    tn_editor_stop(panels->editor);
    tn_element *const *screens = tn_document_screens(panels->document, &count);
    tn_element *screen = add_unit(panels, "screen", name, screens, count);
    if (screen)
        tn_editor_show_screen(panels->editor, screen);
    return screen;
}

bool tn_add_type_command(tn_panels *panels, const char *name)
{
    int count;
    tn_element *const *types = tn_document_types(panels->document, &count);
    tn_element *type = add_unit(panels, "type", name, types, count);
    if (type)
        tn_editor_select(panels->editor, &(tn_subject){.root = type});
    return type;
}

static bool holds(tn_document *document, const tn_element *screen, const tn_element *root)
{
    int count = 0;
    tn_element *const *objects = screen ? tn_document_objects(document, screen, &count) : NULL;
    while (count > 0 && objects[count - 1] != root)
        count--;
    return count > 0;
}

void tn_go_to(tn_panels *panels, const tn_subject *subject)
{
    tn_document *document = panels->document;
    tn_subject wanted = *subject;
    int count, place = 0;
    tn_element *const *screens = tn_document_screens(document, &count);
    while (place < count && !holds(document, screens[place], wanted.root))
        place++;
    if (place < count && !holds(document, panels->editor->screen, wanted.root))
        tn_editor_show_screen(panels->editor, screens[place]);
    tn_editor_select(panels->editor, &wanted);
}
