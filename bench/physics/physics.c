// Boxes fall in ten layers and tumble into a heap. Tenon's figure is the whole tick: the step, the
// objects' transforms and velocities, and an event for each collision.
#include "bare_jolt.h"
#include "bench.h"

#include <tenon/components/physics.h>

#include <stdlib.h>

enum { TICKS = 180, LAYERS = 10 };

static float scatter(tn_world *world, float reach)
{
    return (2 * tn_random(world) - 1) * reach;
}

static tn_object add_box(tn_world *world, tn_vec3 position, tn_quat rotation, tn_vec3 size)
{
    tn_object_def def = tn_default_object_def();
    def.position = position;
    def.rotation = rotation;
    tn_object object = tn_create(world, &def);
    tn_add(world, object, Collider)->size = size;
    return object;
}

static void fill(tn_world *world, box_start *starts, tn_object *boxes, int count)
{
    tn_add(world,
           add_box(world, (tn_vec3){0, -0.5f, 0}, TN_QUAT_IDENTITY,
                   (tn_vec3){GROUND_WIDTH, 1, GROUND_WIDTH}),
           Physics);
    int side = (int)ceilf(sqrtf((float)count / LAYERS));
    for (int i = 0; i < count; i++) {
        int column = i % side - side / 2, row = i / side % side - side / 2, layer = i / side / side;
        float r[6];
        for (int k = 0; k < 6; k++)
            r[k] = scatter(world, 180);
        starts[i] =
            (box_start){tn_vec3_scale((tn_vec3){(float)column, (float)layer + 1, (float)row}, 1.8f),
                        tn_quat_from_euler((tn_euler){r[0], r[1], r[2]}),
                        {tn_radians(r[3]), tn_radians(r[4]), tn_radians(r[5])}};
        boxes[i] = add_box(world, starts[i].position, starts[i].rotation, (tn_vec3){1, 1, 1});
        tn_add(world, boxes[i], DynamicPhysics)->spin = (tn_vec3){r[3], r[4], r[5]};
    }
}

// The two take turns tick by tick, so that both meet the same noise.
static void race(bench *b, tn_world *world, bare_jolt *bare)
{
    const float dt = 1.0f / 60;
    double tenon = 0, alone = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        double start = bench_now();
        bench_check(b, tn_world_tick(world, (tn_step){.dt = dt}), "a tick failed");
        double middle = bench_now();
        bare_jolt_step(bare, dt);
        tenon += middle - start;
        alone += bench_now() - middle;
    }
    bench_record(b, BENCH_TENON, tenon / TICKS / 1e6);
    bench_record(b, BENCH_FLOOR, alone / TICKS / 1e6);
}

BENCH_CASE(physics, "ms/tick", BENCH_NO_TARGET, 1.1)
{
    int count = bench_count(b, 4000);
    box_start *starts = calloc((size_t)count, sizeof *starts);
    tn_object *boxes = calloc((size_t)count, sizeof *boxes);
    tn_registry *registry = tn_registry_create(NULL);
    tn_jobs *jobs = tn_jobs_create(0, NULL);
    bench_check(b,
                starts && boxes && registry && jobs &&
                    tn_register(registry, TN_TYPE(Collider), NULL) &&
                    tn_register(registry, TN_TYPE(Physics), NULL) &&
                    tn_register(registry, TN_TYPE(DynamicPhysics), NULL),
                "could not start");
    tn_physics_settings limits = tn_default_physics_settings();
    for (int round = 0; round < bench_rounds(b, 3); round++) {
        tn_world *world = tn_world_create(&(tn_world_def){.registry = registry, .jobs = jobs});
        fill(world, starts, boxes, count);
        bench_check(b, tn_world_apply(world), "the boxes did not attach");
        bare_jolt *bare = bare_jolt_create(starts, count, tn_jobs_threads(jobs), limits.max_bodies,
                                           limits.max_contacts);
        race(b, world, bare);

        float height = 0;
        int moving = 0;
        for (int i = 0; i < count; i++) {
            height += tn_position(world, boxes[i]).y / (float)count;
            moving += tn_moved(world, boxes[i]);
        }
        bench_check(b, fabsf(height / bare_jolt_mean_height(bare) - 1) < 0.1f, "the heaps differ");
        bench_check(b, abs(moving - bare_jolt_awake(bare)) <= count / 10, "one heap slept sooner");
        bare_jolt_destroy(bare);
        tn_world_destroy(world);
    }
    tn_jobs_destroy(jobs);
    tn_registry_destroy(registry);
    free(boxes);
    free(starts);
}
