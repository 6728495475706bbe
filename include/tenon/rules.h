// Rules of a component that the ranges of its fields cannot state. Each object in the game's files
// is held to them before anything runs, so `tenon check` finds a breach and a reload refuses one.
#pragma once

#include <tenon/registry.h>

TN_API_BEGIN

// It lasts until `check` returns. The functions below take that one, never NULL.
typedef struct tn_checker tn_checker;

// What a component provides to have its values checked.
typedef struct Rules {
    // `self` has the values that the files give it. Its needs and references are null.
    void (*check)(const void *self, tn_checker *checker);
} Rules;
TN_DECLARE(Rules);

// Reports an error at the component's line. Returns false.
bool tn_checker_fail(tn_checker *checker, const char *format, ...) TN_PRINTF(2, 3);
// The strings and lists of a component that is being checked are constants of this.
const tn_registry *tn_checker_registry(const tn_checker *checker);
// The values of the object's components of that type, from 0, leaving out those that are disabled
// or inside another. NULL past the last. The result holds until the next call.
const void *tn_checker_sibling(tn_checker *checker, const tn_type *type, int index);

TN_API_END
