// The core's cases. Every side gets the same inputs and the same heap, reserves its room inside
// the timed part, and must compute the same results.
#include "base/alloc.h"
#include "workload.h"

#include <malloc.h>
#include <stdlib.h>

enum { MILLION = 1000000, ROUNDS = 5, FEWEST = 100 };

// What EnTT's usual handle has room for. A wider one would slow it in the cases that count.
enum { MOST_ENTITIES = (1 << 20) - 2 };

typedef outcome side_function(const workload *work);

double heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

// Freed memory stays with the process, so that the figures are the libraries' own work and not the
// kernel's page faults. Tenon asks for huge pages, so all sides are given them.
static void prepare_heap(int count)
{
    enum { MOST_BYTES_PER_OBJECT = 600 };
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    size_t size = (size_t)count * MOST_BYTES_PER_OBJECT;
    void *room = tn_alloc(NULL, size);
    tn_free(NULL, room, size);
}

static void shuffle(int *numbers, int count)
{
    uint64_t state = 1;
    for (int i = 0; i < count; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        int other = (int)((state >> 32) * (uint64_t)(i + 1) >> 32);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
}

static void compare(bench *b, int usual_count, side_function *tenon, side_function *peer,
                    side_function *floor)
{
    int count = bench_count(b, usual_count);
    count = count < FEWEST ? FEWEST : count;
    prepare_heap(count);
    int *shuffled = calloc((size_t)count, sizeof *shuffled);
    Position *positions = calloc((size_t)count, sizeof *positions);
    Velocity *velocities = calloc((size_t)count, sizeof *velocities);
    if (!shuffled || !positions || !velocities)
        bench_skip(b, "there is too little memory");
    shuffle(shuffled, count);
    for (int i = 0; i < count; i++) {
        positions[i].value = (tn_vec3){(float)(i % 1000), 1, 2};
        velocities[i].value = (tn_vec3){1, (float)(i % 7), 3};
    }

    const workload work = {b, count, shuffled, positions, velocities};
    side_function *sides[BENCH_SIDES] = {tenon, count <= MOST_ENTITIES ? peer : NULL, floor};
    for (int round = 0; round < bench_rounds(b, ROUNDS); round++) {
        double expected = 0;
        for (int side = 0; side < BENCH_SIDES; side++) {
            if (!sides[side])
                continue;
            outcome result = sides[side](&work);
            if (side == BENCH_TENON)
                expected = result.checksum;
            bench_check(b,
                        expected != 0 && fabs(result.checksum - expected) <= 1e-7 * fabs(expected),
                        "the sides computed different results");
            bench_record(b, (bench_side)side, result.figure);
        }
    }
    free(shuffled);
    free(positions);
    free(velocities);
}

#define CORE_CASE(name, unit, count, peer_target, floor_target)      \
    BENCH_CASE(name, unit, peer_target, floor_target)                \
    {                                                                \
        compare(b, count, tenon_##name, entt_##name, arrays_##name); \
    }

CORE_CASE(create, "ns/object", MILLION, 0.5, BENCH_NO_TARGET)
CORE_CASE(create_bulk, "ns/object", MILLION, 0.4, BENCH_NO_TARGET)
CORE_CASE(spawn, "ns/object", MILLION, 0.3, BENCH_NO_TARGET)
CORE_CASE(iterate, "ns/object", MILLION, BENCH_NO_TARGET, 1.1)

BENCH_CASE(iterate_query, "ns/object", BENCH_NO_TARGET, 1.1)
{
    compare(b, MILLION, tenon_iterate_query, entt_iterate, arrays_iterate);
}

CORE_CASE(iterate_mixed, "ns/object", MILLION, 0.5, BENCH_NO_TARGET)
CORE_CASE(iterate_churned, "ns/object", MILLION, 0.5, BENCH_NO_TARGET)
// The worst join for Tenon: its runs are two objects long on average.
BENCH_CASE(iterate_halved, "ns/object", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    compare(b, MILLION, tenon_iterate_halved, entt_iterate_halved, NULL);
}

CORE_CASE(add_remove, "ns/object", MILLION, 0.8, BENCH_NO_TARGET)
CORE_CASE(get, "ns/object", MILLION, 0.5, BENCH_NO_TARGET)
// Once indices have been used again, Tenon has to read each one's generation.
BENCH_CASE(get_churned, "ns/object", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    compare(b, MILLION, tenon_get_churned, entt_get_churned, arrays_get);
}

// Each side is told the type at every call, and not once before the loop.
BENCH_CASE(get_by_type, "ns/object", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    compare(b, MILLION, tenon_get_by_type, entt_get_by_type, arrays_get);
}

CORE_CASE(destroy, "ns/object", MILLION, 0.6, BENCH_NO_TARGET)
CORE_CASE(hierarchy_all, "ns/object", MILLION / 10, 0.7, BENCH_NO_TARGET)
CORE_CASE(hierarchy_sparse, "ns/object", MILLION / 10, 0.7, BENCH_NO_TARGET)
// As hierarchy_all, but every object is rotated, so that Tenon too multiplies whole matrices.
BENCH_CASE(hierarchy_turning, "ns/object", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    compare(b, MILLION / 10, tenon_hierarchy_turning, entt_hierarchy_turning, NULL);
}

CORE_CASE(changed, "ns/object", MILLION, 0.2, BENCH_NO_TARGET)
CORE_CASE(bytes, "bytes/object", MILLION, 1.0, BENCH_NO_TARGET)

BENCH_CASE(idle, "ns/tick", BENCH_NO_TARGET, 2)
{
    compare(b, MILLION, tenon_idle, NULL, tenon_idle_few);
}
