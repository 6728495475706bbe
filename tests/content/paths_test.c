#include "game_folder.h"

#include <sys/stat.h>
#include <unistd.h>

static game_folder game;

static void put(const char *name)
{
    test_write(game.path, name, name);
}

static const char *find_kind(const char *kind, const char *name, const char *from)
{
    return tn_content_find(
        game.content,
        &(tn_request){.kind = kind, .name = name, .from = from, .at = {"yard.xml", 7, 3, 0}});
}

static const char *find(const char *name, const char *from)
{
    return find_kind("texture", name, from);
}

static bool add_path(const char *kind, const char *folder)
{
    return tn_content_add_path(game.content, &(tn_request){.kind = kind, .name = folder});
}

TEST(every_spelling_of_a_path_is_one_file)
{
    put("a/b.png");
    const char *path = find("a/b.png", NULL);
    assert_string_equal(path, "a/b.png");
    const char *spellings[] = {"a\\b.png", "./a/b.png", ".\\a\\b.png",
                               "/a/b.png", "a//b.png",  "a/../a/b.png"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        assert_ptr_equal(find(spellings[i], NULL), path);
    assert_int_equal(tn_diagnostics_count(game.diagnostics), 0);
}

TEST(a_name_is_tried_beside_its_file_then_at_the_root_then_on_search_paths)
{
    const char *files[] = {"levels/a.png", "a.png",     "art/a.png", "b.png",
                           "art/b.png",    "art/c.png", "more/c.png"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        put(files[i]);
    assert_true(add_path(NULL, "art") && add_path(NULL, "more"));
    assert_string_equal(find("a.png", "levels/one.xml"), "levels/a.png");
    assert_string_equal(find("b.png", "levels/one.xml"), "b.png");
    assert_string_equal(find("c.png", "levels/one.xml"), "art/c.png");
    assert_string_equal(find("../art/b.png", "levels/one.xml"), "art/b.png");
}

TEST(a_leading_slash_looks_only_from_the_games_folder)
{
    put("levels/a.png"), put("a.png"), put("art/c.png");
    assert_true(add_path(NULL, "art"));
    assert_string_equal(find("/a.png", "levels/one.xml"), "a.png");
    assert_null(find("/c.png", NULL));
}

TEST(a_search_path_serves_only_its_kind)
{
    put("sounds/a.bin");
    assert_true(add_path("audio", "sounds"));
    assert_string_equal(find_kind("audio", "a.bin", NULL), "sounds/a.bin");
    assert_null(find_kind("model", "a.bin", NULL));
}

TEST(a_search_path_must_be_a_folder_of_the_game)
{
    put("art/a.png");
    assert_false(add_path(NULL, "arts"));
    assert_error(game.diagnostics, "missing-file", "folder 'arts'", "did you mean 'art'");
    assert_false(add_path(NULL, "art/a.png"));
    assert_false(add_path(NULL, ".."));
    assert_error(game.diagnostics, "outside-game", "'..'");
}

TEST(a_match_in_other_letter_case_is_found_with_a_warning)
{
    put("Art/Fence.PNG"), put("Éclair.png");
    assert_string_equal(find("art/fence.png", NULL), "Art/Fence.PNG");
    assert_int_equal(
        assert_warning(game.diagnostics, "path-case", "art/fence.png", "Art/Fence.PNG")->at.line,
        7);
    assert_string_equal(find("éclair.png", NULL), "Éclair.png");
    assert_no_errors(game.diagnostics);
}

TEST(an_exact_match_wins_over_its_twin_in_other_case)
{
    put("A.png"), put("a.png");
    assert_string_equal(find("a.png", NULL), "a.png");
    assert_string_equal(find("A.png", NULL), "A.png");
    assert_int_equal(tn_diagnostics_count(game.diagnostics), 0);
}

TEST(a_missing_file_names_the_line_the_places_tried_and_a_near_name)
{
    put("art/fence.png");
    assert_true(add_path(NULL, "art"));
    assert_null(find("fense.png", NULL));
    const tn_diagnostic *error = assert_error(game.diagnostics, "missing-file", "'fense.png'",
                                              "'art'", "did you mean 'fence.png'");
    assert_string_equal(error->at.file, "yard.xml");
    assert_int_equal(error->at.line, 7);
}

TEST(no_name_leads_out_of_the_folder)
{
    const char *secret = test_write(game.outside, "secret.png", "");
    put("levels/one.xml");
    const char *names[] = {"../../secret.png",      "/../secret.png",      "..\\..\\secret.png",
                           "a/../../../secret.png", "../../game/game.xml", "C:\\secret.png"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_null(find(names[i], "levels/one.xml"));
        assert_error(game.diagnostics, "outside-game", names[i]);
    }
    assert_null(find(secret, NULL));
}

TEST(no_link_leads_out_of_the_folder)
{
    // This folder's name starts with that of the game's.
    test_write(game.outside, "game2/secret.png", "");
    assert_int_equal(symlink("../game2/secret.png", test_path(game.path, "file.png")), 0);
    assert_int_equal(symlink("../game2", test_path(game.path, "folder")), 0);
    const char *names[] = {"file.png", "FILE.png", "folder/secret.png"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_null(find(names[i], NULL));
        assert_error(game.diagnostics, "outside-game", names[i], "link");
    }
    assert_false(add_path(NULL, "folder"));
}

TEST(a_link_within_the_folder_is_the_file_that_it_leads_to)
{
    put("art/a.png");
    assert_int_equal(symlink("art/a.png", test_path(game.path, "b.png")), 0);
    assert_string_equal(find("b.png", NULL), "art/a.png");
}

TEST(only_regular_files_are_found)
{
    put("art/a.png");
    assert_int_equal(mkfifo(test_path(game.path, "pipe.png"), 0600), 0);
    assert_int_equal(symlink("loop.png", test_path(game.path, "loop.png")), 0);
    char long_name[3 * 4096] = "";
    memset(long_name, 'a', sizeof long_name - 1);
    const char *names[] = {"art", "", "pipe.png", "loop.png", "art/a.png/b", long_name, NULL};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_null(find(names[i], NULL));
        assert_int_equal(tn_diagnostics_errors(game.diagnostics), i + 1);
    }
}

TEST(the_games_folder_must_exist)
{
    assert_null(tn_content_create(&(tn_content_def){.folder = test_path(game.path, "nowhere"),
                                                    .diagnostics = game.diagnostics}));
    assert_error(game.diagnostics, "missing-file", "nowhere");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(every_spelling_of_a_path_is_one_file),
        FRESH(a_name_is_tried_beside_its_file_then_at_the_root_then_on_search_paths),
        FRESH(a_leading_slash_looks_only_from_the_games_folder),
        FRESH(a_search_path_serves_only_its_kind),
        FRESH(a_search_path_must_be_a_folder_of_the_game),
        FRESH(a_match_in_other_letter_case_is_found_with_a_warning),
        FRESH(an_exact_match_wins_over_its_twin_in_other_case),
        FRESH(a_missing_file_names_the_line_the_places_tried_and_a_near_name),
        FRESH(no_name_leads_out_of_the_folder),
        FRESH(no_link_leads_out_of_the_folder),
        FRESH(a_link_within_the_folder_is_the_file_that_it_leads_to),
        FRESH(only_regular_files_are_found),
        FRESH(the_games_folder_must_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
