#pragma once

#include <tenon/scene.h>

struct tn_unit;

// Makes each screen beside the game, with one of each type that it may spawn, attaches it and
// drops it. This finds the faults that only a component knows of, such as two fields that conflict.
// Only the first `stock_types` of the registry are called, since the game's own code may count on
// a game that runs. `has_c` says that some of that code is C. False if it reported an error.
bool tn_scene_rehearse(tn_scene *scene, int stock_types, bool has_c);
// In screens.c: the objects of a screen, not yet attached.
bool tn_make_screen_objects(const struct tn_unit *unit, tn_world *world);
