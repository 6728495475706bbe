#include <tenon/editor.h>
#include <tenon/tenon.h>

// A component of this game's own. game.xml uses it as <Bob/>.
typedef struct {
    float height, period;
    float turns;
} Bob;

static float lift(const Bob *self)
{
    return self->height * sinf(self->turns * 2 * TN_PI);
}

static void bob_update(Bob *self, const tn_tick *tick)
{
    float before = lift(self);
    self->turns = fmodf(self->turns + tick->dt / self->period, 1);
    tn_translate(tick->world, tick->object, (tn_vec3){0, lift(self) - before, 0});
}

TN_COMPONENT(Bob, "Moves its object up and down.",
    TN_FIELD(height, "How far each way.", .initial = 0.5, .unit = "m"),
    TN_FIELD(period, "How long it takes.", .initial = 2, .min = 0.01, .unit = "s"),
    TN_FIELD(turns, "How far through the period it is.", .storage = TN_RUNTIME),
    TN_UPDATE(bob_update));

int main(int argc, char **argv)
{
    static const tn_type *const components[] = {TN_TYPE(Bob), NULL};
    const tn_app app = {.name = "game", .game = GAME_FOLDER, .components = components};
#ifdef EDITOR
    return tn_editor_main(argc, argv, &app);
#else
    return tn_main(argc, argv, &app);
#endif
}
