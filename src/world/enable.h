// Which components run. Flags change at once; these make the components follow, at a safe point.
#pragma once

#include "world/state.h"

// Calls the enable or disable callback if that is a change.
void tn_set_running(tn_world *world, tn_lane *lane, uint32_t index, bool running);
// Starts and stops the components of an object, or also those of its descendants.
void tn_refresh(tn_world *world, uint32_t index);
void tn_refresh_tree(tn_world *world, uint32_t index);
