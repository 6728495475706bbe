// Text with addresses in braces: "Wood: {player.Counter.value}".
#pragma once

#include "base/text.h"
#include "reflect/values.h"

enum { TN_SOME_DECIMALS = -1 };

typedef struct tn_placeholder {
    char address[512];
    int decimals;
    bool as_clock;
} tn_placeholder;

// Appends the plain text at `*at` to `text`, which may be NULL, and reads the placeholder that
// follows it. False at the end, and at a fault, for which it sets `problem->code`.
bool tn_next_placeholder(const char **at, tn_text *text, tn_placeholder *placeholder,
                         tn_problem *problem);
