// Attaching, detaching, and changes that wait for the safe point.
#include "fixture.h"

#define LIFE (ON(ATTACH) | ON(DETACH) | ON(ENABLE) | ON(DISABLE))

static tn_object victim;

TEST(components_attach_in_order_and_detach_in_reverse_exactly_once)
{
    watched = LIFE;
    tn_object object = make(NULL);
    add(object, Probe, .name = "a");
    add(object, Probe, .name = "b");
    assert_journal("");
    run_tick();
    run_tick();
    assert_journal("attach:a attach:b enable:a enable:b");
    add(object, Probe, .name = "c");
    run_tick();
    assert_journal("attach:c enable:c");
    tn_destroy(world, object);
    tn_destroy(world, object);
    tn_remove(world, object, Probe);
    run_tick();
    run_tick();
    assert_journal("disable:c disable:b disable:a detach:c detach:b detach:a");
}

TEST(destroying_the_world_detaches_what_was_attached_and_nothing_else)
{
    tn_object parent = make("parent");
    add(parent, Probe);
    add(make_child(parent, "child"), Probe);
    apply();
    add(make("waiting"), Probe);
    watched = ON(ATTACH) | ON(DETACH);
    renew_world(NULL);
    assert_journal("detach:child detach:parent");
}

TEST(changes_apply_in_the_order_asked)
{
    tn_object a = make("a"), b = make("b"), c = make("c"), d = make("d");
    add(a, Probe);
    add(b, Probe);
    add(c, Probe);
    apply();
    watched = ON(ATTACH) | ON(DETACH);
    tn_destroy(world, c);
    add(d, Probe);
    tn_destroy(world, b);
    tn_remove(world, a, Probe);
    add(make("e"), Probe);
    apply();
    assert_journal("detach:c attach:d detach:b detach:a attach:e");
}

TEST(a_removal_and_an_addition_of_one_type_replace_the_component)
{
    tn_object object = make(NULL);
    add(object, Probe, .name = "old");
    apply();
    watched = ON(ATTACH) | ON(DETACH);
    tn_remove(world, object, Probe);
    add(object, Probe, .name = "new", .data = &(Probe){8, 0});
    apply();
    assert_journal("detach:old attach:new");
    assert_int_equal(tn_get(world, object, Probe)->first, 8);
}

TEST(what_is_added_to_an_object_after_its_destruction_was_asked_never_attaches)
{
    tn_object object = make("a");
    apply();
    watched = LIFE;
    tn_destroy(world, object);
    add(object, Probe);
    add(make_child(object, "child"), Probe);
    apply();
    assert_journal("");
    assert_int_equal(tn_object_count(world), 0);
}

static void destroy_everything(Probe *self, const tn_tick *tick)
{
    self->first++;
    for (tn_object at = tn_first_child(world, TN_NO_OBJECT); !TN_IS_NULL(at);
         at = tn_next_sibling(world, at))
        tn_destroy(world, at);
    assert_ptr_equal(tn_deref(world, tick->self, Probe), self);
}

TEST(destroying_in_an_update_skips_no_other_update)
{
    add(make("a"), Probe);
    add(make("b"), Probe);
    hooks[TN_PHASE_UPDATE] = destroy_everything;
    watched = ON(UPDATE) | ON(COMMIT) | ON(DETACH);
    run_tick();
    assert_journal("update:a update:b commit:a commit:b");
    run_tick();
    assert_journal("detach:a detach:b");
}

static void change_much(Probe *self, const tn_tick *tick)
{
    if (self->first++)
        return;
    // Enough to grow every array that the world has.
    for (int i = 0; i < 300; i++)
        add(make_child(i % 2 ? victim : TN_NO_OBJECT, NULL), Probe, .data = &(Probe){1, 0});
    tn_destroy(world, victim);
    add(tick->object, Velocity);
    tn_remove(world, tick->object, Position);
    self->second = 42;
}

TEST(any_callback_may_spawn_destroy_add_and_remove)
{
    for (int phase = 0; phase < TN_PHASE_COUNT; phase++) {
        renew_world(NULL);
        hooks[phase] = change_much;
        victim = make("victim");
        tn_object object = make("actor");
        add(object, Position);
        tn_ref probe = add(object, Probe);
        run_tick();
        tn_translate(world, object, (tn_vec3){1, 0, 0});
        run_tick();
        tn_world_draw(world, &(tn_frame){.render_types = TN_RENDER_ALL});
        tn_set_enabled(world, probe, false);
        apply();
        assert_int_equal(tn_deref(world, probe, Probe)->second, phase == TN_PHASE_DETACH ? 0 : 42);
        tn_remove_component(world, probe);
        apply();
        assert_int_equal(tn_object_count(world), 151);
        assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Probe)}}), 150);
        assert_true(tn_get(world, object, Velocity) && !tn_get(world, object, Position));
        hooks[phase] = NULL;
    }
}

static void spawn_another(Probe *self, const tn_tick *tick)
{
    (void)self, (void)tick;
    add(make(NULL), Probe);
}

TEST(what_an_update_spawns_first_runs_in_the_next_tick)
{
    add(make(NULL), Probe);
    hooks[TN_PHASE_UPDATE] = spawn_another;
    for (uint32_t expected = 2; expected <= 256; expected *= 2) {
        run_tick();
        assert_int_equal(tn_object_count(world), expected);
    }
}

TEST(an_endless_chain_of_spawns_does_not_hang_the_safe_point)
{
    hooks[TN_PHASE_ATTACH] = spawn_another;
    add(make(NULL), Probe);
    apply();
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Probe)}}), 16);
    apply();
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Probe)}}), 32);
}

static void note_siblings(Probe *self, const tn_tick *tick)
{
    (void)self;
    note("%d", tn_list_components(world, tick->object, NULL, NULL, 0));
}

TEST(all_of_an_objects_components_are_there_at_attach_and_at_detach)
{
    hooks[TN_PHASE_ATTACH] = hooks[TN_PHASE_DETACH] = note_siblings;
    tn_object object = make(NULL);
    add(object, Position);
    add(object, Probe);
    add(object, Health);
    apply();
    tn_destroy(world, object);
    apply();
    assert_journal("3 3");
}

static void reenter(Probe *self, const tn_tick *tick)
{
    (void)self;
    assert_false(tn_world_tick(tick->world, (tn_step){0}));
    expect_error("reentry");
    assert_false(tn_world_apply(tick->world));
    expect_error("reentry");
    assert_false(tn_world_reserve(tick->world, TN_TYPE(Probe), 1000));
    expect_error("reentry");
    tn_world_destroy(tick->world);
    expect_error("reentry");
    note("survived");
}

TEST(a_callback_cannot_tick_reserve_or_destroy_its_own_world)
{
    add(make(NULL), Probe);
    hooks[TN_PHASE_UPDATE] = hooks[TN_PHASE_ATTACH] = reenter;
    run_tick();
    assert_journal("survived survived");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(components_attach_in_order_and_detach_in_reverse_exactly_once),
        WORLD_TEST(destroying_the_world_detaches_what_was_attached_and_nothing_else),
        WORLD_TEST(changes_apply_in_the_order_asked),
        WORLD_TEST(a_removal_and_an_addition_of_one_type_replace_the_component),
        WORLD_TEST(what_is_added_to_an_object_after_its_destruction_was_asked_never_attaches),
        WORLD_TEST(destroying_in_an_update_skips_no_other_update),
        WORLD_TEST(any_callback_may_spawn_destroy_add_and_remove),
        WORLD_TEST(what_an_update_spawns_first_runs_in_the_next_tick),
        WORLD_TEST(an_endless_chain_of_spawns_does_not_hang_the_safe_point),
        WORLD_TEST(all_of_an_objects_components_are_there_at_attach_and_at_detach),
        WORLD_TEST(a_callback_cannot_tick_reserve_or_destroy_its_own_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
