// Objects of the world, made from a map's object layers.
#include "components/flat/plane.h"

#include "base/alloc.h"

#include <tenon/scene.h>

#include <string.h>

enum { MAX_NAME = 256 };

bool tn_tile_map_spawns(const tn_world *world, const TileMap *self, const tn_map_object *object)
{
    const tn_scene *scene = self->spawns && *object->type
                                ? tn_services_get(tn_world_setup(world)->services, tn_scene)
                                : NULL;
    return scene && tn_scene_has_type(scene, object->type);
}

// Tiled allows any name, and the same one twice.
static const char *pick_name(const tn_tick *tick, const tn_map_object *object, char name[MAX_NAME])
{
    const size_t room_for_id = 16;
    size_t length = strlen(object->name);
    if (length == 0 || length >= MAX_NAME - room_for_id)
        return NULL;
    memcpy(name, object->name, length + 1);
    for (char *at = name; (at = strpbrk(at, "./:"));)
        *at = '_';
    if (!TN_IS_NULL(tn_find_child(tick->world, tick->object, name)))
        snprintf(name + length, room_for_id, "_%d", object->id);
    return TN_IS_NULL(tn_find_child(tick->world, tick->object, name)) ? name : NULL;
}

static bool has_field(const tn_type_info *info, const char *field_and_axis)
{
    char field[MAX_NAME];
    snprintf(field, sizeof field, "%.*s", (int)strcspn(field_and_axis, "."), field_and_axis);
    return tn_type_field(info, field);
}

// A property is named "Class.field", or "field" for the first component that has one of that name.
static void apply_property(tn_world *world, tn_object target, const tn_map_property *property,
                           tn_location at)
{
    char class_name[MAX_NAME];
    size_t length = strcspn(property->name, ".");
    snprintf(class_name, sizeof class_name, "%.*s", (int)length, property->name);
    const tn_type_info *class = property->name[length]
                                    ? tn_registry_find(tn_world_setup(world)->registry, class_name)
                                    : NULL;
    const char *field = class ? property->name + length + 1 : property->name;

    tn_ref refs[TN_MAX_COMPONENTS];
    int count =
        tn_list_components(world, target, class ? class->type : NULL, refs, TN_MAX_COMPONENTS);
    for (int i = 0; i < count; i++) {
        if (!class && !has_field(tn_component_type(world, refs[i]), field))
            continue;
        if (!tn_set_field_text(world, refs[i], field, property->value))
            tn_note(tn_world_diagnostics(world), at, "set by the property '%s'", property->name);
        return;
    }
    tn_warning(tn_world_diagnostics(world), at, "unused-property",
               "the property '%s' names no field of the object's components", property->name);
}

static void spawn(const tn_tick *tick, const char *path, const tn_map_object *object, tn_vec2 place)
{
    char name[MAX_NAME];
    tn_object_def def;
    if (!tn_type_object(tick->world, object->type, &def))
        return;
    def.name = pick_name(tick, object, name);
    def.parent = tick->object;
    def.position = tn_vec3_add(def.position, (tn_vec3){place.x, place.y, 0});
    def.rotation =
        tn_quat_mul(tn_quat_from_axis((tn_vec3){0, 0, 1}, -object->rotation), def.rotation);
    tn_object made = tn_spawn_type(tick->world, object->type, &def);
    for (int i = 0; !TN_IS_NULL(made) && i < object->properties.count; i++) {
        const tn_map_property *property = &object->properties.items[i];
        if (strcmp(property->name, "solid") != 0)
            apply_property(tick->world, made, property, (tn_location){path, property->line, 0, 0});
    }
}

void tn_tile_map_spawn(const tn_tick *tick, const TileMap *self, const tn_tilemap *map)
{
    tn_affine_2d placement = tn_tile_map_placement(self, map);
    for (int i = 0; self->spawns && i < map->layer_count; i++) {
        const tn_map_layer *layer = &map->layers[i];
        for (int j = 0; j < layer->object_count; j++) {
            const tn_map_object *object = &layer->objects[j];
            tn_vec2 pixel = {object->center.x + layer->offset.x,
                             object->center.y + layer->offset.y};
            if (tn_tile_map_spawns(tick->world, self, object))
                spawn(tick, map->path, object, tn_affine_2d_point(placement, pixel));
            else if (*object->type)
                tn_warning(tn_world_diagnostics(tick->world),
                           (tn_location){map->path, object->line, 0, 0}, "unknown-type",
                           "the game has no type '%s', so this object spawns nothing",
                           object->type);
        }
    }
}
