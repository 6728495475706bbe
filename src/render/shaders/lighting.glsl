// What lights one view. It mirrors tn_lighting in uniforms.h. Colours are linear.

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
    float shadow_split;
    vec3 to_sun;
    float near_texel;
    vec3 sun_color;
    float far_texel;
    vec3 zenith, horizon, ground;
    vec3 ambient_above, ambient_below;
    mat4 to_shadow[2];
    Lamp lamps[16];
};

vec3 to_srgb(vec3 linear)
{
    return mix(1.055 * pow(linear, vec3(1 / 2.4)) - 0.055, linear * 12.92,
               lessThan(linear, vec3(0.0031308)));
}

// The horizon's colour, brighter towards the sun. Haze has it too, so far hills meet the sky.
vec3 horizon_toward(vec3 direction)
{
    float sunward = max(dot(direction, to_sun), 0);
    sunward *= sunward;
    return horizon + sun_color * (0.18 * sunward * sunward);
}
