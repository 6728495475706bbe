// One system: its defaults, its place in the passes, its setters and its content.
#include "fixture.h"

#include <limits.h>

TEST(a_system_starts_enabled_and_visible_at_order_zero_and_knows_its_game)
{
    static const tn_system_type bare = {.name = "Bare"};
    tn_system *system = tn_systems_add_new(systems, &bare);
    assert_true(tn_system_enabled(system) && tn_system_visible(system));
    assert_int_equal(tn_system_update_order(system), 0);
    assert_int_equal(tn_system_draw_order(system), 0);
    assert_ptr_equal(tn_system_game(system), game);
    assert_tick("");
    assert_draw("");
    assert_no_errors(errors);
}

TEST(lower_orders_run_first_and_equal_ones_as_inserted_also_at_the_extremes)
{
    const char *names[] = {"a", "b", "c", "d", "e", "f"};
    const int orders[] = {INT_MAX, 0, INT_MIN, INT_MAX, INT_MIN, 0};
    for (int i = 0; i < 6; i++) {
        tn_system *system = add_probe(systems, names[i]);
        tn_system_set_update_order(system, orders[i]);
        tn_system_set_draw_order(system, ~orders[i]);
    }
    assert_tick("c e b f a d");
    assert_draw("a.draw d.draw b.draw f.draw c.draw e.draw");
}

TEST(changing_an_order_moves_that_one_system_in_that_one_pass)
{
    add_probe(systems, "a");
    tn_system *b = add_probe(systems, "b");
    add_probe(systems, "c");
    assert_tick("a b c");
    tn_system_set_update_order(b, 1);
    assert_tick("a c b");
    assert_draw("a.draw b.draw c.draw");
    tn_system_set_update_order(b, 0);
    assert_tick("a b c");
}

TEST(disabled_and_invisible_systems_are_skipped_and_keep_their_place)
{
    tn_system *a = add_probe(systems, "a"), *b = add_probe(systems, "b");
    add_probe(systems, "c");
    tn_system_set_enabled(a, false);
    tn_system_set_visible(b, false);
    assert_tick("b c");
    assert_draw("a.draw c.draw");
    tn_system_set_enabled(a, true);
    tn_system_set_visible(b, true);
    assert_tick("a b c");
    assert_draw("a.draw b.draw c.draw");
}

static void note_values(void *context, tn_system *system, tn_system_event event)
{
    note("%s%d:%d%d%d%d", (const char *)context, event, tn_system_enabled(system),
         tn_system_visible(system), tn_system_update_order(system), tn_system_draw_order(system));
}

static void note_hook(tn_system *system, tn_system_event event)
{
    note_values("hook", system, event);
}

TEST(a_setter_changes_the_value_then_raises_then_calls_the_hook_unless_it_is_the_same)
{
    static const tn_system_type hooked = {"Hooked", .changed = note_hook};
    tn_system *system = tn_system_create(game, &hooked);
    tn_system_listen(system, note_values, "event");
    for (int again = 0; again < 2; again++) {
        tn_system_set_enabled(system, false);
        tn_system_set_visible(system, false);
        tn_system_set_update_order(system, 7);
        tn_system_set_draw_order(system, 9);
    }
    assert_journal(
        "event2:0100 hook2:0100 event3:0000 hook3:0000 event4:0070 hook4:0070 event5:0079 hook5:0079");
}

static void listen_once(void *context, tn_system *system, tn_system_event event)
{
    (void)event;
    note("once");
    assert_true(tn_system_unlisten(system, listen_once, context));
    assert_true(tn_system_listen(system, note_values, "late"));
}

TEST(a_listener_may_come_and_go_during_an_event)
{
    tn_system *a = make_probe("a");
    tn_system_listen(a, listen_once, NULL);
    tn_system_listen(a, note_event, NULL);
    tn_system_set_enabled(a, false);
    assert_journal("once a.enabled");
    tn_system_set_enabled(a, true);
    assert_journal("a.enabled late2:1100");
    assert_false(tn_system_unlisten(a, listen_once, NULL));
}

TEST(systems_are_initialised_at_the_start_or_later_when_added_and_load_once)
{
    tn_system *a = add_probe(systems, "a");
    assert_journal("");
    assert_true(tn_game_start(game));
    assert_journal("a.init a.load");
    add_probe(systems, "b");
    assert_journal("b.init b.load");
    assert_true(tn_system_initialize(a));
    assert_journal("");
}

static void add_other(tn_system *system)
{
    assert_true(tn_systems_insert(systems, 0, probe_of(system)->other, TN_OWNED));
}

TEST(a_system_added_while_another_initialises_is_initialised_once)
{
    *probe_of(add_probe(systems, "a")) =
        (probe){"a", .on_initialize = add_other, .other = make_probe("b")};
    add_probe(systems, "c");
    tn_game_start(game);
    assert_journal("a.init b.init b.load a.load c.init c.load");
    assert_tick("a c b");
}

TEST(a_system_that_destroys_itself_while_initialising_costs_no_other_its_turn)
{
    probe_of(add_probe(systems, "a"))->on_initialize = tn_system_destroy;
    add_probe(systems, "b");
    assert_true(tn_game_start(game));
    assert_journal("a.init b.init b.load");
    assert_tick("b");
}

TEST(a_system_that_cannot_load_is_an_error_and_leaves_the_collection)
{
    tn_game_start(game);
    tn_system *a = make_probe("a");
    probe_of(a)->fails_to_load = true;
    assert_false(tn_systems_add(systems, a, TN_OWNED));
    assert_error(errors, "system-failed", "Probe");
    assert_journal("a.init a.load");
    assert_int_equal(tn_systems_count(systems), 0);
}

TEST(content_is_unloaded_when_the_device_goes_and_loaded_when_it_returns)
{
    tn_game_device_came(game, NULL);
    add_probe(systems, "a");
    tn_game_start(game);
    assert_journal("a.init a.load");
    tn_game_device_going(game);
    tn_game_device_going(game);
    assert_journal("a.unload");
    assert_tick("a");
    tn_game_device_came(game, NULL);
    assert_journal("a.load");
}

TEST(content_loaded_with_no_device_is_loaded_again_when_one_comes)
{
    add_probe(systems, "a");
    tn_game_start(game);
    tn_game_device_going(game);
    assert_journal("a.init a.load");
    tn_game_device_came(game, NULL);
    assert_journal("a.unload a.load");
}

TEST(a_system_whose_content_does_not_come_back_is_not_drawn)
{
    tn_system *a = add_probe(systems, "a");
    assert_draw("a.draw");
    probe_of(a)->fails_to_load = true;
    tn_game_device_came(game, NULL);
    assert_draw("");
    probe_of(a)->fails_to_load = false;
    tn_game_device_came(game, NULL);
    assert_draw("a.draw");
}

TEST(disposing_unloads_then_removes_then_raises_and_twice_is_harmless)
{
    for (tn_ownership ownership = TN_BORROWED; ownership <= TN_OWNED; ownership++) {
        tn_system *a = make_probe("a");
        tn_systems_add(systems, a, ownership);
        assert_tick("a");
        tn_system_listen(a, note_event, NULL);
        tn_systems_listen(systems, note_event, NULL);
        tn_system_dispose(a);
        tn_system_dispose(a);
        assert_journal("a.unload a.removed a.disposed");
        assert_tick("");
        tn_systems_unlisten(systems, note_event, NULL);
    }
    assert_no_errors(errors);
}

TEST(initialising_after_disposal_loads_again)
{
    tn_system *a = make_probe("a");
    tn_system_initialize(a);
    tn_system_dispose(a);
    tn_system_initialize(a);
    tn_system_dispose(a);
    assert_journal("a.init a.load a.unload a.init a.load a.unload");
}

static void note_destroy(tn_system *system)
{
    (void)system;
    note("destroy");
}

TEST(a_destroyed_system_cannot_come_back_and_its_state_goes_once)
{
    static const tn_system_type type = {"Mortal", .destroy = note_destroy};
    tn_system *system = tn_systems_add_new(systems, &type);
    tn_game_start(game);
    tn_system_destroy(system);
    tn_system_destroy(system);
    assert_false(tn_systems_add(systems, system, TN_OWNED));
    assert_false(tn_system_initialize(system));
    assert_error(errors, "stale-system", "Mortal");
    assert_tick("destroy");
}

TEST(system_types_are_registered_and_found_by_name)
{
    static const tn_system_type clash = {.name = "PROBE"};
    assert_true(tn_register_system(game, &probe_system));
    assert_true(tn_register_system(game, &probe_system));
    assert_ptr_equal(tn_find_system_type(game, "probe"), &probe_system);
    assert_ptr_equal(tn_system_type_at(game, 1), &probe_system);
    assert_null(tn_system_type_at(game, 2));
    assert_false(tn_register_system(game, &clash));
    assert_error(errors, "duplicate-name", "Probe");
    assert_null(tn_require_system_type(game, "FrameCounterr", TN_NOWHERE));
    assert_error(errors, "unknown-system", "did you mean 'FrameCounter'");
}

TEST(the_frame_counter_gives_the_rates_of_the_last_second)
{
    const tn_frame_counter *counter =
        tn_system_state(tn_systems_add_new(systems, tn_find_system_type(game, "frame_counter")));
    for (int frame = 0; frame < 16 + 8; frame++) {
        tn_game_advance(game, TN_SECOND / (frame < 16 ? 16 : 8));
        tn_game_draw(game, TN_RENDER_ALL);
        assert_near(counter->frames_per_second, frame < 15 ? 0 : frame < 23 ? 16 : 8, 0);
    }
    assert_near(counter->ticks_per_second, 60, 0);
    assert_near(counter->slowest_frame, 0.125, 0);
    assert_int_equal(counter->frames, 24);
    assert_int_equal(counter->ticks, 120);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_system_starts_enabled_and_visible_at_order_zero_and_knows_its_game),
        GAME_TEST(lower_orders_run_first_and_equal_ones_as_inserted_also_at_the_extremes),
        GAME_TEST(changing_an_order_moves_that_one_system_in_that_one_pass),
        GAME_TEST(disabled_and_invisible_systems_are_skipped_and_keep_their_place),
        GAME_TEST(a_setter_changes_the_value_then_raises_then_calls_the_hook_unless_it_is_the_same),
        GAME_TEST(a_listener_may_come_and_go_during_an_event),
        GAME_TEST(systems_are_initialised_at_the_start_or_later_when_added_and_load_once),
        GAME_TEST(a_system_added_while_another_initialises_is_initialised_once),
        GAME_TEST(a_system_that_destroys_itself_while_initialising_costs_no_other_its_turn),
        GAME_TEST(a_system_that_cannot_load_is_an_error_and_leaves_the_collection),
        GAME_TEST(content_is_unloaded_when_the_device_goes_and_loaded_when_it_returns),
        GAME_TEST(content_loaded_with_no_device_is_loaded_again_when_one_comes),
        GAME_TEST(a_system_whose_content_does_not_come_back_is_not_drawn),
        GAME_TEST(disposing_unloads_then_removes_then_raises_and_twice_is_harmless),
        GAME_TEST(initialising_after_disposal_loads_again),
        GAME_TEST(a_destroyed_system_cannot_come_back_and_its_state_goes_once),
        GAME_TEST(system_types_are_registered_and_found_by_name),
        GAME_TEST(the_frame_counter_gives_the_rates_of_the_last_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
