#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(location = 0) out vec2 tiled_uv;

void main()
{
    mat3x4 rows = mat3x4(instances[slot].rows[0], instances[slot].rows[1], instances[slot].rows[2]);
    gl_Position = to_clip * vec4(vec4(position, 1) * rows, 1);
    tiled_uv = uv * instances[slot].tiling;
}
