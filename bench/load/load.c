// From a file to an attached world. The floor reads the same file with expat, gives every number
// to strtof, and keeps nothing.
#include "level.h"

#include <expat.h>

#include <malloc.h>
#include <stdlib.h>

static double heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

// Returns nanoseconds for each object, and gives the bytes that the loaded game holds for each.
static double load_with_tenon(bench *b, const level *written, double *bytes)
{
    loaded_level game = open_level(written);
    double before = heap_bytes(), time = start_level(b, &game);
    *bytes = (heap_bytes() - before) / written->count;
    const Vigour *last = vigour_of(&game, written->count - 1);
    bench_check(b,
                tn_object_count(game.world) == (uint32_t)written->count && last &&
                    last->current == (float)(1 + (written->count - 1) % 200),
                "the world is wrong");
    close_level(&game);
    return time / written->count;
}

static void add_numbers(void *context, const char *name, const char **pairs)
{
    (void)name;
    double *sum = context;
    for (; *pairs; pairs += 2) {
        const char *at = pairs[1];
        while (*at && *at <= '9' && *at != '#') {
            char *end;
            *sum += (double)strtof(at, &end);
            at = end;
        }
    }
}

static double load_with_expat(bench *b, const level *written)
{
    enum { CHUNK = 64 << 10 };
    double sum = 0, start = bench_now();
    FILE *file = fopen(written->path, "rb");
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &sum);
    XML_SetStartElementHandler(parser, add_numbers);
    bool parsed = file;
    for (size_t size = CHUNK; parsed && size == CHUNK;) {
        size = fread(XML_GetBuffer(parser, CHUNK), 1, CHUNK, file);
        parsed = XML_ParseBuffer(parser, (int)size, size < CHUNK) == XML_STATUS_OK;
    }
    XML_ParserFree(parser);
    if (file)
        fclose(file);
    double time = bench_now() - start;
    bench_check(b, parsed && sum != 0, "expat did not read the level");
    return time / written->count;
}

BENCH_CASE(load, "ns/object", BENCH_NO_TARGET, 1.5)
{
    level written = write_level(b, bench_count(b, 100000), 0);
    for (int round = 0; round < bench_rounds(b, 7); round++) {
        bench_record(b, BENCH_TENON, load_with_tenon(b, &written, &(double){0}));
        bench_record(b, BENCH_FLOOR, load_with_expat(b, &written));
    }
    remove_level(&written);
}

// In these two the floor is Tenon itself, with a tenth of the objects.
static void compare_sizes(bench *b, int rounds, bool memory)
{
    level large = write_level(b, bench_count(b, 1000000), 0),
          small = write_level(b, bench_count(b, 100000), 0);
    for (int round = 0; round < rounds; round++) {
        double bytes, time = load_with_tenon(b, &large, &bytes);
        bench_record(b, BENCH_TENON, memory ? bytes : time);
        time = load_with_tenon(b, &small, &bytes);
        bench_record(b, BENCH_FLOOR, memory ? bytes : time);
    }
    remove_level(&large);
    remove_level(&small);
}

BENCH_CASE(load_million, "ns/object", BENCH_NO_TARGET, 1.3)
{
    compare_sizes(b, bench_rounds(b, 3), false);
}

BENCH_CASE(load_million_bytes, "bytes/object", BENCH_NO_TARGET, 1.3)
{
    compare_sizes(b, 1, true);
}
