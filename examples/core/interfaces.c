// Finds components by an interface that they provide, and by the type that they extend.
#include <tenon/core.h>

typedef struct {
    float (*area)(const void *self);
} Surface;

TN_INTERFACE(Surface, "Surface", "Covers an area.");

typedef struct {
    tn_vec2 size;
} Rug;

static float rug_area(const void *self)
{
    const Rug *rug = self;
    return rug->size.x * rug->size.y;
}

static const Surface rug_surface = {.area = rug_area};

TN_COMPONENT(Rug, "Lies on the floor.",
    TN_FIELD(size, "Width and length.", .initial_text = "2 3"),
    TN_PROVIDES(Surface, &rug_surface));

typedef struct {
    Rug rug;
    float ceiling;
} FlyingRug;

TN_COMPONENT(FlyingRug, "Need not lie on the floor.",
    TN_EXTENDS(Rug),
    TN_FIELD(ceiling, "How high it goes.", .initial = 300));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(FlyingRug), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    tn_object carpet = tn_create(world, NULL);
    tn_add(world, carpet, FlyingRug);
    tn_get(world, carpet, Rug)->size.x = 4;

    tn_ref found = tn_find_component(world, carpet, TN_TYPE(Surface), NULL);
    float area = tn_interface(world, found, Surface)->area(tn_deref_type(world, found, NULL));
    printf("a %s covers %g square metres\n", tn_component_type(world, found)->type->name, area);

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     a FlyingRug covers 12 square metres
