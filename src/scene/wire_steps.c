// What a wire does. An object that has gone by the time it fires is skipped: that is play, not a
// fault in the file.
#include "scene/wiring.h"

#include <tenon/slots.h>

static const char *said(const tn_wire *wire, const char *attribute)
{
    return tn_xml_value(wire->element, attribute);
}

// A handle means nothing in another screen's world.
static tn_value object_value(const tn_vantage *from, const char *path, const tn_world *world)
{
    tn_target found;
    bool usable = *path && tn_see_object(from, path, &found) && found.world == world;
    return (tn_value){TN_KIND_OBJECT, {.object = usable ? found.object : TN_NO_OBJECT}};
}

// What `from` and `times` give, as `world` would hold it. A product is in the `kind` that is
// wanted, so that it is rounded once at most.
static bool fetch(const tn_wire *wire, const tn_vantage *from, tn_world *world, tn_kind kind,
                  tn_value *value)
{
    tn_world *home;
    tn_value factor = TN_FLOAT(wire->factor);
    if ((wire->times && !tn_get_operand(from, wire->times, &factor, &home)) ||
        !tn_get_operand(from, wire->from, value, &home))
        return false;
    *value = tn_number_of(factor) == 1
                 ? tn_carry_value(*value, home, world)
                 : tn_weigh_values((tn_value){.kind = kind}, 0, *value, tn_number_of(factor));
    return true;
}

static tn_value pending(const tn_address *address, tn_target target)
{
    return tn_addressed_part(address, tn_read_pending_target(address, target));
}

static void set(const tn_known_wire *known, const tn_vantage *from)
{
    const tn_wire *wire = known->wire;
    tn_target target;
    if (!wire->set || !tn_see_address(from, wire->set, &target))
        return;
    tn_value value = {.kind = tn_addressed_field(wire->set).kind};
    memcpy(&value.as, wire->value.bytes + wire->value.start, wire->value.size);
    if (wire->from && !fetch(wire, from, target.world, value.kind, &value))
        return;
    if (!wire->from && value.kind == TN_KIND_OBJECT)
        value = object_value(from, said(wire, "to"), target.world);

    tn_stop_easing(wire->scene, from->world, wire->set, target);
    if (wire->over > 0)
        tn_ease_wire(known, from, pending(wire->set, target), value);
    else if (wire->from || value.kind == TN_KIND_OBJECT)
        tn_write_computed(wire->set, target, value, false);
    else
        tn_write_target(wire->set, target, &wire->value, said(wire, "to"));
}

static void add_and_toggle(const tn_wire *wire, const tn_vantage *from)
{
    tn_target target;
    tn_value by = wire->by;
    if (wire->add && tn_see_address(from, wire->add, &target) &&
        (!wire->from || fetch(wire, from, target.world, tn_addressed_field(wire->add).kind, &by)))
        tn_write_computed(wire->add, target, tn_weigh_values(pending(wire->add, target), 1, by, 1),
                          false);
    if (wire->toggle && tn_see_address(from, wire->toggle, &target))
        tn_write_computed(wire->toggle, target, TN_BOOL(!pending(wire->toggle, target).as.boolean),
                          false);
}

static void call(const tn_wire *wire, const tn_vantage *from)
{
    tn_target target;
    if (!wire->call || !tn_see_address(from, wire->call, &target))
        return;
    const tn_method *method = wire->call->method;
    tn_value values[TN_MAX_ARGUMENTS];
    for (int i = 0; i < wire->argument_count; i++) {
        const tn_argument *argument = &wire->arguments[i];
        values[i] = argument->value.kind == TN_KIND_OBJECT
                        ? object_value(from, argument->text, target.world)
                        : argument->value;
    }
    if (wire->from && !fetch(wire, from, target.world, method->parameters->kind, values))
        return;
    if (wire->from && method->parameters->kind == TN_KIND_INT)
        values[0] = tn_weigh_values(TN_INT(0), 0, values[0], 1);
    tn_call_method(target.world, target.component, method->name, values,
                   wire->from ? 1 : wire->argument_count, NULL);
}

static void spawn_and_destroy(const tn_wire *wire, const tn_vantage *from)
{
    const char *type = said(wire, "spawn"), *at = said(wire, "at"), *doomed = said(wire, "destroy");
    tn_target target;
    if (type && !at && TN_IS_NULL(from->self))
        tn_spawn_type(from->world, type, NULL);
    else if (type && tn_see_object(from, at ? at : "self", &target))
        tn_spawn_type_at(target.world, type, tn_world_position(target.world, target.object));
    if (doomed && tn_see_object(from, doomed, &target))
        tn_destroy(target.world, target.object);
}

static void change_game(const tn_wire *wire, tn_world *world)
{
    static const struct {
        const char *attribute;
        tn_screen_verb verb;
    } verbs[] = {{"pop", TN_SCREEN_POP},
                 {"restart", TN_SCREEN_RESTART},
                 {"switch", TN_SCREEN_SWITCH},
                 {"switch_all", TN_SCREEN_SWITCH_ALL},
                 {"push", TN_SCREEN_PUSH}};
    const tn_screen *screen = tn_screen_of(world);
    const char *own = screen && *tn_screen_name(screen) ? tn_screen_name(screen) : NULL;
    for (size_t i = 0; i < TN_COUNT_OF(verbs); i++) {
        tn_screen_verb verb = verbs[i].verb;
        bool may_be_own = verb == TN_SCREEN_POP || verb == TN_SCREEN_RESTART;
        const char *name =
            may_be_own ? tn_wired_screen(wire, verbs[i].attribute) : said(wire, verbs[i].attribute);
        // A second click on "pause" finds its work done.
        if (!name || (verb == TN_SCREEN_PUSH && !said(wire, "pop") &&
                      tn_find_screen(wire->scene->game, name)))
            continue;
        tn_change_screen(wire->scene->game,
                         &(tn_screen_change){
                             .verb = verb,
                             .name = *name ? name : own,
                             .from = verb == TN_SCREEN_SWITCH ? own : NULL,
                             .loading_screen = verb == TN_SCREEN_POP ? NULL : said(wire, "loading"),
                             .at = tn_xml_at(wire->source->xml, wire->element),
                         });
    }
    if (said(wire, "save"))
        tn_save_slot(wire->scene->game, said(wire, "save"));
    if (said(wire, "load"))
        tn_load_slot(wire->scene->game, said(wire, "load"));
    if (wire->quits)
        tn_game_exit(wire->scene->game);
}

void tn_run_wire(const tn_known_wire *known, const tn_vantage *from)
{
    set(known, from);
    add_and_toggle(known->wire, from);
    call(known->wire, from);
    spawn_and_destroy(known->wire, from);
    change_game(known->wire, from->world);
}
