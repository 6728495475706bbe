// Reading a frame or a texture back as an image.
#include "render/device.h"

// Turns premultiplied alpha into straight. True if some pixel is not opaque.
static bool straighten(uint8_t *pixels, size_t size, bool opaque)
{
    bool has_alpha = false;
    for (uint8_t *pixel = pixels; pixel != pixels + size; pixel += 4) {
        pixel[3] = opaque ? 255 : pixel[3];
        unsigned alpha = pixel[3];
        has_alpha |= alpha < 255;
        for (int channel = 0; channel < 3 && alpha > 0 && alpha < 255; channel++)
            pixel[channel] = (uint8_t)TN_MIN((pixel[channel] * 255u + alpha / 2) / alpha, 255);
    }
    return has_alpha;
}

const tn_image *tn_graphics_read(tn_graphics *graphics, tn_texture texture)
{
    if (!graphics)
        return NULL;
    const tn_texture_entry *entry = tn_texture_find(graphics, texture);
    tn_surface surface = entry ? entry->surface : graphics->frame;
    if (!entry && (!TN_IS_NULL(texture) || !surface.texture)) {
        tn_gpu_misuse(graphics, "cannot read %s",
                      TN_IS_NULL(texture) ? "a frame before one is drawn"
                                          : "a texture that was destroyed");
        return NULL;
    }
    size_t size = (size_t)surface.size.width * (size_t)surface.size.height * 4;
    if (!tn_array_reserve(graphics->def.allocator, &graphics->picture_bytes, size)) {
        tn_gpu_out_of_memory(graphics);
        return NULL;
    }
    uint8_t *pixels = graphics->picture_bytes.items;
    if (!tn_settle(graphics) || !tn_download(graphics, surface, pixels))
        return NULL;
    graphics->picture = (tn_image){surface.size.width, surface.size.height, 8,
                                   straighten(pixels, size, !entry), pixels};
    return &graphics->picture;
}
