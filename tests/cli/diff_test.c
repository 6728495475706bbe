#include "program.h"
#include "support/files.h"
#include "support/test.h"

static void dump(const char *folder, const char *file, const char *objects, const char *ticks)
{
    char xml[1024];
    snprintf(xml, sizeof xml, "<game><screen name='yard'>%s</screen></game>", objects);
    assert_status(
        tenon(folder, "run", game_folder(xml), "--headless", "--ticks", ticks, "--dump", file), 0);
}

static const char *differences(const char *before, const char *after)
{
    const char *folder = test_folder();
    dump(folder, "a", before, "0");
    dump(folder, "b", after, "0");
    return assert_status(tenon(folder, "diff", "a", "b"), 1).out;
}

static process diff_texts(const char *a, const char *b)
{
    const char *folder = test_folder();
    test_write(folder, "a", a);
    test_write(folder, "b", b);
    return tenon(folder, "diff", "a", "b");
}

TEST(equal_states_print_nothing)
{
    const char *folder = test_folder(),
               *cart = "<object name='cart'><Mover velocity='1 0 0'/></object>";
    dump(folder, "a", cart, "3");
    dump(folder, "b", cart, "3");
    dump(folder, "c", cart, "4");
    assert_string_equal(assert_status(tenon(folder, "diff", "a", "b"), 0).out, "");
    assert_contains(assert_status(tenon(folder, "diff", "a", "c"), 1).out,
                    "tick: 3 -> 4\nyard/cart.position: [0.05");
}

TEST(a_difference_is_named_by_its_address_and_not_repeated_for_children)
{
    assert_string_equal(
        differences("<object name='cart'><object name='wheel'><Lifetime name='x' seconds='8'/>"
                    "<Mover/></object></object>",
                    "<object name='cart' position='1 0 0'><object name='wheel' tags='round'>"
                    "<Lifetime name='x' seconds='7.5'/></object></object>"),
        "yard/cart.position: [0, 0, 0] -> [1, 0, 0]\n"
        "yard/cart/wheel.tags: \"\" -> \"round\"\n"
        "yard/cart/wheel.Lifetime:x.seconds: 8 -> 7.5\n"
        "yard/cart/wheel.Mover: only in a\n");
}

TEST(an_unnamed_object_that_left_does_not_shift_the_others)
{
    assert_string_equal(
        differences(
            "<object position='1 0 0'/><object position='2 0 0'/><object position='3 0 0'/>",
            "<object position='2 0 0'/><object position='3 0 0'/><object name='new'/>"),
        "yard/#1: only in a\nyard/new: only in b\n");
}

TEST(a_change_of_order_is_a_difference)
{
    assert_string_equal(
        differences("<object name='p'/><object name='q'/>", "<object name='q'/><object name='p'/>"),
        "yard/q: comes earlier in b\n");
}

TEST(a_difference_that_only_the_hash_shows_is_reported)
{
    assert_contains(assert_status(diff_texts("{\"hash\": \"1\", \"screens\": []}",
                                             "{\"hash\": \"2\", \"screens\": []}"),
                                  1)
                        .out,
                    "hash: differs in what a dump leaves out");
}

TEST(a_dump_that_another_program_has_respelt_is_the_same)
{
    assert_status(
        diff_texts(
            "{\"tick\": 10, \"screens\": [{\"name\": \"é/€😀\", \"objects\": []}]}",
            " {\"screens\":[{\"objects\":[ ],\"name\":\"\\u00e9\\/\\u20ac\\ud83d\\ude00\"}],\n"
            "\"tick\":1.0e1}\n"),
        0);
}

TEST(a_field_may_have_any_name_and_a_name_stays_on_its_line)
{
    static const char form[] =
        "{\"screens\": [{\"name\": \"a\\nb\", \"components\": [{\"class\": \"C\", "
        "\"fields\": {\"hash\": %d}}]}]}";
    char a[200], b[200];
    snprintf(a, sizeof a, form, 1);
    snprintf(b, sizeof b, form, 2);
    assert_string_equal(diff_texts(a, b).out, "a\\nb.C.hash: 1 -> 2\n");
}

TEST(what_is_not_a_dump_is_refused_with_the_reason)
{
    static char deep[20000] = "{\"screens\": ";
    memset(deep + strlen(deep), '[', 15000);
    const char *const cases[][2] = {
        {"", "b: error: this is neither a dump nor a save"},
        {"<game/>", "neither a dump nor a save"},
        {"{\"name\": 1}", "neither a dump nor a save"},
        {"{\"screens\": [\n{\"name\": \"a", "b:2:12: error: the file ends"},
        {"{\"screens\": []} x", "the end of the file"},
        {"{\"screens\": [\"\\u12\"]}", "escape"},
        {"{\"format\": 99, \"screens\": []}", "has format 99"},
        {deep, "less deeply nested"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        process child = assert_status(diff_texts("{\"screens\": []}", cases[i][0]), 1);
        assert_contains(child.err, cases[i][1]);
        assert_string_equal(child.out, "");
    }
    assert_contains(assert_status(tenon(NULL, "diff", "gone", "."), 1).err, "gone: error: cannot");
    assert_status(tenon(NULL, "diff", "one"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_states_print_nothing),
        cmocka_unit_test(a_difference_is_named_by_its_address_and_not_repeated_for_children),
        cmocka_unit_test(an_unnamed_object_that_left_does_not_shift_the_others),
        cmocka_unit_test(a_change_of_order_is_a_difference),
        cmocka_unit_test(a_difference_that_only_the_hash_shows_is_reported),
        cmocka_unit_test(a_dump_that_another_program_has_respelt_is_the_same),
        cmocka_unit_test(a_field_may_have_any_name_and_a_name_stays_on_its_line),
        cmocka_unit_test(what_is_not_a_dump_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
