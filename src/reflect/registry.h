// The inside of a registry.
#pragma once

#include "base/array.h"
#include "reflect/constants.h"

struct tn_registry {
    const tn_allocator *allocator;
    tn_arena arena; // Holds the infos.
    tn_array(const tn_type_info *) types;
    tn_index by_name, by_address;
    tn_constants constants;
};

const tn_allocator *tn_registry_allocator(const tn_registry *registry);
