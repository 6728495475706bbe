// A game that does random things to itself from every sort of callback: it spawns, destroys,
// reparents, adds, removes, disables, marks, raises and changes screens. All that it does follows
// from its seed and its input, and all of it reaches the hash sooner or later.
#pragma once

#include "support/allocator.h"

#include <tenon/core.h>

typedef struct turmoil {
    test_allocator heap;
    tn_game *game;
    tn_input_source input;
    uint32_t salt; // Another one gives other input.
} turmoil;

// `t` must stay where it is. Stopping checks that all memory came back.
void start_turmoil(turmoil *t, uint64_t seed);
void stop_turmoil(turmoil *t);
// Ticks, and gives the hash. The game asks for much that is refused, so errors are dropped.
uint64_t tick_turmoil(turmoil *t);
