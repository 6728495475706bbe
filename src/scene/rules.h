// Holds the components of an object to the Rules that they provide.
#pragma once

#include "scene/model.h"

// NULL for a class that provides none.
const struct Rules *tn_rules_of(const tn_type_info *info);
void tn_check_rules(tn_scene *scene, const tn_scope *scope);
