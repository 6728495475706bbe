// Billboards that are drawn among sprites.
#include "components/flat/plane.h"

// From the square of -1 to 1, with y down, to the world.
static tn_affine pose_of(const tn_billboard *billboard)
{
    tn_vec3 streak = {billboard->streak.x, billboard->streak.y, 0};
    float length = tn_vec3_length(streak), half = billboard->size / 2;
    float angle = tn_radians(billboard->angle);
    tn_vec3 up = length > 1e-6f ? tn_vec3_scale(streak, 1 / length)
                                : (tn_vec3){-sinf(angle), cosf(angle), 0};
    return (tn_affine){{up.y * half, -up.x * half, 0},
                       tn_vec3_scale(up, -half - length / 2),
                       {0, 0, 1},
                       tn_vec3_sub(billboard->position, tn_vec3_scale(streak, 0.5f))};
}

// Draws each at `share` of its alpha.
static void draw_with(tn_world *world, const tn_billboard_style *style,
                      const tn_billboard *billboards, int count, tn_blend blend, float share)
{
    tn_graphics *graphics = tn_services_get(tn_world_setup(world)->services, tn_graphics);
    tn_texture texture =
        TN_IS_NULL(style->texture) ? TN_NO_TEXTURE : tn_texture_of(graphics, style->texture);
    tn_size size = tn_texture_size(graphics, texture);
    tn_sprite_batch *batch = tn_batch_begin(
        graphics, &(tn_batch_def){.blend = blend, .sampler = TN_SAMPLER_LINEAR_CLAMP});
    for (const tn_billboard *billboard = billboards; billboard < billboards + count; billboard++) {
        tn_affine_2d to_pixels;
        tn_color color = billboard->color;
        color.a = tn_clamp(color.a, 0, 1) * share;
        if (!tn_plane_project(world, pose_of(billboard), &to_pixels))
            continue;
        if (TN_IS_NULL(texture))
            tn_batch_draw_shape(batch, style->shape, to_pixels, color);
        else
            tn_batch_draw_under(
                batch,
                &(tn_sprite){.texture = texture,
                             .position = {-1, -1},
                             .tint = color,
                             .scale = {2 / (float)size.width, 2 / (float)size.height}},
                to_pixels);
    }
    tn_batch_end(batch);
}

void tn_plane_draw_billboards(tn_world *world, const tn_billboard_style *style,
                              const tn_billboard *billboards, int count)
{
    if (count > 0 && style->glow < 1)
        draw_with(world, style, billboards, count, TN_BLEND_ALPHA, 1 - style->glow);
    if (count > 0 && style->glow > 0)
        draw_with(world, style, billboards, count, TN_BLEND_ADDITIVE, style->glow);
}
