// What the commands share. A command reports its errors, and the exit status follows from them.
#pragma once

#include "cli/arguments.h"
#include "cli/printer.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "engine/engine.h"

#include <tenon/input_sources.h>
#include <tenon/replay.h>

#define TN_MOST_THREADS 256

struct tn_cli {
    tn_arguments arguments;
    bool (*prepare)(tn_cli *cli, void *context); // Optional: once the engine is created.
    void *context;

    tn_diagnostics *diagnostics;
    tn_engine *engine;
    tn_replay *replay;
    tn_random_input_def random_input;
    tn_printer printer;
    tn_progress progress;
    tn_text output;        // For standard output, when the command has ended.
    tn_exit_status status; // For a failure that is no diagnostic, such as a failed test.
    int signal;            // The one that cut a run short, or 0.
};

// Each is in a file of its own, and is listed in tn_cli_commands.
extern const tn_command tn_run_command;
extern const tn_command tn_check_command;
extern const tn_command tn_test_command;
extern const tn_command tn_view_command, tn_edit_command;
extern const tn_command tn_verify_command, tn_soak_command;
extern const tn_command tn_diff_command;
extern const tn_command tn_explain_command, tn_schema_command, tn_components_command;
extern const tn_command tn_set_command, tn_new_command, tn_pack_command, tn_completions_command;

// Runs the command in `arguments`, prints its results, and frees all that it made.
tn_exit_status tn_cli_execute(tn_cli *cli);
// Loads the game, and the play script if there is one.
bool tn_cli_load(tn_cli *cli);
// Starts the engine, plays, and writes what the arguments ask for.
void tn_cli_run(tn_cli *cli);
