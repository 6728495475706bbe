// Terrain, and TerrainTexture, which is nothing without it.
#include "components/visual/group.h"

#include <tenon/rules.h>

enum { MOST_SPLATS = 2 };

static bool has_asset(tn_asset asset)
{
    return !TN_IS_NULL(asset.name) || !TN_IS_NULL(asset.path);
}

// One that only brings a colour map or a detail texture is no layer.
static bool is_layer(const TerrainTexture *self)
{
    return has_asset(self->texture) || has_asset(self->splat) ||
           self->color.r + self->color.g + self->color.b < 3 ||
           !(has_asset(self->color_map) || has_asset(self->detail));
}

static void wear(tn_world *world, tn_ref ref, const TerrainTexture *self, tn_terrain_def *def)
{
    if (has_asset(self->color_map))
        def->color_map = tn_load_asset(world, ref, "texture", self->color_map);
    if (has_asset(self->detail)) {
        def->detail = tn_load_asset(world, ref, "texture", self->detail);
        def->detail_tile = self->detail_tile;
    }
    if (!is_layer(self))
        return;
    if (def->layer_count == TN_MAX_TERRAIN_LAYERS) {
        tn_fail(world, ref, "a Terrain can have no more than %d layers", TN_MAX_TERRAIN_LAYERS);
        return;
    }
    def->layers[def->layer_count++] = (tn_terrain_layer){
        .texture = tn_load_asset(world, ref, "texture", self->texture),
        .tile = self->tile,
        .color = self->color,
        .height = {self->min_height, self->max_height, self->height_blend},
        .slope = {self->min_slope, self->max_slope, self->slope_blend},
        .splat = tn_load_asset(world, ref, "texture", self->splat),
        .channel = self->channel,
    };
}

static void show(Terrain *self, tn_world *world, tn_ref ref)
{
    tn_heights heights;
    if (!tn_world_is_drawn(world) || !tn_terrain_heights(world, ref, &heights))
        return;
    tn_terrain_def def = {
        .object = ref.object,
        .samples = heights.samples,
        .columns = heights.columns,
        .rows = heights.rows,
        .size = self->size,
        .texture = tn_load_asset(world, ref, "texture", self->texture),
        .tile = self->tile,
        .color = self->color,
        .cliff_color = self->cliff_color,
        .cliff_slope = self->cliff_slope,
        .faceted = self->faceted,
        .casts_shadow = self->shadow,
    };
    tn_ref refs[TN_MAX_COMPONENTS];
    int count =
        tn_list_components(world, ref.object, TN_TYPE(TerrainTexture), refs, TN_MAX_COMPONENTS);
    for (int i = 0; i < count; i++) {
        const TerrainTexture *texture = tn_deref(world, refs[i], TerrainTexture);
        if (texture && texture->worn_ && tn_same_ref(texture->terrain, ref))
            wear(world, refs[i], texture, &def);
    }
    tn_terrain_set(world, &self->drawable_, &def);
}

static void enable(Terrain *self, const tn_tick *tick)
{
    show(self, tick->world, tick->self);
}

static void disable(Terrain *self, const tn_tick *tick)
{
    tn_drawable_remove(tick->world, self->drawable_);
    self->drawable_ = (tn_drawable_id){0};
}

static void changed(Terrain *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        enable(self, tick);
}

// With several Terrains on one object, only the running game knows which layer is whose.
static void check(const void *self, tn_checker *checker)
{
    (void)self;
    if (tn_checker_sibling(checker, TN_TYPE(Terrain), 1))
        return;
    uint32_t splats[TN_MAX_TERRAIN_LAYERS];
    int layer_count = 0, splat_count = 0;
    const TerrainTexture *layer;
    for (int i = 0; (layer = tn_checker_sibling(checker, TN_TYPE(TerrainTexture), i)); i++) {
        if (is_layer(layer) && ++layer_count > TN_MAX_TERRAIN_LAYERS) {
            tn_checker_fail(checker, "it can have no more than %d layers", TN_MAX_TERRAIN_LAYERS);
            return;
        }
        bool is_new = !TN_IS_NULL(layer->splat.path);
        for (int k = 0; k < splat_count; k++)
            is_new &= splats[k] != layer->splat.path.index;
        if (is_new)
            splats[splat_count++] = layer->splat.path.index;
    }
    if (splat_count > MOST_SPLATS)
        tn_checker_fail(checker, "its layers have more than two different splat images");
}

static const Rules rules = {check};
static const HeightField as_height_field = {tn_terrain_heights};

TN_COMPONENT(Terrain, "Ground shaped by a heightmap, centred on its object in x and z. Black is at the object's y; "
    "the image's top row is at -Z and its left column at -X.",
    TN_FIELD(heightmap, "A grey image of 8 or 16 bits, with a pixel for each corner of the grid. With none it is level.", .asset = "texture"),
    TN_FIELD(size, "Its width, the height of white, and its depth.", .initial_text = "100 10 100", .min = 0, .unit = "m"),
    TN_FIELD(color, "Its colour, which multiplies the texture.", .initial_text = "white"),
    TN_FIELD(texture, "An image that is laid over it.", .asset = "texture"),
    TN_FIELD(tile, "The width of one copy of the texture. 0: one copy covers it all.", .initial = 4, .min = 0, .unit = "m"),
    TN_FIELD(cliff_color, "Takes the place of the colour where it is steep, as far as its alpha says.", .initial_text = "#00000000"),
    TN_FIELD(cliff_slope, "The slope at which cliffs begin.", .initial = 30, .min = 0, .max = 90, .unit = "degrees"),
    TN_FIELD(shadow, "It casts a shadow.", .initial = 1),
    TN_FIELD(faceted, "Each triangle is lit as the flat face that it is, for a low-poly look."),
    TN_PROVIDES(HeightField, &as_height_field),
    TN_PROVIDES(Rules, &rules),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed));

static void redress(TerrainTexture *self, const tn_tick *tick)
{
    Terrain *terrain = tn_deref(tick->world, self->terrain, Terrain);
    if (terrain && !TN_IS_NULL(terrain->drawable_))
        show(terrain, tick->world, self->terrain);
}

static void put_on(TerrainTexture *self, const tn_tick *tick)
{
    self->worn_ = true;
    redress(self, tick);
}

static void take_off(TerrainTexture *self, const tn_tick *tick)
{
    self->worn_ = false;
    redress(self, tick);
}

TN_COMPONENT(TerrainTexture, "A layer that is painted over its Terrain and the layers before it, where the height, the slope and a splat image "
    "all allow. One that shows everywhere takes the place of the Terrain's texture.",
    TN_FIELD(texture, "The image. With none the layer is a plain colour.", .asset = "texture", .was = "file"),
    TN_FIELD(tile, "The width of one copy of it. 0: one copy covers the whole Terrain.", .initial = 4, .min = 0, .unit = "m"),
    TN_FIELD(color, "Multiplies it. Alpha below 1 lets what is under it show.", .initial_text = "white"),
    TN_FIELD(min_height, "It shows from this far above the Terrain's object.", .min = 0, .unit = "m"),
    TN_FIELD(max_height, "It shows up to this far above the Terrain's object.", .initial = 100000, .min = 0, .unit = "m"),
    TN_FIELD(height_blend, "The height over which it fades at those two.", .initial = 1, .min = 0, .unit = "m"),
    TN_FIELD(min_slope, "It shows where the ground is at least this steep.", .min = 0, .max = 90, .unit = "degrees"),
    TN_FIELD(max_slope, "It shows where the ground is at most this steep.", .initial = 90, .min = 0, .max = 90, .unit = "degrees"),
    TN_FIELD(slope_blend, "The change of slope over which it fades at those two.", .initial = 8, .min = 0, .max = 90, .unit = "degrees"),
    TN_FIELD(splat, "An image over the whole Terrain, one channel of which is this layer's share.", .asset = "texture"),
    TN_ENUM(channel, "red green blue alpha", "That channel."),
    TN_FIELD(color_map, "An image over the whole Terrain, which multiplies all its layers.", .asset = "texture"),
    TN_FIELD(detail, "An image of fine grain that multiplies all layers. Mid grey changes nothing.", .asset = "texture"),
    TN_FIELD(detail_tile, "The width of one copy of that.", .initial = 2, .min = 0, .unit = "m"),
    TN_NEEDS(terrain, Terrain),
    TN_ENABLE(put_on),
    TN_DISABLE(take_off),
    TN_CHANGED(redress));
