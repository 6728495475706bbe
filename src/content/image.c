#include "content/loaders.h"

#include <string.h>

static unsigned channel(const tn_image *image, size_t index)
{
    return image->bits == 16 ? ((const uint16_t *)image->pixels)[index]
                             : ((const uint8_t *)image->pixels)[index];
}

tn_color tn_image_pixel(const tn_image *image, int x, int y)
{
    if (!image || !image->pixels || image->width < 1 || image->height < 1)
        return (tn_color){0};
    size_t column = (size_t)TN_MAX(0, TN_MIN(x, image->width - 1));
    size_t row = (size_t)TN_MAX(0, TN_MIN(y, image->height - 1));
    size_t at = (row * (size_t)image->width + column) * 4;
    float full = image->bits == 16 ? UINT16_MAX : UINT8_MAX;
    return (tn_color){(float)channel(image, at) / full, (float)channel(image, at + 1) / full,
                      (float)channel(image, at + 2) / full, (float)channel(image, at + 3) / full};
}

bool tn_image_size_allowed(tn_load *load, uint32_t width, uint32_t height)
{
    if (width <= TN_MAX_IMAGE_SIDE && height <= TN_MAX_IMAGE_SIDE)
        return true;
    return tn_error(load->diagnostics, load->at, "limit",
                    "cannot load '%s': it is %u by %u pixels, and the limit is %d a side",
                    load->path, width, height, TN_MAX_IMAGE_SIDE);
}

static bool is_opaque(const tn_image *image)
{
    unsigned full = image->bits == 16 ? UINT16_MAX : UINT8_MAX;
    size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < count; i++) {
        if (channel(image, i * 4 + 3) != full)
            return false;
    }
    return true;
}

static bool starts_with(tn_data file, const char *mark)
{
    return file.size >= strlen(mark) && !memcmp(file.bytes, mark, strlen(mark));
}

const tn_image *tn_decode_image(tn_load *load, tn_data file)
{
    // By content: image files are often misnamed, and those inside a model have no name.
    tn_image *image =
        starts_with(file, "\x89PNG") ? tn_decode_png(load, file)
        : starts_with(file, "\xff\xd8")
            ? tn_decode_jpeg(load, file)
            : tn_load_fail(load, "the image formats that can be read are PNG and JPEG");
    if (image && image->has_alpha)
        image->has_alpha = !is_opaque(image);
    return image;
}

const void *tn_load_image(tn_load *load)
{
    return tn_decode_image(load, load->file);
}
