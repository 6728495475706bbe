#include "cli/program.h"
#include "support/files.h"
#include "support/test.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PLAIN "<game><screen name='s'><object name='o'><Sprite/><Sound/></object></screen></game>"

static bool has(const char *folder, const char *name)
{
    return access(test_path(folder, name), F_OK) == 0;
}

static bool has_library(const char *pack, const char *stem)
{
    return strstr(test_read(test_path(pack, "tenon-pack.txt"), NULL), test_path("\nlib", stem));
}

static bool is_stripped(const char *path)
{
    Elf64_Ehdr header;
    memcpy(&header, test_read(path, NULL), sizeof header);
    return header.e_shnum == 0;
}

static const char *pack(const char *game)
{
#ifdef __SANITIZE_ADDRESS__
    skip(); // The sanitizer's library cannot be stripped and moved.
#endif
    const char *out = test_path(test_folder(), "out");
    process child = assert_status(tenon(NULL, "pack", game, "-o", out), 0);
    assert_null(strstr(child.err, "licence"));
    return out;
}

#define play(folder, ...) \
    program_run(          \
        &(launch){.no_environment = true, .words = {test_path(folder, "play"), __VA_ARGS__}})

TEST(a_moved_pack_plays_as_its_game_does_on_its_own_libraries)
{
    const char *out = pack(HOMESTEAD), *moved = test_path(test_folder(), "moved");
    assert_int_equal(rename(out, moved), 0);
    assert_string_equal(
        assert_status(play(moved, "--headless", "--ticks", "20", "--dump", "-"), 0).out,
        tenon(NULL, "run", HOMESTEAD, "--headless", "--ticks", "20", "--dump", "-").out);

    char *loaded = (char *)program_run(&(launch){.variables = {"LD_TRACE_LOADED_OBJECTS=1"},
                                                 .words = {test_path(moved, "play")}})
                       .out;
    assert_contains(loaded, "/moved/lib/libassimp");
    for (char *at = loaded; (at = strstr(at, "=> ")); at += 3)
        assert_true(!strncmp(at + 3, moved, strlen(moved)) || !strncmp(at + 3, "/lib", 4) ||
                    !strncmp(at + 3, "/usr/lib", 8));
    assert_true(is_stripped(test_path(moved, "play")) &&
                is_stripped(test_path(moved, "lib/libSDL3.so.0")) && !is_stripped(TEST_PROGRAM));
    assert_true(has(moved, "licenses/tenon/LICENSE") && has(moved, "licenses/libSDL3"));
    assert_contains(assert_status(play(moved, "--help"), 0).out, "--screenshot");
    assert_false(has(moved, "game/tests") || has_library(moved, "libvulkan"));
}

TEST(a_pack_holds_only_the_libraries_that_its_files_need)
{
    const char *out = pack(game_folder(PLAIN));
    assert_true(has_library(out, "libSDL3"));
    assert_false(has_library(out, "libassimp") || has_library(out, "libsndfile") ||
                 has_library(out, "libvorbis") || has_library(out, "libglib") ||
                 has_library(out, "liblua"));

    test_write(out, "game/added.wav", "RIFF");
    process child = play(out, "--headless", "--ticks", "1", "--set", "o.Sound.file=added.wav");
    assert_contains(assert_status(child, 1).err, "packed without a reader");
    test_write(out, "game/added.lua", "");
    test_write(out, "game/game.xml", "<game><script file='added.lua'/><screen name='s'/></game>");
    assert_status(play(out, "--headless", "--ticks", "1"), 1);
}

TEST(a_pack_holds_the_files_that_are_used_or_asked_for)
{
    pack(game_folder(PLAIN));
    const char *game = game_folder("<game><path dir='empty'/><path dir='linked'/>"
                                   "<include file='Types.xml'/><include file='.more/types.xml'/>"
                                   "<screen name='s'/></game>");
    test_write(game, ".more/types.xml", "<types/>");
    test_write(game, ".git/LICENSE", "");
    test_write(game, "parts/types.xml", "<types/>");
    test_write(game, "empty/unused.png", "");
    test_write(game, "levels/1.txt", "");
    test_write(game, "model", ""); // The name of a kind of asset.
    test_write(game, "CREDITS.txt", "");
    assert_int_equal(symlink(test_path(game, "parts"), test_path(game, "linked")), 0);

    for (int time = 0; time < 2; time++) {
        process child = tenon(game, "pack", ".", "-o", "out", "--include", "levels/");
        assert_contains(assert_status(child, 0).out, "left out. --include adds them:\n"
                                                     "  empty/unused.png\n  model\nWrote out");
    }
    assert_true(has(game, "out/game/linked/types.xml") && has(game, "out/game/levels/1.txt") &&
                has(game, "out/game/CREDITS.txt"));
    assert_false(has(game, "out/game/empty/unused.png") || has(game, "out/game/out") ||
                 has(game, "out/game/.git"));
    assert_contains(assert_status(tenon(game, "pack", ".", "-o", "out", "--include", "x*"), 1).err,
                    "'x*' matches no file");
}

TEST(a_game_with_errors_is_not_packed)
{
    const char *game =
        game_folder("<game><screen name='s'><object><Visul/></object></screen></game>");
    assert_contains(assert_status(tenon(game, "pack", ".", "-o", "out"), 1).err, "game.xml:1:");
    assert_false(has(game, "out"));
    assert_contains(assert_status(tenon(game, "pack", "."), 2).err, "needs -o DIR");
}

TEST(with_no_vulkan_a_pack_says_so)
{
    process child =
        program_run(&(launch){.variables = {"VK_DRIVER_FILES=none.json"},
                              .words = {test_path(pack(game_folder(PLAIN)), "play"), "--headless",
                                        "--ticks=1", "--screenshot=a.png"}});
    assert_contains(assert_status(child, 3).err, "no Vulkan driver");
    assert_contains(child.err, "install the Vulkan loader");
    assert_contains(child.err, "note: the loader, libvulkan.so.1, is ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_pack_plays_as_its_game_does_on_its_own_libraries),
        cmocka_unit_test(a_pack_holds_only_the_libraries_that_its_files_need),
        cmocka_unit_test(a_pack_holds_the_files_that_are_used_or_asked_for),
        cmocka_unit_test(a_game_with_errors_is_not_packed),
        cmocka_unit_test(with_no_vulkan_a_pack_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
