#include "ui/font.h"

#include "base/alloc.h"
#include "base/index.h"

#include FT_OUTLINE_H

#include <limits.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, MAX_GLYPH_EMS = 4 };

// The assembler includes the file: as a C array it would take seconds to compile.
__asm__(".pushsection .rodata\n"
        ".balign 16\n"
        "tn_default_font_start:\n"
        ".incbin \"" TN_DEFAULT_FONT "\"\n"
        "tn_default_font_end:\n"
        ".popsection\n");
extern const char tn_default_font_start[] __attribute__((visibility("hidden")));
extern const char tn_default_font_end[] __attribute__((visibility("hidden")));

// Some fonts leave their glyph for unknown characters blank, which would hide the fault.
static hb_codepoint_t find_replacement(hb_font_t *shaper)
{
    hb_codepoint_t glyph = 0;
    hb_glyph_extents_t extents;
    if (hb_font_get_nominal_glyph(shaper, REPLACEMENT_CHARACTER, &glyph))
        return glyph;
    if (hb_font_get_glyph_extents(shaper, 0, &extents) && extents.width)
        return 0;
    return hb_font_get_nominal_glyph(shaper, '?', &glyph) ? glyph : 0;
}

static bool open_font(tn_font *font, const void *bytes, size_t size)
{
    if (FT_Init_FreeType(&font->library) ||
        FT_New_Memory_Face(font->library, bytes, (FT_Long)size, 0, &font->face) ||
        !FT_IS_SFNT(font->face) || !FT_IS_SCALABLE(font->face))
        return false;

    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    unsigned glyphs = hb_face_get_glyph_count(face);
    font->em = (float)hb_face_get_upem(face);
    font->shaper = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    hb_font_make_immutable(font->shaper);

    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(font->shaper, HB_DIRECTION_LTR, &extents);
    font->ascent = (float)extents.ascender / font->em;
    font->line_height = (float)(extents.ascender - extents.descender + extents.line_gap) / font->em;
    font->replacement = find_replacement(font->shaper);
    return glyphs > 0 && font->line_height > 0;
}

tn_font *tn_font_create(const void *bytes, size_t size, const tn_allocator *allocator)
{
    tn_font *font = bytes && size && size <= INT_MAX ? tn_new(allocator, tn_font) : NULL;
    if (!font)
        return NULL;
    *font = (tn_font){.allocator = allocator, .copy = tn_alloc(allocator, size), .size = size};
    if (!font->copy || !open_font(font, memcpy(font->copy, bytes, size), size)) {
        tn_font_destroy(font);
        return NULL;
    }
    font->identity = (uint64_t)size << 32 | tn_hash_bytes(bytes, size);
    return font;
}

tn_font *tn_font_create_default(const tn_allocator *allocator)
{
    tn_font *font = tn_new(allocator, tn_font);
    if (!font)
        return NULL;
    font->allocator = allocator;
    size_t size = (uintptr_t)tn_default_font_end - (uintptr_t)tn_default_font_start;
    if (open_font(font, tn_default_font_start, size))
        return font;
    tn_font_destroy(font);
    return NULL;
}

void tn_font_destroy(tn_font *font)
{
    if (!font)
        return;
    hb_font_destroy(font->shaper);
    if (font->library)
        FT_Done_FreeType(font->library);
    tn_free(font->allocator, font->copy, font->size);
    tn_delete(font->allocator, font);
}

tn_coverage tn_font_rasterize(const tn_font *font, uint32_t glyph, float size, float shift,
                              bool bold)
{
    const tn_coverage nothing = {0};
    FT_Face face = font->face;
    // Light hinting snaps heights alone, so the shaper's unhinted advances stay right.
    if (FT_Set_Char_Size(face, 0, lroundf(size * 64), 72, 72) ||
        FT_Load_Glyph(face, glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return nothing;

    FT_GlyphSlot slot = face->glyph;
    if (bold)
        FT_Outline_EmboldenXY(&slot->outline, lroundf(size * TN_BOLD_WIDTH * 64),
                              lroundf(size * TN_BOLD_WIDTH * 32));
    FT_Outline_Translate(&slot->outline, lroundf(shift * 64), 0);

    FT_BBox box;
    FT_Outline_Get_CBox(&slot->outline, &box);
    long limit = lroundf((size + 1) * MAX_GLYPH_EMS * 64);
    if (box.xMax - box.xMin > limit || box.yMax - box.yMin > limit ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL))
        return nothing;
    return (tn_coverage){slot->bitmap.buffer,
                         (int)slot->bitmap.width,
                         (int)slot->bitmap.rows,
                         slot->bitmap.pitch,
                         slot->bitmap_left,
                         -slot->bitmap_top,
                         false};
}
