#include "fixture.h"

#include <tenon/lookup.h>
#include <tenon/snapshot.h>

#include <stdlib.h>

static tn_snapshot *take(void)
{
    tn_snapshot *snapshot = tn_snapshot_create(&heap.allocator);
    assert_true(tn_world_snapshot(world, snapshot));
    return snapshot;
}

static void restore_once(tn_snapshot *snapshot)
{
    assert_true(tn_world_restore(world, snapshot));
    assert_no_errors(diagnostics);
    tn_snapshot_destroy(snapshot);
}

TEST(handles_get_back_the_meaning_that_they_had)
{
    tn_object cart = make("cart"), wheel = make_child(cart, "wheel");
    tn_ref health = add(wheel, Health);
    const tn_lookup *healths = tn_lookup_of(world, TN_TYPE(Health));
    run_tick();
    tn_deref(world, health, Health)->current = 7;
    tn_snapshot *snapshot = take();
    assert_int_equal(tn_snapshot_tick(snapshot), 1);

    tn_destroy(world, cart);
    run_tick();
    tn_object later = make("later");
    add(later, Velocity);
    run_tick();
    restore_once(snapshot);

    assert_false(tn_exists(world, later));
    assert_int_equal(tn_world_ticks(world), 1);
    assert_same_object(tn_find(world, TN_NO_OBJECT, "cart/wheel"), wheel);
    assert_near(tn_deref(world, health, Health)->current, 7, 0);
    assert_ptr_equal(tn_lookup_get(healths, wheel), tn_get(world, wheel, Health));
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Velocity)}}), 0);
}

TEST(what_was_pending_is_pending_again)
{
    tn_object doomed = make("doomed"), mover = make("mover");
    run_tick();
    tn_destroy(world, doomed);
    tn_translate(world, mover, (tn_vec3){3, 0, 0});
    tn_ref unattached = add(mover, Health);
    tn_snapshot *snapshot = take();
    run_tick();
    restore_once(snapshot);

    assert_true(tn_exists(world, doomed) && !tn_is_attached(world, unattached));
    assert_near(tn_position(world, mover).x, 0, 0);
    run_tick();
    assert_true(!tn_exists(world, doomed) && tn_is_attached(world, unattached));
    assert_near(tn_position(world, mover).x, 3, 0);
}

TEST(a_restore_detaches_the_old_components_and_attaches_the_new)
{
    tn_object a = make("a");
    add(make_child(a, "b"), Probe, .disabled = true);
    add(a, Probe);
    run_tick();
    tn_snapshot *snapshot = take();
    tn_destroy(world, a);
    add(make("c"), Probe);
    run_tick();

    watched = ON(ATTACH) | ON(DETACH) | ON(ENABLE) | ON(DISABLE) | ON(CHANGED) | ON(UPDATE);
    restore_once(snapshot);
    assert_journal("disable:c detach:c attach:a enable:a attach:b changed:a changed:b");
}

static void meddle(Probe *self, const tn_tick *tick)
{
    note("%s", tn_world_is_restoring(tick->world) ? "again" : "first");
    self->first = 100;
    tn_random(tick->world);
    add(make_child(tick->object, "helper"), Velocity);
    tn_translate(tick->world, tick->object, (tn_vec3){1, 0, 0});
}

TEST(what_an_attach_does_to_the_state_during_a_restore_is_undone)
{
    hooks[TN_PHASE_ATTACH] = meddle;
    tn_object a = make("a");
    tn_ref probe = add(a, Probe);
    run_tick();
    tn_deref(world, probe, Probe)->first = 5;
    uint64_t random = tn_random_state(world);
    restore_once(take());

    assert_journal("first again");
    assert_int_equal(tn_deref(world, probe, Probe)->first, 5);
    assert_int_equal(tn_random_state(world), random);
    assert_false(tn_is_changed(world, probe));
    run_tick();
    assert_int_equal(tn_object_count(world), 2);
    assert_near(tn_position(world, a).x, 1, 0);
}

typedef struct Cache {
    int32_t size;
    tn_string label;
    void *memory;
} Cache, Counter;

static void cache_attach(Cache *self, const tn_tick *tick)
{
    assert_true(!self->memory && TN_IS_NULL(self->label));
    self->memory = calloc(1, (size_t)self->size);
    self->label = tn_string_make(tick->world, self->size > 8 ? "large" : "small");
}

static void cache_detach(Cache *self, const tn_tick *tick)
{
    (void)tick;
    free(self->memory);
}

TN_COMPONENT(Cache, "", TN_FIELD(size, "", .initial = 4), TN_FIELD(label, "", .storage = TN_DERIVED),
    TN_ATTACH(cache_attach), TN_DETACH(cache_detach));
TN_COMPONENT(Counter, "Describes nothing, and has no callback.");

TEST(what_is_derived_starts_from_its_default_and_is_rebuilt_from_the_state)
{
    use_types(TN_TYPE(Cache), TN_TYPE(Counter));
    tn_object a = make("a");
    add(a, Cache);
    add(a, Counter);
    run_tick();
    tn_get(world, a, Cache)->size = tn_get(world, a, Counter)->size = 16;
    restore_once(take());
    assert_non_null(tn_get(world, a, Cache)->memory);
    assert_string_equal(tn_string_text(world, tn_get(world, a, Cache)->label), "large");
    assert_int_equal(tn_get(world, a, Counter)->size, 16);
}

static void hear(void *name, const tn_tick *tick, const tn_event *event)
{
    (void)tick, (void)event;
    note("%s", (const char *)name);
}

static void listen_on_attach(Probe *self, const tn_tick *tick)
{
    tn_listen(tick->world, &(tn_listener_def){"damaged", .receiver = tick->object, .function = hear,
                                              .context = self->first ? "one" : "other"});
}

TEST(listeners_hear_once_and_in_their_order_after_a_restore)
{
    hooks[TN_PHASE_ATTACH] = listen_on_attach;
    tn_object early = make("early"), target = make("target");
    tn_ref health = add(target, Health);
    tn_listen(world, &(tn_listener_def){"damaged", target, .function = hear, .context = "founder"});
    add(make("late"), Probe, .data = &(Probe){.first = 1});
    run_tick();
    tn_listen(world, &(tn_listener_def){"damaged", .function = hear, .context = "program"});
    add(early, Probe);
    run_tick();
    tn_snapshot *snapshot = take();

    // Enough ended listeners to have them swept.
    tn_destroy(world, target);
    for (int i = 0; i < 40; i++)
        tn_unlisten(world, tn_listen(world, &(tn_listener_def){"moved", .function = hear}));
    run_tick();
    restore_once(snapshot);
    tn_call_method(world, health, "damage", &TN_FLOAT(1), 1, NULL);
    run_tick();
    assert_journal("founder one program other");
}

static void *create_score(tn_world *owner)
{
    (void)owner;
    return calloc(1, sizeof(int));
}

static void save_score(void *state, tn_writer *out)
{
    tn_write_varint(out, (uint64_t)*(int *)state);
}

static bool restore_score(void *state, tn_reader *in)
{
    note("restore:%d", *(int *)state = (int)tn_read_varint(in, 99));
    return *(int *)state != 13;
}

static void note_restored(void *state)
{
    (void)state;
    note("restored");
}

static const tn_subsystem score = {.name = "score",
                                   .create = create_score,
                                   .destroy = free,
                                   .save = save_score,
                                   .restore = restore_score,
                                   .restored = note_restored};

TEST(a_subsystem_gets_its_bytes_before_the_attaches_and_none_if_it_came_later)
{
    add(make("a"), Probe);
    run_tick();
    tn_snapshot *without = take();
    *(int *)tn_world_subsystem(world, &score) = 42;
    tn_snapshot *with = take();
    watched = ON(ATTACH) | ON(DETACH);
    restore_once(without);
    assert_journal("detach:a restore:0 attach:a restored");
    restore_once(with);
    assert_journal("detach:a restore:42 attach:a restored");
}

TEST(bytes_wait_for_a_subsystem_that_is_created_late_also_through_another_snapshot)
{
    *(int *)tn_world_subsystem(world, &score) = 42;
    for (int i = 0; i < 2; i++) {
        tn_snapshot *snapshot = tn_snapshot_create(NULL);
        assert_true(tn_world_snapshot(world, snapshot));
        renew_world(NULL);
        restore_once(snapshot);
    }
    assert_journal("");
    assert_int_equal(*(int *)tn_world_subsystem(world, &score), 42);
    assert_journal("restore:42 restored");
}

TEST(a_subsystem_that_refuses_its_bytes_fails_the_restore)
{
    *(int *)tn_world_subsystem(world, &score) = 13;
    tn_snapshot *snapshot = take();
    assert_false(tn_world_restore(world, snapshot));
    expect_error("bad-save", "'score'");
    tn_snapshot_destroy(snapshot);
}

static tn_snapshot *forbidden;

static void restore_in_update(Probe *self, const tn_tick *tick)
{
    (void)self;
    assert_false(tn_world_restore(tick->world, forbidden));
    assert_false(tn_world_snapshot(tick->world, forbidden));
}

TEST(a_snapshot_that_is_empty_foreign_or_used_in_a_callback_is_refused)
{
    add(make("a"), Probe);
    forbidden = take();
    tn_registry *other_types = tn_registry_create(NULL);
    tn_world *other =
        tn_world_create(&(tn_world_def){.registry = other_types, .diagnostics = diagnostics});
    assert_false(tn_world_restore(other, forbidden));
    expect_error("foreign-snapshot");
    tn_world_destroy(other);
    tn_registry_destroy(other_types);

    hooks[TN_PHASE_UPDATE] = restore_in_update;
    tn_world_tick(world, (tn_step){.dt = 1});
    expect_error("reentry");
    assert_false(tn_world_restore(world, forbidden) || tn_world_restore(world, NULL));
    expect_error("bad-argument", "empty");
    assert_int_equal(tn_object_count(world), 1);
    tn_snapshot_destroy(forbidden);
}

static void populate(void)
{
    for (int i = 0; i < 200; i++) {
        tn_object object = make_child(make(NULL), "child");
        add(object, Cache);
        tn_ref health = add(object, Health);
        tn_translate(world, object, (tn_vec3){1, 0, 0});
        if (i % 50 == 0)
            tn_remove_component(world, health);
    }
    run_tick();
}

TEST(a_snapshot_and_a_restore_of_a_world_that_has_not_grown_ask_for_no_memory)
{
    assert_true(tn_create_many(world, 1000, (const tn_type *[]){TN_TYPE(Health)}, 1, NULL, NULL));
    run_tick();
    tn_snapshot *snapshot = take();
    assert_true(tn_world_restore(world, snapshot));
    long requests = heap.requests;
    run_tick();
    assert_true(tn_world_snapshot(world, snapshot));
    restore_once(snapshot);
    assert_int_equal(heap.requests, requests);
}

TEST(a_restore_that_runs_out_of_memory_leaves_an_empty_world_that_works)
{
    use_types(TN_TYPE(Cache));
    populate();
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    assert_true(tn_world_snapshot(world, snapshot));
    for (long request = 1;; request += 1 + request / 20) {
        renew_world(NULL);
        heap.fail_at = heap.requests + request;
        long refused = heap.refused;
        bool restored = tn_world_restore(world, snapshot);
        heap.fail_at = 0;
        if (heap.refused == refused)
            break;
        expect_error("out-of-memory");
        assert_int_equal(tn_object_count(world), restored ? 400 : 0);
        add(make("a"), Health);
        run_tick();
    }
    assert_int_equal(tn_object_count(world), 400);
    tn_snapshot_destroy(snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(handles_get_back_the_meaning_that_they_had),
        WORLD_TEST(what_was_pending_is_pending_again),
        WORLD_TEST(a_restore_detaches_the_old_components_and_attaches_the_new),
        WORLD_TEST(what_an_attach_does_to_the_state_during_a_restore_is_undone),
        WORLD_TEST(what_is_derived_starts_from_its_default_and_is_rebuilt_from_the_state),
        WORLD_TEST(listeners_hear_once_and_in_their_order_after_a_restore),
        WORLD_TEST(a_subsystem_gets_its_bytes_before_the_attaches_and_none_if_it_came_later),
        WORLD_TEST(bytes_wait_for_a_subsystem_that_is_created_late_also_through_another_snapshot),
        WORLD_TEST(a_subsystem_that_refuses_its_bytes_fails_the_restore),
        WORLD_TEST(a_snapshot_that_is_empty_foreign_or_used_in_a_callback_is_refused),
        WORLD_TEST(a_snapshot_and_a_restore_of_a_world_that_has_not_grown_ask_for_no_memory),
        WORLD_TEST(a_restore_that_runs_out_of_memory_leaves_an_empty_world_that_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
