// The sprite batch with no game around it: draws a page of sprites, shapes and text to a PNG file.
#include <tenon/sprites.h>

static const tn_color gold = {1, 0.79f, 0.3f, 1}, sky = {0.4f, 0.75f, 1, 1};

// A render target is a texture like any other.
static tn_texture paint_flag(tn_graphics *graphics)
{
    tn_texture_def def = {.width = 64, .height = 64, .render_target = true};
    tn_texture flag = tn_texture_create(graphics, &def);
    tn_graphics_set_target(graphics, flag);
    tn_sprite_batch *batch = tn_batch_begin(graphics, NULL);
    tn_batch_draw_line(batch, (tn_vec2){10, 2}, (tn_vec2){10, 62},
                       (tn_brush){.color = TN_WHITE, .thickness = 4});
    tn_batch_draw_triangle(batch, (tn_vec2){12, 4}, (tn_vec2){60, 20}, (tn_vec2){12, 36},
                           (tn_brush){.color = gold});
    tn_batch_end(batch);
    tn_graphics_set_target(graphics, TN_NO_TEXTURE);
    return flag;
}

static bool draw_sprites(tn_graphics *graphics, tn_texture flag)
{
    tn_sprite_batch *batch =
        tn_batch_begin(graphics, &(tn_batch_def){.sort = TN_SORT_BACK_TO_FRONT});
    tn_batch_draw_at(batch, flag, (tn_vec2){40, 100}, TN_WHITE);

    tn_sprite sprite = tn_default_sprite(flag, (tn_vec2){200, 132});
    sprite.source = (tn_rect){0, 0, 64, 40};
    sprite.origin = (tn_vec2){32, 20};
    sprite.rotation = 30;
    sprite.flip = TN_FLIP_HORIZONTAL;
    sprite.tint = sky;
    sprite.depth = 0.5f;
    tn_batch_draw(batch, &sprite);
    return tn_batch_end(batch);
}

static bool draw_shapes(tn_graphics *graphics)
{
    tn_sprite_batch *batch = tn_batch_begin(graphics, NULL);
    tn_batch_draw_box(batch, (tn_box){300, 100, 100, 64}, 16, (tn_brush){.color = sky});
    tn_batch_draw_box(batch, (tn_box){420, 100, 100, 64}, 16,
                      (tn_brush){.color = gold, .thickness = 3});
    tn_batch_draw_circle(batch, (tn_vec2){572, 132}, 32, (tn_brush){.color = gold});
    tn_batch_draw_circle(batch, (tn_vec2){656, 132}, 32, (tn_brush){.color = sky, .thickness = 6});
    return tn_batch_end(batch);
}

static bool draw_text(tn_graphics *graphics)
{
    tn_sprite_batch *batch = tn_batch_begin(graphics, NULL);
    tn_batch_draw_text(batch, "Sprites, shapes and text", (tn_vec2){40, 24}, 40, TN_WHITE);

    tn_caption caption = {
        .text =
            "Text wraps and aligns, in any script that the font has: Ελληνικά, кириллица, עברית, العربية.",
        .style = {.size = 18, .width = 360, .align = TN_ALIGN_CENTER},
        .color = sky,
        .position = {40, 210},
    };
    tn_batch_draw_caption(batch, &caption);

    caption = (tn_caption){.text = "Bold, 100%",
                           .style = {.size = 36, .bold = true},
                           .color = gold,
                           .position = {570, 245},
                           .pivot = {0.5f, 0.5f},
                           .rotation = -8};
    tn_batch_draw_caption(batch, &caption);
    return tn_batch_end(batch);
}

int main(int argc, char **argv)
{
    tn_diagnostics *diagnostics = tn_diagnostics_create(NULL);
    tn_graphics *graphics = tn_graphics_create(
        &(tn_graphics_def){.width = 730, .height = 320, .diagnostics = diagnostics});
    bool drawn = graphics && tn_graphics_begin_frame(graphics, (tn_color){0.08f, 0.1f, 0.17f, 1}) &&
                 draw_sprites(graphics, paint_flag(graphics)) && draw_shapes(graphics) &&
                 draw_text(graphics) && tn_graphics_end_frame(graphics);
    const tn_image *picture = drawn ? tn_graphics_read(graphics, TN_NO_TEXTURE) : NULL;
    bool saved = picture && tn_image_save(picture, argc > 1 ? argv[1] : "sprites.png", diagnostics);

    tn_diagnostics_print(diagnostics, stderr);
    tn_graphics_destroy(graphics);
    tn_diagnostics_destroy(diagnostics);
    return saved ? 0 : 1;
}
