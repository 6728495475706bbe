// Conditions, sums, delays and eases of <on>.
#include "scene/reloads.h"

#include "base/array.h"

#include <tenon/event.h>
#include <tenon/snapshot.h>
#include <tenon/strings.h>

#include <stdio.h>

static void ticks(int count)
{
    while (count-- > 0)
        tick();
}

static void ring(const char *path, tn_object other)
{
    tn_raise(the.world, tn_find_component(the.world, object_at(path), TN_TYPE(Timer), NULL), "rang",
             other, TN_NO_VALUE);
    tick();
}

static void press(const char *action)
{
    tn_actions_press(tn_game_actions(the.game), 1, action);
    tick();
}

TEST(a_condition_compares_what_is_at_an_address)
{
    static const struct {
        const char *condition;
        bool holds;
    } cases[] = {
        {"other.Health.current == 40", true},
        {"other.Health.current=41", false},
        {"other.Health.current != 40", false},
        {"other.Health.current>=40", true},
        {"other.Health.current > 40", false},
        {"other.Health.current &lt;= 40", true},
        {"other.Health.current below 40", false},
        {"other.Health.current above -1.5", true},
        {"other.Health.current below other.Health.max", true},
        {"other.Health.hits == 0", true},
        {"other.position.y == 2", true},
        {"other.position == 1 2 3", true},
        {"other.Look.shape == sphere", true},
        {"other.Look.color == red", false},
        {"other.Look.label == 'salt and pepper'", true},
        {"other.Look.label == salt", false},
        {"other.tags has hero", true},
        {"other.tags has her", false},
        {"other.AI.friends has self", true},
        {"other.AI.friends has other", false},
        {"other.AI.target == bell", true},
        {"other == passer", true},
        {"other != passer", false},
        {"passer", true},
        {"other.enabled", true},
        {"not other.enabled", false},
        {"other.Timer.on == 0", false},
        {"not other.Timer.on == 0", true},
        {"passer and other == self", false},
        {"other == self or passer", true},
        {"passer or passer and not passer", true},
        {"not passer and passer or not passer", false},
    };
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        char xml[900];
        snprintf(
            xml, sizeof xml,
            GAME(SCREEN(
                "<object name='bell'><Timer/><on event='rang' if=\"%s\" add='self.Timer.on'/>"
                "<on event='rang' unless=\"%s\" add='self.Timer.off'/></object>"
                "<object name='passer' tags='tall hero' position='1 2 3'><Health current='40'/>"
                "<AI target='bell' friends='bell'/><Look shape='sphere' label='salt and pepper'/></object>")),
            cases[i].condition, cases[i].condition);
        play(xml);
        ring("bell", object_at("passer"));
        if (*value_at(cases[i].holds ? "bell.Timer.on" : "bell.Timer.off") != '1' ||
            *value_at(cases[i].holds ? "bell.Timer.off" : "bell.Timer.on") != '0')
            fail_msg("wrong for: %s", cases[i].condition);
    }
}

TEST(conditions_are_settled_before_any_wire_acts)
{
    play(GAME(SCREEN(
        "<object name='a'><Timer/><on action='use' if='self.Timer.on == 0' set='self.Timer.on' to='1'/></object>"
        "<object name='b'><on action='use' if='a.Timer.on == 1' set='a.Timer.on' to='0'/></object>")));
    press("use");
    assert_value("a.Timer.on", "1");
    press("use");
    assert_value("a.Timer.on", "0");
}

TEST(sums_add_up_within_a_tick_and_stay_in_range)
{
    play(GAME(SCREEN(
        "<object name='x'><Timer/><Look/><Health/>"
        "<on event='rang' add='self.position' by='1 2 3'/><on event='rang' add='self.position.y' by='-0.5'/>"
        "<on event='rang' add='self.Look.play_range' by='-25'/><on event='rang' add='self.Health.hits'/>"
        "<on event='rang' add='self.Look.color' by='red' toggle='self.Look.enabled'/></object>")));
    ring("x", TN_NO_OBJECT);
    tick();
    assert_value("x.position", "1 1.5 3");
    assert_value("x.Look.play_range", "0");
    assert_value("x.Health.hits", "1");
    assert_value("x.Look.color.r", "1");
    assert_value("x.Look.enabled", "false");
}

TEST(from_copies_a_value_of_the_moment)
{
    play(GAME(SCREEN(
        "<object name='x'><Timer on='2.6'/><Health/><AI/>"
        "<on event='rang' set='self.position' from='other.world_position'/>"
        "<on event='rang' set='self.AI.target' from='other'/>"
        "<on event='rang' call='self.Health.damage' from='self.Timer.on'/>"
        "<on event='rang' set='self.Health.hits' from='self.Timer.on'/></object><object name='y' position='4 5 6'/>")));
    ring("x", object_at("y"));
    tick();
    assert_value("x.position", "4 5 6");
    assert_value("x.AI.target", "y");
    assert_value("x.Health.current", "97.4");
    assert_value("x.Health.hits", "3");
}

TEST(once_is_counted_for_each_object_and_only_when_the_condition_holds)
{
    play(GAME(
        "<type name='t'><Timer/><on event='rang' if='other' once='true' add='self.Timer.on'/></type>" SCREEN(
            "<object name='x' extends='t'/><object name='y' extends='t'/>")));
    ring("x", TN_NO_OBJECT);
    assert_value("x.Timer.on", "0");
    for (int i = 0; i < 2; i++) {
        ring("x", object_at("y"));
        ring("y", object_at("x"));
    }
    assert_value("x.Timer.on", "1");
    assert_value("y.Timer.on", "1");
}

TEST(a_delay_is_exact_keeps_its_order_and_outlives_its_object)
{
    play(GAME(SCREEN("<object name='x'><Timer/><on event='rang' destroy='self'/>"
                     "<on event='rang' after='0.5' set='other.Look.label' to='first'/>"
                     "<on event='rang' after='0.5' set='y.Look.label' to='second'/></object>"
                     "<object name='y'><Look label='none'/></object>")));
    ring("x", object_at("y"));
    ticks(29);
    assert_value("y.Look.label", "none");
    tick();
    assert_value("y.Look.label", "second");
    tick();
    assert_int_equal(tn_object_count(the.world), 1);
}

TEST(a_delay_stands_still_with_its_screen)
{
    play(GAME(SCREEN(
        "<object name='x'><Timer/></object><on action='use' after='0.1' add='x.Timer.on' /><on action='use' push='pause'/>") "<screen name='pause' blocks_update='true'><on action='jump' pop='true'/></screen>"));
    press("use");
    ticks(20);
    assert_value("x.Timer.on", "0");
    press("jump");
    ticks(6);
    assert_value("x.Timer.on", "1");
}

TEST(an_ease_glides_and_the_next_set_takes_over)
{
    play(GAME(SCREEN(
        "<object name='x'/><on action='use' set='x.position.y' to='8' over='1'/>"
        "<on action='jump' set='x.position' to='0 -1 0'/>"
        "<on action='back' set='x.scale' to='9' over='1'/><on action='back' set='x.scale' to='2'/>")));
    press("use");
    ticks(30);
    assert_value("x.position.y", "4");
    assert_false(tn_teleported(the.world, object_at("x")));
    ticks(31);
    assert_value("x.position.y", "8");
    assert_int_equal(tn_object_count(the.world), 1);
    press("use");
    ticks(10);
    press("jump");
    press("back");
    ticks(70);
    assert_value("x.position.y", "-1");
    assert_value("x.scale", "2 2 2");
}

TEST(a_wire_that_the_files_no_longer_have_is_read_from_its_text)
{
    file("old/chime.txt", "ding");
    play(GAME(SCREEN("<object name='x'><Timer/><on action='use' quit='true'/></object>")));
    tn_ref wiring = tn_find_component(the.world, object_at("x"),
                                      tn_registry_find(the.registry, "Wiring")->type, NULL);
    tn_string text = tn_string_make(
        the.world,
        "old/\nTimer\n0\n\n<on event='rang' add='self.Timer.on' by='7' set='self.Timer.files' to='chime.txt'/>");
    tn_set_field(
        the.world, wiring, "wires",
        (tn_value){TN_KIND_LIST, {.list = tn_list_make(the.world, TN_KIND_STRING, &text, 1)}});
    ring("x", TN_NO_OBJECT);
    assert_value("x.Timer.on", "7");

    tn_set_field_text(the.world, wiring, "wires", "rubbish");
    tn_game_tick(the.game);
    tn_game_tick(the.game);
    assert_int_equal(tn_diagnostics_errors(the.errors), 1);
    assert_error(the.errors, "bad-wiring", "cannot read");
}

TEST(faults_are_found_without_running)
{
    static const char *const cases[][2] = {
        {"if='' quit='true'", "address is missing"},
        {"if='self.Health.current' quit='true'", "compare it with something"},
        {"if='self.Health.curent > 1' quit='true'", "'current'"},
        {"if='self.Health.current >' quit='true'", "compared with nothing"},
        {"if='self.Health.current > lots' quit='true'", "lots"},
        {"if='self.Health.current > self.name' quit='true'", "cannot be compared"},
        {"if='self.position > 1' quit='true'", "name one axis"},
        {"if='self.Health.max has 1' quit='true'", "'has' looks in a list"},
        {"if='self.Timer.files == a' quit='true'", "is a list"},
        {"if='self and' quit='true'", "address is missing"},
        {"unless='nobody' quit='true'", "no object 'nobody'"},
        {"if='self == nobody' quit='true'", "no object 'nobody'"},
        {"if='self.Look.label == a' quit='true'", "has no Look"},
        {"if='value > 1' quit='true'", "carries no 'value'"},
        {"add='self.enabled'", "takes a number"},
        {"add='self.position'", "needs an amount"},
        {"add='self.Health.hits' by='0.5'", "Health.hits"},
        {"add='nobody.scale.x'", "no object 'nobody'"},
        {"by='1' quit='true'", "goes with 'add'"},
        {"toggle='self.Health.max'", "takes a boolean"},
        {"over='1' quit='true'", "goes with 'set'"},
        {"set='self.enabled' to='no' over='1'", "takes a number"},
        {"save='../up'", "cannot name a save slot"},
        {"load=''", "is empty"},
        {"after='-1' quit='true'", "after"},
        {"once='maybe' quit='true'", "once"},
        {"set='self.scale' to='1' from='self.position'", "in place of"},
        {"set='self.scale' from='self.name'", "kind string"},
        {"set='self.scale' from='nobody.scale'", "no object 'nobody'"},
        {"call='other.AI.chase' from='other'", "takes 2"},
        {"add='self.scale.x' times='2'", "goes with 'from'"},
        {"add='self.scale.x' from='self.scale.y' times='twice'", "twice"},
        {"add='self.scale.x' from='self.scale.y' times='self.scale'", "takes a number"},
        {"add='self.scale.x' from='self.scale.y' times='nobody.scale.x'", "no object 'nobody'"},
        {"set='self.enabled' from='self.enabled' times='2'", "multiplies a number"},
        {"add='self.scale.x' from='self.scale.y * 2.5'", "no arithmetic"},
        {"if='self.scale.y - 1 > 0' quit='true'", "no arithmetic"},
        {"set='self.scale' to='self.position'", "write 'from'"},
        {"add='self.scale.x' by='self.position.x'", "write 'from'"},
        {"call='self.Health.damage' with='self.position.x'", "write 'from'"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        char xml[300];
        snprintf(xml, sizeof xml,
                 GAME(SCREEN("<object><Health/><Timer/><on event='died' %s/></object>")),
                 cases[i][0]);
        assert_refused(xml, NULL, cases[i][1]);
    }
    assert_refused(GAME(SCREEN("<on action='use' once='true' quit='true'/>")), NULL, "'once'");
}

TEST(times_multiplies_what_from_gives_and_rounds_only_the_product)
{
    play(GAME(SCREEN(
        "<object name='x' position='1 2 3'><Timer on='2.5'/><Health/>"
        "<on event='rang' set='self.Health.hits' to='3'/>"
        "<on event='rang' add='self.Timer.off' from='self.Health.hits' times='-0.5'/>"
        "<on event='rang' set='self.scale' from='self.position' times='self.Timer.on'/>"
        "<on event='rang' call='self.Health.damage' from='self.Timer.on' times='self.Health.hits'/>"
        "<on event='rang' set='self.Health.hits' from='self.Timer.on' times='4'/>"
        "<on event='rang' set='self.Timer.on' from='self.Timer.on' times='other.scale.x'/></object>")));
    ring("x", TN_NO_OBJECT);
    tick();
    assert_value("x.Timer.off", "-1.5");
    assert_value("x.scale", "2.5 5 7.5");
    assert_value("x.Health.current", "92.5");
    assert_value("x.Health.hits", "10");
    assert_value("x.Timer.on", "2.5");
}

#define STARTERS                                                                                    \
    GAME("<type name='t'><on event='start' add='x.Timer.off'/></type>" SCREEN(                      \
        "<on event='start' set='x.Look.label' to='screen'/><on event='start' add='x.Health.hits'/>" \
        "<object name='x'><Timer/><Look/><Health/><on event='start' add='self.Timer.on'/>"          \
        "<on event='start' set='self.Look.label' to='object'/></object>"                            \
        "<object name='late' extends='t' enabled='false'/>"                                         \
        "<on action='use' spawn='t'/><on action='jump' toggle='late.enabled'/><on action='back' restart='true'/>"))

TEST(objects_and_then_their_screen_start_once_in_their_first_tick)
{
    play(STARTERS);
    assert_value("x.Timer.on", "0");
    tick();
    assert_value("x.Look.label", "screen");
    ticks(3);
    assert_value("x.Timer.on", "1");
    assert_value("x.Health.hits", "1");
    press("back");
    ticks(3);
    assert_value("x.Timer.on", "1");
    assert_value("x.Health.hits", "1");
}

TEST(what_is_spawned_or_first_enabled_later_starts_then)
{
    play(STARTERS);
    press("use");
    assert_value("x.Timer.off", "0");
    tick();
    assert_value("x.Timer.off", "1");
    for (int i = 0; i < 3; i++) {
        press("jump");
        tick();
        assert_value("x.Timer.off", "2");
    }
}

TEST(a_restore_or_a_reload_neither_repeats_a_start_nor_loses_one)
{
    play(STARTERS);
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    for (int i = 0; i < 2; i++) {
        assert_true(tn_game_snapshot(the.game, snapshot));
        press("use");
        assert_true(tn_game_restore(the.game, snapshot));
        press("use");
        assert_value("x.Timer.on", "1");
        assert_value("x.Health.hits", "1");
        assert_value("x.Timer.off", i ? "1" : "0");
    }
    tn_snapshot_destroy(snapshot);
    edit("add='self.Timer.on'", "add='self.Timer.on' by='5'");
    ticks(2);
    assert_value("x.Timer.on", "1");
}

typedef struct Pistol {
    bool loaded;
} Pistol;
TN_COMPONENT(Pistol, "Starts races.", TN_EVENT(start, "It fired."));

TEST(a_components_own_event_named_start_keeps_its_meaning)
{
    open_game();
    tn_register(the.registry, TN_TYPE(Pistol), the.errors);
    file("game.xml",
         GAME(SCREEN(
             "<object name='x'><Timer/><Pistol/><on event='start' if='other' add='self.Timer.on'/>"
             "<on event='start' add='self.Timer.off'/></object>")));
    the.scene = tn_scene_load(the.game, &(tn_scene_def){.file = "game.xml"});
    start();
    ticks(2);
    assert_value("x.Timer.off", "0");
    tn_object x = object_at("x");
    tn_raise(the.world, tn_find_component(the.world, x, TN_TYPE(Pistol), NULL), "start", x,
             TN_NO_VALUE);
    tick();
    assert_value("x.Timer.on", "1");
}

TEST(a_start_has_no_other_party_and_is_a_screens_only_event)
{
    assert_refused(GAME(SCREEN("<object><on event='start' destroy='other'/></object>")), NULL,
                   "no 'other'");
    assert_refused(GAME(SCREEN("<on event='start' destroy='other'/>")), NULL, "no 'other'");
    assert_refused(GAME(SCREEN("<object><Timer><on event='start' quit='true'/></Timer></object>")),
                   NULL, "directly in that");
    assert_refused(GAME(SCREEN("<on event='strat' quit='true'/>")), NULL, "only event is 'start'");
    assert_refused(GAME(SCREEN("<object><on event='started' quit='true'/></object>")), NULL,
                   "'start'?");
}

TEST(an_object_starts_in_the_first_tick_that_it_runs_in_and_in_no_other)
{
    play(STARTERS);
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    assert_true(tn_game_snapshot(the.game, snapshot));
    tn_set_object_enabled(the.world, object_at("late"), true);
    tn_world_apply(the.world);
    assert_true(tn_game_restore(the.game, snapshot));
    tn_snapshot_destroy(snapshot);
    tick();
    assert_value("x.Timer.off", "0");

    // Its flag is off for part of that tick, and back on before a safe point sees it.
    play(GAME(SCREEN(
        "<object name='x' enabled='false'><Timer/><on event='start' add='self.Timer.on'/></object>"
        "<on action='use' set='x.enabled' to='true'/>"
        "<on action='use' after='0.001' set='x.enabled' to='false'/>"
        "<on action='jump' set='x.enabled' to='true'/>")));
    press("use");
    press("jump");
    ticks(2);
    assert_value("x.Timer.on", "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_condition_compares_what_is_at_an_address),
        SCENE_TEST(conditions_are_settled_before_any_wire_acts),
        SCENE_TEST(sums_add_up_within_a_tick_and_stay_in_range),
        SCENE_TEST(from_copies_a_value_of_the_moment),
        SCENE_TEST(once_is_counted_for_each_object_and_only_when_the_condition_holds),
        SCENE_TEST(a_delay_is_exact_keeps_its_order_and_outlives_its_object),
        SCENE_TEST(a_delay_stands_still_with_its_screen),
        SCENE_TEST(an_ease_glides_and_the_next_set_takes_over),
        SCENE_TEST(a_wire_that_the_files_no_longer_have_is_read_from_its_text),
        SCENE_TEST(faults_are_found_without_running),
        SCENE_TEST(times_multiplies_what_from_gives_and_rounds_only_the_product),
        SCENE_TEST(objects_and_then_their_screen_start_once_in_their_first_tick),
        SCENE_TEST(what_is_spawned_or_first_enabled_later_starts_then),
        SCENE_TEST(a_restore_or_a_reload_neither_repeats_a_start_nor_loses_one),
        SCENE_TEST(a_components_own_event_named_start_keeps_its_meaning),
        SCENE_TEST(a_start_has_no_other_party_and_is_a_screens_only_event),
        SCENE_TEST(an_object_starts_in_the_first_tick_that_it_runs_in_and_in_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
