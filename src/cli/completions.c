// `tenon completions`: a shell's completions, made from the table of commands.
#include "cli/commands.h"

#include <string.h>

#define each_command(command) \
    for (const tn_command *const *command = tn_cli_commands; *command; command++)
#define each_flag(flag, command) \
    for (const tn_flag *flag = (command)->flags; flag && flag->name; flag++)

static bool has_choices(const tn_flag *flag)
{
    return flag->value && strchr(flag->value, '|');
}

static void add_choices(tn_text *out, const tn_flag *flag)
{
    for (const char *at = flag->value; *at; at++)
        tn_text_add_char(out, *at == '|' ? ' ' : *at);
}

// For the inside of single quotes. zsh also reads brackets and colons there.
static void add_help(tn_text *out, const char *help, const char *special)
{
    for (; *help; help++) {
        if (*help == '\'')
            tn_text_add(out, "'\\''");
        else
            tn_text_printf(out, "%s%c", strchr(special, *help) ? "\\" : "", *help);
    }
}

static void write_bash(tn_text *out)
{
    tn_text_add(out,
                "_tenon() {\n"
                "    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
                "    case $COMP_CWORD,${COMP_WORDS[1]},${COMP_WORDS[COMP_CWORD - 1]},$word in\n"
                "    1,*) words='--help --version");
    each_command (command)
        tn_text_printf(out, " %s", (*command)->name);
    tn_text_add(out, "' ;;\n");
    each_command (command) {
        each_flag (flag, *command) {
            if (!has_choices(flag))
                continue;
            tn_text_printf(out, "    *,%s,%s,*) words='", (*command)->name, flag->name);
            add_choices(out, flag);
            tn_text_add(out, "' ;;\n");
        }
        tn_text_printf(out, "    *,%s,*,-*) words='--help", (*command)->name);
        each_flag (flag, *command)
            tn_text_printf(out, " %s", flag->name);
        tn_text_add(out, "' ;;\n");
    }
    tn_text_add(out, "    esac\n"
                     "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                     "}\n"
                     "complete -o default -F _tenon tenon\n");
}

static void write_zsh(tn_text *out)
{
    tn_text_add(out, "#compdef tenon\n"
                     "if ((CURRENT == 2)); then\n"
                     "    local -a subcommands=(\n");
    each_command (command) {
        tn_text_printf(out, "        '%s:", (*command)->name);
        add_help(out, (*command)->help, "");
        tn_text_add(out, "'\n");
    }
    tn_text_add(out,
                "    )\n    _describe command subcommands\n    return\nfi\ncase $words[2] in\n");
    each_command (command) {
        tn_text_printf(out, "%s) _arguments '*:file:_files' '--help[print the help]'",
                       (*command)->name);
        each_flag (flag, *command) {
            tn_text_printf(out, " \\\n    '*%s[", flag->name);
            add_help(out, flag->help, "[]:");
            tn_text_add(out, !flag->value        ? "]"
                             : has_choices(flag) ? "]:value:("
                                                 : "]:value:_files");
            if (has_choices(flag))
                add_choices(out, flag);
            tn_text_add(out, has_choices(flag) ? ")'" : "'");
        }
        tn_text_add(out, " ;;\n");
    }
    tn_text_add(out, "esac\n");
}

static void write_fish(tn_text *out)
{
    each_command (command) {
        tn_text_printf(out, "complete -c tenon -f -n __fish_use_subcommand -a %s -d '",
                       (*command)->name);
        add_help(out, (*command)->help, "\\");
        tn_text_add(out, "'\n");
        each_flag (flag, *command) {
            bool is_long = flag->name[1] == '-';
            tn_text_printf(out,
                           "complete -c tenon -n '__fish_seen_subcommand_from %s' -%c %s%s -d '",
                           (*command)->name, is_long ? 'l' : 's', flag->name + 1 + is_long,
                           flag->value ? " -r" : "");
            add_help(out, flag->help, "\\");
            tn_text_add(out, has_choices(flag) ? "' -f -a '" : "");
            if (has_choices(flag))
                add_choices(out, flag);
            tn_text_add(out, "'\n");
        }
    }
}

static void complete(tn_cli *cli)
{
    static void (*const writers[])(tn_text *) = {write_bash, write_bash, write_zsh, write_fish};
    writers[cli->arguments.shell](&cli->output);
}

static const tn_flag flags[] = {
    TN_FLAG(LEVEL, shell, "--shell", "bash|zsh|fish", "whose to print (default bash)"),
    {0},
};

const tn_command tn_completions_command = {
    .name = "completions",
    .help = "Prints a shell's completions for this program.",
    .game = TN_GAME_NONE,
    .flags = flags,
    .run = complete,
};
