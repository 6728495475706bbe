// The sky, and the light that it gives.
#include "render/scenery.h"

// With a sun of intensity 1, this much of the sky shows a colour about as it is written.
#define SKY_STRENGTH 0.62f

// What lights a world with no sky, and what its metals reflect.
static const tn_skylight studio = {.zenith = {0.42f, 0.45f, 0.52f},
                                   .horizon = {0.72f, 0.73f, 0.75f},
                                   .ground = {0.09f, 0.085f, 0.08f},
                                   .above = {0.30f, 0.32f, 0.37f},
                                   .below = {0.17f, 0.16f, 0.15f}};

// Light from all round is paler than any one part of the sky.
static tn_vec3 paler(tn_vec3 color)
{
    float grey = tn_vec3_dot(color, (tn_vec3){0.2126f, 0.7152f, 0.0722f});
    return tn_vec3_lerp(color, (tn_vec3){grey, grey, grey}, 0.4f);
}

static tn_skylight light_of_gradient(const tn_sky *sky)
{
    tn_skylight light = {.zenith = tn_linear_color(sky->zenith),
                         .horizon = tn_linear_color(sky->horizon),
                         .ground = tn_linear_color(sky->ground)};
    light.above = paler(tn_vec3_lerp(light.zenith, light.horizon, 0.5f));
    light.below = tn_vec3_lerp(light.ground, light.horizon, 0.1f);
    return light;
}

static void add_share(tn_vec3 *sum, tn_vec3 color, float share)
{
    *sum = tn_vec3_add(*sum, tn_vec3_scale(color, share));
}

// The first two bands of spherical harmonics, from samples that each stand for the same area.
static tn_skylight light_of_panorama(const tn_image *image)
{
    enum { ROWS = 64, COLUMNS = 128 };
    const float share = 1.f / (ROWS * COLUMNS);
    tn_skylight light = {0};
    for (int column = 0; column < COLUMNS; column++) {
        float across = ((float)column + 0.5f) / COLUMNS, turn = (across - 0.5f) * 2 * TN_PI;
        int x = (int)(across * (float)image->width);
        add_share(&light.horizon, tn_linear_color(tn_image_pixel(image, x, image->height / 2)),
                  1.f / COLUMNS);
        for (int row = 0; row < ROWS; row++) {
            float up = 1 - (2 * (float)row + 1) / ROWS, level = sqrtf(1 - up * up);
            int y = (int)(acosf(up) / TN_PI * (float)image->height);
            tn_vec3 color = tn_linear_color(tn_image_pixel(image, x, y));
            add_share(&light.above, color, share * (1 + 2 * up));
            add_share(&light.below, color, share * (1 - 2 * up));
            add_share(&light.east, color, share * 2 * level * sinf(turn));
            add_share(&light.south, color, share * -2 * level * cosf(turn));
        }
    }
    light.zenith = light.above;
    light.ground = light.below;
    return light;
}

bool tn_sky_set(tn_world *world, const tn_sky *sky)
{
    tn_scenery *scenery = sky ? tn_scenery_of(world) : tn_scenery_find(world);
    if (!scenery)
        return !sky;
    uint32_t panorama = TN_NONE;
    if (sky && !tn_picture_of(scenery, sky->texture, true, &panorama))
        return false;
    if (sky && panorama == TN_NONE)
        scenery->skylight = light_of_gradient(sky);
    else if (sky && panorama != scenery->panorama)
        scenery->skylight = light_of_panorama(scenery->pictures.items[panorama].image);
    tn_picture_release(scenery, scenery->panorama);
    scenery->panorama = panorama;
    scenery->has_sky = sky != NULL;
    scenery->sky = sky ? *sky : (tn_sky){0};
    tn_world_request_redraw(world);
    return true;
}

void tn_light_from_sky(const tn_scenery *scenery, tn_lighting *lighting)
{
    const tn_sky *sky = &scenery->sky;
    const tn_skylight *light = scenery->has_sky ? &scenery->skylight : &studio;
    float strength = scenery->has_sky ? sky->ambient * SKY_STRENGTH : 1;
    lighting->zenith.value = light->zenith;
    lighting->horizon.value = light->horizon;
    lighting->ground.value = light->ground;
    float share = tn_clamp(sky->ambient_color.a, 0, 1), own = strength * (1 - share);
    tn_vec3 even = tn_vec3_scale(tn_linear_color(sky->ambient_color), strength * share);
    lighting->ambient_above.value = tn_vec3_add(tn_vec3_scale(light->above, own), even);
    lighting->ambient_below.value = tn_vec3_add(tn_vec3_scale(light->below, own), even);
    lighting->ambient_east.value = tn_vec3_scale(light->east, own);
    lighting->ambient_south.value = tn_vec3_scale(light->south, own);
    lighting->reflection = scenery->has_sky ? fminf(sky->ambient, 1) : 1;
    lighting->haze_rate = sky->haze > 0 ? 1 / sky->haze : 0;
    lighting->haze_start = sky->haze_start;
    lighting->clear_squared = sky->haze > 0 ? sky->haze_start * fabsf(sky->haze_start) : INFINITY;
    lighting->haze_color.value = tn_vec3_lerp(light->horizon, tn_linear_color(sky->haze_color),
                                              tn_clamp(sky->haze_color.a, 0, 1));
    if (scenery->panorama != TN_NONE)
        lighting->panorama_levels =
            log2f((float)TN_MAX(scenery->pictures.items[scenery->panorama].texture.size.height, 1));
}
