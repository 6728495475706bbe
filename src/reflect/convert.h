// Moving values from one description of a field to another, for saves and for reloads.
#pragma once

#include "reflect/values.h"

// Converts the value at `from` and checks it against the new field's range. Of `old` it reads
// `kind`, `item` and `choices`. Choices and flags go by name, a single value becomes a list of one
// and back, and other kinds go through their text, so 2.0 fits an int and 2.5 does not.
// Strings and lists of both are in `home`. On failure `to` is as it was.
bool tn_convert_value(const tn_value_home *home, const tn_field *old, const void *from,
                      const tn_field *field, void *to, tn_problem *problem);

// The field that takes over from `old_fields[old]`: the one of that name, or else one that `was`
// called so and has no value under its own name. NULL if there is none, or if it is derived.
const tn_field *tn_heir_of(const tn_field *old_fields, int old_count, int old,
                           const tn_field *fields, int count);

// Converts each old field that is not derived and has an heir in `info`. The rest of `to` is left
// alone. `lost`, unless NULL, hears of every value that is not carried over.
typedef void tn_loss_function(void *context, const tn_field *old, const tn_problem *problem);
void tn_convert_fields(const tn_value_home *home, const tn_field *old_fields, int old_count,
                       const void *from, const tn_type_info *info, void *to, tn_loss_function *lost,
                       void *context);
