// What the layout and the glyph atlas know of a font.
#pragma once

#include "ui/atlas.h"

#include <tenon/font.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <stdint.h>

// How much wider than its outline a bold glyph is, in ems.
#define TN_BOLD_WIDTH 0.05f

struct tn_font {
    const tn_allocator *allocator;
    void *copy; // The file, unless it is the one built in.
    size_t size;
    uint64_t identity; // Follows from the file, so that a cache of glyphs can outlive the font.
    // The shaper never changes, and so serves any thread. The face serves the one that draws.
    hb_font_t *shaper;
    FT_Library library;
    FT_Face face;
    float em;                   // In font units.
    float ascent, line_height;  // In ems.
    hb_codepoint_t replacement; // The glyph for what the font lacks.
};

// Draws a glyph `shift` pixels right of the pen. The picture holds until the font's next.
// A glyph that is broken or absurdly large gives an empty picture.
tn_coverage tn_font_rasterize(const tn_font *font, uint32_t glyph, float size, float shift,
                              bool bold);
