// What the stock components refuse before anything runs. Each fault is on a screen that is not
// started.
#include "stage.h"
#include "support/test.h"

#include <stdio.h>

#define LAYER "<TerrainTexture min_height='1'/>"
#define SEVEN_LAYERS LAYER LAYER LAYER LAYER LAYER LAYER LAYER
#define SPLAT(name) "<TerrainTexture splat='" name ".png'/>"

// The objects start on line 2.
static stage *load(const char *objects)
{
    stage *s = stage_open();
    const char *const images[] = {"a.png", "b.png", "c.png"};
    for (int i = 0; i < 3; i++)
        stage_copy(s, images[i], TEST_SOURCE_DIR "/docs/reload.png");
    char xml[2000];
    snprintf(xml, sizeof xml,
             "<game><type name='t'><Counter max='5'/></type><type name='bare'><Spawner/></type>"
             "<screen name='first'/><screen name='later'>\n%s</screen></game>",
             objects);
    stage_try_start(s, xml);
    return s;
}

static void assert_one_error(const char *objects, unsigned line, const char *text)
{
    stage *s = load(objects);
    assert_int_equal(assert_error(s->diagnostics, NULL, text)->at.line, line);
    assert_int_equal(tn_diagnostics_errors(s->diagnostics), 1);
    stage_close(s);
}

TEST(a_broken_rule_is_an_error_at_its_component)
{
    assert_one_error("<object><Spawner/></object>", 2, "Spawner: it needs a 'type'");
    assert_one_error("<object><Tween target='self.position.x' values='1'/></object>", 2,
                     "two values");
    assert_one_error("<object><Tween target='self.position.x'/></object>", 2, "two values");
    assert_one_error("<object><Counter min='2' max='1'/></object>", 2, "min is above its max");
    assert_one_error("<object><Sprite frame='1'/></object>", 2, "no frame 1");
    assert_one_error("<object><Terrain/>" SEVEN_LAYERS LAYER "</object>", 2, "than 7 layers");
    assert_one_error("<object><Terrain/>" SPLAT("a") SPLAT("b") SPLAT("c") "</object>", 2,
                     "splat images");
}

TEST(each_object_is_checked_with_its_own_values_and_a_type_is_blamed_once)
{
    assert_one_error("<object extends='t'/>\n<object extends='t'><Counter min='6'/></object>", 3,
                     "above its max");
    assert_one_error(
        "<object extends='t'/><object>\n<object extends='t'><Counter min='6'/></object></object>",
        3, "above its max");
    assert_one_error("<object extends='bare'/><object extends='bare'/>", 1, "needs a 'type'");
    assert_one_error("<object><Spawner type='bare'/></object>", 1, "needs a 'type'");
}

TEST(a_value_that_could_not_be_read_breaks_no_rule_as_well)
{
    assert_one_error("<object><Spawner type='nothing'/></object>", 2, "unknown type");
    assert_one_error("<object extends='bare'><Spawner type='nothing'/></object>", 2,
                     "unknown type");
    assert_one_error("<object><Spawner tpye='t'/></object>", 2, "no field");
}

TEST(what_keeps_the_rules_is_let_be)
{
    stage *s = load("<object extends='bare'><Spawner type='t'/></object>"
                    "<object extends='t'><Counter min='6' max='7'/></object>"
                    "<object><Tween target='self.position.x' playing='false'/></object>"
                    "<object><Terrain/>" SEVEN_LAYERS "<TerrainTexture enabled='false'/>"
                    "<TerrainTexture detail='a.png'/></object>"
                    "<object><Terrain/>" SPLAT("a") SPLAT("b") SPLAT("./a") "</object>");
    assert_no_errors(s->diagnostics);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_rule_is_an_error_at_its_component),
        cmocka_unit_test(each_object_is_checked_with_its_own_values_and_a_type_is_blamed_once),
        cmocka_unit_test(a_value_that_could_not_be_read_breaks_no_rule_as_well),
        cmocka_unit_test(what_keeps_the_rules_is_let_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
