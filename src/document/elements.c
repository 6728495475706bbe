// The edits of elements that are taken as they stand: wires, screens and the game's root.
#include "document/tree.h"

#include <string.h>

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
