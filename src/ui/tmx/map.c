#include "ui/tmx/reader.h"

#include <tenon/sprites.h>

#include <string.h>

typedef struct owned_map {
    tn_tilemap map;
    tn_arena arena;
} owned_map;

// What a layer or a group says of itself, on top of what the group around it said.
static tn_map_layer read_look(tmx_reader *r, tmx_element *element, const tn_map_layer *group)
{
    if (tn_tmx_number(r, element, "parallaxx", 1) != 1 ||
        tn_tmx_number(r, element, "parallaxy", 1) != 1)
        tn_tmx_unsupported(r, element, NULL, "parallax scrolling");
    tn_tmx_choice(r, element, "mode", "normal");
    tn_map_layer layer = {
        .name = tn_tmx_text(r, element, "name"), .image = -1, .line = element->line};
    layer.visible = tn_tmx_whole(r, element, "visible", 0, 1, 1) && group->visible;
    layer.offset.x = group->offset.x + tn_tmx_number(r, element, "offsetx", 0);
    layer.offset.y = group->offset.y + tn_tmx_number(r, element, "offsety", 0);
    layer.tint = tn_color_mul(group->tint, tn_tmx_color(r, element, "tintcolor", TN_WHITE));
    layer.tint.a *= tn_clamp(tn_tmx_number(r, element, "opacity", 1), 0, 1);
    layer.properties = tn_tmx_read_properties(r, element);
    return layer;
}

static void read_image_layer(tmx_reader *r, tmx_element *element, tn_map_layer *layer)
{
    if (tn_tmx_whole(r, element, "repeatx", 0, 1, 0) ||
        tn_tmx_whole(r, element, "repeaty", 0, 1, 0))
        tn_tmx_unsupported(r, element, NULL, "image layers that repeat");
    tmx_element *image = tn_tmx_child(element, "image");
    layer->kind = TN_LAYER_IMAGE;
    layer->offset.x += tn_tmx_number(r, element, "x", 0);
    layer->offset.y += tn_tmx_number(r, element, "y", 0);
    layer->image = image ? tn_tmx_read_image(r, image) : -1;
}

static void read_layers(tmx_reader *r, tmx_element *parent, const tn_map_layer *group)
{
    for (tmx_element *element = parent->first_child; element && !r->failed;
         element = element->next) {
        if (tn_tmx_is(element, "properties") || tn_tmx_is(element, "tileset") ||
            tn_tmx_is(element, "editorsettings"))
            continue;
        tn_map_layer layer = read_look(r, element, group);
        if (tn_tmx_is(element, "group")) {
            read_layers(r, element, &layer);
            continue;
        }
        if (tn_tmx_is(element, "layer")) {
            tn_tmx_read_cells(r, element, &layer);
        } else if (tn_tmx_is(element, "objectgroup")) {
            layer.kind = TN_LAYER_OBJECTS;
            layer.objects = tn_tmx_read_objects(r, element, false, &layer.object_count);
        } else if (tn_tmx_is(element, "imagelayer")) {
            read_image_layer(r, element, &layer);
        } else {
            tn_tmx_fail(r, element, NULL, "unsupported-map",
                        "Tenon does not support <%.64s> in a map", element->name);
        }
        tn_tmx_have_memory(r, tn_array_push(r->def->allocator, &r->layers, layer));
    }
}

static void read_grid(tmx_reader *r, tmx_element *root)
{
    tn_tilemap *map = r->map;
    if (!tn_tmx_is(root, "map"))
        tn_tmx_fail(r, root, NULL, "bad-map", "a Tiled map starts with <map>, not <%.64s>",
                    root->name);
    const char *version = tn_xml_value(root, "version");
    if (version && strncmp(version, "1.", 2) != 0)
        tn_tmx_fail(r, root, "version", "unsupported-map",
                    "Tenon does not support version %.16s of the format; it supports 1.x", version);
    map->orientation = (tn_map_orientation)tn_tmx_choice(
        r, root, "orientation", "orthogonal isometric staggered hexagonal");
    map->columns = (int)tn_tmx_whole(r, root, "width", 1, TMX_MAX_PLACE, 0);
    map->rows = (int)tn_tmx_whole(r, root, "height", 1, TMX_MAX_PLACE, 0);
    // Staggered cells are laid out by halves.
    int least = map->orientation >= TN_MAP_STAGGERED ? 2 : 1;
    map->tile_width = (int)tn_tmx_whole(r, root, "tilewidth", least, TN_MAX_IMAGE_SIDE, 0);
    map->tile_height = (int)tn_tmx_whole(r, root, "tileheight", least, TN_MAX_IMAGE_SIDE, 0);
    if (map->orientation == TN_MAP_HEXAGONAL)
        map->hex_side = (int)tn_tmx_whole(r, root, "hexsidelength", 0, TN_MAX_IMAGE_SIDE, 0);
    if (map->orientation >= TN_MAP_STAGGERED) {
        map->stagger_columns = tn_tmx_choice(r, root, "staggeraxis", "y x");
        map->stagger_even = tn_tmx_choice(r, root, "staggerindex", "odd even");
    }
    int order = tn_tmx_choice(r, root, "renderorder", "right-down left-down right-up left-up");
    map->leftward = map->orientation == TN_MAP_ORTHOGONAL && order & 1;
    map->upward = map->orientation == TN_MAP_ORTHOGONAL && order & 2;
    map->background = tn_tmx_color(r, root, "backgroundcolor", (tn_color){0});
    map->properties = tn_tmx_read_properties(r, root);
}

static const void *keep_array(tmx_reader *r, const void *items, uint32_t count, size_t size)
{
    void *copy = tn_tmx_alloc(r, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static void read_map(tmx_reader *r)
{
    tn_tilemap *map = r->map;
    tmx_element *root = tn_xml_root(r->xml);
    read_grid(r, root);
    for (tmx_element *element = root->first_child; element; element = element->next)
        if (tn_tmx_is(element, "tileset"))
            tn_tmx_read_tile_set(r, element);
    read_layers(r, root, &(tn_map_layer){.visible = true, .tint = TN_WHITE});

    float cell = (float)TN_MAX(map->tile_width, map->tile_height);
    map->reach = cell;
    tn_each (tile, &r->tiles) {
        float side = (float)TN_MAX(tile->source.width, tile->source.height);
        map->reach =
            fmaxf(map->reach, cell + side + fmaxf(fabsf(tile->offset.x), fabsf(tile->offset.y)));
    }
    map->path = keep_array(r, r->path, (uint32_t)strlen(r->path) + 1, 1);
    map->tiles = keep_array(r, r->tiles.items, r->tiles.count, sizeof *map->tiles);
    map->images = keep_array(r, r->images.items, r->images.count, sizeof *map->images);
    map->layers = keep_array(r, r->layers.items, r->layers.count, sizeof *map->layers);
    map->tile_count = (int)r->tiles.count;
    map->image_count = (int)r->images.count;
    map->layer_count = (int)r->layers.count;
}

tn_tilemap *tn_tilemap_parse(const tn_tilemap_def *given)
{
    tn_tilemap_def def = *given;
    def.path = def.path ? def.path : "map.tmx";
    tn_xml *xml = tn_xml_read(&(tn_xml_def){.name = def.path,
                                            .bytes = def.bytes ? def.bytes : "",
                                            .size = def.size,
                                            .diagnostics = def.diagnostics,
                                            .allocator = def.allocator});
    if (!xml)
        return NULL;
    tmx_reader r = {.def = &def, .xml = xml, .path = def.path};
    owned_map *owned = tn_new(def.allocator, owned_map);
    if (tn_tmx_have_memory(&r, owned) && owned) {
        owned->arena.allocator = def.allocator;
        r.arena = &owned->arena;
        r.map = &owned->map;
        read_map(&r);
    }
    tn_array_free(def.allocator, &r.tiles);
    tn_array_free(def.allocator, &r.tile_sets);
    tn_array_free(def.allocator, &r.images);
    tn_array_free(def.allocator, &r.layers);
    tn_xml_destroy(xml);
    if (!r.failed)
        return r.map;
    tn_tilemap_free(r.map);
    return NULL;
}

void tn_tilemap_free(tn_tilemap *map)
{
    owned_map *owned = (owned_map *)map;
    if (!owned)
        return;
    const tn_allocator *allocator = owned->arena.allocator;
    tn_arena_free(&owned->arena);
    tn_delete(allocator, owned);
}
