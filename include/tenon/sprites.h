// The sprite batch: pictures, shapes and text, drawn in few calls to the driver.
//
//     tn_sprite_batch *batch = tn_batch_begin(graphics, NULL);
//     tn_batch_draw_at(batch, ship, (tn_vec2){100, 80}, TN_WHITE);
//     tn_batch_end(batch);
//
// Coordinates are pixels from the top left corner, unless the batch has a transform. Angles are
// degrees, clockwise. The batch draws to the device's present target: see tn_graphics_set_target.
// A batch belongs to its device's thread. Faults in drawing show in what tn_batch_end returns.
#pragma once

#include <tenon/effects.h>
#include <tenon/font.h>
#include <tenon/graphics.h>

TN_API_BEGIN

#define TN_WHITE ((tn_color){1, 1, 1, 1})
#define TN_BLACK ((tn_color){0, 0, 0, 1})

// Channel by channel.
static inline tn_color tn_color_mul(tn_color a, tn_color b)
{
    return (tn_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

// Transforms a direction, which the origin does not move.
static inline tn_vec2 tn_affine_2d_direction(tn_affine_2d m, tn_vec2 v)
{
    return (tn_vec2){m.x.x * v.x + m.y.x * v.y, m.x.y * v.x + m.y.y * v.y};
}

// Transforms a point.
static inline tn_vec2 tn_affine_2d_point(tn_affine_2d m, tn_vec2 point)
{
    tn_vec2 v = tn_affine_2d_direction(m, point);
    return (tn_vec2){v.x + m.origin.x, v.y + m.origin.y};
}

// Applies `b`, then `a`.
static inline tn_affine_2d tn_affine_2d_mul(tn_affine_2d a, tn_affine_2d b)
{
    return (tn_affine_2d){tn_affine_2d_direction(a, b.x), tn_affine_2d_direction(a, b.y),
                          tn_affine_2d_point(a, b.origin)};
}

// Scales, then turns, then moves.
tn_affine_2d tn_affine_2d_compose(tn_vec2 position, float degrees, tn_vec2 scale);
// A transform that flattens the plane has no inverse, and gives the identity.
tn_affine_2d tn_affine_2d_inverse(tn_affine_2d m);

typedef struct tn_sprite_batch tn_sprite_batch;

// What compares equal keeps the order of the calls.
typedef enum tn_sort_mode {
    TN_SORT_NONE,          // The order of the calls, and the fastest.
    TN_SORT_TEXTURE,       // Fewest draw calls when there are more than eight textures.
    TN_SORT_BACK_TO_FRONT, // The greatest depth first, so that it ends up behind.
    TN_SORT_FRONT_TO_BACK, // The least depth first.
} tn_sort_mode;

// All zeros draws in order, blended by alpha and filtered, in pixels.
typedef struct tn_batch_def {
    tn_sort_mode sort;
    tn_blend blend;
    tn_sampler sampler;
    tn_affine_2d transform; // From the batch's coordinates to pixels. All zeros: none.
    bool clipped;           // Only the pixels inside `scissor` are touched.
    tn_rect scissor;
} tn_batch_def;

// Opens the device's one batch, inside a frame. `def` may be NULL. If it is open already, that is
// an error, which ends it and gives NULL.
tn_sprite_batch *tn_batch_begin(tn_graphics *graphics, const tn_batch_def *def);
// Draws what is still waiting. False if anything failed since tn_batch_begin; the reason is in the
// device's diagnostics.
bool tn_batch_end(tn_sprite_batch *batch);

// Pictures

enum { TN_FLIP_HORIZONTAL = 1, TN_FLIP_VERTICAL = 2 };

typedef struct tn_box {
    float x, y, width, height;
} tn_box;

typedef struct tn_sprite {
    tn_texture texture; // Null: one white pixel.
    tn_vec2 position;
    tn_rect source; // In the texture's pixels. With no width: all of it.
    tn_color tint;
    // The point that lies at `position` and that the sprite turns and grows about, in the texture's
    // pixels from the source's top left corner.
    tn_vec2 origin;
    tn_vec2 scale;
    float rotation;
    float depth;   // Only for sorting.
    uint32_t flip; // Mirrors the picture, and leaves the sprite where it is.
} tn_sprite;

// The whole texture as it is, with its top left corner at `position`.
static inline tn_sprite tn_default_sprite(tn_texture texture, tn_vec2 position)
{
    return (tn_sprite){texture, position, {0, 0, 0, 0}, TN_WHITE, {0, 0}, {1, 1}, 0, 0, 0};
}

// Its texture must stay until tn_batch_end.
void tn_batch_draw(tn_sprite_batch *batch, const tn_sprite *sprite);
// The whole texture, with its top left corner at `position` or stretched over `box`.
void tn_batch_draw_at(tn_sprite_batch *batch, tn_texture texture, tn_vec2 position, tn_color tint);
void tn_batch_draw_in(tn_sprite_batch *batch, tn_texture texture, tn_box box, tn_color tint);
// The sprite under a transform of its own, which applies before the batch's.
void tn_batch_draw_under(tn_sprite_batch *batch, const tn_sprite *sprite, tn_affine_2d transform);

// Shapes

typedef struct tn_brush {
    tn_color color;
    float thickness; // Of an outline, which lies inside a box or a circle. 0: filled.
    float depth;
} tn_brush;

// A line with no thickness is one unit thick.
void tn_batch_draw_line(tn_sprite_batch *batch, tn_vec2 from, tn_vec2 to, tn_brush brush);
// `radius` rounds the corners.
void tn_batch_draw_box(tn_sprite_batch *batch, tn_box box, float radius, tn_brush brush);
// Filled, or outlined if the brush has a thickness.
void tn_batch_draw_circle(tn_sprite_batch *batch, tn_vec2 center, float radius, tn_brush brush);
void tn_batch_draw_triangle(tn_sprite_batch *batch, tn_vec2 a, tn_vec2 b, tn_vec2 c,
                            tn_brush brush);
// What a billboard of that shape shows, in the square from -1 to 1 as `transform` leaves it.
void tn_batch_draw_shape(tn_sprite_batch *batch, tn_billboard_shape shape, tn_affine_2d transform,
                         tn_color color);

// Text

typedef struct tn_caption {
    const char *text;
    const tn_font *font; // NULL: the default font.
    tn_text_style style;
    tn_color color;
    tn_vec2 position;
    // The point of the text at `position`: 0 0 is its top left, 1 1 its bottom right.
    tn_vec2 pivot;
    float rotation;
    float depth;
} tn_caption;

// Glyphs are made for the pixels that they cover, so text is sharp under any scale.
void tn_batch_draw_caption(tn_sprite_batch *batch, const tn_caption *caption);
// In the default font, with its top left corner at `position`.
void tn_batch_draw_text(tn_sprite_batch *batch, const char *text, tn_vec2 position, float size,
                        tn_color color);

TN_API_END
