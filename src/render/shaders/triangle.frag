#version 450
// The texture, the tint and the result all have premultiplied alpha.

layout(set = 2, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;

layout(location = 0) out vec4 result;

void main()
{
    result = textureLod(picture, uv, 0) * color;
}
