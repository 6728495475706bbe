// One edited value, from the saved file or the changed text to the settled world.
#include "level.h"

#include "scene/reload.h"

#include <string.h>

enum { FILES = 100 };

// Swaps the character after `marker` between '1' and '2', saves the file, and times its reload.
static double save_and_reload(bench *b, const level *written, const loaded_level *game,
                              const char *file, const char *marker)
{
    tn_text text = {0};
    tn_scene_text(game->scene, file, &text);
    char *at = strstr(text.bytes, marker);
    bench_check(b, at, "the value to edit is not there");
    at += strlen(marker);
    *at = *at == '1' ? '2' : '1';
    write_level_file(b, written, file, &text);
    tn_text_free(&text);
    tn_file_change change = {TN_CHANGED_ON_DISK, .path = file};
    double start = bench_now();
    tn_reload_result result = tn_scene_reload(game->scene, &(tn_reload_def){&change, .count = 1});
    double time = bench_now() - start;
    bench_check(b, result > TN_RELOAD_NOTHING, "the reload did nothing");
    return time;
}

// Each round is the first reload after a load, so nothing has been made ready for it.
static void compare_with_load(bench *b, const char *file, const char *marker,
                              float (*read)(const loaded_level *game, int count))
{
    level written = write_level(b, bench_count(b, 100000), FILES);
    for (int round = 0; round < bench_rounds(b, 5); round++) {
        loaded_level game = open_level(&written);
        bench_record(b, BENCH_FLOOR, start_level(b, &game) / 1e6);
        tn_game_tick(game.game);
        float before = read(&game, written.count);
        bench_record(b, BENCH_TENON, save_and_reload(b, &written, &game, file, marker) / 1e6);
        bench_check(b, read(&game, written.count) != before, "the world did not change");
        close_level(&game);
    }
    remove_level(&written);
}

static float first_of_the_middle_file(const loaded_level *game, int count)
{
    return vigour_of(game, count / 2)->max;
}

BENCH_CASE(reload, "ms", BENCH_NO_TARGET, 0.1)
{
    compare_with_load(b, "50.xml", "<Vigour max=\"", first_of_the_middle_file);
}

static float a_walker_speed(const loaded_level *game, int count)
{
    (void)count;
    tn_ref walker = tn_find_component(game->world, tn_find(game->world, TN_NO_OBJECT, "o1"),
                                      tn_registry_find(game->registry, "Walker")->type, NULL);
    return tn_get_field(game->world, walker, "velocity").as.vec3.z;
}

// The value is a type's, and half of the objects inherit it.
BENCH_CASE(reload_type, "ms", BENCH_NO_TARGET, 0.1)
{
    compare_with_load(b, "game.xml", "velocity=\"0 0 -", a_walker_speed);
}
