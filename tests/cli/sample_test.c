#include "display.h"
#include "support/files.h"
#include "support/test.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WALK HOMESTEAD "/tests/walk.xml"
#define RUN_SAMPLE \
    TEST_PROGRAM, "run", HOMESTEAD, "--screen", "valley", "--size", "160x90", "--dump", "-"

TEST(the_scripted_walk_passes_with_no_display)
{
    process child = program_run(&(launch){.words = {RUN_SAMPLE, "--headless", "--play", WALK}});
    assert_string_equal(assert_status(child, 0).err, "");
    assert_null(strstr(child.out, "{\"tick\": 0,"));
}

TEST(the_state_is_the_same_for_any_threads_and_with_sound_and_drawing)
{
    process plain = program_run(
        &(launch){.words = {RUN_SAMPLE, "--headless", "--play", WALK, "--threads", "1"}});
    process threaded = program_run(
        &(launch){.words = {RUN_SAMPLE, "--headless", "--play", WALK, "--threads", "5"}});
    process seen =
        program_run(&(launch){.words = {RUN_SAMPLE, "--headless", "--play", WALK, "--screenshot",
                                        "a.png", "--audio-out", "a.wav"}});
    assert_string_equal(assert_status(plain, 0).out, assert_status(threaded, 0).out);
    assert_string_equal(plain.out, assert_status(seen, 0).out);
}

TEST(the_state_is_the_same_in_a_window)
{
    display screen = open_display();
    const char *script = test_write(
        test_folder(), "walk.xml",
        "<play><hold action='forward' ticks='40'/><press action='jump'/><wait ticks='20'/></play>");
    process headless =
        program_run(&(launch){.words = {RUN_SAMPLE, "--play", script, "--headless"}});
    process windowed = program_run(&(launch){.variables = {screen.variable},
                                             .words = {RUN_SAMPLE, "--play", script, "--stats"}});
    close_display(&screen);
    assert_string_equal(assert_status(headless, 0).out, assert_status(windowed, 0).out);
    assert_null(strstr(windowed.err, "frames    0"));
}

// The game's script does nothing but write a file every 20 ticks, so that the test can wait for
// game time, however slow the machine is.
static const char *heartbeat_script(const char *folder)
{
    const char *path = test_path(folder, "beat.xml");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("<play>", file);
    for (int i = 0; i < 5000; i++)
        fputs("<screenshot file='beat.png'/><wait ticks='20'/>", file);
    fputs("</play>", file);
    fclose(file);
    return path;
}

static void wait_for_beats(const char *folder, int count)
{
    for (const char *beat = test_path(folder, "beat.png"); count--;) {
        unlink(beat);
        assert_true(wait_for_file(beat));
    }
}

static double distance_walked(const char *before, const char *after)
{
    return hypot(dumped_position(after, "player", 0) - dumped_position(before, "player", 0),
                 dumped_position(after, "player", 2) - dumped_position(before, "player", 2));
}

TEST(real_key_presses_walk_the_player_in_a_window)
{
    display screen = open_display();
    const char *folder = test_folder();
    process game =
        program_start(&(launch){.folder = folder,
                                .variables = {screen.variable},
                                .words = {RUN_SAMPLE, "--play", heartbeat_script(folder)}});
    wait_for_beats(folder, 1);
    xdotool(screen, "search", "--sync", "--onlyvisible", "--name", "Homestead", "windowfocus",
            "--sync");
    wait_for_beats(folder, 1);
    xdotool(screen, "keydown", "w");
    wait_for_beats(folder, 4);
    xdotool(screen, "keyup", "w");
    kill(game.id, SIGTERM);
    game = program_wait(game);
    close_display(&screen);
    assert_status(game, 128 + SIGTERM);

    const char *start =
        program_run(&(launch){.words = {RUN_SAMPLE, "--headless", "--ticks", "0"}}).out;
    const char *idle =
        program_run(&(launch){.words = {RUN_SAMPLE, "--headless", "--ticks", "240"}}).out;
    assert_true(distance_walked(start, idle) < 0.5);
    assert_true(distance_walked(start, game.out) > 1.5);
}

// A PNG's width and height follow its first 16 bytes.
static void wait_for_picture(const char *folder, unsigned width, unsigned height)
{
    uint32_t size[2] = {0, 0};
    for (int beats = 0; beats < 200 && (ntohl(size[0]) != width || ntohl(size[1]) != height);
         beats++) {
        wait_for_beats(folder, 1);
        memcpy(size, test_read(test_path(folder, "beat.png"), NULL) + 16, sizeof size);
    }
    assert_int_equal(ntohl(size[0]), width);
    assert_int_equal(ntohl(size[1]), height);
}

// `game` is the program's GAME, or else a flag that does no harm.
static void handle_window(const char *program, const char *game, const char *title,
                          const char *first)
{
    display screen = open_managed_display();
    const char *folder = test_folder();
    process child = program_start(
        &(launch){.folder = folder,
                  .variables = {screen.variable},
                  .words = {program, "run", game, "--screen", first, "--size", "160x90", "--play",
                            heartbeat_script(folder), "--record", "r", "--dump", "-"}});
    wait_for_picture(folder, 160, 90);
    char window[24];
    const char *id = xdotool(screen, "search", "--sync", "--onlyvisible", "--name", title).out;
    snprintf(window, sizeof window, "%ld", strtol(id, NULL, 10));

    xdotool(screen, "windowactivate", "--sync", window, "windowsize", window, "1", "1");
    wait_for_picture(folder, 1, 1);
    xdotool(screen, "windowsize", window, "60", "200");
    wait_for_picture(folder, 60, 200);
    xdotool(screen, "key", "F11");
    wait_for_picture(folder, 640, 480);
    xdotool(screen, "key", "F11");
    wait_for_picture(folder, 60, 200);
    // It loses the focus with a key down.
    xdotool(screen, "keydown", "a", "windowminimize", "--sync", window, "keyup", "a");
    wait_for_beats(folder, 2);
    xdotool(screen, "windowactivate", "--sync", window, "windowsize", window, "300", "40");
    wait_for_picture(folder, 300, 40);

    kill(child.id, SIGINT);
    child = program_wait(child);
    close_display(&screen);
    assert_null(strstr(assert_status(child, 128 + SIGINT).err, "error"));
    process replayed = program_run(
        &(launch){.folder = folder,
                  .words = {program, "run", game, "--headless", "--replay", "r", "--dump", "-"}});
    assert_string_equal(assert_status(replayed, 0).out, child.out);
}

TEST(the_homestead_bears_all_that_is_done_to_its_window)
{
    handle_window(TEST_PROGRAM, HOMESTEAD, "Homestead", "valley");
}

TEST(the_orchard_bears_all_that_is_done_to_its_window)
{
    handle_window(TEST_BINARY_DIR "/bin/orchard", "--threads=1", "Orchard", "play");
}

TEST(comet_bears_all_that_is_done_to_its_window)
{
    handle_window(TEST_PROGRAM, TEST_SOURCE_DIR "/samples/comet", "Comet", "play");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scripted_walk_passes_with_no_display),
        cmocka_unit_test(the_state_is_the_same_for_any_threads_and_with_sound_and_drawing),
        cmocka_unit_test(the_state_is_the_same_in_a_window),
        cmocka_unit_test(real_key_presses_walk_the_player_in_a_window),
        cmocka_unit_test(the_homestead_bears_all_that_is_done_to_its_window),
        cmocka_unit_test(the_orchard_bears_all_that_is_done_to_its_window),
        cmocka_unit_test(comet_bears_all_that_is_done_to_its_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
