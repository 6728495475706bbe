// What a person does to the window, and what the game sees of it.
#include "base/file.h"
#include "display.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/tenon.h>

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Reporter {
    float travelled;
    tn_vec2 view;
    int32_t unseen_ticks; // Since the last frame.
} Reporter;

// It writes down what it sees, so that a test can wait for that however slow the machine is.
static void report(Reporter *self, const tn_tick *tick)
{
    const tn_input *input = tick->input;
    self->view = input->view_size;
    self->travelled += tn_action_value(input, 1, "forward") + input->pointer.motion.x;
    char text[200];
    int size = snprintf(text, sizeof text, "view %.0fx%.0f. pointer %.0f. forward %d. map %d. %s.",
                        (double)self->view.x, (double)self->view.y,
                        (double)input->pointer.position.x, tn_held(input, 1, "forward"),
                        tn_held(input, 1, "map"), ++self->unseen_ticks > 90 ? "unseen" : "drawn");
    tn_write_file("report", text, (size_t)size);
}

static void notice_frame(Reporter *self, const tn_tick *tick)
{
    (void)tick;
    self->unseen_ticks = 0;
}

TN_COMPONENT(Reporter, "", TN_FIELD(travelled, ""), TN_FIELD(view, ""), TN_UPDATE(report), TN_DRAW(notice_frame));

static int reporter_main(int argc, char **argv)
{
    static const tn_type *const components[] = {TN_TYPE(Reporter), NULL};
    return tn_main(argc, argv, &(tn_app){.game = ".", .components = components});
}

typedef struct desk {
    display screen;
    const char *folder;
    process game;
    char window[24];
} desk;

static void wait_for_report(const desk *d, const char *part)
{
    tn_text text = {0};
    for (int waited = 0; waited < 12000 && !strstr(tn_text_get(&text), part); waited++) {
        usleep(10000);
        tn_text_clear(&text);
        tn_read_file(test_path(d->folder, "report"), 1000, &text);
    }
    assert_contains(tn_text_get(&text), part);
    tn_text_free(&text);
}

static desk open_desk(display screen, const char *key)
{
    char xml[300];
    snprintf(
        xml, sizeof xml,
        "<game name='Desk' width='200' height='150' clear_color='white'><action name='map' keys='%s'/>"
        "<screen name='s'><object><Reporter/></object></screen></game>",
        key);
    desk d = {screen, .folder = game_folder(xml)};
    d.game = program_start(
        &(launch){.folder = d.folder,
                  .variables = {screen.variable},
                  .main = reporter_main,
                  .words = {"desk", "--record", "r", "--dump", "-", "--screenshot", "end.png"}});
    wait_for_report(&d, "view 200x150.");
    const char *id = xdotool(screen, "search", "--sync", "--onlyvisible", "--name", "Desk").out;
    snprintf(d.window, sizeof d.window, "%ld", strtol(id, NULL, 10));
    xdotool(screen, "windowfocus", "--sync", d.window);
    return d;
}

// By Ctrl-C. Whatever was done to the window must replay without one.
static void close_desk(desk *d)
{
    kill(d->game.id, SIGINT);
    d->game = program_wait(d->game);
    close_display(&d->screen);
    assert_status(d->game, 128 + SIGINT);
    process replayed =
        program_run(&(launch){.folder = d->folder,
                              .main = reporter_main,
                              .words = {"desk", "--headless", "--replay", "r", "--dump", "-"}});
    assert_string_equal(assert_status(replayed, 0).err, "");
    assert_string_equal(replayed.out, d->game.out);
}

// A key that has been seen shows that those before it were handled.
static void settle(const desk *d)
{
    xdotool(d->screen, "keydown", "w");
    wait_for_report(d, "forward 1.");
    xdotool(d->screen, "keyup", "w");
    wait_for_report(d, "forward 0.");
}

static bool shows_overlay(const desk *d)
{
    tn_content *content = tn_content_create(&(tn_content_def){.folder = d->folder});
    const tn_image *image =
        tn_content_image(content, tn_content_load(content, "texture", "end.png"));
    assert_non_null(image);
    bool dark = tn_image_pixel(image, 11, 30).r < 0.5f;
    tn_content_destroy(content);
    return dark;
}

TEST(the_game_sees_the_pointer_and_the_size_and_losing_focus_lets_go_of_keys)
{
    desk d = open_desk(open_display(), "m");
    xdotool(d.screen, "windowsize", d.window, "320", "100");
    wait_for_report(&d, "view 320x100.");
    xdotool(d.screen, "mousemove", "--window", d.window, "77", "20", "key", "F2", "keydown", "w");
    wait_for_report(&d, "pointer 77. forward 1.");
    char root[24];
    snprintf(root, sizeof root, "%ld",
             strtol(xdotool(d.screen, "search", "--maxdepth", "0", "--name", "").out, NULL, 10));
    xdotool(d.screen, "mousemove", "0", "0", "windowfocus", root);
    wait_for_report(&d, "forward 0.");
    close_desk(&d);
    assert_true(shows_overlay(&d));
}

TEST(a_debug_key_that_the_game_binds_is_the_games_alone)
{
    desk d = open_desk(open_display(), "f2");
    xdotool(d.screen, "keydown", "F2");
    wait_for_report(&d, "map 1.");
    settle(&d);
    close_desk(&d);
    assert_false(shows_overlay(&d));
}

TEST(full_screen_comes_and_goes_and_a_minimised_game_ticks_without_drawing)
{
    display screen = open_managed_display();
    desk d = open_desk(screen, "m");
    settle(&d);
    xdotool(screen, "key", "F11");
    wait_for_report(&d, "view 640x480.");
    xdotool(screen, "key", "F11");
    wait_for_report(&d, "view 200x150.");
    xdotool(screen, "windowminimize", d.window);
    wait_for_report(&d, " unseen.");
    xdotool(screen, "windowactivate", d.window);
    wait_for_report(&d, " drawn.");
    close_desk(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_sees_the_pointer_and_the_size_and_losing_focus_lets_go_of_keys),
        cmocka_unit_test(a_debug_key_that_the_game_binds_is_the_games_alone),
        cmocka_unit_test(full_screen_comes_and_goes_and_a_minimised_game_ticks_without_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
