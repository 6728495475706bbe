#include <tenon/clock.h>

#include "support/test.h"

#define MS (TN_SECOND / 1000)

static int run_frame(tn_clock *clock, int64_t elapsed)
{
    int ticks = 0;
    for (tn_clock_advance(clock, elapsed); tn_clock_due(clock); ticks++)
        tn_clock_tick(clock);
    return ticks;
}

TEST(the_default_step_is_a_sixtieth_of_a_second)
{
    tn_clock clock = tn_default_clock();
    assert_int_equal(run_frame(&clock, 16 * MS), 0);
    tn_clock_advance(&clock, 1 * MS);
    assert_true(tn_clock_due(&clock));
    assert_true(tn_clock_tick(&clock) == 1 / 60.0f);
    assert_false(tn_clock_due(&clock));
}

TEST(a_variable_step_runs_one_tick_as_long_as_the_frame)
{
    tn_clock clock = tn_default_clock();
    tn_clock_set_variable_step(&clock, true);
    tn_clock_advance(&clock, 70 * MS);
    assert_near(tn_clock_tick(&clock), 0.07, 1e-8);
    assert_false(tn_clock_due(&clock));
    assert_false(clock.running_slowly);
    assert_int_equal(run_frame(&clock, 1 * MS), 1);
    assert_int_equal(run_frame(&clock, 0), 0);
    assert_int_equal(clock.game_time, 71 * MS);
    assert_near(tn_clock_draw(&clock).alpha, 1, 0);
}

TEST(a_slow_frame_runs_several_ticks_and_says_so)
{
    tn_clock clock = tn_default_clock();
    assert_int_equal(run_frame(&clock, 50 * MS), 3);
    assert_true(tn_clock_draw(&clock).running_slowly);
    assert_int_equal(run_frame(&clock, 17 * MS), 1);
    assert_false(tn_clock_draw(&clock).running_slowly);
}

TEST(catch_up_is_capped_at_half_a_second)
{
    tn_clock clock = tn_default_clock();
    assert_int_equal(run_frame(&clock, 60 * TN_SECOND), 30);
    assert_int_equal(run_frame(&clock, 0), 0);
    for (int i = 0; i < 10; i++)
        tn_clock_advance(&clock, 400 * MS);
    assert_int_equal(run_frame(&clock, 0), 30);

    clock = tn_default_clock();
    tn_clock_set_variable_step(&clock, true);
    tn_clock_advance(&clock, 60 * TN_SECOND);
    assert_near(tn_clock_tick(&clock), 0.5, 0);
}

TEST(a_draw_gets_the_game_time_covered_and_the_real_time_passed)
{
    tn_clock clock = tn_default_clock();
    run_frame(&clock, 2 * TN_SECOND);
    tn_frame frame = tn_clock_draw(&clock);
    assert_near(frame.game_time, 0.5, 1e-7);
    assert_near(frame.real_time, 2, 1e-7);
    run_frame(&clock, 5 * MS);
    frame = tn_clock_draw(&clock);
    assert_near(frame.game_time, 0, 0);
    assert_near(frame.real_time, 0.005, 1e-7);
    assert_near(frame.alpha, 0.3, 1e-6);
}

TEST(time_does_not_drift_at_any_frame_rate)
{
    const int64_t frames[] = {6944444, 16666667, 33 * MS, 499 * MS};
    for (int i = 0; i < 4; i++) {
        tn_clock clock = tn_default_clock();
        for (int64_t left = 3600 * TN_SECOND; left > 0; left -= frames[i])
            run_frame(&clock, left < frames[i] ? left : frames[i]);
        assert_int_equal(clock.ticks, 3600 * 60);
        assert_int_equal(clock.game_time, 3600 * TN_SECOND);
    }
}

TEST(the_scale_changes_how_often_ticks_come_and_not_their_length)
{
    tn_clock clock = tn_default_clock();
    assert_true(tn_clock_set_scale(&clock, 0.1));
    for (int i = 0; i < 300000; i++)
        run_frame(&clock, 33333 + (i % 3 == 0));
    assert_int_equal(clock.ticks, 60);
    assert_int_equal(clock.game_time, TN_SECOND);

    assert_true(tn_clock_set_scale(&clock, 10));
    assert_int_equal(run_frame(&clock, 10 * MS), 6);
    assert_false(clock.running_slowly);
}

TEST(a_pause_runs_no_tick_and_is_not_made_up_for)
{
    tn_clock clock = tn_default_clock();
    tn_clock_set_paused(&clock, true);
    assert_int_equal(run_frame(&clock, 300 * MS), 0);
    assert_near(tn_clock_draw(&clock).real_time, 0.3, 1e-7);
    tn_clock_set_paused(&clock, false);
    assert_int_equal(run_frame(&clock, 17 * MS), 1);
}

TEST(a_single_step_runs_one_tick_and_shows_its_result)
{
    tn_clock clock = tn_default_clock();
    run_frame(&clock, 5 * MS);
    tn_clock_single_step(&clock);
    assert_int_equal(run_frame(&clock, 300 * MS), 1);
    assert_near(tn_clock_draw(&clock).alpha, 1, 0);
    assert_int_equal(run_frame(&clock, 300 * MS), 0);
}

TEST(a_tick_that_is_not_due_is_one_step_and_is_drawn_whole)
{
    tn_clock clock = tn_default_clock();
    assert_true(tn_clock_set_rate(&clock, 50));
    tn_clock_set_variable_step(&clock, true);
    assert_near(tn_clock_tick(&clock), 0.02, 1e-9);
    tn_clock_set_variable_step(&clock, false);
    run_frame(&clock, 5 * MS);
    tn_clock_tick(&clock);
    assert_int_equal(clock.game_time, 40 * MS);
    assert_near(tn_clock_draw(&clock).alpha, 1, 0);
}

TEST(waiting_until_due_is_exactly_enough)
{
    tn_clock clock = tn_default_clock();
    tn_clock_set_scale(&clock, 0.5);
    run_frame(&clock, 3 * MS);
    int64_t wait = tn_clock_until_due(&clock);
    assert_int_equal(run_frame(&clock, wait - 2), 0);
    assert_int_equal(run_frame(&clock, 2), 1);
}

TEST(bad_rates_scales_and_times_change_nothing)
{
    tn_clock clock = tn_default_clock();
    assert_false(tn_clock_set_rate(&clock, 0));
    assert_false(tn_clock_set_rate(&clock, TN_MAX_TICK_RATE + 1));
    assert_false(tn_clock_set_scale(&clock, -1));
    assert_false(tn_clock_set_scale(&clock, (double)NAN));
    assert_int_equal(run_frame(&clock, -TN_SECOND), 0);
    assert_int_equal(run_frame(&clock, INT64_MAX), 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_step_is_a_sixtieth_of_a_second),
        cmocka_unit_test(a_variable_step_runs_one_tick_as_long_as_the_frame),
        cmocka_unit_test(a_slow_frame_runs_several_ticks_and_says_so),
        cmocka_unit_test(catch_up_is_capped_at_half_a_second),
        cmocka_unit_test(a_draw_gets_the_game_time_covered_and_the_real_time_passed),
        cmocka_unit_test(time_does_not_drift_at_any_frame_rate),
        cmocka_unit_test(the_scale_changes_how_often_ticks_come_and_not_their_length),
        cmocka_unit_test(a_pause_runs_no_tick_and_is_not_made_up_for),
        cmocka_unit_test(a_single_step_runs_one_tick_and_shows_its_result),
        cmocka_unit_test(a_tick_that_is_not_due_is_one_step_and_is_drawn_whole),
        cmocka_unit_test(waiting_until_due_is_exactly_enough),
        cmocka_unit_test(bad_rates_scales_and_times_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
