// Benchmark cases, in C or C++. Each measures Tenon beside its peer or its floor, and lower is
// better.
//
//     BENCH_CASE(sum, "ns/object", BENCH_NO_TARGET, 1.1)
//     {
//         int count = bench_count(b, 1000000);
//         for (int round = 0; round < bench_rounds(b, 5); round++) {
//             double start = bench_now();
//             long total = sum_with_tenon(count);
//             bench_record(b, BENCH_TENON, (bench_now() - start) / count);
//             bench_check(b, total == count, "the sum is wrong");
//             ... the same for BENCH_FLOOR ...
//         }
//     }
//
// A folder under bench/ whose CMakeLists.txt calls tenon_bench(LIBRARY...) joins tenon-bench.
// Each case runs in a process of its own.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench bench;

typedef enum bench_side { BENCH_TENON, BENCH_PEER, BENCH_FLOOR, BENCH_SIDES } bench_side;

#define BENCH_NO_TARGET 0.0

// Defines a case, whose body sees `bench *b`. The targets are the most that Tenon may take, as
// multiples of the peer and of the floor.
#define BENCH_CASE(name, unit, peer_target, floor_target)                                      \
    static void bench_case_##name(bench *b);                                                   \
    __attribute__((constructor)) static void bench_add_##name(void)                            \
    {                                                                                          \
        static bench_case entry = {                                                            \
            #name, unit, peer_target, floor_target, bench_case_##name, __FILE__, __LINE__, 0}; \
        bench_add(&entry);                                                                     \
    }                                                                                          \
    static void bench_case_##name(bench *b)

// Nanoseconds on a steady clock.
double bench_now(void);
// Notes one measurement. The lowest of each side counts, so take the sides in turn, several times.
void bench_record(bench *b, bench_side side, double value);
// The case's usual size or number of rounds, as --scale and --rounds change them.
int bench_count(const bench *b, int usual);
int bench_rounds(const bench *b, int usual);
// Unless `ok`, ends the case as failed. Check results, so that a figure is never for work not done.
#define bench_check(b, ok, fault) ((ok) ? (void)0 : bench_fail(b, fault))
__attribute__((noreturn)) void bench_fail(bench *b, const char *fault);
// Ends the case with no figures, for want of something that this machine lacks.
__attribute__((noreturn)) void bench_skip(bench *b, const char *reason);

// Makes the compiler assume that whatever `pointer` reaches is read and written here.
static inline void bench_escape(const void *pointer)
{
    __asm__ volatile("" : : "r"(pointer) : "memory");
}

// These serve BENCH_CASE.
typedef struct bench_case {
    const char *name, *unit;
    double peer_target, floor_target;
    void (*run)(bench *b);
    const char *file;
    int line;
    struct bench_case *next;
} bench_case;

void bench_add(bench_case *entry);

#ifdef __cplusplus
}
#endif
