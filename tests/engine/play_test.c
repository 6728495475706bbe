#include "components/stage.h"
#include "engine/play.h"
#include "support/test.h"

#include <tenon/core.h>

// Counts what the simulation sees of its input.
typedef struct Listener {
    int32_t held, presses, second_presses, clicks, mood;
    float value;
    tn_vec2 pointer;
    tn_string word;
    uint32_t sides;
} Listener;

static void listen(Listener *self, const tn_tick *tick)
{
    self->held += tn_held(tick->input, 1, "forward");
    self->presses += tn_pressed(tick->input, 1, "jump");
    self->second_presses += tn_pressed(tick->input, 2, "jump");
    self->clicks += tn_released(tick->input, 1, "click");
    self->value = tn_action_value(tick->input, 1, "forward");
    self->pointer = tick->input->pointer.position;
}

TN_COMPONENT(Listener, "",
    TN_FIELD(held, ""),
    TN_FIELD(presses, ""),
    TN_FIELD(second_presses, ""),
    TN_FIELD(clicks, ""),
    TN_ENUM(mood, "calm wide_awake", ""),
    TN_FIELD(value, ""),
    TN_FIELD(pointer, ""),
    TN_FIELD(word, ""),
    TN_FLAGS(sides, "top left", ""),
    TN_UPDATE(listen));

static stage *open_game(void)
{
    static const tn_type *const components[] = {TN_TYPE(Listener), NULL};
    stage *s = stage_open();
    s->app.components = components;
    stage_start(s, "<game><screen name='main'>"
                   "<object name='ear' position='1 2 3' rotation='0 180 0'>"
                   "<Listener mood='wide_awake' word='Hi' sides='top left'/></object>"
                   "<on action='pause' push='menu'/></screen><screen name='menu'/></game>");
    return s;
}

static uint64_t ticks(stage *s)
{
    return tn_game_clock(tn_engine_game(s->engine))->ticks;
}

TEST(a_hold_lasts_exactly_its_ticks)
{
    stage *s = open_game();
    stage_script(
        s,
        "<hold action='forward' ticks='0'/><wait ticks='1'/><hold action='forward' ticks='7' strength='.5'/>");
    assert_near(stage_number(s, "ear.Listener.value"), 0.5, 0);
    stage_script(s, "<wait ticks='3'/>");
    assert_int_equal(stage_number(s, "ear.Listener.held"), 7);
    assert_int_equal(ticks(s), 11);
    stage_close(s);
}

TEST(each_press_takes_a_tick_and_is_seen_once_by_its_player)
{
    stage *s = open_game();
    stage_script(
        s,
        "<press action='jump'/><press action='jump forward'/><press action='jump' player='2'/><wait ticks='2'/>");
    assert_int_equal(stage_number(s, "ear.Listener.presses"), 2);
    assert_int_equal(stage_number(s, "ear.Listener.second_presses"), 1);
    assert_int_equal(stage_number(s, "ear.Listener.held"), 1);
    assert_int_equal(ticks(s), 5);
    stage_close(s);
}

TEST(a_click_points_presses_and_releases)
{
    stage *s = open_game();
    stage_script(s, "<point x='3' y='4'/>");
    assert_near(stage_number(s, "ear.Listener.pointer.y"), 4, 0);
    stage_script(s, "<click x='30' y='40'/>");
    assert_near(stage_number(s, "ear.Listener.pointer.x"), 30, 0);
    assert_int_equal(stage_number(s, "ear.Listener.clicks"), 1);
    stage_close(s);
}

TEST(expect_compares_values_not_spellings)
{
    stage *s = open_game();
    stage_script(
        s,
        "<expect value='ear.position' equals='(1, 2.0, 3e0)'/>"
        "<expect value='ear.position.z' above='2.9' below='3.1'/>"
        "<expect value='ear.position.z' equals='3.4' within='0.5'/>"
        "<expect value='ear.rotation' equals='0 -180 0'/>"
        "<expect value='ear.scale' equals='1'/>"
        "<expect value='ear.enabled' equals='YES'/>"
        "<expect value='ear.Listener.mood' equals='WideAwake'/>"
        "<expect value='ear.Listener.sides' equals='left top'/>"
        "<expect value='main/ear.Listener.word' equals='Hi'/>"
        "<expect screen='main'/><press action='pause'/><wait ticks='1'/><expect screen='menu'/>");
    assert_int_equal(ticks(s), 2);
    stage_close(s);
}

TEST(a_failed_expect_gives_its_line_and_the_value_found_and_the_script_goes_on)
{
    stage *s = open_game();
    assert_false(stage_try_script(s, "<wait ticks='2'/>\n"
                                     "<expect value='ear.position.z' above='3'/>\n"
                                     "<expect value='ear.position.y' above='0' below='2'/>\n"
                                     "<expect value='ear.position' equals='1 2 3.01'/>\n"
                                     "<expect value='ear.Listener.word' equals='hi'/>\n"
                                     "<expect value='ear.Listener.mood' equals='calm'/>\n"
                                     "<expect value='ear.enabled' equals='no'/>\n"
                                     "<expect screen='menu'/>\n"
                                     "<expect value='nobody.position.x' equals='0'/>"));
    assert_true(stage_reported(
        s, "play.xml:2:1: error: expected ear.position.z to be above 3, but after tick 2 it is 3"));
    assert_true(stage_reported(
        s, "play.xml:3:1: error: expected ear.position.y to be above 0 and below 2"));
    assert_true(stage_reported(s, "equal to 1 2 3.01, but after tick 2 it is 1 2 3"));
    assert_true(stage_reported(s, "equal to 'hi', but after tick 2 it is 'Hi'"));
    assert_true(stage_reported(s, "it is 'wide_awake'"));
    assert_true(stage_reported(s, "it is true"));
    assert_true(stage_reported(s, "play.xml:8:1: error: expected the screen 'menu' on top"));
    assert_true(stage_reported(s, "play.xml:9:"));
    stage_close(s);
}

TEST(a_faulty_script_runs_no_step)
{
    static const char *const cases[][2] = {
        {"<hodl action='jump' ticks='1'/>", "did you mean 'hold'?"},
        {"<hold action='jump' tick='1'/>", "did you mean 'ticks'?"},
        {"<hold action='jump'/>", "needs 'ticks'"},
        {"<hold action=' ' ticks='1'/>", "needs 'action'"},
        {"<hold action='forwrd' ticks='1'/>", "did you mean 'forward'?"},
        {"<wait ticks='-1'/>", "<wait> ticks:"},
        {"<wait ticks='1.5'/>", "<wait> ticks:"},
        {"<wait ticks='1' Ticks='2'/>", "twice"},
        {"<wait ticks='1'>30</wait>", "holds no text"},
        {"<wait ticks='1'><wait ticks='1'/></wait>", "cannot stand inside"},
        {"<press action='jump' player='5'/>", "<press> player:"},
        {"<expect value='ear.position.x'/>", "needs 'equals', 'above' or 'below'"},
        {"<expect equals='1'/>", "needs 'value' or 'screen'"},
        {"<expect value='ear.position.x' above='2' below='1'/>", "can never hold"},
        {"<expect value='ear.position' above='2'/>", "name one axis"},
        {"<expect value='ear.Listener.presess' equals='1'/>", "did you mean 'presses'?"},
        {"<expect value='ear.position.x' equals='1,5'/>", "comma"},
        {"<expect screen='mneu'/>", "did you mean 'menu'?"},
        {"<screenshot file='game.xml'/>", "must end in .png"},
    };
    stage *s = open_game();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char steps[200];
        snprintf(steps, sizeof steps, "<wait ticks='1'/>\n%s", cases[i][0]);
        tn_diagnostics_clear(s->diagnostics);
        assert_false(stage_try_script(s, steps));
        assert_error(s->diagnostics, NULL, cases[i][1]);
        assert_int_equal(tn_diagnostics_at(s->diagnostics, 0)->at.line, 2);
        assert_int_equal(tn_diagnostics_count(s->diagnostics), 1);
        assert_int_equal(ticks(s), 0);
    }
    stage_close(s);
}

TEST(a_newer_format_is_refused_by_name)
{
    const char xml[] = "<play format='2'><teleport/></play>";
    tn_diagnostics *list = tn_diagnostics_create(NULL);
    assert_null(tn_play_read(
        &(tn_xml_def){.name = "a.xml", .bytes = xml, .size = sizeof xml - 1, .diagnostics = list}));
    assert_error(list, "newer-format", "format 2");
    assert_int_equal(tn_diagnostics_count(list), 1);
    tn_diagnostics_destroy(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hold_lasts_exactly_its_ticks),
        cmocka_unit_test(each_press_takes_a_tick_and_is_seen_once_by_its_player),
        cmocka_unit_test(a_click_points_presses_and_releases),
        cmocka_unit_test(expect_compares_values_not_spellings),
        cmocka_unit_test(a_failed_expect_gives_its_line_and_the_value_found_and_the_script_goes_on),
        cmocka_unit_test(a_faulty_script_runs_no_step),
        cmocka_unit_test(a_newer_format_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
