#include "support/test.h"

#include <tenon/object.h>
#include <tenon/render.h>

static tn_registry *registry;
static tn_world *world;

static int enter(void **state __attribute__((unused)))
{
    registry = tn_registry_create(NULL);
    world = tn_world_create(&(tn_world_def){.registry = registry});
    return 0;
}

static int leave(void **state __attribute__((unused)))
{
    tn_world_destroy(world);
    tn_registry_destroy(registry);
    return 0;
}

#define camera_test(name) cmocka_unit_test_setup_teardown(name, enter, leave)

static tn_camera_id add_camera(float x, int player, int priority)
{
    tn_object_def place = tn_default_object_def();
    place.position.x = x;
    tn_camera_id id = {0};
    assert_true(tn_camera_set(
        world, &id,
        &(tn_camera_def){tn_create(world, &place), tn_default_lens(), player, priority, false}));
    tn_world_apply(world);
    return id;
}

// Which camera is active, by its x. -1 for none.
static int active(int player)
{
    tn_view view;
    return tn_active_view(world, player, &view) ? (int)view.position.x : -1;
}

TEST(each_player_has_the_best_of_their_own_and_the_shared_cameras)
{
    assert_int_equal(active(0), -1);
    add_camera(1, 2, 0);
    assert_int_equal(active(0), 1);
    assert_int_equal(active(1), -1);
    add_camera(2, 0, 0);
    add_camera(3, 0, 0);
    assert_int_equal(active(1), 3);
    assert_int_equal(active(2), 1);
    tn_camera_id cut_scene = add_camera(4, 0, 1);
    assert_int_equal(active(0), 4);
    assert_int_equal(active(2), 4);
    tn_camera_remove(world, cut_scene);
    tn_camera_remove(world, cut_scene);
    assert_int_equal(active(2), 1);
}

TEST(a_floating_camera_is_interpolated_unless_it_jumps)
{
    tn_camera_id id = {0};
    tn_view view;
    tn_camera_set(world, &id, &(tn_camera_def){.lens = tn_default_lens(), .floats = true});
    tn_camera_place(world, id, (tn_vec3){2, 0, 0}, TN_QUAT_IDENTITY, true);
    assert_true(tn_interpolated_view(world, 0, 0, &view));
    assert_vec3_near(view.position, 2, 0, 0, 0);
    tn_camera_place(world, id, (tn_vec3){6, 0, 0}, TN_QUAT_IDENTITY, false);
    assert_true(tn_interpolated_view(world, 0, 0.25f, &view));
    assert_vec3_near(view.position, 3, 0, 0, 0);
}

TEST(a_lens_that_cannot_see_is_refused)
{
    tn_camera_id id = {0};
    assert_false(
        tn_camera_set(world, &id, &(tn_camera_def){.lens = {.fov = 60, .near = 5, .far = 1}}));
    assert_error(tn_world_diagnostics(world), "bad-camera", "'far'");
    assert_false(tn_camera_set(world, &id, &(tn_camera_def){.lens = {.fov = 60, .far = 1}}));
    assert_error(tn_world_diagnostics(world), "bad-camera", "'near' must be above 0");
    assert_int_equal(active(0), -1);
}

TEST(the_field_of_view_is_vertical)
{
    tn_view view = {.rotation = TN_QUAT_IDENTITY, .lens = {.fov = 90, .near = 1, .far = 9}};
    tn_vec2 pixel;
    assert_true(tn_view_project(&view, (tn_size){400, 100}, (tn_vec3){3, 3, -3}, &pixel));
    assert_near(pixel.x, 250, 1e-3);
    assert_near(pixel.y, 0, 1e-3);
    assert_false(tn_view_project(&view, (tn_size){400, 100}, (tn_vec3){0, 0, 1}, &pixel));
}

TEST(pixel_exact_scaling_is_a_whole_zoom_on_whole_pixels)
{
    tn_view view = {{0.123f, -0.456f, 0},
                    TN_QUAT_IDENTITY,
                    {.far = 1, .orthographic = true, .height = 11.25f, .pixels_per_unit = 16}};
    const int heights[] = {100, 180, 719, 720, 721}, zooms[] = {1, 1, 3, 4, 4};
    for (int i = 0; i < 5; i++) {
        tn_affine_2d to_pixels = tn_view_to_pixels(&view, (tn_size){1281, heights[i]});
        assert_near(to_pixels.x.x, 16 * zooms[i], 0);
        assert_near(to_pixels.y.y, -16 * zooms[i], 0);
        assert_near(to_pixels.origin.x, roundf(640.5f - 0.123f * to_pixels.x.x), 0);
        assert_near(to_pixels.origin.y, roundf((float)heights[i] / 2 - 0.456f * to_pixels.x.x), 0);
    }
}

TEST(a_view_narrower_than_the_least_aspect_keeps_its_sides)
{
    for (int flat = 0; flat < 2; flat++) {
        // At this depth both lenses see 5 m up, and so 10 m across at an aspect of 2.
        tn_view view = {.rotation = TN_QUAT_IDENTITY, .lens = tn_default_lens()};
        view.lens.fov = 90;
        view.lens.orthographic = flat;
        view.lens.min_aspect = 2;
        tn_vec2 pixel;
        assert_true(tn_view_project(&view, (tn_size){100, 300}, (tn_vec3){10, 5, -5}, &pixel));
        assert_near(pixel.x, 100, 1e-3);
        assert_near(pixel.y, 125, 1e-3);
        assert_true(tn_view_project(&view, (tn_size){300, 100}, (tn_vec3){10, 5, -5}, &pixel));
        assert_near(pixel.x, 250, 1e-3);
        assert_near(pixel.y, 0, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        camera_test(each_player_has_the_best_of_their_own_and_the_shared_cameras),
        camera_test(a_floating_camera_is_interpolated_unless_it_jumps),
        camera_test(a_lens_that_cannot_see_is_refused),
        camera_test(the_field_of_view_is_vertical),
        camera_test(pixel_exact_scaling_is_a_whole_zoom_on_whole_pixels),
        camera_test(a_view_narrower_than_the_least_aspect_keeps_its_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
