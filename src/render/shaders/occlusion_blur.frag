#version 450
#extension GL_GOOGLE_include_directive : require
// The mean of what occlusion.frag found in 5 by 5 pixels, as far as they lie on one surface. It
// gives the share of the sky's light that gets there, and hands the depth on.
#include "lighting.glsl"

layout(set = 2, binding = 0) uniform sampler2D found;

layout(location = 0) out vec2 result;

vec2 found_at(ivec2 way)
{
    return texelFetch(found, within_view(ivec2(gl_FragCoord.xy) + way), 0).rg;
}

// The gentler of the slopes on either side, since the other may be an edge.
float slope_along(ivec2 way, float depth)
{
    float ahead = found_at(way).y - depth, behind = depth - found_at(-way).y;
    return clamp(0, min(ahead, behind), max(ahead, behind));
}

void main()
{
    float depth = found_at(ivec2(0)).y;
    vec2 slope = vec2(slope_along(ivec2(1, 0), depth), slope_along(ivec2(0, 1), depth));
    float leeway = leeway_at(depth, slope);
    vec2 sum = vec2(0);
    for (int i = 0; i < 25; i++) {
        ivec2 way = ivec2(i % 5, i / 5) - 2;
        vec2 there = found_at(way);
        if (there.x >= 0)
            sum += vec2(there.x, 1) * likeness(there.y, depth + dot(slope, vec2(way)), leeway);
    }
    // A few pixels alone would be noise, so what is that small counts as more open.
    result = vec2(pow(clamp(1 - sum.x / max(sum.y, 5), 1e-3, 1), 3 * sky_occlusion), depth);
}
