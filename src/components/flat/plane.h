// The 2D pass: sprites, tile maps and what painters add, drawn in one order.
#pragma once

#include <tenon/components/flat.h>

// Makes sure that the world has the pass and its clock.
void tn_plane_require(tn_world *world);
// Makes sure that it has the clock, which counts the seconds from then on.
void tn_plane_start_clock(tn_world *world);
double tn_plane_seconds(const tn_world *world);
// Calls tn_sprite_advance on every tick, until that gives false.
void tn_plane_animate(tn_world *world, tn_ref sprite);
// Asks for a redraw on every tick while the count is above zero.
void tn_plane_count_moving_maps(tn_world *world, int change);

// From a pre-render callback: has `paint` called in this frame, after the sprites of that layer and
// of the object's z.
void tn_plane_add_painter(const tn_tick *tick, int32_t layer,
                          void (*paint)(const tn_tick *tick, tn_ref ref));
// For a painter: from the space of `pose` to pixels. False if that is behind the camera.
bool tn_plane_project(tn_world *world, tn_affine pose, tn_affine_2d *to_pixels);
// For a painter: draws billboards flat in the plane, in their order, and unlit.
void tn_plane_draw_billboards(tn_world *world, const tn_billboard_style *style,
                              const tn_billboard *billboards, int count);

bool tn_sprite_advance(const tn_tick *tick, tn_ref sprite);
// The picture of a sprite whose texture is that large, in metres of its object's space with y down.
tn_sprite tn_sprite_picture(const Sprite *self, tn_size texture);

// NULL while the component has no map.
const tn_tilemap *tn_tile_map_of(const tn_world *world, const TileMap *self);
// From the map's pixels to its object's space.
tn_affine_2d tn_tile_map_placement(const TileMap *self, const tn_tilemap *map);
// The index of the layer of that name, or -1.
int tn_tile_map_layer(const tn_tilemap *map, const char *name);
// Whether the map's object is replaced by an object of the world.
bool tn_tile_map_spawns(const tn_world *world, const TileMap *self, const tn_map_object *object);
void tn_tile_map_spawn(const tn_tick *tick, const TileMap *self, const tn_tilemap *map);
// The null handle for a map with nothing solid in it.
tn_body tn_tile_map_body(const tn_tick *tick, const TileMap *self, const tn_tilemap *map);
