#include "base/jobs.h"
#include "fixture.h"
#include "reflect/blobs.h"

enum { WORDS = 2000 };

TEST(equal_constants_have_equal_handles)
{
    tn_string a = tn_constant_string(registry, "abc");
    assert_int_equal(tn_constant_string(registry, "abc").index, a.index);
    assert_int_not_equal(tn_constant_string(registry, "ABC").index, a.index);
    const int32_t zeros[2] = {0};
    tn_list ints = tn_constant_list(registry, TN_KIND_INT, zeros, 2);
    assert_int_equal(tn_constant_list(registry, TN_KIND_INT, zeros, 2).index, ints.index);
    assert_int_not_equal(tn_constant_list(registry, TN_KIND_FLOAT, zeros, 2).index, ints.index);
}

TEST(null_and_foreign_handles_read_as_empty)
{
    assert_true(TN_IS_NULL(tn_constant_string(registry, "")));
    assert_true(TN_IS_NULL(tn_constant_list(registry, TN_KIND_LIST, &(tn_list){0}, 1)));
    tn_string text = tn_constant_string(registry, "abc");
    assert_string_equal(tn_constant_text(registry, (tn_string){0, 0}), "");
    assert_string_equal(tn_constant_text(registry, (tn_string){0, 1}), "");
    assert_string_equal(tn_constant_text(registry, (tn_string){text.index + 1, 1}), "");
    int count = 1;
    assert_null(tn_constant_items(registry, (tn_list){text.index, text.generation}, &count));
    assert_int_equal(count, 0);
}

static void intern_words(void *context, uint32_t part)
{
    uint32_t *indices = (uint32_t *)context + (size_t)part * WORDS;
    for (int i = 0; i < WORDS; i++) {
        char word[16];
        snprintf(word, sizeof word, "word%d", i);
        tn_string string = tn_constant_string(registry, word);
        indices[i] = strcmp(tn_constant_text(registry, string), word) == 0 ? string.index : 0;
    }
}

TEST(threads_agree_on_constants_while_the_table_grows)
{
    static uint32_t indices[4][WORDS];
    tn_jobs *jobs = tn_jobs_create(4, NULL);
    tn_jobs_run(jobs, 4, intern_words, indices);
    tn_jobs_destroy(jobs);
    for (int i = 0; i < WORDS; i++)
        assert_int_not_equal(indices[0][i], 0);
    for (int part = 1; part < 4; part++)
        assert_memory_equal(indices[part], indices[0], sizeof indices[0]);
}

TEST(a_sweep_keeps_only_what_was_marked_and_what_that_holds)
{
    tn_blobs blobs = {.allocator = &heap.allocator, .registry = registry};
    tn_asset asset;
    tn_string dropped;
    tn_list list;
    assert_true(tn_blobs_add_string(&blobs, "name", &asset.name) &&
                tn_blobs_add_string(&blobs, "path", &asset.path));
    assert_true(tn_blobs_add_string(&blobs, "dropped", &dropped));
    assert_true(tn_blobs_add_list(&blobs, TN_KIND_ASSET, &asset, 1, &list));
    long requests = heap.requests;
    tn_blobs_mark(&blobs, TN_KIND_LIST, &list);
    tn_blobs_sweep(&blobs);
    assert_string_equal(tn_blobs_text(&blobs, asset.path), "path");
    assert_string_equal(tn_blobs_text(&blobs, dropped), "");
    assert_int_equal(tn_blobs_item_kind(&blobs, list), TN_KIND_ASSET);
    tn_blobs_sweep(&blobs);
    assert_int_equal(tn_blobs_item_kind(&blobs, list), TN_KIND_NONE);
    assert_int_equal(blobs.bytes, 0);
    assert_int_equal(heap.requests, requests);
    tn_blobs_free(&blobs);
}

TEST(a_swept_handle_stays_stale_when_its_slot_is_used_again)
{
    tn_blobs blobs = {.allocator = &heap.allocator, .registry = registry};
    tn_string old, fresh;
    assert_true(tn_blobs_add_string(&blobs, "old", &old));
    tn_blobs_sweep(&blobs);
    assert_true(tn_blobs_add_string(&blobs, "fresh", &fresh));
    assert_int_equal(fresh.index, old.index);
    assert_string_equal(tn_blobs_text(&blobs, old), "");

    blobs.slots.items[fresh.index].generation = UINT32_MAX;
    tn_blobs_sweep(&blobs);
    assert_true(tn_blobs_add_string(&blobs, "later", &fresh));
    assert_int_not_equal(fresh.index, old.index);
    tn_blobs_free(&blobs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REGISTRY_TEST(equal_constants_have_equal_handles),
        REGISTRY_TEST(null_and_foreign_handles_read_as_empty),
        REGISTRY_TEST(threads_agree_on_constants_while_the_table_grows),
        REGISTRY_TEST(a_sweep_keeps_only_what_was_marked_and_what_that_holds),
        REGISTRY_TEST(a_swept_handle_stays_stale_when_its_slot_is_used_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
