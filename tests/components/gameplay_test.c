// Counter, Inventory, Spawner, Tween, Dialogue, Readout and Gauge.
#include "stage.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/object.h>
#include <tenon/save.h>
#include <tenon/snapshot.h>

#include <stdio.h>
#include <stdlib.h>

static int count_tagged(stage *s, const char *tag)
{
    int count;
    tn_tagged(stage_world(s), tag, &count);
    return count;
}

static void press(stage *s, const char *action)
{
    char steps[64];
    snprintf(steps, sizeof steps, "<press action='%s'/>", action);
    stage_script(s, steps);
}

TEST(a_counter_keeps_its_bounds_and_reports_each_once)
{
    stage *s = stage_play(
        "<object name='c'><Counter max='3'><on event='filled' add='self.position.x'/><on event='emptied' add='self.position.y'/>"
        "<on event='changed' if='value above 1' add='self.position.z' from='value'/></Counter></object>"
        "<on action='use' add='c.Counter.value' by='2'/><on action='jump' set='c.Counter.value' to='-5'/>");
    for (int i = 0; i < 3; i++)
        press(s, "use");
    assert_near(stage_number(s, "c.Counter.value"), 3, 0);
    press(s, "jump");
    stage_tick(s, 2);
    assert_near(stage_number(s, "c.Counter.value"), 0, 0);
    assert_vec3_near(stage_vec3(s, "c.position"), 1, 1, 5, 0);
    stage_close(s);
}

TEST(a_long_countdown_does_not_drift)
{
    stage *s = stage_play("<object name='c'><Counter value='3000' rate='-1'/></object>");
    stage_tick(s, 6000);
    assert_near(stage_number(s, "c.Counter.value"), 2900, 0.001);
    stage_close(s);
}

TEST(an_inventory_gives_and_takes_one_item_at_a_time)
{
    stage *s = stage_play(
        "<object name='p'><Inventory items='map'><on event='lost' if='value == key' add='self.position.x'/></Inventory></object>"
        "<on action='use' call='p.Inventory.give' with='key'/><on action='jump' call='p.Inventory.take' with='key'/>");
    press(s, "use");
    press(s, "use");
    press(s, "jump");
    assert_string_equal(stage_text(s, "p.Inventory.items"), "map; key");
    press(s, "jump");
    press(s, "jump");
    stage_tick(s, 1);
    assert_near(stage_number(s, "p.Inventory.count"), 1, 0);
    assert_near(stage_number(s, "p.position.x"), 2, 0);
    stage_close(s);
}

TEST(a_spawner_keeps_its_timetable_its_limit_and_its_total)
{
    stage *s = stage_play(
        "<game><type name='imp' tags='imp'><on action='use' destroy='self'/></type><screen name='main'>"
        "<object name='s'><Spawner type='imp' delay='1' interval='0.5' limit='2' total='3'/><Counter/>"
        "<on event='finished' add='self.Counter.value'/><on event='cleared' add='self.Counter.value' by='10'/></object></screen></game>");
    const int steps[][2] = {{59, 0}, {1, 1}, {29, 1}, {1, 2}, {90, 2}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        stage_tick(s, steps[i][0]);
        assert_int_equal(count_tagged(s, "imp"), steps[i][1]);
    }
    press(s, "use");
    stage_tick(s, 120);
    assert_int_equal(count_tagged(s, "imp"), 1);
    assert_near(stage_number(s, "s.Counter.value"), 1, 0);
    press(s, "use");
    stage_tick(s, 5);
    assert_near(stage_number(s, "s.Counter.value"), 11, 0);
    stage_close(s);
}

TEST(a_spawner_throws_a_body_the_way_that_it_faces)
{
    stage *s = stage_play(
        "<game gravity='0 0 0'><type name='ball' tags='ball'><Visual/><DynamicPhysics/></type><screen name='main'>"
        "<object name='gun' position='0 5 0' rotation='0 90 0'><Spawner type='ball' interval='0' offset='0 0 -1' velocity='0 0 -6'/>"
        "<on action='use' call='self.Spawner.spawn'/></object></screen></game>");
    stage_tick(s, 90);
    assert_int_equal(count_tagged(s, "ball"), 0);
    press(s, "use");
    stage_tick(s, 30);
    int count;
    tn_object ball = *tn_tagged(stage_world(s), "ball", &count);
    assert_vec3_near(tn_world_position(stage_world(s), ball), -4, 5, 0, 0.15);
    stage_close(s);
}

TEST(a_tween_goes_through_its_values_and_repeats_as_told)
{
    stage *s = stage_play(
        "<object name='a'><Tween target='self.position.y' values='1; 3; -1' seconds='2' delay='1'>"
        "<on event='finished' add='self.position.x'/></Tween></object>"
        "<object name='b'><Visual/><Tween target='self.Visual.color' values='black; red' seconds='2' repeat='bounce'/>"
        "<Tween name='t' target='self.position' values='0 0 0; 0 8 0' repeat='loop' ease='in'/></object>");
    stage_tick(s, 60);
    assert_near(stage_number(s, "a.position.y"), 0, 0);
    stage_tick(s, 30);
    assert_near(stage_number(s, "a.position.y"), 2, 1e-5);
    stage_tick(s, 60);
    assert_near(stage_number(s, "a.position.y"), 1, 1e-5);
    assert_near(stage_number(s, "b.Visual.color.r"), 0.75, 1e-5);
    assert_near(stage_number(s, "b.position.y"), 2, 1e-5);
    stage_tick(s, 100);
    assert_vec3_near(stage_vec3(s, "a.position"), 1, -1, 0, 0);
    stage_close(s);
}

TEST(a_dialogue_says_its_lines_in_turn_while_its_trigger_is_on)
{
    stage *s = stage_play(
        "<object name='p' tags='player' position='9 0 0'/><object name='d'><PositionalTrigger>"
        "<Dialogue text=' One,   two. | |Three' speed='9' pause='1'><on event='finished' add='self.position.y' by='0.5'/></Dialogue>"
        "</PositionalTrigger></object>");
    for (int visit = 0; visit < 2; visit++) {
        stage_tick(s, 5);
        assert_false(stage_number(s, "d.Dialogue.speaking"));
        stage_set(s, "p.position.x", "0");
        stage_tick(s, 115);
        assert_string_equal(stage_text(s, "d.Dialogue.line"), "One, two.");
        stage_tick(s, 15);
        assert_string_equal(stage_text(s, "d.Dialogue.line"), "Three");
        stage_tick(s, visit * 100);
        assert_near(stage_number(s, "d.position.y"), visit * 0.5, 0);
        stage_set(s, "p.position.x", "9");
    }
    stage_close(s);
}

TEST(an_action_hurries_a_dialogue_and_the_last_to_start_has_the_floor)
{
    stage *s = stage_play(
        "<object name='a'><Dialogue text='A long first line|Next' pause='0' action='use'/></object>"
        "<object name='b'><Dialogue/><on action='jump' call='self.Dialogue.say' with='Hush; now'/></object>");
    stage_tick(s, 1);
    press(s, "use");
    assert_string_equal(stage_text(s, "a.Dialogue.line"), "A long first line");
    press(s, "use");
    stage_tick(s, 600);
    assert_string_equal(stage_text(s, "a.Dialogue.line"), "Next");
    press(s, "jump");
    assert_false(stage_number(s, "a.Dialogue.speaking"));
    assert_string_equal(stage_text(s, "b.Dialogue.line"), "Hush; now");
    stage_close(s);
}

static int green_pixels(stage *s)
{
    int width, height, count = 0;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    for (const unsigned char *p = pixels; p < pixels + (size_t)4 * width * height; p += 4)
        count += p[1] > p[0] + 60 && p[1] > p[2] + 60;
    free(pixels);
    return count;
}

TEST(a_dialogue_draws_its_words_as_they_come)
{
    stage *s = stage_open();
    s->def.pictures = true;
    stage_start(
        s,
        "<object><Dialogue text='MMMM MMMM MMMM' speed='10' pause='1' font_size='48' text_color='lime'/></object>");
    stage_tick(s, 2);
    int one_word = green_pixels(s);
    assert_true(one_word > 50);
    stage_tick(s, 90);
    assert_near(green_pixels(s), 3 * one_word, one_word / 2.0);
    stage_tick(s, 70);
    assert_int_equal(green_pixels(s), 0);
    stage_close(s);
}

TEST(readouts_and_gauges_follow_values_also_from_another_screen)
{
    stage *s = stage_play(
        "<game init='main hud'><screen name='main'><object name='p' position='-0.001 1.5 61.2'><Health current='25'/></object>"
        "<on action='use' destroy='p'/></screen><screen name='hud'><object name='h'>"
        "<Readout format='{{{main/p.name}}} {main/p.Health.current}%s {main/p.position.x} {main/p.position.y} {main/p.position.y|2} {main/p.position.z|clock}'/>"
        "<Gauge shows='main/p.Health.current' full='50'/></object></screen></game>");
    stage_tick(s, 1);
    assert_string_equal(stage_text(s, "h.Label.text"), "{p} 25%s 0 1.5 1.50 1:02");
    assert_near(stage_number(s, "h.Gauge.value"), 0.5, 0);
    press(s, "use");
    stage_tick(s, 1);
    assert_string_equal(stage_text(s, "h.Label.text"), "{} %s    ");
    assert_near(stage_number(s, "h.Gauge.value"), 0, 0);
    stage_close(s);
}

#define BUSY_GAME                                                                                                                        \
    "<game><type name='imp'><Lifetime seconds='0.4'/><on event='expired' after='0.3' add='p.Counter.value'/></type><screen name='main'>" \
    "<object name='p'><Counter/><Inventory/><Dialogue text='one|two|three' pause='0.3'/><Readout format='{self.Counter.value}'/>"        \
    "<Spawner type='imp' interval='0.25' limit='3' area='5 5 5'/><Tween target='self.scale.x' values='1; 2' repeat='bounce'/>"           \
    "<on event='changed' once='true' set='self.position' to='1 2 3' over='1' call='self.Inventory.give' with='key'/></object>"           \
    "<on action='use' save='mine'/><on action='jump' load='mine'/></screen></game>"

TEST(rules_in_mid_flight_go_on_from_a_snapshot_as_they_did_the_first_time)
{
    stage *s = stage_play(BUSY_GAME);
    tn_game *game = tn_engine_game(s->engine);
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    for (int round = 0; round < 12; round++) {
        stage_tick(s, 7);
        assert_true(tn_game_snapshot(game, snapshot));
        stage_tick(s, 90);
        uint64_t hash = tn_engine_hash(s->engine);
        assert_true(tn_game_restore(game, snapshot));
        stage_tick(s, 90);
        assert_int_equal(tn_engine_hash(s->engine), hash);
        assert_true(tn_game_restore(game, snapshot));
    }
    assert_near(stage_number(s, "p.Inventory.count"), 1, 0);
    tn_snapshot_destroy(snapshot);
    stage_close(s);
}

TEST(a_wire_saves_and_a_wire_of_a_fresh_game_loads_with_rules_in_mid_flight)
{
    const char *folder = test_folder();
    stage *games[2];
    for (int i = 0; i < 2; i++) {
        games[i] = stage_open();
        games[i]->def.forget_saves = false;
        games[i]->def.saves = folder;
        stage_start(games[i], BUSY_GAME);
        stage_tick(games[i], i ? 0 : 64);
        press(games[i], i ? "jump" : "use");
        stage_tick(games[i], 90);
    }
    assert_int_equal(tn_engine_hash(games[1]->engine), tn_engine_hash(games[0]->engine));
    assert_vec3_near(stage_vec3(games[1], "p.position"), 1, 2, 3, 0);
    assert_near(stage_number(games[1], "p.Inventory.count"), 1, 0);
    stage_close(games[0]);
    stage_close(games[1]);
}

TEST(addresses_in_fields_are_checked_for_each_object)
{
    static const char *const cases[][2] = {
        {"<Readout format='{plyer.position.x}'/>", "did you mean 'player'"},
        {"<Readout format='a {player.scale'/>", "no partner"},
        {"<Readout format='{player.name|1}'/>", "a number is needed"},
        {"<Readout format='{player.scale.x|long}'/>", "'clock'"},
        {"<Gauge shows='player.Health.current'/>", "has no Health"},
        {"<Gauge shows='player.position'/>", "a number is needed"},
        {"<Gauge shows='other.position.x'/>", "'other'"},
        {"<Tween target='self.enabled' values='0; 1'/>", "is needed"},
        {"<Tween target='self.world_position' values='0 0 0; 1 1 1'/>", "not written"},
        {"<Tween values='0; 1'/>", "no address"},
        {"<Tween target='self.position' values='0 0 0; red'/>", "object.position"},
        {"<Spawner type='nothing'/>", "unknown type"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char xml[400];
        snprintf(
            xml, sizeof xml,
            "<game><type name='t'><Gauge shows='self.scale.x'/></type><screen name='main'><object name='player'/>"
            "<object extends='t'/><object extends='t'>%s</object></screen></game>",
            cases[i][0]);
        stage *s = stage_open();
        if (stage_try_start(s, xml) || !stage_reported(s, cases[i][1]))
            fail_msg("not refused as expected: %s", cases[i][0]);
        stage_close(s);
    }
}

TEST(a_clock_can_show_parts_of_a_second)
{
    stage *s = stage_play(
        "<object name='h' position='59.996 62.34 -1'><Readout format='{self.position.x|clock2} "
        "{self.position.y|clock1} {self.position.y|clock0} {self.position.z|clock3}'/></object>");
    stage_tick(s, 1);
    assert_string_equal(stage_text(s, "h.Label.text"), "1:00.00 1:02.3 1:03 0:00.000");
    stage_close(s);
}

TEST(a_game_that_is_loaded_starts_only_what_had_not_started)
{
    const char *xml =
        "<object name='p'><Counter/><on event='start' add='self.Counter.value'/></object>"
        "<on event='start' add='p.Counter.value' by='10'/>";
    for (int ticks = 0; ticks < 2; ticks++) {
        stage *first = stage_play(xml), *second = stage_play(xml);
        stage_tick(first, ticks);
        stage_tick(second, 1 - ticks);
        const char *path = stage_path(first, "start.save");
        assert_true(tn_game_save(tn_engine_game(first->engine), path));
        assert_true(tn_game_load(tn_engine_game(second->engine), path));
        stage_tick(second, 3);
        assert_near(stage_number(second, "p.Counter.value"), 11, 0);
        stage_close(first);
        stage_close(second);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counter_keeps_its_bounds_and_reports_each_once),
        cmocka_unit_test(a_long_countdown_does_not_drift),
        cmocka_unit_test(an_inventory_gives_and_takes_one_item_at_a_time),
        cmocka_unit_test(a_spawner_keeps_its_timetable_its_limit_and_its_total),
        cmocka_unit_test(a_spawner_throws_a_body_the_way_that_it_faces),
        cmocka_unit_test(a_tween_goes_through_its_values_and_repeats_as_told),
        cmocka_unit_test(a_dialogue_says_its_lines_in_turn_while_its_trigger_is_on),
        cmocka_unit_test(an_action_hurries_a_dialogue_and_the_last_to_start_has_the_floor),
        cmocka_unit_test(a_dialogue_draws_its_words_as_they_come),
        cmocka_unit_test(readouts_and_gauges_follow_values_also_from_another_screen),
        cmocka_unit_test(rules_in_mid_flight_go_on_from_a_snapshot_as_they_did_the_first_time),
        cmocka_unit_test(a_wire_saves_and_a_wire_of_a_fresh_game_loads_with_rules_in_mid_flight),
        cmocka_unit_test(addresses_in_fields_are_checked_for_each_object),
        cmocka_unit_test(a_clock_can_show_parts_of_a_second),
        cmocka_unit_test(a_game_that_is_loaded_starts_only_what_had_not_started),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
