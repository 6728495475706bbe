// A game's life and its parts.
#include "game/game.h"

bool tn_game_fail(const tn_game *game, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(game->diagnostics, TN_ERROR, TN_NOWHERE, code, format, arguments);
    va_end(arguments);
    return false;
}

bool tn_game_out_of_memory(const tn_game *game)
{
    return tn_game_fail(game, "out-of-memory", "out of memory");
}

tn_game *tn_game_create(const tn_game_def *def)
{
    tn_game_def given = def ? *def : (tn_game_def){0};
    tn_game *game = tn_new(given.allocator, tn_game);
    if (!game)
        return NULL;
    game->allocator = given.allocator;
    game->jobs = given.jobs;
    game->owns_registry = !given.registry;
    game->owns_diagnostics = !given.diagnostics;
    game->registry = given.registry ? given.registry : tn_registry_create(given.allocator);
    game->diagnostics =
        given.diagnostics ? given.diagnostics : tn_diagnostics_create(given.allocator);
    game->services = tn_services_create(given.allocator, game->diagnostics);
    game->options.seed = given.seed;
    game->options.clear_color = TN_CORNFLOWER_BLUE;
    game->clock = tn_default_clock();
    game->redraw = true;
    tn_roster_init(&game->roster, game);
    tn_actions_init(&game->actions, game->diagnostics);
    game->blocked_input.actions = &game->actions;

    if (game->registry && game->diagnostics && game->services &&
        tn_services_add(game->services, tn_game, game) &&
        tn_register_system(game, &tn_frame_counter_system) && tn_screens_init(game))
        return game;
    tn_game_destroy(game);
    return NULL;
}

void tn_game_destroy(tn_game *game)
{
    if (!game)
        return;
    if (game->busy) {
        tn_game_fail(game, "reentered",
                     "a game cannot be destroyed from inside a callback; use tn_game_exit");
        return;
    }
    tn_game_keep_history(game, NULL);
    game->busy = true;
    tn_screens_free(game);
    tn_roster_free(&game->roster);
    tn_free_slots(game);
    if (game->services)
        tn_services_destroy(game->services);
    if (game->owns_registry && game->registry)
        tn_registry_destroy(game->registry);
    if (game->owns_diagnostics && game->diagnostics)
        tn_diagnostics_destroy(game->diagnostics);
    tn_delete(game->allocator, game);
}

tn_registry *tn_game_registry(const tn_game *game)
{
    return game ? game->registry : NULL;
}

tn_diagnostics *tn_game_diagnostics(const tn_game *game)
{
    return game ? game->diagnostics : NULL;
}

tn_services *tn_game_services(const tn_game *game)
{
    return game ? game->services : NULL;
}

const tn_allocator *tn_game_allocator(const tn_game *game)
{
    return game ? game->allocator : NULL;
}

tn_systems *tn_game_systems(const tn_game *game)
{
    return tn_screen_systems(tn_default_screen(game));
}

tn_game_options *tn_game_configure(tn_game *game)
{
    return game ? &game->options : NULL;
}

tn_clock *tn_game_clock(tn_game *game)
{
    return game ? &game->clock : NULL;
}

tn_actions *tn_game_actions(tn_game *game)
{
    return game ? &game->actions : NULL;
}

void tn_game_exit(tn_game *game)
{
    if (game)
        game->ended |= !(game->ignores_exit && game->busy);
}

bool tn_game_has_ended(const tn_game *game)
{
    return game && game->ended;
}

bool tn_game_is_seeking(const tn_game *game)
{
    return game && game->seeking;
}

void tn_game_device_came(tn_game *game, const tn_draw_hooks *hooks)
{
    if (!game)
        return;
    game->hooks = hooks ? *hooks : (tn_draw_hooks){0};
    tn_roster_set_device(&game->roster, true);
    tn_game_request_redraw(game);
}

void tn_game_device_going(tn_game *game)
{
    if (!game)
        return;
    tn_roster_set_device(&game->roster, false);
    game->hooks = (tn_draw_hooks){0};
}
