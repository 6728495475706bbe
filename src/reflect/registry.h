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
};

const tn_allocator *tn_registry_allocator(const tn_registry *registry);
// After `types` changed, and has no more than it once had.
void tn_registry_index_again(tn_registry *registry);
