#include "display.h"
#include "support/files.h"
#include "support/test.h"

#include <unistd.h>

#define GAME \
    "<game><script file='a.lua'/><screen name='s'><object><Probe/></object></screen></game>"
#define PROBE(body)                                                                               \
    "component 'Probe' { fields = { n = 0 },\nupdate = function(self) self.n = self.n + 1; " body \
    " end }"

// Gives up after two minutes.
static void wait_for_output(process child, const char *text)
{
    for (int i = 0; i < 2400 && !strstr(test_read(child.err, NULL), text); i++)
        usleep(50000);
    assert_non_null(strstr(test_read(child.err, NULL), text));
}

TEST(a_refused_reload_is_printed_and_is_no_error_of_the_run)
{
    const char *folder = game_folder(GAME);
    test_write(folder, "a.lua", PROBE("if self.n == 1 then print('playing') end"));
    process child = program_start(
        &(launch){.folder = folder, .words = {TEST_PROGRAM, "run", ".", "--headless", "--watch"}});
    wait_for_output(child, "playing");
    test_write(folder, "a.lua", PROBE("if then"));
    wait_for_output(child, "Could not reload a.lua");
    test_write(folder, "a.lua", PROBE("game.quit()"));
    child = assert_status(program_wait(child), 0);
    assert_non_null(strstr(child.err, "a.lua:2"));
    assert_non_null(strstr(child.err, "if then end }"));
    assert_non_null(strstr(child.err, "Reloaded a.lua"));
}

// Each version of the script gets one tick, and the first has two more before its slip.
static void assert_pauses_until_mended(const char *variable, const char *flag, const char *other)
{
    const char *folder = game_folder(GAME);
    test_write(folder, "a.lua", PROBE("if self.n >= 3 then error('first slip') end"));
    process child =
        program_start(&(launch){.folder = folder,
                                .variables = {variable},
                                .words = {TEST_PROGRAM, "run", ".", flag, other, "--dump", "-"}});
    wait_for_output(child, "first slip");
    test_write(folder, "a.lua", PROBE("error('second slip')"));
    wait_for_output(child, "second slip");
    test_write(folder, "a.lua", PROBE("game.quit()"));
    child = program_wait(child);
    assert_non_null(strstr(assert_status(child, 0).out, "{\"tick\": 5,"));
}

TEST(a_script_error_pauses_a_window_until_it_is_mended)
{
    display screen = open_display();
    assert_pauses_until_mended(screen.variable, "--size", "160x90");
    close_display(&screen);
}

TEST(a_script_error_pauses_a_watched_headless_game_too)
{
    assert_pauses_until_mended(NULL, "--headless", "--watch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_reload_is_printed_and_is_no_error_of_the_run),
        cmocka_unit_test(a_script_error_pauses_a_window_until_it_is_mended),
        cmocka_unit_test(a_script_error_pauses_a_watched_headless_game_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
