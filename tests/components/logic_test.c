#include "support/test.h"
#include "tally.h"

#include <tenon/change.h>
#include <tenon/components/logic.h>

static tn_ref first(stage *s, const char *object, const tn_type *type)
{
    return tn_find_component(stage_world(s), stage_object(s, object), type, NULL);
}

TEST(health_starts_at_its_max_unless_written)
{
    stage *s = stage_play(
        "<object name='a'><Health max='30'/></object><object name='b'><Health current='0' max='30'/></object>");
    assert_near(stage_number(s, "a.Health.current"), 30, 0);
    assert_near(stage_number(s, "b.Health.current"), 0, 0);
    stage_close(s);
}

TEST(health_stays_between_zero_and_max_and_dies_once_for_each_life)
{
    stage *s = stage_play("<object name='a'><Health max='30'/></object>");
    tn_world *world = stage_world(s);
    tn_ref health = first(s, "a", TN_TYPE(Health));
    tally damaged, died;
    tally_events(&damaged, s, "a", "damaged");
    tally_events(&died, s, "a", "died");
    for (int i = 0; i < 3; i++)
        assert_true(tn_call_method(world, health, "damage", &TN_FLOAT(20), 1, NULL));
    stage_tick(s, 2);
    assert_near(stage_number(s, "a.Health.current"), 0, 0);
    assert_int_equal(damaged.count, 2);
    assert_near(damaged.last.value.as.number, 10, 0);
    assert_int_equal(died.count, 1);

    assert_true(tn_call_method(world, health, "heal", &TN_FLOAT(500), 1, NULL));
    assert_near(stage_number(s, "a.Health.current"), 30, 0);
    stage_set(s, "a.Health.current", "0");
    stage_tick(s, 2);
    assert_int_equal(died.count, 2);
    stage_close(s);
}

TEST(a_negative_amount_or_a_stale_health_is_an_error)
{
    stage *s = stage_play("<object name='a'><Health/></object>");
    assert_false(tn_health_damage(stage_world(s), first(s, "a", TN_TYPE(Health)), -1));
    assert_false(tn_health_heal(stage_world(s), first(s, "a", TN_TYPE(Health)), NAN));
    assert_false(tn_health_heal(stage_world(s), TN_NO_REF, 1));
    assert_error(s->diagnostics, NULL, "damage by -1");
    assert_near(stage_number(s, "a.Health.current"), 100, 0);
    stage_close(s);
}

TEST(a_mover_moves_and_spins_its_object_and_reports_its_velocity_while_it_runs)
{
    stage *s = stage_play(
        "<object name='a'><Mover velocity='1 2 3' spin='0 90 0'/><object name='b' position='0 0 -1'/></object>");
    stage_tick(s, 60);
    assert_vec3_near(tn_world_position(stage_world(s), stage_object(s, "a/b")), 0, 2, 3, 1e-4);
    assert_vec3_near(stage_vec3(s, "a.velocity"), 1, 2, 3, 0);
    tn_set_enabled(stage_world(s), first(s, "a", TN_TYPE(Mover)), false);
    stage_tick(s, 1);
    assert_vec3_near(stage_vec3(s, "a.velocity"), 0, 0, 0, 0);
    stage_close(s);
}

TEST(movers_give_the_same_state_on_any_number_of_threads)
{
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        stage *s = stage_open();
        s->def.threads = run ? 4 : 1;
        stage_start(s, "");
        for (int i = 0; i < 20000; i++)
            *tn_add(stage_world(s), tn_create(stage_world(s), NULL), Mover) =
                (Mover){{(float)i, 1, 0}, {0, (float)i, 0}};
        stage_tick(s, 3);
        hashes[run] = tn_engine_hash(s->engine);
        stage_close(s);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

// The ticks in which the trigger's child ran, as '#', and those in which it did not.
static void assert_timetable(const char *fields, int skip, const char *expected)
{
    char xml[256], found[64] = "";
    snprintf(
        xml, sizeof xml,
        "<object name='a'><TemporalTrigger %s><Mover velocity='1 0 0'/></TemporalTrigger></object>",
        fields);
    stage *s = stage_play(xml);
    stage_tick(s, skip);
    for (size_t i = 0; expected[i]; i++) {
        stage_tick(s, 1);
        found[i] = tn_moved(stage_world(s), stage_object(s, "a")) ? '#' : '.';
    }
    assert_string_equal(found, expected);
    stage_close(s);
}

TEST(a_temporal_trigger_runs_its_children_in_exactly_the_ticks_asked)
{
    assert_timetable("delay='0.05' on='0.1' off='0.05' repeat='true'", 0, "...######...######...#");
    assert_timetable("delay='0.05' on='0.1' off='0.05'", 0, "...######.............");
    assert_timetable("delay='0.1'", 0, "......########");
    assert_timetable("on='0.05'", 0, "###...");
    assert_timetable("on='0' off='0' repeat='true'", 0, "......");
    assert_timetable("on='0.025' off='0.025' repeat='true'", 0, "##.##.##.");
}

TEST(a_temporal_trigger_does_not_drift)
{
    assert_timetable("on='0.1' off='10.1' repeat='true'", 612 * 100 - 2, "..######..");
}

#define GATE(extra)                                                                                    \
    "<object name='gate'><PositionalTrigger radius='2' tag='hero'><Health/></PositionalTrigger>" extra \
    "</object>"

TEST(a_positional_trigger_runs_its_children_while_any_tagged_object_is_inside)
{
    stage *s = stage_play(
        GATE("") "<object tags='heroes'/><object name='a' tags='big hero' position='9 0 0'/>"
                 "<object position='0 9 0'><object name='b' tags='hero'/></object>");
    tn_world *world = stage_world(s);
    tn_ref child = first(s, "gate", TN_TYPE(Health));
    tally entered, left;
    tally_events(&entered, s, "gate", "entered");
    tally_events(&left, s, "gate", "left");
    assert_false(tn_enabled(world, child));
    stage_tick(s, 2);
    assert_false(tn_enabled(world, child));

    stage_set(s, "a.position.x", "1.9");
    stage_tick(s, 5);
    assert_true(tn_enabled(world, child));
    assert_int_equal(entered.count, 1);
    assert_true(tn_same_object(entered.last.other, stage_object(s, "a")));

    tn_object late = tn_create(world, &(tn_object_def){.tags = "hero",
                                                       .rotation = TN_QUAT_IDENTITY,
                                                       .scale = {1, 1, 1},
                                                       .enabled = true});
    stage_set(s, "a.position.x", "2.1");
    stage_tick(s, 5);
    assert_true(tn_enabled(world, child));
    assert_int_equal(entered.count, 2);
    assert_int_equal(left.count, 1);

    tn_destroy(world, late);
    stage_tick(s, 1);
    assert_false(tn_enabled(world, child));
    assert_int_equal(left.count, 2);
    stage_close(s);
}

static void destroy_source(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)context;
    tn_destroy(tick->world, event->source.object);
}

TEST(an_object_can_be_destroyed_from_inside_its_trigger)
{
    stage *s = stage_play(GATE("") "<object tags='hero'/>");
    tn_listen(stage_world(s), &(tn_listener_def){.event = "entered", .function = destroy_source});
    stage_tick(s, 3);
    assert_int_equal(tn_object_count(stage_world(s)), 1);
    stage_close(s);
}

TEST(a_lifetime_gives_its_object_exactly_its_ticks)
{
    stage *s = stage_play("<object name='spark'><Lifetime seconds='0.7'/></object>");
    tally expired;
    tally_events(&expired, s, "spark", "expired");
    stage_tick(s, 41);
    assert_int_equal(expired.count, 0);
    stage_tick(s, 1);
    assert_int_equal(expired.count, 1);
    stage_tick(s, 1);
    assert_int_equal(tn_object_count(stage_world(s)), 0);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(health_starts_at_its_max_unless_written),
        cmocka_unit_test(health_stays_between_zero_and_max_and_dies_once_for_each_life),
        cmocka_unit_test(a_negative_amount_or_a_stale_health_is_an_error),
        cmocka_unit_test(a_mover_moves_and_spins_its_object_and_reports_its_velocity_while_it_runs),
        cmocka_unit_test(movers_give_the_same_state_on_any_number_of_threads),
        cmocka_unit_test(a_temporal_trigger_runs_its_children_in_exactly_the_ticks_asked),
        cmocka_unit_test(a_temporal_trigger_does_not_drift),
        cmocka_unit_test(a_positional_trigger_runs_its_children_while_any_tagged_object_is_inside),
        cmocka_unit_test(an_object_can_be_destroyed_from_inside_its_trigger),
        cmocka_unit_test(a_lifetime_gives_its_object_exactly_its_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
