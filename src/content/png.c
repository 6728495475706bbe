// PNG, both ways. Gamma and colour profiles are ignored, so that a heightmap keeps its numbers.

#include "base/file.h"
#include "content/loaders.h"

#include <errno.h>
#include <png.h>
#include <string.h>

// Deflate cannot shrink anything by more than this.
#define BEST_COMPRESSION 1032

typedef struct png_reason {
    char text[160];
} png_reason;

static void on_error(png_structp png, const char *message)
{
    png_reason *reason = png_get_error_ptr(png);
    snprintf(reason->text, sizeof reason->text, "%s", message);
    png_longjmp(png, 1);
}

// libpng warns about chunks that are not used here, such as profiles and text.
static void on_warning(png_structp png, const char *message)
{
    (void)png, (void)message;
}

static void use_native_byte_order(png_structp png)
{
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
}

static size_t row_size(const tn_image *image)
{
    return (size_t)image->width * (size_t)image->bits / 2;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    tn_data *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "the file is cut short");
    memcpy(bytes, rest->bytes, size);
    rest->bytes += size;
    rest->size -= size;
}

static tn_image *read_image(tn_load *load, png_structp png, png_infop info, size_t file_size)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!tn_image_size_allowed(load, width, height))
        return NULL;
    if (png_get_rowbytes(png, info) * height / BEST_COMPRESSION > file_size)
        png_error(png, "the file is cut short");

    bool may_have_alpha = png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA ||
                          png_get_valid(png, info, PNG_INFO_tRNS);
    tn_image shape = {(int)width, (int)height, png_get_bit_depth(png, info) == 16 ? 16 : 8,
                      may_have_alpha, NULL};
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    use_native_byte_order(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    tn_image *image = tn_load_alloc(load, sizeof *image);
    uint8_t *pixels = image ? tn_load_alloc(load, row_size(&shape) * height) : NULL;
    if (!pixels)
        return NULL;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++)
            png_read_row(png, pixels + y * row_size(&shape), NULL);
    }
    shape.pixels = pixels;
    *image = shape;
    return image;
}

static tn_image *try_reading(tn_load *load, png_structp png, png_infop info, size_t file_size)
{
    if (setjmp(png_jmpbuf(png)))
        return tn_load_fail(load, "broken PNG: %s", ((png_reason *)png_get_error_ptr(png))->text);
    return read_image(load, png, info, file_size);
}

tn_image *tn_decode_png(tn_load *load, tn_data file)
{
    png_reason reason = {""};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reason, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, read_bytes);
    tn_image *image =
        info ? try_reading(load, png, info, file.size) : tn_load_fail(load, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return image;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size)
{
    tn_text_add_bytes(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void write_image(const tn_image *image, png_structp png, png_infop info)
{
    png_set_IHDR(png, info, (uint32_t)image->width, (uint32_t)image->height, image->bits,
                 image->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (!image->has_alpha)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    use_native_byte_order(png);
    for (size_t y = 0; y < (size_t)image->height; y++)
        png_write_row(png, (const uint8_t *)image->pixels + y * row_size(image));
    png_write_end(png, info);
}

static bool try_writing(const tn_image *image, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_image(image, png, info);
    return true;
}

bool tn_image_save(const tn_image *image, const char *file, tn_diagnostics *diagnostics)
{
    if (!file || !image || !image->pixels || image->width < 1 || image->height < 1 ||
        (image->bits != 8 && image->bits != 16))
        return tn_error(diagnostics, TN_NOWHERE, "bad-argument",
                        "saving needs a file name and an image of 8 or 16 bits");
    png_reason reason = {"out of memory"};
    tn_text bytes = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &reason, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &bytes, write_bytes, flush_nothing);
    bool encoded = info && try_writing(image, png, info) && !bytes.failed;
    bool saved = encoded && tn_write_file(file, bytes.bytes, bytes.length);
    if (!saved)
        tn_error(diagnostics, TN_NOWHERE, "write-failed", "cannot write '%s': %s", file,
                 encoded ? strerror(errno) : reason.text);
    png_destroy_write_struct(&png, &info);
    tn_text_free(&bytes);
    return saved;
}
