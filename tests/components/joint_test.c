#include "support/test.h"
#include "tally.h"

#include <stdio.h>

#define BOB(joint)                                                                                                            \
    "<object name='bob' position='2 5 0'><Collider/><DynamicPhysics mass='10' damping='1' angular_damping='1'/><Joint " joint \
    "/></object>"
#define POST "<object name='post' position='0 5 0'><Collider size='0.2'/><Physics/></object>"

static void assert_settles_at(const char *xml, float x, float y)
{
    stage *s = stage_play(xml);
    stage_tick(s, 900);
    assert_vec3_near(stage_vec3(s, "bob.position"), x, y, 0, 0.06);
    stage_close(s);
}

TEST(each_kind_leaves_its_own_freedom)
{
    assert_settles_at(BOB("kind='fixed'"), 2, 5);
    assert_settles_at(BOB("kind='hinge' anchor='-2 0 0' axis='0 0 1'"), 0, 3);
    assert_settles_at(BOB("kind='hinge' anchor='-2 0 0' axis='0 1 0'"), 2, 5);
    assert_settles_at(BOB("kind='hinge' anchor='-2 0 0' axis='0 0 1' min='-30'"), sqrtf(3), 4);
    assert_settles_at(BOB("kind='slider' axis='1 1 0' min='-1.414'"), 1, 4);
    assert_settles_at(BOB("kind='ball' anchor='-2 0 0'"), 0, 3);
    assert_settles_at(BOB("kind='ball' anchor='-2 0 0' axis='1 0 0' max='30'"), sqrtf(3), 4);
    assert_settles_at(BOB("kind='rope' other='post'") POST, 0, 3);
    assert_settles_at(BOB("kind='rope' other_anchor='2 6 0' max='4'"), 2, 2);
}

TEST(a_motor_drives_and_a_spring_pulls_to_rest)
{
    stage *s = stage_play(BOB("kind='hinge' motor_speed='45' motor_force='1000'"));
    stage_tick(s, 60);
    assert_near(stage_number(s, "bob.Joint.travel"), 45, 1);
    assert_near(stage_number(s, "bob.rotation.y"), 45, 1);
    stage_set(s, "bob.Joint.spring", "2");
    stage_tick(s, 200);
    assert_near(stage_number(s, "bob.Joint.travel"), 0, 0.5);
    stage_set(s, "bob.Joint.rest", "-90");
    stage_tick(s, 200);
    assert_near(stage_number(s, "bob.rotation.y"), -90, 0.5);
    stage_close(s);
}

TEST(a_joint_breaks_past_its_force_and_holds_again_when_enabled)
{
    stage *s = stage_play(BOB("break_force='110'"));
    tally broke;
    tally_events(&broke, s, "bob", "broke");
    stage_tick(s, 20);
    assert_int_equal(broke.count, 0);
    stage_set(s, "bob.Joint.break_force", "90");
    stage_tick(s, 60);
    assert_int_equal(broke.count, 1);
    float y = stage_number(s, "bob.position.y");
    assert_true(y < 3);
    stage_set(s, "bob.Joint.break_force", "0");
    stage_set(s, "bob.Joint.enabled", "true");
    stage_tick(s, 60);
    assert_near(stage_number(s, "bob.position.y"), y, 0.15);
    stage_close(s);
}

TEST(a_sleeping_body_follows_its_other_through_a_move_and_a_new_shape_and_falls_when_it_goes)
{
    stage *s = stage_play(BOB("other='post'") POST);
    stage_tick(s, 100);
    tn_teleport(stage_world(s), stage_object(s, "post"), (tn_vec3){0, 7, 0});
    stage_tick(s, 100);
    stage_set(s, "bob.Collider.offset", "0.3 0 0");
    stage_tick(s, 100);
    assert_vec3_near(stage_vec3(s, "bob.position"), 2, 7, 0, 0.02);
    tn_destroy(stage_world(s), stage_object(s, "post"));
    stage_tick(s, 60);
    assert_true(stage_number(s, "bob.position.y") < 5);
    stage_close(s);
}

TEST(joined_bodies_collide_only_if_asked)
{
#define SHELF "<object name='shelf' position='2 3 0'><Collider/><Physics/></object>"
    assert_settles_at(BOB("kind='slider' other='shelf' min='-4'") SHELF, 2, 1);
    assert_settles_at(BOB("kind='slider' other='shelf' min='-4' collide='true'") SHELF, 2, 4);
}

TEST(a_joint_that_cannot_hold_is_an_error_that_says_why)
{
    static const char *const cases[][2] = {
        {BOB("other='ghost'") "<object name='ghost'/>", "no body"},
        {BOB("other='bob'"), "itself"},
        {BOB("axis='0 0 0'"), "axis"},
        {BOB("kind='hinge' min='10' max='20'"), "0 or less"},
        {BOB("kind='hinge' max='200'"), "180"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage *s = stage_open();
        assert_false(stage_try_start(s, cases[i][0]));
        assert_error(s->diagnostics, NULL, "bob", cases[i][1]);
        stage_close(s);
    }
}

TEST(a_joint_that_could_hold_nothing_is_warned_of)
{
    static const char *const cases[][2] = {
        {"<Joint other='ghost' enabled='false'/></object><object name='ghost'>", "has no body"},
        {"<Joint other='part'/><object name='part'><Collider/><Physics/></object>", "moves along"},
        {"<Joint kind='hinge' motor_speed='90'/>", "until it has a motor_force"},
        {"<Joint kind='hinge' motor_speed='90' motor_force='5'/>", NULL},
        {"<Joint other='part'/><object name='part'><Collider/><DynamicPhysics/></object>", NULL},
        {"<Joint other='post' enabled='false'/></object><object name='post'><Collider/><Physics/>",
         NULL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char xml[256];
        snprintf(xml, sizeof xml, "<object><Collider/><DynamicPhysics/>%s</object>", cases[i][0]);
        stage *s = stage_play(xml);
        assert_int_equal(stage_reported(s, cases[i][1] ? cases[i][1] : "warning"),
                         cases[i][1] != NULL);
        stage_close(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_leaves_its_own_freedom),
        cmocka_unit_test(a_motor_drives_and_a_spring_pulls_to_rest),
        cmocka_unit_test(a_joint_breaks_past_its_force_and_holds_again_when_enabled),
        cmocka_unit_test(
            a_sleeping_body_follows_its_other_through_a_move_and_a_new_shape_and_falls_when_it_goes),
        cmocka_unit_test(joined_bodies_collide_only_if_asked),
        cmocka_unit_test(a_joint_that_cannot_hold_is_an_error_that_says_why),
        cmocka_unit_test(a_joint_that_could_hold_nothing_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
