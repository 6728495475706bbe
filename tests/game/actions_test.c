#include "fixture.h"

#define STEP (TN_SECOND / 60 + 1)

static tn_input sample(void)
{
    tn_input input;
    tn_actions_sample(tn_game_actions(game), &input);
    return input;
}

static void note_jump(tn_system *system, const tn_tick *tick)
{
    (void)system;
    note("%c%c%c", tn_pressed(tick->input, 1, "jump") ? 'P' : '-',
         tn_held(tick->input, 1, "jump") ? 'H' : '-',
         tn_released(tick->input, 1, "jump") ? 'R' : '-');
}

static tn_actions *watch_jump(void)
{
    static const tn_system_type watcher = {"Watcher", .update = note_jump};
    assert_non_null(tn_systems_add_new(systems, &watcher));
    return tn_game_actions(game);
}

TEST(a_press_is_seen_by_one_tick_of_a_frame_that_runs_five)
{
    tn_actions_hold(watch_jump(), 1, "jump", 1);
    tn_game_advance(game, 5 * STEP);
    assert_journal("PH- -H- -H- -H- -H-");
}

TEST(a_press_waits_through_frames_that_run_no_tick)
{
    tn_actions_press(watch_jump(), 1, "jump");
    tn_game_advance(game, STEP / 4);
    tn_game_advance(game, STEP / 4);
    assert_journal("");
    tn_game_advance(game, 3 * STEP);
    assert_journal("PH- --R ---");
}

TEST(a_tap_shorter_than_a_tick_is_held_for_one)
{
    tn_actions *actions = watch_jump();
    tn_actions_hold(actions, 1, "jump", 0.5f);
    tn_actions_hold(actions, 1, "jump", 0);
    tn_input input = sample();
    assert_true(tn_pressed(&input, 1, "jump"));
    assert_near(tn_action_value(&input, 1, "jump"), 0.5, 0);
    assert_tick("--R");
}

TEST(letting_go_and_pressing_again_within_a_tick_is_a_new_press)
{
    tn_actions *actions = watch_jump();
    tn_actions_hold(actions, 1, "jump", 1);
    assert_tick("PH-");
    tn_actions_hold(actions, 1, "jump", 0.5f);
    assert_tick("-H-");
    tn_actions_hold(actions, 1, "jump", 0);
    tn_actions_hold(actions, 1, "jump", 1);
    assert_tick("PHR");
}

TEST(each_of_four_players_has_its_own_actions)
{
    tn_actions_hold(tn_game_actions(game), 4, "left", 0.25f);
    tn_input input = sample();
    assert_false(tn_held(&input, 1, "left"));
    assert_true(tn_held(&input, 4, "LEFT"));
    assert_true(tn_pressed(&input, TN_ANY_PLAYER, "left"));
    assert_near(tn_axis(&input, 4, "left", "right"), -0.25, 0);
    assert_no_errors(errors);
}

TEST(an_unknown_action_player_or_value_is_an_error)
{
    tn_input input = sample();
    assert_false(tn_held(&input, 1, "jumb"));
    assert_error(errors, "unknown-action", "'jumb'", "did you mean 'jump'");
    assert_false(tn_held(&input, 5, "jump"));
    assert_error(errors, "unknown-player", "player 5");
    assert_false(tn_actions_press(tn_game_actions(game), 0, "jump"));
    assert_false(tn_actions_hold(tn_game_actions(game), 1, "jump", NAN));
    assert_error(errors, "out-of-range", "'jump'");
    assert_false(tn_held(NULL, 1, "jump"));
    assert_false(tn_held(&input, 1, NULL));
}

TEST(actions_can_be_declared_up_to_the_limit)
{
    tn_actions *actions = tn_game_actions(game);
    assert_int_equal(tn_actions_declare(actions, "UI-Up", TN_NOWHERE),
                     tn_actions_find(actions, "ui_up"));
    assert_int_equal(tn_actions_declare(actions, "two words", TN_NOWHERE), -1);
    assert_int_equal(tn_actions_declare(actions, "", TN_NOWHERE), -1);
    char name[32];
    for (int i = tn_actions_count(actions); i < TN_MAX_ACTIONS; i++) {
        snprintf(name, sizeof name, "extra%d", i);
        assert_int_equal(tn_actions_declare(actions, name, TN_NOWHERE), i);
    }
    assert_int_equal(tn_actions_declare(actions, "more", TN_NOWHERE), -1);
    assert_error(errors, "limit", "64");
    tn_actions_press(actions, 2, "extra63");
    tn_input input = sample();
    assert_true(tn_held(&input, 2, "extra63"));
}

TEST(the_pointer_keeps_its_place_and_its_motion_is_seen_once)
{
    tn_actions *actions = tn_game_actions(game);
    assert_false(sample().pointer.present);
    tn_actions_point(actions, (tn_vec2){100, 50});
    tn_actions_point(actions, (tn_vec2){110, 45});
    tn_actions_move(actions, (tn_vec2){0, 0}, 2);
    tn_pointer pointer = sample().pointer;
    assert_true(pointer.present && pointer.motion.x == 10 && pointer.motion.y == -5 &&
                pointer.wheel == 2);
    pointer = sample().pointer;
    assert_true(pointer.position.x == 110 && pointer.motion.x == 0 && pointer.wheel == 0);
}

static void replay(void *recorded, tn_input *input)
{
    *input = *(tn_input *)recorded;
}

TEST(the_input_service_can_be_replaced_by_a_recorded_frame)
{
    tn_actions_press(watch_jump(), 1, "jump");
    tn_input recorded = sample();
    recorded.actions = NULL;
    tn_input_source source = {replay, &recorded};
    assert_true(tn_services_add(tn_game_services(game), tn_input_source, &source));
    assert_tick("PH-");
    assert_tick("PH-");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_press_is_seen_by_one_tick_of_a_frame_that_runs_five),
        GAME_TEST(a_press_waits_through_frames_that_run_no_tick),
        GAME_TEST(a_tap_shorter_than_a_tick_is_held_for_one),
        GAME_TEST(letting_go_and_pressing_again_within_a_tick_is_a_new_press),
        GAME_TEST(each_of_four_players_has_its_own_actions),
        GAME_TEST(an_unknown_action_player_or_value_is_an_error),
        GAME_TEST(actions_can_be_declared_up_to_the_limit),
        GAME_TEST(the_pointer_keeps_its_place_and_its_motion_is_seen_once),
        GAME_TEST(the_input_service_can_be_replaced_by_a_recorded_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
