#include "ui/tmx/reader.h"

#include "base/number.h"

#include <tenon/sprites.h>

#include <stdlib.h>
#include <string.h>

// On an isometric map, objects are placed along the two slanted axes, in units of a tile's height.
static tn_affine_2d object_space(const tn_tilemap *map, bool in_tile)
{
    if (in_tile || map->orientation != TN_MAP_ISOMETRIC)
        return (tn_affine_2d){{1, 0}, {0, 1}, {0, 0}};
    float slant = (float)map->tile_width / (float)map->tile_height / 2;
    return (tn_affine_2d){
        {slant, 0.5f}, {-slant, 0.5f}, {(float)map->rows * (float)map->tile_width / 2, 0}};
}

static void read_points(tmx_reader *r, tmx_element *element, tn_affine_2d space,
                        tn_map_object *object)
{
    const char *at = tn_xml_value(element, "points");
    size_t count = 0;
    for (const char *comma = at; comma && (comma = strchr(comma, ',')); comma++)
        count++;
    tn_vec2 *points = tn_tmx_alloc(r, count, sizeof *points);
    object->points = points;
    for (double x = 0, y = 0; points && (size_t)object->point_count < count;
         at += strspn(at, " ")) {
        if (!tn_read_number(&at, &x) || *at++ != ',' || !tn_read_number(&at, &y) ||
            fabs(x) + fabs(y) > TMX_MAX_PLACE) {
            points = NULL;
            break;
        }
        points[object->point_count++] =
            tn_affine_2d_direction(space, (tn_vec2){(float)x, (float)y});
    }
    if (!points || !at || *at)
        tn_tmx_fail(r, element, "points", "bad-map",
                    "'points' must be pairs of numbers, such as \"0,0 16,8\"");
}

static void read_shape(tmx_reader *r, tmx_element *element, tn_affine_2d space,
                       tn_map_object *object)
{
    for (tmx_element *child = element->first_child; child; child = child->next) {
        if (tn_tmx_is(child, "ellipse")) {
            object->shape = TN_MAP_ELLIPSE;
        } else if (tn_tmx_is(child, "point")) {
            object->shape = TN_MAP_POINT;
        } else if ((tn_tmx_is(child, "polygon") || tn_tmx_is(child, "polyline")) &&
                   !object->points) {
            object->shape = tn_tmx_is(child, "polygon") ? TN_MAP_POLYGON : TN_MAP_POLYLINE;
            object->size = (tn_vec2){0, 0};
            read_points(r, child, space, object);
        } else if (!tn_tmx_is(child, "properties")) {
            tn_tmx_fail(r, child, NULL, "unsupported-map", "Tenon does not support %.64s objects",
                        child->name);
        }
    }
}

static void slant(tmx_reader *r, tn_affine_2d space, tn_map_object *object)
{
    bool round = object->shape == TN_MAP_ELLIPSE;
    int count = round ? 16 : 4;
    tn_vec2 *points = tn_tmx_alloc(r, (size_t)count, sizeof *points);
    float reach = round ? 0.5f : sqrtf(0.5f);
    for (int i = 0; points && i < count; i++) {
        float angle = tn_radians(45 + 360 * (float)i / (float)count);
        points[i] = tn_affine_2d_direction(space, (tn_vec2){cosf(angle) * reach * object->size.x,
                                                            sinf(angle) * reach * object->size.y});
    }
    object->shape = TN_MAP_POLYGON;
    object->size = (tn_vec2){0, 0};
    object->points = points;
    object->point_count = points ? count : 0;
}

// Gives the way from the object's position to its centre.
static tn_vec2 adopt_tile(const tmx_reader *r, tn_map_object *object)
{
    uint32_t number = object->cell & TN_TILE_NUMBER;
    const tn_tile *tile = &r->tiles.items[number];
    if (!*object->type)
        object->type = tile->type;
    if (object->size.x == 0 || object->size.y == 0)
        object->size = (tn_vec2){(float)tile->source.width, (float)tile->source.height};
    tn_vec2 anchor = {0, 1};
    tn_each (set, &r->tile_sets)
        anchor = set->first <= number ? set->anchor : anchor;
    return (tn_vec2){
        (0.5f - anchor.x + tile->offset.x / (float)tile->source.width) * object->size.x,
        (0.5f - anchor.y + tile->offset.y / (float)tile->source.height) * object->size.y};
}

static tn_map_object read_object(tmx_reader *r, tmx_element *element, bool in_tile)
{
    if (tn_xml_find(element, "template"))
        tn_tmx_unsupported(r, element, "template", "object templates; detach the object in Tiled");
    tn_map_object object = {.name = tn_tmx_text(r, element, "name"),
                            .type = tn_tmx_type(r, element),
                            .line = element->line};
    object.id = (int)tn_tmx_whole(r, element, "id", 0, INT32_MAX, 0);
    object.cell = in_tile ? 0 : (uint32_t)tn_tmx_whole(r, element, "gid", 0, UINT32_MAX, 0);
    object.cell = object.cell & TN_TILE_NUMBER ? object.cell : 0;
    object.visible = tn_tmx_whole(r, element, "visible", 0, 1, 1);
    object.rotation = tn_tmx_number(r, element, "rotation", 0);
    object.size.x = fabsf(tn_tmx_number(r, element, "width", 0));
    object.size.y = fabsf(tn_tmx_number(r, element, "height", 0));
    object.properties = tn_tmx_read_properties(r, element);
    tn_vec2 position;
    position.x = tn_tmx_number(r, element, "x", 0);
    position.y = tn_tmx_number(r, element, "y", 0);
    if (tn_tmx_number(r, element, "opacity", 1) != 1)
        tn_tmx_unsupported(r, element, "opacity", "the opacity of single objects");

    tn_affine_2d space = object_space(r->map, in_tile);
    read_shape(r, element, space, &object);
    if (!tn_tmx_check_cell(r, element, object.cell) || r->failed)
        return object;
    tn_vec2 to_center =
        object.cell
            ? adopt_tile(r, &object)
            : tn_affine_2d_direction(space, (tn_vec2){object.size.x / 2, object.size.y / 2});
    tn_affine_2d pose =
        tn_affine_2d_compose(tn_affine_2d_point(space, position), object.rotation, (tn_vec2){1, 1});
    object.center = tn_affine_2d_point(pose, to_center);
    if (space.x.y != 0 && !object.cell && object.size.x > 0 && object.size.y > 0)
        slant(r, space, &object);
    return object;
}

static int compare_feet(const void *left, const void *right)
{
    const tn_map_object *a = left, *b = right;
    float foot_a = a->center.y + a->size.y / 2, foot_b = b->center.y + b->size.y / 2;
    if (foot_a != foot_b)
        return foot_a < foot_b ? -1 : 1;
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : (a->id > b->id) - (a->id < b->id);
}

const tn_map_object *tn_tmx_read_objects(tmx_reader *r, tmx_element *group, bool in_tile,
                                         int *count)
{
    bool top_down = tn_tmx_choice(r, group, "draworder", "topdown index") == 0;
    tn_map_object *objects =
        tn_tmx_alloc(r, (size_t)tn_tmx_count_children(group, "object"), sizeof *objects);
    *count = 0;
    for (tmx_element *element = group->first_child; element; element = element->next)
        if (objects && !r->failed && tn_tmx_is(element, "object"))
            objects[(*count)++] = read_object(r, element, in_tile);
    if (objects && top_down)
        qsort(objects, (size_t)*count, sizeof *objects, compare_feet);
    return objects;
}
