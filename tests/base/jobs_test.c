#include "base/jobs.h"
#include "support/allocator.h"
#include "support/test.h"

#include <sched.h>
#include <time.h>

enum { PARTS = 64 };

typedef struct tally {
    tn_jobs *jobs;
    int calls[PARTS];
    atomic_int arrived, met;
} tally;

static void count_call(void *context, uint32_t part)
{
    ((tally *)context)->calls[part]++;
}

TEST(each_part_runs_once_with_no_heap_call)
{
    for (int threads = 0; threads <= 5; threads++) {
        test_allocator heap;
        tn_jobs *jobs = tn_jobs_create(threads, test_allocator_init(&heap));
        assert_true(threads ? tn_jobs_threads(jobs) == threads : tn_jobs_threads(jobs) >= 1);
        long calls = heap.calls;
        tally t = {0};
        for (uint32_t count = 0; count <= PARTS; count++)
            tn_jobs_run(jobs, count, count_call, &t);
        for (int part = 0; part < PARTS; part++)
            assert_int_equal(t.calls[part], PARTS - part);
        assert_int_equal(heap.calls, calls);
        tn_jobs_destroy(jobs);
        assert_all_freed(&heap);
    }
}

static void wait_for_the_other(void *context, uint32_t part)
{
    (void)part;
    tally *t = context;
    t->arrived++;
    for (time_t start = time(NULL); t->arrived < 2 && time(NULL) - start < 30;)
        sched_yield();
    t->met += t->arrived == 2;
}

TEST(parts_run_at_the_same_time)
{
    tally t = {.jobs = tn_jobs_create(2, NULL)};
    tn_jobs_run(t.jobs, 2, wait_for_the_other, &t);
    assert_int_equal(t.met, 2);
    tn_jobs_destroy(t.jobs);
}

static void run_more(void *context, uint32_t part)
{
    tally *t = context, inner = {0};
    tn_jobs_run(t->jobs, PARTS, count_call, &inner);
    t->calls[part] = inner.calls[0] + inner.calls[PARTS - 1];
}

TEST(a_part_may_run_parts_of_its_own)
{
    tally t = {.jobs = tn_jobs_create(3, NULL)};
    tn_jobs_run(t.jobs, PARTS, run_more, &t);
    for (int part = 0; part < PARTS; part++)
        assert_int_equal(t.calls[part], 2);
    tn_jobs_destroy(t.jobs);
}

TEST(without_threads_the_caller_does_the_work)
{
    assert_null(tn_jobs_create(-1, NULL));
    assert_int_equal(tn_jobs_threads(NULL), 1);
    tally t = {0};
    tn_jobs_run(NULL, 2, count_call, &t);
    assert_int_equal(t.calls[0] + t.calls[1], 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_runs_once_with_no_heap_call),
        cmocka_unit_test(parts_run_at_the_same_time),
        cmocka_unit_test(a_part_may_run_parts_of_its_own),
        cmocka_unit_test(without_threads_the_caller_does_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
