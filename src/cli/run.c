// `tenon run`.
#include "cli/commands.h"

#include "cli/stats.h"
#include "engine/live.h"
#include "game/game.h"

#include <tenon/debug_draw.h>

#include <string.h>

static bool apply_sets(tn_cli *cli)
{
    bool applied = true;
    tn_text address = {0};
    tn_each (set, &cli->arguments.sets) {
        const char *equals = strchr(*set, '=');
        tn_text_clear(&address);
        tn_text_add_bytes(&address, *set, (size_t)(equals - *set));
        if (!tn_engine_set(cli->engine, tn_text_get(&address), equals + 1)) {
            tn_note(cli->diagnostics, TN_NOWHERE, "in --set %s", *set);
            applied = false;
        }
    }
    tn_text_free(&address);
    return applied;
}

static bool add_profiling(tn_cli *cli)
{
    const tn_arguments *arguments = &cli->arguments;
    bool from_start = arguments->stats || arguments->trace;
    return (!from_start || tn_engine_profile(cli->engine, arguments->trace)) &&
           tn_engine_add_overlay(cli->engine, arguments->overlay);
}

static bool choose_input(tn_cli *cli)
{
    if (!cli->arguments.random_input)
        return true;
    cli->random_input = (tn_random_input_def){cli->arguments.seed.value, TN_MAX_PLAYERS};
    cli->engine->game->ignores_exit = true;
    cli->engine->def.forget_saves = !cli->engine->def.saves;
    return tn_game_set_input(cli->engine->game, tn_random_input(&cli->random_input));
}

static bool add_debug_draw(tn_cli *cli)
{
    static const uint32_t layers[] = {0, TN_DEBUG_ALL, TN_DEBUG_COLLIDERS, TN_DEBUG_TRIGGERS,
                                      TN_DEBUG_SOUNDS};
    return tn_engine_add_debug_draw(cli->engine, layers[cli->arguments.debug_draw]);
}

static bool start(tn_cli *cli)
{
    if (cli->arguments.ticks.given)
        cli->engine->tick_limit = cli->arguments.ticks.value;
    if (!tn_cli_load(cli) || !apply_sets(cli) || !choose_input(cli) || !add_profiling(cli) ||
        !add_debug_draw(cli) || !tn_engine_add_rewind(cli->engine, cli->arguments.rewind))
        return false;
    tn_progress_start(&cli->progress, "starting the game", 0);
    bool started = tn_engine_start(cli->engine);
    tn_progress_stop(&cli->progress);
    return started;
}

static void show_ticks(tn_cli *cli)
{
    const tn_engine *engine = cli->engine;
    uint64_t total = cli->arguments.ticks.given ? engine->tick_limit
                     : engine->script           ? engine->script->ticks
                                                : tn_replay_ticks(cli->replay);
    if (!engine->shown)
        tn_progress_start(&cli->progress, "tick", total);
}

// The files have changed, so the printer must not quote the text that it has kept.
static void print_reload(tn_cli *cli, uint64_t *clearings)
{
    const tn_live *live = cli->engine->live;
    tn_printer *printer = &cli->printer;
    tn_progress_stop(&cli->progress);
    tn_printer_free(printer);
    if (*clearings != live->clearings)
        printer->printed = printer->errors = printer->warnings = 0;
    *clearings = live->clearings;
    tn_printer report = {live->report, printer->stream, printer->color, .folder = printer->folder};
    tn_printer_flush(&report);
    tn_printer_free(&report);
    fprintf(printer->stream, "%s\n", live->summary);
    show_ticks(cli);
}

// The first interrupt ends the run in good order, with its files written. A second kills it.
static void play(tn_cli *cli)
{
    tn_signal_guard guard;
    tn_catch_signals(&guard);

    const tn_clock *clock = tn_game_clock(cli->engine->game);
    tn_printer_flush(&cli->printer);
    show_ticks(cli);
    uint64_t news = 0, clearings = 0;
    while (!tn_caught_signal() && tn_engine_advance(cli->engine)) {
        atomic_store_explicit(&cli->progress.done, cli->engine->ticks.count, memory_order_relaxed);
        if (news != cli->engine->live->news) {
            news = cli->engine->live->news;
            print_reload(cli, &clearings);
        }
        if (tn_printer_has_news(&cli->printer)) {
            tn_progress_stop(&cli->progress);
            tn_printer_flush(&cli->printer);
            show_ticks(cli);
        }
    }
    tn_progress_stop(&cli->progress);

    cli->signal = tn_release_signals(&guard);
    if (cli->engine->script)
        tn_play_report_unfinished(cli->engine->script, clock->ticks,
                                  !tn_game_has_ended(cli->engine->game));
}

static bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

void tn_cli_run(tn_cli *cli)
{
    const tn_arguments *arguments = &cli->arguments;
    int64_t began = tn_now();
    if (!start(cli))
        return;
    int64_t start_time = tn_now() - began;
    play(cli);

    if (arguments->screenshot)
        tn_engine_write_screenshot(cli->engine, arguments->screenshot);
    if (arguments->audio_out)
        tn_engine_write_audio(cli->engine, arguments->audio_out);
    if (arguments->save)
        tn_engine_write_save(cli->engine, arguments->save);
    if (arguments->dump)
        tn_engine_write_dump(cli->engine, arguments->dump);
    if (arguments->trace)
        tn_engine_write_trace(cli->engine, arguments->trace);
    if (arguments->stats)
        tn_write_stats(cli->engine, start_time, &cli->output);
    // JSON on standard output must stay JSON.
    if (is_standard_output(arguments->dump) || is_standard_output(arguments->trace)) {
        fputs(tn_text_get(&cli->output), stderr);
        tn_text_clear(&cli->output);
    }
}

// clang-format off
static const tn_flag flags[] = {
    TN_FLAG(SWITCH,     engine.headless, "--headless",   NULL,   "open no window, and run as fast as possible"),
    TN_FLAG(COUNT,      ticks,           "--ticks",      "N",    "stop after N ticks", 0, INT64_MAX),
    TN_FLAG(TEXT,       engine.screen,   "--screen",     "NAME", "start on that screen"),
    TN_FLAG(COUNT,      seed,            "--seed",       "N",    "seed the random numbers (default 0)", 0, UINT64_MAX),
    TN_FLAG(COUNT,      threads,         "--threads",    "N",    "use N threads (default: one for each core)", 1, TN_MOST_THREADS),
    TN_FLAG(ASSIGNMENT, sets,            "--set",        "ADDRESS=VALUE", "change a value before the start; may be repeated"),
    TN_FLAG(TEXT,       play,            "--play",       "FILE", "follow a play script; without --ticks, stop at its end"),
    TN_FLAG(SWITCH,     random_input,    "--random-input", NULL, "play by chance, from the seed", .excludes = "--play"),
    TN_FLAG(OUTPUT,     engine.record,   "--record",     "FILE", "write a replay as the game goes"),
    TN_FLAG(TEXT,       replay,          "--replay",     "FILE", "play a replay, and check that it goes the same way", .excludes = "--play --random-input --seed --screen --load --saves"),
    TN_FLAG(TEXT,       engine.load,     "--load",       "FILE", "start from a save; --ticks counts from there", .excludes = "--screen"),
    TN_FLAG(OUTPUT,     save,            "--save",       "FILE", "write a save after the last tick"),
    TN_FLAG(TEXT,       engine.saves,    "--saves",      "DIR",  "keep the save slots there, not in the user's data folder"),
    TN_FLAG(SWITCH,     rewind,          "--rewind",     NULL,   "keep a history to go back in: F6 pauses, F7 and F8 step"),
    TN_FLAG(SIZE,       engine,          "--size",       "WxH",  "set the size of the window or the picture"),
    TN_FLAG(LEVEL,      engine.quality,  "--quality",    "low|medium|high", "set how much work goes into the 3D picture"),
    TN_FLAG(OUTPUT,     screenshot,      "--screenshot", "PNG",  "write a picture after the last tick"),
    TN_FLAG(OUTPUT,     audio_out,       "--audio-out",  "WAV",  "write the sound to a file instead of playing it"),
    TN_FLAG(OUTPUT,     dump,            "--dump",       "FILE", "write the last state as JSON; - is standard output"),
    TN_FLAG(SWITCH,     stats,           "--stats",      NULL,   "print counts and timings at the end"),
    TN_FLAG(SWITCH,     overlay,         "--overlay",    NULL,   "show timings over the game, as F2 does"),
    TN_FLAG(LEVEL,      debug_draw,      "--debug-draw", "all|colliders|triggers|sounds", "outline those, as F3 does"),
    TN_FLAG(OUTPUT,     trace,           "--trace",      "FILE", "write a profile that Perfetto opens"),
    TN_FLAG(SWITCH,     engine.watch,    "--watch",      NULL,   "reload the game's files when they are saved", .excludes = "--record --replay"),
    {0},
};
// clang-format on

const tn_command tn_run_command = {
    .name = "run",
    .help = "Plays the game.",
    .flags = flags,
    .run = tn_cli_run,
};
