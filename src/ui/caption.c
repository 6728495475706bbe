#include "ui/batch.h"

enum {
    MAX_GLYPH_PIXELS = 256, // Larger text is stretched from glyphs of this size.
    SMALL_TEXT_PIXELS =
        48, // Up to here, a glyph is made for each fraction of a pixel it starts at.
    SUBPIXELS = 4,
};

typedef struct scribe {
    tn_sprite_batch *batch;
    const tn_font *font;
    const tn_caption *caption;
    tn_affine_2d to_pixels, from_pixels; // Between the text's own coordinates and the target's.
    float glyph_size;                    // The em of the masks, in their pixels.
    bool on_grid;                        // Each pixel of a mask covers one of the target.
    tn_size target;
} scribe;

static const tn_mask *glyph_mask(const scribe *s, uint32_t glyph, uint32_t shift)
{
    bool bold = s->caption->style.bold;
    tn_mask_key key = {s->font->identity, bold ? TN_MASK_BOLD_GLYPH : TN_MASK_GLYPH, glyph,
                       (uint32_t)(s->glyph_size * SUBPIXELS), shift};
    const tn_mask *mask = tn_atlas_find(&s->batch->atlas, &key);
    if (mask)
        return mask;
    tn_coverage coverage =
        tn_font_rasterize(s->font, glyph, s->glyph_size, (float)shift / SUBPIXELS, bold);
    mask = tn_atlas_add(&s->batch->atlas, &key, &coverage);
    if (!mask)
        tn_batch_fail(s->batch, "out-of-memory", "out of memory for a glyph");
    return mask;
}

static void draw_glyph(const scribe *s, const tn_placed_glyph *glyph)
{
    tn_affine_2d place = {{1, 0}, {0, 1}, tn_affine_2d_point(s->to_pixels, glyph->pen)};
    uint32_t shift = 0;
    if (!s->on_grid) {
        float stretch = s->caption->style.size / s->glyph_size;
        place.x = tn_affine_2d_direction(s->to_pixels, (tn_vec2){stretch, 0});
        place.y = tn_affine_2d_direction(s->to_pixels, (tn_vec2){0, stretch});
    }
    float reach = 4 * s->glyph_size *
                  (fabsf(place.x.x) + fabsf(place.x.y) + fabsf(place.y.x) + fabsf(place.y.y));
    if (!(place.origin.x > -reach && place.origin.x < (float)s->target.width + reach &&
          place.origin.y > -reach && place.origin.y < (float)s->target.height + reach))
        return;
    if (s->on_grid) {
        float steps = s->glyph_size <= SMALL_TEXT_PIXELS ? SUBPIXELS : 1;
        float x = roundf(place.origin.x * steps) / steps;
        place.origin = (tn_vec2){floorf(x), roundf(place.origin.y)};
        shift = (uint32_t)((x - place.origin.x) * SUBPIXELS);
    }

    const tn_mask *mask = glyph_mask(s, glyph->glyph, shift);
    if (!mask || mask->size.x == 0)
        return;
    place = tn_affine_2d_mul(s->from_pixels, place);
    tn_quad quad = {tn_affine_2d_point(place, mask->offset),
                    tn_affine_2d_direction(place, (tn_vec2){mask->size.x, 0}),
                    tn_affine_2d_direction(place, (tn_vec2){0, mask->size.y}), mask->uv_from,
                    .uv_to = mask->uv_to};
    tn_batch_add(s->batch, mask->texture, quad, s->caption->color, s->caption->depth);
}

void tn_batch_draw_caption(tn_sprite_batch *batch, const tn_caption *caption)
{
    if (!batch || !caption)
        return;
    if (!caption->font && !batch->default_font)
        batch->default_font = tn_font_create_default(batch->allocator);
    const tn_font *font = caption->font ? caption->font : batch->default_font;
    if (!font || !tn_layout_text(&batch->layout, font, caption->text, &caption->style)) {
        tn_batch_fail(batch, "out-of-memory", "out of memory for text");
        return;
    }

    float width = caption->style.width > 0 ? caption->style.width : batch->layout.size.x;
    tn_affine_2d own = tn_affine_2d_compose(caption->position, caption->rotation, (tn_vec2){1, 1});
    own.origin = tn_affine_2d_point(
        own, (tn_vec2){-caption->pivot.x * width, -caption->pivot.y * batch->layout.size.y});
    tn_affine_2d m = tn_affine_2d_mul(batch->state.transform, own);
    float pixels = caption->style.size * tn_batch_zoom(batch);
    bool upright = m.x.y == 0 && m.y.x == 0 && m.x.x > 0 && fabsf(m.x.x - m.y.y) <= m.x.x * 1e-3f;
    scribe s = {batch,
                font,
                caption,
                m,
                tn_affine_2d_inverse(batch->state.transform),
                fminf(fmaxf(roundf(pixels * SUBPIXELS) / SUBPIXELS, 1), MAX_GLYPH_PIXELS),
                upright && pixels >= 1 && pixels <= MAX_GLYPH_PIXELS,
                tn_graphics_size(batch->graphics)};
    tn_each (glyph, &batch->layout.glyphs)
        draw_glyph(&s, glyph);
}

void tn_batch_draw_text(tn_sprite_batch *batch, const char *text, tn_vec2 position, float size,
                        tn_color color)
{
    tn_batch_draw_caption(
        batch,
        &(tn_caption){.text = text, .style.size = size, .color = color, .position = position});
}
