#include "program.h"
#include "support/files.h"
#include "support/test.h"

// A game whose third line is `line`.
static const char *game_with(const char *line)
{
    char xml[1000];
    snprintf(xml, sizeof xml, "<game>\n<screen name='s'>\n%s\n</screen>\n</game>\n", line);
    return game_folder(xml);
}

TEST(bad_input_stops_the_start_and_names_the_file_and_line)
{
    static const char *const cases[][4] = {
        {"<object><Visaul/></object>", "Visaul", "did you mean 'Visual'?", ""},
        {"<object><Health mx='1'/></object>", "mx", "did you mean 'max'?", ""},
        {"<object extends='fence'/>", "fence", "type", ""},
        {"<object><Visual model='gone.glb'/></object>", "gone.glb", "", ""},
        {"<include file='gone.xml'/>", "gone.xml", "", ""},
        {"<object position='1 2 x'/>", "position", "", ""},
        {"<object><Health max='1,5'/></object>", "comma", "", ""},
        {"<object name='wolf'><Visual shape='box'/><DynamicPhysics/><AI/></object>", "wolf", "AI",
         "Health"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *folder = game_with(cases[i][0]);
        process run = assert_status(
            tenon(NULL, "run", folder, "--headless", "--ticks", "1", "--dump", "-"), 1);
        assert_string_equal(run.out, "");
        assert_contains(run.err, "game.xml:3:");
        for (int part = 1; part < 4; part++)
            assert_contains(run.err, cases[i][part]);
        assert_contains(assert_status(tenon(NULL, "check", folder), 1).err, run.err);
    }
}

TEST(what_would_stop_a_later_screen_from_attaching_is_found)
{
    static const char *const cases[][2] = {
        {"<object><Visual/><Physics/><DynamicPhysics/></object>", "both fall and stay put"},
        {"<object scale='0'><Visual shape='box'/><Physics/></object>", "0 by 0 by 0"},
        {"<object><Camera near='10' far='1'/></object>", "'far' is not beyond 'near'"},
        {"<object><Sprite frame='5'/></object>", "no frame 5"},
        {"<object><Counter min='2' max='1'/></object>", "min is above its max"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char xml[300];
        snprintf(xml, sizeof xml, "<game><screen name='a'/>\n<screen name='b'>\n%s</screen></game>",
                 cases[i][0]);
        process child = assert_status(tenon(NULL, "check", game_folder(xml)), 1);
        assert_contains(child.err, "game.xml:3:");
        assert_contains(child.err, cases[i][1]);
        assert_contains(child.err, "\n1 error\n");
    }
}

TEST(a_type_that_cannot_attach_is_reported_once_whether_placed_or_spawned)
{
    const char *folder = game_folder(
        "<game>\n<type name='t'><Sprite frame='5'/></type>\n<type name='u'><Sprite frame='6'/></type>\n"
        "<screen name='a'><object name='x' extends='t'/><object name='y' extends='t'/></screen>\n"
        "<screen name='b'><object name='z' extends='t'><Spawner type='u'/></object></screen></game>");
    process child = assert_status(tenon(NULL, "check", folder), 1);
    assert_contains(strstr(child.err, "game.xml:2:"), "no frame 5");
    assert_contains(child.err, "note: used by object 'x'");
    assert_contains(strstr(child.err, "game.xml:3:"), "no frame 6");
    assert_contains(child.err, "\n2 errors\n");
}

TEST(a_screen_that_is_too_large_to_attach_quickly_is_only_read)
{
    char xml[3000] = "<game><type name='t0'><Visual/><Physics/><DynamicPhysics/></type>";
    size_t length = strlen(xml);
    for (int i = 0; i < 20; i++)
        length += (size_t)snprintf(
            xml + length, sizeof xml - length,
            "<type name='t%d'><object extends='t%d'/><object extends='t%d'/></type>", i + 1, i, i);
    snprintf(xml + length, sizeof xml - length,
             "<screen name='s'><object extends='t20'/></screen></game>");
    assert_status(tenon(NULL, "check", game_folder(xml)), 0);
}

TEST(a_check_calls_none_of_the_games_own_components)
{
    const char *folder = game_folder("<game><script file='a.lua'/><screen name='s'>"
                                     "<object><Loud/></object></screen></game>");
    test_write(folder, "a.lua", "component 'Loud' { attach = function(self) error('bang') end }");
    assert_status(tenon(NULL, "check", folder), 0);
    assert_contains(assert_status(tenon(NULL, "run", folder, "--headless", "--ticks", "0"), 1).err,
                    "bang");
}

TEST(a_missing_game_is_an_error_that_names_it)
{
    assert_contains(assert_status(tenon(NULL, "check", "nowhere"), 1).err,
                    "nowhere: error: cannot open the game");
    assert_contains(assert_status(tenon(NULL, "check", "."), 1).err, "game.xml");
}

TEST(a_clean_game_prints_no_diagnostic)
{
    const char *folder = game_with("<object/>");
    assert_string_equal(assert_status(tenon(folder, "check", "game.xml"), 0).err, "");
    assert_string_equal(assert_status(tenon(NULL, "check", folder, "--format", "json"), 0).out,
                        "[]\n");
}

TEST(an_error_shows_its_line_with_a_caret_under_the_fault)
{
    process child =
        tenon(NULL, "check", game_with("\t<object tags='é'><Visual colour='red'/></object>"));
    assert_string_equal(
        assert_status(child, 1).err,
        "game.xml:3:27: error: Visual has no field 'colour'; did you mean 'color'?\n"
        "    3 | \t<object tags='é'><Visual colour='red'/></object>\n"
        "      | \t                         ^~~~~~\n"
        "1 error\n");
}

TEST(an_excerpt_is_right_in_any_encoding_and_with_any_line_ends)
{
    const char *folder = game_folder(
        "<?xml version='1.0' encoding='ISO-8859-1'?>\r<game>\r\n<screen name='\xe9' x='1'/></game>");
    assert_contains(tenon(NULL, "check", folder).err,
                    "    3 | <screen name='é' x='1'/></game>\n      |                  ^\n");
}

TEST(a_long_line_is_cut_down_around_the_caret)
{
    char line[900];
    snprintf(line, sizeof line, "%400s<object bad='1'/>%400s", "", "");
    process child = assert_status(tenon(NULL, "check", game_with(line)), 1);
    const char *excerpt = strstr(child.err, "    3 | ..."),
               *caret_line = strstr(child.err, "      | ");
    assert_true(excerpt && caret_line && caret_line - excerpt < 140);
    assert_int_equal(strstr(excerpt, "bad=") - excerpt, strstr(caret_line, "^~~") - caret_line);
}

TEST(a_games_text_cannot_command_the_terminal)
{
    process child = assert_status(tenon(NULL, "check", game_with("<object name='\033[2J'/>")), 1);
    assert_contains(child.err, "<object name='\xef\xbf\xbd[2J'/>");
    assert_null(strchr(child.err, '\033'));
}

TEST(colour_shows_only_on_a_terminal_that_wants_it)
{
    launch how = {.terminal = true, .words = {TEST_PROGRAM, "check", game_with("<objet/>")}};
    assert_contains(program_run(&how).err, "\033[1;31merror:");
    how.variables[0] = "NO_COLOR=1";
    assert_null(strstr(program_run(&how).err, "\033[1"));
}

TEST(json_lists_every_error_on_standard_output)
{
    process child = assert_status(
        tenon(NULL, "check", game_with("<object><Health mx='1'/><Mover spin='\"'/></object>"),
              "--format=json"),
        1);
    assert_string_equal(child.err, "");
    assert_contains(
        child.out,
        "[\n  {\"file\": \"game.xml\", \"line\": 3, \"column\": 17, \"severity\": \"error\", \"message\": \"Health has no field 'mx'");
    assert_contains(child.out, "},\n  {\"file\": \"game.xml\", \"line\": 3, \"column\": 38,");
    assert_contains(child.out, "\\\"");
}

TEST(a_play_script_is_checked_with_its_game)
{
    const char *here = test_folder();
    test_write(here, "walk.xml", "<play>\n<press action='jmup'/>\n</play>");
    process child = assert_status(tenon(here, "check", game_with(""), "--play", "walk.xml"), 1);
    assert_contains(child.err, "walk.xml:2:16: error:");
    assert_contains(child.err, "    2 | <press action='jmup'/>");
}

TEST(explain_gives_each_value_with_the_line_that_it_came_from)
{
    const char *folder =
        game_folder("<game>\n<type name='t'><Health max='7'/></type>\n<screen name='s'>\n"
                    "<object name='o' extends='t'><Health current='3'/></object></screen></game>");
    process child = assert_status(tenon(NULL, "explain", folder, "o"), 0);
    assert_contains(strstr(child.out, "max"), "game.xml:2");
    assert_contains(strstr(child.out, "current"), "game.xml:4");
    assert_contains(assert_status(tenon(NULL, "explain", folder, "nobody"), 1).err, "nobody");
}

TEST(what_would_silently_do_nothing_is_a_warning)
{
    static const char *const cases[][2] = {
        {"<object name='player'/><object><PositionalTrigger/></object>", "the tag 'player'"},
        {"<object tags='hero'/><object><PositionalTrigger tag='heor'/></object>", "mean 'hero'?"},
        {"<object><Visual/><Collider/></object>", "this Collider does nothing"},
        {"<object><Readout text='Score'/></object>", "shows its 'format'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        process child = assert_status(tenon(NULL, "check", game_with(cases[i][0])), 0);
        assert_contains(child.err, "game.xml:3:");
        assert_contains(child.err, cases[i][1]);
    }
    const char *sound = game_folder(
        "<game><type name='t' tags='a, b'/><screen name='s'><object><Collider/><Physics/></object>"
        "<object><Collider sensor='true'/><PositionalTrigger tag='a'/></object></screen></game>");
    assert_string_equal(assert_status(tenon(NULL, "check", sound), 0).err, "");
}

TEST(a_slip_of_habit_is_told_what_to_write)
{
    static const char *const cases[][2] = {
        {"<object><Health points='1'/></object>", "it has max, current\n"},
        {"<object><RigidBody/></object>", "'tenon components' lists them"},
        {"<object type='crate'/>", "did you mean 'extends'?"},
        {"<object x='1'/>", "did you mean 'position.x'?"},
        {"<object color='red'/>", "such as <Visual>"},
        {"<crate/>", "<object extends=\"crate\"/>"},
        {"<object><crate/></object>", "<object extends=\"crate\"/>"},
        {"<object><Visual color='ff0000'/></object>", "write '#'"},
        {"<object><Particles colors='red, blue'/></object>", "';' between its items"},
        {"<object><on event='collided' quit='true'/></object>", "Physics is one that would"},
        {"<object><on action='use' if='self.tags == a || self' quit='1'/></object>", "write 'or'"},
        {"<object><on action='use' if='self &amp;&amp; self' quit='1'/></object>", "write 'and'"},
        {"<object><on action='use' if='!self.enabled' quit='1'/></object>", "write 'not'"},
        {"<object><on action='use' if='not (self)' quit='1'/></object>", "no brackets"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char xml[500];
        snprintf(xml, sizeof xml, "<game><type name='crate'/><screen name='s'>%s</screen></game>",
                 cases[i][0]);
        assert_contains(assert_status(tenon(NULL, "check", game_folder(xml)), 1).err, cases[i][1]);
    }
}

TEST(the_game_is_the_working_folder_unless_one_is_named)
{
    assert_contains(assert_status(tenon(game_with("<object/>"), "check"), 0).out, "no errors");
}

TEST(explain_writes_a_colour_in_hexadecimal_where_that_is_exact)
{
    const char *folder =
        game_with("<object name='o'><Visual color='crimson' emissive='0.5 0 0'/></object>");
    process child = assert_status(tenon(NULL, "explain", folder, "o"), 0);
    assert_contains(child.out, "color = #dc143c ");
    assert_contains(child.out, "emissive = 0.5 0 0 1 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_stops_the_start_and_names_the_file_and_line),
        cmocka_unit_test(what_would_stop_a_later_screen_from_attaching_is_found),
        cmocka_unit_test(a_type_that_cannot_attach_is_reported_once_whether_placed_or_spawned),
        cmocka_unit_test(a_screen_that_is_too_large_to_attach_quickly_is_only_read),
        cmocka_unit_test(a_check_calls_none_of_the_games_own_components),
        cmocka_unit_test(a_missing_game_is_an_error_that_names_it),
        cmocka_unit_test(a_clean_game_prints_no_diagnostic),
        cmocka_unit_test(an_error_shows_its_line_with_a_caret_under_the_fault),
        cmocka_unit_test(an_excerpt_is_right_in_any_encoding_and_with_any_line_ends),
        cmocka_unit_test(a_long_line_is_cut_down_around_the_caret),
        cmocka_unit_test(a_games_text_cannot_command_the_terminal),
        cmocka_unit_test(colour_shows_only_on_a_terminal_that_wants_it),
        cmocka_unit_test(json_lists_every_error_on_standard_output),
        cmocka_unit_test(a_play_script_is_checked_with_its_game),
        cmocka_unit_test(explain_gives_each_value_with_the_line_that_it_came_from),
        cmocka_unit_test(what_would_silently_do_nothing_is_a_warning),
        cmocka_unit_test(a_slip_of_habit_is_told_what_to_write),
        cmocka_unit_test(the_game_is_the_working_folder_unless_one_is_named),
        cmocka_unit_test(explain_writes_a_colour_in_hexadecimal_where_that_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
