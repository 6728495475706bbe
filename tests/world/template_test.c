#include "fixture.h"

typedef struct {
    tn_object wheel;
    tn_ref body;
} Cart;

static void cart_attach(Cart *self, const tn_tick *tick)
{
    assert_same_object(tn_parent(tick->world, self->wheel), tick->object);
    assert_same_object(self->body.object, tick->object);
    note("cart:%s", tn_name(tick->world, tick->object));
}

TN_COMPONENT(Cart, "Has a wheel.",
    TN_FIELD(wheel, ""),
    TN_NEEDS(body, Body),
    TN_ATTACH(cart_attach));

static tn_template *wheel, *cart;

// Nothing that the definitions point to outlives this.
static void make_templates(void)
{
    use_types(TN_TYPE(Cart));
    char wheel_name[] = "wheel", body_name[] = "frame", link[] = "wheel";
    tn_object_def def = tn_default_object_def();
    def.name = wheel_name;
    def.position.x = 1;
    wheel = tn_template_create(
        registry,
        &(tn_template_def){.object = &def,
                           .components = &(tn_component_def){.type = TN_TYPE(Probe)},
                           .component_count = 1},
        diagnostics);
    def.name = "cart";
    def.tags = "vehicle";
    Rigid rigid = {30};
    const tn_component_def parts[] = {{.type = TN_TYPE(Cart)},
                                      {.type = TN_TYPE(Rigid), .data = &rigid, .name = body_name},
                                      {.type = TN_TYPE(Health), .parent = 2, .disabled = true}};
    cart =
        tn_template_create(registry,
                           &(tn_template_def){&def, parts, 3, &(tn_template_link){0, "wheel", link},
                                              1, (const tn_template *[]){wheel}, 1},
                           diagnostics);
    assert_no_errors(diagnostics);
    rigid.mass = 0;
    wheel_name[0] = body_name[0] = link[0] = 'X';
}

static void destroy_templates(void)
{
    tn_template_destroy(cart);
    tn_template_destroy(wheel);
}

TEST(a_spawn_is_a_copy_of_the_template_and_outlives_it)
{
    make_templates();
    tn_object object = tn_spawn(world, cart, NULL);
    destroy_templates();
    watched = ON(ATTACH);
    run_tick();
    assert_journal("cart:cart attach:wheel");
    assert_true(tn_has_tag(world, object, "vehicle"));
    assert_vec3_near(tn_world_position(world, tn_find(world, object, "wheel")), 2, 0, 0, 0);
    tn_ref frame = tn_find_component(world, object, NULL, "frame");
    tn_ref health = tn_find_component(world, object, TN_TYPE(Health), NULL);
    assert_near(tn_deref(world, frame, Rigid)->mass, 30, 0);
    assert_same_ref(tn_component_parent(world, health), frame);
    assert_false(tn_enabled(world, health));
}

TEST(each_spawn_refers_to_its_own_parts)
{
    make_templates();
    make("wheel");
    tn_object_def def = tn_template_object(cart);
    const char *names[] = {"a", "b", NULL};
    for (int i = 0; i < 3; i++) {
        def.name = names[i];
        def.position.x = (float)i;
        assert_near(tn_position(world, tn_spawn(world, cart, &def)).x, i, 0);
    }
    apply();
    assert_journal("cart:a cart:b cart:");
    destroy_templates();
}

TEST(a_spawn_that_fails_makes_nothing)
{
    make_templates();
    make("cart");
    assert_true(TN_IS_NULL(tn_spawn(world, cart, NULL)));
    expect_error("duplicate-name");

    // This one fails only at its child.
    tn_object_def def = tn_default_object_def();
    for (int depth = 1; depth < TN_MAX_DEPTH; depth++)
        def.parent = make_child(def.parent, NULL);
    assert_true(TN_IS_NULL(tn_spawn(world, cart, &def)));
    expect_error("limit");
    apply();
    assert_int_equal(tn_object_count(world), TN_MAX_DEPTH);
    assert_journal("");
    destroy_templates();
}

TEST(any_world_of_the_registry_can_spawn_a_template_and_no_other)
{
    make_templates();
    tn_registry *foreign = tn_registry_create(NULL);
    tn_world *sibling =
        tn_world_create(&(tn_world_def){.registry = registry, .diagnostics = diagnostics});
    tn_world *stranger =
        tn_world_create(&(tn_world_def){.registry = foreign, .diagnostics = diagnostics});
    tn_add(sibling, tn_create(sibling, NULL), Velocity);
    for (int i = 0; i < 2; i++) {
        tn_world *either = i ? sibling : world;
        assert_near(tn_get(either, tn_spawn(either, cart, NULL), Rigid)->mass, 30, 0);
    }
    assert_true(TN_IS_NULL(tn_spawn(stranger, cart, NULL)));
    expect_error("wrong-registry");
    tn_world_destroy(sibling);
    tn_world_destroy(stranger);
    tn_registry_destroy(foreign);
    destroy_templates();
}

TEST(a_new_template_at_an_old_address_is_not_mistaken_for_the_old)
{
    for (int i = 0; i < 20; i++) {
        const tn_type *type = i % 2 ? TN_TYPE(Position) : TN_TYPE(Health);
        tn_template *source =
            tn_template_create(registry,
                               &(tn_template_def){.components = &(tn_component_def){.type = type},
                                                  .component_count = 1},
                               diagnostics);
        assert_non_null(tn_get_type(world, tn_spawn(world, source, NULL), type));
        tn_template_destroy(source);
    }
}

TEST(a_faulty_definition_makes_no_template)
{
    const tn_component_def faulty[] = {{.type = NULL},
                                       {.type = TN_TYPE(Cart)},
                                       {.type = TN_TYPE(Body)},
                                       {.type = TN_TYPE(Health), .parent = 1},
                                       {.type = TN_TYPE(Health), .parent = -1}};
    for (int i = 0; i < 5; i++) {
        assert_null(tn_template_create(
            registry, &(tn_template_def){.components = &faulty[i], .component_count = 1},
            diagnostics));
        expect_error(NULL);
    }
    const tn_template_def defs[] = {
        {.component_count = 1},
        {.component_count = -1},
        {.child_count = 1},
        {.children = (const tn_template *[]){NULL}, .child_count = 1},
        {.links = &(tn_template_link){0, "wheel", "x"}, .link_count = 1}};
    for (int i = 0; i < 5; i++) {
        assert_null(tn_template_create(registry, &defs[i], diagnostics));
        expect_error(NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_spawn_is_a_copy_of_the_template_and_outlives_it),
        WORLD_TEST(each_spawn_refers_to_its_own_parts),
        WORLD_TEST(a_spawn_that_fails_makes_nothing),
        WORLD_TEST(any_world_of_the_registry_can_spawn_a_template_and_no_other),
        WORLD_TEST(a_new_template_at_an_old_address_is_not_mistaken_for_the_old),
        WORLD_TEST(a_faulty_definition_makes_no_template),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
