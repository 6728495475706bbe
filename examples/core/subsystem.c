// Keeps state that a world's components share, in step with them as they start and stop.
#include <tenon/core.h>

#include <stdlib.h>

typedef struct {
    float supply;
} Grid;

static void *grid_create(tn_world *world)
{
    Grid *grid = calloc(1, sizeof *grid);
    if (!grid)
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "out-of-memory", "out of memory");
    return grid;
}

static void grid_step(void *state, const tn_tick *tick)
{
    printf("tick %d: %g kW\n", (int)tick->number, ((Grid *)state)->supply);
}

static const tn_subsystem grid_subsystem = {
    .name = "grid",
    .create = grid_create,
    .destroy = free,
    .step = grid_step,
};

typedef struct {
    float power;
} Windmill;

static void add_supply(tn_world *world, float power)
{
    Grid *grid = tn_world_subsystem(world, &grid_subsystem);
    if (grid)
        grid->supply += power;
}

static void windmill_enable(Windmill *self, const tn_tick *tick)
{
    add_supply(tick->world, self->power);
}

static void windmill_disable(Windmill *self, const tn_tick *tick)
{
    add_supply(tick->world, -self->power);
}

TN_COMPONENT(Windmill, "Feeds the grid. It has no update, so it costs nothing on a tick.",
    TN_FIELD(power, "What it gives.", .initial = 30, .unit = "kW"),
    TN_ENABLE(windmill_enable),
    TN_DISABLE(windmill_disable));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Windmill), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    tn_object mills[3];
    tn_create_many(world, 3, (const tn_type *[]){TN_TYPE(Windmill)}, 1, NULL, mills);
    tn_world_tick(world, (tn_step){.dt = 1});
    tn_set_object_enabled(world, mills[0], false);
    tn_world_tick(world, (tn_step){.dt = 1});

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     tick 0: 90 kW
//     tick 1: 60 kW
