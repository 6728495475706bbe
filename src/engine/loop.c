// The two loops. Both run their ticks through `step`, so a play script does the same in each.
#include "engine/engine.h"

#include "base/alloc.h"
#include "engine/live.h"
#include "game/game.h"

#include <SDL3/SDL_timer.h>
#include <SDL3/SDL_video.h>

// Where nothing waits for the display's refresh, this keeps the loop from spinning.
#define SHORTEST_FRAME (TN_SECOND / 250)

static void record(tn_timing *timing, int64_t start)
{
    int64_t spent = tn_now() - start;
    timing->count++;
    timing->total += spent;
    timing->slowest = TN_MAX(timing->slowest, spent);
}

// The engine stands in for the game's source during one tick, so the game is free to change its
// source at any time.
typedef struct stand_in {
    tn_engine *engine;
    tn_input_source *service, own;
} stand_in;

static void sample(void *context, tn_input *input)
{
    const stand_in *self = context;
    tn_engine *engine = self->engine;
    *self->service = self->own;
    tn_input_source source = engine->replayed_input.sample ? engine->replayed_input : self->own;
    if (source.sample)
        source.sample(source.context, input);
    tn_each (feature, &engine->features)
        if (feature->sampled)
            feature->sampled(engine, feature->context, input);
}

static void tick_game(tn_engine *engine)
{
    stand_in self = {engine, .service = tn_engine_service(engine, tn_input_source)};
    if (self.service) {
        self.own = *self.service;
        *self.service = (tn_input_source){sample, &self};
    }
    tn_profile_begin(engine->profile, TN_TICKING);
    tn_game_tick(engine->game);
    tn_profile_end(engine->profile);
}

bool tn_engine_tick(tn_engine *engine)
{
    if (!tn_require_started(engine, "tick"))
        return false;
    if (engine->game->busy)
        return tn_game_tick(engine->game); // Which refuses.
    if (tn_game_has_ended(engine->game))
        return true;
    uint64_t errors = tn_diagnostics_errors(engine->diagnostics);
    tn_features_call(engine, before_tick);
    int64_t start = tn_now();
    tick_game(engine);
    record(&engine->ticks, start);
    tn_audio_advance(tn_engine_service(engine, tn_audio),
                     (double)engine->game->last_step / TN_SECOND);
    tn_features_call(engine, after_tick);
    return errors == tn_diagnostics_errors(engine->diagnostics);
}

bool tn_engine_has_end(const tn_engine *engine)
{
    return engine->tick_limit != TN_NO_TICK_LIMIT || engine->script || engine->def.replay;
}

// Runs the script's steps that take no time, and tells whether another tick is to come.
static bool goes_on(tn_engine *engine)
{
    bool script_goes_on = engine->script && tn_play_resume(engine->script, engine);
    if (tn_game_has_ended(engine->game))
        return false;
    if (engine->tick_limit != TN_NO_TICK_LIMIT)
        return engine->ticks.count < engine->tick_limit;
    return script_goes_on || engine->replayed_input.sample || !tn_engine_has_end(engine);
}

static bool step(tn_engine *engine)
{
    if (!goes_on(engine))
        return false;
    // With no window and no watch on the files, nobody is there to mend a fault.
    if (!tn_engine_tick(engine) && !engine->shown && !engine->def.watch &&
        tn_find_halting_error(engine->diagnostics, 0) >= 0)
        tn_game_exit(engine->game);
    if (engine->script)
        tn_play_count_tick(engine->script, engine);
    return true;
}

static bool wants_frame(const tn_engine *engine)
{
    SDL_WindowFlags unseen = SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED;
    return tn_game_needs_redraw(engine->game) &&
           !(SDL_GetWindowFlags(tn_window_native(engine->shown)) & unseen);
}

static bool run_frame(tn_engine *engine)
{
    tn_game *game = engine->game;
    tn_clock *clock = tn_game_clock(game);
    int64_t pause =
        wants_frame(engine) ? SHORTEST_FRAME : TN_MAX(SHORTEST_FRAME, tn_clock_until_due(clock));
    int64_t wait = engine->last_frame + pause - tn_now();
    if (!tn_window_poll(engine->shown, TN_MAX(0, wait)))
        tn_game_exit(game);
    if (tn_window_take_damage(engine->shown))
        tn_game_request_redraw(game);
    tn_deliver_debug_keys(engine);

    int64_t now = tn_now();
    tn_clock_advance(clock, now - engine->last_frame);
    engine->last_frame = now;
    while (tn_clock_due(clock))
        if (!step(engine))
            return false;

    if (wants_frame(engine)) {
        int64_t start = tn_now();
        tn_profile_begin(engine->profile, TN_DRAWING);
        tn_game_draw(game, TN_RENDER_ALL);
        tn_profile_end(engine->profile);
        record(&engine->draws, start);
    }
    return goes_on(engine);
}

// With no window there is no clock to stand still, and no event to wait for.
static bool wait_for_mend(const tn_engine *engine)
{
    SDL_DelayNS(SHORTEST_FRAME);
    return !tn_game_has_ended(engine->game);
}

bool tn_engine_advance(tn_engine *engine)
{
    if (!tn_require_started(engine, "advance"))
        return false;
    tn_features_call(engine, each_turn);
    if (engine->shown)
        return run_frame(engine);
    return engine->live && engine->live->is_halted ? wait_for_mend(engine) : step(engine);
}

const tn_image *tn_engine_picture(tn_engine *engine)
{
    if (!tn_require_started(engine, "take a screenshot"))
        return NULL;
    tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    if (!graphics) {
        tn_error(engine->diagnostics, TN_NOWHERE, "no-graphics",
                 "cannot take a screenshot: the engine was started without `pictures`");
        return NULL;
    }

    // A paused clock draws the last commit itself.
    tn_clock *clock = tn_game_clock(engine->game), running = *clock;
    int64_t start = tn_now();
    tn_clock_set_paused(clock, true);
    tn_profile_begin(engine->profile, TN_DRAWING);
    tn_game_draw(engine->game, TN_RENDER_ALL);
    *clock = running;
    tn_enter_zone(engine->game->profiler, "engine", "read back");
    const tn_image *image = tn_graphics_read(graphics, TN_NO_TEXTURE);
    tn_leave_zone(engine->game->profiler);
    tn_profile_end(engine->profile);
    record(&engine->draws, start);
    return image;
}
