#version 450

layout(set = 1, binding = 0) uniform Placement {
    vec2 scale; // From pixels to clip space.
};

layout(location = 0) in vec4 position_uv;
layout(location = 1) in vec4 tint;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main()
{
    gl_Position = vec4(position_uv.xy * scale + vec2(-1, 1), 0, 1);
    uv = position_uv.zw;
    color = vec4(tint.rgb * tint.a, tint.a);
}
