// Bindings: which keys, mouse buttons and gamepad controls drive each action. The service
// `tn_bindings`. docs/input.md lists the names and the defaults.
//
// Use them from the program's main thread. Errors go to the game's diagnostics.
#pragma once

#include <tenon/game.h>
#include <tenon/window.h>

TN_API_BEGIN

typedef struct tn_bindings tn_bindings;

// Starts with the default bindings. It needs no display, and touches no device until it is
// connected. Destroy it before the game.
tn_bindings *tn_bindings_create(tn_game *game);
void tn_bindings_destroy(tn_bindings *bindings);

// Each list is of names between spaces or commas. One that is given, even as "", replaces the
// action's defaults for that sort of control, and adds to earlier calls.
typedef struct tn_binding_def {
    const char *action;  // It is declared if it is new.
    const char *keys;    // By their place on a US keyboard: "w up left_shift".
    const char *mouse;   // "left right middle back forward wheel_up wheel_down".
    const char *buttons; // Of a gamepad: "south dpad_up".
    const char *axis;    // Of a gamepad: "left_x" from -1 to 1, or a half: "-left_y", "+left_x".
    int player;          // 0: keys and mouse are player 1's, and each gamepad is its own player's.
    float dead_zone;     // How far an axis moves before it counts.
} tn_binding_def;

// Nothing bound, and a dead zone of 0.2.
tn_binding_def tn_default_binding_def(void);
// Reports every fault, and binds nothing if there is one.
bool tn_bind(tn_bindings *bindings, const tn_binding_def *def);

// From now on tn_window_poll feeds the game's actions, pointer and view size, and gamepads are
// opened as they come. It takes the window's one listener. NULL disconnects; until then the window
// must stay.
void tn_bindings_connect(tn_bindings *bindings, tn_window *window);
// The name of a player's gamepad, which holds until the next poll. NULL when there is none.
// A new gamepad goes to the first player without one.
const char *tn_bindings_gamepad(const tn_bindings *bindings, int player);

TN_API_END
