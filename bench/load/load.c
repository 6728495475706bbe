// From a file to an attached world. The floor reads the same file with expat, gives every number
// to strtof, and keeps nothing.
#include "bench.h"

#include "base/file.h"

#include <tenon/component.h>
#include <tenon/content.h>
#include <tenon/scene.h>

#include <expat.h>

#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    int32_t shape;
    tn_color color;
    tn_vec3 scale;
} Look;

typedef struct {
    float max, current;
} Vigour;

typedef struct {
    tn_vec3 velocity;
    tn_ref health;
} Walker;

TN_COMPONENT(Look, "What it looks like.",
    TN_ENUM(shape, "box sphere", "Its shape."),
    TN_FIELD(color, "Its colour."),
    TN_FIELD(scale, "Its size.", .initial = 1, .uniform = true));

TN_COMPONENT(Vigour, "Points that run out.",
    TN_FIELD(max, "The most.", .initial = 100, .min = 0),
    TN_FIELD(current, "What is left.", .initial_from = "max"));

TN_COMPONENT(Walker, "Moves while it lives.",
    TN_FIELD(velocity, "How fast."),
    TN_NEEDS(health, Vigour));

typedef struct level {
    char folder[256], path[300];
    int count;
} level;

static level write_level(bench *b, int count)
{
    static const char *const types[] = {"crate", "barrel", "wolf", "alpha"};
    level made = {.count = count};
    const char *temporary = getenv("TMPDIR");
    snprintf(made.folder, sizeof made.folder, "%s/tenon-load-XXXXXX",
             temporary ? temporary : "/tmp");
    bench_check(b, mkdtemp(made.folder), "cannot make a folder");
    snprintf(made.path, sizeof made.path, "%s/game.xml", made.folder);
    tn_text xml = {0};
    tn_text_add(&xml,
                "<game>\n"
                "  <type name=\"solid\"><Look shape=\"box\"/><Vigour/></type>\n"
                "  <type name=\"crate\" extends=\"solid\"><Look color=\"#8a5a2b\"/></type>\n"
                "  <type name=\"barrel\" extends=\"crate\"><Look scale=\"1 2 1\"/></type>\n"
                "  <type name=\"wolf\" extends=\"solid\"><Walker velocity=\"0 0 -1\"/></type>\n"
                "  <type name=\"alpha\" extends=\"wolf\"><Look shape=\"sphere\"/></type>\n"
                "  <screen name=\"level\">\n");
    for (int i = 0; i < count; i++) {
        tn_text_printf(
            &xml, "    <object name=\"o%d\" extends=\"%s\" position=\"%.2f %.2f %.2f\">\n", i,
            types[i * 7 / 3 % 4], i % 1000 * 1.25, i % 7 * 0.5, (i - i % 1000) * -0.00125);
        if (i % 4 < 2)
            tn_text_printf(&xml, "      <Look scale=\"%.2f 1 %.2f\"/>\n", 1 + i % 10 * 0.1,
                           1 + i % 3 * 0.25);
        tn_text_printf(&xml, "      <Vigour max=\"%d\"/>\n    </object>\n", 1 + i % 200);
    }
    tn_text_add(&xml, "  </screen>\n</game>\n");
    bench_check(b, !xml.failed && tn_write_file(made.path, xml.bytes, xml.length),
                "cannot write the level");
    tn_text_free(&xml);
    return made;
}

static void remove_level(const level *written)
{
    unlink(written->path);
    rmdir(written->folder);
}

static double heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

// Returns nanoseconds for each object, and gives the bytes that the loaded game holds for each.
static double load_with_tenon(bench *b, const level *written, double *bytes)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Look), NULL);
    tn_register(registry, TN_TYPE(Vigour), NULL);
    tn_register(registry, TN_TYPE(Walker), NULL);
    tn_game *game = tn_game_create(&(tn_game_def){.registry = registry});
    tn_content *content = tn_content_create(&(tn_content_def){.folder = written->folder});
    tn_services_add(tn_game_services(game), tn_content, content);
    // A game loads into memory that it has never touched, so each round must too.
    malloc_trim(0);

    double before = heap_bytes(), start = bench_now();
    tn_scene *scene = tn_scene_load(game, NULL);
    bool started = scene && tn_push_screen(game, "level") && tn_game_start(game);
    double time = bench_now() - start;
    *bytes = (heap_bytes() - before) / written->count;

    tn_diagnostics_print(tn_game_diagnostics(game), stderr);
    bench_check(b, started, "the level did not load");
    tn_world *world = tn_screen_world(tn_top_screen(game));
    char name[16];
    snprintf(name, sizeof name, "o%d", written->count - 1);
    tn_ref last =
        tn_find_component(world, tn_find(world, TN_NO_OBJECT, name), TN_TYPE(Vigour), NULL);
    bench_check(b,
                tn_object_count(world) == (uint32_t)written->count && tn_is_attached(world, last) &&
                    tn_deref(world, last, Vigour)->current ==
                        (float)(1 + (written->count - 1) % 200),
                "the world is wrong");
    tn_game_destroy(game);
    tn_scene_destroy(scene);
    tn_content_destroy(content);
    tn_registry_destroy(registry);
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
    level written = write_level(b, bench_count(b, 100000));
    for (int round = 0; round < bench_rounds(b, 7); round++) {
        bench_record(b, BENCH_TENON, load_with_tenon(b, &written, &(double){0}));
        bench_record(b, BENCH_FLOOR, load_with_expat(b, &written));
    }
    remove_level(&written);
}

// In these two the floor is Tenon itself, with a tenth of the objects.
static void compare_sizes(bench *b, int rounds, bool memory)
{
    level large = write_level(b, bench_count(b, 1000000)),
          small = write_level(b, bench_count(b, 100000));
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
