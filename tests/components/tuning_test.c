// Fields that tune how things move, each against the figure that its help promises.
#include "cart.h"
#include "support/gltf.h"
#include "support/test.h"

#include <tenon/game.h>
#include <tenon/input.h>

#define GROUND(fields) \
    "<object position='0 -0.5 0'><Collider size='400 1 400'/><Physics " fields "/></object>"
#define LAND(fields) "<object><Terrain size='400 1 400'/><TerrainPhysics " fields "/></object>"
#define BODY(shape, height, fields, more)                                  \
    "<object name='it' position='0 " #height " 0'><Collider shape='" shape \
    "'/><DynamicPhysics " fields "/>" more "</object>"

static float after(const char *xml, int ticks, const char *address)
{
    stage *s = stage_play(xml);
    stage_tick(s, ticks);
    float value = stage_number(s, address);
    stage_close(s);
    return value;
}

TEST(a_ball_rebounds_by_the_square_of_the_restitution_of_either_side)
{
    static const char *const screens[] = {
        GROUND("") BODY("sphere", 5.5, "restitution='0.6'", ""),
        GROUND("restitution='0.6'") BODY("sphere", 5.5, "", ""),
        LAND("restitution='0.6'") BODY("sphere", 5.5, "", ""),
    };
    // It falls for a second, and rises for 0.6 of that.
    for (int i = 0; i < 3; i++)
        assert_near(after(screens[i], 97, "it.position.y") - 0.5f, 5 * 0.36, 0.2);
    assert_near(after(GROUND("") BODY("sphere", 5.5, "", ""), 97, "it.position.y"), 0.5, 0.03);
}

TEST(a_crate_slides_as_far_as_the_mean_friction_of_both_sides_lets_it)
{
    static const char *const screens[] = {
        GROUND("friction='0.08'") BODY("box", 0.5, "velocity='4 0 0'", ""),
        GROUND("") BODY("box", 0.5, "velocity='4 0 0' friction='0.08'", ""),
        LAND("friction='0.08'") BODY("box", 0.5, "velocity='4 0 0'", ""),
    };
    for (int i = 0; i < 3; i++)
        assert_near(after(screens[i], 180, "it.position.x"), 16 / (2 * sqrt(0.04) * 9.81), 0.25);
}

TEST(only_a_continuous_body_is_stopped_by_a_wall_that_it_would_leap_in_a_tick)
{
#define SHOT(fields)                                                                 \
    "<object position='7.5 0 0'><Collider size='0.1 9 9'/><Physics/></object>" BODY( \
        "sphere", 0, "gravity_scale='0' velocity='300 0 0' " fields, "")
    assert_true(after(SHOT(""), 4, "it.position.x") < 7.5f);
    assert_near(after(SHOT("continuous='false'"), 4, "it.position.x"), 20, 0.01);
}

TEST(a_rope_hangs_from_its_other_anchor)
{
    const char *xml = BODY("sphere", 0, "damping='3'", "<Joint kind='rope' other_anchor='3 4 0'/>");
    assert_near(after(xml, 900, "it.position.x"), 3, 0.1);
    assert_near(after(xml, 900, "it.position.y"), -1, 0.1);
}

TEST(a_player_gathers_speed_at_one_rate_on_the_ground_and_at_another_in_the_air)
{
#define PLAYER(height) \
    GROUND("") BODY("capsule", height, "", "<Controller acceleration='6' air_acceleration='2'/>")
    static const char *const screens[] = {PLAYER(0.5), PLAYER(90)};
    for (int i = 0; i < 2; i++) {
        stage *s = stage_play(screens[i]);
        stage_tick(s, 20);
        stage_hold(s, "right", 30);
        assert_near(stage_number(s, "it.velocity.x"), i ? 1 : 3, 0.15);
        stage_close(s);
    }
}

TEST(a_cart_speeds_up_and_brakes_at_its_own_rates)
{
    stage *s = stage_play(
        GROUND("") CART("position='0 0.7 0'", "speed='40' acceleration='3' braking='2'"));
    stage_tick(s, 30);
    stage_hold(s, "forward", 120);
    float top = -stage_number(s, "cart.velocity.z");
    assert_near(top, 6, 0.6);
    stage_hold(s, "jump", 60);
    assert_near(top + stage_number(s, "cart.velocity.z"), 2, 0.3);
    stage_close(s);
}

TEST(an_ai_strolls_at_its_wander_pace_and_flees_below_its_share_of_health)
{
    stage *s = stage_play(GROUND("") BODY(
        "capsule", 0.5, "", "<Health/><AI speed='4' wander='30' wander_pace='0.25'/>"));
    float fastest = 0;
    for (int tick = 0; tick < 400; tick++) {
        stage_tick(s, 1);
        tn_vec3 velocity = stage_vec3(s, "it.velocity");
        fastest = fmaxf(fastest, hypotf(velocity.x, velocity.z));
    }
    assert_near(fastest, 1, 0.05);
    stage_close(s);

#define HUNTER(share)                              \
    GROUND("")                                     \
    "<object name='prey' position='9 0 0'/>" BODY( \
        "capsule", 0.5, "", "<Health current='60'/><AI target='prey' flee_below='" share "'/>")
    assert_true(after(HUNTER("0.55"), 60, "it.position.x") > 1);
    assert_true(after(HUNTER("0.65"), 60, "it.position.x") < -1);
}

TEST(a_player_camera_turns_by_its_mouse_speed_either_way_up_and_lags_by_its_smoothing)
{
    stage *s = stage_play("<object name='it'><Mover/><PlayerCamera offset='0 0 5' "
                          "mouse_speed='0.5' invert_y='true' smoothing='0.5'/></object>");
    stage_set(s, "it.Mover.velocity", "2 0 0");
    stage_tick(s, 300);
    assert_near(stage_number(s, "it.position.x") - stage_number(s, "it.PlayerCamera.eye.x"), 1,
                0.05);
    tn_actions_move(tn_game_actions(tn_engine_game(s->engine)), (tn_vec2){20, 40}, 0);
    stage_tick(s, 1);
    assert_near(stage_number(s, "it.PlayerCamera.yaw"), -10, 1e-3);
    assert_near(stage_number(s, "it.PlayerCamera.pitch"), 20, 1e-3);
    stage_close(s);
}

TEST(gaits_play_at_their_own_rate_at_the_speeds_that_they_were_made_for)
{
    stage *s = stage_open();
    gltf_write_tile(s->folder);
    stage_start(s, "<object name='it'><Mover/><Visual model='tile.gltf'/>"
                   "<Animator walk='walk' run='run' walk_speed='8' run_speed='20'/></object>");
    static const char *const gaits[][2] = {{"8", "walk"}, {"20", "run"}};
    for (int i = 0; i < 2; i++) {
        stage_set(s, "it.Mover.velocity.x", gaits[i][0]);
        stage_tick(s, 5);
        float before = stage_number(s, "it.Animator.time");
        stage_tick(s, 12);
        assert_string_equal(stage_text(s, "it.Animator.playing"), gaits[i][1]);
        assert_near(stage_number(s, "it.Animator.time") - before, 0.2, 1e-3);
    }
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_rebounds_by_the_square_of_the_restitution_of_either_side),
        cmocka_unit_test(a_crate_slides_as_far_as_the_mean_friction_of_both_sides_lets_it),
        cmocka_unit_test(only_a_continuous_body_is_stopped_by_a_wall_that_it_would_leap_in_a_tick),
        cmocka_unit_test(a_rope_hangs_from_its_other_anchor),
        cmocka_unit_test(
            a_player_gathers_speed_at_one_rate_on_the_ground_and_at_another_in_the_air),
        cmocka_unit_test(a_cart_speeds_up_and_brakes_at_its_own_rates),
        cmocka_unit_test(an_ai_strolls_at_its_wander_pace_and_flees_below_its_share_of_health),
        cmocka_unit_test(
            a_player_camera_turns_by_its_mouse_speed_either_way_up_and_lags_by_its_smoothing),
        cmocka_unit_test(gaits_play_at_their_own_rate_at_the_speeds_that_they_were_made_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
