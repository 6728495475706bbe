// `tenon verify`: records one run, and replays it in each way that must make no difference.
#include "cli/trial.h"

#include "cli/differences.h"
#include "cli/disturbances.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_TICKS = 10000, SAVES = 6, MOST_DIFFERENCES = 12 };
// Of the pictures. The game still sees the view that was recorded.
enum { PICTURE_WIDTH = 96, PICTURE_HEIGHT = 64 };

typedef struct verifier {
    tn_cli *cli;
    tn_evidence evidence;
    const char *replay, *found;
    uint64_t ticks;
} verifier;

// What all its files are called.
static const char stem[] = "verify";

static tn_trial replaying(const verifier *v, const char *label, uint64_t threads)
{
    const tn_engine_def *game = &v->cli->arguments.engine;
    return (tn_trial){.label = label,
                      .arguments = {.command = &tn_run_command,
                                    .engine = {game->path, game->app, .headless = true,
                                               .width = PICTURE_WIDTH, .height = PICTURE_HEIGHT},
                                    .replay = v->replay,
                                    .threads = {threads, true}}};
}

// Runs the recording plainly up to where a trial left it, and compares the two.
static void print_differences(verifier *v)
{
    tn_arena arena = {0};
    const tn_json *dumps[2] = {NULL, tn_read_state(v->found, &arena, NULL)};
    const tn_json *tick = tn_json_member(dumps[1], "tick");
    tn_trial plain = replaying(v, "finding the difference", 1);
    plain.arguments.ticks = (tn_count){tick ? strtoull(tick->text, NULL, 10) : 0, true};
    plain.arguments.dump = tn_evidence_path(&v->evidence, stem, ".expected.json");
    if (tick && tn_run_trial(v->cli, &plain) && plain.status == TN_EXIT_SUCCESS)
        dumps[0] = tn_read_state(plain.arguments.dump, &arena, NULL);
    else if (tick && plain.started)
        fputs("note: a plain second run diverges as well\n", stderr);

    tn_text text = {0};
    const char *const names[] = {"the first run", "this run"};
    uint64_t count = dumps[0] ? tn_write_differences(dumps, names, MOST_DIFFERENCES, &text) : 0;
    if (count > MOST_DIFFERENCES)
        tn_text_printf(&text, "and %" PRIu64 " more\n", count - MOST_DIFFERENCES);
    fputs(tn_text_get(&text), stdout);
    tn_text_free(&text);
    tn_text_free(&plain.report);
    tn_arena_free(&arena);
}

// True if it passed. It frees the report.
static bool conclude(verifier *v, tn_trial *trial, bool ran)
{
    bool passed = ran && trial->status == TN_EXIT_SUCCESS;
    if (ran) {
        printf("%s  %s (%.1f s)\n", passed ? "ok  " : "FAIL", trial->label, trial->seconds);
        fflush(stdout);
        // A replay that passes has only the recording's warnings to say again.
        if (!passed || trial->arguments.engine.record)
            fputs(tn_text_get(&trial->report), stderr);
        v->cli->status = TN_MAX(v->cli->status, trial->status);
    }
    if (ran && !passed && access(v->found, F_OK) == 0)
        print_differences(v);
    else if (ran && !passed)
        tn_evidence_photograph(&v->evidence, trial, v->replay, stem);
    tn_text_free(&trial->report);
    return passed;
}

static bool record(verifier *v)
{
    const tn_arguments *given = &v->cli->arguments;
    tn_trial trial = {tn_trial_arguments(v->cli), .label = given->replay
                                                               ? "the replay, on 1 thread"
                                                               : "random input, on 1 thread"};
    trial.arguments.threads = (tn_count){1, true};
    trial.arguments.engine.record = v->replay;
    trial.arguments.replay = given->replay;
    trial.arguments.random_input = !given->replay;
    trial.arguments.ticks =
        given->ticks.given || given->replay ? given->ticks : (tn_count){USUAL_TICKS, true};
    bool ran = tn_run_trial(v->cli, &trial);
    v->ticks = trial.ticks;
    return conclude(v, &trial, ran);
}

static bool disturb(verifier *v, const char *label, uint64_t threads, tn_disturbance how)
{
    how.dice = v->cli->arguments.seed.value;
    how.dump = v->found;
    tn_trial trial = replaying(v, label, threads);
    trial.prepare = tn_add_disturbance;
    trial.context = &how;
    return conclude(v, &trial, tn_run_trial(v->cli, &trial));
}

// Each leg is a new process, so only what is in the save carries over.
static bool relay(verifier *v)
{
    const char *save = tn_evidence_path(&v->evidence, stem, ".failed.save");
    tn_disturbance how = {.dump = v->found};
    uint64_t dice = v->cli->arguments.seed.value;
    double seconds = 0;
    for (uint64_t leg = 0;; leg++) {
        uint64_t share = v->ticks / SAVES;
        uint64_t end = leg == SAVES ? v->ticks : leg * share + tn_throw_dice(&dice, share + 1);
        tn_trial trial = replaying(v, "saved and loaded at random ticks", 1);
        trial.prepare = tn_add_disturbance;
        trial.context = &how;
        trial.arguments.ticks = (tn_count){end - how.saved_ticks, true};
        trial.arguments.save = save;
        bool ran = tn_run_trial(v->cli, &trial);
        trial.seconds = seconds += trial.seconds;
        if (!ran || trial.status != TN_EXIT_SUCCESS || leg == SAVES)
            return conclude(v, &trial, ran);
        tn_text_free(&trial.report);
        how.save = save;
        how.saved_ticks = end;
    }
}

static void verify(tn_cli *cli)
{
    verifier v = {.cli = cli};
    if (tn_evidence_open(&v.evidence, cli)) {
        v.replay = tn_evidence_path(&v.evidence, stem, ".failed.replay");
        v.found = tn_evidence_path(&v.evidence, stem, ".found.json");
        bool same = record(&v) && disturb(&v, "on 4 threads", 4, (tn_disturbance){0}) &&
                    disturb(&v, "with drawing and sound", 1, (tn_disturbance){.draws = true}) &&
                    disturb(&v, "rewound at random ticks", 1, (tn_disturbance){.rewinds = true}) &&
                    relay(&v);
        if (!cli->signal)
            tn_evidence_settle(&v.evidence, stem, !same, &cli->output);
        if (same)
            tn_text_printf(&cli->output, "%" PRIu64 " ticks went the same way each time\n",
                           v.ticks);
    }
    tn_evidence_close(&v.evidence);
}

// clang-format off
static const tn_flag flags[] = {
    TN_FLAG(COUNT,      ticks,         "--ticks",  "N",    "play N ticks (default 10000)", 1, INT64_MAX),
    TN_FLAG(COUNT,      seed,          "--seed",   "N",    "seed the game, the input and the ticks picked (default 0)", 0, UINT64_MAX),
    TN_FLAG(TEXT,       engine.screen, "--screen", "NAME", "start on that screen"),
    TN_FLAG(ASSIGNMENT, sets,          "--set",    "ADDRESS=VALUE", "change a value before the start; may be repeated"),
    TN_FLAG(TEXT,       replay,        "--replay", "FILE", "take the input from a replay, not from chance", .excludes = "--screen"),
    TN_FLAG(TEXT,       out,           "--out",    "DIR",  "where a failure leaves its files (default test-results)"),
    {0},
};
// clang-format on

const tn_command tn_verify_command = {
    .name = "verify",
    .help = "Checks that threads, drawing, rewinds and saves change nothing.",
    .flags = flags,
    .makes_own_engines = true,
    .run = verify,
};
