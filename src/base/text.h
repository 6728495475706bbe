// Text that grows. Start one as `tn_text text = {.allocator = allocator};`.
//
// When memory runs out `failed` is set and stays set, so check it once, at the end.
#pragma once

#include <tenon/diagnostics.h>

#include <string.h>

typedef struct tn_text {
    const tn_allocator *allocator;
    char *bytes;
    size_t length, capacity;
    bool failed;
} tn_text;

// Makes room for `more` bytes and a terminator after `length`. False when out of memory.
bool tn_text_reserve(tn_text *text, size_t more);
void tn_text_add(tn_text *text, const char *more);
void tn_text_add_bytes(tn_text *text, const void *bytes, size_t size);
void tn_text_add_char(tn_text *text, char character);
// These two add UTF-8. The second gives false if it had to leave out half of a character.
void tn_text_add_point(tn_text *text, uint32_t point);
bool tn_text_add_utf16(tn_text *text, const uint8_t *bytes, size_t size, bool big_endian);
// Formats numbers as the C locale does, whatever the program's locale is.
void tn_text_printf(tn_text *text, const char *format, ...) TN_PRINTF(2, 3);
void tn_text_vprintf(tn_text *text, const char *format, va_list arguments) TN_PRINTF(2, 0);
// A JSON string with its quotes, or XML attribute or element text. Invalid UTF-8 becomes U+FFFD.
void tn_text_add_json(tn_text *text, const char *more);
void tn_text_add_xml(tn_text *text, const char *more);
// Never NULL, and always terminated.
const char *tn_text_get(const tn_text *text);
// Keeps at most the first `length` bytes.
void tn_text_cut(tn_text *text, size_t length);
// Empties it and keeps its memory.
void tn_text_clear(tn_text *text);
void tn_text_free(tn_text *text);

// As vsnprintf in the C locale.
int tn_vformat(char *buffer, size_t size, const char *format, va_list arguments) TN_PRINTF(3, 0);

// Reads one code point and advances. An invalid byte gives U+FFFD. `*at` must be before `end`.
uint32_t tn_utf8_next(const char **at, const char *end);

static inline bool tn_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// True if `text` is exactly the `length` bytes at `span`.
static inline bool tn_is_span(const char *text, const char *span, size_t length)
{
    return strncmp(text, span, length) == 0 && !text[length];
}
