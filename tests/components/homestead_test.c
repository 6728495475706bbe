// The 3D sample, played as it ships. Its own play scripts win it and lose it.

#include "stage.h"
#include "support/files.h"
#include "support/test.h"

#define SAMPLE TEST_SOURCE_DIR "/samples/homestead"

static stage *start(void)
{
    stage *s = stage_open();
    stage_copy(s, ".", SAMPLE);
    stage_start(s, test_read(SAMPLE "/game.xml", NULL));
    stage_script(s, "<press action='ui_accept'/><expect screen='valley' ticks='5'/>");
    assert_int_equal(tn_diagnostics_count(s->diagnostics), 0);
    return s;
}

TEST(left_alone_the_crates_stay_stacked_and_the_sheep_wander_in_their_pen)
{
    stage *s = start();
    tn_object sheep = stage_object(s, "pen/ewe");
    tn_vec3 pen = stage_vec3(s, "pen.position"), before = tn_world_position(stage_world(s), sheep);
    float walked = 0;
    for (int second = 0; second < 30; second++) {
        stage_tick(s, 60);
        tn_vec3 at = tn_world_position(stage_world(s), sheep);
        assert_vec3_near(at, pen.x, pen.y, pen.z, 4.5);
        walked += tn_vec3_length(tn_vec3_sub(at, before));
        before = at;
    }
    assert_true(walked > 3);
    assert_near(stage_number(s, "crate3.position.y"), 1.35, 0.05);
    stage_close(s);
}

TEST(the_cliffs_keep_the_player_in_the_valley)
{
    stage *s = start();
    stage_set(s, "player.Health.max", "1e6");
    stage_set(s, "player.Health.current", "1e6");
    const char *const ways[][2] = {{"0 12 -70", "forward"},    {"70 12 0", "right"},
                                   {"0 12 70", "back"},        {"-70 12 0", "left"},
                                   {"50 12 50", "back right"}, {"-50 12 -50", "forward left"}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        char leap[80];
        snprintf(leap, sizeof leap, "<hold action='%s jump' ticks='40'/><wait ticks='1'/>",
                 ways[i][1]);
        stage_set(s, "player.position", ways[i][0]);
        for (int k = 0; k < 10; k++)
            stage_script(s, leap);
        tn_vec3 at = stage_vec3(s, "player.position");
        assert_near(hypotf(at.x, at.z), 77, 7);
    }
    stage_close(s);
}

TEST(two_blows_put_a_wolf_to_flight_and_the_fire_heals_its_bites)
{
    stage *s = start();
    stage_set(s, "wolf3.position", "0 0.1 3");
    stage_script(s,
                 "<expect value='player.Health.current' below='100' ticks='300'/>"
                 "<press action='swing'/><wait ticks='5'/><press action='swing'/><wait ticks='30'/>"
                 "<expect value='wolf3.Health.current' equals='20'/><press action='swing'/>"
                 "<expect value='wolf3.AI.state' equals='flee' ticks='10'/>"
                 "<steer object='player' to='fire' within='2'/>"
                 "<expect value='player.Health.current' equals='100' ticks='600'/>");
    stage_close(s);
}

TEST(night_ends_the_game_and_a_pause_holds_it_off)
{
    stage *s = start();
    stage_set(s, "daylight.Counter.value", "1");
    stage_script(s, "<press action='pause'/><wait ticks='120'/><expect screen='pause'/>"
                    "<press action='pause'/><wait ticks='50'/><expect screen='valley'/>"
                    "<expect screen='benighted' ticks='20'/>");
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_the_crates_stay_stacked_and_the_sheep_wander_in_their_pen),
        cmocka_unit_test(the_cliffs_keep_the_player_in_the_valley),
        cmocka_unit_test(two_blows_put_a_wolf_to_flight_and_the_fire_heals_its_bites),
        cmocka_unit_test(night_ends_the_game_and_a_pause_holds_it_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
