#include "game_folder.h"

static const tn_image *load(game_folder *game, const char *name)
{
    return tn_content_image(game->content, tn_content_load(game->content, "texture", name));
}

static size_t size_of(const tn_image *image)
{
    return (size_t)image->width * (size_t)image->height * (size_t)image->bits / 2;
}

static void check_suite_file(game_folder *game, const char *name)
{
    const tn_image *image = load(game, name);
    assert_no_errors(game->diagnostics);
    assert_int_equal(image->width, 32);
    assert_int_equal(image->bits, strstr(name, "16.png") ? 16 : 8);
    if (name[0] == 'i') {
        const tn_image *plain = load(game, name + 1);
        assert_memory_equal(image->pixels, plain->pixels, size_of(image));
    }
}

TEST(every_kind_of_png_decodes_and_interlaced_twins_are_equal)
{
    game_folder game;
    game_folder_open(&game, test_asset("png"));
    assert_true(each_file(game.path, "png", check_suite_file, &game) > 40);
    assert_false(load(&game, "basn0g01.png")->has_alpha);
    assert_near(tn_image_pixel(load(&game, "basn0g01.png"), 0, 0).g, 1, 0);
    assert_near(tn_image_pixel(load(&game, "basn0g01.png"), 31, 31).g, 0, 0);
    // A colour key becomes alpha.
    assert_true(load(&game, "ftbrn2c08.png")->has_alpha);
    assert_near(tn_image_pixel(load(&game, "ftbrn2c08.png"), 0, 0).a, 0, 0);
    // The file holds 0x0900 here, which tells the bytes' order.
    assert_int_equal(((const uint16_t *)load(&game, "basn0g16.png")->pixels)[4], 0x0900);
    game_folder_close(&game);
}

TEST(a_saved_image_loads_as_it_was_at_both_depths)
{
    game_folder game;
    game_folder_open(&game, NULL);
    tn_content_set_preserve(game.content, false);
    const uint16_t deep[] = {1, 256, 0x1234, 0xffff, 65534, 0, 77, 0xffff};
    const uint8_t shallow[] = {1, 2, 3, 4, 250, 251, 252, 255};
    const tn_image images[] = {{2, 1, 16, false, deep}, {1, 2, 8, true, shallow}};
    for (int i = 0; i < 2; i++) {
        assert_true(tn_image_save(&images[i], test_path(game.path, "a.png"), game.diagnostics));
        const tn_image *image = load(&game, "a.png");
        assert_int_equal(image->height, images[i].height);
        assert_int_equal(image->has_alpha, images[i].has_alpha);
        assert_memory_equal(image->pixels, images[i].pixels, size_of(&images[i]));
    }
    assert_false(tn_image_save(&images[0], test_path(game.path, "no/a.png"), game.diagnostics));
    assert_error(game.diagnostics, "write-failed", "no/a.png");
    game_folder_close(&game);
}

TEST(an_image_past_the_limit_is_refused_with_the_limit_named)
{
    game_folder game;
    game_folder_open(&game, NULL);
    static const uint8_t black[(TN_MAX_IMAGE_SIDE + 1) * 4];
    assert_true(tn_image_save(&(tn_image){TN_MAX_IMAGE_SIDE, 1, 8, false, black},
                              test_path(game.path, "fits.png"), NULL));
    assert_true(tn_image_save(&(tn_image){1, TN_MAX_IMAGE_SIDE + 1, 8, false, black},
                              test_path(game.path, "tall.png"), NULL));
    assert_non_null(load(&game, "fits.png"));
    assert_null(load(&game, "tall.png"));
    assert_error(game.diagnostics, "limit", "tall.png", "16384");
    game_folder_close(&game);
}

TEST(a_jpeg_decodes_whatever_its_name)
{
    size_t size;
    const char *bytes = test_read(test_asset("obj/SpiderTex.jpg"), &size);
    game_folder game;
    game_folder_open(&game, NULL);
    test_write_bytes(game.path, "a.png", bytes, size);
    const tn_image *image = load(&game, "a.png");
    assert_int_equal(image->width, 249);
    assert_int_equal(image->height, 250);
    assert_near(tn_image_pixel(image, 100, 100).a, 1, 0);
    game_folder_close(&game);
}

TEST(an_image_that_is_cut_short_is_an_error)
{
    const char *paths[] = {test_asset("obj/SpiderTex.jpg"), test_asset("png/ibasn6a16.png")};
    game_folder game;
    game_folder_open(&game, NULL);
    for (int i = 0; i < 2; i++) {
        size_t size;
        const char *bytes = test_read(paths[i], &size);
        for (size_t kept = 0; kept < size * 9 / 10; kept += kept / 4 + 1) {
            tn_diagnostics_clear(game.diagnostics);
            test_write_bytes(game.path, "cut", bytes, kept);
            assert_null(load(&game, "cut"));
            assert_error(game.diagnostics, "broken-asset", "'cut'");
        }
    }
    game_folder_close(&game);
}

TEST(an_image_of_another_format_lists_those_that_can_be_read)
{
    game_folder game;
    game_folder_open(&game, NULL);
    test_write(game.path, "a.gif", "GIF89a");
    assert_null(load(&game, "a.gif"));
    assert_error(game.diagnostics, "broken-asset", "a.gif", "PNG", "JPEG");
    game_folder_close(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_decodes_and_interlaced_twins_are_equal),
        cmocka_unit_test(a_saved_image_loads_as_it_was_at_both_depths),
        cmocka_unit_test(an_image_past_the_limit_is_refused_with_the_limit_named),
        cmocka_unit_test(a_jpeg_decodes_whatever_its_name),
        cmocka_unit_test(an_image_that_is_cut_short_is_an_error),
        cmocka_unit_test(an_image_of_another_format_lists_those_that_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
