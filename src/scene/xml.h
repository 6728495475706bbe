// XML files as trees that remember where each part was written. Games, play scripts and tile maps
// share this reader, and so its encodings, limits and messages.
//
// Namespace prefixes are dropped from names, and xmlns and xsi attributes are left out.
#pragma once

#include <tenon/diagnostics.h>

#define TN_XML_MAX_SIZE ((size_t)512 << 20)
#define TN_XML_MAX_DEPTH 256 // Room for objects 128 deep, with components and fields inside.
#define TN_XML_MAX_ATTRIBUTES 1024
#define TN_MAX_OBJECTS 16000000u

typedef struct tn_xml tn_xml;

typedef struct tn_xml_attribute {
    const char *name, *value;
} tn_xml_attribute;

typedef struct tn_xml_element {
    const char *name;
    const char *text; // The text directly inside it, trimmed. NULL if there is none.
    const struct tn_xml_element *first_child, *next;
    uint32_t offset, line, column; // Of its '<'. The offset counts bytes of tn_xml_source.
    uint32_t length;               // Up to the end of its end tag.
    uint32_t attribute_count;
    tn_xml_attribute attributes[];
} tn_xml_element;

typedef struct tn_xml_def {
    const char *name;  // What locations call the file. It is copied.
    const char *path;  // The file to read, unless there are `bytes`.
    const void *bytes; // In any of the encodings that a file may have.
    size_t size;
    tn_location at; // What asked for the file, to blame if it cannot be read.
    tn_diagnostics *diagnostics;
    const tn_allocator *allocator;
    // Optional. Is shown each element but the root when it ends, with the `depth` elements that are
    // still open and the length of its text. If it gives true, the element is left out of the tree.
    bool (*take)(void *context, const tn_xml_element *element, tn_xml_element *const *open,
                 int depth, uint32_t length);
    void *context;
    bool name_lasts; // Then locations hold `name` itself, not a copy.
} tn_xml_def;

// NULL after reporting why not, with the likely cause of broken XML. Any thread.
tn_xml *tn_xml_read(const tn_xml_def *def);
void tn_xml_destroy(tn_xml *xml);
// Counts the <object> tags of text without parsing it, up to just past the limit.
uint32_t tn_xml_count_objects(const char *text);

// The document owns these results, and the file name in its locations.
const tn_xml_element *tn_xml_root(const tn_xml *xml);
// The file's text as UTF-8 with '\n' line ends and no byte order mark. `size` may be NULL.
const char *tn_xml_source(const tn_xml *xml, size_t *size);

// Parses an element that was taken. NULL when out of memory.
const tn_xml_element *tn_xml_read_again(tn_xml *xml, uint32_t offset, uint32_t length,
                                        uint32_t line, uint32_t column);
// Parses UTF-8 text that is kept after the file's own, which tn_xml_source may then have moved.
// NULL, with no report, unless the text is one whole element.
const tn_xml_element *tn_xml_append(tn_xml *xml, const char *text, size_t length, uint32_t line,
                                    uint32_t column);

// For short texts that were just written a byte at a time, on which strcmp's wide loads stall.
static inline bool tn_same_text(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}

// The attribute of that name, ignoring case, '_' and '-', or its value. NULL when there is none.
const tn_xml_attribute *tn_xml_find(const tn_xml_element *element, const char *name);
const char *tn_xml_value(const tn_xml_element *element, const char *name);

// Where an element's start, an attribute's name, and an attribute's value stand. The last two read
// the tag again, so ask only when there is something to report. With a NULL attribute they give
// the element's place.
tn_location tn_xml_at(const tn_xml *xml, const tn_xml_element *element);
tn_location tn_xml_name_at(const tn_xml *xml, const tn_xml_element *element,
                           const tn_xml_attribute *attribute);
tn_location tn_xml_value_at(const tn_xml *xml, const tn_xml_element *element,
                            const tn_xml_attribute *attribute);
