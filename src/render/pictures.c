// Pictures: one texture for each image that a world draws with in 3D, whoever uses it.
//
// An unloaded image's address may be given to another, so a picture is known by its asset too.
#include "render/scenery.h"

static uint32_t hash_image(const tn_image *image)
{
    return tn_hash_with(0, (uintptr_t)image);
}

static bool is_loaded(const tn_scenery *scenery, const tn_picture *picture)
{
    tn_content *content = tn_scenery_content(scenery);
    return TN_IS_NULL(picture->asset) || (content && (tn_content_image(content, picture->asset) ||
                                                      tn_content_model(content, picture->asset)));
}

uint32_t tn_picture_acquire(tn_scenery *scenery, const tn_image *image, tn_loaded asset,
                            bool is_color)
{
    tn_each_candidate (known, &scenery->pictures_by_image, hash_image(image)) {
        tn_picture *picture = &scenery->pictures.items[known];
        if (picture->image == image && picture->is_color == is_color &&
            picture->asset.index == asset.index && picture->asset.generation == asset.generation) {
            picture->users++;
            return known;
        }
    }
    uint32_t index;
    if (!tn_index_reserve(scenery->allocator, &scenery->pictures_by_image,
                          scenery->picture_slots.used + 1) ||
        !tn_slots_take(scenery->allocator, &scenery->picture_slots, &scenery->pictures, &index)) {
        tn_scenery_out_of_memory(scenery);
        return TN_NONE;
    }
    scenery->pictures.items[index] =
        (tn_picture){.image = image, .asset = asset, .is_color = is_color, .users = 1};
    tn_index_add(scenery->allocator, &scenery->pictures_by_image, hash_image(image), index);
    return index;
}

bool tn_picture_of(tn_scenery *scenery, tn_loaded image, bool is_color, uint32_t *picture)
{
    *picture = TN_NONE;
    if (TN_IS_NULL(image))
        return true;
    tn_content *content = tn_scenery_content(scenery);
    const tn_image *pixels = content ? tn_content_image(content, image) : NULL;
    if (!pixels)
        return tn_error(tn_world_diagnostics(scenery->world), TN_NOWHERE, "bad-mesh",
                        "cannot draw with a texture that is not loaded");
    return (*picture = tn_picture_acquire(scenery, pixels, image, is_color)) != TN_NONE;
}

static void free_picture(tn_scenery *scenery, uint32_t index)
{
    tn_picture *picture = &scenery->pictures.items[index];
    tn_surface_release(scenery->graphics, &picture->texture);
    tn_index_remove(&scenery->pictures_by_image, hash_image(picture->image), index);
    *picture = (tn_picture){0};
    tn_slots_give_back(&scenery->picture_slots, index);
}

// Those of assets stay, so that things which come and go are not uploaded each time.
void tn_picture_release(tn_scenery *scenery, uint32_t picture)
{
    if (picture != TN_NONE && --scenery->pictures.items[picture].users == 0 &&
        TN_IS_NULL(scenery->pictures.items[picture].asset))
        free_picture(scenery, picture);
}

void tn_pictures_sweep(tn_scenery *scenery)
{
    for (uint32_t i = 0; i < scenery->pictures.count; i++) {
        const tn_picture *picture = &scenery->pictures.items[i];
        if (picture->users == 0 && !is_loaded(scenery, picture))
            free_picture(scenery, i);
    }
}

bool tn_picture_upload(tn_scenery *scenery, uint32_t picture)
{
    tn_graphics *graphics = scenery->graphics;
    tn_picture *self = picture == TN_NONE ? NULL : &scenery->pictures.items[picture];
    if (!self || self->texture.texture || !is_loaded(scenery, self))
        return true;
    SDL_GPUTextureCreateInfo info = {
        .format = self->is_color && !(graphics->effort.features & TN_WITH_RAW_COLORS)
                      ? SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB
                      : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
        .width = (uint32_t)self->image->width,
        .height = (uint32_t)self->image->height,
    };
    while (TN_MAX(info.width, info.height) >> info.num_levels)
        info.num_levels++;
    if (!tn_surface_fit(graphics, &self->texture, info))
        return false;
    if (!tn_upload_image(graphics, self->texture, 0, 0, self->image, false)) {
        tn_surface_release(graphics, &self->texture);
        return false;
    }
    if (info.num_levels > 1)
        SDL_GenerateMipmapsForGPUTexture(graphics->commands, self->texture.texture);
    return true;
}

// Leaves and wire, whose pixels are mostly solid or clear, are cut out. Glass is blended.
static tn_alpha_mode alpha_mode_of(const tn_image *image)
{
    if (!image->has_alpha)
        return TN_ALPHA_OPAQUE;
    size_t solid = 0, partial = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            float alpha = tn_image_pixel(image, x, y).a;
            solid += alpha > 0.9f;
            partial += alpha >= 0.1f && alpha <= 0.9f;
        }
    }
    return partial * 2 > solid ? TN_ALPHA_BLEND : TN_ALPHA_MASK;
}

tn_alpha_mode tn_picture_alpha_mode(tn_scenery *scenery, uint32_t picture)
{
    if (picture == TN_NONE)
        return TN_ALPHA_OPAQUE;
    tn_picture *self = &scenery->pictures.items[picture];
    if (!self->knows_alpha)
        self->alpha_mode = alpha_mode_of(self->image);
    self->knows_alpha = true;
    return self->alpha_mode;
}

SDL_GPUTextureSamplerBinding tn_picture_binding(tn_scenery *scenery, uint32_t picture,
                                                tn_sampling sampling)
{
    tn_graphics *graphics = scenery->graphics;
    SDL_GPUTexture *texture =
        picture == TN_NONE ? NULL : scenery->pictures.items[picture].texture.texture;
    if (!texture)
        texture = tn_texture_find(graphics, graphics->white)->surface.texture;
    return (SDL_GPUTextureSamplerBinding){texture, tn_sampler_for(graphics, sampling)};
}
