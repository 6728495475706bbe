// The play-script steps that last until something is so.
#include "stage.h"
#include "support/test.h"

#include <tenon/game.h>

#define YARD                                                                                                                 \
    "<object scale='80 1 80' position='0 -0.5 0'><Visual/><Physics/></object>"                                               \
    "<object name='eye' position='0 9 0' rotation='-30 130 0'><Camera/></object>"                                            \
    "<object name='player' tags='player' position='0 0.5 0'><Visual shape='sphere'/><DynamicPhysics/><Controller/></object>" \
    "<object name='coin' position='7 3 -9'><PositionalTrigger radius='4'/><on event='entered' destroy='self'/></object>"

static uint64_t ticks_of(stage *s)
{
    return tn_world_ticks(stage_world(s));
}

TEST(steering_reaches_a_point_whichever_way_the_camera_looks_and_lets_go)
{
    stage *s = stage_play(YARD);
    stage_script(s, "<steer object='player' to='-10 0 4' within='0.3'/>");
    assert_uint_in_range(ticks_of(s), 120, 170);
    stage_tick(s, 60);
    assert_vec3_near(stage_vec3(s, "player.position"), -10, 0.5, 4, 0.8);
    stage_close(s);
}

TEST(steering_ends_when_its_goal_is_gone)
{
    stage *s = stage_play(YARD);
    stage_script(s, "<steer object='player' to='coin' within='0'/>");
    assert_vec3_near(stage_vec3(s, "player.position"), 5.1, 0.5, -6.5, 0.6);
    stage_close(s);
}

TEST(steering_that_cannot_arrive_is_an_error)
{
    static const char *const cases[][2] = {
        {"<steer object='player' to='coin' ticks='10'/>", "m away"},
        {"<steer object='player' to='cion'/>", "did you mean 'coin'"},
        {"<steer object='player' to='1.5 2'/>", "a point as x y z"},
        {"<steer object='player'/>", "needs 'to'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage *s = stage_play(YARD);
        assert_false(stage_try_script(s, cases[i][0]));
        assert_true(stage_reported(s, cases[i][1]));
        stage_close(s);
    }
}

TEST(a_script_ends_where_steering_fails)
{
    stage *s = stage_play(YARD);
    assert_false(
        stage_try_script(s, "<steer object='player' to='coin' ticks='10'/><wait ticks='50'/>"));
    assert_int_equal(ticks_of(s), 10);
    stage_close(s);
}

TEST(an_expectation_with_ticks_waits_just_as_long_as_it_must)
{
    stage *s = stage_play("<object name='x'><Mover velocity='1 0 0'/></object>");
    stage_script(
        s,
        "<expect value='x.position.x' above='0.49' ticks='30'/><expect screen='main' ticks='9'/>");
    assert_int_equal(ticks_of(s), 30);
    assert_false(stage_try_script(s, "<expect value='x.position.x' above='9' ticks='5'/>"));
    assert_int_equal(ticks_of(s), 35);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steering_reaches_a_point_whichever_way_the_camera_looks_and_lets_go),
        cmocka_unit_test(steering_ends_when_its_goal_is_gone),
        cmocka_unit_test(steering_that_cannot_arrive_is_an_error),
        cmocka_unit_test(a_script_ends_where_steering_fails),
        cmocka_unit_test(an_expectation_with_ticks_waits_just_as_long_as_it_must),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
