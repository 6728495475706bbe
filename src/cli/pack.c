// `tenon pack`.
#include "cli/commands.h"

#include "pack/pack.h"

#include <string.h>

enum { MOST_LISTED = 10 };

static void print_left_out(tn_text *out, const char *lines)
{
    int count = 0;
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        if (!count)
            tn_text_add(out, "Nothing names these, so they are left out. --include adds them:\n");
        if (++count <= MOST_LISTED)
            tn_text_printf(out, "  %.*s\n", (int)(end - lines), lines);
    }
    if (count > MOST_LISTED)
        tn_text_printf(out, "  and %d more\n", count - MOST_LISTED);
}

static void pack(tn_cli *cli)
{
    if (!tn_cli_load(cli) || !tn_engine_rehearse(cli->engine))
        return;
    const tn_arguments *arguments = &cli->arguments;
    const tn_pack_def def = {.destination = arguments->output,
                             .content = tn_engine_service(cli->engine, tn_content),
                             .entry = cli->engine->source.file,
                             .includes = arguments->includes.items,
                             .include_count = (int)arguments->includes.count,
                             .has_own_code = arguments->engine.app != NULL,
                             .diagnostics = cli->diagnostics};
    tn_packing packing;
    tn_progress_start(&cli->progress, "packing", 0);
    bool packed = tn_pack(&def, &packing);
    tn_progress_stop(&cli->progress);
    if (packed) {
        print_left_out(&cli->output, tn_text_get(&packing.left_out));
        tn_text_printf(&cli->output,
                       "Wrote %s: %.1f MB, with %d of the game's files and %d libraries.\n",
                       def.destination, (double)packing.parcel.bytes / 1e6, packing.game_files,
                       packing.libraries);
    } else if (packing.parcel.machine_failed) {
        tn_blame_machine(cli->engine);
    }
    tn_text_free(&packing.left_out);
}

static const tn_flag flags[] = {
    TN_FLAG(TEXT, output, "-o", "DIR", "the folder to write: new, empty, or an earlier pack",
            .required = true),
    TN_FLAG(TEXTS, includes, "--include", "PATTERN",
            "also pack these files, such as 'music/*.ogg'"),
    {0},
};

const tn_command tn_pack_command = {
    .name = "pack",
    .help = "Writes a folder that plays the game on a machine without Tenon.",
    .notes = "DIR/play starts the game, and takes the flags of run.",
    .flags = flags,
    .run = pack,
};
