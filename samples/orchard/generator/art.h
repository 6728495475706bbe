// Makes the pictures, the map and the sounds of Orchard. Every run writes the same bytes.
#pragma once

#include "base/text.h"

enum { CELL = 16, MAX_SIDE = 128 };

// Colours are 0xRRGGBBAA.
#define SHADOW 0x10281c50u

typedef struct canvas {
    int width, height;
    uint32_t pixels[MAX_SIDE][MAX_SIDE];
} canvas;

// Points outside the canvas are ignored.
void dot(canvas *c, int x, int y, uint32_t color);
void oval(canvas *c, double x, double y, double radius_x, double radius_y, uint32_t color);
// From 0 to 1, and unrelated for neighbouring arguments.
double chance(int seed, int x, int y);

// These write into the working folder, and end the program if they cannot.
void save_picture(const char *name, const canvas *c);
// It frees the text.
void save_file(const char *name, tn_text *bytes);
void write_creatures(void);
void write_land(void);
void write_sounds(void);
