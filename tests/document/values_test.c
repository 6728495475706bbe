#include "document/desk.h"

#define TYPES                                                                 \
    "<type name='t' position='1 2 3'><Visual color='red'/><Health/><Health/>" \
    "<object name='kid'><Light/></object></type>"
#define GAME(objects) "<game>" TYPES "<screen name='s'>" objects "</screen></game>"
#define XML(d) desk_file(&(d), "game.xml")

TEST(a_value_is_written_in_the_spelling_that_is_there)
{
    static const char *const cases[][5] = {
        // The object, the class, the member, the value, and the object afterwards.
        {GAME("<object name='o'  position = '1 2 3' />"), NULL, "position", "4 5 6",
         GAME("<object name='o'  position = '4 5 6' />")},
        {GAME("<object name='o' position='(1.0, 2f, 3)'/>"), NULL, "position.y", "7",
         GAME("<object name='o' position='(1.0, 7, 3)'/>")},
        {GAME("<object name='o' position='(1, 2.50, 3)'/>"), NULL, "position", "4 2.5 3",
         GAME("<object name='o' position='(4, 2.50, 3)'/>")},
        {GAME("<object name='o'><scale x='1' y='2' z='3'><!--a--></scale></object>"), NULL, "scale",
         "4 2 3", GAME("<object name='o'><scale x='4' y='2' z='3'><!--a--></scale></object>")},
        {GAME("<object name='o' scale='2'/>"), NULL, "scale.z", "3",
         GAME("<object name='o' scale='2' scale.z='3'/>")},
        {GAME("<object name='o' scale='2' Scale.Z='3'/>"), NULL, "scale", "4",
         GAME("<object name='o' scale='4'/>")},
        {GAME("<object name='o'><position x='1.0' z='3'/></object>"), NULL, "position", "1 2 4",
         GAME("<object name='o'><position x='1.0' z='4' y='2'/></object>")},
        {GAME("<object name='o'><Visual position='1 1 1'/></object>"), NULL, "position", "2 2 2",
         GAME("<object name='o'><Visual position='2 2 2'/></object>")},
        {GAME("<object name=\"o\"/>"), NULL, "tags", "a", GAME("<object name=\"o\" tags=\"a\"/>")},
        {GAME("<object name='o'><Visual><COLOR> red </COLOR></Visual></object>"), "Visual", "color",
         "tan", GAME("<object name='o'><Visual><COLOR> tan </COLOR></Visual></object>")},
        {GAME("<object name='o'><component class='a.VisualComponent'/></object>"), "Visual",
         "color", "tan",
         GAME(
             "<object name='o'><component class='a.VisualComponent'><color value='tan'/></component></object>")},
        {GAME("<object name='o' extends='t'/>"), "Visual", "color", "red",
         GAME("<object name='o' extends='t'><Visual color='red'/></object>")},
        {GAME("<object name='o'><Label/></object>"), "Label", "text", "<'%s' & \"a\">\n",
         GAME("<object name='o'><Label text='&lt;&apos;%s&apos; &amp; \"a\">&#10;'/></object>")},
    };
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        desk d = desk_open(cases[i][0]);
        desk_set(&d, "s/o", cases[i][1], cases[i][2], cases[i][3]);
        assert_string_equal(XML(d), cases[i][4]);
        assert_true(tn_document_is_sound(d.document) && tn_document_undo(d.document));
        assert_string_equal(XML(d), cases[i][0]);
        assert_false(tn_document_is_dirty(d.document));
        desk_close(&d);
    }
}

TEST(new_elements_follow_the_indentation_and_line_ends_and_go_without_a_trace)
{
#define AROUND(object)                                            \
    "<game>\r\n\t" TYPES "\r\n\t<screen name='s'>\r\n\t\t" object \
    " <!-- mine -->\r\n\t</screen>\r\n</game>"
    desk d = desk_open(AROUND("<object name='o' extends='t'/>"));
    desk_set(&d, "s/o/kid", "Light", "range", "3");
    assert_true(tn_document_set(d.document, desk_subject(&d, "s/o"), 2, "max", "5"));
    assert_string_equal(
        XML(d),
        AROUND("<object name='o' extends='t'>\r\n"
               "\t\t\t<Health/>\r\n\t\t\t<Health max='5'/>\r\n"
               "\t\t\t<object name='kid'>\r\n\t\t\t\t<Light range='3'/>\r\n\t\t\t</object>\r\n"
               "\t\t</object>"));
    assert_true(tn_document_revert(d.document, desk_subject(&d, "s/o/kid"), 0, "range"));
    assert_true(tn_document_revert(d.document, desk_subject(&d, "s/o"), 2, "max"));
    assert_string_equal(XML(d), AROUND("<object name='o' extends='t'/>"));
    desk_close(&d);
}

static void expect_view(const desk *d, const char *path, int part, const char *member,
                        const char *expected, bool is_override)
{
    tn_text text = {0};
    tn_written written = tn_view_value(
        d->document, tn_document_view(d->document, desk_subject(d, path)), part, member, &text);
    assert_string_equal(tn_text_get(&text), expected);
    assert_int_equal(written.is_override, is_override);
    tn_text_free(&text);
}

TEST(a_view_says_where_each_value_comes_from)
{
    desk d =
        desk_open(GAME("<object name='o' extends='t' position.x='9'><Health max='7'/></object>"));
    expect_view(&d, "s/o", TN_OBJECT_ITSELF, "position", "9 2 3", true);
    expect_view(&d, "s/o", TN_OBJECT_ITSELF, "position.y", "2", false);
    expect_view(&d, "s/o", TN_OBJECT_ITSELF, "scale.y", "1", false);
    expect_view(&d, "s/o", 0, "color", "red", false);
    expect_view(&d, "s/o", 0, "enabled", "true", false);
    expect_view(&d, "s/o", 1, "current", "7", false);
    expect_view(&d, "s/o", 2, "max", "100", false);
    desk_close(&d);
}

TEST(applying_to_the_type_reaches_every_object_that_has_no_override)
{
    desk d = desk_open(GAME(
        "<object name='a' extends='t'/><object name='b' extends='t'/>"
        "<object name='c' extends='t'><object name='kid'><Light range='1'/></object></object>"));
    desk_set(&d, "s/a/kid", "Light", "range", "6");
    assert_true(tn_document_apply(d.document, desk_subject(&d, "s/a/kid"), 0, "range"));
    assert_contains(
        XML(d),
        "<Light range='6'/></object></type><screen name='s'><object name='a' extends='t'/>");
    tn_value value;
    assert_true(tn_engine_get(d.engine, "b/kid.Light.range", &value) && value.as.number == 6);
    assert_true(tn_engine_get(d.engine, "c/kid.Light.range", &value) && value.as.number == 1);
    assert_false(tn_document_apply(d.document, desk_subject(&d, "s/b/kid"), 0, "range"));
    desk_close(&d);
}

TEST(a_step_with_a_refused_edit_changes_nothing)
{
    desk d = desk_open(GAME("<object name='o' extends='t'><Label/></object>"));
    static const char *const faults[][2] = {
        {"font_size", "big"}, {"colour", "red"}, {"text", "\x01"}, {"text", "\xff"}};
    for (size_t i = 0; i < TN_COUNT_OF(faults); i++) {
        tn_document_begin(d.document, "Two");
        desk_set(&d, "s/o", "Visual", "color", "tan");
        assert_false(
            tn_document_set(d.document, desk_subject(&d, "s/o"), 3, faults[i][0], faults[i][1]));
        assert_false(tn_document_end(d.document, false));
        assert_string_equal(XML(d), GAME("<object name='o' extends='t'><Label/></object>"));
    }
    assert_error(d.errors, "refused-edit", "Label.font_size");
    assert_null(tn_document_undo_label(d.document));
    desk_close(&d);
}

TEST(the_moves_of_a_drag_are_undone_together)
{
    desk d = desk_open(GAME("<object name='o'/>"));
    for (int i = 0; i < 3; i++) {
        tn_document_begin(d.document, "Move");
        desk_set(&d, "s/o", NULL, "position.x", (char[]){(char)('1' + i), 0});
        assert_true(tn_document_end(d.document, i > 0));
    }
    assert_true(tn_document_undo(d.document));
    assert_string_equal(XML(d), GAME("<object name='o'/>"));
    assert_string_equal(tn_document_redo_label(d.document), "Move");
    assert_true(tn_document_redo(d.document));
    tn_world *world = desk_world(&d);
    assert_vec3_near(
        tn_position(world, tn_document_live(d.document, world, desk_subject(&d, "s/o"))), 3, 0, 0,
        0);
    desk_close(&d);
}

static tn_reload_result last_result;

static tn_reload_result note_reload(void *scene, const tn_file_change *changes, int count,
                                    tn_diagnostics *report)
{
    return last_result =
               tn_scene_reload(scene, &(tn_reload_def){changes, count, .diagnostics = report});
}

TEST(a_changed_value_reloads_only_its_object)
{
    desk d =
        desk_open(GAME("\r\n<object name='a' extends='t'/>\r\n<object name='b'\r\n extends='t'/>"));
    tn_document_attach(d.document, d.engine->scene, note_reload, d.engine->scene);
    for (int i = 0; i < 4; i++) {
        last_result = TN_RELOAD_WHOLE;
        desk_set(&d, i % 2 ? "s/b" : "s/a", "Health", "max", i < 2 ? "12345" : "6");
        assert_int_equal(last_result, TN_RELOAD_OBJECT);
    }
    desk_close(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_written_in_the_spelling_that_is_there),
        cmocka_unit_test(new_elements_follow_the_indentation_and_line_ends_and_go_without_a_trace),
        cmocka_unit_test(a_view_says_where_each_value_comes_from),
        cmocka_unit_test(applying_to_the_type_reaches_every_object_that_has_no_override),
        cmocka_unit_test(a_step_with_a_refused_edit_changes_nothing),
        cmocka_unit_test(the_moves_of_a_drag_are_undone_together),
        cmocka_unit_test(a_changed_value_reloads_only_its_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
