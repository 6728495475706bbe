#include "fixture.h"

enum { COUNT = 1000 };

static tn_object objects[COUNT];

// Object i has a Position whose x is i, a Velocity if i is even, and a Health if 3 divides i.
static void populate(void)
{
    for (int i = 0; i < COUNT; i++) {
        objects[i] = make(NULL);
        if (i % 3 == 0)
            add(objects[i], Health, .data = &(Health){1, (float)i});
        tn_add(world, objects[i], Position)->value.x = (float)i;
        if (i % 2 == 0)
            tn_add(world, objects[i], Velocity)->value.x = (float)i;
    }
    run_tick();
}

TEST(a_query_lines_up_the_components_of_each_object)
{
    populate();
    int visits[COUNT] = {0};
    tn_query query = {.all = {TN_TYPE(Position), TN_TYPE(Velocity)}, .optional = {TN_TYPE(Health)}};
    for (tn_run run = tn_select(world, &query); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            int number = (int)((Position *)run.all[0])[i].value.x;
            visits[number]++;
            assert_same_object(tn_run_object(&run, i), objects[number]);
            assert_ptr_equal(tn_deref(world, tn_run_ref(&run, 1, i), Velocity),
                             (Velocity *)run.all[1] + i);
            assert_ptr_equal(run.optional[0] ? (Health *)run.optional[0] + i : NULL,
                             tn_get(world, objects[number], Health));
        }
    }
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(visits[i], i % 2 == 0);
}

TEST(excluded_types_and_disabled_components_are_left_out)
{
    populate();
    tn_query query = {.all = {TN_TYPE(Position)},
                      .none = {TN_TYPE(Velocity), TN_TYPE(Health), TN_TYPE(Rigid)}};
    assert_int_equal(count_matches(query), 333);
    tn_set_object_enabled(world, objects[1], false);
    tn_set_object_enabled(world, objects[5], false);
    tn_set_enabled(world, tn_find_component(world, objects[2], TN_TYPE(Velocity), NULL), false);
    apply();
    assert_int_equal(count_matches(query), 333 - 2 + 1);
    query.include_disabled = true;
    assert_int_equal(count_matches(query), 333);
}

TEST(a_query_can_keep_to_what_changed_or_moved)
{
    populate();
    for (int i = 0; i < COUNT; i += 25)
        tn_translate(world, objects[i], (tn_vec3){1, 0, 0});
    run_tick();
    for (int i = 0; i < COUNT; i += 15)
        tn_edit(world, objects[i], Position, value);
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Position)}, .moved = true}), 40);
    assert_int_equal(
        count_matches((tn_query){.all = {TN_TYPE(Position), TN_TYPE(Velocity)}, .changed = true}),
        34);
    assert_int_equal(
        count_matches((tn_query){.all = {TN_TYPE(Velocity), TN_TYPE(Position)}, .changed = true}),
        0);
    assert_int_equal(
        count_matches((tn_query){.all = {TN_TYPE(Position)}, .changed = true, .moved = true}), 14);
}

TEST(a_query_matches_derived_types_interfaces_and_each_of_several)
{
    for (int i = 0; i < 10; i++) {
        tn_object object = make(NULL);
        add(object, Position);
        add(object, Heavy, .data = &(Heavy){{1}, 1000});
        if (i < 3)
            add(object, Rigid, .data = &(Rigid){100});
        if (i < 1)
            add(object, Rigid, .data = &(Rigid){100});
    }
    apply();
    float mass = 0;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Position), TN_TYPE(Rigid)}});
         tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            mass += ((Rigid *)run.all[1])[i].mass;
    assert_near(mass, 410, 0);
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Body)}}), 14);
    assert_int_equal(
        count_matches((tn_query){.all = {TN_TYPE(Position)}, .none = {TN_TYPE(Rigid)}}), 0);
}

TEST(anything_may_be_changed_inside_the_loop)
{
    populate();
    int visits = 0;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Position)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++, visits++) {
            tn_object object = tn_run_object(&run, i), spawned = make(NULL);
            add(spawned, Position);
            add(spawned, Heavy);
            add(object, Position);
            tn_destroy(world, objects[COUNT - 1 - visits]);
            assert_near(((Position *)run.all[0])[i].value.x, visits, 0);
            assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Heavy)}}), 0);
        }
    }
    assert_int_equal(visits, COUNT);
    apply();
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Position)}}), COUNT);
}

TEST(a_safe_point_ends_a_query)
{
    populate();
    tn_run run =
        tn_select(world, &(tn_query){.all = {TN_TYPE(Health)}, .optional = {TN_TYPE(Velocity)}});
    assert_true(tn_next(&run));
    apply();
    assert_false(tn_next(&run));
    tn_diagnostics_clear(diagnostics);
}

TEST(a_faulty_query_is_an_error_and_yields_nothing)
{
    populate();
    assert_int_equal(count_matches((tn_query){.none = {TN_TYPE(Health)}}), 0);
    expect_error("bad-query");
    static const tn_type stranger = {.name = "Stranger", .size = 4, .alignment = 4};
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Position)}, .optional = {&stranger}}),
                     0);
    expect_error("unregistered", "Stranger");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_query_lines_up_the_components_of_each_object),
        WORLD_TEST(excluded_types_and_disabled_components_are_left_out),
        WORLD_TEST(a_query_can_keep_to_what_changed_or_moved),
        WORLD_TEST(a_query_matches_derived_types_interfaces_and_each_of_several),
        WORLD_TEST(anything_may_be_changed_inside_the_loop),
        WORLD_TEST(a_safe_point_ends_a_query),
        WORLD_TEST(a_faulty_query_is_an_error_and_yields_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
