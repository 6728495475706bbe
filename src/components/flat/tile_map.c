#include "components/flat/plane.h"

#include "base/name.h"

#include <tenon/change.h>
#include <tenon/strings.h>

#include <string.h>

const tn_tilemap *tn_tile_map_of(const tn_world *world, const TileMap *self)
{
    tn_content *content = tn_services_get(tn_world_setup(world)->services, tn_content);
    return content ? tn_content_tilemap(content, self->map_) : NULL;
}

tn_affine_2d tn_tile_map_placement(const TileMap *self, const tn_tilemap *map)
{
    float scale = 1 / (self->pixels_per_unit > 0 ? self->pixels_per_unit : (float)map->tile_width);
    tn_vec2 size = tn_map_size(map);
    return (tn_affine_2d){
        {scale, 0}, {0, -scale}, {-self->pivot.x * size.x * scale, self->pivot.y * size.y * scale}};
}

int tn_tile_map_layer(const tn_tilemap *map, const char *name)
{
    for (int i = 0; *name && i < map->layer_count; i++)
        if (!strcmp(map->layers[i].name, name))
            return i;
    return -1;
}

const tn_tile *tn_tile_at(tn_world *world, tn_ref tile_map, const char *layer_name, tn_vec3 point)
{
    const TileMap *self = tn_deref(world, tile_map, TileMap);
    const tn_tilemap *map = self ? tn_tile_map_of(world, self) : NULL;
    if (!map)
        return NULL;
    tn_vec3 local =
        tn_affine_point(tn_affine_inverse(tn_world_transform(world, tile_map.object)), point);
    tn_vec2 pixel = tn_affine_2d_point(tn_affine_2d_inverse(tn_tile_map_placement(self, map)),
                                       (tn_vec2){local.x, local.y});
    for (int i = map->layer_count; i-- > 0;) {
        const tn_map_layer *layer = &map->layers[i];
        uint32_t number = tn_map_cell_at(map, layer, pixel) & TN_TILE_NUMBER;
        if (number && (!layer_name || !strcmp(layer->name, layer_name)))
            return &map->tiles[number];
    }
    return NULL;
}

static void check_layer(const tn_tick *tick, const tn_tilemap *map, tn_string field)
{
    tn_suggestion suggestion = {.wrong = tn_string_text(tick->world, field)};
    if (!*suggestion.wrong || tn_tile_map_layer(map, suggestion.wrong) >= 0)
        return;
    for (int i = 0; i < map->layer_count; i++)
        tn_suggest(&suggestion, map->layers[i].name);
    tn_fail(tick->world, tick->self, "'%s' has no layer '%s'%s", map->path, suggestion.wrong,
            suggestion.text);
}

static const tn_tilemap *load(TileMap *self, const tn_tick *tick)
{
    self->map_ = tn_load_asset(tick->world, tick->self, "tilemap", self->file);
    const tn_tilemap *map = tn_tile_map_of(tick->world, self);
    if (map) {
        check_layer(tick, map, self->foreground);
        check_layer(tick, map, self->solid);
    }
    return map;
}

static void tile_map_attach(TileMap *self, const tn_tick *tick)
{
    tn_plane_require(tick->world);
    const tn_tilemap *map = load(self, tick);
    if (map && !self->spawned)
        tn_tile_map_spawn(tick, self, map);
    self->spawned = true;
    // All of it is in step now, and building the body again would cost as much as the first time.
    tn_unmark_all(tick->world, tick->self);
}

static void tile_map_enable(TileMap *self, const tn_tick *tick)
{
    const tn_tilemap *map = tn_tile_map_of(tick->world, self);
    self->running_ = true;
    self->moves_ = false;
    for (int i = 0; map && i < map->tile_count; i++)
        self->moves_ |= map->tiles[i].frame_count > 0;
    tn_plane_count_moving_maps(tick->world, self->moves_);
    if (map && self->collides)
        self->body_ = tn_tile_map_body(tick, self, map);
}

static void tile_map_disable(TileMap *self, const tn_tick *tick)
{
    tn_body_destroy(tick->world, self->body_);
    tn_plane_count_moving_maps(tick->world, -self->moves_);
    self->body_ = (tn_body){0};
    self->running_ = false;
}

static void tile_map_moved(TileMap *self, const tn_tick *tick)
{
    tn_body_follow(tick->world, self->body_);
}

static void tile_map_changed(TileMap *self, const tn_tick *tick)
{
    static const size_t shaping[] = {
        offsetof(TileMap, file),     offsetof(TileMap, pivot), offsetof(TileMap, pixels_per_unit),
        offsetof(TileMap, friction), offsetof(TileMap, solid), offsetof(TileMap, collides)};
    bool reshaped = false;
    for (size_t i = 0; i < sizeof shaping / sizeof *shaping; i++)
        reshaped |= tn_is_marked_at(tick->world, tick->self, TN_TYPE(TileMap), shaping[i]);
    load(self, tick);
    if (reshaped && self->running_) {
        tile_map_disable(self, tick);
        tile_map_enable(self, tick);
    }
}

TN_COMPONENT(TileMap, "A map from the Tiled editor, in the plane of x and y, with its collision and its objects.",
    TN_FIELD(file, "The .tmx file.", .asset = "tilemap"),
    TN_FIELD(pixels_per_unit, "The map's pixels in a metre. At 0 a tile is 1 m wide.", .min = 0),
    TN_FIELD(pivot, "The point of the map that lies on the object: 0 0 is its top left, 1 1 its bottom right.", .initial = 0.5),
    TN_FIELD(color, "Multiplies the tiles.", .initial_text = "white"),
    TN_FIELD(smooth, "Filters the tiles. Leave it off for pixel art."),
    TN_FIELD(layer, "Its place among sprites. It draws behind those of the same layer and z."),
    TN_FIELD(foreground, "The name of a layer of the map. That one and those above it draw in front of those sprites."),
    TN_FIELD(collides, "Makes a static body of the tiles' collision shapes, and of the tiles, layers and objects whose property 'solid' is true.", .initial = true),
    TN_FIELD(solid, "The name of one more layer that is solid."),
    TN_FIELD(friction, "How much its body grips.", .initial = 0.5, .min = 0),
    TN_FIELD(spawns, "On attach, spawns a child for each of the map's objects whose class names a type.", .initial = true),
    TN_FIELD(spawned, "Whether that has happened.", .storage = TN_RUNTIME),
    TN_EVENT(collided, "A body has begun to touch it. Carries how fast they met.", .carries = TN_KIND_FLOAT),
    TN_EVENT(separated, "A body has stopped touching it."),
    TN_ATTACH(tile_map_attach),
    TN_ENABLE(tile_map_enable),
    TN_DISABLE(tile_map_disable),
    TN_MOVED(tile_map_moved),
    TN_CHANGED(tile_map_changed));
