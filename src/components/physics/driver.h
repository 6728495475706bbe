// The computer at the wheel of a vehicle that has a PathFollower.
#pragma once

#include "components/physics/path.h"
#include "components/physics/tyre.h"

// What a player or the computer asks of a vehicle.
typedef struct tn_driving {
    float throttle; // From -1, full reverse, to 1.
    float steer;    // Degrees to the left.
    bool brake;
} tn_driving;

// For a follower that is on its way.
tn_driving tn_drive_along(tn_path_follower *follower, const tn_tick *tick,
                          const tn_chassis *chassis);
