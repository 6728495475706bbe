// --record and --replay, through the program.
#include "program.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/tenon.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

// Sums up all that reaches the simulation.
typedef struct Witness {
    float sum;
    int32_t crash_at, stray_at;
} Witness;

static void witness(Witness *self, const tn_tick *tick)
{
    const tn_input *input = tick->input;
    const tn_pointer *pointer = &input->pointer;
    float seen = pointer->position.x + pointer->motion.y + pointer->wheel +
                 (float)pointer->present + input->view_size.y + tn_random(tick->world);
    for (int player = 1; player <= TN_MAX_PLAYERS; player++)
        seen +=
            (float)player *
            (tn_action_value(input, player, "fire") + tn_axis(input, player, "left", "right") +
             (float)(tn_pressed(input, player, "jump") - 3 * tn_released(input, player, "use")));
    self->sum = self->sum / 2 + seen;
    if (self->crash_at == (int32_t)tick->number + 1)
        raise(SIGKILL);
    if (self->stray_at == (int32_t)tick->number + 1)
        self->sum += (float)getpid();
}

TN_COMPONENT(Witness, "", TN_FIELD(sum, ""), TN_FIELD(crash_at, ""), TN_FIELD(stray_at, ""), TN_UPDATE(witness));

static int court_main(int argc, char **argv)
{
    static const tn_type *const components[] = {TN_TYPE(Witness), NULL};
    return tn_main(argc, argv, &(tn_app){.game = ".", .components = components});
}

#define court(in_folder, ...) \
    program_run(&(launch){    \
        .folder = in_folder, .main = court_main, .words = {"court", "--headless", __VA_ARGS__}})

static void write_objects(const char *folder, const char *objects)
{
    char xml[512];
    snprintf(xml, sizeof xml,
             "<game><screen name='b'>%s<on action='pause' quit='true'/></screen></game>", objects);
    test_write(folder, "b.xml", xml);
}

static const char *court_folder(const char *actions)
{
    char xml[512];
    snprintf(xml, sizeof xml,
             "<game name='Court' init='a'>%s<include file='b.xml'/><screen name='a'>"
             "<object name='w'><Witness/></object></screen></game>",
             actions);
    const char *folder = game_folder(xml);
    write_objects(folder, "<object name='w'><Witness/></object>");
    return folder;
}

#define FIRE "<action name='fire'/>"

TEST(a_replay_repeats_the_seed_screen_size_values_and_input)
{
    const char *folder = court_folder(FIRE);
    process recorded = assert_status(court(folder, "--record", "r", "--random-input", "--ticks",
                                           "2000", "--seed", "5", "--screen", "b", "--size",
                                           "64x48", "--set", "w.position.y=3", "--dump", "-"),
                                     0);
    assert_contains(recorded.out, "{\"tick\": 2000,");
    process replayed = assert_status(court(folder, "--replay", "r", "--dump", "-", "--threads", "3",
                                           "--size", "20x20", "--record", "again"),
                                     0);
    assert_string_equal(replayed.err, "");
    assert_string_equal(replayed.out, recorded.out);
    assert_string_equal(assert_status(court(folder, "--replay", "again", "--dump", "-"), 0).out,
                        recorded.out);
}

TEST(a_script_is_recorded_and_ticks_may_end_a_replay_sooner_or_later)
{
    const char *folder = court_folder(FIRE);
    test_write(
        folder, "p.xml",
        "<play><hold action='fire' ticks='9' strength='-0.3' player='3'/><click x='3' y='4'/></play>");
    assert_status(court(folder, "--record", "r", "--play", "p.xml"), 0);
    assert_contains(court(folder, "--replay", "r", "--dump", "-").out, "{\"tick\": 11,");
    for (const char *const *ticks = (const char *const[]){"0", "4", "11", NULL}; *ticks; ticks++)
        assert_string_equal(
            assert_status(court(folder, "--replay", "r", "--ticks", *ticks, "--dump", "-"), 0).out,
            court(folder, "--play", "p.xml", "--ticks", *ticks, "--dump", "-").out);
    assert_contains(
        assert_status(court(folder, "--replay", "r", "--ticks", "20", "--dump", "-"), 0).out,
        "{\"tick\": 20,");
}

TEST(a_run_that_the_game_ends_and_one_of_no_ticks_replay_cleanly)
{
    const char *folder = court_folder(FIRE);
    test_write(folder, "p.xml", "<play screen='b'><press action='pause'/><wait ticks='9'/></play>");
    assert_status(court(folder, "--record", "r", "--play", "p.xml"), 0);
    assert_string_equal(assert_status(court(folder, "--replay", "r"), 0).err, "");
    assert_status(court(folder, "--record", "r", "--ticks", "0"), 0);
    assert_contains(assert_status(court(folder, "--replay", "r", "--dump", "-"), 0).out,
                    "{\"tick\": 0,");
}

TEST(actions_are_matched_by_name)
{
    const char *folder = court_folder(FIRE "<action name='gone'/>");
    process recorded =
        court(folder, "--record", "r", "--random-input", "--ticks", "300", "--dump", "-");
    process replayed = court(court_folder("<action name='new'/><action name='newer'/>" FIRE),
                             "--replay", test_path(folder, "r"), "--dump", "-");
    assert_string_equal(assert_status(replayed, 0).out, recorded.out);
}

TEST(a_divergence_names_its_first_tick_and_says_that_the_files_are_the_same)
{
    const char *folder = court_folder(FIRE);
    for (int tick = 37; tick <= 50; tick += 13) {
        char set[40], report[80];
        snprintf(set, sizeof set, "w.Witness.stray_at=%d", tick);
        snprintf(report, sizeof report, "r: error: the replay diverges at tick %d\n", tick);
        assert_status(court(folder, "--record", "r", "--ticks", "50", "--set", set), 0);
        process replayed = assert_status(court(folder, "--replay", "r", "--dump", "-"), 1);
        assert_contains(replayed.err, report);
        assert_contains(replayed.err, "files are the same");
        assert_contains(replayed.out, "{\"tick\": 50,");
    }
}

TEST(a_divergence_names_the_files_that_changed)
{
    const char *folder = court_folder(FIRE);
    assert_status(court(folder, "--record", "r", "--ticks", "9", "--screen", "b"), 0);
    write_objects(folder, "<!-- Nothing that counts. --><object name='w'><Witness/></object>");
    assert_string_equal(assert_status(court(folder, "--replay", "r"), 0).err, "");
    write_objects(folder, "<object name='w'><Witness sum='1'/></object>");
    process replayed = assert_status(court(folder, "--replay", "r"), 1);
    assert_contains(replayed.err, "diverges at tick 0");
    assert_contains(replayed.err, "files differ from those recorded: b.xml\n");
}

TEST(a_replay_that_diverges_at_the_start_plays_on_and_tells_when_places_differ)
{
    const char *folder = court_folder(FIRE);
    write_objects(folder, "<object name='w'><Witness/><Lifetime seconds='9'/></object>");
    assert_status(court(folder, "--record", "r", "--ticks", "50", "--screen", "b"), 0);
    process later = assert_status(
        court(folder, "--replay", "r", "--set", "w.Lifetime.seconds=8", "--dump", "-"), 1);
    assert_contains(later.out, "{\"tick\": 50,");
    assert_null(strstr(later.err, "places"));
    process sooner =
        assert_status(court(folder, "--replay", "r", "--set", "w.Lifetime.seconds=0.5"), 1);
    assert_contains(sooner.err, "diverges at tick 0");
    assert_contains(sooner.err, "places are first seen to differ at tick 31\n");
}

TEST(a_game_that_ends_before_its_recording_has_diverged)
{
    const char *folder = court_folder(FIRE);
    test_write(folder, "p.xml",
               "<play screen='b'><wait ticks='3'/><press action='fire'/><wait ticks='9'/></play>");
    assert_status(court(folder, "--record", "r", "--play", "p.xml"), 0);
    write_objects(folder, "<object name='w'><Witness/></object><on action='fire' quit='true'/>");
    assert_contains(assert_status(court(folder, "--replay", "r"), 1).err, "files differ");
}

TEST(a_recording_of_a_crash_plays_up_to_it_and_then_crashes_too)
{
    const char *folder = court_folder(FIRE);
    assert_status(
        court(folder, "--record", "r", "--random-input", "--set", "w.Witness.crash_at=25"),
        128 + SIGKILL);
    process before =
        assert_status(court(folder, "--replay", "r", "--ticks", "24", "--dump", "-"), 0);
    assert_contains(before.err, "warning: the recording was cut short, and has its first 25 ticks");
    assert_string_equal(before.out, court(folder, "--random-input", "--set",
                                          "w.Witness.crash_at=25", "--ticks", "24", "--dump", "-")
                                        .out);
    assert_status(court(folder, "--replay", "r"), 128 + SIGKILL);
}

static int court_on_a_small_disk(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, 2000});
    return court_main(argc, argv);
}

TEST(a_full_disk_ends_the_recording_and_not_the_game)
{
    const char *folder = court_folder(FIRE);
    process full = program_run(&(launch){
        .folder = folder,
        .main = court_on_a_small_disk,
        .words = {"court", "--headless", "--record", "r", "--ticks", "500", "--dump", "-"}});
    assert_contains(assert_status(full, 3).err, "the recording stops here");
    assert_contains(full.out, "{\"tick\": 500,");
    assert_contains(assert_status(court(folder, "--replay", "r"), 0).err, "cut short");
}

TEST(an_old_recording_stays_when_the_new_one_cannot_begin)
{
    const char *folder = court_folder(FIRE);
    assert_status(court(folder, "--record", "r", "--ticks", "3"), 0);
    assert_status(court(folder, "--record", "r", "--screen", "nowhere"), 1);
    assert_contains(assert_status(court(folder, "--record", "./r", "--replay", "r"), 1).err,
                    "cannot record over");
    assert_contains(assert_status(court(folder, "--replay", "r", "--dump", "-"), 0).out,
                    "{\"tick\": 3,");
    assert_status(court(folder, "--record", "no/folder", "--ticks", "3"), 3);
}

TEST(a_replay_of_another_game_and_flags_that_contradict_one_are_refused)
{
    const char *folder = court_folder(FIRE);
    assert_status(court(folder, "--record", "r", "--ticks", "3"), 0);
    process other = court(game_folder("<game name='Other'><screen name='a'/></game>"), "--replay",
                          test_path(folder, "r"), "--dump", "-");
    assert_contains(assert_status(other, 1).err, "a replay of the game 'Court', not of 'Other'");
    assert_string_equal(other.out, "");
    assert_contains(assert_status(court(folder, "--replay", "b.xml"), 1).err, "not a replay");
    assert_contains(assert_status(court(folder, "--replay", "gone"), 1).err, "cannot read");
    assert_contains(assert_status(court(folder, "--seed", "1", "--replay", "r"), 2).err,
                    "--replay cannot be used with --seed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_repeats_the_seed_screen_size_values_and_input),
        cmocka_unit_test(a_script_is_recorded_and_ticks_may_end_a_replay_sooner_or_later),
        cmocka_unit_test(a_run_that_the_game_ends_and_one_of_no_ticks_replay_cleanly),
        cmocka_unit_test(actions_are_matched_by_name),
        cmocka_unit_test(a_divergence_names_its_first_tick_and_says_that_the_files_are_the_same),
        cmocka_unit_test(a_divergence_names_the_files_that_changed),
        cmocka_unit_test(a_replay_that_diverges_at_the_start_plays_on_and_tells_when_places_differ),
        cmocka_unit_test(a_game_that_ends_before_its_recording_has_diverged),
        cmocka_unit_test(a_recording_of_a_crash_plays_up_to_it_and_then_crashes_too),
        cmocka_unit_test(a_full_disk_ends_the_recording_and_not_the_game),
        cmocka_unit_test(an_old_recording_stays_when_the_new_one_cannot_begin),
        cmocka_unit_test(a_replay_of_another_game_and_flags_that_contradict_one_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
