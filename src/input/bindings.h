// The bindings of a game, and the state of the devices that they read.
#pragma once

#include <tenon/bindings.h>

#include "base/array.h"
#include "input/controls.h"

#include <SDL3/SDL.h>

// One control that drives one action. In the masks, bit 0 is player 1.
typedef struct tn_binding {
    tn_control_kind kind;
    int code;
    int action;
    int half; // Of an axis: -1, +1, or 0 for all of it.
    float dead_zone;
    unsigned players;
    unsigned outside; // The players whose axis is outside the dead zone.
    bool is_default;
} tn_binding;

typedef struct tn_gamepad {
    SDL_Gamepad *device; // NULL while the player has none.
    bool buttons[SDL_GAMEPAD_BUTTON_COUNT];
    float axes[SDL_GAMEPAD_AXIS_COUNT];
} tn_gamepad;

struct tn_bindings {
    const tn_allocator *allocator;
    tn_diagnostics *diagnostics;
    tn_actions *actions;
    tn_array(tn_binding) list;

    tn_window *window;
    bool has_gamepads; // SDL's gamepad subsystem was started.
    bool keys[SDL_SCANCODE_COUNT];
    bool mouse[TN_MOUSE_CONTROLS];
    tn_gamepad gamepads[TN_MAX_PLAYERS];
};

#define TN_DEAD_ZONE 0.2f

typedef struct tn_located_text {
    const char *text; // NULL when it was not given.
    tn_location at;
} tn_located_text;

// What tn_bind and tn_bind_attributes have in common.
typedef struct tn_binding_request {
    tn_located_text action, lists[TN_CONTROL_KINDS];
    double player, dead_zone;
    tn_location player_at, dead_zone_at;
} tn_binding_request;

// `sound` is false if a fault has been reported already. The rest is then only checked.
bool tn_declare_binding(tn_bindings *bindings, const tn_binding_request *given, bool sound);

// What the window's listener does, for a program that listens in its place.
void tn_bindings_handle(void *context, const SDL_Event *event);
// Sets every action from the state of the devices.
void tn_bindings_refresh(tn_bindings *bindings);
// Closes the gamepads, releases every action, and stops listening to the window.
void tn_bindings_disconnect(tn_bindings *bindings);
