// A display of the test's own, with real keys and a real pointer.
#pragma once

#include "program.h"

typedef struct display {
    process server, manager;
    char variable[32]; // DISPLAY=...
} display;

// Skips the test without Xvfb or xdotool.
display open_display(void);
display open_display_of(const char *size); // Such as "640x480x24".
// Starts a window manager, which ends with the display. Skips the test without Openbox.
display open_managed_display(void);
void close_display(const display *opened);

#define xdotool(screen, ...)                                                 \
    assert_status(program_run(&(launch){.variables = {(screen).variable},    \
                                        .words = {"xdotool", __VA_ARGS__}}), \
                  0)
