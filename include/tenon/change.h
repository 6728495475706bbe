// Change marks, for each field of each component.
//
// A new component has all fields marked. Marks are cleared at the end of a tick, except those set
// after the component's turn in it, which last through the next tick. A component's turn is its
// update; without one its TN_CHANGED callback; without either, where an update of order 0 would be.
// Visit changed components with TN_CHANGED or a query.
//
// Writing through a stale reference is an error, and reading through one gives false.
#pragma once

#include <tenon/component.h>

TN_API_BEGIN

// By member of struct T, so that a wrong name does not compile.
#define tn_mark(world, ref, T, member) tn_mark_at(world, ref, TN_TYPE(T), offsetof(T, member))
#define tn_is_marked(world, ref, T, member) \
    tn_is_marked_at(world, ref, TN_TYPE(T), offsetof(T, member))
#define tn_unmark(world, ref, T, member) tn_unmark_at(world, ref, TN_TYPE(T), offsetof(T, member))
// Marks a member of the object's first T, and returns that T as tn_get does, to write to.
#define tn_edit(world, object, T, member) \
    ((T *)tn_edit_at(world, object, TN_TYPE(T), offsetof(T, member)))

// The whole component. tn_is_changed is true if any field is marked.
bool tn_mark_all(tn_world *world, tn_ref ref);
bool tn_is_changed(const tn_world *world, tn_ref ref);
// Inside a callback, resetting the marks of another type's component is an error.
bool tn_unmark_all(tn_world *world, tn_ref ref);
// Keeps the component's present marks through the next tick.
bool tn_carry(tn_world *world, tn_ref ref);

// These serve the macros. An offset at which `type` has no field is an error.
bool tn_mark_at(tn_world *world, tn_ref ref, const tn_type *type, size_t offset);
bool tn_is_marked_at(const tn_world *world, tn_ref ref, const tn_type *type, size_t offset);
bool tn_unmark_at(tn_world *world, tn_ref ref, const tn_type *type, size_t offset);
void *tn_edit_at(tn_world *world, tn_object object, const tn_type *type, size_t offset);
// In a callback that takes a run: marks a field of the component `first + i` for each bit `i` of
// `which`, as each would itself on its own turn.
bool tn_mark_run(const tn_tick *tick, size_t offset, int first, uint64_t which);

TN_API_END
