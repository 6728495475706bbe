#include <tenon/editor.h>

#include "cli/arguments.h"
#include "cli/printer.h"
#include "editor/editor.h"

#include <string.h>

// Between looks at the files.
#define LONGEST_SLEEP (TN_SECOND / 4)

static tn_exit_status status_of(const tn_diagnostics *diagnostics)
{
    for (int i = 0; i < tn_diagnostics_count(diagnostics); i++) {
        const char *code = tn_diagnostics_at(diagnostics, i)->code;
        if (code && (strcmp(code, "missing-file") == 0 || strcmp(code, "setup-failed") == 0))
            return TN_EXIT_GAME;
    }
    return TN_EXIT_MACHINE;
}

static tn_exit_status edit(const tn_engine_def *def)
{
    tn_diagnostics *diagnostics = tn_diagnostics_create(NULL);
    tn_editor *editor = diagnostics ? tn_editor_open(def, diagnostics) : NULL;
    tn_exit_status status = TN_EXIT_SUCCESS;
    if (editor) {
        while (tn_editor_turn(editor, LONGEST_SLEEP)) {
        }
        tn_editor_close(editor);
    } else if (diagnostics) {
        tn_printer printer = {diagnostics, stderr, .color = tn_wants_color(stderr)};
        tn_printer_flush(&printer);
        tn_printer_free(&printer);
        status = status_of(diagnostics);
    }
    tn_diagnostics_destroy(diagnostics);
    return diagnostics ? status : TN_EXIT_MACHINE;
}

int tn_editor_main(int argc, char **argv, const tn_app *app)
{
    char command[] = "edit";
    tn_array(char *) words = {0};
    bool listed = tn_array_push(NULL, &words, command);
    if (argc < 2 || strcmp(argv[1], "--version") != 0)
        listed &= tn_array_push(NULL, &words, command);
    for (int i = 1; i < argc; i++)
        listed &= tn_array_push(NULL, &words, argv[i]);
    tn_arguments arguments = {0};
    tn_exit_status status = TN_EXIT_MACHINE;
    if (listed && tn_array_push(NULL, &words, NULL) &&
        tn_parse_arguments((int)words.count - 1, words.items, app, &arguments, &status))
        status = edit(&arguments.engine);
    tn_free_arguments(&arguments);
    tn_array_free(NULL, &words);
    return (int)status;
}
