#include "document/desk.h"

#define XML(d) desk_file(&(d), "game.xml")
#define CART \
    "<type name='cart'><Visual/><AI target='wheel'/><Health/><DynamicPhysics/><object name='wheel'><Light/></object></type>"
#define GAME(objects) "<game>" CART "<screen name='s'>" objects "</screen></game>"

TEST(references_follow_a_renamed_object_and_no_other)
{
#define USERS(N)                                                                         \
    "<object name='" N "' tags='door'><Health/><object name='knob'/></object>"           \
    "<object name='a'><Readout format='{{door}} {" N ".Health.max|0}'/><Inventory/>"     \
    "<on action='use' if=\"" N ".Health.max>" N                                          \
    ".Health.current and self.Inventory.items has door\""                                \
    " destroy='" N "/knob' set='s/" N ".position.x' to='1'/></object>"                   \
    "<object name='b' extends='cart'><AI target='" N "'/></object>"                      \
    "<object name='c'><object name='door'/><on action='use' destroy='door'/></object>"   \
    "<on action='use' add='a.position.x' from='a.position.y' times='" N ".Health.max'/>" \
    "<on action='use' call='" N ".Health.damage' with='1'/>"
    desk d = desk_open(GAME(USERS("door")));
    assert_false(tn_document_rename(d.document, desk_subject(&d, "s/door"), "a"));
    assert_false(tn_document_rename(d.document, desk_subject(&d, "s/door"), "a.b"));
    assert_true(tn_document_rename(d.document, desk_subject(&d, "s/door"), "gate"));
    assert_string_equal(XML(d), GAME(USERS("gate")));
    assert_true(tn_document_is_sound(d.document));
    desk_close(&d);
}

TEST(overrides_follow_a_child_or_a_type_that_is_renamed_or_deleted)
{
    desk d = desk_open(GAME(
        "<object name='a' extends='cart'><object name='wheel' scale='2'/></object>"
        "<object name='b' extends='cart'><AI target=''/><object name='wheel' remove='true'/></object>"
        "<on action='use' destroy='a/wheel' spawn='cart' at='a'/>"));
    assert_false(tn_document_rename(d.document, desk_subject(&d, "s/a/wheel"), "tyre"));
    assert_true(tn_document_rename(d.document, desk_subject(&d, "cart/wheel"), "tyre"));
    assert_true(tn_document_rename(d.document, desk_subject(&d, "cart"), "wagon"));
    assert_null(strstr(XML(d), "wheel"));
    assert_null(strstr(XML(d), "cart"));
    assert_true(tn_document_is_sound(d.document));
    assert_true(tn_document_delete(d.document, desk_subject(&d, "wagon/tyre")));
    assert_null(strstr(XML(d), "name='tyre'"));
    desk_close(&d);
}

TEST(an_object_moves_with_its_comments_assets_and_references)
{
    const char *folder = test_folder();
    test_write(
        folder, "game.xml",
        "<game>\n  <screen name='s'>\n    <include file='far/more.xml'/>\n"
        "    <object name='home'/>\n    <on action='use' destroy='old/pet'/>\n  </screen>\n</game>\n");
    test_write(folder, "far/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write(
        folder, "far/more.xml",
        "<objects>\r\n\t<object name='old'>\r\n\t\t<object name='bowl'/>\r\n\t\t<object name='pet'>\r\n\t\t\t<!-- dear -->\r\n"
        "\t\t\t<Visual model='a.obj'/><on action='use' destroy='bowl'/>\r\n\t\t</object>\r\n\t</object>\r\n</objects>");
    desk d = desk_open_folder(folder);
    tn_subject pet = *desk_subject(&d, "s/old/pet");
    assert_false(
        tn_document_reparent(d.document, desk_subject(&d, "s/old"), &(tn_spot){.parent = pet}));
    assert_true(
        tn_document_reparent(d.document, &pet, &(tn_spot){.parent = *desk_subject(&d, "s/home")}));
    assert_true(tn_same_subject(&pet, desk_subject(&d, "s/home/pet")));
    assert_contains(
        XML(d),
        "    <object name='home'>\n      <object name='pet'>\n        <!-- dear -->\n"
        "        <Visual model='/far/a.obj'/><on action='use' destroy='old/bowl'/>\n      </object>\n"
        "    </object>\n    <on action='use' destroy='home/pet'/>");
    assert_string_equal(
        desk_file(&d, "far/more.xml"),
        "<objects>\r\n\t<object name='old'>\r\n\t\t<object name='bowl'/>\r\n\t</object>\r\n</objects>");
    assert_true(tn_document_is_sound(d.document));
    desk_close(&d);
}

TEST(what_is_inherited_is_removed_by_saying_so)
{
    desk d = desk_open(GAME("<object name='a' extends='cart'><AI speed='3'/></object>"));
    assert_true(tn_document_remove_component(d.document, desk_subject(&d, "s/a"),
                                             desk_part(&d, "s/a", "AI")));
    assert_true(tn_document_delete(d.document, desk_subject(&d, "s/a/wheel")));
    assert_int_equal(
        tn_document_add_component(d.document, desk_subject(&d, "s/a"), TN_OBJECT_ITSELF, "health"),
        3);
    assert_true(tn_document_duplicate(d.document, desk_subject(&d, "s/a"), NULL));
#define SAID \
    " extends='cart'><AI remove='true'/><Health name='health2'/><object name='wheel' remove='true'/></object>"
    assert_string_equal(XML(d), GAME("<object name='a'" SAID "<object name='a2'" SAID));
    assert_int_equal(tn_object_count(desk_world(&d)), 2);
    desk_close(&d);
}

TEST(a_type_made_from_an_object_leaves_it_as_it_was)
{
    desk d =
        desk_open("<game>\n  <screen name='s'>\n    <object name='a' position='1 2 3' scale='2'>\n"
                  "      <Visual/>\n    </object>\n  </screen>\n</game>");
    assert_true(tn_document_make_type(d.document, desk_subject(&d, "s/a"), "thing"));
    assert_string_equal(
        XML(d),
        "<game>\n  <type name='thing' scale='2'>\n    <Visual/>\n  </type>\n  <screen name='s'>\n"
        "    <object name='a' extends='thing' position='1 2 3'/>\n  </screen>\n</game>");
    assert_false(tn_document_make_type(d.document, desk_subject(&d, "s/a"), "thing"));
    desk_close(&d);
}

TEST(an_edit_that_leaves_an_error_is_kept_and_listed_until_it_is_mended)
{
    desk d = desk_open(
        "<game>\n<screen name='s'>\n<object/>\n<object>\n<object name='a'/>\n</object>\n</screen>\n</game>");
    tn_subject a = *desk_subject(&d, "s/:1/a"), found;
    tn_document_add_component(d.document, &a, TN_OBJECT_ITSELF, "Physics");
    assert_false(tn_document_is_sound(d.document));
    const tn_diagnostics *problems = tn_document_problems(d.document);
    assert_string_equal(tn_diagnostics_at(problems, 0)->code, "missing-need");
    assert_true(tn_document_subject_at(d.document, tn_diagnostics_at(problems, 0)->at, &found) &&
                tn_same_subject(&found, &a));
    tn_world *world = desk_world(&d);
    assert_true(tn_document_subject_of(d.document, world, tn_document_live(d.document, world, &a),
                                       &found) &&
                tn_same_subject(&found, &a));

    tn_document_add_component(d.document, &a, TN_OBJECT_ITSELF, "Visual");
    assert_int_equal(tn_diagnostics_count(problems), 0);
    world = desk_world(&d);
    assert_int_equal(
        tn_list_components(world, tn_document_live(d.document, world, &a), NULL, NULL, 0), 2);
    desk_close(&d);
}

TEST(a_type_that_holds_itself_has_an_end)
{
    desk d = desk_open(GAME("<object name='a'/>"));
    const tn_spot inside = {.parent = *desk_subject(&d, "cart")};
    assert_true(tn_document_add_object(d.document, &inside, "x", "cart", NULL));
    assert_true(tn_document_add_object(d.document, &inside, "y", "cart", NULL));
    assert_false(tn_document_is_sound(d.document));
    assert_false(tn_document_find(d.document, NULL, "cart/x/y/x", &(tn_subject){0}));
    assert_true(tn_document_rename(d.document, desk_subject(&d, "s/a"), "b"));
    desk_close(&d);
}

TEST(references_follow_a_renamed_screen)
{
#define SCREENS(N)                                                                                           \
    "<game init='" N " b'><screen name='" N "'><object name='o'/></screen><screen name='b'>"                 \
    "<object name='p'><object name='a'><object name='o'/></object><on action='use' destroy='a/o'/></object>" \
    "<on action='use' destroy='" N "/o' restart='" N "'/></screen></game>"
    desk d = desk_open(SCREENS("a"));
    tn_element *screen = tn_document_screens(d.document, &(int){0})[0];
    assert_false(tn_document_set_attribute(d.document, screen, "name", "b"));
    assert_true(tn_document_set_attribute(d.document, screen, "name", "yard"));
    assert_string_equal(XML(d), SCREENS("yard"));
    assert_true(tn_document_is_sound(d.document));
    desk_close(&d);
}

TEST(a_reference_follows_from_a_type_and_from_text_in_pieces)
{
    desk d = desk_open(
        "<game><type name='t'><on event='moved' destroy='a'/></type><screen name='s'>"
        "<object name='a'/><object name='post'/><object extends='t'/>"
        "<object><Visual/><PlayerCamera><target>po<!-- -->st</target></PlayerCamera></object>"
        "</screen></game>");
    assert_true(tn_document_rename(d.document, desk_subject(&d, "s/a"), "b"));
    assert_contains(desk_file(&d, "game.xml"), "destroy='b'");
    assert_true(tn_document_rename(d.document, desk_subject(&d, "s/post"), "pole"));
    assert_contains(desk_file(&d, "game.xml"), "<target>pole");
    desk_close(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(references_follow_a_renamed_object_and_no_other),
        cmocka_unit_test(overrides_follow_a_child_or_a_type_that_is_renamed_or_deleted),
        cmocka_unit_test(an_object_moves_with_its_comments_assets_and_references),
        cmocka_unit_test(what_is_inherited_is_removed_by_saying_so),
        cmocka_unit_test(a_type_that_holds_itself_has_an_end),
        cmocka_unit_test(references_follow_a_renamed_screen),
        cmocka_unit_test(a_type_made_from_an_object_leaves_it_as_it_was),
        cmocka_unit_test(an_edit_that_leaves_an_error_is_kept_and_listed_until_it_is_mended),
        cmocka_unit_test(a_reference_follows_from_a_type_and_from_text_in_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
