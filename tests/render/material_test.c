// Metal-roughness materials, the sky that they reflect, and how light becomes a pixel.
#include "studio.h"

#include "support/files.h"

#include <stdlib.h>

static const tn_vec3 origin = {0, 0, 0}, front = {0, 0, 3}, left = {-0.6f, 0, 0},
                     right = {0.6f, 0, 0};
static const tn_color white = {1, 1, 1, 1};

// A square of 2 m that faces +Z. Its second coordinates run the other way across.
typedef struct card {
    tn_model_vertex vertices[4];
    tn_model_part part;
    tn_model model;
    tn_drawable_id id;
} card;

static void show(studio *s, card *self, tn_model_material material)
{
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    for (int i = 0; i < 4; i++) {
        float u = (float)(i & 1), v = (float)(i >> 1);
        self->vertices[i] = (tn_model_vertex){
            {u * 2 - 1, 1 - v * 2, 0}, {0, 0, 1}, {u, v}, {255, 255, 255, 255}, {1 - u, v}};
    }
    self->part = (tn_model_part){0, 6, material};
    self->model = (tn_model){self->vertices, indices, &self->part, 4, 6, .part_count = 1};
    tn_drawable_def def = tn_default_drawable_def();
    def.mesh = &self->model;
    assert_true(tn_drawable_set(s->world, &self->id, &def));
    studio_look(s, front, origin);
    studio_shoot(s);
}

static tn_model_map map_of(const tn_image *image)
{
    return (tn_model_map){.image = image, .nearest = true};
}

static void set_sun(studio *s, tn_light_id *id, tn_vec3 direction, float intensity)
{
    tn_light_def def = tn_default_light_def();
    def.direction = direction;
    def.color = white;
    def.intensity = intensity;
    assert_true(tn_light_set(s->world, id, &def));
}

static void darken_sky(studio *s)
{
    assert_true(tn_sky_set(s->world, &(tn_sky){.ambient = 0}));
}

static int green_at(studio *s, tn_vec3 point)
{
    return GREEN_OF(studio_seen(s, point));
}

STUDIO_TEST(light_adds_up_linearly_and_what_is_too_bright_keeps_its_hue_until_it_is_white)
{
    card square = {0};
    tn_light_id sun = {0};
    darken_sky(s);
    set_sun(s, &sun, (tn_vec3){0, 0, -1}, 0.5f);
    show(s, &square, (tn_model_material){.color = {1, 0.5f, 0, 1}, .roughness = 1});
    assert_color(studio_seen(s, origin), 0xbc5c00, 1);
    set_sun(s, &sun, (tn_vec3){0, 0, -1}, 1.2f);
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0xfa7f18, 4);
    set_sun(s, &sun, (tn_vec3){0, 0, -1}, 100);
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0xffffff, 2);

    set_sun(s, &sun, (tn_vec3){0, 0, -1}, 0.5f);
    assert_true(tn_sky_set(s->world, &(tn_sky){.tone = TN_TONE_FILMIC}));
    studio_shoot(s);
    assert_true(RED_OF(studio_seen(s, origin)) > 0xbc + 15);
}

STUDIO_TEST(an_emissive_map_shines_in_the_dark_by_its_own_coordinates)
{
    const tn_image lamps = {2, 1, 8, false, (uint8_t[]){0, 128, 0, 255, 0, 0, 0, 255}};
    tn_model_material material = {.emissive = white, .roughness = 1};
    tn_model_map *map = &material.maps[TN_MAP_EMISSIVE];
    card square = {0};
    darken_sky(s);
    *map = map_of(&lamps);
    show(s, &square, material);
    assert_color(studio_seen(s, left), 0x008000, 1);
    assert_color(studio_seen(s, right), 0, 0);
    map->second_uv = true;
    material.emissive_strength = 2;
    show(s, &square, material);
    assert_color(studio_seen(s, right), 0x00b000, 1);
    *map = (tn_model_map){&lamps, .nearest = true, .u_axis.x = 1, .origin.x = 0.5f};
    show(s, &square, material);
    assert_color(studio_seen(s, left), 0, 0);
    assert_color(studio_seen(s, right), 0x00b000, 1);
}

STUDIO_TEST(occlusion_dims_the_light_of_the_sky_and_not_that_of_the_sun)
{
    const tn_image crevice = {2, 1, 8, false, (uint8_t[]){0, 255, 255, 255, 255, 0, 0, 255}};
    card square = {0};
    tn_light_id sun = {0};
    set_sun(s, &sun, (tn_vec3){0, 0, 1}, 1);
    show(s, &square,
         (tn_model_material){.color = white,
                             .roughness = 1,
                             .maps[TN_MAP_OCCLUSION] = map_of(&crevice),
                             .occlusion_strength = 1});
    assert_color(studio_seen(s, left), 0, 0);
    assert_true(green_at(s, right) > 100);
    set_sun(s, &sun, (tn_vec3){0, 0, -1}, 0.5f);
    studio_shoot(s);
    assert_color(studio_seen(s, left), 0xbcbcbc, 1);
}

STUDIO_TEST(a_normal_map_tilts_right_with_red_and_up_with_green_however_it_is_laid)
{
    const tn_image tilts = {2, 1, 8, false, (uint8_t[]){218, 128, 218, 255, 128, 218, 218, 255}};
    tn_model_material material = {
        .color = white, .roughness = 1, .maps[TN_MAP_NORMAL] = map_of(&tilts), .normal_scale = 1};
    card square = {0};
    tn_light_id sun = {0};
    darken_sky(s);
    set_sun(s, &sun, (tn_vec3){-1, 0, -1}, 0.5f);
    show(s, &square, material);
    assert_near(green_at(s, left), 0xbc, 2);
    assert_near(green_at(s, right), 0x89, 2);
    set_sun(s, &sun, (tn_vec3){0, -1, -1}, 0.5f);
    material.maps[TN_MAP_NORMAL].second_uv = true;
    show(s, &square, material);
    assert_near(green_at(s, left), 0xbc, 2);
    set_sun(s, &sun, (tn_vec3){1, 0, -1}, 0.5f);
    studio_shoot(s);
    assert_near(green_at(s, right), 0xbc, 2);
}

STUDIO_TEST(a_metal_mirrors_the_sky_where_its_map_says_so)
{
    const tn_image half_metal = {2, 1, 8, false, (uint8_t[]){0, 0, 255, 255, 0, 255, 0, 255}};
    card square = {0};
    tn_light_id sun = {0};
    set_sun(s, &sun, (tn_vec3){0, 0, 1}, 0);
    assert_true(tn_sky_set(s->world, &(tn_sky){{0, 0, 1, 1}, BLACK, {0, 1, 0, 1}, .ambient = 1}));
    show(s, &square,
         (tn_model_material){.color = white,
                             .metallic = 1,
                             .roughness = 1,
                             .maps[TN_MAP_METAL_ROUGH] = map_of(&half_metal)});
    uint32_t above = studio_seen(s, (tn_vec3){-0.6f, 0.9f, 0});
    uint32_t below = studio_seen(s, (tn_vec3){-0.6f, -0.9f, 0});
    assert_true(BLUE_OF(above) > 150 && GREEN_OF(above) < 10);
    assert_true(GREEN_OF(below) > 150 && BLUE_OF(below) < 10);
    assert_color(studio_seen(s, (tn_vec3){0.6f, 0.9f, 0}),
                 studio_seen(s, (tn_vec3){0.6f, -0.9f, 0}), 6);
}

STUDIO_TEST(a_highlight_is_smaller_and_brighter_on_what_is_smoother)
{
    card square = {0};
    tn_light_id sun = {0};
    darken_sky(s);
    set_sun(s, &sun, (tn_vec3){0, 0, -1}, 1);
    show(s, &square, (tn_model_material){.color = BLACK, .roughness = 0.6f});
    // Head on, GGX gives 0.04 / (4 roughness^4).
    assert_near(green_at(s, origin), 78, 2);
    int beside = green_at(s, right);
    show(s, &square, (tn_model_material){.color = BLACK, .roughness = 0.1f});
    assert_true(green_at(s, origin) > 250 && green_at(s, right) < beside / 2);
}

STUDIO_TEST(a_mask_needs_no_texture_and_a_back_face_is_lit_from_its_own_side)
{
    card square = {0};
    tn_light_id sun = {0};
    darken_sky(s);
    set_sun(s, &sun, (tn_vec3){0, 0, 1}, 0.5f);
    tn_model_material material = {.color = {1, 1, 1, 0.4f},
                                  .roughness = 1,
                                  .alpha_mode = TN_ALPHA_MASK,
                                  .double_sided = true};
    for (int cut = 0; cut < 2; cut++) {
        material.alpha_cutoff = cut ? 0.5f : 0.3f;
        show(s, &square, material);
        studio_look(s, (tn_vec3){0, 0, -3}, origin);
        studio_shoot(s);
        assert_true(cut ? green_at(s, origin) < 20 : abs(green_at(s, origin) - 0xbc) <= 1);
    }
}

STUDIO_TEST(a_panorama_has_minus_z_in_its_middle_and_lights_what_faces_it)
{
    uint8_t pixels[16][4] = {0};
    for (int x = 0; x < 16; x++) {
        pixels[x][x >= 6 && x < 10 ? 0 : x >= 10 && x < 14 ? 1 : 2] = 255;
        pixels[x][3] = 255;
    }
    tn_light_id sun = {0};
    set_sun(s, &sun, front, 0);
    assert_true(tn_sky_set(
        s->world, &(tn_sky){.ambient = 1, .texture = studio_image(s, "sky.png", 16, 1, *pixels)}));
    studio_add(s, studio_shape(TN_PRIMITIVE_SPHERE, origin, (tn_vec3){1, 1, 1}, white));
    studio_look(s, front, origin);
    studio_shoot(s);
    assert_color(studio_pixel(s, WIDTH / 2, 5), 0xff0000, 1);
    assert_true(green_at(s, (tn_vec3){0.35f, 0, 0.35f}) >
                green_at(s, (tn_vec3){-0.35f, 0, 0.35f}) + 60);
    studio_look(s, origin, right);
    studio_shoot(s);
    assert_color(studio_pixel(s, WIDTH / 2, HEIGHT / 2), 0x00ff00, 1);
}

STUDIO_TEST(haze_starts_where_it_is_told_in_its_own_colour)
{
    card square = {0};
    tn_light_id sun = {0};
    set_sun(s, &sun, front, 0);
    tn_sky sky = {.haze = 1, .haze_start = 3.5f, .haze_color = {0, 0, 1, 1}};
    assert_true(tn_sky_set(s->world, &sky));
    show(s, &square, (tn_model_material){.color = {1, 0, 0, 1}, .unlit = true});
    assert_color(studio_seen(s, origin), 0xff0000, 0);
    sky.haze_start = 2;
    assert_true(tn_sky_set(s->world, &sky));
    studio_shoot(s);
    assert_color(studio_seen(s, origin), 0xbc00bc, 2);
}

STUDIO_TEST(only_what_is_bright_glows)
{
    card square = {0};
    tn_light_id sun = {0};
    set_sun(s, &sun, front, 0);
    assert_true(tn_sky_set(s->world, &(tn_sky){.glow = 2}));
    show(s, &square, (tn_model_material){.color = {0.7f, 0.7f, 0.7f, 1}, .unlit = true});
    assert_color(studio_seen(s, (tn_vec3){0, 1.05f, 0}), 0, 1);
    show(s, &square, (tn_model_material){.color = white, .unlit = true});
    assert_int_in_range(green_at(s, (tn_vec3){0, 1.05f, 0}), 8, 128);
    assert_color(studio_pixel(s, 0, 0), 0, 1);
}

STUDIO_TEST(glow_makes_a_bright_colour_paler_and_does_not_clip_it_to_another_hue)
{
    card square = {0};
    assert_true(tn_sky_set(s->world, &(tn_sky){.glow = 1}));
    show(s, &square, (tn_model_material){.color = {1, 0.87f, 0.44f, 1}, .unlit = true});
    assert_color(studio_seen(s, origin), 0xffe989, 3);
}

static int count_colors(const studio *s)
{
    bool seen[256] = {0};
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int red = RED_OF(studio_pixel(s, i % WIDTH, i / WIDTH));
        count += !seen[red];
        seen[red] = true;
    }
    return count;
}

STUDIO_TEST(every_quality_keeps_flat_colours_and_shadows_and_all_but_low_smooth_edges)
{
    tn_drawable_def flat =
        studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){0, 2, 0}, (tn_vec3){1, 1, 1}, white);
    flat.unlit = true;
    flat.texture = studio_image(s, "brown.png", 1, 1, (uint8_t[]){0x8a, 0x5a, 0x07, 255});
    studio_add(s, flat);
    tn_light_id sun = {0};
    set_sun(s, &sun, (tn_vec3){1, -1, 0}, 1);
    if (strstr(tn_graphics_name(s->graphics), "llvmpipe"))
        assert_int_equal(tn_graphics_quality(s->graphics), TN_QUALITY_MEDIUM);
    for (tn_quality quality = TN_QUALITY_LOW; quality <= TN_QUALITY_HIGH; quality++) {
        assert_true(tn_graphics_set_quality(s->graphics, quality));
        assert_int_equal(tn_graphics_quality(s->graphics), quality);
        studio_look(s, (tn_vec3){1, 4, 5}, origin);
        studio_shoot(s);
        assert_color(studio_seen(s, flat.local.origin), 0x8a5a07, 0);
        assert_int_equal(count_colors(s) > 2, quality > TN_QUALITY_LOW);
        tn_drawable_id floor =
            studio_add(s, studio_shape(TN_PRIMITIVE_PLANE, origin, (tn_vec3){40, 1, 40}, white));
        for (int away = 4; away < 50; away *= 3) {
            studio_look(s, (tn_vec3){2, (float)away, (float)away / 2}, (tn_vec3){2, 0, 0});
            studio_shoot(s);
            assert_true(green_at(s, (tn_vec3){2, 0, 0}) < green_at(s, (tn_vec3){4.5f, 0, 0}) - 50);
        }
        tn_drawable_remove(s->world, floor);
    }
    assert_false(tn_graphics_set_quality(s->graphics, (tn_quality)9));
    assert_error(s->diagnostics, "graphics-misuse", "quality");
    tn_diagnostics_clear(s->diagnostics);
    assert_true(tn_graphics_set_quality(s->graphics, TN_QUALITY_AUTO));
}

// A triangle over (0 0) (1 0) (0 1). Its first coordinates are all 0 0, and its second all 0.25 0.
STUDIO_TEST(each_map_of_a_gltf_material_has_its_own_set_and_transform)
{
    studio_image(s, "map.png", 4, 1,
                 (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255});
    darken_sky(s);
    for (int set = 0; set < 2; set++) {
        char text[2048];
        snprintf(
            text, sizeof text,
            "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_texture_transform\"],"
            "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],\"meshes\":[{"
            "\"primitives\":[{\"material\":0,\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1,"
            "\"TEXCOORD_1\":2}}]}],\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0,"
            "\"baseColorFactor\":[0,0,0,1],\"baseColorTexture\":{\"index\":0,\"extensions\":{"
            "\"KHR_texture_transform\":{\"offset\":[0.3,0.1],\"rotation\":1,\"scale\":[2,3]}}}},"
            "\"emissiveFactor\":[0.5,0.5,0.5],\"emissiveTexture\":{\"index\":0,\"texCoord\":%d,"
            "\"extensions\":{\"KHR_texture_transform\":{\"offset\":[0.375,0]}}}}],"
            "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"map.png\"}],\"accessors\":["
            "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","
            "\"min\":[0,0,0],\"max\":[1,1,0]},"
            "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"},"
            "{\"bufferView\":0,\"byteOffset\":60,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"}],"
            "\"bufferViews\":[{\"buffer\":0,\"byteLength\":84}],"
            "\"buffers\":[{\"byteLength\":84,\"uri\":\"maps.bin\"}]}",
            set);
        const float numbers[21] = {[3] = 1, [7] = 1, [15] = 0.25f, [17] = 0.25f, [19] = 0.25f};
        test_write_bytes(s->folder, "maps.bin", numbers, sizeof numbers);
        test_write(s->folder, set ? "second.gltf" : "first.gltf", text);
        tn_drawable_def def = tn_default_drawable_def();
        def.model = tn_content_load(s->content, "model", set ? "second.gltf" : "first.gltf");
        tn_drawable_id id = studio_add(s, def);
        studio_look(s, front, origin);
        studio_shoot(s);
        assert_color(studio_seen(s, (tn_vec3){0.3f, 0.3f, 0}), set ? 0x0000bc : 0x00bc00, 2);
        tn_drawable_remove(s->world, id);
    }
}

// Shows a model of Khronos's from straight ahead.
static void show_sample(studio *s, const char *name, tn_vec3 middle, float height)
{
    char path[200];
    snprintf(path, sizeof path, "gltf/%s", name);
    tn_content *assets =
        tn_content_create(&(tn_content_def){test_asset("."), s->diagnostics, NULL});
    tn_drawable_def def = tn_default_drawable_def();
    def.casts_shadow = false;
    assert_non_null(def.mesh = tn_content_model(assets, tn_content_load(assets, "model", path)));
    tn_drawable_id id = studio_add(s, def);
    tn_lens lens = {.far = 200, .orthographic = true, .height = height};
    tn_camera_set(s->world, &s->camera, &(tn_camera_def){.lens = lens, .floats = true});
    tn_camera_place(s->world, s->camera, (tn_vec3){middle.x, middle.y, 100}, TN_QUAT_IDENTITY,
                    true);
    studio_shoot(s);
    tn_drawable_remove(s->world, id);
    tn_content_destroy(assets);
}

// Counts the pixels in which the channels of `strong` far outweigh the others.
static int count_hue(const studio *s, uint32_t strong)
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t pixel = studio_pixel(s, i % WIDTH, i / WIDTH);
        bool fits = true;
        for (int shift = 0; shift < 24; shift += 8)
            fits &=
                strong >> shift & 1 ? (pixel >> shift & 255) > 100 : (pixel >> shift & 255) < 50;
        count += fits;
    }
    return count;
}

STUDIO_TEST(the_khronos_samples_show_their_ticks_and_none_of_their_crosses)
{
    show_sample(s, "TextureSettingsTest/TextureSettingsTest.glb", origin, 11);
    assert_true(count_hue(s, 0x00ff00) > 100);
    assert_int_equal(count_hue(s, 0xff0000), 0);
    show_sample(s, "VertexColorTest/VertexColorTest.glb", origin, 2);
    assert_true(count_hue(s, 0xff0000) > 30 && count_hue(s, 0x00ff00) > 30);
    assert_int_equal(count_hue(s, 0x00ffff) + count_hue(s, 0xff00ff) + count_hue(s, 0xffff00), 0);
    show_sample(s, "TextureTransformTest/TextureTransformTest.gltf", (tn_vec3){-1.1f, 0.55f, 0},
                0.7f);
    assert_true(count_hue(s, 0x00ff00) > WIDTH * HEIGHT / 2);
    show_sample(s, "UnlitTest/UnlitTest.glb", origin, 4);
    assert_color(studio_seen(s, (tn_vec3){-1.2f, 0, 0}), 0xff8000, 1);
    assert_color(studio_seen(s, (tn_vec3){1.2f, 0, 0}), 0x0080ff, 1);
}

// In each row the map is turned another way. To the left of each is a real bump.
STUDIO_TEST(the_khronos_normal_maps_look_like_the_bumps_beside_them)
{
    for (int row = 0; row < 5; row++) {
        tn_vec3 bump = {-0.96f, 0.8f - 0.4f * (float)row, 0};
        show_sample(s, "NormalTangentTest/NormalTangentTest.glb", bump, 0.6f);
        for (int corner = 0; corner < 4; corner++) {
            tn_vec3 at = tn_vec3_add(
                bump, (tn_vec3){corner & 1 ? 0.042f : -0.042f, corner & 2 ? 0.042f : -0.042f, 0});
            assert_color(studio_seen(s, (tn_vec3){at.x + 0.32f, at.y, 0}), studio_seen(s, at), 14);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(light_adds_up_linearly_and_what_is_too_bright_keeps_its_hue_until_it_is_white),
        studio_test(an_emissive_map_shines_in_the_dark_by_its_own_coordinates),
        studio_test(occlusion_dims_the_light_of_the_sky_and_not_that_of_the_sun),
        studio_test(a_normal_map_tilts_right_with_red_and_up_with_green_however_it_is_laid),
        studio_test(a_metal_mirrors_the_sky_where_its_map_says_so),
        studio_test(a_highlight_is_smaller_and_brighter_on_what_is_smoother),
        studio_test(a_mask_needs_no_texture_and_a_back_face_is_lit_from_its_own_side),
        studio_test(a_panorama_has_minus_z_in_its_middle_and_lights_what_faces_it),
        studio_test(haze_starts_where_it_is_told_in_its_own_colour),
        studio_test(only_what_is_bright_glows),
        studio_test(glow_makes_a_bright_colour_paler_and_does_not_clip_it_to_another_hue),
        studio_test(every_quality_keeps_flat_colours_and_shadows_and_all_but_low_smooth_edges),
        studio_test(each_map_of_a_gltf_material_has_its_own_set_and_transform),
        studio_test(the_khronos_samples_show_their_ticks_and_none_of_their_crosses),
        studio_test(the_khronos_normal_maps_look_like_the_bumps_beside_them),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
