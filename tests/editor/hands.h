// An editor in a real window, worked with a real pointer and real keys.
//
// It runs inside the test, which turns its loop after each action until it is at rest. So nothing
// depends on how fast the machine is.
#pragma once

#include "editor/viewport.h"
#include "support/files.h"
#include "support/test.h"

// Skips the test without Xvfb or xdotool. All of a program's tests share one display.
tn_editor *hands_open(const char *folder, const tn_app *app);
tn_editor *hands_open_xml(const char *game_xml);
void hands_close(tn_editor *editor);
// A cmocka teardown, for each test and for the group.
int hands_tidy(void **state);
int hands_leave(void **state);
#define HANDS_TEST(name) cmocka_unit_test_teardown(name, hands_tidy)

void hands_settle(tn_editor *editor);
// Turns the loop until the condition holds. It fails after two minutes.
#define hands_wait(editor, condition)                               \
    for (int64_t last_ = tn_now() + 120 * TN_SECOND; !(condition);) \
    assert_true(tn_editor_turn(editor, TN_SECOND / 50) && tn_now() < last_)

// Runs xdotool, as in hands_do(editor, "key", "ctrl+z").
void hands_do(tn_editor *editor, const char *verb, const char *what);
void hands_enter(tn_editor *editor, const char *text); // Types it, then Enter.
void hands_move(tn_editor *editor, tn_vec2 pixel);
void hands_click_at(tn_editor *editor, tn_vec2 pixel);
void hands_click(tn_editor *editor, const char *widget);
// Presses the left button and moves. The second lets go too.
void hands_pull(tn_editor *editor, tn_vec2 from, tn_vec2 to);
void hands_drag(tn_editor *editor, tn_vec2 from, tn_vec2 to);

// In the window.
tn_vec2 pixel_of_widget(const char *widget);
tn_vec2 pixel_of_point(const tn_editor *editor, float x, float y, float z);

const char *folder_of(const tn_editor *editor);
// What saving would write to game.xml.
const char *edited_xml(const tn_editor *editor);
// The selection's last path, or "".
const char *selected_path(const tn_editor *editor);
