// `tenon test`.
#include "cli/trial.h"

#include "base/file.h"
#include "base/name.h"
#include "base/report.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct test {
    const char *path;
    const char *stem;  // Its file's name, without ".xml".
    const char *title; // The script's name, or else the stem.
} test;

typedef struct suite {
    tn_cli *cli;
    tn_evidence evidence;
    const char *folder;
    tn_array(test) tests;
    tn_trial broken; // The first trial in which the game's files did not load, if it has a report.
    int failures, errors, finished;
    double seconds;
    tn_text cases; // As JUnit XML.
} suite;

// NULL, with an error, when out of memory.
static const char *keep_text(suite *s, const char *format, ...) TN_PRINTF(2, 3);
static const char *keep_text(suite *s, const char *format, ...)
{
    tn_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    tn_text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = text.failed ? NULL : tn_arena_text(&s->evidence.texts, tn_text_get(&text));
    tn_text_free(&text);
    if (!kept)
        tn_report_no_memory(s->cli->diagnostics);
    return kept;
}

// A script's faults are left for its trial to report.
static void add_test(suite *s, const char *file, const char *stem)
{
    test added = {keep_text(s, "%s/%s", s->folder, file), stem, stem};
    if (!added.path)
        return;
    tn_play *script = tn_play_read(&(tn_xml_def){.name = file, .path = added.path});
    if (script && script->name && *script->name)
        added.title = keep_text(s, "%s", script->name);
    tn_play_destroy(script);
    if (added.title && !tn_array_push(NULL, &s->tests, added))
        tn_report_no_memory(s->cli->diagnostics);
}

static int is_script(const struct dirent *entry)
{
    return *entry->d_name != '.' && tn_path_has_extension(entry->d_name, "xml");
}

static bool find_tests(suite *s)
{
    const char *game = s->cli->arguments.engine.path, *wanted = s->cli->arguments.operands[0];
    struct stat status;
    if (stat(game, &status) != 0)
        return tn_error(s->cli->diagnostics, (tn_location){.file = game}, "missing-file",
                        "cannot open the game: %s", strerror(errno));
    int length =
        (int)(S_ISDIR(status.st_mode) ? strlen(game) : (size_t)(tn_path_leaf(game) - game));
    s->folder =
        keep_text(s, "%.*s%stests", length, game, length && game[length - 1] != '/' ? "/" : "");
    if (!s->folder)
        return false;

    struct dirent **entries = NULL;
    int count = scandir(s->folder, &entries, is_script, alphasort);
    tn_suggestion suggestion = {.wrong = wanted ? wanted : ""};
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        const char *stem = keep_text(s, "%.*s", (int)(strlen(file) - strlen(".xml")), file);
        if (stem && (!wanted || !strcmp(wanted, stem) || !strcmp(tn_path_leaf(wanted), file)))
            add_test(s, file, stem);
        else if (stem)
            tn_suggest(&suggestion, stem);
        free(entries[i]);
    }
    free((void *)entries);
    if (count <= 0)
        tn_error(s->cli->diagnostics, TN_NOWHERE, "no-tests", "there are no play scripts in '%s'",
                 s->folder);
    else if (!s->tests.count)
        tn_error(s->cli->diagnostics, TN_NOWHERE, "no-tests", "there is no test '%s' in '%s'%s",
                 suggestion.wrong, s->folder, suggestion.text);
    return !tn_diagnostics_errors(s->cli->diagnostics);
}

static void add_attribute(tn_text *xml, const char *name, const char *value)
{
    tn_text_printf(xml, " %s=\"", name);
    tn_text_add_xml(xml, value);
    tn_text_add_char(xml, '"');
}

static void add_first_error(tn_text *xml, const char *report)
{
    const char *line = strstr(report, "error: ");
    while (line && line > report && line[-1] != '\n')
        line--;
    tn_text message = {0};
    tn_text_printf(&message, "%.*s", line ? (int)strcspn(line, "\n") : 0, line ? line : "");
    add_attribute(xml, "message", message.length ? message.bytes : "the game failed");
    tn_text_free(&message);
}

// To JUnit, a failure is a test that ran and did not hold, and an error is one that could not run.
static void add_case(suite *s, const test *t, const tn_trial *trial, const char *files)
{
    tn_text *xml = &s->cases;
    tn_text_add(xml, "    <testcase");
    add_attribute(xml, "name", t->title);
    add_attribute(xml, "classname", t->stem);
    add_attribute(xml, "file", t->path);
    tn_text_printf(xml, " time=\"%.3f\"", trial->seconds);
    s->finished++;
    s->seconds += trial->seconds;
    if (trial->status == TN_EXIT_SUCCESS) {
        tn_text_add(xml, "/>\n");
        return;
    }
    bool ran = trial->started && !trial->crashed && trial->status == TN_EXIT_GAME;
    *(ran ? &s->failures : &s->errors) += 1;
    tn_text_printf(xml, ">\n      <%s", ran ? "failure" : "error");
    add_first_error(xml, tn_text_get(&trial->report));
    tn_text_add_char(xml, '>');
    tn_text_add_xml(xml, tn_text_get(&trial->report));
    tn_text_add_xml(xml, files);
    tn_text_printf(xml, "</%s>\n    </testcase>\n", ran ? "failure" : "error");
}

static void print_result(const test *t, const tn_trial *trial, const char *report,
                         const char *files)
{
    tn_text line = {0};
    tn_text_printf(&line, "%s  ", trial->status == TN_EXIT_SUCCESS ? "ok  " : "FAIL");
    tn_add_printable(&line, t->stem);
    if (t->title != t->stem) {
        tn_text_add(&line, ": ");
        tn_add_printable(&line, t->title);
    }
    tn_text_printf(&line, " (%" PRIu64 " ticks, %.1f s)\n", trial->ticks, trial->seconds);
    fputs(tn_text_get(&line), stdout);
    fflush(stdout);
    fputs(report, stderr);
    fputs(files, stdout);
    tn_text_free(&line);
}

static bool set_picture_rules(tn_cli *cli, void *rules)
{
    cli->engine->pictures = *(const tn_picture_rules *)rules;
    return true;
}

static bool run_test(suite *s, const test *t)
{
    // Errors in the game's files would be the same for every test.
    if (s->broken.report.length) {
        print_result(t, &s->broken, "", "");
        add_case(s, t, &s->broken, "");
        return true;
    }
    tn_picture_rules rules = {s->cli->arguments.update,
                              tn_evidence_path(&s->evidence, t->stem, "")};
    tn_trial trial = {tn_trial_arguments(s->cli), t->stem, set_picture_rules, .context = &rules};
    trial.arguments.play = t->path;
    const char *replay = trial.arguments.engine.record =
        tn_evidence_path(&s->evidence, t->stem, ".failed.replay");
    bool goes_on = tn_run_trial(s->cli, &trial);
    bool failed = trial.status != TN_EXIT_SUCCESS;
    if (goes_on && failed)
        goes_on = tn_evidence_photograph(&s->evidence, &trial, replay, t->stem);
    if (goes_on) {
        tn_text files = {0};
        tn_evidence_settle(&s->evidence, t->stem, failed, &files);
        print_result(t, &trial, tn_text_get(&trial.report), tn_text_get(&files));
        add_case(s, t, &trial, tn_text_get(&files));
        tn_text_free(&files);
        s->cli->status = TN_MAX(s->cli->status, trial.status);
    }
    if (failed && !trial.loaded)
        s->broken = (tn_trial){.status = trial.status, .report = trial.report};
    else
        tn_text_free(&trial.report);
    return goes_on;
}

static void write_junit(const suite *s, const char *path)
{
    tn_text xml = {.failed = s->cases.failed};
    tn_text_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (int depth = 0; depth < 2; depth++) {
        tn_text_add(&xml, depth ? "  <testsuite" : "<testsuites");
        add_attribute(&xml, "name", s->cli->arguments.engine.path);
        tn_text_printf(&xml, " tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n",
                       s->finished, s->failures, s->errors, s->seconds);
    }
    tn_text_printf(&xml, "%s  </testsuite>\n</testsuites>\n", tn_text_get(&s->cases));
    if (xml.failed || !tn_write_file(path, xml.bytes, xml.length))
        tn_error(s->cli->diagnostics, TN_NOWHERE, "cannot-write", "cannot write '%s': %s", path,
                 strerror(xml.failed ? ENOMEM : errno));
    tn_text_free(&xml);
}

static void run_tests(tn_cli *cli)
{
    suite s = {.cli = cli};
    if (tn_evidence_open(&s.evidence, cli) && find_tests(&s)) {
        for (uint32_t i = 0; i < s.tests.count && run_test(&s, &s.tests.items[i]); i++)
            continue;
        int failed = s.failures + s.errors, left = (int)s.tests.count - s.finished;
        tn_text_printf(&cli->output, "%d passed, %d failed", s.finished - failed, failed);
        if (left)
            tn_text_printf(&cli->output, ", %d not run", left);
        tn_text_add_char(&cli->output, '\n');
        if (cli->arguments.junit && !left)
            write_junit(&s, cli->arguments.junit);
    }
    tn_text_free(&s.cases);
    tn_text_free(&s.broken.report);
    tn_array_free(NULL, &s.tests);
    tn_evidence_close(&s.evidence);
}

// clang-format off
static const tn_flag flags[] = {
    TN_FLAG(OUTPUT,     junit,   "--junit",   "FILE",    "write the results as JUnit XML"),
    TN_FLAG(TEXT,       out,     "--out",     "DIR",     "where failures leave their files (default test-results)"),
    TN_FLAG(SWITCH,     update,  "--update",  NULL,      "rewrite the expected pictures that are missing or differ"),
    TN_FLAG(COUNT,      timeout, "--timeout", "SECONDS", "fail a test that takes longer", 1, INT32_MAX),
    TN_FLAG(COUNT,      seed,    "--seed",    "N",       "seed the random numbers (default 0)", 0, UINT64_MAX),
    TN_FLAG(COUNT,      threads, "--threads", "N",       "use N threads (default: one for each core)", 1, TN_MOST_THREADS),
    TN_FLAG(SIZE,       engine,  "--size",    "WxH",     "set the size of the view"),
    TN_FLAG(ASSIGNMENT, sets,    "--set",     "ADDRESS=VALUE", "change a value before the start; may be repeated"),
    {0},
};
// clang-format on

const tn_command tn_test_command = {
    .name = "test",
    .help = "Runs the play scripts in the game's folder 'tests'.",
    .notes = "TEST names one of them. A failure leaves a replay and a screenshot.",
    .operands = {"[TEST]"},
    .flags = flags,
    .makes_own_engines = true,
    .run = run_tests,
};
