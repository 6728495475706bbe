// The inside of a registry.
#pragma once

#include "base/array.h"
#include "reflect/constants.h"

struct tn_registry {
    const tn_allocator *allocator;
    tn_arena arena;         // Holds the infos.
    tn_arena settled_arena; // And this, those of the first `settled_count`. See shelf.h.
    uint32_t settled_count;
    bool is_settled;
    tn_array(const tn_type_info *) types;
    tn_index by_name, by_address;
    tn_constants constants;
    // Up to a NULL, the types whose names a later type may take. It is then found in their place.
    const tn_type *const *yielding;
};

const tn_allocator *tn_registry_allocator(const tn_registry *registry);
// True for a type among the `yielding`, and for one whose name a later one has taken.
bool tn_yields(const tn_registry *registry, const tn_type_info *info);
bool tn_has_yielded(const tn_registry *registry, const tn_type_info *info);
// After `types` changed, and has no more than it once had.
void tn_registry_index_again(tn_registry *registry);
