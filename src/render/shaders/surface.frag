#version 450
#extension GL_GOOGLE_include_directive : require
#include "lighting.glsl"

// It mirrors tn_finish in uniforms.h.
layout(set = 3, binding = 1) uniform Finish {
    vec3 emissive;
    float cutoff;
    float gloss, shine, metallic;
    bool unlit, blended;
};

layout(set = 2, binding = 0) uniform sampler2DShadow shadow_map;
#ifdef TEXTURED
layout(set = 2, binding = 1) uniform sampler2D image;
#endif

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec4 albedo;
layout(location = 3) in vec2 tiled_uv;

layout(location = 0) out vec4 result;

// The cascades lie side by side. It mirrors TN_SHADOW_SIDE.
const vec2 SHADOW_TEXEL = 1 / vec2(4096, 2048);

// Four filtered taps, placed and weighted so that they add up to a tent three texels wide.
float filtered_shadow(vec3 at)
{
    vec2 texels = at.xy / SHADOW_TEXEL + 0.5;
    vec2 within = fract(texels), base = floor(texels) - 0.5;
    vec2 low_weight = 3 - 2 * within, high_weight = 1 + 2 * within;
    vec2 low = (base + (2 - within) / low_weight - 1) * SHADOW_TEXEL;
    vec2 high = (base + within / high_weight + 1) * SHADOW_TEXEL;
    return (low_weight.x * low_weight.y * textureLod(shadow_map, vec3(low, at.z), 0) +
            high_weight.x * low_weight.y * textureLod(shadow_map, vec3(high.x, low.y, at.z), 0) +
            low_weight.x * high_weight.y * textureLod(shadow_map, vec3(low.x, high.y, at.z), 0) +
            high_weight.x * high_weight.y * textureLod(shadow_map, vec3(high, at.z), 0)) / 16;
}

float sunlight(vec3 normal, float facing, float depth)
{
    // Looking a little off the surface keeps it from shadowing itself.
    vec3 lift = normal * (0.5 + 1.7 * sqrt(max(1 - facing * facing, 0)));
    vec4 near = to_shadow[0] * vec4(world_position + lift * near_texel, 1);
    vec4 far = to_shadow[1] * vec4(world_position + lift * far_texel, 1);
    float light = filtered_shadow(depth < shadow_split ? near.xyz : far.xyz);
    return mix(light, 1, smoothstep(0.8 * shadow_end, shadow_end, depth));
}

vec3 reflected(vec3 base, vec3 normal, vec3 to_eye, vec3 to_light)
{
    float highlight = pow(max(dot(normal, normalize(to_eye + to_light)), 1e-4), gloss);
    return base + mix(vec3(1), base * 6, metallic) * (shine * highlight);
}

vec3 lamplight(Lamp lamp, vec3 base, vec3 normal, vec3 to_eye)
{
    vec3 to_lamp = lamp.position - world_position;
    float squared = max(dot(to_lamp, to_lamp), 1e-8);
    to_lamp *= inversesqrt(squared);
    float reach = max(1 - squared * lamp.inverse_range_squared, 0);
    float cone = clamp(lamp.cone_offset - dot(to_lamp, lamp.cone_axis), 0, 1);
    float fall = reach * reach / (1 + 4 * squared * lamp.inverse_range_squared);
    return reflected(base, normal, to_eye, to_lamp) * lamp.color *
           (fall * cone * cone * max(dot(normal, to_lamp), 0));
}

// Leaves colours alone up to a knee, and bends brighter ones so that they keep their hue.
vec3 soften(vec3 color)
{
    const float KNEE = 0.85;
    float peak = max(color.r, max(color.g, color.b));
    float over = max(peak - KNEE, 0);
    float bent = min(peak, KNEE) + over * (1 - KNEE) / (over + 1 - KNEE);
    return mix(color * (bent / max(peak, 1e-6)), vec3(bent), over * over / (over * over + 12));
}

vec3 lit(vec3 base, vec3 to_eye, float depth)
{
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 color = base * mix(ambient_below, ambient_above, normal.y * 0.5 + 0.5);
    float facing = dot(normal, to_sun);
    if (facing > 0) {
        float light = depth < shadow_end ? facing * sunlight(normal, facing, depth) : facing;
        color += reflected(base, normal, to_eye, to_sun) * sun_color * light;
    }
    for (int i = 0; i < lamp_count; i++)
        color += lamplight(lamps[i], base, normal, to_eye);
    return soften(color + emissive);
}

void main()
{
    vec4 base = albedo;
#ifdef TEXTURED
    base *= texture(image, tiled_uv);
#endif
#ifdef CUTOUT
    if (base.a < cutoff)
        discard;
#endif
    vec3 ray = world_position - eye;
    float range = max(length(ray), 1e-6);
    vec3 direction = ray / range;
    vec3 color = unlit ? base.rgb : lit(base.rgb, -direction, dot(ray, forward));
    if (haze_rate > 0) {
        float thickness = range * haze_rate;
        color = mix(horizon_toward(direction), color, exp2(-thickness * sqrt(thickness)));
    }
    float alpha = blended ? base.a : 1;
    result = vec4(to_srgb(clamp(color, 0, 1)) * alpha, alpha);
}
