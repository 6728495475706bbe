#include "cli/commands.h"

#include "base/name.h"
#include "cli/reference.h"
#include "cli/schema.h"
#include "scene/project.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

bool tn_cli_load(tn_cli *cli)
{
    tn_progress_start(&cli->progress, "reading the game", 0);
    bool loaded = tn_engine_load(cli->engine);
    if (cli->arguments.play)
        loaded &= tn_engine_follow(cli->engine, cli->arguments.play);
    tn_progress_stop(&cli->progress);
    return loaded;
}

static void check(tn_cli *cli)
{
    if (tn_cli_load(cli) && !cli->arguments.json)
        tn_text_printf(&cli->output, "%s: no errors\n", cli->arguments.engine.path);
}

static void explain(tn_cli *cli)
{
    if (tn_cli_load(cli))
        tn_scene_explain(cli->engine->scene, cli->arguments.subject, &cli->output);
}

// The schema and the reference are what someone with a broken game turns to, and nothing in a
// game's files changes them, so these two read none.
static void schema(tn_cli *cli)
{
    tn_write_schema(cli->engine->registry, &cli->output);
}

static void components(tn_cli *cli)
{
    tn_registry *registry = cli->engine->registry;
    const char *name = cli->arguments.subject;
    if (!name) {
        tn_write_reference(registry, &cli->output);
    } else if (tn_registry_find(registry, name)) {
        tn_write_reference_section(registry, tn_registry_find(registry, name), &cli->output);
    } else {
        tn_suggestion suggestion = {.wrong = name};
        for (int id = 0; id < tn_registry_count(registry); id++)
            tn_suggest(&suggestion, tn_registry_at(registry, id)->type->name);
        tn_error(cli->diagnostics, TN_NOWHERE, "unknown-class", "there is no component '%s'%s",
                 name, suggestion.text);
    }
}

static void (*const commands[TN_COMMAND_COUNT])(tn_cli *cli) = {
    [TN_COMMAND_RUN] = tn_cli_run,        [TN_COMMAND_CHECK] = check,
    [TN_COMMAND_EXPLAIN] = explain,       [TN_COMMAND_SCHEMA] = schema,
    [TN_COMMAND_COMPONENTS] = components,
};

static tn_exit_status judge(const tn_cli *cli)
{
    if (cli->engine && cli->engine->machine_failed)
        return TN_EXIT_MACHINE;
    for (int i = 0; i < tn_diagnostics_count(cli->diagnostics); i++) {
        const char *code = tn_diagnostics_at(cli->diagnostics, i)->code;
        if (code && strcmp(code, "out-of-memory") == 0)
            return TN_EXIT_MACHINE;
    }
    return tn_diagnostics_errors(cli->diagnostics) ? TN_EXIT_GAME : TN_EXIT_SUCCESS;
}

static bool print_results(tn_cli *cli)
{
    if (cli->arguments.json) {
        tn_diagnostics_json(cli->diagnostics, &cli->output);
    } else {
        tn_printer_flush(&cli->printer);
        if (cli->arguments.command == TN_COMMAND_CHECK)
            tn_printer_summarize(&cli->printer);
    }
    if (!cli->output.failed && fputs(tn_text_get(&cli->output), stdout) >= 0 && fflush(stdout) == 0)
        return true;
    fprintf(stderr, "error: cannot write the output: %s\n",
            strerror(cli->output.failed ? ENOMEM : errno));
    return false;
}

static tn_exit_status execute(tn_cli *cli)
{
    tn_engine_def def = cli->arguments.engine;
    def.pictures = cli->arguments.screenshot != NULL;
    def.record_audio = cli->arguments.audio_out != NULL;
    cli->engine = tn_engine_create(&def, cli->diagnostics);
    cli->printer = (tn_printer){.list = cli->diagnostics,
                                .stream = stderr,
                                .color = tn_wants_color(stderr),
                                .folder = cli->engine ? cli->engine->folder : NULL,
                                .script = cli->arguments.play};
    if (cli->engine)
        commands[cli->arguments.command](cli);
    tn_exit_status status = judge(cli);
    if (!print_results(cli))
        status = TN_EXIT_MACHINE;

    // Detaching can fail too.
    tn_engine_destroy(cli->engine);
    cli->engine = NULL;
    cli->printer.folder = NULL;
    if (!cli->arguments.json)
        tn_printer_flush(&cli->printer);
    return status == TN_EXIT_SUCCESS ? judge(cli) : status;
}

int tn_main(int argc, char **argv, const tn_app *app)
{
    tn_cli cli = {0};
    tn_exit_status status;
    if (tn_parse_arguments(argc, argv, app, &cli.arguments, &status)) {
        cli.diagnostics = tn_diagnostics_create(NULL);
        status = cli.diagnostics ? execute(&cli) : TN_EXIT_MACHINE;
    }
    tn_text_free(&cli.output);
    tn_printer_free(&cli.printer);
    tn_diagnostics_destroy(cli.diagnostics);
    tn_array_free(NULL, &cli.arguments.sets);
    // A shell must see that the program was interrupted, or a loop around it would go on.
    if (cli.signal)
        raise(cli.signal);
    return (int)status;
}
