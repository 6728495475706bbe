// A studio is a small device off screen and a world that draws with it. The tests of one program
// share the device, because each pipeline takes a software driver a while to compile.
#pragma once

#include "support/allocator.h"
#include "support/test.h"

#include <tenon/object.h>
#include <tenon/render.h>

enum { WIDTH = 160, HEIGHT = 120 };

typedef struct studio {
    test_allocator heap;
    const char *folder;
    tn_diagnostics *diagnostics;
    tn_content *content;
    tn_graphics *graphics;
    tn_services *services;
    tn_registry *registry;
    tn_world *world;
    tn_camera_id camera;
    const tn_image *picture; // The last that was taken.
} studio;

// Begins a test that sees `studio *s`, and lists it.
#define STUDIO_TEST(name)               \
    static void name##_body(studio *s); \
    static void name(void **state)      \
    {                                   \
        name##_body(*state);            \
    }                                   \
    static void name##_body(studio *s)
#define studio_test(name) cmocka_unit_test_setup_teardown(name, studio_enter, studio_leave)

// For a group, and for each of its tests. A test that leaves an error in the list fails.
int studio_open(void **state);
int studio_close(void **state);
int studio_enter(void **state);
int studio_leave(void **state);
// Swaps the device for a new one.
void studio_new_device(studio *s, int samples);

#define BLACK ((tn_color){0, 0, 0, 1})

// Ends the frame and reads it.
void studio_develop(studio *s);
// Draws the world over black, as it is between its last two commits, and reads the frame.
tn_draw_stats studio_shoot_at(studio *s, float alpha);
tn_draw_stats studio_shoot(studio *s);
void studio_tick(studio *s);

// Looks from one point at another, with the default lens.
void studio_look(studio *s, tn_vec3 from, tn_vec3 at);
tn_drawable_def studio_shape(tn_primitive primitive, tn_vec3 position, tn_vec3 scale,
                             tn_color color);
tn_drawable_id studio_add(studio *s, tn_drawable_def def);
// Writes RGBA pixels as a PNG file in the content's folder, and loads it.
tn_loaded studio_image(studio *s, const char *name, int width, int height, const uint8_t *pixels);

// As 0xRRGGBB: a pixel of the picture, or the one that shows a point of the world.
uint32_t studio_pixel(const studio *s, int x, int y);
uint32_t studio_seen(const studio *s, tn_vec3 point);
#define RED_OF(color) ((int)((color) >> 16))
#define GREEN_OF(color) ((int)((color) >> 8 & 255))
#define BLUE_OF(color) ((int)((color) & 255))
int studio_count_drawn(const studio *s);

#define assert_color(actual, expected, tolerance) \
    studio_check_color(actual, expected, tolerance, __FILE__, __LINE__)
void studio_check_color(uint32_t actual, uint32_t expected, int tolerance, const char *file,
                        int line);
