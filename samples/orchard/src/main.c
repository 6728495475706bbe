#include "orchard.h"

#include <tenon/editor.h>
#include <tenon/game.h>

static bool setup(tn_engine *engine, void *context)
{
    (void)context;
    tn_game *game = tn_engine_game(engine);
    tn_system *keeper = tn_system_create(game, &scoreboard_system);
    scoreboard *scores = tn_system_state(keeper);
    return keeper && tn_systems_add(tn_game_systems(game), keeper, TN_BORROWED) &&
           tn_services_add(tn_engine_services(engine), scoreboard, scores) &&
           tn_register_system(game, &director_system);
}

int main(int argc, char **argv)
{
    static const tn_type *const components[] = {
        TN_TYPE(Hedgehog), TN_TYPE(HealthMeter), TN_TYPE(Wasp),
        TN_TYPE(Prize),    TN_TYPE(ScoreText),   NULL,
    };
    tn_app app = {
        .name = "orchard", .game = ORCHARD_FOLDER, .components = components, .setup = setup};
    return ORCHARD_MAIN(argc, argv, &app);
}
