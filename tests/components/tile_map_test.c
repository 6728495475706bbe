#include "picture.h"
#include "support/test.h"

#include <tenon/components/flat.h>

#include <stdlib.h>

#define SOLID "<properties><property name='solid' value='true'/></properties>"
#define ROW(name, inside, cells)                                                        \
    "<layer name='" name "' width='4' height='1'>" inside "<data encoding='csv'>" cells \
    "</data></layer>"
// The map's top left corner is at the origin, and its row of tiles spans y from 0 to -1.
#define LEVEL(fields) \
    "<object name='level'><TileMap file='map.tmx' pivot='0 0' " fields "/></object>"
#define BALL(x)                         \
    "<object name='ball' position='" #x \
    " 1 0'><Collider shape='sphere' size='0.2'/><DynamicPhysics plane='xy' fixed_rotation='true'/></object>"

// Tile 1 is plain, 2 is solid, 3 has a shape in its lower half, and 4 is a slope that rises to the
// right. All are red, and 16 pixels square.
static stage *with_map(const char *layers)
{
    static uint8_t pixels[64 * 16 * 4];
    for (size_t i = 0; i < sizeof pixels; i += 4)
        pixels[i] = pixels[i + 3] = 255;
    char xml[4096];
    snprintf(
        xml, sizeof xml,
        "<map width='4' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' tileheight='16'>"
        "<image source='red.png'/><tile id='1' type='stone'>" SOLID "</tile>"
        "<tile id='2'><objectgroup><object y='8' width='16' height='8'/></objectgroup></tile>"
        "<tile id='3'><objectgroup><object><polygon points='0,16 16,12 16,16'/></object></objectgroup></tile>"
        "</tileset>\n%s</map>",
        layers);
    stage *s = stage_open();
    assert_true(
        tn_image_save(&(tn_image){64, 16, 8, .pixels = pixels}, stage_path(s, "red.png"), NULL));
    stage_write_text(s, "map.tmx", xml);
    return s;
}

// How high the ball's underside is after its fall, or -2 if it went through.
static float landing(const char *layers, const char *xml)
{
    stage *s = with_map(layers);
    stage_start(s, xml);
    stage_tick(s, 70);
    float height = fmaxf(stage_number(s, "ball.position.y") - 0.1f, -2);
    stage_close(s);
    return height;
}

TEST(tiles_are_solid_by_their_property_their_layers_or_the_components)
{
    assert_near(landing(ROW("a", "", "1,2,2,0"), LEVEL("") BALL(0.5)), -2, 0);
    assert_near(landing(ROW("a", "", "1,2,2,0"), LEVEL("") BALL(2.5)), 0, 0.03);
    assert_near(landing(ROW("a", "", "1,2,2,0"), LEVEL("collides='false'") BALL(2.5)), -2, 0);
    assert_near(landing(ROW("a", SOLID, "1,0,0,0"), LEVEL("") BALL(0.5)), 0, 0.03);
    assert_near(landing(ROW("a", "", "1,0,1,0"), LEVEL("solid='a'") BALL(0.5)), 0, 0.03);
    assert_near(landing(ROW("a", "", "1,0,1,0"), LEVEL("solid='a'") BALL(1.5)), -2, 0);
}

TEST(a_tiles_own_shape_collides_and_flips_with_it)
{
    assert_near(landing(ROW("a", "", "3,0,0,0"), LEVEL("") BALL(0.5)), -0.5, 0.03);
    assert_near(landing(ROW("a", "", "1073741827,0,0,0"), LEVEL("") BALL(0.5)), 0, 0.03);
    assert_near(landing(ROW("a", "", "4,0,0,0"), LEVEL("friction='9'") BALL(0.8)), -0.8, 0.05);
    assert_near(landing(ROW("a", "", "2147483652,0,0,0"), LEVEL("friction='9'") BALL(0.8)), -0.95,
                0.05);
}

TEST(solid_objects_collide)
{
    assert_near(landing("<objectgroup offsety='4'>" SOLID
                        "<object x='16' y='4' width='16' height='4'/></objectgroup>",
                        LEVEL("") BALL(1.5)),
                -0.5, 0.03);
}

TEST(the_body_goes_when_collision_is_turned_off)
{
    stage *s = with_map(ROW("a", "", "2,2,2,2"));
    stage_start(s, LEVEL("") BALL(1));
    stage_tick(s, 120);
    assert_near(stage_number(s, "ball.position.y"), 0.1, 0.03);
    stage_set(s, "level.TileMap.collides", "false");
    stage_tick(s, 60);
    assert_true(stage_number(s, "ball.position.y") < -2);
    stage_close(s);
}

static const char *const spawning_game =
    "<game><type name='guard'><Health/><Mover/></type><screen name='main'>"
    "<object name='level' position='10 0 0'><TileMap file='map.tmx'/></object></screen></game>";

TEST(objects_spawn_their_types_with_their_names_places_and_properties)
{
    stage *s = with_map(
        "<objectgroup><object id='1' name='Mr. Bob' type='guard' x='48' y='0' width='16' height='8'><properties>"
        "<property name='Health.current' value='7'/><property name='spin.z' value='3'/></properties></object>"
        "<object id='2' name='Mr. Bob' class='guard' x='0' y='16' rotation='90'/></objectgroup>");
    stage_start(s, spawning_game);
    assert_vec3_near(stage_vec3(s, "level/Mr_ Bob.world_position"), 11.5f, 0.25f, 0, 1e-5);
    assert_near(stage_number(s, "level/Mr_ Bob.Health.current"), 7, 0);
    assert_near(stage_number(s, "level/Mr_ Bob.Mover.spin.z"), 3, 0);
    assert_near(stage_number(s, "level/Mr_ Bob_2.rotation.z"), -90, 1e-3);

    stage_set(s, "level.enabled", "false");
    stage_tick(s, 1);
    stage_set(s, "level.enabled", "true");
    stage_tick(s, 1);
    assert_int_equal(tn_object_count(stage_world(s)), 3);
    stage_close(s);
}

#define CAST                                                                                        \
    "<objectgroup><object id='1' name='hero' type='hero'/><object id='2' name='hero' type='hero'/>" \
    "<object id='3' type='trap'/></objectgroup>"
#define PLAY(trap, map, rest)                                                            \
    "<game><type name='hero' tags='good,player'><Health/></type><type name='trap'>" trap \
    "</type><screen name='main'><object name='level'><TileMap file='map.tmx' " map       \
    "/></object>" rest "</screen></game>"

TEST(wires_and_readouts_address_the_objects_of_a_map)
{
    stage *s = with_map(CAST);
    stage_start(s,
                PLAY("<PositionalTrigger/><on event='entered' once='true' if='other.tags has good' "
                     "call='hero.Health.damage' with='5'/>",
                     "",
                     "<object name='hud'><Readout format='{level/hero.Health.current} "
                     "{main/level/hero_2.Health.current}'/></object>"));
    stage_tick(s, 3);
    assert_string_equal(stage_text(s, "hud.Readout.text"), "95 100");
    stage_close(s);
}

TEST(what_a_map_spawns_is_checked_before_the_start)
{
    static const char *const cases[][2] = {
        {PLAY("<on action='use' add='scor.Counter.value'/>", "", ""), "no object 'scor'"},
        {PLAY("", "", "<on action='use' add='level/hero.Counter.value'/>"), "Counter"},
        {PLAY("", "", "<on action='use' destroy='level/hero_3'/>"), "no object"},
        {PLAY("", "spawns='false'", "<on action='use' destroy='level/hero'/>"), "no object"},
        {PLAY("", "", "<object><PlayerCamera target='level/hero'/></object>"), "too late"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage *s = with_map(CAST);
        assert_false(stage_try_start(s, cases[i][0]));
        assert_true(stage_reported(s, cases[i][1]));
        stage_close(s);
    }
    stage *s = with_map(CAST);
    stage_start(s, PLAY("<on action='use' add='scor.Counter.value'/>", "spawns='false'", ""));
    stage_close(s);
}

TEST(an_unknown_class_or_property_is_a_warning_at_its_line)
{
    stage *s = with_map(
        "<objectgroup><object type='gaurd'/>\n<object type='guard'><properties><property name='mood' value='x'/></properties></object></objectgroup>");
    stage_start(s, spawning_game);
    assert_int_equal(assert_warning(s->diagnostics, "unknown-type", "gaurd")->at.line, 2);
    assert_int_equal(assert_warning(s->diagnostics, "unused-property", "mood")->at.line, 3);
    stage_close(s);
}

TEST(a_bad_property_a_missing_layer_or_a_broken_map_stops_the_start)
{
    stage *s = with_map(
        "<objectgroup><object type='guard'><properties><property name='max' value='lots'/></properties></object></objectgroup>");
    assert_false(stage_try_start(s, spawning_game));
    assert_true(stage_reported(s, "map.tmx:2"));
    stage_close(s);

    s = with_map(ROW("walls", "", "0,0,0,0"));
    assert_false(stage_try_start(s, LEVEL("solid='wals'")));
    assert_true(stage_reported(s, "no layer 'wals'; did you mean 'walls'?"));
    stage_close(s);

    s = with_map(ROW("walls", "", "0,0,0"));
    assert_false(stage_try_start(s, LEVEL("")));
    assert_true(stage_reported(s, "map.tmx:2"));
    stage_close(s);
}

TEST(code_can_ask_which_tile_is_at_a_point)
{
    stage *s = with_map(ROW("a", "", "1,1,0,0") ROW("b", "", "0,2,0,0"));
    stage_start(s, LEVEL(""));
    tn_ref map = tn_find_component(stage_world(s), stage_object(s, "level"), NULL, NULL);
    assert_string_equal(tn_tile_at(stage_world(s), map, NULL, (tn_vec3){1.5f, -0.5f, 0})->type,
                        "stone");
    assert_string_equal(tn_tile_at(stage_world(s), map, "a", (tn_vec3){1.5f, -0.5f, 0})->type, "");
    assert_null(tn_tile_at(stage_world(s), map, NULL, (tn_vec3){1.5f, 0.5f, 0}));
    stage_close(s);
}

TEST(with_no_camera_the_map_is_framed_and_its_foreground_covers_sprites)
{
    stage *s = with_map(ROW("back", "", "1,1,0,0") ROW("front", "", "0,1,0,1"));
    s->def.pictures = true;
    stage_start(
        s,
        LEVEL(
            "foreground='front'") "<object position='1 -0.5 0'><Sprite color='blue' size='1.5 0.5'/></object>");
    int width = 0, height = 0;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    const int reds[][2] = {{0, 255}, {40, 0}, {120, 255}, {200, 100}, {319, 255}};
    for (int i = 0; i < 5; i++)
        assert_int_equal(pixels[4 * (120 * width + reds[i][0])], reds[i][1]);
    free(pixels);
    stage_close(s);
}

TEST(a_map_that_is_scaled_to_nothing_does_not_show)
{
    stage *s = with_map(ROW("back", "", "1,1,1,1"));
    s->def.pictures = true;
    stage_start(
        s,
        LEVEL(
            "collides='false'") "<object position='0 0 9'><Camera orthographic='true'/></object>");
    assert_true(count_pixels(s, 0xff0000, 0) > 0);
    stage_set(s, "level.scale", "0");
    stage_tick(s, 2);
    assert_int_equal(count_pixels(s, 0xff0000, 0), 0);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_are_solid_by_their_property_their_layers_or_the_components),
        cmocka_unit_test(a_tiles_own_shape_collides_and_flips_with_it),
        cmocka_unit_test(solid_objects_collide),
        cmocka_unit_test(the_body_goes_when_collision_is_turned_off),
        cmocka_unit_test(objects_spawn_their_types_with_their_names_places_and_properties),
        cmocka_unit_test(wires_and_readouts_address_the_objects_of_a_map),
        cmocka_unit_test(what_a_map_spawns_is_checked_before_the_start),
        cmocka_unit_test(an_unknown_class_or_property_is_a_warning_at_its_line),
        cmocka_unit_test(a_bad_property_a_missing_layer_or_a_broken_map_stops_the_start),
        cmocka_unit_test(code_can_ask_which_tile_is_at_a_point),
        cmocka_unit_test(with_no_camera_the_map_is_framed_and_its_foreground_covers_sprites),
        cmocka_unit_test(a_map_that_is_scaled_to_nothing_does_not_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
