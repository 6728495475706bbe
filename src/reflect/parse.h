// What parse.c and parse_numbers.c share, and no other file includes.
#pragma once

#include "base/name.h"
#include "reflect/values.h"

enum { LONGEST_QUOTE = 60 };

// What stays the same while one field is read.
typedef struct reader {
    const tn_value_home *home;
    const tn_field *field;
    tn_problem *problem;
} reader;

// Part of a terminated text.
typedef struct span {
    const char *start;
    size_t length;
} span;

// Text cut to fit in a message.
typedef struct quote {
    char text[LONGEST_QUOTE + 4];
} quote;

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline const char *skip_space(const char *at)
{
    while (tn_is_space(*at))
        at++;
    return at;
}

span tn_trim_span(const char *text);
quote tn_quoted(span text);
// Refuses `text` as not `what`. `hint` ends the message.
bool tn_expected(const reader *r, const char *what, span text, const char *hint);

bool tn_parse_int(const reader *r, const char *text, int32_t *value);
// Reads `axes` floats: the whole of a value of that kind, or one axis of it.
bool tn_parse_floats(const reader *r, tn_kind kind, int axes, const char *text, float *value);
// Refuses a list of numbers whose commas are decimal ones.
bool tn_check_commas(const reader *r, const char *text);
