// What the 3D shaders read, laid out as they declare it. Colours are linear.
#pragma once

#include "render/projection.h"

#define TN_CASCADES 2

// instance.glsl
typedef struct tn_instance {
    float rows[3][4];
    uint16_t color[4];
    tn_vec2 tiling;
} tn_instance;

// A vec3 that takes the room of a vec4.
typedef struct tn_padded {
    tn_vec3 value;
    float unused;
} tn_padded;

// lighting.glsl. A spot's strength is cone_offset + dot(direction from the lamp, cone_axis).
typedef struct tn_lamp {
    tn_vec3 position;
    float inverse_range_squared;
    tn_vec3 color;
    float cone_offset;
    tn_padded cone_axis;
} tn_lamp;

typedef struct tn_lighting {
    tn_vec3 eye;
    float haze_rate;
    tn_vec3 forward;
    int32_t lamp_count;
    tn_vec3 right; // With `up`, from the middle of the sky's picture to its edges.
    float shadow_end;
    tn_vec3 up;
    float shadow_split;
    tn_vec3 to_sun;
    float near_texel;
    tn_vec3 sun_color;
    float far_texel;
    tn_padded zenith, horizon, ground;
    tn_padded ambient_above, ambient_below;
    tn_mat4 to_shadow[TN_CASCADES];
    tn_lamp lamps[TN_MAX_VIEW_LIGHTS];
} tn_lighting;

// surface.frag
typedef struct tn_finish {
    tn_vec3 emissive;
    float cutoff;
    float gloss, shine, metallic;
    uint32_t unlit, blended;
} tn_finish;
