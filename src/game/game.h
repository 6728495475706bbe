// The game's state, for the files of this layer.
#pragma once

#include <tenon/game.h>

#include "base/profiler.h"
#include "game/actions.h"
#include "game/screens.h"

struct tn_game {
    const tn_allocator *allocator;
    tn_registry *registry;
    tn_diagnostics *diagnostics;
    tn_services *services;
    tn_jobs *jobs;
    bool owns_registry, owns_diagnostics;

    tn_game_options options;
    tn_clock clock;
    tn_roster roster;
    tn_screens screens;
    tn_draw_hooks hooks;
    tn_profiler *profiler; // May be NULL.

    tn_actions actions;
    tn_input_source own_input; // The service, unless the program has added its own.
    tn_input input, blocked_input;

    bool started, ended;
    bool ignores_exit; // From its own callbacks, so that random input cannot end it.
    bool busy;         // Inside the start, a tick or a draw.
    bool ticking, seeking;
    atomic_bool redraw;
};

// These report an error and return false.
bool tn_game_fail(const tn_game *game, const char *code, const char *format, ...) TN_PRINTF(3, 4);
bool tn_game_out_of_memory(const tn_game *game);
