// A file's text, edited without moving it. A section is a <type>, or an <object> of a screen. One
// that is edited gets new text at the end of its document, and a splice that says so.
#pragma once

#include "scene/model.h"

typedef struct tn_section {
    uint32_t offset, length; // In the text as it was read.
    uint32_t line, column;
    tn_unit *unit;  // The type, or the object's screen. NULL if it is included more than once.
    uint32_t place; // Among the screen's objects.
} tn_section;

typedef struct tn_splice {
    uint32_t offset, length;         // Of the section,
    uint32_t new_offset, new_length; // and of its present text.
} tn_splice;

// Where a section's present text is kept, and where it stands in the file's present text.
typedef struct tn_found_section {
    const tn_section *section; // NULL if there is none.
    uint32_t kept_at, length;
    size_t offset;
} tn_found_section;

// The section that holds all of a span of the present text, and starts before it.
tn_found_section tn_find_section(tn_scene *scene, tn_source *source, size_t offset, size_t length);
// Notes that the element, which was appended, is now the section's text. There must be room for
// another splice.
void tn_splice_section(tn_source *source, const tn_section *section, const tn_xml_element *element);
void tn_add_present_text(const tn_source *source, tn_text *text);
// Where an offset of the document stands in the present text.
size_t tn_present_offset(const tn_source *source, size_t offset);

// The text of a declaration, in its document.
void tn_head_extent(const tn_head *head, uint32_t *offset, uint32_t *length);
