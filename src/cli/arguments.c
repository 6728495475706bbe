#include "cli/arguments.h"

#include "base/name.h"

#include <tenon/media.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_THREADS = 256 };

typedef struct command_def {
    const char *name;
    bool needs_game;
    const char *subject; // The operand after GAME, in brackets if it is optional.
    const char *help;
} command_def;

static const command_def commands[TN_COMMAND_COUNT] = {
    {"run", true, NULL, "Plays the game."},
    {"check", true, NULL, "Reports every error that can be known without running."},
    {"explain", true, "OBJECT", "Prints an object, with the line that each value came from."},
    {"schema", false, NULL, "Prints an XSD, for completion and help in a text editor."},
    {"components", false, "[CLASS]", "Prints the component reference."},
};

typedef enum flag {
    HEADLESS,
    TICKS,
    SCREEN,
    SEED,
    THREADS,
    SET,
    PLAY,
    SIZE,
    SCREENSHOT,
    AUDIO_OUT,
    DUMP,
    STATS,
    FORMAT,
    CHECK_PLAY,
    FLAG_COUNT,
} flag;

typedef struct flag_def {
    tn_command command;
    const char *name, *value, *help;
} flag_def;

// clang-format off
static const flag_def flags[FLAG_COUNT] = {
    [HEADLESS]   = {TN_COMMAND_RUN,   "--headless",   NULL,        "open no window, and run as fast as possible"},
    [TICKS]      = {TN_COMMAND_RUN,   "--ticks",      "N",         "stop after N ticks"},
    [SCREEN]     = {TN_COMMAND_RUN,   "--screen",     "NAME",      "start on that screen"},
    [SEED]       = {TN_COMMAND_RUN,   "--seed",       "N",         "seed the random numbers (default 0)"},
    [THREADS]    = {TN_COMMAND_RUN,   "--threads",    "N",         "use N threads (default: one for each core)"},
    [SET]        = {TN_COMMAND_RUN,   "--set",        "ADDRESS=VALUE", "change a value before the start; may be repeated"},
    [PLAY]       = {TN_COMMAND_RUN,   "--play",       "FILE",      "follow a play script; without --ticks, stop at its end"},
    [SIZE]       = {TN_COMMAND_RUN,   "--size",       "WxH",       "set the size of the window or the picture"},
    [SCREENSHOT] = {TN_COMMAND_RUN,   "--screenshot", "PNG",       "write a picture after the last tick"},
    [AUDIO_OUT]  = {TN_COMMAND_RUN,   "--audio-out",  "WAV",       "write the sound to a file instead of playing it"},
    [DUMP]       = {TN_COMMAND_RUN,   "--dump",       "FILE",      "write the last state as JSON; - is standard output"},
    [STATS]      = {TN_COMMAND_RUN,   "--stats",      NULL,        "print counts and timings at the end"},
    [FORMAT]     = {TN_COMMAND_CHECK, "--format",     "text|json", "json goes to standard output (default text)"},
    [CHECK_PLAY] = {TN_COMMAND_CHECK, "--play",       "FILE",      "check a play script too"},
};
// clang-format on

typedef struct parser {
    const char *program;
    const char *own_game; // The app's.
    const command_def *command;
    tn_arguments *out;
    const char *operands[2];
    int operand_count;
} parser;

static bool complain(const parser *p, const char *format, ...) TN_PRINTF(2, 3);
static bool complain(const parser *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", p->program);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nSee '%s %s%s--help'.\n", p->program, p->command ? p->command->name : "",
            p->command ? " " : "");
    return false;
}

static int print_synopsis(const parser *p, const command_def *command, FILE *stream)
{
    const char *game = p->own_game ? "" : command->needs_game ? " GAME" : " [GAME]";
    return fprintf(stream, "%s%s%s%s", command->name, game, command->subject ? " " : "",
                   command->subject ? command->subject : "");
}

static void print_overview(const parser *p, FILE *stream)
{
    fprintf(stream, "usage: %s %s [ARGUMENT...]\n\n", p->program,
            p->own_game ? "[COMMAND]" : "COMMAND");
    for (int i = 0; i < TN_COMMAND_COUNT; i++) {
        fputs("  ", stream);
        int width = print_synopsis(p, &commands[i], stream);
        fprintf(stream, "%*s%s\n", (p->own_game ? 21 : 27) - width, "", commands[i].help);
    }
    fprintf(
        stream,
        "\n%s\nEvery command takes --help, and --version prints the engine's version.\n"
        "Exit status: 0 success, 1 errors in the game, 2 wrong usage, 3 a failure of the machine.\n",
        p->own_game ? "With no command it plays."
                    : "GAME is a folder with a game.xml, or an XML file.");
}

static void print_command_help(const parser *p)
{
    printf("usage: %s ", p->program);
    print_synopsis(p, p->command, stdout);
    printf(" [FLAG...]\n\n%s\n", p->command->help);
    if (!p->own_game)
        puts("GAME is a folder with a game.xml, or an XML file.");
    if (p->out->command == TN_COMMAND_EXPLAIN)
        puts("OBJECT is a name such as player, cart/wheel or, with its screen, yard/player.");
    putchar('\n');
    for (int i = 0; i < FLAG_COUNT; i++) {
        if (flags[i].command != p->out->command)
            continue;
        int width = printf("  %s %s", flags[i].name, flags[i].value ? flags[i].value : "");
        printf("%*s%s\n", 23 - width, "", flags[i].help);
    }
    printf("  %-21s%s\n", "--help", "print this");
}

// Reads digits, with no sign or space, and advances past them.
static bool read_count(const char **at, uint64_t least, uint64_t most, uint64_t *count)
{
    if (**at < '0' || **at > '9')
        return false;
    char *end;
    errno = 0;
    *count = strtoull(*at, &end, 10);
    *at = end;
    return errno == 0 && *count >= least && *count <= most;
}

static bool parse_count(const parser *p, flag which, const char *text, uint64_t least,
                        uint64_t most, uint64_t *count)
{
    const char *at = text;
    if (read_count(&at, least, most, count) && !*at)
        return true;
    return complain(p, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    flags[which].name, least, most, text);
}

static bool parse_size(const parser *p, const char *text)
{
    const char *at = text;
    uint64_t width, height;
    if (!read_count(&at, 1, TN_MAX_IMAGE_SIDE, &width) || (*at != 'x' && *at != 'X') ||
        (at++, !read_count(&at, 1, TN_MAX_IMAGE_SIDE, &height)) || *at)
        return complain(p, "--size takes a size such as 1280x720, each side from 1 to %d, not '%s'",
                        TN_MAX_IMAGE_SIDE, text);
    p->out->engine.width = (int)width;
    p->out->engine.height = (int)height;
    return true;
}

static bool apply_flag(const parser *p, flag which, const char *value)
{
    tn_arguments *out = p->out;
    uint64_t threads;
    switch (which) {
    case HEADLESS: out->engine.headless = true; break;
    case TICKS:
        out->has_ticks = true;
        return parse_count(p, which, value, 0, INT64_MAX, &out->ticks);
    case SCREEN: out->engine.screen = value; break;
    case SEED: return parse_count(p, which, value, 0, UINT64_MAX, &out->engine.seed);
    case THREADS:
        if (!parse_count(p, which, value, 1, MAX_THREADS, &threads))
            return false;
        out->engine.threads = (int)threads;
        break;
    case SET:
        if (*value == '=' || !strchr(value, '='))
            return complain(p, "--set takes ADDRESS=VALUE, such as player.Health.max=50, not '%s'",
                            value);
        return tn_array_push(NULL, &out->sets, value) || complain(p, "out of memory");
    case PLAY:
    case CHECK_PLAY: out->play = value; break;
    case SIZE: return parse_size(p, value);
    case SCREENSHOT: out->screenshot = value; break;
    case AUDIO_OUT: out->audio_out = value; break;
    case DUMP: out->dump = value; break;
    case STATS: out->stats = true; break;
    case FORMAT:
        out->json = strcmp(value, "json") == 0;
        return out->json || strcmp(value, "text") == 0 ||
               complain(p, "--format takes text or json, not '%s'", value);
    case FLAG_COUNT: break;
    }
    return true;
}

// Takes "--flag", "--flag VALUE" or "--flag=VALUE" from the front of `*rest`.
static bool parse_flag(const parser *p, char ***rest)
{
    const char *word = *(*rest)++;
    char name[64];
    size_t length = strcspn(word, "=");
    snprintf(name, sizeof name, "%.*s", (int)TN_MIN(length, sizeof name - 1), word);

    tn_suggestion suggestion = {.wrong = name};
    for (flag i = 0; i < FLAG_COUNT; i++) {
        if (flags[i].command != p->out->command)
            continue;
        tn_suggest(&suggestion, flags[i].name);
        if (strcmp(flags[i].name, name) != 0)
            continue;
        if (!flags[i].value)
            return word[length] ? complain(p, "%s takes no value", name) : apply_flag(p, i, "");
        const char *value = word[length] ? word + length + 1 : "";
        if (!word[length] && **rest && strncmp(**rest, "--", 2) != 0)
            value = *(*rest)++;
        return *value ? apply_flag(p, i, value)
                      : complain(p, "%s needs a value: %s %s", name, name, flags[i].value);
    }
    return complain(p, "%s has no flag '%s'%s", p->command->name, name, suggestion.text);
}

static bool looks_like_a_game(const char *word)
{
    return strpbrk(word, "/.") || access(word, F_OK) == 0;
}

static bool assign_operands(const parser *p)
{
    const command_def *command = p->command;
    int next = 0, count = p->operand_count;
    bool only_a_class = p->out->command == TN_COMMAND_COMPONENTS && count == 1 &&
                        !looks_like_a_game(p->operands[0]);
    if (p->own_game)
        p->out->engine.path = p->own_game;
    else if (count && !only_a_class)
        p->out->engine.path = p->operands[next++];
    else if (command->needs_game)
        return complain(p, "%s needs a GAME: a folder with a game.xml, or an XML file",
                        command->name);

    if (command->subject && next < count)
        p->out->subject = p->operands[next++];
    else if (command->subject && *command->subject != '[')
        return complain(p, "%s needs an %s", command->name, command->subject);
    return next == count || complain(p, "unexpected argument '%s'", p->operands[next]);
}

static bool parse_words(parser *p, char **rest)
{
    for (bool flags_ended = false; *rest;) {
        if (!flags_ended && strcmp(*rest, "--") == 0) {
            flags_ended = true;
            rest++;
        } else if (!flags_ended && **rest == '-') {
            if (!parse_flag(p, &rest))
                return false;
        } else if (p->operand_count < (int)TN_COUNT_OF(p->operands)) {
            p->operands[p->operand_count++] = *rest++;
        } else {
            return complain(p, "unexpected argument '%s'", *rest);
        }
    }
    return assign_operands(p);
}

static bool find_command(parser *p, const char *name)
{
    tn_suggestion suggestion = {.wrong = name};
    for (tn_command i = 0; i < TN_COMMAND_COUNT; i++) {
        if (strcmp(commands[i].name, name) == 0) {
            p->command = &commands[i];
            p->out->command = i;
            return true;
        }
        tn_suggest(&suggestion, commands[i].name);
    }
    if (!*suggestion.text && !p->own_game && access(name, F_OK) == 0)
        return complain(p, "'%s' is not a command; to play it, use '%s run %s'", name, p->program,
                        name);
    return complain(p, "there is no command '%s'%s", name, suggestion.text);
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool tn_parse_arguments(int argc, char **argv, const tn_app *app, tn_arguments *arguments,
                        tn_exit_status *status)
{
    *arguments = (tn_arguments){.engine.app = app};
    parser p = {.program = app && app->name ? app->name : "tenon",
                .own_game = app ? app->game : NULL,
                .out = arguments};
    char **rest = argv + (argc > 0);
    bool wants_help = false;
    for (char **word = rest; *word && strcmp(*word, "--") != 0; word++)
        wants_help |= is_help(*word);
    if (*rest && (is_help(*rest) || strcmp(*rest, "help") == 0)) {
        wants_help = true;
        rest++;
    }

    *status = TN_EXIT_SUCCESS;
    if (*rest && strcmp(*rest, "--version") == 0) {
        puts("Tenon " TENON_VERSION);
        return false;
    }
    bool has_command = *rest && **rest != '-';
    if (wants_help && !has_command) {
        print_overview(&p, stdout);
        return false;
    }

    *status = TN_EXIT_USAGE;
    if (!*rest && !p.own_game) {
        print_overview(&p, stderr);
        return false;
    }
    if (!find_command(&p, has_command || !p.own_game ? *rest++ : "run"))
        return false;
    if (!wants_help)
        return parse_words(&p, rest);
    print_command_help(&p);
    *status = TN_EXIT_SUCCESS;
    return false;
}
