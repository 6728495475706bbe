// `tenon diff`.
#include "cli/commands.h"

#include "base/file.h"
#include "cli/differences.h"
#include "state/save.h"

#include <errno.h>
#include <string.h>

static const tn_json *read_state(const char *path, tn_arena *arena, tn_diagnostics *diagnostics)
{
    tn_text text = {0}, json = {0};
    const tn_json *dump = NULL;
    if (!tn_read_file(path, TN_MAX_FILE_SIZE, &text))
        tn_error(diagnostics, (tn_location){.file = path}, "unreadable-file", "cannot read it: %s",
                 strerror(errno));
    else if (!tn_is_save(text.bytes, text.length))
        dump = tn_read_dump(&text, path, arena, diagnostics);
    else if (tn_dump_save(text.bytes, text.length, path, &json, diagnostics))
        dump = tn_read_dump(&json, path, arena, diagnostics);
    tn_text_free(&json);
    tn_text_free(&text);
    return dump;
}

static void diff(tn_cli *cli)
{
    const char *const *paths = cli->arguments.operands;
    tn_arena arena = {0};
    const tn_json *dumps[2] = {read_state(paths[0], &arena, cli->diagnostics)};
    dumps[1] = read_state(paths[1], &arena, cli->diagnostics);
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
