// Replacing the types that were registered late, as a game's scripts are, with a way back.
#pragma once

#include "reflect/registry.h"

// Types that their registry no longer knows. Their descriptions still hold.
typedef struct tn_shelf {
    tn_array(const tn_type_info *) types;
    tn_arena arena;
} tn_shelf;

// Types that are registered from now on are late. Only the first call counts.
void tn_registry_settle(tn_registry *registry);
// Takes the late types out, so that others can have their names. False when out of memory.
bool tn_shelve(tn_registry *registry, tn_shelf *shelf);
// Forgets the present late types, and puts the shelf's back. It cannot fail.
void tn_unshelve(tn_registry *registry, tn_shelf *shelf);
void tn_shelf_free(const tn_registry *registry, tn_shelf *shelf);

// The description that took a shelved one's name, or NULL. Any other is its own successor.
const tn_type_info *tn_successor(const tn_registry *registry, const tn_type_info *info);
