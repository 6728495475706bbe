// The fields in which a component keeps the time that it has run.
#pragma once

#include "base/stopwatch.h"

// clang-format off
#define STOPWATCH_FIELDS                                                                          \
    TN_FIELD(elapsed, "The whole seconds that it has run.", .storage = TN_RUNTIME, .min = 0),     \
    TN_FIELD(elapsed_parts, "The rest of that time, in 3,600,000ths of a second.",                \
             .storage = TN_RUNTIME, .min = 0, .max = TN_PARTS_A_SECOND - 1)
// clang-format on
