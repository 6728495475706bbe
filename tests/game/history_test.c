// Snapshots of a game, and its history. tests/state/property_test.c tries both at random.
#include "fixture.h"

typedef struct Tally {
    int32_t ticks, jumps;
    float time;
    int32_t updates; // Not described, and so not state.
} Tally;

TN_COMPONENT(Tally, "", TN_FIELD(ticks, ""), TN_FIELD(jumps, ""), TN_FIELD(time, ""));

static void tally_update(tn_system *system, const tn_tick *tick)
{
    Tally *self = tn_system_state(system);
    self->ticks++;
    self->updates += !tn_game_is_seeking(game);
    self->jumps += tn_pressed(tick->input, 1, "jump");
    self->time += tick->dt;
}

static const tn_system_type tally_system = {"Tally", .size = sizeof(Tally), .update = tally_update,
                                            .state = TN_TYPE(Tally)};

static Tally *start_tally(int interval, size_t bytes)
{
    assert_true(tn_game_keep_history(game, &(tn_history_def){bytes, interval}));
    return tn_system_state(tn_systems_add_new(systems, &tally_system));
}

static void run(int ticks)
{
    while (ticks-- > 0)
        assert_true(tn_game_tick(game));
}

TEST(a_seek_repeats_the_input_and_the_steps_that_were_recorded)
{
    Tally *tally = start_tally(100, SIZE_MAX);
    tn_clock_set_variable_step(tn_game_clock(game), true);
    for (int i = 1; i <= 6; i++) {
        if (i % 2 == 0)
            tn_actions_press(tn_game_actions(game), 1, "jump");
        tn_game_advance(game, i * TN_SECOND / 16);
    }
    assert_true(tn_game_seek(game, 3));
    assert_true(tally->ticks == 3 && tally->jumps == 1 && tally->updates == 6);
    assert_near(tally->time, 6 / 16.0, 0);
    assert_int_equal(tn_game_clock(game)->game_time, 6 * TN_SECOND / 16);
    assert_true(tn_game_seek(game, 6));
    assert_true(tally->ticks == 6 && tally->jumps == 3);
}

TEST(the_future_lasts_until_the_game_ticks_by_itself)
{
    Tally *tally = start_tally(4, SIZE_MAX);
    run(10);
    assert_true(tn_game_seek(game, 2));
    assert_int_equal(tn_history_last(game), 10);
    tn_actions_press(tn_game_actions(game), 1, "jump");
    run(1);
    assert_int_equal(tn_history_last(game), 3);
    assert_false(tn_game_seek(game, 4));
    assert_error(errors, "out-of-range", "holds 0 to 3");
    assert_true(tn_game_seek(game, 0) && tn_game_seek(game, 3));
    assert_int_equal(tally->jumps, 1);
}

TEST(the_oldest_ticks_go_to_keep_within_the_bound)
{
    Tally *tally = start_tally(5, 30000);
    for (int i = 0; i < 500; i++) {
        run(1);
        assert_true(tn_history_size(game) <= 30000);
    }
    uint64_t first = tn_history_first(game);
    assert_true(first > 0 && first < 480);
    assert_false(tn_game_seek(game, first - 1));
    assert_true(tn_game_seek(game, first));
    assert_int_equal(tally->ticks, first);
}

TEST(a_bound_that_is_too_small_still_keeps_the_newest_snapshot)
{
    start_tally(5, 1);
    run(13);
    assert_int_equal(tn_history_first(game), 10);
}

TEST(an_edit_between_ticks_is_in_the_history_once_it_is_kept)
{
    Tally *tally = start_tally(100, SIZE_MAX);
    run(3);
    tally->jumps = 50;
    tn_history_note_edit(game);
    run(3);
    assert_true(tn_game_seek(game, 2));
    assert_int_equal(tally->jumps, 0);
    assert_true(tn_game_seek(game, 5));
    assert_int_equal(tally->jumps, 50);
}

TEST(a_restore_clears_the_history_and_a_reload_outdates_snapshots)
{
    start_tally(4, SIZE_MAX);
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    run(2);
    assert_true(tn_game_snapshot(game, snapshot));
    run(7);
    assert_true(tn_game_restore(game, snapshot));
    assert_true(tn_history_first(game) == 2 && tn_history_last(game) == 2);
    run(1);
    tn_outdate_snapshots(game);
    assert_int_equal(tn_history_size(game), 0);
    assert_false(tn_game_restore(game, snapshot));
    assert_error(errors, "old-snapshot");

    tn_game *other = tn_game_create(&(tn_game_def){.diagnostics = errors});
    assert_false(tn_game_restore(other, snapshot));
    assert_error(errors, "foreign-snapshot");
    tn_game_destroy(other);
    tn_snapshot_destroy(snapshot);
}

static bool load_fails;

static bool load_level(void *context, tn_screen *screen)
{
    (void)context;
    note("%s.load", tn_screen_name(screen));
    return !load_fails;
}

static void unload_level(void *context, tn_screen *screen)
{
    (void)context;
    note("%s.unload", tn_screen_name(screen));
}

TEST(a_screen_that_has_left_is_loaded_again_and_if_that_fails_nothing_changes)
{
    tn_declare_screen(game, &(tn_screen_def){"one", .load = load_level, .unload = unload_level});
    tn_declare_screen(game, &(tn_screen_def){"two", .load = load_level, .unload = unload_level});
    tn_push_screen(game, "one");
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    assert_true(tn_game_snapshot(game, snapshot));
    tn_switch_screen(game, "two");
    assert_journal("one.load");
    assert_tick("two.load one.unload");

    load_fails = true;
    assert_false(tn_game_restore(game, snapshot));
    assert_error(errors, "screen-failed", "'one'");
    assert_journal("one.load one.unload");
    assert_string_equal(tn_screen_name(tn_top_screen(game)), "two");
    assert_int_equal(tn_game_clock(game)->ticks, 1);

    load_fails = false;
    assert_true(tn_game_restore(game, snapshot) && tn_game_restore(game, snapshot));
    assert_journal("one.load two.unload");
    tn_snapshot_destroy(snapshot);
}

TEST(a_restore_undoes_changes_of_systems_but_leaves_a_lent_tool)
{
    tn_system *gone = tn_systems_add_new(systems, &tally_system);
    run(2);
    tn_system_set_update_order(gone, 9);
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    assert_true(tn_game_snapshot(game, snapshot));
    tn_system_destroy(gone);
    add_probe(systems, "owned");
    tn_systems_add(systems, make_probe("tool"), TN_BORROWED);
    run(1);
    assert_true(tn_game_restore(game, snapshot));
    tn_snapshot_destroy(snapshot);

    tn_system *again = tn_systems_find(systems, &tally_system);
    assert_int_equal(((Tally *)tn_system_state(again))->ticks, 2);
    assert_int_equal(tn_system_update_order(again), 9);
    assert_tick("tool");
}

static void meddle(tn_system *system, const tn_tick *tick)
{
    (void)system, (void)tick;
    assert_false(tn_game_seek(game, 0) || tn_game_keep_history(game, NULL));
}

TEST(the_history_cannot_be_used_from_a_callback)
{
    start_tally(4, SIZE_MAX);
    probe_of(add_probe(systems, "a"))->on_update = meddle;
    run(1);
    assert_error(errors, "reentered", "seek");
    assert_false(tn_game_keep_history(game, &(tn_history_def){0}));
    assert_error(errors, "bad-argument", "interval");
}

TEST(a_state_that_does_not_fit_its_system_is_refused)
{
    static const tn_system_type small = {"Small", .size = 4, .state = TN_TYPE(Tally)};
    assert_false(tn_register_system(game, &small) || tn_system_create(game, &small));
    assert_error(errors, "bad-type", "larger than the `size` of system 'Small'");
}

static bool load_at_once(void *context, tn_screen *screen)
{
    (void)context, (void)screen;
    return true;
}

static void hold_load(void *context, tn_input *input)
{
    (void)context;
    input->load = (tn_load_status){0.25f, input->tick < 5};
}

static void note_progress(tn_system *system, const tn_tick *tick)
{
    (void)system, (void)tick;
    note("%g", (double)tn_game_loading_progress(game));
}

TEST(a_background_load_follows_the_input_frame_also_when_it_is_sought)
{
    tn_input_source source = {hold_load, NULL};
    tn_services_add(tn_game_services(game), tn_input_source, &source);
    start_tally(2, SIZE_MAX);
    tn_declare_screen(game, &(tn_screen_def){"level", .load = load_at_once});
    tn_change_screen(game, &(tn_screen_change){TN_SCREEN_PUSH, "level", .in_background = true});
    probe_of(add_probe(systems, "a"))->on_update = note_progress;
    run(4);
    assert_tick("0.25 a");
    assert_tick("1 a");
    assert_true(tn_game_seek(game, 5) && tn_game_is_loading(game));
    assert_null(tn_find_screen(game, "level"));
    assert_true(tn_game_seek(game, 6) && !tn_game_is_loading(game));
    assert_non_null(tn_find_screen(game, "level"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_seek_repeats_the_input_and_the_steps_that_were_recorded),
        GAME_TEST(the_future_lasts_until_the_game_ticks_by_itself),
        GAME_TEST(the_oldest_ticks_go_to_keep_within_the_bound),
        GAME_TEST(a_bound_that_is_too_small_still_keeps_the_newest_snapshot),
        GAME_TEST(an_edit_between_ticks_is_in_the_history_once_it_is_kept),
        GAME_TEST(a_restore_clears_the_history_and_a_reload_outdates_snapshots),
        GAME_TEST(a_screen_that_has_left_is_loaded_again_and_if_that_fails_nothing_changes),
        GAME_TEST(a_restore_undoes_changes_of_systems_but_leaves_a_lent_tool),
        GAME_TEST(the_history_cannot_be_used_from_a_callback),
        GAME_TEST(a_state_that_does_not_fit_its_system_is_refused),
        GAME_TEST(a_background_load_follows_the_input_frame_also_when_it_is_sought),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
