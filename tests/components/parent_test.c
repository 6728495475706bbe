// Addresses that name the parent.
#include "stage.h"
#include "support/test.h"

#include <tenon/tenon.h>

TEST(a_bar_follows_the_health_of_its_unnamed_parent_also_after_a_load)
{
    stage *s = stage_play(
        "<game><type name='creep'><Health max='30'/><on action='use' call='self.Health.damage' with='40'/>"
        "<object name='bar'><Gauge shows='../Health.current' full_from='../Health.max'/>"
        "<Readout format='{../Health.current} at {../position.y}'/></object></type>"
        "<type name='brute' extends='creep'><Health max='160'/></type><screen name='main'/></game>");
    tn_object brute = tn_spawn_type_at(stage_world(s), "brute", (tn_vec3){0, 2, 0});
    stage_tick(s, 1);
    tn_game *game = tn_engine_game(s->engine);
    assert_true(tn_game_save(game, stage_path(s, "a.save")));
    assert_true(tn_game_load(game, stage_path(s, "a.save")));
    stage_script(s, "<press action='use'/><wait ticks='1'/>");
    tn_world *world = stage_world(s);
    tn_object bar = tn_find_child(world, brute, "bar");
    assert_near(tn_get(world, bar, Gauge)->bar.value, 0.75, 0);
    assert_string_equal(tn_string_text(world, tn_get(world, bar, Label)->text), "120 at 2");
    stage_close(s);
}

TEST(a_gauge_is_empty_while_its_full_number_is_gone_or_equals_the_empty_one)
{
    stage *s = stage_play(
        "<object name='cap'><Counter value='20'/></object><on action='use' destroy='cap'/>"
        "<object name='g'><Counter value='15'/><Gauge shows='self.Counter.value' empty='10' full_from='cap.Counter.value'/></object>");
    stage_script(s, "<wait ticks='1'/><expect value='g.Gauge.value' equals='0.5'/>");
    stage_set(s, "cap.Counter.value", "10");
    stage_script(s, "<wait ticks='1'/><expect value='g.Gauge.value' equals='0'/>");
    stage_set(s, "cap.Counter.value", "12");
    stage_script(
        s, "<wait ticks='1'/><expect value='g.Gauge.value' equals='1'/>"
           "<press action='use'/><wait ticks='2'/><expect value='g.Gauge.value' equals='0'/>");
    stage_close(s);
}

TEST(a_class_that_extends_gauge_keeps_its_own_full_from)
{
    stage *s = stage_open();
    stage_write_text(s, "own.lua",
                     "component 'Meter' { extends = 'Gauge', fields = { full_from = 3 } }");
    stage_start(
        s,
        "<game><script file='own.lua'/><screen name='main'><object name='x'><Health current='50'/>"
        "<Meter shows='self.Health.current' full_from='4'/></object></screen></game>");
    stage_script(
        s,
        "<wait ticks='1'/><expect value='x.Meter.full_from' equals='4'/><expect value='x.Meter.value' equals='0.5'/>");
    stage_close(s);
}

TEST(wires_read_write_call_compare_and_destroy_ancestors)
{
    stage *s = stage_play(
        "<object name='top'><Counter name='c' value='3'/><object name='mid'><Health/><object name='leaf'><Counter/>"
        "<on action='use' if='.. == mid and ../.. != .. and self.Counter.value below ../Health.max' call='../Health.damage'"
        "    from='../../Counter:c.value' times='../../Counter:c.value'/>"
        "<on action='use' set='../position.x' to='4' over='0.05'/>"
        "<on action='jump' destroy='..'/></object></object></object>");
    stage_script(
        s,
        "<press action='use'/><wait ticks='9'/><expect value='top/mid.Health.current' equals='91'/>"
        "<expect value='top/mid.position.x' equals='4'/><press action='jump'/><wait ticks='2'/>");
    assert_true(TN_IS_NULL(tn_first_child(stage_world(s), stage_object(s, "top"))));
    stage_close(s);
}

TEST(a_spawned_type_may_have_any_parent_or_none)
{
    stage *s = stage_play(
        "<game><type name='leech'><on event='start' call='../Health.damage' with='1'/></type>"
        "<screen name='main'><object name='host'><Health/></object><on action='use' spawn='leech' at='host'/></screen></game>");
    tn_object_def def = tn_default_object_def();
    def.parent = stage_object(s, "host");
    tn_spawn_type(stage_world(s), "leech", &def);
    stage_script(
        s,
        "<press action='use'/><wait ticks='3'/><expect value='host.Health.current' equals='99'/>");
    assert_false(stage_try_script(s, "<expect value='../Health.max' equals='1'/>"));
    assert_true(stage_reported(s, "only an object has a '..'"));
    stage_close(s);
}

TEST(what_a_parent_lacks_is_found_before_the_game_runs)
{
    static const char *const cases[][2] = {
        {"<Gauge shows='../Counter.value'/>", "object '..' has no Counter"},
        {"<Gauge full_from='../Health.maxx'/>", "did you mean 'max'?"},
        {"<Gauge full_from='../Health.dead'/>", "a number is needed"},
        {"<Gauge shows='../../position.x'/>", "a screen is not a parent"},
        {"<Gauge shows='..'/>", "is not an address"},
        {"<Gauge shows='../'/>", "is not an address"},
        {"<Gauge shows='../Health'/>", "after '../' comes"},
        {"<on action='use' destroy='../kid'/>", "found by its name alone"},
        {"<on action='use' if='../Health.max / 2 > 1' destroy='..'/>", "no arithmetic"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char xml[256];
        snprintf(xml, sizeof xml, "<object><Health/><object name='kid'>%s</object></object>",
                 cases[i][0]);
        stage *s = stage_open();
        assert_false(stage_try_start(s, xml));
        assert_error(s->diagnostics, NULL, cases[i][1]);
        stage_close(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bar_follows_the_health_of_its_unnamed_parent_also_after_a_load),
        cmocka_unit_test(a_gauge_is_empty_while_its_full_number_is_gone_or_equals_the_empty_one),
        cmocka_unit_test(a_class_that_extends_gauge_keeps_its_own_full_from),
        cmocka_unit_test(wires_read_write_call_compare_and_destroy_ancestors),
        cmocka_unit_test(a_spawned_type_may_have_any_parent_or_none),
        cmocka_unit_test(what_a_parent_lacks_is_found_before_the_game_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
