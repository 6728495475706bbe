// SDL's video, which windows and the graphics device share.
#pragma once

#include <stdbool.h>

// Starts it on the display, or off screen if that is asked for or there is none. If it has been
// started it stays as it is. SDL counts the starts, and each needs an SDL_QuitSubSystem.
bool tn_start_video(bool offscreen);
