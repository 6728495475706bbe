// The stock components that make things move in 3D for the eye alone. `tenon components` prints
// what each field and method means. Members that end in '_' are the engine's.
#pragma once

#include <tenon/animation.h>
#include <tenon/component.h>
#include <tenon/effects.h>

TN_API_BEGIN

typedef struct Animator {
    tn_string clip;
    bool loop;
    float speed, fade, time;
    tn_string idle, walk, run, jump, fall;
    float walk_speed, run_speed;

    tn_string interlude;
    bool holds;
    tn_string playing;
    float blend;
    bool loops, ended;
    tn_string previous;
    float previous_time, previous_blend;
    bool previous_loops;
    tn_string earlier;
    float earlier_time;
    tn_vec3 last_position;
    float pace, air_time;

    tn_ref visual, body, carrier;
    tn_asset asset_; // What `model_` was loaded from.
    tn_loaded model_;
    tn_puppet *puppet_;
    float advance_, previous_advance_, blend_advance_; // In the last tick, for interpolation.
} Animator;
TN_DECLARE(Animator);

typedef struct Particles {
    float rate;
    int32_t burst;
    bool emitting, prewarm, local;
    float lifetime;
    tn_vec3 offset, area, direction;
    float spread, speed;
    tn_vec3 acceleration;
    float drag, turbulence;
    float size, end_size, spin, stretch, variation;
    tn_color color;
    tn_list colors;
    float fade_in, fade_out, glow;
    bool lit;
    tn_billboard_shape shape;
    tn_asset texture;
    int32_t layer;

    int32_t serial, next_tick;
    float clock, emitted, flow;
    tn_vec3 source, aim;
    tn_list trail;
    bool alive;

    float step_; // The length of the last tick, for interpolation.
} Particles;
TN_DECLARE(Particles);

TN_API_END
