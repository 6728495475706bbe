// Input sources: where each tick's frame of actions comes from.
//
// A tn_input_source is a function and its context. The devices, random input and replays (see
// replay.h) are sources, and a game can write its own, which may draw on another. These functions
// belong to the game's thread.
#pragma once

#include <tenon/game.h>

TN_API_BEGIN

// The source in use, which is the service tn_input_source. At first it is the devices.
tn_input_source tn_game_input(tn_game *game);
// Uses `source` from the next tick on. Its context must last only while it is in use.
bool tn_game_set_input(tn_game *game, tn_input_source source);

// What the game's tn_actions were given: by its keyboard, mouse and gamepads, by a play script,
// and by tn_actions_hold. Sample it once for each tick.
tn_input_source tn_device_input(tn_game *game);

typedef struct tn_random_input_def {
    uint64_t seed;
    int players; // 0: one.
} tn_random_input_def;

// Holds and taps every action, and moves the pointer. A frame depends on nothing but the seed, its
// tick, the actions' names and the view's size, so going back in time gives the same frames again.
// `def` is borrowed, as the source's context.
tn_input_source tn_random_input(tn_random_input_def *def);

// For a source that knows only what is held: fills in `pressed`, `released` and `values`, given
// what that player held in the tick before.
void tn_player_input_hold(tn_player_input *player, uint64_t held, uint64_t held_before);

TN_API_END
