// Things done to a game while it is replayed, none of which may change how it goes.
#pragma once

#include "cli/commands.h"

typedef struct tn_disturbance {
    uint64_t dice;
    bool draws;   // Now and then, small, and between two ticks. It also mixes the sound.
    bool rewinds; // Now and then, by up to two seconds.
    const char
        *save; // Unless NULL, it goes on from this, which is of `saved_ticks` into the replay.
    uint64_t saved_ticks;
    const char *dump; // At the first error the state is written here, and the run ends.
} tn_disturbance;

// Prepares a trial. `disturbance` must outlive it.
bool tn_add_disturbance(tn_cli *cli, void *disturbance);
// Draws as if the frame had come a random part of the way to the next tick.
void tn_draw_between_ticks(tn_engine *engine, uint64_t *dice);
// From 0 up to but not including `sides`.
uint64_t tn_throw_dice(uint64_t *dice, uint64_t sides);
