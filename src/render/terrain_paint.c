// From the layers of a terrain to what its shader reads.
#include "render/terrain.h"

#include <tenon/object.h>

// The order of terrain.frag's samplers.
enum { FIRST_SPLAT, SECOND_SPLAT, COLOR_MAP, DETAIL, FIRST_IMAGE };

#define CLIFF_BLEND 16.f // Degrees.
#define STEEP 25.f       // A layer that begins at this many degrees is laid on from the sides.

static bool refuse(tn_scenery *scenery, const tn_terrain_def *def, const char *reason)
{
    return tn_error(tn_world_diagnostics(scenery->world),
                    tn_object_location(scenery->world, def->object), "bad-terrain",
                    "cannot draw a terrain: %s", reason);
}

// Makes value * gain + offset run from 0 at `from` to 1 at `to`.
static void set_ramp(float *gain, float *offset, float from, float to)
{
    *gain = 1 / (to - from);
    *offset = -from * *gain;
}

// A ramp on the y of the normal that rises with the slope, or for a negative `blend` falls.
static void set_slope_ramp(float *gain, float *offset, float degrees, float blend)
{
    float angle = tn_radians(tn_clamp(degrees, 0, 90));
    float half = tn_radians(fabsf(blend)) / 2;
    float low = cosf(angle + half), high = fmaxf(cosf(fmaxf(angle - half, 0)), low + 1e-5f);
    set_ramp(gain, offset, signbit(blend) ? low : high, signbit(blend) ? high : low);
}

// A band that reaches the end of what the terrain has does not fade there. Gives the bits of the
// bands that leave anything out.
static uint32_t set_bands(tn_layer_finish *finish, const tn_terrain_layer *layer, float top)
{
    for (int i = 0; i < 4; i++)
        finish->gain[i] = 0, finish->offset[i] = 1;
    tn_band height = layer->height, slope = layer->slope;
    float half = fmaxf(height.blend, top * 1e-4f + 1e-4f) / 2;
    if (height.min > 0)
        set_ramp(&finish->gain[0], &finish->offset[0], height.min - half, height.min + half);
    if (height.max < top)
        set_ramp(&finish->gain[1], &finish->offset[1], height.max + half, height.max - half);
    if (slope.min > 0)
        set_slope_ramp(&finish->gain[2], &finish->offset[2], slope.min, fabsf(slope.blend));
    if (slope.max < 90)
        set_slope_ramp(&finish->gain[3], &finish->offset[3], slope.max, -fabsf(slope.blend));
    return (height.min > 0 || height.max < top ? TN_LAYER_BY_HEIGHT : 0) |
           (slope.min > 0 || slope.max < 90 ? TN_LAYER_BY_SLOPE : 0);
}

static void add_bits(tn_terrain_paint *paint, int layer, uint32_t bits)
{
    paint->layers |= (uint64_t)bits << layer * TN_LAYER_BITS;
}

static tn_vec2 tiling_of(const tn_terrain_def *def, float tile)
{
    return tile > 0 ? (tn_vec2){def->size.x / tile, def->size.z / tile} : (tn_vec2){1, 1};
}

static bool add_layer(tn_scenery *scenery, const tn_terrain_def *def, tn_terrain_paint *paint,
                      int index, const tn_terrain_layer *layer)
{
    tn_layer_finish *finish = &paint->finish.layers[index];
    finish->color = tn_linear_color(layer->color);
    finish->opacity = tn_clamp(layer->color.a, 0, 1);
    finish->tiling = tiling_of(def, layer->tile);
    finish->per_metre = layer->tile > 0 ? 1 / layer->tile : 0;
    uint32_t bands = index > 0 ? set_bands(finish, layer, def->size.y) : 0;

    bool is_steep = layer->slope.min >= STEEP && layer->tile > 0;
    uint32_t kind = TN_IS_NULL(layer->texture) ? TN_LAYER_PLAIN
                    : is_steep                 ? TN_LAYER_CLIFF
                                               : TN_LAYER_TEXTURED;
    add_bits(paint, index, kind | bands | (layer->channel & 3u) << TN_LAYER_CHANNEL_SHIFT);
    paint->repeats[FIRST_IMAGE + index] = layer->tile > 0;
    return tn_picture_of(scenery, layer->texture, true, &paint->pictures[FIRST_IMAGE + index]);
}

static bool add_splat(tn_scenery *scenery, const tn_terrain_def *def, tn_terrain_paint *paint,
                      int index, tn_loaded image)
{
    uint32_t picture;
    if (!tn_picture_of(scenery, image, false, &picture))
        return false;
    if (picture == TN_NONE)
        return true;
    for (int splat = FIRST_SPLAT; splat <= SECOND_SPLAT; splat++) {
        if (paint->pictures[splat] == TN_NONE || paint->pictures[splat] == picture) {
            tn_picture_release(scenery, paint->pictures[splat]);
            paint->pictures[splat] = picture;
            add_bits(paint, index, TN_LAYER_FIRST_SPLAT << splat);
            return true;
        }
    }
    tn_picture_release(scenery, picture);
    return refuse(scenery, def, "its layers have more than two different splat images");
}

static bool covers_all(const tn_terrain_def *def, const tn_terrain_layer *layer)
{
    return TN_IS_NULL(layer->splat) && layer->color.a >= 1 && layer->height.min <= 0 &&
           layer->height.max >= def->size.y && layer->slope.min <= 0 && layer->slope.max >= 90;
}

static bool add_all(tn_scenery *scenery, const tn_terrain_def *def, tn_terrain_paint *paint)
{
    if (def->layer_count < 0 || def->layer_count > TN_MAX_TERRAIN_LAYERS)
        return refuse(scenery, def, "it can have no more than 7 layers");
    // What is under a layer that covers everything is left out.
    int first = def->layer_count;
    while (first > 0 && !covers_all(def, &def->layers[first - 1]))
        first--;
    tn_terrain_layer ground = {.texture = def->texture, .tile = def->tile, .color = {1, 1, 1, 1}};
    bool whole = add_layer(scenery, def, paint, 0, first ? &def->layers[first - 1] : &ground) &&
                 tn_picture_of(scenery, def->color_map, true, &paint->pictures[COLOR_MAP]) &&
                 tn_picture_of(scenery, def->detail, true, &paint->pictures[DETAIL]);
    tn_vec3 *color = &paint->finish.layers[0].color;
    paint->finish.cliff_color = tn_vec3_mul(*color, tn_linear_color(def->cliff_color));
    *color = tn_vec3_mul(*color, tn_linear_color(def->color));
    add_bits(paint, 0, def->cliff_color.a > 0 ? TN_LAYER_BY_SLOPE : 0);
    for (int i = first; i < def->layer_count && whole; i++)
        whole = add_layer(scenery, def, paint, 1 + i - first, &def->layers[i]) &&
                add_splat(scenery, def, paint, 1 + i - first, def->layers[i].splat);
    return whole;
}

bool tn_terrain_paint_mix(tn_scenery *scenery, const tn_terrain_def *def, tn_terrain_paint *paint)
{
    *paint = (tn_terrain_paint){
        .finish = {.cliff_opacity = tn_clamp(def->cliff_color.a, 0, 1),
                   .detail_tiling = tiling_of(def, def->detail_tile),
                   .size = {def->size.x, def->size.z}},
        .features = TN_WITH_LIGHT | (def->faceted ? TN_WITH_FACETS : 0) |
                    (TN_IS_NULL(def->color_map) ? 0 : TN_WITH_COLOR_MAP) |
                    (TN_IS_NULL(def->detail) ? 0 : TN_WITH_DETAIL),
        .repeats[DETAIL] = true,
    };
    set_slope_ramp(&paint->finish.cliff_gain, &paint->finish.cliff_offset, def->cliff_slope,
                   CLIFF_BLEND);
    for (int i = 0; i < TN_TERRAIN_SAMPLERS; i++)
        paint->pictures[i] = TN_NONE;
    if (add_all(scenery, def, paint))
        return true;
    tn_terrain_paint_release(scenery, paint);
    return false;
}

void tn_terrain_paint_release(tn_scenery *scenery, tn_terrain_paint *paint)
{
    for (int i = 0; i < TN_TERRAIN_SAMPLERS; i++) {
        tn_picture_release(scenery, paint->pictures[i]);
        paint->pictures[i] = TN_NONE;
    }
}
