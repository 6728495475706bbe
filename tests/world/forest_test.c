// The commit takes short cuts for objects that store no rotation, or no transform at all. In random
// forests it must agree with multiplying every object's transform by its parent's.
#include "fixture.h"

enum { COUNT = 300 };

static tn_object objects[COUNT];
static tn_affine before[COUNT];

static int below(int limit)
{
    return (int)(tn_random_bits(world) % (uint32_t)limit);
}

static tn_affine multiplied_out(tn_object object)
{
    if (TN_IS_NULL(object))
        return TN_AFFINE_IDENTITY;
    return tn_affine_mul(multiplied_out(tn_parent(world, object)),
                         tn_affine_compose(tn_position(world, object), tn_rotation(world, object),
                                           tn_scale(world, object)));
}

static bool is_same(tn_affine a, tn_affine b, float tolerance)
{
    const tn_vec3 differences[] = {tn_vec3_sub(a.x, b.x), tn_vec3_sub(a.y, b.y),
                                   tn_vec3_sub(a.z, b.z), tn_vec3_sub(a.origin, b.origin)};
    for (int i = 0; i < 4; i++)
        if (!(tn_vec3_length(differences[i]) <= tolerance))
            return false;
    return true;
}

static bool is_inside(tn_object object, tn_object root)
{
    while (!TN_IS_NULL(object) && !tn_same_object(object, root))
        object = tn_parent(world, object);
    return !TN_IS_NULL(object);
}

static void plant(int i)
{
    tn_object_def def = tn_default_object_def();
    tn_object parent = objects[below(2) && i ? (i - 1) / 4 : below(COUNT)];
    if (below(8) && tn_exists(world, parent))
        def.parent = parent;
    if (below(2))
        def.position.x = 1;
    if (!below(4))
        def.rotation = tn_quat_from_euler((tn_euler){10, 20, 30});
    objects[i] = tn_create(world, &def);
}

static void disturb(tn_object object)
{
    tn_vec3 offset = {tn_random(world), tn_random(world), (float)below(2)};
    switch (below(6)) {
    case 0: tn_rotate(world, object, tn_quat_from_axis(offset, 25)); break;
    case 1: tn_teleport(world, object, offset); break;
    case 2: tn_set_position(world, object, tn_position(world, object)); break;
    default: tn_set_position(world, object, offset); break;
    }
}

static void rearrange(void)
{
    tn_object child = objects[below(COUNT)], parent = objects[below(COUNT)];
    if (!is_inside(parent, child))
        tn_set_parent(world, child, parent, below(2) ? TN_KEEP_LOCAL : TN_KEEP_WORLD);
    if (!below(4))
        tn_destroy(world, objects[below(COUNT)]);
    apply();
    for (int i = 0; i < COUNT; i++)
        if (!tn_exists(world, objects[i]))
            plant(i);
    apply();
}

TEST(world_transforms_follow_every_ancestor)
{
    for (int i = 0; i < COUNT; i++)
        plant(i);
    int moves = 0;
    for (int round = 0; round < 400; round++) {
        rearrange();
        for (int i = 0; i < COUNT; i++)
            before[i] = tn_world_transform(world, objects[i]);
        for (int n = below(6); n > 0; n--)
            disturb(objects[below(COUNT)]);
        run_tick();
        for (int i = 0; i < COUNT; i++) {
            tn_affine now = tn_world_transform(world, objects[i]);
            assert_true(is_same(now, multiplied_out(objects[i]), 1e-3f));
            assert_int_equal(tn_moved(world, objects[i]), !is_same(now, before[i], 0));
            assert_true(is_same(tn_interpolated(world, objects[i], 0),
                                tn_teleported(world, objects[i]) ? now : before[i], 1e-3f));
            moves += tn_moved(world, objects[i]);
        }
    }
    assert_true(moves > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {WORLD_TEST(world_transforms_follow_every_ancestor)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
