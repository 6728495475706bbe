// How one element spells its fields. `info` is its class, or NULL for an object.
#pragma once

#include "document/tree.h"

// Where a value is written: an attribute, or the text of an element of the long form.
typedef struct tn_site {
    tn_element *element;
    int attribute; // -1: the text.
    tn_named member;
    bool is_long;
} tn_site;

typedef void tn_site_visitor(void *context, const tn_site *site);
// Visits what an object's or a component's element says itself.
void tn_visit_sites(const tn_document *document, tn_element *element, const tn_type_info *info,
                    tn_site_visitor *visit, void *context);
void tn_site_text(const tn_site *site, tn_text *text);
void tn_write_site(tn_document *document, const tn_site *site, const char *value);
// Writes a member that is known to exist, with no check of its value. NULL removes it.
void tn_write_member(tn_document *document, tn_element *element, const tn_type_info *info,
                     const char *member, const char *value);
void tn_write_named(tn_document *document, tn_element *element, const tn_type_info *info,
                    tn_named member, const char *value);

// Where one element writes one member. An axis wins over the whole.
typedef struct tn_spelling {
    tn_named member;
    tn_site whole, axes[4];
    bool has_axes;
} tn_spelling;

tn_spelling tn_find_spelling(const tn_document *document, tn_element *element,
                             const tn_type_info *info, tn_named member);
// Reads the site's axis, or all of them, into its place in `axes`.
bool tn_parse_site(const tn_site *site, const tn_field *field, float *axes);

static inline tn_named tn_member_named(const tn_type_info *info, const char *name)
{
    return tn_find_member(info ? TN_TAG_COMPONENT : TN_TAG_OBJECT, info, name);
}

// A component's field that places its object stands for the object's position.
static inline const tn_field *tn_meant_by(const tn_field *field)
{
    return field && field->places_object ? TN_OBJECT_ATTRIBUTE(TN_OBJECT_POSITION) : field;
}

static inline int tn_axes_of(tn_named member)
{
    return member.field ? tn_kind_axes(member.field->kind) : 0;
}
