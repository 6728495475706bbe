// What every test includes: cmocka, and assertions about numbers, text and diagnostics.
#pragma once

#include <tenon/diagnostics.h>
#include <tenon/math.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

// The analyser cannot see that a failed assertion ends the test.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : __builtin_trap())
#define assert_non_null(pointer) assert_true(pointer)
#endif

// Begins a test that has no use for cmocka's state.
#define TEST(name) static void name(void **state __attribute__((unused)))

// These fail on NaN.
#define assert_near(actual, expected, tolerance)                                                  \
    test_check_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, \
                    __LINE__)
#define assert_vec3_near(actual, x, y, z, tolerance) \
    test_check_vec3(actual, (tn_vec3){x, y, z}, (double)(tolerance), #actual, __FILE__, __LINE__)
#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)

// Fails unless the list holds an error with that code (NULL: any) whose message contains each of
// the texts that follow. A failure prints the list.
#define assert_error(list, ...) \
    test_check_reported(list, TN_ERROR, (const char *[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)
#define assert_warning(list, ...) \
    test_check_reported(list, TN_WARNING, (const char *[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)
#define assert_note(list, ...)                                                              \
    test_check_reported(list, TN_NOTE, (const char *[]){NULL, __VA_ARGS__, NULL}, __FILE__, \
                        __LINE__)
#define assert_no_errors(list) test_check_no_errors(list, __FILE__, __LINE__)

// These serve the macros. The first gives the diagnostic that matched.
const tn_diagnostic *test_check_reported(const tn_diagnostics *list, tn_severity severity,
                                         const char *const *code_and_parts, const char *file,
                                         int line);
void test_check_no_errors(const tn_diagnostics *list, const char *file, int line);
void test_check_near(double actual, double expected, double tolerance, const char *what,
                     const char *file, int line);
void test_check_vec3(tn_vec3 actual, tn_vec3 expected, double tolerance, const char *what,
                     const char *file, int line);
void test_check_contains(const char *text, const char *part, const char *file, int line);
