#include "components/stock.h"

// Types of equal update order run in this order, so changing it changes every game's state hash.
static const tn_type *const *const groups[] = {
#ifdef HAVE_visual
    tn_visual_components,
#endif
#ifdef HAVE_physics
    tn_physics_components,
#endif
#ifdef HAVE_logic
    tn_logic_components,
#endif
#ifdef HAVE_audio
    tn_audio_components,
#endif
#ifdef HAVE_flat
    tn_flat_components,
#endif
    NULL,
};

bool tn_register_stock_components(tn_registry *registry, tn_diagnostics *diagnostics)
{
    for (size_t group = 0; groups[group]; group++)
        for (const tn_type *const *type = groups[group]; *type; type++)
            if (!tn_register(registry, *type, diagnostics))
                return false;
    return true;
}
