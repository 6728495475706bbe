// Hearing events and actions. All that a world knows of its wires is in reflected fields, and the
// scene is asked for afresh each time, so snapshots, saves and reloads need nothing more.
#include "scene/wiring.h"

#include "base/report.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/query.h>

#include <stdlib.h>

typedef struct Wiring {
    tn_list wires, spent;
} Wiring;
TN_DECLARE(Wiring);

typedef struct firing {
    tn_known_wire known;
    tn_vantage from;
    int place; // Among its object's wires.
} firing;

// What a world derives from its wires, and finds again after a restore.
typedef struct switchboard {
    tn_world *world;
    const tn_allocator *allocator;
    tn_array(tn_string) events; // Those that it listens for, as constants.
    tn_array(firing) chosen;
    tn_array(tn_object) starters; // Those that may have their start before them.
    bool hears_start;
} switchboard;

static bool out_of_memory(tn_world *world)
{
    return tn_report_no_memory(tn_world_diagnostics(world));
}

tn_scene *tn_scene_of(const tn_world *world)
{
    return tn_services_get(tn_world_setup(world)->services, tn_scene);
}

// Code may have added or removed other components, so the place is counted among its own kind.
static tn_ref holder_of(const tn_world *world, tn_object object, const tn_known_wire *known)
{
    tn_ref refs[TN_MAX_COMPONENTS];
    int count = tn_list_components(world, object, known->info->type, refs, TN_MAX_COMPONENTS);
    for (int i = 0, skip = known->ordinal; i < count; i++)
        if (tn_component_type(world, refs[i]) == known->info &&
            strcmp(tn_component_name(world, refs[i]), known->name) == 0 && skip-- == 0)
            return refs[i];
    return TN_NO_REF;
}

static bool is_spent(const tn_world *world, tn_object object, tn_string text)
{
    const Wiring *wiring = tn_get(world, object, Wiring);
    int count = 0;
    const tn_string *spent = wiring ? tn_list_items(world, wiring->spent, &count) : NULL;
    for (int i = 0; i < count; i++)
        if (strcmp(tn_string_text(world, spent[i]), tn_string_text(world, text)) == 0)
            return true;
    return false;
}

static void spend(const switchboard *board, tn_object object, tn_string text)
{
    Wiring *wiring = tn_edit(board->world, object, Wiring, spent);
    if (!wiring)
        return;
    int count;
    const tn_string *before = tn_list_items(board->world, wiring->spent, &count);
    tn_array(tn_string) spent = {0};
    bool whole = true;
    for (int i = 0; whole && i <= count; i++)
        whole = tn_array_push(board->allocator, &spent, i < count ? before[i] : text);
    if (whole)
        wiring->spent = tn_list_make(board->world, TN_KIND_STRING, spent.items, count + 1);
    else
        out_of_memory(board->world);
    tn_array_free(board->allocator, &spent);
}

// `event` is NULL for the tick's actions.
static bool is_caused(const tn_tick *tick, const tn_known_wire *known, tn_object self,
                      const tn_event *event)
{
    const tn_wire *wire = known->wire;
    if (event)
        return wire->event && tn_name_equal(wire->event, event->name) &&
               (!known->info || tn_same_ref(event->source, holder_of(tick->world, self, known)));
    return wire->action && tn_pressed(tick->input, TN_ANY_PLAYER, wire->action) &&
           (!known->info || tn_enabled(tick->world, holder_of(tick->world, self, known)));
}

static void choose(switchboard *board, const tn_tick *tick, tn_object self, tn_list texts,
                   const tn_event *event)
{
    tn_world *world = tick->world;
    tn_scene *scene = tn_scene_of(world);
    tn_vantage from = {world, self, event ? event->other : TN_NO_OBJECT,
                       event ? event->value : TN_NO_VALUE};
    int count;
    const tn_string *items = tn_list_items(world, texts, &count);
    for (int i = 0; scene && i < count; i++) {
        tn_known_wire known = tn_find_wire(scene, tn_string_text(world, items[i]));
        const tn_wire *wire = known.wire;
        if (!wire || !is_caused(tick, &known, self, event) ||
            (wire->once && is_spent(world, self, known.text)) ||
            (wire->when && !tn_condition_holds(&from, wire->when)) ||
            (wire->unless && tn_condition_holds(&from, wire->unless)))
            continue;
        if (!tn_array_push(board->allocator, &board->chosen, (firing){known, from, i}))
            out_of_memory(world);
    }
}

// Every condition is settled before any wire acts, so that `if` and `unless` make an either-or.
static void fire_chosen(switchboard *board)
{
    tn_each (one, &board->chosen) {
        if (one->known.wire->once)
            spend(board, one->from.self, one->known.text);
        if (one->known.wire->after > 0)
            tn_delay_wire(&one->known, &one->from);
        else
            tn_run_wire(&one->known, &one->from);
    }
    board->chosen.count = 0;
}

static void hear(void *context, const tn_tick *tick, const tn_event *event)
{
    const Wiring *wiring = tn_get(tick->world, event->source.object, Wiring);
    if (!wiring)
        return;
    choose(context, tick, event->source.object, wiring->wires, event);
    fire_chosen(context);
}

// A start is spent as a wire is, under a text that no wire has.
static tn_string start_text(const tn_world *world)
{
    return tn_constant_string(tn_world_setup(world)->registry, TN_START);
}

static bool awaits_start(tn_world *world, tn_object object, tn_list texts)
{
    tn_scene *scene = tn_scene_of(world);
    int count;
    const tn_string *items = tn_list_items(world, texts, &count);
    bool awaits = false;
    for (int i = 0; scene && !awaits && i < count; i++) {
        const tn_wire *wire = tn_find_wire(scene, tn_string_text(world, items[i])).wire;
        awaits = wire && tn_is_start(wire);
    }
    if (!awaits || is_spent(world, object, start_text(world)))
        return false;
    tn_ref parts[TN_MAX_COMPONENTS];
    for (int i = tn_list_components(world, object, NULL, parts, TN_MAX_COMPONENTS); i--;)
        if (tn_type_event(tn_component_type(world, parts[i]), TN_START))
            return false;
    return true;
}

static bool anything_pressed(const tn_input *input)
{
    uint64_t pressed = 0;
    for (int player = 0; input && player < TN_MAX_PLAYERS; player++)
        pressed |= input->players[player].pressed;
    return pressed;
}

// The order of a pool depends on its history, and that of objects does not.
static int compare_firings(const void *left, const void *right)
{
    const firing *a = left, *b = right;
    if (a->from.self.index != b->from.self.index)
        return a->from.self.index < b->from.self.index ? -1 : 1;
    return a->place - b->place;
}

static void choose_starters(switchboard *board, const tn_tick *tick, const tn_event *start)
{
    tn_world *world = tick->world;
    tn_each (object, &board->starters) {
        const Wiring *wiring = tn_get(world, *object, Wiring);
        if (wiring && awaits_start(world, *object, wiring->wires)) {
            spend(board, *object, start_text(world));
            choose(board, tick, *object, wiring->wires, start);
        }
    }
    board->starters.count = 0;
}

static void choose_pressed(switchboard *board, const tn_tick *tick)
{
    for (tn_run run = tn_select(tick->world, &(tn_query){.all = {TN_TYPE(Wiring)}}); tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            choose(board, tick, tn_run_object(&run, i), ((Wiring *)run.all[0])[i].wires, NULL);
}

static void order_chosen(switchboard *board)
{
    if (board->chosen.count > 1)
        qsort(board->chosen.items, board->chosen.count, sizeof(firing), compare_firings);
}

static void choose_screens_own(switchboard *board, const tn_tick *tick, const tn_event *event)
{
    tn_scene *scene = tn_scene_of(tick->world);
    const tn_screen *screen = tn_screen_of(tick->world);
    const char *name = screen ? tn_screen_name(screen) : "";
    const tn_unit *unit = scene ? tn_unit_named(&scene->screens, name) : NULL;
    if (unit)
        choose(board, tick, TN_NO_OBJECT, tn_wire_texts(scene, unit->form), event);
}

static void step(void *state, const tn_tick *tick)
{
    static const tn_event start = {.name = TN_START};
    switchboard *board = state;
    choose_starters(board, tick, &start);
    order_chosen(board);
    if (tick->number == 0)
        choose_screens_own(board, tick, &start);
    fire_chosen(board);
    if (!anything_pressed(tick->input))
        return;
    choose_pressed(board, tick);
    order_chosen(board);
    choose_screens_own(board, tick, NULL);
    fire_chosen(board);
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    switchboard *board = tn_new(allocator, switchboard);
    if (board)
        *board = (switchboard){world, .allocator = allocator};
    else
        out_of_memory(world);
    return board;
}

static void destroy(void *state)
{
    switchboard *board = state;
    tn_array_free(board->allocator, &board->events);
    tn_array_free(board->allocator, &board->chosen);
    tn_array_free(board->allocator, &board->starters);
    tn_delete(board->allocator, board);
}

static const tn_subsystem subsystem = {"wiring", create, destroy, .step = step, .order = -1000};

static bool listen_for(switchboard *board, const char *event)
{
    tn_registry *registry = tn_world_setup(board->world)->registry;
    tn_each (known, &board->events)
        if (tn_name_equal(tn_constant_text(registry, *known), event))
            return true;
    tn_listener_def listener = {event, .function = hear, .context = board};
    return (tn_array_push(board->allocator, &board->events, tn_constant_string(registry, event)) ||
            out_of_memory(board->world)) &&
           !TN_IS_NULL(tn_listen(board->world, &listener));
}

static bool listen_for_all(tn_world *world, tn_list texts)
{
    switchboard *board = tn_world_subsystem(world, &subsystem);
    tn_scene *scene = tn_scene_of(world);
    int count;
    const tn_string *items = tn_list_items(world, texts, &count);
    for (int i = 0; board && scene && i < count; i++) {
        const tn_wire *wire = tn_find_wire(scene, tn_string_text(world, items[i])).wire;
        if (wire && wire->event && !listen_for(board, wire->event))
            return false;
        board->hears_start |= wire && tn_is_start(wire);
    }
    return board;
}

static void attach(Wiring *self, const tn_tick *tick)
{
    listen_for_all(tick->world, self->wires);
}

static bool expect_start(tn_world *world, tn_object object, tn_list texts)
{
    switchboard *board = tn_world_find_subsystem(world, &subsystem);
    return !board || !board->hears_start || !tn_object_enabled(world, object) ||
           !awaits_start(world, object, texts) ||
           tn_array_push(board->allocator, &board->starters, object) || out_of_memory(world);
}

static void enable(Wiring *self, const tn_tick *tick)
{
    expect_start(tick->world, tick->object, self->wires);
}

// A restore enables its own objects afresh.
static void detach(Wiring *self, const tn_tick *tick)
{
    (void)self;
    switchboard *board = tn_world_is_restoring(tick->world)
                             ? tn_world_find_subsystem(tick->world, &subsystem)
                             : NULL;
    if (board)
        board->starters.count = 0;
}

TN_COMPONENT(Wiring, "The <on> elements of its object. The engine adds it.",
    TN_LIST(wires, TN_KIND_STRING, "Each one, with its folder and the component that holds it.", .storage = TN_RUNTIME),
    TN_LIST(spent, TN_KIND_STRING, "Those that act only once, and have.", .storage = TN_RUNTIME),
    TN_ATTACH(attach),
    TN_DETACH(detach),
    TN_ENABLE(enable),
    TN_CHANGED(attach));

bool tn_register_wiring(tn_registry *registry, tn_diagnostics *diagnostics)
{
    return tn_register(registry, TN_TYPE(Wiring), diagnostics) &&
           tn_register(registry, TN_TYPE(WireDelay), diagnostics) &&
           tn_register(registry, TN_TYPE(WireEase), diagnostics);
}

bool tn_connect_wires(tn_world *world, const tn_form *form, tn_object object)
{
    if (TN_IS_NULL(object))
        return !form->wire_count || tn_world_subsystem(world, &subsystem);
    tn_list texts = tn_wire_texts(form->wire_count ? form->wires->wire->scene : NULL, form);
    if (form->wire_count && TN_IS_NULL(texts))
        return out_of_memory(world);
    Wiring *wiring = tn_get(world, object, Wiring);
    if (!wiring && !form->wire_count)
        return true;
    // One that is attached listens at once, and not only from the next commit's marks.
    if (wiring && !(listen_for_all(world, texts) && expect_start(world, object, texts)))
        return false;
    wiring = wiring ? tn_edit(world, object, Wiring, wires) : tn_add(world, object, Wiring);
    if (wiring)
        wiring->wires = texts;
    return wiring;
}
