// Strings and lists. Both are handles to contents that never change: to edit one, make another.
//
// A constant lives as long as its registry. One made by a world lives while a reflected field, a
// name or a queued event of that world holds it, and in any case until the next safe point.
// A pointer to the contents lasts as long as they do. Empty contents have the null handle.
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

// Equal constants have equal handles. Any thread. The null handle, with no report, on failure.
tn_string tn_constant_string(tn_registry *registry, const char *text);
tn_list tn_constant_list(tn_registry *registry, tn_kind kind, const void *items, int count);
// These read constants only, from any thread, and otherwise work as those below.
const char *tn_constant_text(const tn_registry *registry, tn_string string);
const void *tn_constant_items(const tn_registry *registry, tn_list list, int *count);

// These copy their input. `items` is an array of `kind`'s C type, which cannot be a list.
tn_string tn_string_make(tn_world *world, const char *text);
tn_list tn_list_make(tn_world *world, tn_kind kind, const void *items, int count);
// These read both sorts. A null or stale handle gives "", or NULL and a count of 0.
const char *tn_string_text(const tn_world *world, tn_string string);
const void *tn_list_items(const tn_world *world, tn_list list, int *count);

TN_API_END
