#include "base/array.h"
#include "base/name.h"
#include "harness.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_MACHINE = 3, CARRY_ON = -1 };

static const char usage[] =
    "usage: tenon-bench [OPTION...] [CASE...]\n"
    "\n"
    "Measures each case, or all of them, beside its peer and its floor. Lower is better.\n"
    "\n"
    "  --json FILE  also write the figures to FILE\n"
    "  --scale N    multiply the size of each case by N: 10 makes a million objects ten million\n"
    "  --rounds N   take the best of N rounds\n"
    "  --no-fork    run the cases in this process, for a profiler or a debugger\n"
    "  --list       print the names of the cases\n";

typedef struct options {
    const char *json;
    double scale, rounds;
    bool no_fork;
    tn_array(bench) results;
} options;

static int choose(options *chosen, const bench_case *entry)
{
    return tn_array_push(NULL, &chosen->results, (bench){.entry = entry}) ? CARRY_ON : EXIT_MACHINE;
}

static int choose_by_name(options *chosen, const char *name)
{
    tn_suggestion suggestion = {.wrong = name};
    for (const bench_case *entry = bench_cases(); entry; entry = entry->next) {
        if (tn_name_equal(entry->name, name))
            return choose(chosen, entry);
        tn_suggest(&suggestion, entry->name);
    }
    fprintf(stderr, "tenon-bench: there is no case '%s'%s\n", name, suggestion.text);
    return EXIT_USAGE;
}

static int read_number(const char *option, const char *text, double least, double *number)
{
    char *end;
    *number = strtod(text, &end);
    if (!*end && *number >= least && *number <= 1000)
        return CARRY_ON;
    fprintf(stderr, "tenon-bench: %s takes a number from %g to 1000, not '%s'\n", option, least,
            text);
    return EXIT_USAGE;
}

// Reads the argument at `*at`, and steps past its value if it has one.
static int read_argument(options *chosen, char ***at)
{
    const char *argument = **at, *value = (*at)[1];
    if (argument[0] != '-')
        return choose_by_name(chosen, argument);
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(argument, "--list") == 0) {
        for (const bench_case *entry = bench_cases(); entry; entry = entry->next)
            puts(entry->name);
        return EXIT_SUCCESS;
    }
    if (strcmp(argument, "--no-fork") == 0) {
        chosen->no_fork = true;
        return CARRY_ON;
    }
    *at += value != NULL;
    if (value && strcmp(argument, "--scale") == 0)
        return read_number(argument, value, 0.001, &chosen->scale);
    if (value && strcmp(argument, "--rounds") == 0)
        return read_number(argument, value, 1, &chosen->rounds);
    if (value && strcmp(argument, "--json") == 0) {
        chosen->json = value;
        return CARRY_ON;
    }
    fputs(usage, stderr);
    return EXIT_USAGE;
}

static int run(options *chosen)
{
    int status = EXIT_SUCCESS;
    bench_print_heading(stdout);
    tn_each (result, &chosen->results) {
        result->scale = chosen->scale;
        result->rounds = (int)chosen->rounds;
        bench_measure(result, chosen->no_fork);
        bench_print_row(result, stdout);
        if (result->outcome == BENCH_FAILED)
            status = EXIT_FAILED;
    }
    if (!chosen->json ||
        bench_write_json(chosen->results.items, (int)chosen->results.count, chosen->json))
        return status;
    fprintf(stderr, "tenon-bench: cannot write %s: %s\n", chosen->json, strerror(errno));
    return EXIT_MACHINE;
}

int main(int argc, char **argv)
{
    options chosen = {.scale = 1};
    int status = CARRY_ON;
    for (char **at = argv + 1; at < argv + argc && status == CARRY_ON; at++)
        status = read_argument(&chosen, &at);
    if (chosen.results.count == 0)
        for (const bench_case *entry = bench_cases(); entry && status == CARRY_ON;
             entry = entry->next)
            status = choose(&chosen, entry);
    if (status == CARRY_ON)
        status = run(&chosen);
    tn_array_free(NULL, &chosen.results);
    return status;
}
