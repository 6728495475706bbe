#include "ui/atlas.h"

#include <string.h>

enum { PAGE_SIDE = 1024, MAX_PAGES = 6, MAX_MASKS = 1 << 16, BORDER = 1 };

const tn_mask *tn_atlas_find(const tn_atlas *atlas, const tn_mask_key *key)
{
    uint32_t hash = tn_hash_bytes(key, sizeof *key);
    tn_each_candidate (entry, &atlas->index, hash)
        if (!memcmp(&atlas->masks.items[entry].key, key, sizeof *key))
            return &atlas->masks.items[entry];
    return NULL;
}

static bool find_room(tn_atlas *atlas, tn_rect *area)
{
    if (atlas->x + area->width > atlas->side) {
        atlas->y += atlas->shelf_height;
        atlas->x = atlas->shelf_height = 0;
    }
    if (area->width > atlas->side || atlas->y + area->height > atlas->side) {
        int side = TN_MAX(PAGE_SIDE, TN_MAX(area->width, area->height));
        if (!tn_array_reserve(atlas->allocator, &atlas->pages, atlas->pages.count + 1))
            return false;
        tn_texture page =
            tn_texture_create(atlas->graphics, &(tn_texture_def){.width = side, .height = side});
        if (TN_IS_NULL(page))
            return false;
        atlas->pages.items[atlas->pages.count++] = page;
        atlas->side = side;
        atlas->x = atlas->y = atlas->shelf_height = 0;
    }
    area->x = atlas->x;
    area->y = atlas->y;
    atlas->x += area->width;
    atlas->shelf_height = TN_MAX(atlas->shelf_height, area->height);
    return true;
}

// The border keeps a filter from reading the neighbours.
static bool upload(tn_atlas *atlas, const tn_coverage *coverage, tn_mask *mask)
{
    tn_rect area = {0, 0, coverage->width + 2 * BORDER, coverage->height + 2 * BORDER};
    size_t size = (size_t)area.width * (size_t)area.height * 4;
    if (!tn_array_reserve(atlas->allocator, &atlas->pixels, size) || !find_room(atlas, &area))
        return false;

    uint8_t *pixel = memset(atlas->pixels.items, 255, size);
    for (int y = -BORDER; y < coverage->height + BORDER; y++) {
        for (int x = -BORDER; x < coverage->width + BORDER; x++, pixel += 4) {
            int column = TN_MIN(TN_MAX(x, 0), coverage->width - 1),
                row = TN_MIN(TN_MAX(y, 0), coverage->height - 1);
            bool shows = coverage->solid_edges || (column == x && row == y);
            pixel[3] = shows ? coverage->bytes[row * coverage->pitch + column] : 0;
        }
    }
    float side = (float)atlas->side;
    mask->texture = atlas->pages.items[atlas->pages.count - 1];
    mask->offset = (tn_vec2){(float)coverage->left, (float)coverage->top};
    mask->size = (tn_vec2){(float)coverage->width, (float)coverage->height};
    mask->uv_from = (tn_vec2){(float)(area.x + BORDER) / side, (float)(area.y + BORDER) / side};
    mask->uv_to =
        (tn_vec2){mask->uv_from.x + mask->size.x / side, mask->uv_from.y + mask->size.y / side};
    return tn_texture_update(atlas->graphics, mask->texture, area, atlas->pixels.items);
}

const tn_mask *tn_atlas_add(tn_atlas *atlas, const tn_mask_key *key, const tn_coverage *coverage)
{
    tn_mask mask = {.key = *key};
    bool blank = coverage->width == 0 || coverage->height == 0;
    if (!tn_array_reserve(atlas->allocator, &atlas->masks, atlas->masks.count + 1) ||
        (!blank && !upload(atlas, coverage, &mask)) ||
        !tn_index_add(atlas->allocator, &atlas->index, tn_hash_bytes(key, sizeof *key),
                      atlas->masks.count))
        return NULL;
    atlas->masks.items[atlas->masks.count] = mask;
    return &atlas->masks.items[atlas->masks.count++];
}

void tn_atlas_trim(tn_atlas *atlas)
{
    if (atlas->pages.count <= MAX_PAGES && atlas->masks.count <= MAX_MASKS)
        return;
    tn_each (page, &atlas->pages)
        tn_texture_destroy(atlas->graphics, *page);
    tn_index_clear(&atlas->index);
    atlas->pages.count = atlas->masks.count = 0;
    atlas->side = 0;
}

void tn_atlas_free(tn_atlas *atlas)
{
    tn_array_free(atlas->allocator, &atlas->pages);
    tn_array_free(atlas->allocator, &atlas->masks);
    tn_array_free(atlas->allocator, &atlas->pixels);
    tn_index_free(atlas->allocator, &atlas->index);
}
