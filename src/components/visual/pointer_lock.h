// Captures the window's pointer for a camera that the mouse turns. None of this is game state.
#pragma once

#include <tenon/world.h>

// Call it in each update. The pointer is taken once the player clicks or walks. It is given back on
// `pause`, and when the screen loses its input, is frozen, ends or stops asking.
void tn_ask_for_pointer(const tn_tick *tick);
