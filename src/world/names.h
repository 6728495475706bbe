// Objects' names, tags and places in files. Only an object that has one of them has a row.
#pragma once

#include "world/state.h"

typedef struct tn_identity {
    tn_string name, tags;
    tn_location at;
    uint64_t key;
} tn_identity;

// These report why not. `parent` is an index or TN_NONE, and `name` may be NULL or "".
bool tn_check_name(tn_diagnostics *diagnostics, const char *name, tn_location at);
bool tn_check_name_is_free(const tn_world *world, uint32_t parent, const char *name,
                           tn_location at);
// For a new object that already hangs under its parent.
bool tn_give_identity(tn_world *world, uint32_t index, tn_identity identity);

// After the object got a new parent.
void tn_refile_name(tn_world *world, uint32_t index, uint32_t old_parent);
// Before the object leaves its parent for good.
void tn_forget_identity(tn_world *world, uint32_t index);
