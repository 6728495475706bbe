#include "render/extension.h"
#include "ui/batch.h"
#include "ui/map_grid.h"

#include <string.h>

typedef struct painter {
    tn_sprite_batch *batch;
    const tn_tilemap *map;
    const tn_map_view *view;
    tn_vec2 low, high; // What the target shows of the map.
    int image;         // The last one used, and its texture.
    tn_texture texture;
} painter;

static tn_texture make_keyed(tn_sprite_batch *batch, const tn_image *image, const uint8_t key[3])
{
    size_t size = (size_t)image->width * (size_t)image->height * 4;
    uint8_t *pixels = tn_alloc(batch->allocator, size);
    if (!pixels)
        return TN_NO_TEXTURE;
    for (size_t i = 0; i < size; i++)
        pixels[i] = image->bits == 8 ? ((const uint8_t *)image->pixels)[i]
                                     : (uint8_t)(((const uint16_t *)image->pixels)[i] >> 8);
    for (size_t i = 0; i < size; i += 4)
        if (!memcmp(&pixels[i], key, 3))
            memset(&pixels[i], 0, 4);
    tn_texture texture = tn_texture_create(
        batch->graphics, &(tn_texture_def){image->width, image->height, .pixels = pixels});
    tn_free(batch->allocator, pixels, size);
    return texture;
}

static tn_texture keyed_texture(tn_sprite_batch *batch, const tn_map_image *image)
{
    tn_content *content = tn_graphics_setup(batch->graphics)->content;
    tn_each (known, &batch->keyed)
        if (!memcmp(&known->image, &image->image, sizeof image->image) &&
            !memcmp(known->key, image->key, 3))
            return known->texture;

    for (uint32_t i = batch->keyed.count; i-- > 0;) {
        if (!tn_content_image(content, batch->keyed.items[i].image)) {
            tn_texture_destroy(batch->graphics, batch->keyed.items[i].texture);
            tn_array_remove(&batch->keyed, i);
        }
    }
    const tn_image *pixels = content ? tn_content_image(content, image->image) : NULL;
    tn_keyed_texture made = {
        image->image, {image->key[0], image->key[1], image->key[2]}, TN_NO_TEXTURE};
    if (pixels && tn_array_reserve(batch->allocator, &batch->keyed, batch->keyed.count + 1))
        made.texture = make_keyed(batch, pixels, image->key);
    if (!TN_IS_NULL(made.texture))
        batch->keyed.items[batch->keyed.count++] = made;
    return made.texture;
}

static bool use_image(painter *p, int index)
{
    if (index != p->image) {
        const tn_map_image *image = &p->map->images[index];
        p->image = index;
        p->texture = image->keyed ? keyed_texture(p->batch, image)
                                  : tn_texture_of(p->batch->graphics, image->image);
        if (TN_IS_NULL(p->texture))
            tn_batch_fail(p->batch, "stale-texture", "an image of the tile map has no texture");
    }
    return !TN_IS_NULL(p->texture);
}

// The cell with its tile's present frame in it.
static uint32_t animate(const painter *p, uint32_t cell)
{
    const tn_tile *tile = &p->map->tiles[cell & TN_TILE_NUMBER];
    uint64_t length = 0;
    for (int i = 0; i < tile->frame_count; i++)
        length += tile->frames[i].milliseconds;
    if (length == 0)
        return cell;
    const tn_tile_frame *frame = tile->frames;
    for (uint64_t time = p->view->milliseconds % length; time >= frame->milliseconds; frame++)
        time -= frame->milliseconds;
    return (cell & ~TN_TILE_NUMBER) | frame->tile;
}

// `place` leads from the tile's own pixels to the map's.
static void draw_tile(painter *p, const tn_tile *tile, tn_affine_2d place, tn_color tint)
{
    if (tile->image < 0 || !use_image(p, tile->image))
        return;
    // Staying inside the tile keeps its neighbours on the sheet from showing as seams.
    float inset = p->view->sampler >= TN_SAMPLER_POINT_CLAMP ? 1.0f / 64 : 0.5f;
    const tn_map_image *image = &p->map->images[tile->image];
    tn_box source = {(float)tile->source.x, (float)tile->source.y, (float)tile->source.width,
                     (float)tile->source.height};
    float width = (float)image->width, height = (float)image->height;
    tn_quad quad = {place.origin,
                    tn_affine_2d_direction(place, (tn_vec2){source.width, 0}),
                    tn_affine_2d_direction(place, (tn_vec2){0, source.height}),
                    {(source.x + inset) / width, (source.y + inset) / height},
                    .uv_to = {(source.x + source.width - inset) / width,
                              (source.y + source.height - inset) / height}};
    tn_batch_add(p->batch, p->texture, quad, tint, 0);
}

static void draw_cell(painter *p, const tn_map_layer *layer, int column, int row, tn_color tint)
{
    uint32_t cell = tn_map_cell(layer, column, row);
    if (!cell)
        return;
    cell = animate(p, cell);
    tn_affine_2d place = tn_map_tile_transform(p->map, column, row, cell);
    place.origin = (tn_vec2){place.origin.x + layer->offset.x, place.origin.y + layer->offset.y};
    draw_tile(p, &p->map->tiles[cell & TN_TILE_NUMBER], place, tint);
}

static void draw_cells(painter *p, const tn_map_layer *layer, tn_color tint)
{
    const tn_tilemap *map = p->map;
    tn_vec2 low = {p->low.x - layer->offset.x - map->reach,
                   p->low.y - layer->offset.y - map->reach};
    tn_vec2 high = {p->high.x - layer->offset.x + map->reach,
                    p->high.y - layer->offset.y + map->reach};
    tn_rect seen = tn_map_cells_between(map, layer, low, high);
    for (int y = 0; y < seen.height; y++) {
        int row = seen.y + (map->upward ? seen.height - 1 - y : y);
        // Columns that are shifted down lie in front of the rest of their row.
        for (int front = 0; front <= map->stagger_columns; front++) {
            for (int x = 0; x < seen.width; x++) {
                int column = seen.x + (map->leftward ? seen.width - 1 - x : x);
                if (!map->stagger_columns || tn_map_is_shifted(map, column) == front)
                    draw_cell(p, layer, column, row, tint);
            }
        }
    }
}

static void draw_objects(painter *p, const tn_map_layer *layer, tn_color tint)
{
    for (int i = 0; i < layer->object_count; i++) {
        const tn_map_object *object = &layer->objects[i];
        if (!object->cell || !object->visible ||
            (p->view->hides && p->view->hides(p->view->context, object)))
            continue;
        const tn_tile *tile = &p->map->tiles[animate(p, object->cell) & TN_TILE_NUMBER];
        tn_vec2 size = {(float)tile->source.width, (float)tile->source.height};
        tn_vec2 scale = {
            object->size.x / (object->cell & TN_TILE_FLIP_HORIZONTAL ? -size.x : size.x),
            object->size.y / (object->cell & TN_TILE_FLIP_VERTICAL ? -size.y : size.y)};
        tn_vec2 center = {object->center.x + layer->offset.x, object->center.y + layer->offset.y};
        tn_affine_2d place = tn_affine_2d_compose(center, object->rotation, scale);
        place.origin = tn_affine_2d_point(place, (tn_vec2){-size.x / 2, -size.y / 2});
        draw_tile(p, tile, place, tint);
    }
}

bool tn_map_draw(tn_graphics *graphics, const tn_tilemap *map, const tn_map_view *view)
{
    tn_sprite_batch *batch =
        map && view ? tn_batch_begin(graphics, &(tn_batch_def){.sampler = view->sampler,
                                                               .transform = view->transform})
                    : NULL;
    if (!batch)
        return false;
    painter p = {batch, map, view, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}, .image = -1};
    tn_affine_2d to_map = tn_affine_2d_inverse(batch->state.transform);
    tn_size target = tn_graphics_size(graphics);
    for (int i = 0; i < 4; i++) {
        tn_vec2 corner = tn_affine_2d_point(
            to_map, (tn_vec2){i & 1 ? (float)target.width : 0, i & 2 ? (float)target.height : 0});
        p.low = (tn_vec2){fminf(p.low.x, corner.x), fminf(p.low.y, corner.y)};
        p.high = (tn_vec2){fmaxf(p.high.x, corner.x), fmaxf(p.high.y, corner.y)};
    }

    tn_vec2 size = tn_map_size(map);
    if (map->background.a > 0 && view->first_layer <= 0)
        tn_batch_draw_in(batch, TN_NO_TEXTURE, (tn_box){0, 0, size.x, size.y},
                         tn_color_mul(map->background, view->tint));
    int end = view->end_layer > 0 ? TN_MIN(view->end_layer, map->layer_count) : map->layer_count;
    for (int i = TN_MAX(view->first_layer, 0); i < end; i++) {
        const tn_map_layer *layer = &map->layers[i];
        tn_color tint = tn_color_mul(layer->tint, view->tint);
        if (!layer->visible)
            continue;
        if (layer->kind == TN_LAYER_TILES)
            draw_cells(&p, layer, tint);
        else if (layer->kind == TN_LAYER_OBJECTS)
            draw_objects(&p, layer, tint);
        else if (layer->image >= 0 && use_image(&p, layer->image))
            tn_batch_draw_at(batch, p.texture, layer->offset, tint);
    }
    return tn_batch_end(batch);
}
