// The inputs of both vertex shaders that draw models. Instance mirrors tn_instance in uniforms.h.

struct Instance {
    vec4 rows[3];
    uvec2 color;
    vec2 tiling;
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
