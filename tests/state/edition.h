// A game with some types and one empty screen, "yard": an edition of a game that is being updated.
#pragma once

#include "support/test.h"

#include <tenon/core.h>
#include <tenon/save.h>

typedef struct edition {
    tn_game *game;
    tn_diagnostics *diagnostics;
} edition;

#define open_edition(...) open_edition_of((const tn_type *[]){__VA_ARGS__, NULL})
edition open_edition_of(const tn_type *const *types);
// Of the top screen.
tn_world *world_of(edition e);
tn_object named(edition e, const char *name);
// Makes an object with one component, whose fields are set from pairs of name and text.
#define add_object(e, name, T, ...) \
    add_object_of(e, name, TN_TYPE(T), (const char *[]){__VA_ARGS__, NULL})
tn_object add_object_of(edition e, const char *name, const tn_type *type,
                        const char *const *fields);
// Ticks `old`, saves it, destroys it, and gives whether `later` loads the save.
bool hand_over(edition old, edition later);
