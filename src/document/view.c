// Inheritance, by the rules of scene/merge.c and scene/resolve.c. Those need files with no errors
// and forget how they were written, so an editor has to work it out for itself.
#include "document/tree.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 128 };

bool tn_holds_text(const tn_element *element)
{
    for (const tn_element *child = element->first; child; child = child->next)
        if (child->markup->text && !tn_is_blank(child))
            return true;
    return false;
}

static bool looks_like_field(const tn_element *element)
{
    return tn_holds_text(element) || tn_attribute_place(element, "value") >= 0;
}

tn_inner tn_classify(const tn_document *document, const tn_type_info *owner, const tn_element *node)
{
    const char *name = node->markup->name;
    if (!name)
        return (tn_inner){0};
    if (tn_is_named(node, "object"))
        return (tn_inner){.kind = owner ? TN_INNER_OTHER : TN_INNER_OBJECT};
    if (tn_is_named(node, "component")) {
        name = tn_element_value(node, "class");
        return (tn_inner){TN_INNER_PART, name ? tn_find_class(document->def.registry, name) : NULL,
                          .class_name = name ? name : ""};
    }
    const tn_type_info *info = tn_find_class(document->def.registry, name);
    bool exact = info && strcmp(info->type->name, name) == 0,
         is_on = !exact && tn_is_named(node, "on");
    tn_named member = exact && !(owner && tn_attribute_place(node, "value") >= 0)
                          ? (tn_named){0}
                          : tn_find_member(owner ? TN_TAG_COMPONENT : TN_TAG_OBJECT, owner, name);
    if ((member.field || member.need) && (!is_on || looks_like_field(node)))
        return (tn_inner){TN_INNER_FIELD, .member = member};
    if (is_on)
        return (tn_inner){.kind = TN_INNER_WIRE};
    return (tn_inner){info || tn_tag_of(name) == TN_TAG_COUNT ? TN_INNER_PART : TN_INNER_OTHER,
                      info, .class_name = name};
}

static void *copy_items(tn_document *document, const void *items, size_t size)
{
    void *copy = tn_arena_alloc(&document->views, TN_MAX(size, 1));
    if (!copy)
        tn_refuse_edit(document, NULL, "out of memory");
    return copy && size ? memcpy(copy, items, size) : copy;
}

static bool append(tn_document *document, tn_element ***elements, int *count, tn_element *element)
{
    tn_element **longer = tn_arena_alloc(&document->views, sizeof *longer * (size_t)(*count + 1));
    if (!longer)
        return tn_refuse_edit(document, NULL, "out of memory");
    for (int i = 0; i < *count; i++)
        longer[i] = (*elements)[i];
    longer[(*count)++] = element;
    *elements = longer;
    return true;
}

static void add_layers(tn_document *document, tn_resolved *view, tn_element *element, int depth)
{
    const char *at = tn_element_value(element, "extends");
    size_t length;
    for (const char *name; at && depth < DEEPEST && (name = tn_next_listed(&at, &length));) {
        tn_element *base = tn_find_type(document, name, length);
        if (base && base->mark != document->mark) {
            base->mark = document->mark;
            add_layers(document, view, base, depth + 1);
        }
    }
    append(document, &view->layers, &view->layer_count, element);
}

static const char *name_of(const tn_element *element)
{
    const char *name = tn_element_value(element, "name");
    return name && *name ? name : NULL;
}

static bool is_removal(const tn_element *element)
{
    const char *text = tn_element_value(element, "remove");
    bool removes = false;
    return text &&
           tn_value_parse(&(tn_value_home){0}, TN_OBJECT_ATTRIBUTE(TN_OBJECT_REMOVE), TN_WHOLE,
                          text, &removes, NULL) &&
           removes;
}

typedef struct draft_part {
    tn_view_part part;
    bool is_new, is_removed, is_taken; // The first and the last are about the layer in hand.
} draft_part;

typedef struct merger {
    tn_document *document;
    tn_resolved *view;
    tn_array(draft_part) parts;
    tn_array(tn_child) children;
    bool is_own; // The layer in hand is the object's own.
} merger;

static bool is_like(const tn_view_part *part, const tn_view_part *other)
{
    return part->parent == other->parent && part->info == other->info &&
           (part->info || strcmp(part->class_name, other->class_name) == 0) &&
           (part->name ? other->name && strcmp(part->name, other->name) == 0 : !other->name);
}

static void merge_parts(merger *m, const tn_element *holder, const tn_type_info *owner, int parent)
{
    for (tn_element *node = holder->first; node; node = node->next) {
        tn_inner inner = tn_classify(m->document, owner, node);
        if (inner.kind != TN_INNER_PART)
            continue;
        tn_view_part declared = {inner.info, inner.info ? inner.info->type->name : inner.class_name,
                                 name_of(node), parent, .ordinal = -1};
        uint32_t place = 0;
        for (const draft_part *old = m->parts.items; place < m->parts.count; place++)
            if (!old[place].is_new && !old[place].is_removed && !old[place].is_taken &&
                is_like(&old[place].part, &declared))
                break;
        if (place == m->parts.count &&
            (is_removal(node) ||
             !tn_document_push(m->document, &m->parts, (draft_part){declared, .is_new = true})))
            continue;
        draft_part *found = &m->parts.items[place];
        found->is_taken = true;
        found->is_removed = is_removal(node);
        found->part.own = m->is_own ? node : NULL;
        append(m->document, &found->part.layers, &found->part.layer_count, node);
        if (!found->is_removed && inner.info)
            merge_parts(m, node, inner.info, (int)place);
    }
}

static void begin_layer(merger *m)
{
    tn_each (draft, &m->parts) {
        draft->is_new = draft->is_taken = false;
        draft->part.ordinal = draft->part.name ? -1 : 0;
        for (const draft_part *other = m->parts.items; other < draft && !draft->part.name; other++)
            draft->part.ordinal += !other->is_removed && is_like(&other->part, &draft->part);
    }
}

static void flatten(merger *m, int from_parent, int to_parent)
{
    tn_resolved *view = m->view;
    for (int i = from_parent + 1; i < (int)m->parts.count; i++) {
        const draft_part *draft = &m->parts.items[i];
        if (draft->part.parent != from_parent || draft->is_removed)
            continue;
        view->parts[view->part_count] = draft->part;
        view->parts[view->part_count].parent = to_parent;
        flatten(m, i, view->part_count++);
    }
}

static void merge_children(merger *m, const tn_element *layer)
{
    uint32_t inherited = m->children.count;
    for (tn_element *node = NULL; (node = tn_element_child(layer, node, "object"));) {
        const char *name = name_of(node);
        uint32_t place = name ? 0 : inherited;
        while (place < inherited &&
               !(m->children.items[place].name && strcmp(m->children.items[place].name, name) == 0))
            place++;
        if (is_removal(node)) {
            if (place < inherited) {
                tn_array_remove(&m->children, place);
                inherited--;
            }
        } else if (place < inherited ||
                   tn_document_push(m->document, &m->children, (tn_child){.name = name})) {
            tn_child *child = &m->children.items[place < inherited ? place : m->children.count - 1];
            append(m->document, &child->declarations, &child->declaration_count, node);
        }
    }
}

static tn_resolved *resolve(tn_document *document, const tn_resolved *start, const tn_child *child)
{
    tn_resolved *view = copy_items(document, start, sizeof *start);
    if (!view)
        return NULL;
    document->mark++;
    for (int i = 0; i < child->declaration_count; i++) {
        child->declarations[i]->mark = document->mark;
        add_layers(document, view, child->declarations[i], 0);
    }
    merger m = {document, view, {0}, {0}, false};
    for (int i = 0; i < view->layer_count; i++) {
        m.is_own = view->layers[i] == view->own;
        begin_layer(&m);
        merge_parts(&m, view->layers[i], NULL, TN_OBJECT_ITSELF);
        merge_children(&m, view->layers[i]);
    }
    if (!view->own)
        begin_layer(&m);
    view->children = copy_items(document, m.children.items, m.children.count * sizeof(tn_child));
    view->child_count = (int)m.children.count;
    view->parts = tn_arena_alloc(&document->views, (m.parts.count + 1) * sizeof(tn_view_part));
    if (view->parts)
        flatten(&m, TN_OBJECT_ITSELF, TN_OBJECT_ITSELF);
    tn_array_free(NULL, &m.parts);
    tn_array_free(NULL, &m.children);
    return view->parts && view->children ? view : NULL;
}

const tn_resolved *tn_root_view(tn_document *document, tn_element *root)
{
    if (!root || !tn_is_linked_in(root))
        return NULL;
    if (root->view_version != document->version) {
        root->view = resolve(
            document, &(tn_resolved){.subject.root = root, .name = name_of(root), .own = root},
            &(tn_child){.declarations = &root, .declaration_count = 1});
        root->view_version = document->version;
    }
    return root->view;
}

static const tn_child *child_of(const tn_resolved *view)
{
    for (int i = 0; view->parent && i < view->parent->child_count; i++)
        if (view->parent->children[i].view == view)
            return &view->parent->children[i];
    return NULL;
}

// A type that holds itself is an error for the checker to report, and has no end.
static bool recurs(const tn_resolved *above, const tn_child *child)
{
    for (const tn_child *outer; (outer = child_of(above)); above = above->parent) {
        int same = 0;
        while (outer->declaration_count == child->declaration_count &&
               same < child->declaration_count &&
               outer->declarations[same] == child->declarations[same])
            same++;
        if (same == child->declaration_count)
            return true;
    }
    return false;
}

const tn_resolved *tn_view_child(tn_document *document, const tn_resolved *parent, int index)
{
    if (index < 0 || index >= parent->child_count)
        return NULL;
    tn_child *child = &parent->children[index];
    if (child->view || !child->declaration_count || recurs(parent, child))
        return child->view;
    tn_element *last = child->declarations[child->declaration_count - 1];
    tn_resolved start = {.subject.root = parent->subject.root,
                         .parent = parent,
                         .name = child->name,
                         .own = last->parent == parent->own ? last : NULL};
    start.is_inherited = !start.own || child->declaration_count > 1;
    char ordinal[16];
    int unnamed = 0;
    for (int i = 0; !child->name && i < index; i++)
        unnamed += !parent->children[i].name;
    snprintf(ordinal, sizeof ordinal, ":%d", unnamed);
    if (snprintf(start.subject.path, sizeof start.subject.path, "%s%s%s", parent->subject.path,
                 parent->parent ? "/" : "",
                 child->name ? child->name : ordinal) >= (int)sizeof start.subject.path)
        return NULL;
    return child->view = resolve(document, &start, child);
}

const tn_resolved *tn_view_of(tn_document *document, tn_element *element)
{
    if (tn_is_root(element))
        return tn_root_view(document, element);
    const tn_resolved *parent =
        tn_is_named(element, "object") ? tn_view_of(document, element->parent) : NULL;
    for (int i = 0; parent && i < parent->child_count; i++) {
        const tn_child *child = &parent->children[i];
        if (child->declaration_count &&
            child->declarations[child->declaration_count - 1] == element)
            return tn_view_child(document, parent, i);
    }
    return NULL;
}

tn_element *tn_anchor_of(const tn_resolved *view)
{
    const tn_child *child = child_of(view);
    return child ? child->declarations[0] : view->own;
}

bool tn_is_segment(const char *name, const char *path, long *skip)
{
    bool is_named = name && *name;
    return *path == ':' ? !is_named && (*skip)-- == 0
                        : is_named && tn_is_span(name, path, strcspn(path, "/"));
}

const tn_resolved *tn_view_step(tn_document *document, const tn_resolved *parent, const char *path)
{
    long skip = *path == ':' ? strtol(path + 1, NULL, 10) : 0;
    for (int i = 0; i < parent->child_count; i++)
        if (tn_is_segment(parent->children[i].name, path, &skip))
            return tn_view_child(document, parent, i);
    return NULL;
}

const tn_resolved *tn_view_on_screen(tn_document *document, const tn_element *screen,
                                     const char *path)
{
    long skip = *path == ':' ? strtol(path + 1, NULL, 10) : 0;
    int count;
    tn_element *const *objects = tn_document_objects(document, screen, &count);
    for (int i = 0; i < count; i++)
        if (tn_is_segment(name_of(objects[i]), path, &skip))
            return tn_root_view(document, objects[i]);
    return NULL;
}

// From the view of a path's first segment to that of its last.
static const tn_resolved *descend(tn_document *document, const tn_resolved *view, const char *path)
{
    while (view && (path = strchr(path, '/')))
        view = tn_view_step(document, view, ++path);
    return view;
}

const tn_resolved *tn_document_view(tn_document *document, const tn_subject *subject)
{
    const tn_resolved *root = tn_root_view(document, subject->root);
    return root && *subject->path
               ? descend(document, tn_view_step(document, root, subject->path), subject->path)
               : root;
}

const tn_resolved *tn_require_view(tn_document *document, const tn_subject *subject, int part)
{
    const tn_resolved *view = document->refused ? NULL : tn_document_view(document, subject);
    if (!view || part < TN_OBJECT_ITSELF || part >= view->part_count)
        return tn_refuse_edit(document, NULL, "that %s is not there",
                              view ? "component" : "object"),
               NULL;
    return view;
}

bool tn_same_subject(const tn_subject *a, const tn_subject *b)
{
    return a->root == b->root && strcmp(a->path, b->path) == 0;
}

bool tn_document_find(tn_document *document, const tn_element *screen, const char *path,
                      tn_subject *found)
{
    size_t length = strcspn(path, "/");
    const tn_resolved *view = NULL;
    if (!screen && path[length] && (screen = tn_find_screen_element(document, path, length)))
        path += length + 1;
    if (screen)
        view = descend(document, tn_view_on_screen(document, screen, path), path);
    else
        view =
            descend(document, tn_root_view(document, tn_find_type(document, path, length)), path);
    if (view)
        *found = view->subject;
    return view;
}

void tn_subject_path(tn_document *document, const tn_subject *subject, tn_text *path)
{
    const tn_element *screen = tn_screen_holding(document, subject->root);
    const char *name = name_of(subject->root);
    int count, unnamed = 0;
    tn_element *const *objects = tn_document_objects(document, screen, &count);
    for (int i = 0; !name && i < count && objects[i] != subject->root; i++)
        unnamed += !name_of(objects[i]);
    if (screen)
        tn_text_printf(path, "%s/", name_of(screen) ? name_of(screen) : "");
    if (name)
        tn_text_add(path, name);
    else
        tn_text_printf(path, ":%d", unnamed);
    tn_text_printf(path, "%s%s", *subject->path ? "/" : "", subject->path);
}
