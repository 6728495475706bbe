#include "platform/video.h"

#include <SDL3/SDL.h>

#ifdef SDL_PLATFORM_LINUX
#include <dlfcn.h>
#endif

static bool start_display(void)
{
#ifdef SDL_PLATFORM_LINUX
    // Outside a desktop session, merely trying Wayland prints an error.
    bool skips_wayland = !SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY") &&
                         !SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    if (skips_wayland)
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm");
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (skips_wayland)
        SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    // SDL unloads Xlib when video stops, which would leak the tables that Xlib keeps for good.
    void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    if (xlib)
        dlclose(xlib);
    return started;
#else
    return SDL_InitSubSystem(SDL_INIT_VIDEO);
#endif
}

bool tn_start_video(bool offscreen)
{
    if (SDL_WasInit(SDL_INIT_VIDEO))
        return SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (!offscreen && start_display())
        return true;
    // SDL turns an interrupt into an event, and nobody need poll a window that was never shown.
    if (offscreen)
        SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    if (offscreen)
        SDL_ResetHint(SDL_HINT_NO_SIGNAL_HANDLERS);
    return started;
}
