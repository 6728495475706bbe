#include "desk.h"

static SDL_JoystickID plug_in(const char *name)
{
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.vendor_id = 0x7e57;
    // SDL names gamepads of one product alike.
    desc.product_id = (Uint16)(name[0] - 'a' + 1);
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
    desc.name = name;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&desc);
    assert_true(id);
    next_frame();
    next_frame();
    return id;
}

static void button(SDL_JoystickID id, SDL_GamepadButton which, bool down)
{
    assert_true(SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(id), which, down));
}

static void axis(SDL_JoystickID id, SDL_GamepadAxis which, float position)
{
    assert_true(
        SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(id), which, (Sint16)(position * 32767)));
}

TEST(each_gamepad_drives_its_own_player)
{
    SDL_JoystickID first = plug_in("a"), second = plug_in("b");
    button(first, SDL_GAMEPAD_BUTTON_START, true);
    button(second, SDL_GAMEPAD_BUTTON_SOUTH, true);
    axis(second, SDL_GAMEPAD_AXIS_LEFTY, -1);
    assert_held(1, "pause");
    assert_held(2, "forward jump ui_up ui_accept");
    assert_held(3, "");
}

TEST(losing_a_gamepad_releases_its_actions_and_no_others)
{
    SDL_JoystickID first = plug_in("a"), second = plug_in("b");
    button(first, SDL_GAMEPAD_BUTTON_WEST, true);
    axis(first, SDL_GAMEPAD_AXIS_LEFTX, 0.5f);
    button(second, SDL_GAMEPAD_BUTTON_WEST, true);
    key(SDL_SCANCODE_P, true);
    assert_held(1, "right use pause");
    SDL_DetachVirtualJoystick(first);
    assert_held(1, "pause");
    assert_held(2, "use");
    assert_null(tn_bindings_gamepad(bindings, 1));
}

TEST(losing_focus_releases_gamepads_too)
{
    button(plug_in("a"), SDL_GAMEPAD_BUTTON_WEST, true);
    assert_held(1, "use");
    send_event((SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_LOST});
    assert_held(1, "");
}

TEST(a_fifth_gamepad_waits_for_the_first_free_place)
{
    plug_in("a");
    SDL_JoystickID b = plug_in("b");
    plug_in("c");
    plug_in("d");
    SDL_JoystickID e = plug_in("e");
    assert_string_equal(tn_bindings_gamepad(bindings, 4), "d");
    assert_null(tn_bindings_gamepad(bindings, 5));
    SDL_DetachVirtualJoystick(b);
    next_frame();
    assert_string_equal(tn_bindings_gamepad(bindings, 2), "e");
    assert_string_equal(tn_bindings_gamepad(bindings, 3), "c");
    button(e, SDL_GAMEPAD_BUTTON_WEST, true);
    assert_held(2, "use");
}

TEST(an_axis_counts_from_the_edge_of_its_dead_zone)
{
    assert_true(bind_action("name", "look_left", "axis", ""));
    assert_true(bind_action("name", "steer", "axis", "right_x", "dead_zone", "0.5"));
    assert_true(bind_action("name", "fire", "axis", "right_trigger"));
    SDL_JoystickID id = plug_in("a");
    axis(id, SDL_GAMEPAD_AXIS_RIGHTX, -0.49f);
    assert_held(1, "");
    axis(id, SDL_GAMEPAD_AXIS_RIGHTX, -0.75f);
    assert_near(tn_action_value(next_frame(), 1, "steer"), -0.5, 1e-3);
    axis(id, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 1);
    assert_near(tn_action_value(next_frame(), 1, "fire"), 1, 1e-3);
}

TEST(a_stick_that_trembles_at_the_edge_presses_once)
{
    SDL_JoystickID id = plug_in("a");
    int presses = 0;
    for (int i = 0; i < 10; i++) {
        axis(id, SDL_GAMEPAD_AXIS_LEFTY, i % 2 ? 0.58f : 0.62f);
        presses += tn_pressed(next_frame(), 1, "ui_down");
    }
    assert_int_equal(presses, 1);
}

TEST(rebinding_keys_or_one_player_leaves_the_other_defaults)
{
    assert_true(bind_action("name", "use", "keys", "f"));
    assert_true(bind_action("name", "use", "buttons", "Y", "player", "2"));
    SDL_JoystickID first = plug_in("a"), second = plug_in("b");
    button(first, SDL_GAMEPAD_BUTTON_WEST, true);
    button(second, SDL_GAMEPAD_BUTTON_WEST, true);
    assert_held(1, "use");
    assert_held(2, "");
    button(second, SDL_GAMEPAD_BUTTON_NORTH, true);
    assert_held(2, "use");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(each_gamepad_drives_its_own_player),
        DESK_TEST(losing_a_gamepad_releases_its_actions_and_no_others),
        DESK_TEST(losing_focus_releases_gamepads_too),
        DESK_TEST(a_fifth_gamepad_waits_for_the_first_free_place),
        DESK_TEST(an_axis_counts_from_the_edge_of_its_dead_zone),
        DESK_TEST(a_stick_that_trembles_at_the_edge_presses_once),
        DESK_TEST(rebinding_keys_or_one_player_leaves_the_other_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
