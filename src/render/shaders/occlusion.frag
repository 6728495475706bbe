#version 450
#extension GL_GOOGLE_include_directive : require
// How much of the sky the horizons round a pixel hide, and its depth in metres.
//
// Each of a square of 5 by 5 pixels looks in other directions. occlusion_blur.frag takes the
// mean of such a square, which leaves no trace of the pattern.
#include "lighting.glsl"

layout(set = 2, binding = 0) uniform sampler2D solid_depth;

layout(location = 0) out vec2 result;

const float REACH = 1;     // Metres.
const float WIDEST = 0.15; // Of the view's height, to which the reach shrinks near the eye.
const float LEVEL = 0.12;  // The sine of a horizon so low that it may be only the next facet.
const int DIRECTIONS = 6, STEPS = 4;

float stored_at(ivec2 pixel)
{
    return texelFetch(solid_depth, within_view(pixel), 0).r;
}

// From the eye: right, down and forward.
vec3 point_at(ivec2 pixel, float stored)
{
    float depth =
        fma(stored, depth_over.x, depth_over.y) / fma(stored, depth_under.x, depth_under.y);
    return vec3((vec2(pixel) - vec2(first_pixel + last_pixel) / 2) * pixel_size_at(depth), depth);
}

// How far a neighbour is from being on one plane with the pixel and the one beyond.
float bend(ivec2 pixel, float stored, ivec2 way)
{
    bool is_inside = within_view(pixel + way) == pixel + way;
    return is_inside ? abs(2 * stored_at(pixel + way) - stored_at(pixel + 2 * way) - stored) : 2;
}

// Along the surface, taken from the side that has no edge. Zero if both have one.
vec3 tangent(ivec2 pixel, float stored, ivec2 way)
{
    float ahead = bend(pixel, stored, way), behind = bend(pixel, stored, -way);
    int side = ahead < behind ? 1 : -1;
    float beside = stored_at(pixel + way * side);
    vec3 point = point_at(pixel, stored), along = point_at(pixel + way * side, beside) - point;
    bool is_edge = min(ahead, behind) > abs(beside - stored) / 2 &&
                   abs(along.z) > 4 * pixel_size_at(point.z);
    return is_edge ? vec3(0) : along * side;
}

// The height of the horizon along a line of pixels, from 0 to 1, and the share of the line that can
// be seen. `plane` takes a direction to its height.
vec2 horizon_along(ivec2 pixel, vec2 line, float stagger, vec3 point, vec4 plane, float reach)
{
    float highest = 0, seen = 0;
    vec2 least = normalize(line);
    for (int i = 0; i < STEPS; i++) {
        float share = (i + stagger) / STEPS;
        ivec2 there = within_view(pixel + ivec2(round(least + line * share * share)));
        vec3 way = point_at(there, stored_at(there)) - point;
        float squared = max(dot3(way, way), 1e-12);
        float rise = fma(dot3(way, plane.xyz), inversesqrt(squared), plane.w);
        float nearness = max(1 - squared / (reach * reach), 0);
        highest = max(highest, rise * nearness * nearness);
        seen += clamp(2 + 1.5 * way.z / reach, 0.01, 1); // What is far in front only hides.
    }
    return vec2(highest, seen / STEPS);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float stored = stored_at(pixel);
    vec3 point = point_at(pixel, stored);
    float size = pixel_size_at(point.z);
    float pixels = min(REACH / size, WIDEST * (last_pixel.y - first_pixel.y + 1));
    result = vec2(0, point.z);
    // A very long orthographic view stores depth so coarsely that what is flat seems rough.
    float level = LEVEL + abs(depth_over.x) * 2.4e-7 / size;
    if (stored == 0 || pixels < 2 || level >= 1)
        return;
    vec3 normal = cross(tangent(pixel, stored, ivec2(0, 1)), tangent(pixel, stored, ivec2(1, 0)));
    if (normal == vec3(0)) {
        result.x = -1; // It is too thin to tell.
        return;
    }
    vec4 plane = vec4(unit(normal), -level) / (1 - level);

    // Every row and column of the square has its turns spread evenly too.
    ivec2 cell = pixel - first_pixel;
    int turn = (cell.x + 2 * cell.y) % 5 * 5 + (2 * cell.x + cell.y) % 5;
    vec2 sum = vec2(0);
    for (int i = 0; i < DIRECTIONS; i++) {
        float line = i * 25 + turn, angle = line * 2 * PI / (25 * DIRECTIONS);
        vec2 horizon = horizon_along(pixel, vec2(cos(angle), sin(angle)) * pixels,
                                     fract(line * 0.618034), point, plane, pixels * size);
        sum += vec2(horizon.x * horizon.y, horizon.y);
    }
    // It fades where its reach is too few pixels to be steady.
    result.x = sum.x / sum.y * smoothstep(2, 8, pixels);
}
