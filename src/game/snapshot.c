// A game's snapshot. A restore first makes the screens that are missing, beside the stack, and
// changes the game only once all of those have worked.
#include "game/snapshot.h"

#include <tenon/history.h>

typedef struct screen_plan {
    tn_screen_record record;
    tn_reader systems, world;
    tn_screen *screen;
    bool fresh;
} screen_plan;

typedef tn_array(screen_plan) plan_list;

tn_game_record tn_game_record_of(const tn_game *game)
{
    const tn_screens *screens = &game->screens;
    bool loading = screens->load.screen;
    tn_game_record record = {.ticks = game->clock.ticks,
                             .seed = game->options.seed,
                             .game_time = game->clock.game_time,
                             .game_rest = game->clock.game_rest_,
                             .rate = game->clock.rate,
                             .scale = game->clock.scale,
                             .clear_color = game->options.clear_color,
                             .ended = game->ended,
                             .loading = loading,
                             .request_count = screens->requests.count + 2 * loading,
                             .screen_count = screens->stack.count};
    for (uint32_t i = 0; i < screens->stack.count; i++)
        if (screens->stack.items[i] == screens->default_screen)
            record.default_screen = i;
    return record;
}

tn_screen_record tn_screen_record_of(const tn_screen *screen)
{
    return (tn_screen_record){screen->def, screen->serial, screen->flags, screen->updates,
                              screen->reads_input};
}

static void put_screen(tn_screen *screen, tn_writer *out)
{
    tn_screen_record head = tn_screen_record_of(screen);
    tn_write_value(out, head);
    tn_put_systems(screen, out);
    size_t start = tn_begin_part(out);
    tn_put_world(screen->world, out);
    tn_end_part(out, start);
}

void tn_put_game(tn_game *game, tn_writer *out)
{
    const tn_screens *screens = &game->screens;
    tn_game_record record = tn_game_record_of(game);
    tn_write_value(out, record);
    if (record.loading) {
        tn_write_value(out, screens->load.asked);
        tn_write_value(out, screens->load.resolved);
    }
    tn_each (request, &screens->requests)
        tn_write_value(out, *request);
    game->busy = true;
    tn_each (screen, &screens->stack)
        put_screen(*screen, out);
    game->busy = false;
}

static void read_plan(tn_reader *in, screen_plan *plan)
{
    tn_read_value(in, plan->record);
    plan->systems = tn_read_part(in);
    plan->world = tn_read_part(in);
}

static bool restore_screen(const screen_plan *plan)
{
    tn_screen *screen = plan->screen;
    screen->flags = plan->record.flags;
    bool whole = tn_gather_systems(screen, plan->systems);
    tn_take_system_states(screen, plan->systems);
    return tn_take_world(screen->world, plan->world) && whole;
}

static bool make_screen(tn_game *game, screen_plan *plan)
{
    const tn_screen_def *def = plan->record.def;
    tn_screen *screen = plan->screen = tn_screen_create(game, def);
    plan->fresh = true;
    if (screen && plan->record.serial)
        screen->serial = plan->record.serial;
    return (screen && (!def->load || def->load(def->context, screen)) &&
            (!def->fill || def->fill(def->context, screen)) && restore_screen(plan)) ||
           tn_error(game->diagnostics, def->at, "screen-failed",
                    "screen '%s' could not be restored", def->name);
}

static bool plan_screens(tn_game *game, tn_reader *in, plan_list *plans)
{
    tn_each (plan, plans) {
        read_plan(in, plan);
        tn_each (screen, &game->screens.stack)
            if ((*screen)->def == plan->record.def &&
                ((*screen)->serial == plan->record.serial || *screen == game->screens.background))
                plan->screen = *screen;
        if (!plan->screen && !make_screen(game, plan))
            return false;
    }
    return true;
}

// The background screen cannot be made beside the stack. So it is given its part of a save on
// trial, and is put back if a subsystem refuses that.
static bool try_background(tn_game *game, const screen_plan *plan)
{
    tn_writer before = {.allocator = game->allocator};
    put_screen(plan->screen, &before);
    bool accepted = before.failed ? tn_game_out_of_memory(game) : restore_screen(plan);
    if (!accepted && !before.failed) {
        screen_plan back = {.screen = plan->screen};
        read_plan(&(tn_reader){.bytes = before.bytes, .size = before.size}, &back);
        restore_screen(&back);
    }
    tn_writer_free(&before);
    return accepted;
}

static void replace_stack(tn_game *game, const plan_list *plans)
{
    tn_screens *screens = &game->screens;
    for (uint32_t i = screens->stack.count; i-- > 1;) {
        tn_screen *screen = screens->stack.items[i];
        bool stays = false;
        tn_each (plan, plans)
            stays |= plan->screen == screen;
        if (!stays) {
            tn_array_remove(&screens->stack, i);
            tn_screen_destroy(screen);
        }
    }
    screens->stack.count = 0;
    tn_each (plan, plans)
        screens->stack.items[screens->stack.count++] = plan->screen;
}

static void take_record(tn_game *game, const tn_game_record *record)
{
    tn_clock *clock = &game->clock;
    tn_clock_set_rate(clock, record->rate);
    clock->ticks = record->ticks;
    clock->game_time = clock->drawn_game_time_ = record->game_time;
    clock->game_rest_ = record->game_rest;
    clock->scale = record->scale;
    game->options.seed = record->seed;
    game->options.clear_color = record->clear_color;
    game->ended = record->ended;
    game->screens.default_screen = game->screens.stack.items[record->default_screen];
}

static bool take_requests(tn_game *game, const tn_game_record *record, tn_reader in)
{
    tn_screens *screens = &game->screens;
    tn_screen_request asked, resolved;
    if (record->loading) {
        tn_read_value(&in, asked);
        tn_read_value(&in, resolved);
    }
    screens->requests.count = (uint32_t)(in.size / sizeof(tn_screen_request));
    tn_read_bytes(&in, screens->requests.items, in.size);
    return !record->loading || tn_screens_start_load(game, &asked, &resolved);
}

static bool carry_out(tn_game *game, const tn_game_record *record, tn_reader requests,
                      const plan_list *plans)
{
    tn_history_clear(game);
    tn_screens_cancel_load(game);
    game->screens.load.cancelled = false;
    replace_stack(game, plans);
    take_record(game, record);
    bool whole = true;
    tn_each (plan, plans)
        whole &= plan->fresh || restore_screen(plan);
    // Whatever the callbacks above did to the game as a whole is undone here.
    tn_each (plan, plans) {
        tn_take_system_states(plan->screen, plan->systems);
        plan->screen->flags = plan->record.flags;
        plan->screen->updates = plan->record.updates;
        plan->screen->reads_input = plan->record.reads_input;
        tn_world_freeze(plan->screen->world, !plan->record.updates || game->clock.paused);
    }
    take_record(game, record);
    tn_game_request_redraw(game);
    return take_requests(game, record, requests) && whole;
}

bool tn_take_game(tn_game *game, tn_reader in)
{
    tn_screens *screens = &game->screens;
    tn_game_record record, before = tn_game_record_of(game);
    tn_read_value(&in, record);
    tn_reader requests = {.size = record.request_count * sizeof(tn_screen_request)};
    requests.bytes = tn_read_space(&in, requests.size);
    uint32_t waiting = screens->requests.count;

    plan_list plans = {0};
    game->busy = game->restoring = true;
    bool whole = ((tn_array_extend(game->allocator, &plans, record.screen_count) &&
                   tn_array_reserve(game->allocator, &screens->stack, record.screen_count) &&
                   tn_array_reserve(game->allocator, &screens->requests, record.request_count)) ||
                  tn_game_out_of_memory(game)) &&
                 plan_screens(game, &in, &plans) &&
                 (!in.lasting || try_background(game, &plans.items[0]));
    if (whole) {
        game->jumps++;
        whole = carry_out(game, &record, requests, &plans);
    } else {
        tn_each (plan, &plans)
            if (plan->fresh && plan->screen)
                tn_screen_destroy(plan->screen);
        screens->requests.count = waiting;
        screens->default_screen = screens->stack.items[before.default_screen];
        game->ended = before.ended;
    }
    game->busy = game->restoring = false;
    tn_array_free(game->allocator, &plans);
    return whole;
}

bool tn_game_is_busy(const tn_game *game)
{
    bool busy = game->busy;
    tn_each (screen, &game->screens.stack)
        busy = busy || tn_world_is_busy((*screen)->world);
    return busy;
}

bool tn_game_is_at_rest(tn_game *game, const char *what)
{
    if (!game)
        return false;
    if (tn_game_is_busy(game))
        return tn_game_fail(game, "reentered", "cannot %s from inside one of the game's callbacks",
                            what);
    return game->started || tn_game_start(game);
}

bool tn_game_snapshot(tn_game *game, tn_snapshot *snapshot)
{
    if (!snapshot)
        return game && tn_game_fail(game, "null", "a snapshot is NULL");
    snapshot->bytes.size = 0;
    snapshot->bytes.failed = false;
    if (!tn_game_is_at_rest(game, "take a snapshot"))
        return false;
    *snapshot =
        (tn_snapshot){snapshot->bytes, game->clock.ticks, game->registry, game, game->revision};
    tn_put_game(game, &snapshot->bytes);
    if (snapshot->bytes.failed)
        snapshot->bytes.size = 0;
    return !snapshot->bytes.failed || tn_game_out_of_memory(game);
}

bool tn_game_restore(tn_game *game, const tn_snapshot *snapshot)
{
    if (!tn_game_is_at_rest(game, "restore a snapshot"))
        return false;
    if (!tn_snapshot_size(snapshot))
        return tn_game_fail(game, "bad-argument", "cannot restore a snapshot that is empty");
    if (snapshot->game != game)
        return tn_game_fail(game, "foreign-snapshot",
                            "cannot restore a snapshot that was not taken of this game");
    if (snapshot->revision != game->revision)
        return tn_game_fail(game, "old-snapshot",
                            "cannot restore a snapshot from before the game was reloaded");
    return tn_take_game(game,
                        (tn_reader){.bytes = snapshot->bytes.bytes, .size = snapshot->bytes.size});
}

void tn_outdate_snapshots(tn_game *game)
{
    if (!game)
        return;
    game->revision++;
    tn_history_clear(game);
}
