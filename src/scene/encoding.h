// Turns a file's bytes into UTF-8 with '\n' line ends, so that one offset means one place.
#pragma once

#include "base/text.h"

// Replaces the contents of `text`. `*ascii` tells whether every byte of the result is a character.
bool tn_decode_xml(tn_text *text, const char *file, tn_diagnostics *diagnostics, bool *ascii);
void tn_tidy_line_ends(tn_text *text);

typedef enum tn_xml_form {
    TN_XML_UTF8,
    TN_XML_UTF16_LITTLE,
    TN_XML_UTF16_BIG,
    TN_XML_WINDOWS_1252,
    TN_XML_ASCII, // It declares some other encoding, and holds nothing that would differ.
} tn_xml_form;

typedef struct tn_xml_encoding {
    tn_xml_form form;
    bool is_marked; // It starts with a byte order mark.
} tn_xml_encoding;

// For a file that is to be written again: the line ends stay, and tn_encode_xml gives its bytes
// back.
bool tn_decode_xml_exactly(tn_text *text, tn_xml_encoding *found);
// Turns the characters that an encoding lacks into character references.
void tn_fit_xml_encoding(tn_text *text, tn_xml_encoding to);
// Appends text that fits the encoding.
void tn_encode_xml(const tn_text *text, tn_xml_encoding to, tn_text *bytes);

// The length of the valid UTF-8 sequence at `at`, or 0.
int tn_utf8_length(const char *at, const char *end);
// The place that is reached from `place`, which is at `from`, by reading up to `to`.
tn_location tn_advance_location(tn_location place, const char *from, const char *to);
