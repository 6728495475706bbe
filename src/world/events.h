// Delivering events.
#pragma once

#include "world/state.h"

// Delivers "moved" for each object that the commit moved, if anyone could hear it.
void tn_deliver_moved(tn_world *world);
void tn_deliver_events(tn_world *world);
// Frees the listeners that have ended, once enough were added to pay for the search.
void tn_sweep_listeners(tn_world *world);
