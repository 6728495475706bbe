// The 3D sample, played as it ships.

#include "stage.h"
#include "support/files.h"
#include "support/test.h"

#define SAMPLE TEST_SOURCE_DIR "/samples/homestead"

static stage *start(void)
{
    stage *s = stage_open();
    stage_copy(s, "art", SAMPLE "/art");
    stage_copy(s, "types.xml", SAMPLE "/types.xml");
    stage_copy(s, "valley.xml", SAMPLE "/valley.xml");
    stage_start(s, test_read(SAMPLE "/game.xml", NULL));
    assert_int_equal(tn_diagnostics_count(s->diagnostics), 0);
    return s;
}

TEST(left_alone_the_crates_stay_stacked_and_the_sheep_wander_in_their_pen)
{
    stage *s = start();
    tn_object sheep = stage_object(s, "pen/ewe/sheep");
    tn_vec3 pen = stage_vec3(s, "pen.position"), before = tn_world_position(stage_world(s), sheep);
    float walked = 0;
    for (int second = 0; second < 40; second++) {
        stage_tick(s, 60);
        tn_vec3 at = tn_world_position(stage_world(s), sheep);
        assert_vec3_near(at, pen.x, pen.y, pen.z, 4.5);
        walked += tn_vec3_length(tn_vec3_sub(at, before));
        before = at;
    }
    assert_true(walked > 8);
    assert_near(stage_number(s, "crate3.position.y"), 1.35, 0.05);
    stage_close(s);
}

TEST(the_cliffs_keep_the_player_in_the_valley)
{
    const char *ways[] = {"forward jump", "back left jump", "back right jump"};
    for (int i = 0; i < 3; i++) {
        stage *s = start();
        char leap[80];
        snprintf(leap, sizeof leap, "<hold action='%s' ticks='40'/><wait ticks='1'/>", ways[i]);
        for (int k = 0; k < 50; k++)
            stage_script(s, leap);
        float distance = tn_vec3_length(stage_vec3(s, "player.position"));
        assert_near(distance, 75, 10);
        stage_close(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_the_crates_stay_stacked_and_the_sheep_wander_in_their_pen),
        cmocka_unit_test(the_cliffs_keep_the_player_in_the_valley),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
