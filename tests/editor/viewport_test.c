#include "editor/hands.h"

#define YARD                                                                        \
    "<game><type name='Cart'><Visual/>"                                             \
    "<object name='lamp' position='0 1 0'><Visual shape='sphere'/></object></type>" \
    "<screen name='yard'>"                                                          \
    "<object name='floor' position='0 -1 0' scale='8 1 8'><Visual/></object>"       \
    "<object name='box' position='2 0 0.12345'><Visual color='blue'/></object>"     \
    "<object name='cart' extends='Cart' position='-2 0 0'/>"                        \
    "<object name='spot' position='0 2 0'/></screen></game>"

static tn_gizmo gizmo_of(const tn_editor *editor)
{
    tn_gizmo gizmo;
    assert_true(tn_find_gizmo(editor->viewport, &gizmo));
    return gizmo;
}

// In lengths of the handles, from their middle.
static tn_vec2 beside(const tn_editor *editor, float x, float y, float z)
{
    tn_gizmo gizmo = gizmo_of(editor);
    tn_vec3 point = tn_along(gizmo.origin, (tn_vec3){x, y, z}, gizmo.length);
    return pixel_of_point(editor, point.x, point.y, point.z);
}

static int count_outline(tn_editor *editor)
{
    const tn_image *image = tn_graphics_read(editor->graphics, editor->viewport->picture);
    const uint8_t *pixel = image->pixels;
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++, pixel += 4)
        count += (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == TN_GUI_SELECTED >> 8;
    return count;
}

static bool shows_blue_at(tn_editor *editor, float x, float y, float z)
{
    tn_vec2 at;
    assert_true(tn_viewport_project(editor->viewport, (tn_vec3){x, y, z}, &at));
    const tn_image *image = tn_graphics_read(editor->graphics, editor->viewport->picture);
    const uint8_t *pixel = image->pixels;
    pixel += 4 * (lroundf(at.y) * image->width + lroundf(at.x));
    return pixel[2] > 2 * pixel[0] && pixel[2] > 2 * pixel[1];
}

TEST(a_click_takes_what_is_in_front_and_a_second_takes_the_part_of_an_instance)
{
    tn_editor *editor = hands_open_xml(YARD);
    assert_int_equal(count_outline(editor), 0);
    hands_click_at(editor, pixel_of_point(editor, 2, 0, 0));
    assert_string_equal(selected_path(editor), "yard/box");
    int outline = count_outline(editor);
    assert_true(outline > 50 && outline < 1000);

    hands_click_at(editor, pixel_of_point(editor, -2.3f, 1, 0));
    assert_string_equal(selected_path(editor), "yard/cart");
    hands_do(editor, "click", "1");
    assert_string_equal(selected_path(editor), "yard/cart/lamp");
    hands_click_at(editor, pixel_of_point(editor, 0, 2, 0));
    assert_string_equal(selected_path(editor), "yard/spot");
    hands_click_at(editor, tn_in_window(editor->viewport, (tn_vec2){5, 5}));
    assert_string_equal(selected_path(editor), "");
}

TEST(a_drag_is_one_step_that_changes_only_its_axis_and_escape_takes_it_back)
{
    tn_editor *editor = hands_open_xml(YARD);
    editor->options.snaps = true;
    hands_click_at(editor, pixel_of_point(editor, 2, 0, 0));
    float length = gizmo_of(editor).length;
    hands_drag(editor, beside(editor, 0, 0.8f, 0), beside(editor, 0, 0.8f + 1.6f / length, 0));
    assert_contains(edited_xml(editor), "position='2 1.5 0.12345'");
    assert_true(shows_blue_at(editor, 2, 1.5f, 0));
    assert_false(shows_blue_at(editor, 2, 0, 0));

    hands_do(editor, "key", "r");
    hands_drag(editor, beside(editor, 0.7f, 0, 0), beside(editor, 1.05f, 0, 0));
    assert_contains(edited_xml(editor), "scale.x='1.5'");
    hands_do(editor, "key", "e");
    hands_pull(editor, beside(editor, 0.6f, 0, 0.6f), beside(editor, 0.85f, 0, 0));
    assert_contains(edited_xml(editor), "rotation.y=");
    hands_do(editor, "key", "Escape");
    hands_do(editor, "mouseup", "1");
    assert_null(strstr(edited_xml(editor), "rotation"));
    assert_int_equal(editor->selection.count, 1);
    assert_int_equal(tn_document_steps(editor->document), 2);
}

TEST(in_2d_a_sprite_is_picked_over_a_larger_one_and_moves_and_turns_in_its_plane)
{
    tn_editor *editor = hands_open_xml(
        "<game><screen name='flat'><object name='hero' position='1 1 0'><Sprite size='2 2'/>"
        "</object><object name='wall'><Sprite size='10 8' layer='-1'/></object></screen></game>");
    assert_true(editor->options.is_flat);
    editor->options.snaps = true;
    hands_click_at(editor, pixel_of_point(editor, 0.3f, 0.3f, 0));
    hands_drag(editor, pixel_of_point(editor, 0.3f, 0.3f, 0),
               pixel_of_point(editor, -1.7f, -0.7f, 0));
    hands_do(editor, "key", "e");
    hands_drag(editor, beside(editor, 0.85f, 0, 0), beside(editor, 0, 0.85f, 0));
    assert_contains(edited_xml(editor), "name='hero' position='-1 0 0' rotation.z='90'");
}

TEST(a_widget_is_dragged_by_its_offset)
{
    tn_editor *editor = hands_open_xml(
        "<game><screen name='menu'><object name='go'><Button text='Go'/></object></screen></game>");
    editor->options.snaps = true;
    tn_gui_rect rect = editor->viewport->rect;
    float point = fminf(rect.width / 960, rect.height / 720);
    tn_vec2 middle = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    hands_click_at(editor, middle);
    hands_drag(editor, middle, (tn_vec2){middle.x + 100 * point, middle.y - 50 * point});
    assert_contains(edited_xml(editor), "<object name='go'><Button text='Go' offset='100 -50'/>");
    assert_int_equal(tn_document_steps(editor->document), 1);
}

TEST(the_camera_orbits_about_its_focus_and_flies_from_where_it_is)
{
    tn_editor *editor = hands_open_xml(YARD);
    const tn_viewport *viewport = editor->viewport;
    tn_orbit before = viewport->orbits[0];
    tn_vec2 start = tn_in_window(viewport, (tn_vec2){20, 20}), end = {start.x + 100, start.y};
    hands_drag(editor, start, end);
    assert_near(viewport->orbits[0].yaw, before.yaw - 30, 0.5);
    assert_true(tn_vec3_equal(viewport->orbits[0].focus, before.focus));

    tn_vec3 eye = viewport->view.position;
    hands_do(editor, "mousedown", "3");
    hands_move(editor, start);
    hands_wait(editor, viewport->orbits[0].yaw > before.yaw - 1);
    assert_vec3_near(viewport->view.position, eye.x, eye.y, eye.z, 0.01);
    hands_do(editor, "keydown", "e");
    hands_wait(editor, viewport->view.position.y > eye.y + 1);
    hands_do(editor, "keyup", "e");
    hands_do(editor, "mouseup", "3");
    assert_int_equal(editor->options.tool, TN_TOOL_MOVE);
    assert_false(tn_document_is_dirty(editor->document));
}

TEST(a_model_is_placed_as_an_object_that_shows_it)
{
    tn_editor *editor = hands_open_xml(YARD);
    test_write(folder_of(editor), "Old Roof.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    tn_viewport_place(editor, "model", "Old Roof.obj");
    assert_string_equal(selected_path(editor), "yard/old_roof");
    assert_contains(edited_xml(editor), "<Visual model='Old Roof.obj'/>");
    assert_true(tn_document_undo(editor->document));
    assert_string_equal(edited_xml(editor), YARD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HANDS_TEST(a_click_takes_what_is_in_front_and_a_second_takes_the_part_of_an_instance),
        HANDS_TEST(a_drag_is_one_step_that_changes_only_its_axis_and_escape_takes_it_back),
        HANDS_TEST(in_2d_a_sprite_is_picked_over_a_larger_one_and_moves_and_turns_in_its_plane),
        HANDS_TEST(a_widget_is_dragged_by_its_offset),
        HANDS_TEST(the_camera_orbits_about_its_focus_and_flies_from_where_it_is),
        HANDS_TEST(a_model_is_placed_as_an_object_that_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, hands_leave);
}
