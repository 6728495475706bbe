// PathFollower: gliding, patrolling and driving.
#include "cart.h"
#include "support/files.h"
#include "support/test.h"
#include "tally.h"

#include <tenon/components/physics.h>
#include <tenon/save.h>

#define GROUND \
    "<object name='ground' position='0 -0.5 0'><Collider size='400 1 400'/><Physics/></object>"
// The corners of a square whose first side runs along -Z from the origin.
#define SQUARE(side)                                                                               \
    "<object name='route' scale='" side "'><object name='a'/><object name='b' position='0 0 -1'/>" \
    "<object name='c' position='1 0 -1'/><object name='d' position='1 0 0'/></object>"
#define FOLLOWS(fields) "<PathFollower path='route' " fields "/>"
#define GLIDER(fields) "<object name='x'>" FOLLOWS(fields) "</object>"
#define GUARD(fields)                                                                \
    "<object name='x' position='0 1 0'><Collider shape='capsule' size='0.8 2 0.8'/>" \
    "<DynamicPhysics mass='70'/><Health/><AI tag='thief' sight='3'/>" FOLLOWS(fields) "</object>"
#define WHEELS                                     \
    WHEEL("fl", "-0.8 -0.3 -0.9", "steers='true'") \
    WHEEL("fr", "0.8 -0.3 -0.9", "steers='true'")  \
    WHEEL("bl", "-0.8 -0.3 0.9", "") WHEEL("br", "0.8 -0.3 0.9", "")
#define CAR_ON(wheels, fields)                                                                       \
    "<object name='x' position='0 0.7 3'><Collider size='1.6 0.5 2.6'/><DynamicPhysics mass='200'/>" \
    "<VehicleController speed='20'/>" FOLLOWS(fields) wheels "</object>"
#define CAR(fields) CAR_ON(WHEELS, fields)

TEST(a_glider_keeps_its_speed_round_corners_and_stops_at_the_end)
{
    stage *s = stage_play(SQUARE("1.01") GLIDER("speed='2'"));
    tally arrived = {0}, finished = {0};
    tally_events(&arrived, s, "x", "arrived");
    tally_events(&finished, s, "x", "finished");
    stage_tick(s, 45);
    assert_vec3_near(stage_vec3(s, "x.position"), 0.49, 0, -1.01, 1e-4);
    assert_vec3_near(stage_vec3(s, "x.velocity"), 2, 0, 0, 1e-3);
    assert_vec3_near(stage_vec3(s, "x.rotation"), 0, 0, 0, 0);
    assert_near(stage_number(s, "x.PathFollower.distance"), 1.5, 1e-4);
    assert_true(tn_same_object(arrived.last.other, stage_object(s, "route/b")));
    stage_tick(s, 200);
    assert_vec3_near(stage_vec3(s, "x.position"), 1.01, 0, 0, 1e-5);
    assert_vec3_near(stage_vec3(s, "x.velocity"), 0, 0, 0, 0);
    assert_int_equal(arrived.count, 4);
    assert_int_equal(finished.count, 1);
    assert_false(tn_moved(stage_world(s), stage_object(s, "x")));
    stage_close(s);
}

TEST(a_path_repeats_as_a_loop_or_there_and_back_and_laps_are_counted)
{
    static const struct {
        const char *xml;
        float laps, x, z;
    } cases[] = {
        {SQUARE("1") GLIDER("speed='1' repeat='loop'"), 2, 0.5f, -1},
        {SQUARE("1") GLIDER("speed='1' repeat='bounce'"), 1, 1, -0.5f},
        {SQUARE("1") GLIDER("speed='1' repeat='loop' wait='1'"), 1, 0, -0.5f},
        {SQUARE("1") GLIDER("speed='1' repeat='loop' next='route/d'"), 2, 0, -0.5f},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage *s = stage_play(cases[i].xml);
        tally lapped = {0};
        tally_events(&lapped, s, "x", "lapped");
        stage_tick(s, i == 3 ? 390 : 570);
        assert_vec3_near(stage_vec3(s, "x.position"), cases[i].x, 0, cases[i].z, 1e-3);
        assert_near(stage_number(s, "x.PathFollower.laps"), cases[i].laps, 0);
        assert_near(lapped.count, cases[i].laps, 0);
        stage_close(s);
    }
}

TEST(a_glider_follows_the_path_in_the_world_whatever_its_parent_and_can_face_its_way)
{
    stage *s = stage_play(SQUARE("2") "<object name='p' rotation='0 90 0' scale='3'>" GLIDER(
        "turn='720'") "</object>");
    stage_tick(s, 90);
    assert_vec3_near(stage_vec3(s, "p/x.world_position"), 1, 0, -2, 1e-3);
    tn_affine place = tn_world_transform(stage_world(s), stage_object(s, "p/x"));
    assert_vec3_near(tn_affine_direction(place, (tn_vec3){0, 0, -1}), 3, 0, 0, 1e-2);
    stage_close(s);
}

TEST(a_platform_carries_what_stands_on_it)
{
    stage *s =
        stage_play(SQUARE("4") "<object name='x'><Collider size='3 0.2 3'/><Physics/>" FOLLOWS(
            "wait='0.5'") "</object>" FARMER("0 1.1 0"));
    stage_tick(s, 330);
    assert_vec3_near(stage_vec3(s, "farmer.position"), 4, 1.1, -4, 0.2);
    stage_close(s);
}

TEST(a_follower_goes_on_when_its_waypoints_or_its_path_change)
{
    stage *s = stage_play(
        SQUARE("1") GLIDER("") "<object name='detour'><object position='-1 0 0'/></object>"
                               "<on action='use' call='x.PathFollower.restart'/>");
    stage_tick(s, 5);
    tn_destroy(stage_world(s), stage_object(s, "route/b"));
    stage_tick(s, 2);
    assert_string_equal(stage_text(s, "x.PathFollower.next"), "route/c");
    stage_tick(s, 90);
    stage_set(s, "x.PathFollower.path", "detour");
    stage_tick(s, 90);
    assert_vec3_near(stage_vec3(s, "x.position"), -1, 0, 0, 1e-4);
    stage_set(s, "x.position", "0 0 0");
    stage_hold(s, "use", 16);
    assert_vec3_near(stage_vec3(s, "x.position"), -0.5, 0, 0, 1e-4);
    tn_destroy(stage_world(s), stage_object(s, "detour"));
    stage_tick(s, 90);
    assert_vec3_near(stage_vec3(s, "x.position"), -0.5, 0, 0, 1e-4);
    stage_close(s);
}

TEST(a_loop_of_no_length_does_not_hang)
{
    stage *s =
        stage_play("<object name='route'><object/><object/></object>" GLIDER("repeat='loop'"));
    stage_tick(s, 3);
    assert_vec3_near(stage_vec3(s, "x.position"), 0, 0, 0, 0);
    stage_close(s);
}

TEST(what_is_spawned_follows_the_screens_path)
{
    stage *s = stage_play(
        "<game><type name='creep'>" FOLLOWS("speed='6'") "<on event='finished' add='leaks.Counter.value' destroy='self'/></type><screen name='main'>" SQUARE(
            "2") "<object name='leaks'><Counter/><Spawner type='creep' interval='0.2' total='5'/></object></screen></game>");
    stage_tick(s, 55);
    assert_near(stage_number(s, "leaks.Counter.value"), 0, 0);
    stage_tick(s, 60);
    assert_near(stage_number(s, "leaks.Counter.value"), 5, 0);
    stage_close(s);
}

TEST(an_ai_patrols_leaves_its_path_for_a_chase_and_takes_it_up_again)
{
    stage *s = stage_play(GROUND SQUARE("8") GUARD(
        "speed='4' repeat='loop' reach='0.3'") "<object name='thief' tags='thief' position='-2 1 -4' enabled='false'/>");
    stage_tick(s, 500);
    assert_near(stage_number(s, "x.PathFollower.laps"), 1, 0);
    assert_near(stage_number(s, "x.AI.pace"), 4, 0.1);
    stage_set(s, "thief.enabled", "true");
    stage_tick(s, 200);
    assert_string_equal(stage_text(s, "x.AI.state"), "attack");
    stage_set(s, "thief.enabled", "false");
    stage_tick(s, 500);
    assert_near(stage_number(s, "x.PathFollower.laps"), 2, 0);
    stage_close(s);
}

// From the nearest side of SQUARE("60").
static float off_the_line(stage *s)
{
    tn_vec3 at = stage_vec3(s, "x.position");
    return fabsf(fmaxf(fabsf(at.x - 30), fabsf(at.z + 30)) - 30);
}

TEST(a_driver_laps_near_its_line_at_full_speed_between_the_bends)
{
    static const char *const games[] = {
        GROUND SQUARE("60") CAR("speed='30' repeat='loop'"),
        GROUND SQUARE("60") CAR_ON("", "speed='30' repeat='loop'"),
        "<game tick_rate='20'><screen name='main'>" GROUND SQUARE("60")
            CAR("speed='30' repeat='loop'") "</screen></game>",
    };
    for (int i = 0; i < 3; i++) {
        stage *s = stage_play(games[i]);
        float fastest = 0, farthest = 0;
        for (int tenths = 0; tenths < 230; tenths++) {
            stage_hold(s, "back", i == 2 ? 2 : 6);
            fastest = fmaxf(fastest, stage_number(s, "x.VehicleController.pace"));
            farthest = fmaxf(farthest, off_the_line(s));
        }
        assert_near(stage_number(s, "x.PathFollower.laps"), 1, 0);
        assert_near(fastest, 20, 0.5);
        assert_near(farthest, 0, 3.5);
        stage_close(s);
    }
}

TEST(a_driver_stops_at_the_end_and_turns_round_to_go_back)
{
    stage *s = stage_play(GROUND SQUARE("30") CAR("speed='15'"));
    stage_tick(s, 900);
    assert_vec3_near(stage_vec3(s, "x.position"), 30, 0.7, 0, 1.5);
    assert_near(stage_number(s, "x.VehicleController.pace"), 0, 0.01);
    stage_close(s);

    s = stage_play(GROUND SQUARE("30") CAR("speed='15' repeat='bounce'"));
    stage_tick(s, 1600);
    assert_near(stage_number(s, "x.PathFollower.laps"), 1, 0);
    stage_close(s);
}

TEST(a_driver_goes_round_what_is_in_its_way_and_backs_out_when_stuck)
{
    stage *s = stage_play(GROUND SQUARE("60") CAR(
        "speed='12'") "<object name='wreck' position='0 0.5 -30'><Collider size='2 1 4'/><DynamicPhysics mass='900'/></object>");
    tally hits = {0};
    tally_events(&hits, s, "x", "collided");
    stage_tick(s, 420);
    assert_string_equal(stage_text(s, "x.PathFollower.next"), "route/c");
    assert_int_equal(hits.count, 0);
    stage_close(s);

    s = stage_play(GROUND SQUARE("60") CAR(
        "speed='12' next='route/d'") "<object position='0 1 1.1'><Collider size='12 2 1'/><Physics/></object>");
    stage_tick(s, 900);
    assert_vec3_near(stage_vec3(s, "x.position"), 60, 0.7, 0, 1.5);
    stage_close(s);
}

TEST(a_vehicle_is_parked_while_its_driver_is_disabled)
{
    stage *s = stage_play(GROUND SQUARE("60") CAR("enabled='false'"));
    stage_hold(s, "forward", 60);
    assert_near(stage_number(s, "x.position.z"), 3, 0.01);
    stage_set(s, "x.PathFollower.enabled", "true");
    stage_tick(s, 60);
    assert_near(stage_number(s, "x.VehicleController.pace"), 2, 0.05);
    stage_close(s);
}

TEST(a_players_vehicle_must_draw_level_with_each_waypoint_within_reach)
{
    stage *s = stage_play(GROUND SQUARE("60") CAR("steers='false' reach='8'"));
    stage_tick(s, 30);
    assert_string_equal(stage_text(s, "x.PathFollower.next"), "route/a");
    assert_near(stage_number(s, "x.PathFollower.distance"), -3, 0.1);
    stage_hold(s, "forward", 90);
    assert_string_equal(stage_text(s, "x.PathFollower.next"), "route/b");
    stage_set(s, "x.position.x", "-9");
    stage_hold(s, "forward", 240);
    assert_true(stage_number(s, "x.position.z") < -70);
    assert_string_equal(stage_text(s, "x.PathFollower.next"), "route/b");
    stage_close(s);
}

TEST(followers_go_on_from_a_save_as_they_did_the_first_time)
{
    static const char *const games[] = {
        SQUARE("2") GLIDER("repeat='bounce' wait='0.4' turn='200'"),
        GROUND SQUARE("3") GUARD("speed='4' repeat='loop' wait='0.3'"),
        GROUND SQUARE("20") CAR(
            "speed='12' next='route/d'") "<object position='0 1 1.1'><Collider size='12 2 1'/><Physics/></object>",
    };
    char path[600];
    snprintf(path, sizeof path, "%s/follower.save", test_folder());
    for (int i = 0; i < 3; i++) {
        stage *first = stage_play(games[i]), *second = stage_play(games[i]);
        for (int round = 0; round < 4; round++) {
            assert_true(tn_game_save(tn_engine_game(first->engine), path));
            assert_true(tn_game_load(tn_engine_game(second->engine), path));
            stage_tick(first, 83);
            stage_tick(second, 83);
            assert_int_equal(tn_engine_hash(second->engine), tn_engine_hash(first->engine));
        }
        stage_close(first);
        stage_close(second);
    }
}

TEST(a_path_that_cannot_be_followed_is_an_error)
{
    static const char *const cases[][2] = {
        {"<object name='route'/>" GLIDER(""), "has no waypoints"},
        {"<object name='x'>" FOLLOWS("") SQUARE("1") "</object>", "would move along with it"},
        {SQUARE("1") GLIDER("next='route'"), "is no child of its path"},
        {SQUARE("1") "<object><Visual/><DynamicPhysics/>" FOLLOWS("") "</object>",
         "only through an AI"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage *s = stage_open();
        assert_false(stage_try_start(s, cases[i][0]));
        assert_true(stage_reported(s, cases[i][1]));
        stage_close(s);
    }
}

TEST(a_game_with_a_path_follower_of_its_own_keeps_it)
{
    stage *s = stage_open();
    stage_write_text(s, "own.lua", "component 'PathFollower' { fields = { stride = 3 } }");
    stage_start(s, "<game><script file='own.lua'/><screen name='main'>"
                   "<object name='x'><PathFollower stride='4'/></object></screen></game>");
    const char *path = stage_path(s, "own.save");
    assert_true(tn_game_save(tn_engine_game(s->engine), path));
    stage_set(s, "x.PathFollower.stride", "5");
    assert_true(tn_game_load(tn_engine_game(s->engine), path));
    assert_near(stage_number(s, "x.PathFollower.stride"), 4, 0);
    stage_close(s);
}

TEST(a_glider_that_keeps_to_the_ground_ignores_the_waypoints_height)
{
    stage *s = stage_play("<object position='0 3 0'><Terrain/></object>" SQUARE(
        "1") "<object name='x'><OnGround follow='true'/>" FOLLOWS("") "</object>");
    stage_tick(s, 95);
    assert_vec3_near(stage_vec3(s, "x.position"), 1, 3, 0, 1e-4);
    stage_close(s);
}

TEST(a_lone_camera_follows_the_players_vehicle_and_not_the_computers)
{
    stage *s = stage_play(GROUND SQUARE("60") CAR("") CART(
        "position='9 0.7 0'", "") "<object name='eye'><PlayerCamera/></object>");
    stage_tick(s, 1);
    assert_near(stage_number(s, "eye.PlayerCamera.goal.x"), 9, 0.01);
    stage_close(s);
}

TEST(c_reaches_a_follower_through_its_public_struct)
{
    stage *s = stage_play(SQUARE("9") GLIDER("speed='2'"));
    stage_tick(s, 30);
    const tn_path_follower *follower =
        tn_get(stage_world(s), stage_object(s, "x"), tn_path_follower);
    assert_near(follower->distance, 1, 1e-4);
    assert_true(tn_same_object(follower->leg.next, stage_object(s, "route/b")));
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glider_keeps_its_speed_round_corners_and_stops_at_the_end),
        cmocka_unit_test(a_path_repeats_as_a_loop_or_there_and_back_and_laps_are_counted),
        cmocka_unit_test(
            a_glider_follows_the_path_in_the_world_whatever_its_parent_and_can_face_its_way),
        cmocka_unit_test(a_platform_carries_what_stands_on_it),
        cmocka_unit_test(a_follower_goes_on_when_its_waypoints_or_its_path_change),
        cmocka_unit_test(a_loop_of_no_length_does_not_hang),
        cmocka_unit_test(what_is_spawned_follows_the_screens_path),
        cmocka_unit_test(an_ai_patrols_leaves_its_path_for_a_chase_and_takes_it_up_again),
        cmocka_unit_test(a_driver_laps_near_its_line_at_full_speed_between_the_bends),
        cmocka_unit_test(a_driver_stops_at_the_end_and_turns_round_to_go_back),
        cmocka_unit_test(a_driver_goes_round_what_is_in_its_way_and_backs_out_when_stuck),
        cmocka_unit_test(a_vehicle_is_parked_while_its_driver_is_disabled),
        cmocka_unit_test(a_players_vehicle_must_draw_level_with_each_waypoint_within_reach),
        cmocka_unit_test(followers_go_on_from_a_save_as_they_did_the_first_time),
        cmocka_unit_test(a_path_that_cannot_be_followed_is_an_error),
        cmocka_unit_test(a_game_with_a_path_follower_of_its_own_keeps_it),
        cmocka_unit_test(a_glider_that_keeps_to_the_ground_ignores_the_waypoints_height),
        cmocka_unit_test(a_lone_camera_follows_the_players_vehicle_and_not_the_computers),
        cmocka_unit_test(c_reaches_a_follower_through_its_public_struct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
