// Has the world fill in what a component needs: a sibling and a service.
#include <tenon/core.h>

typedef struct {
    float points;
} Health;

TN_COMPONENT(Health, "Can be hurt.",
    TN_FIELD(points, "What is left.", .initial = 10));

typedef struct {
    float damage_factor;
} Difficulty;

typedef struct {
    float rate;
    tn_ref health;
    tn_service difficulty;
} Poison;

static void poison_update(Poison *self, const tn_tick *tick)
{
    float factor = tn_use(tick->world, self->difficulty, Difficulty)->damage_factor;
    tn_deref(tick->world, self->health, Health)->points -= self->rate * factor * tick->dt;
}

TN_COMPONENT(Poison, "Drains its object's health.",
    TN_FIELD(rate, "Points lost each second.", .initial = 2),
    TN_NEEDS(health, Health),
    TN_NEEDS_SERVICE(difficulty, Difficulty),
    TN_UPDATE(poison_update));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Health), NULL);
    tn_register(registry, TN_TYPE(Poison), NULL);
    Difficulty hard = {.damage_factor = 1.5f};
    tn_services *services = tn_services_create(NULL, NULL);
    tn_services_add(services, Difficulty, &hard);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry, .services = services});

    tn_object_def def = tn_default_object_def();
    def.name = "wolf";
    tn_object wolf = tn_create(world, &def);
    tn_add(world, wolf, Poison);
    tn_add(world, wolf, Health);
    def.name = "rock";
    tn_add(world, tn_create(world, &def), Poison);

    tn_world_tick(world, (tn_step){.dt = 1});
    printf("the wolf has %g points\n", tn_get(world, wolf, Health)->points);
    tn_remove(world, wolf, Health);

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_services_destroy(services);
    tn_registry_destroy(registry);
}

// It prints:
//     the wolf has 7 points
//     error: Poison on object 'rock' needs a Health, but the object has none
//     error: cannot remove Health from object 'wolf': Poison on that object requires it
