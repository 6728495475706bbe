// `tenon diff`.
#include "cli/commands.h"

#include "cli/differences.h"

static void diff(tn_cli *cli)
{
    const char *const *paths = cli->arguments.operands;
    tn_arena arena = {0};
    const tn_json *dumps[2] = {tn_read_state(paths[0], &arena, cli->diagnostics)};
    dumps[1] = tn_read_state(paths[1], &arena, cli->diagnostics);
    if (dumps[0] && dumps[1] && tn_write_differences(dumps, paths, UINT64_MAX, &cli->output))
        cli->status = TN_EXIT_GAME;
    tn_arena_free(&arena);
}

const tn_command tn_diff_command = {
    .name = "diff",
    .help = "Names the objects and fields in which two dumps or saves differ.",
    .notes = "It prints nothing if they are the same, and exits with 1 if they are not.",
    .game = TN_GAME_NONE,
    .operands = {"FILE", "OTHER"},
    .makes_own_engines = true,
    .run = diff,
};
