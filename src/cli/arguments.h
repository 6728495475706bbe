// The command line. Each command describes itself once, for both the parser and the help.
#pragma once

#include "base/array.h"

#include <tenon/engine.h>

typedef enum tn_exit_status {
    TN_EXIT_SUCCESS,
    TN_EXIT_GAME,
    TN_EXIT_USAGE,
    TN_EXIT_MACHINE,
} tn_exit_status;

typedef struct tn_cli tn_cli;
typedef struct tn_command tn_command;
typedef tn_array(const char *) tn_words;

typedef enum tn_format { TN_FORMAT_TEXT = 1, TN_FORMAT_JSON } tn_format;

// A number that may be left out.
typedef struct tn_count {
    uint64_t value;
    bool given;
} tn_count;

// The text belongs to argv. What was not given is NULL or zero.
typedef struct tn_arguments {
    const tn_command *command;
    tn_engine_def engine;    // Its path is the GAME.
    const char *operands[2]; // Those after the GAME.
    tn_count ticks, seed, threads;
    tn_words sets; // Each is ADDRESS=VALUE.
    const char *play, *replay;
    bool random_input;
    const char *screenshot, *audio_out, *dump, *save;
    bool rewind;
    const char *trace;
    bool stats, overlay;
    int debug_draw;
    const char *animation;
    tn_count yaw;
    int format; // A tn_format.
    const char *junit, *out;
    bool update;
    tn_count timeout;
    tn_count draw, slack;
    const char *output;
    int template, shell;
    tn_words includes;
    bool lua;
} tn_arguments;

typedef enum tn_flag_kind {
    TN_FLAG_SWITCH,     // bool
    TN_FLAG_TEXT,       // const char *
    TN_FLAG_OUTPUT,     // const char *: a file, found to be writable before the command runs.
    TN_FLAG_COUNT,      // tn_count, from `least` to `most`.
    TN_FLAG_LEVEL,      // int: which of the words in `value`, as in "text|json", counting from 1.
    TN_FLAG_TEXTS,      // tn_words
    TN_FLAG_SIZE,       // tn_engine_def
    TN_FLAG_ASSIGNMENT, // tn_words
} tn_flag_kind;

typedef struct tn_flag {
    tn_flag_kind kind;
    size_t offset; // In tn_arguments.
    const char *name, *value, *help;
    uint64_t least, most;
    const char *excludes; // Flags that make no sense with it, between spaces.
    bool required;        // For the kinds that are a const char *.
} tn_flag;

#define TN_FLAG(kind, member, ...) \
    {TN_FLAG_##kind, offsetof(tn_arguments, member), .name = __VA_ARGS__}

typedef enum tn_game_operand {
    TN_GAME_REQUIRED,
    TN_GAME_OPTIONAL,
    TN_GAME_NONE,
} tn_game_operand;

struct tn_command {
    const char *name;
    const char *help, *notes; // A line for the overview, and more for the command's own help.
    tn_game_operand game;
    const char *operands[2]; // Those after the GAME. An optional one is in brackets.
    bool assignments;        // It takes one or more ADDRESS=VALUE after the GAME, into `sets`.
    const tn_flag *flags;    // Up to one with no name.
    bool makes_own_engines;  // Otherwise `run` is given one.
    void (*run)(tn_cli *cli);
};

// Up to a NULL.
extern const tn_command *const tn_cli_commands[];

// True if there is a command to run. Otherwise it has printed help, the version or a complaint,
// and `*status` is how to exit. Free the arguments in either case.
bool tn_parse_arguments(int argc, char **argv, const tn_app *app, tn_arguments *arguments,
                        tn_exit_status *status);
void tn_free_arguments(tn_arguments *arguments);
