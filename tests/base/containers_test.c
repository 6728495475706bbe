#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"
#include "support/allocator.h"
#include "support/test.h"

typedef tn_array(int) ints;

TEST(an_array_keeps_its_order_through_inserts_and_removals)
{
    test_allocator heap;
    const tn_allocator *allocator = test_allocator_init(&heap);
    ints array = {0};
    for (int i = 1; i <= 4; i++)
        assert_true(tn_array_push(allocator, &array, i));
    assert_true(tn_array_insert(allocator, &array, 1, 9));
    tn_array_remove(&array, 3);
    assert_true(tn_array_extend(allocator, &array, 6));
    const int expected[] = {1, 9, 2, 4, 0, 0};
    assert_int_equal(array.count, 6);
    assert_memory_equal(array.items, expected, sizeof expected);
    tn_array_free(allocator, &array);
    assert_all_freed(&heap);
}

TEST(an_array_that_cannot_grow_is_unchanged)
{
    test_allocator heap;
    const tn_allocator *allocator = test_allocator_init(&heap);
    ints array = {0};
    assert_true(tn_array_push(allocator, &array, 7));
    ints before = array;
    heap.fail_at = heap.requests + 1;
    assert_false(tn_array_extend(allocator, &array, 100));
    assert_false(tn_array_reserve(allocator, &array, (size_t)UINT32_MAX + 1));
    assert_memory_equal(&array, &before, sizeof array);
    tn_array_free(allocator, &array);
}

TEST(an_arena_gives_zeroed_aligned_blocks_that_never_move)
{
    test_allocator heap;
    tn_arena arena = {.allocator = test_allocator_init(&heap)};
    const char *texts[200];
    for (size_t i = 0; i < 200; i++) {
        size_t size = i % 50 == 7 ? 3000000 : i;
        unsigned char *block = tn_arena_alloc(&arena, size);
        assert_non_null(block);
        assert_int_equal((uintptr_t)block % 16, 0);
        assert_true(size == 0 || (block[0] == 0 && block[size - 1] == 0));
        memset(block, 0xff, size);
        texts[i] = tn_arena_span(&arena, "tenon and mortise", 5);
    }
    for (int i = 0; i < 200; i++)
        assert_string_equal(texts[i], "tenon");
    assert_null(tn_arena_alloc(&arena, SIZE_MAX - 8));
    tn_arena_free(&arena);
    assert_all_freed(&heap);
}

TEST(a_cleared_arena_is_used_again_without_the_heap)
{
    test_allocator heap;
    tn_arena arena = {.allocator = test_allocator_init(&heap)};
    for (int i = 0; i < 100; i++)
        memset(tn_arena_alloc(&arena, 100), 1, 100);
    tn_arena_clear(&arena);
    assert_int_equal(heap.blocks, 1);
    long calls = heap.calls;
    assert_int_equal(*(char *)tn_arena_alloc(&arena, 100), 0);
    assert_int_equal(heap.calls, calls);
    tn_arena_free(&arena);
}

static bool index_has(const tn_index *index, uint32_t hash, uint32_t wanted)
{
    tn_each_candidate (entry, index, hash)
        if (entry == wanted)
            return true;
    return false;
}

TEST(an_index_finds_what_is_left_after_removals_from_crowded_cells)
{
    enum { COUNT = 120 };
    tn_index index = {0};
    bool present[COUNT] = {0};
    // These few hashes all land near the table's end, so that clusters wrap round it.
#define HASH(entry) (UINT32_MAX - (entry) % 9)
    for (uint32_t step = 0; step < 3000; step++) {
        uint32_t entry = tn_hash_with(0, step) % COUNT;
        assert_int_equal(tn_index_remove(&index, HASH(entry), entry), present[entry]);
        present[entry] = !present[entry];
        if (present[entry])
            assert_true(tn_index_add(NULL, &index, HASH(entry), entry));
        for (uint32_t other = 0; other < COUNT; other += 7)
            assert_int_equal(index_has(&index, HASH(other), other), present[other]);
    }
    tn_index_clear(&index);
    assert_int_equal(index.count, 0);
    tn_index_free(NULL, &index);
}

TEST(numbered_names_spread_over_an_index)
{
    int loads[1024] = {0};
    for (int i = 0; i < 1024 * 16; i++) {
        char name[32];
        snprintf(name, sizeof name, "fence_post_%d", i);
        assert_true(++loads[tn_hash_text(name) % 1024] < 48);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_order_through_inserts_and_removals),
        cmocka_unit_test(an_array_that_cannot_grow_is_unchanged),
        cmocka_unit_test(an_arena_gives_zeroed_aligned_blocks_that_never_move),
        cmocka_unit_test(a_cleared_arena_is_used_again_without_the_heap),
        cmocka_unit_test(an_index_finds_what_is_left_after_removals_from_crowded_cells),
        cmocka_unit_test(numbered_names_spread_over_an_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
