// The edits that add, remove, move and rename objects, and make types of them.
#include "document/spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void tn_find_free_name(char name[static TN_NAME_ROOM], const char *wanted, tn_name_test *is_taken,
                       void *context)
{
    size_t stem =
               (size_t)TN_MIN(snprintf(name, TN_LONGEST_NAME + 1, "%s", wanted), TN_LONGEST_NAME),
           end = stem;
    while (stem && end - stem < 6 && isdigit((unsigned char)name[stem - 1]))
        stem--;
    int number = stem < end ? (int)strtol(name + stem, NULL, 10) : 1;
    while (is_taken(context, name))
        snprintf(name + stem, 16, "%d", ++number);
}

// The objects among which a name must be unique.
typedef struct family {
    tn_document *document;
    const tn_resolved *parent;
    tn_element *screen;
    tn_index names; // Of the screen's objects, of which there may be very many.
} family;

static bool names_a_sibling(void *context, const char *name)
{
    family *among = context;
    if (among->parent)
        return tn_view_step(among->document, among->parent, name);
    int count;
    tn_element *const *objects = tn_document_objects(among->document, among->screen, &count);
    for (int i = among->names.capacity ? count : 0; i < count; i++)
        if (tn_element_value(objects[i], "name"))
            tn_index_add(NULL, &among->names, tn_hash_text(tn_element_value(objects[i], "name")),
                         (uint32_t)i);
    tn_each_candidate (i, &among->names, tn_hash_text(name))
        if (tn_is_called(objects[i], name, strlen(name)))
            return true;
    return false;
}

static const char *free_object_name(family among, const char *wanted,
                                    char name[static TN_NAME_ROOM])
{
    if (!wanted || !*wanted)
        return NULL;
    if (strpbrk(wanted, "./:") || strlen(wanted) > TN_LONGEST_NAME)
        return tn_refuse_edit(among.document, NULL,
                              "an object's name has no '.', '/' or ':', and at most %d bytes",
                              TN_LONGEST_NAME),
               NULL;
    tn_find_free_name(name, wanted, names_a_sibling, &among);
    tn_index_free(NULL, &among.names);
    return name;
}

static family family_of(tn_document *document, const tn_resolved *view)
{
    return (family){document,
                    view->parent,
                    view->parent ? NULL : tn_screen_holding(document, view->subject.root),
                    {0}};
}

// Gives the element that holds the spot's objects.
static tn_element *open_spot(tn_document *document, const tn_spot *spot, family *among)
{
    *among = (family){.document = document, .screen = spot->screen};
    if (spot->parent.root)
        return (among->parent = tn_require_view(document, &spot->parent, TN_OBJECT_ITSELF))
                   ? tn_own_object(document, among->parent)
                   : NULL;
    if (!tn_is_screen(spot->screen) || !tn_is_linked_in(spot->screen))
        return tn_refuse_edit(document, NULL, "that screen is not there"), NULL;
    return spot->screen;
}

static tn_element *last_object(const tn_element *holder)
{
    tn_element *last = tn_last_element(holder);
    for (tn_element *node = last; node && tn_is_screen(holder); node = node->previous)
        if (tn_is_named(node, "object") || tn_is_named(node, "include"))
            return node;
    return last;
}

static void find_subject(tn_document *document, tn_element *element, tn_subject *found)
{
    if (!element || !found || document->refused)
        return;
    const tn_resolved *view = tn_view_of(document, element);
    if (view)
        *found = view->subject;
    else
        tn_refuse_edit(document, element, "that object would lie too deep");
}

bool tn_document_add_object(tn_document *document, const tn_spot *spot, const char *name,
                            const char *type, tn_subject *made)
{
    tn_document_begin(document, "Add an object");
    family among;
    char free_name[TN_NAME_ROOM];
    tn_element *holder = open_spot(document, spot, &among);
    if (holder) {
        const char *attributes[] = {"name", free_object_name(among, name, free_name), "extends",
                                    type, NULL};
        find_subject(document,
                     tn_insert_new(document, holder, last_object(holder), "object", attributes),
                     made);
    }
    return tn_document_end(document, false);
}

// An object that its root declares itself, and that is no type.
static const tn_resolved *require_own(tn_document *document, const tn_subject *subject,
                                      const char *deed)
{
    const tn_resolved *view = tn_require_view(document, subject, TN_OBJECT_ITSELF);
    if (view && view->is_inherited)
        return tn_refuse_edit(document, tn_anchor_of(view),
                              "this child is inherited, so it is %s in its type", deed),
               NULL;
    if (view && tn_element_is_type(view->own))
        return tn_refuse_edit(document, view->own, "a type is not %s", deed), NULL;
    return view;
}

bool tn_document_delete(tn_document *document, const tn_subject *subject)
{
    tn_document_begin(document, "Delete");
    const tn_resolved *view = tn_require_view(document, subject, TN_OBJECT_ITSELF);
    if (view && view->is_inherited) {
        tn_element *own = tn_own_object(document, view);
        if (own)
            tn_make_removal(document, own, view->name);
    } else if (view && !view->own->parent->parent) {
        tn_refuse_edit(document, view->own,
                       "this is all that its file holds; remove its <include>");
    } else if (view) {
        tn_elements overrides = {0};
        if (view->parent && tn_element_is_type(subject->root))
            tn_redirect_references(document, view, NULL, NULL, false, &overrides);
        tn_each (element, &overrides)
            tn_remove_element(document, *element);
        tn_array_free(NULL, &overrides);
        tn_remove_element(document, view->own);
    }
    return tn_document_end(document, false);
}

bool tn_document_duplicate(tn_document *document, const tn_subject *subject, tn_subject *made)
{
    tn_document_begin(document, "Duplicate");
    const tn_resolved *view = require_own(document, subject, "duplicated");
    if (view) {
        char buffer[TN_NAME_ROOM];
        const char *name = free_object_name(family_of(document, view), view->name, buffer);
        tn_element *copy = tn_insert_copy(document, view->own->parent, view->own, view->own);
        tn_write_member(document, copy, NULL, "name", name);
        find_subject(document, copy, made);
    }
    return tn_document_end(document, false);
}

bool tn_add_path_from_top(const tn_resolved *view, tn_text *path)
{
    if (!view || (!view->parent && tn_element_is_type(view->own)))
        return true;
    bool is_named = tn_add_path_from_top(view->parent, path) && view->name;
    tn_text_printf(path, "%s/", is_named ? view->name : "");
    return is_named;
}

static void move(tn_document *document, const tn_resolved *view, const tn_spot *spot,
                 tn_subject *moved)
{
    family among;
    tn_element *holder = open_spot(document, spot, &among);
    if (!holder || holder == view->own->parent)
        return;
    for (const tn_element *above = holder; above; above = above->parent)
        if (above == view->own)
            tn_refuse_edit(document, view->own, "an object cannot be put inside itself");
    char buffer[TN_NAME_ROOM];
    const char *name = free_object_name(among, view->name, buffer);
    tn_text path = {0};
    tn_elements overrides = {0};
    bool has_path = tn_add_path_from_top(among.parent, &path) && name;
    tn_text_add(&path, has_path ? name : "");
    tn_redirect_references(document, view, NULL, has_path ? tn_text_get(&path) : NULL, true,
                           &overrides);
    if (overrides.count)
        tn_refuse_edit(document, overrides.items[0], "this overrides the object where it is now");
    tn_array_free(NULL, &overrides);
    tn_text_free(&path);

    tn_element *copy = tn_insert_copy(document, holder, last_object(holder), view->own);
    tn_write_member(document, copy, NULL, "name", name);
    tn_rebase_assets(document, copy, NULL, view->own->file);
    tn_remove_element(document, view->own);
    find_subject(document, copy, moved);
}

bool tn_document_reparent(tn_document *document, tn_subject *subject, const tn_spot *spot)
{
    tn_document_begin(document, "Reparent");
    const tn_resolved *view = require_own(document, subject, "moved");
    tn_subject moved = *subject;
    if (view)
        move(document, view, spot, &moved);
    tn_forget_views(document);
    if (!tn_document_end(document, false))
        return false;
    *subject = moved;
    return true;
}

static bool check_type_name(tn_document *document, const char *name)
{
    if (!*name || strpbrk(name, " \t\r\n,"))
        return tn_refuse_edit(document, NULL, "a type needs a name, with no space or comma");
    return !tn_find_type(document, name, strlen(name)) ||
           tn_refuse_edit(document, NULL, "there is already a type named '%s'", name);
}

static void rename_object(tn_document *document, const tn_resolved *view, const char *name)
{
    char buffer[TN_NAME_ROOM];
    const char *free_name = free_object_name(family_of(document, view), name, buffer);
    if (free_name && strcmp(free_name, name) != 0)
        tn_refuse_edit(document, view->own, "there is already an object named '%s' here", name);
    tn_elements overrides = {0};
    if (view->name)
        tn_redirect_references(document, view, free_name, NULL, false, &overrides);
    if (overrides.count && !free_name)
        tn_refuse_edit(document, overrides.items[0], "this overrides the object, by its name");
    tn_each (element, &overrides)
        tn_write_member(document, *element, NULL, "name", free_name);
    tn_array_free(NULL, &overrides);
    tn_write_member(document, view->own, NULL, "name", free_name);
}

bool tn_document_rename(tn_document *document, tn_subject *subject, const char *name)
{
    tn_document_begin(document, "Rename");
    const tn_resolved *view = tn_require_view(document, subject, TN_OBJECT_ITSELF);
    tn_subject renamed = *subject;
    if (!view || strcmp(view->name ? view->name : "", name) == 0) {
        return tn_document_end(document, false);
    } else if (!view->parent && tn_element_is_type(view->own)) {
        if (check_type_name(document, name) && view->name)
            tn_redirect_type(document, view->name, name);
        tn_write_member(document, view->own, NULL, "name", name);
    } else if (require_own(document, subject, "renamed")) {
        rename_object(document, view, name);
        find_subject(document, view->own, &renamed);
    }
    if (!tn_document_end(document, false))
        return false;
    *subject = renamed;
    return true;
}

// Types go after the last one of the file that holds the object, or else of the game's first file.
static tn_element *insert_type(tn_document *document, const tn_element *object)
{
    tn_element *holder = tn_element_child(&object->file->edition->top, NULL, NULL), *after = NULL;
    if (!tn_is_named(holder, "game") && !tn_is_named(holder, "types"))
        holder = tn_document_game(document);
    for (tn_element *node = NULL;
         (node = tn_element_child(holder, node, NULL)) && !tn_is_screen(node);)
        after = node;
    return tn_insert_copy(document, holder, after, object);
}

static void make_type(tn_document *document, const tn_resolved *view, const char *name)
{
    static const char *const kept[] = {"position", "rotation"};
    tn_element *own = view->own, *type = insert_type(document, own);
    if (!type)
        return;
    tn_rebase_assets(document, type, NULL, own->file);
    tn_rename_tag(document, type, "type");
    tn_write_member(document, type, NULL, "name", name);
    tn_text values[TN_COUNT_OF(kept)] = {0};
    bool overrides[TN_COUNT_OF(kept)];
    for (size_t i = 0; i < TN_COUNT_OF(kept); i++) {
        overrides[i] =
            tn_view_value(document, view, TN_OBJECT_ITSELF, kept[i], &values[i]).is_override;
        tn_write_member(document, type, NULL, kept[i], NULL);
    }
    while (own->first && !document->refused)
        tn_remove_node(document, own->first);
    tn_close_element(document, own);
    for (int i = own->markup->attribute_count; i-- > 0;)
        if (i != tn_attribute_place(own, "name"))
            tn_write_attribute_at(document, own, i, NULL);
    tn_write_attribute(document, own, "name", view->name);
    tn_write_attribute(document, own, "extends", name);
    for (size_t i = 0; i < TN_COUNT_OF(kept); i++) {
        tn_write_attribute(document, own, kept[i], overrides[i] ? tn_text_get(&values[i]) : NULL);
        tn_text_free(&values[i]);
    }
}

bool tn_document_make_type(tn_document *document, const tn_subject *subject, const char *name)
{
    tn_document_begin(document, "Make a type");
    const tn_resolved *view = require_own(document, subject, "made a type");
    if (view && check_type_name(document, name))
        make_type(document, view, name);
    return tn_document_end(document, false);
}
