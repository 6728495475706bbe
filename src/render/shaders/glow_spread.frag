#version 450
// Adds up three blurred sizes of what glow_gather.frag kept.

layout(set = 2, binding = 0) uniform sampler2D gathered;

layout(set = 3, binding = 0) uniform Glow {
    float strength;
};

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 result;

void main()
{
    vec2 uv = clip * vec2(0.5, -0.5) + 0.5, texel = 1 / vec2(textureSize(gathered, 0));
    vec3 sum = vec3(0);
    for (int level = 1; level <= 3; level++) {
        // Four taps half a texel out hide the squares of a small level.
        vec2 step = texel * (1 << level) / 2;
        for (int i = 0; i < 4; i++)
            sum += textureLod(gathered, uv + step * (vec2(i & 1, i >> 1) * 2 - 1), level).rgb;
    }
    vec3 glow = min(sum / 12 * strength * 0.5, 1);
    result = vec4(glow, min(glow.r, min(glow.g, glow.b)));
}
