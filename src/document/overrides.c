// The elements by which an object says that it differs from its types.
#include "document/tree.h"

// A new component follows the other components and fields, ahead of wires and children.
static tn_element *last_part(const tn_document *document, const tn_element *holder,
                             const tn_type_info *owner)
{
    tn_element *last = NULL;
    for (tn_element *node = holder->first; node; node = node->next) {
        tn_inner_kind kind = tn_classify(document, owner, node).kind;
        last = kind == TN_INNER_PART || kind == TN_INNER_FIELD ? node : last;
    }
    return last;
}

// `model` is a component whose form to follow, if the holder has none of its own.
tn_element *tn_insert_part(tn_document *document, tn_element *holder, const tn_type_info *owner,
                           const char *class_name, const char *name, const tn_element *model)
{
    tn_element *last = last_part(document, holder, owner);
    if (last && tn_classify(document, owner, last).kind == TN_INNER_PART)
        model = last;
    else if (owner || (model && model->file != holder->file))
        model = holder;
    if (tn_is_named(model, "component"))
        return tn_insert_new(document, holder, last, "component",
                             (const char *[]){"class", class_name, "name", name, NULL});
    return tn_insert_new(document, holder, last, class_name, (const char *[]){"name", name, NULL});
}

static bool is_unnamed(const tn_document *document, const tn_type_info *owner,
                       const tn_element *node, const tn_type_info *info)
{
    tn_inner inner = tn_classify(document, owner, node);
    const char *name = inner.kind == TN_INNER_PART ? tn_element_value(node, "name") : NULL;
    return inner.kind == TN_INNER_PART && inner.info == info && !(name && *name);
}

tn_element *tn_own_object(tn_document *document, const tn_resolved *view)
{
    if (view->own)
        return view->own;
    if (!view->name)
        return tn_refuse_edit(document, tn_anchor_of(view),
                              "this child has no name, so only its type can change it"),
               NULL;
    tn_element *holder = tn_own_object(document, view->parent);
    return holder ? tn_insert_new(document, holder, tn_last_element(holder), "object",
                                  (const char *[]){"name", view->name, NULL})
                  : NULL;
}

tn_element *tn_own_part(tn_document *document, const tn_resolved *view, int index)
{
    if (index == TN_OBJECT_ITSELF)
        return tn_own_object(document, view);
    const tn_view_part *part = &view->parts[index];
    if (part->own)
        return part->own;
    tn_element *holder = tn_own_part(document, view, part->parent), *made = NULL;
    const tn_type_info *owner = part->parent < 0 ? NULL : view->parts[part->parent].info;
    // Unnamed components pair up in order, so those before this one are mentioned too.
    int missing = part->name ? 1 : part->ordinal + 1;
    for (const tn_element *node = holder ? holder->first : NULL; node && !part->name;
         node = node->next)
        missing -= is_unnamed(document, owner, node, part->info);
    while (holder && missing-- > 0)
        made =
            tn_insert_part(document, holder, owner, part->class_name, part->name, part->layers[0]);
    return made;
}

tn_element *tn_document_own_element(tn_document *document, const tn_subject *subject, int part)
{
    tn_document_begin(document, "Override");
    const tn_resolved *view = tn_require_view(document, subject, part);
    tn_element *own = view ? tn_own_part(document, view, part) : NULL;
    return tn_document_end(document, false) ? own : NULL;
}

static bool says_nothing(const tn_element *element)
{
    int keys =
        (tn_attribute_place(element, "name") >= 0) + (tn_attribute_place(element, "class") >= 0);
    return element->markup->attribute_count == keys && !element->first;
}

void tn_prune(tn_document *document, const tn_subject *subject, int index)
{
    const tn_resolved *view = tn_document_view(document, subject);
    for (; view && index >= 0; index = view->parts[index].parent) {
        const tn_view_part *part = &view->parts[index];
        const tn_type_info *owner = part->parent < 0 ? NULL : view->parts[part->parent].info;
        if (!part->own || part->layer_count == 1 || !says_nothing(part->own))
            return;
        for (const tn_element *node = part->own->next; node && !part->name; node = node->next)
            if (is_unnamed(document, owner, node, part->info))
                return;
        tn_remove_element(document, part->own);
        // Those before it may have been mentioned only so that it would pair up.
        for (int i = index; i-- > 0 && !part->name;) {
            const tn_view_part *before = &view->parts[i];
            if (before->info != part->info || before->name || before->parent != part->parent)
                continue;
            if (!before->own || before->layer_count == 1 || !says_nothing(before->own))
                break;
            tn_remove_element(document, before->own);
        }
    }
    for (; view && view->is_inherited && view->own && says_nothing(view->own); view = view->parent)
        tn_remove_element(document, view->own);
}

// Leaves of an override only what says which inherited thing it is, and that this is dropped.
void tn_make_removal(tn_document *document, tn_element *element, const char *name)
{
    for (tn_element *child; !document->refused && (child = tn_last_element(element));)
        tn_remove_element(document, child);
    for (int i = element->markup->attribute_count; i-- > 0;)
        if (i != tn_attribute_place(element, "name") && i != tn_attribute_place(element, "class"))
            tn_write_attribute_at(document, element, i, NULL);
    tn_write_attribute(document, element, "name", name);
    tn_write_attribute(document, element, "remove", "true");
}
