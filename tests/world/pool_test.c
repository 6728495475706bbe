#include "fixture.h"

#include <tenon/pool.h>

static tn_pool *make_pool(void)
{
    tn_pool *pool = tn_pool_create(tn_registry_info(registry, TN_TYPE(Heavy)), &heap.allocator);
    assert_non_null(pool);
    return pool;
}

TEST(components_start_as_their_defaults_and_lie_side_by_side)
{
    tn_pool *pool = make_pool();
    tn_handle handles[200];
    for (int i = 0; i < 200; i++) {
        Heavy *heavy = tn_pool_get(pool, handles[i] = tn_pool_alloc(pool));
        assert_int_equal(heavy->tons, 7);
        heavy->tons = i;
    }
    const Heavy *first = tn_pool_get(pool, handles[0]);
    for (int i = 0; i < 200; i++) {
        assert_ptr_equal(tn_pool_get(pool, handles[i]), first + i);
        assert_int_equal(first[i].tons, i);
    }
    tn_pool_destroy(pool);
}

TEST(a_reserved_pool_makes_no_heap_call)
{
    tn_pool *pool = make_pool();
    assert_true(tn_pool_reserve(pool, 1000));
    long calls = heap.calls;
    tn_handle handles[1000];
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 1000; i++)
            handles[i] = tn_pool_alloc(pool);
        assert_int_equal(tn_pool_count(pool), 1000);
        for (int i = 0; i < 1000; i++)
            assert_true(tn_pool_free(pool, handles[i * 7 % 1000]));
    }
    assert_int_equal(heap.calls, calls);
    tn_pool_destroy(pool);
}

TEST(iteration_visits_each_live_component_and_no_other)
{
    tn_pool *pool = make_pool();
    tn_handle handles[300];
    for (int i = 0; i < 300; i++)
        ((Heavy *)tn_pool_get(pool, handles[i] = tn_pool_alloc(pool)))->tons = i;
    int visits[300] = {0};
    for (int i = 0; i < 300; i++)
        if (i % 5 == 0 || (i > 60 && i < 200))
            visits[i] = tn_pool_free(pool, handles[i]);
    for (tn_pool_run run = {0}; tn_pool_next(pool, &run);) {
        for (uint32_t i = 0; i < run.count; i++) {
            const Heavy *heavy = (Heavy *)run.data + i;
            assert_ptr_equal(tn_pool_get(pool, tn_pool_handle(pool, &run, i)), heavy);
            visits[heavy->tons]++;
        }
    }
    for (int i = 0; i < 300; i++)
        assert_int_equal(visits[i], 1);
    tn_pool_destroy(pool);
}

TEST(a_handle_stays_stale_however_often_its_slot_is_used)
{
    tn_pool *pool = make_pool();
    tn_handle stale = tn_pool_alloc(pool), fresh = stale;
    for (int i = 0; i < 140000; i++) {
        tn_pool_free(pool, fresh);
        fresh = tn_pool_alloc(pool);
        assert_int_equal(fresh.index, stale.index);
        assert_null(tn_pool_get(pool, stale));
    }
    assert_false(tn_pool_free(pool, stale));
    assert_null(tn_pool_get(pool, (tn_handle){0, 0}));
    assert_null(tn_pool_get(pool, (tn_handle){UINT32_MAX, 1}));
    assert_int_equal(tn_pool_count(pool), 1);
    tn_pool_destroy(pool);
}

TEST(a_pool_that_cannot_grow_keeps_what_it_has)
{
    for (long nth = 1; nth <= 6; nth++) {
        tn_pool *pool = make_pool();
        tn_handle first = tn_pool_alloc(pool);
        heap.fail_at = heap.requests + nth;
        uint32_t count = 1;
        while (!TN_IS_NULL(tn_pool_alloc(pool)))
            count++;
        assert_int_equal(tn_pool_count(pool), count);
        assert_false(TN_IS_NULL(tn_pool_alloc(pool)));
        assert_int_equal(((Heavy *)tn_pool_get(pool, first))->tons, 7);
        tn_pool_destroy(pool);
    }
}

TEST(an_interface_has_no_pool)
{
    assert_null(tn_pool_create(tn_registry_info(registry, TN_TYPE(Body)), NULL));
    assert_null(tn_pool_create(NULL, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(components_start_as_their_defaults_and_lie_side_by_side),
        WORLD_TEST(a_reserved_pool_makes_no_heap_call),
        WORLD_TEST(iteration_visits_each_live_component_and_no_other),
        WORLD_TEST(a_handle_stays_stale_however_often_its_slot_is_used),
        WORLD_TEST(a_pool_that_cannot_grow_keeps_what_it_has),
        WORLD_TEST(an_interface_has_no_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
