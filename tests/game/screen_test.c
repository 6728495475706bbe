#include "fixture.h"

#define PLAIN ((tn_screen_flags){.visible = true, .render_types = TN_RENDER_ALL})
#define WITH(...) ((tn_screen_flags){.visible = true, .render_types = TN_RENDER_ALL, __VA_ARGS__})

static const char *failing;

static bool fill_with_probe(void *context, tn_screen *screen)
{
    (void)context;
    add_probe(tn_screen_systems(screen), tn_screen_name(screen));
    return !failing || strcmp(failing, tn_screen_name(screen)) != 0;
}

static void declare(const char *name, tn_screen_flags flags)
{
    failing = NULL;
    assert_true(tn_declare_screen(game, &(tn_screen_def){name, flags, .fill = fill_with_probe}));
}

static void push(const char *name, tn_screen_flags flags)
{
    declare(name, flags);
    assert_true(tn_push_screen(game, name));
}

static const char *stack_after_tick(void)
{
    tick_journal();
    for (int i = 1; i < tn_screen_count(game); i++)
        note("%s", tn_screen_name(tn_screen_at(game, i)));
    return take_journal();
}

#define assert_stack(expected) assert_string_equal(stack_after_tick(), expected)

static tn_world *world_of(const char *name)
{
    return tn_screen_world(tn_find_screen(game, name));
}

static probe *probe_on(const char *name)
{
    return probe_of(tn_systems_get(tn_screen_systems(tn_find_screen(game, name)), 0));
}

TEST(a_screen_has_a_unique_name_and_its_own_world)
{
    push("a", PLAIN);
    push("b", PLAIN);
    assert_stack("a b");
    tn_create(world_of("a"), NULL);
    assert_int_equal(tn_object_count(world_of("a")), 1);
    assert_int_equal(tn_object_count(world_of("b")), 0);
    assert_false(tn_declare_screen(game, &(tn_screen_def){.name = "a"}));
    assert_error(errors, "duplicate-name", "'a'");
    assert_false(tn_declare_screen(game, &(tn_screen_def){.name = "two words"}));
    assert_false(tn_declare_screen(game, &(tn_screen_def){.name = ""}));
}

TEST(a_world_leads_to_its_screen_and_game)
{
    push("a", PLAIN);
    tn_game_start(game);
    assert_ptr_equal(tn_screen_of(world_of("a")), tn_top_screen(game));
    assert_ptr_equal(tn_game_of(world_of("a")), game);
    assert_ptr_equal(tn_services_get(tn_world_setup(world_of("a"))->services, tn_game), game);
    tn_world *loose = tn_world_create(&(tn_world_def){tn_game_registry(game), .user = &heap});
    assert_null(tn_game_of(loose));
    tn_world_destroy(loose);
}

TEST(screens_update_and_draw_bottom_to_top)
{
    push("a", PLAIN);
    push("b", PLAIN);
    add_probe(systems, "back");
    assert_tick("back a b");
    assert_draw("back.draw a.draw b.draw");
}

TEST(the_topmost_blocker_shuts_off_all_below_it_except_those_that_override)
{
    add_probe(systems, "back");
    push("a", WITH(.overrides_update = true));
    push("b", WITH(.overrides_draw = true, .blocks_update = true));
    push("c", WITH(.overrides_input = true));
    push("d", WITH(.blocks_update = true, .blocks_input = true));
    push("e", WITH(.blocks_draw = true));
    assert_tick("back a d e");
    assert_draw("back.draw b.draw e.draw");
    for (int i = 0; i < 6; i++)
        note("%d", tn_screen_reads_input(tn_screen_at(game, i)));
    assert_journal("1 0 0 1 1 1");
}

TEST(a_hidden_screen_blocks_no_drawing_but_still_updates_and_blocks_updates)
{
    push("a", PLAIN);
    push("b", (tn_screen_flags){.blocks_draw = true, .blocks_update = true});
    assert_draw("a.draw");
    assert_tick("b");
}

static void note_input(tn_system *system, const tn_tick *tick)
{
    (void)system;
    const tn_input *input = tick->input;
    note("%d%d%d", tn_held(input, 1, "jump"), input->pointer.present, input->view_size.x == 1280);
}

TEST(a_blocked_or_input_disabled_screen_sees_all_released)
{
    push("a", PLAIN);
    push("b", WITH(.blocks_input = true));
    push("c", WITH(.input_disabled = true, .overrides_input = true));
    tn_game_start(game);
    probe_on("a")->on_update = probe_on("b")->on_update = probe_on("c")->on_update = note_input;
    tn_actions_hold(tn_game_actions(game), 1, "jump", 1);
    tn_actions_point(tn_game_actions(game), (tn_vec2){1, 1});
    assert_tick("001 a 111 b 001 c");
}

static void disable_input_on_top(tn_system *system, const tn_tick *tick)
{
    (void)system;
    tn_screen_set_flags(tn_top_screen(tn_game_of(tick->world)), WITH(.input_disabled = true));
}

TEST(input_is_settled_before_any_screen_updates)
{
    push("a", PLAIN);
    push("b", PLAIN);
    tn_game_start(game);
    probe_on("a")->on_update = disable_input_on_top;
    probe_on("b")->on_update = note_input;
    tn_actions_hold(tn_game_actions(game), 1, "jump", 1);
    assert_tick("a 101 b");
    assert_tick("a 001 b");
}

static void *create_sounds(tn_world *world)
{
    return world;
}

static void freeze_sounds(void *state, bool frozen)
{
    (void)state;
    note(frozen ? "frozen" : "thawed");
}

static const tn_subsystem sounds = {"sounds", create_sounds, .freeze = freeze_sounds};

TEST(a_screen_whose_update_is_blocked_is_frozen_whole)
{
    push("play", PLAIN);
    declare("pause", WITH(.blocks_update = true));
    assert_tick("play");
    tn_world_subsystem(world_of("play"), &sounds);
    tn_push_screen(game, "pause");
    assert_tick("pause.init pause.load frozen pause");
    tn_game_advance(game, TN_SECOND / 40);
    assert_int_equal(tn_world_ticks(world_of("play")), 1);
    assert_draw("play.draw pause.draw");
    assert_near(probe_on("pause")->frame.alpha, 0.5, 1e-6);
    assert_near(probe_on("play")->frame.alpha, 1, 0);
    assert_near(probe_on("play")->frame.game_time, 0, 0);
    tn_pop_screen(game);
    assert_tick("pause.unload thawed play");
}

TEST(pausing_the_clock_freezes_every_screen)
{
    tn_world_subsystem(tn_screen_world(tn_background_screen(game)), &sounds);
    tn_clock_set_paused(tn_game_clock(game), true);
    tn_game_advance(game, TN_SECOND);
    tn_game_advance(game, TN_SECOND);
    assert_journal("frozen");
    tn_clock_set_paused(tn_game_clock(game), false);
    tn_game_advance(game, TN_SECOND / 10);
    assert_journal("thawed");
}

TEST(the_background_screen_cannot_be_popped_switched_or_blocked)
{
    add_probe(systems, "back");
    tn_screen_set_flags(tn_background_screen(game), PLAIN);
    declare("a", WITH(.blocks_update = true));
    assert_tick("back");
    tn_pop_screen(game);
    tn_switch_screen(game, "a");
    assert_tick("a.init a.load back a");
    assert_error(errors, "screen-inactive", "no screen to pop");
    assert_ptr_equal(tn_screen_at(game, 0), tn_background_screen(game));
}

TEST(new_systems_go_to_the_default_screen_which_falls_back_to_the_background)
{
    push("a", PLAIN);
    tn_game_start(game);
    assert_ptr_equal(tn_default_screen(game), tn_background_screen(game));
    assert_true(tn_set_default_screen(game, tn_top_screen(game)));
    add_probe(tn_game_systems(game), "new");
    assert_tick("a new");
    tn_pop_screen(game);
    assert_tick("new.unload a.unload");
    assert_ptr_equal(tn_game_systems(game), systems);
}

TEST(changes_wait_for_the_safe_point_and_apply_in_order)
{
    push("a", PLAIN);
    declare("b", PLAIN);
    declare("c", PLAIN);
    declare("d", PLAIN);
    assert_stack("a");
    tn_push_screen(game, "b");
    tn_switch_screen(game, "c");
    tn_push_screen(game, "b");
    assert_int_equal(tn_screen_count(game), 2);
    assert_stack("a c b");
    tn_change_screen(game, &(tn_screen_change){TN_SCREEN_SWITCH, "d", .from = "a"});
    assert_stack("d c b");
    tn_change_screen(game, &(tn_screen_change){TN_SCREEN_POP, .name = "c"});
    assert_stack("d b");
    tn_change_screen(game, &(tn_screen_change){TN_SCREEN_SWITCH_ALL, .name = "b"});
    tn_push_screen(game, "a");
    assert_stack("b a");
    tn_pop_screen(game);
    tn_pop_screen(game);
    assert_stack("");
    assert_no_errors(errors);
}

TEST(a_restart_makes_the_screen_afresh_with_the_same_random_numbers)
{
    push("a", PLAIN);
    push("b", PLAIN);
    assert_stack("a b");
    uint32_t first = tn_random_bits(world_of("a"));
    assert_int_not_equal(tn_random_bits(world_of("b")), first);
    tn_create(world_of("a"), NULL);
    tn_change_screen(game, &(tn_screen_change){TN_SCREEN_RESTART, .name = "a"});
    assert_tick("a.init a.load a.unload a b");
    assert_int_equal(tn_object_count(world_of("a")), 0);
    assert_int_equal(tn_random_bits(world_of("a")), first);
    tn_game_configure(game)->seed = 7;
    tn_pop_screen(game);
    tn_restart_screen(game);
    assert_stack("a");
    assert_int_not_equal(tn_random_bits(world_of("a")), first);
}

typedef struct Door {
    int32_t opened;
} Door;

static void door_update(Door *self, const tn_tick *tick)
{
    tn_raise(tick->world, tick->self, "entered", tick->object, (tn_value){0});
    self->opened++;
}

static void door_entered(Door *self, const tn_tick *tick, const tn_event *event)
{
    (void)self, (void)event;
    tn_screen_change change = {TN_SCREEN_SWITCH, "b",
                               .from = tn_screen_name(tn_screen_of(tick->world))};
    assert_true(tn_change_screen(tn_game_of(tick->world), &change));
    note("entered");
}

TN_COMPONENT(Door, "Leads to another screen.",
    TN_EVENT(entered, "Something came in."),
    TN_ON(entered, door_entered),
    TN_UPDATE(door_update));

TEST(a_screen_can_be_switched_from_inside_events_even_twice_in_a_tick)
{
    assert_true(tn_register(tn_game_registry(game), TN_TYPE(Door), errors));
    push("a", PLAIN);
    declare("b", PLAIN);
    tn_game_start(game);
    for (int i = 0; i < 2; i++)
        tn_add(world_of("a"), tn_create(world_of("a"), NULL), Door);
    assert_tick("a entered entered");
    assert_tick("b.init b.load a.unload b");
    assert_no_errors(errors);
}

TEST(impossible_changes_are_errors_that_change_nothing)
{
    push("yard", PLAIN);
    declare("other", PLAIN);
    assert_stack("yard");
    assert_false(tn_push_screen(game, "yerd"));
    assert_error(errors, "unknown-screen", "did you mean 'yard'");
    assert_false(tn_switch_screen(game, NULL));
    tn_push_screen(game, "yard");
    tn_change_screen(game, &(tn_screen_change){TN_SCREEN_POP, .name = "other"});
    assert_tick("yard");
    assert_error(errors, "screen-active", "'yard'");
    assert_error(errors, "screen-inactive", "'other'");
}

TEST(a_screen_that_fails_to_load_leaves_the_current_one_running)
{
    push("a", PLAIN);
    declare("b", PLAIN);
    assert_stack("a");
    tn_world *world = world_of("a");
    failing = "b";
    tn_change_screen(game, &(tn_screen_change){TN_SCREEN_SWITCH_ALL, .name = "b"});
    assert_tick("b.init b.load b.unload a");
    assert_error(errors, "screen-failed", "'b'");
    failing = "a";
    tn_restart_screen(game);
    assert_stack("a");
    assert_ptr_equal(world_of("a"), world);
    assert_int_equal(tn_world_ticks(world), 3);
}

typedef struct Knob {
    tn_ref door;
} Knob;

TN_COMPONENT(Knob, "Needs a door.",
    TN_NEEDS(door, Door));

static bool fill_with_knob(void *context, tn_screen *screen)
{
    (void)context;
    tn_world *world = tn_screen_world(screen);
    return tn_add(world, tn_create(world, NULL), Knob);
}

TEST(a_missing_need_on_a_first_screen_stops_the_start)
{
    tn_register(tn_game_registry(game), TN_TYPE(Door), errors);
    tn_register(tn_game_registry(game), TN_TYPE(Knob), errors);
    tn_declare_screen(game, &(tn_screen_def){"hall", PLAIN, .fill = fill_with_knob});
    tn_push_screen(game, "hall");
    assert_false(tn_game_start(game));
    assert_error(errors, NULL, "Knob", "Door");
    assert_false(tn_game_tick(game));
    assert_int_equal(tn_screen_count(game), 1);
}

static bool fill_and_restart(void *context, tn_screen *screen)
{
    (void)context;
    note("fill");
    return tn_restart_screen(tn_screen_game(screen));
}

TEST(a_screen_that_restarts_itself_does_so_once_a_tick)
{
    tn_declare_screen(game, &(tn_screen_def){"loop", PLAIN, .fill = fill_and_restart});
    tn_push_screen(game, "loop");
    assert_tick("fill");
    assert_tick("fill");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_screen_has_a_unique_name_and_its_own_world),
        GAME_TEST(a_world_leads_to_its_screen_and_game),
        GAME_TEST(screens_update_and_draw_bottom_to_top),
        GAME_TEST(the_topmost_blocker_shuts_off_all_below_it_except_those_that_override),
        GAME_TEST(a_hidden_screen_blocks_no_drawing_but_still_updates_and_blocks_updates),
        GAME_TEST(a_blocked_or_input_disabled_screen_sees_all_released),
        GAME_TEST(input_is_settled_before_any_screen_updates),
        GAME_TEST(a_screen_whose_update_is_blocked_is_frozen_whole),
        GAME_TEST(pausing_the_clock_freezes_every_screen),
        GAME_TEST(the_background_screen_cannot_be_popped_switched_or_blocked),
        GAME_TEST(new_systems_go_to_the_default_screen_which_falls_back_to_the_background),
        GAME_TEST(changes_wait_for_the_safe_point_and_apply_in_order),
        GAME_TEST(a_restart_makes_the_screen_afresh_with_the_same_random_numbers),
        GAME_TEST(a_screen_can_be_switched_from_inside_events_even_twice_in_a_tick),
        GAME_TEST(impossible_changes_are_errors_that_change_nothing),
        GAME_TEST(a_screen_that_fails_to_load_leaves_the_current_one_running),
        GAME_TEST(a_missing_need_on_a_first_screen_stops_the_start),
        GAME_TEST(a_screen_that_restarts_itself_does_so_once_a_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
