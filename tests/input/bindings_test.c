// Bindings, through the keyboard and the mouse.
#include "desk.h"

static const char *tap(SDL_Scancode code, int player)
{
    key(code, true);
    key(code, false);
    return held_by(player);
}

#define assert_tap(code, player, expected) \
    assert_string_equal(tap(SDL_SCANCODE_##code, player), expected)

TEST(the_stock_actions_have_default_keys_for_player_one)
{
    assert_tap(W, 1, "forward ui_up");
    assert_tap(DOWN, 1, "back ui_down");
    assert_tap(A, 1, "left ui_left");
    assert_tap(RIGHT, 1, "right ui_right");
    assert_tap(SPACE, 1, "jump ui_accept");
    assert_tap(E, 1, "use");
    assert_tap(ESCAPE, 1, "pause ui_back");
    assert_tap(RETURN, 1, "ui_accept");
    assert_tap(W, 2, "");
}

TEST(a_tap_between_two_ticks_is_pressed_in_exactly_one)
{
    key(SDL_SCANCODE_SPACE, true);
    key(SDL_SCANCODE_SPACE, false);
    tn_window_poll(window, 0);
    assert_true(tn_pressed(next_frame(), 1, "jump"));
    assert_false(tn_pressed(next_frame(), 1, "jump"));
}

TEST(an_action_is_held_while_any_of_its_keys_is_and_repeats_are_not_presses)
{
    key(SDL_SCANCODE_W, true);
    next_frame();
    key(SDL_SCANCODE_UP, true);
    key(SDL_SCANCODE_W, false);
    send_event((SDL_Event){
        .key = {SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_UP, .down = true, .repeat = true}});
    const tn_input *input = next_frame();
    assert_true(tn_held(input, 1, "forward"));
    assert_false(tn_pressed(input, 1, "forward") || tn_released(input, 1, "forward"));
    key(SDL_SCANCODE_UP, false);
    assert_true(tn_released(next_frame(), 1, "forward"));
}

TEST(losing_focus_releases_what_devices_hold_and_not_what_a_script_does)
{
    key(SDL_SCANCODE_E, true);
    send_event((SDL_Event){
        .button = {SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_LEFT, .down = true}});
    tn_actions_hold(tn_game_actions(game), 1, "jump", 1);
    assert_held(1, "jump use click");
    send_event((SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_LOST});
    assert_held(1, "jump");
}

TEST(a_binding_replaces_the_defaults_and_adds_to_earlier_ones)
{
    assert_true(bind_action("name", "jump", "keys", "X, Left-Ctrl"));
    assert_true(bind_action("name", "jump", "keys", "shift"));
    assert_tap(SPACE, 1, "ui_accept");
    assert_tap(X, 1, "jump");
    assert_tap(LCTRL, 1, "jump");
    assert_tap(LSHIFT, 1, "jump");
    assert_tap(RSHIFT, 1, "jump");
    assert_true(bind_action("name", "use", "keys", ""));
    assert_tap(E, 1, "");
}

TEST(players_can_share_the_keyboard)
{
    assert_true(bind_action("name", "jump", "keys", "keypad_0", "player", " 2 "));
    assert_tap(KP_0, 2, "jump");
    assert_tap(KP_0, 1, "");
    assert_tap(SPACE, 1, "jump ui_accept");
}

TEST(the_mouse_moves_the_pointer_and_drives_actions)
{
    assert_true(tn_bind(bindings, &(tn_binding_def){"zoom", .mouse = "right wheel_up"}));
    send_event((SDL_Event){.motion = {SDL_EVENT_MOUSE_MOTION, .x = 30, .y = 40}});
    send_event((SDL_Event){.wheel = {SDL_EVENT_MOUSE_WHEEL, .y = 1, .integer_y = 1}});
    const tn_input *input = next_frame();
    assert_true(input->pointer.present && input->pointer.position.x == 30 &&
                input->pointer.position.y == 40);
    assert_true(input->pointer.wheel == 1 && tn_pressed(input, 1, "zoom"));
    assert_held(1, "");
    send_event((SDL_Event){.button = {SDL_EVENT_MOUSE_BUTTON_DOWN, .button = 6, .down = true}});
    assert_held(1, "");
    send_event((SDL_Event){
        .button = {SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_RIGHT, .down = true}});
    assert_held(1, "zoom");
    send_event((SDL_Event){.type = SDL_EVENT_WINDOW_MOUSE_LEAVE});
    assert_false(next_frame()->pointer.present);
}

TEST(the_view_size_follows_the_window)
{
    assert_near(next_frame()->view_size.x, 320, 0);
    SDL_SetWindowSize(tn_window_native(window), 640, 400);
    assert_near(next_frame()->view_size.y, 400, 0);
}

TEST(an_unknown_name_is_pointed_at_with_a_suggestion_and_nothing_is_bound)
{
    assert_false(
        bind_action("name", "jump", "keys", "x spcae", "buttons", "soth", "axis", "+left_z"));
    tn_location at =
        assert_error(errors, "unknown-control", "key 'spcae'", "did you mean 'space'")->at;
    assert_true(at.line == 7 && at.column == 202 && at.length == 5);
    assert_error(errors, "unknown-control", "did you mean 'south'");
    assert_error(errors, "unknown-control", "axis 'left_z'");
    assert_tap(X, 1, "");
    assert_tap(SPACE, 1, "jump ui_accept");
}

TEST(every_other_fault_of_an_action_is_named)
{
    assert_false(bind_action("keys", "x"));
    assert_error(errors, "missing-attribute", "needs a name");
    assert_false(bind_action("name", "fire", "key", "x"));
    assert_error(errors, "unknown-attribute", "did you mean 'keys'");
    assert_false(bind_action("name", "fire", "keys", "x", "Keys", "y"));
    assert_error(errors, "duplicate-attribute", "'Keys'");
    assert_false(bind_action("name", "fire", "buttons", "right_trigger"));
    assert_error(errors, "unknown-control", "goes in 'axis'");
    assert_false(bind_action("name", "fire", "axis", "-left_trigger"));
    assert_error(errors, "bad-value", "no negative half");
    assert_false(bind_action("name", "fire", "dead_zone", "0,5"));
    assert_error(errors, "bad-value", "decimal comma");
    assert_false(bind_action("name", "fire", "dead_zone", "1e999"));
    assert_error(errors, "out-of-range", "dead_zone");
    const char *players[] = {"5", "-1", "1.5", "one", ""};
    for (int i = 0; i < 5; i++)
        assert_false(bind_action("name", "fire", "player", players[i]));
    assert_false(bind_action("name", "fire", "keys", "-"));
    assert_false(bind_action("name", "fire", "axis", "+"));
    assert_tap(X, 1, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_stock_actions_have_default_keys_for_player_one),
        DESK_TEST(a_tap_between_two_ticks_is_pressed_in_exactly_one),
        DESK_TEST(an_action_is_held_while_any_of_its_keys_is_and_repeats_are_not_presses),
        DESK_TEST(losing_focus_releases_what_devices_hold_and_not_what_a_script_does),
        DESK_TEST(a_binding_replaces_the_defaults_and_adds_to_earlier_ones),
        DESK_TEST(players_can_share_the_keyboard),
        DESK_TEST(the_mouse_moves_the_pointer_and_drives_actions),
        DESK_TEST(the_view_size_follows_the_window),
        DESK_TEST(an_unknown_name_is_pointed_at_with_a_suggestion_and_nothing_is_bound),
        DESK_TEST(every_other_fault_of_an_action_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
