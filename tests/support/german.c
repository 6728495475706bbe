#include "support/german.h"

#include "support/files.h"
#include "support/test.h"

#include <fcntl.h>
#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// Only the numbers are defined, so that the system's locale sources need not be installed.
static const char *make_locale(void)
{
    const char *folder = test_folder();
    const char *source = test_write(
        folder, "source",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3;3\nEND LC_NUMERIC\n");
    const char *characters = test_write(
        folder, "characters",
        "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    const char *arguments[] = {
        "localedef", "-c", "-i", source, "-f", characters, test_path(folder, "de_DE"), NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int failure = posix_spawnp(&child, arguments[0], &quiet, NULL, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&quiet);
    if (failure)
        return NULL;
    // Its status says that categories are missing, which is intended.
    waitpid(child, NULL, 0);
    return folder;
}

void test_enter_german(void)
{
    static const char *folder;
    if (!folder && !(folder = make_locale())) {
        skip();
        return;
    }
    setenv("LOCPATH", folder, 1);
    const char *entered = setlocale(LC_NUMERIC, "de_DE");
    unsetenv("LOCPATH");
    assert_non_null(entered);
    assert_string_equal(localeconv()->decimal_point, ",");
}

void test_leave_german(void)
{
    setlocale(LC_NUMERIC, "C");
}
