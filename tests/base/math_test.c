#include "support/test.h"

static const tn_vec3 forward = {0, 0, -1}, up = {0, 1, 0}, somewhere = {1, 2, 3};

static void check_same_turn(tn_quat a, tn_quat b)
{
    assert_near(fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w), 1, 1e-6);
    tn_vec3 turned = tn_quat_rotate(b, somewhere);
    assert_vec3_near(tn_quat_rotate(a, somewhere), turned.x, turned.y, turned.z, 1e-4);
}

TEST(angles_apply_as_roll_then_pitch_then_yaw)
{
    tn_quat roll = tn_quat_from_axis((tn_vec3){0, 0, 2}, 50),
            pitch = tn_quat_from_axis((tn_vec3){1, 0, 0}, 20);
    tn_quat yaw = tn_quat_from_axis(up, -110);
    check_same_turn(tn_quat_from_euler((tn_euler){20, -110, 50}),
                    tn_quat_mul(yaw, tn_quat_mul(pitch, roll)));
}

TEST(positive_yaw_turns_left_and_positive_pitch_up)
{
    assert_vec3_near(tn_quat_rotate(tn_quat_from_euler((tn_euler){0, 90, 0}), forward), -1, 0, 0,
                     1e-6);
    assert_vec3_near(tn_quat_rotate(tn_quat_from_euler((tn_euler){90, 0, 0}), forward), 0, 1, 0,
                     1e-6);
}

TEST(round_angles_come_back_as_they_were_written)
{
    for (int x = -75; x <= 75; x += 15) {
        for (int y = -165; y <= 180; y += 15) {
            for (int z = -135; z <= 180; z += 45) {
                tn_euler written = {(float)x, (float)y, (float)z};
                tn_euler read = tn_quat_to_euler(tn_quat_from_euler(written));
                assert_memory_equal(&read, &written, sizeof read);
            }
        }
    }
}

TEST(angles_stay_right_when_looking_straight_up_or_down)
{
    const float pitches[] = {90, -90, 89.999f, -89.9999f, 120};
    for (int i = 0; i < 5; i++) {
        tn_quat q = tn_quat_from_euler((tn_euler){pitches[i], 40, 25});
        tn_euler read = tn_quat_to_euler(q);
        assert_true(fabsf(read.x) <= 90);
        check_same_turn(tn_quat_from_euler(read), q);
    }
    tn_euler down = tn_quat_to_euler(tn_quat_from_euler((tn_euler){-90, 30, 0}));
    assert_true(down.x == -90 && down.y == 30 && down.z == 0);
}

TEST(looking_turns_forward_to_any_direction)
{
    const tn_vec3 directions[] = {{0, 0, -1}, {0, 0, 1},  {3, 0, 0},
                                  {0, 1, 0},  {0, -1, 0}, {1, 2, 3}};
    for (int i = 0; i < 6; i++) {
        tn_quat q = tn_quat_look(directions[i], up);
        tn_vec3 unit = tn_vec3_normalize(directions[i]);
        assert_vec3_near(tn_quat_rotate(q, forward), unit.x, unit.y, unit.z, 1e-5);
        assert_near(tn_quat_to_euler(q).z, 0, 1e-3);
    }
}

TEST(degenerate_input_gives_the_identity)
{
    check_same_turn(tn_quat_normalize((tn_quat){0, 0, 0, 0}), TN_QUAT_IDENTITY);
    check_same_turn(tn_quat_look((tn_vec3){0, 0, 0}, up), TN_QUAT_IDENTITY);
    check_same_turn(tn_quat_from_axis((tn_vec3){0, 0, 0}, 90), TN_QUAT_IDENTITY);
    tn_affine flat = tn_affine_compose(somewhere, TN_QUAT_IDENTITY, (tn_vec3){1, 0, 1});
    assert_vec3_near(tn_affine_point(tn_affine_inverse(flat), somewhere), 1, 2, 3, 0);
}

TEST(blending_takes_the_shorter_way_round)
{
    check_same_turn(tn_quat_lerp(tn_quat_from_axis(up, 170), tn_quat_from_axis(up, -170), 0.5f),
                    tn_quat_from_axis(up, 180));
}

TEST(a_transform_comes_apart_into_what_made_it)
{
    const tn_euler turns[] = {{10, 20, 30}, {170, 5, 0}, {0, 175, 5}, {5, 0, 178}};
    for (int i = 0; i < 8; i++) {
        tn_quat q = tn_quat_from_euler(turns[i / 2]);
        float x = i % 2 ? -2 : 2;
        tn_affine m = tn_affine_compose(somewhere, q, (tn_vec3){x, 3, 0.5f});
        assert_vec3_near(tn_affine_scale(m), x, 3, 0.5f, 1e-5);
        check_same_turn(tn_affine_rotation(m), q);
        assert_vec3_near(tn_affine_point(tn_affine_mul(tn_affine_inverse(m), m), somewhere), 1, 2,
                         3, 1e-4);
        check_same_turn(tn_affine_rotation(tn_affine_compose(somewhere, q, (tn_vec3){1, 1, 0})), q);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_apply_as_roll_then_pitch_then_yaw),
        cmocka_unit_test(positive_yaw_turns_left_and_positive_pitch_up),
        cmocka_unit_test(round_angles_come_back_as_they_were_written),
        cmocka_unit_test(angles_stay_right_when_looking_straight_up_or_down),
        cmocka_unit_test(looking_turns_forward_to_any_direction),
        cmocka_unit_test(degenerate_input_gives_the_identity),
        cmocka_unit_test(blending_takes_the_shorter_way_round),
        cmocka_unit_test(a_transform_comes_apart_into_what_made_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
