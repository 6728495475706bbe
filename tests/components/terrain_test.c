#include "stage.h"
#include "support/test.h"

#include <tenon/components/visual.h>
#include <tenon/physics.h>

#include <stdlib.h>

// Three by two, with one cell that is far from flat, so that the wrong split would show.
static const uint16_t heights[2][3] = {{65535, 0, 0}, {0, 40001, 12345}};

static stage *start(const char *xml, bool pictures)
{
    stage *s = stage_open();
    uint16_t pixels[6][4];
    for (int i = 0; i < 6; i++) {
        pixels[i][0] = pixels[i][1] = pixels[i][2] = heights[i / 3][i % 3];
        pixels[i][3] = 65535;
    }
    assert_true(
        tn_image_save(&(tn_image){3, 2, 16, false, pixels}, stage_path(s, "hills.png"), NULL));
    assert_true(tn_image_save(&(tn_image){2, 1, 8, false, "\377\0\0\377\0\0\377\377"},
                              stage_path(s, "stripes.png"), NULL));
    s->def.pictures = pictures;
    stage_start(s, xml);
    return s;
}

static float height_at(stage *s, float x, float z)
{
    float height = NAN;
    tn_terrain_height(stage_world(s), (tn_vec3){x, 0, z}, &height);
    return height;
}

TEST(it_is_centred_with_the_top_row_at_minus_z_and_keeps_sixteen_bits)
{
    stage *s = start(
        "<object position='100 5 0'><Terrain heightmap='hills.png' size='8 65.535 4'/></object>",
        false);
    assert_near(height_at(s, 96, -2), 70.535, 1e-4);
    assert_near(height_at(s, 104, -2), 5, 1e-4);
    assert_near(height_at(s, 100, 2), 45.001, 1e-4);
    assert_near(height_at(s, 104, 2), 17.345, 1e-4);
    assert_true(isnan(height_at(s, 104.1f, 0)));
    stage_close(s);
}

// The camera looks straight down, and its far end cuts away whatever is below `level`.
static bool picture_is_above(stage *s, float x, float z, float level)
{
    char text[32];
    snprintf(text, sizeof text, "%d.%03d", (int)(20 - level), (int)((20 - level) * 1000) % 1000);
    stage_set(s, "eye.Camera.far", text);
    stage_tick(s, 1);
    tn_size size;
    unsigned char *pixels = stage_pixels(s, &size.width, &size.height);
    int column = size.width / 2 + (int)(x * 30), row = size.height / 2 + (int)(z * 30);
    bool is_ground = pixels[(size_t)(row * size.width + column) * 4 + 2] < 100;
    free(pixels);
    return is_ground;
}

#define FROM_ABOVE \
    "<object name='eye' position='0 20 0' rotation='-90 0 0'><Camera orthographic='true' height='8'/></object>"

TEST(its_picture_its_collider_and_its_height_agree)
{
    stage *s = start(
        FROM_ABOVE
        "<object position='1 2 0' scale='1 2 1'><Terrain heightmap='hills.png' size='8 2 4' color='red'/><TerrainPhysics/></object>",
        true);
    stage_tick(s, 1);
    const tn_vec2 points[] = {{-1, 0}, {0, -1}, {-2, 1}, {-2.5f, -1.5f}, {2, 1}, {4, -1}};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        float x = points[i].x, z = points[i].y;
        tn_hit hit;
        assert_true(
            tn_cast_ray(stage_world(s), (tn_ray){.from = {x, 10, z}, .to = {x, 0, z}}, &hit));
        assert_near(height_at(s, x, z), hit.point.y, 0.02);
        assert_true(picture_is_above(s, x, z, hit.point.y - 0.05f));
        assert_false(picture_is_above(s, x, z, hit.point.y + 0.05f));
    }
    stage_close(s);
}

// 'r' or 'b' for each metre along the middle of the picture, or 'w' for neither.
static void assert_stripes(stage *s, const char *expected)
{
    tn_size size;
    char found[9] = "";
    unsigned char *pixels = stage_pixels(s, &size.width, &size.height);
    for (int i = 0; i < 8; i++) {
        const unsigned char *pixel = pixels + (size_t)(120 * size.width + 55 + i * 30) * 4;
        found[i] = "wrb"[pixel[1] > 100 ? 0 : pixel[0] > pixel[2] ? 1 : 2];
    }
    free(pixels);
    assert_string_equal(found, expected);
}

TEST(a_terrain_texture_tiles_by_the_metre_while_it_is_enabled)
{
    stage *s = start(
        FROM_ABOVE
        "<object name='land'><Terrain size='8 1 8'/><TerrainTexture texture='stripes.png' tile='4'/></object>",
        true);
    assert_stripes(s, "rrbbrrbb");
    stage_set(s, "land.TerrainTexture.tile", "0");
    stage_tick(s, 1);
    assert_stripes(s, "rrrrbbbb");
    tn_remove(stage_world(s), stage_object(s, "land"), TerrainTexture);
    stage_tick(s, 1);
    assert_stripes(s, "wwwwwwww");
    stage_close(s);
}

TEST(terrain_textures_are_layers_in_their_order)
{
    stage *s = start(
        FROM_ABOVE
        "<object name='land'><Terrain size='8 1 8'/>"
        "<TerrainTexture name='west' color='blue' splat='stripes.png' channel='red'/>"
        "<TerrainTexture name='east' color='red' splat='stripes.png' channel='blue'/>"
        "<TerrainTexture name='peaks' color='blue' min_height='0.9' height_blend='0'/></object>",
        true);
    assert_stripes(s, "bbbbrrrr");
    stage_set(s, "land.TerrainTexture:peaks.min_height", "0");
    stage_tick(s, 1);
    assert_stripes(s, "bbbbbbbb");
    stage_close(s);
}

#define HILLS \
    "<object position='0 5 0'><Terrain heightmap='hills.png' size='8 2 4'/><TerrainPhysics/></object>"

TEST(on_ground_places_an_object_before_its_body_is_made_wherever_the_terrain_is_declared)
{
    stage *s = start(
        "<object name='post' position='-3 99 -1'><Visual/><Physics/><OnGround offset='0.5'/></object>"
        "<object position='1 1 0' rotation='0 90 0' scale='2'><object name='child' position='0 0 1'><OnGround/></object></object>" HILLS,
        false);
    assert_vec3_near(stage_vec3(s, "post.position"), -3, height_at(s, -3, -1) + 0.5f, -1, 1e-4);
    tn_object child =
        tn_first_child(stage_world(s), tn_next_sibling(stage_world(s), stage_object(s, "post")));
    assert_vec3_near(tn_world_position(stage_world(s), child), 3, height_at(s, 3, 0), 0, 1e-4);
    stage_tick(s, 1);
    tn_hit hit;
    assert_true(
        tn_cast_ray(stage_world(s), (tn_ray){.from = {-3, 200, -1}, .to = {-3, 0, -1}}, &hit));
    assert_near(hit.point.y, height_at(s, -3, -1) + 1, 0.02);
    stage_close(s);
}

TEST(on_ground_can_follow_the_ground_and_lie_flat_on_it)
{
    stage *s = start(
        HILLS
        "<object name='snail' position='2 0 -1'><OnGround follow='true' align='1'/><Mover velocity='1 0 0'/></object>",
        false);
    stage_tick(s, 60);
    assert_vec3_near(stage_vec3(s, "snail.position"), 3, height_at(s, 3, -1), -1, 1e-3);
    tn_vec3 up = tn_world_transform(stage_world(s), stage_object(s, "snail")).y;
    assert_near(up.z / up.y, height_at(s, 3, -1.5f) - height_at(s, 3, -0.5f), 1e-3);
    stage_close(s);
}

TEST(on_ground_warns_where_there_is_no_ground)
{
    stage *s = start(HILLS "<object name='lost' position='50 7 0'><OnGround/></object>", false);
    assert_warning(s->diagnostics, "no-ground", "Terrain");
    assert_near(stage_number(s, "lost.position.y"), 7, 0);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_centred_with_the_top_row_at_minus_z_and_keeps_sixteen_bits),
        cmocka_unit_test(its_picture_its_collider_and_its_height_agree),
        cmocka_unit_test(a_terrain_texture_tiles_by_the_metre_while_it_is_enabled),
        cmocka_unit_test(terrain_textures_are_layers_in_their_order),
        cmocka_unit_test(
            on_ground_places_an_object_before_its_body_is_made_wherever_the_terrain_is_declared),
        cmocka_unit_test(on_ground_can_follow_the_ground_and_lie_flat_on_it),
        cmocka_unit_test(on_ground_warns_where_there_is_no_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
