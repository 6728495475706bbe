// Terrain: its levels of detail, and its layers.
#include "studio.h"

#include <stdlib.h>

enum { COLUMNS = 300, ROWS = 211 };
static uint16_t samples[ROWS * COLUMNS];
static const tn_color white = {1, 1, 1, 1}, red = {1, 0, 0, 1}, green = {0, 1, 0, 1},
                      blue = {0, 0, 1, 1};

// Hills, with a rough patch beside a plain so that fine chunks meet very coarse ones.
static tn_terrain_def hills(void)
{
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int x = i % COLUMNS, z = i / COLUMNS;
        float height = 0.5f + 0.3f * sinf((float)x / 9) * cosf((float)z / 7);
        if (x > 256)
            height = 0.5f + 0.002f * (float)(i * 7919 % 101);
        else if (x > 120)
            height = 0.5f + 0.002f * sinf((float)z);
        samples[i] = (uint16_t)(height * 65535);
    }
    return (tn_terrain_def){.samples = samples,
                            .columns = COLUMNS,
                            .rows = ROWS,
                            .size = {COLUMNS - 1, 12, ROWS - 1},
                            .color = white};
}

STUDIO_TEST(chunks_of_different_detail_leave_no_cracks)
{
    assert_true(tn_graphics_set_quality(s->graphics, TN_QUALITY_LOW));
    tn_terrain_def def = hills();
    assert_true(tn_terrain_set(s->world, &(tn_drawable_id){0}, &def));
    tn_size size = {WIDTH, HEIGHT};
    for (int i = 0; i < 24; i++) {
        tn_vec3 eye = {(float)(i * 11 - 125), 11 + (float)(i % 3 * 6), (float)(i * 37 % 120 - 60)};
        float turn = (float)i * 2.4f;
        studio_look(s, eye, tn_vec3_add(eye, (tn_vec3){sinf(turn), -0.4f, cosf(turn)}));
        studio_shoot(s);
        // Whatever is under the ground is hidden by it.
        tn_view view;
        tn_active_view(s->world, 0, &view);
        for (int z = -100; z <= 100; z++) {
            for (int x = -145; x <= 145; x++) {
                tn_vec2 pixel;
                if (tn_view_project(&view, size, (tn_vec3){(float)x, 0, (float)z}, &pixel) &&
                    pixel.x >= 0 && pixel.x < WIDTH && pixel.y >= 0 && pixel.y < HEIGHT - 1)
                    assert_int_not_equal(studio_pixel(s, (int)pixel.x, (int)pixel.y + 1), 0);
            }
        }
    }
    assert_true(tn_graphics_set_quality(s->graphics, TN_QUALITY_AUTO));
}

STUDIO_TEST(it_is_coarser_from_afar_whichever_way_the_camera_came)
{
    tn_terrain_def def = hills();
    def.casts_shadow = true;
    assert_true(tn_terrain_set(s->world, &(tn_drawable_id){0}, &def));
    studio_look(s, (tn_vec3){0, 600, 1}, (tn_vec3){0, 0, 0});
    uint64_t afar = studio_shoot(s).triangles;
    assert_int_in_range(afar, 1, ROWS * COLUMNS * 2 / 20);
    for (int x = -100; x <= -80; x += 2) {
        studio_look(s, (tn_vec3){(float)x, 14, 0}, (tn_vec3){0, 0, 0});
        studio_shoot(s);
    }
    assert_true(studio_shoot(s).triangles > afar * 2);
    assert_int_equal(studio_shoot(s).uploaded_bytes, 0);
    static uint8_t walked[WIDTH * HEIGHT * 4];
    memcpy(walked, s->picture->pixels, sizeof walked);
    studio_new_device(s, 0);
    studio_shoot(s);
    assert_memory_equal(walked, s->picture->pixels, sizeof walked);
}

// 8 m square: level and low in the west, then a slope of 63 degrees, then level at 4 m. Light from
// all round shows each colour as it is.
static tn_terrain_def step(studio *s)
{
    static uint16_t profile[2][33];
    for (int x = 0; x < 33; x++)
        profile[0][x] = profile[1][x] = (uint16_t)(65535 * tn_clamp((float)(x - 12) / 8, 0, 1));
    tn_light_set(s->world, &(tn_light_id){0}, &(tn_light_def){0});
    tn_sky_set(s->world, &(tn_sky){.ambient = 0.5f / 0.62f, .ambient_color = white});
    tn_lens lens = {.far = 100, .orthographic = true, .height = 8};
    tn_camera_set(s->world, &s->camera, &(tn_camera_def){.lens = lens, .floats = true});
    tn_camera_place(s->world, s->camera, (tn_vec3){0, 20, 0},
                    tn_quat_from_euler((tn_euler){-90, 0, 0}), true);
    return (tn_terrain_def){
        .samples = *profile, .columns = 33, .rows = 2, .size = {8, 4, 8}, .color = red};
}

static tn_terrain_layer layer_of(tn_color color)
{
    return (tn_terrain_layer){.color = color, .height.max = 100, .slope.max = 90};
}

static uint32_t ground(studio *s, float x, float z)
{
    return studio_seen(s, (tn_vec3){x, 0, z});
}

STUDIO_TEST(layers_follow_height_and_slope_and_the_later_covers_the_earlier)
{
    tn_terrain_def def = step(s);
    def.layers[0] = layer_of(green);
    def.layers[0].height.min = 2;
    def.layers[1] = layer_of(white);
    def.layers[1].slope.min = 40;
    def.layers[1].tile = 1;
    def.layers[1].texture = studio_image(s, "blue.png", 1, 1, (uint8_t[]){0, 0, 255, 255});
    def.layer_count = 2;
    tn_drawable_id id = {0};
    for (int faceted = 0; faceted < 2; faceted++) {
        def.faceted = faceted;
        assert_true(tn_terrain_set(s->world, &id, &def));
        studio_shoot(s);
        assert_color(ground(s, -3, 0), 0xbc0000, 1);
        assert_color(ground(s, 0.5f, 0), 0x0000bc, 1);
        assert_color(ground(s, 3, 0), 0x00bc00, 1);
    }
}

STUDIO_TEST(the_channels_of_a_splat_share_the_ground_with_its_top_row_at_minus_z)
{
    tn_terrain_def def = step(s);
    tn_loaded splat =
        studio_image(s, "splat.png", 1, 2, (uint8_t[]){128, 127, 0, 255, 0, 0, 0, 255});
    for (; def.layer_count < 2; def.layer_count++) {
        tn_terrain_layer *layer = &def.layers[def.layer_count];
        *layer = layer_of(def.layer_count ? blue : green);
        layer->splat = splat;
        layer->channel = (tn_channel)def.layer_count;
    }
    assert_true(tn_terrain_set(s->world, &(tn_drawable_id){0}, &def));
    studio_shoot(s);
    assert_color(ground(s, -3, -3), 0x008989, 1);
    assert_color(ground(s, -3, 3), 0xbc0000, 1);
}

STUDIO_TEST(each_of_seven_layers_reads_its_own_channel_and_band)
{
    tn_terrain_def def = step(s);
    tn_loaded splat = studio_image(s, "blue.png", 1, 1, (uint8_t[]){0, 0, 255, 0});
    for (; def.layer_count < TN_MAX_TERRAIN_LAYERS; def.layer_count++) {
        def.layers[def.layer_count] = layer_of(white);
        def.layers[def.layer_count].splat = splat;
        def.layers[def.layer_count].channel = (tn_channel)(def.layer_count % 2 * 3);
    }
    def.layers[4] = layer_of(green);
    def.layers[4].height.min = 2;
    def.layers[6].color = blue;
    def.layers[6].channel = (tn_channel)2;
    def.layers[6].slope.min = 40;
    assert_true(tn_terrain_set(s->world, &(tn_drawable_id){0}, &def));
    studio_shoot(s);
    assert_color(ground(s, -3, 0), 0xbc0000, 1);
    assert_color(ground(s, -0.5f, 0), 0x0000bc, 1);
    assert_color(ground(s, 3, 0), 0x00bc00, 1);
}

STUDIO_TEST(a_colour_map_and_a_detail_texture_multiply_and_mid_grey_is_neutral)
{
    tn_terrain_def def = step(s);
    def.color = white;
    def.color_map = studio_image(s, "map.png", 1, 2, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255});
    uint8_t grain[8][4] = {0};
    memset(grain, 128, sizeof grain / 2);
    def.detail = studio_image(s, "grain.png", 8, 1, *grain);
    def.detail_tile = 4;
    assert_true(tn_terrain_set(s->world, &(tn_drawable_id){0}, &def));
    studio_shoot(s);
    assert_color(ground(s, -3, -3), 0xbc0000, 1);
    assert_color(ground(s, 1.2f, 3), 0x00bc00, 1);
    assert_color(ground(s, 3, 3), 0, 1);
}

STUDIO_TEST(new_heights_show_once_it_is_reshaped)
{
    tn_terrain_def def = step(s);
    uint16_t level[4] = {0};
    def.samples = level;
    def.columns = 2;
    def.layers[def.layer_count] = layer_of(green);
    def.layers[def.layer_count++].height.min = 2;
    tn_drawable_id id = {0};
    assert_true(tn_terrain_set(s->world, &id, &def));
    studio_shoot(s);
    assert_color(ground(s, 0, 0), 0xbc0000, 1);
    memset(level, 0xff, sizeof level);
    tn_drawable_reshaped(s->world, id);
    studio_shoot(s);
    assert_color(ground(s, 0, 0), 0x00bc00, 1);
}

STUDIO_TEST(a_third_splat_or_too_small_a_grid_is_refused)
{
    tn_terrain_def def = step(s);
    for (; def.layer_count < 3; def.layer_count++) {
        char name[] = {(char)('a' + def.layer_count), '.', 'p', 'n', 'g', 0};
        def.layers[def.layer_count].splat = studio_image(s, name, 1, 1, (uint8_t[]){0, 0, 0, 255});
    }
    tn_drawable_id id = {0};
    assert_false(tn_terrain_set(s->world, &id, &def));
    assert_error(s->diagnostics, "bad-terrain", "splat");
    def.rows = 1;
    assert_false(tn_terrain_set(s->world, &id, &def));
    assert_error(s->diagnostics, "bad-terrain", "samples");
    assert_true(TN_IS_NULL(id));
    tn_diagnostics_clear(s->diagnostics);
}

STUDIO_TEST(each_failed_allocation_is_an_error_and_leaks_nothing)
{
    for (long nth = 1, refused = 1; refused; nth++) {
        tn_terrain_def def = step(s);
        tn_drawable_id id = {0};
        long before = s->heap.refused;
        s->heap.fail_at = s->heap.requests + nth;
        bool was_set = tn_terrain_set(s->world, &id, &def);
        s->heap.fail_at = 0;
        assert_int_equal(refused = s->heap.refused - before, !was_set);
        assert_true(tn_terrain_set(s->world, &id, &def));
        studio_shoot(s);
        assert_color(ground(s, -3, 0), 0xbc0000, 1);
        tn_world_destroy(s->world);
        studio_enter((void **)&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(chunks_of_different_detail_leave_no_cracks),
        studio_test(it_is_coarser_from_afar_whichever_way_the_camera_came),
        studio_test(layers_follow_height_and_slope_and_the_later_covers_the_earlier),
        studio_test(the_channels_of_a_splat_share_the_ground_with_its_top_row_at_minus_z),
        studio_test(each_of_seven_layers_reads_its_own_channel_and_band),
        studio_test(a_colour_map_and_a_detail_texture_multiply_and_mid_grey_is_neutral),
        studio_test(new_heights_show_once_it_is_reshaped),
        studio_test(a_third_splat_or_too_small_a_grid_is_refused),
        studio_test(each_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
