#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(location = 0) out vec3 uv_alpha;

void main()
{
    Instance self = instances[slot];
    gl_Position = to_clip * vec4(place(self), 1);
    uv_alpha = HAS(CUTOUT) ? vec3(uv * vec2(self.tiling_u, self.tiling_v),
                                  color.a * unpackUnorm2x16(self.blue_alpha).y)
                           : vec3(0);
}
