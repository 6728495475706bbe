// A game's XML files, read and checked: its types, screens and wiring. The service `tn_scene`.
//
// Its functions belong to the game's thread. Errors go to the game's diagnostics.
#pragma once

#include <tenon/game.h>
#include <tenon/object.h>

TN_API_BEGIN

typedef struct tn_scene tn_scene;

typedef struct tn_scene_def {
    const char *file;  // From the game's folder. NULL: "game.xml".
    const void *bytes; // Unless NULL, these are read in place of that one file.
    size_t size;
} tn_scene_def;

// Reads a game's files through its service tn_content, and reports every error that can be known
// without running. Register components, systems and loaders first. `def` may be NULL.
// It declares the files' actions and screens, sets the clock and the clear colour that they ask
// for, and becomes a service. It pushes no screen. The scene is yours. NULL after any error.
tn_scene *tn_scene_load(tn_game *game, const tn_scene_def *def);
// After the game has been destroyed, and before its registry and content are.
void tn_scene_destroy(tn_scene *scene);

// True if the files declare a <type> of that name.
bool tn_scene_has_type(const tn_scene *scene, const char *type);
// Fills `def` with what a <type> says of its object, to change and pass to tn_spawn_type. Its text
// holds until a reload. An unknown type is an error, here and below.
bool tn_type_object(tn_world *world, const char *type, tn_object_def *def);
// As tn_create, with the components, children and wiring of a <type> from the world's tn_scene.
// `def` replaces the type's own unless it is NULL. The null handle on failure.
tn_object tn_spawn_type(tn_world *world, const char *type, const tn_object_def *def);
// The same with the type's own rotation and scale, at a position in the world.
tn_object tn_spawn_type_at(tn_world *world, const char *type, tn_vec3 position);

TN_API_END
