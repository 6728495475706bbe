#include "cli/program.h"
#include "support/files.h"
#include "support/test.h"

#define GAME(hero)                                                                            \
    "<game>\n  <type name='t'><Health/><Visual/></type>\n  <screen name='a'>\n    " hero "\n" \
    "    <object name='twin'/>\n  </screen>\n  <screen name='b'><object name='twin'/></screen>\n</game>\n"
#define PLAIN GAME("<object name='hero' extends='t' position='1 2 3'/>")

static const char *xml_in(const char *folder)
{
    return test_read(test_path(folder, "game.xml"), NULL);
}

TEST(set_writes_overrides_and_nothing_else)
{
    const char *game = game_folder(PLAIN);
    assert_status(
        tenon(game, "set", ".", "hero.position.y=-5", "a/hero.Health.max=100", "hero.tags=a=b"), 0);
    assert_string_equal(xml_in(game),
                        GAME("<object name='hero' extends='t' position='1 -5 3' tags='a=b'>\n"
                             "      <Health max='100'/>\n    </object>"));
}

TEST(if_any_assignment_is_wrong_nothing_is_written)
{
    static const char *const cases[][2] = {
        {"her.scale=2", "did you mean 'hero'"},        {"hero.Light.range=2", "Light"},
        {"hero.Health.mx=2", "did you mean 'max'"},    {"hero.Health.max=1,5", "comma"},
        {"hero.velocity=1 1 1", "velocity"},           {"twin.scale=2", "'a/twin' or 'b/twin'"},
        {"hero.Visual.model=none.glb", "cannot find"},
    };
    const char *game = game_folder(PLAIN);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(assert_status(tenon(game, "set", ".", "hero.scale=3", cases[i][0]), 1).err,
                        cases[i][1]);
        assert_string_equal(xml_in(game), PLAIN);
    }
    assert_status(tenon(game, "set", "."), 2);
    assert_status(tenon(game, "set", ".", "hero.scale"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(set_writes_overrides_and_nothing_else),
        cmocka_unit_test(if_any_assignment_is_wrong_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
