#include "scene/map_check.h"

#include "scene/brief.h"

#include <string.h>

const tn_tilemap *tn_spawning_map(tn_scene *scene, tn_node node)
{
    for (int place = 0; place < (int)node.form->part_count; place++) {
        const tn_type_info *info = node.form->parts[place].info;
        const tn_field *spawns = tn_type_field(info, "spawns");
        for (int i = 0; spawns && spawns->kind == TN_KIND_BOOL && i < info->field_count; i++) {
            const tn_field *field = &info->fields[i];
            if (field->kind != TN_KIND_ASSET || strcmp(field->asset, "tilemap") != 0)
                continue;
            // A brief holds no asset, but it may hold this.
            const tn_decl *decl = tn_read_in_full(scene, node.head);
            if (!decl)
                return NULL;
            node.head = &decl->head;
            const tn_setting *written = tn_node_setting(node, place, spawns),
                             *map = tn_node_setting(node, place, field);
            if (written ? written->bytes[0] : spawns->initial != 0)
                return map ? tn_scene_asset(scene, *(const tn_asset *)map->bytes, "tilemap") : NULL;
        }
    }
    return NULL;
}

tn_unit *tn_mapped_type(const tn_scene *scene, const tn_map_object *object)
{
    tn_unit *type = tn_unit_named(&scene->types, object->type);
    return type && !type->broken ? type : NULL;
}

// A child has the object's name with '_' for what a name cannot hold, and its id if that is taken.
static bool may_be_called(const tn_map_object *object, const char *name, size_t length)
{
    size_t i = 0;
    for (; object->name[i]; i++)
        if (i == length || name[i] != (strchr("./:", object->name[i]) ? '_' : object->name[i]))
            return false;
    char id[16];
    size_t id_length = (size_t)snprintf(id, sizeof id, "_%d", object->id);
    return i && (i == length || (length - i == id_length && !strncmp(name + i, id, id_length)));
}

static tn_node mapped_child(tn_scene *scene, tn_node node, const char *name, size_t length)
{
    const tn_tilemap *map = tn_spawning_map(scene, node);
    for (int i = 0; map && i < map->layer_count; i++) {
        for (int k = 0; k < map->layers[i].object_count; k++) {
            const tn_map_object *object = &map->layers[i].objects[k];
            tn_unit *type =
                may_be_called(object, name, length) ? tn_mapped_type(scene, object) : NULL;
            if (type)
                return (tn_node){tn_resolve_type(scene, type), &type->decl->head};
        }
    }
    return (tn_node){0};
}

tn_node tn_descend_maps(tn_scene *scene, tn_node from, const char *path)
{
    for (;;) {
        size_t length = strcspn(path, "/");
        const tn_node *child = tn_form_child(from.form, path, length);
        from = child ? *child : mapped_child(scene, from, path, length);
        if (!from.form || !path[length])
            return from;
        path += length + 1;
    }
}

tn_node tn_look_up_in_maps(tn_scene *scene, const tn_scope *scope, const char *path)
{
    tn_node node = {0};
    for (; scope && !node.form; scope = scope->outer)
        node = tn_descend_maps(scene, scope->node, path);
    size_t length = strcspn(path, "/");
    const tn_unit *screen =
        node.form || !path[length] ? NULL : tn_find_unit(&scene->screens, path, length);
    return screen && screen->form
               ? tn_descend_maps(scene, (tn_node){screen->form, NULL}, path + length + 1)
               : node;
}
