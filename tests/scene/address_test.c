#include "scene/fixture.h"

static const char game[] =
    "<game init='yard hud'><screen name='yard'><object name='cart' position='1 2 3' tags='a b'><Health/><AI target='wheel'/>"
    "<object name='wheel' position='1 0 0'><Timer on='1'/><Timer name='fuse' on='2'/></object></object>"
    "<object name='twin'><Look label='below'/></object></screen>"
    "<screen name='hud'><object name='twin'><Look label='above'/></object></screen>"
    "<screen name='later'><object name='boss'><Health current='1'/></object></screen></game>";

TEST(an_address_names_any_value)
{
    play(game);
    assert_value("cart.position.z", "3");
    assert_value("cart.tags", "a b");
    assert_value("cart/wheel.world_position", "2 2 3");
    assert_value("yard/cart/wheel.Timer.on", "1");
    assert_value("cart/wheel.timer:fuse.ON", "2");
    assert_value("twin.Look.label", "above");
    assert_value("yard/twin.Look.label", "below");
    tn_value value;
    assert_true(tn_address_get(the.game, "twin.Look.color.g", &value, NULL, TN_NOWHERE));
    assert_int_equal(value.kind, TN_KIND_FLOAT);
    assert_near(value.as.number, 1, 0);
}

TEST(a_running_game_is_written_by_address)
{
    static const char *const cases[][2] = {
        {"cart.position.y", "7"},   {"cart.scale", "2 3 4"},        {"cart.velocity", "0 0 1"},
        {"cart.Health.hits", "3"},  {"cart.AI.target", "twin"},     {"twin.Look.label", "a;b"},
        {"twin.Look.scale.x", "5"}, {"twin.Look.enabled", "false"},
    };
    play(game);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_true(tn_address_set(the.game, cases[i][0], cases[i][1], TN_NOWHERE));
        tick();
        assert_value(cases[i][0], cases[i][1]);
    }
    assert_value("cart.position", "1 7 3");
    assert_false(
        tn_address_set(the.game, "cart.Health.max", "-1", (tn_location){"play.xml", 4, 1, 0}));
    assert_int_equal(assert_error(the.errors, "out-of-range", "Health.max")->at.line, 4);
}

TEST(an_override_is_as_if_the_file_had_said_so)
{
    static const char *const overrides[][2] = {
        {"cart.position.x", "9"},   {"cart.position.y", "8"}, {"cart.Health.max", "5"},
        {"cart.AI.target", "twin"}, {"boss.Health.max", "7"}, {"yard/twin.Look.label", "set"},
    };
    load(game);
    for (size_t i = 0; i < sizeof overrides / sizeof *overrides; i++)
        assert_true(tn_address_override(the.scene, overrides[i][0], overrides[i][1], TN_NOWHERE));
    start();
    assert_value("cart/wheel.world_position", "10 8 3");
    assert_value("cart.Health.current", "5");
    assert_value("cart.AI.target", "twin");
    assert_value("yard/twin.Look.label", "set");
    assert_value("hud/twin.Look.label", "above");
    tn_push_screen(the.game, "later");
    tick();
    assert_value("boss.Health.max", "7");
    assert_value("boss.Health.current", "1");
}

TEST(a_wrong_address_says_which_part_is_wrong)
{
    static const char *const cases[][2] = {
        {"cart", "not an address"},
        {".position", "not an address"},
        {"crat.position", "did you mean 'cart'"},
        {"cart/weel.position", "did you mean 'wheel'"},
        {"yard/crat.position", "did you mean 'cart'"},
        {"cart.postion", "did you mean 'position'"},
        {"cart.postion.x", "did you mean 'position'"},
        {"cart.max", "object.Class.field"},
        {"cart.position.w", "no axis 'w'"},
        {"cart.Helth.max", "did you mean 'Health'"},
        {"cart.Health.curent", "did you mean 'current'"},
        {"cart.Look.label", "has no Look"},
        {"cart/wheel.Timer:fuze.on", "did you mean 'fuse'"},
    };
    play(game);
    assert_int_equal(
        tn_address_check(the.scene, "boss.Health.max", false, NULL, TN_NOWHERE, NULL)->kind,
        TN_KIND_FLOAT);
    assert_non_null(tn_address_check(the.scene, "shot.Health.max", true, NULL, TN_NOWHERE, NULL));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tn_diagnostics_clear(the.errors);
        assert_null(tn_address_check(the.scene, cases[i][0], false, NULL, TN_NOWHERE, NULL));
        assert_error(the.errors, NULL, cases[i][1]);
        assert_false(tn_address_get(the.game, cases[i][0], &(tn_value){0}, NULL, TN_NOWHERE));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(an_address_names_any_value),
        SCENE_TEST(a_running_game_is_written_by_address),
        SCENE_TEST(an_override_is_as_if_the_file_had_said_so),
        SCENE_TEST(a_wrong_address_says_which_part_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
