// Input as the simulation sees it: one frame of named actions for each tick.
//
//     if (tn_pressed(tick->input, 1, "jump")) ...
//
// Players count from 1. Every game has these actions, and can declare more:
//
//     forward back left right jump use pause              playing
//     look_left look_right look_up look_down              turning the camera
//     ui_up ui_down ui_left ui_right ui_accept ui_back    menus
//     click                                               the pointer's button, as player 1
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

#define TN_MAX_PLAYERS 4
#define TN_MAX_ACTIONS 64
// Where a frame is read: whichever player does it.
#define TN_ANY_PLAYER 0

// A game's action names, and what has happened to each since the last tick. See tn_game_actions.
typedef struct tn_actions tn_actions;

// Bit or index `i` stands for the action that tn_actions_name gives for `i`.
typedef struct tn_player_input {
    uint64_t held, pressed, released;
    float values[TN_MAX_ACTIONS];
} tn_player_input;

// In pixels of the view, from its top left corner.
typedef struct tn_pointer {
    tn_vec2 position;
    tn_vec2 motion; // Since the last tick. It goes on counting while the pointer is captured.
    float wheel;    // Notches since the last tick, away from the user.
    bool present;   // It is over the view.
} tn_pointer;

// How far a screen that loads in the background has come. That depends on the machine, so it is
// input: the load ends in the first tick whose frame is not `pending`, however long that must wait.
typedef struct tn_load_status {
    float progress;
    bool pending;
} tn_load_status;

// All but `actions` is plain data, to copy or record.
struct tn_input {
    const tn_actions *actions;
    tn_player_input players[TN_MAX_PLAYERS];
    tn_pointer pointer;
    tn_vec2 view_size; // In pixels. 1280 by 720 until something sets it.
    uint64_t tick;     // The game's ticks before this one.
    tn_load_status load;
};

// These read a frame, from any thread. With a NULL frame everything is released. An unknown action
// or player is an error.
bool tn_held(const tn_input *input, int player, const char *action);
// True in exactly one tick for each press, or release. A tap shorter than a tick is held for one.
bool tn_pressed(const tn_input *input, int player, const char *action);
bool tn_released(const tn_input *input, int player, const char *action);
// 0 when released, 1 for a key, and from -1 to 1 for a stick.
float tn_action_value(const tn_input *input, int player, const char *action);
// The value of `positive` less that of `negative`: tn_axis(input, 1, "left", "right").
float tn_axis(const tn_input *input, int player, const char *negative, const char *positive);

// The input service, which gives every tick its frame. See input_sources.h. `input` comes with no
// action held and no pointer, and with the rest filled in.
typedef struct tn_input_source {
    void (*sample)(void *context, tn_input *input);
    void *context;
} tn_input_source;

// The functions below belong to the game's thread, and errors go to its diagnostics. Names match
// ignoring case, '_' and '-'.

// Returns the action's index, which is the old one if it exists. A bad name or too many is an error
// at `at`, and gives -1.
int tn_actions_declare(tn_actions *actions, const char *name, tn_location at);
// -1 when there is none.
int tn_actions_find(const tn_actions *actions, const char *name);
// The actions by index. NULL when `index` is out of range.
int tn_actions_count(const tn_actions *actions);
const char *tn_actions_name(const tn_actions *actions, int index);

// Holds an action at `value`, from -1 to 1, until it is set to 0. For scripts and tests: it needs
// no window, and devices do not undo it.
bool tn_actions_hold(tn_actions *actions, int player, const char *action, float value);
// Presses an action for the next tick alone. For both, an unknown action or player is an error.
bool tn_actions_press(tn_actions *actions, int player, const char *action);
// Puts the pointer over the view, takes it away, or adds to its motion and wheel.
void tn_actions_point(tn_actions *actions, tn_vec2 position);
void tn_actions_leave(tn_actions *actions);
void tn_actions_move(tn_actions *actions, tn_vec2 motion, float wheel);
// The `view_size` of the frames to come.
void tn_actions_set_view_size(tn_actions *actions, tn_vec2 size);
tn_vec2 tn_actions_view_size(const tn_actions *actions);

TN_API_END
