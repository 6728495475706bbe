#include <tenon/window.h>

#include "base/alloc.h"
#include "platform/video.h"

#include <SDL3/SDL.h>

#define MAX_SIDE 16384
// SDL has one queue for the process. This property leads from its windows to ours.
#define WINDOW_PROPERTY "tenon.window"

struct tn_window {
    const tn_allocator *allocator;
    SDL_Window *native;
    void (*listener)(void *context, const SDL_Event *event);
    void *context;
    bool offscreen, closed, damaged;
};

tn_window_def tn_default_window_def(void)
{
    return (tn_window_def){.title = "Tenon", .width = 1280, .height = 720, .resizable = true};
}

static void stop_video(void)
{
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (!SDL_WasInit(0))
        SDL_Quit();
}

static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

static bool open_window(tn_window *window, const tn_window_def *def)
{
    window->offscreen = def->offscreen || !has_display();
    SDL_WindowFlags flags = def->resizable ? SDL_WINDOW_RESIZABLE : 0;
    if (window->offscreen)
        flags |= SDL_WINDOW_HIDDEN;
    else if (def->fullscreen)
        flags |= SDL_WINDOW_FULLSCREEN;
    window->native = SDL_CreateWindow(def->title, def->width, def->height, flags);
    return window->native &&
           SDL_SetPointerProperty(SDL_GetWindowProperties(window->native), WINDOW_PROPERTY, window);
}

tn_window *tn_window_create(const tn_window_def *def, tn_diagnostics *diagnostics)
{
    tn_window_def given = def ? *def : tn_default_window_def();
    if (given.width < 1 || given.height < 1 || given.width > MAX_SIDE || given.height > MAX_SIDE) {
        tn_error(diagnostics, TN_NOWHERE, "out-of-range",
                 "a window's sides must be from 1 to %d pixels, not %dx%d", MAX_SIDE, given.width,
                 given.height);
        return NULL;
    }
    tn_window *window = tn_new(given.allocator, tn_window);
    if (!window) {
        tn_error(diagnostics, TN_NOWHERE, "out-of-memory", "out of memory");
        return NULL;
    }
    window->allocator = given.allocator;
    bool started = tn_start_video(given.offscreen);
    if (started && open_window(window, &given))
        return window;

    tn_error(diagnostics, TN_NOWHERE, "no-window", "cannot open a window: %s", SDL_GetError());
    if (started)
        tn_window_destroy(window);
    else
        tn_delete(given.allocator, window);
    return NULL;
}

void tn_window_destroy(tn_window *window)
{
    if (!window)
        return;
    if (window->native)
        SDL_DestroyWindow(window->native);
    stop_video();
    tn_delete(window->allocator, window);
}

bool tn_window_is_offscreen(const tn_window *window)
{
    return window && window->offscreen;
}

SDL_Window *tn_window_native(const tn_window *window)
{
    return window ? window->native : NULL;
}

tn_vec2 tn_window_size(const tn_window *window)
{
    if (!window)
        return (tn_vec2){0};
    int width = 0, height = 0;
    SDL_GetWindowSizeInPixels(window->native, &width, &height);
    return (tn_vec2){(float)width, (float)height};
}

void tn_window_set_title(tn_window *window, const char *title)
{
    if (window)
        SDL_SetWindowTitle(window->native, title);
}

void tn_window_set_fullscreen(tn_window *window, bool fullscreen)
{
    if (window && !window->offscreen)
        SDL_SetWindowFullscreen(window->native, fullscreen);
}

void tn_window_capture_pointer(tn_window *window, bool captured)
{
    if (window)
        SDL_SetWindowRelativeMouseMode(window->native, captured);
}

void tn_window_listen(tn_window *window, void (*listener)(void *context, const SDL_Event *event),
                      void *context)
{
    if (!window)
        return;
    window->listener = listener;
    window->context = context;
}

static void deliver(SDL_Window *native, const SDL_Event *event)
{
    tn_window *window =
        SDL_GetPointerProperty(SDL_GetWindowProperties(native), WINDOW_PROPERTY, NULL);
    if (!window)
        return;
    window->closed |=
        event->type == SDL_EVENT_QUIT || event->type == SDL_EVENT_WINDOW_CLOSE_REQUESTED;
    window->damaged |= event->type == SDL_EVENT_WINDOW_EXPOSED ||
                       event->type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED;
    if (window->listener)
        window->listener(window->context, event);
}

static void dispatch(const SDL_Event *event)
{
    SDL_Window *target = SDL_GetWindowFromEvent(event);
    if (target) {
        deliver(target, event);
        return;
    }
    // The last events of a window that has gone are nobody's.
    if (event->type >= SDL_EVENT_WINDOW_FIRST && event->type <= SDL_EVENT_WINDOW_LAST)
        return;
    SDL_Window **windows = SDL_GetWindows(NULL);
    for (SDL_Window **native = windows; native && *native; native++)
        deliver(*native, event);
    SDL_free(windows);
}

bool tn_window_poll(tn_window *window, int64_t wait)
{
    if (!window)
        return false;
    int64_t milliseconds = wait > 0 ? (wait - 1) / SDL_NS_PER_MS + 1 : 0;
    if (milliseconds)
        SDL_WaitEventTimeout(NULL, (Sint32)TN_MIN(milliseconds, SDL_MAX_SINT32));
    // Pumping once and then draining cannot be kept going by a stream of new events.
    SDL_PumpEvents();
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) == 1)
        dispatch(&event);
    return !window->closed;
}

bool tn_window_take_damage(tn_window *window)
{
    if (!window)
        return false;
    bool damaged = window->damaged;
    window->damaged = false;
    return damaged;
}
