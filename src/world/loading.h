// Hints from whoever is about to make many objects. They change no result.
#pragma once

#include <tenon/world.h>

// Makes room for that many more objects that are named and placed. Not from inside a callback.
void tn_expect_objects(tn_world *world, uint32_t count);
// An object of this name and with no parent is a few objects away.
void tn_expect_name(const tn_world *world, const char *name);
