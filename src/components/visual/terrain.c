// Terrain, and TerrainTexture, which is nothing without it.
#include "components/visual/group.h"

enum { MAX_TEXTURES = 16 };

static void hide(Terrain *self, tn_world *world)
{
    tn_drawable_remove(world, self->drawable_);
    tn_terrain_mesh_destroy(tn_world_setup(world)->allocator, self->mesh_);
    self->drawable_ = (tn_drawable_id){0};
    self->mesh_ = NULL;
}

static void dress(Terrain *self, tn_world *world, tn_ref ref)
{
    TerrainTexture cover = {.texture = self->texture, .tile = self->tile, .color = {1, 1, 1, 1}};
    tn_ref owner = ref, refs[MAX_TEXTURES];
    int count = tn_list_components(world, ref.object, TN_TYPE(TerrainTexture), refs, MAX_TEXTURES);
    for (int i = 0; i < count && i < MAX_TEXTURES; i++) {
        const TerrainTexture *other = tn_deref(world, refs[i], TerrainTexture);
        if (other && other->worn_ && tn_same_ref(other->terrain, ref))
            cover = *other, owner = refs[i];
    }
    tn_drawable_def def = tn_default_drawable_def();
    def.object = ref.object;
    def.mesh = tn_terrain_mesh_model(self->mesh_);
    def.texture = tn_load_asset(world, owner, "texture", cover.texture);
    def.color = cover.color;
    def.casts_shadow = self->shadow;
    if (cover.tile > 0)
        def.tiling = (tn_vec2){self->size.x / cover.tile, self->size.z / cover.tile};
    tn_drawable_set(world, &self->drawable_, &def);
}

static void enable(Terrain *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_heights heights;
    if (!tn_world_is_drawn(world) || !tn_terrain_heights(world, tick->self, &heights))
        return;
    if (!self->mesh_ || !tn_terrain_mesh_matches(self->mesh_, self, &heights)) {
        hide(self, world);
        self->mesh_ = tn_terrain_mesh_create(tn_world_setup(world)->allocator, self, &heights);
    }
    if (self->mesh_)
        dress(self, world, tick->self);
    else
        tn_fail(world, tick->self, "out of memory for its mesh");
}

static void disable(Terrain *self, const tn_tick *tick)
{
    hide(self, tick->world);
}

static void changed(Terrain *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        enable(self, tick);
}

static void follow(Terrain *self, const tn_tick *tick)
{
    tn_drawable_moved(tick->world, self->drawable_);
}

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
    TN_PROVIDES(HeightField, &as_height_field),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed),
    TN_MOVED(follow));

static void redress(TerrainTexture *self, const tn_tick *tick)
{
    Terrain *terrain = tn_deref(tick->world, self->terrain, Terrain);
    if (terrain && terrain->mesh_)
        dress(terrain, tick->world, self->terrain);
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

TN_COMPONENT(TerrainTexture, "While it is enabled, its Terrain wears this texture in place of its own. Of several, the last shows.",
    TN_FIELD(texture, "The image.", .asset = "texture", .was = "file"),
    TN_FIELD(tile, "The width of one copy of it. 0: one copy covers the whole Terrain.", .initial = 4, .min = 0, .unit = "m"),
    TN_FIELD(color, "Multiplies it.", .initial_text = "white"),
    TN_NEEDS(terrain, Terrain),
    TN_ENABLE(put_on),
    TN_DISABLE(take_off),
    TN_CHANGED(redress));
