// The command line: one table of commands and flags gives both the parser and the help.
#pragma once

#include "base/array.h"

#include <tenon/engine.h>

typedef enum tn_exit_status {
    TN_EXIT_SUCCESS,
    TN_EXIT_GAME,
    TN_EXIT_USAGE,
    TN_EXIT_MACHINE,
} tn_exit_status;

typedef enum tn_command {
    TN_COMMAND_RUN,
    TN_COMMAND_CHECK,
    TN_COMMAND_EXPLAIN,
    TN_COMMAND_SCHEMA,
    TN_COMMAND_COMPONENTS,
    TN_COMMAND_COUNT,
} tn_command;

// The text belongs to argv. What was not given is NULL or zero.
typedef struct tn_arguments {
    tn_command command;
    tn_engine_def engine;
    const char *subject; // The OBJECT of `explain`, or the CLASS of `components`.
    const char *play, *screenshot, *audio_out, *dump;
    tn_array(const char *) sets; // Each is ADDRESS=VALUE.
    uint64_t ticks;
    bool has_ticks, stats, json;
} tn_arguments;

// True if there is a command to run. Otherwise it has printed help, the version or a complaint,
// and `*status` is how to exit. Free `sets` in either case.
bool tn_parse_arguments(int argc, char **argv, const tn_app *app, tn_arguments *arguments,
                        tn_exit_status *status);
