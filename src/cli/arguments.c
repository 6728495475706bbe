#include "cli/arguments.h"

#include "base/name.h"
#include "cli/help.h"

#include <tenon/media.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct parser {
    tn_usage usage;
    const tn_command *command;
    tn_arguments *out;
    const char *operands[3];
    int operand_count;
    uint64_t given; // A bit for each of the command's flags.
} parser;

static bool complain(const parser *p, const char *format, ...) TN_PRINTF(2, 3);
static bool complain(const parser *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", p->usage.program);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nSee '%s %s%s--help'.\n", p->usage.program,
            p->command ? p->command->name : "", p->command ? " " : "");
    return false;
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

static bool parse_count(const parser *p, const tn_flag *flag, const char *text, tn_count *count)
{
    const char *at = text;
    count->given = read_count(&at, flag->least, flag->most, &count->value) && !*at;
    return count->given ||
           complain(p, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    flag->name, flag->least, flag->most, text);
}

static bool parse_level(const parser *p, const tn_flag *flag, const char *text, int *level)
{
    const char *word = flag->value;
    for (*level = 1;; ++*level) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncmp(text, word, length) == 0)
            return true;
        if (!word[length])
            return complain(p, "%s takes one of %s, not '%s'", flag->name, flag->value, text);
        word += length + 1;
    }
}

static bool add_text(const parser *p, const char *text, tn_words *all)
{
    return tn_array_push(NULL, all, text) || complain(p, "out of memory");
}

static bool parse_assignment(const parser *p, const tn_flag *flag, const char *text, tn_words *all)
{
    if (*text == '=' || !strchr(text, '='))
        return complain(p, "%s takes ADDRESS=VALUE, such as player.Health.max=50, not '%s'",
                        flag->name, text);
    return add_text(p, text, all);
}

static bool parse_size(const parser *p, const char *text, tn_engine_def *def)
{
    const char *at = text;
    uint64_t width, height;
    if (!read_count(&at, 1, TN_MAX_IMAGE_SIDE, &width) || (*at != 'x' && *at != 'X') ||
        (at++, !read_count(&at, 1, TN_MAX_IMAGE_SIDE, &height)) || *at)
        return complain(p, "--size takes a size such as 1280x720, each side from 1 to %d, not '%s'",
                        TN_MAX_IMAGE_SIDE, text);
    def->width = (int)width;
    def->height = (int)height;
    return true;
}

static bool apply_flag(const parser *p, const tn_flag *flag, const char *value)
{
    void *member = (char *)p->out + flag->offset;
    switch (flag->kind) {
    case TN_FLAG_SWITCH: *(bool *)member = true; break;
    case TN_FLAG_TEXT:
    case TN_FLAG_OUTPUT: *(const char **)member = value; break;
    case TN_FLAG_COUNT: return parse_count(p, flag, value, member);
    case TN_FLAG_LEVEL: return parse_level(p, flag, value, member);
    case TN_FLAG_TEXTS: return add_text(p, value, member);
    case TN_FLAG_SIZE: return parse_size(p, value, member);
    case TN_FLAG_ASSIGNMENT: return parse_assignment(p, flag, value, member);
    }
    return true;
}

// Takes "--flag", "--flag VALUE" or "--flag=VALUE" from the front of `*rest`.
static bool parse_flag(parser *p, char ***rest)
{
    const char *word = *(*rest)++;
    char name[64];
    size_t length = strcspn(word, "=");
    snprintf(name, sizeof name, "%.*s", (int)TN_MIN(length, sizeof name - 1), word);

    tn_suggestion suggestion = {.wrong = name};
    for (const tn_flag *flag = p->command->flags; flag && flag->name; flag++) {
        tn_suggest(&suggestion, flag->name);
        if (strcmp(flag->name, name) != 0)
            continue;
        p->given |= UINT64_C(1) << (flag - p->command->flags);
        if (!flag->value)
            return word[length] ? complain(p, "%s takes no value", name) : apply_flag(p, flag, "");
        const char *value = word[length] ? word + length + 1 : "";
        if (!word[length] && **rest && strncmp(**rest, "--", 2) != 0)
            value = *(*rest)++;
        return *value ? apply_flag(p, flag, value)
                      : complain(p, "%s needs a value: %s %s", name, name, flag->value);
    }
    return complain(p, "%s has no flag '%s'%s", p->command->name, name, suggestion.text);
}

static bool looks_like_a_game(const char *word)
{
    return strpbrk(word, "/.") || access(word, F_OK) == 0;
}

static bool assign_operands(const parser *p)
{
    const tn_command *command = p->command;
    int next = 0, count = p->operand_count;
    bool game_left_out = command->game == TN_GAME_OPTIONAL && command->operands[0] && count == 1 &&
                         !looks_like_a_game(p->operands[0]);
    if (!tn_takes_game(&p->usage, command))
        p->out->engine.path = command->game == TN_GAME_NONE ? NULL : p->usage.own_game;
    else if (count && !game_left_out)
        p->out->engine.path = p->operands[next++];
    else if (command->game == TN_GAME_REQUIRED && access("game.xml", F_OK) == 0)
        p->out->engine.path = ".";
    else if (command->game == TN_GAME_REQUIRED)
        return complain(p, "%s needs a GAME: a folder with a game.xml, or an XML file",
                        command->name);

    for (size_t i = 0; i < TN_COUNT_OF(command->operands) && command->operands[i]; i++) {
        const char *name = command->operands[i];
        if (next < count)
            p->out->operands[i] = p->operands[next++];
        else if (*name != '[')
            return complain(p, "%s needs %s %s", command->name, strchr("AEIOU", *name) ? "an" : "a",
                            name);
    }
    if (command->assignments && !p->out->sets.count)
        return complain(p, "%s needs an ADDRESS=VALUE, such as player.Health.max=50",
                        command->name);
    return next == count || complain(p, "unexpected argument '%s'", p->operands[next]);
}

static bool check_exclusions(const parser *p)
{
    const tn_flag *flags = p->command->flags;
    for (uint64_t ones = p->given; ones; ones &= ones - 1) {
        const tn_flag *one = &flags[__builtin_ctzll(ones)];
        for (uint64_t others = p->given; one->excludes && others; others &= others - 1) {
            const char *other = flags[__builtin_ctzll(others)].name;
            if (tn_word_place(one->excludes, other, strlen(other)) >= 0)
                return complain(p, "%s cannot be used with %s", one->name, other);
        }
    }
    return true;
}

static bool has_required_flags(const parser *p)
{
    for (const tn_flag *flag = p->command->flags; flag && flag->name; flag++)
        if (flag->required && !*(const char **)((char *)p->out + flag->offset))
            return complain(p, "%s needs %s %s", p->command->name, flag->name, flag->value);
    return true;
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
        } else if (p->command->assignments &&
                   p->operand_count == tn_takes_game(&p->usage, p->command)) {
            if (!parse_assignment(p, &(tn_flag){.name = p->command->name}, *rest++, &p->out->sets))
                return false;
        } else if (p->operand_count < (int)TN_COUNT_OF(p->operands)) {
            p->operands[p->operand_count++] = *rest++;
        } else {
            return complain(p, "unexpected argument '%s'", *rest);
        }
    }
    return assign_operands(p) && check_exclusions(p) && has_required_flags(p);
}

static void find_command(parser *p, const char *name)
{
    tn_suggestion suggestion = {.wrong = name};
    for (const tn_command *const *command = tn_cli_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            p->command = p->out->command = *command;
            return;
        }
        tn_suggest(&suggestion, (*command)->name);
    }
    if (!*suggestion.text && !p->usage.own_game && access(name, F_OK) == 0)
        complain(p, "'%s' is not a command; to play it, use '%s run %s'", name, p->usage.program,
                 name);
    else
        complain(p, "there is no command '%s'%s", name, suggestion.text);
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool tn_parse_arguments(int argc, char **argv, const tn_app *app, tn_arguments *arguments,
                        tn_exit_status *status)
{
    *arguments = (tn_arguments){.engine.app = app};
    parser p = {{app && app->name ? app->name : "tenon", app ? app->game : NULL}, .out = arguments};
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
        tn_print_overview(&p.usage, stdout);
        return false;
    }

    *status = TN_EXIT_USAGE;
    if (!*rest && !p.usage.own_game) {
        tn_print_overview(&p.usage, stderr);
        return false;
    }
    find_command(&p, has_command || !p.usage.own_game ? *rest++ : "run");
    if (!p.command)
        return false;
    if (!wants_help)
        return parse_words(&p, rest);
    tn_print_command_help(&p.usage, p.command);
    *status = TN_EXIT_SUCCESS;
    return false;
}

void tn_free_arguments(tn_arguments *arguments)
{
    tn_array_free(NULL, &arguments->sets);
    tn_array_free(NULL, &arguments->includes);
}
