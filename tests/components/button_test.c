// Menus written in XML alone, worked through the input that a player has.
#include "stage.h"
#include "support/test.h"

#include <tenon/game.h>

// In a view of 1280 by 720 the buttons' middles are at x 100, and y 25, 75, 125 and 175.
static const char *const menu =
    "<game><screen name='menu'>"
    "  <object name='hero'><Health/></object>"
    "  <object name='status'><Label text='none' anchor='bottom'/></object>"
    "  <object name='ui'><Panel anchor='top_left' margin='0' padding='0' gap='0'>"
    "    <Button name='hurt' size='200 50'><on event='clicked' call='hero.Health.damage' with='1'/></Button>"
    "    <Button name='locked' size='200 50' locked='true' shortcut='use'><on event='clicked' quit='true'/></Button>"
    "    <Button name='say' size='200 50'><on event='clicked' set='status.Label.text' to='said'/></Button>"
    "    <Button name='more' size='200 50' shortcut='pause'><on event='clicked' push='more'/></Button>"
    "  </Panel></object>"
    "</screen><screen name='more' blocks_input='true'>"
    "  <object><Button text='Back' shortcut='pause'><on event='clicked' pop='true'/></Button></object>"
    "</screen></game>";

static stage *play(const char *xml)
{
    stage *s = stage_open();
    s->def.width = 1280;
    s->def.height = 720;
    stage_start(s, xml);
    stage_tick(s, 1);
    return s;
}

static int clicks(stage *s)
{
    return 100 - (int)stage_number(s, "hero.Health.current");
}

static void assert_focus(stage *s, const char *steps, const char *name)
{
    char address[64];
    stage_script(s, steps);
    snprintf(address, sizeof address, "ui.Button:%s.focused", name);
    assert_true(stage_number(s, address));
}

static void pointer(stage *s, float x, float y, bool down)
{
    tn_actions *actions = tn_game_actions(tn_engine_game(s->engine));
    tn_actions_point(actions, (tn_vec2){x, y});
    tn_actions_hold(actions, 1, "click", down);
    stage_tick(s, 1);
}

TEST(a_button_calls_a_method_sets_a_field_or_changes_the_screen)
{
    stage *s = play(menu);
    stage_script(s, "<click x='100' y='25'/><expect value='hero.Health.current' equals='99'/>"
                    "<click x='100' y='125'/><expect value='status.Label.text' equals='said'/>"
                    "<click x='100' y='175'/><wait ticks='1'/><expect screen='more'/>");
    assert_int_equal(clicks(s), 1);
    stage_close(s);
}

TEST(the_focus_starts_at_the_first_skips_the_locked_and_comes_round)
{
    stage *s = play(menu);
    assert_focus(s, "<press action='ui_right'/>", "hurt");
    assert_focus(s, "<press action='ui_down'/>", "say");
    assert_focus(s, "<press action='ui_down' player='3'/>", "more");
    assert_focus(s, "<press action='ui_down'/>", "hurt");
    assert_focus(s, "<press action='ui_up'/>", "more");
    assert_false(stage_number(s, "ui.Button:hurt.focused"));
    stage_close(s);
}

TEST(the_focus_moves_across_a_grid_by_where_the_buttons_are)
{
    stage *s = play(
        "<object name='ui'><Panel><Panel layout='row'><Button name='a'/><Button name='b' focused='true'/></Panel>"
        "<Panel layout='row'><Button name='c'/><Button name='d'/></Panel></Panel></object>");
    assert_focus(s, "<press action='ui_down'/>", "d");
    assert_focus(s, "<press action='ui_left'/>", "c");
    assert_focus(s, "<press action='ui_up'/>", "a");
    stage_close(s);
}

TEST(the_focus_can_be_given_and_leaves_a_button_that_goes)
{
    stage *s = play(menu);
    stage_set(s, "ui.Button:say.focused", "true");
    assert_focus(s, "<wait ticks='2'/>", "say");
    assert_false(stage_number(s, "ui.Button:hurt.focused"));
    stage_set(s, "ui.Button:say.enabled", "false");
    assert_focus(s, "<wait ticks='2'/>", "hurt");
    stage_close(s);
}

TEST(holding_accept_clicks_once)
{
    stage *s = play(menu);
    stage_hold(s, "ui_accept", 20);
    assert_int_equal(clicks(s), 1);
    stage_close(s);
}

TEST(a_click_must_start_and_end_on_the_button)
{
    stage *s = play(menu);
    pointer(s, 100, 25, true);
    assert_int_equal(clicks(s), 0);
    pointer(s, 500, 25, false);
    pointer(s, 500, 25, true);
    pointer(s, 100, 25, false);
    assert_int_equal(clicks(s), 0);
    pointer(s, 100, 25, true);
    pointer(s, 500, 25, true);
    pointer(s, 100, 25, false);
    assert_int_equal(clicks(s), 1);
    stage_close(s);
}

TEST(a_moving_pointer_takes_the_focus_and_a_resting_one_does_not)
{
    stage *s = play(menu);
    assert_focus(s, "<point x='100' y='125'/>", "say");
    assert_focus(s, "<press action='ui_down'/><wait ticks='5'/>", "more");
    stage_close(s);
}

TEST(the_pointer_finds_buttons_after_the_view_is_resized)
{
    stage *s = play(menu);
    tn_actions_set_view_size(tn_game_actions(tn_engine_game(s->engine)), (tn_vec2){2560, 1440});
    stage_script(s, "<click x='390' y='90'/>");
    assert_int_equal(clicks(s), 1);
    stage_close(s);
}

TEST(a_locked_button_cannot_be_clicked)
{
    stage *s = play(menu);
    stage_script(s, "<click x='100' y='75'/><press action='use'/><wait ticks='1'/>");
    assert_false(tn_game_has_ended(tn_engine_game(s->engine)));
    stage_close(s);
}

TEST(one_press_of_a_shortcut_works_one_screen_and_a_blocked_menu_is_deaf)
{
    stage *s = play(menu);
    stage_script(
        s, "<press action='pause'/><wait ticks='3'/><expect screen='more'/><click x='100' y='25'/>"
           "<press action='pause'/><wait ticks='3'/><expect screen='menu'/>");
    assert_int_equal(clicks(s), 0);
    stage_close(s);
}

TEST(a_panel_shields_the_buttons_behind_it_and_an_unfocusable_one_ignores_accept)
{
    stage *s = play(
        "<object name='hero'><Health/></object>"
        "<object><Button size='400 100' focusable='false'><on event='clicked' call='hero.Health.damage' with='1'/></Button></object>"
        "<object><Panel size='100 100'/></object>");
    stage_script(s, "<click x='640' y='360'/><press action='ui_accept'/>");
    assert_int_equal(clicks(s), 0);
    stage_script(s, "<click x='800' y='360'/>");
    assert_int_equal(clicks(s), 1);
    stage_close(s);
}

TEST(an_unknown_shortcut_stops_the_start)
{
    stage *s = stage_open();
    assert_false(stage_try_start(s, "<object><Button shortcut='pawse'/></object>"));
    assert_true(stage_reported(s, "did you mean 'pause'?"));
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_button_calls_a_method_sets_a_field_or_changes_the_screen),
        cmocka_unit_test(the_focus_starts_at_the_first_skips_the_locked_and_comes_round),
        cmocka_unit_test(the_focus_moves_across_a_grid_by_where_the_buttons_are),
        cmocka_unit_test(the_focus_can_be_given_and_leaves_a_button_that_goes),
        cmocka_unit_test(holding_accept_clicks_once),
        cmocka_unit_test(a_click_must_start_and_end_on_the_button),
        cmocka_unit_test(a_moving_pointer_takes_the_focus_and_a_resting_one_does_not),
        cmocka_unit_test(the_pointer_finds_buttons_after_the_view_is_resized),
        cmocka_unit_test(a_locked_button_cannot_be_clicked),
        cmocka_unit_test(one_press_of_a_shortcut_works_one_screen_and_a_blocked_menu_is_deaf),
        cmocka_unit_test(
            a_panel_shields_the_buttons_behind_it_and_an_unfocusable_one_ignores_accept),
        cmocka_unit_test(an_unknown_shortcut_stops_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
