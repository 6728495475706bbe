#version 450
// Copies what is already drawn into the multisampled picture.

layout(set = 2, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 result;

void main()
{
    result = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
}
