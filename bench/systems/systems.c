// A whole tick of a game with 10,000 systems, beside an array of function pointers that do the
// same work on the same amount of state.
#include "bench.h"

#include <tenon/core.h>

#include <stdlib.h>

enum { PASSES = 20 };

static void count_tick(tn_system *system, const tn_tick *tick)
{
    (void)tick;
    ++*(uint64_t *)tn_system_state(system);
}

static const tn_system_type counter_system = {"Counter", .size = sizeof(uint64_t),
                                              .update = count_tick};

static void count_call(void *state)
{
    ++*(uint64_t *)state;
}

typedef struct plain_call {
    void (*function)(void *state);
    void *state;
} plain_call;

BENCH_CASE(systems, "ns/system", BENCH_NO_TARGET, 1.5)
{
    int count = bench_count(b, 10000), rounds = bench_rounds(b, 200);
    tn_game *game = tn_game_create(NULL);
    plain_call *calls = calloc((size_t)count, sizeof *calls);
    uint64_t *counters = calloc((size_t)count, sizeof *counters);
    if (!game || !calls || !counters)
        bench_skip(b, "out of memory");
    for (int i = 0; i < count; i++) {
        bench_check(b, tn_systems_add_new(tn_game_systems(game), &counter_system),
                    "a system was not made");
        calls[i] = (plain_call){count_call, &counters[i]};
    }

    for (int round = 0; round < rounds; round++) {
        double start = bench_now();
        for (int pass = 0; pass < PASSES; pass++)
            tn_game_tick(game);
        bench_record(b, BENCH_TENON, (bench_now() - start) / PASSES / count);

        start = bench_now();
        for (int pass = 0; pass < PASSES; pass++) {
            bench_escape(calls);
            for (int i = 0; i < count; i++)
                calls[i].function(calls[i].state);
        }
        bench_record(b, BENCH_FLOOR, (bench_now() - start) / PASSES / count);
    }

    uint64_t expected = (uint64_t)rounds * PASSES;
    for (int i = 0; i < count; i++) {
        const uint64_t *ticks = tn_system_state(tn_systems_get(tn_game_systems(game), i));
        bench_check(b, *ticks == expected && counters[i] == expected, "a system missed a pass");
    }
    free(counters);
    free(calls);
    tn_game_destroy(game);
}
