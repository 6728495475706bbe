// Shows when components attach, start, stop and detach, with one component inside another.
#include <tenon/core.h>

typedef struct {
    int32_t watts;
} Device;

static void say(const tn_tick *tick, const char *what)
{
    printf("%s %s\n", tn_component_name(tick->world, tick->self), what);
}

static void device_attach(Device *self, const tn_tick *tick)
{
    self->watts = 0;
    say(tick, "is plugged in");
}

static void device_enable(Device *self, const tn_tick *tick)
{
    self->watts = 40;
    say(tick, "starts");
}

static void device_disable(Device *self, const tn_tick *tick)
{
    self->watts = 0;
    say(tick, "stops");
}

static void device_detach(Device *self, const tn_tick *tick)
{
    say(tick, self->watts ? "sparks" : "is unplugged");
}

TN_COMPONENT(Device, "Uses power while it runs.",
    TN_FIELD(watts, "What it uses now.", .storage = TN_DERIVED),
    TN_ATTACH(device_attach),
    TN_ENABLE(device_enable),
    TN_DISABLE(device_disable),
    TN_DETACH(device_detach));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Device), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    tn_object room = tn_create(world, NULL);
    tn_component_def def = {.type = TN_TYPE(Device), .name = "socket"};
    tn_ref socket = tn_add_component(world, room, &def);
    def.name = "fan";
    def.parent = 1;
    tn_add_component(world, room, &def);
    tn_world_apply(world);

    tn_set_enabled(world, socket, false);
    tn_destroy(world, room);
    puts("nothing happens until the safe point");
    tn_world_apply(world);

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     socket is plugged in
//     fan is plugged in
//     socket starts
//     fan starts
//     nothing happens until the safe point
//     fan stops
//     socket stops
//     fan is unplugged
//     socket is unplugged
