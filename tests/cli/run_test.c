#include "program.h"
#include "support/files.h"
#include "support/test.h"

#include <signal.h>
#include <unistd.h>

static const char cart[] =
    "<game init='a'>"
    "<screen name='a'><object name='cart'><Mover velocity='1 0 0'/><Health/></object>"
    "<on action='use' quit='true'/></screen>"
    "<screen name='b'><object name='other'/></screen></game>";

static const char *dump_of(const char *folder, const char *ticks)
{
    return assert_status(tenon(NULL, "run", folder, "--headless", "--ticks", ticks, "--dump", "-"),
                         0)
        .out;
}

TEST(the_dump_is_taken_after_the_last_tick)
{
    const char *folder = game_folder(cart);
    assert_near(dumped_position(dump_of(folder, "0"), "cart", 0), 0, 0);
    assert_near(dumped_position(dump_of(folder, "120"), "cart", 0), 2, 1e-4);
    assert_contains(dump_of(folder, "120"), "{\"tick\": 120, ");
}

TEST(the_long_form_gives_the_same_dump_as_the_short_form)
{
    const char *short_form = game_folder(
        "<game init='yard'><type name='solid'><Visual shape='box' color='#8a5a2b' scale='3 1 0.2' rotation='0 -90 0'/>"
        "<Physics/></type><screen name='yard'><object name='fence' extends='solid' position='4 0 1'/>"
        "<object name='crate' position='4 2 1'><Visual shape='box'/><DynamicPhysics mass='2.5'/><Health max='7'/>"
        "</object></screen></game>");
    const char *long_form = game_folder(
        "<game init='yard'><type name='solid'><component class='gcore.component.VisualComponent'><shape value='box'/>"
        "<color value='#8a5a2b'/><scale x='3' z='0.2'/><rotation y='-90'/></component>"
        "<component class='gcore.component.PhysicsComponent'/></type><gamestate name='yard'>"
        "<object name='fence' extends='solid'><component class='gcore.component.VisualComponent'>"
        "<position x='4' z='1'/></component></object>"
        "<object name='crate'><component class='gcore.component.VisualComponent'><shape value='box'/></component>"
        "<component class='gcore.component.DynamicPhysicsComponent'><mass value='2.5'/><position x='4' y='2' z='1'/></component>"
        "<component class='HealthComponent'><max value='7'/></component></object></gamestate></game>");
    assert_string_equal(dump_of(short_form, "0"), dump_of(long_form, "0"));
    assert_string_equal(dump_of(short_form, "60"), dump_of(long_form, "60"));
}

static const char *game_with_model(const char *spelling)
{
    char xml[200];
    snprintf(xml, sizeof xml,
             "<game><screen name='s'><object><Visual model='%s'/></object></screen></game>",
             spelling);
    const char *folder = game_folder(xml);
    test_write(folder, "vieux décor/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    return folder;
}

TEST(every_spelling_of_a_path_gives_the_same_dump)
{
    const char *clean = dump_of(game_with_model("vieux décor/a.obj"), "1");
    assert_contains(clean, "\"model\": \"vieux décor/a.obj\"");
    assert_string_equal(clean, dump_of(game_with_model("vieux décor\\a.obj"), "1"));
    assert_string_equal(clean, dump_of(game_with_model("./vieux décor/a.obj"), "1"));
    assert_string_equal(clean, dump_of(game_with_model("Vieux décor/A.OBJ"), "1"));
}

TEST(a_game_runs_from_any_working_folder_and_outputs_go_to_that_one)
{
    const char *game = game_with_model("vieux décor/a.obj"), *here = test_folder();
    assert_status(tenon(here, "run", test_path(game, "game.xml"), "--headless", "--ticks", "1",
                        "--dump", "état final.json"),
                  0);
    assert_string_equal(test_read(test_path(here, "état final.json"), NULL), dump_of(game, "1"));
    assert_status(tenon(test_path(game, "vieux décor"), "run", "..", "--headless", "--ticks", "1"),
                  0);
}

TEST(set_changes_a_value_before_the_start)
{
    const char *folder = game_folder(cart);
    process child = tenon(NULL, "run", folder, "--headless", "--ticks", "0", "--dump", "-", "--set",
                          "cart.position.z=4", "--set=a/cart.Health.max=9");
    assert_near(dumped_position(assert_status(child, 0).out, "cart", 2), 4, 0);
    assert_contains(child.out, "\"max\": 9, \"current\": 9");
    child = tenon(NULL, "run", folder, "--headless", "--ticks", "0", "--set", "cart.Helth.max=9");
    assert_contains(assert_status(child, 1).err, "did you mean 'Health'?");
}

TEST(screen_and_seed_choose_the_start)
{
    const char *folder = game_folder(cart);
    process child = assert_status(
        tenon(NULL, "run", folder, "--headless", "--ticks", "0", "--dump", "-", "--screen", "b"),
        0);
    assert_contains(child.out, "other");
    assert_null(strstr(child.out, "cart"));
    assert_contains(
        assert_status(tenon(NULL, "run", folder, "--headless", "--screen", "nowhere"), 1).err,
        "nowhere");
    child = assert_status(
        tenon(NULL, "run", folder, "--headless", "--ticks", "0", "--dump", "-", "--seed", "7"), 0);
    assert_string_not_equal(child.out, dump_of(folder, "0"));
}

static process play(const char *script, const char *flag, const char *value)
{
    const char *here = test_folder();
    test_write(here, "script.xml", script);
    return tenon(here, "run", game_folder(cart), "--headless", "--dump", "-", "--play",
                 "script.xml", flag, value);
}

TEST(a_run_ends_with_its_script_unless_ticks_are_given)
{
    const char script[] =
        "<play><wait ticks='10'/>\n<expect value='cart.position.x' above='0'/></play>";
    assert_contains(assert_status(play(script, NULL, NULL), 0).out, "{\"tick\": 10, ");
    assert_contains(assert_status(play(script, "--ticks", "25"), 0).out, "{\"tick\": 25, ");
    assert_string_equal(assert_status(play(script, "--ticks", "10"), 0).err, "");
    assert_contains(assert_status(play(script, "--ticks", "9"), 0).err,
                    "script.xml:2:1: warning: the run stops after tick 9");
    assert_contains(assert_status(play("<play screen='b'/>", NULL, NULL), 0).out, "other");
}

TEST(a_failed_or_unreached_expect_exits_with_1_and_still_dumps)
{
    process child = assert_status(
        play("<play>\n<expect value='cart.Health.current' equals='5'/></play>", NULL, NULL), 1);
    assert_contains(
        child.err,
        "script.xml:2:1: error: expected cart.Health.current to be equal to 5, but after tick 0 it is 100");
    assert_contains(child.out, "{\"tick\": 0, ");
    child =
        play("<play><press action='use'/><wait ticks='9'/><expect screen='a'/></play>", NULL, NULL);
    assert_contains(assert_status(child, 1).err, "the game ended after tick 1");
}

static unsigned read_number(const char *bytes, int size, bool big_endian)
{
    unsigned number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    return number;
}

TEST(pictures_and_sound_have_the_size_and_length_asked_for)
{
    const char *folder = game_folder(cart);
    test_write(folder, "script.xml", "<play><screenshot file='early.png'/></play>");
    assert_status(
        tenon(folder, "run", ".", "--headless", "--play", "script.xml", "--size", "33x17"), 0);
    assert_status(tenon(folder, "run", ".", "--headless", "--ticks", "30", "--screenshot", "a.png",
                        "--audio-out", "a.wav"),
                  0);

    const char *png = test_read(test_path(folder, "early.png"), NULL);
    assert_int_equal(read_number(png + 16, 4, true), 33);
    assert_int_equal(read_number(png + 20, 4, true), 17);
    assert_int_equal(read_number(test_read(test_path(folder, "a.png"), NULL) + 16, 4, true), 1280);
    size_t size;
    const char *wav = test_read(test_path(folder, "a.wav"), &size);
    assert_int_equal(read_number(wav + 22, 2, false), 2);
    assert_int_equal(read_number(wav + 34, 2, false), 16);
    assert_int_equal(size - 44, read_number(wav + 24, 4, false) / 2 * 4);
}

TEST(stats_keep_out_of_a_dump_on_standard_output)
{
    const char *folder = game_folder(cart);
    assert_contains(
        assert_status(tenon(NULL, "run", folder, "--headless", "--ticks", "3", "--stats"), 0).out,
        "ticks     3, ");
    process child =
        tenon(NULL, "run", folder, "--headless", "--ticks", "3", "--stats", "--dump", "-");
    assert_string_equal(child.out, dump_of(folder, "3"));
    assert_contains(child.err, "graphics  none");
}

TEST(a_failure_of_the_machine_exits_with_3)
{
    const char *folder = game_folder(cart);
    assert_contains(
        assert_status(tenon(NULL, "run", folder, "--headless", "--dump", "no/such/folder.json"), 3)
            .err,
        "cannot write 'no/such/folder.json'");
    assert_status(tenon(NULL, "run", folder, "--headless", "--screenshot", "."), 3);
    assert_contains(assert_status(tenon(NULL, "run", folder), 3).err, "no display");
    launch no_driver = {.variables = {"VK_DRIVER_FILES=missing.json"},
                        .words = {TEST_PROGRAM, "run", folder, "--headless", "--ticks", "0",
                                  "--screenshot", "a.png"}};
    assert_status(program_run(&no_driver), 3);
}

TEST(with_no_display_a_run_that_has_an_end_goes_ahead_headless)
{
    process child =
        assert_status(tenon(NULL, "run", game_folder(cart), "--ticks", "5", "--dump", "-"), 0);
    assert_contains(child.err, "warning: there is no display");
    assert_contains(child.out, "{\"tick\": 5, ");
}

TEST(a_long_run_shows_progress_and_an_interrupt_still_writes_its_files)
{
    const char *folder = game_folder(cart);
    process child =
        program_start(&(launch){.folder = folder,
                                .terminal = true,
                                .words = {TEST_PROGRAM, "run", ".", "--headless", "--ticks",
                                          "900000000000", "--dump", "end.json"}});
    char line[256] = "";
    while (!strstr(line, " of 900000000000 (0%)")) {
        ssize_t size = read(child.terminal, line, sizeof line - 1);
        assert_true(size > 0);
        line[size] = '\0';
    }
    kill(child.id, SIGINT);
    assert_status(program_wait(child), 128 + SIGINT);
    assert_true(dumped_position(test_read(test_path(folder, "end.json"), NULL), "cart", 0) > 0);
}

TEST(a_name_that_promises_another_format_is_warned_of)
{
    const char *folder = game_folder("<game width='8' height='8'><screen name='s'/></game>");
    process child = assert_status(tenon(folder, "run", "--headless", "--ticks", "1", "--screenshot",
                                        "a.JPG", "--audio-out", "a.ogg"),
                                  0);
    assert_contains(child.err, "warning: 'a.JPG' is written as PNG");
    assert_contains(child.err, "warning: 'a.ogg' is written as WAV");
    assert_memory_equal(test_read(test_path(folder, "a.JPG"), NULL), "\x89PNG", 4);
    child = assert_status(tenon(folder, "run", "--headless", "--ticks", "1", "--screenshot",
                                "jpg.png", "--audio-out", "take.2"),
                          0);
    assert_string_equal(child.err, "");
}

TEST(events_that_raise_each_other_without_end_stop_a_headless_run)
{
    const char *folder = game_folder(
        "<game><screen name='s'><object><Health max='1e30'/><Counter rate='-1' value='0.01'/>"
        "<on event='emptied' call='self.Health.damage' with='1e23'/>"
        "<on event='damaged' call='self.Health.damage' with='1e23'/>"
        "<on event='damaged' call='self.Health.damage' with='1e23'/></object></screen></game>");
    process child =
        assert_status(tenon(folder, "run", "--headless", "--ticks", "50", "--dump", "-"), 1);
    assert_contains(child.err, "events keep raising more events");
    assert_contains(child.out, "{\"tick\": 1,");
}

TEST(an_expect_with_ticks_waits_for_its_object_to_appear)
{
    const char *folder = game_folder(
        "<game init='a'><screen name='a'><object><Lifetime seconds='0.5'><on event='expired' switch='b'/>"
        "</Lifetime></object></screen><screen name='b'><object name='late'><Health/></object></screen></game>");
    test_write(folder, "patient.xml",
               "<play><expect value='late.Health.max' above='0' ticks='60'/></play>");
    test_write(folder, "hasty.xml",
               "<play><expect value='late.Health.max' above='0' ticks='9'/></play>");
    assert_status(tenon(folder, "run", "--headless", "--play", "patient.xml"), 0);
    assert_contains(assert_status(tenon(folder, "run", "--headless", "--play", "hasty.xml"), 1).err,
                    "'late'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dump_is_taken_after_the_last_tick),
        cmocka_unit_test(the_long_form_gives_the_same_dump_as_the_short_form),
        cmocka_unit_test(every_spelling_of_a_path_gives_the_same_dump),
        cmocka_unit_test(a_game_runs_from_any_working_folder_and_outputs_go_to_that_one),
        cmocka_unit_test(set_changes_a_value_before_the_start),
        cmocka_unit_test(screen_and_seed_choose_the_start),
        cmocka_unit_test(a_run_ends_with_its_script_unless_ticks_are_given),
        cmocka_unit_test(a_failed_or_unreached_expect_exits_with_1_and_still_dumps),
        cmocka_unit_test(pictures_and_sound_have_the_size_and_length_asked_for),
        cmocka_unit_test(stats_keep_out_of_a_dump_on_standard_output),
        cmocka_unit_test(a_failure_of_the_machine_exits_with_3),
        cmocka_unit_test(with_no_display_a_run_that_has_an_end_goes_ahead_headless),
        cmocka_unit_test(a_long_run_shows_progress_and_an_interrupt_still_writes_its_files),
        cmocka_unit_test(a_name_that_promises_another_format_is_warned_of),
        cmocka_unit_test(events_that_raise_each_other_without_end_stop_a_headless_run),
        cmocka_unit_test(an_expect_with_ticks_waits_for_its_object_to_appear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
