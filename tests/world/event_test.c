#include "fixture.h"

typedef struct {
    int32_t unused;
} Ear;

static void ear_damaged(Ear *self, const tn_tick *tick, const tn_event *event)
{
    (void)self;
    note("%s:%g", tn_component_name(tick->world, tick->self), event->value.as.number);
}

TN_COMPONENT(Ear, "Hears of damage.", TN_ON(damaged, ear_damaged));

static void hear(void *context, const tn_tick *tick, const tn_event *event)
{
    note("%s<%s:%d", (const char *)context, tn_name(tick->world, event->source.object),
         event->value.as.integer);
}

static tn_listener listen_to(tn_object object, char *label)
{
    return tn_listen(
        world,
        &(tn_listener_def){.event = "ping", .object = object, .function = hear, .context = label});
}

static void ping(tn_ref source, int number)
{
    assert_true(tn_raise(world, source, "ping", TN_NO_OBJECT, TN_INT(number)));
}

TEST(events_wait_for_the_commit_and_come_in_the_order_raised)
{
    tn_ref a = add(make("a"), Probe), b = add(make("b"), Probe);
    listen_to(TN_NO_OBJECT, "any");
    ping(b, 1);
    ping(a, 2);
    ping(b, 3);
    apply();
    assert_journal("");
    run_tick();
    run_tick();
    assert_journal("any<b:1 any<a:2 any<b:3");
}

TEST(listeners_hear_their_own_object_in_the_order_added)
{
    tn_ref a = add(make("a"), Probe), b = add(make("b"), Probe);
    listen_to(a.object, "1");
    tn_listener any = listen_to(TN_NO_OBJECT, "2");
    listen_to(a.object, "3");
    ping(a, 0);
    ping(b, 0);
    run_tick();
    assert_journal("1<a:0 2<a:0 3<a:0 2<b:0");
    assert_true(tn_unlisten(world, any));
    listen_to(b.object, "4");
    assert_false(tn_unlisten(world, any));
    ping(b, 0);
    run_tick();
    assert_journal("4<b:0");
}

static void hear_details(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)context;
    note("%s:%s", event->name, tn_name(tick->world, event->other));
}

TEST(handlers_of_the_objects_running_components_hear_before_listeners)
{
    use_types(TN_TYPE(Ear));
    tn_object wolf = make("wolf");
    tn_listen(world, &(tn_listener_def){.event = "Damaged", .function = hear_details});
    add(wolf, Ear, .name = "left");
    tn_ref health = add(wolf, Health);
    add(wolf, Ear, .name = "deaf", .disabled = true);
    add(wolf, Ear, .name = "right");
    tn_ref stranger = add(make("hunter"), Ear, .name = "stranger");
    tn_raise(world, health, "DAMAGED", stranger.object, TN_FLOAT(4));
    run_tick();
    assert_journal("left:4 right:4 damaged:hunter");
}

TEST(no_event_comes_from_or_goes_to_what_was_destroyed)
{
    tn_ref a = add(make("a"), Probe), gone = add(make("gone"), Probe);
    tn_object receiver = make("receiver");
    tn_listener ended = tn_listen(
        world, &(tn_listener_def){
                   .event = "ping", .receiver = receiver, .function = hear, .context = "dead"});
    listen_to(gone.object, "former");
    listen_to(TN_NO_OBJECT, "any");
    ping(gone, 1);
    ping(a, 2);
    tn_destroy(world, gone.object);
    tn_destroy(world, receiver);
    run_tick();
    assert_journal("any<a:2");
    ping(add(make("heir"), Probe), 3);
    run_tick();
    assert_journal("any<heir:3");
    assert_false(tn_unlisten(world, ended));
}

static void echo(void *count, const tn_tick *tick, const tn_event *event)
{
    (void)tick;
    ++*(int *)count;
    ping(event->source, 0);
}

TEST(events_that_raise_events_go_on_for_64_rounds_and_then_wait)
{
    int count = 0;
    tn_listen(world, &(tn_listener_def){.event = "ping", .function = echo, .context = &count});
    ping(add(make(NULL), Probe), 0);
    run_tick();
    assert_int_equal(count, 64);
    run_tick();
    assert_int_equal(count, 128);
}

static void rewire(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)tick;
    tn_listener *listeners = context;
    note("rewire");
    assert_true(tn_unlisten(world, listeners[0]) && tn_unlisten(world, listeners[1]));
    for (int i = 0; i < 100; i++) {
        listen_to(make(NULL), "other");
        ping(add(make(NULL), Probe), 0);
    }
    tn_destroy(world, event->source.object);
}

TEST(a_listener_may_listen_unlisten_raise_and_destroy)
{
    tn_ref a = add(make("a"), Probe);
    tn_listener listeners[2];
    listeners[0] = tn_listen(
        world, &(tn_listener_def){
                   .event = "ping", .object = a.object, .function = rewire, .context = listeners});
    listeners[1] = listen_to(a.object, "ended");
    listen_to(a.object, "kept");
    ping(a, 1);
    ping(a, 2);
    run_tick();
    assert_journal("rewire kept<a:1 kept<a:2");
}

TEST(a_listener_hears_its_object_move)
{
    tn_object a = make("a"), b = make("b");
    run_tick();
    tn_listen(world, &(tn_listener_def){
                         .event = "moved", .object = b, .function = hear, .context = "moved"});
    tn_translate(world, a, (tn_vec3){1, 0, 0});
    tn_translate(world, b, (tn_vec3){1, 0, 0});
    run_tick();
    run_tick();
    assert_journal("moved<b:0");
}

TEST(an_event_must_be_declared_and_carry_its_kind)
{
    tn_ref probe = add(make(NULL), Probe);
    assert_false(tn_raise(world, probe, "pong", TN_NO_OBJECT, TN_INT(1)));
    expect_error("unknown-event", "pong", "did you mean 'ping'?");
    assert_false(tn_raise(world, probe, "ping", TN_NO_OBJECT, TN_VEC3(1, 2, 3)));
    expect_error("wrong-kind", "int", "vec3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(events_wait_for_the_commit_and_come_in_the_order_raised),
        WORLD_TEST(listeners_hear_their_own_object_in_the_order_added),
        WORLD_TEST(handlers_of_the_objects_running_components_hear_before_listeners),
        WORLD_TEST(no_event_comes_from_or_goes_to_what_was_destroyed),
        WORLD_TEST(events_that_raise_events_go_on_for_64_rounds_and_then_wait),
        WORLD_TEST(a_listener_may_listen_unlisten_raise_and_destroy),
        WORLD_TEST(a_listener_hears_its_object_move),
        WORLD_TEST(an_event_must_be_declared_and_carry_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
