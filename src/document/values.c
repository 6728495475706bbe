// Reading and writing fields, in whichever of the format's spellings an element uses.
#include "document/tree.h"

#include "content/loaders.h"

#include <string.h>

static tn_named find_member(const tn_type_info *info, const char *name)
{
    return tn_find_member(info ? TN_TAG_COMPONENT : TN_TAG_OBJECT, info, name);
}

void tn_visit_sites(const tn_document *document, tn_element *element, const tn_type_info *info,
                    tn_site_visitor *visit, void *context)
{
    for (int i = 0; i < element->markup->attribute_count; i++) {
        tn_named member = find_member(info, element->markup->attributes[i].name);
        if (member.field || member.need)
            visit(context, &(tn_site){element, i, member, false});
    }
    for (tn_element *node = element->first; node; node = node->next) {
        tn_inner inner = tn_classify(document, info, node);
        if (inner.kind != TN_INNER_FIELD)
            continue;
        if (!node->markup->attribute_count || tn_holds_text(node))
            visit(context, &(tn_site){node, -1, inner.member, true});
        for (int i = 0; i < node->markup->attribute_count; i++) {
            tn_site site = {node, i, inner.member, true};
            if (site.member.field && site.member.axis == TN_WHOLE)
                site.member.axis =
                    tn_kind_axis(site.member.field->kind, node->markup->attributes[i].name);
            visit(context, &site);
        }
    }
}

void tn_site_text(const tn_site *site, tn_text *text)
{
    if (site->attribute < 0)
        tn_inner_text(site->element, text);
    else
        tn_text_add(text, site->element->markup->attributes[site->attribute].value);
}

void tn_write_site(tn_document *document, const tn_site *site, const char *value)
{
    if (!value && site->is_long && site->element->markup->attribute_count <= 1)
        tn_remove_element(document, site->element);
    else if (site->attribute >= 0)
        tn_write_attribute_at(document, site->element, site->attribute, value);
    else
        tn_write_inner_text(document, site->element, value ? value : "");
}

// Where one element writes one member. An axis wins over the whole.
typedef struct spelling {
    tn_named member;
    tn_site whole, axes[4];
    bool has_axes;
} spelling;

static const tn_field *meant_by(const tn_field *field)
{
    return field && field->places_object ? TN_OBJECT_ATTRIBUTE(TN_OBJECT_POSITION) : field;
}

static void note_site(void *context, const tn_site *site)
{
    spelling *found = context;
    if (meant_by(site->member.field) != found->member.field ||
        site->member.need != found->member.need)
        return;
    *(site->member.axis == TN_WHOLE ? &found->whole : &found->axes[site->member.axis]) = *site;
    found->has_axes |= site->member.axis != TN_WHOLE;
}

// A component may say where its object is.
static void find_placings(const tn_document *document, tn_element *element,
                          const tn_type_info *owner, spelling *found)
{
    for (tn_element *node = element->first; node; node = node->next) {
        tn_inner inner = tn_classify(document, owner, node);
        if (inner.kind == TN_INNER_PART && inner.info) {
            tn_visit_sites(document, node, inner.info, note_site, found);
            find_placings(document, node, inner.info, found);
        }
    }
}

static spelling find_spelling(const tn_document *document, tn_element *element,
                              const tn_type_info *info, tn_named member)
{
    spelling found = {.member = member};
    tn_visit_sites(document, element, info, note_site, &found);
    if (!info && member.field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_POSITION))
        find_placings(document, element, NULL, &found);
    return found;
}

static int axes_of(tn_named member)
{
    return member.field ? tn_kind_axes(member.field->kind) : 0;
}

static bool parse_site(const tn_site *site, const tn_field *field, float *axes)
{
    tn_text text = {0};
    tn_site_text(site, &text);
    bool parsed = tn_value_parse(&(tn_value_home){0}, field, site->member.axis, tn_text_get(&text),
                                 axes, NULL);
    tn_text_free(&text);
    return parsed;
}

// Replaces one number of a vector that is written out in full. False for any other spelling.
static bool write_number(tn_document *document, const tn_site *whole, tn_named member,
                         const char *value)
{
    tn_text old = {0}, text = {0};
    tn_site_text(whole, &old);
    int count = 0;
    for (const char *at = tn_text_get(&old); *at;) {
        size_t gap = strspn(at, " \t\r\n,()"), length = strcspn(at + gap, " \t\r\n,()");
        tn_text_add_bytes(&text, at, gap);
        if (length && count++ == member.axis)
            tn_text_add(&text, value);
        else
            tn_text_add_bytes(&text, at + gap, length);
        at += gap + length;
    }
    if (count == axes_of(member))
        tn_write_site(document, whole, tn_text_get(&text));
    tn_text_free(&old);
    tn_text_free(&text);
    return count == axes_of(member);
}

static tn_element *last_long_field(const tn_document *document, const tn_element *element,
                                   const tn_type_info *info)
{
    tn_element *last = NULL;
    for (tn_element *node = element->first; node; node = node->next)
        last = tn_classify(document, info, node).kind == TN_INNER_FIELD ? node : last;
    return last;
}

static void add_site(tn_document *document, tn_element *element, const tn_type_info *info,
                     const spelling *found, tn_named member, const char *value)
{
    const char *name = member.field ? member.field->name : member.need->name;
    char axis[2] = "", dotted[160];
    if (member.field && member.axis != TN_WHOLE)
        *axis = (member.field->kind == TN_KIND_COLOR ? "rgba" : "xyz")[member.axis];
    for (int i = 0; *axis && i < 4; i++) {
        const tn_site *other = &found->axes[i];
        if (other->element && other->is_long && !strchr(other->element->markup->name, '.')) {
            tn_write_attribute(document, other->element, axis, value);
            return;
        }
    }
    tn_element *last = last_long_field(document, element, info);
    bool is_key = !strcmp(name, "name") || !strcmp(name, "extends") || !strcmp(name, "remove");
    if (!is_key && (last || (tn_is_named(element, "component") &&
                             element->markup->attribute_count ==
                                 1 + (tn_attribute_place(element, "name") >= 0)))) {
        tn_insert_new(document, element, last, name,
                      (const char *[]){*axis ? axis : "value", value, NULL});
    } else {
        snprintf(dotted, sizeof dotted, "%s%s%s", name, *axis ? "." : "", axis);
        tn_write_attribute(document, element, dotted, value);
    }
}

static void write_axis(tn_document *document, tn_element *element, const tn_type_info *info,
                       tn_named member, const char *value)
{
    spelling found = find_spelling(document, element, info, member);
    if (found.axes[member.axis].element)
        tn_write_site(document, &found.axes[member.axis], value);
    else if (value && !(found.whole.element && write_number(document, &found.whole, member, value)))
        add_site(document, element, info, &found, member, value);
}

// Keeps a vector that is written axis by axis so, and the text of each axis that stays the same.
static bool write_by_axes(tn_document *document, tn_element *element, const tn_type_info *info,
                          tn_named member, const char *value)
{
    float wanted[4], had[4];
    if (!tn_value_parse(&(tn_value_home){0}, member.field, TN_WHOLE, value, wanted, NULL))
        return false;
    for (member.axis = 0; member.axis < axes_of(member); member.axis++) {
        spelling found = find_spelling(document, element, info, member);
        const tn_site *site = &found.axes[member.axis];
        memcpy(had, wanted, sizeof had);
        if (site->element && parse_site(site, member.field, had) &&
            had[member.axis] == wanted[member.axis])
            continue;
        tn_text text = {0};
        tn_value_format(&(tn_value_home){0}, member.field, member.axis, wanted, &text);
        write_axis(document, element, info, member, tn_text_get(&text));
        tn_text_free(&text);
    }
    return true;
}

// Changes only the numbers that differ, if both vectors are written out in full.
static bool write_numbers(tn_document *document, tn_element *element, const tn_type_info *info,
                          const spelling *found, const char *value)
{
    tn_named member = found->member;
    float wanted[4], had[4];
    tn_text old = {0};
    tn_site_text(&found->whole, &old);
    bool in_full = axes_of(member) && member.field->kind != TN_KIND_COLOR && strpbrk(value, " ,") &&
                   strpbrk(tn_text_get(&old), " ,") &&
                   parse_site(&found->whole, member.field, had) &&
                   tn_value_parse(&(tn_value_home){0}, member.field, TN_WHOLE, value, wanted, NULL);
    for (member.axis = 0; in_full && member.axis < axes_of(member); member.axis++) {
        tn_text_clear(&old);
        tn_value_format(&(tn_value_home){0}, member.field, member.axis, wanted, &old);
        if (had[member.axis] != wanted[member.axis])
            write_axis(document, element, info, member, tn_text_get(&old));
    }
    tn_text_free(&old);
    return in_full;
}

static void write_named(tn_document *document, tn_element *element, const tn_type_info *info,
                        tn_named member, const char *value)
{
    if (member.axis != TN_WHOLE) {
        write_axis(document, element, info, member, value);
        return;
    }
    spelling found = find_spelling(document, element, info, member);
    if (value && found.has_axes && !found.whole.element &&
        write_by_axes(document, element, info, member, value))
        return;
    // A position may be written in several places, of which only the last is found each time.
    for (; found.has_axes && !document->refused;
         found = find_spelling(document, element, info, member)) {
        const tn_site *site = found.axes;
        while (!site->element)
            site++;
        tn_write_site(document, site, NULL);
    }
    for (; !value && found.whole.element && !document->refused;
         found = find_spelling(document, element, info, member))
        tn_write_site(document, &found.whole, NULL);
    if (value && !found.whole.element)
        add_site(document, element, info, &found, member, value);
    else if (value && !write_numbers(document, element, info, &found, value))
        tn_write_site(document, &found.whole, value);
}

void tn_write_member(tn_document *document, tn_element *element, const tn_type_info *info,
                     const char *member, const char *value)
{
    if (element)
        write_named(document, element, info, find_member(info, member), value);
}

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
    if (part >= 0 && part < view->part_count) {
        const tn_view_part *at = &view->parts[part];
        tn_named named = at->info ? find_member(at->info, member) : (tn_named){0};
        if (!named.field || !named.field->places_object)
            return (target){at->info, at->layers, at->layer_count, part, at->own, named};
        return (target){NULL,
                        view->layers,
                        view->layer_count,
                        TN_OBJECT_ITSELF,
                        view->own,
                        {meant_by(named.field), NULL, named.axis}};
    }
    return (target){NULL,
                    view->layers,
                    view->layer_count,
                    TN_OBJECT_ITSELF,
                    view->own,
                    find_member(NULL, member)};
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
        spelling found = find_spelling(document, at.layers[i], at.info, at.member);
        bool writes = found.whole.element;
        if (writes && (last = found.whole, axes_of(at.member)))
            parse_site(&last, field, bytes);
        for (int axis = 0; axis < axes_of(at.member); axis++) {
            if (!found.axes[axis].element)
                continue;
            parse_site(&found.axes[axis], field, bytes);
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
            write_named(document, own, at.info, at.member, value);
    }
    return tn_document_end(document, false);
}

// The other axes of a whole value stay overridden, so they must now be written one by one.
static void split_whole(tn_document *document, const target *at)
{
    spelling found = find_spelling(document, at->own, at->info, at->member);
    float axes[4];
    if (!found.whole.element || !parse_site(&found.whole, at->member.field, axes))
        return;
    tn_write_site(document, &found.whole, NULL);
    for (tn_named other = {at->member.field, NULL, 0}; other.axis < axes_of(other); other.axis++) {
        tn_text text = {0};
        tn_value_format(&(tn_value_home){0}, other.field, other.axis, axes, &text);
        if (other.axis != at->member.axis && !found.axes[other.axis].element)
            write_axis(document, at->own, at->info, other, tn_text_get(&text));
        tn_text_free(&text);
    }
}

bool tn_document_revert(tn_document *document, const tn_subject *subject, int part,
                        const char *member)
{
    target at;
    tn_document_begin(document, "Revert a value");
    if (require_target(document, subject, part, member, &at) && at.own) {
        uint64_t before = document->version;
        if (at.member.axis != TN_WHOLE)
            split_whole(document, &at);
        write_named(document, at.own, at.info, at.member, NULL);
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
