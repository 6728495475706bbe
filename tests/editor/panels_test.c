// The tree, the inspector, the problems and the dialogs, worked as a designer works them.
#include "editor/hands.h"

#include "cli/program.h"
#include "editor/backend.h"
#include "editor/session.h"

#include <SDL3/SDL.h>

// The panels take hundreds of clicks, so these go straight to ImGui, and their frames are not
// drawn.

static void settle(tn_editor *editor)
{
    for (int calm = 0; calm < 4; calm = tn_backend_has_input() ? 0 : calm + 1) {
        tn_backend_begin(editor->backend, 0.05f);
        tn_panels_show(editor);
        tn_session_commit(editor);
        tn_gui_drop_frame();
    }
}

static void point_at(tn_editor *editor, tn_vec2 pixel)
{
    tn_backend_take(&(SDL_Event){.motion = {SDL_EVENT_MOUSE_MOTION, .x = pixel.x, .y = pixel.y}});
    settle(editor);
}

static void send_button(tn_vec2 pixel, Uint8 button, bool down)
{
    tn_backend_take(&(SDL_Event){.button = {SDL_EVENT_MOUSE_BUTTON_DOWN, .button = button,
                                            .down = down, .x = pixel.x, .y = pixel.y}});
}

static bool shows(const char *widget)
{
    return tn_gui_find(widget, &(tn_gui_rect){0});
}

static void click_with(tn_editor *editor, const char *widget, Uint8 button)
{
    tn_vec2 pixel = pixel_of_widget(widget);
    point_at(editor, pixel);
    send_button(pixel, button, true);
    send_button(pixel, button, false);
    settle(editor);
}

static void click(tn_editor *editor, const char *widget)
{
    click_with(editor, widget, SDL_BUTTON_LEFT);
}

static void drag(tn_editor *editor, const char *widget, tn_vec2 to)
{
    tn_vec2 from = pixel_of_widget(widget);
    send_button(from, SDL_BUTTON_LEFT, true);
    settle(editor);
    point_at(editor, (tn_vec2){(from.x + to.x) / 2, (from.y + to.y) / 2});
    point_at(editor, to);
    send_button(to, SDL_BUTTON_LEFT, false);
    settle(editor);
}

static void send_key(SDL_Keycode key, SDL_Keymod held, bool down)
{
    tn_backend_take(
        &(SDL_Event){.key = {SDL_EVENT_KEY_DOWN, .key = key, .mod = held, .down = down}});
}

static void press(tn_editor *editor, SDL_Keycode key, SDL_Keymod held)
{
    send_key(key, held, true);
    settle(editor);
    send_key(key, 0, false);
    settle(editor);
}

static void enter(tn_editor *editor, const char *text)
{
    tn_backend_take(&(SDL_Event){.text = {SDL_EVENT_TEXT_INPUT, .text = text}});
    send_key(SDLK_RETURN, 0, true);
    send_key(SDLK_RETURN, 0, false);
    settle(editor);
}

// Scrolls the inspector to it if need be.
static void fill(tn_editor *editor, const char *widget, const char *text)
{
    tn_gui_rect rect = {0};
    for (int i = 0; i < 20 && !(tn_gui_find(widget, &rect) && rect.height > 8); i++) {
        point_at(editor, (tn_vec2){tn_gui_window_size().x - 300, 300});
        tn_backend_take(&(SDL_Event){.wheel = {SDL_EVENT_MOUSE_WHEEL, .y = i ? -4 : 100}});
        settle(editor);
    }
    click(editor, widget);
    enter(editor, text);
}

static void add_object(tn_editor *editor, const char *name)
{
    click(editor, "Tree/Add object");
    enter(editor, name);
}

static void build_player(tn_editor *editor)
{
    add_object(editor, "floor");
    fill(editor, "Inspector/position/y", "-0.5");
    fill(editor, "Inspector/scale/x", "30");
    fill(editor, "Inspector/scale/z", "30");
    fill(editor, "Inspector/Add component", "Visual");
    fill(editor, "Inspector/Add component", "Physics");
    add_object(editor, "player");
    fill(editor, "Inspector/position/y", "0.8");
    fill(editor, "Inspector/tags/value", "player");
    const char *const classes[] = {"Visual", "DynamicPhysics", "Controller", "Inventory"};
    for (int i = 0; i < 4; i++)
        fill(editor, "Inspector/Add component", classes[i]);
    fill(editor, "Visual/shape/value", "capsule");
}

static void build_key(tn_editor *editor)
{
    add_object(editor, "key");
    fill(editor, "Inspector/position/x", "5");
    fill(editor, "Inspector/position/y", "0.8");
    fill(editor, "Inspector/Add component", "PositionalTrigger");
    fill(editor, "Add wire", "entered");
    fill(editor, "wire 1/Add step", "call");
    fill(editor, "wire 1/call/choose", "other give");
    fill(editor, "wire 1/with/value", "key");
    fill(editor, "wire 1/Add step", "destroy");
}

static void build_door(tn_editor *editor)
{
    add_object(editor, "door");
    fill(editor, "Inspector/position/z", "-5");
    const char *const classes[] = {"Visual", "Physics", "Dialogue", "PositionalTrigger"};
    for (int i = 0; i < 4; i++)
        fill(editor, "Inspector/Add component", classes[i]);
    fill(editor, "Visual/color/value", "sienna");
    fill(editor, "PositionalTrigger/radius/value", "3.5");
    fill(editor, "Add wire", "entered");
    fill(editor, "wire 1/Add step", "unless");
    fill(editor, "wire 1/unless/choose", "other items");
    assert_contains(edited_xml(editor), "unless=\"other.Inventory.items has something\"");
    fill(editor, "wire 1/unless/value", "other.Inventory.items has key");
    fill(editor, "wire 1/Add step", "call");
    fill(editor, "wire 1/call/choose", "self say");
    fill(editor, "wire 1/with/value", "Halt! <Who> goes there?");
    fill(editor, "Add wire", "entered");
    fill(editor, "wire 2/Add step", "if");
    fill(editor, "wire 2/if/value", "other.Inventory.items has key");
    fill(editor, "wire 2/Add step", "once");
    fill(editor, "wire 2/Add step", "set");
    fill(editor, "wire 2/set/choose", "self.rotation.y");
    fill(editor, "wire 2/to/value", "100");
    fill(editor, "wire 2/over/value", "1.5");
}

TEST(the_talking_door_is_built_from_an_empty_screen_with_no_xml)
{
    tn_editor *editor = hands_open_xml("<game>\n  <screen name=\"hall\"/>\n</game>\n");
    build_player(editor);
    build_key(editor);
    build_door(editor);
    press(editor, SDLK_S, SDL_KMOD_CTRL);
    assert_no_errors(tn_document_problems(editor->document));
    assert_false(tn_document_is_dirty(editor->document));
    test_write(folder_of(editor), "tests/opens.xml",
               "<play><steer object='player' to='0 0 -3'/>"
               "<expect value='door.Dialogue.line' equals='Halt! &lt;Who> goes there?' ticks='5'/>"
               "<steer object='player' to='0 0 2'/><steer object='player' to='key' within='0'/>"
               "<expect value='door.rotation.y' equals='0'/><steer object='player' to='0 0 -3'/>"
               "<expect value='door.rotation.y' equals='100' ticks='100'/></play>");
    assert_contains(assert_status(tenon(folder_of(editor), "test", "."), 0).out, "1 passed");
}

#define YARD(crate_health, objects)                                                             \
    "<game>\n"                                                                                  \
    "  <type name=\"crate\" scale=\"1 2 3\"><Health max=\"" crate_health "\"/></type>\n"        \
    "  <screen name=\"yard\">\n"                                                                \
    "    <object name=\"cart\" position=\"10 0 0\" rotation=\"0 90 0\" scale=\"2\"/>\n" objects \
    "  </screen>\n"                                                                             \
    "</game>\n"
#define BOX "    <object name=\"box\" extends=\"crate\"/>\n"

TEST(an_override_is_reverted_or_applied_to_its_type)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Tree/box");
    fill(editor, "Inspector/scale/x", "5");
    assert_contains(edited_xml(editor), "extends=\"crate\" scale.x=\"5\"/>");
    click(editor, "Inspector/scale/origin");
    click(editor, "origin/Revert");
    assert_string_equal(edited_xml(editor), YARD("10", BOX));

    click(editor, "Health/max/origin");
    assert_true(shows("From the type crate, at game.xml:2."));
    press(editor, SDLK_ESCAPE, 0);
    fill(editor, "Health/max/value", "25");
    click(editor, "Health/max/origin");
    click(editor, "origin/Apply to type");
    assert_string_equal(edited_xml(editor), YARD("25", BOX));
}

TEST(a_drag_of_a_number_is_one_step)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Tree/cart");
    tn_vec2 from = pixel_of_widget("Inspector/position/x");
    drag(editor, "Inspector/position/x", (tn_vec2){from.x + 100, from.y});
    assert_contains(edited_xml(editor), "position=\"12 0 0\"");
    assert_int_equal(tn_document_steps(editor->document), 1);
}

TEST(an_unmet_need_shows_at_once_and_offers_what_would_meet_it)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Tree/cart");
    fill(editor, "Inspector/Add component", "Animator");
    assert_true(shows("Needs Visual"));
    click(editor, "Tree/box");
    click(editor, "Problems/missing-need");
    assert_string_equal(selected_path(editor), "yard/cart");
    click(editor, "Animator/visual/Add");
    click(editor, "Add/Visual");
    assert_true(tn_document_is_sound(editor->document));
    click(editor, "Animator/menu");
    click(editor, "menu/Remove");
    assert_null(strstr(edited_xml(editor), "Animator"));
}

TEST(an_object_dragged_onto_another_stays_where_it_is)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    drag(editor, "Tree/box", pixel_of_widget("Tree/cart"));
    assert_string_equal(selected_path(editor), "yard/cart/box");
    assert_contains(edited_xml(editor),
                    "position=\"0 0 -5\" rotation=\"0 -90 0\" scale=\"0.5 1 1.5\"");
    press(editor, SDLK_Z, SDL_KMOD_CTRL);
    assert_string_equal(edited_xml(editor), YARD("10", BOX));
}

TEST(several_objects_are_duplicated_and_deleted_in_one_step_each)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Tree/cart");
    send_key(SDLK_LSHIFT, SDL_KMOD_SHIFT, true);
    click(editor, "Tree/box");
    press(editor, SDLK_D, SDL_KMOD_CTRL);
    assert_true(shows("Tree/cart2") && shows("Tree/box2"));
    press(editor, SDLK_DELETE, 0);
    assert_string_equal(edited_xml(editor), YARD("10", BOX));
    assert_int_equal(tn_document_steps(editor->document), 2);
}

TEST(a_name_that_is_taken_is_refused_and_a_type_is_made_from_the_menu)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Tree/cart");
    press(editor, SDLK_F2, 0);
    enter(editor, "box");
    assert_true(shows("Status/there is already an object named 'box' here"));
    click_with(editor, "Tree/cart", SDL_BUTTON_RIGHT);
    click(editor, "menu/Make a type");
    enter(editor, "wagon");
    assert_contains(edited_xml(editor), "<type name=\"wagon\" scale=\"2\"/>");
    assert_true(shows("Palette/wagon"));
}

TEST(a_method_is_called_in_play_and_changes_no_file)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Tree/box");
    click(editor, "Toolbar/Step");
    fill(editor, "Health/damage", "4");
    assert_true(shows("Health/current now/6"));
    assert_false(tn_document_is_dirty(editor->document));
}

TEST(the_tree_draws_only_the_rows_in_sight_and_a_search_finds_the_rest)
{
    tn_text xml = {0};
    tn_text_add(&xml, "<game><type name='t'><object name='hub'/></type><screen name='s'>");
    for (int i = 0; i < 3000; i++)
        tn_text_printf(&xml, "<object name='o%d'/>", i);
    tn_text_add(&xml, "<object name='wheel' extends='t'/></screen></game>");
    const char *folder = game_folder(tn_text_get(&xml));
    tn_text_free(&xml);
    tn_editor *editor = hands_open(folder, NULL);
    assert_null(tn_gui_widget_at(200, &(tn_gui_rect){0}));
    fill(editor, "Tree/search", "HUB");
    click(editor, "Tree/hub");
    assert_string_equal(selected_path(editor), "s/wheel/hub");
    assert_false(shows("Tree/o0"));
}

TEST(closing_with_unsaved_edits_asks_first)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Menu/Game");
    click(editor, "Game/New screen");
    enter(editor, "cellar");
    assert_string_equal(tn_element_value(editor->screen, "name"), "cellar");
    press(editor, SDLK_Q, SDL_KMOD_CTRL);
    click(editor, "Save before closing?/Cancel");
    assert_false(editor->is_done);
    press(editor, SDLK_Q, SDL_KMOD_CTRL);
    click(editor, "Save before closing?/Save");
    assert_true(editor->is_done);
    assert_contains(test_read(test_path(folder_of(editor), "game.xml"), NULL), "cellar");
}

TEST(pickers_offer_the_games_files_objects_and_any_colour)
{
    const char *folder = game_folder(YARD("10", BOX));
    test_write(folder, "art/tile.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write(folder, "art/tile.txt", "");
    tn_editor *editor = hands_open(folder, NULL);
    click(editor, "Palette/Models");
    assert_true(shows("Palette/tile"));
    click(editor, "Tree/cart");
    fill(editor, "Inspector/Add component", "Visual");
    click(editor, "Visual/model/choose");
    assert_false(shows("choose/art/tile.txt"));
    click(editor, "choose/art/tile.obj");
    click(editor, "Visual/color/swatch");
    tn_vec2 middle = pixel_of_widget("swatch/picker");
    drag(editor, "swatch/picker", (tn_vec2){middle.x + 300, middle.y - 300});
    press(editor, SDLK_ESCAPE, 0);
    assert_contains(edited_xml(editor), "<Visual model=\"art/tile.obj\" color=\"#ff0000\"/>");
    assert_int_equal(tn_document_steps(editor->document), 3);
    fill(editor, "Inspector/Add component", "Joint");
    assert_true(shows("Joint/header"));
    fill(editor, "Joint/other/choose", "bo");
    assert_contains(edited_xml(editor), "<Joint other=\"box\"/>");
}

TEST(every_component_is_shown_with_no_edit_of_its_own)
{
    tn_editor *editor = hands_open_xml(YARD("10", ""));
    click(editor, "Tree/cart");
    const tn_registry *registry = editor->engine->registry;
    for (int i = 0; i < editor->engine->stock_types; i++) {
        const tn_type *type = tn_registry_at(registry, i)->type;
        if (type->is_interface)
            continue;
        tn_document_add_component(editor->document, tn_editor_selected(editor), TN_OBJECT_ITSELF,
                                  type->name);
        settle(editor);
        char header[80];
        snprintf(header, sizeof header, "%s/header", type->name);
        assert_true(shows(header));
        tn_document_undo(editor->document);
        assert_string_equal(edited_xml(editor), YARD("10", ""));
    }
}

TEST(a_draft_is_recovered_and_a_clash_is_settled_as_the_user_says)
{
    const char *folder = game_folder(YARD("10", BOX));
    tn_editor *editor = hands_open(folder, NULL);
    click(editor, "Tree/box");
    press(editor, SDLK_DELETE, 0);
    assert_true(tn_document_keep_draft(editor->document));
    hands_close(editor);
    editor = hands_open(folder, NULL);
    settle(editor);
    click(editor, "Recover unsaved edits?/Recover");
    assert_string_equal(edited_xml(editor), YARD("10", ""));

    test_write(folder, "game.xml", YARD("200", BOX));
    hands_wait(editor, *editor->clash);
    settle(editor);
    click(editor, "Changed outside/Keep my edits");
    assert_string_equal(edited_xml(editor), YARD("10", ""));
    test_write(folder, "game.xml", YARD("3000", BOX));
    hands_wait(editor, *editor->clash);
    settle(editor);
    click(editor, "Changed outside/Load the file");
    assert_string_equal(edited_xml(editor), YARD("3000", BOX));
}

TEST(text_that_is_still_being_typed_is_saved_and_is_asked_about_on_closing)
{
    const char *folder = game_folder(YARD("10", BOX));
    tn_editor *editor = hands_open(folder, NULL);
    click(editor, "Tree/box");
    for (int closes = 0; closes < 2; closes++) {
        click(editor, "Inspector/tags/value");
        tn_backend_take(
            &(SDL_Event){.text = {SDL_EVENT_TEXT_INPUT, .text = closes ? "second" : "first"}});
        settle(editor);
        press(editor, closes ? SDLK_Q : SDLK_S, SDL_KMOD_CTRL);
        assert_contains(test_read(test_path(folder, "game.xml"), NULL), "first");
    }
    assert_true(editor->wants_to_close && !editor->is_done);
}

TEST(a_screen_is_deleted_and_comes_back_on_undo)
{
#define TWO(first) "<game>" first "<screen name='b'/></game>"
    tn_editor *editor = hands_open_xml(TWO("<screen name='a'/>"));
    settle(editor);
    click(editor, "Inspector/Delete this screen");
    assert_string_equal(edited_xml(editor), TWO(""));
    assert_string_equal(tn_element_value(editor->screen, "name"), "b");
    press(editor, SDLK_Z, SDL_KMOD_CTRL);
    assert_string_equal(edited_xml(editor), TWO("<screen name='a'/>"));
}

TEST(a_shortcut_counts_though_ctrl_is_let_go_in_the_same_frame)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Tree/box");
    send_key(SDLK_LCTRL, SDL_KMOD_CTRL, true);
    settle(editor);
    send_key(SDLK_D, SDL_KMOD_CTRL, true);
    send_key(SDLK_LCTRL, 0, false);
    send_key(SDLK_D, 0, false);
    settle(editor);
    assert_contains(edited_xml(editor), "box2");
}

TEST(in_play_the_slider_goes_back_and_only_tweaks_can_be_undone_or_kept)
{
    tn_editor *editor = hands_open_xml(YARD("10", BOX));
    click(editor, "Tree/box");
    fill(editor, "Inspector/tags/value", "before");
    for (int i = 0; i < 10; i++)
        click(editor, "Toolbar/Step");
    click(editor, "Rewind");
    assert_int_in_range(tn_editor_timeline(editor).now, 3, 7);
    press(editor, SDLK_Z, SDL_KMOD_CTRL);
    assert_contains(edited_xml(editor), "before");
    fill(editor, "Inspector/tags/value", "tweak");
    click(editor, "Keep changes");
    click(editor, "Toolbar/Stop");
    assert_int_equal(editor->mode, TN_EDITING);
    assert_contains(edited_xml(editor), "tweak");
}

TEST(edits_that_are_thrown_away_leave_no_draft_and_the_file_as_it_was)
{
    const char *folder = game_folder(YARD("10", BOX));
    tn_editor *editor = hands_open(folder, NULL);
    click(editor, "Tree/box");
    press(editor, SDLK_DELETE, 0);
    press(editor, SDLK_Q, SDL_KMOD_CTRL);
    assert_true(tn_document_has_draft(editor->document));
    click(editor, "Save before closing?/Don't save");
    assert_true(editor->is_done);
    assert_false(tn_document_has_draft(editor->document));
    assert_string_equal(test_read(test_path(folder, "game.xml"), NULL), YARD("10", BOX));
}

TEST(escape_deselects_unless_it_closes_a_popup_or_leaves_a_field)
{
    tn_editor *editor = hands_open_xml("<game><screen name='s'><object name='a'/></screen></game>");
    click(editor, "Tree/a");
    click(editor, "Inspector/Add component");
    press(editor, SDLK_ESCAPE, 0);
    click(editor, "Inspector/tags/value");
    press(editor, SDLK_ESCAPE, 0);
    assert_int_equal(editor->selection.count, 1);
    press(editor, SDLK_ESCAPE, 0);
    assert_int_equal(editor->selection.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HANDS_TEST(a_draft_is_recovered_and_a_clash_is_settled_as_the_user_says),
        HANDS_TEST(pickers_offer_the_games_files_objects_and_any_colour),
        HANDS_TEST(every_component_is_shown_with_no_edit_of_its_own),
        HANDS_TEST(an_override_is_reverted_or_applied_to_its_type),
        HANDS_TEST(a_drag_of_a_number_is_one_step),
        HANDS_TEST(an_unmet_need_shows_at_once_and_offers_what_would_meet_it),
        HANDS_TEST(an_object_dragged_onto_another_stays_where_it_is),
        HANDS_TEST(several_objects_are_duplicated_and_deleted_in_one_step_each),
        HANDS_TEST(a_name_that_is_taken_is_refused_and_a_type_is_made_from_the_menu),
        HANDS_TEST(a_method_is_called_in_play_and_changes_no_file),
        HANDS_TEST(the_tree_draws_only_the_rows_in_sight_and_a_search_finds_the_rest),
        HANDS_TEST(closing_with_unsaved_edits_asks_first),
        HANDS_TEST(a_shortcut_counts_though_ctrl_is_let_go_in_the_same_frame),
        HANDS_TEST(in_play_the_slider_goes_back_and_only_tweaks_can_be_undone_or_kept),
        HANDS_TEST(edits_that_are_thrown_away_leave_no_draft_and_the_file_as_it_was),
        HANDS_TEST(a_screen_is_deleted_and_comes_back_on_undo),
        HANDS_TEST(text_that_is_still_being_typed_is_saved_and_is_asked_about_on_closing),
        HANDS_TEST(the_talking_door_is_built_from_an_empty_screen_with_no_xml),
        HANDS_TEST(escape_deselects_unless_it_closes_a_popup_or_leaves_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, hands_leave);
}
