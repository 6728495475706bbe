#include "scene/fixture.h"

#define OBJECT(contents) GAME(SCREEN("<object name='x'>" contents "</object>"))

TEST(every_unknown_name_gets_a_suggestion)
{
    static const char *const cases[][3] = {
        {OBJECT("<Helth/><AI/>"), "unknown-class", "'Health'"},
        {OBJECT("<component class='gcore.HealhtComponent'/>"), "unknown-class", "'Health'"},
        {OBJECT("<objcet/>"), "unknown-class", "'object'"},
        {OBJECT("<Look colour='red'/>"), "unknown-field", "'color'"},
        {OBJECT("<Look><colour value='red'/></Look>"), "unknown-field", "'color'"},
        {OBJECT("<Look shape='spere'/>"), NULL, "'sphere'"},
        {OBJECT("<object postion='1 2 3'/>"), "unknown-attribute", "'position'"},
        {OBJECT("<Timer action='jmup'/>"), "unknown-action", "'jump'"},
        {OBJECT("<Health/><on event='deid' quit='true'/>"), "unknown-event", "'died'"},
        {OBJECT("<Timer><on event='ring' quit='true'/></Timer>"), "unknown-event", "'rang'"},
        {OBJECT("<Health/><on event='died' call='self.Health.damge'/>"), "unknown-method",
         "'damage'"},
        {OBJECT("<Health/><on event='died' switch='mian'/>"), "unknown-screen", "'main'"},
        {OBJECT("<Health/><AI target='whel'/><object name='wheel'/>"), "dangling-reference",
         "'wheel'"},
        {GAME("<type name='fence'/>" SCREEN("<object extends='fense'><AI/></object>")),
         "unknown-type", "'fence'"},
        {GAME("<type name='fence'><Timer makes='Fence'/></type>"), "unknown-type", "'fence'"},
        {GAME(SCREEN("<system class='FrameConter'/>")), "unknown-system", "'FrameCounter'"},
        {GAME("<scren/>"), "unknown-element", "'screen'"},
        {GAME("<include fiel='a.xml'/>"), "unknown-attribute", "'file'"},
        {GAME("<path dir='.' type='modle'/>"), "bad-value", "'model'"},
        {"<game init='mane'>" SCREEN("") "</game>", "unknown-screen", "'main'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i][0], cases[i][1], "did you mean", cases[i][2]);
}

TEST(nothing_is_ignored_silently)
{
    static const char *const cases[][3] = {
        {OBJECT("<Look play_range='101'/>"), "out-of-range", "Look.play_range"},
        {OBJECT("<Look scale='1 2'/>"), NULL, "Look.scale"},
        {OBJECT("<Look scale.w='1'/>"), "unknown-field", "scale.w"},
        {OBJECT("<Look play_range='1' playrange='2'/>"), "duplicate-field", "twice"},
        {OBJECT("<Look label='a'><label value='b'/></Look>"), "duplicate-field", "twice"},
        {OBJECT("<Look><scale w='1'/></Look>"), "unknown-attribute", "'w'"},
        {OBJECT("<Look><scale><x/></scale></Look>"), "misplaced-element", "field"},
        {OBJECT("<Health hits='3'/>"), "not-saved", "Health.hits"},
        {OBJECT("<Look><object/></Look>"), "misplaced-element", "<object>"},
        {OBJECT("<component/>"), "missing-attribute", "class"},
        {OBJECT("Look shape='box'/>"), "stray-text", "Look shape"},
        {OBJECT("<object name='a.b'/>"), "bad-name", "a.b"},
        {OBJECT("<Look remove='true'/>"), "nothing-to-remove", "Look"},
        {OBJECT("<object name='c' remove='true'/>"), "nothing-to-remove", "'c'"},
        {OBJECT("<object remove='true'/>"), "nothing-to-remove", "name"},
        {OBJECT("<Look model='lost.bin'/>"), NULL, "lost.bin"},
        {OBJECT("<Look model='../out.bin'/>"), NULL, "out.bin"},
        {GAME(SCREEN("<object name='c' remove='true'/>")), "nothing-to-remove", "'c'"},
        {GAME(SCREEN("<Look/>")), "misplaced-element", "belongs in <object>"},
        {GAME("<object/>"), "misplaced-element", "belongs in <screen>"},
        {GAME("<type name='a b'/>"), "bad-name", "spaces"},
        {GAME("<type/>"), "bad-name", "needs a name"},
        {GAME("<screen/>"), "missing-attribute", "name"},
        {GAME("<type name='unused'><Look remove='true'/></type>"), "nothing-to-remove", "Look"},
        {GAME("<script file='a.lua'/>"), "no-scripting", "no scripting"},
        {GAME("<include file='lost.xml'/>"), NULL, "lost.xml"},
        {"<game tick_rate='0'/>", "out-of-range", "tick_rate"},
        {"<types/>", "not-a-game", "<types>"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i][0], cases[i][1], cases[i][2]);
}

TEST(a_component_name_that_no_address_can_hold_is_a_warning)
{
    assert_true(load(OBJECT("<Look name='a.b'/>")));
    assert_warning(the.errors, "bad-name", "a.b");
}

TEST(a_duplicate_name_points_at_the_first)
{
    static const char *const cases[] = {
        GAME("<type name='a'/>\n<type name='a'/>"),
        GAME("<screen name='a'/>\n<gamestate name='a'/>"),
        GAME(SCREEN("<object name='a'/>\n<object name='a'/>")),
        OBJECT("<object name='a'/>\n<object name='a'/>"),
        OBJECT("<Look name='a'/>\n<Look name='a'/>"),
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(assert_refused(cases[i], "duplicate-name", "'a'")->at.line, 2);
        assert_int_equal(assert_note(the.errors, "first declared")->at.line, 1);
    }
}

TEST(a_cycle_shows_its_chain)
{
    assert_refused(
        GAME(
            "<type name='a' extends='b'/><type name='b' extends='c'/><type name='c' extends='a'/>" SCREEN(
                "<object extends='b'><AI/></object>")),
        "cycle", "a -> b -> c -> a");
    assert_refused(GAME("<type name='a' extends='a'/>"), "cycle", "a -> a");
    assert_refused(
        GAME(
            "<type name='box'><object extends='lid'/></type><type name='lid' extends='box'/>" SCREEN(
                "<object extends='lid'/>")),
        "cycle", "contains itself", "box -> lid -> box");
    file("a.xml", "<types><include file='b.xml'/></types>");
    file("b.xml", "<types><include file='a.xml'/></types>");
    assert_refused(GAME("<include file='a.xml'/>"), "cycle", "a.xml -> b.xml -> a.xml");
    file("row.xml", "<objects><include file='row.xml'/></objects>");
    assert_refused(GAME(SCREEN("<include file='row.xml'/>")), "cycle", "row.xml -> row.xml");
    assert_refused(GAME("<include file='row.xml'/>"), "bad-include", "inside a screen");
    assert_true(load(
        GAME("<type name='cell'><Timer makes='cell'/></type>" SCREEN("<object extends='cell'/>"))));
}

TEST(needs_are_checked_on_whole_objects)
{
    assert_refused(OBJECT("<AI/>"), "missing-need", "'x'", "AI", "Health");
    assert_refused(OBJECT("<Health name='a'/><Health name='b'/><AI/>"), "ambiguous-need", "'a'",
                   "'b'");
    assert_refused(OBJECT("<Health name='a'/><AI health='c'/>"), "missing-need", "'c'");
    assert_refused(OBJECT("<Health/><Rider/>"), "missing-need", "Rider", "above");
    assert_refused(GAME("<type name='t'><Health/><AI/></type>" SCREEN(
                       "<object extends='t'><Health remove='true'/></object>")),
                   "missing-need", "AI");
    assert_refused(
        GAME("<type name='t'><AI/></type>" SCREEN("<object><Timer makes='t'/></object>")),
        "missing-need", "'t'");
    play(GAME("<type name='brain'><AI/></type>" SCREEN(
        "<object extends='brain'><Health/><object><object><Rider/></object></object></object>")));
}

TEST(what_depends_on_its_place_is_checked_in_every_place)
{
    assert_refused(GAME("<type name='t'><Health/><AI target='player'/></type>"
                        "<screen name='a'><object name='player'/><object extends='t'/></screen>"
                        "<screen name='b'><object name='lonely' extends='t'/></screen>"),
                   "dangling-reference", "player");
    assert_note(the.errors, "used by object 'lonely'");
}

TEST(an_error_in_a_type_is_reported_once_with_a_user)
{
    static const char *const faults[] = {
        "<Look colour='red'/>",          "<Look model='lost.bin'/>", "<AI/>",
        "<Health/><AI target='lost'/>",  "<Look remove='true'/>",    "<Rider/>",
        "<on event='died' quit='true'/>"};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        char types[256];
        snprintf(
            types, sizeof types,
            "<types><type name='fine'/><type name='t'>\n%s</type>\n<type name='u' extends='t'/></types>",
            faults[i]);
        file("types.xml", types);
        const tn_diagnostic *error = assert_refused(
            GAME(
                "<include file='types.xml'/><screen name='a'>\n\n\n<object name='one' extends='u'/><object name='two' extends='u'><Timer/></object></screen>"
                "<screen name='b'><object name='three' extends='u fine'/></screen>"),
            NULL);
        assert_string_equal(error->at.file, "types.xml");
        assert_int_equal(error->at.line, 2);
        assert_int_equal(assert_note(the.errors, "used by object 'one'")->at.line, 4);
        assert_int_equal(count_reports(TN_NOTE), 1);
    }
}

TEST(one_run_reports_every_screen_in_the_order_of_the_file)
{
    load(
        "<game>\n<screen name='a'><object><AI/></object>\n<object><Look model='lost.bin'/></object></screen>\n"
        "<screen name='b'><object><Look model='lost.bin'/></object>\n  <object><Look colour='red'/></object></screen>\n"
        "<nonsense/></game>");
    assert_int_equal(tn_diagnostics_count(the.errors), 5);
    for (int i = 0; i < 5; i++)
        assert_int_equal(tn_diagnostics_at(the.errors, i)->at.line, i + 2);
    tn_location at = assert_error(the.errors, "unknown-field",
                                  "Look has no field 'colour'; did you mean 'color'?")
                         ->at;
    assert_int_equal(at.column, 17);
    assert_int_equal(at.length, 6);
}

TEST(a_broken_include_causes_no_errors_about_what_it_held)
{
    file("types.xml", "<types><type name='t'></types>");
    assert_refused(GAME("<include file='types.xml'/>" SCREEN("<object extends='t'><AI/></object>")),
                   "broken-xml", "<type>");
}

TEST(faulty_wiring_is_found_without_running)
{
    static const char *const cases[][2] = {
        {"<on quit='true'/>", "either 'event' or 'action'"},
        {"<on event='died'/>", "does nothing"},
        {"<on event='rang' quit='true'/>", "no component of this object raises 'rang'"},
        {"<on event='died' set='self.position'/>", "needs a value"},
        {"<on event='died' to='1' quit='true'/>", "goes with 'set'"},
        {"<on event='died' set='self.Health.max' to='-1'/>", "Health.max"},
        {"<on event='died' set='self.Look.label' to='a'/>", "has no Look"},
        {"<on event='died' set='nobody.scale' to='1'/>", "no object 'nobody'"},
        {"<on event='died' set='self.name' to='a'/>", "not written"},
        {"<on event='died' call='other.Health.damage'/>", "takes 1 argument"},
        {"<on event='died' call='other.Health.damage' with='much'/>", "much"},
        {"<on event='died' call='other.AI.chase' with='nobody; 1'/>", "no object 'nobody'"},
        {"<on event='died' spawn='nothing'/>", "unknown type"},
        {"<on event='died' destroy='self/tail'/>", "no object 'self/tail'"},
        {"<on event='died' pop='nowhere'/>", "unknown screen"},
        {"<on action='use' destroy='other'/>", "no 'other'"},
        {"<on action='fly' quit='true'/>", "unknown action"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char xml[256];
        snprintf(xml, sizeof xml, OBJECT("<Health/>%s"), cases[i][0]);
        assert_refused(xml, NULL, cases[i][1]);
    }
    assert_refused(GAME(SCREEN("<on action='use' destroy='self'/>")), NULL, "no 'self'");
}

TEST(a_fault_gets_a_note_of_its_user_only_if_it_lies_outside_that)
{
    assert_refused(GAME("<screen name='s'><object name='a'><on event='moved' destroy='x'/></object>"
                        "</screen>"),
                   NULL);
    assert_int_equal(count_reports(TN_NOTE), 0);

    // In its own file, the fault lies at an offset that the object covers in the other.
    file("types.xml",
         "<types>                                                                      "
         "<type name='t'><on event='moved' destroy='x'/></type></types>");
    assert_refused(GAME("<include file='types.xml'/><screen name='s'><object name='a' extends='t'>"
                        "<!-- This comment stretches the object over that offset. --><Timer/>"
                        "</object></screen>"),
                   NULL);
    assert_note(the.errors, "used by object 'a'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_unknown_name_gets_a_suggestion),
        SCENE_TEST(nothing_is_ignored_silently),
        SCENE_TEST(a_component_name_that_no_address_can_hold_is_a_warning),
        SCENE_TEST(a_duplicate_name_points_at_the_first),
        SCENE_TEST(a_cycle_shows_its_chain),
        SCENE_TEST(needs_are_checked_on_whole_objects),
        SCENE_TEST(what_depends_on_its_place_is_checked_in_every_place),
        SCENE_TEST(an_error_in_a_type_is_reported_once_with_a_user),
        SCENE_TEST(one_run_reports_every_screen_in_the_order_of_the_file),
        SCENE_TEST(a_broken_include_causes_no_errors_about_what_it_held),
        SCENE_TEST(faulty_wiring_is_found_without_running),
        SCENE_TEST(a_fault_gets_a_note_of_its_user_only_if_it_lies_outside_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
