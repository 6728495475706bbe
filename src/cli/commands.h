// What the commands share. A command reports its errors, and the exit status follows from them.
#pragma once

#include "cli/arguments.h"
#include "cli/printer.h"
#include "cli/progress.h"
#include "engine/engine.h"

typedef struct tn_cli {
    tn_arguments arguments;
    tn_diagnostics *diagnostics;
    tn_engine *engine;
    tn_printer printer;
    tn_progress progress;
    tn_text output; // For standard output, when the command has ended.
    int signal;     // The one that cut a run short, or 0.
} tn_cli;

// Loads the game, and the play script if there is one.
bool tn_cli_load(tn_cli *cli);
void tn_cli_run(tn_cli *cli);
