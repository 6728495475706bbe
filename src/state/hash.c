#include "state/state.h"

#include "game/snapshot.h"

#include <tenon/core.h>
#include <tenon/physics.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include <string.h>

typedef struct hasher {
    XXH3_state_t state;
    const tn_world *world;
    tn_ref components[TN_MAX_COMPONENTS];
} hasher;

static void add_bytes(hasher *hash, const void *bytes, size_t size)
{
    XXH3_64bits_update(&hash->state, bytes, size);
}

static void add_number(hasher *hash, uint64_t number)
{
    add_bytes(hash, &number, sizeof number);
}

static void add_text(hasher *hash, const char *text)
{
    add_bytes(hash, text, strlen(text) + 1);
}

// Negative zero counts as zero, as it does in the dump.
static void add_floats(hasher *hash, const void *bytes, size_t size)
{
    float numbers[4];
    memcpy(numbers, bytes, size);
    for (size_t i = 0; i < size / sizeof *numbers; i++)
        numbers[i] += 0.0f;
    add_bytes(hash, numbers, size);
}

static void add_vec3(hasher *hash, tn_vec3 vector)
{
    add_floats(hash, &vector, sizeof vector);
}

// Strings count by their contents: their handles depend on what else the program has loaded.
static void add_value(hasher *hash, tn_kind kind, const void *bytes)
{
    tn_value value = {.kind = kind};
    memcpy(&value.as, bytes, tn_kind_size(kind));
    switch (kind) {
    case TN_KIND_FLOAT:
    case TN_KIND_VEC2:
    case TN_KIND_VEC3:
    case TN_KIND_ROTATION:
    case TN_KIND_COLOR: add_floats(hash, bytes, tn_kind_size(kind)); break;
    case TN_KIND_STRING: add_text(hash, tn_string_text(hash->world, value.as.string)); break;
    case TN_KIND_TYPE_NAME:
        add_text(hash, tn_string_text(hash->world, value.as.type_name.name));
        break;
    case TN_KIND_ASSET: {
        tn_asset asset = value.as.asset;
        add_text(hash,
                 tn_string_text(hash->world, TN_IS_NULL(asset.path) ? asset.name : asset.path));
        break;
    }
    default: add_bytes(hash, bytes, tn_kind_size(kind));
    }
}

static void add_field(hasher *hash, const tn_field *field, const char *bytes)
{
    if (field->kind != TN_KIND_LIST) {
        add_value(hash, field->kind, bytes);
        return;
    }
    tn_list list;
    memcpy(&list, bytes, sizeof list);
    int count;
    const char *items = tn_list_items(hash->world, list, &count);
    add_number(hash, (uint64_t)count);
    for (int i = 0; i < count; i++)
        add_value(hash, field->item, items + (size_t)i * tn_kind_size(field->item));
}

static void add_fields(hasher *hash, const tn_field *fields, int count, const char *data)
{
    for (int i = 0; i < count; i++)
        if (fields[i].storage != TN_DERIVED)
            add_field(hash, &fields[i], data + fields[i].offset);
}

static void add_component(hasher *hash, tn_ref ref)
{
    const tn_type_info *info = tn_component_type(hash->world, ref);
    const char *data = tn_deref_type(hash->world, ref, NULL);
    add_text(hash, info->type->name);
    add_text(hash, tn_component_name(hash->world, ref));
    add_number(hash, tn_enabled(hash->world, ref));
    add_number(hash, TN_IS_NULL(tn_component_parent(hash->world, ref).object));
    add_fields(hash, info->fields, info->field_count, data);
}

static void add_children(hasher *hash, tn_object parent)
{
    const tn_world *world = hash->world;
    for (tn_object object = tn_first_child(world, parent); !TN_IS_NULL(object);
         object = tn_next_sibling(world, object)) {
        tn_quat rotation = tn_rotation(world, object);
        add_number(hash, 1 + (uint64_t)tn_object_enabled(world, object));
        add_text(hash, tn_name(world, object));
        add_text(hash, tn_tags(world, object));
        add_vec3(hash, tn_position(world, object));
        add_floats(hash, &rotation, sizeof rotation);
        add_vec3(hash, tn_scale(world, object));
        add_vec3(hash, tn_velocity(world, object));
        add_vec3(hash, tn_angular_velocity(world, object));

        int count = tn_list_components(world, object, NULL, hash->components, TN_MAX_COMPONENTS);
        add_number(hash, (uint64_t)count);
        for (int i = 0; i < count; i++)
            add_component(hash, hash->components[i]);
        add_children(hash, object);
    }
    add_number(hash, 0);
}

static void add_systems(hasher *hash, const tn_systems *systems)
{
    for (int i = 0; i < tn_systems_count(systems); i++) {
        tn_system *system = tn_systems_get(systems, i);
        const tn_system_type *type = tn_system_type_of(system);
        if (!type->state)
            continue;
        add_text(hash, type->name);
        add_number(hash, tn_system_enabled(system));
        tn_field fields[TN_MAX_FIELDS];
        add_fields(hash, fields, tn_state_fields(type, fields), tn_system_state(system));
    }
}

uint64_t tn_state_hash(tn_game *game)
{
    hasher hash;
    XXH3_INITSTATE(&hash.state);
    XXH3_64bits_reset(&hash.state);
    add_number(&hash, tn_game_clock(game)->ticks);
    for (int i = 0; i < tn_screen_count(game); i++) {
        tn_screen *screen = tn_screen_at(game, i);
        hash.world = tn_screen_world(screen);
        add_text(&hash, tn_screen_name(screen));
        add_number(&hash, tn_world_ticks(hash.world));
        add_number(&hash, tn_random_state(hash.world));
        add_number(&hash, tn_physics_hash(hash.world));
        add_children(&hash, TN_NO_OBJECT);
        add_systems(&hash, tn_screen_systems(screen));
    }
    return XXH3_64bits_digest(&hash.state);
}
