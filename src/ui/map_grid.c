#include "ui/map_grid.h"

#include <tenon/sprites.h>

#include <string.h>

const char *tn_map_property_value(tn_map_properties properties, const char *name)
{
    for (int i = 0; name && i < properties.count; i++)
        if (!strcmp(properties.items[i].name, name))
            return properties.items[i].value;
    return NULL;
}

uint32_t tn_map_cell(const tn_map_layer *layer, int column, int row)
{
    if (!layer)
        return 0;
    int64_t x = (int64_t)column - layer->area.x, y = (int64_t)row - layer->area.y;
    bool inside = x >= 0 && x < layer->area.width && y >= 0 && y < layer->area.height;
    return inside ? layer->cells[y * layer->area.width + x] : 0;
}

bool tn_map_is_shifted(const tn_tilemap *map, int index)
{
    return map->orientation >= TN_MAP_STAGGERED && (index & 1) != map->stagger_even;
}

// From a cell's column and row to its corner, before any shift.
static tn_affine_2d grid_of(const tn_tilemap *map)
{
    int width = map->tile_width, height = map->tile_height;
    if (map->orientation == TN_MAP_ISOMETRIC) {
        tn_vec2 half = {(float)width / 2, (float)height / 2};
        return (tn_affine_2d){half, {-half.x, half.y}, {(float)(map->rows - 1) * half.x, 0}};
    }
    if (map->orientation >= TN_MAP_STAGGERED) {
        // Tiled rounds the sizes down to even numbers, and the interlocking step down to a whole.
        width &= ~1;
        height &= ~1;
        int *interlocked = map->stagger_columns ? &width : &height;
        *interlocked = (*interlocked + map->hex_side) / 2;
    }
    return (tn_affine_2d){{(float)width, 0}, {0, (float)height}, {0, 0}};
}

tn_vec2 tn_map_cell_corner(const tn_tilemap *map, int column, int row)
{
    if (!map)
        return (tn_vec2){0};
    tn_vec2 cell = {(float)column, (float)row};
    if (tn_map_is_shifted(map, map->stagger_columns ? column : row))
        *(map->stagger_columns ? &cell.y : &cell.x) += 0.5f;
    return tn_affine_2d_point(grid_of(map), cell);
}

tn_vec2 tn_map_size(const tn_tilemap *map)
{
    if (!map)
        return (tn_vec2){0};
    tn_vec2 size = {0, 0};
    // Only the last two columns and rows, and the first row of an isometric map, reach an edge.
    const int columns[] = {map->columns - 1, map->columns > 1 ? map->columns - 2 : 0};
    const int rows[] = {map->rows - 1, map->rows > 1 ? map->rows - 2 : 0, 0};
    for (int i = 0; i < 6; i++) {
        tn_vec2 corner = tn_map_cell_corner(map, columns[i % 2], rows[i / 2]);
        size.x = fmaxf(size.x, corner.x + (float)map->tile_width);
        size.y = fmaxf(size.y, corner.y + (float)map->tile_height);
    }
    return size;
}

tn_affine_2d tn_map_tile_transform(const tn_tilemap *map, int column, int row, uint32_t cell)
{
    if (!map)
        return (tn_affine_2d){0};
    uint32_t number = cell & TN_TILE_NUMBER;
    tn_affine_2d m = {{1, 0}, {0, 1}, tn_map_cell_corner(map, column, row)};
    if (number >= (uint32_t)map->tile_count)
        return m;
    const tn_tile *tile = &map->tiles[number];
    tn_vec2 size = {(float)tile->source.width, (float)tile->source.height};
    if (cell & TN_TILE_FLIP_DIAGONAL) {
        m = (tn_affine_2d){m.y, m.x, m.origin};
        size = (tn_vec2){size.y, size.x};
    }
    m.origin.x += tile->offset.x;
    m.origin.y += tile->offset.y + (float)map->tile_height - size.y;
    if (cell & TN_TILE_FLIP_HORIZONTAL)
        m = (tn_affine_2d){{-m.x.x, m.x.y}, {-m.y.x, m.y.y}, {m.origin.x + size.x, m.origin.y}};
    if (cell & TN_TILE_FLIP_VERTICAL)
        m = (tn_affine_2d){{m.x.x, -m.x.y}, {m.y.x, -m.y.y}, {m.origin.x, m.origin.y + size.y}};
    return m;
}

// Also brings NaN into the range.
static int within(float number, int start, int length)
{
    return (int)fmin(fmax((double)number, start), start + length);
}

tn_rect tn_map_cells_between(const tn_tilemap *map, const tn_map_layer *layer, tn_vec2 low,
                             tn_vec2 high)
{
    tn_affine_2d to_cells = tn_affine_2d_inverse(grid_of(map));
    tn_vec2 first = {INFINITY, INFINITY}, last = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        tn_vec2 cell =
            tn_affine_2d_point(to_cells, (tn_vec2){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y});
        first = (tn_vec2){fminf(first.x, cell.x), fminf(first.y, cell.y)};
        last = (tn_vec2){fmaxf(last.x, cell.x), fmaxf(last.y, cell.y)};
    }
    tn_rect area = layer->area;
    int x = within(first.x - 1, area.x, area.width), y = within(first.y - 1, area.y, area.height);
    return (tn_rect){x, y, within(last.x + 2, area.x, area.width) - x,
                     within(last.y + 2, area.y, area.height) - y};
}

// At most 1 inside the cell's rectangle, diamond or hexagon, and more outside it.
static float distance_from_cell(const tn_tilemap *map, int column, int row, tn_vec2 place)
{
    tn_vec2 corner = tn_map_cell_corner(map, column, row);
    float x = fabsf(2 * (place.x - corner.x) / (float)map->tile_width - 1);
    float y = fabsf(2 * (place.y - corner.y) / (float)map->tile_height - 1);
    if (map->orientation == TN_MAP_ORTHOGONAL)
        return fmaxf(x, y);
    float slope = 1 - (float)map->hex_side /
                          (float)(map->stagger_columns ? map->tile_width : map->tile_height);
    return map->stagger_columns ? fmaxf(y, x + slope * y) : fmaxf(x, y + slope * x);
}

uint32_t tn_map_cell_at(const tn_tilemap *map, const tn_map_layer *layer, tn_vec2 place)
{
    if (!map || !layer)
        return 0;
    place = (tn_vec2){place.x - layer->offset.x, place.y - layer->offset.y};
    tn_vec2 low = {place.x - (float)map->tile_width, place.y - (float)map->tile_height};
    tn_rect near = tn_map_cells_between(map, layer, low, place);
    for (int row = near.y + near.height; row-- > near.y;)
        for (int column = near.x + near.width; column-- > near.x;)
            if (distance_from_cell(map, column, row, place) <= 1)
                return tn_map_cell(layer, column, row);
    return 0;
}
