#version 450
// Only depth is written.

layout(location = 0) in vec2 tiled_uv;

#ifdef CUTOUT
layout(set = 2, binding = 0) uniform sampler2D image;

layout(set = 3, binding = 0) uniform Finish {
    vec3 emissive;
    float cutoff;
};
#endif

void main()
{
#ifdef CUTOUT
    if (texture(image, tiled_uv).a < cutoff)
        discard;
#endif
}
