// Following a path, which is an object whose children are its waypoints. A PathFollower keeps track
// of the way. It moves its object itself unless that has a dynamic body, which an AI or a
// VehicleController then steers.
#pragma once

#include <tenon/components/physics.h>

// A corner is a hairpin if the cosine of its turn is below this.
#define TN_HAIRPIN (-0.5f)

// The object's follower if that steers it, enabled or not, or else NULL. `goes` tells whether it is
// on its way now.
tn_path_follower *tn_guide_of(const tn_world *world, tn_object object, bool *goes);
// The leg that comes after this one.
tn_path_leg tn_next_leg(const tn_world *world, const tn_path_follower *self, tn_path_leg leg);
// True if it comes to a halt at the end of this leg.
bool tn_halts_after(const tn_world *world, const tn_path_follower *self, tn_path_leg leg);
