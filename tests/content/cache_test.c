#include "game_folder.h"

#include <pthread.h>
#include <unistd.h>

static game_folder game;

static int set_up(void **state)
{
    game_folder_set_up(state);
    test_write(game.path, "a.txt", "first");
    test_write(game.path, "b.txt", "other");
    return 0;
}

static tn_loaded load(const char *name)
{
    return tn_content_load(game.content, "data", name);
}

static const char *text_of(tn_loaded asset)
{
    const tn_data *data = tn_content_data(game.content, asset);
    return data ? (const char *)data->bytes : NULL;
}

TEST(a_second_load_gives_the_same_asset_without_reading_the_file)
{
    const char *first = text_of(load("a.txt"));
    assert_ptr_equal(text_of(load(".\\a.txt")), first);
    assert_int_equal(unlink(test_path(game.path, "a.txt")), 0);
    assert_ptr_equal(text_of(load("a.txt")), first);
    assert_string_equal(first, "first");
}

TEST(without_preserve_each_load_is_a_private_copy)
{
    tn_loaded shared = load("a.txt");
    tn_content_set_preserve(game.content, false);
    test_write(game.path, "a.txt", "second");
    tn_loaded one = load("a.txt"), two = load("a.txt");
    assert_ptr_not_equal(text_of(one), text_of(two));
    assert_true(tn_content_unload(game.content, one));
    assert_string_equal(text_of(two), "second");
    tn_content_set_preserve(game.content, true);
    assert_ptr_equal(text_of(load("a.txt")), text_of(shared));
}

TEST(a_handle_to_an_unloaded_asset_is_stale_however_its_slot_is_reused)
{
    tn_loaded old = load("a.txt"), other = load("b.txt");
    assert_true(tn_content_unload(game.content, old));
    test_write(game.path, "a.txt", "second");
    for (int i = 0; i < 100; i++) {
        tn_loaded again = load("a.txt");
        assert_string_equal(text_of(again), "second");
        assert_null(text_of(old));
        assert_false(tn_content_unload(game.content, old));
        assert_true(tn_content_unload(game.content, again));
    }
    assert_string_equal(text_of(other), "other");
}

TEST(unloading_all_takes_shared_assets_and_private_copies)
{
    tn_loaded shared = load("a.txt");
    tn_content_set_preserve(game.content, false);
    tn_loaded private = load("b.txt");
    tn_content_unload_all(game.content);
    assert_null(text_of(shared));
    assert_null(text_of(private));
}

TEST(a_handle_gives_nothing_as_another_kind)
{
    assert_null(tn_content_model(game.content, load("a.txt")));
    assert_null(text_of((tn_loaded){0}));
    assert_null(text_of((tn_loaded){99, 1}));
}

TEST(a_file_past_the_limit_is_refused_unread)
{
    assert_int_equal(truncate(test_path(game.path, "a.txt"), TN_MAX_FILE_SIZE + 1), 0);
    assert_null(text_of(load("a.txt")));
    assert_error(game.diagnostics, "limit", "a.txt", "512 MiB");
}

static const void *load_length(tn_load *run)
{
    if (run->file.bytes[0] == '!')
        return tn_load_fail(run, "it shouts");
    size_t *length = tn_load_alloc(run, sizeof *length);
    if (length)
        *length = run->file.size;
    return length;
}

static void count_unload(void *context, const void *asset)
{
    (void)asset;
    ++*(atomic_int *)context;
}

TEST(a_game_can_add_a_kind)
{
    atomic_int unloads = 0;
    assert_true(TN_IS_NULL(tn_content_load(game.content, "length", "a.txt")));
    assert_error(game.diagnostics, "unknown-kind", "'length'");
    assert_true(tn_content_add_loader(
        game.content, &(tn_loader){"length", NULL, load_length, count_unload, &unloads}));
    assert_true(tn_content_has_loader(game.content, "length"));

    tn_loaded asset = tn_content_load(game.content, "length", "a.txt");
    assert_int_equal(*(const size_t *)tn_content_get(game.content, asset, "length"), 5);
    assert_string_equal(text_of(load("a.txt")), "first");
    tn_content_unload_all(game.content);
    assert_int_equal(unloads, 1);
}

static const void *load_constant(tn_load *run)
{
    return run->context;
}

TEST(a_loader_can_take_over_one_extension_of_a_kind)
{
    tn_data packed = {(const uint8_t *)"unpacked", 8};
    assert_true(tn_content_add_loader(
        game.content, &(tn_loader){"data", "zip pak", load_constant, NULL, &packed}));
    test_write(game.path, "c.PAK", "");
    assert_string_equal(text_of(load("c.PAK")), "unpacked");
    assert_string_equal(text_of(load("a.txt")), "first");
}

TEST(a_broken_asset_is_an_error_at_the_line_that_asked_and_is_not_kept)
{
    assert_true(
        tn_content_add_loader(game.content, &(tn_loader){.kind = "length", .load = load_length}));
    test_write(game.path, "a.txt", "!");
    tn_request request = {.kind = "length", .name = "a.txt", .at = {"yard.xml", 12, 1, 0}};
    assert_true(TN_IS_NULL(tn_content_request(game.content, &request)));
    assert_int_equal(
        assert_error(game.diagnostics, "broken-asset", "'a.txt'", "it shouts")->at.line, 12);
    test_write(game.path, "a.txt", "mended");
    assert_false(TN_IS_NULL(tn_content_request(game.content, &request)));
}

TEST(a_loader_that_fails_without_a_word_is_still_an_error)
{
    assert_true(tn_content_add_loader(game.content,
                                      &(tn_loader){.kind = "nothing", .load = load_constant}));
    assert_true(TN_IS_NULL(tn_content_load(game.content, "nothing", "a.txt")));
    assert_error(game.diagnostics, "broken-asset", "'a.txt'");
}

static const void *load_named_file(tn_load *run)
{
    return tn_content_get(
        run->content, tn_content_load(run->content, "link", (const char *)run->file.bytes), "link");
}

TEST(an_asset_that_names_itself_is_an_error)
{
    assert_true(
        tn_content_add_loader(game.content, &(tn_loader){.kind = "link", .load = load_named_file}));
    test_write(game.path, "a.txt", "a.txt");
    assert_true(TN_IS_NULL(tn_content_load(game.content, "link", "a.txt")));
    assert_error(game.diagnostics, "broken-asset", "itself");
}

enum { FILES = 50, THREADS = 4 };

static void *load_every_file(void *results)
{
    for (int i = 0; i < FILES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d.txt", i);
        ((const char **)results)[i] = text_of(load(name));
    }
    return NULL;
}

TEST(threads_that_load_at_once_get_one_asset_for_each_file)
{
    for (int i = 0; i < FILES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d.txt", i);
        test_write(game.path, name, name);
    }
    pthread_t threads[THREADS];
    const char *results[THREADS][FILES];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, load_every_file, results[i]), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 1; i < THREADS; i++)
        assert_memory_equal(results[i], results[0], sizeof results[0]);
    assert_string_equal(results[0][FILES - 1], "49.txt");
}

TEST(failing_each_allocation_in_turn_gives_an_error_or_the_asset)
{
    test_write(game.path, "a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write(game.path, "a.mtl", "newmtl m\nmap_Kd a.png\n");
    assert_true(
        tn_image_save(&(tn_image){1, 1, 8, false, "abcd"}, test_path(game.path, "a.png"), NULL));
    test_allocator heap;
    long turn = 0;
    do {
        const tn_allocator *allocator = test_allocator_init(&heap);
        heap.fail_at = ++turn;
        tn_diagnostics_clear(game.diagnostics);
        uint64_t errors = tn_diagnostics_errors(game.diagnostics);
        tn_content *content =
            tn_content_create(&(tn_content_def){game.path, game.diagnostics, allocator});
        const tn_model *model =
            content ? tn_content_model(content, tn_content_load(content, "model", "a.obj")) : NULL;
        assert_true(model ? model->parts[0].material.texture != NULL
                          : tn_diagnostics_errors(game.diagnostics) > errors);
        tn_content_destroy(content);
        assert_all_freed(&heap);
    } while (heap.refused);
    assert_true(turn > 10);
}

#define WITH_FILES(test) \
    cmocka_unit_test_prestate_setup_teardown(test, set_up, game_folder_tear_down, &game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FILES(a_second_load_gives_the_same_asset_without_reading_the_file),
        WITH_FILES(without_preserve_each_load_is_a_private_copy),
        WITH_FILES(a_handle_to_an_unloaded_asset_is_stale_however_its_slot_is_reused),
        WITH_FILES(unloading_all_takes_shared_assets_and_private_copies),
        WITH_FILES(a_handle_gives_nothing_as_another_kind),
        WITH_FILES(a_file_past_the_limit_is_refused_unread),
        WITH_FILES(a_game_can_add_a_kind),
        WITH_FILES(a_loader_can_take_over_one_extension_of_a_kind),
        WITH_FILES(a_broken_asset_is_an_error_at_the_line_that_asked_and_is_not_kept),
        WITH_FILES(a_loader_that_fails_without_a_word_is_still_an_error),
        WITH_FILES(an_asset_that_names_itself_is_an_error),
        WITH_FILES(threads_that_load_at_once_get_one_asset_for_each_file),
        WITH_FILES(failing_each_allocation_in_turn_gives_an_error_or_the_asset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
