#include "harness.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bench_case *first_case;

static bool comes_before(const bench_case *a, const bench_case *b)
{
    int order = strcmp(a->file, b->file);
    return order ? order < 0 : a->line < b->line;
}

void bench_add(bench_case *entry)
{
    bench_case **link = &first_case;
    while (*link && comes_before(*link, entry))
        link = &(*link)->next;
    entry->next = *link;
    *link = entry;
}

const bench_case *bench_cases(void)
{
    return first_case;
}

double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void bench_record(bench *b, bench_side side, double value)
{
    b->best[side] = fmin(b->best[side], value);
}

int bench_count(const bench *b, int usual)
{
    return (int)fmin(fmax(round(usual * b->scale), 1), INT_MAX);
}

int bench_rounds(const bench *b, int usual)
{
    return b->rounds ? b->rounds : usual;
}

static void conclude(bench *b, bench_outcome outcome, const char *reason)
{
    b->outcome = outcome;
    snprintf(b->reason, sizeof b->reason, "%s", reason);
    for (int side = 0; side < BENCH_SIDES; side++)
        b->best[side] = NAN;
}

__attribute__((noreturn)) static void leave(bench *b, bench_outcome outcome, const char *reason)
{
    conclude(b, outcome, reason);
    if (outcome == BENCH_FAILED)
        fprintf(stderr, "%s: %s\n", b->entry->name, reason);
    fflush(NULL);
    _exit(outcome == BENCH_FAILED);
}

void bench_fail(bench *b, const char *fault)
{
    leave(b, BENCH_FAILED, fault);
}

void bench_skip(bench *b, const char *reason)
{
    leave(b, BENCH_SKIPPED, reason);
}

static void run(bench *b)
{
    b->entry->run(b);
    bench_check(b, !isnan(b->best[BENCH_TENON]), "it recorded nothing");
}

// A process of its own keeps one case's heap, threads and crashes away from the next.
static void run_in_child(bench *shared)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        run(shared);
        exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child)
        conclude(shared, BENCH_FAILED, "cannot start a process");
    else if (status != 0 && shared->outcome != BENCH_FAILED)
        conclude(shared, BENCH_FAILED,
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited");
}

void bench_measure(bench *b, bool in_this_process)
{
    conclude(b, BENCH_MEASURED, "");
    if (in_this_process) {
        run(b);
        return;
    }
    bench *shared =
        mmap(NULL, sizeof *b, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        conclude(b, BENCH_FAILED, "out of memory");
        return;
    }
    *shared = *b;
    run_in_child(shared);
    *b = *shared;
    munmap(shared, sizeof *b);
}
