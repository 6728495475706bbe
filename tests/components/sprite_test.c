#include "stage.h"
#include "support/test.h"

#include <tenon/components/flat.h>

#include <stdlib.h>

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff, CLEAR = 0x6495ed };

// A metre is 24 pixels, with the origin at 160 120. sheet.png is red and green over blue and white.
static stage *show(const char *xml)
{
    static const uint8_t pixels[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                     0,   0, 255, 255, 255, 255, 255, 255};
    stage *s = stage_open();
    s->def.pictures = true;
    assert_true(
        tn_image_save(&(tn_image){2, 2, 8, .pixels = pixels}, stage_path(s, "sheet.png"), NULL));
    stage_start(s, xml);
    return s;
}

static uint32_t color_at(stage *s, float x, float y)
{
    int width = 0, height = 0;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    const unsigned char *p = pixels + 4 * ((int)(120 - 24 * y) * width + (int)(160 + 24 * x));
    uint32_t color = (uint32_t)(p[0] << 16 | p[1] << 8 | p[2]);
    free(pixels);
    return color;
}

TEST(a_sprite_stands_upright_on_its_object_a_metre_high)
{
    stage *s = show("<object name='a' position='2 1 0'><Sprite texture='sheet.png'/></object>");
    assert_int_equal(color_at(s, 1.6f, 1.4f), RED);
    assert_int_equal(color_at(s, 2.4f, 0.6f), WHITE);
    assert_int_equal(color_at(s, 2.6f, 0.6f), CLEAR);
    stage_set(s, "a.Sprite.flip_x", "true");
    assert_int_equal(color_at(s, 1.6f, 1.4f), GREEN);
    stage_set(s, "a.Sprite.texture", "");
    stage_tick(s, 1);
    assert_int_equal(color_at(s, 1.6f, 1.4f), WHITE);
    stage_set(s, "a.Sprite.enabled", "false");
    stage_tick(s, 1);
    assert_int_equal(color_at(s, 1.6f, 1.4f), CLEAR);
    stage_close(s);
}

TEST(a_sprite_follows_its_pivot_its_objects_turn_and_the_camera)
{
    stage *s = show(
        "<object position='50 0 5'><Camera orthographic='true' height='10'/></object>"
        "<object position='50 0 0' rotation='0 0 90'><Sprite texture='sheet.png' pixels_per_unit='1' pivot='0 1'/></object>");
    assert_int_equal(color_at(s, -1.5f, 0.5f), RED);
    assert_int_equal(color_at(s, -0.5f, 1.5f), WHITE);
    assert_int_equal(color_at(s, 0.5f, 0.5f), CLEAR);
    stage_close(s);
}

TEST(a_sprite_whose_middle_is_out_of_view_still_draws)
{
    stage *s = show("<object position='20 0 0'><Sprite size='30 1' color='red'/></object>");
    assert_int_equal(color_at(s, 6, 0), RED);
    stage_close(s);
}

TEST(in_perspective_a_farther_sprite_is_smaller_and_one_behind_is_hidden)
{
    stage *s = show(
        "<object position='0 0 5'><Camera fov='90'/></object><object position='0 0 -5'><Sprite size='4' color='red'/></object>"
        "<object position='0 0 9'><Sprite size='40'/></object>");
    assert_int_equal(color_at(s, 0.9f, 0), RED);
    assert_int_equal(color_at(s, 1.1f, 0), CLEAR);
    stage_close(s);
}

TEST(sprites_draw_by_layer_then_z_then_y_then_as_written)
{
    stage *s = show(
        "<object position='-3 0 -9'><Sprite color='red' layer='1'/></object><object position='-3 0 9'><Sprite/></object>"
        "<object position='-1 0 1'><Sprite color='red'/></object><object position='-1 0 0'><Sprite/></object>"
        "<object position='1 -0.1 0'><Sprite color='red' sort_by_y='true'/></object><object position='1 0 0'><Sprite sort_by_y='true'/></object>"
        "<object position='3 0 0'><Sprite/></object><object position='3 0.1 0'><Sprite color='red'/></object>");
    for (int x = -3; x <= 3; x += 2)
        assert_int_equal(color_at(s, (float)x, 0), RED);
    stage_close(s);
}

TEST(frames_count_row_by_row)
{
    stage *s = show(
        "<object name='a'><Sprite texture='sheet.png' columns='2' rows='2' frame='1' fps='60'/></object>");
    assert_int_equal(color_at(s, -0.4f, -0.4f), GREEN);
    stage_tick(s, 1);
    assert_int_equal(color_at(s, 0.4f, 0.4f), BLUE);
    stage_close(s);
}

TEST(an_animation_keeps_time_and_loops_over_its_own_frames)
{
    stage *s = stage_play(
        "<object name='a'><Sprite columns='8' first_frame='2' last_frame='4' fps='10'/></object>");
    for (int tick = 0; tick < 600; tick++) {
        assert_int_equal(stage_number(s, "a.Sprite.frame"), 2 + tick / 6 % 3);
        stage_tick(s, 1);
    }
    stage_close(s);
}

TEST(an_animation_that_does_not_loop_finishes_once_and_can_play_again)
{
    stage *s =
        stage_play("<object name='a'><Health/><Sprite columns='4' fps='30' loop='false'>"
                   "<on event='finished' call='self.Health.damage' with='1'/></Sprite></object>");
    stage_tick(s, 30);
    assert_int_equal(stage_number(s, "a.Sprite.frame"), 3);
    assert_int_equal(stage_number(s, "a.Health.current"), 99);
    tn_ref sprite = tn_find_component(stage_world(s), stage_object(s, "a"), TN_TYPE(Sprite), NULL);
    // Asking for what is already playing does not start it again.
    for (int i = 0; i < 5; i++) {
        assert_true(tn_call_method(stage_world(s), sprite, "play",
                                   (tn_value[]){TN_INT(0), TN_INT(2)}, 2, NULL));
        stage_tick(s, 1);
    }
    stage_tick(s, 2);
    assert_int_equal(stage_number(s, "a.Sprite.frame"), 2);
    assert_int_equal(stage_number(s, "a.Health.current"), 98);
    stage_close(s);
}

TEST(a_disabled_animation_waits_and_then_goes_on_at_its_old_speed)
{
    stage *s = stage_play("<object name='a'><Sprite columns='100' fps='60'/></object>");
    for (int round = 1; round <= 3; round++) {
        stage_tick(s, 10);
        stage_set(s, "a.enabled", "false");
        stage_tick(s, round);
        assert_int_equal(stage_number(s, "a.Sprite.frame"), 10 * round);
        stage_set(s, "a.enabled", "true");
    }
    stage_close(s);
}

TEST(a_frame_that_the_sheet_lacks_is_an_error)
{
    stage *s = stage_open();
    assert_false(
        stage_try_start(s, "<object><Sprite columns='2' rows='2' last_frame='4'/></object>"));
    assert_true(stage_reported(s, "there is no frame 4"));
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_stands_upright_on_its_object_a_metre_high),
        cmocka_unit_test(a_sprite_follows_its_pivot_its_objects_turn_and_the_camera),
        cmocka_unit_test(a_sprite_whose_middle_is_out_of_view_still_draws),
        cmocka_unit_test(in_perspective_a_farther_sprite_is_smaller_and_one_behind_is_hidden),
        cmocka_unit_test(sprites_draw_by_layer_then_z_then_y_then_as_written),
        cmocka_unit_test(frames_count_row_by_row),
        cmocka_unit_test(an_animation_keeps_time_and_loops_over_its_own_frames),
        cmocka_unit_test(an_animation_that_does_not_loop_finishes_once_and_can_play_again),
        cmocka_unit_test(a_disabled_animation_waits_and_then_goes_on_at_its_old_speed),
        cmocka_unit_test(a_frame_that_the_sheet_lacks_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
