// How an Animator chooses a clip by the way that its object moves.
#pragma once

#include <tenon/components/animation.h>

typedef struct tn_cue {
    tn_string clip;
    float rate;
    bool loops;
} tn_cue;

// Measures the motion of one tick, and gives the clip that suits it, which may be none.
tn_cue tn_follow_gait(Animator *self, const tn_tick *tick);
// True for its `walk` and its `run`, which keep in step with each other.
bool tn_is_stride(const Animator *self, const tn_world *world, tn_string clip);
