// The components that every game has.
#pragma once

#include <tenon/registry.h>

// Each group's types, up to a NULL.
extern const tn_type *const tn_visual_components[];
extern const tn_type *const tn_physics_components[];
extern const tn_type *const tn_logic_components[];
extern const tn_type *const tn_audio_components[];
extern const tn_type *const tn_flat_components[];

bool tn_register_stock_components(tn_registry *registry, tn_diagnostics *diagnostics);
