// The format's own elements and attributes. The reader and the schema both follow this table.
#pragma once

#include <tenon/type.h>

typedef enum tn_tag {
    TN_TAG_GAME,
    TN_TAG_TYPES,
    TN_TAG_OBJECTS,
    TN_TAG_PATH,
    TN_TAG_INCLUDE,
    TN_TAG_ACTION,
    TN_TAG_TYPE,
    TN_TAG_SCREEN,
    TN_TAG_GAMESTATE,
    TN_TAG_SYSTEM,
    TN_TAG_OBJECT,
    TN_TAG_ON,
    TN_TAG_COMPONENT, // Its attributes after `class` also go on <Visual> and the like.
    TN_TAG_SCRIPT,
    TN_TAG_COUNT,
} tn_tag;

typedef struct tn_element_def {
    const char *name, *help;
    const tn_field *attributes; // Each has a name, a help text and a kind.
    int attribute_count;
    uint32_t children; // A bit for each tn_tag. With TN_TAG_COMPONENT's, classes by name as well.
    const char *required; // The attribute that it cannot do without, or NULL.
} tn_element_def;

extern const tn_element_def tn_vocabulary[TN_TAG_COUNT];

// TN_TAG_COUNT for any other name.
tn_tag tn_tag_of(const char *name);
