#include "cli/disturbances.h"

#include "engine/replay/format.h"

#include <tenon/history.h>
#include <tenon/save.h>

// Ticks from one to the next, on average. On a software driver even a small frame takes as long as
// hundreds of ticks.
enum { DRAW_EVERY = 50, REWIND_EVERY = 200, LONGEST_REWIND = 120 };

uint64_t tn_throw_dice(uint64_t *dice, uint64_t sides)
{
    *dice = *dice * 6364136223846793005u + 1442695040888963407u;
    return (*dice >> 24) % sides;
}

static void stop_at_fault(tn_engine *engine, void *context)
{
    tn_disturbance *self = context;
    if (!self->dump || !tn_diagnostics_errors(engine->diagnostics))
        return;
    tn_engine_write_dump(engine, self->dump);
    tn_game_exit(engine->game);
    self->dump = NULL;
}

static void begin(tn_engine *engine, void *context)
{
    tn_disturbance *self = context;
    tn_history_def history = tn_default_history_def();
    if (self->rewinds)
        tn_game_keep_history(engine->game, &history);
    if (self->save && tn_game_load(engine->game, self->save))
        tn_playback_skip(engine, self->saved_ticks);
    stop_at_fault(engine, self);
}

void tn_draw_between_ticks(tn_engine *engine, uint64_t *dice)
{
    tn_clock *clock = tn_game_clock(engine->game), untouched = *clock;
    tn_clock_advance(clock, (int64_t)tn_throw_dice(dice, (uint64_t)(TN_SECOND / clock->rate)));
    tn_game_draw(engine->game, TN_RENDER_ALL);
    *clock = untouched;
}

static void disturb(tn_engine *engine, void *context)
{
    tn_disturbance *self = context;
    tn_game *game = engine->game;
    stop_at_fault(engine, self);
    if (tn_game_has_ended(game) || !engine->replayed_input.sample)
        return;
    bool is_first = engine->ticks.count == 1;
    if (self->draws && (is_first || !tn_throw_dice(&self->dice, DRAW_EVERY)))
        tn_draw_between_ticks(engine, &self->dice);
    if (self->rewinds && (is_first || !tn_throw_dice(&self->dice, REWIND_EVERY))) {
        uint64_t now = tn_game_clock(game)->ticks,
                 back = 1 + tn_throw_dice(&self->dice, LONGEST_REWIND);
        tn_game_seek(game, now - TN_MIN(back, now - tn_history_first(game)));
    }
}

bool tn_add_disturbance(tn_cli *cli, void *disturbance)
{
    const tn_disturbance *self = disturbance;
    tn_engine_def *def = &cli->engine->def;
    def->pictures = def->record_audio = self->draws;
    def->quality = TN_QUALITY_LOW;
    return tn_engine_add_feature(cli->engine, &(tn_feature){.context = disturbance,
                                                            .started = begin,
                                                            .each_turn = stop_at_fault,
                                                            .after_tick = disturb});
}
