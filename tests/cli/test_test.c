// `tenon test`.
#include "support/test.h"
#include "base/file.h"
#include "program.h"
#include "scene/xml.h"
#include "support/files.h"

#include <tenon/tenon.h>

#include <signal.h>
#include <unistd.h>

// The ground is red until "use" turns it blue, and "jump" brings a menu that hides it.
static const char game[] =
    "<game width='64' height='36' init='s'><screen name='s'>"
    "<object name='cart'><Mover velocity='60 0 0'/><Fuse/></object>"
    "<object name='ground'><Panel stretch='both' color='red' radius='0'/></object>"
    "<on action='use' set='ground.Panel.color' to='blue'/></screen></game>";

typedef struct Fuse {
    int32_t burnt;
} Fuse;

// Stands for whatever a C game keeps outside its components.
static int32_t ticks_in_this_process;

static void burn(Fuse *self, const tn_tick *tick)
{
    self->burnt = ++ticks_in_this_process;
    if (tn_held(tick->input, 2, "left"))
        raise(SIGKILL);
    if (tn_held(tick->input, 2, "right"))
        tn_write_file("hanging", "", 0);
    while (tn_held(tick->input, 2, "right") && pause() != -1)
        continue;
}

TN_COMPONENT(Fuse, "", TN_FIELD(burnt, ""), TN_UPDATE(burn));

static int fuse_main(int argc, char **argv)
{
    static const tn_type *const components[] = {TN_TYPE(Fuse), NULL};
    return tn_main(argc, argv, &(tn_app){.game = ".", .components = components});
}

#define LAUNCH(in_folder, ...) \
    &(launch){.folder = in_folder, .main = fuse_main, .words = {"fuse", __VA_ARGS__}}
#define fuse(...) program_run(LAUNCH(__VA_ARGS__))
#define GOOD "<play><wait ticks='3'/><expect value='cart.Fuse.burnt' equals='3'/></play>"

static bool exists(const char *folder, const char *name)
{
    return access(test_path(folder, name), F_OK) == 0;
}

static tn_color middle_of(const char *folder, const char *name)
{
    tn_content *content = tn_content_create(&(tn_content_def){.folder = folder});
    const tn_image *image = tn_content_image(content, tn_content_load(content, "texture", name));
    assert_non_null(image);
    tn_color color = tn_image_pixel(image, image->width / 2, image->height / 2);
    tn_content_destroy(content);
    return color;
}

TEST(each_test_starts_afresh_and_passing_leaves_nothing_and_needs_no_graphics)
{
    const char *folder = game_folder(game), *temporary = test_folder();
    test_write(folder, "tests/b.xml", GOOD);
    test_write(folder, "tests/a.xml", GOOD);
    test_write(folder, "tests/notes.txt", "");
    char variable[512];
    snprintf(variable, sizeof variable, "TMPDIR=%s", temporary);
    launch *how = LAUNCH(folder, "test");
    how->variables[0] = variable;
    how->variables[1] = "VK_DRIVER_FILES=missing.json";
    process child = assert_status(program_run(how), 0);
    assert_contains(strstr(child.out, "ok    a (3 ticks"), "ok    b (3 ticks");
    assert_contains(child.out, "2 passed, 0 failed\n");
    assert_string_equal(child.err, "");
    assert_false(exists(folder, "test-results"));
    assert_int_equal(rmdir(temporary), 0);
    assert_contains(assert_status(fuse(folder, "test", "b"), 0).out, "1 passed");
}

TEST(a_failure_leaves_a_replay_and_a_screenshot_of_its_moment_until_it_is_mended)
{
    const char *folder = game_folder(game);
    test_write(folder, "tests/z.xml", GOOD);
    test_write(
        folder, "tests/far.xml",
        "<play><wait ticks='2'/>\n<expect value='cart.position.x' above='9'/><press action='use'/><wait ticks='2'/></play>");
    test_write(folder, "o/ut/far.png", "the user's own");
    process child = assert_status(fuse(folder, "test", "--out", "o/ut"), 1);
    assert_contains(child.err, "tests/far.xml:2:1: error: expected cart.position.x to be above 9");
    assert_contains(child.out, "FAIL  far");
    assert_contains(child.out, "o/ut/far.failed.replay\n");
    assert_contains(child.out, "1 passed, 1 failed");
    assert_near(middle_of(folder, "o/ut/far.failed.png").r, 1, 0.01);
    process replayed =
        fuse(folder, "--headless", "--replay", "o/ut/far.failed.replay", "--dump", "-");
    assert_contains(assert_status(replayed, 0).out, "{\"tick\": 5,");

    test_write(folder, "tests/far.xml", GOOD);
    assert_status(fuse(folder, "test", "--out", "o/ut"), 0);
    assert_false(exists(folder, "o/ut/far.failed.png") || exists(folder, "o/ut/far.failed.replay"));
    assert_true(exists(folder, "o/ut/far.png"));
}

TEST(a_crash_or_a_hang_fails_one_test_and_leaves_its_replay)
{
    const char *folder = game_folder(game);
    test_write(
        folder, "tests/crash.xml",
        "<play><press action='use'/><wait ticks='2'/><press action='left' player='2'/></play>");
    test_write(folder, "tests/z.xml", GOOD);
    process child = assert_status(fuse(folder, "test"), 1);
    assert_contains(child.err, "the game crashed (Killed), with 3 ticks finished");
    assert_contains(child.out, "1 passed, 1 failed");
    assert_near(middle_of(folder, "test-results/crash.failed.png").b, 1, 0.01);
    assert_status(fuse(folder, "--headless", "--replay", "test-results/crash.failed.replay"),
                  128 + SIGKILL);

    test_write(folder, "tests/hang.xml", "<play><press action='right' player='2'/></play>");
    assert_contains(assert_status(fuse(folder, "test", "hang", "--timeout", "1"), 1).err,
                    "stopped after 1 s");
}

TEST(an_interrupt_stops_the_tests_and_is_no_verdict)
{
    const char *folder = game_folder(game);
    test_write(folder, "tests/a.xml", "<play><press action='right' player='2'/></play>");
    test_write(folder, "tests/b.xml", GOOD);
    process child = program_start(LAUNCH(folder, "test", "--junit", "j.xml"));
    assert_true(wait_for_file(test_path(folder, "hanging")));
    kill(child.id, SIGINT);
    assert_string_equal(assert_status(program_wait(child), 128 + SIGINT).out,
                        "0 passed, 0 failed, 2 not run\n");
    assert_false(exists(folder, "j.xml"));
}

TEST(junit_tells_failures_from_errors_and_keeps_any_name_as_text)
{
    const char *folder = game_folder(game);
    test_write(folder, "tests/a.xml", "<play name='&lt;&quot;%s&amp;'/>");
    test_write(folder, "tests/b.xml",
               "<play><expect screen='s'/><expect value='cart.position.x' equals='4'/></play>");
    test_write(folder, "tests/c.xml", "<play><jump></play>");
    assert_status(fuse(folder, "test", "--junit", "j.xml"), 1);
    tn_xml *xml = tn_xml_read(&(tn_xml_def){.name = "j.xml", .path = test_path(folder, "j.xml")});
    assert_non_null(xml);
    const tn_xml_element *suite = tn_xml_root(xml)->first_child, *test = suite->first_child;
    assert_string_equal(tn_xml_value(suite, "tests"), "3");
    assert_string_equal(tn_xml_value(suite, "failures"), "1");
    assert_string_equal(tn_xml_value(suite, "errors"), "1");
    assert_string_equal(tn_xml_value(test, "name"), "<\"%s&");
    assert_null(test->first_child);
    assert_string_equal(test->next->first_child->name, "failure");
    assert_contains(tn_xml_value(test->next->first_child, "message"),
                    "equal to 4, but after tick 0 it is 0");
    assert_string_equal(test->next->next->first_child->name, "error");
    tn_xml_destroy(xml);
}

TEST(a_broken_game_is_reported_once_and_no_tests_is_no_success)
{
    const char *folder =
        game_folder("<game><screen name='s'><object><Nonsense/></object></screen></game>");
    assert_contains(assert_status(tenon(NULL, "test", folder), 1).err, "no play scripts");
    test_write(folder, "tests/one.xml", "<play/>");
    test_write(folder, "tests/two.xml", "<play/>");
    process child = assert_status(tenon(folder, "test", "game.xml"), 1);
    assert_contains(child.out, "0 passed, 2 failed");
    assert_null(strstr(strstr(child.err, "error: ") + 1, "error: "));
    assert_contains(assert_status(tenon(NULL, "test", folder, "twoo"), 1).err,
                    "did you mean 'two'?");
    assert_contains(assert_status(tenon(NULL, "test", "gone"), 1).err, "cannot open the game");
}

TEST(a_picture_is_written_on_request_and_then_compared)
{
    const char *folder = game_folder(game);
    test_write(folder, "tests/t.xml",
               "<play><expect picture='p.png' width='32' height='18'/></play>");
    assert_contains(assert_status(fuse(folder, "test"), 1).err, "no picture './tests/p.png'");
    assert_false(exists(folder, "tests/p.png"));
    assert_contains(assert_status(fuse(folder, "test", "--update"), 0).err,
                    "wrote './tests/p.png'");
    assert_string_equal(
        assert_status(fuse(folder, "test", "--set", "ground.Panel.color=#fa0404"), 0).err, "");

    process child = assert_status(fuse(folder, "test", "--set", "ground.Panel.color=#e00000"), 1);
    assert_contains(child.err, "100% of the pixels differ from 'p.png', and 0.1% may");
    assert_near(middle_of(folder, "test-results/t.line-1.drawn.png").r, 0xe0 / 255.0, 0.01);
    assert_near(middle_of(folder, "test-results/t.line-1.difference.png").g, 0, 0);

    test_write(folder, "tests/t.xml", "<play><expect picture='p.png'/></play>");
    assert_contains(assert_status(fuse(folder, "--headless", "--play", "tests/t.xml"), 1).err,
                    "is 32 by 18 pixels, but the game is drawn at 64 by 36");
    test_write(folder, "tests/p.png", "no picture");
    assert_contains(assert_status(fuse(folder, "test"), 1).err, "cannot load 'p.png'");
}

TEST(an_expected_picture_that_is_written_wrongly_is_an_error_before_the_run)
{
    const char *const cases[][2] = {
        {"picture='p.jpg'", "must end in .png"},
        {"picture='p.png' width='4'", "both"},
        {"picture='p.png' within='1'", "can never fail"},
        {"picture='p.png' ticks='4'", "takes only"},
        {"value='cart.position.x' equals='0' width='4'", "only with 'picture'"},
    };
    const char *folder = game_folder(game);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[120];
        snprintf(script, sizeof script, "<play><expect %s/></play>", cases[i][0]);
        assert_contains(
            assert_status(fuse(folder, "check", "--play", test_write(folder, "t.xml", script)), 1)
                .err,
            cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_test_starts_afresh_and_passing_leaves_nothing_and_needs_no_graphics),
        cmocka_unit_test(
            a_failure_leaves_a_replay_and_a_screenshot_of_its_moment_until_it_is_mended),
        cmocka_unit_test(a_crash_or_a_hang_fails_one_test_and_leaves_its_replay),
        cmocka_unit_test(an_interrupt_stops_the_tests_and_is_no_verdict),
        cmocka_unit_test(junit_tells_failures_from_errors_and_keeps_any_name_as_text),
        cmocka_unit_test(a_broken_game_is_reported_once_and_no_tests_is_no_success),
        cmocka_unit_test(a_picture_is_written_on_request_and_then_compared),
        cmocka_unit_test(an_expected_picture_that_is_written_wrongly_is_an_error_before_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
