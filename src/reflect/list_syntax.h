// What the reader and the writer of lists must agree on.
#pragma once

#include "base/name.h"

#include <tenon/value.h>

// True for the kinds whose items may stand between spaces.
static inline bool tn_kind_is_word(tn_kind kind)
{
    return kind == TN_KIND_BOOL || kind == TN_KIND_INT || kind == TN_KIND_FLOAT ||
           kind == TN_KIND_ENUM;
}

// Before any other character a backslash is itself, as in "art\fence.png".
static inline bool tn_is_escapable(char character)
{
    return character == ';' || character == '\\' || tn_is_space(character);
}
