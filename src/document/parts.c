// The edits that add and remove components.
#include "document/spelling.h"

#include <ctype.h>
#include <string.h>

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
        char wanted[TN_LONGEST_NAME], name[TN_NAME_ROOM] = "";
        snprintf(wanted, sizeof wanted, "%c%s2", tolower(*info->type->name), info->type->name + 1);
        tn_resolved copy = *view;
        for (int i = 0; i < view->part_count; i++)
            if (view->parts[i].info == info)
                tn_find_free_name(name, wanted, names_a_part, &copy);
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
