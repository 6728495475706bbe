// The strings and lists that a world makes.
#pragma once

#include "reflect/values.h"

#include <tenon/strings.h>

// Keeps values in the world, and looks objects up as tn_find does from `from`.
// It serves until the next call.
tn_value_home tn_world_value_home(tn_world *world, tn_object from);
// Frees what nothing holds, once enough has been made to pay for the search.
void tn_collect_strings(tn_world *world);
