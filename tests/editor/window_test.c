// A designer's session from start to end.
#include "editor/hands.h"

#include "cli/program.h"

#define HEAD                                                                 \
    "<?xml version=\"1.0\"?>\n"                                              \
    "<!-- A yard. -->\n"                                                     \
    "<game name='Yard'>\n"                                                   \
    "  <type name=\"Crate\">\n"                                              \
    "    <Health max=\"10\"/>\n"                                             \
    "    <Visual color=\"peru\"/>   <!-- One metre across. -->\n"            \
    "  </type>\n"                                                            \
    "\n"                                                                     \
    "  <screen name=\"yard\">\n"                                             \
    "    <object name=\"floor\" position=\"0 -0.50 0\" scale=\"12 1 12\">\n" \
    "      <Visual color='olivedrab'/><Physics/>\n"                          \
    "    </object>\n"                                                        \
    "    <object name=\"ball\" position=\"-3 3 -3\">\n"                      \
    "      <Visual shape=\"sphere\"/><DynamicPhysics/>\n"                    \
    "    </object>\n"
#define TAIL        \
    "  </screen>\n" \
    "</game>\n"

static float height_of_ball(const tn_editor *editor)
{
    const tn_world *world = tn_editor_world(editor);
    return tn_position(world, tn_find(world, TN_NO_OBJECT, "ball")).y;
}

TEST(a_session_leaves_its_edits_in_the_file_and_nothing_else)
{
    tn_editor *editor = hands_open_xml(HEAD TAIL);
    hands_do(editor, "keydown", "ctrl"); // Which snaps.
    hands_drag(editor, pixel_of_widget("Palette/Crate"), pixel_of_point(editor, 1, 0, 2));
    assert_contains(edited_xml(editor), "position=\"1 0.5 2\"");
    assert_string_equal(selected_path(editor), "yard/crate");

    tn_gizmo gizmo;
    assert_true(tn_find_gizmo(editor->viewport, &gizmo));
    float grip = 1 + 0.8f * gizmo.length;
    hands_drag(editor, pixel_of_point(editor, grip, 0.5f, 2),
               pixel_of_point(editor, grip + 2, 0.5f, 2));
    hands_do(editor, "keyup", "ctrl");

    hands_click(editor, "Inspector/Health/max/value");
    hands_enter(editor, "25");
    hands_click(editor, "Add component");
    hands_enter(editor, "Counter");
    hands_click(editor, "Add component");
    hands_enter(editor, "Lifetime");
    assert_contains(edited_xml(editor), "<Lifetime/>");
    hands_do(editor, "key", "ctrl+z");

    hands_click(editor, "Toolbar/Play");
    hands_wait(editor, height_of_ball(editor) < 2);
    hands_click(editor, "Toolbar/Stop");
    assert_near(height_of_ball(editor), 3, 0);

    const char *path = test_path(folder_of(editor), "game.xml");
    assert_string_equal(test_read(path, NULL), HEAD TAIL);
    hands_do(editor, "key", "ctrl+s");
    assert_string_equal(test_read(path, NULL),
                        HEAD "    <object name=\"crate\" extends=\"Crate\" position=\"3 0.5 2\">\n"
                             "      <Health max=\"25\"/>\n"
                             "      <Counter/>\n"
                             "    </object>\n" TAIL);
    assert_no_errors(editor->diagnostics);
}

TEST(tenon_edit_hands_over_to_the_editor_which_needs_a_display)
{
    assert_contains(assert_status(tenon(game_folder(HEAD TAIL), "edit", "."), 3).err,
                    "no display to open the editor on");
    assert_contains(assert_status(tenon(NULL, "edit", "nowhere"), 1).err, "cannot open the game");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tenon_edit_hands_over_to_the_editor_which_needs_a_display),
        HANDS_TEST(a_session_leaves_its_edits_in_the_file_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, hands_leave);
}
