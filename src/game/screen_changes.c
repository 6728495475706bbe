// Push, pop, switch and restart. A new screen is loaded, filled and attached beside the stack, and
// the stack changes only once all of that has worked.
#include "game/game.h"

#include "base/name.h"

static bool look_up(tn_game *game, const char *name, tn_location at, const tn_screen_def **def)
{
    *def = tn_find_screen_def(game, name);
    if (*def || !name)
        return true;
    tn_suggestion suggestion = {.wrong = name};
    tn_each (declared, &game->screens.declared)
        tn_suggest(&suggestion, (*declared)->name);
    return tn_error(game->diagnostics, at, "unknown-screen", "there is no screen '%s'%s", name,
                    suggestion.text);
}

static bool same_request(const tn_screen_request *a, const tn_screen_request *b)
{
    return a->verb == b->verb && a->target == b->target && a->from == b->from;
}

// Two collisions in one tick may both ask for the next level, and mean it once.
static bool is_repeat(const tn_screens *screens, const tn_screen_request *request)
{
    if (request->verb == TN_SCREEN_POP && !request->target)
        return false;
    if (screens->requests.count)
        return same_request(request, &screens->requests.items[screens->requests.count - 1]);
    return screens->load.screen && same_request(request, &screens->load.asked);
}

bool tn_change_screen(tn_game *game, const tn_screen_change *change)
{
    if (!game)
        return false;
    if (!change || (unsigned)change->verb > TN_SCREEN_RESTART)
        return tn_game_fail(game, "bad-argument", "that is not a change of screen");
    if (!change->name && change->verb != TN_SCREEN_POP && change->verb != TN_SCREEN_RESTART)
        return tn_error(game->diagnostics, change->at, "bad-argument",
                        "a push or a switch needs the name of a screen");
    tn_screen_request request = {
        .verb = change->verb,
        .in_background = change->in_background || change->loading_screen,
        .at = change->at,
    };
    if (!look_up(game, change->name, change->at, &request.target) ||
        !look_up(game, change->from, change->at, &request.from) ||
        !look_up(game, change->loading_screen, change->at, &request.loading_screen))
        return false;
    return is_repeat(&game->screens, &request) ||
           tn_array_push(game->allocator, &game->screens.requests, request) ||
           tn_game_out_of_memory(game);
}

bool tn_push_screen(tn_game *game, const char *name)
{
    return tn_change_screen(game, &(tn_screen_change){.verb = TN_SCREEN_PUSH, .name = name});
}

bool tn_pop_screen(tn_game *game)
{
    return tn_change_screen(game, &(tn_screen_change){.verb = TN_SCREEN_POP});
}

bool tn_switch_screen(tn_game *game, const char *name)
{
    return tn_change_screen(game, &(tn_screen_change){.verb = TN_SCREEN_SWITCH, .name = name});
}

bool tn_restart_screen(tn_game *game)
{
    return tn_change_screen(game, &(tn_screen_change){.verb = TN_SCREEN_RESTART});
}

// 0, which is the background screen's place, when it is not active.
static uint32_t place_of(const tn_screens *screens, const tn_screen_def *def)
{
    uint32_t place = screens->stack.count - 1;
    while (place && screens->stack.items[place]->def != def)
        place--;
    return place;
}

static void remove_at(tn_game *game, uint32_t place)
{
    tn_screen *screen = game->screens.stack.items[place];
    tn_array_remove(&game->screens.stack, place);
    tn_screen_destroy(screen);
    tn_game_request_redraw(game);
}

static bool has_room_for(tn_game *game, const tn_screen_request *request)
{
    if (request->verb == TN_SCREEN_SWITCH_ALL || request->target == request->from ||
        !place_of(&game->screens, request->target))
        return true;
    return tn_error(game->diagnostics, request->at, "screen-active",
                    "screen '%s' is already active", request->target->name);
}

// Settles what "the top screen" means now. Afterwards `from` is the screen that leaves, if any.
static bool resolve(tn_game *game, tn_screen_request *request)
{
    const tn_screen_def *top = game->screens.stack.count > 1 ? tn_top_screen(game)->def : NULL;
    if (request->verb == TN_SCREEN_POP || request->verb == TN_SCREEN_RESTART)
        request->from = request->target = request->target ? request->target : top;
    else if (request->verb != TN_SCREEN_SWITCH)
        request->from = NULL;
    else if (!request->from)
        request->from = top;

    if (!request->target)
        return tn_error(game->diagnostics, request->at, "screen-inactive",
                        "there is no screen to %s",
                        request->verb == TN_SCREEN_POP ? "pop" : "restart");
    if (request->from && !place_of(&game->screens, request->from))
        return tn_error(game->diagnostics, request->at, "screen-inactive",
                        "screen '%s' is not active", request->from->name);
    return has_room_for(game, request);
}

static bool load(tn_screen *screen)
{
    return !screen->def->load || screen->def->load(screen->def->context, screen);
}

static bool fill(tn_screen *screen)
{
    tn_game *game = screen->game;
    if (!tn_array_reserve(game->allocator, &game->screens.stack, game->screens.stack.count + 1))
        return tn_game_out_of_memory(game);
    const tn_screen_def *def = screen->def;
    return (!def->fill || def->fill(def->context, screen)) && tn_world_apply(screen->world);
}

// Takes a screen whose `load` has ended into the stack, or drops it.
static bool enter(tn_screen *screen, bool loaded, const tn_screen_request *request)
{
    tn_game *game = screen->game;
    tn_screens *screens = &game->screens;
    tn_screen *default_screen = screens->default_screen;
    if (!loaded || !has_room_for(game, request) || !fill(screen)) {
        screens->default_screen = default_screen;
        tn_screen_destroy(screen);
        return tn_error(game->diagnostics, request->at.file ? request->at : request->target->at,
                        "screen-failed", "screen '%s' could not be loaded", request->target->name);
    }
    while (request->verb == TN_SCREEN_SWITCH_ALL && screens->stack.count > 1)
        remove_at(game, screens->stack.count - 1);
    uint32_t place = place_of(screens, request->from);
    if (place) {
        tn_screen *old = screens->stack.items[place];
        screens->stack.items[place] = screen;
        tn_screen_destroy(old);
    } else {
        screens->stack.items[screens->stack.count++] = screen;
    }
    tn_game_request_redraw(game);
    return true;
}

static bool load_now(tn_game *game, const tn_screen_request *request)
{
    tn_screen *screen = tn_screen_create(game, request->target);
    return screen && enter(screen, load(screen), request);
}

static void *run_loading_thread(void *context)
{
    tn_background_load *background = context;
    background->succeeded = load(background->screen);
    background->ended = true;
    return NULL;
}

static void remove_loading_screen(tn_game *game, const tn_screen_request *request)
{
    uint32_t place = place_of(&game->screens, request->loading_screen);
    if (place)
        remove_at(game, place);
}

bool tn_screens_start_load(tn_game *game, const tn_screen_request *asked,
                           const tn_screen_request *resolved)
{
    tn_background_load *background = &game->screens.load;
    background->asked = *asked;
    background->resolved = *resolved;
    background->ended = false;
    background->screen = tn_screen_create(game, resolved->target);
    if (background->screen) {
        if (pthread_create(&background->thread, NULL, run_loading_thread, background) == 0)
            return true;
        tn_game_fail(game, "no-thread", "no thread could be started to load screen '%s'",
                     resolved->target->name);
        tn_screen_destroy(background->screen);
        background->screen = NULL;
    }
    remove_loading_screen(game, resolved);
    return false;
}

static bool begin_background_load(tn_game *game, const tn_screen_request *asked,
                                  const tn_screen_request *resolved)
{
    tn_screen_request cover = {TN_SCREEN_PUSH, .target = resolved->loading_screen,
                               .at = resolved->at};
    if (cover.target && !(has_room_for(game, &cover) && load_now(game, &cover)))
        return false;
    return tn_screens_start_load(game, asked, resolved);
}

static tn_screen *join_loading_thread(tn_background_load *background)
{
    pthread_join(background->thread, NULL);
    tn_screen *screen = background->screen;
    background->screen = NULL;
    return screen;
}

static bool end_background_load(tn_game *game)
{
    tn_background_load *background = &game->screens.load;
    tn_screen *screen = join_loading_thread(background);
    remove_loading_screen(game, &background->resolved);
    return enter(screen, background->succeeded, &background->resolved);
}

void tn_screens_cancel_load(tn_game *game)
{
    tn_background_load *background = &game->screens.load;
    background->cancelled = true;
    if (background->screen)
        tn_screen_destroy(join_loading_thread(background));
}

static bool apply(tn_game *game, const tn_screen_request *asked)
{
    tn_screen_request request = *asked;
    if (!resolve(game, &request))
        return false;
    if (request.verb == TN_SCREEN_POP) {
        remove_at(game, place_of(&game->screens, request.target));
        return true;
    }
    return request.in_background ? begin_background_load(game, asked, &request)
                                 : load_now(game, &request);
}

bool tn_screens_apply(tn_game *game)
{
    tn_screens *screens = &game->screens;
    // What these changes ask for in turn waits, so that a screen that restarts itself cannot hang.
    uint32_t count = screens->requests.count;
    bool ok = true;
    if (screens->load.screen && !game->input.load.pending)
        ok = end_background_load(game);
    for (; count > 0; count--) {
        tn_screen_request request = screens->requests.items[0];
        if (request.in_background && screens->load.screen)
            break;
        tn_array_remove(&screens->requests, 0);
        ok &= apply(game, &request);
    }
    return ok;
}

bool tn_screen_report_progress(tn_screen *screen, float progress)
{
    if (!screen)
        return false;
    screen->progress = fminf(fmaxf(progress, 0), 1);
    tn_game_request_redraw(screen->game);
    return !screen->game->screens.load.cancelled;
}

bool tn_game_is_loading(const tn_game *game)
{
    return game && game->screens.load.screen != NULL;
}

float tn_game_loading_progress(const tn_game *game)
{
    if (!game)
        return 0;
    const tn_screen *screen = game->screens.load.screen;
    if (!screen)
        return 1;
    return game->ticking ? game->input.load.progress : tn_screens_load_status(game).progress;
}

tn_load_status tn_screens_load_status(const tn_game *game)
{
    const tn_background_load *background = &game->screens.load;
    if (!background->screen || game->options.wait_for_loads)
        return (tn_load_status){0};
    return (tn_load_status){background->screen->progress, !background->ended};
}
