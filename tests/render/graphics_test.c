#include "studio.h"

#include <stdlib.h>

static const tn_quad_state plain = {0};

static tn_quad rectangle(float x, float y, float width, float height, uint32_t rgba)
{
    return (tn_quad){{x, y},      {width, 0},
                     {0, height}, {0, 0},
                     {1, 1},      {rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255},
                     0,           TN_QUAD_WHOLE};
}

static bool draw(studio *s, const tn_quad_state *state, tn_quad quad)
{
    tn_quad *room = tn_graphics_reserve_quads(s->graphics, 1, NULL);
    if (room)
        *room = quad;
    return room && tn_graphics_draw_quads(s->graphics, state, 1);
}

static tn_texture texture_of(studio *s, int width, int height, const uint8_t *pixels)
{
    return tn_texture_create(s->graphics, &(tn_texture_def){width, height, pixels, false});
}

STUDIO_TEST(an_empty_frame_is_exactly_its_clear_colour_and_size)
{
    assert_true(tn_graphics_resize(s->graphics, 33, 7));
    tn_graphics_begin_frame(s->graphics, (tn_color){100 / 255.f, 149 / 255.f, 237 / 255.f, 1});
    studio_develop(s);
    assert_int_equal(s->picture->width, 33);
    assert_int_equal(s->picture->height, 7);
    assert_false(s->picture->has_alpha);
    assert_color(studio_pixel(s, 32, 6), 0x6495ed, 0);
    assert_true(tn_graphics_resize(s->graphics, WIDTH, HEIGHT));
}

STUDIO_TEST(a_quad_covers_exactly_its_pixels_from_the_top_left)
{
    tn_graphics_begin_frame(s->graphics, BLACK);
    draw(s, &plain, rectangle(10, 20, 30, 5, 0x8040c0ff));
    studio_develop(s);
    assert_color(studio_pixel(s, 10, 20), 0x8040c0, 0);
    assert_color(studio_pixel(s, 39, 24), 0x8040c0, 0);
    assert_int_equal(studio_count_drawn(s), 150);
}

STUDIO_TEST(triangles_and_ellipses_cover_their_share)
{
    tn_quad quad = rectangle(0, 0, 100, 100, 0xffffffff);
    quad.form = TN_QUAD_TRIANGLE;
    tn_graphics_begin_frame(s->graphics, BLACK);
    draw(s, &plain, quad);
    studio_develop(s);
    assert_near(studio_count_drawn(s), 5000, 60);
    assert_color(studio_pixel(s, 1, 1), 0xffffff, 0);

    quad.form = TN_QUAD_ELLIPSE;
    tn_graphics_begin_frame(s->graphics, BLACK);
    draw(s, &plain, quad);
    studio_develop(s);
    assert_near(studio_count_drawn(s), 7854 + 150, 100);
}

STUDIO_TEST(one_call_draws_from_eight_textures)
{
    tn_quad_state state = {0};
    tn_graphics_begin_frame(s->graphics, BLACK);
    tn_quad *quads = tn_graphics_reserve_quads(s->graphics, 8, NULL);
    for (int i = 0; i < 8; i++) {
        state.textures[i] = texture_of(s, 1, 1, (uint8_t[]){i * 30, 7, 0, 255});
        quads[i] = rectangle((float)i, 0, 1, 1, 0xffffffff);
        quads[i].texture = i;
    }
    assert_true(tn_graphics_draw_quads(s->graphics, &state, 8));
    studio_develop(s);
    for (int i = 0; i < 8; i++)
        assert_color(studio_pixel(s, i, 0), i * 30 << 16 | 7 << 8, 0);
    assert_int_equal(tn_graphics_stats(s->graphics).draw_calls, 1);
    assert_int_equal(tn_graphics_stats(s->graphics).quads, 8);
}

STUDIO_TEST(each_blend_mode_has_its_formula)
{
    tn_graphics_begin_frame(s->graphics, (tn_color){0.4f, 0.4f, 0.4f, 1});
    draw(s, &(tn_quad_state){.blend = TN_BLEND_ALPHA}, rectangle(0, 0, 1, 1, 0xff000080));
    draw(s, &(tn_quad_state){.blend = TN_BLEND_ADDITIVE}, rectangle(1, 0, 1, 1, 0xff000080));
    draw(s, &(tn_quad_state){.blend = TN_BLEND_MULTIPLY}, rectangle(2, 0, 1, 1, 0xff8000ff));
    draw(s, &(tn_quad_state){.blend = TN_BLEND_OPAQUE}, rectangle(3, 0, 1, 1, 0xff000080));
    studio_develop(s);
    assert_color(studio_pixel(s, 0, 0), 0xb33333, 1);
    assert_color(studio_pixel(s, 1, 0), 0xe66666, 1);
    assert_color(studio_pixel(s, 2, 0), 0x663300, 1);
    assert_color(studio_pixel(s, 3, 0), 0x800000, 1);
}

STUDIO_TEST(each_sampler_mode_filters_and_wraps_as_named)
{
    tn_quad_state state = {
        .textures = {texture_of(s, 2, 1, (uint8_t[]){0, 0, 0, 255, 255, 0, 0, 255})}};
    tn_graphics_begin_frame(s->graphics, BLACK);
    for (int mode = 0; mode < 4; mode++) {
        tn_quad quad = rectangle(0, (float)mode, 16, 1, 0xffffffff);
        quad.uv_to.x = 2;
        state.sampler = mode;
        draw(s, &state, quad);
    }
    studio_develop(s);
    assert_color(studio_pixel(s, 3, TN_SAMPLER_LINEAR_CLAMP), 0x600000, 2);
    assert_color(studio_pixel(s, 11, TN_SAMPLER_LINEAR_CLAMP), 0xff0000, 0);
    assert_color(studio_pixel(s, 11, TN_SAMPLER_LINEAR_WRAP), 0x600000, 2);
    assert_color(studio_pixel(s, 3, TN_SAMPLER_POINT_CLAMP), 0, 0);
    assert_color(studio_pixel(s, 11, TN_SAMPLER_POINT_CLAMP), 0xff0000, 0);
    assert_color(studio_pixel(s, 11, TN_SAMPLER_POINT_WRAP), 0, 0);
}

STUDIO_TEST(the_colour_of_clear_texels_does_not_bleed)
{
    tn_quad_state state = {
        .textures = {texture_of(s, 2, 1, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 0})}};
    tn_graphics_begin_frame(s->graphics, BLACK);
    draw(s, &state, rectangle(0, 0, 9, 1, 0xffffffff));
    studio_develop(s);
    assert_color(studio_pixel(s, 4, 0), 0x800000, 2);
}

STUDIO_TEST(the_transform_places_quads_and_the_scissor_cuts_them)
{
    tn_quad_state state = {
        .transform = {{0, 2}, {-2, 0}, {50, -4}}, .clipped = true, .scissor = {-5, -5, 50, 1000}};
    tn_graphics_begin_frame(s->graphics, BLACK);
    draw(s, &state, rectangle(0, 0, 10, 5, 0xffffffff));
    state.scissor = (tn_rect){WIDTH, 0, 10, 10};
    draw(s, &state, rectangle(-500, -500, 1000, 1000, 0xffffffff));
    studio_develop(s);
    assert_color(studio_pixel(s, 40, 15), 0xffffff, 0);
    assert_int_equal(studio_count_drawn(s), 5 * 16);
}

STUDIO_TEST(quads_keep_their_order_as_the_buffer_grows)
{
    for (int frame = 0; frame < 2; frame++) {
        tn_graphics_begin_frame(s->graphics, BLACK);
        for (uint32_t i = 0; i < 2 * WIDTH * HEIGHT; i++) {
            uint32_t row = i / WIDTH % HEIGHT;
            draw(s, &plain,
                 rectangle((float)(i % WIDTH), (float)row, 1, 1, (i + frame) << 8 | 255));
        }
        studio_develop(s);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_color(studio_pixel(s, i % WIDTH, i / WIDTH), WIDTH * HEIGHT + i + frame, 0);
    }
}

STUDIO_TEST(tens_of_thousands_of_changes_of_texture_all_draw)
{
    tn_quad_state states[2] = {{.textures = {texture_of(s, 1, 1, (uint8_t[]){255, 0, 0, 255})}}};
    int count = getenv("TENON_TEST_VALIDATE") ? 3000 : 35000;
    tn_graphics_begin_frame(s->graphics, BLACK);
    for (int i = 0; i < count; i++)
        draw(s, &states[i % 2],
             rectangle((float)(i % WIDTH), (float)(i / WIDTH % HEIGHT), 1, 1, 0xffffffff));
    studio_develop(s);
    assert_int_equal(tn_graphics_stats(s->graphics).draw_calls, count);
    for (int i = 0; i < 3000; i++)
        assert_color(studio_pixel(s, i % WIDTH, i / WIDTH), i % 2 ? 0xffffff : 0xff0000, 0);
}

STUDIO_TEST(quads_show_a_texture_as_it_was_when_they_were_drawn)
{
    tn_quad_state state = {.textures = {texture_of(s, 1, 1, (uint8_t[]){255, 0, 0, 255})}};
    tn_graphics_begin_frame(s->graphics, BLACK);
    draw(s, &state, rectangle(0, 0, 1, 1, 0xffffffff));
    assert_true(tn_texture_update(s->graphics, state.textures[0], (tn_rect){0, 0, 1, 1},
                                  (uint8_t[]){0, 255, 0, 255}));
    draw(s, &state, rectangle(1, 0, 1, 1, 0xffffffff));
    tn_texture_destroy(s->graphics, state.textures[0]);
    studio_develop(s);
    assert_color(studio_pixel(s, 0, 0), 0xff0000, 0);
    assert_color(studio_pixel(s, 1, 0), 0x00ff00, 0);
}

STUDIO_TEST(a_render_target_keeps_its_pixels_and_their_alpha)
{
    tn_texture target = tn_texture_create(s->graphics, &(tn_texture_def){4, 2, NULL, true});
    tn_graphics_begin_frame(s->graphics, BLACK);
    assert_true(tn_graphics_set_target(s->graphics, target));
    assert_int_equal(tn_graphics_size(s->graphics).width, 4);
    draw(s, &plain, rectangle(0, 0, 1, 1, 0xff000080));
    studio_develop(s);
    assert_int_equal(studio_count_drawn(s), 0);

    tn_graphics_begin_frame(s->graphics, (tn_color){0, 0, 1, 1});
    draw(s, &(tn_quad_state){.textures = {target}}, rectangle(0, 0, 4, 2, 0xffffffff));
    studio_develop(s);
    assert_color(studio_pixel(s, 0, 0), 0x80007f, 1);
    assert_color(studio_pixel(s, 0, 1), 0x0000ff, 0);
    assert_memory_equal(tn_graphics_read(s->graphics, target)->pixels,
                        ((uint8_t[]){255, 0, 0, 128}), 4);
}

STUDIO_TEST(an_image_has_one_texture_which_goes_when_it_is_unloaded)
{
    tn_loaded image = studio_image(s, "dot.png", 1, 1, (uint8_t[]){1, 2, 3, 255});
    tn_texture texture = tn_texture_of(s->graphics, image);
    tn_texture again = tn_texture_load(s->graphics, "dot.png");
    assert_memory_equal(&texture, &again, sizeof texture);
    assert_memory_equal(tn_graphics_read(s->graphics, texture)->pixels, "\1\2\3\377", 4);
    tn_content_unload(s->content, image);
    studio_shoot(s);
    assert_int_equal(tn_texture_size(s->graphics, texture).width, 0);
}

static void expect_misuse(studio *s, bool succeeded, const char *message)
{
    assert_false(succeeded);
    assert_error(s->diagnostics, "graphics-misuse", message);
    tn_diagnostics_clear(s->diagnostics);
}

STUDIO_TEST(misuse_is_an_error_and_the_next_frame_is_whole)
{
    tn_graphics *graphics = s->graphics;
    tn_quad quad = rectangle(0, 0, 1, 1, 0xffffffff);
    tn_texture gone = texture_of(s, 1, 1, NULL);
    tn_texture_destroy(graphics, gone);
    tn_texture texture = texture_of(s, 2, 2, NULL);
    tn_texture target = tn_texture_create(graphics, &(tn_texture_def){1, 1, NULL, true});

    expect_misuse(s, draw(s, &plain, quad), "outside a frame");
    expect_misuse(s, tn_graphics_end_frame(graphics), "has not begun");
    expect_misuse(s, tn_graphics_resize(graphics, 0, 10), "0 by 10");
    expect_misuse(s, !TN_IS_NULL(texture_of(s, 16385, 1, NULL)), "16384");
    expect_misuse(s, tn_graphics_read(graphics, gone), "destroyed");
    expect_misuse(s, tn_texture_update(graphics, texture, (tn_rect){1, 1, 2, 1}, NULL), "2 by 1");
    tn_graphics_begin_frame(graphics, BLACK);
    expect_misuse(s, tn_graphics_begin_frame(graphics, BLACK), "inside a frame");
    expect_misuse(s, tn_graphics_draw_quads(graphics, &plain, 1), "not reserved");
    expect_misuse(s, draw(s, &(tn_quad_state){.textures = {gone}}, quad), "destroyed");
    expect_misuse(s, tn_graphics_set_target(graphics, texture), "not a render target");
    tn_graphics_set_target(graphics, target);
    expect_misuse(s, draw(s, &(tn_quad_state){.textures = {target}}, quad), "onto itself");
    assert_false(tn_graphics_end_frame(graphics));

    tn_graphics_begin_frame(graphics, BLACK);
    draw(s, &plain, quad);
    studio_develop(s);
    assert_int_equal(studio_count_drawn(s), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(an_empty_frame_is_exactly_its_clear_colour_and_size),
        studio_test(a_quad_covers_exactly_its_pixels_from_the_top_left),
        studio_test(triangles_and_ellipses_cover_their_share),
        studio_test(one_call_draws_from_eight_textures),
        studio_test(each_blend_mode_has_its_formula),
        studio_test(each_sampler_mode_filters_and_wraps_as_named),
        studio_test(the_colour_of_clear_texels_does_not_bleed),
        studio_test(the_transform_places_quads_and_the_scissor_cuts_them),
        studio_test(quads_keep_their_order_as_the_buffer_grows),
        studio_test(tens_of_thousands_of_changes_of_texture_all_draw),
        studio_test(quads_show_a_texture_as_it_was_when_they_were_drawn),
        studio_test(a_render_target_keeps_its_pixels_and_their_alpha),
        studio_test(an_image_has_one_texture_which_goes_when_it_is_unloaded),
        studio_test(misuse_is_an_error_and_the_next_frame_is_whole),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
