#include "input/controls.h"

#include <SDL3/SDL.h>

// clang-format off
#define KEY(name, code) {name, SDL_SCANCODE_##code}
#define BUTTON(name, code) {name, SDL_GAMEPAD_BUTTON_##code}
#define AXIS(name, code) {name, SDL_GAMEPAD_AXIS_##code}

static const tn_control_name keys[] = {
    KEY("a", A), KEY("b", B), KEY("c", C), KEY("d", D), KEY("e", E), KEY("f", F), KEY("g", G),
    KEY("h", H), KEY("i", I), KEY("j", J), KEY("k", K), KEY("l", L), KEY("m", M), KEY("n", N),
    KEY("o", O), KEY("p", P), KEY("q", Q), KEY("r", R), KEY("s", S), KEY("t", T), KEY("u", U),
    KEY("v", V), KEY("w", W), KEY("x", X), KEY("y", Y), KEY("z", Z), KEY("0", 0), KEY("1", 1),
    KEY("2", 2), KEY("3", 3), KEY("4", 4), KEY("5", 5), KEY("6", 6), KEY("7", 7), KEY("8", 8),
    KEY("9", 9), KEY("f1", F1), KEY("f2", F2), KEY("f3", F3), KEY("f4", F4), KEY("f5", F5),
    KEY("f6", F6), KEY("f7", F7), KEY("f8", F8), KEY("f9", F9), KEY("f10", F10), KEY("f11", F11),
    KEY("f12", F12),

    KEY("up", UP), KEY("down", DOWN), KEY("left", LEFT), KEY("right", RIGHT), KEY("space", SPACE),
    KEY("tab", TAB), KEY("backspace", BACKSPACE), KEY("escape", ESCAPE), KEY("esc", ESCAPE),
    KEY("enter", RETURN), KEY("return", RETURN), KEY("insert", INSERT), KEY("delete", DELETE),
    KEY("home", HOME), KEY("end", END), KEY("page_up", PAGEUP), KEY("page_down", PAGEDOWN),
    KEY("caps_lock", CAPSLOCK), KEY("scroll_lock", SCROLLLOCK), KEY("print_screen", PRINTSCREEN),
    KEY("pause", PAUSE), KEY("num_lock", NUMLOCKCLEAR), KEY("menu", APPLICATION),

    KEY("left_shift", LSHIFT), KEY("right_shift", RSHIFT), KEY("shift", LSHIFT),
    KEY("shift", RSHIFT), KEY("left_ctrl", LCTRL), KEY("right_ctrl", RCTRL), KEY("ctrl", LCTRL),
    KEY("ctrl", RCTRL), KEY("left_alt", LALT), KEY("right_alt", RALT), KEY("alt", LALT),
    KEY("alt", RALT), KEY("left_super", LGUI), KEY("right_super", RGUI), KEY("super", LGUI),
    KEY("super", RGUI),

    KEY("minus", MINUS), KEY("equals", EQUALS), KEY("left_bracket", LEFTBRACKET),
    KEY("right_bracket", RIGHTBRACKET), KEY("backslash", BACKSLASH), KEY("semicolon", SEMICOLON),
    KEY("apostrophe", APOSTROPHE), KEY("grave", GRAVE), KEY("comma", COMMA), KEY("period", PERIOD),
    KEY("slash", SLASH),

    KEY("keypad_0", KP_0), KEY("keypad_1", KP_1), KEY("keypad_2", KP_2), KEY("keypad_3", KP_3),
    KEY("keypad_4", KP_4), KEY("keypad_5", KP_5), KEY("keypad_6", KP_6), KEY("keypad_7", KP_7),
    KEY("keypad_8", KP_8), KEY("keypad_9", KP_9), KEY("keypad_plus", KP_PLUS),
    KEY("keypad_minus", KP_MINUS), KEY("keypad_multiply", KP_MULTIPLY),
    KEY("keypad_divide", KP_DIVIDE), KEY("keypad_period", KP_PERIOD), KEY("keypad_enter", KP_ENTER),
    {0},
};

static const tn_control_name mouse[] = {
    {"left", SDL_BUTTON_LEFT}, {"middle", SDL_BUTTON_MIDDLE}, {"right", SDL_BUTTON_RIGHT},
    {"back", SDL_BUTTON_X1}, {"forward", SDL_BUTTON_X2},
    {"wheel_up", TN_WHEEL_UP}, {"wheel_down", TN_WHEEL_DOWN},
    {0},
};

static const tn_control_name buttons[] = {
    BUTTON("south", SOUTH), BUTTON("east", EAST), BUTTON("west", WEST), BUTTON("north", NORTH),
    BUTTON("a", SOUTH), BUTTON("b", EAST), BUTTON("x", WEST), BUTTON("y", NORTH),

    BUTTON("back", BACK), BUTTON("guide", GUIDE), BUTTON("start", START),
    BUTTON("left_stick", LEFT_STICK), BUTTON("right_stick", RIGHT_STICK),
    BUTTON("left_shoulder", LEFT_SHOULDER), BUTTON("right_shoulder", RIGHT_SHOULDER),
    BUTTON("dpad_up", DPAD_UP), BUTTON("dpad_down", DPAD_DOWN), BUTTON("dpad_left", DPAD_LEFT),
    BUTTON("dpad_right", DPAD_RIGHT), BUTTON("touchpad", TOUCHPAD),
    {0},
};

static const tn_control_name axes[] = {
    AXIS("left_x", LEFTX), AXIS("left_y", LEFTY), AXIS("right_x", RIGHTX), AXIS("right_y", RIGHTY),
    AXIS("left_trigger", LEFT_TRIGGER), AXIS("right_trigger", RIGHT_TRIGGER),
    {0},
};
// clang-format on

const tn_control_table tn_control_tables[TN_CONTROL_KINDS] = {
    [TN_CONTROL_KEY] = {"keys", "key", keys},
    [TN_CONTROL_MOUSE] = {"mouse", "mouse button", mouse},
    [TN_CONTROL_BUTTON] = {"buttons", "gamepad button", buttons},
    [TN_CONTROL_AXIS] = {"axis", "gamepad axis", axes},
};
