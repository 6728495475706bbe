#include "stage.h"
#include "support/test.h"

#include <tenon/components/flat.h>
#include <tenon/game.h>

#include <stdlib.h>
#include <unistd.h>

// The box of the component that has that name, on the object "ui".
static tn_box box_in(stage *s, const char *name, float width, float height)
{
    tn_ref widget = tn_find_component(stage_world(s), stage_object(s, "ui"), NULL, name);
    return tn_widget_box(stage_world(s), widget, (tn_vec2){width, height});
}

static tn_box box_of(stage *s, const char *name)
{
    return box_in(s, name, 1280, 720);
}

#define assert_box(box, left, top, wide, high) \
    assert_memory_equal(((tn_box[]){box}), (&(tn_box){left, top, wide, high}), sizeof(tn_box))

TEST(a_widget_keeps_to_its_anchor_and_scales_with_the_view)
{
    stage *s = stage_play(
        "<object name='ui'><Widget name='a' anchor='bottom_right' size='100 40' offset='-10 0'/>"
        "<Widget name='b' size='100 40'/><Widget name='c' anchor='top' stretch='horizontal' size='0 40' margin='0'/></object>");
    assert_box(box_of(s, "a"), 1150, 660, 100, 40);
    assert_box(box_of(s, "b"), 590, 340, 100, 40);
    assert_box(box_in(s, "a", 2000, 720), 1870, 660, 100, 40);
    assert_box(box_in(s, "a", 2560, 1440), 2300, 1320, 200, 80);
    assert_box(box_in(s, "b", 480, 1000), 215, 490, 50, 20);
    assert_box(box_in(s, "c", 2000, 720), 0, 0, 2000, 40);
    stage_close(s);
}

TEST(a_column_fits_its_widgets_and_closes_up_around_a_disabled_one)
{
    stage *s = stage_play(
        "<object name='ui'><Panel name='p' padding='10' gap='5' anchor='top_left' margin='0'>"
        "<Widget name='a' size='100 20'/><Widget name='b' size='0 30'/><Widget name='c' size='40 10' anchor='right'/></Panel></object>");
    assert_box(box_of(s, "p"), 0, 0, 120, 90);
    assert_box(box_of(s, "b"), 10, 35, 100, 30);
    assert_box(box_of(s, "c"), 70, 70, 40, 10);
    stage_set(s, "ui.Widget:b.enabled", "false");
    stage_tick(s, 1);
    assert_box(box_of(s, "b"), 0, 0, 0, 0);
    assert_box(box_of(s, "c"), 70, 35, 40, 10);
    stage_close(s);
}

TEST(a_row_gives_its_spare_room_to_what_stretches)
{
    stage *s = stage_play(
        "<object name='ui'><Panel layout='row' size='300 50' padding='0' gap='10' anchor='top_left' margin='0'>"
        "<Widget size='40 20'/><Widget stretch='horizontal'/><Widget name='last' size='60 20'/></Panel></object>");
    assert_box(box_of(s, "last"), 240, 15, 60, 20);
    stage_close(s);
}

TEST(siblings_and_child_objects_lie_in_the_panel_in_the_order_written)
{
    stage *s = stage_play(
        "<game><type name='gap'><Widget size='10 10'/></type><screen name='main'>"
        "<object name='ui'><Panel name='p' padding='0' gap='0' anchor='top_left' margin='0'/><Widget size='10 10'/>"
        "<object extends='gap'/><object name='middle'><Panel size='10 10'/></object><object extends='gap'/></object></screen></game>");
    tn_ref middle = tn_find_component(stage_world(s), stage_object(s, "ui/middle"), NULL, NULL);
    assert_box(box_of(s, "p"), 0, 0, 10, 40);
    assert_box(tn_widget_box(stage_world(s), middle, (tn_vec2){1280, 720}), 0, 20, 10, 10);
    stage_close(s);
}

TEST(a_label_is_as_large_as_its_text_and_wraps_in_its_panel)
{
    stage *s = stage_play(
        "<object name='ui'><Panel size='200 0' padding='0'><Label name='l' text='one'/></Panel></object>");
    float line = box_of(s, "l").height;
    assert_near(line, 28, 1);
    stage_set(s, "ui.Label.text", "one two three four five six");
    assert_near(box_of(s, "l").height, 2 * line, 1);
    stage_close(s);
}

TEST(a_widget_can_follow_its_object)
{
    stage *s = stage_play(
        "<object position='0 0 5'><Camera orthographic='true' height='10'/></object>"
        "<object name='ui' position='2 1 0'><Widget name='tag' anchor='object' size='20 10'/></object>");
    assert_box(box_of(s, "tag"), 640 + 144 - 10, 360 - 72 - 5, 20, 10);
    stage_close(s);
}

TEST(in_a_split_picture_a_widget_keeps_to_its_players_part)
{
    stage *s = stage_play(
        "<object position='0 0 5'><Camera orthographic='true' height='10' player='1'/></object>"
        "<object position='3 0 5'><Camera orthographic='true' height='10' player='3'/></object>"
        "<object name='ui' position='2 1 0'><Widget name='first' anchor='object' size='20 10'/>"
        "<Widget name='third' anchor='object' size='20 10' player_view='3'/>"
        "<Widget name='score' anchor='top_left' size='20 10' player_view='3'/>"
        "<Widget name='absent' anchor='top_right' size='20 10' player_view='2'/>"
        "<Widget name='unseen' anchor='object' size='20 10' player_view='2'/></object>"
        "<object position='-3 0 5'><Camera orthographic='true' height='10'/></object>");
    assert_box(box_of(s, "first"), 320 + 144 - 10, 360 - 72 - 5, 20, 10);
    assert_box(box_of(s, "third"), 960 - 72 - 10, 360 - 72 - 5, 20, 10);
    assert_box(box_of(s, "score"), 660, 20, 20, 10);
    assert_box(box_of(s, "absent"), 1240, 20, 20, 10);
    assert_box(box_of(s, "unseen"), 320 + 144 - 10, 360 - 72 - 5, 20, 10);
    stage_set(s, "ui.position.x", "5");
    stage_tick(s, 1);
    assert_true(box_of(s, "first").y < -720 && box_of(s, "first").width == 20);
    stage_close(s);
}

TEST(widgets_can_come_and_go)
{
    stage *s = stage_play(
        "<object name='ui'><Panel name='p' padding='0' gap='0' anchor='top_left' margin='0'/></object>");
    tn_world *world = stage_world(s);
    tn_object_def def = tn_default_object_def();
    def.parent = stage_object(s, "ui");
    tn_object rows[8];
    for (int i = 0; i < 8; i++) {
        rows[i] = tn_create(world, &def);
        tn_add(world, rows[i], Widget)->size = (tn_vec2){10, (float)(1 << i)};
        if (i % 2 == 0 && i > 0)
            tn_destroy(world, rows[i - 2]);
        stage_tick(s, 1);
    }
    assert_box(box_of(s, "p"), 0, 0, 10, 255 - 1 - 4 - 16);
    stage_close(s);
}

static int count_pixels_after(int ticks, const char *xml, uint32_t rgb)
{
    stage *s = stage_open();
    s->def.pictures = true;
    stage_start(s, xml);
    stage_tick(s, ticks);
    int width = 0, height = 0, count = 0;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    for (const unsigned char *p = pixels; p < pixels + width * height * 4; p += 4)
        count += (uint32_t)(p[0] << 16 | p[1] << 8 | p[2]) == rgb;
    free(pixels);
    stage_close(s);
    return count;
}

static int count_pixels(const char *xml, uint32_t rgb)
{
    return count_pixels_after(0, xml, rgb);
}

TEST(every_kind_of_widget_shows_in_the_picture)
{
    static const char *const widgets[] = {
        "<object><Label text='H' font_size='300' color='red'/></object>",
        "<object><Readout format='{self.position.x}' font_size='300' color='red'/></object>",
        "<object><Panel size='200 200' color='red'/></object>",
        "<object><Button size='200 200' focus_color='red'/></object>",
        "<object><ProgressBar size='200 200' color='red'/></object>",
        "<object><Gauge size='200 200' color='red' shows='self.scale.x' full='1'/></object>",
    };
    for (size_t i = 0; i < sizeof widgets / sizeof *widgets; i++)
        assert_true(count_pixels_after(1, widgets[i], 0xff0000) > 500);
}

TEST(a_labels_text_is_never_a_format)
{
    int once =
        count_pixels("<object><Label text='%n' color='red' font_size='200'/></object>", 0xff0000);
    int twice = count_pixels(
        "<object><Label text='%n&#10;%n' color='red' font_size='200'/></object>", 0xff0000);
    assert_true(once > 300);
    assert_int_equal(twice, 2 * once);
}

TEST(a_menu_shows_its_focus_before_its_first_tick)
{
    assert_true(count_pixels("<object><Button size='300 90' focus_color='red'/></object>",
                             0xff0000) > 2000);
}

TEST(widgets_draw_over_sprites_and_a_bar_fills_by_its_value)
{
    int filled = count_pixels(
        "<object><Panel stretch='both' color='black' padding='0'><ProgressBar value='0.25' color='red' size='0 3'/></Panel></object>"
        "<object><Sprite size='100' layer='9'/></object>",
        0xff0000);
    assert_int_equal(filled, 320 / 4);
}

static bool load_a_quarter(void *context, tn_screen *screen)
{
    (void)context;
    while (tn_screen_report_progress(screen, 0.25f))
        usleep(1000);
    return true;
}

TEST(a_bar_can_show_how_far_a_screen_has_loaded)
{
    stage *s = stage_open();
    s->def.pictures = true;
    stage_start(
        s,
        "<object><ProgressBar shows_loading='true' stretch='horizontal' size='0 30' color='red'/></object>");
    tn_game *game = tn_engine_game(s->engine);
    tn_screen_def slow = tn_default_screen_def();
    slow.name = "slow";
    slow.load = load_a_quarter;
    tn_game_configure(game)->wait_for_loads = false;
    assert_true(tn_declare_screen(game, &slow));
    assert_true(
        tn_change_screen(game, &(tn_screen_change){TN_SCREEN_PUSH, "slow", .in_background = true}));
    while (tn_game_loading_progress(game) != 0.25f)
        stage_tick(s, 1);

    int width = 0, height = 0;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    assert_int_equal(pixels[4 * (120 * width + 75)], 255);
    assert_true(pixels[4 * (120 * width + 85)] < 100);
    free(pixels);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_widget_keeps_to_its_anchor_and_scales_with_the_view),
        cmocka_unit_test(a_column_fits_its_widgets_and_closes_up_around_a_disabled_one),
        cmocka_unit_test(a_row_gives_its_spare_room_to_what_stretches),
        cmocka_unit_test(siblings_and_child_objects_lie_in_the_panel_in_the_order_written),
        cmocka_unit_test(a_label_is_as_large_as_its_text_and_wraps_in_its_panel),
        cmocka_unit_test(a_widget_can_follow_its_object),
        cmocka_unit_test(in_a_split_picture_a_widget_keeps_to_its_players_part),
        cmocka_unit_test(widgets_can_come_and_go),
        cmocka_unit_test(every_kind_of_widget_shows_in_the_picture),
        cmocka_unit_test(a_labels_text_is_never_a_format),
        cmocka_unit_test(a_menu_shows_its_focus_before_its_first_tick),
        cmocka_unit_test(widgets_draw_over_sprites_and_a_bar_fills_by_its_value),
        cmocka_unit_test(a_bar_can_show_how_far_a_screen_has_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
