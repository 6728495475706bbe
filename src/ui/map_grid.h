// Which cells of a map lie in a part of its picture.
#pragma once

#include <tenon/tilemap.h>

// A range of the layer's cells that takes in every one whose corner is between `low` and `high`.
tn_rect tn_map_cells_between(const tn_tilemap *map, const tn_map_layer *layer, tn_vec2 low,
                             tn_vec2 high);
// Whether that row, or column, of a staggered or hexagonal map is the shifted sort.
bool tn_map_is_shifted(const tn_tilemap *map, int index);
