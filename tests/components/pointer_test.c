// The pointer among widgets and places: what a game can ask, and where a play script can aim.
#include "stage.h"
#include "support/test.h"

#include <tenon/tenon.h>

// The view is 1280 by 720. The shop covers x and y up to 220 and 120.
static const char *const game =
    "<game init='under level hud'><script file='ask.lua'/>"
    "<screen name='under'><object><Button anchor='left' margin='0' size='100 100'/></object></screen>"
    "<screen name='level'>"
    "  <object position='0 0 10'><Camera orthographic='true' height='7.2'/></object>"
    "  <object name='rock' position='2 1 0'/>"
    "  <object name='built'><Counter/><Ask/></object>"
    "  <object name='shop'><Counter/><Panel anchor='top_left' margin='0' padding='10' gap='0'>"
    "    <Button size='200 50'><on event='clicked' add='self.Counter.value'/></Button>"
    "    <Button name='big' size='200 50' locked='true'/></Panel></object>"
    "  <object><Panel anchor='top_right' margin='0' size='100 100' color='#00000000'><Label text='Gold'/></Panel></object>"
    "  <on action='click' unless='input.over_widget' add='built.Counter.value'/>"
    "</screen><screen name='hud'>"
    "  <object name='map'><Panel anchor='bottom_right' margin='0' size='100 100'/></object>"
    "</screen></game>";

static stage *play(const char *xml)
{
    stage *s = stage_open();
    s->def.width = 1280;
    s->def.height = 720;
    stage_write_text(
        s, "ask.lua",
        "component 'Ask' { fields = { built = 0, at = vec2() }, update = function(self)\n"
        "  self.at = input.pointer().position\n"
        "  if input.pressed('click') and not input.over_widget() then self.built = self.built + 1 end end }");
    stage_start(s, xml);
    return s;
}

// The pointer arrives in the tick of the press.
static bool builds(stage *s, float x, float y)
{
    char step[64];
    snprintf(step, sizeof step, "<click x='%g' y='%g'/>", (double)x, (double)y);
    float before = stage_number(s, "built.Counter.value");
    stage_script(s, step);
    float after = stage_number(s, "built.Counter.value");
    assert_near(stage_number(s, "built.Ask.built"), after, 0);

    tn_input input = {.pointer = {{x, y}, .present = true}, .view_size = {1280, 720}};
    tn_world *level = tn_screen_world(tn_find_screen(tn_engine_game(s->engine), "level"));
    assert_int_equal(tn_pointer_over_widget(level, &input), after == before);
    input.pointer.present = false;
    assert_false(tn_pointer_over_widget(level, &input));
    return after > before;
}

TEST(buttons_and_panels_that_can_be_seen_are_under_the_pointer_at_once)
{
    stage *s = play(game);
    assert_false(builds(s, 100, 30));
    assert_true(builds(s, 220, 30));
    assert_false(builds(s, 100, 90));
    assert_false(builds(s, 215, 115));
    assert_true(builds(s, 1230, 50));

    tn_game *running = tn_engine_game(s->engine);
    assert_true(tn_game_save(running, stage_path(s, "a.save")));
    stage_set(s, "shop.Panel.color", "#00000000");
    assert_true(builds(s, 215, 115));
    assert_false(builds(s, 100, 90));
    stage_set(s, "shop.enabled", "false");
    assert_true(builds(s, 100, 30));
    assert_true(tn_game_load(running, stage_path(s, "a.save")));
    assert_false(builds(s, 215, 115));

    assert_false(tn_pointer_over_widget(stage_world(s), NULL));
    assert_false(tn_pointer_over_widget(NULL, &(tn_input){.pointer.present = true}));
    stage_close(s);
}

TEST(the_widgets_of_screens_above_count_while_they_show)
{
    stage *s = play(game);
    assert_true(builds(s, 50, 360));
    assert_false(builds(s, 1230, 670));
    tn_screen_set_flags(tn_top_screen(tn_engine_game(s->engine)), (tn_screen_flags){0});
    assert_true(builds(s, 1230, 670));
    stage_close(s);
}

static void assert_aims(stage *s, const char *steps, float x, float y)
{
    stage_script(s, steps);
    assert_near(stage_number(s, "built.Ask.at.x"), x, 0.01);
    assert_near(stage_number(s, "built.Ask.at.y"), y, 0.01);
}

TEST(a_script_aims_at_a_widget_an_object_or_a_point_in_a_view_of_any_size)
{
    stage *s = play(game);
    assert_aims(s, "<click widget='shop'/>", 110, 35);
    assert_near(stage_number(s, "shop.Counter.value"), 1, 0);
    assert_aims(s, "<point widget='level/shop.Button:big'/>", 110, 85);
    assert_aims(s, "<point widget='map.Panel'/>", 1230, 670);
    assert_aims(s, "<point at='rock'/>", 840, 260);
    assert_aims(s, "<click at='-1 -2 0'/>", 540, 560);
    assert_near(stage_number(s, "built.Counter.value"), 1, 0);
    tn_actions_set_view_size(tn_game_actions(tn_engine_game(s->engine)), (tn_vec2){2560, 1440});
    assert_aims(s, "<point widget='shop'/>", 220, 70);
    assert_aims(s, "<point at='rock'/>", 1680, 520);
    stage_close(s);

    s = play(
        "<game><script file='ask.lua'/><screen name='flat'><object name='built'><Ask/></object></screen></game>");
    assert_aims(s, "<point at='1 1 0'/>", 712, 288);
    stage_close(s);

    s = play(
        "<game><script file='ask.lua'/><screen name='split'><object name='built'><Ask/></object>"
        "<object><PlayerCamera player='1'/></object><object position='50 0 0'><PlayerCamera player='2'/></object></screen></game>");
    stage_script(s, "<point at='0 0 0'/>");
    assert_near(stage_number(s, "built.Ask.at.x"), 320, 0.01);
    stage_close(s);
}

TEST(an_aim_that_is_faulty_or_out_of_view_is_an_error_and_clicks_nothing)
{
    static const char *const cases[][2] = {
        {"<click/>", "needs 'x' and 'y', or else"},
        {"<point x='1'/>", "needs 'x' and 'y', or else"},
        {"<click x='1' y='1' at='rock'/>", "needs 'x' and 'y', or else"},
        {"<click widget='shop' at='rock'/>", "needs 'x' and 'y', or else"},
        {"<click widget=''/>", "is not a widget"},
        {"<click widget='shop.Counter'/>", "is not a widget"},
        {"<click widget='shop.Button.text'/>", "is not a widget"},
        {"<click widget='shpo'/>", "did you mean 'shop'?"},
        {"<click widget='shop.Buton'/>", "did you mean 'Button'?"},
        {"<click widget='shop.Button:bigg'/>", "did you mean 'big'?"},
        {"<click widget='rock'/>", "has no Button"},
        {"<click at='rokc'/>", "did you mean 'rock'?"},
        {"<click at='1.5 2'/>", "a point as x y z"},
        {"<click at='7 0 0'/>", "expected '7 0 0' to be in view"},
        {"<click widget='shop'/>", "expected 'shop' to be in view"},
    };
    stage *s = play(game);
    stage_set(s, "shop.enabled", "false");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tn_diagnostics_clear(s->diagnostics);
        assert_false(stage_try_script(s, cases[i][0]));
        assert_error(s->diagnostics, NULL, cases[i][1]);
        assert_int_equal(tn_diagnostics_count(s->diagnostics), 1);
    }
    assert_near(stage_number(s, "built.Ask.built"), 0, 0);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buttons_and_panels_that_can_be_seen_are_under_the_pointer_at_once),
        cmocka_unit_test(the_widgets_of_screens_above_count_while_they_show),
        cmocka_unit_test(a_script_aims_at_a_widget_an_object_or_a_point_in_a_view_of_any_size),
        cmocka_unit_test(an_aim_that_is_faulty_or_out_of_view_is_an_error_and_clicks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
