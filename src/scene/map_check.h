// A component with a "tilemap" asset, and a boolean `spawns` that is true, gives its object a child
// for each of the map's objects whose class names a type. No file of XML declares those children.
#pragma once

#include "scene/model.h"

#include <tenon/tilemap.h>

// The map whose objects become the node's children, or NULL.
const tn_tilemap *tn_spawning_map(tn_scene *scene, tn_node node);
// The type that one of its objects spawns, or NULL.
tn_unit *tn_mapped_type(const tn_scene *scene, const tn_map_object *object);
// As tn_descend and tn_address_node, for a path that leads through such a child. The result's form
// is NULL if there is none.
tn_node tn_descend_maps(tn_scene *scene, tn_node from, const char *path);
tn_node tn_look_up_in_maps(tn_scene *scene, const tn_scope *scope, const char *path);
