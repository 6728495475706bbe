#include "scene/fixture.h"

#include <tenon/event.h>

static void ring(const char *path, const char *name, tn_object other)
{
    tn_raise(the.world, tn_find_component(the.world, object_at(path), TN_TYPE(Timer), name), "rang",
             other, TN_NO_VALUE);
    tick();
    tick();
}

static void press(const char *action)
{
    tn_actions_press(tn_game_actions(the.game), 1, action);
    tick();
    tick();
}

TEST(an_event_sets_fields_and_calls_methods)
{
    play(GAME("<screen name='hud'><object name='text'><Look/></object></screen>" SCREEN(
        "<object name='bell' position='1 2 3'><Timer/><Health/><AI/>"
        "<on event='rang' set='hud/text.Look.label' to='100% done'/>"
        "<on event='rang' set='self.position.y' to='9'/><on event='rang' set='self.position.z' to='8'/>"
        "<on event='rang' call='other.Health.damage' with='30'/>"
        "<on event='rang' call='self.AI.chase' with='other; 4'/></object>"
        "<object name='passer'><Health/></object><object name='rock'/>")));
    tn_push_screen(the.game, "main");
    tick();
    the.world = tn_screen_world(tn_top_screen(the.game));
    ring("bell", NULL, object_at("passer"));
    assert_value("text.Look.label", "100% done");
    assert_value("bell.position", "1 9 8");
    assert_value("passer.Health.current", "70");
    assert_value("bell.AI.target", "passer");
    assert_value("bell.AI.speed", "4");
    ring("bell", NULL, object_at("rock"));
    assert_value("passer.Health.current", "70");
}

TEST(a_wire_in_a_component_hears_that_component_alone)
{
    play(GAME("<type name='t'><Health/><Timer name='a'><on event='rang' call='self.Health.damage' with='1'/></Timer><Timer name='b'/></type>" SCREEN(
        "<object name='x' extends='t'><on event='rang' call='self.Health.damage' with='10'/></object><object name='y' extends='t'/>")));
    ring("x", "b", TN_NO_OBJECT);
    assert_value("x.Health.current", "90");
    ring("x", "a", TN_NO_OBJECT);
    assert_value("x.Health.current", "79");
    assert_value("y.Health.current", "100");
}

TEST(wires_run_in_the_order_written)
{
    play(GAME("<type name='t'><Timer/><Look/><on event='rang' set='self.Look.label' to='1'/></type>" SCREEN(
        "<object name='x' extends='t'><on event='rang' set='self.Look.label' to='2'/><on event='rang' set='self.Look.label' to='3'/></object>")));
    ring("x", NULL, TN_NO_OBJECT);
    assert_value("x.Look.label", "3");
}

TEST(an_object_can_leave_another_in_its_place)
{
    play(GAME("<type name='smoke'><Look/><on action='use' destroy='self'/></type>" SCREEN(
        "<object name='crate' position='4 0 0'><Health max='1'/><on event='died' spawn='smoke' destroy='self'/></object>"
        "<on action='jump' call='crate.Health.damage' with='5'/>")));
    press("jump");
    assert_string_equal(children_of(""), "?");
    assert_vec3_near(tn_position(the.world, tn_first_child(the.world, TN_NO_OBJECT)), 4, 0, 0, 0);
    press("jump");
    press("use");
    press("use");
    assert_int_equal(tn_object_count(the.world), 0);
}

TEST(a_menu_needs_no_code)
{
    play(GAME(
        "<screen name='title'><object name='start'><Timer/><on event='rang' switch='level' loading='wait'/></object></screen>"
        "<screen name='wait'/>"
        "<screen name='level'><object name='hero'/><on action='pause' push='paused'/><on action='jump' destroy='hero'/></screen>"
        "<screen name='paused' blocks_update='true' blocks_input='true'><on action='pause' pop='true'/>"
        "<on action='use' restart='level' pop='true'/><on action='back' switch_all='title'/></screen>"));
    ring("start", NULL, TN_NO_OBJECT);
    tick();
    assert_string_equal(stack_of_screens(), "level");
    press("pause");
    assert_string_equal(stack_of_screens(), "level paused");
    press("pause");
    assert_string_equal(stack_of_screens(), "level");
    press("jump");
    assert_int_equal(tn_object_count(tn_screen_world(tn_top_screen(the.game))), 0);
    press("pause");
    press("use");
    assert_string_equal(stack_of_screens(), "level");
    assert_value("hero.name", "hero");
    press("pause");
    press("back");
    assert_string_equal(stack_of_screens(), "title");
}

TEST(a_disabled_object_hears_no_action)
{
    play(GAME(SCREEN("<object name='x' enabled='false'><on action='use' quit='true'/></object>"
                     "<on action='jump' set='x.enabled' to='true' quit='false'/>")));
    press("use");
    press("jump");
    assert_false(tn_game_has_ended(the.game));
    press("use");
    assert_true(tn_game_has_ended(the.game));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(an_event_sets_fields_and_calls_methods),
        SCENE_TEST(a_wire_in_a_component_hears_that_component_alone),
        SCENE_TEST(wires_run_in_the_order_written),
        SCENE_TEST(an_object_can_leave_another_in_its_place),
        SCENE_TEST(a_menu_needs_no_code),
        SCENE_TEST(a_disabled_object_hears_no_action),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
