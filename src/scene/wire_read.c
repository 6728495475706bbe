// Reading <on>, with the checks that do not depend on where it stands.
#include "scene/wiring.h"

#include "game/slots.h"

TN_PRINTF(3, 4)
static bool refuse(const tn_wire *wire, const char *attribute, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(wire->scene->diagnostics, TN_ERROR, tn_origin_at(tn_wire_origin(wire, attribute)),
              "bad-wiring", format, arguments);
    va_end(arguments);
    return false;
}

static bool has(const tn_wire *wire, const char *attribute)
{
    return tn_xml_find(wire->element, attribute);
}

const char *tn_declared_event(const tn_type_info *info, const char *name, tn_suggestion *suggestion)
{
    for (int i = 0; i < info->event_count; i++)
        tn_suggest(suggestion, info->events[i].name);
    const tn_event_def *event = tn_type_event(info, name);
    return event ? event->name : NULL;
}

static bool read_event(tn_wire *wire, tn_origin origin, const tn_type_info *info)
{
    const tn_registry *registry = wire->scene->registry;
    const char *name = origin.attribute->value;
    tn_suggestion suggestion = {.wrong = name};
    if (info) {
        wire->event = tn_declared_event(info, name, &suggestion);
        if (tn_name_equal(name, TN_START))
            snprintf(suggestion.text, sizeof suggestion.text,
                     "; for its object's, put this <on> directly in that");
    } else {
        wire->event = tn_name_equal(name, "moved")    ? "moved"
                      : tn_name_equal(name, TN_START) ? TN_START
                                                      : NULL;
        tn_suggest(&suggestion, "moved");
        tn_suggest(&suggestion, TN_START);
        for (int id = 0; !wire->event && id < tn_registry_count(registry); id++)
            wire->event = tn_declared_event(tn_registry_at(registry, id), name, &suggestion);
    }
    return wire->event || tn_error(wire->scene->diagnostics, tn_origin_at(origin), "unknown-event",
                                   "%s raises no event '%s'%s",
                                   info ? info->type->name : "this object", name, suggestion.text);
}

static bool read_cause(tn_wire *wire, tn_tag parent, const tn_type_info *info)
{
    static const tn_field action_field = {
        .name = "action", .kind = TN_KIND_STRING, .asset = "action"};
    tn_origin event = tn_wire_origin(wire, "event"), action = tn_wire_origin(wire, "action");
    if (!event.attribute == !action.attribute || (action.attribute && !*action.attribute->value))
        return refuse(wire, "", "<on> needs either 'event' or 'action'");
    if (event.attribute && parent == TN_TAG_SCREEN &&
        !tn_name_equal(event.attribute->value, TN_START))
        return refuse(wire, "event",
                      "a screen's only event is '" TN_START
                      "'; put this <on> in the object that raises it");
    if (event.attribute)
        return read_event(wire, event, info);
    wire->action = action.attribute->value;
    return tn_read_setting(wire->scene, action, "on", &action_field, TN_WHOLE, &(tn_setting){0});
}

// Of the classes that may raise the wire's event, those that give it a value must agree on its
// kind.
static tn_wording wording_of(const tn_wire *wire, const char *attribute, const tn_type_info *info)
{
    const tn_registry *registry = wire->scene->registry;
    tn_wording wording = {wire->scene, .origin = tn_wire_origin(wire, attribute)};
    for (int id = 0; wire->event && id < tn_registry_count(registry); id++) {
        const tn_type_info *raiser = tn_registry_at(registry, id);
        const tn_event_def *event = tn_type_event(raiser, wire->event);
        if (!event || !event->carries || (info && raiser != info))
            continue;
        if (wording.carries && wording.carries != event->carries)
            wording.no_value =
                "that event's 'value' depends on who raises it; put this <on> inside the component";
        wording.carries = event->carries;
    }
    if (!wording.carries)
        wording.no_value =
            wire->event ? "that event carries no 'value'" : "an action has no 'value'";
    return wording;
}

static bool read_condition(tn_wire *wire, const char *attribute, const tn_type_info *info,
                           const tn_condition **condition)
{
    if (!has(wire, attribute))
        return true;
    tn_wording wording = wording_of(wire, attribute, info);
    return (*condition = tn_read_condition(&wording));
}

static tn_operand *read_operand(const tn_wire *wire, const char *attribute,
                                const tn_type_info *info)
{
    tn_wording wording = wording_of(wire, attribute, info);
    if (wire->after > 0)
        wording.no_value = "the event's 'value' is gone 'after' a delay";
    tn_operand *operand = tn_scene_alloc(wire->scene, sizeof *operand);
    return operand && tn_read_operand(&wording, wording.origin.attribute->value, operand) ? operand
                                                                                          : NULL;
}

static bool read_times(tn_wire *wire, const tn_type_info *info)
{
    static const tn_field factor = {.name = "times", .kind = TN_KIND_FLOAT};
    tn_origin origin = tn_wire_origin(wire, "times");
    if (!tn_is_quantity(wire->from->field.kind))
        return refuse(
            wire, "times",
            "'times' multiplies a number, vector, rotation or colour, but 'from' gives a value of the kind %s",
            tn_kind_name(wire->from->field.kind));
    if (tn_is_literal_number(origin.attribute->value)) {
        tn_setting setting;
        if (!tn_read_setting(wire->scene, origin, "on", &factor, TN_WHOLE, &setting))
            return false;
        memcpy(&wire->factor, setting.bytes, sizeof wire->factor);
        return true;
    }
    return (wire->times = read_operand(wire, "times", info)) &&
           (tn_is_number(wire->times->field.kind) ||
            refuse(wire, "times", "'times' takes a number, but %s is of the kind %s",
                   wire->times->field.name, tn_kind_name(wire->times->field.kind)));
}

static bool read_from(tn_wire *wire, const tn_type_info *info)
{
    wire->factor = 1;
    return (wire->from = read_operand(wire, "from", info)) &&
           (!has(wire, "times") || read_times(wire, info));
}

static bool check_from(const tn_wire *wire, const char *name, tn_kind kind)
{
    tn_kind given = wire->from->field.kind;
    if (given != kind && !(tn_is_number(given) && tn_is_number(kind)))
        return refuse(wire, "from", "'from' gives a value of the kind %s, but %s takes %s",
                      tn_kind_name(given), name, tn_kind_name(kind));
    return tn_is_quantity(kind) || kind == TN_KIND_BOOL || kind == TN_KIND_STRING ||
           kind == TN_KIND_OBJECT ||
           refuse(wire, "from", "'from' cannot copy a value of the kind %s", tn_kind_name(kind));
}

static const tn_address *read_address(const tn_wire *wire, const char *attribute, tn_access access)
{
    tn_origin origin = tn_wire_origin(wire, attribute);
    return tn_keep_address(wire->scene, origin, origin.attribute->value, access);
}

static bool check_quantity(const tn_wire *wire, const char *attribute, const tn_field *field)
{
    return tn_is_quantity(field->kind) ||
           refuse(wire, attribute,
                  "'%s' takes a number, vector, rotation or colour, but %s is of the kind %s",
                  attribute, field->name, tn_kind_name(field->kind));
}

// No number, vector or colour can be read as an address, so this refuses nothing that would work.
static bool check_literal(const tn_wire *wire, const char *attribute, tn_kind kind)
{
    const char *text = tn_xml_value(wire->element, attribute);
    tn_address address;
    return !text || !tn_is_quantity(kind) ||
           !tn_parse_address(wire->scene->registry, text, TN_READ, &address, TN_NOWHERE, NULL) ||
           refuse(wire, attribute,
                  "'%s' takes a value as written; to read '%s', write 'from' in its place",
                  attribute, text);
}

static bool read_set(tn_wire *wire)
{
    if (!has(wire, "to") && !wire->from)
        return refuse(wire, "set", "'set' needs a value in 'to', or an address in 'from'");
    if (!(wire->set = read_address(wire, "set", TN_WRITE)))
        return false;
    tn_field field = tn_addressed_field(wire->set);
    if ((has(wire, "over") && !check_quantity(wire, "over", &field)) ||
        !check_literal(wire, "to", field.kind))
        return false;
    return wire->from ? check_from(wire, field.name, field.kind)
                      : tn_read_setting(wire->scene, tn_wire_origin(wire, "to"),
                                        tn_address_owner(wire->set), wire->set->field,
                                        wire->set->axis, &wire->value);
}

static bool read_add(tn_wire *wire)
{
    if (!(wire->add = read_address(wire, "add", TN_WRITE)))
        return false;
    tn_field field = tn_addressed_field(wire->add);
    if (!check_quantity(wire, "add", &field) || !check_literal(wire, "by", field.kind))
        return false;
    if (wire->from)
        return check_from(wire, field.name, field.kind);
    wire->by = TN_INT(1);
    if (!has(wire, "by"))
        return tn_is_number(field.kind) || refuse(wire, "add", "'add' needs an amount in 'by'");
    // The range is that of the sum.
    field.min = field.max = 0;
    tn_setting by;
    bool valid = tn_read_setting(wire->scene, tn_wire_origin(wire, "by"),
                                 tn_address_owner(wire->add), &field, TN_WHOLE, &by);
    wire->by.kind = field.kind;
    memcpy(&wire->by.as, by.bytes, sizeof wire->by.as);
    return valid;
}

static bool read_toggle(tn_wire *wire)
{
    if (!(wire->toggle = read_address(wire, "toggle", TN_WRITE)))
        return false;
    const tn_field *field = wire->toggle->field;
    return field->kind == TN_KIND_BOOL ||
           refuse(wire, "toggle", "'toggle' takes a boolean, but %s is of the kind %s", field->name,
                  tn_kind_name(field->kind));
}

static bool read_call(tn_wire *wire)
{
    tn_scene *scene = wire->scene;
    tn_origin with = tn_wire_origin(wire, "with");
    if (!(wire->call = read_address(wire, "call", TN_CALL)))
        return false;
    const tn_method *method = wire->call->method;
    int wanted = 0, given = with.attribute != NULL;
    while (wanted < TN_MAX_ARGUMENTS && method->parameters[wanted].kind)
        wanted++;
    if (wire->from)
        return wanted == 1 ? check_from(wire, method->name, method->parameters->kind)
                           : refuse(wire, "from", "'from' gives one argument, and %s.%s takes %d",
                                    tn_address_owner(wire->call), method->name, wanted);
    if (wanted == 1 && !check_literal(wire, "with", method->parameters->kind))
        return false;
    char *rest = tn_arena_text(&scene->arena, with.attribute ? with.attribute->value : "");
    if (!rest)
        return tn_scene_out_of_memory(scene);
    // A lone argument may hold a ';' of its own.
    for (const char *at = rest; wanted != 1 && *at; at++)
        given += *at == ';';
    if (given != wanted)
        return refuse(wire, with.attribute ? "with" : "call",
                      "%s.%s takes %d argument%s, and 'with' gives %d",
                      tn_address_owner(wire->call), method->name, wanted, wanted == 1 ? "" : "s",
                      given);
    bool valid = true;
    for (int i = 0; i < wanted; i++) {
        tn_argument *argument = &wire->arguments[wire->argument_count++];
        tn_kind kind = method->parameters[i].kind;
        argument->text = wanted > 1 ? strsep(&rest, ";") : rest;
        argument->text += wanted > 1 ? strspn(argument->text, " ") : 0;
        // A parameter has no list of choices, so those are given by number.
        tn_field field = {.name = method->name,
                          .kind =
                              kind == TN_KIND_ENUM || kind == TN_KIND_FLAGS ? TN_KIND_INT : kind,
                          .item = TN_KIND_STRING};
        tn_setting setting;
        valid &= tn_read_setting_text(scene, with, argument->text, tn_address_owner(wire->call),
                                      &field, TN_WHOLE, &setting);
        argument->value.kind = kind;
        memcpy(&argument->value.as, setting.bytes, sizeof argument->value.as);
    }
    return valid;
}

static bool read_flag(const tn_wire *wire, const char *text, bool *flag)
{
    tn_problem problem;
    return tn_value_parse(&(tn_value_home){.registry = wire->scene->registry},
                          &(tn_field){.kind = TN_KIND_BOOL}, TN_WHOLE, text, flag, &problem);
}

const char *tn_wired_screen(const tn_wire *wire, const char *verb)
{
    const char *name = tn_xml_value(wire->element, verb);
    bool flag;
    if (!name || !read_flag(wire, name, &flag))
        return name;
    return flag ? "" : NULL;
}

static bool read_names(tn_wire *wire)
{
    static const char *const verbs[] = {"pop",        "restart", "switch",
                                        "switch_all", "push",    "loading"};
    static const tn_field screen = {.name = "screen", .kind = TN_KIND_STRING, .asset = "screen"};
    static const tn_field type = {.name = "spawn", .kind = TN_KIND_TYPE_NAME};
    tn_setting unused;
    bool valid = !has(wire, "spawn") || tn_read_setting(wire->scene, tn_wire_origin(wire, "spawn"),
                                                        "on", &type, TN_WHOLE, &unused);
    for (size_t i = 0; i < TN_COUNT_OF(verbs); i++) {
        const char *name =
            i < 2 ? tn_wired_screen(wire, verbs[i]) : tn_xml_value(wire->element, verbs[i]);
        if (name && *name)
            valid &= tn_read_setting(wire->scene, tn_wire_origin(wire, verbs[i]), "on", &screen,
                                     TN_WHOLE, &unused);
    }
    return valid;
}

static bool check_slot(const tn_wire *wire, const char *attribute)
{
    const char *slot = tn_xml_value(wire->element, attribute);
    return !slot || tn_is_slot_name(slot) ||
           refuse(wire, attribute,
                  "'%s' cannot name a save slot: use up to %d letters, digits, spaces, '-' and '_'",
                  slot, TN_MAX_SLOT_NAME);
}

static bool check_shape(const tn_wire *wire)
{
    static const char *const verbs[] = {"set",     "add",  "toggle",  "call",   "spawn",
                                        "destroy", "pop",  "restart", "switch", "switch_all",
                                        "push",    "save", "load",    "quit"};
    static const char *const pairs[][2] = {{"to", "set"},    {"over", "set"}, {"by", "add"},
                                           {"with", "call"}, {"at", "spawn"}, {"times", "from"}};
    bool does_something = false;
    for (size_t i = 0; i < TN_COUNT_OF(verbs); i++) {
        const char *value = tn_xml_value(wire->element, verbs[i]);
        if (value && !*value)
            return refuse(wire, verbs[i], "'%s' is empty", verbs[i]);
        does_something |= value != NULL;
    }
    for (size_t i = 0; i < TN_COUNT_OF(pairs); i++)
        if (has(wire, pairs[i][0]) && !has(wire, pairs[i][1]))
            return refuse(wire, pairs[i][0], "'%s' goes with '%s', which is missing", pairs[i][0],
                          pairs[i][1]);
    if (has(wire, "from") && (has(wire, "set") + has(wire, "add") + has(wire, "call") != 1 ||
                              has(wire, "to") || has(wire, "by") || has(wire, "with")))
        return refuse(wire, "from",
                      "'from' goes with just one of set, add and call, in place of to, by or with");
    if (has(wire, "loading") && !has(wire, "push") && !has(wire, "switch") &&
        !has(wire, "switch_all") && !has(wire, "restart"))
        return refuse(wire, "loading", "'loading' goes with push, switch, switch_all or restart");
    return does_something ||
           refuse(
               wire, "",
               "this <on> does nothing; give it set, add, toggle, call, spawn, destroy, push, pop, switch, switch_all, restart, save, load or quit");
}

// The vocabulary has checked it.
static void read_plain(const tn_wire *wire, const char *attribute, void *value)
{
    tn_problem problem;
    if (has(wire, attribute))
        tn_value_parse(&(tn_value_home){0}, tn_find_attribute(TN_TAG_ON, attribute), TN_WHOLE,
                       tn_xml_value(wire->element, attribute), value, &problem);
}

void tn_read_wire(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                  tn_tag parent, const tn_type_info *info, tn_wire **list)
{
    tn_wire *wire = tn_scene_alloc(scene, sizeof *wire);
    if (!wire)
        return;
    *wire = (tn_wire){.scene = scene, .source = source, .element = element, .next = *list};
    bool known = tn_read_leaf(scene, source, element, TN_TAG_ON, NULL);
    bool valid =
        (known || has(wire, "event") || has(wire, "action")) && read_cause(wire, parent, info);
    if (!known || !check_shape(wire))
        return;
    read_plain(wire, "after", &wire->after);
    read_plain(wire, "over", &wire->over);
    read_plain(wire, "once", &wire->once);
    read_plain(wire, "quit", &wire->quits);
    if (wire->once && parent == TN_TAG_SCREEN)
        valid = refuse(wire, "once", "only an object remembers 'once'; put this <on> in one");
    // With no cause there is no telling what 'value' is.
    if (wire->event || wire->action) {
        valid &= read_condition(wire, "if", info, &wire->when);
        valid &= read_condition(wire, "unless", info, &wire->unless);
    }
    if (has(wire, "from") && (!valid || !read_from(wire, info)))
        return;
    valid &= !has(wire, "set") || read_set(wire);
    valid &= !has(wire, "add") || read_add(wire);
    valid &= !has(wire, "toggle") || read_toggle(wire);
    valid &= !has(wire, "call") || read_call(wire);
    valid &= read_names(wire);
    valid &= check_slot(wire, "save");
    valid &= check_slot(wire, "load");
    if (valid)
        *list = wire;
}
