#version 450
#extension GL_GOOGLE_include_directive : require
#include "lighting.glsl"

layout(set = 2, binding = 0) uniform sampler2D image;

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 corner;
layout(location = 2) flat in vec4 tint;
layout(location = 3) flat in vec4 style;

layout(location = 0) out vec4 result;

// They mirror tn_billboard_shape, and the forms in effects.h.
const float SOFT = 0, DISC = 1, HEXAGON = 3, TEXTURED = 4, LINE = 5;

float coverage(float form)
{
    vec2 at = abs(corner.xy);
    float radius = length(at);
    float outward = form == DISC ? radius
                    : form == HEXAGON ? max(at.x * 0.57735 + at.y, at.x * 1.1547) : max(at.x, at.y);
    float edge = clamp((1 - outward) / max(fwidth(outward), 1e-6) + 0.5, 0, 1);
    return form == LINE ? clamp(style.w + 0.5 - at.x / corner.z, 0, 1)
           : form == SOFT ? 1 - smoothstep(0, 1, radius) : form == TEXTURED ? 1 : edge;
}

// The root stands in for sRGB's curve where light is only scaled, which needs no more.
void main()
{
    float form = round(style.x), glow = style.y;
    vec4 color = vec4(tint.rgb, 1) * (tint.a * coverage(form));
    if (form == TEXTURED)
        color *= textureLod(image, vec2(0.5, -0.5) * corner.xy + 0.5, 0);
    vec3 light = min((ambient_above + ambient_below) / 2 + sun_color * 0.6, 1);
    color.rgb *= mix(vec3(1), sqrt(light), bvec3(style.z > 0));
    vec4 haze = haze_along(world_position - eye);
    if (form != LINE && haze.a < 1)
        color.rgb = sqrt(lerp(haze.rgb * (color.a * color.a * (1 - glow)), color.rgb * color.rgb, haze.a));
    result = vec4(color.rgb, color.a * (1 - glow));
}
