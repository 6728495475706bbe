// Games with scripts, through the program.
#include "base/text.h"
#include "program.h"
#include "support/files.h"
#include "support/test.h"

// Each example of the page starts with a comment that names its file.
static const char *folder_of_the_manual(void)
{
    const char *folder = test_folder(), *page = test_read(TEST_SOURCE_DIR "/docs/lua.md", NULL);
    for (const char *at = page; (at = strstr(at, "\n```")); at = strstr(at, "\n```\n") + 4) {
        bool has_language = at[4] != '\n';
        at = strchr(at + 1, '\n') + 1;
        char name[64];
        if (has_language) {
            assert_int_equal(sscanf(at, "%*s %63s", name), 1);
            test_write_bytes(folder, name, at, (size_t)(strstr(at, "\n```\n") - at));
        }
    }
    return folder;
}

TEST(the_manuals_examples_do_what_it_says)
{
    const char *folder = folder_of_the_manual();
    test_write(
        folder, "tests/boom.xml",
        "<play><wait ticks='30'/><expect value='mine.Mine.state' equals='lit'/><wait ticks='30'/>"
        "<expect value='hero.Health.current' equals='55' within='0.01'/></play>");
    assert_status(tenon(NULL, "test", folder), 0);
}

TEST(an_error_names_line_object_and_component_and_ends_the_run)
{
    const char *folder = folder_of_the_manual();
    test_write(folder, "game.xml",
               "<game><script file='mine.lua'/>"
               "<screen name='s'><object name='mine'><Mine/></object></screen></game>");
    process child = assert_status(tenon(folder, "run", ".", "--headless"), 1);
    assert_contains(child.err,
                    "mine.lua:24: error: Mine on object 'mine': attempt to index a nil value");
    assert_contains(child.err, "player.position:distance");
}

TEST(print_leaves_standard_output_to_the_results)
{
    const char *folder = game_folder("<game><script file='a.lua'/><screen name='s'/></game>");
    test_write(folder, "a.lua", "\nprint('50%s', 2, {}, vec2(1, 2))");
    process child = assert_status(tenon(NULL, "check", folder, "--format", "json"), 0);
    assert_contains(child.err, "a.lua:2: 50%s 2 table (1, 2)\n");
    assert_null(strstr(child.out, "table"));
}

TEST(a_save_goes_on_the_same_in_a_fresh_process)
{
    const char *comet = TEST_SOURCE_DIR "/samples/comet", *folder = test_folder();
    process whole = assert_status(
        tenon(folder, "run", comet, "--headless", "--ticks", "1500", "--dump", "-"), 0);
    assert_status(tenon(folder, "run", comet, "--headless", "--ticks", "777", "--save", "half"), 0);
    process rest = assert_status(tenon(folder, "run", comet, "--headless", "--load", "half",
                                       "--ticks", "723", "--dump", "-"),
                                 0);
    assert_contains(whole.out, "\"Ball\"");
    assert_string_equal(rest.out, whole.out);
}

TEST(the_schemas_and_the_reference_know_a_scripts_classes_even_in_a_broken_game)
{
    const char *folder = folder_of_the_manual();
    test_write(
        folder, "game.xml",
        "<game><script file='mine.lua'/><screen name='s'><object><Mien/></object></screen></game>");
    assert_contains(assert_status(tenon(NULL, "schema", folder), 0).out, "name=\"Mine\"");
    assert_contains(assert_status(tenon(NULL, "schema", "--lua", folder), 0).out,
                    "---@class Mine: Component");
    assert_contains(assert_status(tenon(NULL, "components", folder, "Mine"), 0).out,
                    "Method `light()`");
    test_write(folder, "mine.lua", "component 'Mine' {");
    assert_contains(assert_status(tenon(NULL, "schema", folder), 1).err, "mine.lua:1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manuals_examples_do_what_it_says),
        cmocka_unit_test(an_error_names_line_object_and_component_and_ends_the_run),
        cmocka_unit_test(print_leaves_standard_output_to_the_results),
        cmocka_unit_test(a_save_goes_on_the_same_in_a_fresh_process),
        cmocka_unit_test(
            the_schemas_and_the_reference_know_a_scripts_classes_even_in_a_broken_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
