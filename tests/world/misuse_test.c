// A stale handle, a wrong type or a NULL is an error or a neutral answer, and never a crash.
#include "fixture.h"

#include <tenon/pool.h>

#define assert_refused(call)    \
    do {                        \
        assert_false(call);     \
        if (world)              \
            expect_error(NULL); \
    } while (0)

static const tn_vec3 one = {1, 1, 1};

static void ignore(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)context, (void)tick, (void)event;
}

static void check_object_reads(tn_object bad)
{
    assert_false(tn_exists(world, bad) || tn_object_enabled(world, bad) || tn_moved(world, bad) ||
                 tn_teleported(world, bad));
    assert_false(*tn_name(world, bad) || *tn_tags(world, bad) || tn_has_tag(world, bad, "tag"));
    assert_false(tn_destroy(world, bad));
    assert_null(tn_object_location(world, bad).file);
    assert_true(TN_IS_NULL(tn_parent(world, bad)) && TN_IS_NULL(tn_next_sibling(world, bad)));
    if (!TN_IS_NULL(bad))
        assert_true(TN_IS_NULL(tn_first_child(world, bad)) &&
                    TN_IS_NULL(tn_find_child(world, bad, "live")));
    const tn_vec3 zeros[] = {tn_position(world, bad),
                             tn_velocity(world, bad),
                             tn_angular_velocity(world, bad),
                             tn_world_position(world, bad),
                             tn_interpolated(world, bad, 0.5f).origin,
                             tn_pending_world_transform(world, bad).origin,
                             tn_pending_velocity(world, bad),
                             tn_pending_angular_velocity(world, bad)};
    for (size_t i = 0; i < sizeof zeros / sizeof *zeros; i++)
        assert_vec3_near(zeros[i], 0, 0, 0, 0);
    assert_vec3_near(tn_scale(world, bad), 1, 1, 1, 0);
    assert_true(tn_rotation(world, bad).w == 1 && tn_world_transform(world, bad).x.x == 1);
    assert_null(tn_get(world, bad, Probe));
    assert_null_ref(tn_find_component(world, bad, NULL, NULL));
    assert_int_equal(tn_list_components(world, bad, NULL, NULL, 0), 0);
    assert_no_errors(diagnostics);
}

static void check_object_writes(tn_object bad)
{
    assert_refused(tn_set_object_enabled(world, bad, false));
    assert_refused(tn_set_parent(world, bad, TN_NO_OBJECT, TN_KEEP_LOCAL));
    assert_refused(tn_set_position(world, bad, one));
    assert_refused(tn_set_rotation(world, bad, TN_QUAT_IDENTITY));
    assert_refused(tn_set_scale(world, bad, one));
    assert_refused(tn_set_velocity(world, bad, one));
    assert_refused(tn_set_angular_velocity(world, bad, one));
    assert_refused(tn_translate(world, bad, one));
    assert_refused(tn_rotate(world, bad, TN_QUAT_IDENTITY));
    assert_refused(tn_teleport(world, bad, one));
    assert_refused(tn_set_world_pose(world, bad, one, TN_QUAT_IDENTITY));
    assert_refused(tn_add(world, bad, Probe));
    assert_refused(tn_add_component(world, bad, &(tn_component_def){.type = TN_TYPE(Probe)}).pool);
    assert_refused(tn_remove(world, bad, Probe));
    assert_refused(tn_edit(world, bad, Probe, first));
    if (TN_IS_NULL(bad))
        return;
    tn_object_def def = tn_default_object_def();
    def.parent = bad;
    assert_refused(tn_create(world, &def).generation);
    assert_refused(tn_set_parent(world, tn_find(world, TN_NO_OBJECT, "live"), bad, TN_KEEP_LOCAL));
    assert_refused(
        tn_listen(world, &(tn_listener_def){.event = "ping", .object = bad, .function = ignore})
            .generation);
}

static void check_ref(tn_ref bad)
{
    assert_false(tn_deref(world, bad, Probe) || tn_interface(world, bad, Body) ||
                 tn_component_type(world, bad));
    assert_false(*tn_component_name(world, bad) || tn_component_location(world, bad).file);
    assert_false(tn_is_attached(world, bad) || tn_enabled(world, bad));
    assert_false(tn_is_changed(world, bad) || tn_is_marked(world, bad, Probe, first));
    assert_null_ref(tn_component_parent(world, bad));
    assert_no_errors(diagnostics);
    assert_refused(tn_remove_component(world, bad));
    assert_refused(tn_set_enabled(world, bad, false));
    assert_refused(tn_set_children_enabled(world, bad, false));
    assert_refused(tn_get_field(world, bad, "first").kind);
    assert_refused(tn_set_field(world, bad, "first", TN_INT(1)));
    assert_refused(tn_set_field_text(world, bad, "first", "1"));
    assert_refused(tn_link(world, bad, "first", "live"));
    assert_refused(tn_call_method(world, bad, "damage", NULL, 0, NULL));
    assert_refused(tn_mark(world, bad, Probe, first));
    assert_refused(tn_unmark(world, bad, Probe, first));
    assert_refused(tn_mark_all(world, bad));
    assert_refused(tn_unmark_all(world, bad));
    assert_refused(tn_carry(world, bad));
    assert_refused(tn_raise(world, bad, "ping", TN_NO_OBJECT, TN_INT(0)));
    assert_refused(tn_fail(world, bad, "failed"));
}

TEST(every_function_survives_a_null_stale_or_made_up_handle)
{
    tn_ref stale = add(make("old"), Probe);
    tn_destroy(world, stale.object);
    apply();
    tn_ref live = add(make("live"), Probe);
    tn_set_position(world, live.object, one);
    apply();
    const tn_object objects[] = {TN_NO_OBJECT, stale.object, {5, 1},
                                 {5, 0},       {64, 1},      {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < sizeof objects / sizeof *objects; i++) {
        check_object_reads(objects[i]);
        check_object_writes(objects[i]);
        check_ref((tn_ref){objects[i], live.pool, live.generation});
    }
    check_ref((tn_ref){live.object, 0, live.generation});
    check_ref((tn_ref){live.object, UINT32_MAX, live.generation});
    check_ref((tn_ref){live.object, live.pool, live.generation + 1});
    assert_false(tn_unlisten(world, (tn_listener){0, 0}) ||
                 tn_unlisten(world, (tn_listener){9, 9}));
    assert_null(tn_world_service(world, (tn_service){77}));
    run_tick();
    assert_true(tn_enabled(world, live) && tn_object_count(world) == 1);
}

TEST(every_function_survives_a_null_world)
{
    tn_ref ref = add(make("live"), Probe);
    tn_world_destroy(world);
    world = NULL;
    check_object_reads(ref.object);
    check_object_writes(ref.object);
    check_ref(ref);
    int count = 1;
    assert_false(tn_world_tick(NULL, (tn_step){0}) || tn_world_apply(NULL) ||
                 tn_world_reserve(NULL, NULL, 1));
    assert_false(tn_world_ticks(NULL) || tn_object_count(NULL) || tn_world_setup(NULL) ||
                 tn_world_diagnostics(NULL));
    assert_false(tn_random_bits(NULL) || tn_random_state(NULL) || tn_world_is_frozen(NULL) ||
                 tn_world_needs_redraw(NULL));
    assert_false(tn_create(NULL, NULL).generation || tn_create_many(NULL, 1, NULL, 0, NULL, NULL) ||
                 tn_spawn(NULL, NULL, NULL).generation);
    assert_false(tn_first_child(NULL, TN_NO_OBJECT).generation || tn_tagged(NULL, "tag", &count) ||
                 count);
    assert_false(tn_string_make(NULL, "a").generation || *tn_string_text(NULL, (tn_string){0, 1}));
    assert_false(tn_list_make(NULL, TN_KIND_INT, &count, 1).generation ||
                 tn_list_items(NULL, (tn_list){0, 1}, &count));
    assert_false(tn_world_subsystem(NULL, NULL) || tn_world_service(NULL, (tn_service){1}) ||
                 tn_unlisten(NULL, (tn_listener){0, 1}));
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Probe)}}), 0);
    tn_world_draw(NULL, NULL);
    tn_world_freeze(NULL, true);
    tn_world_request_redraw(NULL);
    tn_visit_pending(NULL, NULL, NULL);
}

TEST(every_function_survives_a_null_argument)
{
    tn_ref ref = add(make("live"), Health);
    tn_object object = ref.object;
    apply();
    assert_null(tn_world_create(NULL));
    assert_refused(tn_world_create(&(tn_world_def){.diagnostics = diagnostics}));
    assert_refused(tn_add_type(world, object, NULL));
    assert_refused(tn_add_component(world, object, NULL).pool);
    assert_refused(tn_remove_type(world, object, NULL));
    assert_refused(tn_get_type(world, object, NULL));
    assert_refused(tn_edit_at(world, object, NULL, 0));
    assert_refused(tn_mark_at(world, ref, NULL, 0));
    assert_refused(tn_create_many(world, 1, NULL, 1, NULL, NULL));
    assert_refused(tn_create_many(world, 1, (const tn_type *[]){NULL}, 1, NULL, NULL));
    assert_refused(tn_get_field(world, ref, NULL).kind);
    assert_refused(tn_set_field(world, ref, NULL, TN_INT(1)));
    assert_refused(tn_set_field_text(world, ref, "max", NULL));
    assert_refused(tn_link(world, ref, NULL, NULL));
    assert_refused(tn_call_method(world, ref, NULL, NULL, 0, NULL));
    assert_refused(tn_call_method(world, ref, "damage", NULL, 1, NULL));
    assert_refused(tn_raise(world, ref, NULL, TN_NO_OBJECT, TN_NO_VALUE));
    assert_refused(tn_listen(world, NULL).generation);
    assert_refused(tn_listen(world, &(tn_listener_def){.event = "ping"}).generation);
    assert_refused(tn_spawn(world, NULL, NULL).generation);
    assert_refused(tn_template_create(registry, NULL, diagnostics));
    assert_refused(tn_template_create(NULL, &(tn_template_def){0}, diagnostics));
    assert_refused(tn_world_subsystem(world, NULL));
    assert_refused(tn_list_make(world, TN_KIND_INT, NULL, 3).generation);
    tn_run run = tn_select(world, NULL);
    assert_refused(tn_next(&run));

    assert_false(tn_next(NULL) || tn_run_object(&run, 0).generation ||
                 tn_run_ref(&run, 9, 0).pool || tn_tick_ref(NULL, 0).pool);
    assert_false(tn_find(world, object, NULL).generation ||
                 tn_find_child(world, object, NULL).generation);
    assert_false(tn_has_tag(world, object, NULL) || tn_tagged(world, NULL, NULL) ||
                 tn_interface_of(world, ref, NULL));
    assert_false(tn_string_make(world, NULL).generation ||
                 tn_list_items(world, (tn_list){0}, NULL));
    assert_false(tn_pool_alloc(NULL).generation || tn_pool_get(NULL, (tn_handle){0, 1}) ||
                 tn_pool_count(NULL));
    assert_false(tn_pool_free(NULL, (tn_handle){0, 1}) || tn_pool_reserve(NULL, 1) ||
                 tn_pool_next(NULL, NULL));
    assert_false(tn_services_get_named(NULL, "A") || tn_services_get_named(services, NULL) ||
                 tn_services_add_named(NULL, "A", &run));
    assert_true(tn_template_object(NULL).enabled);
    tn_template_destroy(NULL);
    tn_pool_destroy(NULL);
    tn_diagnostics_clear(diagnostics);
}

TEST(a_wrong_type_is_an_error_that_names_it)
{
    static const tn_type stranger = {.name = "Stranger", .size = 4, .alignment = 4};
    tn_ref health = add(make("wolf"), Health);
    assert_null(tn_deref(world, health, Probe));
    expect_error("wrong-type", "Health", "Probe");
    assert_null(tn_add_type(world, health.object, &stranger));
    expect_error("unregistered", "Stranger", "tn_register");
    assert_false(tn_world_reserve(world, &stranger, 1));
    expect_error("unregistered", "Stranger");
    assert_null(tn_add(world, health.object, Body));
    expect_error("interface", "Body");
    assert_false(tn_remove(world, health.object, Probe));
    expect_error("no-component", "Probe", "wolf");
}

TEST(a_number_that_makes_no_sense_is_an_error)
{
    tn_object object = make(NULL);
    assert_refused(tn_world_tick(world, (tn_step){.dt = NAN}));
    assert_refused(tn_world_tick(world, (tn_step){.dt = -1}));
    assert_refused(tn_create_many(world, -1, NULL, 0, NULL, NULL));
    assert_refused(tn_world_reserve(world, NULL, UINT32_MAX));
    assert_refused(
        tn_add_component(world, object, &(tn_component_def){.type = TN_TYPE(Probe), .parent = 1})
            .pool);
    assert_refused(tn_list_make(world, TN_KIND_LIST, &(tn_list){0}, 1).generation);
    assert_int_equal(tn_world_ticks(world), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_function_survives_a_null_stale_or_made_up_handle),
        WORLD_TEST(every_function_survives_a_null_world),
        WORLD_TEST(every_function_survives_a_null_argument),
        WORLD_TEST(a_wrong_type_is_an_error_that_names_it),
        WORLD_TEST(a_number_that_makes_no_sense_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
