// From a point on a surface to its pixel: glTF's metal-roughness model under the sun, the lamps
// and the sky. A light of strength 1 that falls straight on white gives 1.
#include "lighting.glsl"
#include "variant.glsl"

layout(set = 2, binding = 0) uniform sampler2DShadow shadow_map;
layout(set = 2, binding = 1) uniform sampler2D panorama;
layout(set = 2, binding = 2) uniform sampler2D openness; // From occlusion_blur.frag.

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;

struct Surface {
    vec3 color, emissive;
    vec3 normal;
    vec3 face; // The normal of the mesh itself.
    float metallic, roughness, occlusion;
};

// Four filtered taps, placed and weighted so that they add up to a tent three texels wide.
float soft_shadow(vec2 texels, float depth)
{
    vec2 within = fract(texels + 0.5), base = floor(texels + 0.5) - 0.5;
    vec2 low_weight = 3 - 2 * within, high_weight = 1 + 2 * within;
    vec2 low = (base + (2 - within) / low_weight - 1) * shadow_texel;
    vec2 high = (base + within / high_weight + 1) * shadow_texel;
    return (low_weight.x * low_weight.y * textureLod(shadow_map, vec3(low, depth), 0) +
            high_weight.x * low_weight.y * textureLod(shadow_map, vec3(high.x, low.y, depth), 0) +
            low_weight.x * high_weight.y * textureLod(shadow_map, vec3(low.x, high.y, depth), 0) +
            high_weight.x * high_weight.y * textureLod(shadow_map, vec3(high, depth), 0)) / 16;
}

// `facing` is how squarely the surface faces the sun.
float sunlight(vec3 face, float facing, float depth)
{
    vec4 cascade = mix(cascades[1], cascades[0], bvec4(depth < cascade_ends.x));
    if (HAS(FOUR_CASCADES)) {
        vec4 far = mix(cascades[3], cascades[2], bvec4(depth < cascade_ends.z));
        cascade = mix(far, cascade, bvec4(depth < cascade_ends.y));
    }
    mat3 turn = to_light;
    vec2 texel = shadow_texel;
    float light = 1, fade = fma(depth, 5 / shadow_end, -4), paleness = shadow_light;
    if (min(facing, shadow_end - depth) > 0) {
        // Looking a little off the surface keeps it from shadowing itself.
        float square = dot3(face, to_sun);
        vec3 lift = face * fma(sqrt(max(fma(-square, square, 1), 0)), 1.7, 0.5);
        vec3 at = turn * scaled_onto(world_position, cascade.w, lift) + cascade.xyz;
        light = HAS(SOFT_SHADOWS) ? soft_shadow(at.xy, at.z * texel.y)
                                  : textureLod(shadow_map, at * texel.xyy, 0);
        light = fma(max(light, fade), 1 - paleness, paleness);
    }
    return light;
}

vec3 head_on_reflectance(Surface surface)
{
    return mix(vec3(0.04), surface.color, surface.metallic);
}

// The share of a light that goes to the eye: Lambert, and GGX with Smith's shadowing.
vec3 scattered(Surface surface, vec3 to_eye, vec3 to_lamp, float facing)
{
    if (!HAS(SHINE))
        return surface.color * facing;
    vec3 halfway = to_eye + to_lamp;
    halfway *= inversesqrt(max(dot3(halfway, halfway), 1e-12));
    float alpha = surface.roughness * surface.roughness;
    float aligned = max(dot(surface.normal, halfway), 0);
    float seen = max(dot(surface.normal, to_eye), 1e-3);
    float peak = alpha / (1 + aligned * aligned * (alpha * alpha - 1));
    float visible = 0.5 / mix(2 * facing * seen, facing + seen, alpha);
    float grazing = 1 - max(dot(to_eye, halfway), 0), squared = grazing * grazing;
    vec3 fresnel = mix(head_on_reflectance(surface), vec3(1), squared * squared * grazing);
    return (surface.color * (1 - surface.metallic) * (1 - fresnel) +
            fresnel * (peak * peak * visible)) * facing;
}

void add_lamp(inout vec3 color, Lamp lamp, Surface surface, vec3 to_eye)
{
    vec3 to_lamp = lamp.position - world_position;
    float squared = max(dot3(to_lamp, to_lamp), 1e-8);
    float share = squared * lamp.inverse_range_squared;
    if (share < 1) {
        to_lamp *= inversesqrt(squared);
        float reach = (1 - share) * clamp(lamp.cone_offset - dot3(to_lamp, lamp.cone_axis), 0, 1);
        vec3 back = scattered(surface, to_eye, to_lamp, max(dot3(surface.normal, to_lamp), 0));
        color = scaled_onto(back * lamp.color, reach * reach / fma(share, 4, 1), color);
    }
}

// The share of the sky's light that gets here. Only pixels that lie on this surface count, so
// nothing spills over an edge, even within a pixel. It takes derivatives: call it before a discard.
float open_sky()
{
    const uint NEEDED = TN_WITH_AMBIENT_OCCLUSION | TN_WITH_LIGHT;
    if ((FEATURES & (NEEDED | TN_WITH_BLENDING)) != NEEDED)
        return 1;
    const ivec2 WAYS[] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    float depth = dot3(world_position - eye, forward);
    vec2 slope = vec2(dFdx(depth), dFdy(depth)), sum = vec2(1e-3);
    float leeway = leeway_at(depth, slope);
    for (int i = 0; i < WAYS.length(); i++) {
        vec2 there = texelFetch(openness, within_view(ivec2(gl_FragCoord.xy) + WAYS[i]), 0).rg;
        sum += vec2(there.x, 1) * likeness(there.y, depth + dot(slope, vec2(WAYS[i])), leeway);
    }
    return sum.x / sum.y;
}

vec3 ambient_toward(vec3 normal)
{
    vec3 light = lerp(ambient_below, ambient_above, fma(normal.y, 0.5, 0.5));
    return HAS(PANORAMA) ? max(light + ambient_east * normal.x + ambient_south * normal.z, 0) : light;
}

// The sky in a mirror, which blurs into the light from all round as the surface gets rough.
vec3 sky_reflected(vec3 direction, float roughness)
{
    vec3 sharp = HAS(PANORAMA) ? decoded(textureLod(panorama, panorama_uv(direction),
                                            panorama_levels + 2 * log2(roughness)).rgb)
                               : gradient_toward(direction);
    return mix(sharp * reflection, ambient_toward(direction), smoothstep(0.1, 0.9, roughness));
}

vec3 skylight(Surface surface, vec3 to_eye)
{
    vec3 diffuse = surface.color * ambient_toward(surface.normal);
    if (!HAS(SHINE))
        return diffuse;
    // Schlick's term, which roughness keeps from reaching 1.
    vec3 head_on = head_on_reflectance(surface);
    float grazing = 1 - max(dot(surface.normal, to_eye), 0), squared = grazing * grazing;
    float gloss = 1 - surface.roughness;
    vec3 fresnel = mix(head_on, max(head_on, gloss * gloss), squared * squared * grazing);
    return diffuse * (1 - surface.metallic) * (1 - fresnel) +
           fresnel * sky_reflected(reflect(-to_eye, surface.normal), surface.roughness);
}

// Each channel is bent by itself, which greys colours, so they are first made a little stronger.
vec3 filmic(vec3 color)
{
    color = max(mix(vec3(dot(color, vec3(1 / 3.0))), color, 1.12), 0);
    return color * 1.8 / (color + 0.85);
}

vec3 lit(Surface surface, vec3 ray)
{
    vec3 to_eye = -ray * inversesqrt(max(dot3(ray, ray), 1e-12));
    surface.roughness = max(surface.roughness, 0.07); // Smoother, and highlights fall between pixels.
    float facing = max(dot3(surface.normal, to_sun), 0);
    float light = sunlight(surface.face, facing, dot3(ray, forward));
    vec3 color = skylight(surface, to_eye) * surface.occlusion + surface.emissive;
    add_lamp(color, lamps[0], surface, to_eye); // Outside the loop, it is read with no checks.
    for (int i = 1; i < lamp_count; i++)
        add_lamp(color, lamps[i], surface, to_eye);
    color = scaled_onto(scattered(surface, to_eye, to_sun, facing) * sun_color, light, color);
    return HAS(FILMIC_TONE) ? filmic(color) : tone_mapped(color);
}

// In sRGB.
vec3 shade(Surface surface)
{
    vec3 ray = world_position - eye;
    vec4 haze = haze_along(ray);
    vec3 color = HAS(LIGHT) ? lit(surface, ray) : surface.color;
    return to_srgb(clamp(lerp(haze.rgb, color, haze.a), 0, 1));
}
