// Colours by name and in hexadecimal.
#pragma once

#include "base/name.h"

#include <tenon/math.h>

// Reads "#rgb", "#rrggbb", "#rrggbbaa" or a CSS name.
bool tn_read_color(const char *text, size_t length, tn_color *color);
void tn_suggest_color(tn_suggestion *suggestion);
