// Filling in what components need, and keeping it true.
#pragma once

#include "world/state.h"

// Fills in the needs of an object's components that wait to be attached. False has been reported.
bool tn_inject(tn_world *world, uint32_t index);
// The same for new objects of a make-up that attaches quietly.
void tn_inject_planned(tn_world *world, const tn_makeup *makeup, uint32_t block, uint64_t mask);
// After an object gained or lost components: updates its optional needs and its descendants'.
void tn_follow_components(tn_world *world, uint32_t index);
// Updates needs for objects and services, and suspends or resumes those who require them.
void tn_follow_outside_needs(tn_world *world);
// Whether the ancestor needs in a tree are met where it now hangs. False has been reported.
bool tn_check_ancestor_needs(tn_world *world, uint32_t root);
void tn_bind_ancestor_needs(tn_world *world, uint32_t root);
// False, with an error that names it, if another requires the component or one inside it.
bool tn_check_removal(tn_world *world, uint32_t index, int place);
// For an object from a save: keeps what its attached components hold where that still meets the
// need, and binds the rest afresh. Gives the place of one whose need cannot be met, or -1.
int tn_mend_needs(tn_world *world, uint32_t index, const tn_need **unmet);
