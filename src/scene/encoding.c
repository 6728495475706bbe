#include "scene/encoding.h"

#include "base/alloc.h"
#include "base/name.h"

#include <string.h>

typedef enum encoding { UNDECLARED, UTF8, WINDOWS_1252, UNSUPPORTED } encoding;

int tn_utf8_length(const char *at, const char *end)
{
    const char *next = at;
    uint32_t point = tn_utf8_next(&next, end);
    bool invalid = point == 0xfffd && (end - at < 3 || memcmp(at, "\xef\xbf\xbd", 3) != 0);
    return invalid ? 0 : (int)(next - at);
}

tn_location tn_advance_location(tn_location place, const char *from, const char *to)
{
    for (; from < to; from++) {
        if (*from == '\n') {
            place.line++;
            place.column = 1;
        } else if ((*from & 0xc0) != 0x80) {
            place.column++;
        }
    }
    return place;
}

static void replace(tn_text *text, tn_text *with)
{
    tn_text_free(text);
    *text = *with;
}

// ISO-8859-1 differs only in control characters that no file means to hold, so it is read the same.
static const uint16_t from_0x80[32] = {
    0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};

static void from_windows_1252(tn_text *text)
{
    tn_text result = {.allocator = text->allocator};
    for (size_t i = 0; i < text->length; i++) {
        uint8_t byte = (uint8_t)text->bytes[i];
        tn_text_add_point(&result, byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
    }
    replace(text, &result);
}

static bool from_utf16(tn_text *text, bool big_endian)
{
    tn_text result = {.allocator = text->allocator};
    bool valid = tn_text_add_utf16(&result, (const uint8_t *)text->bytes, text->length, big_endian);
    replace(text, &result);
    return valid;
}

static bool is_ascii(const tn_text *text)
{
    uint8_t bits = 0;
    const uint8_t *bytes = (const uint8_t *)text->bytes;
    for (size_t i = 0, length = text->length; i < length; i++)
        bits |= bytes[i];
    return bits < 0x80;
}

static const char *first_invalid(const tn_text *text)
{
    const char *end = text->bytes + text->length;
    for (const char *at = text->bytes; at < end;) {
        int length = (uint8_t)*at < 0x80 ? 1 : tn_utf8_length(at, end);
        if (!length)
            return at;
        at += length;
    }
    return NULL;
}

static bool starts_with(const tn_text *text, const char *bytes, size_t size)
{
    return text->length >= size && memcmp(text->bytes, bytes, size) == 0;
}

// A file of single bytes that declares UTF-16 was converted after it was written, to UTF-8.
static encoding declared_encoding(const tn_text *text, char name[static 32])
{
    static const struct {
        const char *name;
        encoding encoding;
    } known[] = {{"utf8", UTF8},           {"utf16", UNDECLARED},        {"usascii", UNDECLARED},
                 {"ascii", UNDECLARED},    {"iso88591", WINDOWS_1252},   {"latin1", WINDOWS_1252},
                 {"cp1252", WINDOWS_1252}, {"windows1252", WINDOWS_1252}};
    if (!starts_with(text, "<?xml", 5))
        return UNDECLARED;
    const char *at = memmem(text->bytes, strcspn(text->bytes, ">"), "encoding", 8);
    if (!at)
        return UNDECLARED;
    at += 8 + strspn(at + 8, " \t\r\n=");
    if (*at != '"' && *at != '\'')
        return UNDECLARED;
    size_t length = TN_MIN(strspn(at + 1, "abcdefghijklmnopqrstuvwxyz0123456789-_."
                                          "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
                           31);
    memcpy(name, at + 1, length);
    name[length] = '\0';
    for (size_t i = 0; i < TN_COUNT_OF(known); i++)
        if (tn_name_equal(name, known[i].name))
            return known[i].encoding;
    return UNSUPPORTED;
}

void tn_tidy_line_ends(tn_text *text)
{
    char *to = text->length ? memchr(text->bytes, '\r', text->length) : NULL;
    if (!to)
        return;
    for (const char *from = to, *end = text->bytes + text->length; from < end; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    text->length = (size_t)(to - text->bytes);
}

static bool from_single_bytes(tn_text *text, tn_location start, tn_diagnostics *diagnostics,
                              tn_xml_encoding *found)
{
    char name[32];
    encoding declared = declared_encoding(text, name);
    if (declared == UNSUPPORTED)
        return tn_error(diagnostics, start, "bad-encoding",
                        "the encoding '%s' cannot be read; save the file as UTF-8, UTF-16, "
                        "ISO-8859-1 or Windows-1252",
                        name);
    const char *invalid = declared == UNDECLARED ? first_invalid(text) : NULL;
    if (invalid)
        tn_warning(diagnostics, tn_advance_location(start, text->bytes, invalid),
                   "guessed-encoding",
                   "the file is not UTF-8 and declares no other encoding, so it is read as "
                   "Windows-1252");
    if (invalid || declared == WINDOWS_1252) {
        found->form = TN_XML_WINDOWS_1252;
        from_windows_1252(text);
    }
    return true;
}

static bool decode(tn_text *text, const char *file, tn_diagnostics *diagnostics, bool *ascii,
                   bool tidies, tn_xml_encoding *found)
{
    tn_location start = {file, 1, 1, 0};
    if (starts_with(text, "\xff\xfe\0\0", 4) || starts_with(text, "\0\0\xfe\xff", 4) ||
        starts_with(text, "<\0\0\0", 4) || starts_with(text, "\0\0\0<", 4))
        return tn_error(diagnostics, start, "bad-encoding",
                        "the encoding UTF-32 cannot be read; save the file as UTF-8 or UTF-16");

    bool two = text->length >= 2;
    bool little = starts_with(text, "\xff\xfe", 2) || (two && text->bytes[0] && !text->bytes[1]);
    bool big = starts_with(text, "\xfe\xff", 2) || (two && !text->bytes[0] && text->bytes[1]);
    if ((little || big) && !from_utf16(text, big))
        return tn_error(diagnostics, start, "bad-encoding",
                        "the file starts as UTF-16, but it is cut short or damaged");
    bool marked = starts_with(text, "\xef\xbb\xbf", 3);
    *found = (tn_xml_encoding){big      ? TN_XML_UTF16_BIG
                               : little ? TN_XML_UTF16_LITTLE
                                        : TN_XML_UTF8,
                               marked};
    if (marked) {
        text->length -= 3;
        memmove(text->bytes, text->bytes + 3, text->length + 1);
    }
    if (tidies)
        tn_tidy_line_ends(text);
    *ascii = is_ascii(text);
    if (!*ascii && !marked && !little && !big &&
        !from_single_bytes(text, start, diagnostics, found))
        return false;
    return !text->failed || tn_error(diagnostics, start, "out-of-memory", "out of memory");
}

bool tn_decode_xml(tn_text *text, const char *file, tn_diagnostics *diagnostics, bool *ascii)
{
    return decode(text, file, diagnostics, ascii, true, &(tn_xml_encoding){0});
}

bool tn_decode_xml_exactly(tn_text *text, tn_xml_encoding *found)
{
    bool ascii = false;
    if (!decode(text, NULL, NULL, &ascii, false, found))
        return false;
    char name[32] = "utf8";
    if (ascii && found->form == TN_XML_UTF8 && !found->is_marked &&
        (declared_encoding(text, name), !tn_name_equal(name, "utf8")))
        found->form =
            declared_encoding(text, name) == WINDOWS_1252 ? TN_XML_WINDOWS_1252 : TN_XML_ASCII;
    return true;
}

// -1 for a character that the encoding lacks.
static int to_byte(uint32_t point, tn_xml_form form)
{
    if (point < 0x80 || (form == TN_XML_WINDOWS_1252 && point >= 0xa0 && point <= 0xff))
        return (int)point;
    for (int i = 0; form == TN_XML_WINDOWS_1252 && i < 32; i++)
        if (from_0x80[i] == point)
            return 0x80 + i;
    return -1;
}

void tn_fit_xml_encoding(tn_text *text, tn_xml_encoding to)
{
    if ((to.form != TN_XML_WINDOWS_1252 && to.form != TN_XML_ASCII) || is_ascii(text) ||
        first_invalid(text))
        return;
    tn_text result = {.allocator = text->allocator, .failed = text->failed};
    for (const char *at = text->bytes, *end = at + text->length; at < end;) {
        uint32_t point = tn_utf8_next(&at, end);
        if (to_byte(point, to.form) < 0)
            tn_text_printf(&result, "&#%u;", point);
        else
            tn_text_add_point(&result, point);
    }
    replace(text, &result);
}

static void add_unit(tn_text *bytes, uint32_t unit, bool big_endian)
{
    tn_text_add_char(bytes, (char)(unit >> (big_endian ? 8 : 0)));
    tn_text_add_char(bytes, (char)(unit >> (big_endian ? 0 : 8)));
}

void tn_encode_xml(const tn_text *text, tn_xml_encoding to, tn_text *bytes)
{
    bool big = to.form == TN_XML_UTF16_BIG, wide = big || to.form == TN_XML_UTF16_LITTLE;
    bytes->failed |= text->failed;
    if (to.is_marked && wide)
        add_unit(bytes, 0xfeff, big);
    else if (to.is_marked)
        tn_text_add_point(bytes, 0xfeff);
    if (!wide && to.form != TN_XML_WINDOWS_1252) {
        tn_text_add_bytes(bytes, tn_text_get(text), text->length);
        return;
    }
    for (const char *at = tn_text_get(text), *end = at + text->length; at < end;) {
        uint32_t point = tn_utf8_next(&at, end);
        if (!wide) {
            tn_text_add_char(bytes, (char)to_byte(point, to.form));
            continue;
        }
        if (point > 0xffff)
            add_unit(bytes, 0xd800 | (point - 0x10000) >> 10, big);
        add_unit(bytes, point > 0xffff ? 0xdc00 | (point & 0x3ff) : point, big);
    }
}
