// What the parts of the reader of .tmx and .tsx files share.
//
// The first error is reported and sets `failed`. From then on nothing more is reported, and every
// function gives a harmless value, so callers check only before they rely on a result.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "scene/xml.h"
#include "ui/tilemap.h"

// No place or size in a map is further from zero, so that sums of them cannot overflow.
#define TMX_MAX_PLACE (1 << 24)

typedef const tn_xml_element tmx_element;

typedef struct tmx_tile_set {
    uint32_t first;
    tn_vec2 anchor; // The point of a tile that an object's position names, from 0 0 to 1 1.
} tmx_tile_set;

typedef struct tmx_reader {
    const tn_tilemap_def *def;
    const tn_xml *xml; // The map, or the tile set at hand.
    const char *path;
    tn_arena *arena; // The map's.
    tn_tilemap *map;
    tn_array(tn_tile) tiles;
    tn_array(tmx_tile_set) tile_sets;
    tn_array(tn_map_image) images;
    tn_array(tn_map_layer) layers;
    uint64_t tile_total, cell_total;
    bool failed;
} tmx_reader;

// These report at an attribute's value, or at the element if it has none of that name.
// They return false.
bool tn_tmx_fail(tmx_reader *r, tmx_element *element, const char *attribute, const char *code,
                 const char *format, ...) TN_PRINTF(5, 6);
bool tn_tmx_unsupported(tmx_reader *r, tmx_element *element, const char *attribute,
                        const char *feature);
// Passes on the result of something that allocates, and reports a failure.
bool tn_tmx_have_memory(tmx_reader *r, bool allocated);
// Zeroed memory that lasts as long as the map. NULL for no items, and after an error.
void *tn_tmx_alloc(tmx_reader *r, size_t count, size_t size);

bool tn_tmx_is(tmx_element *element, const char *name);
tmx_element *tn_tmx_child(tmx_element *parent, const char *name);
int tn_tmx_count_children(tmx_element *parent, const char *name);

// The value of an attribute, or `absent`. For a whole number, an `absent` that is out of range
// makes the attribute required.
int64_t tn_tmx_whole(tmx_reader *r, tmx_element *element, const char *name, int64_t low,
                     int64_t high, int64_t absent);
float tn_tmx_number(tmx_reader *r, tmx_element *element, const char *name, float absent);
tn_color tn_tmx_color(tmx_reader *r, tmx_element *element, const char *name, tn_color absent);
// The index of the value among `choices`, which have spaces between. 0 when absent.
int tn_tmx_choice(tmx_reader *r, tmx_element *element, const char *name, const char *choices);
// A copy that lasts as long as the map. "" when absent.
const char *tn_tmx_text(tmx_reader *r, tmx_element *element, const char *name);
// What Tiled has called "class" in some versions and "type" in others.
const char *tn_tmx_type(tmx_reader *r, tmx_element *element);

// Reports a cell that names no tile, or that cannot be drawn.
bool tn_tmx_check_cell(tmx_reader *r, tmx_element *element, uint32_t cell);

tn_map_properties tn_tmx_read_properties(tmx_reader *r, tmx_element *owner);
// Returns an index into the map's images, or -1.
int tn_tmx_read_image(tmx_reader *r, tmx_element *element);
void tn_tmx_read_tile_set(tmx_reader *r, tmx_element *element);
void tn_tmx_read_cells(tmx_reader *r, tmx_element *element, tn_map_layer *layer);
// The objects of an <objectgroup>. Those `in_tile` are collision shapes, in the tile's own pixels.
const tn_map_object *tn_tmx_read_objects(tmx_reader *r, tmx_element *group, bool in_tile,
                                         int *count);
