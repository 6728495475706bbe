#version 450
// One triangle that covers the viewport at depth 0, which is the far end: depth is reversed.

layout(location = 0) out vec2 clip;

void main()
{
    clip = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1;
    gl_Position = vec4(clip, 0, 1);
}
