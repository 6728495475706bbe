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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_centred_with_the_top_row_at_minus_z_and_keeps_sixteen_bits),
        cmocka_unit_test(its_picture_its_collider_and_its_height_agree),
        cmocka_unit_test(a_terrain_texture_tiles_by_the_metre_while_it_is_enabled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
