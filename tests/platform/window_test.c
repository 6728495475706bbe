#include <tenon/window.h>

#include "support/test.h"

#include <SDL3/SDL.h>

static tn_window *open_offscreen(void)
{
    tn_window *window =
        tn_window_create(&(tn_window_def){"Test", 320, 200, .offscreen = true}, NULL);
    assert_non_null(window);
    return window;
}

static void push(tn_window *window, SDL_EventType type)
{
    assert_true(SDL_PushEvent(
        &(SDL_Event){.window = {type, .windowID = SDL_GetWindowID(tn_window_native(window))}}));
}

TEST(with_no_display_a_window_is_offscreen)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "none-such", SDL_HINT_OVERRIDE);
    tn_window *window = tn_window_create(NULL, NULL);
    assert_non_null(window);
    assert_true(tn_window_is_offscreen(window));
    assert_string_equal(SDL_GetCurrentVideoDriver(), "offscreen");
    assert_true(tn_window_size(window).x == 1280 && tn_window_size(window).y == 720);
    tn_window_destroy(window);
    assert_int_equal(SDL_WasInit(0), 0);
}

TEST(a_bad_size_is_an_error)
{
    tn_diagnostics *errors = tn_diagnostics_create(NULL);
    assert_null(tn_window_create(&(tn_window_def){"Test", 0, 200, .offscreen = true}, errors));
    assert_null(tn_window_create(&(tn_window_def){"Test", 200, 100000, .offscreen = true}, errors));
    assert_error(errors, "out-of-range", "16384", "200x100000");
    tn_diagnostics_destroy(errors);
}

TEST(two_windows_each_get_their_own_events_whichever_polls)
{
    tn_window *first = open_offscreen(), *second = open_offscreen();
    push(second, SDL_EVENT_WINDOW_CLOSE_REQUESTED);
    assert_true(tn_window_poll(first, 0));
    assert_false(tn_window_poll(second, 0));
    tn_window_destroy(second);
    assert_true(tn_window_poll(first, 1));
    SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_QUIT});
    assert_false(tn_window_poll(first, 0));
    tn_window_destroy(first);
}

TEST(uncovering_the_window_asks_for_one_redraw)
{
    tn_window *window = open_offscreen();
    tn_window_poll(window, 0);
    tn_window_take_damage(window);
    push(window, SDL_EVENT_WINDOW_EXPOSED);
    tn_window_poll(window, 0);
    assert_true(tn_window_take_damage(window));
    assert_false(tn_window_take_damage(window));
    tn_window_destroy(window);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_a_window_is_offscreen),
        cmocka_unit_test(a_bad_size_is_an_error),
        cmocka_unit_test(two_windows_each_get_their_own_events_whichever_polls),
        cmocka_unit_test(uncovering_the_window_asks_for_one_redraw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
