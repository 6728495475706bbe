// What lights one view. It mirrors tn_lighting in uniforms.h. Colours are linear.
//
// A software driver skips a branch that none of eight pixels takes, but checks the bounds of each
// uniform that is first read inside one. So what a much-used branch needs is copied before it.
#include "fused.glsl"

const float PI = 3.14159265;

struct Lamp {
    vec3 position;
    float inverse_range_squared;
    vec3 color;
    float cone_offset;
    vec3 cone_axis;
};

layout(set = 3, binding = 0) uniform Lighting {
    vec3 eye;
    float haze_rate;
    vec3 forward;
    int lamp_count;
    vec3 right;
    float shadow_end;
    vec3 up;
    float haze_start;
    vec3 to_sun;
    float reflection;
    vec3 sun_color;
    float panorama_levels;
    vec3 zenith, horizon, ground, haze_color;
    vec3 ambient_above, ambient_below, ambient_east, ambient_south;
    mat3 to_light;
    vec4 cascades[4];
    vec4 cascade_ends;
    vec2 shadow_texel;
    float shadow_light, clear_squared;
    ivec2 first_pixel, last_pixel;
    vec2 depth_over, depth_under, pixel_size;
    float sky_occlusion;
    Lamp lamps[16];
};

ivec2 within_view(ivec2 pixel)
{
    return clamp(pixel, first_pixel, last_pixel);
}

float pixel_size_at(float depth)
{
    return fma(depth, pixel_size.x, pixel_size.y);
}

// How far off a surface a pixel nearby may lie, and still be taken for a part of it.
float leeway_at(float depth, vec2 slope)
{
    float size = pixel_size_at(depth);
    return 10 * size + min(abs(slope.x) + abs(slope.y), 20 * size);
}

float likeness(float depth, float expected, float leeway)
{
    return clamp(2 - 2 * abs(depth - expected) / leeway, 0, 1);
}

// A polynomial in the root is within a fifth of a step of the power, at a fraction of its cost.
vec3 to_srgb(vec3 linear)
{
    vec3 r = sqrt(linear);
    vec3 low = fma(r, vec3(1.4829101), vec3(-0.0383228));
    vec3 middle = fma(r, vec3(1.5584088), vec3(-1.2015282));
    vec3 high = fma(r, vec3(0.3370288), vec3(-1.1383977));
    vec3 curve = fma(fma(high, linear, middle), linear, low);
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

// Leaves colours alone up to a knee, and bends brighter ones so that they keep their hue. The
// brightest turn white.
vec3 tone_mapped(vec3 color)
{
    const float KNEE = 0.85;
    float peak = max(color.r, max(color.g, color.b));
    if (peak > KNEE) {
        float over = peak - KNEE, bent = KNEE + over * (1 - KNEE) / (over + 1 - KNEE);
        color = lerp(color * (bent / peak), vec3(bent), over * over / (over * over + 12));
    }
    return color;
}

// How much of the sun's colour the air adds towards it. Haze has that as the horizon does, so far
// hills meet the sky.
float glare(float sunward)
{
    sunward = max(sunward, 0);
    sunward *= sunward;
    return 0.18 * sunward * sunward;
}

// Mixing the roots, about as the eye sees them, keeps a pale horizon from greying the blue.
vec3 gradient_toward(vec3 direction)
{
    float fade = 1 - abs(direction.y);
    fade *= fade;
    vec3 pole = mix(sqrt(ground), sqrt(zenith), bvec3(direction.y > 0));
    vec3 rim = sqrt(scaled_onto(sun_color, glare(dot3(direction, to_sun)), horizon));
    vec3 root = lerp(pole, rim, fade * fade);
    return root * root;
}

// The middle of a panorama lies along -Z.
vec2 panorama_uv(vec3 direction)
{
    return vec2(atan(direction.x, 1e-12 - direction.z) / (2 * PI) + 0.5,
                acos(clamp(direction.y, -1, 1)) / PI);
}

// The colour of the haze along a ray from the eye, and the share of the view that it leaves clear.
vec4 haze_along(vec3 ray)
{
    vec4 haze = vec4(haze_color, 1);
    vec3 sun = sun_color, sunward = to_sun;
    float rate = haze_rate, start = haze_start, squared = max(dot3(ray, ray), 1e-12);
    if (squared > clear_squared) {
        float range = sqrt(squared), thickness = max(range - start, 0) * rate;
        haze = vec4(scaled_onto(sun, glare(dot3(ray, sunward) / range), haze.rgb),
                    exp2(-thickness * sqrt(thickness)));
    }
    return haze;
}
