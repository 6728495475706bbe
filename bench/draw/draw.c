// 10,000 lit cubes at 720p, all in view, with one sample for each pixel.
//
// Tenon ticks a world of Visuals and draws it from a camera that sways, so it culls and sorts in
// every frame. The floor is one instanced call with the same pipeline, lighting and shadow map,
// from buffers that were filled beforehand. Both wait for the driver, and their pictures must
// match.
#include "bench.h"
#include "render/scenery.h"

#include <tenon/components/visual.h>
#include <tenon/physics.h>

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 10 };
#define SPACING 0.4f
#define CUBE 0.25f

typedef struct field {
    bench *b;
    int count;
    bool spinning;
    tn_diagnostics *diagnostics;
    tn_graphics *graphics;
    tn_registry *registry;
    tn_services *services;
    tn_world *world;
    tn_object camera, *cubes;

    // The floor's.
    tn_buffer vertices, indices, instances, looks, slots;
    tn_instance *data;
    tn_mat4 to_clip;
    tn_lighting lighting;
    SDL_GPUTexture *shadow_map;
} field;

static tn_color color_of(int i)
{
    return (tn_color){0.3f + (float)(i % 7) / 10, 0.3f + (float)(i % 5) / 8,
                      0.3f + (float)(i % 3) / 4, 1};
}

static void fill_world(field *f, bool shadows)
{
    int side = (int)ceil(sqrt(f->count));
    for (int i = 0; i < f->count; i++) {
        int column = i % side - side / 2, row = i / side - side / 2;
        tn_object_def def = tn_default_object_def();
        def.position = (tn_vec3){(float)column * SPACING, 0, (float)row * SPACING};
        def.rotation = tn_quat_from_euler((tn_euler){(float)(i * 7 % 90), (float)(i * 13 % 90), 0});
        def.scale = (tn_vec3){CUBE, CUBE, CUBE};
        f->cubes[i] = tn_create(f->world, &def);
        tn_add(f->world, f->cubes[i], Visual)->color = color_of(i);
    }
    tn_object_def def = tn_default_object_def();
    def.position = tn_vec3_scale((tn_vec3){0, 0.85f, 0.5f}, (float)side * SPACING);
    def.rotation = tn_quat_from_euler((tn_euler){-64, 0, 0});
    f->camera = tn_create(f->world, &def);
    tn_add(f->world, f->camera, Camera);
    if (!shadows)
        tn_add(f->world, tn_create(f->world, NULL), Light)->shadow_distance = 0;
}

static void open_field(field *f, bool shadows)
{
    f->diagnostics = tn_diagnostics_create(NULL);
    f->graphics = tn_graphics_create(&(tn_graphics_def){
        .width = WIDTH, .height = HEIGHT, .samples = 1, .diagnostics = f->diagnostics});
    if (!f->graphics)
        bench_skip(f->b, "no Vulkan driver");
    f->registry = tn_registry_create(NULL);
    const tn_type *types[] = {TN_TYPE(Shape), TN_TYPE(Visual), TN_TYPE(Camera), TN_TYPE(Light)};
    for (size_t i = 0; i < TN_COUNT_OF(types); i++)
        tn_register(f->registry, types[i], f->diagnostics);
    f->services = tn_services_create(NULL, f->diagnostics);
    tn_services_add(f->services, tn_graphics, f->graphics);
    f->world = tn_world_create(&(tn_world_def){
        .registry = f->registry, .services = f->services, .diagnostics = f->diagnostics});
    f->cubes = calloc((size_t)f->count, sizeof *f->cubes);
    f->data = calloc((size_t)f->count, sizeof *f->data);
    fill_world(f, shadows);
}

static void close_field(field *f)
{
    bench_check(f->b, tn_diagnostics_errors(f->diagnostics) == 0, "there were errors");
    tn_buffer *buffers[] = {&f->vertices, &f->indices, &f->instances, &f->looks, &f->slots};
    for (size_t i = 0; i < TN_COUNT_OF(buffers); i++)
        tn_buffer_release(f->graphics, buffers[i]);
    tn_world_destroy(f->world);
    tn_graphics_destroy(f->graphics);
    tn_services_destroy(f->services);
    tn_registry_destroy(f->registry);
    tn_diagnostics_destroy(f->diagnostics);
    free(f->cubes);
    free(f->data);
}

static void draw_with_tenon(field *f)
{
    tn_quat turn = tn_quat_from_axis((tn_vec3){0, 1, 0}, 2);
    for (int i = 0; f->spinning && i < f->count; i++)
        tn_rotate(f->world, f->cubes[i], turn);
    tn_translate(f->world, f->camera,
                 (tn_vec3){tn_world_ticks(f->world) / FRAMES % 2 ? 0.02f : -0.02f, 0, 0});
    tn_world_tick(f->world, (tn_step){.dt = 1 / 60.f});
    tn_graphics_begin_frame(f->graphics, (tn_color){0, 0, 0, 1});
    tn_world_draw(f->world, &(tn_frame){.alpha = 1, .render_types = TN_RENDER_ALL});
    tn_graphics_end_frame(f->graphics);
    tn_graphics_wait(f->graphics);
}

static void fill_buffer(field *f, tn_buffer *buffer, SDL_GPUBufferUsageFlags usage,
                        const void *bytes, size_t size)
{
    tn_buffer_fit(f->graphics, buffer, usage, size);
    tn_upload_bytes(f->graphics, buffer, 0, bytes, size);
}

// Gives the floor what Tenon last drew.
static void prepare_floor(field *f)
{
    static tn_primitive_model cube;
    tn_primitive_build(TN_PRIMITIVE_BOX, &cube);
    tn_scenery *scenery = tn_scenery_find(f->world);
    size_t count = (size_t)f->count;
    uint32_t *slots = calloc(count, sizeof *slots);
    for (uint32_t i = 0; i < count; i++)
        slots[i] = i;
    for (size_t i = 0; i < count; i++) {
        tn_affine m = tn_world_transform(f->world, f->cubes[i]);
        f->data[i] = (tn_instance){m.x, m.origin.x, m.y, m.origin.y, m.z, m.origin.z};
    }
    fill_buffer(f, &f->vertices, SDL_GPU_BUFFERUSAGE_VERTEX, cube.vertices,
                24 * sizeof *cube.vertices);
    fill_buffer(f, &f->indices, SDL_GPU_BUFFERUSAGE_INDEX, cube.indices, 36 * sizeof *cube.indices);
    fill_buffer(f, &f->instances, SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ, f->data,
                count * sizeof *f->data);
    fill_buffer(f, &f->looks, SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ, scenery->looks.items,
                count * sizeof(tn_look));
    fill_buffer(f, &f->slots, SDL_GPU_BUFFERUSAGE_VERTEX, slots, count * sizeof *slots);
    free(slots);

    tn_view view;
    tn_size size = {WIDTH, HEIGHT};
    tn_active_view(f->world, 0, &view);
    f->to_clip = tn_view_to_clip(&view, size);
    scenery->draws++;
    tn_shadow_view(scenery, scenery->viewports, &view, size,
                   tn_light_view(scenery, &view, size, 1, &f->lighting), &f->lighting);
    f->shadow_map = scenery->viewports[0].shadow_map.texture;
    tn_submit(f->graphics);
    tn_graphics_wait(f->graphics);
}

static void draw_bare(field *f)
{
    tn_graphics *graphics = f->graphics;
    if (f->spinning)
        tn_upload_bytes(graphics, &f->instances, 0, f->data, (size_t)f->count * sizeof *f->data);
    SDL_GPUCommandBuffer *commands = tn_commands(graphics);
    SDL_GPUColorTargetInfo color = {
        .texture = graphics->frame.texture, .clear_color.a = 1, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPUDepthStencilTargetInfo depth = {.texture = graphics->depth.texture,
                                           .load_op = SDL_GPU_LOADOP_CLEAR,
                                           .store_op = SDL_GPU_STOREOP_DONT_CARE,
                                           .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
                                           .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, &depth);
    uint32_t features = TN_WITH_LIGHT | TN_WITH_SHINE | graphics->effort.features;
    SDL_BindGPUGraphicsPipeline(
        pass, tn_variant_pipeline(graphics, (tn_variant){TN_PROGRAM_SURFACE, TN_BLEND_OPAQUE,
                                                         TN_SIDES_FRONT, features, 0}));
    SDL_BindGPUVertexStorageBuffers(pass, 0,
                                    (SDL_GPUBuffer *[]){f->instances.buffer, f->looks.buffer}, 2);
    SDL_BindGPUVertexBuffers(
        pass, 0, (SDL_GPUBufferBinding[]){{f->vertices.buffer, 0}, {f->slots.buffer, 0}}, 2);
    SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){f->indices.buffer, 0},
                           SDL_GPU_INDEXELEMENTSIZE_32BIT);
    SDL_GPUTextureSamplerBinding textures[TN_VIEW_SAMPLERS + TN_SURFACE_SAMPLERS] = {
        {f->shadow_map, tn_shadow_sampler(graphics)}};
    for (size_t i = 1; i < TN_COUNT_OF(textures); i++)
        textures[i] = tn_picture_binding(tn_scenery_find(f->world), TN_NONE, (tn_sampling){0});
    SDL_BindGPUFragmentSamplers(pass, 0, textures, TN_COUNT_OF(textures));
    SDL_PushGPUVertexUniformData(commands, 0, &f->to_clip, sizeof f->to_clip);
    SDL_PushGPUFragmentUniformData(commands, 0, &f->lighting, sizeof f->lighting);
    SDL_PushGPUFragmentUniformData(commands, 1, &tn_scenery_find(f->world)->batches.items[0].finish,
                                   sizeof(tn_finish));
    SDL_DrawGPUIndexedPrimitives(pass, 36, (uint32_t)f->count, 0, 0, 0);
    SDL_EndGPURenderPass(pass);
    tn_submit(graphics);
    tn_graphics_wait(graphics);
}

static void time_frames(field *f, bench_side side, void (*draw)(field *f))
{
    double start = bench_now();
    for (int frame = 0; frame < FRAMES; frame++)
        draw(f);
    bench_record(f->b, side, (bench_now() - start) / FRAMES / 1e6);
}

static void measure(bench *b, bool spinning, bool shadows)
{
    static uint32_t picture[WIDTH * HEIGHT];
    field f = {.b = b, .count = bench_count(b, 10000), .spinning = spinning};
    open_field(&f, shadows);
    draw_with_tenon(&f);
    draw_with_tenon(&f);
    for (int round = 0; round < bench_rounds(b, 5); round++) {
        time_frames(&f, BENCH_TENON, draw_with_tenon);
        bench_check(b, tn_graphics_stats(f.graphics).instances == (uint32_t)f.count,
                    "not every cube was drawn");
        memcpy(picture, tn_graphics_read(f.graphics, TN_NO_TEXTURE)->pixels, sizeof picture);

        prepare_floor(&f);
        time_frames(&f, BENCH_FLOOR, draw_bare);
        const uint32_t *bare = tn_graphics_read(f.graphics, TN_NO_TEXTURE)->pixels;
        int differing = 0, covered = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            differing += picture[i] != bare[i];
            covered += picture[i] != picture[0];
        }
        bench_check(b, differing * 1000 < covered, "the two pictures differ");
    }
    close_field(&f);
}

// The cubes are at rest under the default sun, so their shadows are seldom drawn again.
BENCH_CASE(draw, "ms/frame", BENCH_NO_TARGET, 1.25)
{
    measure(b, false, true);
}

// Every cube turns in every tick, with no shadows. The floor uploads ready-made matrices.
BENCH_CASE(draw_moving, "ms/frame", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    measure(b, true, false);
}

// The same with shadows, which Tenon then draws in every frame, and the floor never.
BENCH_CASE(draw_moving_shadows, "ms/frame", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    measure(b, true, true);
}
