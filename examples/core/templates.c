// Works an object out once, and spawns copies of it.
#include <tenon/core.h>

typedef struct {
    float height;
} Tree;

TN_COMPONENT(Tree, "Grows.",
    TN_FIELD(height, "From root to top.", .initial = 1, .unit = "m"));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Tree), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    const tn_component_def parts[] = {{.type = TN_TYPE(Tree), .data = &(Tree){.height = 12}}};
    const tn_template_def contents = {.components = parts, .component_count = 1};
    tn_template *oak = tn_template_create(registry, &contents, tn_world_diagnostics(world));

    tn_object_def def = tn_template_object(oak);
    def.tags = "tree";
    for (int i = 0; i < 3; i++) {
        def.position.x = 5.0f * (float)i;
        tn_spawn(world, oak, &def);
    }
    tn_template_destroy(oak);
    tn_world_apply(world);

    int count;
    const tn_object *trees = tn_tagged(world, "tree", &count);
    for (int i = 0; i < count; i++)
        printf("%g m tall at x = %g\n", tn_get(world, trees[i], Tree)->height,
               tn_position(world, trees[i]).x);

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     12 m tall at x = 0
//     12 m tall at x = 5
//     12 m tall at x = 10
