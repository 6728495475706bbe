#pragma once

#include <tenon/world.h>

// Types whose id is `first` or more get no attach, enable, disable or detach in this world.
void tn_world_mute_types(tn_world *world, int first);
