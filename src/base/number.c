#include "base/number.h"

#include "base/alloc.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

// The powers of ten that a double holds exactly.
static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { LAST_POWER = TN_COUNT_OF(powers) - 1, EXACT_DIGITS = 15, FLOAT_DIGITS = 9 };

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static const char *read_digits(const char *at, uint64_t *digits)
{
    for (; is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

// An 'e' with no digits after it is not part of the number.
static const char *read_exponent(const char *at, ptrdiff_t *exponent)
{
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digit))
        return at;
    ptrdiff_t size = 0;
    for (; is_digit(*digit); digit++)
        size = TN_MIN(size * 10 + (*digit - '0'), 100000);
    *exponent += at[1] == '-' ? -size : size;
    return digit;
}

static double read_slowly(const char *text)
{
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (!c_locale)
        return HUGE_VAL;
    double number = strtod_l(text, NULL, c_locale);
    freelocale(c_locale);
    return number;
}

bool tn_read_number(const char **at, double *number)
{
    const char *start = *at, *whole = start + (*start == '-' || *start == '+');
    uint64_t digits = 0;
    const char *end = read_digits(whole, &digits);
    ptrdiff_t count = end - whole, exponent = 0;
    if (*end == '.') {
        const char *fraction = end + 1;
        end = read_digits(fraction, &digits);
        count += end - fraction;
        exponent = fraction - end;
    }
    if (count == 0)
        return false;
    if (*end == 'e' || *end == 'E')
        end = read_exponent(end, &exponent);
    *at = end + (*end == 'f' || *end == 'F');

    if (TN_UNLIKELY(count > EXACT_DIGITS || exponent < -LAST_POWER || exponent > LAST_POWER)) {
        *number = read_slowly(start);
        return true;
    }
    // Both operands are exact, so the one operation rounds correctly.
    double size = (double)(int64_t)digits;
    size = exponent < 0 ? size / powers[-exponent] : size * powers[exponent];
    *number = *start == '-' ? -size : size;
    return true;
}

static void add_decimal(tn_text *text, bool negative, uint64_t digits, int decimals)
{
    char buffer[40], *end = buffer + sizeof buffer, *at = end;
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place && place == decimals)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (negative)
        *--at = '-';
    tn_text_add_bytes(text, at, (size_t)(end - at));
}

void tn_text_add_float(tn_text *text, float number)
{
    float size = fabsf(number);
    if (size == 0 || (size >= 1e-5f && size < 1e9f)) {
        for (int decimals = 0; decimals <= EXACT_DIGITS; decimals++) {
            double digits = rint((double)size * powers[decimals]);
            if ((float)(digits / powers[decimals]) == size) {
                add_decimal(text, number < 0, (uint64_t)digits, decimals);
                return;
            }
        }
    }
    size_t start = text->length;
    for (int precision = 1; precision <= FLOAT_DIGITS; precision++) {
        tn_text_cut(text, start);
        tn_text_printf(text, "%.*g", precision, (double)number);
        if (text->failed || (float)read_slowly(text->bytes + start) == number)
            return;
    }
}
