// What a <type> says of a component's field, such as "Tower.cost", with nothing spawned.
#pragma once

#include "scene/target.h"

// Reads "Class.field", which may have a component's name and an axis as an address does.
bool tn_parse_type_field(const tn_registry *registry, const char *text, tn_address *address,
                         tn_location at, tn_diagnostics *diagnostics);
// For a type that tn_type_object has accepted. The value has no kind if the type lacks the
// component, and its strings and lists are constants. False when out of memory.
bool tn_read_type_field(const tn_scene *scene, const char *type, const tn_address *address,
                        tn_value *value);
