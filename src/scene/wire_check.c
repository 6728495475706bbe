// Reading and checking <on>.
#include "scene/wiring.h"

#include "scene/target.h"

#include <string.h>

static tn_origin origin_of(const tn_wire *wire, const char *attribute)
{
    return (tn_origin){wire->source, wire->element, tn_xml_find(wire->element, attribute), NULL};
}

TN_PRINTF(3, 4)
static bool refuse(const tn_wire *wire, const char *attribute, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(wire->scene->diagnostics, TN_ERROR, tn_origin_at(origin_of(wire, attribute)),
              "bad-wiring", format, arguments);
    va_end(arguments);
    return false;
}

static bool has(const tn_wire *wire, const char *attribute)
{
    return tn_xml_find(wire->element, attribute);
}

static const char *declared_event(const tn_type_info *info, const char *name,
                                  tn_suggestion *suggestion)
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
        wire->event = declared_event(info, name, &suggestion);
    } else {
        wire->event = tn_name_equal(name, "moved") ? "moved" : NULL;
        tn_suggest(&suggestion, "moved");
        for (int id = 0; !wire->event && id < tn_registry_count(registry); id++)
            wire->event = declared_event(tn_registry_at(registry, id), name, &suggestion);
    }
    return wire->event || tn_error(wire->scene->diagnostics, tn_origin_at(origin), "unknown-event",
                                   "%s raises no event '%s'%s",
                                   info ? info->type->name : "this object", name, suggestion.text);
}

static bool read_cause(tn_wire *wire, tn_tag parent, const tn_type_info *info)
{
    static const tn_field action_field = {
        .name = "action", .kind = TN_KIND_STRING, .asset = "action"};
    tn_origin event = origin_of(wire, "event"), action = origin_of(wire, "action");
    if (!event.attribute == !action.attribute || (action.attribute && !*action.attribute->value))
        return refuse(wire, "", "<on> needs either 'event' or 'action'");
    if (event.attribute && parent == TN_TAG_SCREEN)
        return refuse(wire, "event",
                      "a screen raises no events; put this <on> in the object that does");
    if (event.attribute)
        return read_event(wire, event, info);
    wire->action = action.attribute->value;
    return tn_read_setting(wire->scene, action, "on", &action_field, TN_WHOLE, &(tn_setting){0});
}

static bool read_set(tn_wire *wire)
{
    tn_scene *scene = wire->scene;
    tn_origin origin = origin_of(wire, "set");
    tn_address address;
    if (!has(wire, "to"))
        return refuse(wire, "set", "'set' needs a value in 'to'");
    return tn_parse_address(scene->registry, origin.attribute->value, TN_WRITE, &address,
                            tn_origin_at(origin), scene->diagnostics) &&
           tn_read_setting(scene, origin_of(wire, "to"), tn_address_owner(&address), address.field,
                           address.axis, &wire->value);
}

static bool read_call(tn_wire *wire)
{
    tn_scene *scene = wire->scene;
    tn_origin origin = origin_of(wire, "call"), with = origin_of(wire, "with");
    tn_address address;
    if (!tn_parse_address(scene->registry, origin.attribute->value, TN_CALL, &address,
                          tn_origin_at(origin), scene->diagnostics))
        return false;
    const tn_method *method = address.method;
    int wanted = 0, given = with.attribute != NULL;
    while (wanted < TN_MAX_ARGUMENTS && method->parameters[wanted].kind)
        wanted++;
    char *rest = tn_arena_text(&scene->arena, with.attribute ? with.attribute->value : "");
    if (!rest)
        return tn_scene_out_of_memory(scene);
    // A lone argument may hold a ';' of its own.
    for (const char *at = rest; wanted != 1 && *at; at++)
        given += *at == ';';
    if (given != wanted)
        return refuse(wire, with.attribute ? "with" : "call",
                      "%s.%s takes %d argument%s, and 'with' gives %d", tn_address_owner(&address),
                      method->name, wanted, wanted == 1 ? "" : "s", given);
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
        valid &= tn_read_setting_text(scene, with, argument->text, tn_address_owner(&address),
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
    bool valid = !has(wire, "spawn") || tn_read_setting(wire->scene, origin_of(wire, "spawn"), "on",
                                                        &type, TN_WHOLE, &unused);
    for (size_t i = 0; i < TN_COUNT_OF(verbs); i++) {
        const char *name =
            i < 2 ? tn_wired_screen(wire, verbs[i]) : tn_xml_value(wire->element, verbs[i]);
        if (name && *name)
            valid &= tn_read_setting(wire->scene, origin_of(wire, verbs[i]), "on", &screen,
                                     TN_WHOLE, &unused);
    }
    return valid;
}

static bool check_shape(const tn_wire *wire)
{
    static const char *const verbs[] = {"set",     "call",   "spawn",      "destroy", "pop",
                                        "restart", "switch", "switch_all", "push",    "quit"};
    static const char *const pairs[][2] = {{"to", "set"}, {"with", "call"}, {"at", "spawn"}};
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
    if (has(wire, "loading") && !has(wire, "push") && !has(wire, "switch") &&
        !has(wire, "switch_all") && !has(wire, "restart"))
        return refuse(wire, "loading", "'loading' goes with push, switch, switch_all or restart");
    return does_something ||
           refuse(
               wire, "",
               "this <on> does nothing; give it set, call, spawn, destroy, push, pop, switch, switch_all, restart or quit");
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
    valid &= !has(wire, "set") || read_set(wire);
    valid &= !has(wire, "call") || read_call(wire);
    valid &= read_names(wire);
    if (has(wire, "quit"))
        read_flag(wire, tn_xml_value(element, "quit"), &wire->quits);
    if (valid)
        *list = wire;
}

const char *tn_path_after(const char *path, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(path, word, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

// `*node` is NULL for an object that is known only when the event fires.
static bool check_object(const tn_wire *wire, const tn_scope *scope, const char *attribute,
                         const char *path, const tn_node **node)
{
    tn_scene *scene = wire->scene;
    const char *below = tn_path_after(path, "self");
    *node = NULL;
    if (tn_path_after(path, "other"))
        return wire->event || refuse(wire, attribute, "an action has no 'other' object");
    if (below && !scope->node.head)
        return refuse(wire, attribute, "on a screen there is no 'self'; name an object");
    *node = !below   ? tn_address_node(scene, scope, path)
            : *below ? tn_descend(scope->node.form, below)
                     : &scope->node;
    if (*node || tn_scope_is_incomplete(scope))
        return true;
    tn_suggestion suggestion = {.wrong = below ? below : path};
    tn_suggest_object(scene, scope, &suggestion);
    return tn_error(scene->diagnostics, tn_origin_at(origin_of(wire, attribute)),
                    "dangling-reference", "there is no object '%s'%s", path, suggestion.text);
}

static bool check_address(const tn_wire *wire, const tn_scope *scope, const char *attribute,
                          tn_access access)
{
    tn_address address;
    const tn_node *node;
    const char *text = tn_xml_value(wire->element, attribute);
    if (!text || !tn_parse_address(wire->scene->registry, text, access, &address, TN_NOWHERE, NULL))
        return true;
    if (!check_object(wire, scope, attribute, address.path, &node))
        return false;
    return !node || !address.info || node->form->incomplete ||
           tn_address_part(&address, node->form) >= 0 ||
           tn_report_no_component(&address, node->form, tn_origin_at(origin_of(wire, attribute)),
                                  wire->scene->diagnostics);
}

static bool check_event(const tn_wire *wire, const tn_form *form)
{
    tn_suggestion suggestion = {.wrong = wire->event};
    bool raised = strcmp(wire->event, "moved") == 0 || form->incomplete;
    for (uint32_t i = 0; !raised && i < form->part_count; i++)
        raised = tn_type_event(form->parts[i].info, wire->event);
    for (uint32_t i = 0; !raised && i < form->part_count; i++)
        declared_event(form->parts[i].info, wire->event, &suggestion);
    return raised || tn_error(wire->scene->diagnostics, tn_origin_at(origin_of(wire, "event")),
                              "unknown-event", "no component of this object raises '%s'%s",
                              wire->event, suggestion.text);
}

static bool check_values(const tn_wire *wire, const tn_scope *scope)
{
    const char *to = tn_xml_value(wire->element, "to");
    const tn_node *node;
    bool valid = true;
    if (wire->value.role == TN_ROLE_LINK && wire->value.field->kind == TN_KIND_LIST)
        valid = tn_check_references(wire->scene, scope, "on", wire->value.field, to,
                                    origin_of(wire, "to"));
    else if (wire->value.role == TN_ROLE_LINK && *to)
        valid = check_object(wire, scope, "to", to, &node);
    for (int i = 0; i < wire->argument_count; i++)
        if (wire->arguments[i].value.kind == TN_KIND_OBJECT)
            valid &= check_object(wire, scope, "with", wire->arguments[i].text, &node);
    return valid;
}

void tn_check_wire(tn_scene *scene, const tn_scope *scope, const tn_form_wire *placed)
{
    tn_wire *wire = placed->wire;
    if (wire->reported)
        return;
    const tn_node *node;
    const char *at = tn_xml_value(wire->element, "at"),
               *destroy = tn_xml_value(wire->element, "destroy");
    bool valid = !wire->event || placed->part >= 0 || check_event(wire, placed->form);
    valid &= check_address(wire, scope, "set", TN_WRITE);
    valid &= check_address(wire, scope, "call", TN_CALL);
    valid &= check_values(wire, scope);
    valid &= !at || check_object(wire, scope, "at", at, &node);
    valid &= !destroy || check_object(wire, scope, "destroy", destroy, &node);
    wire->reported = !valid;
    if (!valid)
        tn_note_user(scene, scope, wire->element);
}
