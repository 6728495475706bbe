// The names of keys, mouse buttons and gamepad controls.
#pragma once

typedef enum tn_control_kind {
    TN_CONTROL_KEY,    // An SDL_Scancode.
    TN_CONTROL_MOUSE,  // An SDL mouse button, or one of the two below.
    TN_CONTROL_BUTTON, // An SDL_GamepadButton.
    TN_CONTROL_AXIS,   // An SDL_GamepadAxis.
    TN_CONTROL_KINDS,
} tn_control_kind;

enum { TN_WHEEL_UP = 6, TN_WHEEL_DOWN, TN_MOUSE_CONTROLS };

typedef struct tn_control_name {
    const char *name;
    int code;
} tn_control_name;

typedef struct tn_control_table {
    const char *attribute, *noun;
    // Up to a NULL name. A name may stand for several controls, as "shift" does.
    const tn_control_name *names;
} tn_control_table;

extern const tn_control_table tn_control_tables[TN_CONTROL_KINDS];
