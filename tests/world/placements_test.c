// Drawing reads world transforms in bulk, straight from their rows where it can. It must find what
// asking for each object would.
#include "fixture.h"

#include "world/columns.h"
#include "world/placements.h"

enum { COUNT = 1200, STRETCH = 100 };

static tn_object objects[COUNT];

static int below(int limit)
{
    return (int)(tn_random_bits(world) % (uint32_t)limit);
}

// Stretches of objects that are alike: only placed, turned too, children, unplaced, or any of
// these.
static void plant(void)
{
    for (int i = 0; i < COUNT; i++) {
        int kind = i / STRETCH % 5 == 4 ? below(4) : i / STRETCH % 5;
        tn_object_def def = tn_default_object_def();
        if (kind != 3)
            def.position = (tn_vec3){(float)i + 1, 2, 3};
        if (kind == 1)
            def.rotation = tn_quat_from_euler((tn_euler){10, (float)i, 30});
        if (kind >= 2)
            def.parent = objects[STRETCH + i % STRETCH];
        objects[i] = tn_create(world, &def);
    }
    run_tick();
}

static void disturb(void)
{
    for (int i = below(COUNT), end = i + 150; i < end && i < COUNT; i++) {
        if (!tn_exists(world, objects[i]))
            continue;
        if (!below(300))
            tn_destroy(world, objects[i]);
        else if (!below(20))
            tn_teleport(world, objects[i], (tn_vec3){tn_random(world), 0, 0});
        else if (i / STRETCH % 5 == 1)
            tn_rotate(world, objects[i], tn_quat_from_axis((tn_vec3){1, 0, 0}, 20));
        else if (i / STRETCH % 5 != 3)
            tn_translate(world, objects[i], (tn_vec3){0, 1, 0});
    }
    run_tick();
}

static void assert_column(tn_column column, tn_vec3 expected)
{
    assert_true(tn_vec3_length(tn_vec3_sub(tn_vec3_of(column), expected)) < 1e-3f);
}

// Gives how many were read in place.
static uint32_t check(const tn_object *some, uint32_t count, float alpha)
{
    uint32_t in_place = 0;
    for (uint32_t at = 0, length; at < count; at += length) {
        tn_placements found;
        length = tn_find_placements(world, some + at, count - at, alpha, &found);
        assert_uint_in_range(length, 1, count - at);
        for (uint32_t i = 0; i < length; i++) {
            tn_affine expected = tn_interpolated(world, some[at + i], alpha);
            tn_columns m = tn_columns_at(found.axes + i * found.axes_step,
                                         found.origins + i * found.origin_step);
            assert_column(m.x, expected.x);
            assert_column(m.y, expected.y);
            assert_column(m.z, expected.z);
            assert_column(m.origin, expected.origin);
            assert_int_equal(found.restless >> i & 1, tn_moved(world, some[at + i]));
        }
        in_place += found.axes == (const char *)found.copies ? 0 : length;
    }
    return in_place;
}

static void placements_are_those_of_each_object(void **state)
{
    (void)state;
    plant();
    uint32_t in_place = 0, all = 0;
    for (int round = 0; round < 30; round++) {
        disturb();
        for (int first = below(64); first + 64 <= COUNT; first += 64, all += 64) {
            tn_object some[64];
            for (int i = 0; i < 64; i++)
                some[i] = objects[below(40) ? first + i : below(COUNT)];
            in_place += check(some, 64, round % 2 ? 1 : 0.25f);
        }
    }
    assert_uint_in_range(in_place, all / 10, all - all / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(placements_are_those_of_each_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
