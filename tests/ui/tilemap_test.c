#include "base/text.h"
#include "support/allocator.h"
#include "support/files.h"
#include "support/test.h"
#include "ui/content_kinds.h"
#include "ui/tilemap.h"

#include <zlib.h>
#include <zstd.h>

#define GRID "width='2' height='2' tilewidth='8' tileheight='8'"
#define TILES \
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='t.png' width='16' height='16'/></tileset>"
// What is put in it stands on line 3.
#define MAP_WITH(attributes, inside) "<map " attributes ">\n" TILES "\n" inside "\n</map>"
#define MAP(inside) MAP_WITH(GRID, inside)
#define LAYER(data) "<layer width='2' height='2'>" data "</layer>"
#define OBJECTS(objects) "<objectgroup draworder='index'>" objects "</objectgroup>"

static tn_diagnostics *diagnostics;
static tn_tilemap *map;

static int set_up(void **state)
{
    return (*state = diagnostics = tn_diagnostics_create(NULL)) ? 0 : -1;
}

static int tear_down(void **state)
{
    tn_tilemap_free(map);
    tn_diagnostics_destroy(*state);
    return 0;
}

static bool try_parse(const char *xml)
{
    tn_tilemap_free(map);
    tn_diagnostics_clear(diagnostics);
    map = tn_tilemap_parse(
        &(tn_tilemap_def){xml, strlen(xml), "level.tmx", .diagnostics = diagnostics});
    return map;
}

static void parse(const char *xml)
{
    bool parsed = try_parse(xml);
    assert_no_errors(diagnostics);
    assert_true(parsed);
}

static void assert_refused(const char *xml, uint32_t line, const char *code, const char *message)
{
    assert_false(try_parse(xml));
    const tn_diagnostic *error = assert_error(diagnostics, code, message);
    assert_string_equal(error->at.file, "level.tmx");
    assert_int_equal(error->at.line, line);
    assert_int_equal(tn_diagnostics_errors(diagnostics), 1);
}

static bool try_packed(const char *compression, const void *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *bytes = data;
    tn_text xml = {0};
    tn_text_printf(&xml,
                   "<map " GRID ">" TILES
                   "<layer width='2' height='2'><data encoding='base64' compression='%s'>\n",
                   compression);
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        unsigned pair =
            (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        tn_text_add_char(&xml, digits[pair >> (10 - bit % 8) & 63]);
    }
    tn_text_add(&xml, "==\n</data></layer></map>");
    bool parsed = try_parse(tn_text_get(&xml));
    tn_text_free(&xml);
    return parsed;
}

static bool try_compressed(const char *compression, void *cells, size_t size)
{
    uint8_t packed[4096];
    if (!strcmp(compression, "zstd"))
        return try_packed(compression, packed,
                          ZSTD_compress(packed, sizeof packed, cells, size, 1));
    z_stream stream = {
        .next_in = cells, .avail_in = (uInt)size, .next_out = packed, .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, strcmp(compression, "gzip") ? 15 : 31, 8,
                                  Z_DEFAULT_STRATEGY),
                     Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return try_packed(compression, packed, stream.total_out);
}

static const char *const compressions[] = {"zlib", "gzip", "zstd"};

TEST(every_encoding_gives_the_same_cells)
{
    uint32_t cells[] = {1, 0, 4, 2 | TN_TILE_FLIP_HORIZONTAL};
    parse(MAP(LAYER("<data encoding='csv'>\n1,0,\n4,2147483650\n</data>")));
    assert_memory_equal(map->layers[0].cells, cells, sizeof cells);
    parse(MAP(LAYER("<data><tile gid='1'/><tile/><tile gid='4'/><tile gid='2147483650'/></data>")));
    assert_memory_equal(map->layers[0].cells, cells, sizeof cells);
    assert_true(try_packed("", cells, sizeof cells));
    assert_memory_equal(map->layers[0].cells, cells, sizeof cells);
    for (int i = 0; i < 3; i++) {
        assert_true(try_compressed(compressions[i], cells, sizeof cells));
        assert_memory_equal(map->layers[0].cells, cells, sizeof cells);
    }
}

TEST(data_that_expands_to_too_much_or_too_little_is_refused)
{
    static uint32_t zeros[1 << 16];
    for (int i = 0; i < 3; i++) {
        assert_false(try_compressed(compressions[i], zeros, sizeof zeros));
        assert_error(diagnostics, "bad-map", "more than its 4 cells");
        assert_false(try_compressed(compressions[i], zeros, 12));
        assert_error(diagnostics, "bad-map", "has 3 cells");
        assert_false(try_packed(compressions[i], "not compressed", 14));
        assert_error(diagnostics, "bad-map", "damaged");
    }
}

TEST(faults_are_named_with_their_line)
{
    assert_refused(MAP(LAYER("<data encoding='csv'>1,2,3</data>")), 3, "bad-map", "has 3 cells");
    assert_refused(MAP(LAYER("<data encoding='csv'>1,2,3,4,1</data>")), 3, "bad-map",
                   "has 5 cells");
    assert_refused(MAP(LAYER("<data encoding='csv'>1,x,3,4</data>")), 3, "bad-map", "item 2");
    assert_refused(MAP(LAYER("<data encoding='csv'>1,2,3,4294967297</data>")), 3, "bad-map",
                   "item 4");
    assert_refused(MAP(LAYER("<data encoding='csv'>1,2,3,5</data>")), 3, "bad-map", "tile 5");
    assert_refused(MAP(LAYER("<data encoding='base64'>@@@@</data>")), 3, "bad-map", "not base64");
    assert_refused(MAP(LAYER("")), 3, "bad-map", "<data>");
    assert_refused(MAP(OBJECTS("<object gid='9'/>")), 3, "bad-map", "tile 9");
    assert_refused(MAP(OBJECTS("<object x='1,5'/>")), 3, "bad-map", "'x' must be a number");
    assert_refused(MAP(OBJECTS("<object><polygon points='0,0 1'/></object>")), 3, "bad-map",
                   "pairs");
    assert_refused(MAP(TILES), 3, "bad-map", "'firstgid'");
    assert_refused("<map width='2' height='2' tilewidth='0'/>", 1, "bad-map", "'tilewidth'");
    assert_refused("<tileset/>", 1, "bad-map", "starts with <map>");
}

TEST(unsupported_features_are_refused_by_name)
{
    const char *code = "unsupported-map";
    assert_refused(MAP_WITH(GRID " orientation='oblique'", ""), 1, code, "oblique");
    assert_refused(MAP_WITH(GRID " version='2.0'", ""), 1, code, "version 2.0");
    assert_refused(MAP(LAYER("<data encoding='base64' compression='lz4'/>")), 3, code, "lz4");
    assert_refused(MAP("<group parallaxx='0.5'/>"), 3, code, "parallax");
    assert_refused(MAP("<imagelayer repeatx='1'/>"), 3, code, "repeat");
    assert_refused(MAP(OBJECTS("<object template='a.tx'/>")), 3, code, "templates");
    assert_refused(MAP(OBJECTS("<object><text>Hi</text></object>")), 3, code, "text objects");
    assert_refused(MAP_WITH(GRID " orientation='hexagonal'",
                            LAYER("<data encoding='csv'>268435457,0,0,0</data>")),
                   3, code, "rotated");
}

TEST(limits_are_named_before_anything_large_is_made)
{
    assert_refused(MAP("<layer width='16777216' height='16777216'><data/></layer>"), 3, "limit",
                   "16777216 cells");
    assert_refused(
        MAP(LAYER(
            "<data><chunk x='-9000000' width='1' height='1'/><chunk x='9000000' width='1' height='1'/></data>")),
        3, "limit", "cells");
    assert_refused(
        MAP("<tileset firstgid='9' tilewidth='1' tileheight='1'><image source='a' width='16384' height='16384'/></tileset>"),
        3, "limit", "262144 different tiles");
}

TEST(an_infinite_maps_chunks_form_one_grid)
{
    parse(
        MAP_WITH(GRID " infinite='1'",
                 LAYER("<data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>1,2</chunk>"
                       "<chunk x='4' y='3' width='1' height='2'>3,4</chunk></data>")
                     LAYER("<data encoding='csv'/>")));
    assert_int_equal(tn_map_cell(&map->layers[0], -1, -1), 2);
    assert_int_equal(tn_map_cell(&map->layers[0], 4, 4), 4);
    assert_int_equal(tn_map_cell(&map->layers[0], 0, 0), 0);
    assert_int_equal(tn_map_cell(&map->layers[0], INT32_MAX, INT32_MIN), 0);
    assert_int_equal(tn_map_cell(&map->layers[1], 0, 0), 0);
}

TEST(groups_pass_their_look_to_their_layers)
{
    parse(MAP(
        "<group offsetx='3' opacity='0.5' visible='0'><objectgroup offsetx='4' tintcolor='#80ff0000'/></group>"));
    assert_int_equal(map->layer_count, 1);
    assert_false(map->layers[0].visible);
    assert_near(map->layers[0].offset.x, 7, 0);
    assert_near(map->layers[0].tint.g, 0, 0);
    assert_near(map->layers[0].tint.a, 0.25, 0.01);
}

TEST(objects_are_placed_by_their_centres)
{
    parse(MAP(OBJECTS("<object x='10' y='20' width='4' height='2'/><object gid='1' x='10' y='20'/>"
                      "<object x='10' y='20' width='4' height='2' rotation='90'/>")));
    const tn_vec2 centers[] = {{12, 21}, {14, 16}, {9, 22}};
    for (int i = 0; i < 3; i++) {
        assert_near(map->layers[0].objects[i].center.x, centers[i].x, 1e-4);
        assert_near(map->layers[0].objects[i].center.y, centers[i].y, 1e-4);
    }
}

TEST(properties_of_a_class_are_flattened_and_colours_put_alpha_last)
{
    parse(MAP(
        "<properties><property name='tint' type='color' value='#80112233'/><property name='Health' type='class'>"
        "<properties><property name='max' value='5'/></properties></property></properties>"));
    assert_string_equal(tn_map_property_value(map->properties, "tint"), "#11223380");
    assert_string_equal(tn_map_property_value(map->properties, "Health.max"), "5");
    assert_null(tn_map_property_value(map->properties, "max"));
}

TEST(each_orientation_places_its_cells_and_finds_them_again)
{
#define FOUR(attributes)                                                       \
    MAP_WITH("width='2' height='2' tilewidth='16' tileheight='8' " attributes, \
             LAYER("<data encoding='csv'>1,2,3,4</data>"))
    static const struct {
        const char *xml;
        tn_vec2 last_corner, size;
    } cases[] = {
        {FOUR(""), {16, 8}, {32, 16}},
        {FOUR("orientation='isometric'"), {8, 8}, {32, 16}},
        {FOUR("orientation='staggered'"), {24, 4}, {40, 12}},
        {FOUR("orientation='hexagonal' hexsidelength='4' staggerindex='even'"), {16, 6}, {40, 14}},
        {FOUR("orientation='hexagonal' hexsidelength='8' staggeraxis='x'"), {12, 12}, {28, 20}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        parse(cases[i].xml);
        tn_vec2 last = tn_map_cell_corner(map, 1, 1), size = tn_map_size(map);
        assert_memory_equal(&last, &cases[i].last_corner, sizeof last);
        assert_memory_equal(&size, &cases[i].size, sizeof size);
        for (int cell = 0; cell < 4; cell++) {
            tn_vec2 corner = tn_map_cell_corner(map, cell % 2, cell / 2);
            assert_int_equal(
                tn_map_cell_at(map, &map->layers[0], (tn_vec2){corner.x + 1, corner.y + 4}),
                cell + 1);
        }
        assert_int_equal(tn_map_cell_at(map, &map->layers[0], (tn_vec2){-1, 2}), 0);
    }
}

TEST(running_out_of_memory_is_an_error_that_leaks_nothing)
{
    const char *xml = MAP(LAYER("<data encoding='base64'>AQAAAAEAAAABAAAAAQAAAA==</data>")
                              OBJECTS("<object name='a'><polygon points='0,0 1,1'/></object>"));
    for (long n = 1, refused = 1; refused; n++) {
        test_allocator heap;
        const tn_allocator *allocator = test_allocator_init(&heap);
        heap.fail_at = n;
        tn_diagnostics_clear(diagnostics);
        tn_tilemap *own = tn_tilemap_parse(&(tn_tilemap_def){
            xml, strlen(xml), .diagnostics = diagnostics, .allocator = allocator});
        refused = heap.refused;
        assert_int_equal(own == NULL, refused);
        assert_int_equal(tn_diagnostics_count(diagnostics), refused);
        tn_tilemap_free(own);
        assert_all_freed(&heap);
    }
}

TEST(faults_in_other_files_name_those_files)
{
    const char *folder = test_folder();
    test_write(folder, "maps/level.tmx",
               "<map " GRID ">\n<tileset firstgid='1' source='../sets/cave.tsx'/></map>");
    test_write(folder, "sets/cave.tsx",
               "<tileset tilewidth='8' tileheight='8'>\n\n<image source='gone.png'/></tileset>");
    tn_diagnostics_clear(diagnostics);
    tn_content *content =
        tn_content_create(&(tn_content_def){.folder = folder, .diagnostics = diagnostics});
    assert_true(tn_ui_register_content(content));
    assert_true(TN_IS_NULL(tn_content_load(content, "tilemap", "maps/level.tmx")));
    const tn_diagnostic *error = assert_error(diagnostics, NULL, "gone.png");
    assert_string_equal(error->at.file, "sets/cave.tsx");
    assert_int_equal(error->at.line, 3);
    tn_content_destroy(content);
}

TEST(the_maps_that_come_with_tiled_all_load)
{
    static const struct {
        const char *name;
        tn_vec2 size;
        int layers, tiles;
    } maps[] = {
        {"desert.tmx", {1280, 1280}, 1, 48},
        {"hexagonal-mini.tmx", {287, 183}, 1, 20},
        {"isometric_grass_and_water.tmx", {1600, 800}, 1, 24},
        {"orthogonal-outside.tmx", {720, 496}, 3, 288},
        {"perspective_walls.tmx", {992, 992}, 3, 16},
        {"sewers.tmx", {1200, 1200}, 2, 72},
    };
    tn_diagnostics_clear(diagnostics);
    tn_content *content = tn_content_create(
        &(tn_content_def){.folder = test_asset("tiled"), .diagnostics = diagnostics});
    assert_true(tn_ui_register_content(content));
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        const tn_tilemap *loaded =
            tn_content_tilemap(content, tn_content_load(content, "tilemap", maps[i].name));
        assert_no_errors(diagnostics);
        assert_near(tn_map_size(loaded).x, maps[i].size.x, 0);
        assert_near(tn_map_size(loaded).y, maps[i].size.y, 0);
        assert_int_equal(loaded->layer_count, maps[i].layers);
        assert_int_equal(loaded->tile_count, maps[i].tiles + 1);
    }
    tn_content_destroy(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(data_that_expands_to_too_much_or_too_little_is_refused),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(unsupported_features_are_refused_by_name),
        cmocka_unit_test(limits_are_named_before_anything_large_is_made),
        cmocka_unit_test(an_infinite_maps_chunks_form_one_grid),
        cmocka_unit_test(groups_pass_their_look_to_their_layers),
        cmocka_unit_test(objects_are_placed_by_their_centres),
        cmocka_unit_test(properties_of_a_class_are_flattened_and_colours_put_alpha_last),
        cmocka_unit_test(each_orientation_places_its_cells_and_finds_them_again),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_leaks_nothing),
        cmocka_unit_test(faults_in_other_files_name_those_files),
        cmocka_unit_test(the_maps_that_come_with_tiled_all_load),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
