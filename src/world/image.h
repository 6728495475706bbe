// The image of a world: its objects, components and queues as bytes. Nothing here runs a callback.
// Strings, listeners and subsystems are not in it.
#pragma once

#include "world/state.h"

void tn_write_image(tn_world *world, tn_writer *out);
// False has been reported, and the world must then be emptied.
bool tn_read_image(tn_world *world, tn_reader *in);
// False, with an error, if one of the image's types is no longer the registry's.
bool tn_check_image(const tn_world *world, tn_reader in);
// Forgets every object and string. It cannot fail.
void tn_empty_world(tn_world *world);
