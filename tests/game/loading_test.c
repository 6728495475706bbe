// Work on loading threads. The "threads" preset runs this under ThreadSanitizer.
#include "fixture.h"

#include <pthread.h>
#include <sched.h>

// Relaxed, so that the tests' own signals order nothing that the engine should.
#define GET(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)
#define SET(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELAXED)

enum { WORKERS = 300 };
static bool may_end, ended;
static bool load_succeeds;
static pthread_t loading_thread;

typedef struct worker {
    int loads, unloads, updates;
} worker;

static bool worker_load(tn_system *system)
{
    sched_yield();
    ((worker *)tn_system_state(system))->loads++;
    return true;
}

static void worker_unload(tn_system *system)
{
    ((worker *)tn_system_state(system))->unloads++;
}

static void worker_update(tn_system *system, const tn_tick *tick)
{
    (void)tick;
    worker *self = tn_system_state(system);
    assert_true(self->loads > 0);
    self->updates++;
}

static const tn_system_type worker_system = {"Worker",
                                             .size = sizeof(worker),
                                             .load_content = worker_load,
                                             .unload_content = worker_unload,
                                             .update = worker_update,
                                             .draw = worker_update};

static void *add_workers(void *context)
{
    for (int i = 0; i < WORKERS; i++) {
        tn_system *system = tn_system_create(game, &worker_system);
        tn_system_set_update_order(system, i % 7);
        tn_systems_add(tn_game_systems(game), system, TN_OWNED);
    }
    SET(ended, true);
    return context;
}

static void run_beside_loader(void (*meddle)(void))
{
    tn_game_start(game);
    SET(ended, false);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, add_workers, NULL), 0);
    while (!GET(ended)) {
        tn_game_tick(game);
        tn_game_draw(game, TN_RENDER_ALL);
        meddle();
        sched_yield();
    }
    pthread_join(thread, NULL);
    tn_game_tick(game);
    assert_no_errors(errors);
}

static void replace_device(void)
{
    tn_game_device_going(game);
    tn_game_device_came(game, NULL);
}

TEST(a_loading_thread_adds_systems_and_loads_content_while_the_loop_runs)
{
    run_beside_loader(replace_device);
    assert_int_equal(tn_systems_count(systems), WORKERS);
    for (int i = 0; i < WORKERS; i++) {
        const worker *self = tn_system_state(tn_systems_get(systems, i));
        assert_int_equal(self->loads - self->unloads, 1);
        assert_true(self->updates > 0);
    }
}

static void clear_systems(void)
{
    tn_systems_clear(systems);
}

TEST(the_loop_may_destroy_systems_that_a_loading_thread_is_adding)
{
    run_beside_loader(clear_systems);
    tn_systems_clear(systems);
    assert_int_equal(tn_systems_count(systems), 0);
}

static bool load_slowly(void *context, tn_screen *screen)
{
    loading_thread = pthread_self();
    tn_screen_set_data(screen, context);
    tn_systems_add_new(tn_screen_systems(screen), &worker_system);
    while (!GET(may_end)) {
        if (!tn_screen_report_progress(screen, 0.5f))
            return false;
        sched_yield();
    }
    return load_succeeds;
}

static bool fill(void *context, tn_screen *screen)
{
    note("fill(%s)", tn_screen_name(screen));
    return tn_screen_data(screen) == context;
}

static void unload(void *context, tn_screen *screen)
{
    (void)context;
    note("unload(%s)", tn_screen_name(screen));
}

static void begin_loading(bool succeeds)
{
    SET(may_end, false);
    load_succeeds = succeeds;
    tn_screen_def def = tn_default_screen_def();
    def.fill = fill;
    def.unload = unload;
    def.name = "title";
    tn_declare_screen(game, &def);
    def.name = "loading";
    tn_declare_screen(game, &def);
    def.name = "level";
    def.load = load_slowly;
    def.context = &heap;
    tn_declare_screen(game, &def);
    tn_push_screen(game, "title");
    tn_game_start(game);
    tn_change_screen(game,
                     &(tn_screen_change){TN_SCREEN_SWITCH, "level", .loading_screen = "loading"});
    assert_tick("fill(loading)");
    assert_true(tn_game_is_loading(game));
}

static void end_loading(void)
{
    SET(may_end, true);
    while (tn_game_is_loading(game)) {
        tn_game_tick(game);
        sched_yield();
    }
}

TEST(a_screen_loads_in_the_background_behind_a_loading_screen_with_progress)
{
    begin_loading(true);
    do
        assert_tick("");
    while (tn_game_loading_progress(game) != 0.5f);
    assert_string_equal(tn_screen_name(tn_top_screen(game)), "loading");
    assert_true(tn_world_ticks(tn_screen_world(tn_top_screen(game))) >= 2);
    end_loading();
    assert_journal("unload(loading) fill(level) unload(title)");
    assert_false(pthread_equal(loading_thread, pthread_self()));
    assert_int_equal(tn_screen_count(game), 2);
    assert_int_equal(tn_systems_count(tn_screen_systems(tn_top_screen(game))), 1);
    assert_no_errors(errors);
}

TEST(a_background_load_that_fails_leaves_the_current_screen_running)
{
    begin_loading(false);
    end_loading();
    assert_journal("unload(loading) unload(level)");
    assert_error(errors, "screen-failed", "'level'");
    assert_string_equal(tn_screen_name(tn_top_screen(game)), "title");
}

TEST(a_second_background_load_waits_for_the_first)
{
    begin_loading(true);
    tn_change_screen(game, &(tn_screen_change){TN_SCREEN_PUSH, "title", .in_background = true});
    assert_tick("");
    end_loading();
    assert_journal("unload(loading) fill(level) unload(title) fill(title)");
    assert_no_errors(errors);
}

TEST(a_game_that_waits_for_loads_ends_one_at_the_next_tick)
{
    tn_game_configure(game)->wait_for_loads = true;
    begin_loading(true);
    SET(may_end, true);
    assert_tick("unload(loading) fill(level) unload(title)");
}

TEST(destroying_the_game_cancels_a_load)
{
    begin_loading(true);
    tn_game_destroy(game);
    game = NULL;
    assert_journal("unload(level) unload(loading) unload(title)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_loading_thread_adds_systems_and_loads_content_while_the_loop_runs),
        GAME_TEST(the_loop_may_destroy_systems_that_a_loading_thread_is_adding),
        GAME_TEST(a_screen_loads_in_the_background_behind_a_loading_screen_with_progress),
        GAME_TEST(a_background_load_that_fails_leaves_the_current_screen_running),
        GAME_TEST(a_second_background_load_waits_for_the_first),
        GAME_TEST(a_game_that_waits_for_loads_ends_one_at_the_next_tick),
        GAME_TEST(destroying_the_game_cancels_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
