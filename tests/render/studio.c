#include "studio.h"

#include "support/files.h"

#include <stdlib.h>

static bool validation_layer_is_loaded(void)
{
    char line[4096];
    bool found = false;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (maps && !found && fgets(line, sizeof line, maps))
        found = strstr(line, "VkLayer_khronos_validation") != NULL;
    if (maps)
        fclose(maps);
    return found;
}

void studio_new_device(studio *s, int samples)
{
    tn_graphics_def def = {
        .width = WIDTH,
        .height = HEIGHT,
        .samples = samples,
        .validate = getenv("TENON_TEST_VALIDATE") != NULL,
        .content = s->content,
        .diagnostics = s->diagnostics,
        .allocator = &s->heap.allocator,
    };
    tn_services_remove(s->services, tn_graphics);
    tn_graphics_destroy(s->graphics);
    s->graphics = tn_graphics_create(&def);
    assert_no_errors(s->diagnostics);
    assert_true(tn_services_add(s->services, tn_graphics, s->graphics));
    if (def.validate && !validation_layer_is_loaded()) {
        puts("Vulkan's validation layer is not installed.");
        exit(77);
    }
}

int studio_open(void **state)
{
    static studio shared;
    studio *s = *state = &shared;
    test_allocator_init(&s->heap);
    s->folder = test_folder();
    s->diagnostics = tn_diagnostics_create(NULL);
    s->content = tn_content_create(&(tn_content_def){s->folder, s->diagnostics, NULL});
    s->services = tn_services_create(NULL, s->diagnostics);
    s->registry = tn_registry_create(NULL);
    assert_true(tn_services_add(s->services, tn_content, s->content));
    studio_new_device(s, 0);
    return 0;
}

int studio_close(void **state)
{
    studio *s = *state;
    tn_graphics_destroy(s->graphics);
    tn_registry_destroy(s->registry);
    tn_services_destroy(s->services);
    tn_content_destroy(s->content);
    tn_diagnostics_destroy(s->diagnostics);
    assert_all_freed(&s->heap);
    return 0;
}

int studio_enter(void **state)
{
    studio *s = *state;
    tn_diagnostics_clear(s->diagnostics);
    s->world = tn_world_create(&(tn_world_def){.registry = s->registry,
                                               .services = s->services,
                                               .diagnostics = s->diagnostics,
                                               .allocator = &s->heap.allocator});
    s->camera = (tn_camera_id){0};
    return s->world ? 0 : 1;
}

int studio_leave(void **state)
{
    studio *s = *state;
    tn_world_destroy(s->world);
    tn_content_unload_all(s->content);
    assert_no_errors(s->diagnostics);
    return 0;
}

void studio_develop(studio *s)
{
    assert_true(tn_graphics_end_frame(s->graphics));
    assert_non_null(s->picture = tn_graphics_read(s->graphics, TN_NO_TEXTURE));
}

tn_draw_stats studio_shoot_at(studio *s, float alpha)
{
    assert_true(tn_graphics_begin_frame(s->graphics, BLACK));
    tn_world_draw(s->world, &(tn_frame){.alpha = alpha, .render_types = TN_RENDER_ALL});
    studio_develop(s);
    return tn_graphics_stats(s->graphics);
}

tn_draw_stats studio_shoot(studio *s)
{
    return studio_shoot_at(s, 1);
}

void studio_tick(studio *s)
{
    assert_true(tn_world_tick(s->world, (tn_step){.dt = 1 / 60.f}));
}

void studio_look(studio *s, tn_vec3 from, tn_vec3 at)
{
    assert_true(tn_camera_set(s->world, &s->camera,
                              &(tn_camera_def){.lens = tn_default_lens(), .floats = true}));
    tn_camera_place(s->world, s->camera, from,
                    tn_quat_look(tn_vec3_sub(at, from), (tn_vec3){0, 1, 0}), true);
}

tn_drawable_def studio_shape(tn_primitive primitive, tn_vec3 position, tn_vec3 scale,
                             tn_color color)
{
    tn_drawable_def def = tn_default_drawable_def();
    def.primitive = primitive;
    def.local = tn_affine_compose(position, TN_QUAT_IDENTITY, scale);
    def.color = color;
    return def;
}

tn_drawable_id studio_add(studio *s, tn_drawable_def def)
{
    tn_drawable_id id = {0};
    assert_true(tn_drawable_set(s->world, &id, &def));
    return id;
}

tn_loaded studio_image(studio *s, const char *name, int width, int height, const uint8_t *pixels)
{
    assert_true(tn_image_save(&(tn_image){width, height, 8, true, pixels},
                              test_path(s->folder, name), s->diagnostics));
    return tn_content_load(s->content, "texture", name);
}

uint32_t studio_pixel(const studio *s, int x, int y)
{
    assert_int_in_range(x, 0, s->picture->width - 1);
    assert_int_in_range(y, 0, s->picture->height - 1);
    const uint8_t *pixel =
        (const uint8_t *)s->picture->pixels + (size_t)(y * s->picture->width + x) * 4;
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

uint32_t studio_seen(const studio *s, tn_vec3 point)
{
    tn_view view;
    tn_vec2 pixel = {0};
    assert_true(tn_active_view(s->world, 0, &view) &&
                tn_view_project(&view, (tn_size){WIDTH, HEIGHT}, point, &pixel));
    return studio_pixel(s, (int)pixel.x, (int)pixel.y);
}

int studio_count_drawn(const studio *s)
{
    int count = 0;
    for (int y = 0; y < s->picture->height; y++)
        for (int x = 0; x < s->picture->width; x++)
            count += studio_pixel(s, x, y) != 0;
    return count;
}

void studio_check_color(uint32_t actual, uint32_t expected, int tolerance, const char *file,
                        int line)
{
    if (abs(RED_OF(actual) - RED_OF(expected)) > tolerance ||
        abs(GREEN_OF(actual) - GREEN_OF(expected)) > tolerance ||
        abs(BLUE_OF(actual) - BLUE_OF(expected)) > tolerance)
        fail_msg("%s:%d: the colour is #%06x, not #%06x", file, line, actual, expected);
}
