// The volumes that culling tests boxes against.
#include "render/projection.h"
#include "support/test.h"

static float between(uint32_t *seed, float low, float high)
{
    *seed = *seed * 1664525 + 1013904223;
    return tn_lerp(low, high, (float)(*seed >> 8) / (1 << 24));
}

static void a_prism_holds_all_that_lies_toward_the_sun_and_no_more(void **state)
{
    (void)state;
    uint32_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        tn_euler turn = {between(&seed, -90, 90), between(&seed, -180, 180), 0};
        tn_affine to_world = tn_affine_compose(
            (tn_vec3){between(&seed, -500, 500), between(&seed, -50, 50), 7},
            i % 100 ? tn_quat_from_euler(turn) : TN_QUAT_IDENTITY, (tn_vec3){3, 40, 80});
        tn_frustum prism = tn_prism_of(tn_affine_inverse(to_world));
        tn_vec3 at = {between(&seed, -0.99f, 0.99f), between(&seed, -0.99f, 0.99f),
                      between(&seed, 0.01f, i % 2 ? 0.1f : 20)};
        assert_true(tn_frustum_touches(&prism, (tn_box){.center = tn_affine_point(to_world, at)}));
        at.z = -at.z;
        assert_false(tn_frustum_touches(&prism, (tn_box){.center = tn_affine_point(to_world, at)}));
    }
}

static void a_prism_high_above_wide_ground_misses_it(void **state)
{
    (void)state;
    tn_affine to_world = tn_affine_compose(
        (tn_vec3){0, 50, 0}, tn_quat_from_euler((tn_euler){-45, 30, 0}), (tn_vec3){10, 10, 20});
    tn_frustum prism = tn_prism_of(tn_affine_inverse(to_world));
    assert_false(tn_frustum_touches(&prism, (tn_box){.extent = {1000, 1, 1000}}));
    assert_true(tn_frustum_touches(&prism, (tn_box){.extent = {1000, 51, 1000}}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prism_holds_all_that_lies_toward_the_sun_and_no_more),
        cmocka_unit_test(a_prism_high_above_wide_ground_misses_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
