// Ambient occlusion: where it darkens, and all that it must leave alone.
#include "studio.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

static const tn_color white = {1, 1, 1, 1};
static const tn_vec3 eye = {0, 2.5f, 3}, origin = {0, 0, 0}, crease = {0, 0, 0.06f},
                     open_floor = {0, 0, 1.5f};

typedef struct photo {
    int green[HEIGHT][WIDTH];
} photo;

static void set_sky(studio *s, tn_sky sky, float occlusion)
{
    sky.ambient_color = white;
    sky.ambient_occlusion = occlusion;
    assert_true(tn_sky_set(s->world, &sky));
}

static void shoot_with(studio *s, float occlusion)
{
    set_sky(s, (tn_sky){.ambient = 1}, occlusion);
    studio_shoot(s);
}

static photo keep(const studio *s)
{
    photo kept = {0};
    for (int y = 0; y < s->picture->height; y++)
        for (int x = 0; x < s->picture->width; x++)
            kept.green[y][x] = GREEN_OF(studio_pixel(s, x, y));
    return kept;
}

// The most by which the last picture, from the column `left` on, differs from one that was kept.
static int difference(const studio *s, const photo *kept, int left, int width)
{
    int most = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < width; x++)
            most = TN_MAX(most, abs(GREEN_OF(studio_pixel(s, left + x, y)) - kept->green[y][x]));
    return most;
}

static int most_darkening(studio *s, tn_sky sky)
{
    set_sky(s, sky, 0);
    studio_shoot(s);
    photo plain = keep(s);
    set_sky(s, sky, 1);
    studio_shoot(s);
    return difference(s, &plain, 0, WIDTH);
}

static int darkening_at(studio *s, tn_vec3 point)
{
    shoot_with(s, 0);
    int plain = GREEN_OF(studio_seen(s, point));
    shoot_with(s, 1);
    return plain - GREEN_OF(studio_seen(s, point));
}

static tn_drawable_def box(tn_vec3 position, tn_vec3 size)
{
    tn_drawable_def def = studio_shape(TN_PRIMITIVE_BOX, position, size, white);
    def.roughness = 1;
    return def;
}

// Its front stands on the x axis.
static tn_drawable_def wall(void)
{
    return box((tn_vec3){0, 1, -0.5f}, (tn_vec3){40, 2, 1});
}

static tn_drawable_def ground(void)
{
    return box((tn_vec3){0, -0.5f, 0}, (tn_vec3){40, 1, 40});
}

static void set_scene(studio *s, float sunlight)
{
    tn_light_def sun = tn_default_light_def();
    sun.direction = (tn_vec3){0, -1, -1};
    sun.intensity = sunlight;
    assert_true(tn_light_set(s->world, &(tn_light_id){0}, &sun));
    studio_look(s, eye, origin);
}

static void build_corner(studio *s)
{
    set_scene(s, 0);
    studio_add(s, ground());
    studio_add(s, wall());
}

static void set_camera(studio *s, tn_camera_id *id, tn_lens lens, int player, tn_vec3 from)
{
    assert_true(tn_camera_set(s->world, id,
                              &(tn_camera_def){.lens = lens, .player = player, .floats = true}));
    tn_camera_place(s->world, *id, from, tn_quat_look(tn_vec3_scale(from, -1), (tn_vec3){0, 1, 0}),
                    true);
}

STUDIO_TEST(a_crease_darkens_with_the_strength_at_every_quality_but_low)
{
    build_corner(s);
    assert_true(tn_graphics_set_quality(s->graphics, TN_QUALITY_LOW));
    assert_int_equal(most_darkening(s, (tn_sky){.ambient = 1}), 0);
    for (tn_quality quality = TN_QUALITY_HIGH; quality >= TN_QUALITY_MEDIUM; quality--) {
        assert_true(tn_graphics_set_quality(s->graphics, quality));
        assert_int_equal(darkening_at(s, open_floor), 0);
        assert_int_in_range(darkening_at(s, crease), 25, 90);
        int once = GREEN_OF(studio_seen(s, crease));
        shoot_with(s, 2);
        assert_true(GREEN_OF(studio_seen(s, crease)) < once - 15);
    }
}

STUDIO_TEST(it_is_even_along_a_crease_and_steady_as_the_camera_moves)
{
    build_corner(s);
    shoot_with(s, 1);
    photo kept = keep(s);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = WIDTH / 4; x < WIDTH * 3 / 4; x++)
            assert_true(abs(kept.green[y][x] - kept.green[y][x + 1]) <= 1);
    int first = GREEN_OF(studio_seen(s, crease));
    for (int i = 1; i <= 6; i++) {
        tn_vec3 shift = {0.013f * (float)i, 0.005f * (float)i, 0};
        studio_look(s, tn_vec3_add(eye, shift), shift);
        studio_shoot(s);
        assert_int_in_range(GREEN_OF(studio_seen(s, crease)), first - 8, first + 8);
    }
}

STUDIO_TEST(what_is_flat_or_round_or_far_in_front_leaves_no_mark)
{
    set_scene(s, 0);
    studio_add(s, ground());
    studio_add(s, studio_shape(TN_PRIMITIVE_SPHERE, (tn_vec3){0.4f, 1.6f, 1.5f},
                               (tn_vec3){0.6f, 0.6f, 0.6f}, white));
    assert_int_in_range(most_darkening(s, (tn_sky){.ambient = 1}), 0, 2);
}

STUDIO_TEST(the_edge_of_a_thing_takes_nothing_from_the_crease_behind_it)
{
    build_corner(s);
    tn_vec3 middle = tn_vec3_scale(eye, 0.5f);
    studio_add(s, box(middle, (tn_vec3){0.3f, 0.5f, 0.1f}));
    assert_int_equal(darkening_at(s, tn_vec3_add(middle, (tn_vec3){0.125f, 0, 0})), 0);
    int beside = darkening_at(s, (tn_vec3){0.38f, 0, crease.z});
    int clear = darkening_at(s, (tn_vec3){1.4f, 0, crease.z});
    assert_int_in_range(beside, clear - 10, clear + 10);
}

STUDIO_TEST(terrain_takes_it_and_casts_it)
{
    static const uint16_t flat[4] = {0};
    tn_terrain_def land = {
        .samples = flat, .columns = 2, .rows = 2, .size = {40, 1, 40}, .color = white};
    set_scene(s, 0);
    assert_true(tn_terrain_set(s->world, &(tn_drawable_id){0}, &land));
    studio_add(s, wall());
    assert_true(darkening_at(s, crease) > 25);
    assert_true(darkening_at(s, (tn_vec3){0, 0.15f, 0}) > 10);
    assert_int_equal(darkening_at(s, open_floor), 0);
}

STUDIO_TEST(sunlight_and_haze_are_left_alone)
{
    set_scene(s, 0.7f);
    studio_add(s, ground());
    studio_add(s, wall());
    assert_int_equal(most_darkening(s, (tn_sky){.ambient = 0}), 0);
    assert_true(GREEN_OF(studio_seen(s, crease)) > 100);
    assert_int_equal(most_darkening(s, (tn_sky){.ambient = 1, .haze = 0.2f, .horizon = white}), 0);
}

STUDIO_TEST(what_is_unlit_casts_it_and_does_not_take_it)
{
    set_scene(s, 0);
    tn_drawable_def screen = wall();
    screen.unlit = true;
    studio_add(s, screen);
    studio_add(s, ground());
    assert_true(darkening_at(s, crease) > 25);
    assert_int_equal(darkening_at(s, (tn_vec3){0, 0.1f, 0}), 0);
}

STUDIO_TEST(glass_neither_casts_it_nor_takes_it)
{
    set_scene(s, 0);
    studio_add(s, ground());
    tn_drawable_def glass = wall();
    glass.color.a = 0.99f;
    tn_drawable_id id = studio_add(s, glass);
    assert_int_equal(most_darkening(s, (tn_sky){.ambient = 1}), 0);

    studio_add(s, wall());
    glass.local = box((tn_vec3){0, 0, 0.5f}, (tn_vec3){1, 0.02f, 1}).local;
    assert_true(tn_drawable_set(s->world, &id, &glass));
    assert_int_in_range(darkening_at(s, crease), 0, 1);
    assert_true(darkening_at(s, (tn_vec3){1.5f, 0, crease.z}) > 25);
}

STUDIO_TEST(a_cut_out_casts_it_only_where_it_is_solid)
{
    set_scene(s, 0);
    studio_add(s, ground());
    uint8_t pixels[16][4] = {0};
    memset(pixels, 255, sizeof pixels / 2);
    tn_drawable_def leaf = box((tn_vec3){0, 1, 0}, (tn_vec3){5, 2, 0.001f});
    leaf.texture = studio_image(s, "leaf.png", 16, 1, pixels[0]);
    studio_add(s, leaf);
    assert_true(darkening_at(s, (tn_vec3){-1.25f, 0, crease.z}) > 25);
    assert_int_equal(darkening_at(s, (tn_vec3){1.25f, 0, crease.z}), 0);
}

STUDIO_TEST(an_orthographic_view_has_it_and_a_very_long_one_has_no_noise)
{
    build_corner(s);
    tn_lens lens = tn_default_lens();
    lens.orthographic = true;
    lens.height = 4;
    set_camera(s, &s->camera, lens, 0, eye);
    assert_int_in_range(darkening_at(s, crease), 25, 90);
    assert_int_equal(darkening_at(s, open_floor), 0);
    lens.far = 1e6f;
    set_camera(s, &s->camera, lens, 0, eye);
    assert_int_equal(most_darkening(s, (tn_sky){.ambient = 1}), 0);
}

STUDIO_TEST(each_half_of_a_split_picture_is_as_its_view_alone_in_a_render_target)
{
    build_corner(s);
    set_sky(s, (tn_sky){.ambient = 1}, 1);
    const tn_vec3 eyes[] = {eye, {1, 2.4f, 3}};
    tn_texture target = tn_texture_create(
        s->graphics,
        &(tn_texture_def){.width = WIDTH / 2, .height = HEIGHT, .render_target = true});
    photo alone[2];
    for (int i = 0; i < 2; i++) {
        studio_look(s, eyes[i], origin);
        assert_true(tn_graphics_begin_frame(s->graphics, BLACK) &&
                    tn_graphics_set_target(s->graphics, target));
        tn_world_draw(s->world, &(tn_frame){.alpha = 1, .render_types = TN_RENDER_ALL});
        assert_true(tn_graphics_end_frame(s->graphics));
        assert_non_null(s->picture = tn_graphics_read(s->graphics, target));
        alone[i] = keep(s);
        assert_true(alone[i].green[HEIGHT / 2][WIDTH / 4] <
                    alone[i].green[HEIGHT - 1][WIDTH / 4] - 25);
    }
    tn_texture_destroy(s->graphics, target);
    set_camera(s, &s->camera, tn_default_lens(), 1, eyes[0]);
    set_camera(s, &(tn_camera_id){0}, tn_default_lens(), 2, eyes[1]);
    studio_shoot(s);
    for (int i = 0; i < 2; i++)
        assert_int_in_range(difference(s, &alone[i], i * WIDTH / 2, WIDTH / 2), 0, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(a_crease_darkens_with_the_strength_at_every_quality_but_low),
        studio_test(it_is_even_along_a_crease_and_steady_as_the_camera_moves),
        studio_test(what_is_flat_or_round_or_far_in_front_leaves_no_mark),
        studio_test(the_edge_of_a_thing_takes_nothing_from_the_crease_behind_it),
        studio_test(terrain_takes_it_and_casts_it),
        studio_test(sunlight_and_haze_are_left_alone),
        studio_test(what_is_unlit_casts_it_and_does_not_take_it),
        studio_test(glass_neither_casts_it_nor_takes_it),
        studio_test(a_cut_out_casts_it_only_where_it_is_solid),
        studio_test(an_orthographic_view_has_it_and_a_very_long_one_has_no_noise),
        studio_test(each_half_of_a_split_picture_is_as_its_view_alone_in_a_render_target),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
