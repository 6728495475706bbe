#include "cart.h"
#include "support/test.h"
#include "tally.h"

#include <tenon/render.h>

#define GROUND \
    "<object name='ground' position='0 -0.5 0'><Collider size='400 1 400'/><Physics/></object>"
#define LEVEL "position='0 0.7 0'"

static float uprightness(stage *s)
{
    return tn_world_transform(stage_world(s), stage_object(s, "cart")).y.y;
}

TEST(a_parked_cart_stands_as_it_was_placed_and_sleeps)
{
    stage *s = stage_play(GROUND CART(LEVEL, "enabled='false'"));
    stage_tick(s, 120);
    assert_vec3_near(stage_vec3(s, "cart.position"), 0, 0.7, 0, 0.005);
    assert_false(tn_moved(stage_world(s), stage_object(s, "cart/fl")));
    tn_destroy(stage_world(s), stage_object(s, "ground"));
    stage_tick(s, 60);
    assert_true(stage_number(s, "cart.position.y") < -3);
    stage_close(s);
}

TEST(a_cart_reaches_its_speed_brakes_and_reverses_on_wheels_that_roll)
{
    stage *s = stage_play(GROUND CART(LEVEL, "speed='10'"));
    stage_tick(s, 60);
    stage_hold(s, "forward", 120);
    assert_vec3_near(stage_vec3(s, "cart.velocity"), 0, 0, -10, 0.05);
    tn_object wheel = stage_object(s, "cart/bl");
    tn_quat before = tn_rotation(stage_world(s), wheel);
    stage_hold(s, "forward", 1);
    tn_quat turn = tn_quat_mul(tn_rotation(stage_world(s), wheel), tn_quat_inverse(before));
    assert_near(tn_quat_to_euler(turn).x, -tn_degrees(10 / 0.4f / 60), 0.3);
    stage_hold(s, "jump", 70);
    assert_vec3_near(stage_vec3(s, "cart.velocity"), 0, 0, 0, 0.05);
    stage_hold(s, "back", 90);
    assert_vec3_near(stage_vec3(s, "cart.velocity"), 0, 0, 4, 0.05);
    stage_close(s);
}

TEST(a_cart_turns_the_way_that_it_is_steered_without_tipping_at_any_tick_rate)
{
    static const char *const games[] = {
        GROUND CART(LEVEL, ""),
        "<game tick_rate='20'><screen name='main'>" GROUND CART(LEVEL, "") "</screen></game>",
        GROUND
        "<object name='cart' position='0 0.5 0'><Visual shape='box' scale='2 1 4'/><DynamicPhysics mass='900'/><VehicleController/></object>"};
    for (int i = 0; i < 3; i++) {
        stage *s = stage_play(games[i]);
        int rate = i == 1 ? 20 : 60;
        stage_hold(s, "forward", 2 * rate);
        assert_near(stage_number(s, "cart.VehicleController.pace"), 12, 0.2);
        hold_all(s, "forward left", rate);
        assert_true(stage_number(s, "cart.position.x") < -2);
        assert_true(i == 2 || stage_number(s, "cart/fl.Wheel.steer") > 5);
        for (int k = 0; k < 20; k++) {
            hold_all(s, k / 4 % 2 ? "forward left" : "forward right", rate / 4);
            assert_true(uprightness(s) > 0.98f);
        }
        stage_close(s);
    }
}

TEST(a_cart_holds_on_a_slope_and_climbs_it)
{
    stage *s = stage_play(
        "<object rotation='25 0 0'><Collider size='90 1 90' offset='0 -0.5 0'/><Physics/></object>" CART(
            "position='0 0.8 0' rotation='25 0 0'", ""));
    stage_tick(s, 120);
    tn_vec3 start = stage_vec3(s, "cart.position");
    stage_tick(s, 300);
    assert_vec3_near(stage_vec3(s, "cart.position"), start.x, start.y, start.z, 0.02);
    stage_hold(s, "forward", 180);
    assert_true(stage_number(s, "cart.position.y") > 5);
    stage_close(s);
}

TEST(a_cart_on_its_roof_rights_itself)
{
    stage *s = stage_play(GROUND CART("position='0 0.3 0' rotation='0 30 180'", ""));
    stage_tick(s, 300);
    assert_near(uprightness(s), 1, 0.01);
    stage_close(s);
}

TEST(a_player_gets_in_drives_with_the_camera_behind_and_gets_out)
{
    stage *s = stage_play(GROUND CART(LEVEL " rotation='0 90 0'",
                                      "needs_driver='true' use_range='3'") FARMER("0 1 4"));
    stage_script(s, "<press action='use'/><hold action='forward' ticks='20'/><wait ticks='9'/>");
    assert_vec3_near(stage_vec3(s, "cart.position"), 0, 0.7, 0, 0.01);
    stage_script(s, "<press action='use'/><hold action='forward' ticks='180'/>");
    tn_vec3 cart = stage_vec3(s, "cart.position");
    assert_true(cart.x < -20);
    assert_vec3_near(stage_vec3(s, "farmer.position"), cart.x, cart.y + 1, cart.z, 0.01);
    tn_view view;
    tn_active_view(stage_world(s), 1, &view);
    assert_near(tn_quat_to_euler(view.rotation).y, 90, 3);

    stage_script(s, "<hold action='jump' ticks='90'/><press action='use'/><wait ticks='60'/>");
    cart = stage_vec3(s, "cart.position");
    assert_vec3_near(stage_vec3(s, "farmer.position"), cart.x, 1, cart.z + 2, 0.02);
    stage_hold(s, "forward", 30);
    assert_near(stage_number(s, "farmer.Controller.pace"), 5, 0.01);
    assert_near(stage_number(s, "cart.position.x"), cart.x, 0.01);
    stage_close(s);
}

TEST(wiring_seats_a_driver_who_gets_out_on_the_open_side)
{
    stage *s = stage_play(GROUND CART(LEVEL, "needs_driver='true'") FARMER(
        "0 1 9") "<object position='-1.6 2 0'><Collider size='0.2 4 9'/><Physics/>"
                 "<on action='use' call='cart.VehicleController.toggle' with='farmer'/></object>");
    tally boarded, alighted;
    tally_events(&boarded, s, "cart", "boarded");
    tally_events(&alighted, s, "cart", "alighted");
    stage_script(s,
                 "<press action='use'/><wait ticks='9'/><press action='use'/><wait ticks='60'/>");
    assert_int_equal(boarded.count * 10 + alighted.count, 11);
    assert_vec3_near(stage_vec3(s, "farmer.position"), 2, 1, 0, 0.02);
    stage_script(s, "<press action='use'/><wait ticks='9'/>");
    tn_destroy(stage_world(s), stage_object(s, "cart"));
    stage_tick(s, 60);
    assert_true(stage_number(s, "farmer.Controller.grounded"));
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parked_cart_stands_as_it_was_placed_and_sleeps),
        cmocka_unit_test(a_cart_reaches_its_speed_brakes_and_reverses_on_wheels_that_roll),
        cmocka_unit_test(a_cart_turns_the_way_that_it_is_steered_without_tipping_at_any_tick_rate),
        cmocka_unit_test(a_cart_holds_on_a_slope_and_climbs_it),
        cmocka_unit_test(a_cart_on_its_roof_rights_itself),
        cmocka_unit_test(a_player_gets_in_drives_with_the_camera_behind_and_gets_out),
        cmocka_unit_test(wiring_seats_a_driver_who_gets_out_on_the_open_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
