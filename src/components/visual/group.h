// What the visual components share.
#pragma once

#include <tenon/components/visual.h>
#include <tenon/physics.h>

// With no device nothing will be drawn, and so nothing is prepared.
static inline bool tn_world_is_drawn(const tn_world *world)
{
    return tn_services_get(tn_world_setup(world)->services, tn_graphics);
}

// The lens of a Camera or a PlayerCamera, and its fields.
#define TN_LENS_OF(self)                                                                     \
    ((tn_lens){(self)->fov, (self)->near, (self)->far, (self)->orthographic, (self)->height, \
               (self)->pixels_per_unit, (self)->min_aspect})

// clang-format off
#define TN_LENS_FIELDS                                                                             \
    TN_FIELD(fov, "The angle that it sees from bottom to top.",                                    \
        .initial = 60, .min = 1, .max = 179, .unit = "degrees"),                                   \
    TN_FIELD(near, "Nothing nearer is drawn. In perspective it must be above 0.",                  \
        .initial = 0.1, .unit = "m"),                                                              \
    TN_FIELD(far, "Nothing farther is drawn.", .initial = 1000, .min = 0, .unit = "m"),            \
    TN_FIELD(orthographic, "Things keep their size at any distance, as in a 2D game."),            \
    TN_FIELD(height, "Orthographic: how much it sees from bottom to top.",                         \
        .initial = 10, .min = 0.001, .unit = "m"),                                                 \
    TN_FIELD(pixels_per_unit, "Orthographic: the pixels of art in a metre. Unless it is 0, each "  \
        "covers a whole number of the picture's pixels, as many as still shows the height.",       \
        .min = 0),                                                                                 \
    TN_FIELD(min_aspect, "In a view whose width over its height is less than this, it zooms out "  \
        "and does not cut off the sides.", .min = 0, .max = 10, .spare_name_ = "lens_min_aspect"), \
    TN_FIELD(priority, "Of a player's enabled cameras, the one with the highest is active.")
// clang-format on

// visual.c. Has a Visual draw `posed` for as long as its model is `from`. NULL ends that.
void tn_visual_wear(tn_world *world, tn_ref visual, const tn_model *posed, tn_loaded from);

// heightmap.c. The Terrain's heights, which the world owns. False after reporting an error.
bool tn_terrain_heights(tn_world *world, tn_ref terrain, tn_heights *heights);
// As tn_terrain_height, but while a screen is being made it also finds those yet to be attached.
bool tn_ground_height(tn_world *world, tn_vec3 point, float *height);
