// Telling which objects and components of two versions of a form are the same ones.
#pragma once

#include "scene/model.h"

#include <string.h>

#define TN_UNPAIRED UINT32_MAX

// Writes, for each child of `after`, the place of the child of `before` that it was, or
// TN_UNPAIRED. False when out of memory.
bool tn_pair_children(const tn_allocator *allocator, const tn_form *before, const tn_form *after,
                      uint32_t *formers);
// The same for parts, with -1 for a new one.
void tn_pair_parts(const tn_registry *registry, const tn_form *before, const tn_form *after,
                   int *formers);

static inline bool tn_same_or_no_text(const char *a, const char *b)
{
    return a == b || strcmp(a ? a : "", b ? b : "") == 0;
}
