#include "orchard.h"

#include <tenon/engine.h>

static bool setup(tn_engine *engine, void *context)
{
    scoreboard *scores = context;
    return tn_services_add(tn_engine_services(engine), scoreboard, scores) &&
           tn_register_system(tn_engine_game(engine), &director_system);
}

int main(int argc, char **argv)
{
    static const tn_type *const components[] = {
        TN_TYPE(Hedgehog), TN_TYPE(HealthMeter), TN_TYPE(Wasp),
        TN_TYPE(Prize),    TN_TYPE(ScoreText),   NULL,
    };
    scoreboard scores = {0};
    tn_app app = {.name = "orchard",
                  .game = ORCHARD_FOLDER,
                  .components = components,
                  .setup = setup,
                  .context = &scores};
    return tn_main(argc, argv, &app);
}
