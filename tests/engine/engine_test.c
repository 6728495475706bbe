#include "components/stage.h"
#include "support/allocator.h"
#include "support/test.h"

#include <tenon/tenon.h>

#include <stdlib.h>

static const char falling[] =
    "<object name='ball'><Visual shape='sphere'/><DynamicPhysics/></object>";

TEST(two_games_in_one_process_share_nothing)
{
    stage *first = stage_play(falling), *second = stage_play(falling);
    stage_tick(first, 30);
    assert_true(stage_number(first, "ball.position.y") < -1);
    assert_near(stage_number(second, "ball.position.y"), 0, 0);
    uint64_t hash = tn_engine_hash(first->engine);
    stage_close(first);
    stage_tick(second, 30);
    assert_true(tn_engine_hash(second->engine) == hash);
    stage_close(second);
}

TEST(the_game_element_sets_gravity_and_tick_rate)
{
    stage *s =
        stage_play("<game gravity='0 0 2' tick_rate='10'><screen name='s'><object name='ball'>"
                   "<Visual shape='sphere'/><DynamicPhysics/></object></screen></game>");
    stage_tick(s, 10);
    assert_vec3_near(stage_vec3(s, "ball.velocity"), 0, 0, 2, 0.1);
    stage_close(s);
}

static bool provide_physics(tn_engine *engine, void *context)
{
    return tn_services_add(tn_engine_services(engine), tn_physics_settings,
                           (tn_physics_settings *)context);
}

TEST(a_service_that_is_there_before_the_start_replaces_the_engines)
{
    tn_physics_settings upward = tn_default_physics_settings();
    upward.gravity.y = 5;
    stage *s = stage_open();
    s->app = (tn_app){.setup = provide_physics, .context = &upward};
    stage_start(s, falling);
    stage_tick(s, 30);
    assert_true(stage_number(s, "ball.position.y") > 0.5f);
    stage_close(s);
}

TEST(a_graphics_device_of_the_games_own_is_drawn_to_and_left_alive)
{
    stage *s = stage_open();
    stage_write_text(s, "game.xml", "<game clear_color='#ff8000'><screen name='s'/></game>");
    s->engine = tn_engine_create(&s->def, s->diagnostics);
    tn_graphics *graphics = tn_graphics_create(
        &(tn_graphics_def){.width = 8, .height = 4, .diagnostics = s->diagnostics});
    assert_true(tn_services_add(tn_engine_services(s->engine), tn_graphics, graphics));
    assert_true(tn_engine_start(s->engine));

    int width, height;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    assert_int_equal(width, 8);
    assert_memory_equal(pixels, "\xff\x80\x00\xff", 4);
    free(pixels);
    tn_engine_destroy(s->engine);
    s->engine = NULL;
    assert_int_equal(tn_graphics_size(graphics).height, 4);
    tn_graphics_destroy(graphics);
    stage_close(s);
}

TEST(a_headless_game_opens_no_device)
{
    stage *s = stage_play(falling);
    tn_services *services = tn_engine_services(s->engine);
    assert_null(tn_services_get(services, tn_window));
    assert_null(tn_services_get(services, tn_graphics));
    assert_null(tn_services_get(services, tn_audio));
    assert_false(tn_engine_write_screenshot(s->engine, stage_path(s, "a.png")));
    assert_error(s->diagnostics, "no-graphics");
    stage_close(s);
}

static bool refuse(tn_engine *engine, void *context)
{
    (void)engine, (void)context;
    return false;
}

static void count(void *context)
{
    ++*(int *)context;
}

TEST(a_failed_setup_is_an_error_and_is_torn_down_once)
{
    int teardowns = 0;
    stage *s = stage_open();
    s->app = (tn_app){.setup = refuse, .teardown = count, .context = &teardowns};
    assert_false(stage_try_start(s, ""));
    assert_error(s->diagnostics, "setup-failed");
    stage_close(s);
    assert_int_equal(teardowns, 1);
}

TEST(a_game_that_has_not_started_refuses_to_tick)
{
    stage *s = stage_open();
    assert_false(stage_try_start(s, "<object><Nonsense/></object>"));
    assert_false(tn_engine_start(s->engine));
    assert_false(tn_engine_tick(s->engine));
    assert_false(tn_engine_advance(s->engine));
    assert_error(s->diagnostics, "not-started", "cannot tick");
    stage_close(s);
}

static void destroy_engine(void *engine, const tn_tick *tick, const tn_event *event)
{
    (void)tick, (void)event;
    tn_engine_destroy(engine);
}

TEST(destroying_an_engine_from_a_callback_is_an_error_that_leaves_it_whole)
{
    stage *s = stage_play(falling);
    tn_listen(stage_world(s),
              &(tn_listener_def){"moved", .function = destroy_engine, .context = s->engine});
    assert_false(tn_engine_tick(s->engine));
    assert_error(s->diagnostics, "reentered", "use tn_game_exit");
    assert_true(stage_vec3(s, "ball.velocity").y < 0);
    stage_close(s);
}

TEST(null_arguments_are_refused)
{
    tn_value value;
    assert_false(tn_engine_start(NULL) || tn_engine_advance(NULL) ||
                 tn_engine_set(NULL, "a.b", "1") || tn_engine_write_dump(NULL, "-"));
    stage *s = stage_play(falling);
    assert_null(tn_engine_create(NULL, s->diagnostics));
    assert_false(tn_engine_write_dump(s->engine, NULL));
    assert_false(tn_engine_write_screenshot(s->engine, NULL));
    assert_false(tn_engine_get(s->engine, NULL, &value));
    assert_false(tn_engine_get(s->engine, "ball.position", NULL));
    assert_false(tn_engine_set(s->engine, "ball.position", NULL));
    stage_close(s);
}

TEST(a_bad_binding_is_reported_with_the_other_errors)
{
    stage *s = stage_open();
    assert_false(stage_try_start(
        s,
        "<game><action name='fire' keys='spcae'/>\n<screen name='s'><object extends='x'/></screen></game>"));
    assert_error(s->diagnostics, NULL, "spcae");
    assert_true(stage_reported(s, "game.xml:2:"));
    stage_close(s);
}

TEST(running_out_of_memory_at_any_point_is_an_error_and_leaks_nothing)
{
    stage *s = stage_open();
    test_allocator heap;
    for (long request = 1;; request++) {
        s->def.allocator = test_allocator_init(&heap);
        heap.fail_at = request;
        tn_diagnostics_clear(s->diagnostics);
        bool ran =
            stage_try_start(
                s,
                "<game><action name='a' keys='a'/><type name='t'><Health/></type><screen name='s'>"
                "<object name='o' extends='t'><Mover velocity='1 0 0'/></object></screen></game>") &&
            tn_engine_tick(s->engine);
        if (!ran && !tn_diagnostics_errors(s->diagnostics))
            fail_msg("refusing request %ld failed the game in silence", request);
        tn_engine_destroy(s->engine);
        s->engine = NULL;
        assert_all_freed(&heap);
        if (!heap.refused) {
            assert_true(ran);
            break;
        }
    }
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_games_in_one_process_share_nothing),
        cmocka_unit_test(the_game_element_sets_gravity_and_tick_rate),
        cmocka_unit_test(a_service_that_is_there_before_the_start_replaces_the_engines),
        cmocka_unit_test(a_graphics_device_of_the_games_own_is_drawn_to_and_left_alive),
        cmocka_unit_test(a_headless_game_opens_no_device),
        cmocka_unit_test(a_failed_setup_is_an_error_and_is_torn_down_once),
        cmocka_unit_test(a_game_that_has_not_started_refuses_to_tick),
        cmocka_unit_test(destroying_an_engine_from_a_callback_is_an_error_that_leaves_it_whole),
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(a_bad_binding_is_reported_with_the_other_errors),
        cmocka_unit_test(running_out_of_memory_at_any_point_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
