// The textures that quads are drawn from and to.
#include "render/device.h"

tn_texture_entry *tn_texture_find(const tn_graphics *graphics, tn_texture texture)
{
    return tn_slots_hold(&graphics->texture_slots, texture)
               ? &graphics->textures.items[texture.index]
               : NULL;
}

static tn_texture handle_at(const tn_graphics *graphics, uint32_t index)
{
    return (tn_texture){index, tn_slots_generation(&graphics->texture_slots, index)};
}

static tn_texture create(tn_graphics *graphics, const tn_image *image, bool render_target)
{
    if (image->width < 1 || image->height < 1 || image->width > TN_MAX_IMAGE_SIDE ||
        image->height > TN_MAX_IMAGE_SIDE) {
        tn_gpu_misuse(graphics,
                      "a texture cannot be %d by %d pixels: each side must be from 1 to %d",
                      image->width, image->height, TN_MAX_IMAGE_SIDE);
        return TN_NO_TEXTURE;
    }
    SDL_GPUTextureCreateInfo info = {
        .format = render_target ? TN_PICTURE_FORMAT : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        .usage =
            SDL_GPU_TEXTUREUSAGE_SAMPLER | (render_target ? SDL_GPU_TEXTUREUSAGE_COLOR_TARGET : 0),
        .width = (uint32_t)image->width,
        .height = (uint32_t)image->height,
    };
    tn_texture_entry entry = {.render_target = render_target};
    if (tn_surface_fit(graphics, &entry.surface, info) &&
        tn_upload_image(graphics, entry.surface, 0, 0, image, image->has_alpha)) {
        uint32_t index;
        if (tn_slots_take(graphics->def.allocator, &graphics->texture_slots, &graphics->textures,
                          &index)) {
            graphics->textures.items[index] = entry;
            return handle_at(graphics, index);
        }
        tn_gpu_out_of_memory(graphics);
    }
    tn_surface_release(graphics, &entry.surface);
    return TN_NO_TEXTURE;
}

tn_texture tn_texture_create(tn_graphics *graphics, const tn_texture_def *def)
{
    if (graphics && !def)
        tn_gpu_misuse(graphics, "cannot create a texture: its definition is NULL");
    if (!graphics || !def)
        return TN_NO_TEXTURE;
    return create(graphics, &(tn_image){def->width, def->height, 8, true, def->pixels},
                  def->render_target);
}

static uint32_t hash_asset(tn_loaded asset)
{
    return tn_hash_with(asset.index, asset.generation);
}

tn_texture tn_texture_of(tn_graphics *graphics, tn_loaded image)
{
    if (!graphics)
        return TN_NO_TEXTURE;
    tn_each_candidate (index, &graphics->textures_by_asset, hash_asset(image)) {
        tn_loaded known = graphics->textures.items[index].asset;
        if (known.index == image.index && known.generation == image.generation)
            return handle_at(graphics, index);
    }
    const tn_image *pixels =
        graphics->def.content ? tn_content_image(graphics->def.content, image) : NULL;
    if (!pixels) {
        tn_gpu_misuse(graphics, "cannot make a texture of an image that is not loaded");
        return TN_NO_TEXTURE;
    }
    tn_texture texture = create(graphics, pixels, false);
    if (TN_IS_NULL(texture))
        return texture;
    if (!tn_index_add(graphics->def.allocator, &graphics->textures_by_asset, hash_asset(image),
                      texture.index)) {
        tn_texture_destroy(graphics, texture);
        tn_gpu_out_of_memory(graphics);
        return TN_NO_TEXTURE;
    }
    graphics->textures.items[texture.index].asset = image;
    return texture;
}

tn_texture tn_texture_load(tn_graphics *graphics, const char *name)
{
    if (!graphics)
        return TN_NO_TEXTURE;
    if (!graphics->def.content) {
        tn_gpu_misuse(graphics, "cannot load a texture: the device was made with no content");
        return TN_NO_TEXTURE;
    }
    tn_loaded image = tn_content_load(graphics->def.content, "texture", name);
    return TN_IS_NULL(image) ? TN_NO_TEXTURE : tn_texture_of(graphics, image);
}

void tn_texture_destroy(tn_graphics *graphics, tn_texture texture)
{
    if (!graphics)
        return;
    tn_quads_collect(graphics);
    tn_texture_entry *entry = tn_texture_find(graphics, texture);
    if (!entry)
        return;
    if (entry == tn_texture_find(graphics, graphics->target))
        tn_graphics_set_target(graphics, TN_NO_TEXTURE);
    tn_quads_flush(graphics);
    if (!TN_IS_NULL(entry->asset))
        tn_index_remove(&graphics->textures_by_asset, hash_asset(entry->asset), texture.index);
    tn_surface_release(graphics, &entry->surface);
    *entry = (tn_texture_entry){0};
    tn_slots_give_back(&graphics->texture_slots, texture.index);
}

tn_size tn_texture_size(const tn_graphics *graphics, tn_texture texture)
{
    const tn_texture_entry *entry = graphics ? tn_texture_find(graphics, texture) : NULL;
    return entry ? entry->surface.size : (tn_size){0, 0};
}

bool tn_texture_update(tn_graphics *graphics, tn_texture texture, tn_rect area,
                       const uint8_t *pixels)
{
    if (!graphics)
        return false;
    tn_quads_collect(graphics);
    const tn_texture_entry *entry = tn_texture_find(graphics, texture);
    if (!entry)
        return tn_gpu_misuse(graphics, "cannot update a texture that was destroyed");
    tn_size size = entry->surface.size;
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.width > size.width - area.x || area.height > size.height - area.y)
        return tn_gpu_misuse(graphics,
                             "cannot update %d by %d pixels at %d, %d in a texture of %d by %d",
                             area.width, area.height, area.x, area.y, size.width, size.height);
    if (area.width == 0 || area.height == 0)
        return true;
    bool is_target = entry == tn_texture_find(graphics, graphics->target);
    tn_image image = {area.width, area.height, 8, true, pixels};
    return (is_target ? tn_settle(graphics) : tn_quads_flush(graphics)) &&
           tn_upload_image(graphics, entry->surface, area.x, area.y, &image, true);
}

void tn_textures_sweep(tn_graphics *graphics)
{
    for (uint32_t index = 0; index < graphics->textures.count; index++) {
        tn_loaded asset = graphics->textures.items[index].asset;
        if (!TN_IS_NULL(asset) && !tn_content_image(graphics->def.content, asset))
            tn_texture_destroy(graphics, handle_at(graphics, index));
    }
}

void tn_textures_release(tn_graphics *graphics)
{
    tn_each (entry, &graphics->textures)
        tn_surface_release(graphics, &entry->surface);
    tn_array_free(graphics->def.allocator, &graphics->textures);
    tn_array_free(graphics->def.allocator, &graphics->texture_slots.all);
    tn_index_free(graphics->def.allocator, &graphics->textures_by_asset);
}
