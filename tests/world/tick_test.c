#include "fixture.h"

static void note_step(void *state, const tn_tick *tick)
{
    (void)tick;
    note("step:%s", (const char *)state);
}

static void note_commit(void *state, const tn_tick *tick)
{
    (void)tick;
    note("commit:%s", (const char *)state);
}

static void note_begin(void *state, const tn_tick *tick)
{
    note("begin:%s:%g", (const char *)state, tick->frame->alpha);
}

static void note_end(void *state, const tn_tick *tick)
{
    (void)tick;
    note("end:%s", (const char *)state);
}

static void note_freeze(void *state, bool frozen)
{
    note("%s:%s", frozen ? "freeze" : "thaw", (const char *)state);
}

static void note_destroy(void *state)
{
    note("destroy:%s", (const char *)state);
}

static void *create_physics(tn_world *owner)
{
    (void)owner;
    return "physics";
}

static void *create_early(tn_world *owner)
{
    (void)owner;
    note("create:early");
    return "early";
}

static const tn_subsystem physics = {.name = "physics",
                                     .create = create_physics,
                                     .destroy = note_destroy,
                                     .step = note_step,
                                     .commit = note_commit,
                                     .begin_draw = note_begin,
                                     .end_draw = note_end,
                                     .freeze = note_freeze};
static const tn_subsystem early = {.create = create_early, .step = note_step, .order = -1};

static void note_event(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)context, (void)tick;
    note("event:%s", event->name);
}

static void move_and_raise(Probe *self, const tn_tick *tick)
{
    (void)self;
    tn_raise(world, tick->self, "ping", TN_NO_OBJECT, TN_INT(0));
    tn_translate(world, tick->object, (tn_vec3){1, 0, 0});
}

TEST(a_tick_is_safe_point_update_step_and_commit)
{
    add(make("a"), Probe);
    tn_world_subsystem(world, &physics);
    tn_listen(world, &(tn_listener_def){.event = "ping", .function = note_event});
    tn_listen(world, &(tn_listener_def){.event = "moved", .function = note_event});
    hooks[TN_PHASE_UPDATE] = move_and_raise;
    watched = ~0u;
    run_tick();
    assert_journal(
        "attach:a enable:a update:a step:physics moved:a event:moved changed:a commit:a commit:physics event:ping");
}

TEST(edit_mode_commits_but_neither_updates_nor_steps)
{
    tn_object object = add(make("a"), Probe).object;
    tn_world_subsystem(world, &physics);
    run_tick();
    take_journal();
    watched = ~0u;
    tn_set_position(world, object, (tn_vec3){3, 0, 0});
    assert_true(tn_world_tick(world, (tn_step){.dt = 1, .edit_mode = true}));
    assert_journal("moved:a commit:a commit:physics");
    assert_vec3_near(tn_world_position(world, object), 3, 0, 0, 0);
}

static void note_tick(Probe *self, const tn_tick *tick)
{
    assert_ptr_equal(tn_deref(tick->world, tick->self, Probe), self);
    assert_same_object(tick->object, tick->self.object);
    note("%d/%g/%s%s", (int)tick->number, tick->dt, tick->input ? "input" : "",
         tick->frame ? "frame" : "");
}

TEST(a_callback_is_told_its_tick_and_its_component)
{
    add(make(NULL), Probe);
    hooks[TN_PHASE_UPDATE] = hooks[TN_PHASE_DRAW] = note_tick;
    run_tick();
    tn_world_tick(world, (tn_step){.dt = 2, .input = (const tn_input *)&heap});
    tn_world_draw(world, &(tn_frame){.render_types = TN_RENDER_ALL});
    assert_journal("0/0.5/ 1/2/input 2/0/frame");
    assert_int_equal(tn_world_ticks(world), 2);
}

typedef struct {
    int32_t unused;
} Ordered;

static void note_class(Ordered *self, const tn_tick *tick)
{
    (void)self;
    note("%s", tn_component_type(tick->world, tick->self)->type->name);
}

typedef Ordered Last, First, Older, Newer;
TN_COMPONENT(Last, "", TN_UPDATE(note_class, .order = INT32_MAX));
TN_COMPONENT(First, "", TN_UPDATE(note_class, .order = INT32_MIN));
TN_COMPONENT(Older, "", TN_UPDATE(note_class));
TN_COMPONENT(Newer, "", TN_UPDATE(note_class));

TEST(types_update_by_order_and_then_as_they_were_registered)
{
    use_types(TN_TYPE(Last), TN_TYPE(Older), TN_TYPE(Newer), TN_TYPE(First));
    tn_object object = make(NULL);
    add(object, Newer);
    add(object, Last);
    add(object, Newer);
    run_tick();
    take_journal();
    add(make(NULL), Older);
    add(object, First);
    run_tick();
    assert_journal("First Older Newer Newer Last");
}

typedef struct {
    float speed;
} Drift;

TN_DECLARE(Drift);

static int runs;

static void drift_update(Drift *run, int count, const tn_tick *tick)
{
    runs++;
    Position *position = tn_with(tick, 0, Position);
    for (int i = 0; i < count; i++) {
        tn_ref ref = tn_tick_ref(tick, i);
        assert_ptr_equal(tn_deref(world, ref, Drift), &run[i]);
        assert_ptr_equal(tn_get(world, ref.object, Position), &position[i]);
        position[i].value.x += run[i].speed * tick->dt;
    }
    assert_null_ref(tn_tick_ref(tick, count));
}

TN_COMPONENT(Drift, "Moves its Position.",
    TN_FIELD(speed, "", .initial = 2),
    TN_WITH(Position),
    TN_UPDATE(drift_update));

typedef struct {
    Drift drift;
    float padding[3];
} WideDrift;

TN_COMPONENT(WideDrift, "A larger Drift.", TN_EXTENDS(Drift));

static tn_object make_drifter(const tn_type *type)
{
    tn_object object = make(NULL);
    add(object, Position);
    tn_add_type(world, object, type);
    return object;
}

TEST(objects_made_together_come_in_long_runs_also_after_churn)
{
    enum { COUNT = 4096 };
    use_types(TN_TYPE(Drift));
    static tn_object objects[COUNT];
    for (int i = 0; i < COUNT; i++)
        objects[i] = make_drifter(TN_TYPE(Drift));
    runs = 0;
    run_tick();
    assert_int_in_range(runs, 1, COUNT / 64);
    for (int i = 0; i < COUNT / 2; i++)
        tn_destroy(world, objects[i * 1237 % COUNT]);
    run_tick();
    for (int i = 0; i < COUNT / 2; i++)
        objects[i * 1237 % COUNT] = make_drifter(TN_TYPE(Drift));
    run_tick();
    runs = 0;
    run_tick();
    assert_int_in_range(runs, 1, COUNT / 64);
    for (int i = 0; i < COUNT; i++)
        assert_near(tn_get(world, objects[i * 1237 % COUNT], Position)->value.x,
                    i < COUNT / 2 ? 2 : 4, 0);
}

TEST(runs_leave_out_the_disabled_and_suit_a_larger_derived_type)
{
    use_types(TN_TYPE(WideDrift));
    tn_object objects[200];
    for (int i = 0; i < 200; i++) {
        objects[i] = make_drifter(i % 50 < 10 ? TN_TYPE(WideDrift) : TN_TYPE(Drift));
        tn_set_object_enabled(world, objects[i], i % 7 != 0);
        if (i % 9 == 0)
            add(make(NULL), Position);
    }
    run_tick();
    for (int i = 0; i < 200; i++)
        assert_near(tn_get(world, objects[i], Position)->value.x, i % 7 != 0, 0);
}

TEST(what_comes_with_a_run_is_required)
{
    use_types(TN_TYPE(Drift));
    tn_object object = make_drifter(TN_TYPE(Drift));
    add(make("bare"), Drift);
    assert_false(tn_world_apply(world));
    expect_error("missing-need", "bare", "Position");
    assert_false(tn_remove(world, object, Position));
    expect_error("required", "Drift");
}

TEST(a_draw_runs_pre_render_then_the_matching_draws_between_the_subsystems)
{
    add(make("a"), Probe);
    add(make("off"), Probe, .disabled = true);
    tn_world_subsystem(world, &physics);
    apply();
    watched = ~0u;
    tn_world_draw(world, &(tn_frame){.alpha = 0.25f, .render_types = TN_RENDER_3D | TN_RENDER_UI});
    assert_journal("pre_render:a begin:physics:0.25 draw:a end:physics");
    tn_world_draw(world, &(tn_frame){.render_types = TN_RENDER_UI});
    assert_journal("pre_render:a begin:physics:0 end:physics");
}

TEST(subsystems_are_made_once_run_in_order_and_outlive_components)
{
    assert_null(tn_world_find_subsystem(world, &physics));
    assert_string_equal(tn_world_subsystem(world, &physics), "physics");
    tn_world_subsystem(world, &early);
    assert_ptr_equal(tn_world_subsystem(world, &early), tn_world_find_subsystem(world, &early));
    add(make("a"), Probe);
    run_tick();
    assert_journal("create:early step:early step:physics commit:physics");
    tn_world_freeze(world, true);
    tn_world_freeze(world, true);
    assert_true(tn_world_is_frozen(world));
    tn_world_freeze(world, false);
    watched = ON(DETACH);
    renew_world(NULL);
    assert_journal("freeze:physics thaw:physics detach:a destroy:physics");
}

static void fail_update(Probe *self, const tn_tick *tick)
{
    if (self->first)
        tn_fail(tick->world, tick->self, "broke");
}

TEST(a_tick_that_reports_an_error_still_finishes_and_returns_false)
{
    add(make("a"), Probe, .data = &(Probe){1, 0});
    add(make("b"), Probe);
    hooks[TN_PHASE_UPDATE] = fail_update;
    watched = ON(COMMIT);
    assert_false(tn_world_tick(world, (tn_step){0}));
    assert_false(tn_world_tick(world, (tn_step){0}));
    expect_error(NULL, "broke");
    assert_journal("commit:a commit:b commit:a commit:b");
}

TEST(random_numbers_depend_on_the_seed_alone)
{
    tn_world *twin = tn_world_create(&(tn_world_def){.registry = registry});
    tn_world *other = tn_world_create(&(tn_world_def){.registry = registry, .seed = 1});
    int tenths[10] = {0}, alike = 0;
    for (int i = 0; i < 10000; i++) {
        float number = tn_random(world);
        assert_true(number >= 0 && number < 1 && number == tn_random(twin));
        alike += number == tn_random(other);
        tenths[(int)(number * 10)]++;
    }
    for (int i = 0; i < 10; i++)
        assert_int_in_range(tenths[i], 850, 1150);
    assert_true(alike < 3 && tn_random_state(world) == tn_random_state(twin));
    tn_random_bits(twin);
    assert_true(tn_random_state(world) != tn_random_state(twin));
    tn_world_destroy(twin);
    tn_world_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_tick_is_safe_point_update_step_and_commit),
        WORLD_TEST(edit_mode_commits_but_neither_updates_nor_steps),
        WORLD_TEST(a_callback_is_told_its_tick_and_its_component),
        WORLD_TEST(types_update_by_order_and_then_as_they_were_registered),
        WORLD_TEST(objects_made_together_come_in_long_runs_also_after_churn),
        WORLD_TEST(runs_leave_out_the_disabled_and_suit_a_larger_derived_type),
        WORLD_TEST(what_comes_with_a_run_is_required),
        WORLD_TEST(a_draw_runs_pre_render_then_the_matching_draws_between_the_subsystems),
        WORLD_TEST(subsystems_are_made_once_run_in_order_and_outlive_components),
        WORLD_TEST(a_tick_that_reports_an_error_still_finishes_and_returns_false),
        WORLD_TEST(random_numbers_depend_on_the_seed_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
