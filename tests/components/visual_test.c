// Visual, Camera, Light and Sky, as a game file uses them.
#include "picture.h"
#include "support/test.h"

#include <tenon/components/visual.h>
#include <tenon/physics.h>

#include <stdlib.h>

#define CAMERA "<object name='eye' position='0 0 5'><Camera/></object>"
enum { CLEAR = 0x6495ed };

static stage *show(const char *xml)
{
    stage *s = stage_open();
    s->def.pictures = true;
    stage_start(s, xml);
    return s;
}

TEST(a_visual_follows_its_fields_its_object_and_its_enabled_flag)
{
    stage *s = show(
        CAMERA
        "<object name='cart'><object name='box'><Visual color='red' unlit='true' offset='0 1 0' scale='2 0.2 0.2' rotation='0 0 90'/></object></object>");
    assert_int_equal(seen(s, 0, 1.8f, 0), 0xff0000);
    assert_int_equal(seen(s, 0.8f, 1, 0), CLEAR);
    stage_tick(s, 2);
    stage_set(s, "cart/box.Visual.color", "#00ff00");
    stage_set(s, "cart.position.x", "2");
    stage_tick(s, 1);
    assert_int_equal(seen(s, 0, 1, 0), CLEAR);
    assert_int_equal(seen(s, 2, 1, 0), 0x00ff00);

    tn_set_object_enabled(stage_world(s), stage_object(s, "cart"), false);
    stage_tick(s, 1);
    stage_set(s, "cart/box.Visual.color", "blue");
    stage_tick(s, 1);
    assert_int_equal(seen(s, 2, 1, 0), CLEAR);
    tn_set_object_enabled(stage_world(s), stage_object(s, "cart"), true);
    stage_tick(s, 1);
    assert_int_equal(seen(s, 2, 1, 0), 0x0000ff);
    tn_destroy(stage_world(s), stage_object(s, "cart"));
    stage_tick(s, 1);
    assert_int_equal(seen(s, 2, 1, 0), CLEAR);
    stage_close(s);
}

TEST(a_visual_gives_its_shape_with_no_graphics)
{
    stage *s = stage_play(
        "<object name='a'><Visual shape='capsule' scale='0.5' offset='0 1 0' visible='false'/></object>");
    tn_world *world = stage_world(s);
    tn_ref visual = tn_find_component(world, stage_object(s, "a"), TN_TYPE(Shape), NULL);
    tn_shape shape = {0};
    assert_true(tn_interface(world, visual, Shape)->describe(world, visual, &shape));
    assert_int_equal(shape.kind, TN_SHAPE_CAPSULE);
    assert_vec3_near(shape.size, 0.5f, 1, 0.5f, 0);
    assert_vec3_near(shape.offset, 0, 1, 0, 0);
    stage_close(s);
}

TEST(a_light_shines_the_way_its_object_faces)
{
    stage *s = show(
        CAMERA
        "<object><Visual/></object><object name='sun' rotation='0 10 0'><Light color='red'/></object>");
    assert_true(seen(s, 0, 0, 0.5f) >> 16 > 230);
    stage_set(s, "sun.rotation.y", "180");
    stage_tick(s, 1);
    assert_true(seen(s, 0, 0, 0.5f) >> 16 < 150);
    stage_close(s);
}

TEST(the_last_enabled_sky_shows_and_with_none_the_clear_colour)
{
    stage *s = show(CAMERA "<object name='day'><Sky zenith='red' horizon='red'/></object>"
                           "<object name='night'><Sky zenith='black' horizon='black'/></object>");
    assert_true(seen(s, 0, 1, 0) >> 16 < 30);
    tn_destroy(stage_world(s), stage_object(s, "night"));
    stage_tick(s, 1);
    assert_true(seen(s, 0, 1, 0) >> 16 > 250);
    tn_destroy(stage_world(s), stage_object(s, "day"));
    stage_tick(s, 1);
    assert_int_equal(seen(s, 0, 1, 0), CLEAR);
    stage_close(s);
}

TEST(an_upper_screen_draws_over_a_lower_one_whatever_the_depth)
{
    stage *s = show(
        "<game init='low high'><screen name='low'>" CAMERA
        "<object><Visual color='red' unlit='true' scale='3'/></object></screen>"
        "<screen name='high'>" CAMERA
        "<object position='0 0 -3'><Visual color='blue' unlit='true'/></object></screen></game>");
    assert_int_equal(seen(s, 0, 0, 0), 0x0000ff);
    assert_int_equal(seen(s, 1, 0, 1), 0xff0000);
    stage_close(s);
}

TEST(a_camera_that_cannot_see_stops_the_start_and_names_its_line)
{
    stage *s = stage_open();
    assert_false(stage_try_start(
        s, "<game><screen name='a'>\n<object><Camera near='5' far='2'/></object></screen></game>"));
    assert_true(stage_reported(s, "game.xml:2:"));
    assert_true(stage_reported(s, "'far' is not beyond 'near'"));
    stage_close(s);
}

TEST(a_game_chooses_its_quality_unless_the_engine_is_told_another)
{
    for (int told = 0; told < 2; told++) {
        stage *s = stage_open();
        s->def.pictures = true;
        s->def.quality = told ? TN_QUALITY_HIGH : TN_QUALITY_AUTO;
        stage_start(s, "<game quality='low'><screen name='main'/></game>");
        assert_int_equal(
            tn_graphics_quality(tn_services_get(tn_engine_services(s->engine), tn_graphics)),
            told ? TN_QUALITY_HIGH : TN_QUALITY_LOW);
        stage_close(s);
    }
}

TEST(a_flickering_light_changes_with_the_ticks_and_not_with_the_draws)
{
    stage *s = stage_open();
    s->def.pictures = true;
    stage_start(
        s,
        "<object><Visual/></object><object position='0 0 2'><Camera/><Light kind='point' intensity='0.4' flicker='1'/></object>");
    int shades[3], width, height;
    for (int i = 0; i < 3; i++) {
        stage_tick(s, i == 1 ? 0 : 12);
        unsigned char *pixels = stage_pixels(s, &width, &height);
        shades[i] = pixels[(size_t)(height / 2 * width + width / 2) * 4];
        free(pixels);
    }
    assert_int_equal(shades[0], shades[1]);
    assert_int_not_equal(shades[1], shades[2]);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_visual_follows_its_fields_its_object_and_its_enabled_flag),
        cmocka_unit_test(a_visual_gives_its_shape_with_no_graphics),
        cmocka_unit_test(a_light_shines_the_way_its_object_faces),
        cmocka_unit_test(the_last_enabled_sky_shows_and_with_none_the_clear_colour),
        cmocka_unit_test(an_upper_screen_draws_over_a_lower_one_whatever_the_depth),
        cmocka_unit_test(a_camera_that_cannot_see_stops_the_start_and_names_its_line),
        cmocka_unit_test(a_game_chooses_its_quality_unless_the_engine_is_told_another),
        cmocka_unit_test(a_flickering_light_changes_with_the_ticks_and_not_with_the_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
