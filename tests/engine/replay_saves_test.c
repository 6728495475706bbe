// Replays of games that save, load and rewind, and the stored replay of each format.
#include "engine/replay/format.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/history.h>
#include <tenon/save.h>
#include <tenon/tenon.h>

#include <unistd.h>

#define LEDGER TEST_SOURCE_DIR "/tests/engine/replays"

// Sums up its input and what it hears of the slots, in numbers that no build can round otherwise.
typedef struct Scribe {
    int32_t sum;
} Scribe;

static void note_slot(void *context, const char *slot)
{
    ((Scribe *)context)->sum += slot[0];
}

static void scribe_attach(Scribe *self, const tn_tick *tick)
{
    self->sum +=
        1000 * tn_has_slot(tn_services_get(tn_world_setup(tick->world)->services, tn_game), "old");
}

static void scribe_update(Scribe *self, const tn_tick *tick)
{
    tn_game *game = tn_services_get(tn_world_setup(tick->world)->services, tn_game);
    const tn_input *input = tick->input;
    float seen = input->pointer.position.x + input->pointer.motion.y + 3 * input->pointer.wheel +
                 input->view_size.y;
    self->sum = self->sum * 7 % 100003 + (int32_t)seen + input->pointer.present +
                (int32_t)(tn_random_bits(tick->world) % 16);
    for (int player = 1; player <= TN_MAX_PLAYERS; player++)
        self->sum += player * ((int32_t)(64 * tn_action_value(input, player, "fire")) +
                               tn_released(input, player, "left"));
    tn_list_slots(game, note_slot, self);
    if (tn_pressed(input, 1, "jump"))
        tn_save_slot(game, "new");
    if (tn_pressed(input, 1, "use") && tn_has_slot(game, "old"))
        tn_load_slot(game, "old");
    if (tn_pressed(input, 1, "back"))
        tn_delete_slot(game, "old");
    tn_set_position(tick->world, tick->object, (tn_vec3){(float)self->sum, 0, 0});
}

TN_COMPONENT(Scribe, "", TN_FIELD(sum, ""), TN_ATTACH(scribe_attach), TN_UPDATE(scribe_update));

typedef struct session {
    tn_diagnostics *diagnostics;
    tn_replay *replay;
    tn_engine *engine;
    tn_game *game;
} session;

static session begin(tn_engine_def def, const char *replay)
{
    static const tn_type *const components[] = {TN_TYPE(Scribe), NULL};
    session s = {.diagnostics = tn_diagnostics_create(NULL)};
    def.path = LEDGER;
    def.app = &(tn_app){.components = components};
    def.headless = true;
    def.replay = s.replay = replay ? tn_replay_read(replay, NULL, s.diagnostics) : NULL;
    s.engine = tn_engine_create(&def, s.diagnostics);
    tn_engine_start(s.engine);
    assert_no_errors(s.diagnostics);
    s.game = tn_engine_game(s.engine);
    return s;
}

// Gives the sum. No divergence may have been reported, not even as a warning.
static int32_t end(session *s)
{
    while (s->replay && tn_engine_advance(s->engine))
        continue;
    tn_value sum;
    assert_true(tn_engine_get(s->engine, "scribe.Scribe.sum", &sum));
    tn_engine_destroy(s->engine);
    tn_replay_destroy(s->replay);
    assert_no_errors(s->diagnostics);
    for (int i = 0; i < tn_diagnostics_count(s->diagnostics); i++)
        assert_string_equal(tn_diagnostics_at(s->diagnostics, i)->code, "replay-other-build");
    tn_diagnostics_destroy(s->diagnostics);
    return sum.as.integer;
}

// `press` is for the first of the ticks, and may be NULL.
static void play(const session *s, const char *press, int ticks)
{
    tn_actions *actions = tn_game_actions(s->game);
    if (press)
        tn_actions_press(actions, 1, press);
    for (int i = 0; i < ticks; i++) {
        tn_actions_hold(actions, 1 + i % 4, "fire", (float)(i % 3 - 1) / 4);
        tn_actions_hold(actions, 2, "left", (float)(i % 2));
        tn_actions_point(actions, (tn_vec2){(float)i, (float)(i * i)});
        tn_actions_move(actions, (tn_vec2){0, 0}, (float)(i % 2));
        tn_actions_set_view_size(actions, (tn_vec2){640, (float)(300 + i)});
        tn_engine_tick(s->engine);
    }
}

// A folder in which an earlier run has left the slot "old", and the save "file".
static const char *used_folder(void)
{
    const char *folder = test_folder();
    session s = begin((tn_engine_def){.saves = folder, .seed = 9}, NULL);
    play(&s, NULL, 30);
    assert_true(tn_save_slot(s.game, "old"));
    play(&s, NULL, 5);
    assert_true(tn_game_save(s.game, test_path(folder, "file")));
    end(&s);
    return folder;
}

// It has every kind of record, and every part of a frame that a headless run can have.
static int32_t record_everything(const char *path)
{
    const char *folder = used_folder();
    session s = begin(
        (tn_engine_def){.saves = folder, .load = test_path(folder, "file"), .record = path}, NULL);
    tn_history_def history = tn_default_history_def();
    tn_game_keep_history(s.game, &history);
    play(&s, "jump", 8);
    assert_true(tn_engine_set(s.engine, "scribe.Scribe.sum", "5"));
    play(&s, "use", 9);
    assert_int_equal(tn_game_clock(s.game)->ticks, 38);
    assert_true(tn_game_seek(s.game, 33));
    play(&s, "back", 6);
    play(&s, "use", 3);
    return end(&s);
}

TEST(a_replay_needs_neither_the_save_nor_the_slots_that_its_run_had)
{
    const char *path = test_path(test_folder(), "r"), *again = test_path(test_folder(), "r");
    int32_t sum = record_everything(path);
    session s = begin((tn_engine_def){.record = again}, path);
    assert_int_equal(end(&s), sum);
    s = begin((tn_engine_def){0}, again);
    assert_int_equal(end(&s), sum);
}

TEST(a_replay_hears_of_the_slots_at_the_start_and_leaves_the_players_own_alone)
{
    const char *path = test_path(test_folder(), "r");
    session s = begin((tn_engine_def){.saves = used_folder(), .record = path}, NULL);
    play(&s, "jump", 2);
    play(&s, "back", 2);
    int32_t sum = end(&s);

    const char *folder = used_folder();
    s = begin((tn_engine_def){.saves = folder}, path);
    assert_int_equal(end(&s), sum);
    s = begin((tn_engine_def){.saves = folder}, NULL);
    assert_true(tn_has_slot(s.game, "old"));
    assert_false(tn_has_slot(s.game, "new"));
    end(&s);
}

TEST(a_load_that_keeps_the_tick_or_comes_after_the_last_one_is_recorded)
{
    const char *folder = used_folder(), *path = test_path(folder, "r");
    session s = begin((tn_engine_def){.saves = folder, .record = path}, NULL);
    play(&s, NULL, 30);
    assert_true(tn_load_slot(s.game, "old"));
    play(&s, NULL, 2);
    assert_true(tn_game_load(s.game, test_path(folder, "file")));
    int32_t sum = end(&s);
    s = begin((tn_engine_def){0}, path);
    assert_int_equal(end(&s), sum);
}

TEST(a_replay_can_itself_be_rewound)
{
    const char *path = test_path(test_folder(), "r");
    session s = begin((tn_engine_def){.saves = used_folder(), .record = path}, NULL);
    play(&s, NULL, 10);
    play(&s, "jump", 10);
    play(&s, "back", 10);
    int32_t sum = end(&s);

    s = begin((tn_engine_def){0}, path);
    tn_history_def history = tn_default_history_def();
    tn_game_keep_history(s.game, &history);
    for (uint64_t back_to = 25; back_to < 30; back_to -= 10) {
        while (tn_engine_advance(s.engine))
            continue;
        assert_true(tn_game_seek(s.game, back_to));
    }
    assert_int_equal(end(&s), sum);
}

TEST(the_stored_replay_of_every_format_plays_as_it_did)
{
    static const int32_t sums[TN_REPLAY_FORMAT] = {36512};
    for (int format = 1; format <= TN_REPLAY_FORMAT; format++) {
        char name[32];
        snprintf(name, sizeof name, "format-%d.replay", format);
        if (access(test_path(LEDGER, name), F_OK) != 0)
            fail_msg("copy %s from the build folder to " LEDGER ", and add its sum, %d", name,
                     record_everything(test_path(TEST_BINARY_DIR, name)));
        session s = begin((tn_engine_def){0}, test_path(LEDGER, name));
        assert_int_equal(end(&s), sums[format - 1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_needs_neither_the_save_nor_the_slots_that_its_run_had),
        cmocka_unit_test(a_replay_hears_of_the_slots_at_the_start_and_leaves_the_players_own_alone),
        cmocka_unit_test(a_load_that_keeps_the_tick_or_comes_after_the_last_one_is_recorded),
        cmocka_unit_test(a_replay_can_itself_be_rewound),
        cmocka_unit_test(the_stored_replay_of_every_format_plays_as_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
