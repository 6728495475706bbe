// `tenon check`.
#include "cli/commands.h"

static void check(tn_cli *cli)
{
    bool sound = tn_cli_load(cli) && tn_engine_rehearse(cli->engine);
    if (cli->arguments.format == TN_FORMAT_JSON)
        return;
    tn_printer_flush(&cli->printer);
    tn_printer_summarize(&cli->printer);
    if (sound)
        tn_text_printf(&cli->output, "%s: no errors\n", cli->arguments.engine.path);
}

static const tn_flag flags[] = {
    TN_FLAG(LEVEL, format, "--format", "text|json", "json goes to standard output (default text)"),
    TN_FLAG(TEXT, play, "--play", "FILE", "check a play script too"),
    {0},
};

const tn_command tn_check_command = {
    .name = "check",
    .help = "Reports every error that can be known without running.",
    .flags = flags,
    .run = check,
};
