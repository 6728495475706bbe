// What an object's next commit will make visible. Two writes in one tick to different axes must
// both count, so each starts from this.
#pragma once

#include <tenon/object.h>

typedef struct tn_pending {
    tn_vec3 position, scale, velocity, angular_velocity;
    tn_quat rotation;
} tn_pending;

// The object must exist.
tn_pending tn_pending_of(const tn_world *world, tn_object object);
