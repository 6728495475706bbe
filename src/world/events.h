// Delivering events.
#pragma once

#include "world/state.h"

// Delivers "moved" for each object that the commit moved, if anyone could hear it.
void tn_deliver_moved(tn_world *world);
void tn_deliver_events(tn_world *world);
// Frees the listeners that have ended, once enough were added to pay for the search.
void tn_sweep_listeners(tn_world *world);

// Listeners are code, so a snapshot holds only the order of those that a restore will add again.
void tn_write_listeners(const tn_world *world, tn_writer *out);
// Ends those, and the ones whose objects are gone. False for bad bytes, or when out of memory.
bool tn_begin_relistening(tn_world *world, tn_reader *in);
void tn_end_relistening(tn_world *world);
