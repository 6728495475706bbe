// What the parts of tenon-bench share.
#pragma once

#include "bench.h"

#include <stdio.h>

typedef enum bench_outcome { BENCH_MEASURED, BENCH_SKIPPED, BENCH_FAILED } bench_outcome;

struct bench {
    const bench_case *entry;
    double scale;
    int rounds; // 0: the case's own number.
    bench_outcome outcome;
    double best[BENCH_SIDES]; // NaN where nothing was recorded.
    char reason[200];         // Why it was skipped, or failed.
};

// The first case, in the order of their files and lines.
const bench_case *bench_cases(void);
// Runs `b->entry` and fills in the rest.
void bench_measure(bench *b, bool in_this_process);

void bench_print_heading(FILE *stream);
void bench_print_row(const bench *b, FILE *stream);
bool bench_write_json(const bench *results, int count, const char *path);
