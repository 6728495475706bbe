// Reading numbers from text, and saying what is wrong with those that cannot be read.
#include "base/name.h"
#include "base/number.h"
#include "reflect/parse.h"
#include "reflect/range.h"

#include <string.h>

enum { MOST_AXES = 4 };

static bool is_tight_comma(const char *start, const char *at)
{
    return *at == ',' && at > start && is_digit(at[-1]) && is_digit(at[1]);
}

// True for "1,5 2" or "1,5; 2", whose commas cannot be separators like the rest.
static bool mixes_separators(const char *text)
{
    bool tight = false, loose = false;
    for (const char *at = text; *at; at++) {
        tight |= is_tight_comma(text, at);
        if (is_digit(*at) && (at[1] == ' ' || at[1] == ';')) {
            const char *next = at + 1 + strspn(at + 1, " ;");
            loose |= is_digit(*next) || *next == '-' || *next == '+' || *next == '.';
        }
    }
    return tight && loose;
}

static bool refuse_decimal_comma(const reader *r, const char *text)
{
    return tn_refuse(r->problem, "bad-value", "'%s' has a decimal comma; write a point, as in 1.5",
                     tn_quoted(tn_trim_span(text)).text);
}

bool tn_check_commas(const reader *r, const char *text)
{
    return !mixes_separators(text) || refuse_decimal_comma(r, text);
}

// Gives how many numbers the text holds and keeps the first four, or -1 if it holds anything else.
static int read_numbers(const char *text, double *numbers, bool *has_comma)
{
    const char *at = skip_space(text);
    bool bracketed = *at == '(';
    at = skip_space(at + bracketed);
    for (int count = 1;; count++) {
        double number;
        if (!tn_read_number(&at, &number))
            return -1;
        if (count <= MOST_AXES)
            numbers[count - 1] = number;
        const char *next = skip_space(at);
        if (bracketed ? *next == ')' : !*next)
            return *skip_space(next + bracketed) ? -1 : count;
        if (*next == ',') {
            *has_comma |= is_tight_comma(text, next);
            next = skip_space(next + 1);
        }
        if (next == at)
            return -1;
        at = next;
    }
}

// What comes along when numbers are copied from a web page or a word processor.
static const char *advice_on_pasting(const char *text)
{
    static const struct {
        const char *character, *advice;
    } strays[] = {
        {"\u00a0", "; it holds a no-break space, so type the spaces again"},
        {"\u202f", "; it holds a no-break space, so type the spaces again"},
        {"\u2009", "; it holds a thin space, so type the spaces again"},
        {"\u200b", "; it holds an invisible space, so type it again"},
        {"\ufeff", "; it holds an invisible space, so type it again"},
        {"\u2212", "; it holds a typeset minus, so write '-'"},
        {"\u2013", "; it holds a dash, so write '-'"},
        {"\u2014", "; it holds a dash, so write '-'"},
        {"\u00b0", "; leave out the degree sign"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(strays); i++)
        if (strstr(text, strays[i].character))
            return strays[i].advice;
    return "";
}

static bool refuse_numbers(const reader *r, const char *what, const char *text, int count)
{
    char hint[48] = "";
    span word = tn_trim_span(text);
    size_t sign = *word.start == '-' || *word.start == '+';
    if (tn_word_place("nan inf infinity", word.start + sign, word.length - sign) >= 0)
        snprintf(hint, sizeof hint, "; NaN and infinity are not allowed");
    else if (count > 0)
        snprintf(hint, sizeof hint, ", which has %d", count);
    return tn_expected(r, what, word, *hint ? hint : advice_on_pasting(text));
}

// Reads from `fewest` to `most` numbers, or one if `uniform`. Gives their count, or 0 on failure.
static int parse_numbers(const reader *r, const char *text, const char *what, int fewest, int most,
                         bool uniform, double *numbers)
{
    bool has_comma = false;
    int count = read_numbers(text, numbers, &has_comma);
    bool fits = (count >= fewest && count <= most) || (count == 1 && uniform);
    if (TN_UNLIKELY(has_comma) &&
        (mixes_separators(text) || (!fits && count == 2 && (most == 1 || uniform))))
        return refuse_decimal_comma(r, text);
    return fits ? count : refuse_numbers(r, what, text, count);
}

bool tn_parse_int(const reader *r, const char *text, int32_t *value)
{
    double numbers[MOST_AXES] = {0};
    if (!parse_numbers(r, text, "a whole number", 1, 1, false, numbers))
        return false;
    if (numbers[0] != floor(numbers[0]))
        return tn_expected(r, "a whole number", tn_trim_span(text), "");
    if (!tn_check_int(r->field, numbers[0], r->problem))
        return false;
    *value = (int32_t)numbers[0];
    return true;
}

bool tn_parse_floats(const reader *r, tn_kind kind, int axes, const char *text, float *value)
{
    static const char *const whats[] = {"", "a number", "2 numbers", "3 numbers", "3 or 4 numbers"};
    bool uniform = r->field->uniform && axes > 1;
    const char *what = !uniform ? whats[axes] : axes == 2 ? "1 or 2 numbers" : "1 or 3 numbers";
    // A colour's alpha may be left out.
    double numbers[MOST_AXES] = {0, 0, 0, 1};
    int count = parse_numbers(r, text, what, TN_MIN(axes, 3), axes, uniform, numbers);
    if (!count)
        return false;
    float floats[MOST_AXES] = {0};
    for (int i = 0; i < axes; i++) {
        floats[i] = (float)numbers[count == 1 ? 0 : i];
        if (isinf(floats[i]))
            return tn_refuse(r->problem, "out-of-range",
                             "'%s' is out of range: a number goes up to about 3.4e38",
                             tn_quoted(tn_trim_span(text)).text);
    }
    if (!tn_check_floats(r->field, kind, floats, axes, r->problem))
        return false;
    for (int i = 0; i < axes; i++)
        value[i] = floats[i];
    return true;
}
