#include "stage.h"
#include "support/test.h"

#include <tenon/components/visual.h>
#include <tenon/game.h>
#include <tenon/input.h>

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

static void move_mouse(stage *s, float x, float y)
{
    tn_actions_move(tn_game_actions(tn_engine_game(s->engine)), (tn_vec2){x, y}, 0);
}

TEST(the_mouse_and_the_stick_turn_it_in_a_game_that_declares_nothing)
{
    stage *s = stage_play("<object name='hero'><PlayerCamera offset='0 0 5'/></object>");
    move_mouse(s, 450, 0);
    stage_tick(s, 1);
    assert_vec3_near(forward_of(s), 1, 0, 0, 1e-4);
    stage_hold(s, "look_left", 45);
    assert_vec3_near(forward_of(s), 0, 0, -1, 1e-4);

    stage_set(s, "hero.PlayerCamera.mouse", "drag");
    move_mouse(s, 0, 150);
    stage_tick(s, 1);
    assert_near(forward_of(s).y, 0, 1e-4);
    move_mouse(s, 0, 150);
    stage_hold(s, "click", 1);
    assert_near(forward_of(s).y, -0.5, 1e-4);
    stage_set(s, "hero.PlayerCamera.orbit", "false");
    stage_hold(s, "look_up", 30);
    assert_near(forward_of(s).y, -0.5, 1e-4);
    stage_close(s);
}

TEST(it_comes_in_front_of_a_wall_at_once_and_backs_out_gently)
{
    stage *s = stage_play(
        "<object><Collider size='2'/><Physics/><PlayerCamera offset='0 0 6'/></object>"
        "<object position='0 0 2'><Collider size='0.5'/><DynamicPhysics gravity_scale='0'/></object>"
        "<object name='wall' position='0 0 4'><Collider size='9 9 1'/><Physics/></object>");
    stage_tick(s, 1);
    assert_vec3_near(view_of(s).position, 0, 0, 3.2f, 1e-3);
    stage_set(s, "wall.Collider.ignores", "camera");
    stage_tick(s, 4);
    assert_near(view_of(s).position.z, 3.7, 0.3);
    stage_tick(s, 180);
    assert_vec3_near(view_of(s).position, 0, 0, 6, 0);
    stage_close(s);
}

TEST(it_is_not_caught_by_the_ground_at_its_targets_feet_and_still_sees_walls)
{
    stage *s = stage_play(
        "<object position='0 -0.5 0'><Collider size='40 1 40'/><Physics/></object>"
        "<object name='wall' position='0 0 9'><Collider size='9 9 1'/><Physics/></object>"
        "<object><PlayerCamera/></object>");
    stage_tick(s, 1);
    assert_vec3_near(view_of(s).position, 0, 2.5f, 6, 1e-4);
    stage_set(s, "wall.position.z", "4");
    stage_tick(s, 1);
    assert_near(view_of(s).position.z, 3.2, 0.1);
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
        cmocka_unit_test(the_mouse_and_the_stick_turn_it_in_a_game_that_declares_nothing),
        cmocka_unit_test(it_comes_in_front_of_a_wall_at_once_and_backs_out_gently),
        cmocka_unit_test(it_is_not_caught_by_the_ground_at_its_targets_feet_and_still_sees_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
