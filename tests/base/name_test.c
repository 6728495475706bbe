#include "base/name.h"
#include "support/test.h"

static void check_suggestion(const char *wrong, const char *expected)
{
    tn_suggestion suggestion = {.wrong = wrong};
    size_t length;
    for (const char *at = "x main model color scale rotation play_range stop_range", *name;
         (name = tn_next_word(&at, &length));)
        tn_suggest_span(&suggestion, name, length);
    assert_string_equal(suggestion.text, expected);
}

TEST(names_match_ignoring_case_and_separators)
{
    assert_true(tn_name_equal("play_range", "Play-Range_"));
    assert_true(tn_name_equal_span("play_range", "playrange.x", 9));
    assert_int_equal(tn_name_hash("play_range"), tn_name_hash("PLAYRANGE"));
    assert_false(tn_name_equal("play", "play_range"));
    assert_false(tn_name_equal("play_range", "play"));
    assert_false(tn_name_equal("play range", "playrange"));
    assert_false(tn_name_equal_span("play_range", "playrange", 4));
}

TEST(words_stand_between_any_white_space)
{
    const char *words = " box\n\tround_cone  plane ";
    assert_int_equal(tn_word_count(words), 3);
    assert_int_equal(tn_word_count(NULL), 0);
    assert_int_equal(tn_word_place(words, "RoundCone", 9), 1);
    assert_int_equal(tn_word_place(words, "round", 5), -1);
}

TEST(the_closest_name_is_suggested)
{
    check_suggestion("colour", "; did you mean 'color'?");
    check_suggestion("sacle", "; did you mean 'scale'?");
    check_suggestion("StopRnage", "; did you mean 'stop_range'?");
    check_suggestion("mane", "; did you mean 'main'?");
    check_suggestion("rot", "; did you mean 'rotation'?");
}

TEST(nothing_is_suggested_for_a_name_like_no_other)
{
    check_suggestion("gravity", "");
    check_suggestion("y", "");
    check_suggestion("coin", "");
    check_suggestion("", "");
    char long_name[1000] = "";
    memset(long_name, 'a', sizeof long_name - 1);
    check_suggestion(long_name, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_match_ignoring_case_and_separators),
        cmocka_unit_test(words_stand_between_any_white_space),
        cmocka_unit_test(the_closest_name_is_suggested),
        cmocka_unit_test(nothing_is_suggested_for_a_name_like_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
