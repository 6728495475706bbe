#include "stage.h"
#include "support/test.h"

#include <tenon/components/visual.h>

static tn_view view_of(stage *s)
{
    tn_view view;
    assert_true(tn_active_view(stage_world(s), 1, &view));
    return view;
}

static tn_vec3 forward_of(stage *s)
{
    return tn_quat_rotate(view_of(s).rotation, (tn_vec3){0, 0, -1});
}

TEST(with_no_fields_it_looks_at_its_object_from_behind_before_any_tick)
{
    stage *s = stage_play("<object position='10 1 0' rotation='0 90 0'><PlayerCamera/></object>");
    assert_vec3_near(view_of(s).position, 10, 3.5f, 6, 1e-4);
    assert_vec3_near(forward_of(s), 0, -2.5f / 6.5f, -6 / 6.5f, 1e-5);
    stage_close(s);
}

TEST(it_trails_a_move_without_turning_but_jumps_with_a_teleport)
{
    stage *s = stage_play("<object name='hero'><PlayerCamera offset='0 0 5'/></object>");
    stage_tick(s, 1);
    tn_set_position(stage_world(s), stage_object(s, "hero"), (tn_vec3){4, 0, 0});
    stage_tick(s, 1);
    assert_near(view_of(s).position.x, 0.5, 0.1);
    assert_vec3_near(forward_of(s), 0, 0, -1, 0);
    stage_tick(s, 120);
    assert_vec3_near(view_of(s).position, 4, 0, 5, 0);

    tn_teleport(stage_world(s), stage_object(s, "hero"), (tn_vec3){-50, 0, 0});
    stage_tick(s, 1);
    tn_view view;
    tn_interpolated_view(stage_world(s), 1, 0, &view);
    assert_vec3_near(view.position, -50, 0, 5, 0);
    stage_close(s);
}

TEST(from_straight_above_the_top_of_the_picture_is_minus_z)
{
    stage *s = stage_play("<object><PlayerCamera offset='0 20 0'/></object>");
    assert_vec3_near(view_of(s).position, 0, 20, 0, 1e-4);
    assert_vec3_near(tn_quat_rotate(view_of(s).rotation, (tn_vec3){0, 1, 0}), 0, 0, -1, 1e-5);
    stage_close(s);
}

TEST(look_actions_turn_it_round_its_object)
{
    stage *s = stage_play(
        "<game><action name='look_left' keys='q'/><action name='look_down' keys='f'/><screen name='a'>"
        "<object><PlayerCamera offset='0 0 5' turn_speed='90'/></object></screen></game>");
    stage_hold(s, "look_left", 60);
    assert_vec3_near(forward_of(s), -1, 0, 0, 1e-4);
    assert_vec3_near(view_of(s).position, 5, 0, 0, 1e-3);
    stage_hold(s, "look_down", 120);
    assert_near(forward_of(s).y, -sinf(tn_radians(85)), 1e-4);
    stage_close(s);
}

TEST(it_stays_above_terrain)
{
    stage *s = stage_play(
        "<object position='0 4 10'><Terrain size='10 1 10'/></object><object><PlayerCamera/></object>");
    stage_tick(s, 1);
    assert_vec3_near(view_of(s).position, 0, 4.6f, 6, 1e-4);
    assert_near(forward_of(s).y / forward_of(s).z, 4.6 / 6, 1e-4);
    stage_close(s);
}

TEST(on_an_object_of_its_own_it_follows_its_players_controller_with_a_siblings_lens)
{
    stage *s = stage_play(
        "<object><PlayerCamera/><Camera fov='35'/></object>"
        "<object position='-9 0 0'><Visual/><DynamicPhysics/><Controller player='2'/></object>"
        "<object position='9 0 0'><Visual/><DynamicPhysics/><Controller/></object>");
    stage_tick(s, 1);
    assert_near(view_of(s).position.x, 9, 1e-4);
    assert_near(view_of(s).lens.fov, 35, 0);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_fields_it_looks_at_its_object_from_behind_before_any_tick),
        cmocka_unit_test(it_trails_a_move_without_turning_but_jumps_with_a_teleport),
        cmocka_unit_test(from_straight_above_the_top_of_the_picture_is_minus_z),
        cmocka_unit_test(look_actions_turn_it_round_its_object),
        cmocka_unit_test(it_stays_above_terrain),
        cmocka_unit_test(
            on_an_object_of_its_own_it_follows_its_players_controller_with_a_siblings_lens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
