#include "fixture.h"

tn_game *game;
tn_systems *systems;
tn_diagnostics *errors;
test_allocator heap;

static char journal[4096];

void note(const char *format, ...)
{
    size_t length = strlen(journal);
    assert_true(length + 64 < sizeof journal);
    if (length)
        journal[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(journal + length, sizeof journal - length, format, arguments);
    va_end(arguments);
}

const char *take_journal(void)
{
    static char taken[sizeof journal];
    memcpy(taken, journal, sizeof journal);
    journal[0] = '\0';
    return taken;
}

int make_game(void **state)
{
    (void)state;
    take_journal();
    errors = tn_diagnostics_create(NULL);
    game = tn_game_create(
        &(tn_game_def){.diagnostics = errors, .allocator = test_allocator_init(&heap)});
    assert_non_null(game);
    systems = tn_game_systems(game);
    return 0;
}

int end_game(void **state)
{
    (void)state;
    tn_game_destroy(game);
    tn_diagnostics_destroy(errors);
    assert_all_freed(&heap);
    return 0;
}

probe *probe_of(tn_system *system)
{
    return tn_system_state(system);
}

static bool initialize(tn_system *system)
{
    note("%s.init", probe_of(system)->name);
    if (probe_of(system)->on_initialize)
        probe_of(system)->on_initialize(system);
    return true;
}

static bool load_content(tn_system *system)
{
    note("%s.load", probe_of(system)->name);
    return !probe_of(system)->fails_to_load;
}

static void unload_content(tn_system *system)
{
    note("%s.unload", probe_of(system)->name);
}

static void update(tn_system *system, const tn_tick *tick)
{
    probe *self = probe_of(system);
    if (self->on_update)
        self->on_update(system, tick);
    note("%s", self->name);
}

static void draw(tn_system *system, const tn_tick *tick)
{
    probe_of(system)->frame = *tick->frame;
    note("%s.draw", probe_of(system)->name);
}

const tn_system_type probe_system = {
    .name = "Probe",
    .size = sizeof(probe),
    .initialize = initialize,
    .load_content = load_content,
    .unload_content = unload_content,
    .update = update,
    .draw = draw,
};

tn_system *make_probe(const char *name)
{
    tn_system *system = tn_system_create(game, &probe_system);
    assert_non_null(system);
    probe_of(system)->name = name;
    return system;
}

tn_system *add_probe(tn_systems *collection, const char *name)
{
    tn_system *system = make_probe(name);
    assert_true(tn_systems_add(collection, system, TN_OWNED));
    return system;
}

void note_event(void *context, tn_system *system, tn_system_event event)
{
    (void)context;
    static const char *const names[] = {"added",        "removed",    "enabled", "visible",
                                        "update_order", "draw_order", "disposed"};
    note("%s.%s", probe_of(system)->name, names[event]);
}

const char *tick_journal(void)
{
    assert_true(tn_game_start(game));
    take_journal();
    assert_true(tn_game_tick(game));
    return take_journal();
}

const char *draw_journal(void)
{
    assert_true(tn_game_start(game));
    take_journal();
    tn_game_draw(game, TN_RENDER_ALL);
    return take_journal();
}
