#include "scene/address_check.h"

#include "scene/clip_check.h"
#include "scene/map_check.h"
#include "scene/pattern.h"
#include "scene/vantage.h"

// A spawned type can be given any parent, so what lies above one is not known.
static bool find_ancestor(const tn_outlook *o, const char *path, tn_node *node)
{
    const char *rest = path;
    int up = tn_skip_parents(&rest);
    if (*rest)
        return tn_error(o->scene->diagnostics, tn_origin_at(o->origin), "bad-address",
                        "'%s' is not an object; a sibling is found by its name alone", path);
    const tn_scope *scope = o->scope;
    for (; up > 0 && scope->outer && scope->outer->node.head; up--)
        scope = scope->outer;
    if (!up)
        *node = scope->node;
    return !up || (scope->node.head && scope->node.head->in_type) ||
           tn_error(o->scene->diagnostics, tn_origin_at(o->origin), "dangling-reference",
                    "there is no object '%s': a screen is not a parent", path);
}

// The form of `*node` is NULL for an object that is known only when the event fires.
static bool find_node(const tn_outlook *o, const char *path, tn_node *node)
{
    tn_scene *scene = o->scene;
    const char *below = tn_path_after(path, "self");
    *node = (tn_node){0};
    if (tn_path_after(path, ".."))
        return find_ancestor(o, path, node);
    if (tn_path_after(path, "other"))
        return !o->no_other || tn_error(scene->diagnostics, tn_origin_at(o->origin), "bad-wiring",
                                        "%s", o->no_other);
    if (below && !o->scope->node.head)
        return tn_error(scene->diagnostics, tn_origin_at(o->origin), "bad-wiring",
                        "on a screen there is no 'self'; name an object");
    const tn_node *declared = below ? NULL : tn_address_node(scene, o->scope, path);
    *node = declared ? *declared
            : !below ? tn_look_up_in_maps(scene, o->scope, path)
            : *below ? tn_descend_maps(scene, o->scope->node, below)
                     : o->scope->node;
    if (node->form || tn_scope_is_incomplete(o->scope))
        return true;
    tn_suggestion suggestion = {.wrong = below ? below : path};
    tn_suggest_object(scene, o->scope, &suggestion);
    return tn_error(scene->diagnostics, tn_origin_at(o->origin), "dangling-reference",
                    "there is no object '%s'%s", path, suggestion.text);
}

bool tn_check_path(const tn_outlook *outlook, const char *path)
{
    tn_node node;
    return find_node(outlook, path, &node);
}

bool tn_check_address(const tn_outlook *outlook, const tn_address *address)
{
    tn_node node = {0};
    if (address && !find_node(outlook, address->path, &node))
        return false;
    return !node.form || !address->info || node.form->incomplete ||
           tn_address_part(address, node.form) >= 0 ||
           tn_report_no_component(address, node.form, tn_origin_at(outlook->origin),
                                  outlook->scene->diagnostics);
}

bool tn_check_clip_at(const tn_outlook *outlook, const tn_address *address, const char *member,
                      const char *name)
{
    tn_node node = {0};
    if (!address->info || !find_node(outlook, address->path, &node) || !node.form)
        return true;
    int part = tn_address_part(address, node.form);
    return part < 0 || tn_check_clip(outlook->scene, &(tn_scope){outlook->scope, node}, part,
                                     member, name, outlook->origin);
}

// `suits` tells the kinds that are `wanted`, or is NULL for any.
static bool check_text(const tn_outlook *o, const char *text, tn_access access,
                       bool (*suits)(tn_kind kind), const char *wanted)
{
    tn_scene *scene = o->scene;
    tn_address address;
    // Finding a location costs, so it waits for a fault.
    if (!tn_parse_address(scene->registry, text, access, &address, TN_NOWHERE, NULL))
        return tn_parse_address(scene->registry, text, access, &address, tn_origin_at(o->origin),
                                scene->diagnostics);
    tn_kind kind = tn_addressed_field(&address).kind;
    if (suits && !suits(kind))
        return tn_error(scene->diagnostics, tn_origin_at(o->origin), "wrong-kind",
                        "%s is of the kind %s, but %s is needed", text, tn_kind_name(kind), wanted);
    return tn_check_address(o, &address);
}

static bool check_pattern(const tn_outlook *o, const char *pattern)
{
    tn_placeholder placeholder;
    tn_problem problem;
    bool valid = true;
    while (tn_next_placeholder(&pattern, NULL, &placeholder, &problem))
        valid &=
            check_text(o, placeholder.address, TN_READ,
                       placeholder.decimals == TN_SOME_DECIMALS ? NULL : tn_is_number, "a number");
    return problem.code ? tn_error(o->scene->diagnostics, tn_origin_at(o->origin), problem.code,
                                   "%s", problem.text)
                        : valid;
}

static bool check_value(const tn_outlook *o, const tn_form_part *part, const char *text)
{
    const tn_registry *registry = o->scene->registry;
    const char *written = "";
    for (int i = 0; i < part->info->field_count; i++) {
        const tn_field *field = &part->info->fields[i];
        const tn_setting *setting = tn_last_setting(part, NULL, field, TN_WHOLE, NULL);
        if (setting && field->kind == TN_KIND_STRING && field->asset &&
            strcmp(field->asset, "writable address") == 0)
            written = tn_constant_text(registry, *(const tn_string *)setting->bytes);
    }
    if (!*written)
        return tn_error(o->scene->diagnostics, tn_origin_at(o->origin), "bad-address",
                        "%s has values, but no address to write them to", part->info->type->name);
    tn_address address;
    if (!tn_parse_address(registry, written, TN_WRITE, &address, TN_NOWHERE, NULL))
        return true;
    tn_field field = tn_addressed_field(&address);
    return !tn_is_quantity(field.kind) ||
           tn_read_setting_text(o->scene, o->origin, text, tn_address_owner(&address), &field,
                                TN_WHOLE, &(tn_setting){0});
}

static bool check_item(const tn_outlook *o, const tn_form_part *part, const char *role,
                       const char *text)
{
    if (strcmp(role, "pattern") == 0)
        return check_pattern(o, text);
    if (strcmp(role, "value") == 0)
        return check_value(o, part, text);
    if (strcmp(role, "number address") == 0)
        return !*text || check_text(o, text, TN_READ, tn_is_number, "a number");
    return !*text ||
           check_text(o, text, TN_WRITE, tn_is_quantity, "a number, vector, rotation or colour");
}

void tn_check_address_fields(tn_scene *scene, const tn_scope *scope, const tn_form_part *part)
{
    for (int i = 0; i < part->info->field_count; i++) {
        const tn_field *field = &part->info->fields[i];
        const tn_source *source;
        tn_setting *setting = tn_holds_addresses(field)
                                  ? tn_last_setting(part, NULL, field, TN_WHOLE, &source)
                                  : NULL;
        if (!setting || setting->reported)
            continue;
        tn_outlook outlook = {scene, scope, tn_setting_origin(source, setting),
                              "only <on event> has an 'other' object"};
        int count = 1;
        const tn_string *items = (const tn_string *)setting->bytes;
        if (field->kind == TN_KIND_LIST)
            items = tn_constant_items(scene->registry, *(const tn_list *)setting->bytes, &count);
        for (int k = 0; k < count && !setting->reported; k++)
            setting->reported = !check_item(&outlook, part, field->asset,
                                            tn_constant_text(scene->registry, items[k]));
        if (setting->reported)
            tn_note_user(scene, scope, source, setting->element);
    }
}
