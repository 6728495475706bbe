// The edits that add, remove and move components, objects and other elements.
#include "document/tree.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 120 };

typedef bool name_test(void *context, const char *name);

// "crate7" gives "crate8", or whichever number is the first that is free.
static void find_free_name(char name[static LONGEST_NAME + 16], const char *wanted,
                           name_test *is_taken, void *context)
{
    size_t stem = (size_t)TN_MIN(snprintf(name, LONGEST_NAME + 1, "%s", wanted), LONGEST_NAME),
           end = stem;
    while (stem && end - stem < 6 && isdigit((unsigned char)name[stem - 1]))
        stem--;
    int number = stem < end ? (int)strtol(name + stem, NULL, 10) : 1;
    while (is_taken(context, name))
        snprintf(name + stem, 16, "%d", ++number);
}

static bool names_a_part(void *context, const char *name)
{
    const tn_resolved *view = context;
    for (int i = 0; i < view->part_count; i++)
        if (view->parts[i].name && strcmp(view->parts[i].name, name) == 0)
            return true;
    return false;
}

int tn_document_add_component(tn_document *document, const tn_subject *subject, int parent,
                              const char *class_name)
{
    tn_document_begin(document, "Add a component");
    const tn_resolved *view = tn_require_view(document, subject, parent);
    const tn_type_info *info = tn_find_class(document->def.registry, class_name);
    int index = -1;
    if (!info || info->type->is_interface)
        tn_refuse_edit(document, NULL, "there is no component '%s'", class_name);
    tn_element *holder = view && info ? tn_own_part(document, view, parent) : NULL;
    if (holder) {
        char wanted[LONGEST_NAME], name[LONGEST_NAME + 16] = "";
        snprintf(wanted, sizeof wanted, "%c%s2", tolower(*info->type->name), info->type->name + 1);
        tn_resolved copy = *view;
        for (int i = 0; i < view->part_count; i++)
            if (view->parts[i].info == info)
                find_free_name(name, wanted, names_a_part, &copy);
        const tn_element *made =
            tn_insert_part(document, holder, parent < 0 ? NULL : view->parts[parent].info,
                           info->type->name, *name ? name : NULL, NULL);
        view = tn_document_view(document, subject);
        for (int i = 0; made && view && i < view->part_count; i++)
            index = view->parts[i].own == made ? i : index;
    }
    return tn_document_end(document, false) ? index : -1;
}

bool tn_document_remove_component(tn_document *document, const tn_subject *subject, int part)
{
    tn_document_begin(document, "Remove a component");
    const tn_resolved *view = tn_require_view(document, subject, part < 0 ? INT32_MAX : part);
    if (view) {
        tn_text before = {0}, after = {0};
        bool is_placed =
            tn_view_value(document, view, TN_OBJECT_ITSELF, "position", &before).is_override;
        tn_element *own = tn_own_part(document, view, part);
        if (own && own == view->parts[part].layers[0])
            tn_remove_element(document, own);
        else if (own)
            tn_make_removal(document, own, view->parts[part].name);
        // The component may have been what said where its object is.
        if (is_placed && (view = tn_document_view(document, subject))) {
            tn_view_value(document, view, TN_OBJECT_ITSELF, "position", &after);
            if (strcmp(tn_text_get(&before), tn_text_get(&after)) != 0)
                tn_write_member(document, view->own, NULL, "position", tn_text_get(&before));
        }
        tn_text_free(&before);
        tn_text_free(&after);
    }
    return tn_document_end(document, false);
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
                                    char name[static LONGEST_NAME + 16])
{
    if (!wanted || !*wanted)
        return NULL;
    if (strpbrk(wanted, "./:") || strlen(wanted) > LONGEST_NAME)
        return tn_refuse_edit(among.document, NULL,
                              "an object's name has no '.', '/' or ':', and at most %d bytes",
                              LONGEST_NAME),
               NULL;
    find_free_name(name, wanted, names_a_sibling, &among);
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

static void find_subject(tn_document *document, const tn_resolved *parent, tn_element *element,
                         tn_subject *found)
{
    if (!element || !found || document->refused)
        return;
    if (!parent) {
        *found = (tn_subject){.root = element};
        return;
    }
    parent = tn_document_view(document, &parent->subject);
    for (int i = 0; parent && i < parent->child_count; i++) {
        const tn_resolved *child = parent->children[i].declarations[0] == element
                                       ? tn_view_child(document, parent, i)
                                       : NULL;
        if (child) {
            *found = child->subject;
            return;
        }
    }
    tn_refuse_edit(document, element, "that object would lie too deep");
}

bool tn_document_add_object(tn_document *document, const tn_spot *spot, const char *name,
                            const char *type, tn_subject *made)
{
    tn_document_begin(document, "Add an object");
    family among;
    char free_name[LONGEST_NAME + 16];
    tn_element *holder = open_spot(document, spot, &among);
    if (holder) {
        const char *attributes[] = {"name", free_object_name(among, name, free_name), "extends",
                                    type, NULL};
        find_subject(document, among.parent,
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
        char buffer[LONGEST_NAME + 16];
        const char *name = free_object_name(family_of(document, view), view->name, buffer);
        tn_element *copy = tn_insert_copy(document, view->own->parent, view->own, view->own);
        tn_write_member(document, copy, NULL, "name", name);
        find_subject(document, view->parent, copy, made);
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
    char buffer[LONGEST_NAME + 16];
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
    if (copy && !document->refused && !tn_document_subject_at(document, tn_element_at(copy), moved))
        tn_refuse_edit(document, copy, "that object would lie too deep");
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
    char buffer[LONGEST_NAME + 16];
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
        find_subject(document, view->parent, view->own, &renamed);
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

static bool require_element(tn_document *document, const tn_element *element)
{
    return (element && tn_is_linked_in(element)) ||
           tn_refuse_edit(document, NULL, "that element is not there");
}

tn_element *tn_document_add_element(tn_document *document, tn_element *parent, const char *name,
                                    const char *const *attributes)
{
    tn_document_begin(document, "Add an element");
    tn_element *made = NULL;
    if (require_element(document, parent)) {
        tn_element *after = tn_last_element(parent);
        for (tn_element *like = NULL; (like = tn_element_child(parent, like, name));)
            after = like;
        made = tn_insert_new(document, parent, after, name, attributes);
    }
    return tn_document_end(document, false) ? made : NULL;
}

static void rename_screen(tn_document *document, tn_element *screen, const char *name)
{
    const char *old = tn_element_value(screen, "name");
    const tn_element *other = tn_find_screen_element(document, name, strlen(name));
    if (!*name || strpbrk(name, " \t\r\n/") || (other && other != screen))
        tn_refuse_edit(document, screen, "a screen needs a name of its own, with no space or '/'");
    else if (old && *old)
        tn_redirect_screen(document, old, name);
}

bool tn_document_set_attribute(tn_document *document, tn_element *element, const char *name,
                               const char *value)
{
    tn_document_begin(document, "Change a value");
    if (require_element(document, element)) {
        if (tn_is_screen(element) && tn_name_equal(name, "name"))
            rename_screen(document, element, value ? value : "");
        tn_write_attribute(document, element, name, value);
    }
    return tn_document_end(document, false);
}

bool tn_document_remove_element(tn_document *document, tn_element *element)
{
    tn_document_begin(document, "Remove an element");
    if (require_element(document, element) &&
        (element->parent->parent || tn_refuse_edit(document, element, "a file needs its root")))
        tn_remove_element(document, element);
    return tn_document_end(document, false);
}
