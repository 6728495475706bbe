#include "state/state.h"

#include "base/alloc.h"
#include "base/number.h"
#include "game/snapshot.h"
#include "reflect/values.h"

#include <tenon/core.h>

#include <inttypes.h>
#include <string.h>
#include <strings.h>

typedef struct dumper {
    tn_text *json;
    tn_text scratch;
    const tn_world *world;
    tn_object object;
    tn_ref components[TN_MAX_COMPONENTS], parents[TN_MAX_COMPONENTS]; // Of `object`.
    int component_count;
} dumper;

// A thousandth of a degree hides the noise of the trip through a quaternion.
static float round_angle(float degrees)
{
    float rounded = (float)(round((double)degrees * 1000) / 1000);
    return rounded == -180 ? 180 : rounded;
}

static tn_euler readable_degrees(tn_quat rotation)
{
    tn_euler exact = tn_quat_to_euler(rotation);
    return (tn_euler){round_angle(exact.x), round_angle(exact.y), round_angle(exact.z)};
}

// Appends the names of `object` and of `above` of its ancestors, outermost first.
static void add_path(const tn_world *world, tn_object object, int above, tn_text *path)
{
    if (above) {
        add_path(world, tn_parent(world, object), above - 1, path);
        tn_text_add_char(path, '/');
    }
    tn_text_add(path, tn_name(world, object));
}

// The shortest path with which a game file would refer to `target` from `holder`.
static void spell_reference(const tn_world *world, tn_object holder, tn_object target,
                            tn_text *path)
{
    tn_text trial = {.allocator = path->allocator};
    int above = 0;
    for (tn_object top = target; *tn_name(world, top); top = tn_parent(world, top)) {
        tn_text_clear(&trial);
        add_path(world, target, above++, &trial);
        if (tn_same_object(tn_find(world, holder, tn_text_get(&trial)), target))
            break;
    }
    tn_text_add(path, tn_text_get(&trial));
    path->failed |= trial.failed;
    tn_text_free(&trial);
}

// One spelling for each way in which people type a path: "art\a.png", "./art/a.png" and
// "Art/A.png" all give "art/a.png".
static void spell_asset(const tn_world *world, tn_asset asset, tn_text *text)
{
    const char *name = tn_string_text(world, asset.name);
    if (*name == '/' || *name == '\\')
        tn_text_add_char(text, '/');
    for (bool first = true; *name;) {
        size_t length = strcspn(name, "/\\");
        if (length > 1 || (length == 1 && *name != '.')) {
            tn_text_add(text, first ? "" : "/");
            tn_text_add_bytes(text, name, length);
            first = false;
        }
        name += length + (name[length] != '\0');
    }

    const char *found = tn_string_text(world, asset.path);
    size_t length = TN_MIN(strlen(found), text->length);
    const char *tail = found + strlen(found) - length;
    if (length && strcasecmp(text->bytes + text->length - length, tail) == 0)
        memcpy(text->bytes + text->length - length, tail, length);
}

static void write_float(tn_text *json, float number)
{
    if (isfinite(number))
        tn_text_add_float(json, number);
    else
        tn_text_add(json, "null");
}

static void write_floats(tn_text *json, const void *bytes, size_t size)
{
    float numbers[4];
    memcpy(numbers, bytes, size);
    for (size_t i = 0; i < size / sizeof *numbers; i++) {
        tn_text_add(json, i ? ", " : "[");
        write_float(json, numbers[i]);
    }
    tn_text_add_char(json, ']');
}

static void write_value(dumper *dump, const tn_field *field, const void *bytes);

static void write_list(dumper *dump, const tn_field *field, tn_list list)
{
    tn_field item = *field;
    item.kind = field->item;
    int count;
    const char *items = tn_list_items(dump->world, list, &count);
    tn_text_add_char(dump->json, '[');
    for (int i = 0; i < count; i++) {
        tn_text_add(dump->json, i ? ", " : "");
        write_value(dump, &item, items + (size_t)i * tn_kind_size(item.kind));
    }
    tn_text_add_char(dump->json, ']');
}

static void write_value(dumper *dump, const tn_field *field, const void *bytes)
{
    const tn_world *world = dump->world;
    tn_text *json = dump->json, *text = &dump->scratch;
    tn_value value;
    memcpy(&value.as, bytes, tn_kind_size(field->kind));
    tn_text_clear(text);
    switch (field->kind) {
    case TN_KIND_BOOL: tn_text_add(json, value.as.boolean ? "true" : "false"); return;
    case TN_KIND_INT: tn_text_printf(json, "%" PRId32, value.as.integer); return;
    case TN_KIND_FLOAT: write_float(json, value.as.number); return;
    case TN_KIND_VEC2:
    case TN_KIND_VEC3:
    case TN_KIND_ROTATION:
    case TN_KIND_COLOR: write_floats(json, bytes, tn_kind_size(field->kind)); return;
    case TN_KIND_LIST: write_list(dump, field, value.as.list); return;
    case TN_KIND_STRING: tn_text_add(text, tn_string_text(world, value.as.string)); break;
    case TN_KIND_TYPE_NAME:
        tn_text_add(text, tn_string_text(world, value.as.type_name.name));
        break;
    case TN_KIND_ASSET: spell_asset(world, value.as.asset, text); break;
    case TN_KIND_OBJECT: spell_reference(world, dump->object, value.as.object, text); break;
    default: {
        tn_value_home home = {.registry = tn_world_setup(world)->registry};
        tn_value_format(&home, field, TN_WHOLE, bytes, text);
    }
    }
    tn_text_add_json(json, tn_text_get(text));
    json->failed |= text->failed;
}

// Each object and each component starts a line, so that two dumps can be compared with diff.
static void start_item(tn_text *json, bool first, int depth)
{
    tn_text_printf(json, "%s\n%*s{", first ? "" : ",", 2 * depth, "");
}

static void write_fields(dumper *dump, const tn_field *fields, int count, const char *data)
{
    const char *separator = "";
    for (int i = 0; i < count; i++) {
        const tn_field *field = &fields[i];
        if (field->storage == TN_DERIVED)
            continue;
        tn_text_add(dump->json, separator);
        tn_text_add_json(dump->json, field->name);
        tn_text_add(dump->json, ": ");
        write_value(dump, field, data + field->offset);
        separator = ", ";
    }
}

static void write_components(dumper *dump, tn_ref parent, int depth)
{
    tn_text *json = dump->json;
    bool first = true;
    tn_text_add(json, "\"components\": [");
    for (int i = 0; i < dump->component_count; i++) {
        tn_ref ref = dump->components[i];
        if (!tn_same_ref(dump->parents[i], parent))
            continue;
        start_item(json, first, depth);
        first = false;
        tn_text_add(json, "\"class\": ");
        const tn_type_info *info = tn_component_type(dump->world, ref);
        tn_text_add_json(json, info->type->name);
        tn_text_add(json, ", \"name\": ");
        tn_text_add_json(json, tn_component_name(dump->world, ref));
        tn_text_printf(json, ", \"enabled\": %s, \"fields\": {",
                       tn_enabled(dump->world, ref) ? "true" : "false");
        write_fields(dump, info->fields, info->field_count, tn_deref_type(dump->world, ref, NULL));
        tn_text_add(json, "}, ");
        write_components(dump, ref, depth + 1);
        tn_text_add_char(json, '}');
    }
    tn_text_add_char(json, ']');
}

static void write_vec3(tn_text *json, const char *key, tn_vec3 vector)
{
    tn_text_printf(json, ", \"%s\": ", key);
    write_floats(json, &vector, sizeof vector);
}

static void write_objects(dumper *dump, tn_object parent, int depth)
{
    const tn_world *world = dump->world;
    tn_text *json = dump->json;
    tn_object first = tn_first_child(world, parent);
    tn_text_add(json, "\"objects\": [");
    for (tn_object object = first; !TN_IS_NULL(object); object = tn_next_sibling(world, object)) {
        tn_euler rotation = readable_degrees(tn_rotation(world, object));
        start_item(json, tn_same_object(object, first), depth);
        tn_text_add(json, "\"name\": ");
        tn_text_add_json(json, tn_name(world, object));
        write_vec3(json, "position", tn_position(world, object));
        write_vec3(json, "rotation", (tn_vec3){rotation.x, rotation.y, rotation.z});
        write_vec3(json, "scale", tn_scale(world, object));
        write_vec3(json, "velocity", tn_velocity(world, object));
        write_vec3(json, "angular_velocity", tn_angular_velocity(world, object));
        write_vec3(json, "world_position", tn_world_position(world, object));
        tn_text_printf(json, ", \"enabled\": %s, \"tags\": ",
                       tn_object_enabled(world, object) ? "true" : "false");
        tn_text_add_json(json, tn_tags(world, object));
        tn_text_add(json, ", ");

        dump->object = object;
        dump->component_count =
            tn_list_components(world, object, NULL, dump->components, TN_MAX_COMPONENTS);
        for (int i = 0; i < dump->component_count; i++)
            dump->parents[i] = tn_component_parent(world, dump->components[i]);
        write_components(dump, TN_NO_REF, depth + 1);
        tn_text_add(json, ", ");
        write_objects(dump, object, depth + 1);
        tn_text_add_char(json, '}');
    }
    tn_text_add_char(json, ']');
}

static bool has_state(const tn_systems *systems)
{
    for (int i = 0; i < tn_systems_count(systems); i++)
        if (tn_system_type_of(tn_systems_get(systems, i))->state)
            return true;
    return false;
}

static void write_systems(dumper *dump, const tn_systems *systems)
{
    tn_text *json = dump->json;
    bool first = true;
    dump->object = TN_NO_OBJECT;
    tn_text_add(json, ", \"systems\": [");
    for (int i = 0; i < tn_systems_count(systems); i++) {
        tn_system *system = tn_systems_get(systems, i);
        const tn_system_type *type = tn_system_type_of(system);
        if (!type->state)
            continue;
        start_item(json, first, 2);
        first = false;
        tn_text_add(json, "\"class\": ");
        tn_text_add_json(json, type->name);
        tn_text_printf(json, ", \"enabled\": %s, \"fields\": {",
                       tn_system_enabled(system) ? "true" : "false");
        tn_field fields[TN_MAX_FIELDS];
        write_fields(dump, fields, tn_state_fields(type, fields), tn_system_state(system));
        tn_text_add(json, "}}");
    }
    tn_text_add_char(json, ']');
}

void tn_state_dump(tn_game *game, tn_text *json)
{
    tn_state_dump_as(game, tn_state_hash(game), json);
}

void tn_state_dump_as(tn_game *game, uint64_t hash, tn_text *json)
{
    dumper dump = {.json = json, .scratch = {.allocator = json->allocator}};
    tn_text_printf(json, "{\"tick\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\", \"format\": %d, ",
                   tn_game_clock(game)->ticks, hash, TN_DUMP_FORMAT);
    tn_text_add(json, "\"screens\": [");
    // The background screen is always there, so it is listed only when it holds some state.
    tn_screen *background = tn_background_screen(game);
    int first =
        !tn_object_count(tn_screen_world(background)) && !has_state(tn_screen_systems(background));
    for (int i = first; i < tn_screen_count(game); i++) {
        tn_screen *screen = tn_screen_at(game, i);
        dump.world = tn_screen_world(screen);
        start_item(json, i == first, 1);
        tn_text_add(json, "\"name\": ");
        tn_text_add_json(json, tn_screen_name(screen));
        tn_text_add(json, ", ");
        write_objects(&dump, TN_NO_OBJECT, 2);
        if (has_state(tn_screen_systems(screen)))
            write_systems(&dump, tn_screen_systems(screen));
        tn_text_add_char(json, '}');
    }
    tn_text_add(json, "]}\n");
    tn_text_free(&dump.scratch);
}
