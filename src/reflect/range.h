// The range that a number must keep, whether it is read from text or checked in memory.
#pragma once

#include "reflect/values.h"

// `kind` is the field's or, for a list, its items'. `numbers` are a float or some of its axes.
bool tn_check_floats(const tn_field *field, tn_kind kind, const float *numbers, int count,
                     tn_problem *problem);
bool tn_check_int(const tn_field *field, double number, tn_problem *problem);
