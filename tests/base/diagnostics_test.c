#include "base/jobs.h"
#include "support/allocator.h"
#include "support/test.h"

#include <stdlib.h>

static const tn_location here = {"yard.xml", 12, 3, 6};

static void check_printed(const tn_diagnostics *list, const char *ending)
{
    char *printed;
    size_t size;
    FILE *stream = open_memstream(&printed, &size);
    tn_diagnostics_print(list, stream);
    fclose(stream);
    assert_true(size >= strlen(ending));
    assert_string_equal(printed + size - strlen(ending), ending);
    free(printed);
}

TEST(entries_print_as_a_compilers_do)
{
    tn_diagnostics *list = tn_diagnostics_create(NULL);
    char file[] = "types.xml";
    assert_false(tn_error(list, here, "bad-value", "%s is wrong", "100%s"));
    tn_note(list, (tn_location){.file = file, .line = 4}, "used here");
    tn_warning(list, TN_NOWHERE, "no-sound", "silent");
    file[0] = 'X';
    check_printed(
        list,
        "yard.xml:12:3: error: 100%s is wrong\ntypes.xml:4: note: used here\nwarning: silent\n");
    assert_int_equal(tn_diagnostics_errors(list), 1);
    assert_string_equal(tn_diagnostics_at(list, 0)->code, "bad-value");
    assert_null(tn_diagnostics_at(list, 3));
    assert_null(tn_diagnostics_at(list, -1));
    tn_diagnostics_destroy(list);
}

TEST(a_repeat_is_counted_but_listed_once_without_its_notes)
{
    tn_diagnostics *list = tn_diagnostics_create(NULL);
    for (int i = 0; i < 3; i++) {
        tn_error(list, here, "a", "same");
        tn_note(list, here, "use %d", i);
    }
    assert_int_equal(tn_diagnostics_count(list), 2);
    tn_error(list, (tn_location){"barn.xml", 12, 3, 6}, "a", "same");
    tn_note(list, here, "use 0");
    assert_int_equal(tn_diagnostics_count(list), 4);
    assert_int_equal(tn_diagnostics_errors(list), 4);
    tn_diagnostics_clear(list);
    tn_error(list, here, "a", "same");
    assert_int_equal(tn_diagnostics_count(list), 1);
    assert_int_equal(tn_diagnostics_errors(list), 1);
    tn_diagnostics_destroy(list);
}

static void report_part(void *list, uint32_t part)
{
    tn_error(list, here, "a", "number %u", part);
}

TEST(any_thread_may_report_and_a_flood_is_only_counted)
{
    tn_diagnostics *list = tn_diagnostics_create(NULL);
    tn_jobs *jobs = tn_jobs_create(4, NULL);
    tn_jobs_run(jobs, 10050, report_part, list);
    assert_int_equal(tn_diagnostics_errors(list), 10050);
    assert_int_equal(tn_diagnostics_count(list), 10000);
    check_printed(list, "note: 50 more are not shown\n");
    tn_jobs_destroy(jobs);
    tn_diagnostics_destroy(list);
}

TEST(an_error_counts_even_when_there_is_no_memory_for_it)
{
    for (long fail_at = 2; fail_at < 8; fail_at++) {
        test_allocator heap;
        tn_diagnostics *list = tn_diagnostics_create(test_allocator_init(&heap));
        heap.fail_at = fail_at;
        tn_error(list, here, "a", "first");
        assert_int_equal(tn_diagnostics_errors(list), 1);
        heap.fail_at = 0;
        tn_error(list, here, "b", "second");
        assert_error(list, "b", "second");
        tn_diagnostics_destroy(list);
        assert_all_freed(&heap);
    }
}

TEST(a_null_list_takes_anything_and_holds_nothing)
{
    assert_false(tn_error(NULL, here, "a", "lost"));
    assert_int_equal(tn_diagnostics_errors(NULL), 0);
    assert_int_equal(tn_diagnostics_count(NULL), 0);
    assert_null(tn_diagnostics_at(NULL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_print_as_a_compilers_do),
        cmocka_unit_test(a_repeat_is_counted_but_listed_once_without_its_notes),
        cmocka_unit_test(any_thread_may_report_and_a_flood_is_only_counted),
        cmocka_unit_test(an_error_counts_even_when_there_is_no_memory_for_it),
        cmocka_unit_test(a_null_list_takes_anything_and_holds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
