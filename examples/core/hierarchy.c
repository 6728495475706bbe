// Moves a parent and its child, draws between two ticks, and gives the child another parent.
#include <tenon/core.h>

static void show(const char *when, tn_vec3 at)
{
    printf("%s: %g %g %g\n", when, at.x, at.y, at.z);
}

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    tn_object_def def = tn_default_object_def();
    def.name = "cart";
    tn_object cart = tn_create(world, &def);
    def.name = "lantern";
    def.parent = cart;
    def.position = (tn_vec3){0, 2, 0};
    tn_create(world, &def);
    tn_object lantern = tn_find(world, TN_NO_OBJECT, "cart/lantern");
    tn_world_apply(world);

    tn_translate(world, cart, (tn_vec3){8, 0, 0});
    show("before the commit", tn_world_position(world, lantern));
    tn_world_tick(world, (tn_step){.dt = 1});
    show("after it", tn_world_position(world, lantern));
    show("a quarter of the way", tn_interpolated(world, lantern, 0.25f).origin);

    tn_set_parent(world, lantern, TN_NO_OBJECT, TN_KEEP_WORLD);
    tn_destroy(world, cart);
    tn_world_tick(world, (tn_step){.dt = 1});
    show("without the cart", tn_position(world, lantern));

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     before the commit: 0 2 0
//     after it: 8 2 0
//     a quarter of the way: 2 2 0
//     without the cart: 8 2 0
