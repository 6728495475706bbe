// Turns a file's bytes into UTF-8 with '\n' line ends, so that one offset means one place.
#pragma once

#include "base/text.h"

// Replaces the contents of `text`. `*ascii` tells whether every byte of the result is a character.
bool tn_decode_xml(tn_text *text, const char *file, tn_diagnostics *diagnostics, bool *ascii);
// The length of the valid UTF-8 sequence at `at`, or 0.
int tn_utf8_length(const char *at, const char *end);
// The place that is reached from `place`, which is at `from`, by reading up to `to`.
tn_location tn_advance_location(tn_location place, const char *from, const char *to);
