#include "fixture.h"

TEST(a_component_can_be_written_at_once_and_is_attached_at_the_safe_point)
{
    tn_object object = make("crate");
    apply();
    tn_add(world, object, Rigid)->mass = 5;
    tn_ref ref = tn_find_component(world, object, TN_TYPE(Rigid), NULL);
    assert_false(tn_is_attached(world, ref));
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Rigid)}}), 0);
    apply();
    assert_true(tn_is_attached(world, ref));
    assert_near(tn_get(world, object, Rigid)->mass, 5, 0);
    assert_null(tn_get(world, object, Health));
}

TEST(several_of_a_type_are_kept_in_order_and_told_apart_by_name)
{
    tn_object fire = make("fire");
    tn_ref smoke = add(fire, Rigid, .name = "smoke", .data = &(Rigid){1});
    tn_ref health = add(fire, Health),
           sparks = add(fire, Rigid, .name = "sparks", .data = &(Rigid){9});
    apply();
    tn_ref refs[2];
    assert_int_equal(tn_list_components(world, fire, TN_TYPE(Rigid), refs, 2), 2);
    assert_true(tn_same_ref(refs[0], smoke) && tn_same_ref(refs[1], sparks));
    assert_int_equal(tn_list_components(world, fire, NULL, refs, 2), 3);
    assert_same_ref(refs[1], health);
    assert_same_ref(tn_find_component(world, fire, NULL, "sparks"), sparks);
    assert_null_ref(tn_find_component(world, fire, TN_TYPE(Health), "sparks"));
    assert_near(tn_get(world, fire, Rigid)->mass, 1, 0);

    tn_remove(world, fire, Rigid);
    apply();
    assert_near(tn_get(world, fire, Rigid)->mass, 9, 0);
    assert_string_equal(tn_component_name(world, sparks), "sparks");
    tn_ref last = add(fire, Rigid);
    tn_list_components(world, fire, TN_TYPE(Rigid), refs, 2);
    assert_true(tn_same_ref(refs[0], sparks) && tn_same_ref(refs[1], last));
    assert_near(tn_get(world, fire, Rigid)->mass, 9, 0);
}

TEST(a_component_is_found_by_its_base_and_its_interface)
{
    tn_object light = make("light"), anvil = make("anvil");
    add(light, Rigid);
    tn_ref heavy = add(anvil, Heavy);
    apply();
    assert_ptr_equal(tn_get(world, anvil, Rigid), tn_get(world, anvil, Heavy));
    assert_null(tn_get(world, light, Heavy));
    assert_same_ref(tn_find_component(world, anvil, TN_TYPE(Body), NULL), heavy);
    assert_near(tn_interface(world, heavy, Body)->mass(tn_deref(world, heavy, Rigid)), 2, 0);
    assert_null(tn_interface(world, add(anvil, Health), Body));
    assert_ptr_equal(tn_component_type(world, heavy)->type, TN_TYPE(Heavy));
}

TEST(a_reference_stays_stale_when_its_object_gets_another_of_that_type)
{
    tn_object object = make(NULL);
    tn_ref stale = add(object, Position), fresh = stale;
    for (int i = 0; i < 70000; i++) {
        tn_remove_component(world, fresh);
        tn_world_apply(world);
        fresh = add(object, Position);
        assert_null(tn_deref(world, stale, Position));
    }
    assert_non_null(tn_deref(world, fresh, Position));
}

TEST(a_pointer_holds_until_the_next_safe_point_however_much_is_added)
{
    tn_object first = make(NULL), last = first;
    Position *position = tn_add(world, first, Position);
    for (int i = 0; i < 5000; i++) {
        last = make(NULL);
        if (i % 3 == 0)
            tn_add(world, last, Position)->value.x = 1;
    }
    position->value.x = 4;
    apply();
    assert_near(tn_get(world, first, Position)->value.x, 4, 0);

    position = tn_get(world, first, Position);
    for (tn_object at = tn_first_child(world, TN_NO_OBJECT); !TN_IS_NULL(at);
         at = tn_next_sibling(world, at))
        tn_add(world, at, Position);
    position->value.x = 5;
    apply();
    assert_near(tn_get(world, first, Position)->value.x, 5, 0);
    assert_non_null(tn_get(world, last, Position));
}

TEST(a_disabled_component_stops_at_the_safe_point_and_starts_again)
{
    tn_ref probe = add(make("a"), Probe);
    apply();
    watched = ON(ENABLE) | ON(DISABLE) | ON(UPDATE) | ON(COMMIT);
    tn_set_enabled(world, probe, false);
    assert_false(tn_enabled(world, probe));
    assert_journal("");
    run_tick();
    assert_journal("disable:a");
    tn_set_enabled(world, probe, true);
    run_tick();
    assert_journal("enable:a update:a commit:a");
    tn_set_enabled(world, probe, false);
    tn_set_enabled(world, probe, true);
    apply();
    assert_journal("");
}

TEST(a_component_that_starts_disabled_is_attached_but_not_enabled)
{
    watched = ON(ATTACH) | ON(DETACH) | ON(ENABLE) | ON(DISABLE) | ON(UPDATE);
    tn_ref probe = add(make("a"), Probe, .disabled = true);
    run_tick();
    tn_destroy(world, probe.object);
    run_tick();
    assert_journal("attach:a detach:a");
}

TEST(a_child_component_runs_only_while_all_above_it_are_enabled)
{
    tn_object object = make(NULL);
    tn_ref top = add(object, Probe, .name = "top"), middle = add(object, Health, .parent = 1);
    tn_ref leaf = add(object, Probe, .name = "leaf", .parent = 2);
    assert_same_ref(tn_component_parent(world, leaf), middle);
    assert_null_ref(tn_component_parent(world, top));
    watched = ON(UPDATE);
    run_tick();
    assert_journal("update:top update:leaf");
    tn_set_enabled(world, top, false);
    tn_set_enabled(world, middle, false);
    run_tick();
    assert_journal("");
    tn_set_enabled(world, top, true);
    run_tick();
    assert_journal("update:top");
    assert_false(tn_enabled(world, leaf));
    tn_set_enabled(world, middle, true);
    run_tick();
    assert_journal("update:top update:leaf");
}

TEST(a_component_can_hold_its_children_back_and_keep_running)
{
    tn_object object = make(NULL);
    tn_ref trigger = add(object, Probe, .name = "trigger");
    add(object, Probe, .name = "child", .parent = 1);
    tn_set_children_enabled(world, trigger, false);
    watched = ON(ENABLE) | ON(UPDATE);
    run_tick();
    assert_journal("enable:trigger update:trigger");
    tn_set_children_enabled(world, trigger, true);
    run_tick();
    assert_journal("enable:child update:trigger update:child");
}

TEST(child_components_are_removed_with_their_parent_and_before_it)
{
    tn_object object = make(NULL);
    tn_ref parent = add(object, Probe, .name = "parent"),
           other = add(object, Probe, .name = "other");
    add(object, Probe, .name = "child", .parent = 1);
    tn_ref kept = add(object, Probe, .name = "kept", .parent = 2);
    apply();
    watched = ON(DETACH);
    tn_remove_component(world, parent);
    apply();
    assert_journal("detach:child detach:parent");
    assert_same_ref(tn_component_parent(world, kept), other);
}

TEST(a_disabled_object_stops_its_descendants_wherever_they_came_from)
{
    tn_object root = make("root"), child = make_child(root, "child"), guest = make("guest");
    tn_ref probe = add(child, Probe);
    add(guest, Probe);
    apply();
    watched = ON(ENABLE) | ON(DISABLE) | ON(UPDATE);
    tn_set_object_enabled(world, root, false);
    tn_set_parent(world, guest, child, TN_KEEP_LOCAL);
    add(make_child(child, "late"), Probe);
    add(make_child(child, NULL), Position);
    run_tick();
    assert_journal("disable:child disable:guest");
    assert_false(tn_object_enabled(world, guest) || tn_enabled(world, probe));
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Position)}}), 0);
    watched = ON(ENABLE);
    tn_set_parent(world, guest, TN_NO_OBJECT, TN_KEEP_LOCAL);
    apply();
    assert_journal("enable:guest");
    tn_set_object_enabled(world, root, true);
    apply();
    assert_journal("enable:child enable:late");
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Position)}}), 1);
}

TEST(a_field_starts_as_another_unless_it_was_written)
{
    tn_ref follows = add(make(NULL), Health), written = add(make(NULL), Health);
    tn_deref(world, follows, Health)->max = 40;
    tn_set_field(world, written, "current", TN_FLOAT(0));
    apply();
    assert_near(tn_deref(world, follows, Health)->current, 40, 0);
    assert_near(tn_deref(world, written, Health)->current, 0, 0);
}

TEST(a_failure_names_the_component_its_object_and_its_line)
{
    tn_ref ref = add(make("wolf"), Health, .at = {"wolf.xml", 9, 3, 6});
    assert_false(tn_fail(world, ref, "%d is too much", 12));
    assert_int_equal(assert_error(diagnostics, NULL, "Health", "wolf", "12 is too much")->at.line,
                     9);
    tn_diagnostics_clear(diagnostics);
}

TEST(the_limit_on_components_is_named)
{
    tn_object object = make(NULL);
    for (int i = 0; i < TN_MAX_COMPONENTS; i++)
        assert_non_null(tn_add(world, object, Position));
    assert_null(tn_add(world, object, Position));
    expect_error("limit", "1024");
    apply();
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Position)}}), TN_MAX_COMPONENTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_component_can_be_written_at_once_and_is_attached_at_the_safe_point),
        WORLD_TEST(several_of_a_type_are_kept_in_order_and_told_apart_by_name),
        WORLD_TEST(a_component_is_found_by_its_base_and_its_interface),
        WORLD_TEST(a_reference_stays_stale_when_its_object_gets_another_of_that_type),
        WORLD_TEST(a_pointer_holds_until_the_next_safe_point_however_much_is_added),
        WORLD_TEST(a_disabled_component_stops_at_the_safe_point_and_starts_again),
        WORLD_TEST(a_component_that_starts_disabled_is_attached_but_not_enabled),
        WORLD_TEST(a_child_component_runs_only_while_all_above_it_are_enabled),
        WORLD_TEST(a_component_can_hold_its_children_back_and_keep_running),
        WORLD_TEST(child_components_are_removed_with_their_parent_and_before_it),
        WORLD_TEST(a_disabled_object_stops_its_descendants_wherever_they_came_from),
        WORLD_TEST(a_field_starts_as_another_unless_it_was_written),
        WORLD_TEST(a_failure_names_the_component_its_object_and_its_line),
        WORLD_TEST(the_limit_on_components_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
