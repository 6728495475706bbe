#include "cli/program.h"
#include "support/files.h"
#include "support/test.h"

#include <unistd.h>

TEST(a_new_game_passes_its_check_its_test_and_its_schema)
{
    static const char *const templates[] = {"3d", "2d"};
    for (int i = 0; i < 2; i++) {
        const char *game = test_path(test_folder(), "games/Tom & <Jerry>");
        assert_status(tenon(NULL, "new", game, "--template", templates[i]), 0);
        assert_contains(test_read(test_path(game, "game.xml"), NULL), "Tom &amp; &lt;Jerry&gt;");
        assert_string_equal(assert_status(tenon(game, "check", "."), 0).err, "");
        assert_status(tenon(game, "test", "."), 0);
        assert_status(program_run(&(launch){
                          .folder = game,
                          .words = {"xmllint", "--noout", "--schema", "tenon.xsd", "game.xml"}}),
                      0);
    }
}

TEST(new_writes_nothing_if_it_would_overwrite_a_file)
{
    const char *folder = test_folder(), *mine = test_write(folder, "tests/win.xml", "mine");
    assert_contains(assert_status(tenon(folder, "new", "."), 1).err, "win.xml' already exists");
    assert_string_equal(test_read(mine, NULL), "mine");
    assert_int_not_equal(access(test_path(folder, "game.xml"), F_OK), 0);
    assert_contains(assert_status(tenon(folder, "new", "x", "--template", "4d"), 2).err, "3d|2d|c");
    assert_status(tenon(folder, "new", "tests/win.xml/x"), 3);
}

TEST(a_game_in_c_is_pointed_to_its_own_program)
{
    const char *folder = test_folder();
    assert_status(tenon(folder, "new", ".", "--template", "c"), 0);
    assert_contains(assert_status(tenon(folder, "check", "."), 1).err, "the game's own program");
    assert_int_equal(unlink(test_path(folder, "CMakeLists.txt")), 0);
    assert_null(strstr(assert_status(tenon(folder, "check", "."), 1).err, "own program"));
}

TEST(bash_completes_commands_flags_and_their_choices)
{
    const char *folder = test_folder();
    test_write(folder, "tenon.bash", assert_status(tenon(NULL, "completions"), 0).out);
    const char *script =
        ". ./tenon.bash; try() { COMP_WORDS=(tenon \"$@\"); COMP_CWORD=$#; _tenon; "
        "echo \"${COMPREPLY[*]}\"; }; try pa; try run . --head; try new --template ''";
    assert_string_equal(
        program_run(&(launch){.folder = folder, .words = {"bash", "-c", script}}).out,
        "pack\n--headless\n3d 2d c\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_game_passes_its_check_its_test_and_its_schema),
        cmocka_unit_test(new_writes_nothing_if_it_would_overwrite_a_file),
        cmocka_unit_test(a_game_in_c_is_pointed_to_its_own_program),
        cmocka_unit_test(bash_completes_commands_flags_and_their_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
