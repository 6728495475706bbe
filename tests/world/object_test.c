#include "fixture.h"

static tn_object make_tagged(const char *tags)
{
    tn_object_def def = tn_default_object_def();
    def.tags = tags;
    return tn_create(world, &def);
}

static void note_children(tn_object parent)
{
    for (tn_object at = tn_first_child(world, parent); !TN_IS_NULL(at);
         at = tn_next_sibling(world, at))
        note("%s", tn_name(world, at));
}

TEST(an_object_exists_from_creation_until_the_safe_point_that_destroys_it)
{
    tn_object object = make("crate");
    assert_true(tn_exists(world, object));
    assert_true(tn_destroy(world, object));
    assert_true(tn_destroy(world, object));
    assert_string_equal(tn_name(world, object), "crate");
    assert_int_equal(tn_object_count(world), 1);
    apply();
    assert_false(tn_exists(world, object));
    assert_false(tn_destroy(world, object));
    assert_int_equal(tn_object_count(world), 0);
}

TEST(a_handle_stays_stale_however_often_its_slot_is_used)
{
    tn_object stale = make(NULL), fresh = stale;
    tn_ref stale_ref = add(stale, Position);
    for (int i = 0; i < 70000; i++) {
        tn_destroy(world, fresh);
        tn_world_apply(world);
        fresh = tn_create(world, NULL);
        tn_add(world, fresh, Position);
        assert_int_equal(fresh.index, stale.index);
        assert_false(tn_exists(world, stale) || tn_deref(world, stale_ref, Position));
    }
}

TEST(an_object_keeps_its_own_copy_of_its_name_tags_and_place)
{
    char name[] = "wolf", tags[] = "enemy  furry";
    tn_object_def def = tn_default_object_def();
    def.name = name;
    def.tags = tags;
    def.at = (tn_location){"yard.xml", 4, 2, 0};
    tn_object wolf = tn_create(world, &def);
    name[0] = tags[0] = 'X';
    run_tick();
    assert_string_equal(tn_name(world, wolf), "wolf");
    assert_true(tn_has_tag(world, wolf, "enemy") && tn_has_tag(world, wolf, "furry"));
    assert_false(tn_has_tag(world, wolf, "fur") || tn_has_tag(world, wolf, ""));
    assert_int_equal(tn_object_location(world, wolf).line, 4);
    assert_string_equal(tn_name(world, make(NULL)), "");
}

TEST(the_list_of_a_tag_follows_objects_as_they_come_and_go)
{
    tn_object first = make_tagged("enemy"), second = make_tagged("big enemy");
    make_tagged("friend");
    apply();
    int count;
    const tn_object *enemies = tn_tagged(world, "enemy", &count);
    assert_int_equal(count, 2);
    assert_same_object(enemies[1], second);
    tn_destroy(world, first);
    apply();
    assert_same_object(*tn_tagged(world, "enemy", &count), second);
    assert_int_equal(count, 1);
    make_tagged("enemy");
    apply();
    tn_tagged(world, "enemy", &count);
    assert_int_equal(count, 2);
}

TEST(a_name_is_unique_among_siblings_and_has_no_separator)
{
    tn_object cart = make("cart");
    make_child(cart, "cart");
    tn_object_def def = tn_default_object_def();
    def.name = "cart";
    assert_true(TN_IS_NULL(tn_create(world, &def)));
    expect_error("duplicate-name", "cart");
    const char *bad[] = {"a.b", "a/b", "a:b"};
    for (int i = 0; i < 3; i++) {
        def.name = bad[i];
        assert_true(TN_IS_NULL(tn_create(world, &def)));
        expect_error("bad-name", bad[i]);
    }
    assert_int_equal(tn_object_count(world), 2);
    tn_destroy(world, cart);
    apply();
    make("cart");
}

TEST(a_name_is_looked_for_among_children_then_siblings_then_outward)
{
    tn_object outer = make("wheel"), cart = make("cart"), axle = make_child(cart, "axle");
    assert_same_object(tn_find(world, axle, "wheel"), outer);
    tn_object sibling = make_child(cart, "wheel");
    assert_same_object(tn_find(world, axle, "wheel"), sibling);
    tn_object child = make_child(axle, "wheel");
    assert_same_object(tn_find(world, axle, "wheel"), child);
    assert_same_object(tn_find(world, TN_NO_OBJECT, "cart/axle/wheel"), child);
    assert_same_object(tn_find(world, child, "cart/wheel"), sibling);
    assert_same_object(tn_find_child(world, TN_NO_OBJECT, "wheel"), outer);
    const char *absent[] = {"axle", "cart/", "/cart", "cart//axle", "", "car"};
    for (int i = 0; i < 6; i++)
        assert_true(TN_IS_NULL(tn_find(world, TN_NO_OBJECT, absent[i])));
}

TEST(children_keep_the_order_in_which_they_were_added)
{
    tn_object late = make("late"), root = make("root");
    make_child(root, "a");
    tn_object b = make_child(root, "b");
    make_child(root, "c");
    tn_set_parent(world, late, root, TN_KEEP_LOCAL);
    tn_destroy(world, b);
    assert_true(TN_IS_NULL(tn_parent(world, late)));
    note_children(TN_NO_OBJECT);
    assert_journal("late root");
    apply();
    note_children(root);
    assert_journal("a c late");
    assert_same_object(tn_parent(world, late), root);
    assert_same_object(tn_find_child(world, root, "late"), late);
    assert_true(TN_IS_NULL(tn_find_child(world, TN_NO_OBJECT, "late")));
}

TEST(children_go_with_their_parent_and_before_it)
{
    tn_object root = make("root"), a = make_child(root, "a");
    tn_object objects[] = {root, a, make_child(a, "inner"), make_child(root, "b"), make("other")};
    for (int i = 0; i < 5; i++)
        add(objects[i], Probe);
    apply();
    watched = ON(DETACH);
    tn_destroy(world, root);
    tn_destroy(world, a);
    apply();
    assert_journal("detach:b detach:inner detach:a detach:root");
    assert_int_equal(tn_object_count(world), 1);
}

TEST(a_child_that_leaves_first_outlives_its_parent)
{
    tn_object root = make("root"), saved = make_child(root, "saved"),
              lost = make_child(root, "lost");
    apply();
    tn_set_parent(world, saved, TN_NO_OBJECT, TN_KEEP_LOCAL);
    tn_destroy(world, root);
    tn_set_parent(world, lost, TN_NO_OBJECT, TN_KEEP_LOCAL);
    apply();
    assert_true(tn_exists(world, saved));
    assert_false(tn_exists(world, lost));
}

TEST(a_cycle_or_a_clash_of_names_refuses_a_new_parent)
{
    tn_object root = make("root"), child = make_child(root, "twin"), twin = make("twin");
    apply();
    tn_set_parent(world, root, child, TN_KEEP_LOCAL);
    assert_false(tn_world_apply(world));
    expect_error("cycle", "root");
    tn_set_parent(world, twin, root, TN_KEEP_LOCAL);
    assert_false(tn_world_apply(world));
    expect_error("duplicate-name", "twin");
    assert_true(TN_IS_NULL(tn_parent(world, root)) && TN_IS_NULL(tn_parent(world, twin)));
    assert_same_object(tn_find_child(world, TN_NO_OBJECT, "twin"), twin);
}

TEST(nesting_past_the_limit_is_refused_by_name)
{
    tn_object_def def = tn_default_object_def();
    for (int depth = 0; depth < TN_MAX_DEPTH; depth++)
        def.parent = make_child(def.parent, NULL);
    assert_true(TN_IS_NULL(tn_create(world, &def)));
    expect_error("limit", "128");

    tn_object pair = make("pair");
    make_child(pair, NULL);
    tn_set_parent(world, pair, tn_parent(world, def.parent), TN_KEEP_LOCAL);
    assert_false(tn_world_apply(world));
    expect_error("limit", "128");
}

TEST(many_objects_are_made_in_one_call_also_in_scattered_slots)
{
    enum { COUNT = 300 };
    tn_object objects[COUNT];
    Position positions[COUNT];
    for (int i = 0; i < COUNT; i++)
        positions[i] = (Position){{(float)i, 0, 0}};
    const tn_type *types[] = {TN_TYPE(Position), TN_TYPE(Health)};
    for (int round = 1; round <= 3; round++) {
        assert_true(
            tn_create_many(world, COUNT, types, 2, (const void *[]){positions, NULL}, objects));
        apply();
        for (int i = 0; i < COUNT; i++) {
            assert_near(tn_get(world, objects[i], Position)->value.x, i, 0);
            assert_near(tn_get(world, objects[i], Health)->current, 100, 0);
            if (i % 3 == 0)
                tn_destroy(world, objects[i]);
        }
        apply();
        assert_int_equal(count_matches((tn_query){.all = {types[0], types[1]}}), round * 200);
    }
    assert_false(tn_create_many(world, 5, (const tn_type *[]){TN_TYPE(Body)}, 1, NULL, NULL));
    expect_error("interface");
    assert_int_equal(tn_object_count(world), 600);
}

TEST(an_object_that_was_never_placed_stores_no_transform)
{
    enum { COUNT = 10000 };
    long before = heap.bytes;
    assert_true(tn_world_reserve(world, NULL, COUNT));
    for (int i = 0; i < COUNT; i++)
        assert_vec3_near(tn_scale(world, make(NULL)), 1, 1, 1, 0);
    run_tick();
    assert_true((heap.bytes - before) / COUNT < (long)sizeof(tn_quat));
}

TEST(the_list_of_a_tag_outlasts_other_tags_and_safe_points)
{
    tn_object enemy = make_tagged("enemy");
    int count;
    const tn_object *enemies = tn_tagged(world, "enemy", &count);
    tn_destroy(world, enemy);
    for (char tag[] = "a"; *tag <= 'z'; ++*tag) {
        make_tagged(tag);
        apply();
        tn_tagged(world, tag, &count);
    }
    assert_same_object(*enemies, enemy);
}

typedef struct Sample {
    tn_vec2 size;
    tn_euler turn;
    tn_color tint;
    tn_string word;
    tn_object target;
} Sample;

TN_COMPONENT(Sample, "Has fields of several kinds.",
    TN_FIELD(size, ""),
    TN_FIELD(turn, ""),
    TN_FIELD(tint, ""),
    TN_FIELD(word, ""),
    TN_FIELD(target, ""));

TEST(each_macro_makes_a_value_of_its_kind)
{
    use_types(TN_TYPE(Sample));
    tn_ref ref = add(make("x"), Sample);
    tn_set_field(world, ref, "size", TN_VEC2(1, 2));
    tn_set_field(world, ref, "turn", TN_ROTATION(10, 20, 30));
    tn_set_field(world, ref, "tint", TN_COLOR(1, 0.5f, 0, 0.25f));
    tn_set_field(world, ref, "word", TN_STRING(tn_string_make(world, "hi")));
    tn_set_field(world, ref, "target", TN_OBJECT(ref.object));
    const Sample *sample = tn_deref(world, ref, Sample);
    assert_true(sample->size.y == 2 && sample->turn.z == 30 && sample->tint.a == 0.25f);
    assert_string_equal(tn_string_text(world, sample->word), "hi");
    assert_same_object(sample->target, ref.object);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_object_exists_from_creation_until_the_safe_point_that_destroys_it),
        WORLD_TEST(a_handle_stays_stale_however_often_its_slot_is_used),
        WORLD_TEST(an_object_keeps_its_own_copy_of_its_name_tags_and_place),
        WORLD_TEST(the_list_of_a_tag_follows_objects_as_they_come_and_go),
        WORLD_TEST(a_name_is_unique_among_siblings_and_has_no_separator),
        WORLD_TEST(a_name_is_looked_for_among_children_then_siblings_then_outward),
        WORLD_TEST(children_keep_the_order_in_which_they_were_added),
        WORLD_TEST(children_go_with_their_parent_and_before_it),
        WORLD_TEST(a_child_that_leaves_first_outlives_its_parent),
        WORLD_TEST(a_cycle_or_a_clash_of_names_refuses_a_new_parent),
        WORLD_TEST(nesting_past_the_limit_is_refused_by_name),
        WORLD_TEST(many_objects_are_made_in_one_call_also_in_scattered_slots),
        WORLD_TEST(an_object_that_was_never_placed_stores_no_transform),
        WORLD_TEST(the_list_of_a_tag_outlasts_other_tags_and_safe_points),
        WORLD_TEST(each_macro_makes_a_value_of_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
