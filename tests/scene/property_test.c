// Random type trees, resolved by the scene and by the plainest reading of the rules, which copies
// everything and shares nothing. Set TENON_TEST_ROUNDS to run more of them.
#include "scene/fixture.h"

#include "base/arena.h"

#include <stdlib.h>

enum { TYPES = 6, MOST = 3, ROOM = 128, UNSET = -1 };

static const char *const part_names[] = {NULL, NULL, "p", "q"};
static const char *const child_names[] = {NULL, "a", "b", "c"};

// A component or an object, as declared or as resolved.
typedef struct item {
    const char *class, *name; // No class: an object.
    int values[3]; // An object's position, a Look's scale, or a Health's max and current.
    bool remove;
    int bases[MOST], base_count;
    bool applied[TYPES];
    struct item *items[ROOM];
    int count;
} item;

static tn_arena arena;
static uint64_t seed;
static item *types[TYPES];
static bool bad_removal;

static int roll(int sides)
{
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (int)((seed >> 33) % (uint64_t)sides);
}

static bool same(const item *a, const item *b)
{
    return a->class == b->class && a->name == b->name;
}

static item *new_item(const char *class, const char *name)
{
    item *made = tn_arena_alloc(&arena, sizeof *made);
    *made = (item){class, name, .values = {UNSET, UNSET, UNSET}};
    return made;
}

static void add(item *to, item *inner)
{
    assert_true(to->count < ROOM);
    to->items[to->count++] = inner;
}

static item *invent(const char *class, const char *name, int usable_types, int depth)
{
    static const char *const classes[] = {"Look", "Health"};
    item *made = new_item(class, name);
    for (int i = 0; i < 3; i++)
        made->values[i] = roll(3) ? UNSET : roll(50);
    for (int n = class || !usable_types ? 0 : roll(depth ? 2 : MOST + 1); n--;)
        made->bases[made->base_count++] = roll(usable_types);
    for (int n = depth < 2 ? roll(class ? 2 : 4) : 0; n--;) {
        const char *inner_class = class || roll(3) ? classes[roll(2)] : NULL;
        item *inner = invent(inner_class, (inner_class ? part_names : child_names)[roll(4)],
                             usable_types, depth + 1);
        if (made->base_count && roll(16) == 0) {
            inner = new_item(inner->class, inner->name);
            inner->remove = true;
        }
        bool taken = false;
        for (int i = 0; i < made->count; i++)
            taken |= inner->name && same(made->items[i], inner);
        if (!taken)
            add(made, inner);
    }
    return made;
}

static void write_item(tn_text *xml, const char *tag, const item *it)
{
    static const char *const fields[][3] = {{"position.x", "position.y", "position.z"},
                                            {"scale.x", "scale.y", "scale.z"},
                                            {"max", "current"}};
    const char *const *field = fields[!it->class ? 0 : it->class[0] == 'L' ? 1 : 2];
    tn_text_printf(xml, "<%s%s", tag, it->remove ? " remove='true'" : "");
    if (it->name)
        tn_text_printf(xml, " name='%s'", it->name);
    for (int i = 0; i < it->base_count; i++)
        tn_text_printf(xml, "%st%d%s", i ? " " : " extends='", it->bases[i],
                       i + 1 == it->base_count ? "'" : "");
    for (int i = 0; i < 3; i++)
        if (field[i] && it->values[i] != UNSET)
            tn_text_printf(xml, " %s='%d'", field[i], it->values[i]);
    tn_text_add(xml, ">");
    for (int i = 0; i < it->count; i++)
        write_item(xml, it->items[i]->class ? it->items[i]->class : "object", it->items[i]);
    tn_text_printf(xml, "</%s>\n", tag);
}

static void apply(item *to, const item *declared)
{
    for (int i = 0; i < declared->base_count; i++) {
        if (!to->applied[declared->bases[i]]) {
            to->applied[declared->bases[i]] = true;
            apply(to, types[declared->bases[i]]);
        }
    }
    for (int i = 0; i < 3; i++)
        if (declared->values[i] != UNSET)
            to->values[i] = declared->values[i];
    int inherited = to->count, kept = 0;
    bool paired[ROOM] = {0};
    for (int i = 0; i < declared->count; i++) {
        const item *inner = declared->items[i];
        int match = inner->class || inner->name ? 0 : inherited;
        while (match < inherited && (paired[match] || !same(to->items[match], inner)))
            match++;
        if (match < inherited) {
            paired[match] = true;
            to->items[match]->remove = inner->remove;
            apply(to->items[match], inner);
        } else if (inner->remove) {
            bad_removal = true;
        } else {
            add(to, new_item(inner->class, inner->name));
            apply(to->items[to->count - 1], inner);
        }
    }
    for (int i = 0; i < to->count; i++)
        if (!to->items[i]->remove)
            to->items[kept++] = to->items[i];
    to->count = kept;
}

static float value_or(const item *it, int i, float otherwise)
{
    return it->values[i] == UNSET ? otherwise : (float)it->values[i];
}

static void compare_parts(const item *expected, const tn_ref *refs, int *next, int count,
                          tn_ref parent)
{
    for (int i = 0; i < expected->count; i++) {
        const item *it = expected->items[i];
        if (!it->class)
            continue;
        assert_true(*next < count);
        tn_ref ref = refs[(*next)++];
        assert_string_equal(tn_component_type(the.world, ref)->type->name, it->class);
        assert_string_equal(tn_component_name(the.world, ref), it->name ? it->name : "");
        assert_true(tn_same_ref(tn_component_parent(the.world, ref), parent));
        if (it->class[0] == 'L') {
            assert_vec3_near(tn_deref(the.world, ref, Look)->scale, value_or(it, 0, 1),
                             value_or(it, 1, 1), value_or(it, 2, 1), 0);
        } else {
            assert_near(tn_deref(the.world, ref, Health)->max, value_or(it, 0, 100), 0);
            assert_near(tn_deref(the.world, ref, Health)->current,
                        value_or(it, 1, value_or(it, 0, 100)), 0);
        }
        compare_parts(it, refs, next, count, ref);
    }
}

static void compare_children(const item *expected, tn_object parent)
{
    tn_object object = tn_first_child(the.world, parent);
    for (int i = 0; i < expected->count; i++) {
        const item *it = expected->items[i];
        if (it->class)
            continue;
        assert_false(TN_IS_NULL(object));
        assert_string_equal(tn_name(the.world, object), it->name ? it->name : "");
        assert_vec3_near(tn_position(the.world, object), value_or(it, 0, 0), value_or(it, 1, 0),
                         value_or(it, 2, 0), 0);
        tn_ref refs[ROOM];
        int next = 0, count = tn_list_components(the.world, object, NULL, refs, ROOM);
        compare_parts(it, refs, &next, count, TN_NO_REF);
        assert_int_equal(next, count);
        compare_children(it, object);
        object = tn_next_sibling(the.world, object);
    }
    assert_true(TN_IS_NULL(object));
}

// Returns whether the game was a valid one.
static bool run_round(void)
{
    static const char *const names[TYPES] = {"t0", "t1", "t2", "t3", "t4", "t5"};
    item *screen = new_item(NULL, "main"), *expected = new_item(NULL, NULL);
    for (int i = 0; i < TYPES; i++)
        types[i] = invent(NULL, names[i], i, 0);
    for (int i = 0; i < 4; i++)
        add(screen, invent(NULL, NULL, TYPES, 0));
    tn_text xml = {0};
    tn_text_add(&xml, "<game>");
    write_item(&xml, "screen", screen);
    for (int i = TYPES; i--;)
        write_item(&xml, "type", types[i]);
    tn_text_add(&xml, "</game>");
    bool loaded = load(tn_text_get(&xml));
    tn_text_free(&xml);

    bad_removal = false;
    apply(expected, screen);
    bool objects_are_valid = !bad_removal;
    for (int i = 0; i < TYPES; i++)
        apply(new_item(NULL, NULL), types[i]);
    // The scene may overlook a bad removal only where its result is never used.
    if (!loaded) {
        assert_true(bad_removal);
        assert_error(the.errors, "nothing-to-remove");
    } else if (objects_are_valid) {
        start();
        compare_children(expected, TN_NO_OBJECT);
    }
    tn_arena_free(&arena);
    return loaded && objects_are_valid;
}

TEST(the_resolver_agrees_with_a_naive_one)
{
    const char *asked = getenv("TENON_TEST_ROUNDS");
    long rounds = asked ? strtol(asked, NULL, 10) : 400, compared = 0;
    for (long round = 0; round < rounds; round++) {
        seed = (uint64_t)round;
        compared += run_round();
    }
    assert_true(compared > rounds / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_resolver_agrees_with_a_naive_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
