// A system: game-wide logic that belongs to no object. This one sends a wave every two seconds.
#include <tenon/core.h>

typedef struct Director {
    int waves;
} Director;

static void director_update(tn_system *system, const tn_tick *tick)
{
    Director *self = tn_system_state(system);
    if (tick->number % 120 != 0)
        return;
    self->waves++;
    tn_create_many(tick->world, self->waves, NULL, 0, NULL, NULL);
    if (self->waves == 3)
        tn_system_set_enabled(system, false);
}

static const tn_system_type director_system = {
    .name = "Director",
    .help = "Sends three waves, each larger than the last.",
    .size = sizeof(Director),
    .update = director_update,
};

int main(void)
{
    tn_game *game = tn_game_create(NULL);
    if (!game)
        return 1;
    tn_system *director = tn_systems_add_new(tn_game_systems(game), &director_system);

    // Ten seconds at 25 frames a second. A real loop would measure its frames with tn_now.
    for (int frame = 0; frame < 250; frame++) {
        tn_game_advance(game, TN_SECOND / 25);
        tn_game_draw(game, TN_RENDER_ALL);
    }

    int ticks = (int)tn_game_clock(game)->ticks;
    int enemies = director ? (int)tn_object_count(tn_system_world(director)) : 0;
    printf("%d ticks, %d enemies\n", ticks, enemies);
    tn_diagnostics_print(tn_game_diagnostics(game), stderr);
    tn_game_destroy(game);
    return ticks == 600 && enemies == 6 ? 0 : 1;
}
