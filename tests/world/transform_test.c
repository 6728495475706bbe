#include "fixture.h"

static const tn_vec3 right = {1, 0, 0}, up = {0, 1, 0};

static tn_object make_at(tn_object parent, const char *name, float x, float yaw, float scale)
{
    tn_object_def def = tn_default_object_def();
    def.parent = parent;
    def.name = name;
    def.position.x = x;
    def.rotation = tn_quat_from_axis(up, yaw);
    def.scale = (tn_vec3){scale, scale, scale};
    return tn_create(world, &def);
}

TEST(writes_are_pending_until_the_commit)
{
    tn_object object = make(NULL);
    apply();
    tn_set_position(world, object, (tn_vec3){1, 2, 3});
    tn_set_rotation(world, object, tn_quat_from_axis(up, 90));
    tn_set_scale(world, object, (tn_vec3){2, 2, 2});
    tn_set_velocity(world, object, right);
    tn_set_angular_velocity(world, object, up);
    apply();
    assert_vec3_near(tn_position(world, object), 0, 0, 0, 0);
    assert_vec3_near(tn_scale(world, object), 1, 1, 1, 0);
    assert_vec3_near(tn_velocity(world, object), 0, 0, 0, 0);
    assert_near(tn_rotation(world, object).w, 1, 0);
    assert_vec3_near(tn_pending_world_transform(world, object).origin, 1, 2, 3, 0);
    assert_vec3_near(tn_pending_velocity(world, object), 1, 0, 0, 0);
    run_tick();
    run_tick();
    assert_vec3_near(tn_affine_point(tn_world_transform(world, object), right), 1, 2, 1, 1e-5);
    assert_vec3_near(tn_velocity(world, object), 1, 0, 0, 0);
    assert_vec3_near(tn_angular_velocity(world, object), 0, 1, 0, 0);
}

static void take_the_others_place(Probe *self, const tn_tick *tick)
{
    tn_set_position(world, tick->object,
                    tn_position(world, tn_find(world, TN_NO_OBJECT, self->first ? "a" : "b")));
}

TEST(the_result_does_not_depend_on_which_object_updates_first)
{
    tn_object a = make_at(TN_NO_OBJECT, "a", 1, 0, 1), b = make_at(TN_NO_OBJECT, "b", 2, 0, 1);
    add(a, Probe);
    add(b, Probe, .data = &(Probe){1, 0});
    hooks[TN_PHASE_UPDATE] = take_the_others_place;
    run_tick();
    assert_true(tn_position(world, a).x == 2 && tn_position(world, b).x == 1);
}

TEST(several_moves_and_turns_in_one_tick_add_up)
{
    tn_object object = make_at(TN_NO_OBJECT, NULL, 1, 10, 1);
    apply();
    for (int i = 0; i < 2; i++) {
        tn_translate(world, object, right);
        tn_rotate(world, object, tn_quat_from_axis(up, 20));
    }
    run_tick();
    assert_vec3_near(tn_position(world, object), 3, 0, 0, 0);
    assert_near(tn_quat_to_euler(tn_rotation(world, object)).y, 50, 1e-3);
}

static void note_world_position(Probe *self, const tn_tick *tick)
{
    (void)self;
    tn_vec3 at = tn_world_position(world, tick->object);
    note("%ld,%ld", lroundf(at.x), lroundf(at.z));
}

TEST(a_childs_world_position_is_right_in_its_first_frame)
{
    tn_object parent = make(NULL), child = make_at(make_child(parent, NULL), NULL, 1, 0, 1);
    add(child, Probe);
    tn_set_position(world, parent, (tn_vec3){10, 0, 0});
    tn_set_rotation(world, parent, tn_quat_from_axis(up, 90));
    tn_set_scale(world, parent, (tn_vec3){2, 2, 2});
    assert_vec3_near(tn_position(world, parent), 10, 0, 0, 0);
    hooks[TN_PHASE_ATTACH] = hooks[TN_PHASE_UPDATE] = note_world_position;
    run_tick();
    assert_journal("10,-2 10,-2");
    assert_vec3_near(tn_interpolated(world, child, 0).origin, 10, 0, -2, 1e-5);
}

TEST(a_child_follows_in_the_tick_in_which_its_parent_moved)
{
    // The child is older than its parent, and the object between them was never placed.
    tn_object child = make_at(TN_NO_OBJECT, NULL, 1, 0, 1);
    for (int i = 0; i < 100; i++)
        make(NULL);
    tn_object parent = make(NULL);
    tn_set_parent(world, child, make_child(parent, NULL), TN_KEEP_LOCAL);
    add(child, Probe);
    run_tick();
    hooks[TN_PHASE_COMMIT] = note_world_position;
    for (int i = 0; i < 2; i++) {
        tn_translate(world, parent, (tn_vec3){10, 0, 0});
        tn_translate(world, child, right);
        run_tick();
    }
    assert_journal("12,0 23,0");
}

TEST(moved_fires_once_for_each_object_that_really_moved)
{
    tn_object parent = make("parent"), child = make_child(parent, "child"), still = make("still");
    add(parent, Probe);
    add(child, Probe);
    add(still, Probe);
    run_tick();
    watched = ON(MOVED);
    tn_translate(world, parent, right);
    tn_translate(world, parent, right);
    tn_translate(world, child, up);
    tn_set_position(world, still, right);
    tn_set_position(world, still, (tn_vec3){0, 0, 0});
    run_tick();
    assert_journal("moved:parent moved:child");
    assert_true(tn_moved(world, child) && !tn_moved(world, still));
    tn_set_position(world, parent, tn_position(world, parent));
    tn_set_velocity(world, still, right);
    run_tick();
    assert_journal("");
    assert_false(tn_moved(world, child));
}

TEST(drawing_interpolates_between_the_last_two_commits)
{
    tn_object object = make(NULL), child = make_at(object, NULL, 1, 0, 1);
    run_tick();
    for (int i = 0; i < 3; i++) {
        tn_translate(world, object, (tn_vec3){4, 0, 0});
        run_tick();
        assert_vec3_near(tn_interpolated(world, child, 0.25f).origin, (float)(4 * i + 2), 0, 0,
                         1e-5);
    }
    run_tick();
    assert_vec3_near(tn_interpolated(world, child, 0.25f).origin, 13, 0, 0, 0);
}

TEST(an_interpolated_turn_keeps_its_size)
{
    tn_object object = make(NULL);
    run_tick();
    tn_set_rotation(world, object, tn_quat_from_axis(up, 120));
    run_tick();
    tn_affine half_way = tn_interpolated(world, object, 0.5f);
    assert_vec3_near(tn_affine_scale(half_way), 1, 1, 1, 1e-4);
    assert_near(tn_quat_to_euler(tn_affine_rotation(half_way)).y, 60, 0.01);
}

TEST(a_teleport_is_not_interpolated_and_neither_are_its_children)
{
    tn_object object = make(NULL), child = make_at(object, NULL, 1, 0, 1);
    run_tick();
    tn_teleport(world, object, (tn_vec3){100, 0, 0});
    run_tick();
    assert_vec3_near(tn_interpolated(world, object, 0).origin, 100, 0, 0, 0);
    assert_vec3_near(tn_interpolated(world, child, 0.5f).origin, 101, 0, 0, 0);
    assert_true(tn_moved(world, child) && tn_teleported(world, child));
    tn_translate(world, object, right);
    run_tick();
    assert_vec3_near(tn_interpolated(world, object, 0.5f).origin, 100.5f, 0, 0, 0);
    assert_false(tn_teleported(world, child));
}

TEST(a_new_parent_keeps_either_the_local_or_the_world_transform)
{
    tn_object parent = make_at(TN_NO_OBJECT, NULL, 10, 90, 2);
    tn_object local = make_at(TN_NO_OBJECT, NULL, 1, 0, 1),
              fixed = make_at(TN_NO_OBJECT, NULL, 1, 30, 1);
    run_tick();
    tn_set_parent(world, local, parent, TN_KEEP_LOCAL);
    tn_set_parent(world, fixed, parent, TN_KEEP_WORLD);
    run_tick();
    assert_vec3_near(tn_world_position(world, local), 10, 0, -2, 1e-5);
    assert_vec3_near(tn_world_position(world, fixed), 1, 0, 0, 1e-5);
    assert_vec3_near(tn_affine_scale(tn_world_transform(world, fixed)), 1, 1, 1, 1e-5);
    assert_near(tn_quat_to_euler(tn_rotation(world, fixed)).y, -60, 1e-3);
    assert_true(tn_moved(world, local));
}

TEST(a_world_pose_allows_for_where_the_parent_is_going)
{
    tn_object parent = make_at(TN_NO_OBJECT, NULL, 10, 90, 2), child = make_child(parent, NULL);
    run_tick();
    tn_translate(world, parent, up);
    tn_set_world_pose(world, child, (tn_vec3){1, 2, 3}, TN_QUAT_IDENTITY);
    run_tick();
    assert_vec3_near(tn_world_position(world, child), 1, 2, 3, 1e-5);
    assert_vec3_near(tn_world_transform(world, child).x, 2, 0, 0, 1e-5);
}

TEST(a_slot_that_is_used_again_keeps_nothing_of_the_last_object)
{
    tn_object old = make_at(TN_NO_OBJECT, "old", 5, 90, 2);
    tn_set_velocity(world, old, right);
    run_tick();
    tn_teleport(world, old, up);
    tn_set_velocity(world, old, up);
    tn_set_object_enabled(world, old, false);
    tn_destroy(world, old);
    apply();
    tn_object fresh = make(NULL);
    assert_int_equal(fresh.index, old.index);
    run_tick();
    assert_vec3_near(tn_world_position(world, fresh), 0, 0, 0, 0);
    assert_vec3_near(tn_velocity(world, fresh), 0, 0, 0, 0);
    assert_true(tn_object_enabled(world, fresh) && !*tn_name(world, fresh) &&
                !tn_moved(world, fresh));
}

static void note_pending(void *context, tn_object object, uint32_t wrote)
{
    (void)context;
    note("%s:%u", tn_name(world, object), wrote);
}

TEST(pending_writes_can_be_visited_until_the_commit)
{
    tn_object a = make("a"), b = make("b"), c = make("c");
    make("d");
    run_tick();
    tn_teleport(world, c, up);
    tn_set_velocity(world, b, up);
    tn_translate(world, a, up);
    tn_set_angular_velocity(world, a, up);
    tn_visit_pending(world, note_pending, NULL);
    assert_journal("a:5 b:2 c:9");
    run_tick();
    tn_visit_pending(world, note_pending, NULL);
    assert_journal("");
}

TEST(a_number_that_is_not_finite_is_refused)
{
    tn_object object = make("a");
    const tn_vec3 bad = {0, NAN, 0}, huge = {0, 0, INFINITY};
    assert_false(tn_set_position(world, object, bad) || tn_set_scale(world, object, huge));
    assert_false(tn_translate(world, object, huge) || tn_teleport(world, object, bad));
    assert_false(tn_set_velocity(world, object, bad) ||
                 tn_set_angular_velocity(world, object, huge));
    assert_false(tn_set_rotation(world, object, (tn_quat){NAN, 0, 0, 1}) ||
                 tn_rotate(world, object, (tn_quat){0, 0, 0, NAN}));
    assert_false(tn_set_world_pose(world, object, bad, TN_QUAT_IDENTITY));
    assert_true(TN_IS_NULL(make_at(TN_NO_OBJECT, NULL, NAN, 0, 1)));
    assert_int_equal(tn_diagnostics_errors(diagnostics), 10);
    expect_error("not-finite");
    run_tick();
    assert_vec3_near(tn_affine_point(tn_world_transform(world, object), right), 1, 0, 0, 0);
}

TEST(moves_that_add_up_to_infinity_are_refused)
{
    tn_object object = make("a");
    apply();
    assert_true(tn_translate(world, object, (tn_vec3){3e38f, 0, 0}));
    assert_false(tn_translate(world, object, (tn_vec3){3e38f, 0, 0}));
    expect_error("not-finite");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(writes_are_pending_until_the_commit),
        WORLD_TEST(the_result_does_not_depend_on_which_object_updates_first),
        WORLD_TEST(several_moves_and_turns_in_one_tick_add_up),
        WORLD_TEST(a_childs_world_position_is_right_in_its_first_frame),
        WORLD_TEST(a_child_follows_in_the_tick_in_which_its_parent_moved),
        WORLD_TEST(moved_fires_once_for_each_object_that_really_moved),
        WORLD_TEST(drawing_interpolates_between_the_last_two_commits),
        WORLD_TEST(an_interpolated_turn_keeps_its_size),
        WORLD_TEST(a_teleport_is_not_interpolated_and_neither_are_its_children),
        WORLD_TEST(a_new_parent_keeps_either_the_local_or_the_world_transform),
        WORLD_TEST(a_world_pose_allows_for_where_the_parent_is_going),
        WORLD_TEST(a_slot_that_is_used_again_keeps_nothing_of_the_last_object),
        WORLD_TEST(pending_writes_can_be_visited_until_the_commit),
        WORLD_TEST(a_number_that_is_not_finite_is_refused),
        WORLD_TEST(moves_that_add_up_to_infinity_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
