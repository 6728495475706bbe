#include "easel.h"

#include "base/alloc.h"
#include "ui/batch.h"

static const tn_color red = {1, 0, 0, 1}, green = {0, 1, 0, 1}, blue = {0, 0, 1, 1};
static const tn_batch_def crisp = {.sampler = TN_SAMPLER_POINT_CLAMP};
static const tn_box all = {0, 0, EASEL_SIDE, EASEL_SIDE};

// Eight pixels square.
static tn_texture quarters(const easel *e)
{
    uint8_t pixels[8 * 8 * 4];
    easel_quarters(pixels, 8);
    return tn_texture_create(e->graphics, &(tn_texture_def){8, 8, .pixels = pixels});
}

static void draw_alone(easel *e, const tn_batch_def *def, const tn_sprite *sprite)
{
    tn_sprite_batch *batch = tn_batch_begin(e->graphics, def);
    tn_batch_draw(batch, sprite);
    assert_true(tn_batch_end(batch));
    easel_end(e);
}

static void a_sprite_covers_its_own_pixels(void **state)
{
    easel *e = easel_begin(state);
    tn_sprite sprite = tn_default_sprite(quarters(e), (tn_vec2){10, 20});
    draw_alone(e, NULL, &sprite);
    assert_ink(e, 10, 20, 8, 8);
    assert_quarters(e, 10, 20, 8, RED, GREEN, BLUE, WHITE);
}

static void the_source_picks_a_part_and_the_tint_multiplies_it(void **state)
{
    easel *e = easel_begin(state);
    tn_sprite sprite = tn_default_sprite(quarters(e), (tn_vec2){10, 20});
    sprite.source = (tn_rect){4, 4, 4, 2};
    sprite.tint = (tn_color){2, -1, 1, 1};
    draw_alone(e, NULL, &sprite);
    assert_ink(e, 10, 20, 4, 2);
    assert_int_equal(easel_pixel(e, 11, 21), 0xff00ff);
}

static void a_sprite_grows_and_turns_clockwise_about_its_origin(void **state)
{
    easel *e = easel_begin(state);
    tn_sprite sprite = tn_default_sprite(quarters(e), (tn_vec2){32, 32});
    sprite.origin = (tn_vec2){0, 8};
    sprite.scale = (tn_vec2){2, 2};
    sprite.rotation = 90;
    draw_alone(e, &crisp, &sprite);
    assert_ink(e, 32, 32, 16, 16);
    assert_quarters(e, 32, 32, 16, BLUE, RED, WHITE, GREEN);
}

static void a_flip_mirrors_the_picture_in_place(void **state)
{
    static const uint32_t expected[4][4] = {{RED, GREEN, BLUE, WHITE},
                                            {GREEN, RED, WHITE, BLUE},
                                            {BLUE, WHITE, RED, GREEN},
                                            {WHITE, BLUE, GREEN, RED}};
    for (uint32_t flip = 0; flip < 4; flip++) {
        easel *e = easel_begin(state);
        tn_sprite sprite = tn_default_sprite(quarters(e), (tn_vec2){8, 8});
        sprite.flip = flip;
        draw_alone(e, NULL, &sprite);
        assert_quarters(e, 8, 8, 8, expected[flip][0], expected[flip][1], expected[flip][2],
                        expected[flip][3]);
    }
}

static uint32_t top_color(void **state, tn_sort_mode sort, const float depths[3])
{
    easel *e = easel_begin(state);
    const tn_color colors[] = {red, green, blue};
    tn_sprite_batch *batch = tn_batch_begin(e->graphics, &(tn_batch_def){.sort = sort});
    for (int i = 0; i < 3; i++)
        tn_batch_draw_box(batch, all, 0, (tn_brush){colors[i], .depth = depths[i]});
    assert_true(tn_batch_end(batch));
    easel_end(e);
    return easel_pixel(e, 5, 5);
}

static void sorting_follows_depth_and_keeps_equals_in_order(void **state)
{
    const float mixed[] = {0.9f, -3, 0.5f}, equal[] = {0.0f, 0.0f, -0.0f};
    assert_int_equal(top_color(state, TN_SORT_NONE, mixed), BLUE);
    assert_int_equal(top_color(state, TN_SORT_BACK_TO_FRONT, mixed), GREEN);
    assert_int_equal(top_color(state, TN_SORT_FRONT_TO_BACK, mixed), RED);
    assert_int_equal(top_color(state, TN_SORT_BACK_TO_FRONT, equal), BLUE);
    assert_int_equal(top_color(state, TN_SORT_FRONT_TO_BACK, equal), BLUE);
}

// Gives each pixel of the frame a sprite, from textures in rotation, and returns the draw calls.
static uint32_t draw_mosaic(void **state, int texture_count, tn_sort_mode sort)
{
    easel *e = easel_begin(state);
    tn_texture textures[100];
    for (int i = 0; i < texture_count; i++)
        textures[i] = tn_texture_create(
            e->graphics,
            &(tn_texture_def){1, 1, .pixels = (uint8_t[]){0, 0, (uint8_t)(i + 1), 255}});
    tn_sprite_batch *batch = tn_batch_begin(e->graphics, &(tn_batch_def){.sort = sort});
    for (int y = 0; y < EASEL_SIDE; y++)
        for (int x = 0; x < EASEL_SIDE; x++)
            tn_batch_draw_at(batch, textures[(y * EASEL_SIDE + x) % texture_count], (tn_vec2){x, y},
                             TN_WHITE);
    assert_true(tn_batch_end(batch));
    easel_end(e);
    for (int i = 0; i < EASEL_SIDE * EASEL_SIDE; i++)
        assert_int_equal(easel_pixel(e, i % EASEL_SIDE, i / EASEL_SIDE), i % texture_count + 1);
    return tn_graphics_stats(e->graphics).draw_calls;
}

static void any_number_of_textures_draw_rightly_and_eight_share_a_call(void **state)
{
    assert_int_in_range(draw_mosaic(state, 8, TN_SORT_NONE), 1, 2);
    assert_int_in_range(draw_mosaic(state, 100, TN_SORT_NONE), 512, 514);
    assert_int_in_range(draw_mosaic(state, 100, TN_SORT_TEXTURE), 13, 15);
}

static void blend_modes_mix_with_what_is_behind(void **state)
{
    static const uint32_t expected[] = {
        [TN_BLEND_ALPHA] = 0x00ffff, [TN_BLEND_ADDITIVE] = WHITE, [TN_BLEND_MULTIPLY] = GREEN};
    for (tn_blend blend = TN_BLEND_ALPHA; blend <= TN_BLEND_MULTIPLY; blend++) {
        easel *e = easel_begin(state);
        tn_graphics_clear(e->graphics, (tn_color){1, 1, 0, 1});
        tn_sprite sprite = tn_default_sprite(TN_NO_TEXTURE, (tn_vec2){0, 0});
        sprite.tint = (tn_color){0, 1, 1, 1};
        draw_alone(e, &(tn_batch_def){.blend = blend}, &sprite);
        assert_int_equal(easel_pixel(e, 0, 0), expected[blend]);
    }
}

static void a_wrapping_sampler_repeats_the_texture(void **state)
{
    easel *e = easel_begin(state);
    tn_sprite sprite = tn_default_sprite(quarters(e), (tn_vec2){0, 0});
    sprite.source = (tn_rect){0, 0, 16, 16};
    draw_alone(e, &(tn_batch_def){.sampler = TN_SAMPLER_POINT_WRAP}, &sprite);
    assert_quarters(e, 8, 8, 8, RED, GREEN, BLUE, WHITE);
}

static void the_transform_applies_before_the_scissor(void **state)
{
    easel *e = easel_begin(state);
    tn_sprite sprite = tn_default_sprite(quarters(e), (tn_vec2){1, 1});
    tn_batch_def def = {
        .transform = {{4, 0}, {0, 4}, {10, 0}}, .clipped = true, .scissor = {0, 0, 30, 64}};
    draw_alone(e, &def, &sprite);
    assert_ink(e, 14, 4, 16, 32);
}

static void changing_the_target_sends_earlier_sprites_to_the_old_one(void **state)
{
    easel *e = easel_begin(state);
    tn_texture target =
        tn_texture_create(e->graphics, &(tn_texture_def){8, 8, .render_target = true});
    tn_graphics_set_target(e->graphics, target);
    tn_sprite_batch *batch = tn_batch_begin(e->graphics, NULL);
    tn_batch_draw_at(batch, quarters(e), (tn_vec2){0, 0}, TN_WHITE);
    tn_graphics_set_target(e->graphics, TN_NO_TEXTURE);
    tn_batch_draw_at(batch, target, (tn_vec2){40, 40}, TN_WHITE);
    assert_true(tn_batch_end(batch));
    easel_end(e);
    assert_ink(e, 40, 40, 8, 8);
    assert_quarters(e, 40, 40, 8, RED, GREEN, BLUE, WHITE);
}

static void shapes_cover_what_they_name(void **state)
{
    easel *e = easel_begin(state);
    tn_sprite_batch *batch = tn_batch_begin(e->graphics, NULL);
    tn_batch_draw_line(batch, (tn_vec2){2, 4}, (tn_vec2){30, 4}, (tn_brush){red, .thickness = 4});
    tn_batch_draw_box(batch, (tn_box){34, 2, 28, 28}, 0, (tn_brush){green, .thickness = 2});
    tn_batch_draw_circle(batch, (tn_vec2){16, 48}, 12, (tn_brush){blue, .thickness = 3});
    tn_batch_draw_circle(batch, (tn_vec2){16, 48}, 4, (tn_brush){.color = red});
    tn_batch_draw_triangle(batch, (tn_vec2){34, 34}, (tn_vec2){62, 34}, (tn_vec2){34, 62},
                           (tn_brush){.color = TN_WHITE});
    assert_true(tn_batch_end(batch));
    easel_end(e);
    static const int samples[][3] = {{2, 2, RED},    {29, 5, RED},    {10, 6, BLACK},
                                     {35, 3, GREEN}, {60, 15, GREEN}, {36, 4, BLACK},
                                     {16, 37, BLUE}, {16, 41, BLACK}, {16, 48, RED},
                                     {5, 37, BLACK}, {40, 40, WHITE}, {55, 55, BLACK}};
    for (size_t i = 0; i < TN_COUNT_OF(samples); i++)
        assert_int_equal(easel_pixel(e, samples[i][0], samples[i][1]), samples[i][2]);
}

static void a_translucent_rounded_box_is_even(void **state)
{
    easel *e = easel_begin(state);
    tn_sprite_batch *batch = tn_batch_begin(e->graphics, NULL);
    tn_batch_draw_box(batch, all, 12, (tn_brush){.color = {1, 1, 1, 0.4f}});
    assert_true(tn_batch_end(batch));
    easel_end(e);
    assert_int_equal(easel_pixel(e, 1, 62), BLACK);
    for (int y = 5; y < EASEL_SIDE - 5; y++)
        for (int x = 5; x < EASEL_SIDE - 5; x++)
            assert_int_equal(easel_pixel(e, x, y), 0x666666);
}

static uint32_t hash_of_text(void **state, const char *text, float size, float zoom)
{
    easel *e = easel_begin(state);
    tn_sprite_batch *batch =
        tn_batch_begin(e->graphics, &(tn_batch_def){.transform = {{zoom, 0}, {0, zoom}, {0, 0}}});
    tn_batch_draw_text(batch, text, (tn_vec2){0, 0}, size, TN_WHITE);
    assert_true(tn_batch_end(batch));
    easel_end(e);
    assert_true(easel_ink(e).width > 0);
    return tn_hash_bytes(e->frame->pixels, EASEL_SIDE * EASEL_SIDE * 4);
}

static void invalid_and_missing_characters_draw_the_replacement(void **state)
{
    uint32_t replacement = hash_of_text(state, "\uFFFD", 32, 1);
    assert_int_equal(hash_of_text(state, "\xff", 32, 1), replacement);
    assert_int_equal(hash_of_text(state, "漢", 32, 1), replacement);
    assert_int_not_equal(hash_of_text(state, "?", 32, 1), replacement);
}

static void scaled_text_is_as_sharp_as_text_of_that_size(void **state)
{
    assert_int_equal(hash_of_text(state, "Ag", 8, 4), hash_of_text(state, "Ag", 32, 1));
}

static void text_of_ever_new_sizes_does_not_grow_the_atlas_for_ever(void **state)
{
    uint32_t before = hash_of_text(state, "Ag", 32, 1), most_pages = 0;
    easel *e = easel_begin(state);
    for (int step = 800; step < 1024; step += 2) {
        tn_sprite_batch *batch = tn_batch_begin(e->graphics, NULL);
        tn_batch_draw_text(batch, "W@", (tn_vec2){0, 100}, (float)step / 4, TN_WHITE);
        most_pages = TN_MAX(most_pages, batch->atlas.pages.count);
        assert_true(tn_batch_end(batch));
    }
    easel_end(e);
    assert_int_equal(most_pages, 7);
    assert_int_equal(hash_of_text(state, "Ag", 32, 1), before);
}

static void misuse_is_an_error_and_the_next_batch_works(void **state)
{
    easel *e = easel_begin(state);
    tn_texture texture = quarters(e);
    tn_sprite_batch *batch = tn_batch_begin(e->graphics, NULL);
    tn_batch_draw_at(batch, texture, (tn_vec2){0, 0}, TN_WHITE);
    tn_texture_destroy(e->graphics, texture);
    tn_batch_draw_at(batch, texture, (tn_vec2){20, 20}, TN_WHITE);
    assert_error(e->diagnostics, "stale-texture");
    assert_null(tn_batch_begin(e->graphics, NULL));
    assert_error(e->diagnostics, "batch-open");
    tn_batch_draw_in(batch, TN_NO_TEXTURE, all, TN_WHITE);
    assert_error(e->diagnostics, "batch-closed", "draw between");
    assert_false(tn_batch_end(batch));
    assert_true(tn_batch_end(tn_batch_begin(e->graphics, NULL)));
    easel_end(e);
    assert_ink(e, 0, 0, 8, 8);

    batch = tn_batch_begin(e->graphics, NULL);
    tn_batch_draw_in(batch, TN_NO_TEXTURE, all, TN_WHITE);
    assert_false(tn_batch_end(batch));
    assert_error(e->diagnostics, NULL, "outside a frame");
}

static void absurd_numbers_and_no_device_draw_nothing(void **state)
{
    easel *e = easel_begin(state);
    tn_sprite_batch *batches[] = {tn_batch_begin(NULL, NULL), tn_batch_begin(e->graphics, NULL)};
    const float numbers[] = {NAN, INFINITY, -INFINITY, -1};
    for (int i = 0; i < 8; i++) {
        float n = numbers[i / 2];
        tn_sprite_batch *batch = batches[i % 2];
        tn_batch_draw(batch, NULL);
        tn_batch_draw_text(batch, NULL, (tn_vec2){0, 0}, 12, TN_WHITE);
        tn_batch_draw_text(batch, "A", (tn_vec2){0, 0}, n, TN_WHITE);
        tn_batch_draw_text(batch, "A", (tn_vec2){n * 1e30f, 0}, 12, TN_WHITE);
        tn_batch_draw_box(batch, (tn_box){0, 0, n, 10}, n, (tn_brush){.color = red});
        tn_batch_draw_circle(batch, (tn_vec2){0, 0}, n, (tn_brush){red, .thickness = 2});
    }
    assert_false(tn_batch_end(batches[0]));
    assert_true(tn_batch_end(batches[1]));
    easel_end(e);
    assert_ink(e, 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_covers_its_own_pixels),
        cmocka_unit_test(the_source_picks_a_part_and_the_tint_multiplies_it),
        cmocka_unit_test(a_sprite_grows_and_turns_clockwise_about_its_origin),
        cmocka_unit_test(a_flip_mirrors_the_picture_in_place),
        cmocka_unit_test(sorting_follows_depth_and_keeps_equals_in_order),
        cmocka_unit_test(any_number_of_textures_draw_rightly_and_eight_share_a_call),
        cmocka_unit_test(blend_modes_mix_with_what_is_behind),
        cmocka_unit_test(a_wrapping_sampler_repeats_the_texture),
        cmocka_unit_test(the_transform_applies_before_the_scissor),
        cmocka_unit_test(changing_the_target_sends_earlier_sprites_to_the_old_one),
        cmocka_unit_test(shapes_cover_what_they_name),
        cmocka_unit_test(a_translucent_rounded_box_is_even),
        cmocka_unit_test(invalid_and_missing_characters_draw_the_replacement),
        cmocka_unit_test(scaled_text_is_as_sharp_as_text_of_that_size),
        cmocka_unit_test(text_of_ever_new_sizes_does_not_grow_the_atlas_for_ever),
        cmocka_unit_test(misuse_is_an_error_and_the_next_batch_works),
        cmocka_unit_test(absurd_numbers_and_no_device_draw_nothing),
    };
    return cmocka_run_group_tests(tests, easel_open, easel_close);
}
