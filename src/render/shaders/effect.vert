#version 450

layout(set = 1, binding = 0) uniform Projection {
    mat4 to_clip;
};

layout(set = 1, binding = 1) uniform Facing {
    vec3 right;
    float half_width;
    vec3 up;
    float half_height;
};

// These mirror tn_effect in effects.h.
layout(location = 0) in vec4 position_size;
layout(location = 1) in vec4 streak_angle;
layout(location = 2) in vec4 color;
layout(location = 3) in uvec4 form_glow_lit;

const uint LINE = 5;

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 corner; // From -1 to 1. For a line: pixels from its middle, and w.
layout(location = 2) flat out vec4 tint;
layout(location = 3) flat out vec4 style; // Form, glow, lit, and half a line's width.

void billboard(vec2 at)
{
    vec3 streak = streak_angle.xyz;
    vec2 seen = vec2(dot(streak, right), dot(streak, up));
    vec2 top = dot(seen, seen) > 1e-12 ? normalize(seen)
                                       : vec2(-sin(streak_angle.w), cos(streak_angle.w));
    vec2 offset = (vec2(top.y, -top.x) * at.x + top * at.y) * position_size.w / 2;
    world_position = position_size.xyz + right * offset.x + up * offset.y - (at.y < 0 ? streak : vec3(0));
    gl_Position = to_clip * vec4(world_position, 1);
    corner = vec3(at, 1);
}

void line(vec2 at)
{
    // An end behind the near plane has no place in the picture, so the line is cut there.
    vec4 from = to_clip * vec4(position_size.xyz, 1), to = to_clip * vec4(streak_angle.xyz, 1);
    float start = from.w - from.z, end = to.w - to.z;
    vec4 cut = start * end < 0 ? mix(from, to, start / (start - end)) : from;
    from = start < 0 && end > 0 ? cut : from;
    to = end < 0 && start > 0 ? cut : to;

    vec2 half_size = vec2(half_width, half_height);
    vec2 along = (to.xy / to.w - from.xy / from.w) * half_size;
    along = dot(along, along) > 1e-12 ? normalize(along) : vec2(1, 0);
    float reach = position_size.w / 2 + 0.5;
    gl_Position = at.y < 0 ? from : to;
    gl_Position.xy += vec2(-along.y, along.x) * (at.x * reach) / half_size * gl_Position.w;
    // It comes a little nearer, so as to show on a surface that it lies in.
    gl_Position.z += to_clip[0].w == 0 && to_clip[1].w == 0 && to_clip[2].w == 0
                         ? 1e-6 : gl_Position.z * 0.005;
    world_position = position_size.xyz;
    corner = vec3(at.x * reach, 0, 1) * gl_Position.w;
}

void main()
{
    const vec2 CORNERS[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    if (form_glow_lit.x == LINE)
        line(CORNERS[gl_VertexIndex]);
    else
        billboard(CORNERS[gl_VertexIndex]);
    tint = color;
    style = vec4(form_glow_lit.x, form_glow_lit.y / 255.0, form_glow_lit.z, position_size.w / 2);
}
