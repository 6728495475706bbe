// Attaching, removing and destroying, as a safe point does them.
//
// Objects whose make-up has no callback to run and no need to look for go a word at a time.
#pragma once

#include "world/state.h"

void tn_apply_attach(tn_world *world, uint32_t block, uint64_t mask);
void tn_apply_remove(tn_world *world, tn_lane *lane, uint32_t block, uint64_t mask);
// Also undoes a creation that failed half way, at any time: nothing of it is attached.
void tn_apply_destroy(tn_world *world, uint32_t block, uint64_t mask);
// Runs the disable and detach callbacks of all components. It may destroy their objects, or not.
void tn_detach_all(tn_world *world);
// Removes a component and those inside it, with no callback. False has been reported.
bool tn_drop_component(tn_world *world, uint32_t index, int place);
// Gives each `initial_from` field that nobody wrote the value of its model.
void tn_fill_initial_values(const tn_lane *lane, uint32_t index);
