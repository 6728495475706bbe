#include "content/loaders.h"

#include <turbojpeg.h>

// A progressive file with very many scans takes minutes to decode. Real ones have about ten.
#define MAX_SCANS 200

static tn_image *decode(tn_load *load, tjhandle decoder, tn_data file)
{
    tj3Set(decoder, TJPARAM_STOPONWARNING, 1);
    tj3Set(decoder, TJPARAM_SCANLIMIT, MAX_SCANS);
    if (tj3DecompressHeader(decoder, file.bytes, file.size) != 0)
        return tn_load_fail(load, "broken JPEG: %s", tj3GetErrorStr(decoder));
    int width = tj3Get(decoder, TJPARAM_JPEGWIDTH), height = tj3Get(decoder, TJPARAM_JPEGHEIGHT);
    if (width < 1 || height < 1)
        return tn_load_fail(load, "broken JPEG: it holds no picture");
    if (!tn_image_size_allowed(load, (uint32_t)width, (uint32_t)height))
        return NULL;
    int space = tj3Get(decoder, TJPARAM_COLORSPACE);
    if (space == TJCS_CMYK || space == TJCS_YCCK)
        return tn_load_fail(load, "it is a CMYK JPEG, made for print; save it as RGB");

    tn_image *image = tn_load_alloc(load, sizeof *image);
    uint8_t *pixels = image ? tn_load_alloc(load, (size_t)width * (size_t)height * 4) : NULL;
    if (!pixels)
        return NULL;
    if (tj3Decompress8(decoder, file.bytes, file.size, pixels, 0, TJPF_RGBA) != 0)
        return tn_load_fail(load, "broken JPEG: %s", tj3GetErrorStr(decoder));
    *image = (tn_image){.width = width, .height = height, .bits = 8, .pixels = pixels};
    return image;
}

tn_image *tn_decode_jpeg(tn_load *load, tn_data file)
{
    if (!tn_is_linked(load, (void (*)(void))tj3Destroy))
        return NULL;
    tjhandle decoder = tj3Init(TJINIT_DECOMPRESS);
    if (!decoder)
        return tn_load_fail(load, "out of memory");
    tn_image *image = decode(load, decoder, file);
    tj3Destroy(decoder);
    return image;
}
