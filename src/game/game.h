// The game's state, for the files of this layer.
#pragma once

#include <tenon/game.h>

#include "base/profiler.h"
#include "game/actions.h"
#include "game/history.h"
#include "game/screens.h"
#include "game/slots.h"

struct tn_game {
    const tn_allocator *allocator;
    tn_registry *registry;
    tn_diagnostics *diagnostics;
    tn_services *services;
    tn_jobs *jobs;
    bool owns_registry, owns_diagnostics;

    tn_game_options options;
    tn_clock clock;
    int64_t last_step; // Nanoseconds that the last tick covered, even if it then loaded a save.
    tn_roster roster;
    tn_screens screens;
    tn_draw_hooks hooks;
    tn_profiler *profiler; // May be NULL.

    tn_actions actions;
    tn_input_source own_input; // The service, unless the program has added its own.
    tn_input input, blocked_input;

    tn_history *history; // NULL while none is kept.
    tn_slots slots;
    uint64_t jumps;    // Restores, loads and seeks so far.
    uint64_t revision; // See tn_outdate_snapshots.

    bool started, ended;
    bool ignores_exit; // From its own callbacks, so that random input cannot end it.
    bool busy;         // Inside the start, a tick or a draw.
    bool ticking, seeking, restoring;
    atomic_bool redraw;
};

// The part of a tick that follows its input and its clock.
void tn_game_run_tick(tn_game *game, float dt);
// Sounds stop with the clock. The next tick thaws the screens that update.
void tn_game_follow_pause(tn_game *game);

// These report an error and return false.
bool tn_game_fail(const tn_game *game, const char *code, const char *format, ...) TN_PRINTF(3, 4);
bool tn_game_out_of_memory(const tn_game *game);
