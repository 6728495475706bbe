// The collection of systems: membership, ownership, events, and changes during a pass.
#include "fixture.h"

TEST(the_collection_is_a_list)
{
    tn_system *a = add_probe(systems, "a"), *b = make_probe("b"), *c = make_probe("c");
    assert_true(tn_systems_insert(systems, 0, b, TN_BORROWED));
    assert_int_equal(tn_systems_index_of(systems, c), -1);
    assert_false(tn_systems_contains(systems, c));
    assert_true(tn_systems_insert(systems, 2, c, TN_BORROWED));
    assert_int_equal(tn_systems_count(systems), 3);
    assert_ptr_equal(tn_systems_get(systems, 1), a);
    assert_ptr_equal(tn_systems_find(systems, &probe_system), b);
    assert_true(tn_systems_remove_at(systems, 1));
    assert_int_equal(tn_systems_index_of(systems, c), 1);
    assert_true(tn_systems_remove(systems, b));
    assert_false(tn_systems_remove(systems, b));
    assert_true(tn_systems_contains(systems, c));
    tn_systems_clear(systems);
    assert_int_equal(tn_systems_count(systems), 0);
    assert_no_errors(errors);
}

TEST(null_a_duplicate_or_a_bad_index_is_an_error_that_changes_nothing)
{
    tn_system *a = make_probe("a"), *b = make_probe("b");
    tn_systems_add(systems, a, TN_BORROWED);
    tn_systems_listen(systems, note_event, NULL);
    tn_game *other = tn_game_create(NULL);
    assert_false(
        tn_systems_add(systems, tn_system_create(other, &tn_frame_counter_system), TN_OWNED));
    tn_game_destroy(other);
    assert_false(tn_systems_add(systems, NULL, TN_OWNED));
    assert_false(tn_systems_remove(systems, NULL));
    assert_false(tn_systems_add(systems, a, TN_OWNED));
    assert_false(tn_systems_insert(systems, -1, b, TN_OWNED));
    assert_false(tn_systems_insert(systems, 2, b, TN_OWNED));
    assert_false(tn_systems_remove_at(systems, 1));
    assert_null(tn_systems_get(systems, -1));
    assert_int_equal(tn_diagnostics_errors(errors), 8);
    assert_journal("");
    assert_int_equal(tn_systems_count(systems), 1);
    assert_false(tn_system_is_owned(a) || tn_system_is_owned(b));
}

static void note_membership(void *context, tn_system *system, tn_system_event event)
{
    note_event(context, system, event);
    note("(%s %s %d)", tn_system_is_owned(system) ? "owned" : "borrowed",
         tn_systems_contains(systems, system) ? "in" : "out", tn_systems_count(systems));
}

TEST(ownership_is_taken_before_added_and_released_after_removed)
{
    tn_systems_listen(systems, note_membership, NULL);
    tn_system *a = add_probe(systems, "a");
    assert_journal("a.added (owned in 1)");
    tn_system_listen(a, note_event, NULL);
    tn_systems_remove(systems, a);
    assert_journal("a.removed (owned out 0) a.disposed");
}

TEST(a_borrowed_system_outlives_its_removal)
{
    tn_system *a = make_probe("a");
    tn_systems_add(systems, a, TN_BORROWED);
    assert_tick("a");
    tn_systems_remove(systems, a);
    assert_journal("");
    assert_tick("");
    tn_systems_add(systems, a, TN_BORROWED);
    assert_journal("");
    assert_tick("a");
}

TEST(clear_raises_for_every_system_while_all_are_present)
{
    add_probe(systems, "a");
    tn_systems_add(systems, make_probe("b"), TN_BORROWED);
    tn_game_start(game);
    take_journal();
    tn_systems_listen(systems, note_membership, NULL);
    tn_systems_clear(systems);
    assert_journal("a.removed (owned in 2) b.removed (borrowed in 2) a.unload");
    assert_tick("");
}

static void meddle(void *context, tn_system *system, tn_system_event event)
{
    note_event(context, system, event);
    if (event == TN_SYSTEM_REMOVED && probe_of(system)->other) {
        tn_systems_remove(systems, system);
        tn_systems_remove(systems, probe_of(system)->other);
        add_probe(systems, "new");
    }
}

TEST(a_listener_may_change_the_collection_during_a_clear)
{
    tn_system *a = add_probe(systems, "a");
    add_probe(systems, "b");
    probe_of(a)->other = add_probe(systems, "c");
    tn_systems_listen(systems, meddle, NULL);
    tn_systems_clear(systems);
    assert_journal("a.removed c.removed new.added b.removed");
    assert_tick("new");
}

static void rescue(void *context, tn_system *system, tn_system_event event)
{
    if (event == TN_SYSTEM_REMOVED && tn_systems_unlisten(systems, rescue, context))
        assert_true(tn_systems_add(systems, system, TN_OWNED));
}

TEST(an_owned_system_that_a_listener_adds_again_lives_on)
{
    tn_system *a = add_probe(systems, "a");
    tn_systems_listen(systems, rescue, NULL);
    tn_systems_remove(systems, a);
    assert_tick("a");
    assert_true(tn_system_is_owned(a));
}

TEST(destroying_the_collection_raises_nothing)
{
    tn_system *borrowed = make_probe("b");
    tn_system_listen(add_probe(systems, "a"), note_event, NULL);
    tn_system_listen(borrowed, note_event, NULL);
    tn_systems_add(systems, borrowed, TN_BORROWED);
    tn_systems_listen(systems, note_event, NULL);
    assert_tick("a b");
    tn_game_destroy(game);
    game = NULL;
    assert_journal("a.unload b.unload");
}

static void destroy_other(tn_system *system, const tn_tick *tick)
{
    (void)tick;
    tn_system_destroy(probe_of(system)->other);
    probe_of(system)->other = NULL;
}

TEST(an_update_may_destroy_an_earlier_system_itself_or_a_later_one)
{
    const char *expected[][2] = {
        {"a a.unload b c d", "b c d"}, {"a b.unload b c d", "a c d"}, {"a c.unload b d", "a b d"}};
    for (int victim = 0; victim < 3; victim++) {
        tn_system *all[4];
        for (int i = 0; i < 4; i++)
            all[i] = add_probe(systems, (const char *[]){"a", "b", "c", "d"}[i]);
        *probe_of(all[1]) = (probe){"b", .on_update = destroy_other, .other = all[victim]};
        assert_tick(expected[victim][0]);
        assert_tick(expected[victim][1]);
        tn_systems_clear(systems);
    }
}

enum { CROWD = 24 };

// What the rules say of one system, kept beside the real one.
typedef struct model {
    tn_system *system;
    bool present, enabled, disturbed, expected;
    int order, joined, runs;
} model;

static model crowd[CROWD];
static int joins, last_rank, ranks[CROWD];
static uint32_t dice;

static int roll(int sides)
{
    dice = dice * 1664525 + 1013904223;
    return (int)(dice >> 16) % sides;
}

static void change_someone(void)
{
    model *someone = &crowd[roll(CROWD)];
    int change = roll(3);
    if (change == 0) {
        someone->order = roll(4);
        tn_system_set_update_order(someone->system, someone->order);
        return;
    }
    someone->disturbed = true;
    if (change == 1) {
        someone->enabled = !someone->enabled;
        tn_system_set_enabled(someone->system, someone->enabled);
    } else if ((someone->present = !someone->present)) {
        someone->joined = joins++;
        assert_true(tn_systems_insert(systems, roll(tn_systems_count(systems) + 1), someone->system,
                                      TN_BORROWED));
    } else {
        assert_true(tn_systems_remove(systems, someone->system));
    }
}

static void update_in_crowd(tn_system *system, const tn_tick *tick)
{
    (void)tick;
    int index = *(int *)tn_system_state(system);
    assert_true(crowd[index].present && crowd[index].enabled);
    assert_true(ranks[index] > last_rank);
    last_rank = ranks[index];
    crowd[index].runs++;
    change_someone();
}

TEST(whatever_updates_change_no_other_system_is_skipped_or_run_twice)
{
    static const tn_system_type type = {"Crowd", .size = sizeof(int), .update = update_in_crowd};
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = (model){tn_system_create(game, &type), .enabled = true};
        *(int *)tn_system_state(crowd[i].system) = i;
    }
    int checked = 0;
    for (int pass = 0; pass < 2000; pass++) {
        change_someone();
        last_rank = -1;
        for (int i = 0; i < CROWD; i++) {
            ranks[i] = crowd[i].order * 1000000 + crowd[i].joined;
            crowd[i].expected = crowd[i].present && crowd[i].enabled;
            crowd[i].disturbed = false;
            crowd[i].runs = 0;
        }
        tn_game_tick(game);
        for (int i = 0; i < CROWD; i++) {
            assert_true(crowd[i].runs <= 1);
            assert_true(crowd[i].disturbed || crowd[i].runs == crowd[i].expected);
            checked += crowd[i].runs;
        }
    }
    assert_true(checked > 2000);
    assert_no_errors(errors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_collection_is_a_list),
        GAME_TEST(null_a_duplicate_or_a_bad_index_is_an_error_that_changes_nothing),
        GAME_TEST(ownership_is_taken_before_added_and_released_after_removed),
        GAME_TEST(a_borrowed_system_outlives_its_removal),
        GAME_TEST(clear_raises_for_every_system_while_all_are_present),
        GAME_TEST(a_listener_may_change_the_collection_during_a_clear),
        GAME_TEST(an_owned_system_that_a_listener_adds_again_lives_on),
        GAME_TEST(destroying_the_collection_raises_nothing),
        GAME_TEST(an_update_may_destroy_an_earlier_system_itself_or_a_later_one),
        GAME_TEST(whatever_updates_change_no_other_system_is_skipped_or_run_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
