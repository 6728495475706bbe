#include "stage.h"
#include "support/test.h"

#include <tenon/media.h>
#include <tenon/physics.h>

#include <stdlib.h>

static stage *stage_with_heights(int columns, int rows, uint16_t (*height)(int x, int z))
{
    uint16_t (*pixels)[4] = calloc((size_t)columns * (size_t)rows, sizeof *pixels);
    assert_non_null(pixels);
    for (int i = 0; i < columns * rows; i++) {
        pixels[i][0] = pixels[i][1] = pixels[i][2] = height(i % columns, i / columns);
        pixels[i][3] = UINT16_MAX;
    }
    stage *s = stage_open();
    tn_image image = {.width = columns, .height = rows, .bits = 16, .pixels = pixels};
    assert_true(tn_image_save(&image, stage_path(s, "hills.png"), s->diagnostics));
    free(pixels);
    return s;
}

static float height_at(stage *s, float x, float z)
{
    tn_hit hit;
    tn_ray ray = {.from = {x, 500, z}, .to = {x, -500, z}};
    return tn_cast_ray(stage_world(s), ray, &hit) ? hit.point.y : -INFINITY;
}

// Halfway between two 8-bit levels.
static uint16_t level(int x, int z)
{
    return x + z ? 128 * 257 + 128 : 0;
}

TEST(a_crate_rests_on_all_16_bits_of_a_heightmap)
{
    stage *s = stage_with_heights(17, 17, level);
    stage_start(
        s,
        "<object position='0 -100 0'><Terrain heightmap='hills.png' size='32 200 32'/><TerrainPhysics/></object>"
        "<object name='crate' position='3 4 3'><Visual shape='box'/><DynamicPhysics/></object>");
    stage_tick(s, 200);
    assert_near(stage_number(s, "crate.position.y"), 200.0 * level(1, 1) / 65535 - 100 + 0.5,
                0.012);
    stage_close(s);
}

static uint16_t ramp(int x, int z)
{
    return (uint16_t)(x * 50 + z * 5000);
}

TEST(the_top_row_is_at_minus_z_and_the_left_column_at_minus_x_at_any_aspect)
{
    stage *s = stage_with_heights(601, 4, ramp);
    stage_start(
        s,
        "<object position='10 1 0' scale='2 1 1'><Terrain heightmap='hills.png' size='300 6.5535 3'/><TerrainPhysics/></object>");
    for (int x = 0; x < 600; x += 17)
        for (int z = 0; z < 3; z++)
            assert_near(height_at(s, -289.5f + (float)x, -1 + (float)z),
                        1 + (ramp(x, z) + 2525) * 1e-4, 0.004);
    assert_true(isinf(height_at(s, 310.1f, 0)));
    assert_true(isinf(height_at(s, 0, 1.6f)));
    stage_close(s);
}

static uint16_t saddle(int x, int z)
{
    return x == z ? UINT16_MAX : 0;
}

TEST(a_change_to_the_terrain_reaches_its_collider)
{
    stage *s = stage_with_heights(2, 2, saddle);
    stage_start(
        s,
        "<object name='land'><Terrain heightmap='hills.png' size='8 2 8'/><TerrainPhysics/></object>");
    assert_near(height_at(s, 0, 0), 2, 0.01);
    stage_set(s, "land.Terrain.size.y", "5");
    stage_tick(s, 1);
    assert_near(height_at(s, 0, 0), 5, 0.02);
    stage_close(s);
}

static uint16_t crags(int x, int z)
{
    return (uint16_t)((x * 7 + z * z * 3 + x * z) % 5 * 16383);
}

// Seen from above, a flood covers exactly the land that is lower than it. The shore crosses the
// cells' diagonals, so it also shows which way they are split.
TEST(the_collider_and_the_picture_agree)
{
    stage *s = stage_with_heights(7, 5, crags);
    s->def.pictures = true;
    stage_start(
        s,
        "<object position='1 -1.6 0.5' rotation='0 20 0' scale='1 2 1.5'>"
        "<Terrain heightmap='hills.png' size='24 2 14' color='red'/><TerrainPhysics/></object>"
        "<object><Visual shape='plane' scale='40' color='blue' unlit='true'/></object>"
        "<object position='0 30 0' rotation='-90 0 0'><Camera orthographic='true' height='24'/></object>");
    int width, height, land = 0;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    float metres = 24.0f / (float)height;
    for (int y = 0; y < height; y += 3) {
        for (int x = 0; x < width; x += 3) {
            float east = ((float)x - (float)width / 2) * metres,
                  south = ((float)y - (float)height / 2) * metres;
            int dry = 0;
            for (int corner = 0; corner < 4; corner++)
                dry += height_at(s, east + (corner & 1 ? 1.0f : 0.0f) * metres,
                                 south + (corner & 2 ? 1.0f : 0.0f) * metres) > 0;
            const unsigned char *pixel = &pixels[(size_t)(y * width + x) * 4];
            if (dry == 0 || dry == 4)
                assert_int_equal(pixel[0] > pixel[2], dry == 4);
            land += dry == 4;
        }
    }
    assert_int_in_range(land, 1000, 6000);
    free(pixels);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_rests_on_all_16_bits_of_a_heightmap),
        cmocka_unit_test(the_top_row_is_at_minus_z_and_the_left_column_at_minus_x_at_any_aspect),
        cmocka_unit_test(a_change_to_the_terrain_reaches_its_collider),
        cmocka_unit_test(the_collider_and_the_picture_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
