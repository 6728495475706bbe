// Raises an event, which a sibling handles and a listener hears.
#include <tenon/core.h>

typedef struct {
    int32_t hour;
} Clock;

static void clock_update(Clock *self, const tn_tick *tick)
{
    if (++self->hour % 2 == 0)
        tn_raise(tick->world, tick->self, "struck", TN_NO_OBJECT, TN_INT(self->hour));
}

TN_COMPONENT(Clock, "Counts an hour on each tick.",
    TN_FIELD(hour, "Hours so far."),
    TN_EVENT(struck, "An even hour began.", .carries = TN_KIND_INT),
    TN_UPDATE(clock_update));

typedef struct {
    int32_t calls;
} Cuckoo;

static void cuckoo_struck(Cuckoo *self, const tn_tick *tick, const tn_event *event)
{
    self->calls += event->value.as.integer;
    printf("tick %d: %d calls so far\n", (int)tick->number, self->calls);
}

TN_COMPONENT(Cuckoo, "Calls the hours.",
    TN_FIELD(calls, "How often it has called."),
    TN_ON(struck, cuckoo_struck));

static void wake(void *context, const tn_tick *tick, const tn_event *event)
{
    printf("%s wakes\n", (const char *)context);
    if (event->value.as.integer == 4)
        tn_destroy(tick->world, event->source.object);
}

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Clock), NULL);
    tn_register(registry, TN_TYPE(Cuckoo), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    tn_object clock = tn_create(world, NULL);
    tn_add(world, clock, Clock);
    tn_add(world, clock, Cuckoo);
    tn_listen(world, &(tn_listener_def){.event = "struck", .function = wake, .context = "the cat"});
    for (int tick = 0; tick < 10; tick++)
        tn_world_tick(world, (tn_step){.dt = 1});

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     tick 1: 2 calls so far
//     the cat wakes
//     tick 3: 6 calls so far
//     the cat wakes
