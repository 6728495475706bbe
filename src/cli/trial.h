// A trial is one headless `run` in a process of its own. So nothing carries over from one to the
// next, not even what a C game keeps in its globals, and a crash is a result like any other.
#pragma once

#include "cli/commands.h"

typedef struct tn_trial {
    // Set these. The game, and whatever else is left zero here, is the command's own.
    tn_arguments arguments;
    const char *label;                           // For the progress line.
    bool (*prepare)(tn_cli *cli, void *context); // Optional. In the new process, before the load.
    void *context;

    tn_exit_status status; // A crash counts as an error in the game.
    bool crashed, loaded, started;
    uint64_t ticks;      // The ticks that it ran.
    uint64_t fault_tick; // How many it had finished at its first error, or at its end.
    double seconds;
    tn_text report; // What it printed. The caller frees it.
} tn_trial;

// The arguments of a headless run of the command's game, with its seed, threads and --set.
tn_arguments tn_trial_arguments(const tn_cli *cli);
// False if no more should be run: the user interrupted it, or no process could be made.
bool tn_run_trial(tn_cli *cli, tn_trial *trial);

// Where trials leave their files: a temporary folder while they run, from which those of a failure
// move to the folder that the user named.
typedef struct tn_evidence {
    tn_cli *cli;
    tn_arena texts;
    const char *scratch, *folder;
} tn_evidence;

bool tn_evidence_open(tn_evidence *evidence, tn_cli *cli);
// The path of `name` and `suffix` in the temporary folder. It lasts until the close.
const char *tn_evidence_path(tn_evidence *evidence, const char *name, const char *suffix);
// Takes a screenshot at the trial's first fault, by playing the replay that it left.
bool tn_evidence_photograph(tn_evidence *evidence, const tn_trial *failed, const char *replay,
                            const char *name);
// Removes what an earlier failure of that name left. After a failure it then moves the temporary
// files there, and appends a line for each to `listing`; otherwise it deletes them.
void tn_evidence_settle(tn_evidence *evidence, const char *name, bool failed, tn_text *listing);
void tn_evidence_close(tn_evidence *evidence);
