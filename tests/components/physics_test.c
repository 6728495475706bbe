#include "support/test.h"
#include "tally.h"

#include <tenon/components/physics.h>

#include <stdlib.h>

// Its top is at y = 0.
#define GROUND \
    "<object name='ground' position='0 -0.5 0'><Visual shape='box' scale='60 1 60'/><Physics/></object>"
#define CRATE(attributes) \
    "<object name='crate' " attributes "><Visual shape='box'/><DynamicPhysics/></object>"

// A valley along z, 4 wide and 2 deep, whose hull has a lid at y = 2.
static const char valley[] =
    "v -2 2 -2\nv -2 2 2\nv 0 0 2\nv 0 0 -2\nv 2 2 2\nv 2 2 -2\nf 1 2 3 4\nf 4 3 5 6\n";

static float resting_height(const char *xml)
{
    stage *s = stage_open();
    stage_write_text(s, "valley.obj", valley);
    stage_start(s, xml);
    stage_tick(s, 200);
    float y = tn_world_position(stage_world(s), stage_object(s, "crate")).y;
    stage_close(s);
    return y;
}

TEST(a_dropped_crate_comes_to_rest_on_the_ground_and_stops_moving)
{
    stage *s = stage_play(GROUND CRATE("position='0 3 0' rotation='20 10 30'"));
    stage_tick(s, 300);
    assert_near(stage_number(s, "crate.position.y"), 0.5, 0.01);
    assert_vec3_near(stage_vec3(s, "crate.velocity"), 0, 0, 0, 0);
    assert_false(tn_moved(stage_world(s), stage_object(s, "crate")));
    stage_close(s);
}

TEST(a_body_falls_by_the_games_gravity)
{
    stage *s =
        stage_play("<game gravity='0 -2 0'><screen name='main'>" CRATE("") "</screen></game>");
    stage_tick(s, 60);
    assert_vec3_near(stage_vec3(s, "crate.velocity"), 0, -2, 0, 1e-4);
    assert_near(stage_number(s, "crate.position.y"), -1, 0.02);
    stage_close(s);
}

TEST(each_shape_rests_where_its_visual_ends)
{
#define DROP(visual)                                                                        \
    resting_height(GROUND "<object name='crate' position='0 3 0' scale='2'><Visual " visual \
                          "/><DynamicPhysics/></object>")
    assert_near(DROP("shape='sphere'"), 1, 0.01);
    assert_near(DROP("shape='sphere' scale='2 0.5 1'"), 0.5, 0.02);
    assert_near(DROP("shape='cylinder' scale='1 0.5 1'"), 0.5, 0.01);
    assert_near(DROP("shape='cone'"), 1, 0.01);
    assert_near(DROP("shape='capsule' rotation='90 0 0'"), 1, 0.01);
    assert_near(DROP("shape='box' offset='0 0.5 0'"), 0, 0.01);
    assert_near(DROP("shape='box' scale='-1 0.5 1'"), 0.5, 0.01);
    assert_near(DROP("shape='box' scale='0.5 1 1' rotation='0 0 90'"), 0.5, 0.01);
}

TEST(a_plane_holds_even_what_is_small_and_fast)
{
    assert_near(resting_height("<object><Visual shape='plane' scale='9 1 9'/><Physics/></object>"
                               "<object name='crate' position='0 9 0'><Collider size='0.1'/>"
                               "<DynamicPhysics velocity='0 -200 0'/></object>"),
                0.05, 0.01);
}

TEST(a_collider_wins_over_a_visual_in_either_order)
{
    assert_near(
        resting_height(
            GROUND
            "<object name='crate' position='0 3 0'><Visual shape='box'/><Collider size='3'/><DynamicPhysics/></object>"),
        1.5, 0.01);
    assert_near(
        resting_height(
            GROUND
            "<object name='crate' position='0 3 0'><DynamicPhysics/><Collider size='3'/><Visual shape='box'/></object>"),
        1.5, 0.01);
}

TEST(a_model_is_a_hull_unless_it_is_triangle_accurate)
{
#define BALL \
    "<object name='crate' position='0 4 0'><Visual shape='sphere'/><DynamicPhysics/></object>"
    assert_near(resting_height("<object><Visual model='valley.obj'/><Physics/></object>" BALL), 2.5,
                0.01);
    assert_near(
        resting_height(
            "<object><Visual model='valley.obj'/><Physics triangle_accurate='true'/></object>" BALL),
        0.707, 0.01);
    assert_near(
        resting_height(
            "<object scale='-1 1 1'><Collider model='valley.obj'/><Physics triangle_accurate='true'/></object>" BALL),
        0.707, 0.01);
}

TEST(a_hull_can_be_made_at_any_size)
{
    for (int power = -3; power <= 4; power++) {
        char xml[128];
        snprintf(xml, sizeof xml,
                 "<object scale='1e%d'><Collider shape='sphere' size='3 2 1'/><Physics/></object>",
                 power);
        stage *s = stage_play(xml);
        float size = powf(10, (float)power);
        tn_hit hit;
        assert_true(tn_cast_ray(stage_world(s), (tn_ray){.from = {0, 2 * size, 0}}, &hit));
        assert_near(hit.point.y / size, 1, 0.01);
        stage_close(s);
    }
}

TEST(a_body_under_a_turned_and_scaled_parent_is_where_it_shows)
{
    stage *s = stage_play("<object position='0 1 0' rotation='0 0 90' scale='2 9 9'>"
                          "<object position='1 0 0'><Collider/><Physics/></object></object>"
                          "<object name='cart' position='1 1 0' rotation='90 0 0' scale='2'>" CRATE(
                              "position='1 0 -3'") "</object>");
    tn_object crate = stage_object(s, "cart/crate");
    stage_tick(s, 6);
    assert_vec3_near(tn_velocity(stage_world(s), crate), 0, 0, 0.981f / 2, 1e-4);
    stage_tick(s, 200);
    assert_vec3_near(tn_world_position(stage_world(s), crate), 3, 5, 0, 0.02);
    stage_set(s, "cart.position.x", "-4");
    stage_tick(s, 20);
    assert_vec3_near(tn_world_position(stage_world(s), crate), -2, 5, 0, 0.02);
    stage_close(s);
}

TEST(a_solid_child_does_not_push_its_dynamic_parent)
{
    stage *s = stage_play(
        GROUND
        "<object name='crate' position='0 0.5 0'><Collider/><DynamicPhysics/><object position='0.3 0.3 0'><Collider/><Physics/></object></object>");
    stage_tick(s, 60);
    assert_vec3_near(stage_vec3(s, "crate.position"), 0, 0.5, 0, 0.01);
    stage_close(s);
}

TEST(a_moving_platform_carries_a_crate_and_stops_with_its_object)
{
    stage *s = stage_play(
        "<object name='lift' position='0 -0.5 0'><Collider size='4 1 4'/><Physics/><Mover/></object>" CRATE(
            "position='0 0.5 0'"));
    stage_tick(s, 60);
    stage_set(s, "lift.Mover.velocity", "1 0.5 0");
    stage_tick(s, 120);
    assert_near(stage_number(s, "crate.position.x"), 2, 0.15);
    assert_near(stage_number(s, "crate.position.y"), 1.5, 0.01);
    stage_set(s, "lift.Mover.velocity", "0 0 0");
    stage_tick(s, 120);
    assert_near(stage_number(s, "crate.position.y"), 1.5, 0.01);
    stage_close(s);
}

TEST(a_teleport_moves_a_body_whether_it_is_awake_or_asleep)
{
    stage *s = stage_play(GROUND CRATE("position='0 0.5 0'"));
    for (int i = 1; i <= 2; i++) {
        stage_tick(s, i == 1 ? 1 : 200);
        tn_teleport(stage_world(s), stage_object(s, "crate"), (tn_vec3){5.0f * (float)i, 4, 0});
        stage_tick(s, 1);
        assert_vec3_near(stage_vec3(s, "crate.position"), 5.0f * (float)i, 4, 0, 0.01);
    }
    stage_tick(s, 100);
    assert_vec3_near(stage_vec3(s, "crate.position"), 10, 0.5, 0, 0.02);
    stage_close(s);
}

TEST(setting_the_objects_velocity_wakes_and_throws_its_body)
{
    stage *s = stage_play(GROUND CRATE("position='0 0.5 0'"));
    stage_tick(s, 100);
    tn_set_velocity(stage_world(s), stage_object(s, "crate"), (tn_vec3){1, 9.81f, 0});
    stage_tick(s, 60);
    assert_vec3_near(stage_vec3(s, "crate.velocity"), 1, 0, 0, 0.01);
    stage_close(s);
}

TEST(a_sleeping_crate_falls_when_its_support_goes_in_any_way)
{
    static const char *const edits[][2] = {{"shelf.position.x", "20"},
                                           {"shelf.scale", "0.1"},
                                           {"shelf.Collider.offset", "9 0 0"},
                                           {NULL},
                                           {NULL}};
    for (int way = 0; way < 5; way++) {
        stage *s = stage_play(
            GROUND
            "<object name='shelf' position='0 3 0'><Collider size='4 1 1'/><Physics/></object>" CRATE(
                "position='1.2 4 0'"));
        tally separated;
        tally_events(&separated, s, "crate", "separated");
        stage_tick(s, 100);
        assert_near(stage_number(s, "crate.position.y"), 4, 0.01);
        if (edits[way][0])
            stage_set(s, edits[way][0], edits[way][1]);
        else if (way == 3)
            tn_destroy(stage_world(s), stage_object(s, "shelf"));
        else
            tn_set_object_enabled(stage_world(s), stage_object(s, "shelf"), false);
        stage_tick(s, 10);
        assert_int_equal(separated.count, 1);
        stage_tick(s, 100);
        assert_near(stage_number(s, "crate.position.y"), 0.5, 0.01);
        stage_close(s);
    }
}

TEST(forces_and_impulses_act_on_the_present_mass)
{
    stage *s = stage_play(
        "<object name='crate'><Collider/><DynamicPhysics mass='9' gravity_scale='0' angular_damping='0'/></object>");
    stage_set(s, "crate.DynamicPhysics.mass", "6");
    stage_tick(s, 1);
    tn_world *world = stage_world(s);
    tn_ref ref = tn_find_component(world, stage_object(s, "crate"), TN_TYPE(PhysicsObject), NULL);
    const PhysicsObject *body = tn_interface(world, ref, PhysicsObject);
    body->add_impulse(world, ref, (tn_vec3){12, 0, 0});
    body->add_force(world, ref, (tn_vec3){0, 360, 0});
    body->add_torque(world, ref, (tn_vec3){0, 0, 60}); // A 6 kg unit cube has an inertia of 1.
    stage_tick(s, 2);
    assert_vec3_near(stage_vec3(s, "crate.velocity"), 2, 1, 0, 1e-4);
    assert_vec3_near(tn_angular_velocity(world, ref.object), 0, 0, tn_degrees(1), 0.01);
    stage_close(s);
}

TEST(a_body_locked_to_a_plane_stays_in_it)
{
    stage *s = stage_play(
        "<object rotation='20 0 20'><Collider size='50 1 50'/><Physics friction='0.1'/></object>"
        "<object name='crate' position='0 3 0.25'><Collider/><DynamicPhysics plane='xy'/></object>");
    stage_tick(s, 120);
    assert_true(stage_number(s, "crate.position.x") < -1);
    assert_near(stage_number(s, "crate.position.z"), 0.25, 1e-6);
    tn_quat rotation = tn_rotation(stage_world(s), stage_object(s, "crate"));
    assert_near(fabsf(rotation.x) + fabsf(rotation.y), 0, 1e-6);
    stage_close(s);
}

TEST(a_landing_is_one_collision_on_each_side_through_sleep_and_waking)
{
    stage *s = stage_play(GROUND CRATE("position='0 1.5 0'"));
    tally crate, ground, separated;
    tally_events(&crate, s, "crate", "collided");
    tally_events(&ground, s, "ground", "collided");
    tally_events(&separated, s, "crate", "separated");
    stage_tick(s, 200);
    tn_set_velocity(stage_world(s), stage_object(s, "crate"), (tn_vec3){0.5f, 0, 0});
    stage_tick(s, 200);
    assert_int_equal(crate.count, 1);
    assert_int_equal(ground.count, 1);
    assert_int_equal(separated.count, 0);
    assert_true(tn_same_object(crate.last.other, stage_object(s, "ground")));
    assert_near(crate.last.value.as.number, sqrtf(2 * 9.81f), 0.25);
    tn_set_velocity(stage_world(s), stage_object(s, "crate"), (tn_vec3){0, 5, 0});
    stage_tick(s, 5);
    assert_int_equal(separated.count, 1);
    stage_close(s);
}

static void destroy_both(void *context, const tn_tick *tick, const tn_event *event)
{
    ++*(int *)context;
    tn_destroy(tick->world, event->source.object);
    tn_destroy(tick->world, event->other);
}

TEST(objects_can_be_destroyed_from_inside_their_collision)
{
    stage *s = stage_play(GROUND CRATE(
        "position='0 1 0'") "<object name='next' position='0 5 0'><Collider/><DynamicPhysics/></object>");
    int calls = 0;
    tn_listen(stage_world(s),
              &(tn_listener_def){.event = "collided", .function = destroy_both, .context = &calls});
    stage_tick(s, 120);
    assert_int_equal(calls, 2);
    assert_int_equal(tn_object_count(stage_world(s)), 1);
    assert_true(stage_number(s, "next.position.y") < -5);
    stage_close(s);
}

static void mix_event(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)tick;
    uint64_t *hash = context;
    *hash = (*hash * 1009 + event->source.object.index) * 1009 + event->other.index;
}

static stage *pile(const char *attributes, int count, int threads)
{
    char *xml;
    size_t size;
    FILE *text = open_memstream(&xml, &size);
    fprintf(text, "<game %s><screen name='main'>" GROUND, attributes);
    for (int i = 0; i < count; i++)
        fprintf(
            text,
            "<object position='%d %d %d' rotation='%d %d 0' scale='0.9'><Collider/><DynamicPhysics/></object>",
            i % 6, 1 + i / 36, i / 6 % 6, i * 37 % 90, i * 11 % 90);
    fputs("</screen></game>", text);
    fclose(text);
    stage *s = stage_open();
    s->def.threads = threads;
    stage_try_start(s, xml);
    free(xml);
    return s;
}

TEST(the_number_of_threads_changes_no_state_and_no_event)
{
    stage *stages[2] = {pile("", 216, 1), pile("", 216, 4)};
    uint64_t events[2] = {0}, before = 0;
    for (int i = 0; i < 4; i++)
        tn_listen(stage_world(stages[i % 2]),
                  &(tn_listener_def){.event = i < 2 ? "collided" : "separated",
                                     .function = mix_event,
                                     .context = &events[i % 2]});
    for (int round = 0; round < 10; round++) {
        stage_tick(stages[0], 12);
        stage_tick(stages[1], 12);
        uint64_t hash = tn_physics_hash(stage_world(stages[0]));
        assert_int_not_equal(hash, before);
        assert_int_equal(tn_physics_hash(stage_world(stages[1])), before = hash);
        assert_int_equal(tn_engine_hash(stages[0]->engine), tn_engine_hash(stages[1]->engine));
        assert_int_equal(events[0], events[1]);
    }
    assert_int_not_equal(events[0], 0);
    stage_close(stages[0]);
    stage_close(stages[1]);
}

TEST(passing_a_limit_is_an_error_that_names_it)
{
    stage *s = pile("max_bodies='10'", 10, 1);
    assert_true(stage_reported(s, "more than 10 bodies"));
    stage_close(s);
    s = pile("max_contacts='10'", 72, 1);
    assert_no_errors(s->diagnostics);
    for (int i = 0; i < 60; i++)
        tn_engine_tick(s->engine);
    assert_error(s->diagnostics, "physics-limit", "max_contacts");
    stage_close(s);
}

TEST(a_body_that_cannot_be_made_is_an_error_at_its_line)
{
    static const char *const cases[][2] = {
        {"<object name='odd'><Collider size='1 0 1'/>\n<Physics/></object>", "1 by 0 by 1"},
        {"<object name='odd' scale='0'><Collider/>\n<DynamicPhysics/></object>", "0 by 0 by 0"},
        {"<object name='odd'><Collider size='1e30'/>\n<Physics/></object>", "each side"},
        {"<object name='odd' position='1e30 0 0'><Collider/>\n<Physics/></object>", "position"},
        {"<object name='odd'><Collider/><Physics/>\n<DynamicPhysics/></object>", "remove="},
        {"<object name='odd'><Collider/><DynamicPhysics name='a'/>\n<DynamicPhysics/></object>",
         "one body"},
        {"<object name='odd'>\n<Physics/></object>", "Shape"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage *s = stage_open();
        assert_false(stage_try_start(s, cases[i][0]));
        assert_int_equal(assert_error(s->diagnostics, NULL, "odd", cases[i][1])->at.line, 2);
        stage_close(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_crate_comes_to_rest_on_the_ground_and_stops_moving),
        cmocka_unit_test(a_body_falls_by_the_games_gravity),
        cmocka_unit_test(each_shape_rests_where_its_visual_ends),
        cmocka_unit_test(a_plane_holds_even_what_is_small_and_fast),
        cmocka_unit_test(a_collider_wins_over_a_visual_in_either_order),
        cmocka_unit_test(a_model_is_a_hull_unless_it_is_triangle_accurate),
        cmocka_unit_test(a_hull_can_be_made_at_any_size),
        cmocka_unit_test(a_body_under_a_turned_and_scaled_parent_is_where_it_shows),
        cmocka_unit_test(a_solid_child_does_not_push_its_dynamic_parent),
        cmocka_unit_test(a_moving_platform_carries_a_crate_and_stops_with_its_object),
        cmocka_unit_test(a_teleport_moves_a_body_whether_it_is_awake_or_asleep),
        cmocka_unit_test(setting_the_objects_velocity_wakes_and_throws_its_body),
        cmocka_unit_test(a_sleeping_crate_falls_when_its_support_goes_in_any_way),
        cmocka_unit_test(forces_and_impulses_act_on_the_present_mass),
        cmocka_unit_test(a_body_locked_to_a_plane_stays_in_it),
        cmocka_unit_test(a_landing_is_one_collision_on_each_side_through_sleep_and_waking),
        cmocka_unit_test(objects_can_be_destroyed_from_inside_their_collision),
        cmocka_unit_test(the_number_of_threads_changes_no_state_and_no_event),
        cmocka_unit_test(passing_a_limit_is_an_error_that_names_it),
        cmocka_unit_test(a_body_that_cannot_be_made_is_an_error_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
