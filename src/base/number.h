// Numbers as text, the same in every locale.
#pragma once

#include "base/text.h"

// Reads "1", "-0.5", ".5", "+2", "1e3" or "1.5f" at `*at`, and advances past it. The result is
// rounded as strtod rounds it, and is infinite when too large. False if no number starts there.
bool tn_read_number(const char **at, double *number);
// The fewest digits that read back as the same float. Negative zero is written as "0".
void tn_text_add_float(tn_text *text, float number);
