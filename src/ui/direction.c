#include "ui/layout.h"

typedef enum { NEUTRAL, LEFT_TO_RIGHT, RIGHT_TO_LEFT, NUMBER } strength;

static bool is_shared(hb_script_t script)
{
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
           script == HB_SCRIPT_UNKNOWN;
}

static bool is_digit(hb_unicode_funcs_t *unicode, uint32_t code)
{
    return hb_unicode_general_category(unicode, code) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
}

static strength strength_at(const uint32_t *codes, uint32_t count, uint32_t i)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    uint32_t code = codes[i];
    bool separator = code == '.' || code == ',' || code == ':' || code == '/';
    if (is_digit(unicode, code) ||
        (separator && i > 0 && i + 1 < count && is_digit(unicode, codes[i - 1]) &&
         is_digit(unicode, codes[i + 1])))
        return NUMBER;
    hb_script_t script = hb_unicode_script(unicode, code);
    if (is_shared(script))
        return NEUTRAL;
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? RIGHT_TO_LEFT
                                                                          : LEFT_TO_RIGHT;
}

static uint8_t level_of(bool right_to_left, uint8_t base)
{
    return right_to_left ? 1 : base ? 2 : 0;
}

uint8_t tn_resolve_directions(const uint32_t *codes, tn_character *characters, uint32_t count)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_script_t script = HB_SCRIPT_COMMON;
    for (uint32_t i = 0; i < count && is_shared(script); i++)
        script = hb_unicode_script(unicode, codes[i]);
    uint8_t base = hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;

    bool backwards = base; // The direction of the last letter, which numbers count as.
    uint32_t settled = 0;
    for (uint32_t i = 0; i < count; i++) {
        hb_script_t own = hb_unicode_script(unicode, codes[i]);
        script = is_shared(own) ? script : own;
        characters[i] = (tn_character){.script = script, .level = base};
        if (own == HB_SCRIPT_INHERITED && i > 0 && settled == i) {
            characters[settled++].level = characters[i - 1].level;
            continue;
        }
        strength kind = strength_at(codes, count, i);
        if (kind == NEUTRAL)
            continue;
        // Spaces and signs join their neighbours only where both run the same way.
        bool next = kind == NUMBER ? backwards : kind == RIGHT_TO_LEFT;
        for (; next == backwards && settled < i; settled++)
            characters[settled].level = level_of(next, base);
        characters[i].level = kind == NUMBER && next ? 2 : level_of(next, base);
        backwards = next;
        settled = i + 1;
    }
    return base;
}
