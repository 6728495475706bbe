#include "scene/fixture.h"

TEST(bases_apply_left_to_right_and_then_the_object)
{
    play(GAME(SCREEN(
        "<object name='x' extends='a b'><Look label='own'/></object>") "<type name='a'><Look shape='sphere' play_range='1' label='a'/><Health/></type>"
                                                                       "<type name='b'><Timer/><Look play_range='2' label='b'/></type>"));
    assert_string_equal(parts_of("x"), "Look Health Timer");
    assert_value("x.Look.shape", "sphere");
    assert_value("x.Look.play_range", "2");
    assert_value("x.Look.label", "own");
}

TEST(a_type_reached_twice_applies_once_at_its_first_place)
{
    play(GAME(
        "<type name='base'><Look play_range='1'/><object/></type>"
        "<type name='left' extends='base'><Look play_range='2'/></type><type name='right' extends='base'/>" SCREEN(
            "<object name='x' extends='left right base'/>")));
    assert_value("x.Look.play_range", "2");
    assert_string_equal(children_of("x"), "?");
}

TEST(components_pair_by_name_and_unnamed_ones_by_order)
{
    play(GAME("<type name='t'><Timer on='1'/><Timer name='n' on='2'/><Timer on='3'/></type>" SCREEN(
        "<object name='x' extends='t'><Timer name='n' off='20'/><Timer/><Timer off='30'/></object>"
        "<object name='y' extends='t'><Timer remove='true'/><Timer off='30'/><Timer on='4'/><Timer name='m'/></object>")));
    tn_ref refs[3];
    assert_int_equal(tn_list_components(the.world, object_at("x"), TN_TYPE(Timer), refs, 3), 3);
    assert_near(tn_deref(the.world, refs[0], Timer)->off, 0, 0);
    assert_near(tn_deref(the.world, refs[1], Timer)->off, 20, 0);
    assert_near(tn_deref(the.world, refs[2], Timer)->off, 30, 0);
    assert_string_equal(parts_of("y"), "Timer:n Timer Timer Timer:m");
    assert_value("y.Timer:.on", "3");
    assert_value("y.Timer:.off", "30");
}

TEST(child_components_merge_within_their_parent)
{
    play(GAME("<type name='t'><Timer><Look name='in' label='a'/></Timer><Look/></type>" SCREEN(
        "<object name='x' extends='t'><Timer><Health/><Look name='in' play_range='3'/></Timer></object>"
        "<object name='y' extends='t'><Timer remove='true'/></object>")));
    assert_string_equal(parts_of("x"), "Timer(Look:in Health) Look");
    assert_value("x.Look:in.label", "a");
    assert_value("x.Look:in.play_range", "3");
    assert_string_equal(parts_of("y"), "Look");
}

TEST(a_field_keeps_the_axes_that_are_not_written)
{
    play(GAME("<type name='t' position='1 2 3'><Look scale='4 5 6'/></type>" SCREEN(
        "<object name='x' extends='t'><position x='40' z='10'/><Look scale.y='0'/></object>")));
    assert_value("x.position", "40 2 10");
    assert_value("x.Look.scale", "4 0 6");
}

TEST(a_default_value_is_still_an_override)
{
    play(GAME(
        "<type name='a' scale='3' enabled='false'><Look play_range='50' enabled='false'/></type>"
        "<type name='b' scale='1' enabled='true'><Look play_range='10' enabled='true'/></type>" SCREEN(
            "<object name='x' extends='a b'/>")));
    assert_value("x.scale", "1 1 1");
    assert_value("x.Look.play_range", "10");
    assert_value("x.Look.enabled", "true");
}

TEST(a_field_starts_as_another_unless_any_layer_wrote_it)
{
    play(GAME(
        "<type name='a'><Health max='30'/></type><type name='hurt' extends='a'><Health current='5'/></type>" SCREEN(
            "<object name='x' extends='a'/><object name='y' extends='a'><Health max='40'/></object>"
            "<object name='z' extends='hurt'><Health max='40'/></object>"
            "<object name='w' extends='a'><Health current='100' max='200'/></object>")));
    assert_value("x.Health.current", "30");
    assert_value("y.Health.current", "40");
    assert_value("z.Health.current", "5");
    assert_value("w.Health.current", "100");
}

TEST(deep_overrides_keep_the_order_of_children_and_never_double_them)
{
    play(GAME(
        "<type name='wheel'><object name='hub'><Look label='hub'/></object><object name='tyre'/></type>"
        "<type name='cart'><object name='left' extends='wheel'/><object name='right' extends='wheel'/><object name='flag'/></type>" SCREEN(
            "<object name='x' extends='cart'><object name='seat'/><object name='flag' remove='true'/>"
            "<object name='right' extends='wheel'><object name='hub'><Look play_range='1'/></object></object></object>")));
    assert_string_equal(children_of("x"), "left right seat");
    assert_string_equal(children_of("x/right"), "hub tyre");
    assert_value("x/right/hub.Look.label", "hub");
    assert_value("x/right/hub.Look.play_range", "1");
    assert_value("x/left/hub.Look.play_range", "10");
}

TEST(what_is_removed_can_be_declared_afresh)
{
    play(GAME(
        "<type name='t'><Look name='n' label='old'/><Health/><object name='c' scale='2'/><object name='d'/></type>" SCREEN(
            "<object name='x' extends='t'><Look name='n' remove='true'/><Look name='n'/>"
            "<object name='c' remove='true'/><object name='c'/></object>")));
    assert_string_equal(parts_of("x"), "Health Look:n");
    assert_value("x.Look.label", "");
    assert_string_equal(children_of("x"), "d c");
    assert_value("x/c.scale", "1 1 1");
}

TEST(references_look_at_children_then_siblings_then_outward)
{
    play(GAME(
        "<type name='t'><Health/><AI target='part' friends='far; part/bolt'/><object name='part'><object name='bolt'/></object></type>" SCREEN(
            "<object name='part'/><object name='a' extends='t'/><object name='b' extends='t'/><object name='far'/>"
            "<object name='c' extends='t'><AI target='' friends=''/></object>")));
    const AI *ai = tn_get(the.world, object_at("b"), AI);
    assert_true(tn_same_object(tn_get(the.world, object_at("a"), AI)->target, object_at("a/part")));
    assert_true(tn_same_object(ai->target, object_at("b/part")));
    int count;
    const tn_object *friends = tn_list_items(the.world, ai->friends, &count);
    assert_int_equal(count, 2);
    assert_true(tn_same_object(friends[0], object_at("far")) &&
                tn_same_object(friends[1], object_at("b/part/bolt")));
    assert_true(TN_IS_NULL(tn_get(the.world, object_at("c"), AI)->target));
}

TEST(an_attribute_named_like_a_need_settles_it)
{
    play(GAME("<type name='t'><Health name='body' max='1'/><Health name='shield' max='2'/><AI health='body'/></type>" SCREEN(
        "<object name='x' extends='t'><AI health='shield'/></object><object name='y' extends='t'/>")));
    assert_near(tn_deref(the.world, tn_get(the.world, object_at("x"), AI)->health, Health)->max, 2,
                0);
    assert_near(tn_deref(the.world, tn_get(the.world, object_at("y"), AI)->health, Health)->max, 1,
                0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(bases_apply_left_to_right_and_then_the_object),
        SCENE_TEST(a_type_reached_twice_applies_once_at_its_first_place),
        SCENE_TEST(components_pair_by_name_and_unnamed_ones_by_order),
        SCENE_TEST(child_components_merge_within_their_parent),
        SCENE_TEST(a_field_keeps_the_axes_that_are_not_written),
        SCENE_TEST(a_default_value_is_still_an_override),
        SCENE_TEST(a_field_starts_as_another_unless_any_layer_wrote_it),
        SCENE_TEST(deep_overrides_keep_the_order_of_children_and_never_double_them),
        SCENE_TEST(what_is_removed_can_be_declared_afresh),
        SCENE_TEST(references_look_at_children_then_siblings_then_outward),
        SCENE_TEST(an_attribute_named_like_a_need_settles_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
