// Which component meets a need. The world and the checker share this, and so its messages.
#pragma once

#include <tenon/registry.h>

// A component, as far as needs are concerned.
typedef struct tn_part {
    const tn_type_info *info;
    const char *name, *picks; // As in tn_component_def. Either may be NULL.
} tn_part;

enum { TN_UNMET = -1, TN_AMBIGUOUS = -2 };

// The place among `parts` of the one that meets `who`'s need for a component, or one of the above.
// `parts` are one object's components. If `who` points into them, it does not meet its own need.
int tn_match_need(const tn_registry *registry, const tn_part *who, const tn_need *need,
                  const tn_part *parts, int count);

// These report an error at `at`, and return false. `object` is its name, or "".
// The first is for a need of any kind; the second lists the candidates among `parts`.
bool tn_report_unmet(tn_diagnostics *diagnostics, tn_location at, const tn_registry *registry,
                     const char *object, const tn_part *who, const tn_need *need);
bool tn_report_ambiguous(tn_diagnostics *diagnostics, tn_location at, const tn_registry *registry,
                         const char *object, const tn_part *who, const tn_need *need,
                         const tn_part *parts, int count);
