#include "scene/address.h"

#include "scene/brief.h"
#include "scene/target.h"
#include "world/strings.h"

#include <string.h>

typedef struct tn_override {
    tn_address address;
    tn_setting setting;
    const char *spelling, *text; // Of the address and of the value.
} tn_override;

static bool has_target(const tn_address *address, const tn_node *node)
{
    return node && (!address->info || tn_address_part(address, node->form) >= 0);
}

static bool report_no_object(tn_scene *scene, const char *path, tn_location at,
                             tn_diagnostics *diagnostics)
{
    tn_suggestion suggestion = {.wrong = path};
    tn_each (screen, &scene->screens.list)
        tn_suggest_object(scene, &(tn_scope){NULL, {(*screen)->form, NULL}}, &suggestion);
    return tn_error(diagnostics, at, "unknown-object", "there is no object '%s'%s", path,
                    suggestion.text);
}

static bool check_target(tn_scene *scene, const tn_address *address, bool spawned_later,
                         tn_location at, tn_diagnostics *diagnostics)
{
    if (*address->path == '.')
        return tn_error(diagnostics, at, "bad-address", "only an object has a '..'; name one here");
    const tn_node *found = NULL;
    tn_each (screen, &scene->screens.list) {
        const tn_node *node = tn_node_on_screen(*screen, &(const char *){address->path});
        if (has_target(address, node))
            return true;
        found = node ? node : found;
    }
    if (found)
        return tn_report_no_component(address, found->form, at, diagnostics);
    return spawned_later || report_no_object(scene, address->path, at, diagnostics);
}

const tn_field *tn_address_check(tn_scene *scene, const char *address, bool spawned_later,
                                 int *axis, tn_location at, tn_diagnostics *diagnostics)
{
    tn_address parsed;
    diagnostics = diagnostics ? diagnostics : scene->diagnostics;
    if (!tn_parse_address(scene->registry, address, TN_READ, &parsed, at, diagnostics) ||
        !check_target(scene, &parsed, spawned_later, at, diagnostics))
        return NULL;
    if (axis)
        *axis = parsed.axis;
    return parsed.field;
}

bool tn_address_override(tn_scene *scene, const char *address, const char *value, tn_location at)
{
    tn_override *override = tn_scene_alloc(scene, sizeof *override);
    if (!override || !(override->text = tn_arena_text(&scene->arena, value)) ||
        !(override->spelling = tn_arena_text(&scene->arena, address)))
        return tn_scene_out_of_memory(scene);
    const tn_address *parsed = &override->address;
    return tn_parse_address(scene->registry, address, TN_WRITE, &override->address, at,
                            scene->diagnostics) &&
           check_target(scene, parsed, false, at, scene->diagnostics) &&
           tn_read_setting_text(scene, (tn_origin){.at = &at}, value, tn_address_owner(parsed),
                                parsed->field, parsed->axis, &override->setting) &&
           tn_scene_push(scene, &scene->overrides, override);
}

bool tn_inherit_overrides(tn_scene *scene, const tn_scene *before)
{
    tn_diagnostics *diagnostics = scene->diagnostics, *ignored = NULL;
    if (before->overrides.count && !(ignored = tn_diagnostics_create(scene->allocator)))
        return tn_scene_out_of_memory(scene);
    scene->diagnostics = ignored;
    tn_each (override, &before->overrides)
        tn_address_override(scene, (*override)->spelling, (*override)->text, TN_NOWHERE);
    scene->diagnostics = diagnostics;
    tn_diagnostics_destroy(ignored);
    return !scene->stopped || tn_scene_out_of_memory(scene);
}

// Health.current starts at an overridden Health.max, unless a file wrote it.
static bool write_followers(tn_scene *scene, const tn_address *address, tn_node node,
                            tn_target target, const tn_setting *setting)
{
    const tn_decl *decl = tn_read_in_full(scene, node.head);
    if (!decl)
        return false;
    node.head = &decl->head;
    int place = address->info ? tn_address_part(address, node.form) : -1;
    const tn_form_part *part = place < 0 ? NULL : &node.form->parts[place];
    for (int i = 0; part && i < part->info->field_count; i++) {
        const tn_field *field = &part->info->fields[i];
        if (!field->initial_from || !tn_name_equal(field->initial_from, address->field->name) ||
            tn_last_setting(part, tn_part_overlay(node, place), field, TN_WHOLE, NULL))
            continue;
        tn_value value = {.kind = TN_KIND_FLOAT};
        memcpy(&value.as.number, setting->bytes, sizeof(float));
        if (!tn_set_field(target.world, target.component, field->name, value))
            return false;
    }
    return true;
}

// Followers go first, so that an override of one of them wins.
bool tn_apply_overrides(tn_scene *scene, const tn_unit *screen, tn_world *world)
{
    for (int pass = 0; pass < 2; pass++) {
        tn_each (item, &scene->overrides) {
            const tn_override *o = *item;
            const char *path = o->address.path;
            const tn_node *node = tn_node_on_screen(screen, &path);
            if (!has_target(&o->address, node))
                continue;
            tn_target target = {.world = world, .object = tn_find(world, TN_NO_OBJECT, path)};
            tn_find_target_component(&o->address, &target);
            if (!(pass ? tn_write_target(&o->address, target, &o->setting, o->text)
                       : write_followers(scene, &o->address, *node, target, &o->setting)))
                return false;
        }
    }
    return true;
}

static bool find_target(tn_game *game, const char *text, tn_access access, tn_address *address,
                        tn_target *target, tn_location at)
{
    tn_diagnostics *diagnostics = tn_game_diagnostics(game);
    if (!tn_parse_address(tn_game_registry(game), text, access, address, at, diagnostics))
        return false;
    bool has_object = false;
    for (int i = tn_screen_count(game); i-- > 0;) {
        *target = (tn_target){.world = tn_screen_world(tn_screen_at(game, i))};
        target->object = tn_find(target->world, TN_NO_OBJECT, address->path);
        has_object |= !TN_IS_NULL(target->object);
        if (!TN_IS_NULL(target->object) && tn_find_target_component(address, target))
            return true;
    }
    if (!has_object && !tn_find_on_named_screen(game, address->path, target))
        return tn_error(diagnostics, at, "unknown-object", "no active screen has an object '%s'",
                        address->path);
    return (!has_object && tn_find_target_component(address, target)) ||
           tn_report_no_component(address, NULL, at, diagnostics);
}

static tn_value read_axis(const tn_address *address, tn_target target)
{
    tn_value whole = tn_read_target(address, target), axis = {.kind = TN_KIND_FLOAT};
    if (address->axis == TN_WHOLE)
        return whole;
    memcpy(&axis.as.number, (const char *)&whole.as + (size_t)address->axis * sizeof(float),
           sizeof(float));
    return axis;
}

bool tn_address_get(tn_game *game, const char *address, tn_value *value, tn_world **world,
                    tn_location at)
{
    tn_address parsed;
    tn_target target;
    if (!find_target(game, address, TN_READ, &parsed, &target, at))
        return false;
    *value = read_axis(&parsed, target);
    if (world)
        *world = target.world;
    return true;
}

bool tn_address_set(tn_game *game, const char *address, const char *value, tn_location at)
{
    tn_address parsed;
    tn_target target;
    tn_setting setting;
    tn_scene *scene = tn_services_require(tn_game_services(game), tn_scene);
    if (!scene || !find_target(game, address, TN_WRITE, &parsed, &target, at))
        return false;
    value = value ? value : "";
    // A constant is kept for ever, and text that a game writes on every tick must not be.
    if (parsed.field->kind == TN_KIND_STRING && !parsed.field->asset)
        return tn_set_field_text(target.world, target.component, parsed.field->name, value);
    return tn_read_setting_text(scene, (tn_origin){.at = &at}, value, tn_address_owner(&parsed),
                                parsed.field, parsed.axis, &setting) &&
           tn_write_target(&parsed, target, &setting, value);
}

bool tn_address_format(tn_game *game, const char *address, tn_text *text, tn_location at)
{
    tn_address parsed;
    tn_target target;
    if (!find_target(game, address, TN_READ, &parsed, &target, at))
        return false;
    tn_value value = tn_read_target(&parsed, target);
    tn_value_home home = tn_world_value_home(target.world, target.object);
    tn_value_format(&home, parsed.field, parsed.axis, &value.as, text);
    return true;
}
