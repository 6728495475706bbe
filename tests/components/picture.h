// Looks at what a stage draws.
#pragma once

#include "stage.h"

enum { CLEAR_COLOR = 0x6495ed, WHITE_COLOR = 0xffffff };

// An empty stage that can draw.
stage *stage_open_drawn(void);
// The colour that shows a point of the world, as 0xRRGGBB.
int seen(stage *s, float x, float y, float z);
// Equal for equal pictures.
uint32_t picture_hash(stage *s);
// How many pixels have the colour, give or take `tolerance` in each channel.
int count_pixels(stage *s, int color, int tolerance);
