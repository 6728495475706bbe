#include "base/text.h"

#include "base/alloc.h"

#include <locale.h>

#define REPLACEMENT 0xfffdu
#define REPLACEMENT_UTF8 "\xef\xbf\xbd"

bool tn_text_reserve(tn_text *text, size_t more)
{
    if (text->failed)
        return false;
    if (more < text->capacity - text->length)
        return true;
    size_t doubled = TN_MAX(text->capacity * 2, 64);
    size_t capacity = TN_MAX(doubled, text->length + more + 1);
    char *bytes = more < SIZE_MAX / 4
                      ? tn_realloc(text->allocator, text->bytes, text->capacity, capacity)
                      : NULL;
    if (!bytes) {
        text->failed = true;
        return false;
    }
    bytes[text->length] = '\0';
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void tn_text_add_bytes(tn_text *text, const void *bytes, size_t size)
{
    if (size == 0 || !tn_text_reserve(text, size))
        return;
    memcpy(text->bytes + text->length, bytes, size);
    text->length += size;
    text->bytes[text->length] = '\0';
}

void tn_text_add(tn_text *text, const char *more)
{
    tn_text_add_bytes(text, more, strlen(more));
}

void tn_text_add_char(tn_text *text, char character)
{
    tn_text_add_bytes(text, &character, 1);
}

void tn_text_add_point(tn_text *text, uint32_t point)
{
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    tn_text_add_char(text, (char)(lead[more] | point >> 6 * more));
    while (more--)
        tn_text_add_char(text, (char)(0x80 | (point >> 6 * more & 0x3f)));
}

bool tn_text_add_utf16(tn_text *text, const uint8_t *bytes, size_t size, bool big_endian)
{
    bool valid = size % 2 == 0;
    uint32_t high = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        bool is_low = (unit & 0xfc00) == 0xdc00;
        valid &= is_low == (high != 0);
        if (high && is_low)
            tn_text_add_point(text, 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)));
        else if ((unit & 0xf800) != 0xd800)
            tn_text_add_point(text, unit);
        high = (unit & 0xfc00) == 0xd800 ? unit : 0;
    }
    return valid && !high;
}

int tn_vformat(char *buffer, size_t size, const char *format, va_list arguments)
{
    // uselocale affects this thread alone. Given NULL it changes nothing.
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", NULL), before = uselocale(c_locale);
    int length = vsnprintf(buffer, size, format, arguments);
    uselocale(before);
    if (c_locale)
        freelocale(c_locale);
    return length;
}

void tn_text_vprintf(tn_text *text, const char *format, va_list arguments)
{
    for (size_t wanted = 0; tn_text_reserve(text, wanted);) {
        size_t room = text->capacity - text->length;
        va_list copy;
        va_copy(copy, arguments);
        int length = tn_vformat(text->bytes + text->length, room, format, copy);
        va_end(copy);
        if (length >= 0 && (size_t)length < room) {
            text->length += (size_t)length;
            return;
        }
        text->bytes[text->length] = '\0';
        text->failed = length < 0;
        wanted = (size_t)length;
    }
}

void tn_text_printf(tn_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_text_vprintf(text, format, arguments);
    va_end(arguments);
}

static void add_code_point(tn_text *text, uint32_t code, const char *start, const char *end)
{
    if (code == REPLACEMENT)
        tn_text_add(text, REPLACEMENT_UTF8);
    else
        tn_text_add_bytes(text, start, (size_t)(end - start));
}

void tn_text_add_json(tn_text *text, const char *more)
{
    tn_text_add_char(text, '"');
    for (const char *at = more, *end = more + strlen(more); at < end;) {
        const char *start = at;
        uint32_t code = tn_utf8_next(&at, end);
        switch (code) {
        case '"': tn_text_add(text, "\\\""); break;
        case '\\': tn_text_add(text, "\\\\"); break;
        case '\n': tn_text_add(text, "\\n"); break;
        case '\r': tn_text_add(text, "\\r"); break;
        case '\t': tn_text_add(text, "\\t"); break;
        default:
            if (code < ' ')
                tn_text_printf(text, "\\u%04x", code);
            else
                add_code_point(text, code, start, at);
        }
    }
    tn_text_add_char(text, '"');
}

void tn_text_add_xml(tn_text *text, const char *more)
{
    for (const char *at = more, *end = more + strlen(more); at < end;) {
        const char *start = at;
        uint32_t code = tn_utf8_next(&at, end);
        switch (code) {
        case '&': tn_text_add(text, "&amp;"); break;
        case '<': tn_text_add(text, "&lt;"); break;
        case '>': tn_text_add(text, "&gt;"); break;
        case '"': tn_text_add(text, "&quot;"); break;
        case '\'': tn_text_add(text, "&apos;"); break;
        // In an attribute a reader would turn these into spaces.
        case '\n': tn_text_add(text, "&#10;"); break;
        case '\r': tn_text_add(text, "&#13;"); break;
        case '\t': tn_text_add(text, "&#9;"); break;
        default: {
            bool forbidden = code < ' ' || code == 0xfffe || code == 0xffff;
            add_code_point(text, forbidden ? REPLACEMENT : code, start, at);
        }
        }
    }
}

const char *tn_text_get(const tn_text *text)
{
    return text->bytes ? text->bytes : "";
}

void tn_text_cut(tn_text *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

void tn_text_clear(tn_text *text)
{
    tn_text_cut(text, 0);
}

void tn_text_free(tn_text *text)
{
    tn_free(text->allocator, text->bytes, text->capacity);
    *text = (tn_text){.allocator = text->allocator};
}

uint32_t tn_utf8_next(const char **at, const char *end)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t code = (unsigned char)*(*at)++;
    if (code < 0x80)
        return code;
    int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
    if (code < 0xc0 || code > 0xf4 || end - *at < more)
        return REPLACEMENT;
    code &= 0x3fu >> more;
    for (int i = 0; i < more; i++) {
        uint32_t byte = (unsigned char)(*at)[i];
        if ((byte & 0xc0) != 0x80)
            return REPLACEMENT;
        code = code << 6 | (byte & 0x3f);
    }
    if (code < smallest[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return REPLACEMENT;
    *at += more;
    return code;
}
