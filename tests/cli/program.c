#include "program.h"

#include "support/files.h"
#include "support/test.h"

#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120, CANNOT_START = 127 };

static _Noreturn void become(const launch *how, const char *folder, int out, int err)
{
    if (out < 0 || err < 0 || chdir(folder) != 0 || dup2(out, STDOUT_FILENO) < 0 ||
        dup2(err, STDERR_FILENO) < 0)
        _exit(CANNOT_START);
    // Neither a hang nor a failed test may leave a process behind.
    alarm(PATIENCE_SECONDS);
    prctl(PR_SET_PDEATHSIG, SIGTERM);

    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    unsetenv("NO_COLOR");
    setenv("TERM", "xterm", 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    if (how->no_environment)
        clearenv();
    for (const char *const *variable = how->variables; *variable; variable++)
        putenv((char *)*variable);

    char **words = (char **)how->words;
    if (!how->main) {
        execvp(words[0], words);
        _exit(CANNOT_START);
    }
    int count = 0;
    while (words[count])
        count++;
    exit(how->main(count, words));
}

process program_start(const launch *how)
{
    const char *scratch = test_folder(), *folder = how->folder ? how->folder : test_folder();
    process child = {.out = test_write(scratch, "out", ""),
                     .err = test_write(scratch, "err", ""),
                     .terminal = -1};
    int out = open(child.out, O_WRONLY), err = -1;
    if (how->terminal)
        assert_int_equal(openpty(&child.terminal, &err, NULL, NULL, NULL), 0);
    else
        err = open(child.err, O_WRONLY);

    fflush(NULL);
    child.id = fork();
    assert_true(child.id >= 0);
    if (child.id == 0)
        become(how, folder, out, err);
    close(out);
    close(err);
    return child;
}

static void drain_terminal(const process *child)
{
    FILE *file = fopen(child->err, "w");
    assert_non_null(file);
    char bytes[4096];
    for (ssize_t size; (size = read(child->terminal, bytes, sizeof bytes)) > 0;)
        fwrite(bytes, 1, (size_t)size, file);
    fclose(file);
    close(child->terminal);
}

process program_wait(process child)
{
    if (child.terminal >= 0)
        drain_terminal(&child);
    int status;
    assert_int_equal(waitpid(child.id, &status, 0), child.id);
    child.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    child.out = test_read(child.out, NULL);
    child.err = test_read(child.err, NULL);
    return child;
}

process program_run(const launch *how)
{
    return program_wait(program_start(how));
}

const char *game_folder(const char *xml)
{
    const char *folder = test_folder();
    test_write(folder, "game.xml", xml);
    return folder;
}

process program_check_status(process child, int expected, const char *file, int line)
{
    // A sanitizer's report also ends a program with status 1.
    if (child.status != expected || strstr(child.err, "Sanitizer") ||
        strstr(child.err, "runtime error:")) {
        fprintf(stderr, "%s", child.err);
        fail_msg("%s:%d: the exit status is %d, and should be %d", file, line, child.status,
                 expected);
    }
    return child;
}

double dumped_position(const char *dump, const char *object, int axis)
{
    char start[128];
    snprintf(start, sizeof start, "{\"name\": \"%s\", \"position\": ", object);
    assert_contains(dump, start);
    char *at = strstr(dump, start) + strlen(start);
    double number = NAN;
    for (int i = 0; i <= axis; i++)
        number = strtod(at + 1, &at);
    return number;
}

bool wait_for_file(const char *path)
{
    for (int waited = 0; waited < PATIENCE_SECONDS * 100; waited++) {
        if (access(path, F_OK) == 0)
            return true;
        usleep(10000);
    }
    return false;
}
