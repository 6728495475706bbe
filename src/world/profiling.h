#pragma once

#include "base/profiler.h"

#include <tenon/world.h>

// From now on the world tells `profiler` of each type's callbacks and each subsystem's. NULL: none.
void tn_world_set_profiler(tn_world *world, tn_profiler *profiler);
