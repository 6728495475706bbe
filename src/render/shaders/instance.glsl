// The inputs of both vertex shaders that draw models. The structs mirror those in uniforms.h.
#include "variant.glsl"

struct Instance {
    vec3 x;
    float origin_x;
    vec3 y;
    float origin_y;
    vec3 z;
    float origin_z;
};

struct Look {
    uint red_green, blue_alpha;
    vec2 tiling;
};

layout(std430, set = 0, binding = 0) readonly buffer Instances {
    Instance instances[];
};

layout(std430, set = 0, binding = 1) readonly buffer Looks {
    Look looks[];
};

layout(set = 1, binding = 0) uniform Projection {
    mat4 to_clip;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in uint slot;
layout(location = 5) in vec2 uv2;

vec3 place(Instance self)
{
    vec3 origin = vec3(self.origin_x, self.origin_y, self.origin_z);
    return self.x * position.x + self.y * position.y + self.z * position.z + origin;
}
