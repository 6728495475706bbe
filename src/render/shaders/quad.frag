#version 450
// Textures, tints and the result all have premultiplied alpha.

layout(set = 2, binding = 0) uniform sampler2D texture0;
layout(set = 2, binding = 1) uniform sampler2D texture1;
layout(set = 2, binding = 2) uniform sampler2D texture2;
layout(set = 2, binding = 3) uniform sampler2D texture3;
layout(set = 2, binding = 4) uniform sampler2D texture4;
layout(set = 2, binding = 5) uniform sampler2D texture5;
layout(set = 2, binding = 6) uniform sampler2D texture6;
layout(set = 2, binding = 7) uniform sampler2D texture7;

layout(location = 0) in vec4 uv_within;
layout(location = 1) flat in vec4 color;
layout(location = 2) flat in uvec2 choice;

layout(location = 0) out vec4 result;

const uint ELLIPSE = 2, PLAIN = 8;

// Indexing an array of samplers by a value that varies within a draw needs an optional feature.
// Choosing in two steps lets a software driver skip most of the tests.
vec4 sample_chosen(vec2 uv)
{
    uint i = choice.x;
    if (i < 2)
        return i == 0 ? textureLod(texture0, uv, 0) : textureLod(texture1, uv, 0);
    else if (i < 4)
        return i == 2 ? textureLod(texture2, uv, 0) : textureLod(texture3, uv, 0);
    else if (i < 6)
        return i == 4 ? textureLod(texture4, uv, 0) : textureLod(texture5, uv, 0);
    else
        return i == 6 ? textureLod(texture6, uv, 0) : textureLod(texture7, uv, 0);
}

void main()
{
    result = color;
    if (choice.x != PLAIN)
        result *= sample_chosen(uv_within.xy);
    if (choice.y == ELLIPSE) {
        float radius = length(uv_within.zw);
        float pixel = length(vec2(dFdx(radius), dFdy(radius)));
        float coverage = clamp((1 - radius) / max(pixel, 1e-6) + 0.5, 0, 1);
        if (coverage == 0)
            discard;
        result *= coverage;
    }
}
