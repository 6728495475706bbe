#include "easel.h"

#include "base/text.h"
#include "support/files.h"

#include <tenon/tilemap.h>

#define SHEET(side, inside) \
    "<tileset firstgid='1' tilewidth='" #side "' tileheight='" #side "'>" inside "</tileset>"
#define IMAGE "<image source='quarters.png'/>"
#define ROW(width, cells) \
    "<layer width='" #width "' height='1'><data encoding='csv'>" cells "</data></layer>"

// The image is eight pixels square, as are the map's cells.
static const tn_tilemap *load(easel *e, const char *attributes, const char *inside)
{
    uint8_t pixels[8 * 8 * 4];
    easel_quarters(pixels, 8);
    assert_true(tn_image_save(&(tn_image){8, 8, 8, .pixels = pixels},
                              test_path(e->folder, "quarters.png"), NULL));
    tn_text xml = {0};
    tn_text_printf(&xml, "<map width='8' height='1' tilewidth='8' tileheight='8' %s>%s</map>",
                   attributes, inside);
    test_write(e->folder, "map.tmx", tn_text_get(&xml));
    tn_text_free(&xml);
    tn_content_unload_all(e->content);
    const tn_tilemap *map =
        tn_content_tilemap(e->content, tn_content_load(e->content, "tilemap", "map.tmx"));
    assert_no_errors(e->diagnostics);
    return map;
}

static easel *draw(void **state, const char *attributes, const char *inside, tn_map_view view)
{
    easel *e = easel_begin(state);
    view.tint = TN_WHITE;
    assert_true(tn_map_draw(e->graphics, load(e, attributes, inside), &view));
    easel_end(e);
    return e;
}

static const tn_map_view plain = {.sampler = TN_SAMPLER_POINT_CLAMP};

static void all_eight_flips_draw_as_in_tiled(void **state)
{
    // The cells count up in the bits for diagonal, vertical and horizontal.
    easel *e = draw(
        state, "",
        SHEET(8, IMAGE)
            ROW(8, "1,536870913,1073741825,1610612737,2147483649,2684354561,3221225473,3758096385"),
        plain);
    assert_quarters(e, 0, 0, 8, RED, GREEN, BLUE, WHITE);
    assert_quarters(e, 8, 0, 8, RED, BLUE, GREEN, WHITE);
    assert_quarters(e, 16, 0, 8, BLUE, WHITE, RED, GREEN);
    assert_quarters(e, 24, 0, 8, GREEN, WHITE, RED, BLUE);
    assert_quarters(e, 32, 0, 8, GREEN, RED, WHITE, BLUE);
    assert_quarters(e, 40, 0, 8, BLUE, RED, WHITE, GREEN);
    assert_quarters(e, 48, 0, 8, WHITE, BLUE, GREEN, RED);
    assert_quarters(e, 56, 0, 8, WHITE, GREEN, BLUE, RED);
}

static void a_tile_stands_on_its_cells_bottom_left_plus_the_offset(void **state)
{
    assert_ink(draw(state, "", SHEET(4, "<tileoffset x='1' y='2'/>" IMAGE) ROW(2, "0,4"), plain), 9,
               6, 4, 4);
}

static void the_key_colour_is_transparent(void **state)
{
    easel *e = draw(state, "backgroundcolor='#123456'",
                    SHEET(8, "<image source='quarters.png' trans='00ff00'/>") ROW(1, "1"), plain);
    assert_quarters(e, 0, 0, 8, RED, 0x123456, BLUE, WHITE);
}

static void an_animated_tile_shows_the_frame_for_the_time(void **state)
{
    const uint32_t expected[][2] = {
        {0, GREEN}, {99, GREEN}, {100, BLUE}, {149, BLUE}, {150, GREEN}};
    for (int i = 0; i < 5; i++) {
        easel *e =
            draw(state, "",
                 SHEET(4, IMAGE "<tile id='0'><animation><frame tileid='1' duration='100'/>"
                                "<frame tileid='2' duration='50'/></animation></tile>") ROW(1, "1"),
                 (tn_map_view){.milliseconds = expected[i][0]});
        assert_int_equal(easel_pixel(e, 1, 5), expected[i][1]);
    }
}

static void tile_objects_and_image_layers_draw_where_they_were_put(void **state)
{
    easel *e = draw(
        state, "",
        SHEET(
            8,
            "<tile id='3'>" IMAGE
            "</tile>") "<objectgroup><object gid='2147483652' x='8' y='40' width='16' height='16'/></objectgroup>"
                       "<imagelayer offsetx='40' offsety='4'>" IMAGE
                       "</imagelayer><imagelayer visible='0'>" IMAGE "</imagelayer>",
        plain);
    assert_quarters(e, 8, 24, 16, GREEN, RED, WHITE, BLUE);
    assert_quarters(e, 40, 4, 8, RED, GREEN, BLUE, WHITE);
    assert_int_equal(easel_pixel(e, 1, 1), BLACK);
}

static void no_neighbour_on_the_sheet_shows_at_an_odd_scale(void **state)
{
    for (tn_sampler sampler = TN_SAMPLER_LINEAR_CLAMP; sampler <= TN_SAMPLER_POINT_CLAMP;
         sampler++) {
        easel *e = draw(state, "", SHEET(4, IMAGE) ROW(1, "4"),
                        (tn_map_view){{{7.25f, 0}, {0, 7.25f}, {0.5f, 0.5f}}, .sampler = sampler});
        for (int i = 0; i < EASEL_SIDE * EASEL_SIDE; i++)
            assert_int_equal(easel_pixel(e, i % EASEL_SIDE, i / EASEL_SIDE) % WHITE, 0);
        assert_int_equal(easel_pixel(e, 10, 40), WHITE);
    }
}

static void cells_out_of_view_are_not_drawn_and_none_in_view_is_missed(void **state)
{
    tn_text inside = {0};
    tn_text_add(&inside, SHEET(8, IMAGE) "<layer width='200' height='200'><data encoding='csv'>1");
    for (int i = 1; i < 200 * 200; i++)
        tn_text_add(&inside, ",1");
    tn_text_add(&inside, "</data></layer>");
    const char *grids[] = {"renderorder='left-up'", "orientation='isometric'",
                           "orientation='hexagonal' staggeraxis='x'"};
    for (int i = 0; i < 3; i++) {
        tn_map_view view = {.transform = tn_affine_2d_compose((tn_vec2){i == 1 ? 200 : 0, -600}, 20,
                                                              (tn_vec2){1, 1})};
        easel *e = draw(state, grids[i], tn_text_get(&inside), view);
        assert_int_in_range(tn_graphics_stats(e->graphics).quads, 64, 1500);
        for (int p = 0; p < EASEL_SIDE * EASEL_SIDE; p++)
            assert_int_not_equal(easel_pixel(e, p % EASEL_SIDE, p / EASEL_SIDE), BLACK);
    }
    tn_text_free(&inside);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_eight_flips_draw_as_in_tiled),
        cmocka_unit_test(a_tile_stands_on_its_cells_bottom_left_plus_the_offset),
        cmocka_unit_test(the_key_colour_is_transparent),
        cmocka_unit_test(an_animated_tile_shows_the_frame_for_the_time),
        cmocka_unit_test(tile_objects_and_image_layers_draw_where_they_were_put),
        cmocka_unit_test(no_neighbour_on_the_sheet_shows_at_an_odd_scale),
        cmocka_unit_test(cells_out_of_view_are_not_drawn_and_none_in_view_is_missed),
    };
    return cmocka_run_group_tests(tests, easel_open, easel_close);
}
