#include "base/file.h"
#include "support/files.h"
#include "support/test.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t count_files(const char *folder)
{
    glob_t found;
    glob(test_path(folder, "*"), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void check_read_fails(const char *path, size_t limit, int reason)
{
    tn_text bytes = {0};
    assert_false(tn_read_file(path, limit, &bytes));
    assert_int_equal(errno, reason);
    assert_int_equal(bytes.length, 0);
    tn_text_free(&bytes);
}

TEST(reading_appends_every_byte)
{
    const char *path = test_write_bytes(test_folder(), "a/b.bin", "x\0y", 3);
    tn_text bytes = {0};
    assert_true(tn_read_file(path, 3, &bytes));
    assert_true(tn_read_file(path, 3, &bytes));
    assert_int_equal(bytes.length, 6);
    assert_memory_equal(bytes.bytes, "x\0yx\0y", 7);
    tn_text_free(&bytes);
}

TEST(only_a_regular_file_within_the_limit_is_read)
{
    const char *folder = test_folder(), *pipe = test_path(folder, "pipe");
    assert_int_equal(mkfifo(pipe, 0600), 0);
    check_read_fails(test_write(folder, "big", "1234"), 3, EFBIG);
    check_read_fails(test_path(folder, "absent"), 3, ENOENT);
    check_read_fails(folder, SIZE_MAX, EISDIR);
    check_read_fails(pipe, SIZE_MAX, EINVAL);
}

TEST(writing_keeps_links_and_permissions_and_leaves_nothing_behind)
{
    const char *folder = test_folder(), *link = test_path(folder, "link");
    const char *path = test_write(folder, "file", "old text");
    assert_int_equal(chmod(path, 0640), 0);
    assert_int_equal(symlink("file", link), 0);
    assert_true(tn_write_file(link, "new", 3));
    assert_string_equal(test_read(path, NULL), "new");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(count_files(folder), 2);
}

TEST(a_write_that_fails_half_way_leaves_the_old_file)
{
    const char *folder = test_folder(), *path = test_write(folder, "file", "old");
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    bool written = tn_write_file(path, "much longer", 11);
    int reason = errno;
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_int_equal(reason, EFBIG);
    assert_string_equal(test_read(path, NULL), "old");
    assert_int_equal(count_files(folder), 1);
}

TEST(redirected_output_is_added_to_and_not_replaced)
{
    const char *path = test_write(test_folder(), "log", "first ");
    fflush(stdout);
    int real = dup(STDOUT_FILENO), log = open(path, O_WRONLY | O_APPEND);
    if (real < 0 || log < 0) {
        fail();
        return;
    }
    dup2(log, STDOUT_FILENO);
    bool written = tn_write_file("/dev/stdout", "second", 6);
    dup2(real, STDOUT_FILENO);
    close(real);
    close(log);
    assert_true(written);
    assert_string_equal(test_read(path, NULL), "first second");
}

TEST(making_way_makes_only_the_folders_above_and_tells_what_blocks_it)
{
    const char *folder = test_folder(), *path = test_path(folder, "a//b/file");
    struct stat status;
    assert_true(tn_make_way(path, 0700) && tn_make_way(path, 0700) && tn_make_way("", 0700));
    assert_int_equal(stat(test_path(folder, "a/b"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0700);
    assert_int_equal(count_files(test_path(folder, "a/b")), 0);
    assert_true(tn_write_file(path, "", 0));
    assert_false(tn_make_way(test_path(path, "c/d"), 0700));
    assert_int_equal(errno, ENOTDIR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_appends_every_byte),
        cmocka_unit_test(only_a_regular_file_within_the_limit_is_read),
        cmocka_unit_test(writing_keeps_links_and_permissions_and_leaves_nothing_behind),
        cmocka_unit_test(a_write_that_fails_half_way_leaves_the_old_file),
        cmocka_unit_test(redirected_output_is_added_to_and_not_replaced),
        cmocka_unit_test(making_way_makes_only_the_folders_above_and_tells_what_blocks_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
