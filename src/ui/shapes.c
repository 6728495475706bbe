#include "ui/batch.h"

// A larger corner is stretched from a mask of this size.
enum { MAX_CORNER_PIXELS = 256, SUBPIXELS = 4 };

static void fill(tn_sprite_batch *batch, tn_box box, tn_brush brush)
{
    tn_quad quad = {{box.x, box.y}, {box.width, 0}, {0, box.height}, .uv_to = {1, 1}};
    if (box.width > 0 && box.height > 0)
        tn_batch_add(batch, TN_NO_TEXTURE, quad, brush.color, brush.depth);
}

void tn_batch_draw_line(tn_sprite_batch *batch, tn_vec2 from, tn_vec2 to, tn_brush brush)
{
    tn_vec2 along = {to.x - from.x, to.y - from.y};
    float scale = (brush.thickness > 0 ? brush.thickness : 1) / hypotf(along.x, along.y);
    if (!batch || !isfinite(scale))
        return;
    tn_vec2 side = {-along.y * scale, along.x * scale};
    tn_quad quad = {{from.x - side.x / 2, from.y - side.y / 2}, along, side, .uv_to = {1, 1}};
    tn_batch_add(batch, TN_NO_TEXTURE, quad, brush.color, brush.depth);
}

void tn_batch_draw_triangle(tn_sprite_batch *batch, tn_vec2 a, tn_vec2 b, tn_vec2 c, tn_brush brush)
{
    if (batch && brush.thickness > 0) {
        tn_batch_draw_line(batch, a, b, brush);
        tn_batch_draw_line(batch, b, c, brush);
        tn_batch_draw_line(batch, c, a, brush);
    } else if (batch) {
        tn_quad quad = {
            a, {b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y}, .form = TN_QUAD_TRIANGLE};
        tn_batch_add(batch, TN_NO_TEXTURE, quad, brush.color, brush.depth);
    }
}

// How far a point is inside a top left corner of that radius.
static float depth_in_corner(float x, float y, float radius)
{
    return x < radius && y < radius ? radius - hypotf(radius - x, radius - y) : fminf(x, y);
}

// The mask of a top left corner `side` pixels square. With no thickness it is filled.
static const tn_mask *corner_mask(tn_sprite_batch *batch, int side, float radius, float thickness)
{
    tn_mask_key key = {0, TN_MASK_CORNER, (uint32_t)side, (uint32_t)lroundf(radius * SUBPIXELS),
                       (uint32_t)ceilf(thickness * SUBPIXELS)};
    const tn_mask *mask = tn_atlas_find(&batch->atlas, &key);
    if (mask)
        return mask;

    size_t size = (size_t)side * (size_t)side;
    uint8_t *bytes = tn_alloc(batch->allocator, size);
    for (int y = 0; bytes && y < side; y++) {
        for (int x = 0; x < side; x++) {
            float depth =
                depth_in_corner((float)x + 0.5f, (float)y + 0.5f, (float)key.size / SUBPIXELS) +
                0.5f;
            float hole = key.variant ? tn_clamp(depth - (float)key.variant / SUBPIXELS, 0, 1) : 0;
            bytes[y * side + x] = (uint8_t)lroundf((tn_clamp(depth, 0, 1) - hole) * 255);
        }
    }
    if (bytes)
        mask = tn_atlas_add(&batch->atlas, &key,
                            &(tn_coverage){bytes, side, side, side, .solid_edges = true});
    tn_free(batch->allocator, bytes, size);
    if (!mask)
        tn_batch_fail(batch, "out-of-memory", "out of memory for a rounded corner");
    return mask;
}

static void draw_corners(tn_sprite_batch *batch, tn_box box, float side, float radius,
                         tn_brush brush)
{
    float pixels = fminf(fmaxf(roundf(side * tn_batch_zoom(batch)), 1), MAX_CORNER_PIXELS);
    const tn_mask *mask =
        corner_mask(batch, (int)pixels, radius / side * pixels, brush.thickness / side * pixels);
    for (int i = 0; mask && i < 4; i++) {
        bool right = i & 1, bottom = i & 2;
        tn_quad quad = {{right ? box.x + box.width : box.x, bottom ? box.y + box.height : box.y},
                        {right ? -side : side, 0},
                        {0, bottom ? -side : side},
                        mask->uv_from,
                        .uv_to = mask->uv_to};
        tn_batch_add(batch, mask->texture, quad, brush.color, brush.depth);
    }
}

// No two parts overlap, so that a translucent box is even.
void tn_batch_draw_box(tn_sprite_batch *batch, tn_box box, float radius, tn_brush brush)
{
    if (!batch || !(box.width > 0 && box.height > 0) || !isfinite(box.width + box.height))
        return;
    float half = fminf(box.width, box.height) / 2;
    radius = fminf(fmaxf(radius, 0), half);
    brush.thickness = brush.thickness > 0 && brush.thickness < half ? brush.thickness : 0;
    float side = radius > 0 ? fmaxf(radius, brush.thickness) : 0;
    if (side > 0)
        draw_corners(batch, box, side, radius, brush);

    float rim = brush.thickness > 0 ? brush.thickness : side;
    float inset = fmaxf(side, rim), height = box.height - 2 * inset;
    fill(batch, (tn_box){box.x + side, box.y, box.width - 2 * side, rim}, brush);
    fill(batch, (tn_box){box.x + side, box.y + box.height - rim, box.width - 2 * side, rim}, brush);
    fill(batch, (tn_box){box.x, box.y + inset, brush.thickness > 0 ? rim : box.width, height},
         brush);
    if (brush.thickness > 0)
        fill(batch, (tn_box){box.x + box.width - rim, box.y + inset, rim, height}, brush);
}

void tn_batch_draw_circle(tn_sprite_batch *batch, tn_vec2 center, float radius, tn_brush brush)
{
    tn_box box = {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
    if (brush.thickness > 0) {
        tn_batch_draw_box(batch, box, radius, brush);
    } else if (batch && radius > 0) {
        tn_quad quad = {{box.x, box.y}, {box.width, 0}, {0, box.height}, .form = TN_QUAD_ELLIPSE};
        tn_batch_add(batch, TN_NO_TEXTURE, quad, brush.color, brush.depth);
    }
}

static const tn_mask *soft_disc_mask(tn_sprite_batch *batch)
{
    enum { SIDE = 64 };
    const tn_mask_key key = {.kind = TN_MASK_SOFT_DISC};
    const tn_mask *mask = tn_atlas_find(&batch->atlas, &key);
    if (mask)
        return mask;

    uint8_t bytes[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float out =
                fminf(hypotf((float)(2 * x + 1 - SIDE), (float)(2 * y + 1 - SIDE)) / SIDE, 1);
            bytes[y][x] = (uint8_t)lroundf((1 - out * out * (3 - 2 * out)) * 255);
        }
    }
    mask = tn_atlas_add(&batch->atlas, &key, &(tn_coverage){*bytes, SIDE, SIDE, .pitch = SIDE});
    if (!mask)
        tn_batch_fail(batch, "out-of-memory", "out of memory for a soft disc");
    return mask;
}

// As three rhombi that meet in its middle.
static void draw_hexagon(tn_sprite_batch *batch, tn_affine_2d transform, tn_color color)
{
    static const tn_vec2 spokes[] = {{0, 1}, {0.866025f, -0.5f}, {-0.866025f, -0.5f}};
    for (int i = 0; i < 3; i++) {
        tn_quad quad = {transform.origin, tn_affine_2d_direction(transform, spokes[i]),
                        .down = tn_affine_2d_direction(transform, spokes[(i + 1) % 3])};
        tn_batch_add(batch, TN_NO_TEXTURE, quad, color, 0);
    }
}

void tn_batch_draw_shape(tn_sprite_batch *batch, tn_billboard_shape shape, tn_affine_2d transform,
                         tn_color color)
{
    if (!batch)
        return;
    tn_quad quad = {tn_affine_2d_point(transform, (tn_vec2){-1, -1}),
                    tn_affine_2d_direction(transform, (tn_vec2){2, 0}),
                    tn_affine_2d_direction(transform, (tn_vec2){0, 2}),
                    .form = shape == TN_BILLBOARD_DISC ? TN_QUAD_ELLIPSE : TN_QUAD_WHOLE};
    if (shape == TN_BILLBOARD_HEXAGON) {
        draw_hexagon(batch, transform, color);
    } else if (shape == TN_BILLBOARD_SOFT) {
        const tn_mask *mask = soft_disc_mask(batch);
        if (!mask)
            return;
        quad.uv_from = mask->uv_from;
        quad.uv_to = mask->uv_to;
        tn_batch_add(batch, mask->texture, quad, color, 0);
    } else {
        tn_batch_add(batch, TN_NO_TEXTURE, quad, color, 0);
    }
}
