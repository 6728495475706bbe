// Lights, and what they come to for one view.
#include "render/scenery.h"

#include <tenon/object.h>

static float linear_channel(float srgb)
{
    if (srgb >= 1)
        return 1;
    return srgb <= 0.04045f ? fmaxf(srgb, 0) / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

tn_vec3 tn_linear_color(tn_color color)
{
    return (tn_vec3){linear_channel(color.r), linear_channel(color.g), linear_channel(color.b)};
}

tn_light_def tn_default_light_def(void)
{
    return (tn_light_def){
        .direction = {-0.5f, -0.8f, -0.4f},
        .kind = TN_LIGHT_SUN,
        .color = {1, 0.98f, 0.94f, 1},
        .intensity = 1,
        .range = 10,
        .angle = 45,
        .shadow_distance = 70,
    };
}

bool tn_light_set(tn_world *world, tn_light_id *id, const tn_light_def *def)
{
    if (!id || !def)
        return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "null",
                        "a light needs an id and a definition");
    tn_scenery *scenery = tn_scenery_of(world);
    if (!scenery)
        return false;
    if (!tn_slots_hold(&scenery->light_slots, *id)) {
        uint32_t index;
        if (!tn_slots_take(scenery->allocator, &scenery->light_slots, &scenery->lights, &index))
            return tn_scenery_out_of_memory(scenery);
        *id = (tn_light_id){index, tn_slots_generation(&scenery->light_slots, index)};
    }
    scenery->lights.items[id->index] = *def;
    tn_world_request_redraw(world);
    return true;
}

void tn_light_remove(tn_world *world, tn_light_id id)
{
    tn_scenery *scenery = tn_scenery_find(world);
    if (scenery && tn_slots_hold(&scenery->light_slots, id)) {
        tn_slots_give_back(&scenery->light_slots, id.index);
        tn_world_request_redraw(world);
    }
}

static tn_affine place_of(const tn_scenery *scenery, const tn_light_def *light, float alpha)
{
    return TN_IS_NULL(light->object) ? TN_AFFINE_IDENTITY
                                     : tn_interpolated(scenery->world, light->object, alpha);
}

static tn_vec3 aim_of(const tn_light_def *light, tn_affine place)
{
    tn_vec3 aim = tn_vec3_normalize(tn_affine_direction(place, light->direction));
    return tn_vec3_dot(aim, aim) > 0.5f ? aim : (tn_vec3){0, -1, 0};
}

// From 0 to 1: three waves that never fall into step. It follows the ticks, so a picture of the
// same state is the same, and each object has a phase of its own.
static float waver(const tn_scenery *scenery, const tn_light_def *light, float alpha)
{
    float time =
        (float)((tn_world_ticks(scenery->world) + light->object.index * 97ull) % 65536) + alpha;
    return 0.5f + (sinf(time * 0.13f) + sinf(time * 0.31f) + sinf(time * 0.67f)) / 6;
}

static tn_lamp lamp_of(const tn_light_def *light, tn_affine place, float strength)
{
    tn_lamp lamp = {
        .position = place.origin,
        .inverse_range_squared = 1 / (light->range * light->range),
        .color = tn_vec3_scale(tn_linear_color(light->color), light->intensity * strength * 1.5f),
        .cone_offset = 1,
    };
    if (light->kind == TN_LIGHT_SPOT) {
        float half = tn_radians(light->angle) / 2;
        float sharpness = 1 / fmaxf(cosf(half * 0.7f) - cosf(half), 1e-5f);
        lamp.cone_axis.value = tn_vec3_scale(aim_of(light, place), sharpness);
        lamp.cone_offset = -cosf(half) * sharpness;
    }
    return lamp;
}

// Keeps the lamps in order of distance, dropping the farthest when there is no room.
static void add_lamp(tn_lighting *lighting, float distances[TN_MAX_VIEW_LIGHTS], tn_lamp lamp)
{
    float distance = tn_vec3_length(tn_vec3_sub(lamp.position, lighting->eye));
    if (lighting->lamp_count < TN_MAX_VIEW_LIGHTS)
        lighting->lamp_count++;
    else if (distance >= distances[TN_MAX_VIEW_LIGHTS - 1])
        return;
    int at = lighting->lamp_count - 1;
    for (; at > 0 && distances[at - 1] > distance; at--) {
        distances[at] = distances[at - 1];
        lighting->lamps[at] = lighting->lamps[at - 1];
    }
    distances[at] = distance;
    lighting->lamps[at] = lamp;
}

float tn_light_view(const tn_scenery *scenery, const tn_view *view, tn_size size, float alpha,
                    tn_lighting *lighting)
{
    float half_height = view->lens.orthographic ? 0.5f : tn_view_half_height(view, size);
    *lighting = (tn_lighting){
        .eye = view->position,
        .forward = tn_quat_rotate(view->rotation, (tn_vec3){0, 0, -1}),
        .right = tn_quat_rotate(
            view->rotation, (tn_vec3){half_height * (float)size.width / (float)size.height, 0, 0}),
        .up = tn_quat_rotate(view->rotation, (tn_vec3){0, half_height, 0}),
        .shadow_end = -INFINITY,
        .lamps[0].inverse_range_squared = INFINITY, // Shaders read the first even if there is none.
    };
    tn_light_from_sky(scenery, lighting);

    tn_mat4 to_clip = tn_view_to_clip(view, size);
    tn_frustum frustum = tn_frustum_of(&to_clip, true);
    float distances[TN_MAX_VIEW_LIGHTS] = {0};
    const tn_light_def default_sun = tn_default_light_def();
    const tn_light_def *sun = scenery->light_slots.used == 0 ? &default_sun : NULL;
    for (uint32_t i = 0; i < scenery->light_slots.all.count; i++) {
        const tn_light_def *light = &scenery->lights.items[i];
        if (!tn_slots_in_use(&scenery->light_slots, i) || !(light->intensity > 0))
            continue;
        if (light->kind == TN_LIGHT_SUN) {
            sun = !sun || light->intensity > sun->intensity ? light : sun;
            continue;
        }
        tn_affine place = place_of(scenery, light, alpha);
        if (light->range > 0 &&
            tn_frustum_touches(&frustum,
                               (tn_box){place.origin, {light->range, light->range, light->range}}))
            add_lamp(lighting, distances,
                     lamp_of(light, place, 1 - light->flicker * waver(scenery, light, alpha)));
    }
    if (!sun)
        return 0;
    lighting->to_sun = tn_vec3_scale(aim_of(sun, place_of(scenery, sun, alpha)), -1);
    lighting->sun_color = tn_vec3_scale(tn_linear_color(sun->color), sun->intensity);
    lighting->shadow_light = tn_clamp(sun->shadow_light, 0, 1);
    return sun->shadow_distance;
}
