#include "reflect/range.h"

static bool refuse_range(const tn_field *field, double number, int digits, double min, double max,
                         tn_problem *problem)
{
    const char *space = field->unit ? " " : "", *unit = field->unit ? field->unit : "";
    if (isinf(min) || isinf(max))
        return tn_refuse(problem, "out-of-range", "%.*g is out of range: it must be at %s %.*g%s%s",
                         digits, number, isinf(max) ? "least" : "most", digits,
                         isinf(max) ? min : max, space, unit);
    return tn_refuse(problem, "out-of-range",
                     "%.*g is out of range: it must be from %.*g to %.*g%s%s", digits, number,
                     digits, min, digits, max, space, unit);
}

static bool has_range(const tn_field *field)
{
    return field->min != 0 || field->max != 0;
}

bool tn_check_floats(const tn_field *field, tn_kind kind, const float *numbers, int count,
                     tn_problem *problem)
{
    for (int i = 0; i < count; i++) {
        float number = numbers[i];
        if (!isfinite(number))
            return tn_refuse(problem, "bad-value", "a number must be finite, not %s",
                             isnan(number) ? "NaN" : "infinity");
        if (kind == TN_KIND_COLOR && (number < 0 || number > 1))
            return tn_refuse(problem, "out-of-range",
                             "%.7g is out of range: a colour's numbers go from 0 to 1%s",
                             (double)number, number >= 2 ? "; for 0 to 255, write #rrggbb" : "");
        // The limits are rounded as the value was, so that a limit of 0.1 lets "0.1" through.
        if (has_range(field) && (number < (float)field->min || number > (float)field->max))
            return refuse_range(field, (double)number, 7, field->min, field->max, problem);
    }
    return true;
}

bool tn_check_int(const tn_field *field, double number, tn_problem *problem)
{
    if (has_range(field) && (number < field->min || number > field->max))
        return refuse_range(field, number, 15, field->min, field->max, problem);
    if (number < INT32_MIN || number > INT32_MAX)
        return refuse_range(field, number, 15, INT32_MIN, INT32_MAX, problem);
    return true;
}
