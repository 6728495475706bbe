#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec4 albedo;
layout(location = 3) out vec2 tiled_uv;

void main()
{
    Instance self = instances[slot];
    world_position = vec4(position, 1) * mat3x4(self.rows[0], self.rows[1], self.rows[2]);
    gl_Position = to_clip * vec4(world_position, 1);

    // Cofactors turn normals rightly under any scale, but reverse them under a mirror.
    vec3 x = self.rows[0].xyz, y = self.rows[1].xyz, z = self.rows[2].xyz;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    world_normal = normalize(normal * cofactors) * (dot(x, cofactors[0]) < 0 ? -1 : 1);

    albedo = color * vec4(unpackUnorm2x16(self.color.x), unpackUnorm2x16(self.color.y));
    tiled_uv = uv * self.tiling;
}
