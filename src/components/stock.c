#include "components/stock.h"

#include "components/physics/path.h"
#include "reflect/registry.h"

// Types of equal update order run in this order, so changing it changes every game's state hash.
static const tn_type *const *const groups[] = {
    tn_visual_components, tn_physics_components, tn_logic_components,
    tn_audio_components,  tn_flat_components,
};

// Those that came after the first release. A game may already have a class of the same name.
static const tn_type *const latecomers[] = {TN_TYPE(tn_path_follower), NULL};

bool tn_register_stock_components(tn_registry *registry, tn_diagnostics *diagnostics)
{
    bool registered = true;
    registry->yielding = latecomers;
    for (size_t group = 0; group < sizeof groups / sizeof *groups; group++)
        for (const tn_type *const *type = groups[group]; *type; type++)
            registered &= tn_register(registry, *type, diagnostics);
    return registered;
}
