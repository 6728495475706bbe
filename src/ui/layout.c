#include "ui/layout.h"

#include "base/text.h"

#include <string.h>

enum { TAB_SPACES = 4, ZERO_WIDTH_SPACE = 0x200b, IDEOGRAPHIC_SPACE = 0x3000 };

typedef struct typesetter {
    tn_layout *layout;
    const tn_font *font;
    const tn_text_style *style;
    float scale; // Pixels for each font unit.
    tn_vec2 pen;
    bool failed;
} typesetter;

// A stretch of the paragraph's characters.
typedef struct span {
    uint32_t start, end;
} span;

typedef struct shaped {
    hb_glyph_info_t *glyphs;
    hb_glyph_position_t *positions;
    unsigned count;
} shaped;

static shaped shape(typesetter *t, span line, span run)
{
    hb_buffer_t *buffer = t->layout->buffer;
    const tn_character *first = &t->layout->characters.items[run.start];
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, t->layout->codes.items + line.start,
                             (int)(line.end - line.start), run.start - line.start,
                             (int)(run.end - run.start));
    hb_buffer_set_direction(buffer, first->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, first->script);
    hb_buffer_set_not_found_glyph(buffer, t->font->replacement);
    hb_shape(t->font->shaper, buffer, NULL, 0);
    t->failed |= !hb_buffer_allocation_successful(buffer);

    shaped result = {.positions = hb_buffer_get_glyph_positions(buffer, NULL)};
    result.glyphs = hb_buffer_get_glyph_infos(buffer, &result.count);
    return result;
}

static float advance_of(const typesetter *t, const hb_glyph_position_t *position)
{
    float bold = t->style->bold && position->x_advance ? TN_BOLD_WIDTH * t->style->size : 0;
    return (float)position->x_advance * t->scale + bold;
}

static bool same_run(const tn_character *a, const tn_character *b)
{
    return a->level == b->level && a->script == b->script;
}

static void measure_characters(typesetter *t)
{
    tn_character *characters = t->layout->characters.items;
    span all = {0, t->layout->codes.count};
    for (span run = {0, 0}; run.end < all.end; run.start = run.end) {
        while (run.end < all.end && same_run(&characters[run.start], &characters[run.end]))
            run.end++;
        shaped result = shape(t, all, run);
        for (unsigned i = 0; i < result.count; i++) {
            tn_character *character = &characters[result.glyphs[i].cluster];
            character->advance += advance_of(t, &result.positions[i]);
            character->starts_cluster = true;
        }
    }
}

static void place_run(typesetter *t, span line, span run)
{
    tn_layout *layout = t->layout;
    shaped result = shape(t, line, run);
    for (unsigned i = 0; i < result.count; i++) {
        const hb_glyph_position_t *at = &result.positions[i];
        tn_vec2 pen = {t->pen.x + (float)at->x_offset * t->scale,
                       t->pen.y - (float)at->y_offset * t->scale};
        t->failed |= !tn_array_push(layout->allocator, &layout->glyphs,
                                    (tn_placed_glyph){result.glyphs[i].codepoint, pen});
        t->pen.x += advance_of(t, at);
    }
}

// Places a stretch whose levels are all `level` or more, from left to right.
static void place_level(typesetter *t, span line, span rest, uint8_t level)
{
    const tn_character *characters = t->layout->characters.items;
    bool backwards = level & 1;
    while (rest.start < rest.end) {
        const tn_character *first = &characters[backwards ? rest.end - 1 : rest.start];
        bool nested = first->level > level;
        uint32_t length = 1;
        for (; length < rest.end - rest.start; length++) {
            const tn_character *next = backwards ? first - length : first + length;
            if (nested ? next->level == level : !same_run(first, next))
                break;
        }
        span part = backwards ? (span){rest.end - length, rest.end}
                              : (span){rest.start, rest.start + length};
        rest = backwards ? (span){rest.start, part.start} : (span){part.end, rest.end};
        if (nested)
            place_level(t, line, part, (uint8_t)(level + 1));
        else
            place_run(t, line, part);
    }
}

static void place_line(typesetter *t, span line, uint8_t level)
{
    tn_layout *layout = t->layout;
    uint32_t first = layout->glyphs.count;
    t->pen.x = 0;
    place_level(t, line, line, level);
    t->failed |= !tn_array_push(layout->allocator, &layout->lines,
                                (tn_line){first, layout->glyphs.count - first, t->pen.x});
    layout->size.x = fmaxf(layout->size.x, t->pen.x);
    t->pen.y += t->font->line_height * t->style->size + t->style->leading;
}

static bool is_space(uint32_t code)
{
    return code == ' ' || code == ZERO_WIDTH_SPACE || code == IDEOGRAPHIC_SPACE;
}

static bool may_break_before(const tn_layout *layout, uint32_t i)
{
    const uint32_t *codes = layout->codes.items;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), codes[i]);
    bool after_hyphen = codes[i - 1] == '-' && i > 1 && !is_space(codes[i - 2]);
    return is_space(codes[i - 1]) || after_hyphen || script == HB_SCRIPT_HAN ||
           script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA;
}

// Where the line after the one at `start` begins. A word that is wider than a line is split.
static uint32_t find_break(const typesetter *t, uint32_t start)
{
    const tn_layout *layout = t->layout;
    // Text must fit the width that it was measured to have, however its advances are summed.
    float room = t->style->width * 1.0001f, width = 0;
    uint32_t chance = 0;
    bool has_ink = false;
    for (uint32_t i = start; i < layout->codes.count; i++) {
        const tn_character *character = &layout->characters.items[i];
        width += character->advance;
        if (is_space(layout->codes.items[i]) || !character->starts_cluster)
            continue;
        if (has_ink && may_break_before(layout, i))
            chance = i;
        if (has_ink && width > room)
            return chance ? chance : i;
        has_ink = true;
    }
    return layout->codes.count;
}

static void place_paragraph(typesetter *t)
{
    tn_layout *layout = t->layout;
    uint32_t count = layout->codes.count;
    if (!tn_array_extend(layout->allocator, &layout->characters, count)) {
        t->failed = true;
        return;
    }
    uint8_t level = tn_resolve_directions(layout->codes.items, layout->characters.items, count);
    bool wraps = t->style->width > 0;
    if (wraps)
        measure_characters(t);
    uint32_t next = 0;
    do {
        span line = {next, wraps ? find_break(t, next) : count};
        next = line.end;
        while (wraps && line.end > line.start && is_space(layout->codes.items[line.end - 1]))
            line.end--;
        place_line(t, line, level);
    } while (next < count);
}

// Returns where the next paragraph starts, or NULL after the last.
static const char *read_paragraph(typesetter *t, const char *at, const char *end)
{
    tn_layout *layout = t->layout;
    layout->codes.count = 0;
    while (at < end) {
        uint32_t code = tn_utf8_next(&at, end);
        if (code == '\n' || code == '\r')
            return at + (code == '\r' && *at == '\n');
        for (int n = code == '\t' ? TAB_SPACES : 1; n > 0; n--)
            t->failed |=
                !tn_array_push(layout->allocator, &layout->codes, code == '\t' ? ' ' : code);
    }
    return NULL;
}

static void align_lines(tn_layout *layout, const tn_text_style *style)
{
    float share = style->align == TN_ALIGN_CENTER ? 0.5f : style->align == TN_ALIGN_RIGHT ? 1 : 0;
    float width = style->width > 0 ? style->width : layout->size.x;
    tn_each (line, &layout->lines)
        for (uint32_t i = 0; i < line->glyph_count; i++)
            layout->glyphs.items[line->first_glyph + i].pen.x += (width - line->width) * share;
}

bool tn_layout_text(tn_layout *layout, const tn_font *font, const char *text,
                    const tn_text_style *style)
{
    layout->glyphs.count = layout->lines.count = 0;
    layout->size = (tn_vec2){0, 0};
    if (!font || !text || !style || !(style->size > 0) || !isfinite(style->size))
        return true;
    if (!layout->buffer)
        layout->buffer = hb_buffer_create();

    typesetter t = {layout, font, style, .scale = style->size / font->em,
                    .pen.y = font->ascent * style->size};
    for (const char *end = text + strlen(text); text && !t.failed;) {
        text = read_paragraph(&t, text, end);
        place_paragraph(&t);
    }
    float lines = (float)layout->lines.count;
    layout->size.y = lines * font->line_height * style->size + (lines - 1) * style->leading;
    align_lines(layout, style);
    return !t.failed;
}

void tn_layout_free(tn_layout *layout)
{
    hb_buffer_destroy(layout->buffer);
    layout->buffer = NULL;
    tn_array_free(layout->allocator, &layout->glyphs);
    tn_array_free(layout->allocator, &layout->lines);
    tn_array_free(layout->allocator, &layout->codes);
    tn_array_free(layout->allocator, &layout->characters);
}

tn_vec2 tn_font_measure(const tn_font *font, const char *text, const tn_text_style *style)
{
    tn_layout layout = {.allocator = font ? font->allocator : NULL};
    tn_vec2 size = tn_layout_text(&layout, font, text, style) ? layout.size : (tn_vec2){0, 0};
    tn_layout_free(&layout);
    return size;
}
