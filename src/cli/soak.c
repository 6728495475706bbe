// `tenon soak`: plays by chance for a long time, and watches the memory.
#include "cli/trial.h"

#include "audio/audio.h"
#include "cli/disturbances.h"
#include "cli/ledger.h"

#include <inttypes.h>

enum { USUAL_TICKS = 100000, USUAL_SLACK_KIB = 256 };
enum { RESTLESS_TICKS = 600, SHORTEST_CALM = 512, CALM_DOUBLINGS = 7 };

typedef struct soaker {
    const tn_arguments *given;
    tn_engine *engine;
    tn_ledger ledger;
    tn_input_source chance;
    uint64_t dice, draw_dice;
    uint64_t spell_end;
    bool is_calm;
} soaker;

// Plain chance gives up a round within seconds, by way of the pause menu. So it has calm spells, of
// up to nine minutes, in which a round can run to its end.
static bool is_calm(soaker *self, uint64_t tick)
{
    if (tick >= self->spell_end) {
        self->is_calm = !self->is_calm;
        uint64_t calm = (uint64_t)SHORTEST_CALM << tn_throw_dice(&self->dice, CALM_DOUBLINGS);
        calm = TN_MIN(calm, self->ledger.planned_ticks / 4);
        self->spell_end = tick + (self->is_calm ? calm : RESTLESS_TICKS);
    }
    // A menu over a frozen game may have no other way out.
    return self->is_calm && !tn_screen_get_flags(tn_top_screen(self->engine->game)).blocks_update;
}

static void withhold(tn_input *input, const char *action)
{
    int index = tn_actions_find(input->actions, action);
    for (tn_player_input *player = input->players; player < input->players + TN_MAX_PLAYERS;
         player++) {
        player->held &= ~(UINT64_C(1) << index);
        player->pressed &= ~(UINT64_C(1) << index);
        player->values[index] = 0;
    }
}

static void sample(void *context, tn_input *input)
{
    soaker *self = context;
    const tn_play *script = self->engine->script;
    bool is_scripted = script && script->next < script->steps.count;
    tn_input_source source = is_scripted ? tn_device_input(self->engine->game) : self->chance;
    source.sample(source.context, input);
    if (!is_scripted && is_calm(self, self->ledger.ticks)) {
        withhold(input, "pause");
        withhold(input, "ui_back");
    }
}

static void take_over_input(tn_engine *engine, void *context)
{
    soaker *self = context;
    self->chance = tn_game_input(engine->game);
    tn_game_set_input(engine->game, (tn_input_source){sample, self});
}

static void after_tick(tn_engine *engine, void *context)
{
    soaker *self = context;
    tn_count every = self->given->draw;
    if (every.given && self->ledger.ticks % every.value == 0)
        tn_draw_between_ticks(engine, &self->draw_dice);
    if (engine->own.audio)
        tn_audio_drop_recording(engine->own.audio);
    if (!tn_ledger_enter(&self->ledger, engine->game))
        tn_engine_out_of_memory(engine);
    if (tn_diagnostics_errors(engine->diagnostics))
        tn_game_exit(engine->game);
}

static bool prepare(tn_cli *cli, void *context)
{
    ((soaker *)context)->engine = cli->engine;
    return tn_engine_add_feature(
        cli->engine,
        &(tn_feature){.context = context, .starting = take_over_input, .after_tick = after_tick});
}

static tn_arguments arguments_of_run(const tn_cli *cli, tn_ledger *ledger)
{
    const tn_arguments *given = &cli->arguments;
    tn_arguments run = tn_trial_arguments(cli);
    run.ticks = (tn_count){ledger->planned_ticks, true};
    run.play = given->play;
    run.random_input = true;
    run.engine.record = given->engine.record;
    run.engine.allocator = &ledger->allocator;
    run.engine.pictures = run.engine.record_audio = given->draw.given;
    return run;
}

static void conclude(tn_cli *cli, const tn_ledger *ledger)
{
    tn_count slack = cli->arguments.slack;
    // A driver compiles a shader whenever it first needs it.
    double share = cli->arguments.draw.given ? 0.25 : 0.125;
    tn_ledger_audit(ledger, (int64_t)(slack.given ? slack.value : USUAL_SLACK_KIB) << 10, share,
                    cli->diagnostics);
    if (ledger->blocks)
        tn_error(cli->diagnostics, TN_NOWHERE, "memory-leaked",
                 "%" PRId64 " bytes in %" PRId64 " block%s were never freed", ledger->bytes,
                 ledger->blocks, ledger->blocks == 1 ? "" : "s");
    if (!tn_diagnostics_errors(cli->diagnostics))
        tn_text_printf(&cli->output, "\nmemory stayed level for %" PRIu64 " ticks\n",
                       ledger->ticks);
}

static void soak(tn_cli *cli)
{
    const tn_arguments *given = &cli->arguments;
    soaker self = {given, .dice = given->seed.value, .draw_dice = given->seed.value};
    tn_ledger_open(&self.ledger, given->ticks.given ? given->ticks.value : USUAL_TICKS);
    tn_cli run = {arguments_of_run(cli, &self.ledger), .prepare = prepare, .context = &self};
    cli->status = tn_cli_execute(&run);
    cli->signal = run.signal;

    if (self.ledger.ticks)
        tn_ledger_write(&self.ledger, &cli->output);
    if (cli->status == TN_EXIT_SUCCESS && !cli->signal)
        conclude(cli, &self.ledger);
    else if (self.ledger.ticks)
        tn_text_printf(&cli->output, "\nstopped after tick %" PRIu64 "\n", self.ledger.ticks);
    tn_ledger_close(&self.ledger);
}

// clang-format off
static const tn_flag flags[] = {
    TN_FLAG(COUNT,      ticks,          "--ticks",   "N",    "play N ticks (default 100000)", 100, INT64_MAX),
    TN_FLAG(COUNT,      seed,           "--seed",    "N",    "seed the game and the input (default 0)", 0, UINT64_MAX),
    TN_FLAG(TEXT,       play,           "--play",    "FILE", "follow a play script first"),
    TN_FLAG(COUNT,      draw,           "--draw",    "N",    "draw after every Nth tick, and mix the sound", 1, INT64_MAX),
    TN_FLAG(COUNT,      slack,          "--slack",   "KIB",  "let memory grow by that much (default 256)", 0, INT32_MAX),
    TN_FLAG(OUTPUT,     engine.record,  "--record",  "FILE", "write a replay as the game goes"),
    TN_FLAG(TEXT,       engine.screen,  "--screen",  "NAME", "start on that screen"),
    TN_FLAG(ASSIGNMENT, sets,           "--set",     "ADDRESS=VALUE", "change a value before the start; may be repeated"),
    TN_FLAG(COUNT,      threads,        "--threads", "N",    "use N threads (default: one for each core)", 1, TN_MOST_THREADS),
    TN_FLAG(SIZE,       engine,         "--size",    "WxH",  "set the size of the view"),
    {0},
};
// clang-format on

const tn_command tn_soak_command = {
    .name = "soak",
    .help = "Plays by chance for a long time, and checks that memory stays level.",
    .flags = flags,
    .makes_own_engines = true,
    .run = soak,
};
