#include "fixture.h"

#include "base/text.h"

test_allocator heap;
tn_registry *registry;
tn_diagnostics *diagnostics;
tn_services *services;
tn_world *world;
unsigned watched;
void (*hooks[TN_PHASE_COUNT])(Probe *self, const tn_tick *tick);

static tn_text journal;
static bool journal_taken;

TN_COMPONENT(Position, "Where.",
    TN_FIELD(value, "Metres."));

TN_COMPONENT(Velocity, "How fast.",
    TN_FIELD(value, "Metres a second."));

static void health_damage(Health *self, tn_call *call)
{
    self->current -= call->arguments[0].as.number;
    call->result = TN_FLOAT(self->current);
    tn_raise(call->world, call->self, "damaged", TN_NO_OBJECT, call->arguments[0]);
}

TN_COMPONENT(Health, "Can be hurt.",
    TN_FIELD(max, "Most points.", .initial = 100, .min = 1),
    TN_FIELD(current, "Points left.", .initial_from = "max"),
    TN_METHOD(damage, health_damage, "Hurts.", .parameters = {{"amount", TN_KIND_FLOAT}}, .returns = TN_KIND_FLOAT),
    TN_EVENT(damaged, "It was hurt.", .carries = TN_KIND_FLOAT));

TN_INTERFACE(Body, "Body", "Has mass.");

static float rigid_mass(const void *self)
{
    return ((const Rigid *)self)->mass;
}

static const Body rigid_body = {rigid_mass};

TN_COMPONENT(Rigid, "A body.",
    TN_FIELD(mass, "Kilograms.", .initial = 2),
    TN_PROVIDES(Body, &rigid_body));

TN_COMPONENT(Heavy, "A larger body.",
    TN_EXTENDS(Rigid),
    TN_FIELD(tons, "More.", .initial = 7));

static void probe_call(Probe *self, const tn_tick *tick, tn_phase phase, const char *phase_name)
{
    const char *name = tn_component_name(tick->world, tick->self);
    if (watched >> phase & 1)
        note("%s:%s", phase_name, *name ? name : tn_name(tick->world, tick->object));
    if (hooks[phase])
        hooks[phase](self, tick);
}

#define PROBE_CALLBACK(name, PHASE)                            \
    static void probe_##name(Probe *self, const tn_tick *tick) \
    {                                                          \
        probe_call(self, tick, TN_PHASE_##PHASE, #name);       \
    }

PROBE_CALLBACK(attach, ATTACH)
PROBE_CALLBACK(detach, DETACH)
PROBE_CALLBACK(enable, ENABLE)
PROBE_CALLBACK(disable, DISABLE)
PROBE_CALLBACK(update, UPDATE)
PROBE_CALLBACK(moved, MOVED)
PROBE_CALLBACK(changed, CHANGED)
PROBE_CALLBACK(commit, COMMIT)
PROBE_CALLBACK(pre_render, PRE_RENDER)
PROBE_CALLBACK(draw, DRAW)

TN_COMPONENT(Probe, "Notes its callbacks.",
    TN_FIELD(first, "Any number."),
    TN_FIELD(second, "Any number."),
    TN_EVENT(ping, "Raised by tests.", .carries = TN_KIND_INT),
    TN_ATTACH(probe_attach),
    TN_DETACH(probe_detach),
    TN_ENABLE(probe_enable),
    TN_DISABLE(probe_disable),
    TN_UPDATE(probe_update),
    TN_MOVED(probe_moved),
    TN_CHANGED(probe_changed),
    TN_COMMIT(probe_commit),
    TN_PRE_RENDER(probe_pre_render),
    TN_DRAW(probe_draw, .render_types = TN_RENDER_3D));

void register_types(const tn_type *const *types)
{
    for (; *types; types++)
        tn_register(registry, *types, diagnostics);
    assert_no_errors(diagnostics);
}

void renew_world(tn_jobs *jobs)
{
    tn_world_destroy(world);
    world = NULL;
    assert_all_freed(&heap);
    world = tn_world_create(&(tn_world_def){.registry = registry,
                                            .services = services,
                                            .diagnostics = diagnostics,
                                            .jobs = jobs,
                                            .allocator = test_allocator_init(&heap)});
    assert_non_null(world);
}

int open_world(void **state)
{
    (void)state;
    test_allocator_init(&heap);
    diagnostics = tn_diagnostics_create(NULL);
    registry = tn_registry_create(NULL);
    services = tn_services_create(NULL, diagnostics);
    use_types(TN_TYPE(Position), TN_TYPE(Velocity), TN_TYPE(Health), TN_TYPE(Heavy),
              TN_TYPE(Probe));
    world = NULL;
    renew_world(NULL);
    return 0;
}

int close_world(void **state)
{
    (void)state;
    watched = 0;
    memset(hooks, 0, sizeof hooks);
    tn_world_destroy(world);
    tn_text_free(&journal);
    tn_services_destroy(services);
    tn_registry_destroy(registry);
    assert_no_errors(diagnostics);
    tn_diagnostics_destroy(diagnostics);
    assert_all_freed(&heap);
    return 0;
}

tn_object make_child(tn_object parent, const char *name)
{
    tn_object_def def = tn_default_object_def();
    def.parent = parent;
    def.name = name;
    tn_object object = tn_create(world, &def);
    assert_no_errors(diagnostics);
    return object;
}

tn_object make(const char *name)
{
    return make_child(TN_NO_OBJECT, name);
}

tn_ref add_component(tn_object object, const tn_component_def *def)
{
    tn_ref ref = tn_add_component(world, object, def);
    assert_no_errors(diagnostics);
    return ref;
}

int count_matches(tn_query query)
{
    int count = 0;
    for (tn_run run = tn_select(world, &query); tn_next(&run);)
        count += run.count;
    return count;
}

static void drop_what_was_taken(void)
{
    if (journal_taken)
        tn_text_clear(&journal);
    journal_taken = false;
}

void note(const char *format, ...)
{
    drop_what_was_taken();
    if (journal.length)
        tn_text_add_char(&journal, ' ');
    va_list arguments;
    va_start(arguments, format);
    tn_text_vprintf(&journal, format, arguments);
    va_end(arguments);
}

const char *take_journal(void)
{
    drop_what_was_taken();
    journal_taken = true;
    return tn_text_get(&journal);
}
