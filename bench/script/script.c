// A whole tick of 100,000 Lua components that each read three fields and write one. The floor is
// the same function, called from a Lua loop over plain tables, in a state with no limits.
#include "bench.h"

#include <tenon/tenon.h>

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <unistd.h>

enum { PASSES = 4 };

#define FIELDS "{ height = 0.0, speed = 3.0, boost = 2.0 }"

static void write_text(bench *b, const char *path, const char *first, const char *second,
                       const char *third)
{
    FILE *file = fopen(path, "w");
    bench_check(b, file && fprintf(file, "%s%s%s", first, second, third) > 0 && fclose(file) == 0,
                "a file was not written");
}

static tn_engine *start_game(bench *b, const char *update, int count, tn_diagnostics *diagnostics)
{
    char folder[] = "/tmp/tenon-bench-XXXXXX", game[64], script[64];
    bench_check(b, mkdtemp(folder), "the folder was not made");
    snprintf(game, sizeof game, "%s/game.xml", folder);
    snprintf(script, sizeof script, "%s/rise.lua", folder);
    write_text(b, game, "<game><script file='rise.lua'/>", "<type name='balloon'><Rise/></type>",
               "<screen name='sky'/></game>");
    write_text(b, script, "component 'Rise' { fields = " FIELDS ", update = ", update, "}");
    tn_engine *engine =
        tn_engine_create(&(tn_engine_def){folder, .headless = true, .threads = 1}, diagnostics);
    bool started = tn_engine_start(engine);
    bench_check(b, !unlink(game) && !unlink(script) && !rmdir(folder) && started,
                "the game did not start");
    tn_world *world = tn_screen_world(tn_top_screen(tn_engine_game(engine)));
    for (int i = 0; i < count; i++)
        tn_spawn_type(world, "balloon", NULL);
    bench_check(b, tn_world_apply(world), "the objects were not made");
    return engine;
}

// Leaves two functions on the stack: one pass, and the sum of the heights.
static lua_State *start_floor(bench *b, const char *update, int count)
{
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    const char *source = lua_pushfstring(
        L,
        "local update, all = %s, {} for i = 1, %d do all[i] = " FIELDS " end "
        "return function(dt) local update, all = update, all for i = 1, #all do update(all[i], dt) end end, "
        "function() local sum = 0 for i = 1, #all do sum = sum + all[i].height end return sum end",
        update, count);
    bench_check(b, luaL_dostring(L, source) == LUA_OK, "the floor did not load");
    return L;
}

static double sum_of_heights(tn_engine *engine)
{
    tn_world *world = tn_screen_world(tn_top_screen(tn_engine_game(engine)));
    tn_query query = {.all = {tn_registry_find(tn_engine_registry(engine), "Rise")->type}};
    double sum = 0;
    for (tn_run run = tn_select(world, &query); tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            sum += (double)tn_get_field(world, tn_run_ref(&run, 0, i), "height").as.number;
    return sum;
}

static void measure(bench *b, const char *update)
{
    int count = bench_count(b, 100000), rounds = bench_rounds(b, 15);
    tn_diagnostics *diagnostics = tn_diagnostics_create(NULL);
    tn_engine *engine = start_game(b, update, count, diagnostics);
    lua_State *L = start_floor(b, update, count);
    for (int round = 0; round < rounds; round++) {
        double start = bench_now();
        for (int pass = 0; pass < PASSES; pass++)
            bench_check(b, tn_engine_tick(engine), "a tick failed");
        bench_record(b, BENCH_TENON, (bench_now() - start) / PASSES / count);

        start = bench_now();
        for (int pass = 0; pass < PASSES; pass++) {
            lua_pushvalue(L, -2);
            lua_pushnumber(L, 1 / 60.0);
            lua_call(L, 1, 0);
        }
        bench_record(b, BENCH_FLOOR, (bench_now() - start) / PASSES / count);
    }
    lua_call(L, 0, 1);
    double expected = 0.1 * PASSES * rounds * count;
    bench_check(b,
                fabs(sum_of_heights(engine) / expected - 1) < 1e-3 &&
                    fabs(lua_tonumber(L, -1) / expected - 1) < 1e-3,
                "the heights are wrong");
    lua_close(L);
    tn_engine_destroy(engine);
    tn_diagnostics_destroy(diagnostics);
}

BENCH_CASE(script, "ns/component", BENCH_NO_TARGET, 2)
{
    measure(b, "function(self, dt) self.height = self.height + self.speed * self.boost * dt end");
}

// The same work, but with a call that is not to `math`, so that each component is called by itself.
BENCH_CASE(script_general, "ns/component", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    measure(
        b,
        "function(self, dt) self.height = assert(self.height + self.speed * self.boost * dt) end");
}
