// Makes the models, textures and sounds of samples/homestead.
//
// Chance comes from hashing integers, so every run writes the same bytes.
#pragma once

#include "base/text.h"

// These write into the working folder, and end the program if they cannot.
void write_models(void);
void write_farmer(void);
void write_animals(void);
void write_props(void);
void write_textures(void);
void write_land(void);
void write_sounds(void);

// Writes the file and frees the text.
void save(const char *name, tn_text *bytes);
// `format` is one of libpng's PNG_FORMAT values.
void save_png(const char *name, int side, unsigned format, const void *pixels);
// Little-endian.
void add_number(tn_text *bytes, uint32_t number, int size);

// From 0 to 1, and unrelated for neighbouring arguments.
double chance(int seed, int x, int y);
// Smooth noise from 0 to 1 with a feature in each unit. It repeats after `period` units.
double noise(int seed, double x, double y, int period);
// 0 up to `low`, 1 from `high`, and a smooth step between.
double ramp(double low, double high, double x);
