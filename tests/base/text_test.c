#include "base/text.h"
#include "support/allocator.h"
#include "support/german.h"
#include "support/test.h"

static void check_escaped(void (*add)(tn_text *, const char *), const char *raw,
                          const char *expected)
{
    tn_text text = {0};
    add(&text, raw);
    assert_string_equal(tn_text_get(&text), expected);
    tn_text_free(&text);
}

TEST(printing_appends_text_of_any_length)
{
    tn_text text = {0};
    assert_string_equal(tn_text_get(&text), "");
    size_t length = 0;
    for (int width = 1; width < 300; width++) {
        tn_text_printf(&text, "%*d", width, 7);
        length += (size_t)width;
        assert_int_equal(strlen(tn_text_get(&text)), length);
    }
    tn_text_cut(&text, 3);
    assert_string_equal(tn_text_get(&text), "7 7");
    tn_text_free(&text);
}

TEST(printing_ignores_the_locale_and_leaves_it_alone)
{
    test_enter_german();
    tn_text text = {0};
    tn_text_printf(&text, "%.1f", 1.5);
    char hosts[8];
    snprintf(hosts, sizeof hosts, "%.1f", 1.5);
    test_leave_german();
    assert_string_equal(tn_text_get(&text), "1.5");
    assert_string_equal(hosts, "1,5");
    tn_text_free(&text);
}

TEST(running_out_of_memory_is_remembered)
{
    test_allocator heap;
    tn_text text = {.allocator = test_allocator_init(&heap)};
    tn_text_add(&text, "kept");
    heap.fail_at = heap.requests + 1;
    tn_text_printf(&text, "%1000d", 1);
    tn_text_add(&text, "!");
    assert_true(text.failed);
    assert_string_equal(tn_text_get(&text), "kept");
    tn_text_free(&text);
    assert_all_freed(&heap);
}

TEST(any_text_stays_text_in_json)
{
    check_escaped(tn_text_add_json, "a\"b\\c\n\x01 \xc3\xa9", "\"a\\\"b\\\\c\\n\\u0001 \xc3\xa9\"");
    check_escaped(tn_text_add_json, "\xff", "\"\xef\xbf\xbd\"");
}

TEST(any_text_stays_text_in_xml)
{
    check_escaped(tn_text_add_xml, "<a b=\"&'\">\n", "&lt;a b=&quot;&amp;&apos;&quot;&gt;&#10;");
    check_escaped(tn_text_add_xml, "\x01\xef\xbf\xbf", "\xef\xbf\xbd\xef\xbf\xbd");
}

TEST(invalid_utf8_gives_a_replacement_and_skips_one_byte)
{
    const struct {
        const char *bytes;
        uint32_t code;
        int length;
    } cases[] = {
        {"A", 'A', 1},
        {"\xc3\xa9", 0xe9, 2},
        {"\xe2\x82\xac", 0x20ac, 3},
        {"\xf0\x9f\x98\x80", 0x1f600, 4},
        {"\x80", 0xfffd, 1},
        {"\xc0\x80", 0xfffd, 1},
        {"\xe2\x82", 0xfffd, 1},
        {"\xed\xa0\x80", 0xfffd, 1},
        {"\xf4\x90\x80\x80", 0xfffd, 1},
        {"\xc3z", 0xfffd, 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *at = cases[i].bytes;
        assert_int_equal(tn_utf8_next(&at, at + strlen(at)), cases[i].code);
        assert_int_equal(at - cases[i].bytes, cases[i].length);
    }
}

TEST(utf16_joins_its_pairs_and_leaves_out_a_lone_half)
{
    static const uint8_t bytes[] = {0, 'a', 0x20, 0xac, 0xd8, 0x3d, 0xde, 0, 0xd8, 0x3d, 0, 'b'};
    tn_text text = {0};
    assert_true(tn_text_add_utf16(&text, bytes, 8, true));
    assert_string_equal(tn_text_get(&text), "a\u20ac\U0001f600");
    tn_text_clear(&text);
    assert_false(tn_text_add_utf16(&text, bytes + 6, 6, true));
    assert_false(tn_text_add_utf16(&text, bytes + 11, 1, false));
    assert_string_equal(tn_text_get(&text), "b");
    tn_text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printing_appends_text_of_any_length),
        cmocka_unit_test(printing_ignores_the_locale_and_leaves_it_alone),
        cmocka_unit_test(running_out_of_memory_is_remembered),
        cmocka_unit_test(any_text_stays_text_in_json),
        cmocka_unit_test(any_text_stays_text_in_xml),
        cmocka_unit_test(invalid_utf8_gives_a_replacement_and_skips_one_byte),
        cmocka_unit_test(utf16_joins_its_pairs_and_leaves_out_a_lone_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
