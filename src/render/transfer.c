// The command buffer, the driver's memory, and copies to and from it.
#include "render/device.h"

#include <string.h>

enum { STAGING_SIZE = 2 << 20, STAGING_ALIGNMENT = 512 };
#define MAX_BUFFER_SIZE ((size_t)1 << 31)

SDL_GPUCommandBuffer *tn_commands(tn_graphics *graphics)
{
    if (!graphics->commands &&
        !(graphics->commands = SDL_AcquireGPUCommandBuffer(graphics->device)))
        tn_gpu_fail(graphics, "start recording");
    return graphics->commands;
}

void tn_graphics_wait(tn_graphics *graphics)
{
    if (!graphics || !graphics->in_flight)
        return;
    if (!SDL_WaitForGPUFences(graphics->device, true, &graphics->in_flight, 1))
        tn_gpu_fail(graphics, "finish a frame");
    SDL_ReleaseGPUFence(graphics->device, graphics->in_flight);
    graphics->in_flight = NULL;
}

bool tn_submit(tn_graphics *graphics)
{
    if (!graphics->commands)
        return true;
    SDL_GPUFence *sent = SDL_SubmitGPUCommandBufferAndAcquireFence(graphics->commands);
    graphics->commands = NULL;
    graphics->recorded_draws = 0;
    if (!sent)
        return tn_gpu_fail(graphics, "draw");
    tn_graphics_wait(graphics);
    graphics->in_flight = sent;
    return true;
}

bool tn_surface_fit(tn_graphics *graphics, tn_surface *surface, SDL_GPUTextureCreateInfo info)
{
    tn_size size = {(int)info.width, (int)info.height};
    if (surface->texture && surface->size.width == size.width &&
        surface->size.height == size.height)
        return true;
    tn_surface_release(graphics, surface);
    info.layer_count_or_depth = 1;
    info.num_levels = TN_MAX(info.num_levels, 1);
    if (!(surface->texture = SDL_CreateGPUTexture(graphics->device, &info)))
        return tn_gpu_fail(graphics, "make a texture");
    surface->size = size;
    surface->blue_first = info.format == TN_PICTURE_FORMAT;
    return true;
}

void tn_surface_release(tn_graphics *graphics, tn_surface *surface)
{
    if (surface->texture)
        SDL_ReleaseGPUTexture(graphics->device, surface->texture);
    *surface = (tn_surface){0};
}

bool tn_buffer_fit(tn_graphics *graphics, tn_buffer *buffer, SDL_GPUBufferUsageFlags usage,
                   size_t size)
{
    if (buffer->buffer && size <= buffer->size)
        return true;
    if (size > MAX_BUFFER_SIZE)
        return tn_gpu_misuse(graphics, "cannot draw from a buffer of more than 2 GiB");
    tn_buffer_release(graphics, buffer);
    SDL_GPUBufferCreateInfo info = {.usage = usage, .size = (uint32_t)TN_MAX(size, 16)};
    if (!(buffer->buffer = SDL_CreateGPUBuffer(graphics->device, &info)))
        return tn_gpu_fail(graphics, "make a buffer");
    buffer->size = info.size;
    return true;
}

void tn_buffer_release(tn_graphics *graphics, tn_buffer *buffer)
{
    if (buffer->buffer)
        SDL_ReleaseGPUBuffer(graphics->device, buffer->buffer);
    *buffer = (tn_buffer){0};
}

// Maps `size` bytes that no earlier copy reads. When the buffer is full, SDL swaps it for one that
// the driver is done with. One that was made for a large upload is not kept.
static uint8_t *stage(tn_graphics *graphics, uint32_t size, uint32_t *offset)
{
    if (!tn_commands(graphics))
        return NULL;
    uint32_t wanted = TN_MAX(size, STAGING_SIZE);
    bool is_full =
        !graphics->staging || (size_t)graphics->staging_used + size > graphics->staging_size;
    if (is_full)
        graphics->staging_used = 0;
    if (is_full && (!graphics->staging || graphics->staging_size != wanted)) {
        SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                                .size = wanted};
        SDL_ReleaseGPUTransferBuffer(graphics->device, graphics->staging);
        graphics->staging = SDL_CreateGPUTransferBuffer(graphics->device, &info);
        graphics->staging_size = wanted;
    }
    uint8_t *mapped = graphics->staging
                          ? SDL_MapGPUTransferBuffer(graphics->device, graphics->staging, is_full)
                          : NULL;
    if (!mapped) {
        tn_gpu_fail(graphics, "make room for an upload");
        return NULL;
    }
    *offset = graphics->staging_used;
    graphics->staging_used +=
        (size + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
    graphics->stats.uploaded_bytes += size;
    return mapped + *offset;
}

bool tn_upload_bytes(tn_graphics *graphics, const tn_buffer *buffer, size_t offset,
                     const void *bytes, size_t size)
{
    if (size == 0)
        return true;
    SDL_GPUTransferBufferLocation from = {0};
    uint8_t *staged = stage(graphics, (uint32_t)size, &from.offset);
    if (!staged)
        return false;
    memcpy(staged, bytes, size);
    from.transfer_buffer = graphics->staging;
    SDL_UnmapGPUTransferBuffer(graphics->device, graphics->staging);

    SDL_GPUBufferRegion to = {buffer->buffer, (uint32_t)offset, (uint32_t)size};
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(graphics->commands);
    SDL_UploadToGPUBuffer(pass, &from, &to, false);
    SDL_EndGPUCopyPass(pass);
    return true;
}

bool tn_buffer_fill(tn_graphics *graphics, tn_buffer *buffer, SDL_GPUBufferUsageFlags usage,
                    const void *bytes, size_t size)
{
    if (tn_buffer_fit(graphics, buffer, usage, size) &&
        tn_upload_bytes(graphics, buffer, 0, bytes, size))
        return true;
    tn_buffer_release(graphics, buffer);
    return false;
}

static void swap_red_and_blue(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel != pixels + count * 4; pixel += 4) {
        uint8_t first = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = first;
    }
}

static void convert_pixels(uint8_t *to, const tn_image *image, size_t count, bool premultiply)
{
    const uint8_t *narrow = image->pixels;
    const uint16_t *wide = image->pixels;
    if (image->bits == 8 && !premultiply) {
        memcpy(to, narrow, count * 4);
        return;
    }
    for (size_t i = 0; i < count * 4; i += 4) {
        unsigned pixel[4];
        for (size_t channel = 0; channel < 4; channel++)
            pixel[channel] =
                image->bits == 8 ? narrow[i + channel] : (wide[i + channel] + 128u) / 257;
        unsigned weight = premultiply ? pixel[3] : 255;
        for (size_t channel = 0; channel < 3; channel++)
            to[i + channel] = (uint8_t)((pixel[channel] * weight + 127) / 255);
        to[i + 3] = (uint8_t)pixel[3];
    }
}

bool tn_upload_image(tn_graphics *graphics, tn_surface surface, int x, int y, const tn_image *image,
                     bool premultiply)
{
    SDL_GPUTextureRegion to = {.texture = surface.texture,
                               .x = (uint32_t)x,
                               .y = (uint32_t)y,
                               .w = (uint32_t)image->width,
                               .h = (uint32_t)image->height,
                               .d = 1};
    SDL_GPUTextureTransferInfo from = {0};
    uint8_t *staged = stage(graphics, to.w * to.h * 4, &from.offset);
    if (!staged)
        return false;
    if (image->pixels)
        convert_pixels(staged, image, (size_t)to.w * to.h, premultiply);
    else
        memset(staged, 0, (size_t)to.w * to.h * 4);
    if (image->pixels && surface.blue_first)
        swap_red_and_blue(staged, (size_t)to.w * to.h);
    from.transfer_buffer = graphics->staging;
    SDL_UnmapGPUTransferBuffer(graphics->device, graphics->staging);

    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(graphics->commands);
    SDL_UploadToGPUTexture(pass, &from, &to, false);
    SDL_EndGPUCopyPass(pass);
    return true;
}

bool tn_download(tn_graphics *graphics, tn_surface surface, uint8_t *pixels)
{
    SDL_GPUTextureRegion from = {.texture = surface.texture,
                                 .w = (uint32_t)surface.size.width,
                                 .h = (uint32_t)surface.size.height,
                                 .d = 1};
    SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                            .size = from.w * from.h * 4};
    if (!tn_commands(graphics))
        return false;
    SDL_GPUTextureTransferInfo to = {.transfer_buffer =
                                         SDL_CreateGPUTransferBuffer(graphics->device, &info)};
    if (!to.transfer_buffer)
        return tn_gpu_fail(graphics, "make room for a picture");
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(graphics->commands);
    SDL_DownloadFromGPUTexture(pass, &from, &to);
    SDL_EndGPUCopyPass(pass);

    const void *mapped = NULL;
    if (tn_submit(graphics)) {
        tn_graphics_wait(graphics);
        mapped = SDL_MapGPUTransferBuffer(graphics->device, to.transfer_buffer, false);
    }
    if (mapped) {
        memcpy(pixels, mapped, info.size);
        if (surface.blue_first)
            swap_red_and_blue(pixels, (size_t)from.w * from.h);
        SDL_UnmapGPUTransferBuffer(graphics->device, to.transfer_buffer);
    } else {
        tn_gpu_fail(graphics, "read a picture");
    }
    SDL_ReleaseGPUTransferBuffer(graphics->device, to.transfer_buffer);
    return mapped != NULL;
}
