// What --help prints, made from the table of commands.
#pragma once

#include "cli/arguments.h"

// How the program is called.
typedef struct tn_usage {
    const char *program;
    const char *own_game; // The app's. With one, no command takes a GAME.
} tn_usage;

bool tn_takes_game(const tn_usage *usage, const tn_command *command);
void tn_print_overview(const tn_usage *usage, FILE *stream);
void tn_print_command_help(const tn_usage *usage, const tn_command *command);
