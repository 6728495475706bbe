#version 450
#extension GL_GOOGLE_include_directive : require
#include "shade.glsl"

layout(constant_id = 1) const uint LOWER_LAYERS = 0;
layout(constant_id = 2) const uint UPPER_LAYERS = 0;

// These mirror tn_layer_finish and tn_terrain_finish in uniforms.h.
struct Layer {
    vec4 color;
    vec4 gain, offset; // Up then down for the height, and the same for the slope.
    float per_metre;
    vec2 tiling;
};

layout(set = 3, binding = 1) uniform Finish {
    Layer layers[8];
    vec4 cliff_color;
    vec2 detail_tiling;
    float cliff_gain, cliff_offset;
    vec2 size;
};

layout(set = 2, binding = 3) uniform sampler2D first_splat;
layout(set = 2, binding = 4) uniform sampler2D second_splat;
layout(set = 2, binding = 5) uniform sampler2D color_map;
layout(set = 2, binding = 6) uniform sampler2D detail;
layout(set = 2, binding = 7) uniform sampler2D image0;
layout(set = 2, binding = 8) uniform sampler2D image1;
layout(set = 2, binding = 9) uniform sampler2D image2;
layout(set = 2, binding = 10) uniform sampler2D image3;
layout(set = 2, binding = 11) uniform sampler2D image4;
layout(set = 2, binding = 12) uniform sampler2D image5;
layout(set = 2, binding = 13) uniform sampler2D image6;
layout(set = 2, binding = 14) uniform sampler2D image7;

// From 0 to 1 over the terrain, then the height in metres.
layout(location = 3) in vec4 both_uv;

layout(location = 0) out vec4 result;

// Layers are painted from the top down, so that those which are covered are never read.
struct Canvas {
    vec3 color;
    float bare;  // The share that is still to be painted.
    float open;  // The share that layers with no splat have left. Splats divide it between them.
    vec3 normal;
    vec4 where;  // The height twice, then how level it is twice.
    vec4 splats[2];
    vec3 across, down; // How u, v and the height change from pixel to pixel.
};

vec3 from_above(Canvas canvas, sampler2D image, vec2 tiling)
{
    return decoded(textureGrad(image, both_uv.xy * tiling, canvas.across.xy * tiling,
                       canvas.down.xy * tiling).rgb);
}

// A texture that is laid from above would be drawn out into streaks on a cliff.
vec3 from_the_sides(Canvas canvas, sampler2D image, float per_metre)
{
    vec3 scale = vec3(size, -1) * per_metre;
    vec3 at = both_uv.xyz * scale, across = canvas.across * scale, down = canvas.down * scale;
    vec2 facing = canvas.normal.xz * canvas.normal.xz;
    float eastward = smoothstep(0.35, 0.65, facing.x / max(facing.x + facing.y, 1e-9));
    vec3 color = vec3(0);
    if (eastward > 0)
        color += decoded(textureGrad(image, at.yz, across.yz, down.yz).rgb) * eastward;
    if (eastward < 1)
        color += decoded(textureGrad(image, at.xz, across.xz, down.xz).rgb) * (1 - eastward);
    return color;
}

void paint(inout Canvas canvas, int index, sampler2D image)
{
    uint bits = (index < 4 ? LOWER_LAYERS : UPPER_LAYERS) >> (index % 4 * TN_LAYER_BITS);
    uint kind = bits & TN_LAYER_KIND;
    if (kind == 0)
        return;
    vec3 color = layers[index].color.rgb;
    float share = canvas.bare;
    if (index == 0) {
        float steep = clamp(fma(canvas.where.z, cliff_gain, cliff_offset), 0, 1);
        if ((bits & TN_LAYER_BY_SLOPE) != 0)
            color = lerp(color, cliff_color.rgb, steep * cliff_color.a);
    } else {
        vec4 within = clamp(fma(canvas.where, layers[index].gain, layers[index].offset), 0, 1);
        float weight = layers[index].color.a;
        if ((bits & TN_LAYER_BY_HEIGHT) != 0)
            weight *= within.x * within.y;
        if ((bits & TN_LAYER_BY_SLOPE) != 0)
            weight *= within.z * within.w;
        if ((bits & (TN_LAYER_FIRST_SPLAT | TN_LAYER_SECOND_SPLAT)) != 0) {
            vec4 splat = (bits & TN_LAYER_FIRST_SPLAT) != 0 ? canvas.splats[0] : canvas.splats[1];
            share = min(share, canvas.open * weight * splat[bits >> TN_LAYER_CHANNEL_SHIFT & 3]);
        } else {
            share *= weight;
            canvas.open *= 1 - weight;
        }
    }
    if (kind == TN_LAYER_TEXTURED && share > 0)
        color *= from_above(canvas, image, layers[index].tiling);
    if (kind == TN_LAYER_CLIFF && share > 0)
        color *= from_the_sides(canvas, image, layers[index].per_metre);
    canvas.color = scaled_onto(color, share, canvas.color);
    canvas.bare -= share;
}

void main()
{
    // Only fronts are drawn, so a facet's normal is the one that faces the eye.
    vec3 normal =
        unit(HAS(FACETS) ? cross(dFdy(world_position), dFdx(world_position)) : world_normal);
    Canvas canvas;
    canvas.color = vec3(0);
    canvas.bare = canvas.open = 1;
    canvas.normal = normal;
    canvas.where = vec4(both_uv.zz, normal.yy);
    canvas.across = dFdx(both_uv.xyz);
    canvas.down = dFdy(both_uv.xyz);
    if (((LOWER_LAYERS | UPPER_LAYERS) & TN_LAYER_FIRST_SPLAT * 0x01010101u) != 0)
        canvas.splats[0] = texture(first_splat, both_uv.xy);
    if (((LOWER_LAYERS | UPPER_LAYERS) & TN_LAYER_SECOND_SPLAT * 0x01010101u) != 0)
        canvas.splats[1] = texture(second_splat, both_uv.xy);
    paint(canvas, 7, image7);
    paint(canvas, 6, image6);
    paint(canvas, 5, image5);
    paint(canvas, 4, image4);
    paint(canvas, 3, image3);
    paint(canvas, 2, image2);
    paint(canvas, 1, image1);
    paint(canvas, 0, image0);

    vec3 color = canvas.color;
    if (HAS(COLOR_MAP))
        color *= decoded(texture(color_map, both_uv.xy).rgb);
    if (HAS(DETAIL)) // It leaves the colour alone where it is #808080.
        color *= decoded(texture(detail, both_uv.xy * detail_tiling).rgb) / 0.21586;
    result = vec4(shade(Surface(color, vec3(0), normal, normal, 0, 1, open_sky())), 1);
}
