// The files of a running game are edited on the disk, as a person would.
#include "audio/loudness.h"
#include "base/index.h"
#include "components/stage.h"
#include "engine/live.h"
#include "input/bindings.h"
#include "support/files.h"

#include <tenon/game.h>

#include <stdlib.h>

#define GAME(head, objects) "<game>" head "<screen name='main'>" objects "</screen></game>"
#define EYE "<object position='0 0 3'><Camera/></object>"
#define BALL(y) \
    "<object name='ball' position='0 " #y " 0'><Collider shape='sphere'/><DynamicPhysics/></object>"

// Writes the file with its first `old` replaced.
static void rewrite(stage *s, const char *name, const char *old, const char *text)
{
    const char *all = test_read(stage_path(s, name), NULL), *at = strstr(all, old);
    assert_non_null(at);
    tn_text next = {0};
    tn_text_printf(&next, "%.*s%s%s", (int)(at - all), all, text, at + strlen(old));
    stage_write_text(s, name, next.bytes);
    tn_text_free(&next);
}

static void reload(stage *s)
{
    tn_engine_reload(s->engine);
    assert_no_errors(tn_engine_reload_report(s->engine));
    assert_no_errors(s->diagnostics);
}

static void edit(stage *s, const char *name, const char *old, const char *text)
{
    rewrite(s, name, old, text);
    reload(s);
}

// The test's own time limit ends this if the watcher sees nothing.
static void advance_until_news(stage *s)
{
    for (uint64_t news = s->engine->live->news; s->engine->live->news == news;)
        assert_true(tn_engine_advance(s->engine));
}

static stage *with_pictures(void)
{
    stage *s = stage_open();
    s->def.pictures = true;
    s->def.height = 600; // Errors are shown below the middle.
    return s;
}

static void write_square(stage *s, const char *name, uint32_t rgba)
{
    uint8_t pixels[16 * 16 * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(rgba >> (24 - i % 4 * 8));
    assert_true(tn_image_save(&(tn_image){16, 16, 8, .pixels = pixels}, stage_path(s, name), NULL));
}

// How many pixels are all of that channel and of no other.
static int count_pure(stage *s, int channel)
{
    int width, height, count = 0;
    stage_tick(s, 1);
    unsigned char *pixels = stage_pixels(s, &width, &height);
    for (unsigned char *at = pixels; at < pixels + (size_t)width * (size_t)height * 4; at += 4)
        count += at[channel] > 180 && at[(channel + 1) % 3] < 70 && at[(channel + 2) % 3] < 70;
    free(pixels);
    return count;
}

static uint32_t hash_picture(stage *s)
{
    int width, height;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    uint32_t hash = tn_hash_bytes(pixels, (size_t)width * (size_t)height * 4);
    free(pixels);
    return hash;
}

TEST(the_watcher_sees_a_write_a_rename_and_a_file_that_was_missing)
{
    stage *s = stage_open();
    s->def.watch = true;
    stage_write_text(s, "types.xml", "<type name='t'><Health max='1'/></type>");
    stage_start(s, GAME("<include file='types.xml'/>", "<object name='a' extends='t'/>"));
    rewrite(s, "types.xml", "'1'", "'20'");
    advance_until_news(s);
    assert_true(stage_number(s, "a.Health.max") == 20);

    stage_write_text(s, "types.xml~", "<type name='t'><Health max='30'/></type>");
    assert_int_equal(rename(test_path(s->folder, "types.xml~"), stage_path(s, "types.xml")), 0);
    advance_until_news(s);
    assert_true(stage_number(s, "a.Health.max") == 30);

    rewrite(s, "game.xml", "</screen>", "<include file='more/b.xml'/></screen>");
    advance_until_news(s);
    assert_error(tn_engine_reload_report(s->engine), "missing-file", "more/b.xml");
    stage_write_text(s, "more/b.xml", "<objects><object name='b'/></objects>");
    while (s->engine->live->is_refused)
        advance_until_news(s);
    stage_object(s, "b");
    assert_no_errors(s->diagnostics);
    stage_close(s);
}

TEST(a_broken_file_holds_back_the_others_and_is_shown_until_it_is_mended)
{
    stage *s = with_pictures();
    stage_write_text(s, "types.xml", "<type name='t'><Health max='1'/></type>");
    stage_start(s, GAME("<include file='types.xml'/>",
                        "<object name='a' extends='t'><Mover velocity='1 0 0'/></object>"));
    uint32_t clear = hash_picture(s);
    stage_write_text(s, "types.xml", "<type name='t'><Hea");
    rewrite(s, "game.xml", "1 0 0", "0 0 0");
    assert_false(tn_engine_reload(s->engine));
    assert_string_equal(assert_error(tn_engine_reload_report(s->engine), "broken-xml", "")->at.file,
                        "types.xml");
    stage_tick(s, 60);
    assert_float_equal(stage_number(s, "a.position.x"), 1, 1e-3);
    assert_int_not_equal(hash_picture(s), clear);

    stage_write_text(s, "types.xml", "<type name='t'><Health max='2'/></type>");
    reload(s);
    stage_tick(s, 60);
    assert_float_equal(stage_number(s, "a.position.x"), 1, 1e-3);
    assert_true(stage_number(s, "a.Health.max") == 2);
    assert_int_equal(hash_picture(s), clear);
    stage_close(s);
}

TEST(a_body_follows_its_edited_place_shape_and_gravity)
{
    stage *s = stage_play(
        GAME("", "<object name='floor'><Visual scale='9 1 9'/><Physics/></object>" BALL(2)));
    stage_tick(s, 90);
    assert_float_equal(stage_number(s, "ball.position.y"), 1, 0.05);
    edit(s, "game.xml", "9 1 9", "9 3 9");
    edit(s, "game.xml", "0 2 0", "0 3 0");
    stage_tick(s, 1);
    assert_float_equal(stage_number(s, "ball.position.y"), 3, 0.05);
    stage_tick(s, 90);
    assert_float_equal(stage_number(s, "ball.position.y"), 2, 0.05);
    edit(s, "game.xml", "<Visual scale='9 3 9'/>", "<Collider size='9 2 9'/>");
    stage_tick(s, 90);
    assert_float_equal(stage_number(s, "ball.position.y"), 1.5, 0.05);
    edit(s, "game.xml", "<Physics/>", "<Collider size='2 4 2'/><Physics/>");
    edit(s, "game.xml", "0 3 0", "0 4 0");
    stage_tick(s, 90);
    assert_float_equal(stage_number(s, "ball.position.y"), 2.5, 0.05);
    edit(s, "game.xml", "<game>", "<game gravity='0 0 0'>");
    edit(s, "game.xml", "0 4 0", "0 6 0");
    stage_tick(s, 30);
    assert_float_equal(stage_number(s, "ball.position.y"), 6, 0.05);
    stage_close(s);
}

TEST(a_texture_is_replaced_wherever_it_is_worn_and_a_broken_one_is_not)
{
    static const char *const wearers[] = {
        EYE "<object><Visual texture='a.png' unlit='true'/></object>",
        "<object><Sprite texture='a.png'/></object>",
        "<object><Panel texture='a.png' color='white' size='50 50'/></object>",
        "<object><TileMap file='map.tmx'/></object>",
        EYE "<object><Visual model='quad.obj' unlit='true'/></object>",
    };
    for (size_t i = 0; i < TN_COUNT_OF(wearers); i++) {
        stage *s = with_pictures();
        write_square(s, "a.png", 0xff0000ff);
        stage_write_text(s, "map.tmx",
                         "<map width='1' height='1' tilewidth='16' tileheight='16'>"
                         "<tileset firstgid='1' source='set.tsx'/><layer width='1' height='1'>"
                         "<data encoding='csv'>1</data></layer></map>");
        stage_write_text(
            s, "set.tsx",
            "<tileset tilewidth='16' tileheight='16'><image source='a.png'/></tileset>");
        stage_write_text(s, "quad.mtl", "newmtl m\nKd 1 1 1\nmap_Kd a.png\n");
        stage_write_text(
            s, "quad.obj",
            "mtllib quad.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n");
        stage_start(s, wearers[i]);
        int area = count_pure(s, 0);
        assert_true(area > 20);
        stage_write_text(s, "a.png", "\x89PNG");
        assert_false(tn_engine_reload(s->engine));
        assert_true(count_pure(s, 0) > 0);
        write_square(s, "a.png", 0x00ff00ff);
        reload(s);
        assert_int_equal(count_pure(s, 1), area);
        stage_close(s);
    }
}

TEST(a_model_changes_what_is_drawn_and_what_is_solid)
{
    stage *s = with_pictures();
    stage_write_text(s, "roof.obj",
                     "v -2 0 2\nv 2 0 2\nv 0 0 -2\nv 0 -1 0\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
    stage_start(
        s, EYE
        "<object><Visual model='roof.obj' color='red' unlit='true'/><Physics/></object>" BALL(1));
    stage_tick(s, 60);
    int area = count_pure(s, 0);
    assert_float_equal(stage_number(s, "ball.position.y"), 0.5, 0.05);
    edit(s, "roof.obj", "v -2 0 2\nv 2 0 2\nv 0 0 -2\nv 0 -1 0",
         "v -2 -1 2\nv 2 -1 2\nv 0 -1 -2\nv 0 -2 0");
    stage_tick(s, 90);
    assert_int_not_equal(count_pure(s, 0), area);
    assert_float_equal(stage_number(s, "ball.position.y"), -0.5, 0.05);
    stage_close(s);
}

TEST(a_height_map_changes_the_ground)
{
    stage *s = stage_open();
    write_square(s, "hills.png", 0xffffffff);
    stage_start(
        s, "<object><Terrain heightmap='hills.png' size='20 2 20'/><TerrainPhysics/></object>" BALL(
               3));
    stage_tick(s, 60);
    assert_float_equal(stage_number(s, "ball.position.y"), 2.5, 0.05);
    write_square(s, "hills.png", 0x000000ff);
    reload(s);
    stage_tick(s, 120);
    assert_float_equal(stage_number(s, "ball.position.y"), 0.5, 0.05);
    stage_close(s);
}

TEST(a_map_changes_what_is_solid)
{
    stage *s = stage_open();
    write_square(s, "a.png", 0xff0000ff);
    stage_write_text(
        s, "map.tmx",
        "<map width='1' height='2' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='a.png'/></tileset>"
        "<layer width='1' height='2'><properties><property name='solid' value='true'/>"
        "</properties><data encoding='csv'>1,1</data></layer></map>");
    stage_start(s, "<object><TileMap file='map.tmx' pivot='0.5 0'/></object>" BALL(1));
    stage_tick(s, 60);
    assert_float_equal(stage_number(s, "ball.position.y"), 0.5, 0.05);
    edit(s, "map.tmx", ">1,1<", ">0,1<");
    stage_tick(s, 90);
    assert_float_equal(stage_number(s, "ball.position.y"), -0.5, 0.05);
    stage_close(s);
}

static double loudness_after(stage *s, int ticks)
{
    stage_tick(s, ticks);
    size_t frames, last = 2400;
    int16_t *samples = stage_sound(s, &frames);
    double heard = loudness_of(samples + 2 * (frames - last), last).left;
    free(samples);
    return heard;
}

TEST(a_sound_that_is_playing_plays_the_new_file)
{
    stage *s = stage_open();
    s->def.record_audio = true;
    tone file;
    size_t size = make_tone(&file, 1);
    stage_write(s, "hum.wav", &file, size);
    stage_start(s, "<object><Sound file='hum.wav' loop='true'/></object>");
    double loud = loudness_after(s, 10);
    for (size_t i = 0; i < TN_COUNT_OF(file.samples); i++)
        file.samples[i] /= 4;
    stage_write(s, "hum.wav", &file, size);
    reload(s);
    assert_true(loud > 0.1);
    assert_float_equal(loudness_after(s, 10) / loud, 0.25, 0.03);
    stage_close(s);
}

// The copy has another size of em, so its letters come out half as large.
TEST(a_label_is_drawn_in_the_new_font)
{
    stage *s = with_pictures();
    size_t size;
    const char *font = test_read(TEST_FONT, &size);
    stage_write(s, "a.ttf", font, size);
    stage_start(s, "<object><Label text='HHH' font='a.ttf' font_size='60' color='red'/></object>");
    int area = count_pure(s, 0);
    unsigned char *copy = memcpy(test_malloc(size), font, size), *entry = copy + 12;
    while (memcmp(entry, "head", 4) != 0)
        entry += 16;
    copy[(entry[9] << 16 | entry[10] << 8 | entry[11]) + 18] *= 2;
    stage_write(s, "a.ttf", copy, size);
    test_free(copy);
    reload(s);
    assert_int_in_range(count_pure(s, 0), area / 10, area / 3);
    stage_close(s);
}

static int count_keys(stage *s, const char *action, SDL_Scancode key)
{
    int count = 0, index = tn_actions_find(tn_game_actions(s->engine->game), action);
    tn_each (binding, &s->engine->bindings->list)
        count += binding->action == index && binding->kind == TN_CONTROL_KEY &&
                 binding->code == (int)key;
    return count;
}

TEST(bindings_and_search_paths_are_replaced_or_left_as_they_were)
{
    stage *s = stage_open();
    stage_write_text(s, "art/a.png", "");
    write_square(s, "art/a.png", 0xff0000ff);
    stage_start(s, GAME("<path dir='art'/><action name='jump' keys='j'/>",
                        "<object><Sprite texture='a.png'/></object>"));
    edit(s, "game.xml", "keys='j'", "keys='k'");
    assert_int_equal(count_keys(s, "jump", SDL_SCANCODE_J), 0);
    assert_int_equal(count_keys(s, "jump", SDL_SCANCODE_K), 1);
    rewrite(s, "game.xml", "<path dir='art'/><action name='jump' keys='k'/>",
            "<action name='fly' keys='f nokey'/>");
    assert_false(tn_engine_reload(s->engine));
    assert_error(tn_engine_reload_report(s->engine), "unknown-control", "nokey");
    assert_error(tn_engine_reload_report(s->engine), "missing-file", "a.png");
    assert_int_equal(count_keys(s, "jump", SDL_SCANCODE_K), 1);
    assert_int_equal(tn_actions_find(tn_game_actions(s->engine->game), "fly"), -1);
    edit(s, "game.xml", "<action name='fly' keys='f nokey'/>", "<path dir='art'/>");
    assert_int_equal(count_keys(s, "jump", SDL_SCANCODE_SPACE), 1);
    stage_close(s);
}

TEST(a_reload_that_changes_nothing_leaves_the_sample_on_its_course)
{
    uint64_t hashes[2];
    for (int reloads = 0; reloads < 2; reloads++) {
        stage *s = stage_open();
        stage_copy(s, ".", TEST_SOURCE_DIR "/samples/homestead");
        stage_start(s, test_read(stage_path(s, "game.xml"), NULL));
        for (int i = 0; i < 3; i++) {
            stage_hold(s, "forward", 20);
            if (reloads)
                edit(s, "types.xml", "\n", "\n\n");
        }
        stage_tick(s, 20);
        hashes[reloads] = tn_engine_hash(s->engine);
        stage_close(s);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_bad_binding_refuses_a_tools_reload_as_well)
{
    stage *s = stage_open();
    stage_start(s, GAME("<action name='jump' keys='j'/>", ""));
    rewrite(s, "game.xml", "keys='j'", "keys='nokey'");
    tn_diagnostics *report = tn_diagnostics_create(NULL);
    tn_file_change change = {TN_CHANGED_ON_DISK, .path = "game.xml"};
    assert_int_equal(tn_engine_take_changes(s->engine, &change, 1, report), TN_RELOAD_REFUSED);
    assert_contains(tn_diagnostics_at(report, 0)->message, "nokey");
    assert_int_equal(count_keys(s, "jump", SDL_SCANCODE_J), 1);
    tn_diagnostics_destroy(report);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_watcher_sees_a_write_a_rename_and_a_file_that_was_missing),
        cmocka_unit_test(a_broken_file_holds_back_the_others_and_is_shown_until_it_is_mended),
        cmocka_unit_test(a_body_follows_its_edited_place_shape_and_gravity),
        cmocka_unit_test(a_texture_is_replaced_wherever_it_is_worn_and_a_broken_one_is_not),
        cmocka_unit_test(a_model_changes_what_is_drawn_and_what_is_solid),
        cmocka_unit_test(a_height_map_changes_the_ground),
        cmocka_unit_test(a_map_changes_what_is_solid),
        cmocka_unit_test(a_sound_that_is_playing_plays_the_new_file),
        cmocka_unit_test(a_label_is_drawn_in_the_new_font),
        cmocka_unit_test(bindings_and_search_paths_are_replaced_or_left_as_they_were),
        cmocka_unit_test(a_reload_that_changes_nothing_leaves_the_sample_on_its_course),
        cmocka_unit_test(a_bad_binding_refuses_a_tools_reload_as_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
