// Following a path, which is an object whose children are its waypoints. A PathFollower keeps track
// of the way. It moves its object itself unless that has a dynamic body, which an AI or a
// VehicleController then steers.
#pragma once

#include <tenon/component.h>

// A corner is a hairpin if the cosine of its turn is below this.
#define TN_HAIRPIN (-0.5f)

typedef enum tn_path_repeat { TN_PATH_ONCE, TN_PATH_LOOP, TN_PATH_BOUNCE } tn_path_repeat;

// Where a follower is among the waypoints. `last` is null at the start, and `next` at the end.
typedef struct tn_leg {
    tn_object last, next;
    bool returning;
} tn_leg;

typedef struct tn_path_follower {
    tn_object path;
    tn_path_repeat repeat;
    float speed, wait, turn, reach;
    bool steers;
    tn_leg leg;
    int32_t laps;
    float distance;
    float mark;     // What `distance` will be at the next waypoint.
    tn_vec3 origin; // Where the leg began.
    float waiting, stuck;
} tn_path_follower;
TN_DECLARE(tn_path_follower);

// The object's follower if that steers it, enabled or not, or else NULL. `goes` tells whether it is
// on its way now.
tn_path_follower *tn_guide_of(const tn_world *world, tn_object object, bool *goes);
// The leg that comes after this one.
tn_leg tn_next_leg(const tn_world *world, const tn_path_follower *self, tn_leg leg);
// True if it comes to a halt at the end of this leg.
bool tn_halts_after(const tn_world *world, const tn_path_follower *self, tn_leg leg);
