// Time that a component counts in integers, so that it never drifts. It is kept as whole seconds
// and parts of one, since a field has 32 bits.
#pragma once

#include <math.h>
#include <stdint.h>

// A millisecond, and a tick at any usual rate, is a whole number of parts.
#define TN_PARTS_A_SECOND 3600000
#define TN_LONGEST_TIME 1e9

static inline int64_t tn_parts_of(float seconds)
{
    // A float only comes near the 10.1 that its author wrote.
    double exact = fmin(fmax((double)seconds, 0), TN_LONGEST_TIME);
    double milliseconds = round(exact * 1000);
    if ((float)(milliseconds / 1000) == seconds)
        return (int64_t)milliseconds * (TN_PARTS_A_SECOND / 1000);
    return llround(exact * TN_PARTS_A_SECOND);
}

// Adds a tick, and gives the total in parts.
static inline int64_t tn_count_time(int32_t *seconds, int32_t *parts, float dt)
{
    int64_t total = (int64_t)*seconds * TN_PARTS_A_SECOND + *parts + tn_parts_of(dt);
    if (total / TN_PARTS_A_SECOND <= INT32_MAX) {
        *seconds = (int32_t)(total / TN_PARTS_A_SECOND);
        *parts = (int32_t)(total % TN_PARTS_A_SECOND);
    }
    return total;
}
