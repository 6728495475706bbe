// The start, the tick and the draw.
#include "game/game.h"

#include "base/former.h"
#include "world/profiling.h"

#include <tenon/input_sources.h>

static bool is_outside_callbacks(const tn_game *game)
{
    return !game->busy ||
           tn_game_fail(game, "reentered",
                        "a game cannot start, tick or draw from inside one of its callbacks");
}

static bool enter(tn_game *game)
{
    if (!is_outside_callbacks(game))
        return false;
    game->busy = true;
    return true;
}

static bool safe_point(tn_game *game)
{
    bool ok = tn_screens_apply(game);
    tn_roster_sweep(&game->roster);
    tn_screens_settle(game);
    return ok;
}

bool tn_game_start(tn_game *game)
{
    if (!game)
        return false;
    if (game->started)
        return !game->ended;
    if (!enter(game))
        return false;
    game->started = true;
    tn_screen *background = game->screens.background;
    bool ok = (tn_services_get(game->services, tn_input_source) ||
               tn_game_set_input(game, tn_device_input(game))) &&
              tn_systems_start(&background->systems) && tn_world_apply(background->world) &&
              safe_point(game);
    game->ended |= !ok;
    game->busy = false;
    return ok;
}

static void sample_input(tn_game *game)
{
    const tn_input_source *source = tn_services_get(game->services, tn_input_source);
    game->actions.load = tn_screens_load_status(game);
    game->input = (tn_input){.actions = &game->actions,
                             .view_size = game->actions.view_size,
                             .tick = game->clock.ticks,
                             .load = game->actions.load};
    if (source && source->sample)
        source->sample(source->context, &game->input);
    game->input.actions = &game->actions;
}

static void enter_screen_zone(tn_screen *screen)
{
    tn_world_set_profiler(screen->world, screen->game->profiler);
    tn_enter_zone(screen->game->profiler, "screen", tn_screen_name(screen));
}

static void tick_screen(tn_screen *screen, float dt)
{
    tn_game *game = screen->game;
    tn_step step = {
        .dt = dt,
        .input = tn_screen_input(screen),
        .edit_mode = game->options.edit_mode,
    };
    enter_screen_zone(screen);
    if (!step.edit_mode && tn_systems_prepare(&screen->systems, TN_UPDATE_PASS)) {
        // Systems come before the world's own safe point, and must see what the last tick asked
        // for.
        tn_world_apply(screen->world);
        tn_tick tick = {.world = screen->world,
                        .dt = dt,
                        .number = tn_world_ticks(screen->world),
                        .input = step.input};
        tn_systems_update(&screen->systems, &tick);
    }
    tn_world_tick(screen->world, step);
    tn_leave_zone(game->profiler);
}

void tn_game_run_tick(tn_game *game, float dt)
{
    game->busy = game->ticking = true;
    game->blocked_input.view_size = game->input.view_size;
    tn_enter_zone(game->profiler, "engine", "screen changes");
    safe_point(game);
    tn_leave_zone(game->profiler);
    tn_each (screen, &game->screens.stack)
        if ((*screen)->updates)
            tick_screen(*screen, dt);
    game->busy = game->ticking = false;
}

bool tn_game_tick(tn_game *game)
{
    if (!tn_game_start(game) || game->ended)
        return false;
    if (game->history && !game->busy) {
        tn_enter_zone(game->profiler, "engine", "history");
        tn_history_open_tick(game);
        tn_leave_zone(game->profiler);
    }
    if (!enter(game))
        return false;
    sample_input(game);
    int64_t before = game->clock.game_time;
    float dt = tn_clock_tick(&game->clock);
    game->last_step = game->clock.game_time - before;
    if (game->history)
        tn_history_record(game, dt);
    tn_game_run_tick(game, dt);
    tn_serve_slots(game);
    return !game->ended;
}

void tn_game_follow_pause(tn_game *game)
{
    tn_each (screen, &game->screens.stack)
        if (game->clock.paused)
            tn_world_freeze((*screen)->world, true);
}

bool tn_game_advance(tn_game *game, int64_t elapsed)
{
    if (!tn_game_start(game) || !is_outside_callbacks(game))
        return false;
    tn_clock_advance(&game->clock, elapsed);
    while (tn_clock_due(&game->clock))
        if (!tn_game_tick(game))
            return false;
    tn_game_follow_pause(game);
    return !game->ended;
}

static void draw_screen(tn_screen *screen, tn_frame frame)
{
    const tn_draw_hooks *hooks = &screen->game->hooks;
    frame.render_types &= screen->flags.render_types;
    if (!screen->updates) {
        frame.alpha = 1;
        frame.game_time = 0;
    }
    enter_screen_zone(screen);
    if (hooks->begin_screen)
        hooks->begin_screen(hooks->context, screen, &frame);
    tn_world_draw(screen->world, &frame);
    if (tn_systems_prepare(&screen->systems, TN_DRAW_PASS)) {
        tn_tick tick = {.world = screen->world,
                        .dt = frame.game_time,
                        .number = tn_world_ticks(screen->world),
                        .frame = &frame};
        tn_systems_draw(&screen->systems, &tick);
    }
    if (hooks->end_screen)
        hooks->end_screen(hooks->context, screen, &frame);
    tn_leave_zone(screen->game->profiler);
}

void tn_game_draw(tn_game *game, uint32_t render_types)
{
    if (!game)
        return;
    if (!enter(game))
        return;
    tn_frame frame = tn_clock_draw(&game->clock);
    frame.render_types = render_types;
    // On demand this picture may be the last for long, so it must not stop between two commits.
    if (game->options.draw_on_demand)
        frame.alpha = 1;

    const tn_draw_hooks *hooks = &game->hooks;
    if (!hooks->begin_frame ||
        hooks->begin_frame(hooks->context, &frame, game->options.clear_color)) {
        game->redraw = false;
        tn_each (screen, &game->screens.stack)
            if (tn_screen_draws(*screen))
                draw_screen(*screen, frame);
        if (hooks->end_frame)
            hooks->end_frame(hooks->context, &frame);
    }
    game->busy = false;
}

bool tn_game_needs_redraw(const tn_game *game)
{
    if (!game)
        return false;
    if (!game->options.draw_on_demand || game->redraw)
        return true;
    tn_each (screen, &game->screens.stack)
        if (tn_screen_draws(*screen) && tn_world_needs_redraw((*screen)->world))
            return true;
    return false;
}
TN_FORMER_NAME(tn_game_needs_draw, tn_game_needs_redraw);

void tn_game_request_redraw(tn_game *game)
{
    if (game)
        game->redraw = true;
}
