// Active screens: making them, and what their flags allow.
#include "game/snapshot.h"

#include "base/index.h"

#include <string.h>

// Any world may have a `user` pointer. Only a screen's has this subsystem.
static void *screen_of_world(tn_world *world)
{
    return tn_world_setup(world)->user;
}

static const tn_subsystem screen_link = {.name = "screen", .create = screen_of_world};

tn_screen *tn_screen_create(tn_game *game, const tn_screen_def *def)
{
    tn_screen *screen = tn_new(game->allocator, tn_screen);
    tn_world_def world_def = {
        .registry = game->registry,
        .services = game->services,
        .diagnostics = game->diagnostics,
        .jobs = game->jobs,
        .allocator = game->allocator,
        .seed = game->options.seed ^ (uint64_t)tn_hash_text(def->name) << 32,
        .user = screen,
    };
    tn_world *world = screen ? tn_world_create(&world_def) : NULL;
    if (!world || !tn_world_subsystem(world, &screen_link)) {
        if (world)
            tn_world_destroy(world);
        tn_delete(game->allocator, screen);
        tn_game_out_of_memory(game);
        return NULL;
    }
    screen->game = game;
    screen->def = def;
    screen->serial = ++game->screens.made;
    screen->flags = def->flags;
    screen->world = screen->systems.world = world;
    screen->systems.roster = &game->roster;
    tn_set_keeper(world, tn_keep_system_values);
    return screen;
}

void tn_screen_destroy(tn_screen *screen)
{
    tn_game *game = screen->game;
    if (game->screens.default_screen == screen)
        game->screens.default_screen = game->screens.background;
    tn_systems_close(&screen->systems);
    tn_world_destroy(screen->world);
    screen->world = screen->systems.world = NULL;
    if (screen->def->unload)
        screen->def->unload(screen->def->context, screen);
    tn_systems_free(&screen->systems);
    if (screen == game->screens.background)
        game->screens.default_screen = game->screens.background = NULL;
    tn_delete(game->allocator, screen);
}

bool tn_screens_init(tn_game *game)
{
    static const tn_screen_def background = {
        .name = "",
        .flags = {.visible = true,
                  .overrides_update = true,
                  .overrides_draw = true,
                  .overrides_input = true,
                  .render_types = TN_RENDER_ALL},
    };
    tn_screens *screens = &game->screens;
    if (!tn_array_reserve(game->allocator, &screens->stack, 1))
        return false;
    screens->default_screen = screens->background = tn_screen_create(game, &background);
    if (screens->background)
        screens->stack.items[screens->stack.count++] = screens->background;
    return screens->background != NULL;
}

void tn_screens_free(tn_game *game)
{
    tn_screens *screens = &game->screens;
    tn_screens_cancel_load(game);
    while (screens->stack.count)
        tn_screen_destroy(screens->stack.items[--screens->stack.count]);
    tn_screen_defs_free(game);
    tn_array_free(game->allocator, &screens->stack);
    tn_array_free(game->allocator, &screens->requests);
}

void tn_screens_settle(tn_game *game)
{
    bool update_blocked = false, input_blocked = false;
    for (uint32_t i = game->screens.stack.count; i-- > 0;) {
        tn_screen *screen = game->screens.stack.items[i];
        const tn_screen_flags *flags = &screen->flags;
        screen->updates = !update_blocked || flags->overrides_update;
        screen->reads_input = (!input_blocked || flags->overrides_input) && !flags->input_disabled;
        update_blocked |= flags->blocks_update;
        input_blocked |= flags->blocks_input;
        if (tn_world_is_frozen(screen->world) == screen->updates)
            tn_world_freeze(screen->world, !screen->updates);
    }
}

bool tn_screen_updates(const tn_screen *screen)
{
    return screen && screen->updates;
}

bool tn_screen_reads_input(const tn_screen *screen)
{
    return screen && screen->reads_input;
}

const tn_input *tn_screen_input(const tn_screen *screen)
{
    return screen->reads_input ? &screen->game->input : &screen->game->blocked_input;
}

bool tn_screen_draws(const tn_screen *screen)
{
    if (!screen || !screen->flags.visible)
        return false;
    bool blocked = false;
    for (uint32_t i = screen->game->screens.stack.count; i-- > 0;) {
        const tn_screen *other = screen->game->screens.stack.items[i];
        if (other == screen)
            return !blocked || screen->flags.overrides_draw;
        blocked |= other->flags.blocks_draw && other->flags.visible;
    }
    return false;
}

tn_screen_flags tn_screen_get_flags(const tn_screen *screen)
{
    return screen ? screen->flags : (tn_screen_flags){0};
}

void tn_screen_set_flags(tn_screen *screen, tn_screen_flags flags)
{
    if (!screen)
        return;
    if (screen == screen->game->screens.background)
        flags.overrides_update = flags.overrides_draw = flags.overrides_input = true;
    screen->flags = flags;
    tn_game_request_redraw(screen->game);
}

int tn_screen_count(const tn_game *game)
{
    return game ? (int)game->screens.stack.count : 0;
}

tn_screen *tn_screen_at(const tn_game *game, int index)
{
    return index >= 0 && index < tn_screen_count(game) ? game->screens.stack.items[index] : NULL;
}

tn_screen *tn_find_screen(const tn_game *game, const char *name)
{
    if (!game)
        return NULL;
    tn_each (screen, &game->screens.stack)
        if (name && strcmp((*screen)->def->name, name) == 0)
            return *screen;
    return NULL;
}

tn_screen *tn_top_screen(const tn_game *game)
{
    return tn_screen_at(game, tn_screen_count(game) - 1);
}

tn_screen *tn_background_screen(const tn_game *game)
{
    return game ? game->screens.background : NULL;
}

tn_screen *tn_default_screen(const tn_game *game)
{
    return game ? game->screens.default_screen : NULL;
}

bool tn_set_default_screen(tn_game *game, tn_screen *screen)
{
    if (!game)
        return false;
    if (screen && (screen->game != game || screen->systems.closed))
        return tn_game_fail(game, "bad-argument", "screen '%s' is not one of this game's",
                            screen->def->name);
    game->screens.default_screen = screen ? screen : game->screens.background;
    return true;
}

tn_screen *tn_screen_of(const tn_world *world)
{
    return world ? tn_world_find_subsystem(world, &screen_link) : NULL;
}

tn_game *tn_game_of(const tn_world *world)
{
    return tn_screen_game(tn_screen_of(world));
}

const char *tn_screen_name(const tn_screen *screen)
{
    return screen ? screen->def->name : "";
}

tn_game *tn_screen_game(const tn_screen *screen)
{
    return screen ? screen->game : NULL;
}

tn_world *tn_screen_world(const tn_screen *screen)
{
    return screen ? screen->world : NULL;
}

tn_systems *tn_screen_systems(tn_screen *screen)
{
    return screen ? &screen->systems : NULL;
}

void *tn_screen_data(const tn_screen *screen)
{
    return screen ? screen->data : NULL;
}

void tn_screen_set_data(tn_screen *screen, void *data)
{
    if (screen)
        screen->data = data;
}
