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

// As an editor does it: finds where a value is written, changes that span, and changes it back.
static double edit_and_undo(bench *b, const loaded_level *game, int object)
{
    char name[16], old[16];
    snprintf(name, sizeof name, "o%d", object);
    snprintf(old, sizeof old, "%d", 1 + object % 200);
    tn_ref ref = tn_find_component(game->world, tn_find(game->world, TN_NO_OBJECT, name),
                                   tn_registry_find(game->registry, "Vigour")->type, NULL);
    double start = bench_now();
    for (int undo = 0; undo < 2; undo++) {
        const char *value = undo ? old : "1234.5";
        tn_span at = tn_scene_provenance(game->scene, game->world, ref, "max").value;
        tn_file_change change = {TN_CHANGED_SPAN, at.path,   value,
                                 strlen(value),   at.offset, at.length};
        tn_scene_reload(game->scene, &(tn_reload_def){&change, .count = 1});
        bench_check(b, vigour_of(game, object)->max == (undo ? (float)(1 + object % 200) : 1234.5f),
                    "the edit did not arrive");
    }
    return bench_now() - start;
}

// The mean over objects from all parts of one file. The floor is a screen a hundredth the size.
BENCH_CASE(reload_span, "us", BENCH_NO_TARGET, 3)
{
    enum { EDITS = 50 };
    for (bench_side side = BENCH_TENON; side <= BENCH_FLOOR; side += BENCH_FLOOR - BENCH_TENON) {
        level written = write_level(b, bench_count(b, side == BENCH_FLOOR ? 1000 : 100000), 0);
        for (int round = 0; round < bench_rounds(b, 5); round++) {
            loaded_level game = open_level(&written);
            start_level(b, &game);
            tn_game_tick(game.game);
            // The first edit after a load indexes the screen.
            edit_and_undo(b, &game, 0);
            double total = 0;
            for (int i = 1; i <= EDITS; i++)
                total += edit_and_undo(b, &game, (int)((int64_t)(written.count - 1) * i / EDITS));
            bench_record(b, side, total / EDITS / 1e3);
            close_level(&game);
        }
        remove_level(&written);
    }
}
