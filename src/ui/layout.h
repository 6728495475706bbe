// Text as placed glyphs: shaped, wrapped and aligned.
#pragma once

#include "base/array.h"
#include "ui/font.h"

typedef struct tn_placed_glyph {
    uint32_t glyph;
    tn_vec2 pen; // On the baseline, in pixels from the top left of the text.
} tn_placed_glyph;

typedef struct tn_character {
    hb_script_t script;
    float advance;
    uint8_t level;       // Odd runs right to left. A higher level is nested in a lower.
    bool starts_cluster; // A line may not break inside a ligature or before an accent.
} tn_character;

typedef struct tn_line {
    uint32_t first_glyph, glyph_count;
    float width;
} tn_line;

// Start one as `tn_layout layout = {.allocator = allocator};`. It keeps its memory between texts.
typedef struct tn_layout {
    const tn_allocator *allocator;
    tn_array(tn_placed_glyph) glyphs;
    tn_array(tn_line) lines;
    tn_vec2 size;
    // The paragraph at hand.
    tn_array(uint32_t) codes;
    tn_array(tn_character) characters;
    hb_buffer_t *buffer;
} tn_layout;

// False when out of memory. A size that is not a positive number gives no glyphs.
bool tn_layout_text(tn_layout *layout, const tn_font *font, const char *text,
                    const tn_text_style *style);
void tn_layout_free(tn_layout *layout);

// Sets each character's script and level. This is the implicit part of Unicode's bidirectional
// algorithm, with no embedding marks. Returns the paragraph's own level.
uint8_t tn_resolve_directions(const uint32_t *codes, tn_character *characters, uint32_t count);
