#include "scene/target.h"

#include <string.h>

typedef enum own_field {
    POSITION,
    ROTATION,
    SCALE,
    VELOCITY,
    ANGULAR_VELOCITY,
    ENABLED,
    WORLD_POSITION,
    NAME,
    TAGS,
    OWN_FIELDS
} own_field;

static const tn_field own_fields[OWN_FIELDS] = {
    [POSITION] = {.name = "position", .kind = TN_KIND_VEC3},
    [ROTATION] = {.name = "rotation", .kind = TN_KIND_ROTATION},
    [SCALE] = {.name = "scale", .kind = TN_KIND_VEC3, .uniform = true},
    [VELOCITY] = {.name = "velocity", .kind = TN_KIND_VEC3},
    [ANGULAR_VELOCITY] = {.name = "angular_velocity", .kind = TN_KIND_VEC3},
    [ENABLED] = {.name = "enabled", .kind = TN_KIND_BOOL},
    [WORLD_POSITION] = {.name = "world_position", .kind = TN_KIND_VEC3, .storage = TN_DERIVED},
    [NAME] = {.name = "name", .kind = TN_KIND_STRING, .storage = TN_DERIVED},
    [TAGS] = {.name = "tags", .kind = TN_KIND_STRING, .storage = TN_DERIVED},
};

// Cuts `text` at the first `mark`, and returns what follows. NULL if there is none.
static char *cut(char *text, char mark)
{
    char *at = text ? strchr(text, mark) : NULL;
    if (at)
        *at++ = '\0';
    return at;
}

int tn_skip_parents(const char **path)
{
    int count = 0;
    for (; strcmp(*path, "..") == 0 || strncmp(*path, "../", 3) == 0; count++)
        *path += (*path)[2] ? 3 : 2;
    return count;
}

// Ends the object's path, and returns what follows it. After "../" that comes with no dot.
static char *cut_path(char *text)
{
    const char *rest = text;
    if (!tn_skip_parents(&rest))
        return cut(text, '.');
    return *rest ? cut(text + (rest - text) - 1, '/') : NULL;
}

const char *tn_address_owner(const tn_address *address)
{
    return address->info ? address->info->type->name : "object";
}

static bool find_method(tn_address *address, const char *name, tn_location at,
                        tn_diagnostics *diagnostics)
{
    if ((address->method = tn_type_method(address->info, name)))
        return true;
    tn_suggestion suggestion = {.wrong = name};
    for (int i = 0; i < address->info->method_count; i++)
        tn_suggest(&suggestion, address->info->methods[i].name);
    return tn_error(diagnostics, at, "unknown-method", "%s has no method '%s'%s",
                    tn_address_owner(address), name, suggestion.text);
}

static bool find_field(tn_address *address, const char *name, tn_location at,
                       tn_diagnostics *diagnostics)
{
    address->field =
        tn_name_equal(name, "enabled") ? &own_fields[ENABLED] : tn_type_field(address->info, name);
    if (address->field) {
        if (address->field->places_object)
            address->field = &own_fields[POSITION];
        return true;
    }
    tn_suggestion suggestion = {.wrong = name};
    tn_suggest_field(address->info, &suggestion);
    return tn_error(diagnostics, at, "unknown-field", "%s has no field '%s'%s",
                    tn_address_owner(address), name, suggestion.text);
}

static bool refuse_member(const tn_registry *registry, const char *name, bool is_last,
                          tn_location at, tn_diagnostics *diagnostics)
{
    tn_suggestion suggestion = {.wrong = name};
    for (int i = 0; i < OWN_FIELDS; i++)
        tn_suggest(&suggestion, own_fields[i].name);
    if (is_last)
        return tn_error(diagnostics, at, "unknown-field", "an object has no field '%s'%s", name,
                        suggestion.text[0] ? suggestion.text
                                           : "; a component's field is written object.Class.field");
    tn_suggest_class(registry, &suggestion);
    return tn_error(diagnostics, at, "unknown-class", "unknown component class '%s'%s", name,
                    suggestion.text);
}

bool tn_parse_address(const tn_registry *registry, const char *text, tn_access access,
                      tn_address *address, tn_location at, tn_diagnostics *diagnostics)
{
    *address = (tn_address){.path = address->text, .axis = TN_WHOLE};
    text = text ? text : "";
    bool fits =
        (size_t)snprintf(address->text, sizeof address->text, "%s", text) < sizeof address->text;
    char *first = cut_path(address->text), *second = cut(first, '.'), *axis = cut(second, '.');
    if (!fits || !*address->path || !first || (access == TN_CALL && (!second || axis)))
        return tn_error(diagnostics, at, "bad-address", "'%.80s' is not an address; write %s", text,
                        access == TN_CALL ? "object.Class.method"
                                          : "object.field or object.Class.field");
    address->name = cut(first, ':');
    const tn_type_info *info = second ? tn_find_class(registry, first) : NULL;
    bool is_class = axis || address->name || access == TN_CALL ||
                    (info && strcmp(info->type->name, first) == 0);
    for (int i = 0; i < OWN_FIELDS && !is_class; i++)
        if (tn_name_equal(first, own_fields[i].name))
            address->field = &own_fields[i];
    if (address->field)
        axis = second;
    else if (!(address->info = info) && *text == '.' && !second)
        return tn_error(
            diagnostics, at, "bad-address",
            "'%.80s' is not an address; after '../' comes the parent's field or Class.field", text);
    else if (!info)
        return refuse_member(registry, first, !second, at, diagnostics);
    else if (access == TN_CALL)
        return find_method(address, second, at, diagnostics);
    else if (!find_field(address, second, at, diagnostics))
        return false;

    const tn_field *field = address->field;
    if (axis && (address->axis = tn_kind_axis(field->kind, axis)) == TN_WHOLE)
        return tn_error(diagnostics, at, "bad-address", "%s.%s is a %s, and has no axis '%s'",
                        tn_address_owner(address), field->name, tn_kind_name(field->kind), axis);
    if (access == TN_WRITE && field->storage == TN_DERIVED)
        return tn_error(diagnostics, at, "read-only", "%s.%s can be read but not written",
                        tn_address_owner(address), field->name);
    return true;
}

const tn_node *tn_address_node(const tn_scene *scene, const tn_scope *scope, const char *path)
{
    const tn_node *node = tn_look_up(scope, path);
    size_t length = strcspn(path, "/");
    const tn_unit *screen =
        node || !path[length] ? NULL : tn_find_unit(&scene->screens, path, length);
    return screen && screen->form ? tn_descend(screen->form, path + length + 1) : node;
}

int tn_address_part(const tn_address *address, const tn_form *form)
{
    for (int i = 0; i < (int)form->part_count; i++) {
        const tn_form_part *part = &form->parts[i];
        if (tn_type_is(part->info, address->info->type) &&
            (!address->name || strcmp(part->name ? part->name : "", address->name) == 0))
            return i;
    }
    return -1;
}

bool tn_report_no_component(const tn_address *address, const tn_form *form, tn_location at,
                            tn_diagnostics *diagnostics)
{
    tn_suggestion suggestion = {.wrong = address->name ? address->name : ""};
    for (uint32_t i = 0; form && i < form->part_count; i++)
        if (form->parts[i].name && tn_type_is(form->parts[i].info, address->info->type))
            tn_suggest(&suggestion, form->parts[i].name);
    return tn_error(diagnostics, at, "no-component", "object '%s' has no %s%s%s%s", address->path,
                    tn_address_owner(address), address->name ? ":" : "",
                    address->name ? address->name : "", suggestion.text);
}

bool tn_find_on_named_screen(tn_game *game, const char *path, tn_target *target)
{
    char name[256];
    size_t length = strcspn(path, "/");
    if (!game || !length || !path[length] || length >= sizeof name)
        return false;
    memcpy(name, path, length);
    name[length] = '\0';
    const tn_screen *screen = tn_find_screen(game, name);
    if (!screen)
        return false;
    target->world = tn_screen_world(screen);
    target->object = tn_find(target->world, TN_NO_OBJECT, path + length + 1);
    return !TN_IS_NULL(target->object);
}

bool tn_find_target_component(const tn_address *address, tn_target *target)
{
    if (!address->info)
        return true;
    target->component =
        tn_find_component(target->world, target->object, address->info->type, address->name);
    return !TN_IS_NULL(target->component.object);
}

static own_field own_field_of(const tn_address *address)
{
    own_field own = POSITION;
    while (own < OWN_FIELDS && address->field != &own_fields[own])
        own++;
    return own;
}

bool tn_addresses_position(const tn_address *address)
{
    return own_field_of(address) == POSITION;
}

tn_value tn_read_target(const tn_address *address, tn_target target)
{
    tn_world *world = target.world;
    tn_object object = target.object;
    tn_value value = {.kind = address->field->kind};
    switch (own_field_of(address)) {
    case POSITION: value.as.vec3 = tn_position(world, object); break;
    case ROTATION: value.as.rotation = tn_quat_to_euler(tn_rotation(world, object)); break;
    case SCALE: value.as.vec3 = tn_scale(world, object); break;
    case VELOCITY: value.as.vec3 = tn_velocity(world, object); break;
    case ANGULAR_VELOCITY: value.as.vec3 = tn_angular_velocity(world, object); break;
    case ENABLED:
        value.as.boolean =
            address->info ? tn_enabled(world, target.component) : tn_object_enabled(world, object);
        break;
    case WORLD_POSITION: value.as.vec3 = tn_world_position(world, object); break;
    case NAME: value.as.string = tn_string_make(world, tn_name(world, object)); break;
    case TAGS: value.as.string = tn_string_make(world, tn_tags(world, object)); break;
    case OWN_FIELDS: return tn_get_field(world, target.component, address->field->name);
    }
    return value;
}

// Two writes in one tick to different axes must both count, so each starts from what is pending.
tn_value tn_read_pending_target(const tn_address *address, tn_target target)
{
    const tn_world *world = target.world;
    tn_object object = target.object;
    switch (own_field_of(address)) {
    case POSITION: return (tn_value){TN_KIND_VEC3, .as.vec3 = tn_pending_position(world, object)};
    case ROTATION:
        return (tn_value){TN_KIND_ROTATION,
                          .as.rotation = tn_quat_to_euler(tn_pending_rotation(world, object))};
    case SCALE: return (tn_value){TN_KIND_VEC3, .as.vec3 = tn_pending_scale(world, object)};
    case VELOCITY: return (tn_value){TN_KIND_VEC3, .as.vec3 = tn_pending_velocity(world, object)};
    case ANGULAR_VELOCITY:
        return (tn_value){TN_KIND_VEC3, .as.vec3 = tn_pending_angular_velocity(world, object)};
    default: return tn_read_target(address, target);
    }
}

bool tn_write_target(const tn_address *address, tn_target target, const tn_setting *setting,
                     const char *text)
{
    tn_world *world = target.world;
    tn_object object = target.object;
    const char *field = address->field->name;
    // Before the first safe point, the file's own link is still to come, and this must follow it.
    if (setting->role == TN_ROLE_LINK)
        return tn_is_attached(world, target.component)
                   ? tn_set_field_text(world, target.component, field, text)
                   : tn_link(world, target.component, field, text);
    tn_value value = tn_read_pending_target(address, target);
    memcpy((char *)&value.as + setting->start, setting->bytes + setting->start, setting->size);
    switch (own_field_of(address)) {
    case POSITION: return tn_teleport(world, object, value.as.vec3);
    case ROTATION: return tn_set_rotation(world, object, tn_quat_from_euler(value.as.rotation));
    case SCALE: return tn_set_scale(world, object, value.as.vec3);
    case VELOCITY: return tn_set_velocity(world, object, value.as.vec3);
    case ANGULAR_VELOCITY: return tn_set_angular_velocity(world, object, value.as.vec3);
    case ENABLED:
        return address->info ? tn_set_enabled(world, target.component, value.as.boolean)
                             : tn_set_object_enabled(world, object, value.as.boolean);
    default: return tn_set_field(world, target.component, field, value);
    }
}
