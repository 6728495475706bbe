#include "picture.h"
#include "support/test.h"

#include <tenon/components/animation.h>
#include <tenon/snapshot.h>

#include <stdlib.h>

#define CAMERA "<object position='0 0 10'><Camera orthographic='true' height='12'/></object>"
#define PLAIN "shape='square' variation='0' spread='0' fade_in='0' fade_out='0' "
#define EMITTER(attributes, more) "<object name='it'><Particles " attributes "/>" more "</object>"

static stage *play(const char *xml)
{
    stage *s = stage_open_drawn();
    stage_start(s, xml);
    return s;
}

static uint32_t drawn(stage *s)
{
    picture_hash(s);
    return tn_graphics_stats(tn_services_get(tn_engine_services(s->engine), tn_graphics)).quads;
}

static bool call(stage *s, const char *method, int count)
{
    tn_world *world = stage_world(s);
    tn_ref ref = tn_find_component(world, stage_object(s, "it"), TN_TYPE(Particles), NULL);
    return tn_call_method(world, ref, method, &TN_INT(count), count != 0, NULL);
}

TEST(as_many_live_as_the_rate_and_the_lifetime_give_however_long_it_runs)
{
    stage *s = play(CAMERA EMITTER(PLAIN "rate='50' lifetime='2'", ""));
    assert_int_equal(drawn(s), 0);
    stage_tick(s, 60);
    assert_near(drawn(s), 50, 1);
    stage_tick(s, 100000);
    assert_near(drawn(s), 100, 1);
    assert_true(stage_number(s, "it.Particles.clock") < 10);
    stage_close(s);

    s = play(CAMERA EMITTER(PLAIN "rate='50' lifetime='2' prewarm='true'", ""));
    assert_near(drawn(s), 100, 1);
    stage_close(s);
}

TEST(a_particle_flies_grows_and_changes_colour_as_its_fields_say)
{
    stage *s = play(
        CAMERA EMITTER(PLAIN "rate='0' burst='1' lifetime='2' direction='1 0 0' speed='3' "
                             "acceleration='0 -4 0' size='0' end_size='2' colors='red; lime; blue'",
                       ""));
    stage_tick(s, 60);
    assert_int_equal(seen(s, 3.3f, -2.3f, 0), 0x00ff00);
    assert_near(count_pixels(s, 0x00ff00, 100), 400, 45);
    stage_close(s);

    // Drag brings it to rest at speed / drag.
    s = play(
        CAMERA EMITTER(PLAIN "rate='0' burst='1' lifetime='9' speed='12' drag='3' size='0.3'", ""));
    stage_tick(s, 300);
    assert_int_equal(seen(s, 0, 4, 0), WHITE_COLOR);
    stage_close(s);
}

TEST(a_moving_emitter_leaves_its_particles_behind_unless_they_are_local)
{
    stage *s = play(CAMERA EMITTER(PLAIN "rate='60' lifetime='5' speed='0' size='0.3'",
                                   "<Mover velocity='3 0 0'/>"));
    stage_tick(s, 60);
    stage_set(s, "it.Mover.velocity", "0 3 0");
    stage_tick(s, 60);
    assert_int_equal(seen(s, 1, 0, 0), WHITE_COLOR);
    assert_int_equal(seen(s, 3, 2, 0), WHITE_COLOR);
    assert_int_equal(seen(s, 1.5f, 1.5f, 0), CLEAR_COLOR);
    tn_teleport(stage_world(s), stage_object(s, "it"), (tn_vec3){-5, 3, 0});
    stage_tick(s, 30);
    for (int x = -8; x < 5; x++)
        assert_int_equal(seen(s, (float)x / 2, 3, 0), CLEAR_COLOR);
    stage_close(s);

    s = play(
        CAMERA EMITTER(PLAIN "local='true' lifetime='5' speed='0'", "<Mover velocity='3 0 0'/>"));
    stage_tick(s, 60);
    assert_int_equal(seen(s, 1, 0, 0), CLEAR_COLOR);
    assert_int_equal(seen(s, 3, 0, 0), WHITE_COLOR);
    stage_close(s);
}

TEST(bursts_add_up_and_finished_comes_once_when_the_last_particle_is_gone)
{
    stage *s =
        play(CAMERA EMITTER(PLAIN "emitting='false'",
                            "<Health/><on event='finished' call='self.Health.damage' with='1'/>"));
    stage_tick(s, 10);
    assert_true(call(s, "burst", 7));
    stage_tick(s, 30);
    assert_true(call(s, "burst", 5));
    assert_int_equal(drawn(s), 12);
    stage_tick(s, 58);
    assert_int_equal(drawn(s), 5);
    assert_near(stage_number(s, "it.Health.current"), 100, 0);
    stage_tick(s, 100);
    assert_int_equal(drawn(s), 0);
    assert_near(stage_number(s, "it.Health.current"), 99, 0);
    call(s, "burst", -1);
    assert_error(s->diagnostics, NULL, "cannot burst with -1");
    stage_close(s);
}

TEST(stopping_lets_particles_live_on_and_clearing_or_disabling_does_not)
{
    stage *s = play(CAMERA EMITTER(PLAIN "rate='60' prewarm='true'", ""));
    call(s, "stop", 0);
    stage_tick(s, 30);
    assert_near(drawn(s), 30, 1);
    call(s, "start", 0);
    stage_tick(s, 10);
    assert_near(drawn(s), 30, 1);
    call(s, "clear", 0);
    stage_tick(s, 5);
    assert_near(drawn(s), 5, 1);
    stage_set(s, "it.Particles.enabled", "false");
    stage_tick(s, 5);
    assert_int_equal(drawn(s), 0);
    stage_set(s, "it.Particles.enabled", "true");
    stage_tick(s, 1);
    assert_near(drawn(s), 60, 1);
    stage_close(s);
}

TEST(a_snapshot_brings_back_every_particle_and_does_not_grow_with_their_number)
{
    const char *xml = CAMERA "<object name='arm'><Mover spin='0 0 90'/>" EMITTER(
        "rate='5000' spread='90' turbulence='1' offset='3 0 0' size='0.1'", "") "</object>";
    stage *s = play(xml), *blind = stage_play(xml), *sparse = stage_play(xml);
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    stage_set(sparse, "arm/it.Particles.rate", "5");
    stage_tick(sparse, 100);
    assert_true(tn_game_snapshot(tn_engine_game(sparse->engine), snapshot));
    size_t few = tn_snapshot_size(snapshot);
    stage_tick(s, 100);
    assert_true(drawn(s) > 4000);
    uint32_t picture = picture_hash(s);
    assert_true(tn_game_snapshot(tn_engine_game(s->engine), snapshot));
    assert_uint_in_range(tn_snapshot_size(snapshot), 0, few + 1024);
    stage_tick(s, 20);
    assert_int_not_equal(picture_hash(s), picture);
    assert_true(tn_game_restore(tn_engine_game(s->engine), snapshot));
    assert_int_equal(picture_hash(s), picture);
    stage_tick(s, 20);
    stage_tick(blind, 120);
    assert_int_equal(tn_engine_hash(s->engine), tn_engine_hash(blind->engine));
    stage *bare = stage_play(CAMERA);
    assert_int_equal(tn_random_state(stage_world(s)), tn_random_state(stage_world(bare)));
    tn_snapshot_destroy(snapshot);
    stage_close(bare);
    stage_close(sparse);
    stage_close(blind);
    stage_close(s);
}

TEST(a_burst_in_every_tick_loses_no_particle)
{
    stage *s =
        play(CAMERA EMITTER(PLAIN "rate='0' lifetime='10' speed='0'", "<Mover velocity='1 0 0'/>"));
    for (int tick = 0; tick < 300; tick++) {
        call(s, "burst", 2);
        stage_tick(s, 1);
    }
    assert_int_equal(drawn(s), 600);
    assert_int_equal(seen(s, 0.5f, 0, 0), WHITE_COLOR);
    assert_int_equal(seen(s, 4.95f, 0, 0), WHITE_COLOR);
    stage_close(s);
}

#define STILL PLAIN "rate='0' burst='1' speed='0' lifetime='99' size='4' "

TEST(with_a_layer_they_take_their_turn_among_sprites_and_with_none_they_are_behind)
{
    stage *s = play(
        CAMERA EMITTER(STILL "color='red'",
                       "") "<object position='-1 0 0'><Sprite color='blue' layer='-1'/></object>"
                           "<object position='1 0 0'><Sprite color='lime' layer='2'/></object>");
    static const struct {
        const char *layer;
        uint32_t left, right;
    } cases[] = {{"0", 0x0000ff, 0x00ff00},
                 {"1", 0xff0000, 0x00ff00},
                 {"2", 0xff0000, 0xff0000},
                 {"-2", 0x0000ff, 0x00ff00}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage_set(s, "it.Particles.layer", cases[i].layer);
        stage_tick(s, 1);
        assert_int_equal(seen(s, -1, 0, 0), cases[i].left);
        assert_int_equal(seen(s, 0, 0, 0), 0xff0000);
        assert_int_equal(seen(s, 1, 0, 0), cases[i].right);
    }
    stage_close(s);
}

TEST(on_a_layer_they_look_as_they_do_in_3d)
{
    static const char *const looks[][2] = {
        {"shape", "soft"}, {"shape", "disc"},   {"shape", "hexagon"},     {"glow", "0.5"},
        {"spin", "40"},    {"shape", "square"}, {"texture", "sheet.png"}, {"stretch", "1"}};
    stage *s = play(CAMERA EMITTER(STILL "color='#ff8040c0' acceleration='2 1 0'", ""));
    static const uint8_t sheet[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 99};
    assert_true(tn_image_save(&(tn_image){2, 2, 8, true, sheet}, stage_path(s, "sheet.png"), NULL));
    stage_tick(s, 60);
    for (size_t i = 0; i < sizeof looks / sizeof *looks; i++) {
        char address[40];
        snprintf(address, sizeof address, "it.Particles.%s", looks[i][0]);
        stage_set(s, address, looks[i][1]);
        stage_set(s, "it.Particles.layer", "1");
        stage_tick(s, 1);
        int width, height, covered = 0, differing = 0;
        unsigned char *flat = stage_pixels(s, &width, &height);
        stage_set(s, "it.Particles.layer", "0");
        unsigned char *deep = stage_pixels(s, &width, &height);
        for (int at = 0; at < width * height * 4; at += 4) {
            covered += memcmp(deep + at, deep, 3) != 0;
            differing += abs(deep[at] - flat[at]) + abs(deep[at + 1] - flat[at + 1]) > 6;
        }
        // Only edges are smoothed differently.
        assert_int_in_range(differing, 0, covered / 15);
        assert_int_in_range(covered, 3000, width * height / 2);
        free(flat);
        free(deep);
    }
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_many_live_as_the_rate_and_the_lifetime_give_however_long_it_runs),
        cmocka_unit_test(a_particle_flies_grows_and_changes_colour_as_its_fields_say),
        cmocka_unit_test(a_moving_emitter_leaves_its_particles_behind_unless_they_are_local),
        cmocka_unit_test(bursts_add_up_and_finished_comes_once_when_the_last_particle_is_gone),
        cmocka_unit_test(stopping_lets_particles_live_on_and_clearing_or_disabling_does_not),
        cmocka_unit_test(a_snapshot_brings_back_every_particle_and_does_not_grow_with_their_number),
        cmocka_unit_test(a_burst_in_every_tick_loses_no_particle),
        cmocka_unit_test(
            with_a_layer_they_take_their_turn_among_sprites_and_with_none_they_are_behind),
        cmocka_unit_test(on_a_layer_they_look_as_they_do_in_3d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
