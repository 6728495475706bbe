// Where an element writes a field, and writing one in whichever of the format's spellings it uses.
#include "document/spelling.h"

#include <string.h>

void tn_visit_sites(const tn_document *document, tn_element *element, const tn_type_info *info,
                    tn_site_visitor *visit, void *context)
{
    for (int i = 0; i < element->markup->attribute_count; i++) {
        tn_named member = tn_member_named(info, element->markup->attributes[i].name);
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

static void note_site(void *context, const tn_site *site)
{
    tn_spelling *found = context;
    if (tn_meant_by(site->member.field) != found->member.field ||
        site->member.need != found->member.need)
        return;
    *(site->member.axis == TN_WHOLE ? &found->whole : &found->axes[site->member.axis]) = *site;
    found->has_axes |= site->member.axis != TN_WHOLE;
}

// A component may say where its object is.
static void find_placings(const tn_document *document, tn_element *element,
                          const tn_type_info *owner, tn_spelling *found)
{
    for (tn_element *node = element->first; node; node = node->next) {
        tn_inner inner = tn_classify(document, owner, node);
        if (inner.kind == TN_INNER_PART && inner.info) {
            tn_visit_sites(document, node, inner.info, note_site, found);
            find_placings(document, node, inner.info, found);
        }
    }
}

tn_spelling tn_find_spelling(const tn_document *document, tn_element *element,
                             const tn_type_info *info, tn_named member)
{
    tn_spelling found = {.member = member};
    tn_visit_sites(document, element, info, note_site, &found);
    if (!info && member.field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_POSITION))
        find_placings(document, element, NULL, &found);
    return found;
}

bool tn_parse_site(const tn_site *site, const tn_field *field, float *axes)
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
    if (count == tn_axes_of(member))
        tn_write_site(document, whole, tn_text_get(&text));
    tn_text_free(&old);
    tn_text_free(&text);
    return count == tn_axes_of(member);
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
                     const tn_spelling *found, tn_named member, const char *value)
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
    tn_spelling found = tn_find_spelling(document, element, info, member);
    if (found.axes[member.axis].element)
        tn_write_site(document, &found.axes[member.axis], value);
    else if (value && !(found.whole.element && write_number(document, &found.whole, member, value)))
        add_site(document, element, info, &found, member, value);
}

static void write_axis_of(tn_document *document, tn_element *element, const tn_type_info *info,
                          tn_named member, const float *axes)
{
    tn_text text = {0};
    tn_value_format(&(tn_value_home){0}, member.field, member.axis, axes, &text);
    write_axis(document, element, info, member, tn_text_get(&text));
    tn_text_free(&text);
}

// Keeps a vector that is written axis by axis so, and the text of each axis that stays the same.
static bool write_by_axes(tn_document *document, tn_element *element, const tn_type_info *info,
                          tn_named member, const char *value)
{
    float wanted[4], had[4];
    if (!tn_value_parse(&(tn_value_home){0}, member.field, TN_WHOLE, value, wanted, NULL))
        return false;
    for (member.axis = 0; member.axis < tn_axes_of(member); member.axis++) {
        tn_spelling found = tn_find_spelling(document, element, info, member);
        const tn_site *site = &found.axes[member.axis];
        memcpy(had, wanted, sizeof had);
        if (!site->element || !tn_parse_site(site, member.field, had) ||
            had[member.axis] != wanted[member.axis])
            write_axis_of(document, element, info, member, wanted);
    }
    return true;
}

// Changes only the numbers that differ, if both vectors are written out in full.
static bool write_numbers(tn_document *document, tn_element *element, const tn_type_info *info,
                          const tn_spelling *found, const char *value)
{
    tn_named member = found->member;
    float wanted[4], had[4];
    tn_text old = {0};
    tn_site_text(&found->whole, &old);
    bool in_full = tn_axes_of(member) && member.field->kind != TN_KIND_COLOR &&
                   strpbrk(value, " ,") && strpbrk(tn_text_get(&old), " ,") &&
                   tn_parse_site(&found->whole, member.field, had) &&
                   tn_value_parse(&(tn_value_home){0}, member.field, TN_WHOLE, value, wanted, NULL);
    for (member.axis = 0; in_full && member.axis < tn_axes_of(member); member.axis++)
        if (had[member.axis] != wanted[member.axis])
            write_axis_of(document, element, info, member, wanted);
    tn_text_free(&old);
    return in_full;
}

// The other axes of a whole value stay written, so they must now be written one by one.
static void split_whole(tn_document *document, tn_element *element, const tn_type_info *info,
                        tn_named member)
{
    tn_spelling found = tn_find_spelling(document, element, info, member);
    float axes[4];
    if (!found.whole.element || !tn_parse_site(&found.whole, member.field, axes))
        return;
    tn_write_site(document, &found.whole, NULL);
    for (tn_named other = {member.field, NULL, 0}; other.axis < tn_axes_of(other); other.axis++)
        if (other.axis != member.axis && !found.axes[other.axis].element)
            write_axis_of(document, element, info, other, axes);
}

void tn_write_named(tn_document *document, tn_element *element, const tn_type_info *info,
                    tn_named member, const char *value)
{
    if (member.axis != TN_WHOLE) {
        if (!value)
            split_whole(document, element, info, member);
        write_axis(document, element, info, member, value);
        return;
    }
    tn_spelling found = tn_find_spelling(document, element, info, member);
    if (value && found.has_axes && !found.whole.element &&
        write_by_axes(document, element, info, member, value))
        return;
    // A position may be written in several places, of which only the last is found each time.
    for (; found.has_axes && !document->refused;
         found = tn_find_spelling(document, element, info, member)) {
        const tn_site *site = found.axes;
        while (!site->element)
            site++;
        tn_write_site(document, site, NULL);
    }
    for (; !value && found.whole.element && !document->refused;
         found = tn_find_spelling(document, element, info, member))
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
        tn_write_named(document, element, info, tn_member_named(info, member), value);
}
