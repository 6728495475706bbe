// Calling components' callbacks.
#pragma once

#include "world/lane.h"

// Calls one component's callback of that phase, if it has one.
void tn_call_one(tn_world *world, tn_lane *lane, uint32_t index, tn_phase phase);
// Calls a component's handler.
void tn_call_handler(tn_world *world, tn_lane *lane, uint32_t index, const tn_handler *handler,
                     const tn_event *event);
// Calls every callback of a phase from update onward, in order, for the components that it is for.
void tn_call_phase(tn_world *world, tn_phase phase);
