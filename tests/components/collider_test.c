// Compounds, layers, sensors and queries.
#include "support/test.h"
#include "tally.h"

#include <tenon/components/physics.h>

#define GROUND \
    "<object name='ground' position='0 -0.5 0'><Collider size='400 1 400'/><Physics/></object>"
#define CRATE(at, collider) \
    "<object name='crate' position='" at "'><Collider " collider "/><DynamicPhysics/></object>"

static tn_ref named(stage *s, const char *object, const char *name)
{
    return tn_find_component(stage_world(s), stage_object(s, object), NULL, name);
}

TEST(several_colliders_make_one_body_that_follows_their_coming_and_going)
{
    stage *s =
        stage_play(GROUND "<object name='table' position='0 3 0'><Collider size='2 0.2 2'/>"
                          "<Collider name='leg' offset='0 -1 0'/><DynamicPhysics/></object>");
    stage_tick(s, 150);
    assert_near(stage_number(s, "table.position.y"), 1.5, 0.01);
    tn_set_enabled(stage_world(s), named(s, "table", "leg"), false);
    stage_tick(s, 150);
    assert_near(stage_number(s, "table.position.y"), 0.1, 0.01);
    tn_add(stage_world(s), stage_object(s, "table"), Collider)->size = (tn_vec3){1, 0.6f, 1};
    stage_tick(s, 150);
    assert_near(stage_number(s, "table.position.y"), 0.3, 0.01);
    stage_close(s);
}

TEST(bodies_pass_through_when_either_ignores_the_others_layer)
{
    stage *s = stage_play(
        GROUND
        "<object name='net' position='0 2 0'><Collider size='4 1 4' layer='item'/><Physics/></object>" CRATE(
            "0 3 0", "layer='debris'"));
    stage_tick(s, 100);
    assert_near(stage_number(s, "crate.position.y"), 3, 0.01);
    stage_set(s, "net.Collider.ignores", "player debris");
    stage_tick(s, 100);
    assert_near(stage_number(s, "crate.position.y"), 0.5, 0.01);
    stage_set(s, "crate.Collider.ignores", "default");
    stage_tick(s, 60);
    assert_true(stage_number(s, "crate.position.y") < -2);
    stage_close(s);
}

TEST(a_sensor_tells_of_a_body_once_through_its_sleep_and_stops_nothing)
{
    stage *s = stage_play(
        GROUND
        "<object name='zone' position='0 1 0'><Collider size='3' sensor='true'/></object>" CRATE(
            "0 5 0", ""));
    tally entered, left, collided;
    tally_events(&entered, s, "zone", "entered");
    tally_events(&left, s, "zone", "left");
    tally_events(&collided, s, "crate", "collided");
    stage_tick(s, 200);
    assert_near(stage_number(s, "crate.position.y"), 0.5, 0.01);
    assert_int_equal(entered.count * 100 + left.count * 10 + collided.count, 101);
    assert_true(tn_same_object(entered.last.other, stage_object(s, "crate")));
    stage_set(s, "zone.position.x", "20");
    stage_tick(s, 100);
    assert_int_equal(left.count, 1);
    stage_set(s, "zone.position.x", "0");
    stage_tick(s, 100);
    tn_destroy(stage_world(s), stage_object(s, "crate"));
    stage_tick(s, 1);
    assert_int_equal(entered.count * 10 + left.count, 22);
    stage_close(s);
}

TEST(a_sensor_on_a_body_goes_with_it_and_is_no_part_of_its_shape)
{
    stage *s = stage_play(GROUND CRATE(
        "6 0.5 0",
        "") "<object name='ball' position='0 0.5 0'><Visual shape='sphere'/>"
            "<Collider shape='sphere' size='4' sensor='true'/><DynamicPhysics velocity='3 0 0'/></object>");
    tally entered;
    tally_events(&entered, s, "ball", "entered");
    for (int i = 0; i < 200 && !entered.count; i++)
        stage_tick(s, 1);
    assert_vec3_near(stage_vec3(s, "ball.position"), 3.5, 0.5, 0, 0.1);
    assert_true(tn_same_object(entered.last.other, stage_object(s, "crate")));
    stage_close(s);
}

TEST(a_sensor_notices_a_moving_platform)
{
    stage *s = stage_play(
        "<object name='zone'><Collider sensor='true'/></object>"
        "<object position='-2 0 0'><Collider/><Physics/><Mover velocity='4 0 0'/></object>");
    tally entered, left;
    tally_events(&entered, s, "zone", "entered");
    tally_events(&left, s, "zone", "left");
    stage_tick(s, 60);
    assert_int_equal(entered.count * 10 + left.count, 11);
    stage_close(s);
}

#define ROW                                                                                   \
    "<object name='mist' position='2 0 0'><Collider sensor='true'/></object>"                 \
    "<object name='coin' position='4 0 0'><Collider layer='item'/><DynamicPhysics/></object>" \
    "<object name='wall' position='8 0 0'><Collider size='1 9 9'/><Collider/><Physics/></object>"

TEST(a_ray_hits_the_first_body_that_passes_its_filters)
{
    stage *s = stage_play(ROW);
    const struct {
        tn_ray ray;
        float distance;
    } cases[] = {{{.sensors = true}, 1.5f},
                 {{.sensors = false}, 3.5f},
                 {{.ignore_layers = TN_LAYER_ITEM}, 7.5f},
                 {{.fixed_only = true}, 7.5f},
                 {{.ignore = stage_object(s, "coin")}, 7.5f}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tn_ray ray = cases[i].ray;
        ray.to.x = 10;
        tn_hit hit;
        assert_true(tn_cast_ray(stage_world(s), ray, &hit));
        assert_near(hit.distance, cases[i].distance, 1e-4);
        assert_vec3_near(hit.normal, -1, 0, 0, 1e-4);
    }
    stage_close(s);
}

TEST(a_shape_hits_what_a_ray_would_miss_and_finds_each_overlap_once)
{
    stage *s = stage_play(ROW);
    tn_world *world = stage_world(s);
    tn_shape box = {.kind = TN_SHAPE_BOX, .size = {2, 2, 2}};
    tn_hit hit;
    assert_true(tn_cast_shape(world, &box, (tn_ray){.from = {0, 1, 0}, .to = {10, 1, 0}}, &hit));
    assert_true(tn_same_object(hit.object, stage_object(s, "coin")));
    assert_near(hit.distance, 2.5, 1e-3);
    assert_vec3_near(hit.normal, -1, 0, 0, 1e-3);
    assert_false(tn_cast_shape(world, &box, (tn_ray){.from = {0, 9, 0}, .to = {10, 9, 0}}, &hit));

    tn_object found[2] = {0};
    box.size.x = 20;
    assert_int_equal(tn_overlap(world, &box, (tn_ray){.sensors = true}, found, 1), 3);
    assert_true(TN_IS_NULL(found[1]));
    assert_int_equal(tn_overlap(world, &box, (tn_ray){0}, found, 2), 2);
    assert_true(tn_same_object(found[1], stage_object(s, "wall")));
    assert_int_equal(tn_overlap(world, &(tn_shape){0}, (tn_ray){0}, found, 2), 0);
    assert_error(s->diagnostics, "bad-argument", "above 0");
    stage_close(s);
}

typedef struct drawing {
    int lines[TN_OUTLINE_JOINT + 1];
    float highest;
} drawing;

static void draw(void *context, tn_vec3 from, tn_vec3 to, tn_outline_kind kind)
{
    drawing *self = context;
    self->lines[kind]++;
    self->highest = fmaxf(self->highest, fmaxf(from.y, to.y));
}

TEST(an_outline_shows_the_true_shapes_within_its_range)
{
    stage *s = stage_play(
        ROW "<object position='0 9 0'><Collider shape='cone' offset='0 1 0'/><Physics/></object>");
    drawing near = {0}, all = {0};
    tn_physics_outline(stage_world(s), (tn_vec3){0}, 4, draw, &near);
    tn_physics_outline(stage_world(s), (tn_vec3){0}, 99, draw, &all);
    assert_memory_equal(near.lines, ((int[]){0, 12, 0, 12, 0}), sizeof near.lines);
    assert_int_equal(all.lines[TN_OUTLINE_FIXED], 12 + 12 + 40);
    assert_near(all.highest, 10.5, 1e-3);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_colliders_make_one_body_that_follows_their_coming_and_going),
        cmocka_unit_test(bodies_pass_through_when_either_ignores_the_others_layer),
        cmocka_unit_test(a_sensor_tells_of_a_body_once_through_its_sleep_and_stops_nothing),
        cmocka_unit_test(a_sensor_on_a_body_goes_with_it_and_is_no_part_of_its_shape),
        cmocka_unit_test(a_sensor_notices_a_moving_platform),
        cmocka_unit_test(a_ray_hits_the_first_body_that_passes_its_filters),
        cmocka_unit_test(a_shape_hits_what_a_ray_would_miss_and_finds_each_overlap_once),
        cmocka_unit_test(an_outline_shows_the_true_shapes_within_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
