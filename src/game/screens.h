// The declared screens of a game, the stack of active ones, and the changes that wait for it.
#pragma once

#include <tenon/input.h>
#include <tenon/screen.h>

#include "base/index.h"
#include "game/systems.h"

struct tn_screen {
    tn_game *game;
    const tn_screen_def *def;
    uint64_t serial; // Tells it from other screens of its name.
    tn_screen_flags flags;
    tn_world *world;
    tn_systems systems;
    void *data;
    _Atomic float progress;
    bool updates, reads_input;
};

// A tn_screen_change with its names looked up.
typedef struct tn_screen_request {
    tn_screen_verb verb;
    const tn_screen_def *target, *from, *loading_screen;
    bool in_background;
    tn_location at;
} tn_screen_request;

typedef struct tn_background_load {
    tn_screen *screen; // NULL when nothing loads.
    tn_screen_request asked, resolved;
    pthread_t thread;
    bool succeeded; // The thread's until it is joined.
    atomic_bool ended, cancelled;
} tn_background_load;

typedef struct tn_screens {
    tn_array(tn_screen_def *) declared;
    tn_index names; // Of `declared`.
    tn_array(tn_screen *) stack;
    tn_screen *background;
    _Atomic(tn_screen *) default_screen;
    tn_array(tn_screen_request) requests;
    tn_background_load load;
    uint64_t made;
} tn_screens;

// screen_defs.c

// As tn_declare_screen, but it takes the place of one of that name, also for an active screen.
bool tn_redeclare_screen(tn_game *game, const tn_screen_def *def);
void tn_screen_defs_free(tn_game *game);

// screen.c

// Makes the background screen.
bool tn_screens_init(tn_game *game);
void tn_screens_free(tn_game *game);
// A screen with an empty world, outside the stack. NULL after an error.
tn_screen *tn_screen_create(tn_game *game, const tn_screen_def *def);
void tn_screen_destroy(tn_screen *screen);
// Works out which screens update and read input, and freezes the worlds of those that do not
// update.
void tn_screens_settle(tn_game *game);

// screen_changes.c

// The safe point. False if a change failed.
bool tn_screens_apply(tn_game *game);
// Starts a background load whose loading screen, if it has one, is on the stack.
bool tn_screens_start_load(tn_game *game, const tn_screen_request *asked,
                           const tn_screen_request *resolved);
void tn_screens_cancel_load(tn_game *game);
tn_load_status tn_screens_load_status(const tn_game *game);
// The frame that the screen is given in this tick.
const tn_input *tn_screen_input(const tn_screen *screen);
