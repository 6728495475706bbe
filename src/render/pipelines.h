// Shaders and pipelines. Each is made when it is first asked for.
#pragma once

#include "base/array.h"

#include <tenon/render.h>

#include <SDL3/SDL_gpu.h>

// Of all that is drawn to. Windows have it too, so that a frame is shown by a plain copy.
#define TN_PICTURE_FORMAT SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM
#define TN_SHADOW_FORMAT SDL_GPU_TEXTUREFORMAT_D16_UNORM
#define TN_OCCLUSION_FORMAT SDL_GPU_TEXTUREFORMAT_R32G32_FLOAT

// Every lit shader reads the shadow map, the panorama and the occlusion, then those of its own.
enum {
    TN_VIEW_SAMPLERS = 3,
    TN_SURFACE_SAMPLERS = 1 + TN_MAP_COUNT,
    TN_TERRAIN_SAMPLERS = 4 + 1 + TN_MAX_TERRAIN_LAYERS,
};

typedef enum tn_program {
    TN_PROGRAM_QUAD,
    TN_PROGRAM_TRIANGLE,
    TN_PROGRAM_BACKDROP,
    TN_PROGRAM_SKY,
    TN_PROGRAM_PANORAMA,
    TN_PROGRAM_GLOW_GATHER,
    TN_PROGRAM_GLOW_SPREAD,
    TN_PROGRAM_SURFACE,
    TN_PROGRAM_TERRAIN,
    TN_PROGRAM_SHADOW,
    TN_PROGRAM_SHADOW_CUTOUT,
    TN_PROGRAM_SHADOW_ERASER,
    TN_PROGRAM_DEPTH,
    TN_PROGRAM_DEPTH_CUTOUT,
    TN_PROGRAM_OCCLUSION,
    TN_PROGRAM_OCCLUSION_BLUR,
    TN_PROGRAM_EFFECT,
    TN_PROGRAM_COUNT,
} tn_program;

typedef enum tn_sides {
    TN_SIDES_FRONT,
    TN_SIDES_MIRRORED_FRONT,
    TN_SIDES_BOTH,
    TN_SIDES_MIRRORED_BOTH,
} tn_sides;

typedef struct tn_variant {
    tn_program program;
    tn_blend blend;
    tn_sides sides;
    uint32_t features; // For both, see shaders/variants.h.
    uint64_t layers;
} tn_variant;

typedef struct tn_made_pipeline {
    tn_variant variant;
    SDL_GPUGraphicsPipeline *pipeline;
} tn_made_pipeline;

// These give NULL after reporting a failure.
SDL_GPUGraphicsPipeline *tn_pipeline(tn_graphics *graphics, tn_program program, tn_blend blend,
                                     tn_sides sides);
SDL_GPUGraphicsPipeline *tn_variant_pipeline(tn_graphics *graphics, tn_variant variant);

void tn_pipelines_release(tn_graphics *graphics);
