// Running <on>. An object that has gone by the time a wire fires is skipped: that is play, not a
// fault in the file.
#include "scene/wiring.h"

#include "scene/target.h"

#include <tenon/event.h>

#include <string.h>

typedef struct firing {
    const tn_wire *wire;
    tn_world *world;
    tn_object self, other;
} firing;

static const char *said(const firing *f, const char *attribute)
{
    return tn_xml_value(f->wire->element, attribute);
}

static bool find_object(const firing *f, const char *path, tn_target *target)
{
    const char *below_self = tn_path_after(path, "self"),
               *below = below_self ? below_self : tn_path_after(path, "other");
    *target = (tn_target){.world = f->world, .object = below_self ? f->self : f->other};
    if (!below) {
        target->object = tn_find(f->world, f->self, path);
        return !TN_IS_NULL(target->object) ||
               tn_find_on_named_screen(f->wire->scene->game, path, target);
    }
    char names[512], *rest = *below ? names : NULL;
    snprintf(names, sizeof names, "%s", below);
    while (rest && !TN_IS_NULL(target->object))
        target->object = tn_find_child(f->world, target->object, strsep(&rest, "/"));
    return tn_exists(f->world, target->object);
}

static bool find_address(const firing *f, const char *attribute, tn_access access,
                         tn_address *address, tn_target *target)
{
    const char *text = said(f, attribute);
    return text &&
           tn_parse_address(f->wire->scene->registry, text, access, address, TN_NOWHERE, NULL) &&
           find_object(f, address->path, target) && tn_find_target_component(address, target);
}

// A handle means nothing in another screen's world.
static tn_value object_value(const firing *f, const char *path, const tn_world *world)
{
    tn_target found;
    bool usable = *path && find_object(f, path, &found) && found.world == world;
    return (tn_value){TN_KIND_OBJECT, {.object = usable ? found.object : TN_NO_OBJECT}};
}

static void set_and_call(const firing *f)
{
    const tn_wire *wire = f->wire;
    tn_address address;
    tn_target target;
    if (find_address(f, "set", TN_WRITE, &address, &target)) {
        if (address.field->kind == TN_KIND_OBJECT)
            tn_set_field(target.world, target.component, address.field->name,
                         object_value(f, said(f, "to"), target.world));
        else
            tn_write_target(&address, target, &wire->value, said(f, "to"));
    }
    if (find_address(f, "call", TN_CALL, &address, &target)) {
        tn_value values[TN_MAX_ARGUMENTS];
        for (int i = 0; i < wire->argument_count; i++) {
            const tn_argument *argument = &wire->arguments[i];
            values[i] = argument->value.kind == TN_KIND_OBJECT
                            ? object_value(f, argument->text, target.world)
                            : argument->value;
        }
        tn_call_method(target.world, target.component, address.method->name, values,
                       wire->argument_count, NULL);
    }
}

static void spawn_and_destroy(const firing *f)
{
    const char *type = said(f, "spawn"), *at = said(f, "at"), *doomed = said(f, "destroy");
    tn_target target;
    if (type && !at && TN_IS_NULL(f->self))
        tn_spawn_type(f->world, type, NULL);
    else if (type && find_object(f, at ? at : "self", &target))
        tn_spawn_type_at(target.world, type, tn_world_position(target.world, target.object));
    if (doomed && find_object(f, doomed, &target))
        tn_destroy(target.world, target.object);
}

static void change_screens(const firing *f)
{
    static const struct {
        const char *attribute;
        tn_screen_verb verb;
    } verbs[] = {{"pop", TN_SCREEN_POP},
                 {"restart", TN_SCREEN_RESTART},
                 {"switch", TN_SCREEN_SWITCH},
                 {"switch_all", TN_SCREEN_SWITCH_ALL},
                 {"push", TN_SCREEN_PUSH}};
    const tn_wire *wire = f->wire;
    const tn_screen *screen = tn_screen_of(f->world);
    const char *own = screen && *tn_screen_name(screen) ? tn_screen_name(screen) : NULL;
    for (size_t i = 0; i < TN_COUNT_OF(verbs); i++) {
        tn_screen_verb verb = verbs[i].verb;
        bool may_be_own = verb == TN_SCREEN_POP || verb == TN_SCREEN_RESTART;
        const char *name =
            may_be_own ? tn_wired_screen(wire, verbs[i].attribute) : said(f, verbs[i].attribute);
        // A second click on "pause" finds its work done.
        if (!name ||
            (verb == TN_SCREEN_PUSH && !said(f, "pop") && tn_find_screen(wire->scene->game, name)))
            continue;
        tn_change_screen(wire->scene->game,
                         &(tn_screen_change){
                             .verb = verb,
                             .name = *name ? name : own,
                             .from = verb == TN_SCREEN_SWITCH ? own : NULL,
                             .loading_screen = verb == TN_SCREEN_POP ? NULL : said(f, "loading"),
                             .at = tn_xml_at(wire->source->xml, wire->element),
                         });
    }
    if (wire->quits)
        tn_game_exit(wire->scene->game);
}

static void fire(const firing *f)
{
    set_and_call(f);
    spawn_and_destroy(f);
    change_screens(f);
}

// Code may have added or removed other components, so the place is counted among its own kind.
static tn_ref wired_component(const tn_world *world, tn_object object, const tn_form_wire *placed)
{
    const tn_form_part *parts = placed->form->parts, *part = &parts[placed->part];
    const char *name = part->name ? part->name : "";
    int skip = 0;
    for (const tn_form_part *other = parts; other < part; other++)
        skip += other->info == part->info && strcmp(other->name ? other->name : "", name) == 0;
    tn_ref refs[TN_MAX_COMPONENTS];
    for (int i = 0,
             count = tn_list_components(world, object, part->info->type, refs, TN_MAX_COMPONENTS);
         i < count; i++)
        if (tn_component_type(world, refs[i]) == part->info &&
            strcmp(tn_component_name(world, refs[i]), name) == 0 && skip-- == 0)
            return refs[i];
    return TN_NO_REF;
}

static void on_event(void *context, const tn_tick *tick, const tn_event *event)
{
    const tn_form_wire *placed = context;
    tn_object self = event->source.object;
    if (placed->part < 0 || tn_same_ref(event->source, wired_component(tick->world, self, placed)))
        fire(&(firing){placed->wire, tick->world, self, event->other});
}

typedef struct watcher {
    const tn_form_wire *placed;
    tn_object object;
} watcher;

// A world's wires that wait for an action.
typedef struct watchers {
    const tn_allocator *allocator;
    tn_array(watcher) list;
} watchers;

static void *create_watchers(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    watchers *w = tn_new(allocator, watchers);
    if (w)
        w->allocator = allocator;
    else
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "out-of-memory", "out of memory");
    return w;
}

static void destroy_watchers(void *state)
{
    watchers *w = state;
    tn_array_free(w->allocator, &w->list);
    tn_delete(w->allocator, w);
}

static bool is_running(const tn_world *world, watcher one)
{
    if (one.placed->part >= 0)
        return tn_enabled(world, wired_component(world, one.object, one.placed));
    return TN_IS_NULL(one.object) || tn_object_enabled(world, one.object);
}

// Firing may spawn objects that add watchers. Those wait for the next press.
static void watch_actions(void *state, const tn_tick *tick)
{
    watchers *w = state;
    uint32_t kept = 0;
    tn_each (one, &w->list)
        if (TN_IS_NULL(one->object) || tn_exists(tick->world, one->object))
            w->list.items[kept++] = *one;
    w->list.count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        watcher one = w->list.items[i];
        if (tn_pressed(tick->input, TN_ANY_PLAYER, one.placed->wire->action) &&
            is_running(tick->world, one))
            fire(&(firing){one.placed->wire, tick->world, one.object, TN_NO_OBJECT});
    }
}

static const tn_subsystem action_wires = {.name = "wiring",
                                          .create = create_watchers,
                                          .destroy = destroy_watchers,
                                          .step = watch_actions,
                                          .order = -1000};

bool tn_connect_wires(tn_world *world, const tn_form *form, tn_object object)
{
    for (uint32_t i = 0; i < form->wire_count; i++) {
        tn_form_wire *placed = &form->wires[i];
        if (placed->wire->event) {
            if (TN_IS_NULL(tn_listen(world, &(tn_listener_def){placed->wire->event, object, object,
                                                               on_event, placed})))
                return false;
            continue;
        }
        watchers *w = tn_world_subsystem(world, &action_wires);
        if (!w || !tn_array_push(w->allocator, &w->list, (watcher){placed, object}))
            return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "out-of-memory",
                            "out of memory");
    }
    return true;
}
