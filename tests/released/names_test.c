// A game of release 0.1 may use any name that the stock components have taken since.
#include "components/stage.h"
#include "support/test.h"

#include <tenon/tenon.h>

static stage *start(stage *s, const char *lua, const char *components)
{
    char xml[256];
    snprintf(xml, sizeof xml,
             "<game><script file='own.lua'/><screen name='main'><object name='x'>%s</object>"
             "<object name='way'><object/></object></screen></game>",
             components);
    stage_write_text(s, "own.lua", lua);
    stage_start(s, xml);
    return s;
}

typedef struct Smoke {
    Particles base;
    float layer;
} Smoke;
TN_COMPONENT(Smoke, "", TN_EXTENDS(Particles), TN_FIELD(layer, "", .initial = 0.5));

TEST(a_derived_class_keeps_a_member_named_as_a_later_field_of_its_base)
{
    stage *s = stage_open();
    s->app.components = (const tn_type *const[]){TN_TYPE(Smoke), NULL};
    start(
        s,
        "component 'Dust' { extends = 'Particles', fields = { layer = 'top' } }"
        "component 'Ash' { extends = 'Particles', fields = { tier = { default = 0, was = 'layer' } } }"
        "component 'Mist' { extends = 'Particles', needs = { layer = 'Health' } }"
        "component 'Eye' { extends = 'Camera', fields = { seen = 0 },"
        "  methods = { min_aspect = function(self) return 20 end },"
        "  update = function(self) self.seen = self:min_aspect() end }",
        "<Smoke/><Dust layer='low' particles_layer='2'/><Ash layer='3'/>"
        "<Health name='h'/><Mist layer='h'/><Eye/>");
    stage_tick(s, 1);
    assert_near(stage_number(s, "x.Smoke.layer"), 0.5, 0);
    assert_string_equal(stage_text(s, "x.Dust.layer"), "low");
    assert_near(stage_number(s, "x.Dust.particles_layer"), 2, 0);
    assert_near(stage_number(s, "x.Ash.tier"), 3, 0);
    assert_near(stage_number(s, "x.Ash.particles_layer"), 0, 0);
    assert_near(stage_number(s, "x.Eye.seen"), 20, 0);
    stage_close(s);
}

static void carry_over(stage *from, stage *to)
{
    const char *path = stage_path(from, "a.save");
    assert_true(tn_game_save(tn_engine_game(from->engine), path));
    assert_true(tn_game_load(tn_engine_game(to->engine), path));
    stage_close(from);
}

TEST(a_class_that_was_named_as_a_later_stock_class_gets_its_own_saves)
{
    const char *rail = "component 'Rail' { was = 'PathFollower', fields = { speed = 3.0 } }";
    stage *s = start(stage_open(), rail, "<Rail/>");
    carry_over(start(stage_open(), "component 'PathFollower' { fields = { speed = 3.0 } }",
                     "<PathFollower speed='4'/>"),
               s);
    assert_near(stage_number(s, "x.Rail.speed"), 4, 0);

    carry_over(start(stage_open(), rail, "<PathFollower path='way' speed='5'/>"), s);
    assert_near(stage_number(s, "x.PathFollower.speed"), 5, 0);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_derived_class_keeps_a_member_named_as_a_later_field_of_its_base),
        cmocka_unit_test(a_class_that_was_named_as_a_later_stock_class_gets_its_own_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
