// Fields of objects that are set from names, once those objects exist.
#pragma once

#include "world/state.h"

// The field of that name, if it holds objects. NULL has been reported.
const tn_field *tn_link_field(tn_diagnostics *diagnostics, tn_location at, const tn_type_info *info,
                              const char *name);
void tn_resolve_links(tn_world *world);

static inline void tn_apply_links(tn_world *world)
{
    if (world->links.count)
        tn_resolve_links(world);
}
