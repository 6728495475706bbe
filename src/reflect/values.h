// A field's value as text and back, as game files spell it.
//
// Items of a list stand between ';'. Numbers, booleans and enum values may also stand between
// spaces or commas. Inside an item, a backslash keeps the ';', '\\' or white space that follows it.
#pragma once

#include "base/text.h"
#include "reflect/home.h"

#define TN_WHOLE (-1)

// Why a value was refused, to follow "Class.field: ".
typedef struct tn_problem {
    const char *code; // Such as "bad-value", "out-of-range" or "out-of-memory".
    char text[320];
} tn_problem;

// Fills in `problem`, which may be NULL, and returns false.
bool tn_refuse(tn_problem *problem, const char *code, const char *format, ...) TN_PRINTF(3, 4);

// How many axes a kind has, or 0.
int tn_kind_axes(tn_kind kind);
// The axis called "x", "y" or "z", or for a colour "r", "g", "b" or "a". TN_WHOLE if there is none.
int tn_kind_axis(tn_kind kind, const char *name);

// Reads `text` into `value`, which points at the field's bytes: all of them, or one axis.
// It checks the range. On failure `value` is as it was. Safe on any thread when `blobs` is NULL.
bool tn_value_parse(const tn_value_home *home, const tn_field *field, int axis, const char *text,
                    void *value, tn_problem *problem);
// Checks what tn_value_parse checks: finite, in range, a valid choice, a list of the right kind.
bool tn_value_check(const tn_value_home *home, const tn_field *field, const void *value,
                    tn_problem *problem);
// Appends text that parses back to an equal value.
void tn_value_format(const tn_value_home *home, const tn_field *field, int axis, const void *value,
                     tn_text *text);
// Compares contents, not handles.
bool tn_value_equal(const tn_value_home *home, const tn_field *field, const void *a, const void *b);
