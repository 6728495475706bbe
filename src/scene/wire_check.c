// Checking a wire against the object that holds it, and those around that.
#include "scene/wiring.h"

static bool is_raised(const tn_wire *wire, const tn_form *form)
{
    bool raised = form->incomplete;
    for (uint32_t i = 0; !raised && i < form->part_count; i++)
        raised = tn_type_event(form->parts[i].info, wire->event);
    return raised;
}

static bool check_event(const tn_wire *wire, const tn_form *form)
{
    tn_suggestion suggestion = {.wrong = wire->event};
    bool raised = strcmp(wire->event, "moved") == 0 || tn_is_start(wire) || is_raised(wire, form);
    tn_suggest(&suggestion, TN_START);
    for (uint32_t i = 0; !raised && i < form->part_count; i++)
        tn_declared_event(form->parts[i].info, wire->event, &suggestion);
    const tn_registry *registry = wire->scene->registry;
    for (int id = 0; !raised && !*suggestion.text && id < tn_registry_count(registry); id++)
        if (tn_type_event(tn_registry_at(registry, id), wire->event))
            snprintf(suggestion.text, sizeof suggestion.text, "; %s is one that would",
                     tn_registry_at(registry, id)->type->name);
    return raised || tn_error(wire->scene->diagnostics, tn_origin_at(tn_wire_origin(wire, "event")),
                              "unknown-event", "no component of this object raises '%s'%s",
                              wire->event, suggestion.text);
}

// Turns the outlook to one of the wire's attributes.
static const tn_outlook *facing(tn_outlook *outlook, const tn_wire *wire, const char *attribute)
{
    outlook->origin = tn_wire_origin(wire, attribute);
    return outlook;
}

static bool check_objects(const tn_wire *wire, tn_outlook *o)
{
    const char *to = tn_xml_value(wire->element, "to"), *at = tn_xml_value(wire->element, "at"),
               *destroy = tn_xml_value(wire->element, "destroy");
    bool valid = true;
    if (wire->value.role == TN_ROLE_LINK && wire->value.field->kind == TN_KIND_LIST)
        valid = tn_check_references(wire->scene, o->scope, "on", wire->value.field, to,
                                    tn_wire_origin(wire, "to"));
    else if (wire->value.role == TN_ROLE_LINK && *to)
        valid = tn_check_path(facing(o, wire, "to"), to);
    for (int i = 0; i < wire->argument_count; i++)
        if (wire->arguments[i].value.kind == TN_KIND_OBJECT)
            valid &= tn_check_path(facing(o, wire, "with"), wire->arguments[i].text);
    valid &= !at || tn_check_path(facing(o, wire, "at"), at);
    valid &= !destroy || tn_check_path(facing(o, wire, "destroy"), destroy);
    return valid;
}

static bool check_clips(const tn_wire *wire, tn_outlook *o)
{
    const char *to = tn_xml_value(wire->element, "to");
    bool valid = !wire->set || !to ||
                 tn_check_clip_at(facing(o, wire, "to"), wire->set, wire->set->field->name, to);
    for (int i = 0; i < wire->argument_count; i++)
        if (wire->arguments[i].value.kind == TN_KIND_STRING)
            valid &=
                tn_check_clip_at(facing(o, wire, "with"), wire->call,
                                 wire->call->method->parameters[i].name, wire->arguments[i].text);
    return valid;
}

void tn_check_wire(tn_scene *scene, const tn_scope *scope, const tn_form_wire *placed)
{
    tn_wire *wire = placed->wire;
    if (wire->reported)
        return;
    tn_outlook o = {scene, scope,
                    .no_other = wire->event ? NULL : "an action has no 'other' object"};
    if (tn_is_start(wire) && !is_raised(wire, placed->form))
        o.no_other = "'" TN_START "' has no 'other' object";
    bool valid = !wire->event || placed->part >= 0 || check_event(wire, placed->form);
    valid &= tn_check_condition(facing(&o, wire, "if"), wire->when);
    valid &= tn_check_condition(facing(&o, wire, "unless"), wire->unless);
    valid &= tn_check_address(facing(&o, wire, "set"), wire->set);
    valid &= tn_check_address(facing(&o, wire, "add"), wire->add);
    valid &= tn_check_address(facing(&o, wire, "toggle"), wire->toggle);
    valid &= tn_check_address(facing(&o, wire, "call"), wire->call);
    valid &= !wire->from || tn_check_operand(facing(&o, wire, "from"), wire->from);
    valid &= !wire->times || tn_check_operand(facing(&o, wire, "times"), wire->times);
    valid &= check_objects(wire, &o);
    valid = valid && check_clips(wire, &o);
    wire->reported = !valid;
    if (!valid)
        tn_note_user(scene, scope, wire->source, wire->element);
}
