// The component reference, in Markdown, from the type database.
#pragma once

#include "base/text.h"

#include <tenon/registry.h>

// Appends the page for all types, or the section for one.
void tn_write_reference(tn_registry *registry, tn_text *page);
void tn_write_reference_section(tn_registry *registry, const tn_type_info *info, tn_text *page);

// Appends a field's default as a game file would write it.
void tn_describe_default(tn_registry *registry, const tn_type_info *info, const tn_field *field,
                         tn_text *text);
// Appends what the field holds, such as "float, at least 0, in m/s" or "one of box, sphere".
void tn_describe_kind(const tn_field *field, tn_text *text);
