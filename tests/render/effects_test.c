// Lines and billboards.
#include "studio.h"

#include <tenon/effects.h>

static const tn_color red = {1, 0, 0, 1}, green = {0, 1, 0, 1}, blue = {0, 0, 1, 1};
static const tn_vec3 origin = {0, 0, 0}, left = {-2, 0, 0}, right = {2, 0, 0};

static void look(studio *s)
{
    studio_look(s, (tn_vec3){0, 0, 5}, origin);
}

static void add_wall(studio *s)
{
    tn_drawable_def wall =
        studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){0, 0, 1}, (tn_vec3){1, 1, 0.1f}, blue);
    wall.unlit = true;
    studio_add(s, wall);
}

static void show(studio *s, tn_billboard_style style, float z, tn_color color)
{
    tn_draw_billboards(s->world, &style, &(tn_billboard){{0, 0, z}, 2, .color = color}, 1);
}

STUDIO_TEST(a_line_is_as_wide_as_its_pen_at_any_distance_and_shows_for_one_frame)
{
    look(s);
    tn_draw_line(s->world, &(tn_pen){red, .width = 4}, (tn_vec3){-99, 0, 0}, (tn_vec3){99, 0, -20});
    studio_shoot(s);
    assert_int_equal(studio_count_drawn(s), 4 * WIDTH);
    assert_color(studio_pixel(s, 5, HEIGHT / 2), 0xff0000, 1);
    studio_shoot(s);
    assert_int_equal(studio_count_drawn(s), 0);
}

STUDIO_TEST(a_line_is_hidden_by_what_is_in_front_as_far_as_its_pen_says)
{
    look(s);
    add_wall(s);
    const uint32_t behind[] = {0x0000ff, 0x800080, 0xff0000};
    for (int i = 0; i < 3; i++) {
        tn_draw_line(s->world, &(tn_pen){red, 4, .through = (float)i / 2}, left, right);
        studio_shoot(s);
        assert_color(studio_seen(s, origin), behind[i], 2);
        assert_color(studio_seen(s, (tn_vec3){1.5f, 0, 0}), 0xff0000, 1);
    }
    tn_draw_line(s->world, &(tn_pen){red, .width = 4}, (tn_vec3){-1, 0, 1.05f},
                 (tn_vec3){1, 0, 1.05f});
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0xff0000, 1);
}

STUDIO_TEST(a_line_that_passes_behind_the_camera_is_cut_and_nonsense_is_left_out)
{
    look(s);
    for (int through = 0; through < 2; through++) {
        tn_pen pen = {red, 4, .through = (float)through};
        tn_draw_line(s->world, &pen, (tn_vec3){0, -1, 0}, (tn_vec3){0, -1, 50});
        tn_draw_line(s->world, &pen, (tn_vec3){1, 1, 6}, (tn_vec3){-1, 1, 9});
        tn_draw_line(s->world, &pen, (tn_vec3){NAN, 0, 0}, origin);
        studio_shoot(s);
        assert_color(studio_pixel(s, WIDTH / 2, HEIGHT - 1), 0xff0000, 1);
        assert_near(studio_count_drawn(s), 4 * 39, 8);
    }
}

STUDIO_TEST(a_line_from_a_tick_shows_in_every_frame_of_its_ticks_and_none_pile_up)
{
    look(s);
    tn_draw_line(s->world, &(tn_pen){red, 2, .ticks = 2}, left, right);
    for (int tick = 0; tick < 3; tick++) {
        studio_tick(s);
        assert_int_equal(studio_shoot(s).quads, tick < 2);
        assert_int_equal(studio_shoot(s).quads, tick < 2);
    }
    for (int tick = 0; tick < 100; tick++) {
        tn_draw_line(s->world, &(tn_pen){red, .width = 2}, left, right);
        show(s, (tn_billboard_style){0}, 0, red);
        studio_tick(s);
    }
    assert_int_equal(studio_shoot(s).quads, 2);
}

STUDIO_TEST(figures_lie_where_they_are_put)
{
    look(s);
    tn_pen pen = {red, .width = 3};
    tn_draw_circle(s->world, &pen, left, (tn_vec3){0, 0, 1}, 1);
    tn_draw_box(s->world, &pen, tn_affine_compose(right, TN_QUAT_IDENTITY, (tn_vec3){1, 2, 1}));
    tn_draw_grid(s->world, &pen,
                 tn_affine_compose((tn_vec3){0, -2, 0}, TN_QUAT_IDENTITY, (tn_vec3){1, 1, 1}), 1);
    assert_int_equal(studio_shoot(s).quads, 48 + 12 + 6);
    assert_color(studio_seen(s, (tn_vec3){-1.4f, 0.8f, 0}), 0xff0000, 8);
    assert_color(studio_seen(s, left), 0, 0);
    assert_color(studio_seen(s, (tn_vec3){2.5f, 0, 0.5f}), 0xff0000, 8);
    assert_color(studio_seen(s, (tn_vec3){0.5f, -2, 1}), 0xff0000, 8);
}

STUDIO_TEST(billboards_blend_from_back_to_front_behind_solids_and_glow_adds)
{
    look(s);
    add_wall(s);
    tn_vec3 beside = {0.8f, 0, 0};
    show(s, (tn_billboard_style){.shape = TN_BILLBOARD_SQUARE}, 0.2f, (tn_color){1, 0, 0, 0.5f});
    show(s, (tn_billboard_style){.shape = TN_BILLBOARD_SQUARE}, 0, green);
    studio_shoot(s);
    assert_color(studio_seen(s, beside), 0x807f00, 2);
    assert_color(studio_seen(s, origin), 0x0000ff, 1);
    show(s, (tn_billboard_style){TN_BILLBOARD_SQUARE, .glow = 1}, 2, red);
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0xff00ff, 1);
}

STUDIO_TEST(a_billboard_has_its_shape_or_its_texture_upright_from_any_side)
{
    studio_look(s, (tn_vec3){-5, 0, 0}, origin);
    const double shares[] = {
        [TN_BILLBOARD_DISC] = 0.785, [TN_BILLBOARD_SQUARE] = 1, [TN_BILLBOARD_HEXAGON] = 0.65};
    for (tn_billboard_shape shape = TN_BILLBOARD_DISC; shape <= TN_BILLBOARD_HEXAGON; shape++) {
        show(s, (tn_billboard_style){.shape = shape}, 0, red);
        studio_shoot(s);
        double area = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            area += RED_OF(studio_pixel(s, i % WIDTH, i / WIDTH)) / 255.0;
        assert_near(area / 1728, shares[shape], 0.03);
    }
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0};
    show(s, (tn_billboard_style){.texture = studio_image(s, "a.png", 2, 2, pixels)}, 0,
         (tn_color){1, 1, 1, 1});
    studio_shoot(s);
    assert_color(studio_seen(s, (tn_vec3){0, 0.8f, -0.8f}), 0xff0000, 1);
    assert_color(studio_seen(s, (tn_vec3){0, 0.8f, 0.8f}), 0x00ff00, 1);
    assert_color(studio_seen(s, (tn_vec3){0, -0.8f, 0.8f}), 0, 1);
}

STUDIO_TEST(effects_go_on_with_a_new_device)
{
    look(s);
    for (int samples = 1; samples <= 4; samples += 3) {
        studio_new_device(s, samples);
        show(s, (tn_billboard_style){.shape = TN_BILLBOARD_DISC}, 0, red);
        studio_shoot(s);
        assert_color(studio_seen(s, origin), 0xff0000, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(a_line_is_as_wide_as_its_pen_at_any_distance_and_shows_for_one_frame),
        studio_test(a_line_is_hidden_by_what_is_in_front_as_far_as_its_pen_says),
        studio_test(a_line_that_passes_behind_the_camera_is_cut_and_nonsense_is_left_out),
        studio_test(a_line_from_a_tick_shows_in_every_frame_of_its_ticks_and_none_pile_up),
        studio_test(figures_lie_where_they_are_put),
        studio_test(billboards_blend_from_back_to_front_behind_solids_and_glow_adds),
        studio_test(a_billboard_has_its_shape_or_its_texture_upright_from_any_side),
        studio_test(effects_go_on_with_a_new_device),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
