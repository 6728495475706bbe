#include "scene/pattern.h"

#include "base/array.h"
#include "scene/vantage.h"
#include "world/strings.h"

#include <tenon/address.h>

#include <string.h>

static bool read_placeholder(const char *start, size_t length, tn_placeholder *placeholder,
                             tn_problem *problem)
{
    if (length >= sizeof placeholder->address)
        return tn_refuse(problem, "bad-pattern", "an address in braces is too long");
    memcpy(placeholder->address, start, length);
    placeholder->address[length] = '\0';
    placeholder->decimals = TN_SOME_DECIMALS;
    placeholder->as_clock = false;
    char *style = strrchr(placeholder->address, '|');
    if (!style)
        return true;
    *style++ = '\0';
    const char *written = start + (style - placeholder->address);
    char *digit = style + strcspn(style, "0123456789");
    bool has_digit = *digit && !digit[1];
    placeholder->decimals = has_digit ? *digit - '0' : 0;
    if (has_digit)
        *digit = '\0';
    placeholder->as_clock = tn_name_equal(style, "clock");
    return placeholder->as_clock || (has_digit && !*style) ||
           tn_refuse(
               problem, "bad-pattern",
               "after '|' comes a count of decimals, 'clock', or both as in 'clock2', not '%.*s'",
               (int)TN_MIN(start + length - written, 40), written);
}

bool tn_next_placeholder(const char **at, tn_text *text, tn_placeholder *placeholder,
                         tn_problem *problem)
{
    problem->code = NULL;
    for (const char *next = *at; *next; next++) {
        bool brace = *next == '{' || *next == '}';
        if (brace && next[1] != *next) {
            const char *end = *next == '{' ? strchr(next, '}') : NULL;
            if (!end)
                return tn_refuse(problem, "bad-pattern",
                                 "a '%c' has no partner; for the brace itself write it twice",
                                 *next);
            *at = end + 1;
            return read_placeholder(next + 1, (size_t)(end - next - 1), placeholder, problem);
        }
        if (text)
            tn_text_add_char(text, *next);
        next += brace;
    }
    return false;
}

static void add_clock(tn_text *text, double seconds, int decimals)
{
    // A countdown in whole seconds shows 0:00 only when it has run out.
    double unit = pow(10, decimals), exact = fmax(seconds, 0) * unit,
           units = decimals ? round(exact) : ceil(exact);
    tn_text_printf(text, "%.0f:%0*.*f", floor(units / (60 * unit)), decimals ? 3 + decimals : 2,
                   decimals, fmod(units, 60 * unit) / unit);
}

static void add_number(tn_text *text, double number, int decimals)
{
    int places = decimals == TN_SOME_DECIMALS ? 2 : decimals;
    double unit = pow(10, places), units = round(number * unit) + 0.0; // No "-0".
    if (decimals == TN_SOME_DECIMALS)
        places -= (fmod(units, 10) == 0) + (fmod(units, 100) == 0);
    tn_text_printf(text, "%.*f", places, units / unit);
}

static void add_value(tn_text *text, const tn_address *address, tn_target target,
                      const tn_placeholder *style)
{
    tn_value whole = tn_read_target(address, target), part = tn_addressed_part(address, whole);
    tn_value_home home = tn_world_value_home(target.world, target.object);
    if (tn_is_number(part.kind))
        (style->as_clock ? add_clock : add_number)(text, tn_number_of(part), style->decimals);
    else
        tn_value_format(&home, address->field, TN_WHOLE, &whole.as, text);
}

tn_string tn_format_at(tn_world *world, tn_object self, const char *pattern)
{
    if (!world || !pattern)
        return (tn_string){0, 0};
    const tn_world_def *setup = tn_world_setup(world);
    tn_location at = tn_object_location(world, self);
    tn_text text = {.allocator = setup->allocator};
    tn_placeholder placeholder = {0};
    tn_problem problem;
    while (tn_next_placeholder(&pattern, &text, &placeholder, &problem)) {
        tn_address address;
        tn_target target;
        if (tn_parse_address(setup->registry, placeholder.address, TN_READ, &address, at,
                             setup->diagnostics) &&
            tn_see_address(&(tn_vantage){world, .self = self}, &address, &target))
            add_value(&text, &address, target, &placeholder);
    }
    if (problem.code)
        tn_error(setup->diagnostics, at, problem.code, "%s", problem.text);
    if (text.failed)
        tn_error(setup->diagnostics, at, "out-of-memory", "out of memory");
    tn_string result = tn_string_make(world, tn_text_get(&text));
    tn_text_free(&text);
    return result;
}
