// Samplers. Each is made when it is first asked for.
#pragma once

#include <tenon/render.h>

#include <SDL3/SDL_gpu.h>

typedef struct tn_sampling {
    bool mipmaps, nearest;
    tn_model_wrap wrap_u, wrap_v;
} tn_sampling;

typedef struct tn_samplers {
    SDL_GPUSampler *made[2][2][3][3]; // By the members of tn_sampling.
    SDL_GPUSampler *shadow;
} tn_samplers;

// These give NULL after reporting a failure.
SDL_GPUSampler *tn_sampler_for(tn_graphics *graphics, tn_sampling sampling);
SDL_GPUSampler *tn_shadow_sampler(tn_graphics *graphics);

void tn_samplers_release(tn_graphics *graphics);
