// Frames and render targets: what is being drawn to, and where it goes.
#include "render/device.h"

static bool is_fair_size(int width, int height)
{
    return width >= 1 && height >= 1 && width <= TN_MAX_IMAGE_SIDE && height <= TN_MAX_IMAGE_SIDE;
}

bool tn_graphics_resize(tn_graphics *graphics, int width, int height)
{
    if (!graphics)
        return false;
    if (!is_fair_size(width, height))
        return tn_gpu_misuse(graphics,
                             "a frame cannot be %d by %d pixels: each side must be from 1 to %d",
                             width, height, TN_MAX_IMAGE_SIDE);
    graphics->def.width = width;
    graphics->def.height = height;
    return true;
}

static tn_size next_frame_size(const tn_graphics *graphics)
{
    tn_size size;
    if (graphics->window &&
        SDL_GetWindowSizeInPixels(graphics->window, &size.width, &size.height) &&
        is_fair_size(size.width, size.height))
        return size;
    return (tn_size){graphics->def.width, graphics->def.height};
}

tn_surface tn_target(const tn_graphics *graphics)
{
    const tn_texture_entry *target = tn_texture_find(graphics, graphics->target);
    return target ? target->surface : graphics->frame;
}

tn_size tn_graphics_size(const tn_graphics *graphics)
{
    if (!graphics)
        return (tn_size){0};
    return graphics->in_frame ? tn_target(graphics).size : next_frame_size(graphics);
}

SDL_GPUColorTargetInfo tn_take_target(tn_graphics *graphics)
{
    tn_color color = graphics->clear_color;
    float alpha = TN_IS_NULL(graphics->target) ? 1 : color.a;
    SDL_GPUColorTargetInfo info = {
        .texture = tn_target(graphics).texture,
        .clear_color = {color.r * alpha, color.g * alpha, color.b * alpha, alpha},
        .load_op = graphics->clear_pending ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD,
        .store_op = SDL_GPU_STOREOP_STORE,
    };
    graphics->clear_pending = false;
    return info;
}

bool tn_settle(tn_graphics *graphics)
{
    if (!tn_quads_flush(graphics))
        return false;
    if (!graphics->clear_pending)
        return true;
    SDL_GPUColorTargetInfo target = tn_take_target(graphics);
    if (!tn_commands(graphics))
        return false;
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(graphics->commands, &target, 1, NULL));
    return true;
}

void tn_graphics_clear(tn_graphics *graphics, tn_color color)
{
    if (!graphics)
        return;
    if (!graphics->in_frame) {
        tn_gpu_misuse(graphics, "cannot clear outside a frame");
        return;
    }
    tn_quads_flush(graphics);
    graphics->clear_pending = true;
    graphics->clear_color = color;
}

bool tn_graphics_set_target(tn_graphics *graphics, tn_texture target)
{
    if (!graphics)
        return false;
    const tn_texture_entry *entry = tn_texture_find(graphics, target);
    if (!graphics->in_frame)
        return tn_gpu_misuse(graphics, "cannot set a render target outside a frame");
    if (!TN_IS_NULL(target) && !(entry && entry->render_target))
        return tn_gpu_misuse(graphics, "cannot draw to a texture that %s",
                             entry ? "is not a render target" : "was destroyed");
    bool settled = tn_settle(graphics);
    graphics->target = target;
    return settled;
}

bool tn_graphics_begin_frame(tn_graphics *graphics, tn_color clear)
{
    if (!graphics)
        return false;
    if (graphics->in_frame)
        return tn_gpu_misuse(graphics, "cannot begin a frame inside a frame");
    tn_size size = next_frame_size(graphics);
    SDL_GPUTextureCreateInfo info = {
        .format = TN_PICTURE_FORMAT,
        .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = (uint32_t)size.width,
        .height = (uint32_t)size.height,
    };
    graphics->failed = false;
    if (!tn_surface_fit(graphics, &graphics->frame, info))
        return false;
    tn_textures_sweep(graphics);
    graphics->in_frame = true;
    graphics->stats = (tn_draw_stats){0};
    graphics->quads.used = 0;
    tn_graphics_clear(graphics, clear);
    return true;
}

// The frame is a texture of its own, so that it can be read back and drawn the same with no window.
static void present(tn_graphics *graphics)
{
    SDL_GPUBlitInfo blit = {
        .source = {.texture = graphics->frame.texture,
                   .w = (uint32_t)graphics->frame.size.width,
                   .h = (uint32_t)graphics->frame.size.height},
        .load_op = SDL_GPU_LOADOP_DONT_CARE,
    };
    SDL_GPUBlitRegion *shown = &blit.destination;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(graphics->commands, graphics->window,
                                               &shown->texture, &shown->w, &shown->h))
        tn_gpu_fail(graphics, "show a frame");
    if (!shown->texture) // A minimised window has none.
        return;
    if (shown->w != blit.source.w || shown->h != blit.source.h ||
        SDL_GetGPUSwapchainTextureFormat(graphics->device, graphics->window) != TN_PICTURE_FORMAT) {
        SDL_BlitGPUTexture(graphics->commands, &blit);
        return;
    }
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(graphics->commands);
    SDL_CopyGPUTextureToTexture(pass, &(SDL_GPUTextureLocation){.texture = blit.source.texture},
                                &(SDL_GPUTextureLocation){.texture = shown->texture}, shown->w,
                                shown->h, 1, false);
    SDL_EndGPUCopyPass(pass);
}

bool tn_graphics_end_frame(tn_graphics *graphics)
{
    if (!graphics)
        return false;
    if (!graphics->in_frame)
        return tn_gpu_misuse(graphics, "cannot end a frame that has not begun");
    tn_graphics_set_target(graphics, TN_NO_TEXTURE);
    if (graphics->window && tn_commands(graphics))
        present(graphics);
    tn_submit(graphics);
    graphics->in_frame = false;
    graphics->last_stats = graphics->stats;
    return !graphics->failed;
}

tn_draw_stats tn_graphics_stats(const tn_graphics *graphics)
{
    return graphics ? graphics->last_stats : (tn_draw_stats){0};
}
