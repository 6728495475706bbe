#include "ui/content_kinds.h"

#include "ui/tilemap.h"

#include <tenon/font.h>

// The content keeps assets as constant, but what a loader made is the loader's to free.
static void *writable(const void *asset)
{
    union {
        const void *constant;
        void *writable;
    } pointer = {asset};
    return pointer.writable;
}

static const void *load_font(tn_load *load)
{
    const tn_font *font = tn_font_create(load->file.bytes, load->file.size, load->allocator);
    return font ? font : tn_load_fail(load, "it is not a TrueType or OpenType font of outlines");
}

static void unload_font(void *context, const void *font)
{
    (void)context;
    tn_font_destroy(writable(font));
}

static const void *load_map(tn_load *load)
{
    const tn_tilemap *map =
        tn_tilemap_parse(&(tn_tilemap_def){load->file.bytes, load->file.size, load->path,
                                           load->content, load->diagnostics, load->allocator});
    return map ? map : tn_load_fail(load, "the map has errors");
}

static void unload_map(void *context, const void *map)
{
    (void)context;
    tn_tilemap_free(writable(map));
}

bool tn_ui_register_content(tn_content *content)
{
    return tn_content_add_loader(content,
                                 &(tn_loader){"font", NULL, load_font, unload_font, NULL}) &&
           tn_content_add_loader(content,
                                 &(tn_loader){"tilemap", "tmx xml", load_map, unload_map, NULL});
}

const tn_font *tn_content_font(tn_content *content, tn_loaded asset)
{
    return tn_content_get(content, asset, "font");
}

const tn_tilemap *tn_content_tilemap(tn_content *content, tn_loaded asset)
{
    return tn_content_get(content, asset, "tilemap");
}
