// The replay file, and replays in a program that embeds the engine.
#include "engine/replay/format.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/tenon.h>

#include <stdlib.h>

enum { TICKS = 12 };

static const char cart[] = "<game><screen name='s'><object name='cart'><Mover velocity='1 0 0'/>"
                           "<Health/></object></screen></game>";

typedef struct rig {
    const char *folder, *path;
    tn_diagnostics *diagnostics;
    tn_engine *engine;
} rig;

static rig open_rig(const char *xml)
{
    rig r = {.folder = test_folder(), .diagnostics = tn_diagnostics_create(NULL)};
    test_write(r.folder, "game.xml", xml);
    r.path = test_path(r.folder, "r.replay");
    return r;
}

static tn_game *start(rig *r, const char *record, const tn_replay *replay)
{
    tn_engine_def def = {
        .path = r->folder, .headless = true, .threads = 1, .record = record, .replay = replay};
    r->engine = tn_engine_create(&def, r->diagnostics);
    assert_true(tn_engine_start(r->engine));
    return tn_engine_game(r->engine);
}

static uint64_t finish(rig *r)
{
    uint64_t hash = tn_engine_hash(r->engine);
    tn_engine_destroy(r->engine);
    return hash;
}

static uint64_t record(rig *r, tn_input_source source)
{
    tn_game_set_input(start(r, r->path, NULL), source);
    for (int i = 0; i < TICKS; i++) {
        if (i == 5)
            assert_true(tn_engine_set(r->engine, "cart.Health.current", "7"));
        assert_true(tn_engine_tick(r->engine));
    }
    return finish(r);
}

static uint64_t record_random(rig *r)
{
    return record(r, tn_random_input(&(tn_random_input_def){3, TN_MAX_PLAYERS}));
}

static uint64_t play(rig *r, tn_replay *replay)
{
    assert_non_null(replay);
    start(r, NULL, replay);
    while (tn_engine_advance(r->engine))
        continue;
    uint64_t hash = finish(r);
    tn_replay_destroy(replay);
    return hash;
}

TEST(a_value_set_between_ticks_is_set_again)
{
    rig r = open_rig(cart);
    uint64_t hash = record_random(&r);
    assert_int_equal(play(&r, tn_replay_read(r.path, NULL, r.diagnostics)), hash);
    assert_int_equal(tn_diagnostics_count(r.diagnostics), 0);
    tn_diagnostics_destroy(r.diagnostics);
}

static void sample_everything(void *context, tn_input *input)
{
    tn_input_source random = tn_random_input(&(tn_random_input_def){3, TN_MAX_PLAYERS});
    random.sample(random.context, input);
    input->players[3].values[2] = -0.25f;
    input->view_size.x = (float)(100 + input->tick);
    input->load = (tn_load_status){(float)input->tick / TICKS, input->tick % 2};
    ((tn_input *)context)[input->tick] = *input;
}

TEST(a_replay_is_a_source_that_gives_back_every_part_of_every_frame)
{
    rig r = open_rig(cart);
    static tn_input given[TICKS];
    record(&r, (tn_input_source){sample_everything, given});
    tn_replay *replay = tn_replay_read(r.path, NULL, r.diagnostics);
    assert_int_equal(tn_replay_ticks(replay), TICKS);
    tn_game *game = tn_game_create(NULL);
    tn_input_source source = tn_replay_input(replay);
    for (uint64_t tick = TICKS; tick-- > 0;) {
        tn_input input = {.actions = tn_game_actions(game), .tick = tick};
        source.sample(source.context, &input);
        assert_memory_equal(input.players, given[tick].players, sizeof input.players);
        assert_memory_equal(&input.pointer, &given[tick].pointer,
                            offsetof(tn_pointer, present) + 1);
        assert_near(input.view_size.x, 100 + tick, 0);
        assert_near(input.load.progress, given[tick].load.progress, 0);
        assert_int_equal(input.load.pending, tick % 2);
    }
    tn_input after = {.actions = tn_game_actions(game), .tick = TICKS};
    source.sample(source.context, &after);
    assert_int_equal(after.players[0].held, 0);
    tn_game_destroy(game);
    tn_replay_destroy(replay);
    tn_diagnostics_destroy(r.diagnostics);
}

static void sample_nonsense(void *context, tn_input *input)
{
    (void)context;
    input->players[0] = (tn_player_input){.held = UINT64_MAX, .values = {NAN, 7}};
    input->pointer.position.x = INFINITY;
    input->view_size.y = -1;
}

TEST(a_source_that_gives_nonsense_still_leaves_a_replay_that_plays)
{
    rig r = open_rig(cart);
    uint64_t hash = record(&r, (tn_input_source){sample_nonsense, NULL});
    assert_int_equal(play(&r, tn_replay_read(r.path, NULL, r.diagnostics)), hash);
    tn_diagnostics_destroy(r.diagnostics);
}

TEST(a_file_cut_at_any_byte_gives_its_whole_ticks_or_is_refused_before_the_start)
{
    rig r = open_rig(cart);
    record_random(&r);
    size_t size;
    const char *bytes = test_read(r.path, &size);
    int64_t ticks = -1;
    for (size_t length = 0; length < size; length++) {
        tn_diagnostics_clear(r.diagnostics);
        tn_replay *replay = tn_replay_parse(bytes, length, "r", NULL, r.diagnostics);
        if (!replay) {
            assert_int_equal(ticks, -1);
            assert_error(r.diagnostics, NULL, length ? "cut off" : "empty");
            continue;
        }
        assert_warning(r.diagnostics, "replay-cut-short");
        assert_int_in_range(tn_replay_ticks(replay), ticks, ticks + 1);
        if ((int64_t)tn_replay_ticks(replay) > ticks++) {
            play(&r, replay);
            assert_no_errors(r.diagnostics);
        } else {
            ticks--;
            tn_replay_destroy(replay);
        }
    }
    assert_int_equal(ticks, TICKS);
    tn_diagnostics_destroy(r.diagnostics);
}

TEST(a_tail_of_zeros_counts_as_a_cut)
{
    rig r = open_rig(cart);
    record_random(&r);
    size_t size;
    const char *bytes = test_read(r.path, &size);
    char *copy = calloc(size, 1);
    for (size_t kept = size - 200; kept < size - 8; kept++) {
        memcpy(copy, bytes, kept);
        tn_replay *replay = tn_replay_parse(copy, size, "r", NULL, r.diagnostics);
        assert_non_null(replay);
        tn_replay_destroy(replay);
    }
    free(copy);
    tn_diagnostics_destroy(r.diagnostics);
}

TEST(a_change_to_any_bit_is_refused_and_so_is_a_newer_format)
{
    rig r = open_rig(cart);
    record_random(&r);
    size_t size;
    const char *bytes = test_read(r.path, &size);
    char *copy = memcpy(malloc(size + 1), bytes, size + 1);
    for (size_t bit = 0; bit < size * 8; bit++) {
        tn_diagnostics_clear(r.diagnostics);
        copy[bit / 8] = (char)(bytes[bit / 8] ^ 1 << bit % 8);
        assert_null(tn_replay_parse(copy, size, "r", NULL, r.diagnostics));
        assert_error(r.diagnostics, bit < 96                ? "foreign-file"
                                    : bit > 96 && bit < 128 ? "newer-format"
                                                            : "damaged-file");
        copy[bit / 8] = bytes[bit / 8];
    }
    assert_null(tn_replay_parse(copy, size + 1, "r", NULL, r.diagnostics));
    assert_error(r.diagnostics, "damaged-file", "after its end");
    free(copy);
    tn_diagnostics_destroy(r.diagnostics);
}

// As if another version of the engine, whose hashes are its own, had recorded it.
static tn_replay *read_as_old(rig *r)
{
    tn_replay *replay = tn_replay_read(r->path, NULL, r->diagnostics);
    replay->header.engine_mark++;
    tn_each (entry, &replay->entries)
        entry->check.whole++;
    return replay;
}

TEST(a_replay_from_another_version_plays_and_is_checked_by_the_objects_places)
{
    rig r = open_rig(cart);
    uint64_t hash = record_random(&r);
    assert_int_equal(play(&r, read_as_old(&r)), hash);
    assert_warning(r.diagnostics, "replay-other-build");
    assert_int_equal(tn_diagnostics_count(r.diagnostics), 1);

    tn_replay *replay = read_as_old(&r);
    replay->entries.items[replay->ticks.items[8]].check.outline++;
    play(&r, replay);
    assert_warning(r.diagnostics, "replay-diverged", "at tick 8");
    assert_note(r.diagnostics, "another build of the engine");
    assert_no_errors(r.diagnostics);
    tn_diagnostics_destroy(r.diagnostics);
}

TEST(a_large_game_is_checked_less_often_and_the_report_says_so)
{
    rig r = open_rig(cart);
    for (int pass = 0; pass < 2; pass++) {
        tn_replay *replay = pass ? tn_replay_read(r.path, NULL, r.diagnostics) : NULL;
        tn_world *world = tn_screen_world(tn_top_screen(start(&r, pass ? NULL : r.path, replay)));
        for (int tick = 0; tick < TICKS; tick++) {
            tn_engine_tick(r.engine);
            for (int i = 0; i < (tick == 0) * 7000 + (pass && tick == 5); i++)
                tn_create(world, NULL);
        }
        finish(&r);
        tn_replay_destroy(replay);
    }
    assert_error(r.diagnostics, "replay-diverged",
                 "at tick 8 or before: it was last checked at tick 4");
    tn_diagnostics_destroy(r.diagnostics);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_set_between_ticks_is_set_again),
        cmocka_unit_test(a_replay_is_a_source_that_gives_back_every_part_of_every_frame),
        cmocka_unit_test(a_source_that_gives_nonsense_still_leaves_a_replay_that_plays),
        cmocka_unit_test(
            a_file_cut_at_any_byte_gives_its_whole_ticks_or_is_refused_before_the_start),
        cmocka_unit_test(a_tail_of_zeros_counts_as_a_cut),
        cmocka_unit_test(a_change_to_any_bit_is_refused_and_so_is_a_newer_format),
        cmocka_unit_test(a_replay_from_another_version_plays_and_is_checked_by_the_objects_places),
        cmocka_unit_test(a_large_game_is_checked_less_often_and_the_report_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
