#include "studio.h"

#include <stdlib.h>

static const tn_vec3 origin = {0, 0, 0}, one = {1, 1, 1}, front = {0, 0, 5};
static const tn_color white = {1, 1, 1, 1}, red = {1, 0, 0, 1}, green = {0, 1, 0, 1};

static tn_drawable_def unlit_box(tn_vec3 position, tn_color color)
{
    tn_drawable_def def = studio_shape(TN_PRIMITIVE_BOX, position, one, color);
    def.unlit = true;
    return def;
}

static void add_floor(studio *s)
{
    studio_add(s, studio_shape(TN_PRIMITIVE_PLANE, origin, (tn_vec3){40, 1, 40},
                               (tn_color){0.8f, 0.8f, 0.8f, 1}));
}

static tn_light_id add_sun(studio *s, tn_vec3 direction)
{
    tn_light_id id = {0};
    tn_light_def def = tn_default_light_def();
    def.direction = direction;
    assert_true(tn_light_set(s->world, &id, &def));
    return id;
}

static int brightness(studio *s, float x, float y, float z)
{
    return GREEN_OF(studio_seen(s, (tn_vec3){x, y, z}));
}

typedef struct photo {
    uint8_t bytes[WIDTH * HEIGHT * 4];
} photo;

static photo keep(const studio *s)
{
    return *(const photo *)s->picture->pixels;
}

STUDIO_TEST(an_unlit_colour_or_texel_comes_out_as_written)
{
    tn_drawable_def textured = unlit_box((tn_vec3){1, 0, 0}, white);
    textured.texture = studio_image(s, "brown.png", 1, 1, (uint8_t[]){0x8a, 0x5a, 0x2b, 255});
    studio_add(s, textured);
    studio_add(
        s, unlit_box((tn_vec3){-1, 0, 0}, (tn_color){0x8a / 255.f, 0x5a / 255.f, 0x05 / 255.f, 1}));
    studio_look(s, front, origin);
    studio_shoot(s);
    assert_color(studio_seen(s, (tn_vec3){1, 0, 0}), 0x8a5a2b, 1);
    assert_color(studio_seen(s, (tn_vec3){-1, 0, 0}), 0x8a5a05, 1);
}

STUDIO_TEST(a_texture_is_upright_and_its_mipmaps_average_light)
{
    static uint8_t pixels[256][256][4];
    for (int y = 0; y < 256; y++) {
        for (int x = 0; x < 256; x++) {
            uint8_t value = (x + y) % 2 * 255;
            memcpy(pixels[y][x], (uint8_t[]){value, y < 128 ? value : 0, x < 128 ? value : 0, 255},
                   4);
        }
    }
    tn_drawable_def def = unlit_box(origin, white);
    def.texture = studio_image(s, "checks.png", 256, 256, &pixels[0][0][0]);
    studio_add(s, def);
    studio_look(s, front, origin);
    studio_shoot(s);
    assert_color(studio_seen(s, (tn_vec3){-0.25f, 0.25f, 0.5f}), 0xbcbcbc, 2);
    assert_color(studio_seen(s, (tn_vec3){0.25f, 0.25f, 0.5f}), 0xbcbc00, 2);
    assert_color(studio_seen(s, (tn_vec3){0.25f, -0.25f, 0.5f}), 0xbc0000, 2);
}

STUDIO_TEST(each_shape_is_centred_and_one_metre_across)
{
    const float areas[] = {1, TN_PI / 4, 1 + TN_PI / 4, 1, 0.5f, 0};
    const float from_above[] = {1, TN_PI / 4, TN_PI / 4, TN_PI / 4, TN_PI / 4, 1};
    tn_camera_def camera = {.lens = {.far = 10, .orthographic = true, .height = 3}, .floats = true};
    tn_camera_set(s->world, &s->camera, &camera);
    tn_drawable_id id = {0};
    for (int shape = 0; shape <= TN_PRIMITIVE_PLANE; shape++) {
        tn_drawable_def def = studio_shape(shape, origin, one, white);
        tn_drawable_set(s->world, &id, &def);
        tn_camera_place(s->world, s->camera, front, TN_QUAT_IDENTITY, true);
        studio_shoot(s);
        assert_near(studio_count_drawn(s) / 1600.0, areas[shape], 0.06);
        for (int side = -1; side <= 1; side += 2) {
            tn_camera_place(s->world, s->camera, (tn_vec3){0, 5.f * (float)side, 0},
                            tn_quat_from_euler((tn_euler){-90.f * (float)side, 0, 0}), true);
            studio_shoot(s);
            assert_near(studio_count_drawn(s) / 1600.0, from_above[shape], 0.06);
            assert_true(side < 0 ? brightness(s, 0.1f, 0, 0.1f) < 130
                                 : brightness(s, 0.1f, 0, 0.1f) > 200);
        }
    }
}

STUDIO_TEST(the_default_sun_shines_only_while_there_is_no_light)
{
    add_floor(s);
    studio_look(s, (tn_vec3){0, 4, 4}, origin);
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0xcccccc, 12);
    tn_light_id from_below = add_sun(s, (tn_vec3){0, 1, 0});
    studio_shoot(s);
    assert_int_in_range(brightness(s, 0, 0, 0), 90, 130);
    tn_light_remove(s->world, from_below);
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0xcccccc, 12);
}

STUDIO_TEST(a_point_light_ends_at_its_range_and_a_spot_at_its_cone)
{
    add_floor(s);
    studio_look(s, (tn_vec3){0, 8, 1}, origin);
    tn_object_def place = tn_default_object_def();
    place.position.y = 2;
    tn_light_def def = {
        tn_create(s->world, &place), {0, -1, 0}, TN_LIGHT_POINT, green, 1, 4, .angle = 60};
    tn_light_id id = {0};
    tn_light_set(s->world, &id, &def);
    studio_tick(s);
    studio_shoot(s);
    int dark = brightness(s, 5, 0, 0);
    assert_true(brightness(s, 0, 0, 0) > brightness(s, 1.5f, 0, 0) + 10);
    assert_true(brightness(s, 1.5f, 0, 0) > dark + 10);
    assert_int_equal(brightness(s, 3.6f, 0, 0), dark);

    def.kind = TN_LIGHT_SPOT;
    tn_light_set(s->world, &id, &def);
    studio_shoot(s);
    assert_true(brightness(s, 0.6f, 0, 0) > dark + 30);
    assert_int_equal(brightness(s, 1.3f, 0, 0), dark);
}

STUDIO_TEST(a_shadow_falls_away_from_the_sun_even_from_out_of_view)
{
    add_floor(s);
    add_sun(s, (tn_vec3){1, -1, 0});
    tn_drawable_def shadowless = studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){-2, 2, 2}, one, white);
    shadowless.casts_shadow = false;
    studio_add(s, shadowless);
    studio_add(s, studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){-2, 2, 0}, one, white));
    studio_add(s, studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){-200, 200, -2}, one, white));
    // The first camera is within the near cascade, and the second beyond it.
    for (int height = 9; height < 30; height += 14) {
        studio_look(s, (tn_vec3){0, (float)height, 1}, origin);
        studio_shoot(s);
        int lit = brightness(s, 3, 0, 0);
        assert_true(brightness(s, 0, 0, 0) < lit - 50);
        assert_true(brightness(s, 0, 0, -2) < lit - 50);
        assert_near(brightness(s, 0, 0, 2), lit, 3);
    }
}

STUDIO_TEST(a_surface_does_not_shadow_itself_under_any_sun)
{
    add_floor(s);
    studio_look(s, (tn_vec3){0, 3, 18}, (tn_vec3){0, 0, 10});
    for (int degrees = 5; degrees <= 90; degrees += 17) {
        tn_light_def def = tn_default_light_def();
        def.direction = tn_quat_rotate(tn_quat_from_euler((tn_euler){(float)-degrees, 30, 0}),
                                       (tn_vec3){0, 0, -1});
        tn_light_id sun = add_sun(s, def.direction);
        studio_shoot(s);
        photo shadowed = keep(s);
        def.shadow_distance = 0;
        tn_light_set(s->world, &sun, &def);
        studio_shoot(s);
        assert_memory_equal(shadowed.bytes, s->picture->pixels, sizeof shadowed);
        tn_light_remove(s->world, sun);
    }
}

STUDIO_TEST(a_shadow_stays_on_its_pixels_as_the_camera_moves)
{
    add_floor(s);
    studio_add(s, studio_shape(TN_PRIMITIVE_CONE, (tn_vec3){0, 1, 0}, one, white));
    tn_lens lens = {.far = 100, .orthographic = true, .height = 4};
    tn_camera_set(s->world, &s->camera, &(tn_camera_def){.lens = lens, .floats = true});
    photo first;
    for (int step = 0; step < 6; step++) {
        tn_camera_place(s->world, s->camera, (tn_vec3){0, 5 + 0.37f * (float)step, 0},
                        tn_quat_from_euler((tn_euler){-90, 0, 0}), true);
        studio_shoot(s);
        if (step == 0)
            first = keep(s);
        int differing = 0;
        for (size_t i = 0; i < sizeof first; i++)
            differing += abs(first.bytes[i] - ((const uint8_t *)s->picture->pixels)[i]) > 8;
        assert_int_in_range(differing, 0, 12);
    }
}

STUDIO_TEST(a_mended_shadow_map_is_the_same_as_a_new_one)
{
    add_floor(s);
    for (int i = 0; i < 20; i++)
        studio_add(s, studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){(float)i - 10, 1, -1},
                                   (tn_vec3){0.5f, 2, 0.5f}, white));
    tn_drawable_def def = studio_shape(TN_PRIMITIVE_SPHERE, (tn_vec3){0, 1, 0}, one, red);
    def.object = tn_create(s->world, NULL);
    studio_add(s, def);
    tn_drawable_id gone =
        studio_add(s, studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){-2, 1, 2}, one, green));
    studio_look(s, (tn_vec3){0, 7, 3}, origin);
    studio_tick(s);
    uint32_t all = studio_shoot(s).shadow_instances;
    tn_drawable_remove(s->world, gone);
    for (int i = 0; i < 4; i++) {
        tn_translate(s->world, def.object, (tn_vec3){0.6f, 0, 0.2f});
        studio_tick(s);
        assert_int_in_range(studio_shoot(s).shadow_instances, 1, all / 2);
    }
    photo mended = keep(s);
    studio_new_device(s, 0);
    studio_shoot(s);
    assert_memory_equal(mended.bytes, s->picture->pixels, sizeof mended);
}

STUDIO_TEST(like_things_share_one_call_and_those_out_of_view_are_culled)
{
    for (int i = 0; i < 500; i++) {
        tn_drawable_def def =
            unlit_box((tn_vec3){0, 0, i % 2 ? (float)-i : (float)(i + 10)}, i == 1 ? red : green);
        def.casts_shadow = false;
        studio_add(s, def);
    }
    studio_look(s, front, origin);
    tn_draw_stats stats = studio_shoot(s);
    assert_int_equal(stats.draw_calls, 1);
    assert_int_equal(stats.instances, 250);
    assert_int_equal(stats.culled, 250);
    assert_color(studio_seen(s, origin), 0xff0000, 0);
}

STUDIO_TEST(a_thing_whose_middle_is_out_of_view_still_shows)
{
    tn_drawable_def def =
        studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){50, 0, 0}, (tn_vec3){1, 101, 1}, white);
    def.local = tn_affine_compose(def.local.origin, tn_quat_from_euler((tn_euler){0, 0, 90}),
                                  (tn_vec3){1, 101, 1});
    studio_add(s, def);
    studio_look(s, front, origin);
    studio_shoot(s);
    assert_int_not_equal(studio_seen(s, origin), 0);
}

STUDIO_TEST(what_is_at_rest_costs_no_upload_and_no_heap_call)
{
    tn_drawable_id last;
    for (int i = 0; i < 2000; i++)
        last = studio_add(s, unlit_box((tn_vec3){0, 0, (float)-i / 100}, white));
    studio_look(s, front, origin);
    assert_true(studio_shoot(s).uploaded_bytes > 2000 * 64);
    studio_tick(s);
    long calls = s->heap.calls;
    tn_draw_stats stats = studio_shoot(s);
    assert_int_equal(stats.uploaded_bytes, 0);
    assert_int_equal(stats.shadow_instances, 0);
    assert_int_equal(s->heap.calls, calls);

    tn_drawable_def def = unlit_box((tn_vec3){0, 0, -19.99f}, red);
    tn_drawable_set(s->world, &last, &def);
    assert_int_in_range(studio_shoot(s).uploaded_bytes, 1, 2000 * 64 / 8);
}

STUDIO_TEST(a_move_is_interpolated_but_a_teleport_is_not)
{
    tn_drawable_def def = unlit_box(origin, red);
    def.object = tn_create(s->world, NULL);
    studio_add(s, def);
    studio_look(s, (tn_vec3){0, 0, 12}, origin);
    studio_tick(s);
    tn_set_position(s->world, def.object, (tn_vec3){4, 0, 0});
    studio_tick(s);
    studio_shoot_at(s, 0.5f);
    assert_color(studio_seen(s, (tn_vec3){2, 0, 0}), 0xff0000, 0);
    assert_color(studio_seen(s, (tn_vec3){4, 0, 0}), 0, 0);
    studio_tick(s);
    studio_shoot_at(s, 0);
    assert_color(studio_seen(s, (tn_vec3){4, 0, 0}), 0xff0000, 0);

    tn_teleport(s->world, def.object, (tn_vec3){-4, 0, 0});
    studio_tick(s);
    studio_shoot_at(s, 0.5f);
    assert_color(studio_seen(s, (tn_vec3){-4, 0, 0}), 0xff0000, 0);
}

STUDIO_TEST(a_mirrored_thing_keeps_its_front_faces_and_its_light)
{
    tn_drawable_def def = studio_shape(TN_PRIMITIVE_BOX, origin, one, white);
    tn_drawable_id id = studio_add(s, def);
    studio_look(s, (tn_vec3){2, 2, 3}, origin);
    studio_shoot(s);
    uint32_t top = studio_seen(s, (tn_vec3){0, 0.5f, 0}),
             side = studio_seen(s, (tn_vec3){0.5f, 0, 0});
    def.local.x.x = -1;
    tn_drawable_set(s->world, &id, &def);
    studio_shoot(s);
    assert_color(studio_seen(s, (tn_vec3){0, 0.5f, 0}), top, 1);
    assert_color(studio_seen(s, (tn_vec3){0.5f, 0, 0}), side, 1);
}

STUDIO_TEST(clear_texels_are_cut_out_of_the_picture_and_the_shadow)
{
    add_floor(s);
    add_sun(s, (tn_vec3){0, -1, -1});
    tn_drawable_def def =
        studio_shape(TN_PRIMITIVE_PLANE, (tn_vec3){0, 3, 3}, (tn_vec3){4, 1, 1}, white);
    def.texture = studio_image(s, "half.png", 2, 1, (uint8_t[]){255, 0, 0, 255, 255, 0, 0, 0});
    studio_add(s, def);
    studio_look(s, (tn_vec3){0, 10, 2}, (tn_vec3){0, 0, 1.9f});
    studio_shoot(s);
    assert_true(brightness(s, -1, 3, 3) < 60);
    assert_true(brightness(s, 1, 3, 3) > 180);
    assert_true(brightness(s, -1, 0, 0) < brightness(s, 1, 0, 0) - 50);
}

STUDIO_TEST(see_through_things_blend_from_back_to_front)
{
    studio_add(s, unlit_box((tn_vec3){0, 0, 2}, (tn_color){1, 0, 0, 0.5f}));
    studio_add(s, unlit_box(origin, (tn_color){0, 1, 0, 0.5f}));
    studio_add(s, unlit_box((tn_vec3){0, 0, -2}, (tn_color){0, 0, 1, 1}));
    studio_look(s, front, origin);
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0x804040, 1);
}

STUDIO_TEST(a_pass_that_is_sent_in_parts_keeps_its_depth_and_its_view)
{
    studio_add(s, unlit_box((tn_vec3){0, 0, 2}, red));
    for (int i = 0; i < 2200; i++) {
        tn_vec3 at = {0, i < 100 ? 1.5f : 0, (float)-i / 100};
        tn_drawable_def def = studio_shape(i % 2 ? TN_PRIMITIVE_BOX : TN_PRIMITIVE_PLANE, at,
                                           (tn_vec3){0.3f, 0.3f, 0.3f}, (tn_color){0, 1, 0, 0.5f});
        def.unlit = true;
        studio_add(s, def);
    }
    studio_look(s, front, origin);
    assert_true(studio_shoot(s).draw_calls > 2200);
    assert_color(studio_seen(s, origin), 0xff0000, 0);
    assert_color(studio_seen(s, (tn_vec3){0, 1.5f, -0.5f}), 0x00ff00, 2);
}

STUDIO_TEST(the_sky_is_a_gradient_and_haze_fades_to_its_horizon)
{
    assert_true(tn_sky_set(s->world, &(tn_sky){{0, 0, 1, 1}, red, green, 1, .haze = 10}));
    add_sun(s, (tn_vec3){0, -0.2f, -1});
    tn_drawable_def far = unlit_box((tn_vec3){0, 0, -5}, BLACK);
    studio_look(s, origin, (tn_vec3){0, 1, -0.01f});
    studio_shoot(s);
    assert_color(studio_pixel(s, WIDTH / 2, HEIGHT / 2), 0x0000ff, 8);
    studio_add(s, far);
    studio_look(s, (tn_vec3){0, 0, 5.5f}, origin);
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0xbc0000, 2);
    assert_true(RED_OF(studio_pixel(s, 5, HEIGHT / 2)) > 245);

    assert_true(tn_sky_set(s->world, NULL));
    studio_shoot(s);
    assert_int_equal(studio_count_drawn(s), 0);
}

STUDIO_TEST(with_no_camera_the_view_frames_everything_at_any_scale)
{
    for (int power = -2; power <= 3; power += 5) {
        float size = powf(10, (float)power);
        tn_drawable_id id = studio_add(s, studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){7 * size, 0, 0},
                                                       (tn_vec3){size, size, size}, white));
        studio_shoot(s);
        assert_int_in_range(studio_count_drawn(s), WIDTH * HEIGHT / 6, WIDTH * HEIGHT / 2);
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(studio_pixel(s, x, 0) | studio_pixel(s, x, HEIGHT - 1), 0);
        tn_drawable_remove(s->world, id);
    }
}

STUDIO_TEST(two_players_cameras_split_the_picture)
{
    for (int player = 1; player <= 2; player++) {
        tn_camera_id id = {0};
        tn_camera_set(
            s->world, &id,
            &(tn_camera_def){.lens = tn_default_lens(), .player = player, .floats = true});
        tn_camera_place(s->world, id, (tn_vec3){100.f * (float)player, 0, 5}, TN_QUAT_IDENTITY,
                        true);
        studio_add(s, unlit_box((tn_vec3){100.f * (float)player, 0, 0}, player == 1 ? red : green));
    }
    studio_shoot(s);
    assert_color(studio_pixel(s, WIDTH / 4, HEIGHT / 2), 0xff0000, 0);
    assert_color(studio_pixel(s, WIDTH * 3 / 4, HEIGHT / 2), 0x00ff00, 0);
}

static void fill(studio *s, float width, uint8_t blue)
{
    *tn_graphics_reserve_quads(s->graphics, 1, NULL) =
        (tn_quad){.across = {width, 0}, .down = {0, HEIGHT}, .tint = {0, 0, blue, 255}};
    tn_graphics_draw_quads(s->graphics, &(tn_quad_state){0}, 1);
}

STUDIO_TEST(the_pass_draws_between_what_came_before_and_after)
{
    studio_add(s, unlit_box(origin, red));
    studio_look(s, front, origin);
    for (int samples = 1; samples <= 4; samples += 3) {
        studio_new_device(s, samples);
        tn_graphics_begin_frame(s->graphics, BLACK);
        fill(s, WIDTH, 100);
        tn_world_draw(s->world, &(tn_frame){.alpha = 1, .render_types = TN_RENDER_3D});
        fill(s, WIDTH / 2.f, 200);
        studio_develop(s);
        assert_color(studio_pixel(s, WIDTH - 1, 0), 100, 0);
        assert_color(studio_pixel(s, WIDTH / 2, HEIGHT / 2), 0xff0000, 0);
        assert_color(studio_pixel(s, WIDTH / 2 - 1, HEIGHT / 2), 200, 0);
    }
    tn_graphics_begin_frame(s->graphics, BLACK);
    tn_world_draw(s->world, &(tn_frame){.alpha = 1, .render_types = TN_RENDER_2D | TN_RENDER_UI});
    studio_develop(s);
    assert_int_equal(studio_count_drawn(s), 0);
}

STUDIO_TEST(a_mesh_with_an_index_out_of_range_is_refused)
{
    tn_model_vertex vertices[3] = {0};
    tn_model model = {vertices, (uint32_t[]){0, 1, 3}, &(tn_model_part){.index_count = 3}, 3,
                      3,        .part_count = 1};
    tn_drawable_def def = tn_default_drawable_def();
    def.mesh = &model;
    tn_drawable_id id = {0};
    assert_false(tn_drawable_set(s->world, &id, &def));
    assert_true(TN_IS_NULL(id));
    assert_error(s->diagnostics, "bad-mesh", "index");
    tn_diagnostics_clear(s->diagnostics);
}

STUDIO_TEST(each_failed_allocation_is_an_error_and_drawing_recovers)
{
    tn_drawable_def def = unlit_box(origin, white);
    def.texture = studio_image(s, "red.png", 1, 1, (uint8_t[]){255, 0, 0, 255});
    for (long nth = 1, refused = 1; refused; nth++) {
        tn_drawable_id id = {0};
        studio_look(s, front, origin);
        long before = s->heap.refused;
        s->heap.fail_at = s->heap.requests + nth;
        tn_drawable_set(s->world, &id, &def);
        tn_graphics_begin_frame(s->graphics, BLACK);
        tn_world_draw(s->world, &(tn_frame){.alpha = 1, .render_types = TN_RENDER_3D});
        tn_graphics_end_frame(s->graphics);
        s->heap.fail_at = 0;
        if ((refused = s->heap.refused - before))
            assert_error(s->diagnostics, NULL, "memory");
        assert_true(tn_drawable_set(s->world, &id, &def));
        studio_shoot(s);
        assert_color(studio_seen(s, origin), 0xff0000, 0);
        tn_world_destroy(s->world);
        studio_enter((void **)&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(an_unlit_colour_or_texel_comes_out_as_written),
        studio_test(a_texture_is_upright_and_its_mipmaps_average_light),
        studio_test(each_shape_is_centred_and_one_metre_across),
        studio_test(the_default_sun_shines_only_while_there_is_no_light),
        studio_test(a_point_light_ends_at_its_range_and_a_spot_at_its_cone),
        studio_test(a_shadow_falls_away_from_the_sun_even_from_out_of_view),
        studio_test(a_surface_does_not_shadow_itself_under_any_sun),
        studio_test(a_shadow_stays_on_its_pixels_as_the_camera_moves),
        studio_test(a_mended_shadow_map_is_the_same_as_a_new_one),
        studio_test(like_things_share_one_call_and_those_out_of_view_are_culled),
        studio_test(a_thing_whose_middle_is_out_of_view_still_shows),
        studio_test(what_is_at_rest_costs_no_upload_and_no_heap_call),
        studio_test(a_move_is_interpolated_but_a_teleport_is_not),
        studio_test(a_mirrored_thing_keeps_its_front_faces_and_its_light),
        studio_test(clear_texels_are_cut_out_of_the_picture_and_the_shadow),
        studio_test(see_through_things_blend_from_back_to_front),
        studio_test(a_pass_that_is_sent_in_parts_keeps_its_depth_and_its_view),
        studio_test(the_sky_is_a_gradient_and_haze_fades_to_its_horizon),
        studio_test(with_no_camera_the_view_frames_everything_at_any_scale),
        studio_test(two_players_cameras_split_the_picture),
        studio_test(the_pass_draws_between_what_came_before_and_after),
        studio_test(a_mesh_with_an_index_out_of_range_is_refused),
        studio_test(each_failed_allocation_is_an_error_and_drawing_recovers),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
