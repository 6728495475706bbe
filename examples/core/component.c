// Declares a component, puts it on an object, and ticks the world.
#include <tenon/core.h>

typedef struct {
    float rate;
    float wax;
} Candle;

static void candle_update(Candle *self, const tn_tick *tick)
{
    self->wax -= self->rate * tick->dt;
    if (self->wax <= 0)
        tn_destroy(tick->world, tick->object);
}

TN_COMPONENT(Candle, "Burns down, and then destroys its object.",
    TN_FIELD(rate, "How fast it burns.", .initial = 2, .min = 0, .unit = "g/s"),
    TN_FIELD(wax, "What is left.", .initial = 10, .unit = "g"),
    TN_UPDATE(candle_update));

int main(void)
{
    tn_diagnostics *errors = tn_diagnostics_create(NULL);
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Candle), errors);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry, .diagnostics = errors});

    tn_object candle = tn_create(world, NULL);
    tn_add(world, candle, Candle)->rate = 4;
    while (tn_world_tick(world, (tn_step){.dt = 1}) && tn_exists(world, candle))
        printf("%g g left\n", tn_get(world, candle, Candle)->wax);

    tn_diagnostics_print(errors, stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
    tn_diagnostics_destroy(errors);
}

// It prints:
//     6 g left
//     2 g left
//     -2 g left
