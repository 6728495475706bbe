// The manual's examples are run, or are quoted from files that are.
#include "base/text.h"
#include "program.h"
#include "support/files.h"
#include "support/test.h"

#include <ftw.h>
#include <glob.h>

// Every source and XML file under examples/ and samples/, without indentation.
static tn_text quotable;

static void add_unindented(tn_text *text, const char *lines)
{
    while (*lines) {
        lines += strspn(lines, " \t");
        size_t length = strcspn(lines, "\n");
        tn_text_add_char(text, '\n');
        tn_text_add_bytes(text, lines, length);
        lines += length + (lines[length] != '\0');
    }
    tn_text_add_char(text, '\n');
}

static int collect(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    const char *extension = strrchr(path + walk->base, '.');
    if (type == FTW_F && extension &&
        (!strcmp(extension, ".c") || !strcmp(extension, ".h") || !strcmp(extension, ".xml") ||
         !strcmp(extension, ".lua")))
        add_unindented(&quotable, test_read(path, NULL));
    return 0;
}

static bool is_quoted(const char *block)
{
    if (!quotable.length) {
        nftw(TEST_SOURCE_DIR "/examples", collect, 16, FTW_PHYS);
        nftw(TEST_SOURCE_DIR "/samples", collect, 16, FTW_PHYS);
    }
    tn_text lines = {0};
    add_unindented(&lines, block);
    bool found = strstr(tn_text_get(&quotable), tn_text_get(&lines)) != NULL;
    tn_text_free(&lines);
    return found;
}

typedef enum verdict { IGNORED, GOOD, BAD } verdict;

// Judges each fenced block of that language in the README and the manual. None may be bad.
static void judge_blocks(const char *language, verdict (*judge)(const char *block))
{
    char fence[16];
    snprintf(fence, sizeof fence, "```%s\n", language);
    glob_t pages;
    assert_int_equal(glob(TEST_SOURCE_DIR "/docs/*.md", 0, NULL, &pages), 0);
    glob(TEST_SOURCE_DIR "/README.md", GLOB_APPEND, NULL, &pages);

    int counts[3] = {0};
    tn_text block = {0};
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        for (const char *at = test_read(pages.gl_pathv[i], NULL); (at = strstr(at, fence));) {
            at += strlen(fence);
            const char *end = strstr(at, "```");
            assert_non_null(end);
            while (end[-1] == ' ')
                end--;
            tn_text_clear(&block);
            tn_text_add_bytes(&block, at, (size_t)(end - at));
            verdict result = judge(tn_text_get(&block));
            counts[result]++;
            if (result == BAD)
                fprintf(stderr, "%s has a bad example:\n%s\n", pages.gl_pathv[i],
                        tn_text_get(&block));
        }
    }
    tn_text_free(&block);
    globfree(&pages);
    assert_int_equal(counts[BAD], 0);
    assert_true(counts[GOOD] > 0);
}

static bool has_root(const char *block, const char *root)
{
    const char *at = strchr(block, '<');
    while (at && (at[1] == '?' || at[1] == '!'))
        at = strchr(at + 1, '<');
    return at && strncmp(at + 1, root, strlen(root)) == 0 && strchr(" \n/>", at[1 + strlen(root)]);
}

static verdict judge_game(const char *block)
{
    // lua_test.c runs a game that has scripts, with the scripts of its page.
    if (!has_root(block, "game") || strstr(block, "<script "))
        return IGNORED;
    process child = tenon(NULL, "check", game_folder(block));
    if (child.status == 0 || is_quoted(block))
        return GOOD;
    fputs(child.err, stderr);
    return BAD;
}

static verdict judge_script(const char *block)
{
    if (!has_root(block, "play"))
        return IGNORED;
    if (is_quoted(block))
        return GOOD;
    process child =
        tenon(NULL, "check", HOMESTEAD, "--play", test_write(test_folder(), "play.xml", block));
    fputs(child.err, stderr);
    return child.status == 0 ? GOOD : BAD;
}

static verdict judge_code(const char *block)
{
    return is_quoted(block) ? GOOD : BAD;
}

TEST(every_game_in_the_manual_passes_the_check_or_is_a_sample)
{
    judge_blocks("xml", judge_game);
}

TEST(every_play_script_in_the_manual_fits_a_sample)
{
    judge_blocks("xml", judge_script);
}

TEST(all_c_in_the_manual_is_quoted_from_an_example_or_a_sample)
{
    judge_blocks("c", judge_code);
}

static void assert_blocks_are_quoted(const char *page, const char *fence)
{
    const char *at = test_read(page, NULL);
    int blocks = 0;
    for (tn_text block = {0}; (at = strstr(at, fence)); blocks++) {
        at += strlen(fence);
        tn_text_add_bytes(&block, at, strcspn(at, "`"));
        bool quoted = is_quoted(tn_text_get(&block));
        tn_text_free(&block);
        assert_true(quoted);
    }
    assert_true(blocks > 0);
}

TEST(the_tutorials_are_quoted_from_the_games_that_they_build)
{
    assert_blocks_are_quoted(TEST_SOURCE_DIR "/docs/tutorial.md", "```xml\n");
    assert_blocks_are_quoted(TEST_SOURCE_DIR "/docs/programming.md", "```xml\n");
    assert_blocks_are_quoted(TEST_SOURCE_DIR "/docs/programming.md", "```lua\n");
}

TEST(the_component_reference_is_not_stale)
{
    if (strcmp(assert_status(tenon(NULL, "components"), 0).out,
               test_read(TEST_SOURCE_DIR "/docs/components.md", NULL)) != 0)
        fail_msg("run: build/bin/tenon components > docs/components.md");
}

TEST(the_reference_of_one_class_is_its_section)
{
    process health = assert_status(tenon(NULL, "components", "health"), 0);
    assert_contains(health.out, "## Health\n");
    assert_contains(health.out, "Event `died`");
    assert_contains(tenon(NULL, "components").out, health.out);
    assert_string_equal(tenon(NULL, "components", HOMESTEAD, "Health").out, health.out);
    assert_contains(assert_status(tenon(NULL, "components", "Helth"), 1).err,
                    "did you mean 'Health'?");
}

TEST(the_manual_names_every_flag)
{
    const char *page = test_read(TEST_SOURCE_DIR "/docs/commands.md", NULL);
    const char *const helps[] = {tenon(NULL, "run", "--help").out,
                                 tenon(NULL, "check", "--help").out};
    for (int i = 0; i < 2; i++) {
        assert_contains(helps[i], "\n  --");
        for (const char *at = helps[i]; (at = strstr(at, "\n  --")); at++) {
            char flag[32];
            snprintf(flag, sizeof flag, "`%.*s", (int)strcspn(at + 3, " "), at + 3);
            assert_contains(page, flag);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_in_the_manual_passes_the_check_or_is_a_sample),
        cmocka_unit_test(every_play_script_in_the_manual_fits_a_sample),
        cmocka_unit_test(all_c_in_the_manual_is_quoted_from_an_example_or_a_sample),
        cmocka_unit_test(the_tutorials_are_quoted_from_the_games_that_they_build),
        cmocka_unit_test(the_component_reference_is_not_stale),
        cmocka_unit_test(the_reference_of_one_class_is_its_section),
        cmocka_unit_test(the_manual_names_every_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
