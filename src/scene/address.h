// Addresses: "player.position.z", "yard/cart/wheel.Particles:smoke.rate".
//
// An object's own fields are position, rotation, scale, velocity, angular_velocity, enabled, and
// for reading, world_position, name and tags. Every component also has `enabled`.
// Errors are reported at `at`, to the game's diagnostics unless others are given.
#pragma once

#include "base/text.h"

#include <tenon/scene.h>

// Checks an address against the files, on any screen that has its object. Returns its field, or
// NULL after an error. `*axis` is TN_WHOLE for all of it. With `spawned_later`, an object that no
// file names is no error.
const tn_field *tn_address_check(tn_scene *scene, const char *address, bool spawned_later,
                                 int *axis, tn_location at, tn_diagnostics *diagnostics);
// Checks an address and a value now, and writes the value whenever a screen with that object is
// made, before anything is attached, as if the file had said so.
bool tn_address_override(tn_scene *scene, const char *address, const char *value, tn_location at);

// These work on the running game, on the topmost screen that has the object.

// One axis is a float. The strings, lists and objects of a value belong to `*world`, which may be
// NULL.
bool tn_address_get(tn_game *game, const char *address, tn_value *value, tn_world **world,
                    tn_location at);
bool tn_address_set(tn_game *game, const char *address, const char *value, tn_location at);
// Appends the value as a game file would write it.
bool tn_address_format(tn_game *game, const char *address, tn_text *text, tn_location at);
