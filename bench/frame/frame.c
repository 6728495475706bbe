// The time that the game's thread takes to prepare a frame of 100,000 cubes under the default sun:
// placing, culling, sorting, uploading and recording, shadows included. The driver then draws it,
// off the clock.
#include "bench.h"

#include <tenon/components/visual.h>
#include <tenon/physics.h>

#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 180 };

typedef struct field {
    tn_diagnostics *diagnostics;
    tn_graphics *graphics;
    tn_registry *registry;
    tn_services *services;
    tn_world *world;
    tn_object camera;
} field;

typedef struct pose {
    tn_vec3 position;
    tn_quat rotation;
    tn_vec3 scale;
} pose;

static field open_field(bench *b, float camera_height)
{
    field f = {.diagnostics = tn_diagnostics_create(NULL), .registry = tn_registry_create(NULL)};
    f.graphics = tn_graphics_create(&(tn_graphics_def){
        .width = WIDTH, .height = HEIGHT, .quality = TN_QUALITY_LOW, .diagnostics = f.diagnostics});
    if (!f.graphics)
        bench_skip(b, "no Vulkan driver");
    const tn_type *types[] = {TN_TYPE(Shape), TN_TYPE(Visual), TN_TYPE(Camera)};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        tn_register(f.registry, types[i], f.diagnostics);
    f.services = tn_services_create(NULL, f.diagnostics);
    tn_services_add(f.services, tn_graphics, f.graphics);
    f.world = tn_world_create(&(tn_world_def){
        .registry = f.registry, .services = f.services, .diagnostics = f.diagnostics});

    tn_object_def def = tn_default_object_def();
    def.position.y = camera_height;
    def.rotation = tn_quat_from_euler((tn_euler){-90, 0, 0});
    tn_add(f.world, f.camera = tn_create(f.world, &def), Camera);
    return f;
}

static void close_field(bench *b, field *f)
{
    bench_check(b, tn_diagnostics_errors(f->diagnostics) == 0, "there were errors");
    tn_world_destroy(f->world);
    tn_graphics_destroy(f->graphics);
    tn_services_destroy(f->services);
    tn_registry_destroy(f->registry);
    tn_diagnostics_destroy(f->diagnostics);
}

// A square grid, in an order that has nothing to do with where they are.
static pose *scatter(int count, float spacing)
{
    pose *poses = calloc((size_t)count, sizeof *poses);
    int side = (int)ceil(sqrt(count));
    uint32_t random = 1;
    for (int i = 0; i < count; i++) {
        int other = (int)(((random = random * 1664525 + 1013904223) >> 8) % (uint32_t)(i + 1));
        int column = i % side - side / 2, row = i / side - side / 2;
        poses[i] = poses[other];
        poses[other] = (pose){{(float)column * spacing, 0, (float)row * spacing},
                              tn_quat_from_euler((tn_euler){0, (float)(i * 13 % 90), 0}),
                              {spacing / 4, spacing / 4, spacing / 4}};
    }
    return poses;
}

static tn_object add_cube(field *f, pose at)
{
    tn_object_def def = tn_default_object_def();
    def.position = at.position;
    def.rotation = at.rotation;
    def.scale = at.scale;
    tn_object cube = tn_create(f->world, &def);
    tn_add(f->world, cube, Visual);
    return cube;
}

// Gives the nanoseconds that preparing it took.
static double draw(field *f, float alpha)
{
    double start = bench_now();
    tn_graphics_begin_frame(f->graphics, (tn_color){0, 0, 0, 1});
    tn_world_draw(f->world, &(tn_frame){.alpha = alpha, .render_types = TN_RENDER_ALL});
    double time = bench_now() - start;
    tn_graphics_end_frame(f->graphics);
    tn_graphics_wait(f->graphics);
    return time;
}

// The camera sways, so that every frame is culled and sorted anew.
static double sway(field *f)
{
    enum { FRAMES = 40 };
    double total = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        tn_translate(f->world, f->camera, (tn_vec3){frame < FRAMES / 2 ? 0.01f : -0.01f, 0, 0});
        tn_world_tick(f->world, (tn_step){.dt = 1 / 60.f});
        total += draw(f, 1);
    }
    return total / FRAMES / 1e3;
}

// The camera sees 41 by 25 of the cubes. The floor is a world of those alone.
BENCH_CASE(frame_static, "us/frame", BENCH_NO_TARGET, 2)
{
    int count = bench_count(b, 100000);
    field all = open_field(b, 40), seen = open_field(b, 40);
    pose *poses = scatter(count, 2);
    for (int i = 0; i < count; i++) {
        poses[i].position.z *= 0.95f;
        add_cube(&all, poses[i]);
        if (fabsf(poses[i].position.x) < 41 && fabsf(poses[i].position.z) < 23.5f)
            add_cube(&seen, poses[i]);
    }
    sway(&all);
    sway(&seen);
    for (int round = 0; round < bench_rounds(b, 7); round++) {
        bench_record(b, BENCH_TENON, sway(&all));
        bench_record(b, BENCH_FLOOR, sway(&seen));
        uint32_t drawn = tn_graphics_stats(all.graphics).instances;
        bench_check(b, drawn == tn_graphics_stats(seen.graphics).instances,
                    "they drew other cubes");
        bench_check(b, count < 100000 || drawn == 41 * 25, "the view does not hold 1,025");
    }
    free(poses);
    close_field(b, &all);
    close_field(b, &seen);
}

static double write_matrices(const pose *before, const pose *after, int count, float alpha,
                             tn_affine *matrices)
{
    double start = bench_now();
    for (int i = 0; i < count && alpha == 1; i++)
        matrices[i] = tn_affine_compose(after[i].position, after[i].rotation, after[i].scale);
    for (int i = 0; i < count && alpha < 1; i++)
        matrices[i] = tn_affine_compose(tn_vec3_lerp(before[i].position, after[i].position, alpha),
                                        tn_quat_lerp(before[i].rotation, after[i].rotation, alpha),
                                        tn_vec3_lerp(before[i].scale, after[i].scale, alpha));
    bench_escape(matrices);
    return bench_now() - start;
}

// Each side runs just after its poses were written, as in a game.
static void measure_moving(bench *b, float alpha)
{
    int count = bench_count(b, 100000);
    field f = open_field(b, 300);
    pose *poses = scatter(count, 1), *former = calloc((size_t)count, sizeof *former);
    tn_affine *matrices = calloc((size_t)count, sizeof *matrices);
    tn_object *cubes = calloc((size_t)count, sizeof *cubes);
    for (int i = 0; i < count; i++)
        cubes[i] = add_cube(&f, poses[i]);
    tn_world_apply(f.world);
    tn_quat turn = tn_quat_from_axis((tn_vec3){0, 1, 0}, 2);
    tn_vec3 step = {0.01f, 0, 0};
    for (int round = 0; round < bench_rounds(b, 10); round++) {
        for (int i = 0; i < count; i++) {
            tn_translate(f.world, cubes[i], step);
            tn_rotate(f.world, cubes[i], turn);
        }
        tn_world_tick(f.world, (tn_step){.dt = 1 / 60.f});
        bench_record(b, BENCH_TENON, draw(&f, alpha) / count);
        tn_draw_stats stats = tn_graphics_stats(f.graphics);
        bench_check(b, stats.instances == (uint32_t)count, "not every cube was drawn");
        bench_check(b, stats.uploaded_bytes >= count * sizeof *matrices, "not every cube was sent");

        for (int i = 0; i < count; i++) {
            former[i] = poses[i];
            poses[i].position = tn_vec3_add(poses[i].position, step);
            poses[i].rotation = tn_quat_mul(turn, poses[i].rotation);
        }
        bench_record(b, BENCH_FLOOR, write_matrices(former, poses, count, alpha, matrices) / count);
    }
    free(poses);
    free(former);
    free(matrices);
    free(cubes);
    close_field(b, &f);
}

// All are in view, and move and turn in every tick. The floor makes a matrix of each pose.
BENCH_CASE(frame_moving, "ns/object", BENCH_NO_TARGET, 2)
{
    measure_moving(b, 1);
}

// The same between two ticks, so that both sides interpolate.
BENCH_CASE(frame_moving_between, "ns/object", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    measure_moving(b, 0.5f);
}
