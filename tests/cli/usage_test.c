#include "program.h"
#include "support/test.h"

TEST(every_command_has_help)
{
    const char *const commands[] = {"run", "check", "explain", "schema", "components"};
    process overview = assert_status(tenon(NULL, "--help"), 0);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        char usage[64];
        snprintf(usage, sizeof usage, "usage: tenon %s ", commands[i]);
        assert_contains(overview.out, commands[i]);
        assert_contains(assert_status(tenon(NULL, commands[i], "--help"), 0).out, usage);
        assert_contains(assert_status(tenon(NULL, "help", commands[i]), 0).out, usage);
    }
    assert_contains(tenon(NULL, "run", "missing", "--ticks", "-h").out, "--audio-out WAV");
}

TEST(the_program_needs_no_environment)
{
    process child =
        program_run(&(launch){.no_environment = true, .words = {TEST_PROGRAM, "--version"}});
    assert_contains(assert_status(child, 0).out, "Tenon 0.");
}

TEST(wrong_usage_exits_with_2_and_says_what_is_wrong)
{
    static const struct {
        const char *words[4], *complaint;
    } cases[] = {
        {{NULL}, "usage: tenon COMMAND"},
        {{"chekc", "."}, "did you mean 'check'?"},
        {{"."}, "use 'tenon run .'"},
        {{"run"}, "needs a GAME"},
        {{"run", ".", "other"}, "unexpected argument 'other'"},
        {{"run", ".", "--tick", "1"}, "did you mean '--ticks'?"},
        {{"run", ".", "--ticks"}, "--ticks needs a value"},
        {{"run", ".", "--dump", "--headless"}, "--dump needs a value"},
        {{"run", ".", "--headless=yes"}, "takes no value"},
        {{"run", ".", "--ticks", "-1"}, "whole number"},
        {{"run", ".", "--ticks=1x"}, "whole number"},
        {{"run", ".", "--seed", "18446744073709551616"}, "whole number"},
        {{"run", ".", "--threads", "0"}, "from 1 to"},
        {{"run", ".", "--size", "640"}, "such as 1280x720"},
        {{"run", ".", "--size", "0x10"}, "such as 1280x720"},
        {{"run", ".", "--size", "10x99999"}, "such as 1280x720"},
        {{"run", ".", "--set", "player.position"}, "ADDRESS=VALUE"},
        {{"check", ".", "--format", "xml"}, "text|json"},
        {{"check", ".", "--headless"}, "has no flag"},
        {{"explain", "."}, "needs an OBJECT"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *const *words = cases[i].words;
        process child = assert_status(tenon(NULL, words[0], words[1], words[2], words[3]), 2);
        assert_contains(child.err, cases[i].complaint);
        assert_string_equal(child.out, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help),
        cmocka_unit_test(the_program_needs_no_environment),
        cmocka_unit_test(wrong_usage_exits_with_2_and_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
