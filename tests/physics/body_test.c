#include "physics/simulation.h"
#include "support/allocator.h"
#include "support/test.h"

// The least that a game's own component needs to have a body.
typedef struct Solid {
    tn_vec3 size;
    tn_body body;
} Solid;
TN_DECLARE(Solid);

static bool describe(tn_world *world, tn_ref self, tn_shape *shape)
{
    shape->size = tn_deref(world, self, Solid)->size;
    return true;
}

static void moved(Solid *self, const tn_tick *tick)
{
    tn_body_follow(tick->world, self->body);
}

static const Shape solid_shape = {describe};

TN_COMPONENT(Solid, "A box.",
    TN_FIELD(size, "Its size.", .initial = 1),
    TN_PROVIDES(Shape, &solid_shape),
    TN_MOVED(moved));

typedef struct lab {
    test_allocator heap;
    tn_registry *registry;
    tn_world *world;
    tn_diagnostics *errors;
} lab;

static void open_lab(lab *l)
{
    l->registry = tn_registry_create(NULL);
    assert_true(tn_register(l->registry, TN_TYPE(Solid), NULL));
    l->world = tn_world_create(
        &(tn_world_def){.registry = l->registry, .allocator = test_allocator_init(&l->heap)});
    l->errors = tn_world_diagnostics(l->world);
}

static void close_lab(lab *l)
{
    tn_world_destroy(l->world);
    tn_registry_destroy(l->registry);
    assert_all_freed(&l->heap);
}

static tn_body_def def_at(lab *l, tn_vec3 position, bool dynamic)
{
    tn_object_def object = tn_default_object_def();
    object.position = position;
    tn_body_def def = tn_default_body_def();
    def.owner = def.source = tn_add_component(l->world, tn_create(l->world, &object),
                                              &(tn_component_def){.type = TN_TYPE(Solid)});
    def.dynamic = dynamic;
    assert_true(tn_world_apply(l->world));
    return def;
}

static tn_body make(lab *l, tn_body_def def)
{
    return tn_deref(l->world, def.owner, Solid)->body = tn_body_create(l->world, &def);
}

static void run(lab *l, int ticks)
{
    while (ticks--)
        assert_true(tn_world_tick(l->world, (tn_step){.dt = 1.0f / 60}));
}

static tn_simulation *simulation_of(const lab *l)
{
    return tn_world_find_subsystem(l->world, &tn_physics_subsystem);
}

TEST(a_world_with_no_bodies_has_no_simulation)
{
    lab l;
    open_lab(&l);
    run(&l, 1);
    assert_false(tn_cast_ray(l.world, (tn_ray){.to = {0, 1, 0}}, NULL));
    assert_int_equal(tn_physics_hash(l.world), 0);
    assert_null(simulation_of(&l));
    close_lab(&l);
}

TEST(equal_shapes_are_built_once_however_their_objects_are_turned)
{
    lab l;
    open_lab(&l);
    tn_body bodies[20];
    for (int i = 0; i < 20; i++) {
        tn_body_def def = def_at(&l, (tn_vec3){0}, false);
        tn_deref(l.world, def.owner, Solid)->size.x = (float)(1 + i % 2);
        tn_set_rotation(l.world, def.owner.object,
                        tn_quat_from_euler((tn_euler){17.0f * (float)i, 5, 9}));
        run(&l, 1);
        bodies[i] = make(&l, def);
    }
    assert_int_equal(simulation_of(&l)->shape_index.count, 2);
    for (int i = 0; i < 20; i++)
        tn_body_destroy(l.world, bodies[i]);
    assert_int_equal(simulation_of(&l)->shape_index.count, 0);
    close_lab(&l);
}

TEST(a_ray_finds_the_first_body_that_it_does_not_ignore)
{
    lab l;
    open_lab(&l);
    tn_body_def far = def_at(&l, (tn_vec3){9, 0, 0}, false),
                near = def_at(&l, (tn_vec3){4, 0, 0}, true);
    make(&l, far);
    make(&l, near);
    tn_hit hit;
    assert_true(tn_cast_ray(l.world, (tn_ray){.to = {20, 0, 0}}, &hit));
    assert_true(tn_same_object(hit.object, near.owner.object));
    assert_vec3_near(hit.normal, -1, 0, 0, 1e-5);
    assert_near(hit.distance, 3.5, 1e-5);
    assert_true(tn_cast_ray(l.world, (tn_ray){.to = {20, 0, 0}, .ignore = hit.object}, &hit));
    assert_vec3_near(hit.point, 8.5f, 0, 0, 1e-5);
    assert_false(tn_cast_ray(l.world, (tn_ray){.to = {3, 0, 0}}, &hit));
    close_lab(&l);
}

TEST(a_box_slides_over_the_seams_of_a_body_of_many_shapes)
{
    lab l;
    open_lab(&l);
    tn_shape tiles[30];
    for (int i = 0; i < 30; i++)
        tiles[i] = (tn_shape){.size = {1, 1, 1}, .offset = {(float)i, -1, 0}};
    tn_body_def floor = def_at(&l, (tn_vec3){0}, false), box = def_at(&l, (tn_vec3){0}, true);
    floor.source = TN_NO_REF;
    floor.shapes = tiles;
    floor.shape_count = 30;
    box.friction = 0;
    box.plane = TN_PLANE_XY;
    make(&l, floor);
    tn_body_add_impulse(l.world, make(&l, box), (tn_vec3){8, 0, 0});
    run(&l, 180);
    assert_vec3_near(tn_position(l.world, box.owner.object), 24, 0, 0, 0.02);
    close_lab(&l);
}

TEST(in_edit_mode_bodies_follow_their_objects_and_do_not_fall)
{
    lab l;
    open_lab(&l);
    tn_body_def def = def_at(&l, (tn_vec3){0}, true);
    make(&l, def);
    run(&l, 1);
    tn_set_position(l.world, def.owner.object, (tn_vec3){5, 0, 0});
    for (int i = 0; i < 9; i++)
        assert_true(tn_world_tick(l.world, (tn_step){.dt = 1, .edit_mode = true}));
    tn_hit hit;
    assert_true(tn_cast_ray(l.world, (tn_ray){.from = {5, 9, 0}, .to = {5, -9, 0}}, &hit));
    assert_near(hit.point.y, 0.5, 1e-5);
    close_lab(&l);
}

TEST(bodies_can_come_and_go_without_end_between_steps)
{
    lab l;
    open_lab(&l);
    tn_body_def def = def_at(&l, (tn_vec3){0}, false);
    tn_body first = make(&l, def), body = first;
    for (int i = 0; i < 5000; i++) {
        tn_body_destroy(l.world, body);
        body = make(&l, def);
    }
    tn_body_destroy(l.world, first); // Stale, though its slot is in use.
    assert_true(tn_cast_ray(l.world, (tn_ray){.from = {0, 9, 0}}, NULL));
    assert_int_equal(simulation_of(&l)->bodies.count, 2);
    close_lab(&l);
}

TEST(bad_numbers_are_errors_and_huge_ones_are_survived)
{
    lab l;
    open_lab(&l);
    tn_body_def def = def_at(&l, (tn_vec3){0}, true);
    assert_true(TN_IS_NULL(tn_body_create(l.world, NULL)));
    def.mass = NAN;
    assert_true(TN_IS_NULL(make(&l, def)));
    assert_error(l.errors, NULL, "mass");
    def.mass = 0.001f;
    tn_body body = make(&l, def);
    tn_body_add_force(l.world, body, (tn_vec3){NAN, 0, 0});
    assert_error(l.errors, NULL, "not a finite");
    assert_false(tn_cast_ray(l.world, (tn_ray){.to = {INFINITY, 0, 0}}, NULL));
    assert_error(l.errors, NULL, "ray");

    tn_vec3 huge = {3e38f, 3e38f, 0};
    tn_body_add_force(l.world, body, huge);
    tn_body_add_torque(l.world, body, huge);
    tn_body_add_impulse(l.world, body, huge);
    run(&l, 3);
    assert_near(tn_vec3_length(tn_velocity(l.world, def.owner.object)), 500, 1);
    close_lab(&l);
}

TEST(failing_each_allocation_of_a_body_is_an_error_and_leaks_nothing)
{
    tn_body body = {0};
    for (long n = 1; TN_IS_NULL(body); n++) {
        lab l;
        open_lab(&l);
        tn_body_def def = def_at(&l, (tn_vec3){0}, true);
        l.heap.fail_at = l.heap.requests + n;
        body = make(&l, def);
        assert_int_equal(TN_IS_NULL(body), l.heap.refused);
        assert_int_equal(TN_IS_NULL(body), tn_diagnostics_errors(l.errors) > 0);
        l.heap.fail_at = 0;
        run(&l, 1);
        close_lab(&l);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_with_no_bodies_has_no_simulation),
        cmocka_unit_test(equal_shapes_are_built_once_however_their_objects_are_turned),
        cmocka_unit_test(a_ray_finds_the_first_body_that_it_does_not_ignore),
        cmocka_unit_test(a_box_slides_over_the_seams_of_a_body_of_many_shapes),
        cmocka_unit_test(in_edit_mode_bodies_follow_their_objects_and_do_not_fall),
        cmocka_unit_test(bodies_can_come_and_go_without_end_between_steps),
        cmocka_unit_test(bad_numbers_are_errors_and_huge_ones_are_survived),
        cmocka_unit_test(failing_each_allocation_of_a_body_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
