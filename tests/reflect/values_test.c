#include "fixture.h"
#include "reflect/values.h"
#include "support/german.h"

#define OF(field_kind, ...) (&(const tn_field){.kind = TN_KIND_##field_kind, __VA_ARGS__})
#define PLAIN(field_kind) OF(field_kind, .offset = 0)
#define LIST_OF(item_kind) OF(LIST, .item = TN_KIND_##item_kind)

static const tn_field shape = {.kind = TN_KIND_ENUM, .choices = "box sphere round_cone"};
static const tn_field layers = {.kind = TN_KIND_FLAGS, .choices = "ground water air"};

static bool find_object(void *context, const char *name, tn_object *object)
{
    (void)context;
    *object = (tn_object){7, 1};
    return strcmp(name, "cart/wheel") == 0;
}

static void name_object(void *context, tn_object object, tn_text *name)
{
    (void)context;
    tn_text_add(name, object.index == 7 ? "cart/wheel" : "?");
}

static tn_value_home home(void)
{
    return (tn_value_home){registry, NULL, find_object, name_object, NULL};
}

static tn_value parse(const tn_field *field, const char *text)
{
    tn_value_home at = home();
    tn_value value = {.kind = field->kind};
    tn_problem problem;
    if (!tn_value_parse(&at, field, TN_WHOLE, text, &value.as, &problem))
        fail_msg("'%s': %s", text, problem.text);
    assert_true(tn_value_check(&at, field, &value.as, &problem));
    return value;
}

// `text` must be written back as `written`, which must read as an equal value.
static void check_read(const tn_field *field, const char *text, const char *written)
{
    tn_value_home at = home();
    tn_value value = parse(field, text), again = parse(field, written);
    tn_text formatted = {0};
    tn_value_format(&at, field, TN_WHOLE, &value.as, &formatted);
    assert_string_equal(tn_text_get(&formatted), written);
    assert_true(tn_value_equal(&at, field, &value.as, &again.as));
    tn_text_free(&formatted);
}

static void check_refused(const tn_field *field, const char *text, const char *code,
                          const char *reason)
{
    tn_value_home at = home();
    tn_value value, before;
    memset(&value, 0x11, sizeof value);
    memset(&before, 0x11, sizeof before);
    tn_problem problem;
    if (tn_value_parse(&at, field, TN_WHOLE, text, &value.as, &problem))
        fail_msg("'%s' was accepted", text);
    assert_contains(problem.text, reason);
    assert_string_equal(problem.code, code);
    assert_memory_equal(&value, &before, sizeof value);
}

TEST(numbers_have_several_spellings)
{
    check_read(PLAIN(FLOAT), " -0.5\n", "-0.5");
    check_read(PLAIN(FLOAT), ".5", "0.5");
    check_read(PLAIN(FLOAT), "+2", "2");
    check_read(PLAIN(FLOAT), "1e3", "1000");
    check_read(PLAIN(FLOAT), "1.5f", "1.5");
    check_read(PLAIN(INT), "-2147483648", "-2147483648");
    check_read(PLAIN(INT), "1e3", "1000");
}

TEST(a_number_is_never_half_read)
{
    check_refused(PLAIN(FLOAT), "", "bad-value", "the value is empty");
    check_refused(PLAIN(FLOAT), "5m", "bad-value", "expected a number, not '5m'");
    check_refused(PLAIN(FLOAT), "1.2.3", "bad-value", "expected a number");
    check_refused(PLAIN(FLOAT), "1 2", "bad-value", "which has 2");
    check_refused(PLAIN(FLOAT), "0x10", "bad-value", "expected a number");
    check_refused(PLAIN(INT), "2.5", "bad-value", "a whole number");
}

TEST(a_decimal_comma_is_named)
{
    check_refused(PLAIN(FLOAT), "1,5", "bad-value", "decimal comma");
    check_refused(PLAIN(VEC3), "1,5 2", "bad-value", "decimal comma");
    check_refused(PLAIN(VEC3), "1,5 2,5 3,5", "bad-value", "decimal comma");
    check_refused(OF(VEC3, .uniform = true), "0,5", "bad-value", "decimal comma");
    check_refused(PLAIN(COLOR), "0,5 0,5", "bad-value", "decimal comma");
    check_refused(LIST_OF(FLOAT), "1,5; 2,5", "bad-value", "decimal comma");
}

TEST(a_character_that_only_looks_right_is_named)
{
    check_refused(PLAIN(VEC3), "1\u00a02 3", "bad-value", "no-break space");
    check_refused(PLAIN(FLOAT), "1\u200b", "bad-value", "invisible");
    check_refused(PLAIN(FLOAT), "\u22121", "bad-value", "typeset minus");
    check_refused(PLAIN(INT), "\u20131", "bad-value", "dash");
    check_refused(PLAIN(VEC3), "0 90\u00b0 0", "bad-value", "degree sign");
}

TEST(nan_infinity_and_overflow_are_errors)
{
    check_refused(PLAIN(FLOAT), "NaN", "bad-value", "NaN and infinity");
    check_refused(PLAIN(FLOAT), "-inf", "bad-value", "NaN and infinity");
    check_refused(PLAIN(VEC3), "1 nan 3", "bad-value", "expected 3 numbers");
    check_refused(PLAIN(FLOAT), "1e39", "out-of-range", "'1e39'");
    check_refused(PLAIN(INT), "2147483648", "out-of-range", "2147483647");
    check_refused(PLAIN(INT), "1e999", "out-of-range", "2147483647");
}

TEST(a_range_includes_its_limits_and_is_named)
{
    check_read(OF(FLOAT, .min = -0.1, .max = 0.1), "0.1", "0.1");
    check_read(OF(FLOAT, .min = -0.1, .max = 0.1), "-0.1", "-0.1");
    check_refused(OF(FLOAT, .min = 0, .max = 1), "1.5", "out-of-range", "from 0 to 1");
    check_refused(OF(VEC2, .min = 0, .max = HUGE_VAL, .unit = "m"), "1 -2", "out-of-range",
                  "-2 is out of range: it must be at least 0 m");
    check_refused(OF(INT, .min = -HUGE_VAL, .max = 4), "5", "out-of-range", "at most 4");
    check_refused(OF(LIST, .item = TN_KIND_INT, .max = 4), "1 5", "out-of-range", "item 2");
}

TEST(vectors_have_exactly_their_numbers)
{
    check_read(PLAIN(VEC3), "1 2 3", "1 2 3");
    check_read(PLAIN(VEC3), "1,2,3", "1 2 3");
    check_read(PLAIN(ROTATION), " ( 1, -2 , 3 ) ", "1 -2 3");
    check_read(PLAIN(VEC2), "1,5", "1 5");
    check_read(OF(VEC3, .uniform = true), "2", "2 2 2");
    check_refused(PLAIN(VEC3), "2", "bad-value", "expected 3 numbers, not '2', which has 1");
    check_refused(PLAIN(VEC3), "1 2 3 4 5 6", "bad-value", "which has 6");
    check_refused(OF(VEC3, .uniform = true), "1 2", "bad-value", "1 or 3 numbers");
    const char *broken[] = {"(1 2 3", "1 2 3)", "(1 2 3) 4", "1,,2,3", "1,2,3,", "1-2-3", "()"};
    for (size_t i = 0; i < TN_COUNT_OF(broken); i++)
        check_refused(PLAIN(VEC3), broken[i], "bad-value", "expected 3 numbers");
}

TEST(one_axis_is_read_and_written_alone)
{
    tn_value_home at = home();
    tn_vec3 v = {1, 2, 3};
    assert_true(tn_value_parse(&at, OF(VEC3, .uniform = true), tn_kind_axis(TN_KIND_VEC3, "Y"), "9",
                               &v, NULL));
    assert_false(tn_value_parse(&at, PLAIN(VEC3), 3, "9", &v, NULL));
    assert_vec3_near(v, 1, 9, 3, 0);
    tn_text text = {0};
    tn_value_format(&at, PLAIN(VEC3), 2, &v, &text);
    assert_string_equal(tn_text_get(&text), "3");
    tn_text_free(&text);
    assert_int_equal(tn_kind_axis(TN_KIND_COLOR, "a"), 3);
    assert_int_equal(tn_kind_axis(TN_KIND_VEC2, "z"), TN_WHOLE);
}

TEST(booleans_have_four_spellings_in_any_case)
{
    const char *words[] = {"False", "TRUE", "no", " Yes ", "off", "oN", "0", "1"};
    for (int i = 0; i < 8; i++)
        check_read(PLAIN(BOOL), words[i], i % 2 ? "true" : "false");
    const char *others[] = {"", "2", "-1", "maybe", "true false"};
    for (int i = 0; i < 5; i++)
        check_refused(PLAIN(BOOL), others[i], "bad-value", "true or false");
}

TEST(colours_are_hexadecimal_names_or_numbers)
{
    check_read(PLAIN(COLOR), "#f03", "1 0 0.2 1");
    check_read(PLAIN(COLOR), "#FF0033", "1 0 0.2 1");
    check_read(PLAIN(COLOR), "#ff003366", "1 0 0.2 0.4");
    check_read(PLAIN(COLOR), "0.5 0.25 1", "0.5 0.25 1 1");
    check_read(PLAIN(COLOR), "(0, 0, 1, 0.5)", "0 0 1 0.5");
    check_read(PLAIN(COLOR), "transparent", "0 0 0 0");
    const char *same[][2] = {{"Cornflower_Blue", "#6495ed"},
                             {"aliceblue", "#f0f8ff"},
                             {"yellowgreen", "#9acd32"},
                             {"green", "#008000"}};
    for (int i = 0; i < 4; i++) {
        tn_value named = parse(PLAIN(COLOR), same[i][0]), hex = parse(PLAIN(COLOR), same[i][1]);
        assert_memory_equal(&named.as.color, &hex.as.color, sizeof(tn_color));
    }
}

TEST(a_bad_colour_gets_advice)
{
    check_refused(PLAIN(COLOR), "#12345", "bad-value", "#rrggbb");
    check_refused(PLAIN(COLOR), "#12345g", "bad-value", "#rrggbb");
    check_refused(PLAIN(COLOR), "oragne", "bad-value", "did you mean 'orange'?");
    check_refused(PLAIN(COLOR), "255 128 0", "out-of-range", "for 0 to 255, write #rrggbb");
    check_refused(PLAIN(COLOR), "1", "bad-value", "3 or 4 numbers");
    check_refused(PLAIN(COLOR), "", "bad-value", "empty");
}

TEST(choices_match_as_names_do_and_are_listed_when_wrong)
{
    check_read(&shape, " RoundCone ", "round_cone");
    check_read(&layers, "air | Ground", "ground air");
    check_read(&layers, "none", "");
    assert_int_equal(parse(&layers, "water, air").as.flags, 6);
    check_refused(&shape, "shpere", "bad-value",
                  "one of box, sphere, round_cone, not 'shpere'; did you mean 'sphere'?");
    check_refused(&shape, "1", "bad-value", "one of");
    check_refused(&layers, "ground lava", "bad-value", "'lava'");
}

TEST(a_string_is_kept_exactly_and_names_are_trimmed)
{
    check_read(PLAIN(STRING), " 100%s; a\\b ", " 100%s; a\\b ");
    check_read(PLAIN(ASSET), " art\\old fence.png ", "art\\old fence.png");
    check_read(PLAIN(TYPE_NAME), "crate ", "crate");
    check_read(PLAIN(OBJECT), " cart/wheel ", "cart/wheel");
    check_read(PLAIN(OBJECT), "", "");
    check_refused(PLAIN(TYPE_NAME), "big crate", "bad-value", "one type");
    check_refused(PLAIN(OBJECT), "cart", "unknown-object", "'cart'");
}

TEST(lists_hold_every_other_kind)
{
    check_read(LIST_OF(FLOAT), "1, 2.5, 3 ;4;", "1 2.5 3 4");
    check_read(LIST_OF(INT), "1,2,\n3,4", "1 2 3 4");
    check_read(LIST_OF(BOOL), "yes no", "true false");
    check_read(LIST_OF(VEC3), "1 2 3;(4,5,6)", "1 2 3; 4 5 6");
    check_read(LIST_OF(COLOR), "red; #00f", "1 0 0 1; 0 0 1 1");
    check_read(LIST_OF(STRING), " Hello, you ;\n Goodbye ", "Hello, you; Goodbye");
    check_read(LIST_OF(ASSET), "art\\a.png;b.png", "art\\a.png; b.png");
    check_read(LIST_OF(OBJECT), "cart/wheel;;", "cart/wheel; ;");
    check_read(OF(LIST, .item = TN_KIND_ENUM, .choices = "a b"), "b,a", "b a");
    check_read(OF(LIST, .item = TN_KIND_FLAGS, .choices = "a b"), "b a;b", "a b; b");
    check_read(LIST_OF(FLOAT), " ", "");
    check_refused(LIST_OF(VEC3), "1 2 3; 4 5", "bad-value", "item 2: expected 3 numbers");
    check_refused(LIST_OF(INT), "1,,2", "bad-value", "item 2");
}

TEST(any_list_of_strings_reads_back_as_it_was_written)
{
    const char *texts[] = {"", "a", ";", "\\", " ", " a  ", "a\\;b", "\\\\", "a\\ b", "\\n\n"};
    tn_value_home at = home();
    tn_text written = {0};
    for (size_t pair = 0; pair < 100; pair++) {
        tn_string items[] = {tn_constant_string(registry, texts[pair / 10]),
                             tn_constant_string(registry, texts[pair % 10])};
        for (int count = 1; count <= 2; count++) {
            tn_list list = tn_constant_list(registry, TN_KIND_STRING, items, count);
            tn_text_clear(&written);
            tn_value_format(&at, LIST_OF(STRING), TN_WHOLE, &list, &written);
            assert_int_equal(parse(LIST_OF(STRING), tn_text_get(&written)).as.list.index,
                             list.index);
        }
    }
    tn_text_free(&written);
}

TEST(a_long_value_is_cut_short_in_its_message_between_characters)
{
    char text[2002] = "x";
    for (int i = 1; i < 2001; i++)
        text[i] = i % 2 ? '\xc3' : '\xa9';
    check_refused(PLAIN(FLOAT), text, "bad-value", "\xc3\xa9...'");
}

TEST(values_in_memory_are_checked_as_text_is)
{
    tn_value_home at = home();
    tn_list ints = parse(LIST_OF(INT), "1 9").as.list;
    assert_false(tn_value_check(&at, PLAIN(VEC3), &(tn_vec3){0, NAN, 0}, NULL));
    assert_false(tn_value_check(&at, &shape, &(int32_t){3}, NULL));
    assert_false(tn_value_check(&at, &layers, &(uint32_t){8}, NULL));
    assert_false(tn_value_check(&at, PLAIN(STRING), &(tn_string){3, 1}, NULL));
    assert_false(tn_value_check(&at, LIST_OF(FLOAT), &ints, NULL));
    assert_false(tn_value_check(&at, OF(LIST, .item = TN_KIND_INT, .max = 5), &ints, NULL));
}

TEST(equality_looks_at_contents_and_not_at_handles)
{
    tn_blobs blobs = {.allocator = &heap.allocator, .registry = registry};
    tn_value_home at = {.registry = registry, .blobs = &blobs};
    tn_list constant = parse(LIST_OF(STRING), "a; b").as.list, same, other;
    assert_true(tn_value_parse(&at, LIST_OF(STRING), TN_WHOLE, "a;b", &same, NULL));
    assert_true(tn_value_parse(&at, LIST_OF(STRING), TN_WHOLE, "a;c", &other, NULL));
    assert_int_not_equal(same.index, constant.index);
    assert_true(tn_value_equal(&at, LIST_OF(STRING), &same, &constant));
    assert_false(tn_value_equal(&at, LIST_OF(STRING), &same, &other));
    assert_true(tn_value_equal(&at, PLAIN(FLOAT), &(float){0}, &(float){-0.0f}));
    assert_false(tn_value_equal(&at, PLAIN(INT), &(int32_t){0}, &(int32_t){1}));
    tn_blobs_free(&blobs);
}

TEST(each_failed_allocation_is_a_problem_and_not_a_shorter_value)
{
    tn_blobs blobs = {.allocator = &heap.allocator, .registry = registry};
    tn_value_home at = {.registry = registry, .blobs = &blobs};
    tn_list list = {0};
    tn_problem problem;
    for (long nth = 1;; nth++) {
        heap.fail_at = heap.requests + nth;
        if (tn_value_parse(&at, LIST_OF(ASSET), TN_WHOLE, "a; b; c", &list, &problem))
            break;
        assert_string_equal(problem.code, "out-of-memory");
        assert_true(TN_IS_NULL(list));
    }
    int count;
    const tn_asset *assets = tn_blobs_items(&blobs, list, &count);
    assert_true(heap.refused > 3 && count == 3);
    assert_string_equal(tn_blobs_text(&blobs, assets[2].name), "c");
    tn_blobs_free(&blobs);
}

TEST(a_german_locale_changes_no_value_and_no_message)
{
    test_enter_german();
    check_read(PLAIN(VEC2), "1.5 1.25e30", "1.5 1.25e+30");
    check_refused(OF(FLOAT, .max = 0.5), "1.5", "out-of-range",
                  "1.5 is out of range: it must be from 0 to 0.5");
    test_leave_german();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REGISTRY_TEST(numbers_have_several_spellings),
        REGISTRY_TEST(a_number_is_never_half_read),
        REGISTRY_TEST(a_decimal_comma_is_named),
        REGISTRY_TEST(a_character_that_only_looks_right_is_named),
        REGISTRY_TEST(nan_infinity_and_overflow_are_errors),
        REGISTRY_TEST(a_range_includes_its_limits_and_is_named),
        REGISTRY_TEST(vectors_have_exactly_their_numbers),
        REGISTRY_TEST(one_axis_is_read_and_written_alone),
        REGISTRY_TEST(booleans_have_four_spellings_in_any_case),
        REGISTRY_TEST(colours_are_hexadecimal_names_or_numbers),
        REGISTRY_TEST(a_bad_colour_gets_advice),
        REGISTRY_TEST(choices_match_as_names_do_and_are_listed_when_wrong),
        REGISTRY_TEST(a_string_is_kept_exactly_and_names_are_trimmed),
        REGISTRY_TEST(lists_hold_every_other_kind),
        REGISTRY_TEST(any_list_of_strings_reads_back_as_it_was_written),
        REGISTRY_TEST(a_long_value_is_cut_short_in_its_message_between_characters),
        REGISTRY_TEST(values_in_memory_are_checked_as_text_is),
        REGISTRY_TEST(equality_looks_at_contents_and_not_at_handles),
        REGISTRY_TEST(each_failed_allocation_is_a_problem_and_not_a_shorter_value),
        REGISTRY_TEST(a_german_locale_changes_no_value_and_no_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
