#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec4 albedo;
layout(location = 3) out vec4 both_uv;

void main()
{
    Instance self = instances[slot];
    Look look = looks[slot];
    world_position = place(self);
    gl_Position = to_clip * vec4(world_position, 1);

    // Cofactors turn normals rightly under any scale, but reverse them under a mirror.
    mat3 cofactors = mat3(cross(self.y, self.z), cross(self.z, self.x), cross(self.x, self.y));
    world_normal = normalize(cofactors * normal) * (dot(self.x, cofactors[0]) < 0 ? -1 : 1);

    albedo = color * vec4(unpackUnorm2x16(look.red_green), unpackUnorm2x16(look.blue_alpha));
    both_uv = vec4(uv * look.tiling, uv2);
}
