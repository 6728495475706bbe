// The value of an object's or a component's field: what its layers make of it, and the edits of it.
#include "document/spelling.h"

#include "content/loaders.h"

#include <string.h>

// A member of an object or of one of its components.
typedef struct target {
    const tn_type_info *info;
    tn_element *const *layers;
    int layer_count, part;
    tn_element *own;
    tn_named member;
} target;

static target aim(const tn_resolved *view, int part, const char *member)
{
    const tn_view_part *at = part >= 0 && part < view->part_count ? &view->parts[part] : NULL;
    const tn_type_info *info = at ? at->info : NULL;
    tn_named named = at && !info ? (tn_named){0} : tn_member_named(info, member);
    if (at && named.field == tn_meant_by(named.field))
        return (target){info, at->layers, at->layer_count, part, at->own, named};
    named.field = tn_meant_by(named.field);
    return (target){NULL, view->layers, view->layer_count, TN_OBJECT_ITSELF, view->own, named};
}

static bool is_own_field(const target *at)
{
    return at->info && at->member.field && at->member.field >= at->info->fields &&
           at->member.field < at->info->fields + at->info->field_count;
}

// Rotations are kept as they are written, so the default of any field fits here.
static void find_default(const target *at, void *value)
{
    const tn_field *field = at->member.field;
    if (is_own_field(at))
        memcpy(value, (const char *)at->info->defaults + field->offset, tn_kind_size(field->kind));
    else if (field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_SCALE))
        memcpy(value, &(tn_vec3){1, 1, 1}, sizeof(tn_vec3));
    else if (strcmp(field->name, "enabled") == 0)
        memcpy(value, &(bool){true}, sizeof(bool));
}

tn_written tn_view_value(tn_document *document, const tn_resolved *view, int part,
                         const char *member, tn_text *value)
{
    target at = aim(view, part, member);
    const tn_field *field = at.member.field;
    tn_written written = {0};
    if (!field && !at.member.need)
        return written;
    _Alignas(16) float bytes[4] = {0};
    if (field)
        find_default(&at, bytes);
    tn_site last = {0}; // While the value is just what one site says.
    bool is_own_only = field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_EXTENDS) ||
                       field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_NAME);
    for (int i = 0; i < at.layer_count; i++) {
        if (is_own_only && tn_element_is_type(at.layers[i]) && at.layers[i] != at.own)
            continue;
        tn_spelling found = tn_find_spelling(document, at.layers[i], at.info, at.member);
        bool writes = found.whole.element;
        if (writes && (last = found.whole, tn_axes_of(at.member)))
            tn_parse_site(&last, field, bytes);
        for (int axis = 0; axis < tn_axes_of(at.member); axis++) {
            if (!found.axes[axis].element)
                continue;
            tn_parse_site(&found.axes[axis], field, bytes);
            writes |= at.member.axis == TN_WHOLE || at.member.axis == axis;
            last.element = NULL;
        }
        if (writes)
            written = (tn_written){at.layers[i], at.layers[i] == at.own};
    }
    if (last.element && at.member.axis == TN_WHOLE)
        tn_site_text(&last, value);
    else if (!written.by && is_own_field(&at) && field->initial_from)
        tn_view_value(document, view, part, field->initial_from, value);
    else if (field)
        tn_value_format(&(tn_value_home){.registry = document->def.registry}, field, at.member.axis,
                        bytes, value);
    return written;
}

static bool require_target(tn_document *document, const tn_subject *subject, int part,
                           const char *member, target *at)
{
    const tn_resolved *view = tn_require_view(document, subject, part);
    if (!view)
        return false;
    *at = aim(view, part, member);
    const tn_field *field = at->member.field;
    const char *owner = part >= 0 ? view->parts[part].class_name : "an object";
    if (!field && !at->member.need)
        return tn_refuse_edit(document, view->own, "%s has no field '%s'", owner, member);
    if (field && (field->storage != TN_SAVED || !strcmp(field->name, "remove") ||
                  field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_NAME)))
        return tn_refuse_edit(document, view->own, "'%s' of %s cannot be set in a file", member,
                              owner);
    if (field == TN_PART_ATTRIBUTE(TN_PART_NAME) && at->layers[0] != at->own)
        return tn_refuse_edit(document, view->own, "an inherited component is renamed in its type");
    return true;
}

// Names of things are left to the checker, and text of any kind is not kept for the asking.
static bool check_value(tn_document *document, const target *at, const char *member,
                        const char *value)
{
    const tn_field *field = at->member.field;
    tn_problem problem;
    _Alignas(16) char bytes[16] = {0};
    if (!field || field->kind == TN_KIND_STRING || field->kind == TN_KIND_ASSET ||
        field->kind == TN_KIND_TYPE_NAME || field->kind == TN_KIND_OBJECT ||
        field->item == TN_KIND_OBJECT)
        return true;
    return tn_value_parse(&(tn_value_home){.registry = document->def.registry}, field,
                          at->member.axis, value, bytes, &problem) ||
           tn_refuse_edit(document, at->own, "%s.%s: %s",
                          at->info ? at->info->type->name : "object", member, problem.text);
}

bool tn_document_set(tn_document *document, const tn_subject *subject, int part, const char *member,
                     const char *value)
{
    target at;
    tn_document_begin(document, "Change a value");
    if (require_target(document, subject, part, member, &at) &&
        check_value(document, &at, member, value)) {
        tn_element *own = tn_document_own_element(document, subject, at.part);
        if (own)
            tn_write_named(document, own, at.info, at.member, value);
    }
    return tn_document_end(document, false);
}

bool tn_document_revert(tn_document *document, const tn_subject *subject, int part,
                        const char *member)
{
    target at;
    tn_document_begin(document, "Revert a value");
    if (require_target(document, subject, part, member, &at) && at.own) {
        uint64_t before = document->version;
        tn_write_named(document, at.own, at.info, at.member, NULL);
        if (document->version != before)
            tn_prune(document, subject, at.part);
    }
    return tn_document_end(document, false);
}

// The part of `other` that has the same first declaration. `part_count` if there is none.
static int same_part(const tn_resolved *view, int part, const tn_resolved *other)
{
    int place = 0;
    while (part >= 0 && place < other->part_count &&
           other->parts[place].layers[0] != view->parts[part].layers[0])
        place++;
    return part < 0 ? TN_OBJECT_ITSELF : place;
}

static const tn_resolved *find_in_type(tn_document *document, const tn_resolved *view, int part)
{
    for (const tn_resolved *outer = view; outer; outer = outer->parent) {
        const char *below = view->subject.path + strlen(outer->subject.path);
        for (int i = outer->layer_count; i-- > 0;) {
            tn_subject subject = {.root = outer->layers[i]};
            if (subject.root == outer->own || !tn_element_is_type(subject.root))
                continue;
            snprintf(subject.path, sizeof subject.path, "%s", below + (*below == '/'));
            const tn_resolved *found = tn_document_view(document, &subject);
            if (found && (outer == view || tn_anchor_of(found) == tn_anchor_of(view)) &&
                same_part(view, part, found) < found->part_count)
                return found;
        }
    }
    return NULL;
}

tn_element *tn_document_type_of(tn_document *document, const tn_subject *subject, int part)
{
    const tn_resolved *view = tn_document_view(document, subject),
                      *found = view && part < view->part_count ? find_in_type(document, view, part)
                                                               : NULL;
    return found ? found->subject.root : NULL;
}

// False if the name means the same file from both, and so is best left as it is.
static bool rebase(tn_document *document, const tn_field *field, const tn_file *from,
                   const tn_file *to, tn_text *name)
{
    if (!field || field->kind != TN_KIND_ASSET || !name->length)
        return false;
    tn_request request = {field->asset, name->bytes, .from = from->path};
    const char *meant = tn_content_probe(document->def.content, &request).path;
    request.from = to->path;
    if (!meant || meant == tn_content_probe(document->def.content, &request).path)
        return false;
    tn_text_clear(name);
    tn_text_printf(name, "/%s", meant);
    return true;
}

typedef struct rebasing {
    tn_document *document;
    const tn_file *from;
} rebasing;

static void rebase_site(void *context, const tn_site *site)
{
    const rebasing *move = context;
    tn_text name = {0};
    tn_site_text(site, &name);
    if (rebase(move->document, site->member.field, move->from, site->element->file, &name))
        tn_write_site(move->document, site, tn_text_get(&name));
    tn_text_free(&name);
}

void tn_rebase_assets(tn_document *document, tn_element *element, const tn_type_info *info,
                      const tn_file *from)
{
    if (!element || element->file == from)
        return;
    tn_visit_sites(document, element, info, rebase_site, &(rebasing){document, from});
    for (tn_element *node = element->first; node; node = node->next) {
        tn_inner inner = tn_classify(document, info, node);
        if (inner.kind == TN_INNER_OBJECT || inner.info)
            tn_rebase_assets(document, node, inner.info, from);
    }
}

bool tn_document_apply(tn_document *document, const tn_subject *subject, int part,
                       const char *member)
{
    target at;
    tn_text value = {0};
    tn_document_begin(document, "Apply to type");
    if (require_target(document, subject, part, member, &at)) {
        const tn_resolved *view = tn_document_view(document, subject),
                          *type = find_in_type(document, view, at.part);
        if (!tn_view_value(document, view, part, member, &value).is_override) {
            tn_refuse_edit(document, view->own, "'%s' is not overridden here", member);
        } else if (!type || at.member.field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_EXTENDS)) {
            tn_refuse_edit(document, view->own,
                           "no type brings this, so there is none to apply it to");
        } else {
            rebase(document, at.member.field, at.own->file, type->subject.root->file, &value);
            tn_document_set(document, &type->subject, same_part(view, at.part, type), member,
                            tn_text_get(&value));
            tn_document_revert(document, subject, part, member);
        }
    }
    tn_text_free(&value);
    return tn_document_end(document, false);
}
