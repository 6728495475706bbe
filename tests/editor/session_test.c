#include "editor/hands.h"

#include "cli/program.h"
#include "editor/session.h"

typedef struct Ticker {
    int32_t count, by;
} Ticker;
TN_DECLARE(Ticker);

static void update(Ticker *run, int count, const tn_tick *tick)
{
    (void)tick;
    for (int i = 0; i < count; i++)
        run[i].count += run[i].by;
}

TN_COMPONENT(Ticker, "Counts ticks.",
    TN_FIELD(count, "So far."),
    TN_FIELD(by, "For each tick.", .initial = 1),
    TN_UPDATE(update));

static const tn_app app = {.components = (const tn_type *const[]){TN_TYPE(Ticker), NULL}};

#define GAME(more)                                                              \
    "<game><screen name='main'><object name='clock'><Ticker" more "/></object>" \
    "<object name='ball' position='0 3 0'><Visual/><DynamicPhysics/></object></screen></game>"

static tn_editor *open_game(const char *xml)
{
    return hands_open(game_folder(xml), &app);
}

static const Ticker *ticker_of(const tn_editor *editor)
{
    tn_world *world = tn_editor_world(editor);
    assert_non_null(world);
    return tn_get(world, tn_find(world, TN_NO_OBJECT, "clock"), Ticker);
}

static void set_by(tn_editor *editor, const char *value)
{
    tn_subject clock;
    assert_true(tn_document_find(editor->document, NULL, "main/clock", &clock));
    assert_true(tn_document_set(editor->document, &clock, 0, "by", value));
    hands_settle(editor);
}

static void step(tn_editor *editor, int ticks)
{
    while (ticks-- > 0)
        tn_editor_step(editor);
}

TEST(edit_mode_never_updates_and_draws_only_on_change)
{
    tn_editor *editor = open_game(GAME(""));
    set_by(editor, "5");
    assert_int_equal(ticker_of(editor)->by, 5);
    assert_int_equal(ticker_of(editor)->count, 0);
    hands_wait(editor, !editor->session->afterthought_due && !editor->frames_owed);
    uint64_t frames = editor->frames;
    for (int i = 0; i < 20; i++)
        tn_editor_turn(editor, TN_SECOND / 50);
    assert_int_equal(editor->frames, frames);
}

TEST(play_steps_and_rewinds_and_stop_restores_the_state_exactly)
{
    tn_editor *editor = open_game(GAME(""));
    uint64_t edited = tn_engine_hash(editor->engine);
    step(editor, 10);
    uint64_t at_ten = tn_engine_hash(editor->engine);
    step(editor, 20);
    assert_int_equal(ticker_of(editor)->count, 30);
    tn_editor_seek(editor, 10);
    assert_int_equal(tn_engine_hash(editor->engine), at_ten);
    assert_int_equal(tn_editor_timeline(editor).last, 30);
    tn_editor_stop(editor);
    assert_int_equal(tn_engine_hash(editor->engine), edited);
    step(editor, 10);
    assert_int_equal(tn_engine_hash(editor->engine), at_ten);
    assert_no_errors(editor->diagnostics);
}

TEST(a_tweak_reaches_the_running_game_and_outlasts_it_only_if_kept)
{
    tn_editor *editor = open_game(GAME(""));
    step(editor, 2);
    set_by(editor, "10");
    step(editor, 1);
    assert_int_equal(ticker_of(editor)->count, 12);
    tn_editor_keep_tweaks(editor);
    set_by(editor, "99");
    assert_int_equal(tn_editor_tweaks(editor), 1);
    tn_editor_stop(editor);
    assert_string_equal(edited_xml(editor), GAME(" by='10'"));
    assert_int_equal(ticker_of(editor)->by, 10);
    assert_int_equal(ticker_of(editor)->count, 0);
    assert_no_errors(editor->diagnostics);
}

TEST(a_game_gets_the_keys_while_it_plays_and_quitting_only_stops_it)
{
    tn_editor *editor =
        open_game("<game><screen name='main'><on action='forward' quit='true'/></screen></game>");
    hands_do(editor, "key", "w");
    tn_editor_play(editor);
    hands_wait(editor, tn_editor_timeline(editor).now > 2);
    hands_do(editor, "key", "w");
    hands_wait(editor, editor->mode == TN_EDITING);
    assert_non_null(tn_editor_world(editor));
}

TEST(a_change_outside_is_taken_with_the_selection_kept_unless_it_clashes)
{
    tn_editor *editor = open_game(GAME(""));
    hands_click(editor, "Tree/ball");
    test_write(folder_of(editor), "game.xml", GAME(" by='7'"));
    hands_wait(editor, ticker_of(editor)->by == 7);
    assert_string_equal(selected_path(editor), "main/ball");

    set_by(editor, "8");
    test_write(folder_of(editor), "game.xml", GAME(" by='900'"));
    hands_wait(editor, *editor->clash);
    assert_int_equal(ticker_of(editor)->by, 8);
}

TEST(a_game_with_errors_opens_and_shows_once_it_is_mended)
{
    tn_editor *editor = open_game(GAME(" by='many'"));
    assert_error(tn_document_problems(editor->document), NULL, "many");
    assert_null(tn_editor_world(editor));
    tn_editor_play(editor);
    assert_int_equal(editor->mode, TN_EDITING);
    set_by(editor, "3");
    assert_int_equal(ticker_of(editor)->by, 3);
    hands_close(editor);

    editor = open_game("<game><screen");
    test_write(folder_of(editor), "game.xml", GAME(""));
    hands_wait(editor, tn_editor_world(editor));
}

TEST(unsaved_edits_survive_an_end_that_was_not_asked_for)
{
    const char *folder = game_folder(GAME(""));
    tn_editor *editor = hands_open(folder, &app);
    set_by(editor, "4");
    hands_wait(editor, editor->session->drafted_version == tn_document_version(editor->document));
    tn_editor_ask_to_close(editor);
    assert_true(editor->wants_to_close && !editor->is_done);
    hands_close(editor);

    editor = hands_open(folder, &app);
    assert_true(editor->offers_draft);
    assert_true(tn_document_recover_draft(editor->document));
    assert_string_equal(edited_xml(editor), GAME(" by='4'"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HANDS_TEST(edit_mode_never_updates_and_draws_only_on_change),
        HANDS_TEST(play_steps_and_rewinds_and_stop_restores_the_state_exactly),
        HANDS_TEST(a_tweak_reaches_the_running_game_and_outlasts_it_only_if_kept),
        HANDS_TEST(a_game_gets_the_keys_while_it_plays_and_quitting_only_stops_it),
        HANDS_TEST(a_change_outside_is_taken_with_the_selection_kept_unless_it_clashes),
        HANDS_TEST(a_game_with_errors_opens_and_shows_once_it_is_mended),
        HANDS_TEST(unsaved_edits_survive_an_end_that_was_not_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, hands_leave);
}
