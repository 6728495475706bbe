// Snapshots of a world beside a copy of its components' bytes alone, and the cost of the history.
#include "bench.h"
#include "entt_snapshot.h"

#include <tenon/core.h>
#include <tenon/engine.h>

#include <stdlib.h>
#include <string.h>

typedef struct Place {
    tn_vec3 value;
} Place, Speed;

TN_COMPONENT(Place, "", TN_FIELD(value, ""));
TN_COMPONENT(Speed, "", TN_FIELD(value, ""));

typedef struct sides {
    int count;
    size_t size;               // Of one component for every object.
    Place *arrays[2], *copies; // The floor's.
    tn_object *objects;
    tn_registry *registry;
    tn_world *world;
    tn_snapshot *snapshot;
    entt_side *entt;
} sides;

static double sum_of_array(const Place *places, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += (double)places[i].value.x;
    return sum;
}

static double sum_of_world(tn_world *world)
{
    double sum = 0;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Place), TN_TYPE(Speed)}});
         tn_next(&run);)
        sum += sum_of_array(run.all[0], run.count);
    return sum;
}

static sides set_up(bench *b)
{
    sides s = {.count = bench_count(b, 1000000), .registry = tn_registry_create(NULL)};
    s.size = (size_t)s.count * sizeof(Place);
    s.arrays[0] = malloc(s.size);
    s.arrays[1] = malloc(s.size);
    s.copies = malloc(2 * s.size);
    s.objects = malloc((size_t)s.count * sizeof(tn_object));
    bench_check(b, s.arrays[0] && s.arrays[1] && s.copies && s.objects, "out of memory");
    for (int i = 0; i < s.count; i++) {
        s.arrays[0][i] = (Place){{(float)(i % 1000), 1, 2}};
        s.arrays[1][i] = (Speed){{3, (float)(i % 7), 4}};
    }
    const tn_type *types[] = {TN_TYPE(Place), TN_TYPE(Speed)};
    tn_register(s.registry, types[0], NULL);
    tn_register(s.registry, types[1], NULL);
    s.world = tn_world_create(&(tn_world_def){.registry = s.registry});
    s.snapshot = tn_snapshot_create(NULL);
    bench_check(b,
                tn_create_many(s.world, s.count, types, 2,
                               (const void *[]){s.arrays[0], s.arrays[1]}, s.objects) &&
                    tn_world_tick(s.world, (tn_step){.dt = 1}),
                "the world could not be made");
    s.entt = entt_side_create(s.count, &s.arrays[0]->value.x, &s.arrays[1]->value.x);
    return s;
}

static void tear_down(sides *s)
{
    entt_side_destroy(s->entt);
    tn_snapshot_destroy(s->snapshot);
    tn_world_destroy(s->world);
    tn_registry_destroy(s->registry);
    free(s->arrays[0]);
    free(s->arrays[1]);
    free(s->copies);
    free(s->objects);
}

// Every value changes, and one object in a thousand is destroyed, so that a restore has work to do.
static void disturb(const sides *s)
{
    for (tn_run run = tn_select(s->world, &(tn_query){.all = {TN_TYPE(Place), TN_TYPE(Speed)}});
         tn_next(&run);)
        for (int term = 0; term < 2; term++)
            memset(run.all[term], 0, (size_t)run.count * sizeof(Place));
    for (int i = 0; i < s->count; i += 1000)
        tn_destroy(s->world, s->objects[i]);
    tn_world_tick(s->world, (tn_step){.dt = 1});
}

static void note(bench *b, bool counts, bench_side side, double start, const sides *s)
{
    if (counts)
        bench_record(b, side, (bench_now() - start) / s->count);
}

// Each side takes and restores in turn, into memory that it has used before.
static void measure(bench *b, bool restoring)
{
    sides s = set_up(b);
    double expected = sum_of_array(s.arrays[0], s.count);
    for (int round = 0; round < bench_rounds(b, 5); round++) {
        for (int pass = 0; pass < 4; pass++) {
            double start = bench_now();
            bool taken = tn_world_snapshot(s.world, s.snapshot);
            note(b, !restoring, BENCH_TENON, start, &s);
            disturb(&s);
            start = bench_now();
            bool restored = tn_world_restore(s.world, s.snapshot);
            note(b, restoring, BENCH_TENON, start, &s);
            bench_check(b, taken && restored && sum_of_world(s.world) == expected,
                        "the world did not come back");
        }
        for (int pass = 0; pass < 4; pass++) {
            double start = bench_now();
            for (int i = 0; i < 2; i++)
                memcpy(s.copies + i * s.count, s.arrays[i], s.size);
            bench_escape(s.copies);
            note(b, !restoring, BENCH_FLOOR, start, &s);
            for (int i = 0; i < 2; i++)
                bench_escape(memset(s.arrays[i], 0, s.size));
            start = bench_now();
            for (int i = 0; i < 2; i++)
                bench_escape(memcpy(s.arrays[i], s.copies + i * s.count, s.size));
            note(b, restoring, BENCH_FLOOR, start, &s);
            bench_check(b, sum_of_array(s.arrays[0], s.count) == expected, "the copy is wrong");
        }
        for (int pass = 0; pass < 2; pass++) {
            double start = bench_now();
            entt_side_take(s.entt);
            note(b, !restoring, BENCH_PEER, start, &s);
            entt_side_empty(s.entt);
            start = bench_now();
            entt_side_restore(s.entt);
            note(b, restoring, BENCH_PEER, start, &s);
            bench_check(b, entt_side_sum(s.entt) == expected, "the registry did not come back");
        }
    }
    tear_down(&s);
}

BENCH_CASE(snapshot, "ns/object", 1, 1.5)
{
    measure(b, false);
}

BENCH_CASE(restore, "ns/object", 1, 1.5)
{
    measure(b, true);
}

// Gives the hash that it ends on.
static uint64_t play_sample(bench *b, bench_side side)
{
    tn_diagnostics *diagnostics = tn_diagnostics_create(NULL);
    tn_engine_def def = {
        .path = BENCH_SAMPLE, .headless = true, .threads = 1, .forget_saves = true};
    def.screen = "valley";
    tn_engine *engine = tn_engine_create(&def, diagnostics);
    bench_check(b, tn_engine_start(engine), "the sample did not start");
    tn_game *game = tn_engine_game(engine);
    tn_history_def history = tn_default_history_def();
    tn_game_keep_history(game, side == BENCH_TENON ? &history : NULL);

    // The player walks a square and jumps, so that no menu stops the game.
    static const char *const ways[] = {"forward", "left", "back", "right"};
    int ticks = bench_count(b, 3000);
    double start = bench_now();
    for (int tick = 0; tick < ticks; tick++) {
        for (int way = 0; way < 4; way++)
            tn_actions_hold(tn_game_actions(game), 1, ways[way], way == tick / 90 % 4);
        tn_actions_hold(tn_game_actions(game), 1, "jump", tick % 70 == 0);
        tn_engine_tick(engine);
    }
    bench_record(b, side, (bench_now() - start) / ticks / 1000);

    uint64_t hash = tn_engine_hash(engine), last = tn_history_last(game);
    if (side == BENCH_TENON)
        bench_check(b,
                    tn_game_seek(game, (tn_history_first(game) + last) / 2) &&
                        tn_game_seek(game, last) && tn_engine_hash(engine) == hash,
                    "the history does not lead back to the same state");
    bench_check(b, !tn_diagnostics_errors(diagnostics), "the sample reported an error");
    tn_engine_destroy(engine);
    tn_diagnostics_destroy(diagnostics);
    return hash;
}

BENCH_CASE(history, "us/tick", BENCH_NO_TARGET, 1.15)
{
    for (int round = 0; round < bench_rounds(b, 5); round++) {
        uint64_t hash = play_sample(b, BENCH_TENON);
        bench_check(b, play_sample(b, BENCH_FLOOR) == hash, "the history changed the game");
    }
}
