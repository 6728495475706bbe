// However a game is interrupted, it goes on to the hashes of one that never was.
// TENON_SEEDS=N runs N seeds, and TENON_FIRST_SEED=N starts at that one.
#include "base/index.h"
#include "state/save.h"
#include "state/state.h"
#include "support/test.h"
#include "turmoil.h"

#include <stdlib.h>

enum { USUAL_SEEDS = 2, TICKS = 200, KEPT = 4 };

static uint64_t hashes[TICKS + 1], dice;
static uint32_t seed;

static uint32_t roll(uint64_t sides)
{
    return (uint32_t)(tn_hash_with(seed, dice++) % sides);
}

static uint64_t now(const turmoil *t)
{
    return tn_game_clock(t->game)->ticks;
}

static void check(const turmoil *t)
{
    if (tn_state_hash(t->game) != hashes[now(t)])
        fail_msg("seed %u differs at tick %d", seed, (int)now(t));
}

static void go_on(turmoil *t, uint64_t ticks)
{
    for (; ticks > 0 && now(t) < TICKS; ticks--) {
        tick_turmoil(t);
        check(t);
    }
}

static void go_astray(turmoil *t, uint32_t ticks)
{
    for (t->salt = 1 + roll(1000); ticks > 0; ticks--)
        tick_turmoil(t);
    t->salt = 0;
}

static uint32_t setting(const char *name, uint32_t usual)
{
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : usual;
}

static void for_each_seed(void (*interrupt)(turmoil *t))
{
    seed = setting("TENON_FIRST_SEED", 1);
    for (uint32_t left = setting("TENON_SEEDS", USUAL_SEEDS); left > 0; left--, seed++) {
        turmoil t;
        start_turmoil(&t, seed);
        hashes[0] = tn_state_hash(t.game);
        for (int tick = 1; tick <= TICKS; tick++)
            hashes[tick] = tick_turmoil(&t);
        stop_turmoil(&t);

        dice = 0;
        start_turmoil(&t, seed);
        interrupt(&t);
        stop_turmoil(&t);
    }
}

static void roll_back(turmoil *t)
{
    tn_snapshot *kept[KEPT];
    for (int i = 0; i < KEPT; i++)
        assert_true(tn_game_snapshot(t->game, kept[i] = tn_snapshot_create(NULL)));
    for (int round = 0; round < 40; round++) {
        go_on(t, roll(25));
        tn_snapshot *newest = kept[roll(KEPT)];
        assert_true(tn_game_snapshot(t->game, newest));
        go_astray(t, roll(12));
        const tn_snapshot *chosen = roll(3) ? newest : kept[roll(KEPT)];
        assert_true(tn_game_restore(t->game, chosen));
        assert_int_equal(now(t), tn_snapshot_tick(chosen));
        check(t);
    }
    for (int i = 0; i < KEPT; i++)
        tn_snapshot_destroy(kept[i]);
}

static void scrub(turmoil *t)
{
    tn_history_def def = {.bytes = 1 << 20, .interval = 1 + (int)roll(12)};
    assert_true(tn_game_keep_history(t->game, &def));
    while (now(t) < TICKS) {
        go_on(t, 1 + roll(30));
        uint64_t first = tn_history_first(t->game), last = now(t);
        assert_int_equal(tn_history_last(t->game), last);
        assert_true(tn_history_size(t->game) <= def.bytes);
        // A seek does not ask the source.
        t->salt = 7;
        for (uint32_t count = roll(5); count > 0; count--) {
            assert_true(tn_game_seek(t->game, first + roll(last - first + 1)));
            check(t);
        }
        t->salt = 0;
        assert_true(tn_game_seek(t->game, last - roll(TN_MIN(last - first, 8) + 1)));
        check(t);
    }
}

// Each save is loaded by a new game, which has had another past.
static void save_and_load(turmoil *t)
{
    while (now(t) < TICKS) {
        go_on(t, 1 + roll(20));
        tn_writer save = {0};
        tn_text live = {0}, saved = {0};
        assert_true(tn_game_save_bytes(t->game, &save));
        tn_state_dump(t->game, &live);
        stop_turmoil(t);
        start_turmoil(t, seed + 1000);
        go_astray(t, roll(6));
        tn_diagnostics *diagnostics = tn_game_diagnostics(t->game);
        if (!tn_game_load_bytes(t->game, save.bytes, save.size, NULL))
            assert_no_errors(diagnostics);
        for (int i = 0; i < tn_diagnostics_count(diagnostics); i++)
            assert_string_not_equal(tn_diagnostics_at(diagnostics, i)->code, "not-carried-over");
        check(t);

        assert_true(tn_dump_save(save.bytes, save.size, "it", &saved, diagnostics));
        assert_string_equal(tn_text_get(&saved), tn_text_get(&live));
        tn_text_free(&live);
        tn_text_free(&saved);
        tn_writer_free(&save);
    }
}

TEST(a_restored_snapshot_goes_on_as_if_nothing_had_happened)
{
    for_each_seed(roll_back);
}

TEST(a_seek_gives_the_state_of_that_tick_and_goes_on_from_it)
{
    for_each_seed(scrub);
}

TEST(a_loaded_save_goes_on_as_if_nothing_had_happened)
{
    for_each_seed(save_and_load);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_snapshot_goes_on_as_if_nothing_had_happened),
        cmocka_unit_test(a_seek_gives_the_state_of_that_tick_and_goes_on_from_it),
        cmocka_unit_test(a_loaded_save_goes_on_as_if_nothing_had_happened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
