// What the 3D shaders read, laid out as they declare it. Colours are linear.
#pragma once

#include "render/projection.h"
#include "render/shaders/variants.h"

#define TN_MAX_CASCADES 4

// instance.glsl. These two lie in buffers of their own, since moving changes only the first.
typedef struct tn_instance {
    tn_vec3 x;
    float origin_x;
    tn_vec3 y;
    float origin_y;
    tn_vec3 z;
    float origin_z;
} tn_instance;

// The colour is four channels of 16 bits.
typedef struct tn_look {
    uint32_t red_green, blue_alpha;
    tn_vec2 tiling;
} tn_look;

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

// Each tn_vec2 is the gain and the offset of a line.
typedef struct tn_occlusion {
    int32_t first_pixel[2], last_pixel[2]; // Of the view.
    tn_vec2 depth_over, depth_under; // Of a stored depth. Their ratio is that depth in metres.
    tn_vec2 pixel_size;              // In metres, of a depth.
    float strength, unused;
} tn_occlusion;

typedef struct tn_lighting {
    tn_vec3 eye;
    float haze_rate;
    tn_vec3 forward;
    int32_t lamp_count;
    tn_vec3 right; // With `up`, from the middle of the sky's picture to its edges.
    float shadow_end;
    tn_vec3 up;
    float haze_start;
    tn_vec3 to_sun;
    float reflection; // How bright the sky is in a mirror.
    tn_vec3 sun_color;
    float panorama_levels;
    tn_padded zenith, horizon, ground, haze_color;
    tn_padded ambient_above, ambient_below;
    tn_padded ambient_east, ambient_south; // What facing +X or +Z adds.
    // A point is at to_light * point * texels_per_metre + offset in the shadow map, in texels.
    tn_padded to_light[3];
    struct {
        tn_vec3 offset;
        float texels_per_metre;
    } cascades[TN_MAX_CASCADES];
    float cascade_ends[TN_MAX_CASCADES];
    tn_vec2 shadow_texel;
    float shadow_light;
    float clear_squared; // Of the distance up to which there is no haze.
    tn_occlusion occlusion;
    tn_lamp lamps[TN_MAX_VIEW_LIGHTS];
} tn_lighting;

// surface.frag
typedef struct tn_map_placement {
    tn_vec2 u_axis, v_axis, origin;
    uint32_t second_uv, unused;
} tn_map_placement;

typedef struct tn_finish {
    tn_vec3 emissive;
    float cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    tn_map_placement placements[TN_MAP_COUNT];
} tn_finish;

// terrain.frag. A layer shows by the product of four ramps, value * gain + offset kept from 0 to 1:
// up and down with the height, then up and down with the y of the normal.
typedef struct tn_layer_finish {
    tn_vec3 color;
    float opacity;
    float gain[4], offset[4];
    float per_metre, unused;
    tn_vec2 tiling;
} tn_layer_finish;

typedef struct tn_terrain_finish {
    tn_layer_finish layers[1 + TN_MAX_TERRAIN_LAYERS];
    tn_vec3 cliff_color;
    float cliff_opacity;
    tn_vec2 detail_tiling;
    float cliff_gain, cliff_offset;
    tn_vec2 size, unused;
} tn_terrain_finish;
