#include "cli/commands.h"

#include "base/path.h"
#include "cli/heap.h"
#include "pack/pack.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// clang-format off
const tn_command *const tn_cli_commands[] = {
    &tn_run_command,
    &tn_check_command,
    &tn_test_command,
    &tn_verify_command,
    &tn_soak_command,
    &tn_diff_command,
    &tn_explain_command,
    &tn_set_command,
    &tn_schema_command,
    &tn_components_command,
    &tn_view_command,
    &tn_edit_command,
    &tn_new_command,
    &tn_pack_command,
    &tn_completions_command,
    NULL,
};
// clang-format on

bool tn_cli_load(tn_cli *cli)
{
    tn_progress_start(&cli->progress, "reading the game", 0);
    bool loaded = tn_engine_load(cli->engine);
    if (cli->arguments.play)
        loaded &= tn_engine_follow(cli->engine, cli->arguments.play);
    tn_progress_stop(&cli->progress);
    return loaded;
}

// A long run should not end by finding that it has nowhere to write.
static bool check_writable(tn_cli *cli, const char *path)
{
    if (!path || strcmp(path, "-") == 0)
        return true;
    tn_text folder = {0};
    const char *slash = strrchr(path, '/');
    tn_text_printf(&folder, "%.*s.", slash ? (int)(slash - path) + 1 : 0, path);
    struct stat status;
    int fault = 0;
    if (stat(path, &status) == 0)
        fault = S_ISDIR(status.st_mode) ? EISDIR : 0;
    else if (access(tn_text_get(&folder), W_OK) != 0)
        fault = errno;
    tn_text_free(&folder);
    if (!fault)
        return true;
    tn_error(cli->diagnostics, TN_NOWHERE, "cannot-write", "cannot write '%s': %s", path,
             strerror(fault));
    return false;
}

static bool check_outputs(tn_cli *cli)
{
    for (const tn_flag *flag = cli->arguments.command->flags; flag && flag->name; flag++) {
        const void *member = (const char *)&cli->arguments + flag->offset;
        if (flag->kind == TN_FLAG_OUTPUT && !check_writable(cli, *(const char *const *)member))
            return false;
    }
    return true;
}

static bool has_reported(const tn_cli *cli, const char *wanted)
{
    for (int i = 0; i < tn_diagnostics_count(cli->diagnostics); i++) {
        const char *code = tn_diagnostics_at(cli->diagnostics, i)->code;
        if (code && strcmp(code, wanted) == 0)
            return true;
    }
    return false;
}

static tn_exit_status judge(const tn_cli *cli)
{
    if (cli->status == TN_EXIT_MACHINE || (cli->engine && cli->engine->machine_failed))
        return TN_EXIT_MACHINE;
    if (has_reported(cli, "out-of-memory") || has_reported(cli, "cannot-write"))
        return TN_EXIT_MACHINE;
    return tn_diagnostics_errors(cli->diagnostics) ? TN_EXIT_GAME : cli->status;
}

static bool print_results(tn_cli *cli)
{
    if (cli->arguments.format == TN_FORMAT_JSON)
        tn_diagnostics_json(cli->diagnostics, &cli->output);
    else
        tn_printer_flush(&cli->printer);
    if (!cli->output.failed && fputs(tn_text_get(&cli->output), stdout) >= 0 && fflush(stdout) == 0)
        return true;
    fprintf(stderr, "error: cannot write the output: %s\n",
            strerror(cli->output.failed ? ENOMEM : errno));
    return false;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat one, two;
    return path && other && stat(path, &one) == 0 && stat(other, &two) == 0 &&
           one.st_dev == two.st_dev && one.st_ino == two.st_ino;
}

static tn_engine *create_engine(tn_cli *cli)
{
    const tn_arguments *arguments = &cli->arguments;
    if (is_same_file(arguments->replay, arguments->engine.record)) {
        tn_error(cli->diagnostics, TN_NOWHERE, "bad-argument",
                 "cannot record over '%s', which is being replayed", arguments->replay);
        return NULL;
    }
    if (arguments->replay &&
        !(cli->replay = tn_replay_read(arguments->replay, NULL, cli->diagnostics)))
        return NULL;
    tn_engine_def def = arguments->engine;
    def.seed = arguments->seed.value;
    def.threads = (int)arguments->threads.value;
    def.pictures |= arguments->screenshot != NULL;
    def.record_audio |= arguments->audio_out != NULL;
    def.replay = cli->replay;
    return tn_engine_create(&def, cli->diagnostics);
}

// `tenon` itself knows nothing of the components that a game has written in C.
static void point_to_own_program(const tn_cli *cli)
{
    char build[PATH_MAX];
    if (cli->arguments.engine.app || cli->arguments.format == TN_FORMAT_JSON || !cli->engine ||
        !cli->engine->folder || !tn_join_path(build, cli->engine->folder, "CMakeLists.txt") ||
        access(build, F_OK) != 0)
        return;
    if (has_reported(cli, "unknown-class"))
        fputs("note: if that class is written in C, use the game's own program in place of "
              "tenon: see its CMakeLists.txt\n",
              stderr);
}

static tn_exit_status execute(tn_cli *cli)
{
    bool needs_engine = !cli->arguments.command->makes_own_engines;
    cli->engine = needs_engine ? create_engine(cli) : NULL;
    cli->printer = (tn_printer){.list = cli->diagnostics,
                                .stream = stderr,
                                .color = tn_wants_color(stderr),
                                .folder = cli->engine ? cli->engine->folder : NULL,
                                .script = cli->arguments.play};
    if ((!needs_engine || (cli->engine && tn_trim_heap_after_screens(cli->engine))) &&
        check_outputs(cli) && (!cli->prepare || cli->prepare(cli, cli->context)))
        cli->arguments.command->run(cli);
    tn_exit_status status = judge(cli);
    if (!print_results(cli))
        status = TN_EXIT_MACHINE;
    point_to_own_program(cli);

    // Detaching can fail too.
    tn_engine_destroy(cli->engine);
    tn_replay_destroy(cli->replay);
    cli->engine = NULL;
    cli->printer.folder = NULL;
    if (cli->arguments.format != TN_FORMAT_JSON)
        tn_printer_flush(&cli->printer);
    return status == TN_EXIT_SUCCESS ? judge(cli) : status;
}

tn_exit_status tn_cli_execute(tn_cli *cli)
{
    cli->diagnostics = tn_diagnostics_create(NULL);
    tn_exit_status status = cli->diagnostics ? execute(cli) : TN_EXIT_MACHINE;
    tn_text_free(&cli->output);
    tn_printer_free(&cli->printer);
    tn_diagnostics_destroy(cli->diagnostics);
    return status;
}

int tn_main(int argc, char **argv, const tn_app *app)
{
    tn_app packed = app ? *app : (tn_app){0};
    char game[PATH_MAX], run[] = "run", help[] = "--help", *help_for_run[] = {run, help, run, NULL};
    if (tn_find_packed_game(game)) {
        // A player has no use for the other commands.
        if (argc == 2 && strcmp(argv[1], help) == 0) {
            argv = help_for_run;
            argc = 3;
        }
        packed.name = "play";
        packed.game = game;
        app = &packed;
    }
    tn_cli cli = {0};
    tn_exit_status status;
    if (tn_parse_arguments(argc, argv, app, &cli.arguments, &status)) {
        if (!cli.arguments.engine.headless)
            tn_keep_freed_memory();
        status = tn_cli_execute(&cli);
    }
    tn_free_arguments(&cli.arguments);
    // A shell must see that the program was interrupted, or a loop around it would go on.
    if (cli.signal)
        raise(cli.signal);
    return (int)status;
}
