// A level made from another game's art, with nothing but XML.

#include "stage.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/render.h>

#include <stdlib.h>

static const char level[] =
    "<game clear_color='#0000ff'>"
    "<path dir='models' type='model'/><path dir='sounds' type='audio'/>"
    "<type name='platform'><Visual model='platform-large.glb'/><Physics triangle_accurate='true'/></type>"
    "<screen name='level'>"
    "<object extends='platform'/>"
    "<object extends='platform' position='0 0.5 -6'><Visual model='platform-grass-large-round.glb'/></object>"
    "<object extends='platform' position='0 1 -8'><Visual model='brick.glb'/></object>"
    "<object extends='platform' position='-5 1 -3'><Visual model='platform-medium.glb'/></object>"
    "<object position='1.5 1 -7'><Visual model='flag.glb'/></object>"
    "<object position='-1.5 1 -5.5'><Visual model='grass.glb'/></object>"
    "<object position='5 2 -6' scale='2'><Visual model='cloud.glb'/></object>"
    "<object name='coin' position='1.5 1 -1'><Visual model='coin.glb' scale='2'/></object>"
    "<object name='player' position='0 2 1'>"
    "<Visual model='character.glb' rotation='0 180 0'/>"
    "<Collider shape='capsule' size='0.6 1.1 0.6' offset='0 0.55 0'/>"
    "<DynamicPhysics mass='40'/><Controller speed='4' jump='6'/><PlayerCamera offset='0 4 6'/>"
    "<Sound file='jump.ogg' autoplay='false'/><on event='jumped' call='self.Sound.play'/>"
    "</object></screen></game>";

static stage *start(bool pictures)
{
    const char *models = test_asset("platformer/models"), *sounds = test_asset("platformer/sounds");
    stage *s = stage_open();
    s->def.pictures = pictures;
    stage_copy(s, "models", models);
    stage_copy(s, "sounds", sounds);
    stage_start(s, level);
    stage_tick(s, 60);
    return s;
}

TEST(the_player_stands_jumps_a_gap_and_is_stopped_by_a_brick)
{
    stage *s = start(false);
    assert_near(stage_number(s, "player.position.y"), 0.52, 0.05);
    stage_hold(s, "forward", 40);
    stage_script(s, "<hold action='forward jump' ticks='10'/>");
    assert_true(stage_number(s, "player.Sound.playing"));
    stage_hold(s, "forward", 150);
    assert_vec3_near(stage_vec3(s, "player.position"), 0, 1, -7.2f, 0.1);
    assert_int_equal(tn_diagnostics_count(s->diagnostics), 0);
    stage_close(s);
}

static const unsigned char *pixel_of(stage *s, const unsigned char *pixels, tn_size size,
                                     tn_vec3 point)
{
    tn_view view;
    tn_vec2 at = {0};
    assert_true(tn_active_view(stage_world(s), 0, &view) &&
                tn_view_project(&view, size, point, &at));
    assert_true(at.x >= 0 && at.x < size.width && at.y >= 0 && at.y < size.height);
    return pixels + 4 * ((int)at.y * size.width + (int)at.x);
}

TEST(its_models_are_drawn_in_the_colours_of_their_texture)
{
    stage *s = start(true);
    tn_size size;
    unsigned char *pixels = stage_pixels(s, &size.width, &size.height);
    const unsigned char *grass = pixel_of(s, pixels, size, (tn_vec3){1, 1, -5});
    assert_true(grass[1] > grass[0] + 20 && grass[1] > grass[2]);
    const unsigned char *coin = pixel_of(s, pixels, size, (tn_vec3){1.5f, 1.4f, -1});
    assert_true(coin[0] > coin[2] + 40 && coin[1] > coin[2]);
    assert_memory_equal(pixel_of(s, pixels, size, (tn_vec3){4, 0, -2}), "\x00\x00\xff", 3);
    free(pixels);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_stands_jumps_a_gap_and_is_stopped_by_a_brick),
        cmocka_unit_test(its_models_are_drawn_in_the_colours_of_their_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
