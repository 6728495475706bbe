#include "picture.h"
#include "support/gltf.h"
#include "support/test.h"

#include <tenon/content.h>
#include <tenon/snapshot.h>
#include <tenon/strings.h>

#define CAMERA "<object position='0 0 7'><Camera/></object>"
#define TILE(animator) "<object name='tile'><Visual model='tile.gltf'/>" animator "</object>"
#define GAITS "<Animator idle='idle' walk='walk' run='run' jump='jump' fall='fall'/>"
// Each event takes a point of health.
#define COUNTED(attributes, event)                        \
    "<Health/><Animator " attributes "><on event='" event \
    "' call='self.Health.damage' with='1'/></Animator>"

static stage *play(const char *xml, bool drawn)
{
    stage *s = drawn ? stage_open_drawn() : stage_open();
    gltf_write_tile(s->folder);
    stage_start(s, xml);
    return s;
}

static bool call(stage *s, const char *method, const char *clip)
{
    tn_world *world = stage_world(s);
    tn_ref ref =
        tn_find_component(world, stage_object(s, "tile"),
                          tn_registry_find(tn_engine_registry(s->engine), "Animator")->type, NULL);
    tn_value name = {TN_KIND_STRING, {.string = tn_string_make(world, clip ? clip : "")}};
    return tn_call_method(world, ref, method, &name, clip != NULL, NULL);
}

static void assert_tile_at(stage *s, float x, float y)
{
    assert_int_equal(seen(s, x - 0.4f, y - 0.4f, 0), WHITE_COLOR);
    assert_int_equal(seen(s, x + 0.4f, y + 0.4f, 0), WHITE_COLOR);
}

#define assert_playing(s, clip) assert_string_equal(stage_text(s, "tile.Animator.playing"), clip)

TEST(a_clip_shows_from_the_first_frame_and_loops)
{
    stage *s = play(CAMERA TILE(COUNTED("clip='slide' time='0.25'", "looped")), true);
    assert_tile_at(s, 0.5f, 0);
    stage_tick(s, 30);
    assert_tile_at(s, 1.5f, 0);
    assert_int_equal(seen(s, 0, 0, 0), CLEAR_COLOR);
    stage_tick(s, 30);
    assert_tile_at(s, 0.5f, 0);
    assert_near(stage_number(s, "tile.Health.current"), 99, 0);
    stage_close(s);
}

TEST(a_clip_that_does_not_loop_finishes_once_on_time_and_holds)
{
    stage *s = play(TILE(COUNTED("clip='slide' loop='false' speed='2'", "finished")), false);
    stage_tick(s, 29);
    assert_near(stage_number(s, "tile.Health.current"), 100, 0);
    stage_tick(s, 1);
    assert_near(stage_number(s, "tile.Health.current"), 99, 0);
    stage_tick(s, 100);
    assert_near(stage_number(s, "tile.Health.current"), 99, 0);
    assert_near(stage_number(s, "tile.Animator.time"), 1, 0);
    stage_set(s, "tile.Animator.speed", "-1");
    stage_tick(s, 61);
    assert_near(stage_number(s, "tile.Health.current"), 98, 0);
    assert_near(stage_number(s, "tile.Animator.time"), 0, 0);
    stage_close(s);
}

TEST(one_clip_fades_into_the_next_even_when_that_is_cut_short)
{
    stage *s = play(CAMERA TILE("<Animator clip='slide' time='1' loop='false' fade='1'/>"), true);
    stage_tick(s, 1);
    stage_set(s, "tile.Animator.clip", "left");
    stage_tick(s, 30);
    assert_tile_at(s, 0, 0);
    assert_true(call(s, "play", "rise"));
    stage_tick(s, 1);
    assert_tile_at(s, 0, 0);
    stage_tick(s, 29);
    assert_tile_at(s, 0, 0.5f);
    stage_tick(s, 30);
    assert_tile_at(s, 0, 2);
    stage_close(s);
}

TEST(play_once_goes_back_and_play_and_hold_stays_until_stopped)
{
    stage *s = play(TILE(COUNTED("idle='idle'", "finished")), false);
    call(s, "play_once", "rise");
    stage_tick(s, 40);
    call(s, "play_once", "rise");
    stage_tick(s, 60);
    assert_playing(s, "rise");
    stage_tick(s, 1);
    assert_playing(s, "idle");
    assert_near(stage_number(s, "tile.Health.current"), 99, 0);
    call(s, "play_and_hold", "slide");
    stage_tick(s, 200);
    assert_playing(s, "slide");
    assert_near(stage_number(s, "tile.Health.current"), 98, 0);
    call(s, "stop", NULL);
    stage_tick(s, 1);
    assert_playing(s, "idle");
    stage_close(s);
}

TEST(the_gait_and_its_rate_follow_the_speed_of_whatever_moves_the_object)
{
    stage *s = play("<object name='cart'><Mover/>" TILE(GAITS) "</object>", false);
    static const char *const steps[][2] = {
        {"0 0 0", "idle"}, {"0 0 -1.5", "walk"}, {"4 0 0", "run"},  {"3 0 0", "run"},
        {"2 0 0", "walk"}, {"3 0 0", "walk"},    {"0 3 0", "idle"}, {"0.75 0 0", "walk"}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        stage_set(s, "cart.Mover.velocity", steps[i][0]);
        stage_tick(s, 5);
        assert_string_equal(stage_text(s, "cart/tile.Animator.playing"), steps[i][1]);
    }
    float before = stage_number(s, "cart/tile.Animator.time");
    stage_tick(s, 30);
    assert_near(stage_number(s, "cart/tile.Animator.time") - before, 0.25, 1e-3);
    stage_close(s);
}

TEST(a_controlled_body_stands_runs_jumps_falls_and_lands_with_no_code)
{
    stage *s = play(
        "<object position='0 -0.5 0'><Visual scale='100 1 100'/><Physics/></object>"
        "<object name='tile' position='0 1 0'><Visual model='tile.gltf'/>"
        "<Collider shape='capsule' size='1 2 1'/><DynamicPhysics/><Controller speed='5'/>" GAITS
        "</object>",
        false);
    for (int tick = 0; tick < 240; tick++) {
        stage_tick(s, 1);
        assert_playing(s, "idle");
    }
    stage_hold(s, "forward", 40);
    assert_playing(s, "run");
    stage_tick(s, 40);
    stage_hold(s, "jump", 6);
    assert_playing(s, "jump");
    for (int tick = 0; tick < 100 && !strcmp(stage_text(s, "tile.Animator.playing"), "jump");
         tick++)
        stage_hold(s, "jump", 1);
    assert_playing(s, "fall");
    stage_tick(s, 90);
    assert_playing(s, "idle");
    stage_close(s);
}

TEST(a_pose_is_culled_and_shadowed_where_it_is_and_not_where_the_model_rests)
{
    stage *s = play("<object position='2 0 2'><Camera fov='40'/></object>" TILE(
                        "<Animator clip='slide' loop='false'/>"),
                    true);
    assert_int_equal(count_pixels(s, WHITE_COLOR, 0), 0);
    stage_tick(s, 60);
    assert_tile_at(s, 2, 0);
    stage_close(s);

    s = play(CAMERA
             "<object position='0 0 -2'><Visual scale='20 20 0.1' color='gray'/>"
             "<Light direction='0 -1 -1'/></object>" TILE("<Animator clip='slide' loop='false'/>"),
             true);
    int shade = seen(s, 0, -1.95f, -1.95f) & 255, light = seen(s, 2, -1.95f, -1.95f) & 255;
    assert_true(shade < light - 20);
    stage_tick(s, 60);
    assert_near(seen(s, 0, -1.95f, -1.95f) & 255, light, 6);
    assert_near(seen(s, 2, -1.95f, -1.95f) & 255, shade, 6);
    stage_close(s);
}

TEST(a_pose_is_its_objects_own_and_outlasts_changes_to_the_visual)
{
    stage *s =
        play(CAMERA TILE("<Animator clip='left'/>") "<object><Visual model='tile.gltf'/></object>",
             true);
    assert_tile_at(s, -2, 0);
    assert_tile_at(s, 0, 0);
    stage_set(s, "tile.Visual.color", "red");
    stage_tick(s, 1);
    assert_int_equal(seen(s, -2, 0, 0), 0xff0000);
    tn_content_unload_all(tn_services_get(tn_engine_services(s->engine), tn_content));
    stage_set(s, "tile.Visual.color", "blue");
    stage_tick(s, 1);
    assert_int_equal(seen(s, -2, 0, 0), 0x0000ff);
    stage_set(s, "tile.Animator.enabled", "false");
    stage_tick(s, 1);
    assert_int_equal(seen(s, -2, 0, 0), CLEAR_COLOR);
    stage_set(s, "tile.Animator.enabled", "true");
    stage_tick(s, 1);
    assert_int_equal(seen(s, -2, 0, 0), 0x0000ff);
    stage_set(s, "tile.Visual.model", "");
    stage_tick(s, 1);
    assert_int_equal(seen(s, -2, 0, 0), CLEAR_COLOR);
    stage_close(s);
}

TEST(drawing_changes_no_state_and_a_snapshot_brings_back_a_fade)
{
    const char *xml = CAMERA TILE("<Animator clip='slide' fade='1'/>");
    stage *s = play(xml, true), *blind = play(xml, false);
    call(s, "play_once", "rise");
    call(blind, "play_once", "rise");
    stage_tick(s, 20);
    uint32_t picture = picture_hash(s);
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    assert_true(tn_game_snapshot(tn_engine_game(s->engine), snapshot));
    stage_tick(s, 33);
    assert_int_not_equal(picture_hash(s), picture);
    assert_true(tn_game_restore(tn_engine_game(s->engine), snapshot));
    assert_int_equal(picture_hash(s), picture);
    stage_tick(s, 50);
    stage_tick(blind, 70);
    assert_int_equal(tn_engine_hash(s->engine), tn_engine_hash(blind->engine));
    tn_snapshot_destroy(snapshot);
    stage_close(blind);
    stage_close(s);
}

TEST(a_wrong_clip_is_an_error_before_the_game_runs_wherever_it_is_written)
{
    static const char *const cases[][2] = {
        {TILE("<Animator walk='wlak'/>"), "has no clip 'wlak'; did you mean 'walk'?"},
        {TILE("<Animator clip='somersault'/>"), "its clips are 'slide', 'rise'"},
        {"<object><Visual/><Animator clip='x'/></object>", "has no model"},
        {TILE("<Animator/>") "<on action='use' call='tile.Animator.play_once' with='rice'/>",
         "no clip 'rice'"},
        {TILE("<Animator/><on action='use' set='self.Animator.clip' to='rice'/>"),
         "no clip 'rice'"},
        {"<game><type name='t'><Visual model='tile.gltf'/><Animator clip='rise'/></type><screen name='s'>"
         "<object extends='t'/><object extends='t'><Animator clip='rice'/></object></screen></game>",
         "no clip 'rice'"},
        {"<game><type name='t'><Visual model='tile.gltf'/><Animator clip='rise'/></type><screen name='s'>"
         "<object extends='t'/><object extends='t'><Visual model='still.obj'/></object></screen></game>",
         "'still.obj' has no clip 'rise'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage *s = stage_open();
        gltf_write_tile(s->folder);
        stage_write_text(s, "still.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        assert_false(stage_try_start(s, cases[i][0]));
        assert_error(s->diagnostics, "unknown-clip", cases[i][1]);
        assert_int_equal(tn_diagnostics_errors(s->diagnostics), 1);
        stage_close(s);
    }
}

TEST(a_wrong_clip_from_code_is_one_error_and_changes_nothing)
{
    stage *s = play(TILE("<Animator clip='slide'/>"), false);
    call(s, "play", "rice");
    assert_error(s->diagnostics, NULL, "no clip 'rice'; did you mean 'rise'?");
    stage_tick(s, 3);
    assert_playing(s, "slide");
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_shows_from_the_first_frame_and_loops),
        cmocka_unit_test(a_clip_that_does_not_loop_finishes_once_on_time_and_holds),
        cmocka_unit_test(one_clip_fades_into_the_next_even_when_that_is_cut_short),
        cmocka_unit_test(play_once_goes_back_and_play_and_hold_stays_until_stopped),
        cmocka_unit_test(the_gait_and_its_rate_follow_the_speed_of_whatever_moves_the_object),
        cmocka_unit_test(a_controlled_body_stands_runs_jumps_falls_and_lands_with_no_code),
        cmocka_unit_test(a_pose_is_culled_and_shadowed_where_it_is_and_not_where_the_model_rests),
        cmocka_unit_test(a_pose_is_its_objects_own_and_outlasts_changes_to_the_visual),
        cmocka_unit_test(drawing_changes_no_state_and_a_snapshot_brings_back_a_fade),
        cmocka_unit_test(a_wrong_clip_is_an_error_before_the_game_runs_wherever_it_is_written),
        cmocka_unit_test(a_wrong_clip_from_code_is_one_error_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
