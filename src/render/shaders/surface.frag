#version 450
#extension GL_GOOGLE_include_directive : require
#include "shade.glsl"

// These mirror tn_map_placement and tn_finish in uniforms.h.
struct Placement {
    vec4 axes;
    vec2 origin;
    bool second_uv;
};

layout(set = 3, binding = 1) uniform Finish {
    vec3 emissive;
    float cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    Placement placements[4];
};

layout(set = 2, binding = 3) uniform sampler2D image;
layout(set = 2, binding = 4) uniform sampler2D normal_map;
layout(set = 2, binding = 5) uniform sampler2D metal_rough_map;
layout(set = 2, binding = 6) uniform sampler2D occlusion_map;
layout(set = 2, binding = 7) uniform sampler2D emissive_map;

layout(location = 2) in vec4 albedo;
layout(location = 3) in vec4 both_uv;

layout(location = 0) out vec4 result;

vec2 uv_of(int map)
{
    vec2 uv = placements[map].second_uv ? both_uv.zw : both_uv.xy;
    return placements[map].axes.xy * uv.x + placements[map].axes.zw * uv.y + placements[map].origin;
}

// Takes the tangents from how the coordinates change between pixels, so that meshes need none, and
// they hold under any mirror or pose.
vec3 bumped(vec3 normal)
{
    vec2 uv = uv_of(0);
    vec3 bump = (texture(normal_map, uv).xyz * 2 - 1) * vec3(normal_scale, normal_scale, 1);
    vec3 across = dFdx(world_position), down = dFdy(world_position);
    vec2 uv_across = dFdx(uv), uv_down = dFdy(uv);
    float turn = sign(uv_across.x * uv_down.y - uv_across.y * uv_down.x);
    vec3 along_u = (across * uv_down.y - down * uv_across.y) * turn;
    vec3 along_v = (down * uv_across.x - across * uv_down.x) * turn;
    along_u -= normal * dot(normal, along_u);
    vec3 tangent = along_u * inversesqrt(max(dot(along_u, along_u), 1e-36));
    vec3 upward = cross(normal, tangent);
    upward *= dot(upward, along_v) > 0 ? -1 : 1;
    return normalize(tangent * bump.x + upward * bump.y + normal * max(bump.z, 1e-3));
}

void main()
{
    vec4 base = albedo;
    if (HAS(TEXTURE)) {
        vec4 texel = texture(image, both_uv.xy);
        base *= vec4(decoded(texel.rgb), texel.a);
    }
    vec3 face = unit(world_normal);
    Surface surface = Surface(base.rgb, HAS(EMISSION) ? emissive : vec3(0), face, face, metallic,
                              roughness, open_sky());
    if (HAS(NORMAL_MAP))
        surface.normal = bumped(face);
    if (HAS(BACK_FACES) && !gl_FrontFacing) {
        surface.normal = -surface.normal;
        surface.face = -face;
    }
    if (HAS(METAL_ROUGH_MAP)) {
        vec4 texel = texture(metal_rough_map, uv_of(1));
        surface.metallic *= texel.b;
        surface.roughness *= texel.g;
    }
    if (HAS(OCCLUSION_MAP))
        surface.occlusion *= mix(1, texture(occlusion_map, uv_of(2)).r, occlusion_strength);
    if (HAS(EMISSIVE_MAP))
        surface.emissive *= decoded(texture(emissive_map, uv_of(3)).rgb);
    if (HAS(CUTOUT) && base.a < cutoff)
        discard;
    float alpha = HAS(BLENDING) ? base.a : 1;
    result = vec4(shade(surface) * alpha, alpha);
}
