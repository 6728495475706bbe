// The scripts of a running game are edited on the disk.
#include "components/stage.h"
#include "engine/engine.h"
#include "support/allocator.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/snapshot.h>

#define METER(fields, rest) "component 'Meter' { fields = { " fields " }, " rest " }\n"
#define ADDS(amount) "update = function(self) self.count = self.count + " amount " end,"
#define GAME(objects) "<game><script file='a.lua'/><screen name='main'>" objects "</screen></game>"
#define ONE "<object name='x'><Meter/></object>"

static stage *play(const char *script, const char *xml)
{
    stage *s = stage_open();
    stage_write_text(s, "a.lua", script);
    stage_start(s, xml);
    return s;
}

static void save(stage *s, const char *name, const char *text)
{
    stage_write_text(s, name, text);
    tn_engine_reload(s->engine);
    assert_no_errors(tn_engine_reload_report(s->engine));
    assert_no_errors(s->diagnostics);
}

static tn_ref find(stage *s, const char *object, const char *class)
{
    const tn_type_info *info = tn_registry_find(tn_engine_registry(s->engine), class);
    assert_non_null(info);
    return tn_find_component(stage_world(s), stage_object(s, object), info->type, NULL);
}

#define assert_number(s, address, number) assert_float_equal(stage_number(s, address), number, 0)

TEST(new_code_runs_on_the_old_state_and_is_not_attached_again)
{
#define ATTACH "attach = function(self) self.count = 100 end,"
    stage *s = play(METER("count = 0.0", ATTACH ADDS("1")), GAME(ONE));
    stage_tick(s, 5);
    tn_ref before = find(s, "x", "Meter");
    save(s, "a.lua", METER("count = 0.0", ATTACH ADDS("10")));
    stage_tick(s, 2);
    assert_number(s, "x.Meter.count", 125);
    assert_true(tn_same_ref(before, find(s, "x", "Meter")));
    stage_close(s);
}

TEST(fields_come_go_and_change_their_names_and_kinds)
{
    stage *s =
        play(METER("count = 0, gone = true, word = 'a', mood = { choices = { 'sad', 'glad' } }",
                   ADDS("1")),
             GAME(ONE));
    stage_set(s, "x.Meter.word", "kept");
    stage_set(s, "x.Meter.mood", "glad");
    stage_tick(s, 3);
    save(s, "a.lua",
         METER("added = 7.0, word = 'a', total = { default = 0.0, was = 'count' },"
               "mood = { choices = { 'sad', 'cross', 'glad' } }",
               ""));
    stage_tick(s, 3);
    assert_number(s, "x.Meter.total", 3);
    assert_number(s, "x.Meter.added", 7);
    assert_number(s, "x.Meter.mood", 2);
    assert_string_equal(stage_text(s, "x.Meter.word"), "kept");
    assert_null(tn_type_field(tn_component_type(stage_world(s), find(s, "x", "Meter")), "gone"));
    stage_close(s);
}

TEST(a_new_default_reaches_those_that_do_not_override_it)
{
    stage *s =
        play(METER("rate = 1.0", ""), GAME(ONE "<object name='y'><Meter rate='1'/></object>"));
    save(s, "a.lua", METER("rate = 2.0", ""));
    assert_number(s, "x.Meter.rate", 2);
    assert_number(s, "y.Meter.rate", 1);
    stage_close(s);
}

TEST(a_new_need_is_injected_or_refuses_the_reload)
{
#define HURTS            \
    METER("count = 0.0", \
          "needs = { health = 'Health' }, update = function(self) self.health:damage(1) end")
    stage *s = play(METER("count = 0.0", ADDS("1")), GAME(ONE));
    stage_write_text(s, "a.lua", HURTS);
    assert_false(tn_engine_reload(s->engine));
    assert_error(tn_engine_reload_report(s->engine), "missing-need", "Meter", "Health");
    stage_tick(s, 2);
    save(s, "game.xml", GAME("<object name='x'><Meter/><Health/></object>"));
    stage_tick(s, 3);
    assert_number(s, "x.Meter.count", 2);
    assert_number(s, "x.Health.current", 97);
    stage_close(s);
}

TEST(a_broken_script_costs_the_scene_none_of_its_values)
{
    stage *s = play(METER("count = 0.0", ADDS("1")),
                    GAME("<object name='x'><Meter count='50'/></object>"));
    static const char *const broken[] = {"component 'Meter' { fields = { cou", "", "error('no')"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        stage_write_text(s, "a.lua", broken[i]);
        assert_false(tn_engine_reload(s->engine));
        stage_tick(s, 1);
    }
    assert_int_equal(tn_diagnostics_at(tn_engine_reload_report(s->engine), 0)->at.line, 1);
    save(s, "a.lua", METER("count = 0.0", ADDS("100")));
    stage_tick(s, 1);
    assert_number(s, "x.Meter.count", 153);
    stage_close(s);
}

TEST(a_required_module_is_watched_too)
{
    stage *s = stage_open();
    stage_write_text(s, "tuning.lua", "return { step = 1 }");
    stage_write_text(s, "a.lua",
                     "local tuning = require 'tuning'\n" METER("count = 0.0", ADDS("tuning.step")));
    stage_start(s, GAME(ONE));
    save(s, "tuning.lua", "return { step = 50 }");
    stage_tick(s, 1);
    assert_number(s, "x.Meter.count", 50);
    stage_close(s);
}

TEST(classes_come_and_go_with_their_components)
{
    stage *s = play(METER("count = 0.0", ADDS("1")), GAME(ONE "<object name='y'/>"));
    save(s, "a.lua", "component 'Tag' { fields = { n = 4 } }\n" METER("count = 0.0", ADDS("1")));
    save(s, "game.xml", GAME("<object name='x'><Tag/><Meter/></object><object name='y'/>"));
    tn_add_type(stage_world(s), stage_object(s, "y"),
                tn_component_type(stage_world(s), find(s, "x", "Tag"))->type);
    stage_tick(s, 2);
    assert_number(s, "x.Tag.n", 4);
    stage_write_text(s, "game.xml", GAME(ONE "<object name='y'/>"));
    save(s, "a.lua", METER("count = 0.0", ADDS("1")));
    assert_null(tn_registry_find(tn_engine_registry(s->engine), "Tag"));
    assert_int_equal(tn_list_components(stage_world(s), stage_object(s, "x"), NULL, NULL, 0), 1);
    assert_int_equal(tn_list_components(stage_world(s), stage_object(s, "y"), NULL, NULL, 0), 0);

    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    assert_true(tn_game_snapshot(tn_engine_game(s->engine), snapshot));
    stage_tick(s, 5);
    tn_game_restore(tn_engine_game(s->engine), snapshot);
    assert_no_errors(s->diagnostics);
    tn_snapshot_destroy(snapshot);
    stage_tick(s, 1);
    assert_number(s, "x.Meter.count", 3);
    stage_close(s);
}

TEST(a_timer_that_is_running_calls_the_new_code)
{
#define RINGS(value)                                                                                                \
    METER(                                                                                                          \
        "count = 0.0",                                                                                              \
        "attach = function(self) self:after(0.5, 'ring') end, timers = { ring = function(self) self.count = " value \
        " end }")
    stage *s = play(RINGS("1"), GAME(ONE));
    stage_tick(s, 20);
    save(s, "a.lua", RINGS("22"));
    stage_tick(s, 15);
    assert_number(s, "x.Meter.count", 22);
    stage_close(s);
}

// Whatever kept a pointer into the old classes would be caught by the sanitizers.
TEST(the_sample_plays_on_through_reloads_while_it_is_profiled)
{
    uint64_t hashes[2];
    for (int reloads = 0; reloads < 2; reloads++) {
        stage *s = stage_open();
        stage_copy(s, ".", TEST_SOURCE_DIR "/samples/comet");
        s->def.pictures = true;
        stage_start(s, test_read(stage_path(s, "game.xml"), NULL));
        assert_true(tn_engine_profile(s->engine, true));
        for (int i = 0; i < 6; i++) {
            stage_hold(s, i % 2 ? "left" : "jump", 40);
            assert_true(!reloads || tn_engine_reload(s->engine));
        }
        assert_non_null(tn_engine_picture(s->engine));
        assert_true(tn_engine_write_trace(s->engine, stage_path(s, "trace.json")));
        hashes[reloads] = tn_engine_hash(s->engine);
        stage_close(s);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_thousand_reloads_of_a_script_leak_nothing)
{
    test_allocator heap;
    stage *s = stage_open();
    s->def.allocator = test_allocator_init(&heap);
    stage_write_text(s, "a.lua", METER("count = 0.0", ADDS("1")));
    stage_start(s, GAME(ONE));
    long settled = 0;
    for (int i = 0; i < 1000; i++) {
        stage_write_text(s, "game.xml", i % 2 ? GAME(ONE) : GAME(ONE "<object><Tag/></object>"));
        save(s, "a.lua",
             i % 2 ? METER("count = 0.0", ADDS("1"))
                   : "component 'Tag' {}\n" METER("count = 0.0, more = 'text'", ADDS("1")));
        stage_tick(s, 1);
        if (i == 99)
            settled = heap.bytes;
    }
    assert_int_in_range(heap.bytes, 0, settled + 1024);
    assert_number(s, "x.Meter.count", 1000);
    stage_close(s);
    assert_all_freed(&heap);
}

TEST(a_value_or_a_timer_that_a_reload_drops_is_warned_of_once)
{
    stage *s = play(METER("count = 0.0, part = 0.0, idle = 3, word = 'a'",
                          "attach = function(self) self.part = 0.5 self:after(9, 'ring') end, "
                          "timers = { ring = function() end, unused = function() end }," ADDS("1")),
                    GAME(ONE "<object name='y'><Meter/></object>"));
    stage_tick(s, 3);
    save(s, "a.lua", "\n" METER("total = 0.0, part = 0", "timers = { chime = function() end }"));
    const tn_diagnostics *report = tn_engine_reload_report(s->engine);
    const char *const lost[] = {"Meter.count is dropped: there is no such field",
                                "Meter.part is dropped", "Meter.ring_left is dropped"};
    assert_int_equal(tn_diagnostics_count(report), 3);
    for (int i = 0; i < 3; i++) {
        const tn_diagnostic *entry = tn_diagnostics_at(report, i);
        assert_contains(entry->message, lost[i]);
        assert_string_equal(entry->at.file, "a.lua");
        assert_int_equal(entry->at.line, 2);
    }
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_code_runs_on_the_old_state_and_is_not_attached_again),
        cmocka_unit_test(fields_come_go_and_change_their_names_and_kinds),
        cmocka_unit_test(a_new_default_reaches_those_that_do_not_override_it),
        cmocka_unit_test(a_new_need_is_injected_or_refuses_the_reload),
        cmocka_unit_test(a_broken_script_costs_the_scene_none_of_its_values),
        cmocka_unit_test(a_required_module_is_watched_too),
        cmocka_unit_test(classes_come_and_go_with_their_components),
        cmocka_unit_test(a_timer_that_is_running_calls_the_new_code),
        cmocka_unit_test(the_sample_plays_on_through_reloads_while_it_is_profiled),
        cmocka_unit_test(a_thousand_reloads_of_a_script_leak_nothing),
        cmocka_unit_test(a_value_or_a_timer_that_a_reload_drops_is_warned_of_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
