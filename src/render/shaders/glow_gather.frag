#version 450
// Keeps what is nearly as bright as the display can show.

layout(set = 2, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 result;

void main()
{
    vec2 uv = clip * vec2(0.5, -0.5) + 0.5, step = vec2(dFdx(uv.x), dFdy(uv.y)) / 4;
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
        vec3 color = textureLod(picture, uv + step * (vec2(i & 1, i >> 1) * 2 - 1), 0).rgb;
        float brightness = (max(color.r, max(color.g, color.b)) * 2 + color.g) / 3;
        sum += color * smoothstep(0.85, 1, brightness);
    }
    result = vec4(sum / 4, 1);
}
