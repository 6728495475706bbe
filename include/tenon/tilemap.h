// Maps saved by the Tiled editor, as plain data: the content kind "tilemap".
//
// Places are the map's own pixels, from its top left corner with y down. A map never changes, so
// any thread may read it. The content owns it, and all that it points to, until it is unloaded.
#pragma once

#include <tenon/graphics.h>

TN_API_BEGIN

// A cell holds a tile's number, or 0 for none, and these bits. The diagonal flip applies first.
#define TN_TILE_FLIP_HORIZONTAL 0x80000000u
#define TN_TILE_FLIP_VERTICAL 0x40000000u
#define TN_TILE_FLIP_DIAGONAL 0x20000000u
#define TN_TILE_NUMBER 0x0fffffffu

// Custom properties, with their values as the file spells them. A colour is "#rrggbbaa".
typedef struct tn_map_property {
    const char *name, *value;
    uint32_t line;
} tn_map_property;

typedef struct tn_map_properties {
    const tn_map_property *items;
    int count;
} tn_map_properties;

typedef enum tn_map_shape {
    TN_MAP_RECTANGLE,
    TN_MAP_ELLIPSE,
    TN_MAP_POINT,
    TN_MAP_POLYGON,
    TN_MAP_POLYLINE
} tn_map_shape;

// On an isometric map, rectangles and ellipses are slanted, and so come as polygons.
typedef struct tn_map_object {
    const char *name;
    const char *type; // What Tiled calls its class; for a tile with none, the tile's.
    int id;
    tn_map_shape shape;
    uint32_t cell; // Not 0 for an object that shows a tile.
    tn_vec2 center, size;
    const tn_vec2 *points; // Of a polygon or a polyline, from `center` and before the rotation.
    int point_count;
    float rotation; // Degrees, clockwise.
    bool visible;
    tn_map_properties properties;
    uint32_t line;
} tn_map_object;

typedef struct tn_tile_frame {
    uint32_t tile; // A tile's number.
    uint32_t milliseconds;
} tn_tile_frame;

typedef struct tn_tile {
    int image; // An index into the map's `images`. -1: the tile set has no tile of this number.
    tn_rect source;
    tn_vec2 offset; // Moves its picture.
    const char *type;
    tn_map_properties properties;
    const tn_map_object *shapes; // From Tiled's collision editor, in the tile's own pixels.
    const tn_tile_frame *frames;
    int shape_count, frame_count;
} tn_tile;

typedef enum tn_layer_kind { TN_LAYER_TILES, TN_LAYER_OBJECTS, TN_LAYER_IMAGE } tn_layer_kind;

// Groups are flattened: each layer has its groups' offset, tint, opacity and visibility applied.
typedef struct tn_map_layer {
    tn_layer_kind kind;
    const char *name;
    bool visible;
    tn_vec2 offset;
    tn_color tint;
    tn_map_properties properties;
    tn_rect area;                 // Tiles: the columns and rows that `cells` covers.
    const uint32_t *cells;        // Row by row.
    const tn_map_object *objects; // In the order of drawing.
    int object_count;
    int image; // For an image layer, an index into the map's `images`.
    uint32_t line;
} tn_map_layer;

typedef struct tn_map_image {
    tn_loaded image; // Of the kind "texture".
    int width, height;
    bool keyed; // Pixels of the colour `key` are transparent.
    uint8_t key[3];
} tn_map_image;

typedef enum tn_map_orientation {
    TN_MAP_ORTHOGONAL,
    TN_MAP_ISOMETRIC,
    TN_MAP_STAGGERED,
    TN_MAP_HEXAGONAL
} tn_map_orientation;

typedef struct tn_tilemap {
    const char *path;
    tn_map_orientation orientation;
    int columns, rows;
    int tile_width, tile_height;
    int hex_side;
    float reach; // No tile's picture reaches further than this from its cell's corner.
    bool stagger_columns, stagger_even; // Which cells of a staggered or hexagonal map are shifted.
    bool leftward, upward;              // The order in which an orthogonal map's cells are drawn.
    tn_color background;                // Transparent if the map has none.
    tn_map_properties properties;
    const tn_tile *tiles; // By number. The first is not a tile.
    const tn_map_image *images;
    const tn_map_layer *layers; // From the bottom.
    int tile_count, image_count, layer_count;
} tn_tilemap;

// The loaded map, as tn_content_get gives it.
const tn_tilemap *tn_content_tilemap(tn_content *content, tn_loaded asset);
// The value of a custom property, or NULL.
const char *tn_map_property_value(tn_map_properties properties, const char *name);
// What a layer has at that column and row. 0 outside it.
uint32_t tn_map_cell(const tn_map_layer *layer, int column, int row);
// What a layer has at a place in the map.
uint32_t tn_map_cell_at(const tn_tilemap *map, const tn_map_layer *layer, tn_vec2 place);
// The top left corner of the box, a tile wide and high, around a cell.
tn_vec2 tn_map_cell_corner(const tn_tilemap *map, int column, int row);
// Where a cell's picture lies: Tiled stands it on the bottom left of the cell's box, and flips it.
// The transform leads from the tile's own pixels to the map's, less the layer's offset.
tn_affine_2d tn_map_tile_transform(const tn_tilemap *map, int column, int row, uint32_t cell);
// The size of the whole map.
tn_vec2 tn_map_size(const tn_tilemap *map);

typedef struct tn_map_view {
    tn_affine_2d transform; // From the map's pixels to the target's. All zeros: none.
    tn_color tint;
    tn_sampler sampler;
    uint64_t milliseconds; // Picks the frames of animated tiles.
    // The layers below `first_layer`, and with them the background, are left out. So are those from
    // `end_layer` up, unless that is 0.
    int first_layer, end_layer;
    // Optional: true for an object to leave out.
    bool (*hides)(const void *context, const tn_map_object *object);
    const void *context;
} tn_map_view;

// Draws the visible layers as Tiled shows them, inside a frame and with the sprite batch closed.
// Cells that are out of view cost nothing. From the device's thread.
bool tn_map_draw(tn_graphics *graphics, const tn_tilemap *map, const tn_map_view *view);

TN_API_END
