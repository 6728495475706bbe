#include "level.h"

#include "base/file.h"

#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    int32_t shape;
    tn_color color;
    tn_vec3 scale;
} Look;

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

static void add_objects(tn_text *xml, int from, int to)
{
    static const char *const types[] = {"crate", "barrel", "wolf", "alpha"};
    for (int i = from; i < to; i++) {
        tn_text_printf(
            xml, "    <object name=\"o%d\" extends=\"%s\" position=\"%.2f %.2f %.2f\">\n", i,
            types[i * 7 / 3 % 4], i % 1000 * 1.25, i % 7 * 0.5, (i - i % 1000) * -0.00125);
        if (i % 4 < 2)
            tn_text_printf(xml, "      <Look scale=\"%.2f 1 %.2f\"/>\n", 1 + i % 10 * 0.1,
                           1 + i % 3 * 0.25);
        tn_text_printf(xml, "      <Vigour max=\"%d\"/>\n    </object>\n", 1 + i % 200);
    }
}

void write_level_file(bench *b, const level *written, const char *name, const tn_text *text)
{
    char path[sizeof written->path];
    snprintf(path, sizeof path, "%s/%s", written->folder, name);
    bench_check(b, !text->failed && tn_write_file(path, text->bytes, text->length),
                "cannot write the level");
}

level write_level(bench *b, int count, int files)
{
    level made = {.count = count, .files = files};
    const char *temporary = getenv("TMPDIR");
    snprintf(made.folder, sizeof made.folder, "%s/tenon-load-XXXXXX",
             temporary ? temporary : "/tmp");
    bench_check(b, mkdtemp(made.folder), "cannot make a folder");
    snprintf(made.path, sizeof made.path, "%s/game.xml", made.folder);
    tn_text xml = {0}, part = {0};
    tn_text_add(&xml,
                "<game>\n"
                "  <type name=\"solid\"><Look shape=\"box\"/><Vigour/></type>\n"
                "  <type name=\"crate\" extends=\"solid\"><Look color=\"#8a5a2b\"/></type>\n"
                "  <type name=\"barrel\" extends=\"crate\"><Look scale=\"1 2 1\"/></type>\n"
                "  <type name=\"wolf\" extends=\"solid\"><Walker velocity=\"0 0 -1\"/></type>\n"
                "  <type name=\"alpha\" extends=\"wolf\"><Look shape=\"sphere\"/></type>\n"
                "  <screen name=\"level\">\n");
    add_objects(&xml, 0, files ? 0 : count);
    for (int i = 0; i < files; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d.xml", i);
        tn_text_printf(&xml, "    <include file=\"%s\"/>\n", name);
        tn_text_clear(&part);
        tn_text_add(&part, "<objects>\n");
        add_objects(&part, (int)((int64_t)count * i / files),
                    (int)((int64_t)count * (i + 1) / files));
        tn_text_add(&part, "</objects>\n");
        write_level_file(b, &made, name, &part);
    }
    tn_text_add(&xml, "  </screen>\n</game>\n");
    write_level_file(b, &made, "game.xml", &xml);
    tn_text_free(&part);
    tn_text_free(&xml);
    return made;
}

void remove_level(const level *written)
{
    for (int i = 0; i < written->files; i++) {
        char path[sizeof written->path];
        snprintf(path, sizeof path, "%s/%d.xml", written->folder, i);
        unlink(path);
    }
    unlink(written->path);
    rmdir(written->folder);
}

loaded_level open_level(const level *written)
{
    loaded_level made = {.registry = tn_registry_create(NULL)};
    tn_register(made.registry, TN_TYPE(Look), NULL);
    tn_register(made.registry, TN_TYPE(Vigour), NULL);
    tn_register(made.registry, TN_TYPE(Walker), NULL);
    made.game = tn_game_create(&(tn_game_def){.registry = made.registry});
    made.content = tn_content_create(&(tn_content_def){.folder = written->folder});
    tn_services_add(tn_game_services(made.game), tn_content, made.content);
    // A game loads into memory that it has never touched, so each round must too.
    malloc_trim(0);
    return made;
}

double start_level(bench *b, loaded_level *game)
{
    double start = bench_now();
    game->scene = tn_scene_load(game->game, NULL);
    bool started = game->scene && tn_push_screen(game->game, "level") && tn_game_start(game->game);
    double time = bench_now() - start;
    tn_diagnostics_print(tn_game_diagnostics(game->game), stderr);
    bench_check(b, started, "the level did not load");
    game->world = tn_screen_world(tn_top_screen(game->game));
    return time;
}

const Vigour *vigour_of(const loaded_level *game, int object)
{
    char name[16];
    snprintf(name, sizeof name, "o%d", object);
    tn_ref ref = tn_find_component(game->world, tn_find(game->world, TN_NO_OBJECT, name),
                                   TN_TYPE(Vigour), NULL);
    return tn_is_attached(game->world, ref) ? tn_deref(game->world, ref, Vigour) : NULL;
}

void close_level(const loaded_level *game)
{
    tn_game_destroy(game->game);
    tn_scene_destroy(game->scene);
    tn_content_destroy(game->content);
    tn_registry_destroy(game->registry);
}
