// `tenon view`, and debug drawing, by the pictures that they write.
#include "program.h"
#include "support/files.h"
#include "support/gltf.h"
#include "support/test.h"

#include <tenon/content.h>

#include <stdlib.h>
#include <unistd.h>

#define PICTURE "--headless", "--screenshot", "out.png", "--size", "200x150"
enum { BACKGROUND = 0x474c55 };

// The pixels of one colour. Places are shares of the picture's width and height.
typedef struct patch {
    int count;
    double x, y; // Their middle.
    bool touches_edge;
} patch;

// With a negative tolerance it finds the pixels that differ from `color` instead.
static patch find_patch(const char *folder, int color, int tolerance)
{
    tn_content *content = tn_content_create(&(tn_content_def){.folder = folder});
    const tn_image *image =
        tn_content_image(content, tn_content_load(content, "texture", "out.png"));
    assert_non_null(image);
    patch found = {0};
    const uint8_t *at = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, at += 4) {
            int most = abs(tolerance);
            bool near = abs(at[0] - (color >> 16)) <= most &&
                        abs(at[1] - (color >> 8 & 255)) <= most &&
                        abs(at[2] - (color & 255)) <= most;
            if (near == (tolerance < 0))
                continue;
            found.count++;
            found.x += (x / (double)image->width - found.x) / found.count;
            found.y += (y / (double)image->height - found.y) / found.count;
            found.touches_edge |= !x || !y || x == image->width - 1 || y == image->height - 1;
        }
    }
    tn_content_destroy(content);
    return found;
}

static patch silhouette(const char *folder)
{
    return find_patch(folder, BACKGROUND, -2);
}

TEST(a_model_of_any_size_place_or_name_is_framed_and_described)
{
    static const char *const models[][3] = {
        {"tiny.obj", "v 0 0 0\nv 1e-4 0 0\nv 0 1e-4 0\nf 1 2 3\n", "0.0001 x 0.0001 x 0 m"},
        {"a <\"&'> é.obj", "v 9e4 0 0\nv 1e5 0 0\nv 9e4 1e4 0\nf 1 2 3\n", "1e+04 x 1e+04 x 0 m"},
        {"backward.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 3 2\n", "1 x 1 x 0 m"},
    };
    const char *folder = test_folder();
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        test_write(folder, models[i][0], models[i][1]);
        process viewed = assert_status(tenon(folder, "view", models[i][0], PICTURE), 0);
        assert_contains(viewed.out, models[i][2]);
        assert_string_equal(viewed.err, "");
        patch shown = silhouette(folder);
        assert_true(shown.count > 4000 && !shown.touches_edge);
    }
}

TEST(a_clip_plays_for_the_ticks_asked_and_stays_in_the_picture)
{
    const char *folder = test_folder();
    gltf_write_tile(folder);
    assert_contains(assert_status(tenon(folder, "view", "tile.gltf", PICTURE), 0).out,
                    "'rise' (1.00 s)");
    assert_true(silhouette(folder).x < 0.35);
    assert_status(
        tenon(folder, "view", "tile.gltf", PICTURE, "--animation", "rise", "--ticks", "59"), 0);
    patch risen = silhouette(folder);
    assert_true(risen.y < 0.3 && !risen.touches_edge);
    assert_near(risen.x, 0.5, 0.02);
    assert_contains(
        assert_status(tenon(folder, "view", "tile.gltf", PICTURE, "--animation", "rice"), 1).err,
        "no clip 'rice'; did you mean 'rise'?");
}

TEST(a_missing_or_damaged_model_is_an_error_and_writes_no_picture)
{
    const char *folder = test_folder();
    size_t size;
    const char *wolf = test_read(HOMESTEAD "/art/wolf.glb", &size);
    test_write_bytes(folder, "cut.glb", wolf, size / 2);
    assert_contains(assert_status(tenon(folder, "view", "cut.glb", PICTURE), 1).err,
                    "cannot load 'cut.glb'");
    assert_contains(assert_status(tenon(folder, "view", "none.glb", PICTURE), 1).err,
                    "none.glb: error: cannot open");
    assert_status(tenon(folder, "view", ".", PICTURE), 1);
    assert_status(tenon(folder, "view"), 2);
    assert_int_not_equal(access(test_path(folder, "out.png"), F_OK), 0);
}

TEST(a_model_reaches_out_of_its_folder_only_inside_a_game)
{
    const char *folder = test_folder();
    test_write(folder, "paint.mtl", "newmtl a\nKd 1 0 0\n");
    test_write(folder, "art/a.obj",
               "mtllib ../paint.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_status(tenon(folder, "view", "art/a.obj", "--headless"), 1);
    test_write(folder, "game.xml", "<game/>");
    assert_status(tenon(folder, "view", "art/a.obj", PICTURE), 0);
    assert_true(find_patch(folder, 0xdd0000, 70).count > 4000);
}

// Each colour is where the model's published picture has it.
TEST(sample_models_show_their_colours_in_their_places)
{
    static const struct {
        const char *file;
        int color, tolerance;
        double x, y;
    } marks[] = {
        {"TextureCoordinateTest/TextureCoordinateTest.glb", 0xd0d000, 45, 0.3, 0.27},
        {"TextureCoordinateTest/TextureCoordinateTest.glb", 0x00d000, 45, 0.67, 0.7},
        {"UnlitTest/UnlitTest.glb", 0xff8000, 2, 0.3, 0.5},
        {"UnlitTest/UnlitTest.glb", 0x0080ff, 2, 0.7, 0.5},
        {"VertexColorTest/VertexColorTest.glb", 0xd00000, 45, 0.3, 0.55},
        {"TextureTransformTest/TextureTransformTest.gltf", 0x00b000, 30, 0.23, 0.35},
        {"BoxTextured/BoxTextured.gltf", 0x547c1e, 25, 0.5, 0.72},
        {"OrientationTest/OrientationTest.glb", 0x0808a8, 40, 0.48, 0.5},
        {"Unicode❤♻Test/Unicode❤♻Test.gltf", 0xd01820, 40, 0.4, 0.46},
        {"Fox/Fox.glb", 0xd08030, 40, 0.5, 0.45},
    };
    if (access(TEST_ASSETS_DIR "/gltf", R_OK) != 0)
        skip();
    const char *folder = test_folder();
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        const char *file = test_path(TEST_ASSETS_DIR "/gltf", marks[i].file);
        if (i == 0 || strcmp(marks[i].file, marks[i - 1].file) != 0)
            assert_string_equal(
                assert_status(tenon(folder, "view", file, PICTURE, "--yaw", "0"), 0).err, "");
        patch found = find_patch(folder, marks[i].color, marks[i].tolerance);
        if (found.count < 20 || hypot(found.x - marks[i].x, found.y - marks[i].y) > 0.08)
            fail_msg("%s has %d pixels of %06x, about %.2f %.2f", file, found.count, marks[i].color,
                     found.x, found.y);
    }
}

TEST(each_debug_layer_outlines_its_own_things_and_changes_no_state)
{
    static const struct {
        const char *layer;
        int color;
        double x;
    } layers[] = {
        {"colliders", 0x40ff59, 0.2}, {"triggers", 0xffd91a, 0.5}, {"sounds", 0x33e6ff, 0.8}};
    const char *game = game_folder(
        "<game clear_color='black'><screen name='s'>"
        "<object position='0 0 9'><Camera orthographic='true' height='7.5'/></object>"
        "<object position='-3 0 0'><Collider/><Physics/></object><object><PositionalTrigger/></object>"
        "<object position='3 0 0'><PositionalAudio play_range='1'/></object></screen></game>");
    const char *dump =
        assert_status(tenon(game, "run", ".", PICTURE, "--ticks", "2", "--dump", "-"), 0).out;
    assert_int_equal(find_patch(game, 0, -1).count, 0);
    for (int shown = 0; shown <= 3; shown++) {
        process run = tenon(game, "run", ".", PICTURE, "--ticks", "2", "--dump", "-",
                            "--debug-draw", shown < 3 ? layers[shown].layer : "all");
        assert_string_equal(assert_status(run, 0).out, dump);
        for (int i = 0; i < 3; i++) {
            patch lines = find_patch(game, layers[i].color, 4);
            assert_int_equal(lines.count > 0, shown == i || shown == 3);
            assert_true(!lines.count || fabs(lines.x - layers[i].x) < 0.02);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_of_any_size_place_or_name_is_framed_and_described),
        cmocka_unit_test(a_clip_plays_for_the_ticks_asked_and_stays_in_the_picture),
        cmocka_unit_test(a_missing_or_damaged_model_is_an_error_and_writes_no_picture),
        cmocka_unit_test(a_model_reaches_out_of_its_folder_only_inside_a_game),
        cmocka_unit_test(sample_models_show_their_colours_in_their_places),
        cmocka_unit_test(each_debug_layer_outlines_its_own_things_and_changes_no_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
