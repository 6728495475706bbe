#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(location = 0) out vec3 uv_alpha;

void main()
{
    Instance self = instances[slot];
    Look look = looks[slot];
    gl_Position = to_clip * vec4(place(self), 1);
    uv_alpha = HAS(CUTOUT) ? vec3(uv * look.tiling, color.a * unpackUnorm2x16(look.blue_alpha).y)
                           : vec3(0);
}
