// Controller and AI.
#include "support/test.h"
#include "tally.h"

#define GROUND "<object position='0 -0.5 0'><Collider size='200 1 200'/><Physics/></object>"
#define BODY "<Collider shape='capsule' size='1 2 1'/><DynamicPhysics mass='70'/>"
#define PLAYER(at, fields) \
    "<object name='player' position='" at "'>" BODY "<Controller " fields "/></object>"
#define WALL \
    "<object position='0 5 -5.5'><Collider size='40 10 1'/><Physics friction='2'/></object>"
// It passes through the origin, and rises towards -Z.
#define SLOPE(degrees)           \
    "<object rotation='" degrees \
    " 0 0'><Collider size='60 1 60' offset='0 -0.5 0'/><Physics/></object>"

TEST(a_player_walks_at_its_speed_in_any_direction_and_stops_dead)
{
    stage *s = stage_play(GROUND PLAYER("0 1 0", "speed='4'"));
    stage_hold(s, "forward", 60);
    assert_vec3_near(stage_vec3(s, "player.velocity"), 0, 0, -4, 0.01);
    stage_tick(s, 60);
    assert_vec3_near(stage_vec3(s, "player.position"), 0, 1, -4, 0.03);
    assert_false(tn_moved(stage_world(s), stage_object(s, "player")));
    for (int i = 0; i < 10; i++)
        stage_script(s, "<hold action='back right' ticks='1'/>");
    assert_vec3_near(stage_vec3(s, "player.velocity"), sqrtf(8), 0, sqrtf(8), 0.01);
    stage_close(s);
}

TEST(forward_is_that_of_the_players_own_camera)
{
    stage *s = stage_play(GROUND PLAYER(
        "0 1 0",
        "player='2'") "<object><Camera player='1'/></object><object rotation='-30 90 0'><Camera player='2'/></object>");
    stage_hold(s, "forward", 10);
    assert_vec3_near(stage_vec3(s, "player.position"), 0, 1, 0, 0.01);
    stage_script(s, "<hold action='forward' player='2' ticks='10'/>");
    assert_vec3_near(stage_vec3(s, "player.velocity"), -5, 0, 0, 0.01);
    stage_close(s);
}

TEST(under_a_camera_that_looks_straight_down_forward_is_up_the_picture)
{
    stage *s = stage_play(
        GROUND PLAYER("0 1 0", "turn='720'") "<object rotation='-90 -90 0'><Camera/></object>");
    stage_hold(s, "forward", 20);
    assert_vec3_near(stage_vec3(s, "player.velocity"), 5, 0, 0, 0.01);
    assert_near(tn_quat_to_euler(tn_rotation(stage_world(s), stage_object(s, "player"))).y, -90,
                0.1);
    stage_close(s);
}

TEST(a_wall_stops_the_player_who_stays_upright)
{
    stage *s = stage_play(GROUND WALL PLAYER("0 1 0", ""));
    stage_hold(s, "forward", 180);
    assert_vec3_near(stage_vec3(s, "player.position"), 0, 1, -4.5f, 0.02);
    assert_near(tn_rotation(stage_world(s), stage_object(s, "player")).w, 1, 1e-6);
    stage_close(s);
}

TEST(a_player_does_not_stick_to_a_wall)
{
    stage *s = stage_play(GROUND WALL PLAYER("0 6 -4.5", ""));
    stage_hold(s, "forward", 30);
    assert_near(stage_number(s, "player.velocity.y"), -9.81 / 2, 0.01);
    stage_close(s);
}

TEST(a_player_jumps_only_from_the_ground)
{
    stage *s = stage_play(GROUND PLAYER("0 1 0", "jump='6'"));
    tally jumps;
    tally_events(&jumps, s, "player", "jumped");
    stage_tick(s, 60);
    float highest = 0;
    for (int i = 0; i < 60; i++) {
        stage_script(s, i % 2 ? "<wait ticks='1'/>" : "<press action='jump'/>");
        highest = fmaxf(highest, stage_number(s, "player.position.y"));
    }
    assert_int_equal(jumps.count, 1);
    assert_near(highest, 1 + 6 * 6 / (2 * 9.81), 0.06);
    stage_tick(s, 60);
    stage_script(s, "<press action='jump'/><wait ticks='1'/>");
    assert_int_equal(jumps.count, 2);
    stage_close(s);
}

TEST(a_player_stands_still_on_a_slope_and_walks_straight_up_along_and_down_it)
{
    stage *s = stage_play(SLOPE("40") PLAYER("0 1.2 0", ""));
    stage_tick(s, 30);
    tn_vec3 start = stage_vec3(s, "player.position");
    stage_tick(s, 300);
    assert_vec3_near(stage_vec3(s, "player.position"), start.x, start.y, start.z, 0.002);
    stage_hold(s, "right", 60);
    assert_near(stage_number(s, "player.position.y"), start.y, 0.03);
    stage_hold(s, "forward", 60);
    assert_near(stage_number(s, "player.position.y"), start.y + 5 * sinf(tn_radians(40)), 0.2);
    for (int i = 0; i < 6; i++) {
        stage_hold(s, "back", 10);
        assert_true(stage_number(s, "player.Controller.grounded"));
    }
    stage_close(s);
}

TEST(a_player_cannot_climb_a_cliff)
{
    stage *s = stage_play(GROUND SLOPE("60") PLAYER("0 1 3", ""));
    for (int i = 0; i < 30; i++) {
        stage_hold(s, "forward", 6);
        assert_true(stage_number(s, "player.position.y") < 1.4f);
    }
    assert_true(stage_number(s, "player.position.z") < 0.5f);
    stage_close(s);
}

TEST(a_player_walks_over_a_hill)
{
    stage *s = stage_play(
        GROUND
        "<object position='0 -8 -10'><Collider shape='sphere' size='20'/><Physics/></object>" PLAYER(
            "0 1 0", ""));
    float highest = 0;
    for (int i = 0; i < 48; i++) {
        stage_hold(s, "forward", 5);
        highest = fmaxf(highest, stage_number(s, "player.position.y"));
        assert_true(stage_number(s, "player.Controller.grounded"));
    }
    assert_near(highest, 3, 0.03);
    assert_true(stage_number(s, "player.position.z") < -18);
    stage_close(s);
}

TEST(a_player_pushes_a_crate_but_not_a_boulder)
{
#define LOAD(mass)                                                                                           \
    GROUND PLAYER(                                                                                           \
        "0 1 0",                                                                                             \
        "") "<object name='load' position='0 0.75 -2'><Collider size='2 1.5 2'/><DynamicPhysics mass='" mass \
            "'/></object>"
    stage *light = stage_play(LOAD("40")), *heavy = stage_play(LOAD("20000"));
    stage_hold(light, "forward", 90);
    stage_hold(heavy, "forward", 90);
    assert_true(stage_number(light, "load.position.z") < -7);
    assert_near(stage_number(heavy, "load.position.z"), -2, 0.05);
    stage_close(light);
    stage_close(heavy);
}

TEST(a_player_rides_a_moving_platform)
{
    stage *s = stage_play(
        "<object position='0 -0.5 0'><Collider size='4 1 4'/><Physics/><Mover velocity='2 1 0'/></object>" PLAYER(
            "0 1 0", ""));
    stage_tick(s, 120);
    assert_vec3_near(stage_vec3(s, "player.position"), 4, 3, 0, 0.08);
    stage_close(s);
}

#define STEP(y, z) "<object position='0 " y " " z "'><Collider size='9 2 4'/><Physics/></object>"

TEST(a_walker_of_any_shape_and_speed_takes_stairs_up_and_down_without_leaving_them)
{
    for (int i = 0; i < 4; i++) {
        // Four steps of 0.25 m, each 0.4 m deep, up to a landing and down the far side.
        char xml[2048];
        int at = snprintf(
            xml, sizeof xml,
            GROUND "<object name='player' position='0 1 2'><Collider shape='%s' size='0.8 2 0.8'/>"
                   "<DynamicPhysics mass='70'/><Controller speed='%d'/></object>",
            i & 1 ? "box" : "capsule", i & 2 ? 1 : 5);
        for (int k = 0; k < 4; k++)
            at +=
                snprintf(xml + at, sizeof xml - (size_t)at,
                         "<object position='0 0 -3'><Collider size='9 %g %g'/><Physics/></object>",
                         0.5 * (k + 1), 6 - 0.8 * k);
        stage *s = stage_play(xml);
        tally landed;
        tally_events(&landed, s, "player", "landed");
        float highest = 0;
        for (int tick = 0; tick < (i & 2 ? 660 : 140); tick++) {
            stage_hold(s, "forward", 1);
            highest = fmaxf(highest, stage_number(s, "player.position.y"));
        }
        assert_near(highest, 2, 0.06);
        assert_true(stage_number(s, "player.position.z") < -7);
        assert_near(stage_number(s, "player.position.y"), 1, 0.01);
        assert_int_equal(landed.count, 0);
        stage_close(s);
    }
}

TEST(step_height_and_max_slope_are_the_limits)
{
    static const struct {
        const char *xml;
        bool climbs;
    } cases[] = {{GROUND STEP("-0.55", "-4") PLAYER("0 1 0", ""), false},
                 {GROUND STEP("-0.55", "-4") PLAYER("0 1 0", "step_height='0.5'"), true},
                 {GROUND SLOPE("60") PLAYER("0 1 2", "max_slope='65'"), true},
                 {GROUND SLOPE("30") PLAYER("0 1 2", "max_slope='25'"), false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage *s = stage_play(cases[i].xml);
        stage_hold(s, "forward", 60);
        assert_int_equal(stage_number(s, "player.position.y") > 1.4f, cases[i].climbs);
        stage_close(s);
    }
}

TEST(a_jump_still_counts_just_past_an_edge_and_can_be_cut_short)
{
    for (int late = 0; late < 2; late++) {
        stage *s = stage_play(STEP("-1", "0") PLAYER("0 1 0", ""));
        tally jumped;
        tally_events(&jumped, s, "player", "jumped");
        do
            stage_hold(s, "forward", 1);
        while (stage_number(s, "player.Controller.grounded"));
        stage_hold(s, "forward", late ? 9 : 2);
        stage_hold(s, "jump", 2);
        assert_int_equal(jumped.count, !late);
        stage_close(s);
    }
    stage *s = stage_play(GROUND PLAYER("0 1 0", "short_jump='0.4'"));
    tally landed;
    tally_events(&landed, s, "player", "landed");
    stage_script(s, "<hold action='jump' ticks='90'/><wait ticks='1'/>");
    assert_near(landed.last.value.as.number, 1, 0.05);
    stage_script(s, "<hold action='jump' ticks='1'/><wait ticks='90'/>");
    assert_near(landed.last.value.as.number, 0.43, 0.05);
    stage_close(s);
}

TEST(a_player_who_jumps_on_a_moving_platform_comes_down_on_it_and_turns_with_it)
{
    stage *s = stage_play("<object position='0 -0.5 0'><Collider size='4 1 4'/><Physics/>"
                          "<Mover velocity='4 0 0' spin='0 30 0'/></object>" PLAYER("0 1 0", ""));
    stage_script(s, "<wait ticks='60'/>");
    assert_near(stage_number(s, "player.rotation.y"), 30, 1.5);
    stage_script(s, "<press action='jump'/><wait ticks='120'/>");
    assert_vec3_near(stage_vec3(s, "player.position"), 12, 1, 0, 0.3);
    stage_close(s);
}

TEST(a_player_faces_its_way_unless_its_camera_is_fixed_to_it)
{
    stage *loose = stage_play(GROUND PLAYER("0 1 0", ""));
    stage *fixed = stage_play(GROUND "<object name='player' position='0 1 0'>" BODY
                                     "<Controller/><object><Camera/></object></object>");
    stage_hold(loose, "left", 30);
    stage_hold(fixed, "left", 30);
    assert_near(stage_number(loose, "player.rotation.y"), 90, 0.1);
    assert_vec3_near(stage_vec3(fixed, "player.velocity"), -5, 0, 0, 0.01);
    stage_close(loose);
    stage_close(fixed);
}

TEST(an_ai_with_no_health_names_the_object_ai_and_health)
{
    stage *s = stage_open();
    assert_false(stage_try_start(s, "<object name='wolf'>" BODY "\n<AI/></object>"));
    assert_int_equal(assert_error(s->diagnostics, NULL, "wolf", "AI", "Health")->at.line, 2);
    stage_close(s);
}

#define HUNT(fields)                                                                          \
    GROUND "<object name='hare' position='6 1 8'/><object name='wolf' position='0 1 0'>" BODY \
           "<Health/><AI target='hare' speed='3' " fields "/></object>"

TEST(an_ai_walks_to_its_target_and_says_so_once)
{
    stage *s = stage_play(HUNT("reach='2'"));
    tally reached;
    tally_events(&reached, s, "wolf", "reached");
    stage_tick(s, 60);
    assert_vec3_near(stage_vec3(s, "wolf.velocity"), 1.8f, 0, 2.4f, 0.01);
    stage_tick(s, 240);
    assert_vec3_near(stage_vec3(s, "wolf.position"), 4.8f, 1, 6.4f, 0.06);
    assert_int_equal(reached.count, 1);
    stage_close(s);
}

TEST(an_ai_stops_when_it_dies_or_loses_its_target)
{
    for (int way = 0; way < 3; way++) {
        stage *s = stage_play(HUNT(""));
        stage_tick(s, 30);
        if (way == 2)
            tn_destroy(stage_world(s), stage_object(s, "hare"));
        else
            stage_set(s, way ? "wolf.AI.sight" : "wolf.Health.current", way ? "5" : "0");
        stage_tick(s, 60);
        assert_vec3_near(stage_vec3(s, "wolf.position"), 0.9f, 1, 1.2f, 0.05);
        stage_close(s);
    }
}

#define WOLF(fields, wires) \
    "<object name='wolf' position='0 1 0'>" BODY "<Health/><AI " fields "/>" wires "</object>"
#define HARE(at) "<object name='hare' tags='prey' position='" at "'><Health/></object>"

TEST(an_ai_wanders_within_its_radius_and_never_off_a_precipice)
{
    for (int island = 0; island < 2; island++) {
        stage *s = stage_play(
            island ? "<object position='0 -0.5 0'><Collider size='7 1 7'/><Physics/></object>" WOLF(
                         "wander='9'", "")
                   : GROUND WOLF("wander='4'", ""));
        tally started;
        tally_events(&started, s, "wolf", "started");
        float farthest = 0;
        for (int i = 0; i < 120; i++) {
            stage_tick(s, 30);
            tn_vec3 at = stage_vec3(s, "wolf.position");
            assert_near(at.y, 1, 0.02);
            farthest = fmaxf(farthest, hypotf(at.x, at.z));
        }
        assert_true(farthest > 2 && farthest < 4.3f && started.count >= 4);
        stage_close(s);
    }
}

TEST(an_ai_spots_a_tag_and_attacks_through_its_event_until_the_victim_is_dead)
{
    stage *s = stage_play(GROUND HARE("0 1 9")
                              WOLF("tag='prey' sight='6' attack_interval='0.5'",
                                   "<on event='attacked' call='other.Health.damage' with='30'/>"));
    tally spotted, attacked, lost;
    tally_events(&spotted, s, "wolf", "spotted");
    tally_events(&attacked, s, "wolf", "attacked");
    tally_events(&lost, s, "wolf", "lost");
    stage_tick(s, 60);
    assert_int_equal(spotted.count, 0);
    stage_set(s, "hare.position.z", "3");
    stage_tick(s, 110);
    assert_near(stage_number(s, "hare.Health.current"), 40, 0);
    assert_near(fabsf(stage_number(s, "wolf.rotation.y")), 180, 0.1);
    stage_tick(s, 200);
    assert_int_equal(spotted.count * 100 + attacked.count * 10 + lost.count, 141);
    stage_close(s);
}

TEST(an_ai_flees_while_its_health_is_low)
{
    stage *s = stage_play(GROUND HARE("0 1 3") WOLF("target='hare'", ""));
    tally fled;
    tally_events(&fled, s, "wolf", "fled");
    stage_set(s, "wolf.Health.current", "24");
    stage_tick(s, 30);
    assert_vec3_near(stage_vec3(s, "wolf.velocity"), 0, 0, -2, 0.01);
    stage_set(s, "wolf.Health.current", "25");
    stage_tick(s, 30);
    assert_vec3_near(stage_vec3(s, "wolf.velocity"), 0, 0, 2, 0.01);
    assert_int_equal(fled.count, 1);
    stage_close(s);
}

TEST(an_ai_goes_round_a_wall_unless_it_must_see_its_target)
{
#define FENCE \
    GROUND HARE("0 1 8") "<object position='0 1 4'><Collider size='8 3 0.3'/><Physics/></object>"
    stage *keen = stage_play(FENCE WOLF("target='hare'", ""));
    stage *blind = stage_play(FENCE WOLF("target='hare' line_of_sight='true'", ""));
    stage_tick(keen, 600);
    stage_tick(blind, 60);
    assert_true(stage_number(keen, "wolf.AI.arrived"));
    assert_vec3_near(stage_vec3(blind, "wolf.position"), 0, 1, 0, 0.01);
    stage_close(keen);
    stage_close(blind);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_walks_at_its_speed_in_any_direction_and_stops_dead),
        cmocka_unit_test(forward_is_that_of_the_players_own_camera),
        cmocka_unit_test(under_a_camera_that_looks_straight_down_forward_is_up_the_picture),
        cmocka_unit_test(a_wall_stops_the_player_who_stays_upright),
        cmocka_unit_test(a_player_does_not_stick_to_a_wall),
        cmocka_unit_test(a_player_jumps_only_from_the_ground),
        cmocka_unit_test(a_player_stands_still_on_a_slope_and_walks_straight_up_along_and_down_it),
        cmocka_unit_test(a_player_cannot_climb_a_cliff),
        cmocka_unit_test(a_player_walks_over_a_hill),
        cmocka_unit_test(a_player_pushes_a_crate_but_not_a_boulder),
        cmocka_unit_test(a_player_rides_a_moving_platform),
        cmocka_unit_test(
            a_walker_of_any_shape_and_speed_takes_stairs_up_and_down_without_leaving_them),
        cmocka_unit_test(step_height_and_max_slope_are_the_limits),
        cmocka_unit_test(a_jump_still_counts_just_past_an_edge_and_can_be_cut_short),
        cmocka_unit_test(
            a_player_who_jumps_on_a_moving_platform_comes_down_on_it_and_turns_with_it),
        cmocka_unit_test(a_player_faces_its_way_unless_its_camera_is_fixed_to_it),
        cmocka_unit_test(an_ai_with_no_health_names_the_object_ai_and_health),
        cmocka_unit_test(an_ai_walks_to_its_target_and_says_so_once),
        cmocka_unit_test(an_ai_stops_when_it_dies_or_loses_its_target),
        cmocka_unit_test(an_ai_wanders_within_its_radius_and_never_off_a_precipice),
        cmocka_unit_test(an_ai_spots_a_tag_and_attacks_through_its_event_until_the_victim_is_dead),
        cmocka_unit_test(an_ai_flees_while_its_health_is_low),
        cmocka_unit_test(an_ai_goes_round_a_wall_unless_it_must_see_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
