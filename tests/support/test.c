#include "support/test.h"

static void fail_at(const char *file, int line)
{
    fail_msg("asserted at %s:%d", file, line);
}

static bool matches(const tn_diagnostic *entry, const char *const *code_and_parts)
{
    if (code_and_parts[0] && strcmp(entry->code, code_and_parts[0]) != 0)
        return false;
    for (const char *const *part = code_and_parts + 1; *part; part++)
        if (!strstr(entry->message, *part))
            return false;
    return true;
}

const tn_diagnostic *test_check_reported(const tn_diagnostics *list, tn_severity severity,
                                         const char *const *code_and_parts, const char *file,
                                         int line)
{
    const tn_diagnostic *entry;
    for (int i = 0; (entry = tn_diagnostics_at(list, i)); i++)
        if (entry->severity == severity && matches(entry, code_and_parts))
            return entry;
    print_error("expected [%s]", code_and_parts[0] ? code_and_parts[0] : "any code");
    for (const char *const *part = code_and_parts + 1; *part; part++)
        print_error(" \"%s\"", *part);
    print_error(" among %d:\n", tn_diagnostics_count(list));
    for (int i = 0; (entry = tn_diagnostics_at(list, i)); i++)
        print_error("  [%s] %s\n", entry->code, entry->message);
    fail_at(file, line);
    return NULL;
}

void test_check_no_errors(const tn_diagnostics *list, const char *file, int line)
{
    if (tn_diagnostics_errors(list) == 0)
        return;
    tn_diagnostics_print(list, stderr);
    fail_at(file, line);
}

void test_check_near(double actual, double expected, double tolerance, const char *what,
                     const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not within %g of %.9g\n", what, actual, tolerance, expected);
    fail_at(file, line);
}

void test_check_vec3(tn_vec3 actual, tn_vec3 expected, double tolerance, const char *what,
                     const char *file, int line)
{
    tn_vec3 error = tn_vec3_sub(actual, expected);
    if (fabsf(error.x) <= tolerance && fabsf(error.y) <= tolerance && fabsf(error.z) <= tolerance)
        return;
    print_error("%s is (%g, %g, %g), not within %g of (%g, %g, %g)\n", what, actual.x, actual.y,
                actual.z, tolerance, expected.x, expected.y, expected.z);
    fail_at(file, line);
}

void test_check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text ? text : "NULL");
    fail_at(file, line);
}
