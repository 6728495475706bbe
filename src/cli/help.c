#include "cli/help.h"

bool tn_takes_game(const tn_usage *usage, const tn_command *command)
{
    return !usage->own_game && command->game != TN_GAME_NONE;
}

static int print_synopsis(const tn_usage *usage, const tn_command *command, FILE *stream)
{
    int width = fprintf(stream, "%s", command->name);
    if (tn_takes_game(usage, command))
        width += fprintf(stream, command->game == TN_GAME_REQUIRED ? " GAME" : " [GAME]");
    for (size_t i = 0; i < TN_COUNT_OF(command->operands) && command->operands[i]; i++)
        width += fprintf(stream, " %s", command->operands[i]);
    if (command->assignments)
        width += fprintf(stream, " ADDRESS=VALUE...");
    for (const tn_flag *flag = command->flags; flag && flag->name; flag++)
        if (flag->required)
            width += fprintf(stream, " %s %s", flag->name, flag->value);
    return width;
}

void tn_print_overview(const tn_usage *usage, FILE *stream)
{
    fprintf(stream, "usage: %s %s [ARGUMENT...]\n\n", usage->program,
            usage->own_game ? "[COMMAND]" : "COMMAND");
    for (const tn_command *const *command = tn_cli_commands; *command; command++) {
        fputs("  ", stream);
        int width = print_synopsis(usage, *command, stream);
        fprintf(stream, "%*s%s\n", (usage->own_game ? 23 : 28) - width, "", (*command)->help);
    }
    fprintf(
        stream,
        "\n%s\nEvery command takes --help, and --version prints the engine's version.\n"
        "Exit status: 0 success, 1 errors in the game, 2 wrong usage, 3 a failure of the machine.\n",
        usage->own_game ? "With no command it plays."
                        : "GAME is a folder with a game.xml, or an XML file.");
}

void tn_print_command_help(const tn_usage *usage, const tn_command *command)
{
    printf("usage: %s ", usage->program);
    print_synopsis(usage, command, stdout);
    printf(" [FLAG...]\n\n%s\n", command->help);
    if (tn_takes_game(usage, command))
        puts("GAME is a folder with a game.xml, or an XML file.");
    if (command->notes)
        puts(command->notes);
    putchar('\n');
    for (const tn_flag *flag = command->flags; flag && flag->name; flag++) {
        int width = printf("  %s %s", flag->name, flag->value ? flag->value : "");
        printf("%*s%s\n", 23 - width, "", flag->help);
    }
    printf("  %-21s%s\n", "--help", "print this");
}
