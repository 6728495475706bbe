// What lights one view. It mirrors tn_lighting in uniforms.h. Colours are linear.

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
    float shadow_light;
    Lamp lamps[16];
};

// A polynomial in the root is within a fifth of a step of the power, at a fraction of its cost.
vec3 to_srgb(vec3 linear)
{
    vec3 r = sqrt(linear);
    vec3 curve = -0.0383228 + r * (1.4829101 + r * (-1.2015282 + r * (1.5584088 + r * (-1.1383977 + r * 0.3370288))));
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
        color = mix(color * (bent / peak), vec3(bent), over * over / (over * over + 12));
    }
    return color;
}

// What the air adds towards the sun. Haze has it as the horizon does, so far hills meet the sky.
vec3 glare_toward(vec3 direction)
{
    float sunward = max(dot(direction, to_sun), 0);
    sunward *= sunward;
    return sun_color * (0.18 * sunward * sunward);
}

vec3 horizon_toward(vec3 direction)
{
    return horizon + glare_toward(direction);
}

// Mixing the roots, about as the eye sees them, keeps a pale horizon from greying the blue.
vec3 gradient_toward(vec3 direction)
{
    float fade = 1 - abs(direction.y);
    fade *= fade;
    vec3 root =
        mix(sqrt(direction.y > 0 ? zenith : ground), sqrt(horizon_toward(direction)), fade * fade);
    return root * root;
}

// The middle of a panorama lies along -Z.
vec2 panorama_uv(vec3 direction)
{
    return vec2(atan(direction.x, 1e-12 - direction.z) / (2 * PI) + 0.5,
                acos(clamp(direction.y, -1, 1)) / PI);
}

vec3 hazed(vec3 color, vec3 direction, float range)
{
    float thickness = max(range - haze_start, 0) * haze_rate;
    return haze_rate > 0 ? mix(haze_color + glare_toward(direction), color,
                               exp2(-thickness * sqrt(thickness)))
                         : color;
}
