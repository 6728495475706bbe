#include "display.h"

#include "support/files.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

display open_display(void)
{
    return open_display_of("640x480x24");
}

display open_display_of(const char *size)
{
    if (program_run(&(launch){.words = {"Xvfb", "-help"}}).status == 127 ||
        program_run(&(launch){.words = {"xdotool", "version"}}).status == 127)
        skip();
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char descriptor[16], number[16] = "";
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    display opened = {
        .server = program_start(&(launch){.words = {"Xvfb", "-displayfd", descriptor, "-noreset",
                                                    "-nolisten", "tcp", "-screen", "0", size}})};
    close(ends[1]);
    // The server dies if the pipe is closed before it has written the whole line.
    FILE *reply = fdopen(ends[0], "r");
    assert_non_null(reply);
    assert_non_null(fgets(number, sizeof number, reply));
    fclose(reply);
    snprintf(opened.variable, sizeof opened.variable, "DISPLAY=:%ld", strtol(number, NULL, 10));
    return opened;
}

display open_managed_display(void)
{
    if (program_run(&(launch){.words = {"openbox", "--version"}}).status == 127)
        skip();
    display screen = open_display();
    const char *folder = test_folder();
    char home[512];
    snprintf(home, sizeof home, "HOME=%s", folder); // It starts its programs there.
    screen.manager =
        program_start(&(launch){.variables = {screen.variable, home},
                                .words = {"openbox", "--sm-disable", "--startup", "touch ready"}});
    assert_true(wait_for_file(test_path(folder, "ready")));
    return screen;
}

void close_display(const display *opened)
{
    if (opened->manager.id) {
        kill(opened->manager.id, SIGTERM);
        program_wait(opened->manager);
    }
    kill(opened->server.id, SIGTERM);
    program_wait(opened->server);
}
