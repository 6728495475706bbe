// The game as a whole: its ticks, its draws and its memory.
#include "fixture.h"

typedef struct Model {
    float size;
} Model;

static void model_update(Model *self, const tn_tick *tick)
{
    (void)self, (void)tick;
    note("model");
}

static void model_draw(Model *self, const tn_tick *tick)
{
    (void)self, (void)tick;
    note("model.draw");
}

TN_COMPONENT(Model, "Draws in 3D.",
    TN_FIELD(size, "How big it is."),
    TN_UPDATE(model_update),
    TN_DRAW(model_draw, .render_types = TN_RENDER_3D));

static tn_world *background(void)
{
    return tn_screen_world(tn_background_screen(game));
}

static tn_object add_model(void)
{
    assert_true(tn_register(tn_game_registry(game), TN_TYPE(Model), errors));
    tn_object object = tn_create(background(), NULL);
    assert_non_null(tn_add(background(), object, Model));
    return object;
}

TEST(a_slow_frame_runs_several_updates_and_one_draw)
{
    tn_system *a = add_probe(systems, "a");
    assert_true(tn_game_advance(game, TN_SECOND / 18));
    tn_game_draw(game, TN_RENDER_ALL);
    assert_journal("a.init a.load a a a a.draw");
    assert_true(probe_of(a)->frame.running_slowly);
    assert_near(probe_of(a)->frame.game_time, 3 / 60.0, 1e-6);
    assert_near(probe_of(a)->frame.real_time, 1 / 18.0, 1e-6);
}

static void note_count(tn_system *system, const tn_tick *tick)
{
    (void)system;
    note("%u", tn_object_count(tick->world));
}

TEST(systems_update_after_the_safe_point_and_before_components)
{
    tn_object object = add_model();
    probe_of(add_probe(systems, "a"))->on_update = note_count;
    assert_tick("1 a model");
    tn_destroy(background(), object);
    assert_tick("0 a");
}

TEST(edit_mode_updates_nothing)
{
    add_model();
    add_probe(systems, "a");
    tn_game_configure(game)->edit_mode = true;
    assert_tick("");
    assert_draw("model.draw a.draw");
}

static void draw_map(tn_system *system, const tn_tick *tick)
{
    (void)system, (void)tick;
    note("map");
}

TEST(only_things_that_match_the_pass_and_the_screen_draw)
{
    static const tn_system_type map = {"Map", .draw = draw_map, .render_types = TN_RENDER_USER};
    add_model();
    tn_systems_add_new(systems, &map);
    assert_draw("model.draw map");
    tn_game_draw(game, TN_RENDER_3D | TN_RENDER_UI);
    assert_journal("model.draw");
    tn_game_draw(game, TN_RENDER_USER);
    assert_journal("map");
    tn_screen_set_flags(tn_background_screen(game),
                        (tn_screen_flags){.visible = true, .render_types = TN_RENDER_3D});
    assert_draw("model.draw");
}

static bool begin_frame(void *minimised, const tn_frame *frame, tn_color color)
{
    (void)frame;
    note("clear(%ld,%ld,%ld)", lroundf(color.r * 255), lroundf(color.g * 255),
         lroundf(color.b * 255));
    return !*(bool *)minimised;
}

static void screen_edge(void *context, tn_screen *screen, const tn_frame *frame)
{
    (void)context, (void)frame;
    note("<%s>", tn_screen_name(screen));
}

static void end_frame(void *context, const tn_frame *frame)
{
    (void)context, (void)frame;
    note("present");
}

TEST(the_device_clears_to_cornflower_blue_and_surrounds_each_screen)
{
    bool minimised = false;
    add_probe(systems, "a");
    tn_screen_def def = tn_default_screen_def();
    def.name = "hud";
    tn_declare_screen(game, &def);
    tn_push_screen(game, "hud");
    tn_game_device_came(
        game, &(tn_draw_hooks){begin_frame, screen_edge, screen_edge, end_frame, &minimised});
    assert_draw("clear(100,149,237) <> a.draw <> <hud> <hud> present");
    minimised = true;
    assert_draw("clear(100,149,237)");
    tn_game_device_going(game);
    assert_draw("a.draw");
}

static bool draws_after_tick(void)
{
    tn_game_tick(game);
    bool needed = tn_game_needs_redraw(game);
    if (needed)
        tn_game_draw(game, TN_RENDER_ALL);
    return needed;
}

static void assert_one_draw(void)
{
    assert_true(draws_after_tick());
    assert_false(draws_after_tick());
}

TEST(on_demand_a_frame_is_drawn_only_after_a_change_or_a_request)
{
    tn_object object = add_model();
    tn_declare_screen(game, &(tn_screen_def){.name = "menu"});
    assert_true(draws_after_tick() && draws_after_tick());
    tn_game_configure(game)->draw_on_demand = true;
    assert_false(draws_after_tick());
    tn_game_request_redraw(game);
    assert_one_draw();
    tn_set_position(background(), object, (tn_vec3){1, 0, 0});
    assert_true(draws_after_tick()); // On its way, and then at rest.
    assert_one_draw();
    tn_edit(background(), object, Model, size)->size = 2;
    assert_one_draw();
    tn_push_screen(game, "menu");
    assert_one_draw();
    tn_system *a = add_probe(systems, "a");
    assert_one_draw();
    tn_system_set_visible(a, false);
    assert_one_draw();
}

static void exit_game(tn_system *system, const tn_tick *tick)
{
    (void)tick;
    tn_game_exit(tn_system_game(system));
}

TEST(exit_finishes_the_tick_and_runs_no_more)
{
    probe_of(add_probe(systems, "a"))->on_update = exit_game;
    add_probe(systems, "b");
    tn_game_start(game);
    take_journal();
    assert_false(tn_game_advance(game, TN_SECOND));
    assert_journal("a b");
    assert_true(tn_game_has_ended(game));
}

static void reenter(tn_system *system, const tn_tick *tick)
{
    (void)system, (void)tick;
    assert_false(tn_game_tick(game));
    int64_t real_time = tn_game_clock(game)->real_time;
    assert_false(tn_game_advance(game, 1));
    assert_int_equal(tn_game_clock(game)->real_time, real_time);
    tn_game_draw(game, TN_RENDER_ALL);
    tn_game_destroy(game);
}

TEST(ticking_drawing_or_destroying_from_a_callback_is_an_error)
{
    probe_of(add_probe(systems, "a"))->on_update = reenter;
    assert_tick("a");
    assert_int_equal(tn_diagnostics_errors(errors), 4);
}

TEST(a_warm_frame_makes_no_heap_call)
{
    add_model();
    add_probe(systems, "a");
    draws_after_tick();
    draws_after_tick();
    long calls = heap.calls;
    tn_actions_press(tn_game_actions(game), 1, "jump");
    draws_after_tick();
    assert_int_equal(heap.calls, calls);
}

static bool fill_with_counter(void *context, tn_screen *screen)
{
    (void)context;
    return tn_systems_add_new(tn_screen_systems(screen), &tn_frame_counter_system);
}

static void play_a_little(tn_game *subject)
{
    tn_screen_def def = tn_default_screen_def();
    def.fill = fill_with_counter;
    def.name = "a";
    tn_declare_screen(subject, &def);
    def.name = "b";
    tn_declare_screen(subject, &def);
    tn_game_configure(subject)->wait_for_loads = true;
    tn_game_tick(subject);
    tn_change_screen(subject, &(tn_screen_change){TN_SCREEN_PUSH, "a", .loading_screen = "b"});
    tn_game_tick(subject);
    tn_game_tick(subject);
    tn_restart_screen(subject);
    tn_game_tick(subject);
    tn_game_draw(subject, TN_RENDER_ALL);
}

TEST(failing_each_allocation_in_turn_gives_an_error_and_leaks_nothing)
{
    for (long request = 1;; request++) {
        test_allocator failing;
        tn_game_def def = {.diagnostics = errors, .allocator = test_allocator_init(&failing)};
        failing.fail_at = request;
        uint64_t before = tn_diagnostics_errors(errors);
        tn_game *subject = tn_game_create(&def);
        if (subject)
            play_a_little(subject);
        bool reported = !subject || tn_diagnostics_errors(errors) > before;
        tn_game_destroy(subject);
        assert_all_freed(&failing);
        assert_int_equal(reported, failing.refused > 0);
        if (!failing.refused)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_slow_frame_runs_several_updates_and_one_draw),
        GAME_TEST(systems_update_after_the_safe_point_and_before_components),
        GAME_TEST(edit_mode_updates_nothing),
        GAME_TEST(only_things_that_match_the_pass_and_the_screen_draw),
        GAME_TEST(the_device_clears_to_cornflower_blue_and_surrounds_each_screen),
        GAME_TEST(on_demand_a_frame_is_drawn_only_after_a_change_or_a_request),
        GAME_TEST(exit_finishes_the_tick_and_runs_no_more),
        GAME_TEST(ticking_drawing_or_destroying_from_a_callback_is_an_error),
        GAME_TEST(a_warm_frame_makes_no_heap_call),
        GAME_TEST(failing_each_allocation_in_turn_gives_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
