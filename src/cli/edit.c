// `tenon edit`: hands over to the editor, which is a program of its own so that games lack it.
#include "cli/commands.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define SUFFIX "-editor"

// The editor of "bin/tenon" is "bin/tenon-editor", and a game written in C has its own likewise.
static void edit(tn_cli *cli)
{
    const tn_engine_def *def = &cli->arguments.engine;
    char program[PATH_MAX + sizeof SUFFIX], size[48], *words[7] = {program}, **next = words + 1;
    memcpy(program + (tn_find_own_program(program) ? strlen(program) : 0), SUFFIX, sizeof SUFFIX);
    tn_text screen = {0}, path = {0};
    if (def->width) {
        snprintf(size, sizeof size, "--size=%dx%d", def->width, def->height);
        *next++ = size;
    }
    if (def->screen) {
        tn_text_printf(&screen, "--screen=%s", def->screen);
        *next++ = screen.bytes;
    }
    if (!def->app || !def->app->game) {
        tn_text_printf(&path, "%s%s", *def->path == '-' ? "./" : "", def->path);
        *next = path.bytes;
    }
    execv(program, words);
    tn_error(cli->diagnostics, TN_NOWHERE, "no-editor", "cannot start the editor '%s': %s", program,
             strerror(errno));
    if (def->app)
        tn_note(cli->diagnostics, TN_NOWHERE,
                "a game written in C builds that program around tn_editor_main");
    cli->status = TN_EXIT_MACHINE;
    tn_text_free(&screen);
    tn_text_free(&path);
}

// clang-format off
static const tn_flag flags[] = {
    TN_FLAG(TEXT, engine.screen, "--screen", "NAME", "show that screen (default: the one with the most objects)"),
    TN_FLAG(SIZE, engine,        "--size",   "WxH",  "set the size of the window"),
    {0},
};
// clang-format on

const tn_command tn_edit_command = {
    .name = "edit",
    .help = "Opens the game in the editor.",
    .flags = flags,
    .makes_own_engines = true,
    .run = edit,
};
