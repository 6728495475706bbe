#include "scene/reloads.h"

#include "base/alloc.h"

#include <tenon/change.h>
#include <tenon/screen.h>

#define WOLF "<type name='wolf'><Look label='grey'/><Health max='50'/></type>"

static void set(const char *address, const char *value)
{
    assert_true(tn_address_set(the.game, address, value, TN_NOWHERE));
    tick();
}

static tn_ref component(const char *path, const tn_type *type)
{
    return tn_find_component(the.world, object_at(path), type, NULL);
}

static tn_object spawn(const char *type, const char *name)
{
    tn_object_def def;
    assert_true(tn_type_object(the.world, type, &def));
    def.name = name;
    tn_object object = tn_spawn_type(the.world, type, &def);
    tick();
    return object;
}

TEST(only_what_was_edited_changes)
{
    play(GAME(SCREEN("<object name='player' position='1 2 3'><Health/><Look scale='1 1 1'/>"
                     "</object>")));
    tn_ref health = component("player", TN_TYPE(Health));
    set("player.position", "7 8 9");
    set("player.Health.current", "40");
    set("player.Look.scale.x", "5");
    edit("1 1 1", "1 1 2");
    edit("<Health/>", "<Health max='200'/>");
    assert_value("player.position", "7 8 9");
    assert_value("player.Look.scale", "5 1 2");
    assert_value("player.Health.max", "200");
    assert_value("player.Health.current", "40");
    assert_true(tn_same_ref(health, component("player", TN_TYPE(Health))));
    assert_true(tn_is_marked(the.world, health, Health, max));
    assert_false(tn_is_marked(the.world, health, Health, current));
}

TEST(a_moved_object_is_there_before_the_next_tick_and_is_not_interpolated)
{
    play(GAME(SCREEN("<object name='a' position='1 2 3'><object name='b'/></object>")));
    set("a.position.x", "9");
    uint64_t ticks = tn_world_ticks(the.world);
    edit("1 2 3", "1 5 3");
    assert_value("a/b.world_position", "9 5 3");
    assert_true(tn_interpolated(the.world, object_at("a"), 0).origin.y == 5);
    assert_int_equal(tn_world_ticks(the.world), ticks);
}

TEST(an_edit_to_a_type_reaches_every_instance_that_does_not_override_it)
{
    play(GAME(WOLF "<type name='alpha' extends='wolf'/>" SCREEN(
        "<object name='a' extends='wolf'/><object name='b' extends='alpha'/>"
        "<object name='same' extends='wolf'><Health max='50'/></object>"
        "<object name='default' extends='wolf'><Health max='100'/></object>")));
    spawn("alpha", "spawned");
    assert_int_equal(edit("max='50'", "max='70'"), TN_RELOAD_TYPE);
    assert_value("a.Health.current", "70");
    assert_value("b.Health.max", "70");
    assert_value("spawned.Health.max", "70");
    assert_value("same.Health.max", "50");
    assert_value("default.Health.max", "100");
    spawn("wolf", "later");
    assert_value("later.Health.max", "70");
}

TEST(a_spawned_object_keeps_what_its_spawner_gave_it)
{
    play(GAME("<type name='t' tags='x'><object name='part'/></type>" SCREEN("")));
    spawn("t", "one");
    set("one.position", "4 0 0");
    edit("tags='x'>", "tags='y' position='0 1 0' scale='2'><Health/><object name='new'/>");
    assert_value("one.position", "4 0 0");
    assert_value("one.scale", "2 2 2");
    assert_value("one.tags", "y");
    assert_string_equal(parts_of("one"), "Health");
    assert_string_equal(children_of("one"), "new part");
}

TEST(objects_come_and_go_and_those_that_play_destroyed_stay_away)
{
    play(GAME(SCREEN("<object name='a'/><object name='b' scale='2'/><object name='coin'/>")));
    tn_object b = object_at("b");
    tn_destroy(the.world, object_at("coin"));
    edit("<object name='b' scale='2'/>", "<object name='c'><object name='d'/></object>");
    edit("name='coin'", "name='coin' scale='3'");
    assert_false(tn_exists(the.world, b));
    assert_int_equal(tn_object_count(the.world), 3);
    object_at("c/d");
}

TEST(a_renamed_or_unnamed_object_keeps_its_state)
{
    play(GAME(WOLF SCREEN(
        "<object extends='wolf' position='1 0 0'/>"
        "<object extends='wolf' position='2 0 0'/><object name='a'><Health/></object>")));
    tn_object first = tn_first_child(the.world, TN_NO_OBJECT);
    tn_object second = tn_next_sibling(the.world, first), named = object_at("a");
    edit("<object extends", "<object extends='wolf' position='3 0 0'/><object extends");
    edit("name='a'", "name='b'");
    edit("<object extends='wolf' position='1 0 0'/><object extends='wolf' position='2 0 0'/>",
         "<object extends='wolf' position='1 5 0'/><object extends='wolf' position='2 6 0'/>");
    assert_true(tn_position(the.world, first).y == 5 && tn_position(the.world, second).y == 6);
    assert_true(tn_same_object(named, object_at("b")));
    edit("<object extends='wolf' position='1 5 0'/>", "");
    assert_false(tn_exists(the.world, first));
    assert_true(tn_position(the.world, second).x == 2);
}

TEST(an_object_that_play_moved_elsewhere_is_still_reached)
{
    play(GAME(SCREEN("<object name='bag'/><object name='key'><Look label='a'/></object>")));
    tn_set_parent(the.world, object_at("key"), object_at("bag"), TN_KEEP_LOCAL);
    tick();
    edit("label='a'", "label='b'");
    assert_value("bag/key.Look.label", "b");
}

TEST(needs_are_injected_again)
{
    play(GAME(SCREEN("<object name='x'><Health name='a'/><AI speed='1'/>"
                     "<object name='y'><object name='z'><Rider/></object></object></object>")));
    set("x.AI.speed", "9");
    edit("<Health name='a'/>", "<Look/><Health name='b'/>");
    assert_string_equal(parts_of("x"), "Look Health:b AI");
    assert_value("x.AI.speed", "9");
    tn_ref health = component("x", TN_TYPE(Health));
    assert_true(tn_same_ref(tn_get(the.world, object_at("x"), AI)->health, health));
    assert_true(tn_same_ref(tn_get(the.world, object_at("x/y/z"), Rider)->mount, health));
    edit("name='y'>", "name='y'><Health/>");
    assert_true(tn_same_ref(tn_get(the.world, object_at("x/y/z"), Rider)->mount,
                            component("x/y", TN_TYPE(Health))));
}

TEST(references_follow_the_files_unless_play_changed_them)
{
    play(GAME(SCREEN("<object name='p'/><object name='q'/>"
                     "<object name='a'><Health/><AI target='p'/></object>"
                     "<object name='b'><Health/><AI target='p' /></object>")));
    set("b.AI.target", "q");
    edit("<AI target='p'/>", "<AI target='p'/><object name='p'/>");
    assert_true(tn_same_object(tn_get(the.world, object_at("a"), AI)->target, object_at("a/p")));
    assert_value("b.AI.target", "q");
    edit("target='p' /", "target='a' /");
    assert_value("b.AI.target", "a");
}

TEST(components_that_play_added_stay_and_can_refuse_a_reload)
{
    play(GAME(SCREEN("<object name='x'><Health/><Timer/></object>")));
    tn_add(the.world, object_at("x"), AI);
    tn_remove(the.world, object_at("x"), Timer);
    tick();
    edit("<Timer/>", "<Timer on='1'/><Look/>");
    assert_string_equal(parts_of("x"), "Health Look AI");
    assert_int_equal(try_edit("game.xml", "<Health/>", ""), TN_RELOAD_REFUSED);
    assert_error(reload_faults(), "missing-need", "AI", "Health");
    assert_string_equal(parts_of("x"), "Health Look AI");
}

TEST(a_faulty_edit_changes_nothing_however_often_it_is_tried)
{
    static const char *const faults[][3] = {
        {"label='grey'", "label='red' colour='1'", "unknown-field"},
        {"label='grey'/>", "label='red'>", "broken-xml"},
        {"<Health max='50'/>", "<AI/>", "missing-need"},
        {"<Timer/>", "<Rider/>", "missing-need"},
        {"<Timer/>", "<Timer files='lost.bin'/>", "missing-file"},
        {"<Timer/></object>", "<Timer on='1'/></object><object name='mine'/>", "duplicate-name"},
        {"name='wolf'", "name='wolf' extends='wolf'", "cycle"},
        {"</screen></game>", "<object na", "broken-xml"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(faults); i++) {
        play(GAME(WOLF SCREEN("<object name='a' extends='wolf'><Timer/></object>")));
        spawn("wolf", "mine");
        char *before = dump_world(the.world);
        for (int round = 0; round < 2; round++) {
            assert_int_equal(try_edit("game.xml", faults[i][0], faults[i][1]), TN_RELOAD_REFUSED);
            assert_int_equal(assert_error(reload_faults(), faults[i][2], "")->at.line, 1);
        }
        char *after = dump_world(the.world);
        assert_string_equal(before, after);
        test_free(before);
        test_free(after);
        edit("'grey'", "'black'");
        assert_value("mine.Look.label", "black");
    }
}

TEST(changes_to_several_files_apply_together_or_not_at_all)
{
    file("types.xml", "<types>" WOLF "</types>");
    play(GAME("<include file='types.xml'/>" SCREEN("<object name='a' extends='wolf'/>")));
    static const char types[] = "<types><type name='dog'><Look label='tame'/></type></types>",
                      game[] = GAME(
                          "<include file='types.xml'/>" SCREEN("<object name='a' extends='dog'/>"));
    tn_file_change changes[] = {{TN_CHANGED_BYTES, "types.xml", types, .size = sizeof types - 1},
                                {TN_CHANGED_BYTES, "game.xml", game, .size = sizeof game - 1}};
    assert_false(
        tn_scene_reload(the.scene, &(tn_reload_def){changes, 1, .diagnostics = reload_faults()}));
    assert_value("a.Look.label", "grey");
    assert_true(tn_scene_reload(the.scene, &(tn_reload_def){changes, .count = 2}));
    assert_value("a.Look.label", "tame");
    // What is in memory stands, though the disk has the old text.
    assert_true(tn_scene_reload(the.scene, NULL));
    assert_string_equal(parts_of("a"), "Look");
}

TEST(a_file_on_disk_is_read_as_on_a_load)
{
    file("row.xml", "<objects>\n<object name='a' scale='1'/>\n</objects>");
    play(GAME(SCREEN("<include file='row.xml'/>")));
    assert_int_equal(
        save_file("row.xml", "<objects>\r\n<object name='a' scale='1'/>\r\n</objects>"),
        TN_RELOAD_NOTHING);
    assert_int_equal(save_file("row.xml", "<objects>\n<object name='a' tags='\xe9'/>\n</objects>"),
                     TN_RELOAD_OBJECT);
    assert_value("a.tags", "é");
    assert_int_equal(save_file("row.xml", ""), TN_RELOAD_REFUSED);
    save_file("row.xml", "<objects>\n\n\n<object name='a'>\n<Health/></object>\n</objects>");
    assert_int_equal(tn_object_location(the.world, object_at("a")).line, 4);
    assert_int_equal(tn_component_location(the.world, component("a", TN_TYPE(Health))).line, 5);
}

TEST(an_asset_is_replaced_only_by_a_reload_that_succeeds)
{
    file("a.bin", "one");
    play(GAME(SCREEN("<object name='x'><Look model='a.bin'/><Timer files='a.bin'/></object>")));
    tick();
    tn_loaded old = tn_content_load(the.content, "data", "a.bin");
    file("a.bin", "two");
    tn_file_change changes[] = {{TN_CHANGED_ON_DISK, .path = "a.bin"},
                                {TN_CHANGED_BYTES, "game.xml", "<game><oops/></game>", .size = 20}};
    assert_false(
        tn_scene_reload(the.scene, &(tn_reload_def){changes, 2, .diagnostics = reload_faults()}));
    assert_int_equal(tn_content_load(the.content, "data", "a.bin").generation, old.generation);
    assert_memory_equal(tn_content_data(the.content, old)->bytes, "one", 3);
    assert_true(save_file("a.bin", "two"));
    assert_null(tn_content_data(the.content, old));
    assert_memory_equal(
        tn_content_data(the.content, tn_content_load(the.content, "data", "a.bin"))->bytes, "two",
        3);
    assert_true(tn_is_marked(the.world, component("x", TN_TYPE(Look)), Look, model));
    assert_true(tn_is_marked(the.world, component("x", TN_TYPE(Timer)), Timer, files));
}

TEST(no_event_reaches_a_wire_that_was_reloaded_away)
{
    play(GAME(SCREEN("<object name='x'><Health/><Look/>"
                     "<on event='damaged' set='self.Look.label' to='old'/></object>")));
    tn_call_method(the.world, component("x", TN_TYPE(Health)), "damage", &TN_FLOAT(1), 1, NULL);
    edit("set='self.Look.label' to='old'/></object>",
         "set='self.Look.play_range' to='7'/></object> ");
    tick();
    assert_value("x.Look.label", "");
    assert_value("x.Look.play_range", "7");
}

TEST(screens_and_settings_follow_the_files)
{
    play("<game><screen name='main'><object name='a'/></screen></game>");
    edit("<game><screen name='main'>", "<game tick_rate='30'><screen name='main' visible='no'>"
                                       "<system class='FrameCounter'/>");
    assert_int_equal(tn_game_clock(the.game)->rate, 30);
    assert_false(tn_screen_get_flags(tn_top_screen(the.game)).visible);
    assert_int_equal(tn_systems_count(tn_screen_systems(tn_top_screen(the.game))), 1);
    edit("<system class='FrameCounter'/>", "");
    assert_int_equal(tn_systems_count(tn_screen_systems(tn_top_screen(the.game))), 0);
    edit(" tick_rate='30'><screen name='main'", "><screen name='other'");
    tick();
    assert_string_equal(stack_of_screens(), "other");
    assert_int_equal(tn_game_clock(the.game)->rate, 60);
    assert_value("a.name", "a");
}

TEST(a_value_given_at_the_start_outlasts_a_reload)
{
    load(GAME(SCREEN("<object name='x'><Health/></object>")));
    assert_true(tn_address_override(the.scene, "x.Health.max", "5", TN_NOWHERE));
    start();
    edit("</screen>", "<object/></screen>");
    tn_restart_screen(the.game);
    tick();
    assert_value("x.Health.max", "5");
}

TEST(an_object_leads_back_to_its_text)
{
    play(GAME(
        "<type name='t' scale='2'><Look label='grey' scale='3'/><object name='c'/></type>" SCREEN(
            "<object extends='t'/><object name='a' extends='t'><Look scale.y='4'/></object>"
            "<object name='b' extends='t' position='1 2 3'/>")));
    assert_int_equal(edit("scale.y='4'", "scale.y='4.25'"), TN_RELOAD_OBJECT);
    assert_int_equal(edit("'grey'", "'silver'"), TN_RELOAD_TYPE);
    assert_string_equal(text_of(tn_scene_declaration(the.scene, the.world, object_at("b"))),
                        "<object name='b' extends='t' position='1 2 3'/>");
    assert_string_equal(text_of(tn_scene_declaration(the.scene, the.world, object_at("b/c"))),
                        "<object name='c'/>");
    tn_object unnamed = tn_first_child(the.world, TN_NO_OBJECT);
    assert_string_equal(text_of(tn_scene_declaration(the.scene, the.world, unnamed)),
                        "<object extends='t'/>");
    assert_null(tn_scene_declaration(the.scene, the.world, tn_create(the.world, NULL)).path);
}

// Each round takes every way, moves every line, and is refused once.
TEST(a_thousand_reloads_leak_nothing)
{
    play(GAME(WOLF SCREEN("<object name='a' extends='wolf' scale='1'/><object name='b'/>")));
    spawn("wolf", "mine");
    long settled = 0;
    for (int round = 0; round < 200; round++) {
        edit("scale='1'", "scale='2'");
        edit("scale='2'", "scale='1'");
        edit(round % 2 ? "<AI/>" : "<Health", round % 2 ? "" : "<AI/><Health");
        try_edit("game.xml", "<Health", "<Helth");
        edit("<game>", "<game>\n");
        tick();
        if (round == 19)
            settled = the.heap.blocks;
    }
    assert_int_in_range(the.heap.blocks, 0, settled + 2);
}

TEST(edits_of_one_object_take_bounded_memory)
{
    play(GAME(WOLF SCREEN("<object name='a' extends='wolf' scale='1'/>")));
    int whole = 0;
    for (int round = 0; round < 4000; round++)
        whole += edit(round % 2 ? "'2'" : "'1'", round % 2 ? "'1'" : "'2'") == TN_RELOAD_WHOLE;
    assert_int_in_range(whole, 1, 20);
}

// The teardown finds whatever is leaked.
TEST(a_reload_that_runs_out_of_memory_says_so_and_leaves_a_game_that_runs)
{
    static const char *const edits[][2] = {{"<Timer/>", "<Timer on='2'/><AI/>"},
                                           {"<Health max='50'/>", "<Health/><object/>"},
                                           {"</screen>", "<object extends='wolf'/></screen>"}};
    static const char xml[] =
        GAME(WOLF SCREEN("<object name='a' extends='wolf'><Timer/></object>"));
    for (size_t i = 0; i < TN_COUNT_OF(edits); i++) {
        tn_file_change change = {TN_CHANGED_SPAN,
                                 "game.xml",
                                 edits[i][1],
                                 strlen(edits[i][1]),
                                 (size_t)(strstr(xml, edits[i][0]) - xml),
                                 strlen(edits[i][0])};
        for (long request = 1, refused = 1; refused; request++) {
            play(xml);
            spawn("wolf", "mine");
            the.heap.fail_at = the.heap.requests + request;
            tn_reload_result result =
                tn_scene_reload(the.scene, &(tn_reload_def){&change, .count = 1});
            refused = the.heap.refused;
            the.heap.fail_at = 0;
            if (result == TN_RELOAD_REFUSED) {
                assert_error(the.errors, "out-of-memory", "");
                assert_string_equal(parts_of("a"), "Look Health Timer");
            }
            tn_diagnostics_clear(the.errors);
            tick();
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(only_what_was_edited_changes),
        SCENE_TEST(a_moved_object_is_there_before_the_next_tick_and_is_not_interpolated),
        SCENE_TEST(an_edit_to_a_type_reaches_every_instance_that_does_not_override_it),
        SCENE_TEST(a_spawned_object_keeps_what_its_spawner_gave_it),
        SCENE_TEST(objects_come_and_go_and_those_that_play_destroyed_stay_away),
        SCENE_TEST(a_renamed_or_unnamed_object_keeps_its_state),
        SCENE_TEST(an_object_that_play_moved_elsewhere_is_still_reached),
        SCENE_TEST(needs_are_injected_again),
        SCENE_TEST(references_follow_the_files_unless_play_changed_them),
        SCENE_TEST(components_that_play_added_stay_and_can_refuse_a_reload),
        SCENE_TEST(a_faulty_edit_changes_nothing_however_often_it_is_tried),
        SCENE_TEST(changes_to_several_files_apply_together_or_not_at_all),
        SCENE_TEST(a_file_on_disk_is_read_as_on_a_load),
        SCENE_TEST(an_asset_is_replaced_only_by_a_reload_that_succeeds),
        SCENE_TEST(no_event_reaches_a_wire_that_was_reloaded_away),
        SCENE_TEST(screens_and_settings_follow_the_files),
        SCENE_TEST(a_value_given_at_the_start_outlasts_a_reload),
        SCENE_TEST(an_object_leads_back_to_its_text),
        SCENE_TEST(a_thousand_reloads_leak_nothing),
        SCENE_TEST(edits_of_one_object_take_bounded_memory),
        SCENE_TEST(a_reload_that_runs_out_of_memory_says_so_and_leaves_a_game_that_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
