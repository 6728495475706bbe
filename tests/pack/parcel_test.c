#include "pack/parcel.h"
#include "support/files.h"
#include "support/test.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

static bool send(const char *destination, const char *name, bool deliver, tn_diagnostics *errors)
{
    tn_parcel parcel;
    tn_text text = {0};
    tn_text_add(&text, name);
    bool done = tn_parcel_open(&parcel, destination, "game.xml", errors) &&
                tn_parcel_add(&parcel, name, &text, false) && tn_parcel_seal(&parcel) &&
                (!deliver || tn_parcel_deliver(&parcel));
    tn_parcel_close(&parcel);
    tn_text_free(&text);
    return done;
}

static int count_entries(const char *folder)
{
    DIR *listing = opendir(folder);
    int count = -2;
    while (listing && readdir(listing))
        count++;
    if (listing)
        closedir(listing);
    return count;
}

TEST(a_parcel_replaces_an_earlier_one_whole_or_not_at_all)
{
    const char *above = test_folder(), *out = test_path(above, "out/");
    assert_true(send(out, "a/first", true, NULL));
    assert_true(send(out, "b/second", false, NULL));
    assert_string_equal(test_read(test_path(out, "a/first"), NULL), "a/first");
    assert_true(send(out, "b/second", true, NULL));
    assert_int_not_equal(access(test_path(out, "a"), F_OK), 0);
    assert_string_equal(test_read(test_path(out, "b/second"), NULL), "b/second");
    assert_int_equal(count_entries(above), 1);
}

TEST(a_file_that_was_not_packed_is_never_replaced)
{
    tn_diagnostics *errors = tn_diagnostics_create(NULL);
    const char *out = test_path(test_folder(), "deep/out");
    assert_true(send(out, "a/first", true, errors));
    const char *mine = test_write(out, "a/fir", "mine");
    assert_false(send(out, "a/first", true, errors));
    assert_error(errors, "would-overwrite", "a/fir'");
    assert_string_equal(test_read(mine, NULL), "mine");
    assert_false(send(mine, "a/first", true, errors));
    assert_string_equal(test_read(mine, NULL), "mine");
    tn_diagnostics_destroy(errors);
}

TEST(an_edit_inside_a_pack_is_replaced_only_by_the_same)
{
    tn_diagnostics *errors = tn_diagnostics_create(NULL);
    const char *out = test_path(test_folder(), "out");
    assert_true(send(out, "a", true, errors));
    const char *edited = test_write(out, "a", "b");
    // Its time says nothing, as after `cp -p`.
    assert_int_equal(utimensat(AT_FDCWD, edited, (struct timespec[2]){{0}}, 0), 0);
    assert_false(send(out, "a", true, errors));
    assert_error(errors, "would-overwrite", "a' was changed");
    assert_false(send(out, "other", true, errors));
    assert_string_equal(test_read(edited, NULL), "b");

    tn_parcel parcel;
    tn_text bytes = {0};
    assert_true(tn_parcel_open(&parcel, out, "game.xml", errors) &&
                tn_parcel_add_copy(&parcel, "a", edited, &bytes) &&
                tn_parcel_add_link(&parcel, "link", "a") && tn_parcel_seal(&parcel) &&
                tn_parcel_deliver(&parcel));
    tn_parcel_close(&parcel);
    assert_true(send(out, "other", true, errors));
    tn_text_free(&bytes);
    tn_diagnostics_destroy(errors);
}

TEST(a_program_or_a_library_that_was_changed_is_replaced)
{
    const char *const names[] = {"play", "lib/libz.so.1"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *out = test_path(test_folder(), "out");
        assert_true(send(out, names[i], true, NULL));
        const char *signed_copy = test_write(out, names[i], "signed");
        assert_true(send(out, names[i], true, NULL));
        assert_string_equal(test_read(signed_copy, NULL), names[i]);
    }
}

TEST(a_pack_of_format_1_is_replaced_unless_a_file_is_newer_than_its_list)
{
    const char *out = test_folder(), *file = test_write(out, "a", "old"),
               *list = test_write(out, TN_MANIFEST, "Tenon pack 1\ngame.xml\na\n" TN_MANIFEST "\n");
    const struct timespec long_ago[2] = {{0}};
    assert_int_equal(utimensat(AT_FDCWD, list, long_ago, 0), 0);
    assert_false(send(out, "a", true, NULL));
    assert_int_equal(utimensat(AT_FDCWD, file, long_ago, 0), 0);
    assert_true(send(out, "a", true, NULL));
    assert_string_equal(test_read(file, NULL), "a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parcel_replaces_an_earlier_one_whole_or_not_at_all),
        cmocka_unit_test(a_file_that_was_not_packed_is_never_replaced),
        cmocka_unit_test(an_edit_inside_a_pack_is_replaced_only_by_the_same),
        cmocka_unit_test(a_program_or_a_library_that_was_changed_is_replaced),
        cmocka_unit_test(a_pack_of_format_1_is_replaced_unless_a_file_is_newer_than_its_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
