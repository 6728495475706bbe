#version 450
// Only depth is written.

#ifdef CUTOUT
layout(location = 0) in vec3 uv_alpha;

layout(set = 2, binding = 0) uniform sampler2D image;

layout(set = 3, binding = 0) uniform Finish {
    vec3 emissive;
    float cutoff;
};
#endif

void main()
{
#ifdef CUTOUT
    if (texture(image, uv_alpha.xy).a * uv_alpha.z < cutoff)
        discard;
#endif
}
