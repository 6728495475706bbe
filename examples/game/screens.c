// Screens: a level that loads behind a loading screen, and a pause screen that freezes it.
#include <tenon/core.h>

static void toggle_pause(tn_system *system, const tn_tick *tick)
{
    tn_game *game = tn_system_game(system);
    if (!tn_pressed(tick->input, TN_ANY_PLAYER, "pause"))
        return;
    if (tn_find_screen(game, "pause"))
        tn_pop_screen(game);
    else
        tn_push_screen(game, "pause");
}

static const tn_system_type pause_system = {"Pause", .update = toggle_pause};

// This runs on a loading thread.
static bool load_level(void *context, tn_screen *screen)
{
    float *heights = context;
    for (int i = 0; i < 100; i++) {
        heights[i] = sinf((float)i / 10);
        if (!tn_screen_report_progress(screen, (float)(i + 1) / 100))
            return false;
    }
    return true;
}

static bool fill_level(void *context, tn_screen *screen)
{
    const float *heights = context;
    tn_object_def tree = tn_default_object_def();
    for (int i = 0; i < 100; i++) {
        tree.position = (tn_vec3){(float)i, heights[i], 0};
        tn_create(tn_screen_world(screen), &tree);
    }
    return true;
}

static void declare_screens(tn_game *game, float *heights)
{
    tn_screen_def level = tn_default_screen_def();
    level.name = "level";
    level.load = load_level;
    level.fill = fill_level;
    level.context = heights;
    tn_declare_screen(game, &level);

    tn_screen_def cover = tn_default_screen_def();
    cover.flags.blocks_update = cover.flags.blocks_input = true;
    cover.name = "pause";
    tn_declare_screen(game, &cover);
    cover.name = "loading";
    tn_declare_screen(game, &cover);
}

int main(void)
{
    float heights[100];
    tn_game *game = tn_game_create(NULL);
    if (!game)
        return 1;
    declare_screens(game, heights);
    // The background screen is never blocked, so this system also ends the pause.
    tn_systems_add_new(tn_game_systems(game), &pause_system);

    tn_change_screen(game,
                     &(tn_screen_change){TN_SCREEN_SWITCH, "level", .loading_screen = "loading"});
    while (tn_game_tick(game) && tn_game_is_loading(game))
        continue;

    for (int tick = 0; tick < 60; tick++) {
        if (tick == 10 || tick == 40)
            tn_actions_press(tn_game_actions(game), 1, "pause");
        tn_game_tick(game);
    }

    tn_world *level = tn_screen_world(tn_find_screen(game, "level"));
    int trees = level ? (int)tn_object_count(level) : 0;
    int ticks = level ? (int)tn_world_ticks(level) : 0;
    printf("%d trees; the level ran %d of 61 ticks\n", trees, ticks);
    tn_diagnostics_print(tn_game_diagnostics(game), stderr);
    tn_game_destroy(game);
    return trees == 100 && ticks == 31 ? 0 : 1;
}
