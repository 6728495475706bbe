#include "ui/tmx/reader.h"

static tn_loaded request(tmx_reader *r, tmx_element *element, const char *kind, const char **path)
{
    const tn_xml_attribute *source = tn_xml_find(element, "source");
    tn_request file = {kind, source->value, r->path, tn_xml_value_at(r->xml, element, source),
                       r->def->diagnostics};
    *path = tn_content_find(r->def->content, &file);
    tn_loaded asset = *path ? tn_content_request(r->def->content, &file) : (tn_loaded){0};
    r->failed |= TN_IS_NULL(asset);
    return asset;
}

int tn_tmx_read_image(tmx_reader *r, tmx_element *element)
{
    if (!tn_xml_find(element, "source"))
        tn_tmx_unsupported(r, element, NULL, "images that are embedded in the map");
    tn_color key = tn_tmx_color(r, element, "trans", (tn_color){0});
    tn_map_image image = {.keyed = key.a > 0,
                          .key = {(uint8_t)lroundf(key.r * 255), (uint8_t)lroundf(key.g * 255),
                                  (uint8_t)lroundf(key.b * 255)}};
    if (r->failed)
        return -1;
    if (r->def->content) {
        const char *path = NULL;
        image.image = request(r, element, "texture", &path);
        const tn_image *pixels = tn_content_image(r->def->content, image.image);
        image.width = pixels ? pixels->width : 0;
        image.height = pixels ? pixels->height : 0;
    } else {
        image.width = (int)tn_tmx_whole(r, element, "width", 1, TN_MAX_IMAGE_SIDE, 0);
        image.height = (int)tn_tmx_whole(r, element, "height", 1, TN_MAX_IMAGE_SIDE, 0);
    }
    tn_tmx_have_memory(r, tn_array_push(r->def->allocator, &r->images, image));
    return r->failed ? -1 : (int)r->images.count - 1;
}

// Makes the numbers below `end` exist, the new ones as gaps.
static bool reach_number(tmx_reader *r, tmx_element *element, uint64_t end)
{
    if (end > TN_MAP_MAX_TILES || r->tile_total > TN_MAP_MAX_TILES)
        return tn_tmx_fail(r, element, NULL, "limit", "a map may have at most %d different tiles",
                           TN_MAP_MAX_TILES);
    while (!r->failed && r->tiles.count < end)
        tn_tmx_have_memory(
            r, tn_array_push(r->def->allocator, &r->tiles, (tn_tile){.image = -1, .type = ""}));
    return !r->failed;
}

static void cut_sheet(tmx_reader *r, tmx_element *set, tmx_element *sheet, uint32_t first,
                      tn_vec2 offset)
{
    int width = (int)tn_tmx_whole(r, set, "tilewidth", 1, TN_MAX_IMAGE_SIDE, 0);
    int height = (int)tn_tmx_whole(r, set, "tileheight", 1, TN_MAX_IMAGE_SIDE, 0);
    int spacing = (int)tn_tmx_whole(r, set, "spacing", 0, TN_MAX_IMAGE_SIDE, 0);
    int margin = (int)tn_tmx_whole(r, set, "margin", 0, TN_MAX_IMAGE_SIDE, 0);
    int image = tn_tmx_read_image(r, sheet);
    if (image < 0)
        return;
    int columns = TN_MAX(r->images.items[image].width - margin + spacing, 0) / (width + spacing);
    int rows = TN_MAX(r->images.items[image].height - margin + spacing, 0) / (height + spacing);
    int64_t saved_columns = tn_tmx_whole(r, set, "columns", 0, TN_MAX_IMAGE_SIDE, 0);
    if (saved_columns && saved_columns != columns)
        tn_tmx_fail(
            r, set, "columns", "bad-map",
            "the image now has %d columns of tiles; open the map in Tiled and save it again",
            columns);

    r->tile_total += (uint64_t)(columns * rows);
    if (!reach_number(r, set, first + (uint64_t)(columns * rows)))
        return;
    for (int i = 0; i < columns * rows; i++) {
        tn_rect source = {margin + i % columns * (width + spacing),
                          margin + i / columns * (height + spacing), width, height};
        r->tiles.items[first + (uint32_t)i] = (tn_tile){image, source, offset, .type = ""};
    }
}

// A tile of a collection of images.
static void read_own_image(tmx_reader *r, tmx_element *element, tn_tile *tile)
{
    tile->image = tn_tmx_read_image(r, tn_tmx_child(element, "image"));
    if (tile->image < 0)
        return;
    tn_map_image image = r->images.items[tile->image];
    tn_rect *source = &tile->source;
    source->x = (int)tn_tmx_whole(r, element, "x", 0, image.width - 1, 0);
    source->y = (int)tn_tmx_whole(r, element, "y", 0, image.height - 1, 0);
    source->width =
        (int)tn_tmx_whole(r, element, "width", 1, image.width - source->x, image.width - source->x);
    source->height = (int)tn_tmx_whole(r, element, "height", 1, image.height - source->y,
                                       image.height - source->y);
}

static uint32_t read_number(tmx_reader *r, tmx_element *element, const char *name, uint32_t first)
{
    return first + (uint32_t)tn_tmx_whole(r, element, name, 0, TN_MAP_MAX_TILES, -1);
}

static void read_animation(tmx_reader *r, tmx_element *animation, tn_tile *tile, uint32_t first)
{
    tn_tile_frame *frames =
        tn_tmx_alloc(r, (size_t)tn_tmx_count_children(animation, "frame"), sizeof *frames);
    tile->frames = frames;
    tile->frame_count = 0;
    for (tmx_element *frame = animation->first_child; frame; frame = frame->next) {
        if (!frames || !tn_tmx_is(frame, "frame"))
            continue;
        uint32_t number = read_number(r, frame, "tileid", first);
        frames[tile->frame_count++] =
            (tn_tile_frame){number, (uint32_t)tn_tmx_whole(r, frame, "duration", 0, INT32_MAX, -1)};
        tn_tmx_check_cell(r, frame, number);
    }
}

static void read_tiles(tmx_reader *r, tmx_element *set, uint32_t first, tn_vec2 offset)
{
    // Images come first, since an animation may show a later tile.
    for (tmx_element *element = set->first_child; element; element = element->next) {
        if (!tn_tmx_is(element, "tile") || !tn_tmx_child(element, "image"))
            continue;
        uint32_t number = read_number(r, element, "id", first);
        if (!reach_number(r, element, number + 1))
            return;
        r->tiles.items[number].offset = offset;
        read_own_image(r, element, &r->tiles.items[number]);
    }
    for (tmx_element *element = set->first_child; element; element = element->next) {
        uint32_t number = tn_tmx_is(element, "tile") ? read_number(r, element, "id", first) : 0;
        // Tiled keeps what was said of tiles that a smaller image has lost.
        if (r->failed || number == 0 || number >= r->tiles.count)
            continue;
        tn_tile *tile = &r->tiles.items[number];
        tmx_element *shapes = tn_tmx_child(element, "objectgroup"),
                    *animation = tn_tmx_child(element, "animation");
        tile->type = tn_tmx_type(r, element);
        tile->properties = tn_tmx_read_properties(r, element);
        if (shapes)
            tile->shapes = tn_tmx_read_objects(r, shapes, true, &tile->shape_count);
        if (animation)
            read_animation(r, animation, tile, first);
    }
}

static void read_contents(tmx_reader *r, tmx_element *set, uint32_t first)
{
    if (!tn_tmx_is(set, "tileset"))
        tn_tmx_fail(r, set, NULL, "bad-map", "a tile set starts with <tileset>, not <%s>",
                    set->name);
    tn_tmx_choice(r, set, "tilerendersize", "tile");
    tn_tmx_choice(r, set, "fillmode", "stretch");
    int alignment =
        tn_tmx_choice(
            r, set, "objectalignment",
            "unspecified topleft top topright left center right bottomleft bottom bottomright") -
        1;
    int column = alignment % 3, row = alignment / 3;
    tmx_tile_set info = {first, {(float)column / 2, (float)row / 2}};
    if (alignment < 0)
        info.anchor = (tn_vec2){r->map->orientation == TN_MAP_ISOMETRIC ? 0.5f : 0, 1};
    tn_tmx_have_memory(r, tn_array_push(r->def->allocator, &r->tile_sets, info));

    tmx_element *shift = tn_tmx_child(set, "tileoffset"), *sheet = tn_tmx_child(set, "image");
    tn_vec2 offset = {shift ? tn_tmx_number(r, shift, "x", 0) : 0,
                      shift ? tn_tmx_number(r, shift, "y", 0) : 0};
    if (sheet)
        cut_sheet(r, set, sheet, first, offset);
    read_tiles(r, set, first, offset);
}

static void read_external(tmx_reader *r, tmx_element *element, uint32_t first)
{
    if (!r->def->content) {
        tn_tmx_fail(r, element, "source", "bad-map",
                    "there is no folder in which to find the tile set");
        return;
    }
    const char *path = NULL;
    const tn_data *file = tn_content_data(r->def->content, request(r, element, "data", &path));
    if (file && file->bytes[0] == '{')
        tn_tmx_unsupported(r, element, "source", "tile sets in JSON; save it as .tsx");
    tn_xml *xml = file && !r->failed ? tn_xml_read(&(tn_xml_def){.name = path,
                                                                 .bytes = file->bytes,
                                                                 .size = file->size,
                                                                 .diagnostics = r->def->diagnostics,
                                                                 .allocator = r->def->allocator})
                                     : NULL;
    r->failed |= !xml;
    if (!xml)
        return;
    const tn_xml *map_xml = r->xml;
    r->xml = xml;
    r->path = path;
    read_contents(r, tn_xml_root(xml), first);
    r->xml = map_xml;
    r->path = r->def->path;
    tn_xml_destroy(xml);
}

void tn_tmx_read_tile_set(tmx_reader *r, tmx_element *element)
{
    uint32_t count = r->tile_sets.count, previous = count ? r->tile_sets.items[count - 1].first : 0;
    uint32_t first =
        (uint32_t)tn_tmx_whole(r, element, "firstgid", previous + 1, TN_MAP_MAX_TILES, 0);
    if (count == TN_MAP_MAX_TILE_SETS)
        tn_tmx_fail(r, element, NULL, "limit", "a map may have at most %d tile sets",
                    TN_MAP_MAX_TILE_SETS);
    if (r->failed)
        return;
    if (tn_xml_find(element, "source"))
        read_external(r, element, first);
    else
        read_contents(r, element, first);
}

bool tn_tmx_check_cell(tmx_reader *r, tmx_element *element, uint32_t cell)
{
    const uint32_t turned_by_thirds = 0x10000000u;
    uint32_t number = cell & TN_TILE_NUMBER;
    if (number && r->map->orientation == TN_MAP_HEXAGONAL &&
        cell & (TN_TILE_FLIP_DIAGONAL | turned_by_thirds))
        return tn_tmx_unsupported(r, element, "gid", "rotated tiles on a hexagonal map");
    if (number && (number >= r->tiles.count || r->tiles.items[number].image < 0))
        return tn_tmx_fail(r, element, "gid", "bad-map",
                           "tile %u is in none of the map's tile sets", number);
    return true;
}
