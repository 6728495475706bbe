// Fonts, and the measuring of text. None of this needs a graphics device; sprites.h draws text.
//
// Text is UTF-8 and is never a format. An invalid byte, or a character that the font lacks, shows
// as a replacement mark. Lines end at "\n", "\r\n" or "\r".
#pragma once

#include <tenon/content.h>

TN_API_BEGIN

// The content kind "font" loads one of these from a TrueType or OpenType file. Making one reports
// no error.
typedef struct tn_font tn_font;

// Copies the bytes of a font file. NULL if they are not a font of outlines, or when out of memory.
tn_font *tn_font_create(const void *bytes, size_t size, const tn_allocator *allocator);
// DejaVu Sans, which is built into the engine. NULL when out of memory.
tn_font *tn_font_create_default(const tn_allocator *allocator);
// Not for a font that the content owns.
void tn_font_destroy(tn_font *font);

// The loaded font, as tn_content_get gives it.
const tn_font *tn_content_font(tn_content *content, tn_loaded asset);

typedef enum tn_align { TN_ALIGN_LEFT, TN_ALIGN_CENTER, TN_ALIGN_RIGHT } tn_align;

// Only `size` is needed.
typedef struct tn_text_style {
    float size;    // The height of an em, in pixels.
    float width;   // Lines wrap to this width, and are aligned within it. 0: the widest line's.
    float leading; // Extra pixels between lines.
    tn_align align;
    bool bold;
} tn_text_style;

// The width of the widest line and the height of all lines. Empty text is one line high.
// Any thread.
tn_vec2 tn_font_measure(const tn_font *font, const char *text, const tn_text_style *style);

TN_API_END
