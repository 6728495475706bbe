// The elements and attributes of a play script. The reader and the schema both follow these tables.
#pragma once

#include "engine/play.h"

typedef struct tn_play_element {
    const char *name, *help;
    const char *attributes; // Between spaces, the required ones first.
    int required;
    int ticks; // What it takes, unless it says.
} tn_play_element;

extern const tn_play_element tn_play_root, tn_play_steps[TN_PLAY_VERB_COUNT];

// One of the element's own attributes. Its offset is in a tn_play for the root, and otherwise in a
// tn_play_step. It is read as a component's field is, except that a string stays plain text.
const tn_field *tn_play_attribute(const tn_play_element *element, const char *name, size_t length);
