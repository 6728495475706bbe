// Updates a million objects as plain arrays, on every core, in a loop that the compiler vectorises.
#include <tenon/core.h>

typedef struct {
    tn_vec3 value;
} Position, Velocity;

TN_COMPONENT(Position, "Where it is.",
    TN_FIELD(value, "In metres."));

static void velocity_update(Velocity *run, int count, const tn_tick *tick)
{
    Position *position = tn_with(tick, 0, Position);
    float dt = tick->dt;
    for (int i = 0; i < count; i++)
        position[i].value = tn_vec3_add(position[i].value, tn_vec3_scale(run[i].value, dt));
}

TN_COMPONENT(Velocity, "Moves its Position.",
    TN_FIELD(value, "In metres a second.", .initial_text = "0 -3 0"),
    TN_WITH(Position),
    TN_UPDATE(velocity_update, .parallel = true));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Position), NULL);
    tn_register(registry, TN_TYPE(Velocity), NULL);
    tn_jobs *jobs = tn_jobs_create(0, NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry, .jobs = jobs});

    const tn_type *types[] = {TN_TYPE(Position), TN_TYPE(Velocity)};
    tn_create_many(world, 1000000, types, 2, NULL, NULL);
    for (int tick = 0; tick < 4; tick++)
        tn_world_tick(world, (tn_step){.dt = 0.5f});

    tn_object first = tn_first_child(world, TN_NO_OBJECT);
    printf("%u drops are at y = %g\n", tn_object_count(world),
           tn_get(world, first, Position)->value.y);

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_jobs_destroy(jobs);
    tn_registry_destroy(registry);
}

// It prints:
//     1000000 drops are at y = -6
