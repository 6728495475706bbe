// A game with an offscreen window and bindings, and ways to work its devices.
#pragma once

#include <tenon/bindings.h>

#include "support/test.h"

#include <SDL3/SDL.h>

#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_desk, clear_desk)
int set_up_desk(void **state);
int clear_desk(void **state);

extern tn_game *game;
extern tn_window *window;
extern tn_bindings *bindings;
extern tn_diagnostics *errors;

// Queues an event for the window.
void send_event(SDL_Event event);
void key(SDL_Scancode code, bool down);
// Polls the window and samples one frame, which holds until the next call.
const tn_input *next_frame(void);
// The actions that a player holds in the next frame, between spaces.
const char *held_by(int player);
#define assert_held(player, expected) assert_string_equal(held_by(player), expected)

// Binds an <action> on line 7 from names and values. Value `i` is at column 100 * (i + 1).
#define bind_action(...) bind_pairs((const char *[]){__VA_ARGS__, NULL})
bool bind_pairs(const char *const *pairs);
