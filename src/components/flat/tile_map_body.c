// The collision shapes of a tile map.
#include "components/flat/plane.h"

#include "base/array.h"

#include <tenon/strings.h>

#include <string.h>

#define DEPTH 4.0f // Metres along z, so that bodies a little off the plane still collide.

enum { ELLIPSE_EDGES = 16, MAX_SHAPES = 1 << 18 };

typedef struct builder {
    const tn_tilemap *map;
    const tn_map_layer *layer;
    tn_affine_2d placement; // From the layer's pixels to the object's space.
    const tn_allocator *allocator;
    tn_array(tn_shape) shapes;
    uint64_t offered;
    const char *fault;
} builder;

static bool says_solid(tn_map_properties properties)
{
    const char *value = tn_map_property_value(properties, "solid");
    return value && !strcmp(value, "true");
}

// Shapes of no size count towards the limit too, so that it also bounds the time.
static void add(builder *b, tn_shape shape)
{
    if (++b->offered > MAX_SHAPES)
        b->fault = "the map has more than 262144 collision shapes";
    else if (shape.size.x > 0 && shape.size.y > 0 &&
             !tn_array_push(b->allocator, &b->shapes, shape))
        b->fault = "out of memory";
}

// `m` may turn, mirror and scale evenly, as may the transforms below.
static void add_box(builder *b, tn_affine_2d m, tn_vec2 center, tn_vec2 along, float height)
{
    center = tn_affine_2d_point(m, center);
    along = tn_affine_2d_direction(m, along);
    tn_vec3 size = {hypotf(along.x, along.y), height * hypotf(m.x.x, m.x.y), DEPTH};
    add(b, (tn_shape){TN_SHAPE_BOX,
                      size,
                      {0, 0, tn_degrees(atan2f(along.y, along.x))},
                      .offset = {center.x, center.y, 0}});
}

// An outline becomes a chain of thin walls. Those of a closed one lie inside it.
static void add_outline(builder *b, tn_affine_2d m, const tn_vec2 *points, int count, bool closed)
{
    float thickness = (float)b->map->tile_width / 16, area = 0;
    for (int i = 0; i < count; i++)
        area += points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x;
    for (int i = 0; i < count - !closed; i++) {
        tn_vec2 from = points[i], to = points[(i + 1) % count],
                along = {to.x - from.x, to.y - from.y};
        float inward = closed ? copysignf(thickness / 2, area) / hypotf(along.x, along.y) : 0;
        add_box(b, m,
                (tn_vec2){(from.x + to.x) / 2 - along.y * inward,
                          (from.y + to.y) / 2 + along.x * inward},
                along, thickness);
    }
}

static void add_object(builder *b, tn_affine_2d m, const tn_map_object *object)
{
    m = tn_affine_2d_mul(m,
                         tn_affine_2d_compose(object->center, object->rotation, (tn_vec2){1, 1}));
    tn_vec2 size = object->size, points[ELLIPSE_EDGES];
    float across = size.x * hypotf(m.x.x, m.x.y);
    if (object->shape != TN_MAP_ELLIPSE && object->point_count < 2) {
        add_box(b, m, (tn_vec2){0, 0}, (tn_vec2){size.x, 0}, size.y);
    } else if (object->shape != TN_MAP_ELLIPSE) {
        add_outline(b, m, object->points, object->point_count, object->shape == TN_MAP_POLYGON);
    } else if (size.x == size.y && across > 0) {
        add(b, (tn_shape){TN_SHAPE_SPHERE,
                          {across, across, across},
                          .offset = {m.origin.x, m.origin.y, 0}});
    } else {
        for (int i = 0; i < ELLIPSE_EDGES; i++) {
            float angle = 2 * TN_PI * (float)i / ELLIPSE_EDGES;
            points[i] = (tn_vec2){cosf(angle) * size.x / 2, sinf(angle) * size.y / 2};
        }
        add_outline(b, m, points, ELLIPSE_EDGES, true);
    }
}

static bool shape_fills_cell(const tn_tilemap *map, const tn_tile *tile)
{
    const tn_map_object *shape = tile->shapes;
    float side = (float)map->tile_width;
    return map->orientation == TN_MAP_ORTHOGONAL && map->tile_height == map->tile_width &&
           tile->shape_count == 1 && tile->source.width == map->tile_width &&
           tile->source.height == map->tile_height && tile->offset.x == 0 && tile->offset.y == 0 &&
           shape->shape == TN_MAP_RECTANGLE && shape->rotation == 0 && shape->size.x == side &&
           shape->size.y == side && shape->center.x == side / 2 && shape->center.y == side / 2;
}

// Whole cells join into as few boxes as a greedy sweep finds, so that bodies slide over no seams.
static void merge_cells(builder *b, bool *whole)
{
    tn_rect area = b->layer->area;
    tn_vec2 cell = {(float)b->map->tile_width, (float)b->map->tile_height};
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            bool *start = whole + y * area.width + x;
            int width = 0, height = 0;
            while (x + width < area.width && start[width])
                width++;
            while (width && y + height < area.height &&
                   !memchr(start + height * area.width, false, (size_t)width))
                memset(start + height++ * area.width, false, (size_t)width);
            if (width == 0)
                continue;
            tn_vec2 corner = tn_map_cell_corner(b->map, area.x + x, area.y + y),
                    size = {(float)width * cell.x, (float)height * cell.y};
            add_box(b, b->placement, (tn_vec2){corner.x + size.x / 2, corner.y + size.y / 2},
                    (tn_vec2){size.x, 0}, size.y);
        }
    }
}

// A diamond, or a hexagon.
static void add_slanted_cell(builder *b, int column, int row)
{
    const tn_tilemap *map = b->map;
    tn_vec2 half = {(float)map->tile_width / 2, (float)map->tile_height / 2};
    float side = (float)map->hex_side / 2;
    const tn_vec2 pointed[] = {{0, -half.y}, {half.x, -side}, {half.x, side},
                               {0, half.y},  {-half.x, side}, {-half.x, -side}};
    const tn_vec2 flat[] = {{-half.x, 0}, {-side, -half.y}, {side, -half.y},
                            {half.x, 0},  {side, half.y},   {-side, half.y}};
    tn_vec2 corner = tn_map_cell_corner(map, column, row);
    tn_affine_2d m = {
        b->placement.x, b->placement.y,
        tn_affine_2d_point(b->placement, (tn_vec2){corner.x + half.x, corner.y + half.y})};
    add_outline(b, m, map->stagger_columns ? flat : pointed, 6, true);
}

static void add_cells(builder *b, bool solid)
{
    tn_rect area = b->layer->area;
    size_t count = (size_t)area.width * (size_t)area.height;
    bool *whole = count ? tn_alloc_zero(b->allocator, count) : NULL;
    if (!whole) {
        b->fault = count ? "out of memory" : b->fault;
        return;
    }
    for (int i = 0; i < (int)count && !b->fault; i++) {
        uint32_t cell = b->layer->cells[i];
        if (!cell)
            continue;
        int column = area.x + i % area.width, row = area.y + i / area.width;
        const tn_tile *tile = &b->map->tiles[cell & TN_TILE_NUMBER];
        bool fills = tile->shape_count ? shape_fills_cell(b->map, tile)
                                       : solid || says_solid(tile->properties);
        whole[i] = fills && b->map->orientation == TN_MAP_ORTHOGONAL;
        if (fills && !whole[i])
            add_slanted_cell(b, column, row);
        for (int j = 0; !fills && j < tile->shape_count; j++)
            add_object(
                b, tn_affine_2d_mul(b->placement, tn_map_tile_transform(b->map, column, row, cell)),
                &tile->shapes[j]);
    }
    merge_cells(b, whole);
    tn_free(b->allocator, whole, count);
}

tn_body tn_tile_map_body(const tn_tick *tick, const TileMap *self, const tn_tilemap *map)
{
    builder b = {map, .allocator = tn_world_setup(tick->world)->allocator};
    int named = tn_tile_map_layer(map, tn_string_text(tick->world, self->solid));
    for (int i = 0; i < map->layer_count; i++) {
        b.layer = &map->layers[i];
        b.placement = tn_tile_map_placement(self, map);
        b.placement.origin = tn_affine_2d_point(b.placement, b.layer->offset);
        bool solid = i == named || says_solid(b.layer->properties);
        add_cells(&b, solid);
        for (int j = 0; j < b.layer->object_count; j++) {
            const tn_map_object *object = &b.layer->objects[j];
            if ((solid || says_solid(object->properties)) &&
                !tn_tile_map_spawns(tick->world, self, object))
                add_object(&b, b.placement, object);
        }
    }

    tn_body_def def = tn_default_body_def();
    def.owner = tick->self;
    def.shapes = b.shapes.items;
    def.shape_count = (int)b.shapes.count;
    def.friction = self->friction;
    if (b.fault)
        tn_fail(tick->world, tick->self, "%s", b.fault);
    tn_body body = b.shapes.count && !b.fault ? tn_body_create(tick->world, &def) : (tn_body){0};
    tn_array_free(b.allocator, &b.shapes);
    return body;
}
