#version 450
// Expands one tn_quad into a strip of four corners.

layout(set = 1, binding = 0) uniform Placement {
    vec4 axes; // With `origin`, from the quads' coordinates to clip space.
    vec2 origin;
    uint plain; // A bit for each slot that holds no texture.
};

layout(location = 0) in vec4 corner_across;
layout(location = 1) in vec2 down;
layout(location = 2) in vec4 uv_range;
layout(location = 3) in vec4 tint;
layout(location = 4) in uvec2 texture_form;

layout(location = 0) out vec4 uv_within;
layout(location = 1) flat out vec4 color;
layout(location = 2) flat out uvec2 choice;

const uint TRIANGLE = 1, PLAIN = 8;

void main()
{
    int corner = texture_form.y == TRIANGLE ? min(gl_VertexIndex, 2) : gl_VertexIndex;
    vec2 within = vec2(corner & 1, corner >> 1);
    vec2 at = corner_across.xy + corner_across.zw * within.x + down * within.y;
    gl_Position = vec4(axes.xy * at.x + axes.zw * at.y + origin, 0, 1);
    uv_within = vec4(mix(uv_range.xy, uv_range.zw, within), within * 2 - 1);
    color = vec4(tint.rgb * tint.a, tint.a);
    uint slot = min(texture_form.x, PLAIN - 1);
    choice = uvec2((plain >> slot & 1) != 0 ? PLAIN : slot, texture_form.y);
}
