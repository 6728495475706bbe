// Runs programs as a user's shell would, with no display, and keeps what they print.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define HOMESTEAD TEST_SOURCE_DIR "/samples/homestead"

typedef struct launch {
    const char *folder;       // To run in. NULL: an empty one.
    const char *variables[4]; // Each is NAME=VALUE.
    bool no_environment;
    bool terminal;                      // Standard error is a terminal.
    int (*main)(int argc, char **argv); // Called in place of the program.
    const char *words[24];              // The program and its arguments.
} launch;

// The text lasts until the test program ends.
typedef struct process {
    pid_t id;
    int terminal;
    const char *out, *err; // Until it has been waited for, their files.
    int status;            // 128 and more for a signal, and 127 if there is no such program.
} process;

process program_start(const launch *how);
process program_wait(process child);
process program_run(const launch *how);

#define tenon(in_folder, ...) \
    program_run(&(launch){.folder = in_folder, .words = {TEST_PROGRAM, __VA_ARGS__}})
// A new folder with that game.xml.
const char *game_folder(const char *xml);

// A failure prints what the program did.
#define assert_status(child, expected) program_check_status(child, expected, __FILE__, __LINE__)
process program_check_status(process child, int expected, const char *file, int line);

// One axis of an object's position in a dump.
double dumped_position(const char *dump, const char *object, int axis);
// Waits until a file exists. False after two minutes.
bool wait_for_file(const char *path);
