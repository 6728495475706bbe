// The window and its events. The service `tn_window`, which a headless game lacks.
//
// Use it from the program's main thread. Only creating it reports errors.
#pragma once

#include <tenon/diagnostics.h>
#include <tenon/math.h>

TN_API_BEGIN

typedef struct tn_window tn_window;
struct SDL_Window;
union SDL_Event;

typedef struct tn_window_def {
    const char *title;
    int width, height;
    bool resizable, fullscreen;
    bool offscreen; // Show nothing, even if there is a display.
    const tn_allocator *allocator;
} tn_window_def;

// "Tenon", 1280 by 720, resizable.
tn_window_def tn_default_window_def(void);
// Starts SDL's video and opens a window. With no display it is an offscreen one, with which a
// graphics device can still be made. `def` may be NULL.
tn_window *tn_window_create(const tn_window_def *def, tn_diagnostics *diagnostics);
// After whatever draws to it.
void tn_window_destroy(tn_window *window);

// True if nobody can see it. Draw to a texture then, and present nothing.
bool tn_window_is_offscreen(const tn_window *window);
// For a graphics device to claim.
struct SDL_Window *tn_window_native(const tn_window *window);
// In pixels.
tn_vec2 tn_window_size(const tn_window *window);
// These ask the desktop, which may refuse. An offscreen window never goes full screen.
void tn_window_set_title(tn_window *window, const char *title);
void tn_window_set_fullscreen(tn_window *window, bool fullscreen);
// Hides the pointer and keeps it in the window, for looking around with the mouse.
void tn_window_capture_pointer(tn_window *window, bool captured);

// Handles the events that have come, after waiting up to `wait` nanoseconds for the first.
// False once the user has asked to close the window.
bool tn_window_poll(tn_window *window, int64_t wait);
// True once after the window was uncovered or resized, for drawing on demand.
bool tn_window_take_damage(tn_window *window);
// Gives `listener` this window's events, and those of no window. There is one; NULL removes it.
// It runs inside tn_window_poll, and an event lasts until it returns.
void tn_window_listen(tn_window *window,
                      void (*listener)(void *context, const union SDL_Event *event), void *context);

TN_API_END
