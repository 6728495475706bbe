#include "fixture.h"

typedef struct {
    tn_ref health;
    tn_object home;
    tn_string motto;
    bool attached;
} Busy;

static int attached_now;

static void busy_attach(Busy *self, const tn_tick *tick)
{
    assert_non_null(tn_deref(tick->world, self->health, Health));
    assert_false(self->attached);
    self->attached = true;
    attached_now++;
}

static void busy_detach(Busy *self, const tn_tick *tick)
{
    (void)tick;
    assert_true(self->attached);
    self->attached = false;
    attached_now--;
}

static void busy_update(Busy *self, const tn_tick *tick)
{
    assert_true(self->attached && tn_deref(tick->world, self->health, Health));
    tn_translate(tick->world, tick->object, (tn_vec3){1, 0, 0});
    tn_set_velocity(tick->world, tick->object, (tn_vec3){(float)tick->number, 0, 0});
    tn_set_field(tick->world, self->health, "max", TN_FLOAT((float)tick->number + 1));
    tn_call_method(tick->world, self->health, "damage", &TN_FLOAT(1), 1, NULL);
}

TN_COMPONENT(Busy, "Moves, marks and raises on every tick.",
    TN_FIELD(home, ""),
    TN_FIELD(motto, ""),
    TN_NEEDS(health, Health),
    TN_ATTACH(busy_attach),
    TN_DETACH(busy_detach),
    TN_UPDATE(busy_update));

static tn_template *part, *whole;

static void make_templates(void)
{
    use_types(TN_TYPE(Busy));
    const tn_component_def parts[] = {{.type = TN_TYPE(Busy)},
                                      {.type = TN_TYPE(Health), .name = "hull"},
                                      {.type = TN_TYPE(Probe), .parent = 1}};
    tn_object_def def = tn_default_object_def();
    def.name = "part";
    def.position.y = 1;
    part = tn_template_create(
        registry, &(tn_template_def){.object = &def, .components = parts, .component_count = 2},
        diagnostics);
    whole = tn_template_create(registry,
                               &(tn_template_def){NULL, parts, 3,
                                                  &(tn_template_link){0, "home", "part"}, 1,
                                                  (const tn_template *[]){part}, 1},
                               diagnostics);
    assert_no_errors(diagnostics);
}

static void destroy_templates(void)
{
    tn_template_destroy(whole);
    tn_template_destroy(part);
}

static void count_event(void *count, const tn_tick *tick, const tn_event *event)
{
    (void)tick, (void)event;
    ++*(long *)count;
}

static void check_warm_ticks(bool churn)
{
    enum { COUNT = 300, WARM = 100, TICKS = 200 };
    make_templates();
    tn_object objects[COUNT];
    for (int i = 0; i < COUNT; i++)
        objects[i] = tn_spawn(world, whole, NULL);
    static long events;
    events = 0;
    tn_listen(world,
              &(tn_listener_def){.event = "damaged", .function = count_event, .context = &events});
    long calls = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == WARM)
            calls = heap.calls;
        for (int n = 0; churn && n < 20; n++) {
            tn_object *object = &objects[(tick * 20 + n) * 7 % COUNT];
            tn_destroy(world, *object);
            *object = tn_spawn(world, whole, NULL);
        }
        tn_set_enabled(world, tn_find_component(world, objects[0], TN_TYPE(Probe), NULL), tick % 2);
        run_tick();
        assert_int_equal(
            count_matches((tn_query){.all = {TN_TYPE(Busy), TN_TYPE(Health)}, .moved = true}),
            2 * COUNT);
        tn_world_draw(world, &(tn_frame){.render_types = TN_RENDER_ALL});
    }
    destroy_templates();
    assert_int_equal(events, 2 * COUNT * TICKS);
    assert_int_equal(heap.calls - calls, 0);
}

TEST(a_warm_tick_makes_no_heap_call)
{
    check_warm_ticks(false);
}

TEST(steady_spawning_and_destroying_makes_no_heap_call)
{
    check_warm_ticks(true);
}

TEST(reserved_room_is_filled_with_no_heap_call)
{
    enum { COUNT = 5000 };
    assert_true(tn_world_reserve(world, TN_TYPE(Position), COUNT));
    tn_add(world, tn_create(world, NULL), Position);
    run_tick();
    long calls = heap.calls;
    for (int i = 1; i < COUNT; i++)
        tn_add(world, tn_create(world, NULL), Position);
    run_tick();
    assert_int_equal(heap.calls - calls, 0);
}

// Any of these may fail. A later step then gets a null handle, which is one more error.
static void do_a_bit_of_everything(void)
{
    static long events;
    tn_object_def def = tn_default_object_def();
    def.name = "yard";
    def.tags = "outdoors";
    def.position.x = 1;
    tn_object yard = tn_create(world, &def), crowd[150] = {0};
    def.parent = yard;
    def.name = "hero";
    tn_object hero = tn_spawn(world, whole, &def), stray = tn_spawn(world, whole, NULL);
    tn_create_many(world, 150, (const tn_type *[]){TN_TYPE(Position), TN_TYPE(Heavy)}, 2, NULL,
                   crowd);
    tn_listen(world,
              &(tn_listener_def){
                  .event = "damaged", .object = hero, .function = count_event, .context = &events});
    tn_world_tick(world, (tn_step){.dt = 1});

    tn_set_field_text(world, tn_find_component(world, hero, TN_TYPE(Busy), NULL), "motto",
                      "onward");
    tn_world_reserve(world, TN_TYPE(Velocity), 100);
    for (int i = 0; i < 150; i += 7) {
        tn_add(world, crowd[i], Velocity);
        tn_add(world, crowd[i], Health);
        tn_add(world, crowd[i], Busy);
        tn_remove(world, crowd[i], Position);
        tn_set_parent(world, crowd[i + 1], crowd[i], TN_KEEP_WORLD);
        tn_destroy(world, crowd[i + 2]);
    }
    tn_set_parent(world, stray, yard, TN_KEEP_WORLD);
    tn_remove(world, hero, Busy);
    tn_world_tick(world, (tn_step){.dt = 1});

    int count;
    tn_tagged(world, "outdoors", &count);
    tn_set_object_enabled(world, crowd[0], false);
    tn_destroy(world, hero);
    tn_world_tick(world, (tn_step){.dt = 1});
}

// Checks an object and its descendants, and counts them and their Busy components.
static void check_tree(tn_object object, uint32_t *objects, int *busy)
{
    ++*objects;
    tn_ref refs[8];
    int count = tn_list_components(world, object, NULL, refs, 8);
    for (int i = 0; i < count; i++) {
        assert_true(tn_is_attached(world, refs[i]));
        *busy += tn_component_type(world, refs[i])->type == TN_TYPE(Busy);
    }
    tn_object parent = tn_parent(world, object);
    if (*tn_name(world, object))
        assert_same_object(tn_find_child(world, parent, tn_name(world, object)), object);
    tn_vec3 expected =
        tn_affine_point(tn_world_transform(world, parent), tn_position(world, object));
    assert_vec3_near(tn_world_position(world, object), expected.x, expected.y, expected.z, 1e-4);
    for (tn_object child = tn_first_child(world, object); !TN_IS_NULL(child);
         child = tn_next_sibling(world, child)) {
        assert_same_object(tn_parent(world, child), object);
        check_tree(child, objects, busy);
    }
}

static void check_whole(void)
{
    uint32_t objects = 0;
    int busy = 0;
    for (tn_object root = tn_first_child(world, TN_NO_OBJECT); !TN_IS_NULL(root);
         root = tn_next_sibling(world, root))
        check_tree(root, &objects, &busy);
    assert_int_equal(objects, tn_object_count(world));
    assert_int_equal(busy, attached_now);
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Busy)}, .include_disabled = true}),
                     busy);
}

static void check_each_failure(bool keep_failing)
{
    make_templates();
    renew_world(NULL);
    long before = heap.requests;
    do_a_bit_of_everything();
    assert_no_errors(diagnostics);
    long requests = heap.requests - before;
    uint32_t objects = tn_object_count(world);
    for (long nth = 1; nth <= requests; nth++) {
        renew_world(NULL);
        assert_int_equal(attached_now, 0);
        heap.fail_at = heap.requests + nth;
        heap.keep_failing = keep_failing;
        do_a_bit_of_everything();
        assert_true(heap.refused > 0);
        heap.fail_at = 0;
        // Room that was only wanted for speed may be done without.
        if (tn_diagnostics_errors(diagnostics))
            assert_error(diagnostics, NULL, "out of memory");
        else
            assert_int_equal(tn_object_count(world), objects);
        tn_world_apply(world);
        tn_diagnostics_clear(diagnostics);
        tn_spawn(world, whole, NULL);
        run_tick();
        check_whole();
    }
    destroy_templates();
}

TEST(failing_each_allocation_in_turn_gives_an_error_and_a_whole_world)
{
    check_each_failure(false);
}

TEST(a_world_stays_whole_when_memory_runs_out_for_a_while)
{
    check_each_failure(true);
}

TEST(a_world_that_cannot_be_made_leaves_nothing_behind)
{
    tn_world *made = NULL;
    for (long nth = 1; !made; nth++) {
        test_allocator own;
        const tn_world_def def = {.registry = registry, .allocator = test_allocator_init(&own)};
        own.fail_at = nth;
        made = tn_world_create(&def);
        assert_int_equal(made == NULL, own.refused);
        tn_world_destroy(made);
        assert_all_freed(&own);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_warm_tick_makes_no_heap_call),
        WORLD_TEST(steady_spawning_and_destroying_makes_no_heap_call),
        WORLD_TEST(reserved_room_is_filled_with_no_heap_call),
        WORLD_TEST(failing_each_allocation_in_turn_gives_an_error_and_a_whole_world),
        WORLD_TEST(a_world_stays_whole_when_memory_runs_out_for_a_while),
        WORLD_TEST(a_world_that_cannot_be_made_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
