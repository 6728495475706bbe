// The inputs of both vertex shaders that draw models. Instance mirrors tn_instance in uniforms.h.
#include "variant.glsl"

struct Instance {
    vec3 x;
    uint red_green;
    vec3 y;
    uint blue_alpha;
    vec3 z;
    float tiling_u;
    vec3 origin;
    float tiling_v;
};

layout(std430, set = 0, binding = 0) readonly buffer Instances {
    Instance instances[];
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
    return self.x * position.x + self.y * position.y + self.z * position.z + self.origin;
}
