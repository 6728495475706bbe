// Reaches components by handle in an inner loop, with the type looked for only once.
#include <tenon/core.h>

typedef struct {
    int32_t hits;
} Target;

TN_COMPONENT(Target, "Counts its hits.",
    TN_FIELD(hits, "How many."));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Target), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    tn_object objects[10];
    tn_create_many(world, 10, (const tn_type *[]){TN_TYPE(Target)}, 1, NULL, objects);
    tn_destroy(world, objects[0]);
    tn_world_apply(world);

    int misses = 0;
    const tn_lookup *targets = tn_lookup_of(world, TN_TYPE(Target));
    for (int shot = 0; shot < 1000; shot++) {
        Target *target = tn_lookup_get(targets, objects[shot * 7 % 10]);
        if (target)
            target->hits++;
        else
            misses++;
    }
    printf("%d hits on the last, %d misses\n", tn_get(world, objects[9], Target)->hits, misses);

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     100 hits on the last, 100 misses
