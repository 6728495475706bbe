// However holes, spill pages and tidying have arranged the rows, queries and look-ups agree with a
// plain table of who has what.
#include "fixture.h"

#include <tenon/lookup.h>

enum { SLOTS = 9000, TYPES = 2 };

static tn_object objects[SLOTS];
static const tn_lookup *lookups[TYPES];
static bool has[SLOTS][TYPES], disabled[SLOTS];
static const tn_type *types[TYPES] = {TN_TYPE(Position), TN_TYPE(Velocity)};

static int below(int limit)
{
    return (int)(tn_random_bits(world) % (uint32_t)limit);
}

static void toggle(int slot, int type)
{
    if (has[slot][type]) {
        assert_true(tn_remove_type(world, objects[slot], types[type]));
        disabled[slot] &= type != 0;
    } else {
        Position *added = tn_add_type(world, objects[slot], types[type]);
        added->value = (tn_vec3){(float)slot, (float)type, 0};
    }
    has[slot][type] = !has[slot][type];
}

static void change(int slot, int how)
{
    if (TN_IS_NULL(objects[slot])) {
        objects[slot] = make(NULL);
        has[slot][0] = has[slot][1] = disabled[slot] = false;
        toggle(slot, 0);
        toggle(slot, 1);
    } else if (how < TYPES) {
        toggle(slot, how);
    } else if (how == TYPES) {
        assert_true(tn_destroy(world, objects[slot]));
        objects[slot] = TN_NO_OBJECT;
    } else if (how == TYPES + 1 && has[slot][0]) {
        disabled[slot] = !disabled[slot];
        tn_set_enabled(world, tn_find_component(world, objects[slot], types[0], NULL),
                       !disabled[slot]);
    }
}

// Returns the number of runs.
static int check_query(bool joined)
{
    int seen[SLOTS] = {0}, runs = 0;
    tn_query query = {.all = {types[0], joined ? types[1] : NULL}};
    for (tn_run run = tn_select(world, &query); tn_next(&run); runs++) {
        for (int i = 0; i < run.count; i++) {
            int slot = (int)((Position *)run.all[0])[i].value.x;
            seen[slot]++;
            assert_same_object(tn_run_object(&run, i), objects[slot]);
            if (joined)
                assert_vec3_near(((Velocity *)run.all[1])[i].value, (float)slot, 1, 0, 0);
        }
    }
    for (int slot = 0; slot < SLOTS; slot++)
        assert_int_equal(seen[slot], !TN_IS_NULL(objects[slot]) && has[slot][0] &&
                                         !disabled[slot] && (!joined || has[slot][1]));
    return runs;
}

static void check_lookups(void)
{
    for (int slot = 0; slot < SLOTS; slot++) {
        for (int type = 0; type < TYPES && !TN_IS_NULL(objects[slot]); type++) {
            const Position *found = tn_get_type(world, objects[slot], types[type]);
            assert_int_equal(found != NULL, has[slot][type]);
            assert_ptr_equal(tn_lookup_get(lookups[type], objects[slot]), found);
            if (found)
                assert_vec3_near(found->value, (float)slot, (float)type, 0, 0);
        }
    }
}

TEST(rows_stay_with_their_objects_through_any_churn)
{
    memset(objects, 0, sizeof objects);
    for (int type = 0; type < TYPES; type++)
        lookups[type] = tn_lookup_of(world, types[type]);
    for (int slot = 0; slot < SLOTS / 2; slot++)
        change(slot, 0);
    apply();
    for (int round = 0; round < 150; round++) {
        int first = below(SLOTS), end = first + below(SLOTS - first) + 1;
        int one_in = 1 << below(4) * 3, how = below(TYPES + 4);
        for (int slot = round % 8 ? first : 0; slot < end; slot++)
            if (!below(one_in))
                change(slot, how);
        apply();
        check_query(false);
        check_query(true);
        check_lookups();
    }
}

TEST(long_runs_come_back_after_churn)
{
    memset(objects, 0, sizeof objects);
    for (int slot = 0; slot < SLOTS; slot++)
        change(slot, 0);
    apply();
    for (int slot = 0; slot < SLOTS; slot++)
        if (below(3) == 0)
            change(slot, TYPES);
    apply();
    assert_true(check_query(true) > SLOTS / 8);
    for (int pass = 0; pass < 2; pass++) {
        check_query(true);
        apply();
    }
    assert_int_equal(check_query(true), 1);
}

TEST(spawning_one_template_many_times_gives_each_object_its_own_copy)
{
    const tn_component_def parts[] = {{.type = types[0], .data = &(Position){{1, 2, 3}}},
                                      {.type = types[1]}};
    tn_template *source = tn_template_create(
        registry, &(tn_template_def){.components = parts, .component_count = 2}, diagnostics);
    for (int slot = 0; slot < 1000; slot++) {
        if (below(50) == 0)
            tn_add(world, make(NULL), Position)->value.x = -1;
        if (below(300) == 0)
            apply();
        objects[slot] = tn_spawn(world, source, NULL);
        tn_get(world, objects[slot], Position)->value.x += (float)slot;
    }
    apply();
    for (int slot = 0; slot < 1000; slot++)
        assert_vec3_near(tn_get(world, objects[slot], Position)->value, (float)slot + 1, 2, 3, 0);
    assert_int_equal(count_matches((tn_query){.all = {types[0], types[1]}}), 1000);
    tn_template_destroy(source);
}

TEST(a_lookup_gives_what_get_gives)
{
    const tn_lookup *rigids = tn_lookup_of(world, TN_TYPE(Rigid));
    tn_create_many(world, 200, (const tn_type *[]){TN_TYPE(Rigid)}, 1, NULL, objects);
    apply();
    tn_destroy(world, objects[0]);
    tn_remove(world, objects[70], Rigid);
    apply();
    assert_null(tn_lookup_get(rigids, objects[0]));
    assert_null(tn_lookup_get(rigids, objects[70]));
    assert_null(tn_lookup_get(rigids, TN_NO_OBJECT));
    Heavy *derived = tn_add(world, objects[70], Heavy);
    assert_ptr_equal(tn_lookup_get(rigids, objects[70]), derived);
    assert_null(tn_lookup_get(tn_lookup_of(world, NULL), objects[1]));
    expect_error("unregistered");
}

TEST(a_lookup_tells_an_object_from_an_earlier_one_of_its_index)
{
    const tn_type *const rigid[] = {TN_TYPE(Rigid)};
    const tn_lookup *rigids = tn_lookup_of(world, TN_TYPE(Rigid));
    tn_create_many(world, 200, rigid, 1, NULL, objects);
    apply();
    tn_object first = objects[70], heir;
    assert_ptr_equal(tn_lookup_get(rigids, first), tn_get(world, first, Rigid));
    assert_null(tn_lookup_get(rigids, (tn_object){first.index, first.generation + 2}));
    tn_destroy(world, first);
    apply();
    tn_create_many(world, 1, rigid, 1, NULL, &heir);
    apply();
    assert_int_equal(heir.index, first.index);
    assert_null(tn_lookup_get(rigids, first));
    assert_non_null(tn_lookup_get(rigids, heir));
    assert_ptr_equal(tn_lookup_get(rigids, heir), tn_get(world, heir, Rigid));
}

TEST(tagged_objects_are_listed_as_they_come_and_go)
{
    tn_object_def def = tn_default_object_def();
    def.tags = "red ball";
    tn_object first = tn_create(world, &def), second = tn_create(world, &def);
    def.tags = "balloon";
    tn_create(world, &def);
    int count;
    assert_same_object(tn_tagged(world, "ball", &count)[0], first);
    assert_int_equal(count, 2);
    tn_destroy(world, first);
    apply();
    assert_same_object(tn_tagged(world, "ball", &count)[0], second);
    assert_int_equal(count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(rows_stay_with_their_objects_through_any_churn),
        WORLD_TEST(long_runs_come_back_after_churn),
        WORLD_TEST(spawning_one_template_many_times_gives_each_object_its_own_copy),
        WORLD_TEST(a_lookup_gives_what_get_gives),
        WORLD_TEST(a_lookup_tells_an_object_from_an_earlier_one_of_its_index),
        WORLD_TEST(tagged_objects_are_listed_as_they_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
