#include "base/number.h"
#include "support/german.h"
#include "support/test.h"

#include <float.h>
#include <stdlib.h>

static void check_read(const char *text, double expected, const char *rest)
{
    double number;
    assert_true(tn_read_number(&text, &number));
    assert_memory_equal(&number, &expected, sizeof number);
    assert_string_equal(text, rest);
}

static void check_written(float number, const char *expected)
{
    tn_text text = {0};
    tn_text_add_float(&text, number);
    assert_string_equal(tn_text_get(&text), expected);
    tn_text_free(&text);
}

static uint64_t next_random(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return *seed >> 24;
}

TEST(every_spelling_of_a_number_is_read)
{
    check_read("1", 1, "");
    check_read("-0.5 2", -0.5, " 2");
    check_read(".5", 0.5, "");
    check_read("5.", 5, "");
    check_read("+2", 2, "");
    check_read("1E3", 1000, "");
    check_read("1.5f,", 1.5, ",");
    check_read("2em", 2, "em");
    check_read("0x10", 0, "x10");
    check_read("1e999999999999999999999", HUGE_VAL, "");
    check_read("1e-999", 0, "");
    check_read("123456789012345678901234567890", 123456789012345678901234567890.0, "");
}

TEST(other_text_is_not_a_number)
{
    const char *texts[] = {"", "-", ".", "+.e3", "nan", "inf", " 1", "f", "--1"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const char *at = texts[i];
        double number;
        assert_false(tn_read_number(&at, &number));
        assert_ptr_equal(at, texts[i]);
    }
}

TEST(reading_rounds_as_strtod_does)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char text[80];
        unsigned long whole = next_random(&seed) >> i % 40, fraction = next_random(&seed) >> i % 37;
        snprintf(text, sizeof text, "%lu.%lue%d", whole, fraction, i % 61 - 30);
        check_read(text, strtod(text, NULL), "");
    }
}

TEST(floats_are_written_with_the_fewest_digits)
{
    check_written(0.1f, "0.1");
    check_written(-0.0f, "0");
    check_written(-40, "-40");
    check_written(1000000, "1000000");
    check_written(0.00025f, "0.00025");
    check_written(1.0f / 3, "0.33333334");
    check_written(1e-10f, "1e-10");
    check_written(FLT_MAX, "3.4028235e+38");
}

TEST(a_written_float_reads_back_the_same)
{
    uint64_t seed = 2;
    tn_text text = {0};
    for (int i = 0; i < 20000; i++) {
        uint32_t bits = (uint32_t)next_random(&seed);
        float number;
        memcpy(&number, &bits, sizeof number);
        if (!isfinite(number))
            continue;
        tn_text_clear(&text);
        tn_text_add_float(&text, number);
        const char *at = tn_text_get(&text);
        double read;
        assert_true(tn_read_number(&at, &read));
        assert_true((float)read == number);
    }
    tn_text_free(&text);
}

TEST(a_german_locale_changes_nothing)
{
    test_enter_german();
    check_read("1.5", 1.5, "");
    check_read("1.50000000000000000000", 1.5, "");
    check_written(1.5f, "1.5");
    check_written(1.5e20f, "1.5e+20");
    test_leave_german();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_number_is_read),
        cmocka_unit_test(other_text_is_not_a_number),
        cmocka_unit_test(reading_rounds_as_strtod_does),
        cmocka_unit_test(floats_are_written_with_the_fewest_digits),
        cmocka_unit_test(a_written_float_reads_back_the_same),
        cmocka_unit_test(a_german_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
